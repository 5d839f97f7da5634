package meadow

import (
	"fmt"

	"github.com/holm-engine/holm/game"
)

// converse gives a creature a dialogue of the same name.
func converse(r *game.Registry, creature string, steps game.Steps) {
	dialog := r.Dialog(creature, steps)
	r.OnTalk(creature, func(player, villager game.Actor) error { return player.Open(dialog, villager.Entity) })
}

// lines is a step that only speaks.
func lines(pages ...string) func(game.Talk) error {
	return func(t game.Talk) error {
		for _, page := range pages {
			t.Say(page)
		}
		return nil
	}
}

func villagers(r *game.Registry) {
	elder(r)
	merchant(r)
	converse(r, "smith", game.Steps{"start": lines("The forge is hot, but I am out of ore.", "There was a seam in the cave, past the forest. Nobody digs there now.")})
	converse(r, "innkeeper", game.Steps{"start": lines("Come in and warm yourself.", "A guest left a vest in the chest by the beds. It has been a year, so it may as well be yours.")})
	converse(r, "child", game.Steps{"start": lines("I hid a hat in the garden! Behind the gate!", "Oh. I was not going to tell.")})
	converse(r, "forester", game.Steps{"start": lines("Mushrooms take patience. Stand still while you gather them.", "The cave is north of here. Mind the steps.")})
	for _, pet := range [][2]string{{"hen", "Cluck."}, {"cat", "Purr."}} {
		r.OnTalk(pet[0], func(_, animal game.Actor) error {
			animal.Say(pet[1])
			return nil
		})
	}
	r.OnEnter(func(player game.Actor) error {
		if !player.Var("welcomed").Bool() {
			player.SetVar("welcomed", game.Bool(true))
			player.Tell("Welcome to the meadow. The elder, just north of you, would like a word.")
		}
		return nil
	})
}

func elder(r *game.Registry) {
	const wanted, reward = 3, 10
	berries, coin := r.Item("berries"), r.Item("coin")
	converse(r, "elder", game.Steps{
		"start": func(t game.Talk) error {
			t.Say(fmt.Sprintf("Good day, %s. What brings you to our village?", t.Actor().Title()))
			t.Choice("What is there to see?", "sights")
			if !t.Actor().Var("helped_elder").Bool() {
				t.Choice("Can I help with anything?", "errand")
			}
			t.Choice("Only passing through.", "")
			return nil
		},
		"sights": lines("The inn is warm and the well is deep. East lies the forest, and in its north a cave."),
		"errand": func(t game.Talk) error {
			t.Say(fmt.Sprintf("My back is past bending. Bring me %d berries, and I will pay you well.", wanted))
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
			t.Say("Bless you. The merchant will buy any more that you pick.")
			return t.Actor().Give(coin, reward)
		},
	})
}

func merchant(r *game.Registry) {
	coin := r.Item("coin")
	wares := []struct {
		item  game.Proto
		price int64
	}{{r.Item("berries"), 1}, {r.Item("mushroom"), 3}, {r.Item("crystal"), 8}}
	converse(r, "merchant", game.Steps{
		"start": func(t game.Talk) error {
			t.Say("I buy berries, mushrooms and crystals. Have you any?")
			for _, w := range wares {
				if n := t.Actor().Has(w.item); n > 0 {
					t.Choice(fmt.Sprintf("Sell %d × %s for %d coins.", n, w.item.Title(), n*w.price), "sell", game.Text(w.item.Name()), game.Int(n))
				}
			}
			t.Choice("Not today.", "")
			return nil
		},
		"sell": func(t game.Talk) error {
			for _, w := range wares {
				if n := t.Args().At(1).Int(); w.item.Name() == t.Args().At(0).Text() {
					if err := t.Actor().Take(w.item, n); err != nil {
						return err
					}
					t.Say("A pleasure.")
					return t.Actor().Give(coin, n*w.price)
				}
			}
			return nil
		},
	})
}
