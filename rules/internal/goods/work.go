package goods

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
)

// Amounts are kinds of item, and how many of each.
type Amounts = []game.Pair[game.Proto, int64]

// List spells amounts, such as "3 × Arrow, Bow".
func List(items Amounts) string {
	var parts []string
	for _, item := range items {
		parts = append(parts, Amount(item.Key.Title(), item.Value))
	}
	return strings.Join(parts, ", ")
}

// Afford refuses an actor whose bag lacks some of the items.
func Afford(a game.Actor, items Amounts) error {
	for _, need := range items {
		if a.Has(need.Key) < need.Value {
			return game.Refuse("You need: " + Amount(need.Key.Title(), need.Value) + ".")
		}
	}
	return nil
}

// Tools refuses an actor who has one of the tools neither in their bag nor among their equipment.
func Tools(a game.Actor, equipment func(game.Actor) []game.Entity, tools ...game.Proto) error {
	for _, tool := range tools {
		if !slices.ContainsFunc(append(a.Bag(), equipment(a)...), func(e game.Entity) bool { return e.Proto() == tool }) {
			return game.Refuse("You need a tool: " + tool.Title() + ".")
		}
	}
	return nil
}

// CheckSkill complains of a definition that has a level or experience, and no skill.
func CheckSkill(at game.Origin, skill game.Skill, level int, xp int64) {
	if skill == (game.Skill{}) && (level > 0 || xp > 0) {
		at.Complain("level and xp mean nothing without a skill; add one, such as skill = \"smithing\"")
	}
}

// A Listener hears of each kind of item that some work has given.
type Listener = func(actor game.Actor, item game.Proto, count int64) error

// Work is what comes of crafting, gathering and the like, besides items.
type Work struct {
	Skill game.Skill
	XP    int64
	Sound game.Sound
	// Finishers have each new stack before it joins others.
	Finishers []func(actor game.Actor, stack game.Entity) error
	Listeners []Listener
}

// Yield gives what the work has brought, or refuses if that does not fit.
func (w Work) Yield(a game.Actor, items Amounts) error {
	finish := func(stack game.Entity) error {
		for _, f := range w.Finishers {
			if err := f(a, stack); err != nil {
				return err
			}
		}
		return nil
	}
	for _, item := range items {
		if err := a.Make(item.Key, item.Value, finish); err != nil {
			return err
		}
		a.Float(fmt.Sprintf("+%d %s", item.Value, item.Key.Title()), game.TintGain)
		for _, f := range w.Listeners {
			if err := f(a, item.Key, item.Value); err != nil {
				return err
			}
		}
	}
	if w.XP > 0 {
		a.AddXP(w.Skill, w.XP)
	}
	if w.Sound != (game.Sound{}) {
		a.Play(w.Sound)
	}
	return nil
}
