//go:build !js

package bot_test

import (
	"errors"
	"math"
	"testing"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/game"
)

func registerVoid(r *game.Registry) {
	ore := r.Item("ore")
	r.OnUse("rock", func(miner game.Actor, _ game.Entity) error { return miner.Give(ore, 1) })
	r.OnDock("port", func(game.Actor, game.Entity) error { return nil })
}

func newVoid(t *testing.T) (*yard, *bot.Bot) {
	y := newServer(t, game.Pack{Name: "void", Register: registerVoid})
	return y, y.join("Ada")
}

func (y *yard) spot(b *bot.Bot, proto string) (thing bot.Thing) {
	y.Helper()
	y.wait(b, func() (seen bool) {
		thing, seen = b.Nearest(proto)
		return seen
	})
	return thing
}

func TestFlyingMiningAndDocking(t *testing.T) {
	y, b := newVoid(t)
	if _, seen := b.Nearest("rock"); seen {
		t.Fatal("it sees beyond its radar")
	}
	drone, to := y.spot(b, "drone"), bot.Point{X: 70.25, Y: -0.5}
	if y.must(b.FlyTo(y.ctx, to)); b.Point() != to || b.Flying() {
		t.Fatalf("it is at %v", b.Point())
	}
	y.use(b, y.spot(b, "rock").Proto)
	y.wait(b, func() bool { return b.Count("ore") == 1 })
	y.wait(b, func() bool { _, seen := b.Again(drone); return !seen })
	y.fails(b.Follow(y.ctx, drone, 5), "not in sight")

	y.must(b.Dock(y.ctx, y.spot(b, "port")))
	y.stop()
	y.start()
	y.must(b.Say(y.ctx, "Back again."))
	if port, docked := b.Docked(); !docked || port.Point.Distance(b.Point()) > 1 || b.Flying() {
		t.Fatalf("after a restart it is at %v, docked with %+v", b.Point(), port)
	}
	y.must(b.WalkTo(y.ctx, bot.Cell{X: -80}))
	if _, docked := b.Docked(); docked || b.Position() != (bot.Cell{X: -80}) {
		t.Errorf("it is at %v", b.Point())
	}
}

func TestOrdersAboutAThing(t *testing.T) {
	y, b := newVoid(t)
	drone := y.spot(b, "drone")
	away := func() float64 { return b.Point().Distance(drone.Point) }
	if y.must(b.Approach(y.ctx, drone, 10)); away() > 10.5 || away() < 5 {
		t.Fatalf("it stopped %v away", away())
	}
	y.must(b.Orbit(y.ctx, drone, 20))
	y.wait(b, func() bool { return math.Abs(away()-20) < 0.1 })
	y.must(b.Follow(y.ctx, drone, 4))
	y.wait(b, func() bool { return away() <= 4.5 })
	if y.must(b.Stop(y.ctx)); b.Flying() {
		t.Fatal("it flies on")
	}
	y.must(b.Flee(y.ctx, drone))
	y.wait(b, func() bool { return away() > 40 })
}

func TestOrdersThatCannotBeFlown(t *testing.T) {
	y, b := newVoid(t)
	drone := y.spot(b, "drone")
	for _, err := range []error{
		b.FlyTo(y.ctx, bot.Point{X: 201}), b.FlyTo(y.ctx, bot.Point{X: math.NaN()}), b.Dock(y.ctx, drone), b.Step(y.ctx, bot.Up),
	} {
		if !errors.Is(err, bot.ErrNoWay) {
			t.Errorf("got %v", err)
		}
	}
	y.fails(b.Orbit(y.ctx, drone, -1), "a distance is from 0")
	reasons := 0
	y.wait(b, func() bool { reasons += len(b.Told()); return reasons == 2 })

	land := newYard(t)
	land.fails(land.join("Bob").Stop(land.ctx), "not in a star system")
}
