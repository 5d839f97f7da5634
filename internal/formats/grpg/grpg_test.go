package grpg

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/formats/disk"
)

func tinyWorld() *World {
	return &World{
		Textures: []Texture{{Head{ID: 1, Name: "moss"}, []byte{0xff, 0x0a}}},
		Tiles:    []Tile{{Head{ID: 0, Name: "moss"}, 1}},
		Objects:  []Object{{Head{ID: 9, Name: "gate"}, State | Interact, []uint16{1, 1}, "Open"}, {Head{ID: 2, Name: "mat"}, NoCollide, []uint16{1}, ""}},
		NPCs:     []NPC{{Head{ID: 1, Name: "Åse"}, 1}},
		Items:    []Item{{Head{ID: 1, Name: "Nut"}, 1, true}},
		Chunks:   []*Chunk{{X: 1, Y: 2, Objects: [ChunkCells]uint16{3: 9}}},
	}
}

func written(t testing.TB, w *World) string {
	t.Helper()
	dir := t.TempDir()
	if err := w.Write(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func recoder[T any](decode func([]byte) (T, error), encode func(T) ([]byte, error)) func([]byte) ([]byte, error) {
	return func(data []byte) ([]byte, error) {
		v, err := decode(data)
		if err != nil {
			return nil, err
		}
		return encode(v)
	}
}

var recoders = map[string]func([]byte) ([]byte, error){
	TexturesFile:       recoder(DecodeTextures, EncodeTextures),
	TilesFile:          recoder(DecodeTiles, EncodeTiles),
	ObjectsFile:        recoder(DecodeObjects, EncodeObjects),
	NPCsFile:           recoder(DecodeNPCs, EncodeNPCs),
	ItemsFile:          recoder(DecodeItems, EncodeItems),
	"maps/1_2.grpgmap": recoder(DecodeChunk, func(c *Chunk) ([]byte, error) { return EncodeChunk(c), nil }),
}

func read(t testing.TB, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryCutIsAnErrorWithAnOffset(t *testing.T) {
	dir := written(t, tinyWorld())
	for name, recode := range recoders {
		data := read(t, dir, name)
		if again, err := recode(append(data[:len(data):len(data)], "left over"...)); !bytes.Equal(again, data) {
			t.Errorf("%s does not come back the same (%v)", name, err)
		}
		for n := range data {
			if _, err := recode(data[:n]); err == nil || !strings.HasPrefix(err.Error(), "offset ") {
				t.Errorf("%s cut to %d bytes: %v", name, n, err)
			}
		}
	}
}

func TestBadRecordsNameTheFileAndOffset(t *testing.T) {
	for want, spoil := range map[string]func(*World){
		`tiles.grpgtile: offset 22: tile 0 ("twin"): the record at offset 10`: func(w *World) { w.Tiles = append(w.Tiles, Tile{Head{Name: "twin"}, 1}) },
		`npcs.grpgnpc: offset 10: NPC 1 ("Åse"): its texture 0 is not in`:     func(w *World) { w.NPCs[0].Texture = 0 },
		`objs.grpgobj: offset 10: object 9 ("gate"): it has no texture`:       func(w *World) { w.Objects[0].Textures = nil },
		"objs.grpgobj: offset 20: object 9 has the unknown flags":             func(w *World) { w.Objects[0].Flags |= 0x40 },
		`textures.grpgtex: offset 12: texture "moss" has id 0`:                func(w *World) { w.Textures[0].ID = 0 },
		"1_2.grpgmap: offset 46: cell (17, 33) has tile 5":                    func(w *World) { w.Chunks[0].Tiles[17] = 5 },
		"1_2.grpgmap: offset 524: cell (16, 32) has object 1":                 func(w *World) { w.Chunks[0].Objects[0] = 1 },
		"4096_2.grpgmap: offset 8: the chunk is at (4096, 2)":                 func(w *World) { w.Chunks[0].X = 4096 },
	} {
		w := tinyWorld()
		spoil(w)
		if _, err := ReadWorld(written(t, w)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestBadFilesNameTheFileAndOffset(t *testing.T) {
	for _, c := range []struct{ file, data, want string }{
		{TilesFile, "", "offset 0: the file is empty"},
		{TilesFile, "GRPGITEM\x00\x00", "offset 0: this is a GRPGITEM file; a GRPGTILE file is needed"},
		{TexturesFile, "GRPGTEX\x00\xff\xff\xff\xff", "offset 8: the count of textures is 4294967295"},
		{NPCsFile, "GRPGNPC\x00\x00\x01\x00\x01\xff\xff\xff\xff..", "offset 16: the file is cut short: an NPC's name takes 4294967295"},
		{"maps/notes.txt", "to do", "offset 0: this is not a GRPGMAP file"},
		{"maps/copy", string(EncodeChunk(tinyWorld().Chunks[0])), "offset 8: chunk (1, 2) is also in 1_2.grpgmap"},
	} {
		dir := written(t, tinyWorld())
		if err := disk.Put(dir, c.file, []byte(c.data)); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadWorld(dir); err == nil || !strings.HasPrefix(err.Error(), filepath.Join(dir, c.file)+": "+c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestAFolderFromAnotherSystem(t *testing.T) {
	clean, dir := written(t, tinyWorld()), t.TempDir()
	files := map[string][]byte{"MAPS/.DS_Store": {0}, "MAPS/Thumbs.db": {0}, "MAPS/old/map": {0}}
	for name := range recoders {
		files[strings.ToUpper(name)] = read(t, clean, name)
	}
	for name, data := range files {
		if err := disk.Put(dir, name, data); err != nil {
			t.Fatal(err)
		}
	}
	if w, err := ReadWorld(dir); err != nil || len(w.Chunks) != 1 || w.NPCs[0].Name != "Åse" {
		t.Errorf("got %+v, %v", w, err)
	}
}

func FuzzDecode(f *testing.F) {
	dir := written(f, tinyWorld())
	for name := range recoders {
		f.Add(read(f, dir, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for name, recode := range recoders {
			once, err := recode(data)
			if err != nil {
				if !strings.HasPrefix(err.Error(), "offset ") {
					t.Fatalf("%s: no offset in %q", name, err)
				}
			} else if twice, err := recode(once); !bytes.Equal(once, twice) || len(once) > len(data) {
				t.Fatalf("%s: %x became %x (%v)", name, once, twice, err)
			}
		}
	})
}
