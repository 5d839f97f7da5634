// Package grpg is the content that GRPG ships, for games imported from it. It uses
// only package game, and acts on whichever of the stock names a game defines.
package grpg

import (
	"github.com/holm-engine/holm/game"
)

const (
	// Var1 names the player's variable that GRPG numbers 1. The guide sets it.
	Var1 = "grpg_var_1"
	// Guide names GRPG's only NPC, and its placement.
	Guide = "guide"
	// Operator is the role of a GRPG operator whom no account has claimed. It comes
	// with no password, so only this pack's commands honour it.
	Operator = "operator"
)

const (
	ripe, bare  = "0", "1"
	pickXP      = 100
	regrowTicks = 100
)

// Pack is what every imported game turns on.
var Pack = game.Pack{Name: "grpg", Register: func(r *game.Registry) {
	r.ShowVar(Var1)
	if r.Defines("berry_bush") {
		bush(r)
	}
	if r.Defines(Guide) {
		guide(r)
	}
	commands(r)
}}

func bush(r *game.Registry) {
	regrow := r.Timer("grpg.regrow", func(bush game.Entity, _ game.Args) error {
		bush.SetState(ripe)
		return nil
	})
	r.OnUse("berry_bush", func(_ game.Actor, bush game.Entity) error {
		if bush.State() != ripe {
			return game.Refuse("Nothing is ripe yet.")
		}
		bush.SetState(bare)
		bush.After(regrowTicks*bush.Zone().Tick(), regrow)
		return nil
	})
	// The handlers are one transaction, so a full bag leaves the fruit on the bush.
	if r.Defines("berries") {
		berries := r.Item("berries")
		r.OnUse("berry_bush", func(picker game.Actor, _ game.Entity) error { return picker.Give(berries, 1) })
	}
	if r.Defines("foraging") {
		foraging := r.Skill("foraging")
		r.OnUse("berry_bush", func(picker game.Actor, _ game.Entity) error {
			picker.AddXP(foraging, pickXP)
			return nil
		})
	}
}

func guide(r *game.Registry) {
	welcome := r.Dialog("grpg.guide", game.Steps{"start": func(t game.Talk) error {
		t.Say("Well met, traveller!\nSpace turns the page.")
		t.Say("W, A, S and D take you where you want to go.\nFace a thing or a person, and Q does the rest.")
		return nil
	}})
	r.OnTalk(Guide, func(talker, guide game.Actor) error {
		if talker.Var(Var1).Int() == 0 {
			talker.SetVar(Var1, game.Int(1))
		}
		return talker.Open(welcome, guide.Entity)
	})
}
