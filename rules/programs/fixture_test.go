//go:build !js

package programs_test

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/rules/needs"
	"github.com/holm-engine/holm/rules/programs"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// frontier loads the stock game, after edit has changed its files.
func frontier(t testing.TB, edit func(files fstest.MapFS)) *content.Game {
	t.Helper()
	files := fstest.MapFS{}
	must(t, fs.WalkDir(games.Frontier(), ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[path] = new(fstest.MapFile)
			files[path].Data, err = fs.ReadFile(games.Frontier(), path)
		}
		return err
	}))
	edit(files)
	g, err := content.Load(files)
	must(t, err)
	if !slices.Contains(g.Packs, "programs") {
		g.Packs = append(g.Packs, "programs")
	}
	return g
}

// flat replaces the wilds with 48 by 16 cells of grass, of which the top row is water.
func flat(settings string) func(fstest.MapFS) {
	return func(files fstest.MapFS) {
		rows := strings.Repeat("~", 48) + "\n" + strings.Repeat(strings.Repeat(",", 48)+"\n", 15)
		files["maps/wilds.toml"].Data = []byte("[legend]\n',' = 'grass'\n'~' = 'water'\n[[layer]]\nname = 'ground'\nrows = '''\n" + rows + "'''\n[places]\nstart = [4, 4]\n")
		files["defs/test.toml"] = &fstest.MapFile{Data: []byte(settings)}
	}
}

func example(name string) string {
	all := programs.Examples()
	for _, e := range all {
		if e.Name == name {
			return e.Source
		}
	}
	panic("no example is named " + name)
}

// A farmstead is a game, and the packs of its zone.
type farmstead struct {
	*scenario.World
	t testing.TB
	// scripts and needs are those of the zone whose handler ran last.
	scripts *programs.Rules
	needs   *needs.Rules
	alerts  []string
}

func newFarmstead(t testing.TB, g *content.Game, recorder world.Recorder) *farmstead {
	s := &farmstead{t: t}
	var err error
	s.World, err = scenario.New(scenario.Config{Game: g, Packs: stock.Packs(), Always: s.always(), DB: filepath.Join(t.TempDir(), "world.db"), Recorder: recorder})
	must(t, err)
	t.Cleanup(func() {
		for _, r := range s.Reports {
			if r.Failed {
				t.Errorf("%s: %s failed: %s", r.Place, r.Handler, r.Text)
			}
		}
		must(t, s.Close())
	})
	return s
}

// always adds a pack that notes alerts, and tells the farmstead of its zone's packs when a thing is described.
func (s *farmstead) always() []game.Pack {
	return append(stock.Always(), game.Pack{Name: "test", Register: func(r *game.Registry) {
		p, n := programs.From(r), needs.From(r)
		p.OnAlert(func(_ game.Actor, text string) error { s.alerts = append(s.alerts, text); return nil })
		r.OnDescribe(func(game.Actor, game.Entity) string { s.scripts, s.needs = p, n; return "" })
	}})
}

func (s *farmstead) join(name string) *scenario.Player {
	p := s.Player(name)
	must(s.t, p.Join())
	return p
}

func (s *farmstead) run(span time.Duration) { s.t.Helper(); must(s.t, s.Run(span)) }

// with runs a handler on an actor.
func (s *farmstead) with(id game.ID, f func(a game.Actor) error) {
	s.t.Helper()
	must(s.t, s.Do("wilds", func(z game.Zone) error {
		e, ok := z.Find(id)
		if !ok {
			return game.Refuse("it is not in the world")
		}
		a := game.Actor{Entity: e}
		a.Describe(e)
		return f(a)
	}))
}

// kit is items, by name.
type kit map[string]int64

func (k kit) give(a game.Actor) error {
	for _, name := range slices.Sorted(maps.Keys(k)) {
		if err := a.Give(proto(a.Zone(), name), k[name]); err != nil {
			return err
		}
	}
	return nil
}

func proto(z game.Zone, name string) game.Proto {
	p, _ := z.Lookup(name)
	return p
}

// settler makes a person with a script.
func (s *farmstead) settler(owner game.ID, x, y int, items kit, source string) (id game.ID) {
	s.t.Helper()
	must(s.t, s.Do("wilds", func(z game.Zone) error {
		a, err := z.SpawnPerson(proto(z, "settler"), z.Cell(x, y, 0), game.Owner{Player: owner})
		if err != nil {
			return err
		}
		id = a.ID()
		a.Describe(a.Entity)
		return errors.Join(items.give(a), s.scripts.SetSource(a, source))
	}))
	return id
}

func (s *farmstead) spawn(name string, x, y int) (id game.ID) {
	s.t.Helper()
	must(s.t, s.Do("wilds", func(z game.Zone) error {
		e, err := z.Spawn(proto(z, name), z.Cell(x, y, 0))
		id = e.ID()
		return err
	}))
	return id
}

func (s *farmstead) write(id game.ID, source string) {
	s.t.Helper()
	s.with(id, func(a game.Actor) error { return s.scripts.SetSource(a, source) })
}

// report returns a script's status, and the lines of its log.
func (s *farmstead) report(id game.ID) (status programs.Status, log []string) {
	s.t.Helper()
	s.with(id, func(a game.Actor) error {
		status = s.scripts.Status(a)
		for _, line := range s.scripts.Log(a) {
			log = append(log, line.Text)
		}
		return nil
	})
	return status, log
}

func (s *farmstead) wantLog(id game.ID, want string) {
	s.t.Helper()
	if _, log := s.report(id); !slices.ContainsFunc(log, func(line string) bool { return strings.Contains(line, want) }) {
		s.t.Errorf("the log lacks %q: %q", want, log)
	}
}

func (s *farmstead) has(id game.ID, item string) (n int64) {
	s.t.Helper()
	s.with(id, func(a game.Actor) error { n = a.Has(proto(a.Zone(), item)); return nil })
	return n
}

func (s *farmstead) health(id game.ID) (now int64) {
	s.t.Helper()
	s.with(id, func(a game.Actor) error { now, _ = a.Health(); return nil })
	return now
}
