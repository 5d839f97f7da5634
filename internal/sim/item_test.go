//go:build !js

package sim_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/wire"
)

// bag describes what a player holds. Slot 4 is the head.
func (w world) bag(p *scenario.Player) string {
	var slots []string
	for _, item := range p.Bag.Items {
		slots = append(slots, fmt.Sprintf("%d:%s×%d", item.Slot, w.Game.Protos[item.Proto].Name, item.Count))
	}
	slices.Sort(slots)
	return fmt.Sprint(slots)
}

func TestABagStacksAndTakesAllOrNothing(t *testing.T) {
	w := start(t, bushes)
	ada := w.join("ada")
	w.give(ada, "berry", 14)
	w.give(ada, "berry", 9)
	want(t, "the bag", w.bag(ada), "[0:berry×10 1:berry×10 2:berry×3]")

	w.ok(ada.Do(func(a game.Actor) error {
		berry := lookup(a.Zone(), "berry")
		for _, n := range []int64{18, 1 << 31, 1<<63 - 1} {
			if a.Give(berry, n) == nil || a.Take(berry, max(n, 24)) == nil {
				t.Errorf("%d berries were given or taken", n)
			}
		}
		return a.Take(berry, 4)
	}))
	want(t, "the bag", w.bag(ada), "[0:berry×10 1:berry×9]")

	w.give(ada, "berry", 21)
	w.ok(ada.Use("bush"))
	w.told(ada, "Your bag is full.")
	want(t, "the bush's state", value(ada, "bush"), 0)
	want(t, "the experience", ada.Skills.Skills[0].XP, 0)
}

func TestMovingAndWearing(t *testing.T) {
	w := start(t, nil)
	ada, bob := w.join("ada"), w.join("bob")
	w.give(ada, "hat", 1)
	w.give(ada, "helm", 1)
	w.give(ada, "coin", 5)
	hat, helm, coin := w.item(ada, "hat"), w.item(ada, "helm"), w.item(ada, "coin")
	for _, c := range []struct {
		command wire.Command
		bag     string
	}{
		{wire.MoveItem{Item: coin, Slot: 3}, "[0:hat×1 1:helm×1 3:coin×5]"},
		{wire.MoveItem{Item: coin, Slot: 0}, "[0:coin×5 1:helm×1 3:hat×1]"},
		{wire.UseItem{Item: hat}, "[0:coin×5 1:helm×1 4:hat×1]"},
		{wire.MoveItem{Item: helm, Slot: 4}, "[0:coin×5 1:hat×1 4:helm×1]"},
		{wire.MoveItem{Item: helm, Slot: 1}, "[0:coin×5 1:helm×1 4:hat×1]"},
		{wire.MoveItem{Item: hat, Slot: 0}, "[0:coin×5 1:helm×1 2:hat×1]"},
		{wire.UseItem{Item: helm}, "[0:coin×5 2:hat×1 4:helm×1]"},
	} {
		w.ok(ada.Act(c.command))
		want(t, fmt.Sprintf("the bag after %T%+[1]v", c.command), w.bag(ada), c.bag)
	}
	seen, _ := bob.Nearest("ada")
	want(t, "what she is seen to wear", fmt.Sprint(seen.Worn), fmt.Sprint([]int{w.Game.Proto("helm").Index}))

	for _, c := range []struct {
		by      *scenario.Player
		command wire.Command
		why     string
	}{
		{ada, wire.MoveItem{Item: coin, Slot: 4}, "That cannot be worn there."},
		{ada, wire.MoveItem{Item: hat, Slot: 1<<32 - 1}, "That cannot be worn there."},
		{ada, wire.DropItem{Item: coin, Count: 6}, "You do not have that many."},
		{ada, wire.UseItem{Item: coin}, "Nothing happens."},
		{bob, wire.DropItem{Item: coin}, "You do not have that."},
	} {
		w.ok(c.by.Act(c.command))
		w.told(c.by, c.why)
	}
	w.ok(w.Crash())
	want(t, "the bag", w.bag(ada), "[0:coin×5 2:hat×1 4:helm×1]")
}

func TestThingsStackOnACellAndOnlyOneGetsEach(t *testing.T) {
	w := start(t, nil)
	ada, bob := w.join("ada"), w.join("bob")
	w.give(ada, "hat", 1)
	w.give(ada, "berry", 5)
	w.ok(ada.Act(wire.DropItem{Item: w.item(ada, "berry"), Count: 2}), ada.Act(wire.DropItem{Item: w.item(ada, "hat")}))
	w.ok(ada.Step(grid.Down), bob.Step(grid.Down), w.Restart())
	pile := bob.At(at(2, 2))
	want(t, "the pile", fmt.Sprintln(len(pile), w.Game.Protos[pile[0].Proto].Name, pile[0].Value, w.Game.Protos[pile[1].Proto].Name), "2 berry 2 hat\n")

	ada.Send(wire.Use{Target: pile[0].Ref})
	w.ok(bob.Act(wire.Use{Target: pile[0].Ref}), w.Crash())
	w.told(bob, "That is no longer there.")
	want(t, "the bags", w.bag(ada)+w.bag(bob), "[1:berry×5][]")
	want(t, "the berries on the ground", value(bob, "berry"), -1)
}

func TestAMapsItemIsTakenOnce(t *testing.T) {
	w := start(t, nil)
	ada := w.join("ada")
	w.ok(ada.Use("coin"), ada.WalkTo(at(7, 7)), ada.Act(wire.DropItem{Item: w.item(ada, "coin")}), w.Crash())
	want(t, "the coins on the floor of the house", value(ada, "coin"), 7)
	w.ok(ada.Step(grid.Left))
	want(t, "the coins where the map has them", value(ada, "coin"), -1)
}

func TestACellHoldsOnlySoMuch(t *testing.T) {
	w := start(t, nil)
	ada := w.join("ada")
	w.give(ada, "coin", 100)
	for range 65 {
		w.ok(ada.Act(wire.DropItem{Item: w.item(ada, "coin"), Count: 1}))
	}
	w.told(ada, "There is no room for more here.")
	want(t, "the coins left", ada.Count("coin"), 36)
}
