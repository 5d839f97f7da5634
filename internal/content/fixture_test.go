package content_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/holm-engine/holm/internal/content"
)

// files maps paths to contents.
type files map[string]string

const (
	baseDefs = `[tile.grass]
[tile.wall]
solid = true
[tile.down]
climb = -1
[object.rock]
[object.door]
states = [{ name = "shut" }, { name = "open", solid = false }]
[item.coin]
stack = 10
[creature.elder]
[sheet.s]
image = "art/s.png"
`
	// baseMap has 13 lines, so what a test adds begins on line 14.
	baseMap = `[legend]
"," = "grass"
"#" = "wall"
">" = "down"
"o" = "rock"
"e" = "elder"
[[layer]]
rows = '''
,,,#
,,,#
'''
[places]
start = [0, 0]
`
)

// sheetPNG is 4×4 cells of 16 pixels.
var sheetPNG = picture(64, 64)

func picture(w, h int) string {
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	draw.Draw(img, image.Rect(0, 0, w, 8), image.NewUniform(color.NRGBA{0x20, 0x80, 0xc0, 0xff}), image.Point{}, draw.Src)
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		panic(err)
	}
	return b.String()
}

// with returns a small game with some files added or replaced.
func with(changes files) files {
	f := files{"holm.toml": "", "defs/base.toml": baseDefs, "maps/home.toml": baseMap, "art/s.png": sheetPNG}
	maps.Copy(f, changes)
	return f
}

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func (f files) load(t testing.TB) *content.Game {
	t.Helper()
	g, err := content.Load(f.fs())
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %.2000s\nwant %.2000s", what, fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want))
	}
}
