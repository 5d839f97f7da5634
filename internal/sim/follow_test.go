//go:build !js

package sim_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

func TestAPackWaitsCheaplyForAWalledInPlayer(t *testing.T) {
	var wall, grass game.Tile
	w := start(t, func(r *game.Registry) { wall, grass = r.Tile("wall"), r.Tile("grass") })
	ada := w.join("ada")
	w.teleport(ada, 56, 4)
	w.ok(ada.Do(func(a game.Actor) error {
		z := a.Zone()
		for d := range game.Dir(8) {
			w.ok(z.SetTile(a.Place().Step(d), "ground", wall))
		}
		for i := range 500 {
			hen, err := z.Spawn(lookup(z, "hen"), z.Cell(58+i/32, (4+i)%8, 0))
			w.ok(err)
			chaser, _ := hen.Actor()
			chaser.Follow(a.Entity, 0)
		}
		return nil
	}), w.Run(time.Second))
	before := ada.Received
	w.ok(w.Run(time.Second))
	want(t, "the bytes of movement while she is walled in", ada.Received-before, 0)
	// Do runs the tick of the change and one more.
	w.ok(w.Do("field", func(z game.Zone) error { return z.SetTile(z.Cell(57, 4, 0), "ground", grass) }), w.Do("field", func(z game.Zone) error {
		want(t, "how many are in the gap within three ticks", len(z.Near(z.Cell(57, 4, 0), 0)), 1)
		return nil
	}))
}

func TestAPlayerFollowsRoundAWallUntilInSight(t *testing.T) {
	w := start(t, nil)
	w.Forgetful = true
	ada, bob := w.join("ada"), w.join("bob")
	w.teleport(ada, 4, 2)
	w.teleport(bob, 6, 2)
	sees := func() (both string) {
		w.ok(ada.Do(func(a game.Actor) error {
			b := a.Zone().Players()[1]
			both = fmt.Sprint(a.Sees(b.Place()), b.Sees(a.Place()))
			a.Follow(b.Entity, 5)
			return nil
		}))
		return both
	}
	want(t, "whether they see each other through a wall", sees(), "false false")
	w.ok(w.Run(2 * time.Second))
	want(t, "whether they do now", sees(), "true true")
	w.ok(ada.Step(grid.Left))
	stopped := ada.Cell()
	w.ok(bob.WalkTo(at(14, 2)))
	want(t, "where she is after a step of her own", ada.Cell(), stopped)
}

func TestWoundsHidingAndActionsAreSeen(t *testing.T) {
	w := start(t, func(r *game.Registry) {
		back := r.SoftTimer("back", func(e game.Entity, _ game.Args) error { e.SetHidden(false); return nil })
		r.Action("hit", game.ActionConfig{
			Label: "Hit", Quick: true,
			Offered: func(_ game.Actor, thing game.Entity) bool { return thing.Proto().Name() == "sage" },
			Run: func(a game.Actor, thing game.Entity) error {
				sage, _ := thing.Actor()
				now, _ := sage.Health()
				if sage.SetHealth(now - 60); now < 60 {
					sage.SetHidden(true)
					sage.After(2*time.Second, back)
					a.SetFrozen(true)
				}
				return nil
			},
		})
	})
	w.Forgetful = true
	ada := w.join("ada")
	sage, _ := ada.Nearest("sage")
	bush, _ := ada.Nearest("bush")
	w.ok(ada.Act(wire.Act{Target: bush.Ref, Action: "hit"}))
	w.told(ada, "You cannot do that now.")
	w.ok(ada.Act(wire.Act{Target: sage.Ref}))
	want(t, "the wound", ada.Bodies[sage.Ref].Wound, 60)
	w.ok(ada.Use("sage"), w.Crash(), ada.Step(grid.Down))
	want(t, "the sage, and where one who is frozen stands", fmt.Sprint(value(ada, "sage"), ada.Health.Frozen, ada.Cell()), "-1 true (2, 2)")
	w.ok(w.Run(2 * time.Second))
	sage, _ = ada.Nearest("sage")
	want(t, "the wound of the sage who is back", ada.Bodies[sage.Ref].Wound, 100)
}
