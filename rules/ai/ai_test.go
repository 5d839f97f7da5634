//go:build !js

package ai_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/ai"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/doctest"
)

type wilds struct {
	*holmtest.World
	ai          *ai.Rules
	combat      *combat.Rules
	wall, grass game.Tile
	ada         *holmtest.Player
}

func start(t holmtest.T, forgetful bool, files map[string]string, defs string, extra ...game.Pack) *wilds {
	t.Helper()
	w := &wilds{}
	delete(files, "defs/space.toml")
	files["defs/more.toml"] = "[combat]\nhit_chance = 100\ncritical_chance = 0\nspread = 0\n" + defs
	files["maps/field.toml"] = "[legend]\n\",\" = \"grass\"\n[[layer]]\nname = \"ground\"\nrows = '''\n" +
		strings.Repeat(strings.Repeat(",", 32)+"\n", 32) + "'''\n[places]\nstart = [2, 2]\ngate = [10, 10]\nwell = [14, 10]\n"
	w.World = holmtest.New(t, holmtest.Config{Packs: []game.Pack{ai.Pack}, Files: files, Forgetful: forgetful, Extra: append(extra,
		game.Pack{Name: "probe", Register: func(r *game.Registry) {
			w.ai, w.combat, w.wall, w.grass = ai.From(r), combat.From(r), r.Tile("wall"), r.Tile("grass")
		}},
	)})
	w.ada = w.Join("ada")
	return w
}

type sighting struct {
	x, y   int
	health int64
	mood   string
}

func (w *wilds) with(id game.ID, f func(a, ada game.Actor) error) {
	w.ada.Exec(func(ada game.Actor) error {
		e, _ := ada.Zone().Find(id)
		return f(game.Actor{Entity: e}, ada)
	})
}

func (w *wilds) look(id game.ID) (s sighting) {
	w.with(id, func(a, _ game.Actor) error {
		s.x, s.y, _ = a.Place().Cell()
		s.health, _ = a.Health()
		s.mood = w.ai.Mood(a)
		return nil
	})
	return s
}

func (w *wilds) hit(id game.ID, amount int64) {
	w.with(id, func(a, ada game.Actor) error {
		return w.combat.Damage(combat.Hit{Attacker: ada, Victim: a, Amount: amount})
	})
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %v, not %v", what, got, wanted)
	}
}

func TestWolvesChaseHelpAndGoHome(t *testing.T) {
	w := start(t, true, doctest.Files(t, "ai"), "")
	wolf, mate := w.Spawn("wolf", 8, 2), w.Spawn("wolf", 12, 2)
	w.Run(time.Second)
	want(t, "out of its range", w.look(wolf), sighting{8, 2, 20, ""})
	w.ada.WalkTo(4, 2)
	w.Run(1500 * time.Millisecond)
	want(t, "in it", w.look(wolf).x, 5)
	want(t, "its mate", w.look(mate).mood, "fighting")
	w.Restart()
	w.ada.WalkTo(4, 19)
	w.hit(wolf, 100)
	want(t, "beyond its leash", w.look(wolf).mood, "returning")
	w.Run(5 * time.Second)
	want(t, "back at home", w.look(wolf), sighting{8, 2, 20, ""})
}

func TestAWoundedWolfFlees(t *testing.T) {
	w := start(t, false, doctest.Files(t, "ai"), "")
	wolf := w.Spawn("wolf", 3, 2)
	w.hit(wolf, 15)
	w.Run(4 * time.Second)
	s := w.look(wolf)
	want(t, "it has run off", s.mood == "fleeing" && max(s.x, s.y) >= 10, true)
}

func TestABossUsesItsAbilities(t *testing.T) {
	w := start(t, true, doctest.Files(t, "ai"), "fight_back = false")
	witch := w.Spawn("witch", 7, 2)
	w.Run(2500 * time.Millisecond)
	w.ada.WantHeard("Who wakes me?")
	want(t, "the hex", slices.Contains(w.ada.Floats(), "15"), true)
	w.hit(witch, 150)
	w.Run(2 * time.Second)
	w.ada.WantHeard("Not yet!")
	want(t, "her health", w.look(witch).health, 130)
}

func TestPatrolsAndOrders(t *testing.T) {
	w := start(t, true, doctest.Files(t, "ai"), "[creature.watch]\npatrol = [\"gate\", \"well\"]\n[creature.rat]\nhealth = 30\naggro = 1")
	watch := w.Spawn("watch", 10, 8)
	var stops []int
	for range 11 {
		w.Run(time.Second)
		if s := w.look(watch); s.y == 10 && (s.x == 10 || s.x == 14) {
			stops = append(stops, s.x)
		}
	}
	want(t, "it goes to and fro", len(slices.Compact(stops)) >= 3, true)

	sentry := w.Spawn("sentry", 3, 2)
	w.ada.Use("sentry")
	w.Crash()
	w.ada.WalkTo(12, 2)
	w.Spawn("rat", 13, 2)
	w.Run(4 * time.Second)
	want(t, "her guard has come and killed the rat", w.look(sentry).x >= 10 && !w.ada.Sees("rat"), true)
	w.with(sentry, func(a, ada game.Actor) error {
		return cmp.Or(w.ai.GoTo(a, a.Zone().Cell(12, 6, 0)), w.ai.GoTo(ada, a.Zone().Cell(9, 2, 0)))
	})
	w.Run(3 * time.Second)
	w.ada.WantAt("field", 9, 2)
	want(t, "where it was sent", w.look(sentry), sighting{12, 6, 100, ""})
	w.with(sentry, func(a, _ game.Actor) error { w.ai.GoHome(a); return nil })
	w.Run(4 * time.Second)
	want(t, "home", w.look(sentry), sighting{3, 2, 100, ""})
}

func TestASpawnerKeepsItsCount(t *testing.T) {
	w := start(t, false, doctest.Files(t, "ai"), "")
	w.Spawn("den", 14, 14)
	wolves := func() (all []game.ID) {
		w.Exec("field", func(z game.Zone) error {
			for _, e := range z.Near(z.Cell(14, 14, 0), 32) {
				if e.Proto().Name() == "wolf" {
					all = append(all, e.ID())
				}
			}
			return nil
		})
		return all
	}
	w.Run(time.Second)
	want(t, "at first", len(wolves()), 3)
	w.hit(wolves()[0], 100)
	w.Crash()
	w.Run(25 * time.Second)
	want(t, "after a death", len(wolves()), 2)
	w.Run(40 * time.Second)
	want(t, "later", len(wolves()), 3)
}

func TestMonstersWaitForAWalledInPlayer(t *testing.T) {
	w := start(t, false, doctest.Files(t, "ai"), "[creature.rat]\naggro = 16\nleash = 40")
	w.ada.Exec(func(a game.Actor) error { return a.Travel(a.Zone().Cell(15, 15, 0)) })
	var rats []game.ID
	w.ada.Exec(func(a game.Actor) (err error) {
		z := a.Zone()
		for d := range game.Dir(8) {
			err = cmp.Or(err, z.SetTile(a.Place().Step(d), "ground", w.wall))
		}
		rat, _ := z.Lookup("rat")
		for i := 0; len(rats) < 500 && err == nil; i++ {
			if at := z.Cell(4+i%23, 4+i/23, 0); a.Distance(at) > 1 {
				var e game.Entity
				e, err = z.Spawn(rat, at)
				rats, err = append(rats, e.ID()), cmp.Or(err, w.ai.Attack(game.Actor{Entity: e}, a))
			}
		}
		return err
	})
	w.Run(8 * time.Second)
	want(t, "her health", w.look(w.ada.ID()).health, 100)
	want(t, "the last of them", w.look(rats[499]).mood, "fighting")
	var opened time.Duration
	w.Exec("field", func(z game.Zone) error { opened = z.Now(); return z.SetTile(z.Cell(16, 15, 0), "ground", w.grass) })
	w.Exec("field", func(z game.Zone) error {
		want(t, "one is in the gap within three ticks", len(z.Near(z.Cell(16, 15, 0), 0)) == 1 && z.Now()-opened <= 3*z.Tick(), true)
		return nil
	})
}
