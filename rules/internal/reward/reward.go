// Package reward pays and shows what quests and achievements give.
package reward

import (
	"fmt"

	"github.com/holm-engine/holm/game"
)

// Items are amounts of items.
type Items = []game.Pair[game.Proto, int64]

// Keys are the keys of a definition that has a reward.
type Keys struct {
	Reward Items                          `kind:"item" min:"1" max:"1000000000" doc:"Items that it gives. What does not fit the bag waits for room."`
	XP     []game.Pair[game.Skill, int64] `toml:"xp" min:"1" max:"1000000000" doc:"Experience that it gives, by skill."`
}

// Check complains of amounts that no player could be given.
func Check(at game.Origin, items Items) {
	const most = 256
	var stacks int64
	for _, it := range items {
		if it.Key != (game.Proto{}) && it.Key.Stack() > 0 {
			stacks += (it.Value + it.Key.Stack() - 1) / it.Key.Stack()
		}
	}
	if stacks > most {
		at.Complain("this makes %d stacks, and a reward may have %d; give fewer, or let the item stack higher", stacks, most)
	}
}

// Give gives items, and tells the player.
func Give(a game.Actor, items Items) error {
	for _, it := range items {
		if err := a.Award(it.Key, it.Value); err != nil {
			return err
		}
		a.Tell(fmt.Sprintf("You receive %d × %s.", it.Value, it.Key.Title()))
	}
	return nil
}

// Pay gives the whole reward.
func (k Keys) Pay(a game.Actor) error {
	for _, xp := range k.XP {
		a.AddXP(xp.Key, xp.Value)
		a.Float(fmt.Sprintf("+%d %s", xp.Value, xp.Key.Title()), game.TintGain)
	}
	return Give(a, k.Reward)
}

// Draw shows the reward, if there is one.
func (k Keys) Draw(f game.Form) {
	if len(k.Reward)+len(k.XP) > 0 {
		f.Heading("Reward")
	}
	for _, it := range k.Reward {
		f.Slot(game.Slot{Proto: it.Key, Count: it.Value})
	}
	for _, xp := range k.XP {
		f.Text(fmt.Sprintf("%d %s experience", xp.Value, xp.Key.Title()))
	}
}
