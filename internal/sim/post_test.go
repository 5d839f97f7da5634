//go:build !js

package sim_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/wire"
)

// courier has /send post a coin to the next player by way of a shared entity, which counts them.
func courier(r *game.Registry) {
	arrive := r.Letter("arrive", func(to game.Entity, stacks []game.Entity, args game.Args) error {
		to.SetVar("got", game.Int(to.Var("got").Int()+stacks[0].Count()))
		to.SetVar("through", args.At(0))
		return nil
	})
	sort := r.Letter("sort", func(office game.Entity, stacks []game.Entity, args game.Args) error {
		office.SetVar("seen", game.Int(office.Var("seen").Int()+1))
		office.Zone().PostPlayer(game.ID(args.At(0).Int()), arrive, stacks, office.Var("seen"))
		return nil
	})
	outbox, coin := r.Box("outbox", "Outbox", 1), r.Item("coin")
	r.Command("send", func(a game.Actor, _ string) error {
		if a.Has(coin) == 0 {
			return nil
		}
		err := a.Box(outbox).ReceiveSome(a.Bag()[0], 1)
		a.SetVar("sent", game.Int(a.Var("sent").Int()+1))
		a.Zone().PostShared("office", sort, a.Box(outbox).Bag(), game.Int(int64(a.ID())%3+1))
		return err
	})
	r.Command("hide", func(a game.Actor, key string) error { return a.Travel(r.Place("door").Private(key)) })
	r.Command("home", func(a game.Actor, _ string) error { return a.Travel(r.Start()) })
}

func TestLettersArriveExactlyOnce(t *testing.T) {
	for seed := range uint64(4) {
		dice := rand.New(rand.NewPCG(seed, 1))
		w := start(t, courier)
		w.Forgetful = seed == 0
		players := []*scenario.Player{w.join("a"), w.join("b"), w.join("c")}
		for _, p := range players {
			w.give(p, "coin", 50)
		}
		for range 900 {
			switch p, n := players[dice.IntN(3)], dice.IntN(100); {
			case n == 0:
				w.ok(w.Crash())
			case n < 4:
				w.DiskStalled = !w.DiskStalled && n == 1
			case n < 6:
				p.Disconnect(n == 4)
			case n < 12 && !p.Online():
				p.Login()
			case n < 16:
				p.Send(wire.Say{Text: []string{"/home", "/hide x", "/hide y"}[dice.IntN(3)]})
			case n < 30:
				p.Send(wire.Say{Text: "/send"})
			}
			w.ok(w.Tick())
		}
		w.DiskStalled = false
		w.ok(w.Run(time.Second))
		var coins, sent, got, through int64
		for _, p := range players {
			w.ok(p.Join(), w.Run(2*time.Second), p.Act(wire.Say{Text: "/home"}), w.Run(time.Second))
		}
		for _, p := range players {
			w.ok(p.Do(func(a game.Actor) error {
				sent, got, through = sent+a.Var("sent").Int(), got+a.Var("got").Int(), max(through, a.Var("through").Int())
				return nil
			}))
			coins += p.Count("coin")
		}
		if coins != 150 || sent < 30 || got != sent || through != sent {
			t.Errorf("seed %d: %d coins are left of 150; %d were sent, %d sorted and %d received", seed, coins, sent, through, got)
		}
	}
}

func TestAPrivateCopyIsSharedByItsKeyAndEndsWhenEmpty(t *testing.T) {
	w := start(t, courier)
	ada, bob, eve := w.join("ada"), w.join("bob"), w.join("eve")
	w.give(ada, "coin", 5)
	w.ok(eve.Step(grid.Down), ada.Act(wire.Say{Text: "/hide us"}), bob.Act(wire.Say{Text: "/hide us"}), eve.Act(wire.Say{Text: "/hide her"}))
	w.ok(ada.Act(wire.DropItem{Item: w.item(ada, "coin")}), w.Crash())
	want(t, "the coins that each sees", fmt.Sprint(bob.Zone(), value(bob, "coin"), value(eve, "coin")), "house5 -1")
	w.ok(ada.Act(wire.Say{Channel: wire.ChannelWorld, Text: "hello"}), w.Run(3*tick))
	want(t, "the lines heard in this copy and another", fmt.Sprint(len(bob.Heard), len(eve.Heard)), "1 1")

	w.ok(eve.Leave(), ada.WalkTo(at(0, 1)), bob.WalkTo(at(0, 1)), w.Run(11*time.Second), eve.Join())
	want(t, "where one who logged out in a copy wakes", fmt.Sprint(eve.Zone(), eve.Cell()), "field(2, 3)")
	w.ok(w.Balance(), bob.Act(wire.Say{Text: "/hide us"}))
	want(t, "the coins in a copy that has ended and begun again", value(bob, "coin"), -1)
}
