//go:build linux && !noclient

package e2e

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/grid"
)

// yard has flipped and oversized tiles, offsets, a tint, an image layer, and tile objects that are stretched and turned.
var yard = `<map orientation="orthogonal" renderorder="left-up" width="10" height="8" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="small" tilewidth="16" tileheight="16"><image source="../a.png"/></tileset>
<tileset firstgid="21" name="tall" tilewidth="20" tileheight="32"><tileoffset x="2" y="-3"/><image source="../a.png"/></tileset>
<layer name="ground" width="10" height="8"><data encoding="csv">` + strings.Repeat("1,2147483650,536870915,1610612740,5,", 16) + `</data></layer>
<imagelayer name="rug" offsetx="9" offsety="50" opacity="0.5"><image source="../a.png"/></imagelayer>
<layer name="trees" width="10" height="8" offsetx="3" offsety="5" tintcolor="#80ff80"><data encoding="csv">` +
	strings.Repeat("0,", 22) + "21,22,536870935," + strings.Repeat("0,", 55) + `</data></layer>
<objectgroup><object gid="22" x="10" y="100" rotation="90"/><object gid="2" x="50" y="120" width="32" height="32"/>
<object name="start" x="152" y="120"/></objectgroup></map>`

func TestATiledMapLooksAsItIsRenderedAndReloads(t *testing.T) {
	art, dice := image.NewNRGBA(image.Rect(0, 0, 64, 64)), rand.New(rand.NewPCG(1, 2))
	for i := range art.Pix {
		art.Pix[i] = byte(dice.Uint32()) | byte(i%4/3*255)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, art); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "maps"), 0o777); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{"holm.toml": nil, "a.png": file.Bytes(), "maps/My Yard.tmx": []byte(yard)} {
		save(t, dir, name, data)
	}
	b := newBrowser(t, 760, 600)
	p := b.open(serve(t, dir, "--watch").url)
	start := p.register("Ada")
	b.hover(p.spot(start).Mid()) // the cell under the pointer is marked
	looksAsRendered(t, p, b, dir)

	walled := strings.NewReplacer("<object name", `<object class="collision" x="128" y="112" width="16" height="16"/><object name`, "#80ff80", "#ff8080")
	save(t, dir, "maps/My Yard.tmx", []byte(walled.Replace(yard)))
	looksAsRendered(t, p, b, dir)
	p.tap(walkKeys[grid.Left])
	p.walk(grid.Up)
	p.arrive(offset(start, 0, -1))
}

func looksAsRendered(t *testing.T, p player, b *browser, dir string) {
	t.Helper()
	rendered := filepath.Join(t.TempDir(), "yard.png")
	if out, err := holm(t, "render", dir, "--zone", "My Yard", "-o", rendered).CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	want := readPNG(t, rendered)
	var wrong []image.Point
	corner := p.spot(grid.Cell{})
	zoom := corner.W / 16
	alike := eventually(func() bool {
		screen := b.screenshot()
		wrong = nil
		// The right of the map has the player and her name on it.
		for i := range 112 * 128 {
			x, y := i%112, i/112
			got := color.RGBAModel.Convert(screen.At(int(corner.X+(float64(x)+0.5)*zoom), int(corner.Y+(float64(y)+0.5)*zoom))).(color.RGBA)
			drawn := color.RGBAModel.Convert(want.At(x, y)).(color.RGBA)
			if apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }; max(apart(got.R, drawn.R), apart(got.G, drawn.G), apart(got.B, drawn.B)) > 3 {
				wrong = append(wrong, image.Pt(x, y))
			}
		}
		return wrong == nil
	})
	if !alike {
		t.Fatalf("%d pixels differ from those of holm render: %v", len(wrong), wrong[:min(len(wrong), 40)])
	}
}
