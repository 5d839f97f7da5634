package tiledcopy

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/paint"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// noise is a picture with no two parts alike. Some pixels are clear, and with soft some are half so.
func noise(w, h int, soft bool) string {
	m, dice := image.NewNRGBA(image.Rect(0, 0, w, h)), rand.New(rand.NewPCG(uint64(w), uint64(h)))
	for i := range w * h {
		c := color.NRGBA{uint8(dice.Uint32()), uint8(dice.Uint32()), uint8(dice.Uint32()), 255}
		switch dice.IntN(10) {
		case 0:
			c.A = 0
		case 1:
			c = color.NRGBA{255, 0, 255, 255}
		case 2:
			if soft {
				c.A = 128
			}
		}
		m.SetNRGBA(i%w, i/w, c)
	}
	var b bytes.Buffer
	if err := png.Encode(&b, m); err != nil {
		panic(err)
	}
	return b.String()
}

const (
	flipX, flipY, swap = 1 << 31, 1 << 30, 1 << 29

	sixteen = `<tileset firstgid="1" name="plain" tilewidth="16" tileheight="16"><image source="../my art/plain.png"/></tileset>`
	// props is a collection with the ids 0, 3 and 17, from 101.
	props = `<tileset firstgid="101" source="../tile sets/pröps.tsx"/>`
)

// studio makes an author's folders, with some files more, and returns that of the maps.
func studio(t testing.TB, more map[string]string) string {
	files := map[string]string{
		"my art/plain.png": noise(64, 64, false), "my art/soft.png": noise(64, 48, true), "my art/gaps.png": noise(356, 339, false),
		"my art/a.png": noise(16, 16, false), "my art/b.png": noise(24, 40, false), "my art/c.png": noise(70, 9, false),
		"my art/wide.png": noise(1010, 20, false), "other/a.png": noise(13, 11, false),
		"tile sets/pröps.tsx": `<?xml version="1.0" encoding="UTF-8"?><tileset name="props" tilewidth="70" tileheight="40" columns="0">
			<tile id="0"><image source="../my art/a.png"/></tile><tile id="3"><image source="../my art/b.png"/></tile>
			<tile id="17"><image source="../my art/c.png"/></tile><tile id="18"><image source="../other/a.png"/></tile></tileset>`,
		"templates/tall tree.tx": `<template><tileset firstgid="7" source="../tile sets/pröps.tsx"/><object gid="10" width="24" height="40"/></template>`,
	}
	for name, text := range more {
		files[filepath.Join("maps", name)] = text
	}
	root := t.TempDir()
	write(t, root, files)
	return filepath.Join(root, "maps")
}

func write(t testing.TB, root string, files map[string]string) {
	for name, text := range files {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// tmx is a map of 6×4 cells of 16 pixels, unless attrs say otherwise.
func tmx(attrs string, body ...string) string {
	for _, usual := range []string{` orientation="orthogonal"`, ` width="6"`, ` height="4"`, ` tilewidth="16"`, ` tileheight="16"`} {
		if key, _, _ := strings.Cut(usual, "="); !strings.Contains(" "+attrs, key+"=") {
			attrs += usual
		}
	}
	return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" " + attrs + ">\n" + strings.Join(body, "\n") + "\n</map>\n"
}

func csv(count int, gids ...uint32) string {
	cells := make([]string, count)
	for i := range cells {
		cells[i] = fmt.Sprint(gids[i%len(gids)])
	}
	return strings.Join(cells, ",")
}

// layer repeats some ids over 6×4 cells.
func layer(attrs string, gids ...uint32) string {
	attrs, inside, _ := strings.Cut(attrs, ">")
	if !strings.Contains(attrs, "name=") {
		attrs += ` name="ground"`
	}
	return fmt.Sprintf(`<layer width="6" height="4" %s>%s<data encoding="csv">%s</data></layer>`, attrs, inside, csv(24, gids...))
}

func turns(gid uint32) (all []uint32) {
	for flips := range uint32(8) {
		all = append(all, gid|flips<<29, 0, 0)
	}
	return all
}

func load(t testing.TB, dir string) *content.Game {
	t.Helper()
	g, err := content.Load(must(content.Dir(dir)))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// drawn imports a file into a new game, and draws it from there.
func drawn(t testing.TB, file string) *image.NRGBA {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "new", "game")
	r, err := Import(file, dir)
	if err != nil {
		t.Fatal(err)
	}
	g := load(t, dir)
	return must(paint.Zone(g, g.Map(r.Zone), 0, image.Rectangle{}))
}

// differs counts the pixels that are further apart than slack, in any channel once multiplied by their opacity.
func differs(t testing.TB, got, want image.Image, slack int) (count int) {
	t.Helper()
	if got.Bounds() != want.Bounds() {
		t.Fatalf("the picture is %v, want %v", got.Bounds(), want.Bounds())
	}
	for i := range got.Bounds().Dx() * got.Bounds().Dy() {
		x, y := i%got.Bounds().Dx(), i/got.Bounds().Dx()
		a, b := color.RGBAModel.Convert(got.At(x, y)).(color.RGBA), color.RGBAModel.Convert(want.At(x, y)).(color.RGBA)
		for _, d := range []int{int(a.R) - int(b.R), int(a.G) - int(b.G), int(a.B) - int(b.B), int(a.A) - int(b.A)} {
			if max(d, -d) > slack {
				if count++; count == 1 {
					t.Logf("the first difference is at %d, %d: %v, want %v", x, y, a, b)
				}
				break
			}
		}
	}
	return count
}

const defs = "[tile.water]\nsolid = true\n[creature.elder]\n[item.coin]\nstack = 9"

func properties(pairs ...string) (text string) {
	for pair := range slices.Chunk(pairs, 2) {
		name, kind, _ := strings.Cut(pair[0], ":")
		text += fmt.Sprintf(`<property name=%q type=%q value=%q/>`, name, kind, pair[1])
	}
	return "<properties>" + text + "</properties>"
}

func cells(at map[int]uint32) []uint32 {
	gids := make([]uint32, 24)
	for i, gid := range at {
		gids[i] = gid
	}
	return gids
}

// meaningful has a solid tile that is flipped, water with a bridge, a collision layer, a wall,
// and a tall tile whose shape is at its foot, once upright and once upside down.
var meaningful = tmx("", properties("title", "The yard", "tick", "40ms"),
	`<tileset firstgid="1" name="plain" tilewidth="16" tileheight="16"><image source="../my art/plain.png"/>
		<tile id="1">`+properties("solid:bool", "true")+`</tile><tile id="2" type="water"/><tile id="3">`+properties("bridge", "true")+`</tile></tileset>`,
	`<tileset firstgid="101" name="trees"><tile id="0"><image source="../my art/b.png"/><objectgroup><object x="4" y="32" width="8" height="6"/></objectgroup></tile></tileset>`,
	layer("", 1, 2|swap, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 3, 1, 1, 1),
	layer(`name="detail"`, cells(map[int]uint32{19: 4, 14: 101, 16: 101 | flipY})...),
	layer(`name="Collision" visible="0"`, cells(map[int]uint32{5: 1})...),
	layer(`name="roof" parallaxx="2">`+properties("above", "true", "soild", "true"), 2),
	"<group>"+properties("floor:int", "-1")+layer("", 1)+`<objectgroup><object name="Cellar" x="20" y="20"><point/></object></objectgroup></group>`,
	`<objectgroup name="things"><object type="spawn" x="3" y="3"/>
		<object name="Maren" type="Elder" gid="1" x="48" y="32">`+properties("facing", "left", "age:int", "70", "motto", "Hello")+`</object>
		<object class="coin" x="48" y="32" width="16" height="16">`+properties("count", "5")+`</object>
		<object name="pond" type="region" x="0" y="30" width="33" height="34"/>
		<object type="portal" x="0" y="16" width="32" height="16">`+properties("to", "cellar")+`</object>
		<object type="collision" x="88" y="40"><polyline points="0,0 0,16 -16,16"/></object>
		<object type="eldr" x="0" y="0"/><object x="0" y="0" width="9" height="9"><text>Hi</text></object></objectgroup>`)
