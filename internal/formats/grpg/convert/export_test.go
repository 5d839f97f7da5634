package convert

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/picture"
)

// exported reads the export back from its files.
func exported(t *testing.T, folder fs.FS) (*grpg.World, []Loss) {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out")
	ex, err := Export(t.Context(), must(content.Load(folder)), folder, out, ExportOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return must(grpg.ReadWorld(out)), ex.Lost
}

func wantRoundTrip(t *testing.T, want *grpg.World) {
	t.Helper()
	got, _ := exported(t, os.DirFS(imported(t, want).Dir))
	files := func(w *grpg.World) [][]byte {
		textures := slices.Clone(w.Textures)
		for i, x := range textures {
			textures[i].Image = must(picture.DecodeJXL(x.Image)).Pix
		}
		return [][]byte{
			must(grpg.EncodeTextures(textures)), must(grpg.EncodeTiles(w.Tiles)), must(grpg.EncodeObjects(w.Objects)),
			must(grpg.EncodeNPCs(w.NPCs)), must(grpg.EncodeItems(w.Items)),
		}
	}
	wanted := files(want)
	for i, file := range files(got) {
		if !bytes.Equal(file, wanted[i]) {
			t.Errorf("%s differs:\n got %.400q\nwant %.400q", grpg.KindOf(file), file, wanted[i])
		}
	}
	if !reflect.DeepEqual(got.Chunks, want.Chunks) {
		t.Error("the maps differ")
	}
}

func TestSampleRoundTrip(t *testing.T) { wantRoundTrip(t, sampleWorld(t)) }

func TestAwkwardNamesRoundTrip(t *testing.T) {
	w := smallWorld()
	dot := w.Textures[0].Image
	w.Textures = append(w.Textures, grpg.Texture{Head: head(70, "../CON"), Image: dot}, grpg.Texture{Head: head(3, "player"), Image: dot})
	for i, name := range []string{"", " ", "moss", "moss", "Moss", "player", "雪", "7", "a\x00\n\"'''\\\x7f", "caf\xe9", "\u202e\ufeff", strings.Repeat("𝒙long", 300)} {
		h := head(uint16(100-i), name)
		w.Tiles = append(w.Tiles, grpg.Tile{Head: h, Texture: 70})
		w.Objects = append(w.Objects, grpg.Object{Head: h, Flags: grpg.Flags(i%8) | grpg.Interact, Textures: []uint16{3}, Action: name})
		w.NPCs = append(w.NPCs, grpg.NPC{Head: h, Texture: 1})
		w.Items = append(w.Items, grpg.Item{Head: head(uint16(i), name), Texture: 3, Stackable: i%2 == 0})
		w.Chunks[0].Tiles[i], w.Chunks[0].Objects[i] = h.ID, h.ID
	}
	wantRoundTrip(t, w)
}

func TestLargeAndSparseWorldsRoundTrip(t *testing.T) {
	w := smallWorld()
	// So many tiles need legend keys of two letters.
	for id := range uint16(99) {
		w.Tiles = append(w.Tiles, grpg.Tile{Head: head(id+1, fmt.Sprint("t", id)), Texture: 1})
	}
	w.Chunks = nil
	for i := range uint16(32 * 32) {
		w.Chunks = append(w.Chunks, &grpg.Chunk{X: i % 32, Y: i / 32, Tiles: [grpg.ChunkCells]uint16{17: i % 100}})
	}
	w.Chunks = append(w.Chunks, &grpg.Chunk{X: 4001, Y: 40}, &grpg.Chunk{X: 4003, Y: 42}, &grpg.Chunk{X: grpg.MaxChunk, Y: grpg.MaxChunk})
	wantRoundTrip(t, w)
}

func TestAnAuthorsChangesAreExported(t *testing.T) {
	w := smallWorld()
	w.Items = []grpg.Item{{Head: head(40, "nut"), Texture: 1}}
	dir := imported(t, w).Dir
	items := "[item.nut]\ntitle = 'Hazelnut'\nsprite = 'art/dot.png'\n[item.acorn]\ntitle = 'Acorn'\nsprite = 'art/player.png'\nstack = 5\n"
	if err := disk.Put(dir, "defs/items.toml", []byte(items)); err != nil {
		t.Fatal(err)
	}
	got, _ := exported(t, os.DirFS(dir))
	want := []grpg.Item{{Head: head(40, "Hazelnut"), Texture: 1}, {Head: head(41, "Acorn"), Texture: 2, Stackable: true}}
	if !bytes.Equal(must(grpg.EncodeItems(got.Items)), must(grpg.EncodeItems(want))) {
		t.Errorf("got %+v", got.Items)
	}
}

func TestAGameThatWasNeverGRPGs(t *testing.T) {
	red, none := color.NRGBA{255, 0, 0, 255}, color.NRGBA{}
	art := image.NewNRGBA(image.Rect(0, 0, 4, 2))
	for x := range 3 {
		art.SetNRGBA(x, 0, red)
	}
	w, lost := exported(t, fstest.MapFS{
		"holm.toml": {Data: []byte("title = 'Yard'\nstart = 'yard:start'\n[player]\nlooks = ['hero']")},
		"art/a.png": {Data: must(picture.EncodePNG(art))},
		"defs/a.toml": {Data: []byte(`sheet.a = { image = "art/a.png", cell = 2 }
			tile.lawn = { sprite = "a:1,0" }
			tile.wall = { sprite = "a:0,0", solid = true }
			object.sign = { sprite = "art/a.png" }
			creature.hero = { sprite = "a:0,0" }`)},
		"maps/yard.toml": {Data: []byte(`tile_size = 2
			legend = { l = "lawn", w = "wall", S = "sign" }
			places = { start = [0, 0] }
			layer = [{ name = "ground", rows = "llll" }, { name = "top", rows = ".wS" }, { name = "ground", floor = -1, rows = "l" }]`)},
	})
	c := w.Chunks[0]
	// The sign is object 1. Object 2 blocks the wall, and the cells with no tile.
	if len(w.Chunks) != 1 || !slices.Equal(c.Objects[:5], []uint16{0, 2, 1, 0, 2}) || !slices.Equal(c.Tiles[:5], []uint16{1, 3, 1, 1, 4}) {
		t.Errorf("objects %v on tiles %v", c.Objects[:5], c.Tiles[:5])
	}
	lawn := must(picture.DecodeJXL(w.Textures[w.Tiles[0].Texture-1].Image))
	if lawn.Rect.Dx() != 64 || lawn.NRGBAAt(31, 31) != red || lawn.NRGBAAt(32, 31) != none || lawn.NRGBAAt(31, 32) != none {
		t.Error("the lawn is not scaled to 64 pixels")
	}
	for _, want := range []string{"solid tiles.*wall", "art larger than a cell.*sign", "floors other.*floor -1", "layered.*lawn.wall", "looks.*hero"} {
		if !slices.ContainsFunc(lost, func(l Loss) bool { return regexp.MustCompile(want).MatchString(fmt.Sprint(l)) }) {
			t.Errorf("nothing like %q in %v", want, lost)
		}
	}
}
