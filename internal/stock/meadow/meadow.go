// Package meadow is the behaviour of the stock game. It uses only package game.
package meadow

import (
	"fmt"
	"time"

	"github.com/holm-engine/holm/game"
)

// Pack is what games/meadow turns on.
var Pack = game.Pack{Name: "meadow", Register: func(r *game.Registry) {
	forage(r, "berry_bush", "berries", 100, 100)
	forage(r, "mushroom_patch", "mushroom", 150, 500)
	furniture(r)
	villagers(r)
}}

// forage adds a plant that yields one item, and grows back after that many ticks.
func forage(r *game.Registry, plant, yield string, xp, ticks int64) {
	item, foraging := r.Item(yield), r.Skill("foraging")
	regrow := r.Timer(plant+".regrow", func(plant game.Entity, _ game.Args) error {
		plant.SetState("ripe")
		return nil
	})
	r.OnUse(plant, func(picker game.Actor, plant game.Entity) error {
		if plant.State() != "ripe" {
			return game.Refuse("Nothing is ripe yet.")
		}
		if err := picker.Give(item, 1); err != nil {
			return err
		}
		picker.AddXP(foraging, xp)
		plant.SetState("bare")
		plant.After(time.Duration(ticks)*plant.Zone().Tick(), regrow)
		return nil
	})
	r.OnUseItem(yield, func(eater game.Actor, _ game.Entity) error {
		eater.Tell("That was tasty.")
		return eater.Take(item, 1)
	})
}

func furniture(r *game.Registry) {
	r.OnUse("door", func(_ game.Actor, door game.Entity) error {
		switch {
		case door.State() == "closed":
			door.SetState("open")
		case len(door.Zone().Near(door.Place(), 0)) > 1:
			return game.Refuse("Something is in the way.")
		default:
			door.SetState("closed")
		}
		return nil
	})

	shut := r.Timer("chest.shut", func(chest game.Entity, _ game.Args) error {
		chest.SetState("closed")
		return nil
	})
	r.OnUse("chest", func(finder game.Actor, chest game.Entity) error {
		chest.SetState("open")
		chest.After(4*time.Second, shut)
		opened := fmt.Sprint("opened.", chest.ID())
		gift, ok := chest.Zone().Lookup(chest.Var("gift").Text())
		if !ok || finder.Var(opened).Bool() {
			finder.Tell("The chest is empty.")
			return nil
		}
		finder.SetVar(opened, game.Bool(true))
		finder.Tell("You find: " + gift.Title() + ".")
		return finder.Give(gift, max(chest.Var("count").Int(), 1))
	})

	sign := r.Dialog("sign", game.Steps{"start": func(t game.Talk) error {
		t.Say(t.Partner().Var("text").Text())
		return nil
	}})
	r.OnUse("signpost", func(reader game.Actor, post game.Entity) error { return reader.Open(sign, post) })
	r.OnUse("well", func(drinker game.Actor, _ game.Entity) error {
		drinker.Tell("The water is cold and sweet.")
		return nil
	})
}
