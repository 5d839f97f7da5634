package content_test

import (
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/plain"
)

func TestDefaults(t *testing.T) {
	g := with(files{"defs/x.toml": "[skill.wood_cutting]\ntitle = ' '\n[item.hat]\nwear = 'head'\n[item.vest]\nwear = 'body'"}).load(t)
	equal(t, "title", g.Title, "Home")
	equal(t, "start", g.Start, content.Place{Zone: "home"})
	equal(t, "moves", g.Moves, grid.Four)
	equal(t, "bag", g.BagSlots, 24)
	equal(t, "worn", g.WornSlots, []string{"body", "head"})
	equal(t, "look", g.Looks[0].Proto, catalog.Proto{Name: "player", Kind: catalog.Creature, Title: "Player", Reach: 1, States: []catalog.State{{}}})
	equal(t, "health", g.Looks[0].Health, 100)
	equal(t, "rock", g.Proto("rock").States, []catalog.State{{Solid: true}})
	equal(t, "recoil", g.Proto("rock").Recoil, 240*time.Millisecond)
	equal(t, "door", g.Proto("door").States, []catalog.State{{Name: "shut", Solid: true}, {Name: "open"}})
	equal(t, "tick", g.Map("home").Tick, 60*time.Millisecond)
	equal(t, "skill", g.Skills[0].Title, "Wood cutting")
	equal(t, "levels", g.Skills[0].Levels[:4], []int64{0, 200, 500, 900})
	equal(t, "assets, with no image used", len(g.Assets), 1)
}

func frame(x, y, w, h int) catalog.Frame { return catalog.Frame{X: x, Y: y, W: w, H: h} }

func TestSprites(t *testing.T) {
	for written, want := range map[string]catalog.Sprite{
		`"art/s.png"`:                         {Frames: []catalog.Frame{frame(0, 0, 64, 64)}},
		`'.\art\s.png'`:                       {Frames: []catalog.Frame{frame(0, 0, 64, 64)}},
		`"s: 3, 1"`:                           {Frames: []catalog.Frame{frame(48, 16, 16, 16)}},
		`"gaps:2,1"`:                          {Frames: []catalog.Frame{frame(25, 23, 10, 20)}},
		`{ image = "art/s.png", frames = 2 }`: {Frames: []catalog.Frame{frame(0, 0, 32, 64), frame(32, 0, 32, 64)}, FrameMs: 200},
		`{ sheet = "s", at = [0, 1], size = [2, 3], frames = 2, frame_time = "1s", offset = [1, -2], mirror = true }`: {
			Frames: []catalog.Frame{frame(0, 16, 32, 48), frame(32, 16, 32, 48)}, FrameMs: 1000, Offset: [2]int{1, -2}, Mirror: true,
		},
	} {
		defs := "[sheet.gaps]\nimage = 'art/s.png'\ncell = [10, 20]\nmargin = 1\nspacing = 2\n[item.x]\nsprite = " + written
		equal(t, written, with(files{"defs/x.toml": defs}).load(t).Proto("x").States[0].Sprite, want)
	}
}

func TestFigureFillsMissingDirections(t *testing.T) {
	x := with(files{"defs/x.toml": `[creature.x]
figure = { sheet = "s", at = [1, 1], rows = ["down", "left", "up"], stand = [1], walk = [0, 2], offset = [3, 1] }`}).load(t).Proto("x")
	left := catalog.Sprite{Frames: []catalog.Frame{frame(32, 32, 16, 16)}, Offset: [2]int{3, 1}}
	right := catalog.Sprite{Frames: left.Frames, Offset: [2]int{-3, 1}, Mirror: true}
	equal(t, "left", x.Figure.Stand[grid.Left], left)
	equal(t, "up left", x.Figure.Stand[grid.UpLeft], left)
	equal(t, "right", x.Figure.Stand[grid.Right], right)
	equal(t, "down right", x.Figure.Stand[grid.DownRight], right)
	equal(t, "walking up", x.Figure.Walk[grid.Up].Frames, []catalog.Frame{frame(16, 48, 16, 16), frame(48, 48, 16, 16)})
	equal(t, "portrait", x.States[0].Sprite, x.Figure.Stand[grid.Down])
}

func TestTileLooks(t *testing.T) {
	g := with(files{"defs/x.toml": "[tile.water]\nedges = 's:2,0'\njoins = ['wall']\nunder = 'grass'\n[tile.lava]\ncolor = '#f40'"}).load(t)
	equal(t, "water", g.Catalog.Tiles[g.Tile("water").Index], catalog.Tile{
		Name: "water", Under: g.Tile("grass").Index, Color: 0x2080c0ff,
		Edges: &catalog.Edges{Block: catalog.Sprite{Frames: []catalog.Frame{frame(32, 0, 32, 48)}}, Joins: []int{g.Tile("wall").Index}},
	})
	equal(t, "lava", g.Catalog.Tiles[g.Tile("lava").Index].Color, 0xff4400ff)
}

func tileAt(g *content.Game, zone string, layer int, c grid.Cell) string {
	chunk := g.Map(zone).Chunks[c.Chunk()]
	if chunk == nil || chunk.Layers[layer] == nil {
		return ""
	}
	return g.Tiles[chunk.Layers[layer][c.Index()].Index()].Name
}

func TestMap(t *testing.T) {
	g := with(files{"maps/cave.toml": `legend = { "é1" = "grass", "# " = "wall", oo = "rock" }
[[layer]]
name = "ground"
origin = [-1, -1]
rows = '''
é1..é1#

  é1oo
'''
[[layer]]
name = "roof"
above = true
floor = -2
rows = "é1"
[[layer]]
name = "ground"
floor = -2
rows = "# "
[[thing]]
id = "purse"
is = "coin"
at = [1, 1]
count = 3
vars = { z = true, a = "x" }
[[portal]]
at = [-1, -1]
size = [1, 2]
to = "home:start"
`}).load(t)
	m := g.Map("cave")
	equal(t, "layers", g.Catalog.Zones[m.Index].Layers, []catalog.Layer{{Name: "ground"}, {Name: "roof", Above: true}})
	for c, want := range map[grid.Cell]string{
		{X: -1, Y: -1}: "grass", {Y: -1}: "", {X: 1, Y: -1}: "grass", {X: 2, Y: -1}: "wall", {}: "", {Y: 1}: "grass", {Z: -2}: "wall",
	} {
		equal(t, c.String(), tileAt(g, "cave", 0, c), want)
	}
	pile := m.Chunks[grid.Chunk{}].Placements
	equal(t, "pile", []string{pile[0].Proto.Name, pile[1].Proto.Name}, []string{"rock", "coin"})
	equal(t, "purse", *m.Named["purse"], content.Placement{
		ID: "purse", Source: content.Source{File: "maps/cave.toml", Line: 19}, Proto: g.Proto("coin"), Cell: grid.Cell{X: 1, Y: 1},
		Facing: grid.Down, Count: 3, Vars: plain.Vars{{Name: "a", Value: plain.Text("x")}, {Name: "z", Value: plain.Bool(true)}},
	})
	equal(t, "portals", m.Portals, map[grid.Cell]content.Place{{X: -1, Y: -1}: {Zone: "home"}, {X: -1}: {Zone: "home"}})
}

func TestAssetsDependOnlyOnWhatIsDefined(t *testing.T) {
	a, b, c := "[item.a]\nsprite = 's:0,0'\n", "[item.b]\nsprite = 'art/b.png'\n", "[item.c]\nsprite = 'art/copy.png'\n"
	f := with(files{"art/b.png": picture(8, 8), "art/copy.png": sheetPNG, "art/unused.png": picture(9, 9), "defs/1.toml": a + b + c})
	g := f.load(t)
	f["defs/1.toml"], f["defs/2.toml"] = c, b+a
	equal(t, "assets after moving definitions", f.load(t).Assets, g.Assets)
	equal(t, "number of assets", len(g.Assets), 3)
	for hash, data := range g.Assets {
		equal(t, "hash", catalog.Hash(data), hash)
	}
	var sent catalog.Catalog
	if err := json.Unmarshal(g.Assets[g.CatalogHash], &sent); err != nil {
		t.Fatal(err)
	}
	equal(t, "catalog", &sent, g.Catalog)
}

func TestTheManualsExampleLoads(t *testing.T) {
	f := files{"art/things.png": picture(128, 128), "art/berries.png": picture(16, 16),
		"sounds/pick.wav": wav(1, 1, 8, "x"), "sounds/village.ogg": "OggS\x01vorbis",
		"fonts/latin.ttf": string(goregular.TTF), "fonts/japanese.otf": string(goregular.TTF)}
	for _, page := range []string{"game-folder.md", "maps.md"} {
		text, err := os.ReadFile("../../docs/" + page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range regexp.MustCompile("(?s)```toml\\s+# (\\S+)(.*?)```").FindAllStringSubmatch(string(text), -1) {
			f[block[1]] = block[2]
		}
	}
	g := f.load(t)
	equal(t, "title", g.Title, "Meadow")
	equal(t, "warnings", g.Warnings, nil)
}

func FuzzMap(f *testing.F) {
	f.Add(baseMap + "[[layer]]\nfloor = 1\norigin = [0, 1]\nrows = '>o.e'\n")
	f.Add(baseMap + "[[thing]]\nid = 'a'\nis = 'door'\nat = [1, 1, 0]\nstate = 'open'\nvars = { a = 1 }\n[[portal]]\nat = [2, 0]\nsize = [1, 2]\nto = 'home:start'")
	f.Fuzz(func(t *testing.T, text string) { loadsOrExplains(t, with(files{"maps/home.toml": text})) })
}

func FuzzDefs(f *testing.F) {
	f.Add("[tile.a]\nvariants = ['s:1,1', 'art/s.png']\nedges = { sheet = 's', frames = 2 }\nunder = 'grass'\njoins = ['wall']\ncolor = '#123'")
	f.Add("[creature.player]\nfigure = { image = 'art/s.png', rows = ['up', 'left'], walk = [0, 1] }\npace = '1s'\n[skill.a]\nlevels = [0, 5]\nmax_xp = 9")
	f.Add("[creature.a.figure]\ncolumns = ['up']\nstand = { sheet = 's', frames = 2 }\nwalk = { up = { image = 'art/s.png', frames = [3], across = 2 } }\n[theme]\nframe = { sprite = 's:0,0', border = 2 }\n[x]\ny = ['s:1,1']")
	f.Add("[sheet.t]\nimage = 'art/s.png'\ncell = [3, 5]\nmargin = 1\n[item.a]\nwear = 'b'\nsprite = { sheet = 't', at = [1, 1], size = [2, 2] }")
	f.Fuzz(func(t *testing.T, text string) { loadsOrExplains(t, with(files{"defs/x.toml": text})) })
}

func FuzzSound(f *testing.F) {
	f.Add(wav(1, 2, 24, "abcdef"))
	f.Fuzz(func(t *testing.T, data string) {
		loadsOrExplains(t, with(files{"a": data, "defs/x.toml": "sound.a.file = 'a'"}))
	})
}

func FuzzSettings(f *testing.F) {
	f.Add("title = 'a'\npacks = ['b']\ndirections = 8\nstart = 'home:start'\n[player]\nlooks = ['elder']\nworn = ['c']\nbag_slots = 3")
	f.Fuzz(func(t *testing.T, text string) { loadsOrExplains(t, with(files{"holm.toml": text})) })
}

func loadsOrExplains(t *testing.T, f files) {
	g, err := content.Load(f.fs())
	if err == nil {
		if g.Map(g.Start.Zone) == nil || g.Looks[0].Kind != catalog.Creature {
			t.Fatalf("nobody can enter this game: %+v", g)
		}
		return
	}
	problems, ok := errors.AsType[content.Problems](err)
	if !ok {
		t.Fatalf("not Problems: %v", err)
	}
	for _, p := range problems {
		if p.Source.File == "" || !strings.Contains(p.Message, "; ") || strings.Contains(p.String(), "\n") {
			t.Errorf("not one line with a place and a fix: %q", p)
		}
	}
}

// BenchmarkLargeMap loads 2048×2048 cells: full ground, and an object on one cell in 32.
func BenchmarkLargeMap(b *testing.B) {
	layer := func(run string) string {
		return "[[layer]]\norigin = [16, 0]\nrows = '''\n" + strings.Repeat(strings.Repeat(run, 2048/len(run))+"\n", 2048) + "'''\n"
	}
	fsys := with(files{"maps/home.toml": baseMap + layer(",,,#") + layer("o"+strings.Repeat(".", 31))}).fs()
	b.ReportAllocs()
	for b.Loop() {
		if _, err := content.Load(fsys); err != nil {
			b.Fatal(err)
		}
	}
}
