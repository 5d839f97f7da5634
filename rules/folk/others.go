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

// List returns a player's own folk, and then those of their town that the Folk window last showed them.
//
//holm:go
func (k *Rules) List(player game.Actor) (all []Member) {
	folk := k.copies.Get(player.Entity).Folk
	if k.Town(player) != "" {
		folk = append(folk, k.shown.Get(player.Entity)...)
	}
	for _, one := range folk {
		if !slices.ContainsFunc(all, func(m Member) bool { return m.ID == one.ID }) {
			all = append(all, Member{one.ID, one.Name})
		}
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
