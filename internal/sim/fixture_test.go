//go:build !js

package sim_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/scenario"
)

const tick = 60 * time.Millisecond

const defs = `
[tile.grass]
[tile.wall]
solid = true
[tile.down]
climb = -1
[tile.up]
climb = 1
[object.bush]
states = [{ name = "ripe" }, { name = "bare" }]
[object.rock]
[object.vein]
use_time = "600ms"
[object.plate]
solid = false
[object.lever]
[item.berry]
stack = 10
[item.coin]
stack = 1000
[item.hat]
wear = "head"
[item.helm]
wear = "head"
[creature.hero]
[creature.sage]
solid = true
[creature.hen]
wander = 2
[skill.foraging]
levels = [0, 150, 400]
max_xp = 500
`

// The field is 112 cells wide, so that its ends are out of each other's sight.
var field = `
[legend]
"," = "grass"
"#" = "wall"
">" = "down"
"<" = "up"
[[layer]]
name = "ground"
rows = '''
` + rows(112, ",,,,,,,,", ",,,,,#,,", ",,,,,#,,", ",,,,,#,,", ",,,,,,,,", ",,,,,,,,", ">,,,,,,,", ",,,,,,,,") + `'''
[[layer]]
name = "ground"
floor = -1
origin = [0, 5]
rows = '''
,,,
<,,
'''
[places]
start = [2, 2]
far = [108, 2]
[[portal]]
at = [7, 7]
to = "house:door"
[[thing]]
id = "bush"
is = "bush"
at = [3, 2]
[[thing]]
id = "sage"
is = "sage"
at = [2, 1]
vars = { motto = "old" }
[[thing]]
is = "lever"
at = [1, 2]
[[thing]]
is = "vein"
at = [0, 0]
[[thing]]
is = "coin"
count = 7
at = [3, 4]
[[thing]]
id = "hen"
is = "hen"
at = [15, 4]
`

const house = `
tick = "40ms"
[legend]
"," = "grass"
[[layer]]
rows = '''
,,,,
,,,,
'''
[places]
door = [1, 1]
[[portal]]
at = [0, 1]
to = "field:start"
`

func rows(width int, starts ...string) string {
	var b strings.Builder
	for _, s := range starts {
		b.WriteString(s + strings.Repeat(",", width-len(s)) + "\n")
	}
	return b.String()
}

// load returns the test game, after replacing each even edit with the one after it in every file.
func load(t testing.TB, edits ...string) *content.Game {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"holm.toml":       "packs = ['test']\nstart = 'field:start'\ndirections = 4\n[player]\nlooks = ['hero']\nbag_slots = 4\n",
		"defs/all.toml":   defs,
		"maps/field.toml": field,
		"maps/house.toml": house,
	} {
		if text = strings.NewReplacer(edits...).Replace(text); text != "" {
			files[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	g, err := content.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func bushes(r *game.Registry) {
	berry, foraging := r.Item("berry"), r.Skill("foraging")
	regrow := r.Timer("regrow", func(bush game.Entity, _ game.Args) error {
		bush.SetState("ripe")
		return nil
	})
	r.OnUse("bush", func(picker game.Actor, bush game.Entity) error {
		if bush.State() != "ripe" {
			return game.Refuse("Nothing is ripe.")
		}
		bush.SetState("bare")
		bush.After(100*tick, regrow)
		picker.AddXP(foraging, 100)
		return picker.Give(berry, 1)
	})
}

type world struct {
	*scenario.World
	t testing.TB
}

// start runs the test game with some handlers. A handler that fails, fails the test unless it takes the report.
func start(t testing.TB, register func(*game.Registry), edits ...string) world {
	t.Helper()
	if register == nil {
		register = func(*game.Registry) {}
	}
	w, err := scenario.New(scenario.Config{
		Game: load(t, edits...), Packs: []game.Pack{{Name: "test", Register: register}}, DB: filepath.Join(t.TempDir(), "w.db"),
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := w.Close(); err != nil || len(w.Reports) > 0 {
			t.Errorf("closing: %v; reports: %+v", err, w.Reports)
		}
	})
	return world{w, t}
}

func (w world) ok(errs ...error) {
	w.t.Helper()
	for _, err := range errs {
		if err != nil {
			w.t.Fatal(err)
		}
	}
}

func (w world) join(name string) *scenario.Player {
	w.t.Helper()
	p := w.Player(name)
	w.ok(p.Join())
	return p
}

func (w world) give(p *scenario.Player, item string, count int64) {
	w.t.Helper()
	w.ok(p.Do(func(a game.Actor) error { return a.Give(lookup(a.Zone(), item), count) }))
}

func (w world) teleport(p *scenario.Player, x, y int) {
	w.t.Helper()
	w.ok(p.Do(func(a game.Actor) error { return a.Travel(a.Zone().Cell(x, y, 0)) }))
}

func (w world) item(p *scenario.Player, name string) uint64 {
	w.t.Helper()
	item, err := p.Item(name)
	w.ok(err)
	return item.ID
}

// report takes the one report that the zones have made.
func (w world) report(contains string) (place string) {
	w.t.Helper()
	if len(w.Reports) != 1 || !strings.Contains(w.Reports[0].Text, contains) {
		w.t.Fatalf("reports are %+v, want one that says %q", w.Reports, contains)
	}
	place, w.Reports = w.Reports[0].Place, nil
	return place
}

func (w world) told(p *scenario.Player, text string) {
	w.t.Helper()
	if !slices.Equal(p.Told, []string{text}) {
		w.t.Fatalf("%s was told %q, want %q", p.Name, p.Told, text)
	}
	p.Told = nil
}

// value returns the state or count of the nearest thing of a kind, or -1 if there is none.
func value(p *scenario.Player, name string) int {
	if t, ok := p.Nearest(name); ok {
		return int(t.Value)
	}
	return -1
}

func lookup(z game.Zone, name string) game.Proto {
	p, _ := z.Lookup(name)
	return p
}

func at(x, y int32) grid.Cell { return grid.Cell{X: x, Y: y} }

func want[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}
