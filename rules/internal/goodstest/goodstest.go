//go:build !js

// Package goodstest holds what the tests of the packs that handle items share.
package goodstest

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/internal/wire"
)

// Count returns how many of an item an entity holds or wears, at any depth, with those that wait for room.
func Count(e game.Entity, item string) (n int64) {
	held := append(e.Bag(), e.Waiting()...)
	if a, ok := e.Actor(); ok {
		held = append(held, a.Gear()...)
	}
	for _, stack := range held {
		if n += Count(stack, item); stack.Proto().Name() == item {
			n += stack.Count()
		}
	}
	return n
}

// Holds is Count for a player.
func Holds(p *holmtest.Player, item string) (n int64) {
	p.Exec(func(a game.Actor) error { n = Count(a.Entity, item); return nil })
	return n
}

// First returns the first stack of an item that an actor holds or wears.
func First(a game.Actor, item string) game.Entity {
	for _, stack := range append(a.Bag(), a.Gear()...) {
		if stack.Proto().Name() == item {
			return stack
		}
	}
	return game.Entity{}
}

// Check returns the problems and warnings that holm check finds in defs/a.toml.
func Check(defs string, packs ...string) (problems, warnings string) {
	g, err := world.Check(folder(defs, packs), stock.Packs())
	if err != nil {
		problems = err.Error()
	}
	if g != nil && len(g.Warnings) > 0 {
		warnings = g.Warnings.Error()
	}
	return problems, warnings
}

// WantProblems checks that a pack loads with no definitions, and that each of some definitions
// gives a problem that contains the text that follows it.
func WantProblems(t *testing.T, pack string, defsThenText ...string) {
	t.Helper()
	if problems, warnings := Check("", pack); problems+warnings != "" {
		t.Errorf("with no definitions: %s%s", problems, warnings)
	}
	for i := 0; i < len(defsThenText); i += 2 {
		if problems, _ := Check(defsThenText[i], pack); !strings.Contains(problems, defsThenText[i+1]) {
			t.Errorf("%s\ngave %q, not %q", defsThenText[i], problems, defsThenText[i+1])
		}
	}
}

// Raw starts a game of one open map, for a test that sends commands without waiting, or stalls the disk.
func Raw(t *testing.T, defs string, packs []string, extra ...game.Pack) *scenario.World {
	t.Helper()
	g, err := content.Load(folder(defs, packs))
	if err != nil {
		t.Fatal(err)
	}
	w, err := scenario.New(scenario.Config{Game: g, Packs: stock.Packs(), Always: extra, DB: filepath.Join(t.TempDir(), "world.db")})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for _, r := range w.Reports {
			if r.Failed {
				t.Errorf("%s: %s failed: %s", r.Place, r.Handler, r.Text)
			}
		}
		Must(t, w.Balance(), w.Close())
	})
	return w
}

// Click returns the command that pressing a widget would send now, if it is shown.
func Click(p *scenario.Player, panel, label string) (wire.Press, bool) {
	for _, widget := range p.Panels[panel].Widgets {
		if widget.Key != 0 && strings.Contains(widget.Text, label) {
			return wire.Press{Panel: panel, Key: widget.Key}, true
		}
	}
	return wire.Press{}, false
}

// Must ends the test if any step failed.
func Must(t *testing.T, steps ...error) {
	t.Helper()
	if err := errors.Join(steps...); err != nil {
		t.Fatal(err)
	}
}

// Make returns a handler that gives its actor items, or spawns an object beside them if count is 0.
func Make(name string, count int64) func(game.Actor) error {
	return func(a game.Actor) error {
		proto, _ := a.Zone().Lookup(name)
		if count > 0 {
			return a.Give(proto, count)
		}
		_, err := a.Zone().Spawn(proto, a.Place().Step(game.Right))
		return err
	}
}

func folder(defs string, packs []string) fstest.MapFS {
	rows := strings.Repeat(",,,,,,,,\n", 8)
	return fstest.MapFS{
		"holm.toml":       {Data: fmt.Appendf(nil, "packs = [\"%s\"]", strings.Join(packs, `", "`))},
		"defs/a.toml":     {Data: []byte(defs)},
		"defs/tiles.toml": {Data: []byte("[tile.grass]")},
		"maps/m.toml":     {Data: []byte("[legend]\n\",\" = \"grass\"\n[[layer]]\nname = \"ground\"\nrows = '''\n" + rows + "'''\n[places]\nstart = [1, 1]\n")},
	}
}

// Tiles is a pack that gives tests the command "/lay TILE X Y", for some tiles.
func Tiles(names ...string) []game.Pack {
	return []game.Pack{{Name: "tiles", Register: func(r *game.Registry) {
		tiles := map[string]game.Tile{}
		for _, name := range names {
			tiles[name] = r.Tile(name)
		}
		r.Command("lay", func(a game.Actor, text string) error {
			var name string
			var x, y int
			_, err := fmt.Sscan(text, &name, &x, &y)
			return errors.Join(err, a.Zone().SetTile(a.Zone().Cell(x, y, 0), "ground", tiles[name]))
		})
	}}}
}
