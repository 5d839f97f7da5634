//go:build !js

package ships_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/gear"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/ships"
	"github.com/holm-engine/holm/rules/stats"
)

const sol = `
[system.sol]
radius = 1000
places = { start = [0, 0], port = [-200, 0] }

[item.barge]
hull = { turret = 1 }
stats = { health = 990, speed = 5, turn = 90, radar = 50 }

[creature.hulk]
ship = { hull = "barge" }
`

type sky struct {
	*holmtest.World
	t     testing.TB
	s     *ships.Rules
	c     *combat.Rules
	stats *stats.Rules
	gear  *gear.Rules
	port  game.Place
	ada   *holmtest.Player
}

// files returns the page's example without its dice, with more definitions, and with pairs of text replaced.
func files(t testing.TB, defs string, changes ...string) map[string]string {
	t.Helper()
	all := doctest.Files(t, "ships")
	text := strings.Replace(all["defs/ships.toml"], "[combat]\n", "[combat]\nhit_chance = 100\ncritical_chance = 0\nspread = 0\n", 1) + sol + defs
	for i := 0; i < len(changes); i += 2 {
		if !strings.Contains(text, changes[i]) {
			t.Fatalf("the example has no %q", changes[i])
		}
		text = strings.Replace(text, changes[i], changes[i+1], 1)
	}
	all["defs/ships.toml"] = text
	return all
}

// launch puts Ada in the middle of a system.
func launch(t testing.TB, cfg holmtest.Config) *sky {
	t.Helper()
	w := &sky{t: t}
	cfg.Packs = append(cfg.Packs, ships.Pack)
	cfg.Extra = []game.Pack{{Name: "probe", Register: func(r *game.Registry) {
		s, c, st, g := ships.From(r), combat.From(r), stats.From(r), gear.From(r)
		w.port = r.Place("sol:port")
		// Each zone has rules of its own, and the tests want the system's.
		r.OnChange(func(a game.Actor) error {
			if a.Zone().IsSpace() {
				w.s, w.c, w.stats, w.gear = s, c, st, g
			}
			return nil
		})
	}}}
	w.World = holmtest.New(t, cfg)
	w.ada = w.join("ada")
	return w
}

func start(t testing.TB, defs string, changes ...string) *sky {
	t.Helper()
	return launch(t, holmtest.Config{Files: files(t, defs, changes...)})
}

func (w *sky) join(name string) *holmtest.Player {
	w.t.Helper()
	p := w.Join(name)
	p.Travel("sol:start")
	return p
}

func (w *sky) spawn(name string, x, y int) (id game.ID) {
	w.t.Helper()
	w.Exec("sol", func(z game.Zone) error {
		proto, _ := z.Lookup(name)
		e, err := z.Spawn(proto, z.Point(x, y))
		if err == nil {
			id = e.ID()
		}
		return err
	})
	return id
}

// with runs f on an actor in the system.
func (w *sky) with(id game.ID, f func(a game.Actor)) {
	w.t.Helper()
	w.Exec("sol", func(z game.Zone) error { e, _ := z.Find(id); f(game.Actor{Entity: e}); return nil })
}

func (w *sky) lost(id game.ID) (n int64) {
	w.t.Helper()
	w.with(id, func(a game.Actor) { now, full := a.Health(); n = full - now })
	return n
}

func (w *sky) handling() (h game.Handling) {
	w.t.Helper()
	w.with(w.ada.ID(), func(a game.Actor) { h = a.Handling() })
	return h
}

func named(all []game.Entity, name string) game.Entity {
	return all[slices.IndexFunc(all, func(e game.Entity) bool { return e.Proto().Name() == name })]
}

func (w *sky) fit(devices ...string) {
	w.t.Helper()
	for _, device := range devices {
		w.ada.Give(device, 1)
		w.ada.Act(device, "Fit")
	}
}

func (w *sky) turn(device string, on bool) {
	w.t.Helper()
	w.ada.Exec(func(a game.Actor) error { return w.s.Switch(a, named(w.stats.Equipment(a), device), on) })
}

func (w *sky) fitted() (names string) {
	w.t.Helper()
	w.with(w.ada.ID(), func(a game.Actor) {
		for _, item := range w.stats.Equipment(a) {
			names += " " + item.Proto().Name()
		}
	})
	return strings.TrimSpace(names)
}

func want[T comparable](t testing.TB, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s: got %v, not %v", what, got, wanted)
	}
}

func TestMistakesInDefinitions(t *testing.T) {
	w := start(t, "")
	problems := w.Reload(files(t, `
[item.raft]
hull = { turret = 30, mast = 3 }
[item.pod]
hull = { turret = 1 }
stack = 2
[item.suit]
hull = { turret = 1 }
wear = "body"
[item.tub]
hull = { turret = 1 }
sockets = 1
[item.oar]
device = "rowlock"
[item.flare]
device = "turret"
stack = 5
missile = "missile"
[creature.a]
ship = { hull = "laser" }
[creature.b]
ship = { hull = "barge", devices = ["laser", "laser", "scrap"] }
`))
	for _, text := range []string{
		"raft has 33 slots", "pod cannot be a hull", "suit is a hull, which is boarded", "tub is a hull, so it cannot", `no hull has a "rowlock" slot`,
		"flare cannot be a device", "flare launches missiles, but is no weapon", "laser is no hull", "barge has no turret slot left for laser", "scrap is no device",
	} {
		if !strings.Contains(problems, text) {
			t.Errorf("no problem says %q:\n%s", text, problems)
		}
	}
}
