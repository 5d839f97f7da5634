//go:build !js

package holmtest_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
)

const gardenDefs = "[object.crop]\nsolid = false\naction = 'Pick'\n[item.seed]\n[creature.goat]\n"

// A garden has timers that roll dice, set and cancel each other, read their neighbours, spawn and remove.
type garden struct{ grow, wilt, pulse game.Timer }

func (g *garden) pack() game.Pack {
	return game.Pack{Name: "garden", Register: func(r *game.Registry) {
		crop := r.Object("crop")
		note := func(e game.Entity, what string) {
			left, _ := e.Remaining(g.wilt)
			line := fmt.Sprint(what, e.Zone().Now(), e.Clock(), left, len(e.Zone().Near(e.Place(), 1)), e.Zone().Roll(0, 999))
			e.SetVar("story", game.Text(e.Var("story").Text()+line+";"))
		}
		g.grow = r.CatchUp(r.Timer("garden.grow", func(e game.Entity, args game.Args) error {
			note(e, "grow")
			z, left := e.Zone(), args.At(0).Int()
			if left > 0 {
				e.After(time.Duration(z.Roll(1, 20_000))*time.Millisecond, g.grow, game.Int(left-1))
			}
			switch z.Roll(0, 5) {
			case 0:
				e.After(time.Duration(z.Roll(1, 60_000))*time.Millisecond, g.wilt)
			case 1:
				e.Cancel(g.wilt)
			case 2:
				child, err := z.Spawn(crop, e.Place())
				if err == nil {
					child.After(time.Second, g.grow, game.Int(left/4))
				}
			}
			return nil
		}))
		g.wilt = r.CatchUp(r.SoftTimer("garden.wilt", func(e game.Entity, _ game.Args) error { e.Remove(); return nil }))
		g.pulse = r.CatchUp(r.SoftTimer("garden.pulse", func(e game.Entity, _ game.Args) error {
			e.SetVar("pulses", game.Int(e.Var("pulses").Int()+1))
			e.After(60*time.Millisecond, g.pulse)
			return nil
		}))
		r.OnUse("crop", func(a game.Actor, e game.Entity) error { a.Tell("Picked."); return nil })
	}}
}

// newGarden has a player at the garden, and "away" out of its sight.
func newGarden(t *testing.T, forgetful bool) (*garden, *holmtest.World, *holmtest.Player) {
	g := new(garden)
	land := "[legend]\ng = 'grass'\n[places]\nstart = [2, 2]\naway = [90, 2]\n[[layer]]\nrows = '''\n" + strings.Repeat(strings.Repeat("g", 96)+"\n", 16) + "'''"
	w := holmtest.New(t, holmtest.Config{
		Files: map[string]string{"defs/garden.toml": gardenDefs, "maps/field.toml": land}, Extra: []game.Pack{g.pack()}, Forgetful: forgetful,
	})
	return g, w, w.Join("Ann")
}

func now(w *holmtest.World) (at time.Duration) {
	w.Exec("field", func(z game.Zone) error { at = z.Now(); return nil })
	return at
}

func loaded(w *holmtest.World) (open bool) {
	w.Exec("field", func(z game.Zone) error { open = z.Open(z.Cell(8, 8, 0)); return nil })
	return open
}

// tell plants a garden, lets three and a half minutes pass, and returns what became of everything.
func tell(t *testing.T, seed uint64, leave bool) (stories []string) {
	dice := rand.New(rand.NewPCG(seed, 0))
	g, w, ann := newGarden(t, leave && seed == 0)
	w.Exec("field", func(z game.Zone) error {
		for range 12 {
			proto, _ := z.Lookup([]string{"crop", "goat", "seed"}[dice.IntN(3)])
			e, err := z.Spawn(proto, z.Cell(8+dice.IntN(4), 8+dice.IntN(4), 0))
			if err != nil {
				return err
			}
			e.After(time.Duration(dice.IntN(90_000))*time.Millisecond, g.grow, game.Int(dice.Int64N(24)))
		}
		return nil
	})
	if leave {
		ann.Travel("away")
		if w.Run(time.Duration(125+dice.IntN(60)) * time.Second); loaded(w) {
			t.Fatal("timers have kept the garden loaded")
		}
		if seed%2 == 1 {
			w.Restart()
		}
		ann.Travel("start")
	}
	w.Run(210*time.Second - now(w))
	w.Exec("field", func(z game.Zone) error {
		for _, e := range z.Near(z.Cell(10, 10, 0), 5) {
			left, _ := e.Remaining(g.grow)
			stories = append(stories, fmt.Sprint(z.Now(), e.Proto().Name(), e.Place(), left, e.Var("story").Text()))
		}
		return nil
	})
	slices.Sort(stories)
	return stories
}

func TestUnloadedLandEndsAsIfItHadBeenTicked(t *testing.T) {
	for seed := range uint64(8) {
		ticked, caughtUp := tell(t, seed, false), tell(t, seed, true)
		if len(ticked) < 5 || !slices.Equal(ticked, caughtUp) {
			t.Fatalf("seed %d: ticked, it ends as\n%s\nbut caught up, as\n%s", seed, strings.Join(ticked, "\n"), strings.Join(caughtUp, "\n"))
		}
	}
}

func TestALongCatchUpIsSpreadOverTicksAndHoldsUpNothingElse(t *testing.T) {
	g, w, ann := newGarden(t, false)
	var crops []game.ID
	for range 10 {
		crops = append(crops, w.Spawn("crop", 2, 3))
	}
	var planted time.Duration
	each := func(f func(e game.Entity)) {
		w.Exec("field", func(z game.Zone) error {
			for _, id := range crops {
				e, _ := z.Find(id)
				f(e)
			}
			return nil
		})
	}
	behind := func() (pulses int64) {
		each(func(e game.Entity) {
			pulses += int64((e.Zone().Now()-planted)/e.Zone().Tick()) - 1 - e.Var("pulses").Int()
		})
		return pulses
	}
	each(func(e game.Entity) { e.After(60*time.Millisecond, g.pulse); planted = e.Zone().Now() })
	ann.Travel("away")
	w.Run(5 * time.Minute)
	ann.Travel("start")
	w.Run(300 * time.Millisecond)
	ann.Exec(func(a game.Actor) error { a.After(0, g.grow, game.Int(0)); return nil })
	ann.Use("crop")
	ann.WantTold("Try again in a moment.")
	ann.Exec(func(a game.Actor) error {
		if a.Var("story").Text() == "" {
			t.Error("a timer of the present had to wait")
		}
		return nil
	})
	if n := behind(); n < 20_000 {
		t.Fatalf("after a few ticks, only %d firings are left", n)
	}
	if w.Run(5 * time.Second); behind() != 0 {
		t.Fatalf("%d firings were missed", behind())
	}
	ann.Use("crop")
	ann.WantTold("Picked.")
}
