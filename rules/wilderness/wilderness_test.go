//go:build !js

package wilderness_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/rules/internal/doctest"
)

const mapFile, defsFile, roadFile = "maps/wilds.toml", "defs/land.toml", "scripts/road.lua"

// example is the game on the pack's page, with each first text of a pair replaced by the second.
func example(t testing.TB, pairs ...string) map[string]string {
	files := doctest.Files(t, "wilderness")
	files["holm.toml"] = `packs = ["wilderness", "crafting"]`
	for name, text := range files {
		files[name] = strings.NewReplacer(pairs...).Replace(text)
	}
	return files
}

func start(t *testing.T, forgetful bool, pairs ...string) (*holmtest.World, *holmtest.Player) {
	w := holmtest.New(t, holmtest.Config{Game: fstest.MapFS{}, Files: example(t, pairs...), Forgetful: forgetful})
	return w, w.Join("Ann")
}

func check(files map[string]string) (*content.Game, error) {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return world.Check(folder, stock.Packs(), stock.Always()...)
}

func goTo(w *holmtest.World, p *holmtest.Player, x, y int) {
	p.Exec(func(a game.Actor) error { return a.Travel(a.Zone().Cell(x, y, 0)) })
	w.Run(300 * time.Millisecond)
}

// survey returns the tile and objects of each cell of a chunk and its neighbours.
func survey(w *holmtest.World, left, top int) map[[2]int]string {
	cells := map[[2]int]string{}
	w.Exec("wilds", func(z game.Zone) error {
		for y := top - 16; y < top+32; y++ {
			for x := left - 16; x < left+32; x++ {
				tile, _ := z.Tile(z.Cell(x, y, 0), "ground")
				cells[[2]int{x, y}] = tile.Name()
				for _, e := range z.Near(z.Cell(x, y, 0), 0) {
					if p := e.Proto(); !p.IsCreature() {
						cells[[2]int{x, y}] += " " + p.Name()
					}
				}
			}
		}
		return nil
	})
	return cells
}

func count(cells map[[2]int]string, name string) (n int) {
	for _, what := range cells {
		n += strings.Count(what, name)
	}
	return n
}

func wantSame(t *testing.T, what string, got, want map[[2]int]string) {
	t.Helper()
	for cell := range want {
		if got[cell] != want[cell] {
			t.Fatalf("%s, %v has %q, want %q", what, cell, got[cell], want[cell])
		}
	}
}

func TestEverySeedStartsWithinAWalkOfAllThatIsNeeded(t *testing.T) {
	for seed := range 24 {
		g, err := check(example(t, "seed = 7", fmt.Sprint("seed = ", seed), "tree = 6,", "tree = 57,"))
		if err != nil {
			t.Fatal(err)
		}
		land := preview(t, g, grid.Chunk{X: -1, Y: -1}, grid.Chunk{})
		found, seen := map[string]int{}, map[grid.Cell]bool{{}: true}
		for next := []grid.Cell{{}}; len(next) > 0; next = next[1:] {
			c, chunk := next[0], land.Chunks[next[0].Chunk()]
			what := g.Tiles[chunk.Layers[0][c.Index()].Index()].Name
			if i := slices.IndexFunc(chunk.Placements, func(p *content.Placement) bool { return p.Cell == c }); i >= 0 {
				what = chunk.Placements[i].Proto.Name
			}
			found[what]++
			for d := grid.Up; what == "grass" && d < grid.Dirs; d += 2 {
				if to := c.Step(d); !seen[to] && to.X*to.X+to.Y*to.Y <= 144 {
					seen[to], next = true, append(next, to)
				}
			}
		}
		if found["tree"] != 57 || found["rock"] != 3 || found["berries"] != 4 || found["water"] == 0 || found["deer"] > 0 {
			t.Errorf("seed %d starts near %v", seed, found)
		}
	}
}

func preview(t testing.TB, g *content.Game, first, last grid.Chunk) *content.Map {
	rules, err := world.NewRules(g, stock.Packs(), stock.Always()...)
	if err != nil {
		t.Fatal(err)
	}
	land, problems := sim.Preview(rules, g.Map("wilds"), first, last)
	if problems != nil {
		t.Fatal(problems)
	}
	return land
}

func TestTheLandHasWhatTheBiomesSay(t *testing.T) {
	g, err := check(example(t, "[wilderness.start]", "[wilderness]\nscale = 24\n[wilderness.start]"))
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]int{}
	for _, c := range preview(t, g, grid.Chunk{X: 100, Y: 100}, grid.Chunk{X: 124, Y: 124}).Chunks {
		for _, ref := range c.Layers[0] {
			found[g.Tiles[ref.Index()].Name]++
		}
		for _, p := range c.Placements {
			found[p.Proto.Name]++
		}
	}
	// Of 160,000 cells, a fifth are lake, a fifth hills, 24% forest and 36% meadow.
	for name, want := range map[string]int{"water": 32_000, "dirt": 32_000, "tree": 5069, "rock": 576, "vein": 288, "deer": 104, "berries": 115} {
		if got := found[name]; got < want*7/10 || got > want*13/10 {
			t.Errorf("there are %d of %s, want about %d", got, name, want)
		}
	}
}

func TestLandDoesNotDependOnTheWayThere(t *testing.T) {
	dice := []string{"local left =", `local x, y = plot:corner(); plot:put(x + math.random(0, 15), y, "vein"); local left =`}
	w, ann := start(t, false, dice...)
	goTo(w, ann, 500, 36)
	other, bob := start(t, false, dice...)
	goTo(other, bob, 530, 60)
	goTo(other, bob, 500, 36)
	wantSame(t, "by another way", survey(other, 496, 32), survey(w, 496, 32))
	if n := count(survey(w, 496, 32), "dirt"); n < 2*48 {
		t.Errorf("the script's road has %d cells", n)
	}
}

func TestVisitedLandStaysAsItWasLeft(t *testing.T) {
	w, ann := start(t, true)
	w.Run(time.Second)
	trees := count(survey(w, 0, 0), "tree")
	ann.Use("tree")
	ann.Use("berries")
	ann.WantItems("log", 2)
	ann.Exec(func(a game.Actor) error {
		z := a.Zone()
		for _, e := range z.Near(a.Place(), 30) {
			if e.Proto().Name() == "rock" {
				if err := e.Travel(z.Cell(1, 1, 0)); err != nil {
					return err
				}
				break
			}
		}
		return z.SetTile(z.Cell(2, 1, 0), "ground", game.Tile{})
	})
	goTo(w, ann, 0, 0)
	before := survey(w, 0, 0)
	if count(before, "tree") != trees-1 || before[[2]int{1, 1}] != "grass rock" || before[[2]int{2, 1}] != "" {
		t.Fatalf("the changes did not show: %d trees of %d", count(before, "tree"), trees)
	}
	w.Crash()
	goTo(w, ann, 0, 0)
	wantSame(t, "after a crash", survey(w, 0, 0), before)

	changed := example(t, "seed = 7", "seed = 8")
	changed[roadFile] = `holm.generate("wilds", function(plot)
	  local x, y = plot:corner()
	  for i = 0, 255 do plot:set_tile(x + i % 16, y + math.floor(i / 16), "ground", "dirt") end
	end)`
	if problems := w.Reload(changed); problems != "" {
		t.Fatal(problems)
	}
	goTo(w, ann, 0, 0)
	wantSame(t, "with another generator", survey(w, 0, 0), before)
	if goTo(w, ann, 1000, 1000); count(survey(w, 992, 992), "dirt") != 48*48 {
		t.Error("new land is not the new generator's")
	}
	w.WantBalanced()
}

func TestLandUnloadsAndComesBack(t *testing.T) {
	w, ann := start(t, false)
	goTo(w, ann, 200, 44)
	before := survey(w, 192, 32)
	goTo(w, ann, 0, 0)
	w.Run(100 * time.Second)
	if left := slices.Compact(slices.Collect(maps.Values(survey(w, 192, 32)))); len(left) != 1 || left[0] != "" {
		t.Fatalf("deserted land still holds %.5q", left)
	}
	goTo(w, ann, 200, 44)
	wantSame(t, "on coming back", survey(w, 192, 32), before)
}

func TestVisitedLandFollowsRenamesAndWhatTheMapDraws(t *testing.T) {
	w, _ := start(t, false)
	w.Run(time.Second)
	want := survey(w, 0, 0)
	var tree [2]int
	for cell, what := range want {
		if want[cell] = strings.NewReplacer("grass", "turf", "tree", "oak").Replace(what); what == "grass tree" {
			tree = cell
		}
	}
	want[tree] = "dirt"
	files := example(t, "[tile.grass]", "[tile.turf]\nwas = [\"grass\"]", "grass", "turf", "[object.tree]", "[object.oak]\nwas = [\"tree\"]", "tree", "oak")
	files[mapFile] += fmt.Sprintf("[legend]\nd = 'dirt'\n[[layer]]\nname = 'ground'\norigin = [%d, %d]\nrows = 'd'\n", tree[0], tree[1])
	if problems := w.Reload(files); problems != "" {
		t.Fatal(problems)
	}
	w.Run(time.Second)
	wantSame(t, "after the reload", survey(w, 0, 0), want)
}

func TestTheEdgeIsAWallWithAReason(t *testing.T) {
	w, ann := start(t, true, "seed = 7", "limit = 20", "local y = 40 + math.floor(plot:noise(x, 0, 64, 1) / 1000)", "local y = 0")
	goTo(w, ann, 19, 0)
	ann.Step(game.Right)
	ann.Step(game.Right)
	ann.WantAt("wilds", 20, 0)
	ann.WantTold("edge of the world")
	ann.Exec(func(a game.Actor) error {
		z := a.Zone()
		past := z.Cell(21, 0, 0)
		rock, _ := z.Lookup("rock")
		dirt, _ := z.Tile(a.Place(), "ground")
		_, spawned := z.Spawn(rock, past)
		for _, err := range []error{spawned, z.SetTile(past, "ground", dirt), a.Travel(past)} {
			if err == nil || err.Error() != "That is past the edge of the world." {
				t.Errorf("past the edge: %v", err)
			}
		}
		if z.Inside(past) || !z.Inside(a.Place()) {
			t.Error("the edge is in the wrong place")
		}
		return nil
	})
}

func TestLandThatFailsIsNotKept(t *testing.T) {
	w, ann := start(t, false, "local left = plot:corner()", "local left, top = plot:corner(); while left == 32 and top == 0 do end")
	if problems := w.Reload(map[string]string{"scripts/leap.lua": `holm.command("leap", function(p) p:travel(p:zone():cell(20, 0, 0)) end)`}); problems != "" {
		t.Fatal(problems)
	}
	ann.Say("/leap")
	w.WantError("road.lua")
	w.Run(time.Second)
	if got := survey(w, 16, 0)[[2]int{40, 8}]; got != "" {
		t.Fatalf("the plot has %q", got)
	}
	w.Reload(example(t))
	if w.Run(time.Second); survey(w, 16, 0)[[2]int{40, 8}] == "" {
		t.Fatal("the mended generator was not tried")
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"height = [0, 20]", "height = [20, 0]", "defs/land.toml:13: height runs from 20 to 0"},
		{"tree = 1200", "tree = 9999", "add up to 10014"},
		{"tree = 6,", "tree = 60,", "there is room for 64"},
		{`biome = "meadow"`, `biome = "medow"`, `did you mean "meadow"`},
		{"[wilderness.start]", "[wilderness]\nlayer = 'soil'\n[wilderness.start]", `has no layer "soil"`},
		{"seed = 7", "limit = 3", "maps/wilds.toml:3"},
		{"start = [0, 0]", "start = [2000000, 0]", "past the edge of the world"},
		{"seed = 7", `layers = ["ground", "ground"]`, "listed twice"},
		{`holm.generate("wilds"`, `holm.generate("wild"`, `did you mean "wilds"`},
		{"64, 1)", "0, 1)", "scripts/road.lua:6"},
	} {
		if _, err := check(example(t, c.old, c.new)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.new, err, c.want)
		}
	}
	files := map[string]string{"holm.toml": "", mapFile: example(t)[mapFile], defsFile: "[tile.grass]"}
	if _, err := check(files); err == nil || !strings.Contains(err.Error(), "nothing generates the land of wilds") {
		t.Errorf("with no generator: %v", err)
	}
	files[roadFile] = `holm.generate("wilds", function() end)`
	if g, err := check(files); err != nil || !strings.Contains(g.Warnings.Error(), "nobody can stand") {
		t.Errorf("with no land: %v", err)
	}
}

func BenchmarkPlot(b *testing.B) {
	g, err := check(example(b))
	if err != nil {
		b.Fatal(err)
	}
	b.ResetTimer()
	preview(b, g, grid.Chunk{X: 10}, grid.Chunk{X: 9 + int32(b.N)})
}

func TestACrowdsLandIsMadeOverSeveralTicks(t *testing.T) {
	w, ann := start(t, true)
	var far []game.Place
	ann.Exec(func(a game.Actor) error {
		rock, _ := a.Zone().Lookup("rock")
		for i := range 60 {
			// Putting something on land asks for it.
			far = append(far, a.Zone().Cell(100+16*i, 0, 0))
			if _, err := a.Zone().Spawn(rock, far[i]); err != nil {
				return err
			}
		}
		return nil
	})
	var made []int
	for len(made) < 20 && !slices.Contains(made, len(far)) {
		w.Exec("wilds", func(z game.Zone) error {
			bare := func(p game.Place) bool { _, has := z.Tile(p, "ground"); return !has }
			made = append(made, len(slices.DeleteFunc(slices.Clone(far), bare)))
			return nil
		})
	}
	if made = slices.Compact(made); len(made) < 2 || made[len(made)-1] != len(far) {
		t.Fatalf("the chunks came as %v", made)
	}
}
