//go:build !js

package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/wire"
)

func TestRadarLessMaskingIsHowFarOneSees(t *testing.T) {
	w := launch(t, nil)
	ann := w.join("Ann")
	for _, c := range []struct {
		name string
		x    int
		seen bool
	}{{"pirate", 60, true}, {"pirate", 61, false}, {"ghost", 20, true}, {"ghost", 21, false}} {
		id := w.spawn(c.name, c.x, 100)
		want(t, fmt.Sprint("seeing ", c), sees(ann, c.name), c.seen)
		w.with(id, func(thing game.Actor) {
			a := thing.Zone().Players()[0]
			want(t, fmt.Sprint("detecting ", c), a.Detects(thing.Entity), c.seen)
			want(t, fmt.Sprint("her nearest contact being ", c), a.Contacts()[0].ID() == id, c.seen)
			want(t, "what is near", len(a.Zone().Near(a.Place(), c.x))-len(a.Zone().Near(a.Place(), c.x-1)), 1)
			thing.Remove()
		})
	}
	want(t, "seeing a far landmark", sees(ann, "port"), true)
}

func TestNothingIsSentOfWhatIsUnseen(t *testing.T) {
	var bolt game.Sprite
	var ping game.Sound
	w := launch(t, func(r *game.Registry) { bolt, ping = r.Sprite("bolt"), r.Sound("ping") }, "drift = [30, 0]", "")
	ann, bob, ghost := w.join("Ann"), w.join("Bob"), w.spawn("ghost", 30, 100)
	w.teleport(bob, 40, 100)
	w.ok(w.Until("the time to be told", func() func() bool {
		before := ann.Received
		return func() bool { return ann.Received > before }
	}()))
	before := ann.Received
	w.with(ghost, func(g game.Actor) {
		her, him := g.Zone().Players()[0], g.Zone().Players()[1]
		g.Say("Boo")
		g.Play(ping)
		g.Float("9", game.TintHarm)
		g.Effect(bolt)
		g.Shoot(bolt, her.Entity, time.Second)
		him.Shoot(bolt, g.Entity, time.Second)
		g.Zone().Effect(bolt, g.Zone().Point(90, 100))
		g.SetHealth(1)
		g.SetTitle("Spook")
		g.WalkTo(g.Zone().Point(45, 100))
	})
	w.ok(w.Run(time.Second))
	w.with(ghost, func(g game.Actor) { g.Float("dead", game.TintHarm); g.Remove() })
	want(t, "the bytes that Ann got", ann.Received-before, 0)
	want(t, "what Bob got", fmt.Sprint(len(bob.Heard), len(bob.Sounds), len(bob.Effects), bob.Floats), "1 1 4 [9 dead]")

	ghost = w.spawn("ghost", 30, 100)
	w.ok(ann.Do(func(a game.Actor) error { g, _ := a.Zone().Find(ghost); a.SetTarget(g); return nil }))
	want(t, "her target", ann.Target, 0)
	w.ok(bob.Act(wire.Say{Channel: wire.ChannelWorld, Text: "Hello"}))
	want(t, "who says a line to the world", ann.Heard[0].Ref, 0)
}

func TestWhatIsDurableIsNotShownUntilItIsSaved(t *testing.T) {
	w := launch(t, nil)
	ann, rock, pirate := w.join("Ann"), w.spawn("rock", 9, 100), w.spawn("pirate", 5, 100)
	w.DiskStalled = true
	w.with(rock, func(a game.Actor) { a.SetState("spent") })
	w.with(pirate, func(a game.Actor) { a.Remove() })
	w.spawn("ore", 3, 100)
	w.ok(ann.Fly(flyTo(2, 100)))
	shown := func() string {
		return fmt.Sprint(value(ann, "rock"), sees(ann, "pirate"), sees(ann, "ore"), ann.Cell())
	}
	want(t, "what she sees before the commit", shown(), "0 true false (2, 100)")
	w.DiskStalled = false
	w.ok(w.Tick(), w.Tick())
	want(t, "what she sees after it", shown(), "1 false true (2, 100)")
}

func TestCollisionsAreToldOnceAndNeverMissed(t *testing.T) {
	var hits []string
	w := launch(t, func(r *game.Registry) {
		for _, name := range []string{"missile", "rock"} {
			r.OnCollide(name, func(thing, other game.Entity) error {
				hits = append(hits, name+">"+other.Proto().Name())
				return nil
			})
		}
	}, "drift = [30, 0]", "")
	ann := w.join("Ann")
	check := func(expected string) {
		t.Helper()
		w.ok(w.Run(time.Second))
		want(t, "the hits", strings.Join(hits, " "), expected)
		hits = nil
	}
	// A missile goes 20 units in a tick, and a ship is 2 wide.
	w.spawn("pirate", 7, 100)
	w.spawn("ghost", 3, 102)
	for start := -60; start < -40; start += 3 {
		missile := w.spawn("missile", start, 100)
		w.with(missile, func(a game.Actor) { a.WalkTo(a.Zone().Point(90, 100)) })
		check("missile>player missile>pirate")
		w.with(missile, func(a game.Actor) { a.Remove() })
	}
	missile := w.spawn("missile", 0, 100)
	check("missile>player")
	w.with(missile, func(a game.Actor) { a.Remove() })

	rock := w.spawn("rock", -60, 0)
	w.with(rock, func(a game.Actor) { a.Drift(50, 0) })
	check("rock>star")

	w.with(game.ID(ann.ID), func(a game.Actor) { a.SetHandling(game.Handling{Speed: 200, Turn: 360}) })
	w.ok(ann.Act(wire.Fly{Order: wire.OrderOrbit, Target: w.ref(ann, "star"), Distance: 150 << 12}))
	missile = w.spawn("missile", -100, 200)
	w.with(missile, func(a game.Actor) { a.Follow(a.Zone().Players()[0].Entity, 0) })
	if w.ok(w.Run(time.Second)); len(hits) == 0 || hits[0] != "missile>player" {
		t.Errorf("a missile that chases a fast ship of no size made the hits %q", hits)
	}
}
