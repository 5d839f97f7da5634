package packer

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/picture"
	"github.com/holm-engine/holm/internal/need"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func put(t *testing.T, name string, data []byte) {
	t.Helper()
	if err := disk.Put(".", name, data); err != nil {
		t.Fatal(err)
	}
}

func TestSampleSourceGivesSampleAssets(t *testing.T) {
	world := filepath.Join(need.Shared(t), "grpg", "world")
	t.Chdir(filepath.Join(world, "source"))
	packed, _, err := Pack(t.Context(), Job{Kind: grpg.KindTextures, Manifest: "textures.gcfg"})
	if err != nil {
		t.Fatal(err)
	}
	got, want := must(grpg.DecodeTextures(packed)), must(grpg.ReadFile(filepath.Join(world, grpg.TexturesFile), grpg.DecodeTextures))
	if len(got) != len(want) {
		t.Fatalf("%d textures, want %d", len(got), len(want))
	}
	for i, w := range want {
		if g := got[i]; g.ID != w.ID || g.Name != w.Name || !picture.Equal(must(picture.DecodeJXL(g.Image)), must(picture.DecodeJXL(w.Image))) {
			t.Errorf("texture %q differs", w.Name)
		}
	}
	textures := filepath.Join(t.TempDir(), "textures")
	if err := disk.WriteFile(textures, packed); err != nil {
		t.Fatal(err)
	}
	for kind, file := range map[grpg.Kind]string{grpg.KindTiles: grpg.TilesFile, grpg.KindObjects: grpg.ObjectsFile, grpg.KindNPCs: grpg.NPCsFile, grpg.KindItems: grpg.ItemsFile} {
		manifest := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) + ".gcfg"
		got, warnings, err := Pack(t.Context(), Job{Kind: kind, Manifest: manifest, Textures: textures})
		if !bytes.Equal(got, must(os.ReadFile(filepath.Join(world, file)))) || len(warnings) > 0 {
			t.Errorf("%s differs (%v, %v)", file, warnings, err)
		}
	}
}

// packText packs a manifest in a folder that has the texture "moss", packed and as a PNG.
func packText(t *testing.T, kind grpg.Kind, text string) ([]byte, []string, error) {
	t.Chdir(t.TempDir())
	put(t, "tex", must(grpg.EncodeTextures([]grpg.Texture{{Head: grpg.Head{ID: 5, Name: "moss"}}})))
	put(t, "My Art/moss.png", must(picture.EncodePNG(&image.NRGBA{Pix: []byte{9, 8, 7, 0}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})))
	put(t, "m", []byte(text))
	return Pack(t.Context(), Job{Kind: kind, Manifest: "m", Textures: "tex"})
}

func TestAManifestSavedOnWindows(t *testing.T) {
	packed, _, err := packText(t, grpg.KindTextures, "\uFEFF[Texture] {\r\nname = 012\r\nid = \"7\"\r\npath = \".\\my art\\MOSS.PNG\"\r\n}\r\n")
	if err != nil {
		t.Fatal(err)
	}
	got := must(grpg.DecodeTextures(packed))[0]
	if pixels := must(picture.DecodeJXL(got.Image)).Pix; got.ID != 7 || got.Name != "012" || !bytes.Equal(pixels, []byte{9, 8, 7, 0}) {
		t.Errorf("got %+v with pixels %v", got.Head, pixels)
	}
}

const (
	goodTile   = "[Tile] { name = \"a\" id = 1 tex_name = \"moss\" }\n"
	goodObject = "[Obj] { name = \"a\" id = 1 flags = [] textures = [\"moss\"] interact_text = \"\"\n"
	goodItem   = "[Item] { name = \"a\" id = 1 texture = \"moss\" stackable = true\n"
	goodArt    = "[Texture] { name = \"a\" id = 1 path = \"My Art/moss.png\"\n"
)

func TestMistakesAreRefusedByLine(t *testing.T) {
	for _, c := range []struct {
		kind       grpg.Kind
		text, want string
	}{
		{grpg.KindTiles, "", "m:1: the manifest has no [Tile] entry"},
		{grpg.KindNPCs, goodTile, "m:1: the manifest has no [Npc] entry"},
		{grpg.KindTiles, goodTile + "# note", `m:2: "#" cannot stand`},
		{grpg.KindTiles, goodTile + `[Tile] { name = "b" id = 001 tex_name = "moss" }`, "m:2: id 1 is also given on line 1"},
		{grpg.KindTiles, goodTile + `[Tile] { name = "a" id = 2 tex_name = "moss" }`, `m:2: the name "a" is also given on line 1`},
		{grpg.KindTiles, goodTile + `[Tile] { name = "b" id = 2 tex_name = "Moss" }`, `m:2: no texture is named "Moss"; did you mean "moss"?`},
		{grpg.KindTiles, goodTile + `[Tile] { name = "b" id = 2 }`, "m:2: this [Tile] has no tex_name"},
		{grpg.KindObjects, goodObject + `flags = ["SOLID"] }`, `m:2: "SOLID" is not a flag`},
		{grpg.KindObjects, goodObject + `flags = "STATE" }`, "m:2: flags must be an array"},
		{grpg.KindObjects, goodObject + `textures = [] }`, "m:2: textures has 0 names"},
		{grpg.KindObjects, goodObject + `interact_text = "Use" }`, "m:2: interact_text needs the flag"},
		{grpg.KindItems, goodItem + `stackable = "true" }`, "m:2: stackable must be true or false"},
		{grpg.KindItems, goodItem + `name = nil }`, "m:2: name must be text"},
		{grpg.KindTextures, goodArt + `id = 65537 }`, "m:2: id must be a whole number from 1 to 65535"},
		{grpg.KindTextures, goodArt + `id = 0 }`, "m:2: id must be a whole number from 1 to 65535"},
		{grpg.KindTextures, goodArt + `path = "gone.png" }`, `m:2: there is no file "gone.png"`},
		{grpg.KindTextures, goodArt + `path = "tex" }`, "m:2: tex: not a readable PNG"},
	} {
		if _, _, err := packText(t, c.kind, c.text); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestAMisspelledHeadingIsNotLostInSilence(t *testing.T) {
	_, warnings, err := packText(t, grpg.KindTiles, goodTile+"[tile] { }")
	if err != nil || len(warnings) != 1 || !strings.HasPrefix(warnings[0], "m:2: this block is ignored") {
		t.Errorf("got %q, %v", warnings, err)
	}
}

func FuzzManifest(f *testing.F) {
	f.Add([]byte(goodTile + goodObject + "}" + goodItem + `} [Npc] { name = "a" id = 1 texture = "moss" }`))
	placed := regexp.MustCompile(`^[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, source []byte) {
		for _, kind := range []grpg.Kind{grpg.KindTiles, grpg.KindObjects, grpg.KindNPCs, grpg.KindItems} {
			m := &manifest{textures: map[string][]uint16{"moss": {5}}}
			packed, err := m.pack(t.Context(), Job{Kind: kind}, source)
			if err == nil && grpg.KindOf(packed) != kind || err != nil && !placed.MatchString(err.Error()) {
				t.Fatalf("%s: got %q, %v", kind, packed, err)
			}
		}
	})
}
