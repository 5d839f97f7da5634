//go:build !js

package sim_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/wire"
)

func TestBagsInBags(t *testing.T) {
	var bank game.Box
	w := start(t, func(r *game.Registry) {
		r.SetSlots(r.Item("hat"), 2)
		bank = r.Box("bank", "Bank", 3)
	}, "bag_slots = 4", "bag_slots = 8")
	w.Forgetful = true
	ada := w.join("ada")
	w.give(ada, "hat", 5)
	w.give(ada, "coin", 9)
	w.ok(ada.Do(func(a game.Actor) error {
		bag, hat := a.Bag(), lookup(a.Zone(), "hat")
		w.ok(bag[3].ReceiveSome(bag[5], 4), bag[2].Receive(bag[3]), bag[1].Receive(bag[2]), bag[0].Receive(bag[1]))
		want(t, "a bag in itself", fmt.Sprint(bag[0].Receive(bag[0]), bag[2].Receive(bag[0])), "That cannot go inside itself.That cannot go inside itself.")
		want(t, "a fifth bag", fmt.Sprint(bag[4].Receive(bag[0])), "Bags cannot lie any deeper in bags.")
		want(t, "the hats that can be spent", a.Has(hat), 1)
		for _, count := range []int64{0, -1, 6, 1 << 62} {
			want(t, "a part that the stack lacks", fmt.Sprint(bag[4].ReceiveSome(bag[5], count), bag[5].Consume(count)), "Choose from 1 to 5.Choose from 1 to 5.")
		}
		return errors.Join(a.Take(hat, 1), a.Box(bank).Receive(bag[0]))
	}))
	want(t, "the bag", w.bag(ada), "[5:coin×5]")
	w.ok(ada.WalkTo(at(7, 7)), w.Crash(), ada.Do(func(a game.Actor) error {
		coins := a.Box(bank).Bag()[0].Bag()[0].Bag()[0].Bag()[0].Bag()[0]
		return a.Receive(coins)
	}))
	want(t, "the bag after travel and a crash", w.bag(ada), "[5:coin×9]")
}

func TestAnAwardWaitsForRoomAndForTheRules(t *testing.T) {
	w := start(t, func(r *game.Registry) {
		r.OnReceive(func(stack, _ game.Entity) error {
			if holder, _ := stack.Holder(); holder.Var("cursed").Bool() {
				return game.Refuse("Cursed.")
			}
			return nil
		})
	})
	ada := w.join("ada")
	w.give(ada, "hat", 4)
	w.ok(ada.Do(func(a game.Actor) error {
		a.SetVar("cursed", game.Bool(true))
		return a.Award(lookup(a.Zone(), "berry"), 3)
	}))
	w.told(ada, "Berry will come to your bag when there is room.")
	w.ok(w.Crash(), ada.Act(wire.DropItem{Item: w.item(ada, "hat")}))
	want(t, "the berries while a rule refuses them", ada.Count("berry"), 0)
	w.ok(ada.Do(func(a game.Actor) error { a.SetVar("cursed", game.Value{}); return nil }))
	want(t, "the berries", ada.Count("berry"), 3)
}

type marks struct {
	Rolls []int64
	Where game.Place
}

func TestComponentsAreUndoneSavedUpgradedAndKeepStacksApart(t *testing.T) {
	var rolled game.Component[marks]
	var total game.Derived[int64]
	version, worked, changes := 0, 0, 0
	w := start(t, func(r *game.Registry) {
		rolled = game.NewComponent(r, "rolled", game.ComponentConfig[marks]{
			Version: version, Upgrade: func(int, []byte) (marks, error) { return marks{Rolls: []int64{100}}, nil },
		})
		r.OnMake("berry", func(stack game.Entity) error {
			rolled.Set(stack, marks{[]int64{stack.Count()}, r.Start()})
			return nil
		})
		total = game.Derive(r, func(e game.Entity) (sum int64) {
			worked++
			for _, stack := range e.Bag() {
				sum += rolled.Get(stack).Rolls[0]
			}
			return sum
		})
		r.OnChange(func(game.Actor) error { changes++; return nil })
	})
	ada := w.join("ada")
	changes = 0
	w.give(ada, "berry", 2)
	w.give(ada, "berry", 3)
	w.give(ada, "berry", 2)
	want(t, "the bag and the changes", fmt.Sprint(w.bag(ada), changes), "[0:berry×4 1:berry×3]3")
	sum := func() (n int64) {
		w.ok(ada.Do(func(a game.Actor) error { n = total.Of(a.Entity); return nil }))
		return n
	}
	_ = ada.Do(func(a game.Actor) error {
		rolled.Get(a.Bag()[1]).Rolls[0] = 50
		rolled.Update(a.Bag()[0], func(m *marks) { m.Rolls[0] = 10 })
		want(t, "the total before it is undone", total.Of(a.Entity), 13)
		return game.Refuse("")
	})
	want(t, "the total", sum(), 5)
	worked = 0
	w.ok(ada.WalkTo(at(4, 4)))
	want(t, "the total, and how often a walk had it worked out", fmt.Sprint(sum(), worked), "5 0")
	w.ok(w.Crash(), ada.Do(func(a game.Actor) error {
		want(t, "the saved place", rolled.Get(a.Bag()[0]).Where, a.Zone().Cell(2, 2, 0))
		return nil
	}))
	version = 1
	w.ok(w.Restart())
	want(t, "the total after an upgrade", sum(), 200)
}
