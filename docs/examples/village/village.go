// Package village is the berry bushes and the elder of meadow, written in Go.
package village

import (
	"fmt"
	"time"

	"github.com/holm-engine/holm/game"
)

// Pack is turned on by packs = ["village"] in holm.toml.
var Pack = game.Pack{Name: "village", Register: func(r *game.Registry) {
	bushes(r)
	elder(r)
	offer(r)
}}

func bushes(r *game.Registry) {
	berries, foraging := r.Item("berries"), r.Skill("foraging")
	regrow := r.Timer("berry_bush.regrow", func(bush game.Entity, _ game.Args) error {
		bush.SetState("ripe")
		return nil
	})
	r.OnUse("berry_bush", func(picker game.Actor, bush game.Entity) error {
		if bush.State() != "ripe" {
			return game.Refuse("Nothing is ripe yet.")
		}
		picker.AddXP(foraging, 100)
		bush.SetState("bare")
		bush.After(6*time.Second, regrow)
		// With a full bag this is refused, and all of the above is undone.
		return picker.Give(berries, 1)
	})
}

func elder(r *game.Registry) {
	const wanted, reward = 3, 10
	berries, coin := r.Item("berries"), r.Item("coin")
	errand := r.Dialog("elder", game.Steps{
		"start": func(t game.Talk) error {
			if t.Actor().Var("helped_elder").Bool() {
				t.Say(fmt.Sprintf("Good day, %s.", t.Actor().Title()))
				return nil
			}
			t.Say(fmt.Sprintf("Bring me %d berries, and I will pay you well.", wanted))
			if t.Actor().Has(berries) >= wanted {
				t.Choice("Here they are.", "deliver")
			}
			t.Choice("I will look for some.", "")
			return nil
		},
		"deliver": func(t game.Talk) error {
			if err := t.Actor().Take(berries, wanted); err != nil {
				return err
			}
			t.Actor().SetVar("helped_elder", game.Bool(true))
			t.Say("Bless you.")
			return t.Actor().Give(coin, reward)
		},
	})
	r.OnTalk("elder", func(player, elder game.Actor) error { return player.Open(errand, elder.Entity) })
}

func offer(r *game.Registry) {
	coin := r.Item("coin")
	r.Offer("tithe", func(_ game.Zone, args []game.Arg) ([]game.Arg, error) {
		payer := args[0].Entity
		due := 1 + payer.Has(coin)/10
		return []game.Arg{{Value: game.Int(due)}}, payer.Take(coin, due)
	})
}
