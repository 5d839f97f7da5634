package pack

import (
	"bytes"
	"crypto/sha256"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/picture"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// haze is coloured at every alpha, zero included.
func haze() *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 256 {
		copy(m.Pix[4*i:], []byte{200, byte(i / 16), byte(i % 16), byte(i)})
	}
	return m
}

func game() fstest.MapFS {
	var deep bytes.Buffer
	if err := png.Encode(&deep, image.NewGray16(image.Rect(0, 0, 8, 8))); err != nil {
		panic(err)
	}
	return fstest.MapFS{
		"holm.toml":         {Data: []byte("title = 'Yard'\nstart = 'yard:start'\n[player]\nlooks = ['hero']\n")},
		"art/haze.png":      {Data: must(picture.EncodePNG(haze()))},
		"art/deep.png":      {Data: deep.Bytes()},
		"defs/all.toml":     {Data: []byte("[tile.lawn]\nsprite = 'art/haze.png'\n[creature.hero]\nsprite = 'art/haze.png'\n")},
		"maps/yard.toml":    {Data: []byte("tile_size = 16\n[legend]\nl = 'lawn'\n[places]\nstart = [0, 0]\n[[layer]]\nname = 'ground'\nrows = '" + strings.Repeat("l", 80) + "'\n")},
		"scripts/été 1.lua": {Data: []byte("return")},
	}
}

func packed(t *testing.T, folder fs.FS) []byte {
	t.Helper()
	entries, err := Build(t.Context(), folder, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Encode(entries)
}

func open(t *testing.T, data []byte) (fs.FS, error) {
	path := filepath.Join(t.TempDir(), "game.holm")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return Open(path)
}

func wantGame(t *testing.T, folder fs.FS) {
	t.Helper()
	for name, file := range game() {
		got := must(fs.ReadFile(folder, name))
		if name == "art/haze.png" && !picture.Equal(must(picture.DecodePNG(got)), haze()) || filepath.Ext(name) != ".png" && !bytes.Equal(got, file.Data) {
			t.Errorf("%s differs", name)
		}
	}
	if g, err := content.Load(folder); err != nil || g.Title != "Yard" {
		t.Errorf("the game does not load: %v", err)
	}
}

func TestAPackIsItsGame(t *testing.T) {
	data := packed(t, game())
	folder := must(open(t, data))
	wantGame(t, folder)
	if !bytes.Equal(must(fs.ReadFile(folder, "art/deep.png")), game()["art/deep.png"].Data) {
		t.Error("an image of 16 bits a channel was changed")
	}

	cluttered := game()
	for _, name := range []string{"saves/world.db", ".git/config", "art/.DS_Store", "old.holm", "recordings/a", "bug.holmrec", "yard.exe"} {
		cluttered[name] = &fstest.MapFile{Data: []byte("private")}
	}
	cluttered["yard"] = &fstest.MapFile{Data: []byte("\x7fELF\x02")}
	cluttered["old/monday"] = &fstest.MapFile{Data: []byte("SQLite format 3\x00accounts")}
	if !bytes.Equal(packed(t, cluttered), data) {
		t.Error("the same game gave another pack")
	}

	cluttered["grpg.toml"] = &fstest.MapFile{}
	next := must(open(t, packed(t, cluttered)))
	if must(content.Load(next)).CatalogHash != must(content.Load(folder)).CatalogHash {
		t.Error("the images' hashes changed with another file")
	}
}

// Packs that people have made must open for ever, so this file is never made again.
func TestVersion1StillOpens(t *testing.T) {
	var methods []Method
	for _, e := range must(Decode(must(os.ReadFile("testdata/v1.holm")))) {
		methods = append(methods, e.Method)
	}
	if slices.Sort(methods); !slices.Equal(slices.Compact(methods), []Method{Raw, Deflate, JPEGXL}) {
		t.Error("the fixture does not use every method")
	}
	wantGame(t, must(Open("testdata/v1.holm")))
}

func TestAGameThatWouldNotLoadIsNotPacked(t *testing.T) {
	folder := game()
	folder["art/.haze.png"] = folder["art/haze.png"]
	folder["defs/more.toml"] = &fstest.MapFile{Data: []byte("[tile.fog]\nsprite = 'art/.haze.png'")}
	if _, err := Build(t.Context(), folder, nil); err == nil || !strings.Contains(err.Error(), "a file that a pack leaves out") {
		t.Errorf("got %v", err)
	}
}

func TestAnyDamageIsFound(t *testing.T) {
	data := must(os.ReadFile("testdata/v1.holm"))
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 1
		for _, bad := range [][]byte{data[:i], flipped} {
			if _, err := Decode(bad); err == nil || !strings.HasPrefix(err.Error(), "offset ") {
				t.Fatalf("damage at %d gave %v", i, err)
			}
		}
	}
}

func TestBadPacksAreRefused(t *testing.T) {
	for want, data := range map[string][]byte{
		"offset 8: this pack is version 2, and this Holm reads up to version 1": []byte(Magic + "\x00\x00\x00\x02"),

		"offset 0: this is not a Holm pack":          []byte("PK\x03\x04"),
		`offset 16: "../a" cannot be a path`:         Encode([]Entry{{Path: "../a"}}),
		`offset 28: "a" is repeated`:                 Encode([]Entry{{Path: "a"}, {Path: "a"}}),
		`offset 28: "a" is both a file and a folder`: Encode([]Entry{{Path: "a"}, {Path: "a/b"}}),
		`offset 16: "a" is larger than the limit`:    Encode([]Entry{{Path: "a", Size: maxFileSize + 1}}),
		`offset 16: "a" is stored by the unknown`:    Encode([]Entry{{Path: "a", Method: 9}}),
		`offset 16: "a": it does not unpack to`:      Encode([]Entry{{Path: "a", Size: 1, Data: []byte("ab")}}),
		`offset 16: "a": the JPEG XL image is`:       Encode([]Entry{{Path: "a", Method: JPEGXL, Data: []byte{0xff, 0x0a}}}),
	} {
		if _, err := open(t, data); err == nil || !strings.Contains(err.Error(), "game.holm: "+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	fixture := must(os.ReadFile("testdata/v1.holm"))
	f.Add(fixture[:len(fixture)-sha256.Size])
	f.Fuzz(func(t *testing.T, body []byte) {
		// Without a right checksum, nothing past it would be tried.
		sum := sha256.Sum256(body)
		data := slices.Concat(body, sum[:])
		entries, err := Decode(data)
		if err == nil {
			if !bytes.Equal(Encode(entries), data) {
				t.Fatal("the entries make another pack")
			}
			_, err = Unpack(entries)
		}
		if err != nil && !strings.HasPrefix(err.Error(), "offset ") {
			t.Fatalf("no offset in %q", err)
		}
	})
}
