//go:build !js

package holmtest

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stock"
)

// T is the part of [testing.TB] that a world needs.
//
//holm:go
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Logf(format string, args ...any)
	Cleanup(func())
	TempDir() string
}

// Config says what to play.
//
//holm:go
type Config struct {
	// Game is a game folder, such as os.DirFS("."). If it is nil, the game is one map,
	// "field", of 32 by 32 cells of the tile "grass" on the layer "ground". Players start
	// there at (2, 2) as the creature "hero". There is also a solid tile, "wall", and
	// all of Packs are turned on.
	Game fs.FS
	// Files are added to the game, or replace its own. The keys are paths such as "defs/items.toml".
	Files map[string]string
	// Packs are those that the game can turn on, besides the ones that ship with Holm.
	Packs []game.Pack
	// Extra packs are on whatever the game says. Use one to reach the registry, or to add a command for the test.
	Extra []game.Pack
	// Forgetful restores every zone from a snapshot after each tick, with its packs
	// registered anew. It is slower, and exposes content that keeps state of its own.
	Forgetful bool
}

// A World is a game under test.
type World struct {
	t       T
	folder  fs.FS
	files   map[string]string
	s       *scenario.World
	players map[string]*Player
}

// New starts a game with a fresh save. It ends with the test.
//
//holm:go
func New(t T, cfg Config) *World {
	t.Helper()
	w := &World{t: t, folder: cfg.Game, files: cfg.Files, players: map[string]*Player{}}
	if w.folder == nil {
		w.folder = field(cfg.Packs)
	}
	g, err := load(w.folder, w.files)
	if err == nil {
		w.s, err = scenario.New(scenario.Config{
			Game: g, Packs: slices.Concat(cfg.Packs, stock.Packs()), Always: slices.Concat(cfg.Extra, stock.Always()),
			DB: filepath.Join(t.TempDir(), "world.db"),
		})
	}
	if err != nil {
		t.Fatalf("the game does not start:\n%v", err)
	}
	w.s.Forgetful = cfg.Forgetful
	t.Cleanup(func() {
		t.Helper()
		if err := errors.Join(w.failures(), w.s.Close()); err != nil {
			t.Fatalf("%v", err)
		}
	})
	return w
}

// failures takes the zones' reports. It logs those that are only notes, and returns the rest.
func (w *World) failures() error {
	w.t.Helper()
	var failed []error
	for _, r := range w.s.Reports {
		if !r.Failed {
			w.t.Logf("%s: %s", r.Handler, r.Text)
		} else if len(failed) < 3 {
			text := strings.TrimPrefix(fmt.Sprintf("%s: %s failed: %s\n%s", r.Place, r.Handler, r.Text, r.Stack), ": ")
			failed = append(failed, errors.New(strings.TrimSpace(text)))
		}
	}
	w.s.Reports = nil
	return errors.Join(failed...)
}

// do runs one step of a test, unless a handler has failed since the last.
func (w *World) do(step func() error) {
	w.t.Helper()
	err := w.failures()
	if err == nil {
		if err = step(); err != nil {
			if cause := w.failures(); cause != nil {
				err = cause
			}
		}
	}
	if err != nil {
		w.t.Fatalf("%v", err)
	}
}

// Join logs a player in. A name that has played before comes back as it was saved.
func (w *World) Join(name string) *Player {
	w.t.Helper()
	if w.players[name] == nil {
		w.players[name] = &Player{w: w, p: w.s.Player(name)}
	}
	w.do(w.players[name].p.Join)
	return w.players[name]
}

// Run lets time pass, rounded up to whole ticks.
func (w *World) Run(span time.Duration) {
	w.t.Helper()
	w.do(func() error { return w.s.Run(span) })
}

// Restart stops the server as Ctrl+C does, and starts it again. Its players reconnect.
func (w *World) Restart() { w.t.Helper(); w.do(w.s.Restart) }

// Crash is Restart with no warning: whatever was not yet saved is lost.
func (w *World) Crash() { w.t.Helper(); w.do(w.s.Crash) }

// Reload puts the game in force again with some files changed, while players stay
// connected. The keys are paths, and empty text removes a file. It returns the
// problems, and "" if there are none; with any, the old content goes on.
func (w *World) Reload(files map[string]string) (problems string) {
	w.t.Helper()
	w.do(func() error {
		merged := map[string]string{}
		maps.Copy(merged, w.files)
		maps.Copy(merged, files)
		g, err := load(w.folder, merged)
		if err == nil {
			err = w.s.Reload(g)
		}
		if err != nil {
			problems = err.Error()
		} else {
			w.files = merged
		}
		return nil
	})
	return problems
}

// Exec runs f as a handler in the zone of that name. If it is refused or fails, so does the test.
func (w *World) Exec(zone string, f func(z game.Zone) error) {
	w.t.Helper()
	w.do(func() error { return errors.Join(w.s.Do(zone, f), w.failures()) })
}

// Spawn makes an object, a creature or one item on floor 0 of the starting zone. A player must be near.
func (w *World) Spawn(name string, x, y int) (id game.ID) {
	w.t.Helper()
	w.Exec(w.s.Game.Start.Zone, func(z game.Zone) error {
		proto, err := lookup(z, name)
		if err != nil {
			return err
		}
		e, err := z.Spawn(proto, z.Cell(x, y, 0))
		if err == nil {
			id = e.ID()
		}
		return err
	})
	return id
}

// lookup's error is a refusal so that it is not reported twice.
func lookup(z game.Zone, name string) (game.Proto, error) {
	proto, ok := z.Lookup(name)
	if !ok {
		return proto, game.Refuse(fmt.Sprintf("no object, item or creature is named %q", name))
	}
	return proto, nil
}

// find looks something up as a pack would, and returns the complaint as an error.
func find[V any](w *World, method func(*game.Registry, string) V, name string) (V, error) {
	rules := sim.NewRules(w.s.Game)
	v := method((*game.Registry)(rules), name)
	if problems := rules.Problems(); len(problems) > 0 {
		return v, errors.New(problems[0].Message)
	}
	return v, nil
}

// WantError checks that a handler has just failed with an error that contains some
// text, in its message or its place. That failure is then forgiven.
func (w *World) WantError(text string) {
	w.t.Helper()
	before := len(w.s.Reports)
	w.s.Reports = slices.DeleteFunc(w.s.Reports, func(r sim.Report) bool {
		return r.Failed && strings.Contains(r.Place+": "+r.Text, text)
	})
	found := len(w.s.Reports) < before
	w.do(func() error { return want(found, "no handler failed with %q", text) })
}

// WantBalanced checks that for each item, what the save holds is what was made less what was destroyed.
func (w *World) WantBalanced() { w.t.Helper(); w.do(w.s.Balance) }

func want(ok bool, format string, args ...any) error {
	if ok {
		return nil
	}
	return fmt.Errorf(format, args...)
}
