//go:build !js

package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/wire"
)

func TestNothingDurableIsShownBeforeItIsSaved(t *testing.T) {
	w := start(t, bushes)
	ada, bob := w.join("ada"), w.join("bob")
	w.DiskStalled = true
	w.ok(ada.Use("bush"), ada.Act(wire.Say{Text: "Got one!"}), ada.Step(grid.Down))
	bob.Login()
	w.ok(w.Run(2 * time.Second))
	want(t, "her berries", ada.Count("berry"), 0)
	want(t, "the bush to her", value(ada, "bush"), 0)
	want(t, "the bush to one who came after", value(bob, "bush"), -1)
	want(t, "the lines heard", len(ada.Heard), 0)
	want(t, "her cell, which does not wait", ada.Cell(), at(2, 3))

	w.DiskStalled = false
	w.ok(w.Run(2 * tick))
	want(t, "her berries", ada.Count("berry"), 1)
	want(t, "the bush to him", value(bob, "bush"), 1)
	want(t, "the lines heard", len(ada.Heard), 1)
}

func TestAZoneStandsStillRatherThanGoOnUnsaved(t *testing.T) {
	fired := 0
	w := start(t, func(r *game.Registry) {
		var again game.Timer
		again = r.Timer("again", func(e game.Entity, _ game.Args) error {
			fired++
			e.After(0, again)
			return nil
		})
		r.OnEnter(func(a game.Actor) error { a.After(0, again); return nil })
	})
	ada := w.join("ada")
	w.DiskStalled, fired = true, 0
	w.ok(w.Run(1000 * tick))
	want(t, "the ticks that ran", fired, 256)
	want(t, "what she was told twice", len(ada.Told) == 2 && strings.Contains(ada.Told[1], "cannot save just now"), true)
	ada.Told = nil
	w.DiskStalled = false
	w.ok(w.Run(11 * tick))
	want(t, "the ticks that ran once it could save", fired, 266)
	w.told(ada, "The server is saving again.")
}

func TestAResentCommandIsNotAppliedTwice(t *testing.T) {
	w := start(t, nil)
	ada := w.join("ada")
	w.give(ada, "coin", 10)
	drop := ada.Send(wire.DropItem{Item: w.item(ada, "coin"), Count: 1})
	for _, interrupt := range []func() error{ada.Resume, w.Crash, w.Restart} {
		w.ok(w.Tick(), interrupt())
		ada.Send(drop)
		w.ok(w.Run(3 * tick))
		want(t, "the coins", ada.Count("coin"), 9)
	}

	w.DiskStalled = true
	drop = ada.Send(wire.DropItem{Item: w.item(ada, "coin"), Count: 1})
	w.ok(w.Tick(), w.Crash())
	want(t, "the last command that the zone knows", ada.Enter.Seq, drop.Sequence()-1)
	w.ok(ada.Act(drop))
	want(t, "the coins after resending one that the crash lost", ada.Count("coin"), 8)

	w.ok(ada.Join(), ada.Act(wire.DropItem{Item: w.item(ada, "coin"), Count: 1}))
	want(t, "the coins after a new session's first command", ada.Count("coin"), 7)
}

func TestALoginWaitsForTheLogoutBeforeIt(t *testing.T) {
	w := start(t, bushes)
	ada := w.join("ada")
	w.DiskStalled = true
	w.ok(ada.Use("bush"), ada.Leave())
	ada.Login()
	w.ok(w.Run(20 * time.Second))
	w.DiskStalled = false
	w.ok(w.Until("her to arrive", ada.Ready))
	want(t, "the berries", ada.Count("berry"), 1)
}

func TestACrashAtAnyTickOfAJourneyLeavesOneTraveller(t *testing.T) {
	for ticks := range 6 {
		for _, stalled := range []bool{false, true} {
			w := start(t, nil)
			ada := w.join("ada")
			w.teleport(ada, 7, 6)
			w.give(ada, "coin", 5)
			ada.Send(wire.Step{From: at(7, 6), Dir: grid.Down})
			w.ok(w.Run(time.Duration(ticks) * tick))
			w.DiskStalled = stalled
			w.ok(w.Tick())
			shown := ada.Zone()
			w.ok(w.Balance(), w.Crash(), w.Balance())
			want(t, "the coins", ada.Count("coin"), 5)
			want(t, "whether she made the journey", ada.Zone() == "house", shown == "house" || ticks > 0 || !stalled)
		}
	}
}

func TestATravellerCarriesWhatRemainsOfATimer(t *testing.T) {
	var ring game.Timer
	w := start(t, func(r *game.Registry) {
		ring = r.Timer("ring", func(e game.Entity, args game.Args) error { e.Say(args.At(0).Text()); return nil })
	})
	ada := w.join("ada")
	w.teleport(ada, 7, 6)
	// The zones' clocks part while the house's last minute is lost to a crash.
	w.ok(w.Run(50*time.Second), w.Crash())
	w.ok(ada.Do(func(a game.Actor) error { a.After(3*time.Second, ring, game.Text("ding")); return nil }))
	w.ok(ada.Step(grid.Down), w.Run(2500*time.Millisecond))
	want(t, "the lines before it is due", len(ada.Heard), 0)
	w.ok(w.Run(700 * time.Millisecond))
	want(t, "the lines after", len(ada.Heard), 1)
}

func TestAPositionIsSavedWithinFiveSeconds(t *testing.T) {
	w := start(t, nil)
	ada := w.join("ada")
	w.ok(ada.Step(grid.Down), w.Run(4500*time.Millisecond), w.Crash())
	want(t, "the cell", ada.Cell(), at(2, 3))
}

func TestUnloadedLandKeepsItsChangesAndTimers(t *testing.T) {
	w := start(t, func(r *game.Registry) {
		regrow := r.Timer("regrow", func(e game.Entity, _ game.Args) error { e.SetState("ripe"); return nil })
		r.OnUse("bush", func(_ game.Actor, bush game.Entity) error {
			bush.SetState("bare")
			bush.After(150*time.Second, regrow)
			return nil
		})
	})
	ada := w.join("ada")
	w.give(ada, "hat", 1)
	w.ok(ada.Use("bush"), ada.Act(wire.DropItem{Item: w.item(ada, "hat")}))
	for _, state := range []int{1, 0} {
		w.teleport(ada, 108, 2)
		w.ok(w.Run(100 * time.Second))
		w.teleport(ada, 2, 3)
		w.ok(w.Run(2 * tick))
		want(t, "the bush's state", value(ada, "bush"), state)
		want(t, "the hats", value(ada, "hat"), 1)
	}
}

func TestANewMapShipsToARunningWorld(t *testing.T) {
	w := start(t, func(r *game.Registry) { bushes(r); dialogue(r) })
	ada := w.join("ada")
	w.ok(ada.Use("bush"), w.Do("field", func(z game.Zone) error {
		sage, _ := z.Placed("sage")
		sage.SetVar("met", game.Int(1))
		return nil
	}))
	w.Game = load(t, "at = [3, 2]", "at = [20, 2]", `motto = "old"`, `motto = "new"`)
	for range 2 {
		w.ok(w.Restart())
		bush, _ := ada.Nearest("bush")
		want(t, "the bush, moved and still bare", [2]int32{bush.Cell.X, int32(bush.Value)}, [2]int32{20, 1})
	}
	w.ok(ada.Use("sage"), ada.Choose("Pay"))
	want(t, "the page", ada.Page.Text, "Here: new")
}

func TestAnOldSaveMeetsNewContent(t *testing.T) {
	w := start(t, func(r *game.Registry) { bushes(r); dialogue(r) })
	ada, bob := w.join("ada"), w.join("bob")
	w.give(ada, "hat", 2)
	w.give(ada, "helm", 2)
	w.ok(ada.Act(wire.DropItem{Item: w.item(ada, "helm")}), ada.Use("bush"), ada.Use("sage"))
	w.give(bob, "coin", 9)
	w.ok(bob.WalkTo(at(7, 7)))

	old, oldPacks := w.Game, w.Packs
	w.Packs = []game.Pack{{Name: "test", Register: func(*game.Registry) {}}}
	w.Game = load(t, house, "", "[[portal]]\nat = [7, 7]\nto = \"house:door\"", "", "[item.helm]", "[item.crown]",
		"bag_slots = 4", "bag_slots = 2", "hero", "knight")
	w.ok(w.Restart())
	want(t, "where one from a deleted zone is", bob.Zone()+bob.Cell().String()+w.bag(bob), "field(2, 2)[0:coin×9]")
	want(t, "the smaller bag", w.bag(ada), "[0:hat×1 1:hat×1]")
	w.ok(ada.Choose("Pay"))
	want(t, "the page of a step that is gone", ada.Page, nil)
	w.report("no handler any more")
	w.ok(ada.Act(wire.DropItem{Item: w.item(ada, "hat")}), w.Run(6*time.Second))
	w.report("no handler any more") // the bush's timer
	want(t, "whether the berry came back for the free slot", strings.Contains(w.bag(ada), "berry×1"), true)

	w.Game, w.Packs = old, oldPacks
	w.ok(w.Restart())
	want(t, "the helm in her bag", ada.Count("helm"), 1)
	want(t, "the helm on the ground", value(ada, "helm"), 1)
}

func TestACrowdWalksAsFarOnASlowDisk(t *testing.T) {
	w := start(t, nil)
	var crowd []*scenario.Player
	for i := range 200 {
		crowd = append(crowd, w.Player(fmt.Sprint("p", i)))
		crowd[i].Login()
	}
	w.ok(w.Run(time.Second))
	for step := range 16 {
		// The store gets one turn every two seconds.
		w.DiskStalled = step%8 != 7
		for _, p := range crowd {
			p.Send(wire.Step{From: p.Cell(), Dir: [...]grid.Dir{grid.Down, grid.Up}[step%2]})
		}
		w.ok(w.Run(4 * tick))
		for _, p := range crowd {
			want(t, p.Name+"'s cell", p.Cell(), at(2, int32(3-step%2)))
		}
	}
}
