// Fair is the program, with a pack of panels and sounds for the game beside it.
package main

import (
	"fmt"

	"github.com/holm-engine/holm"
	"github.com/holm-engine/holm/game"
)

type actions = map[string]func(game.Press) error

func main() { holm.Main(game.Pack{Name: "fair", Register: register}) }

func register(r *game.Registry) {
	berries, bell := r.Item("berries"), r.Sound("bell")
	stall := r.Panel("stall", game.PanelConfig{
		Title: "Stall",
		Draw: func(f game.Form) error {
			f.Text(fmt.Sprint("You have ", f.Actor().Has(berries)))
			f.Field("Your order", "order")
			for count := range int64(12) {
				f.Row(func() {
					f.Icon(berries, count+1, "Berries")
					f.Button(fmt.Sprint("Buy ", count+1), "buy", game.Int(count+1))
				})
			}
			return nil
		},
		Actions: actions{
			"buy": func(p game.Press) error {
				p.Actor().Play(bell)
				return p.Actor().Give(berries, p.Args().At(0).Int())
			},
			"order": func(p game.Press) error {
				p.Actor().Tell("Ordered " + p.Text())
				return nil
			},
		},
	})
	bar := r.Panel("bar", game.PanelConfig{
		Anchor: game.TopLeft,
		Draw: func(f game.Form) error {
			f.Button("Shop", "shop")
			return nil
		},
		Actions: actions{"shop": func(p game.Press) error {
			p.Actor().Show(stall, game.Entity{})
			return nil
		}},
	})
	r.OnEnter(func(player game.Actor) error {
		player.Show(bar, game.Entity{})
		return nil
	})
	chat := r.Dialog("chat", game.Steps{"start": func(t game.Talk) error {
		t.Say("Fine day.")
		t.Choice("Yes.", "start")
		t.Choice("No.", "start")
		return nil
	}})
	r.Command("talk", func(player game.Actor, _ string) error { return player.Open(chat, game.Entity{}) })
}
