package folk

import (
	"slices"

	"github.com/holm-engine/holm/game"
)

// A Member is one of a player's folk, whose land need not be loaded.
//
//holm:go
type Member struct {
	ID   game.ID
	Name string
}

// Own lists a player's own folk.
//
//holm:go
func (k *Rules) Own(player game.Actor) (all []Member) {
	for _, one := range k.copies.Get(player.Entity).Folk {
		all = append(all, Member{one.ID, one.Name})
	}
	return all
}

// Town returns the key of the town whose folk a player may command, or "".
//
//holm:go
func (k *Rules) Town(player game.Actor) string {
	if k.towns == nil || !k.towns.May(player, "command") {
		return ""
	}
	return k.towns.Key(player)
}

type button struct {
	label string
	run   func(presser game.Actor, npc game.ID) error
}

// AddButton adds a button to each row of the Folk window. The presser is a player, or a person whom one possesses.
//
//holm:go
func (k *Rules) AddButton(label string, run func(presser game.Actor, npc game.ID) error) {
	k.buttons = append(k.buttons, button{label, run})
}

func (k *Rules) pressed(p game.Press) error {
	i := slices.IndexFunc(k.buttons, func(b button) bool { return b.label == p.Args().At(0).Text() })
	return k.buttons[i].run(p.Actor(), game.ID(p.Args().At(1).Int()))
}
