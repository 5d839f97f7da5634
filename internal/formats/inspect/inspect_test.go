//go:build !js

package inspect

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/need"
)

func compact(t *testing.T, path string) string {
	t.Helper()
	report, err := File(t.Context(), path)
	if err != nil {
		return err.Error()
	}
	var out bytes.Buffer
	if err := json.Compact(&out, report); err != nil {
		t.Fatalf("%s is not JSON: %v", report, err)
	}
	return out.String()
}

func file(t *testing.T, name, data string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSampleWorld(t *testing.T) {
	for name, want := range map[string]string{
		"assets/textures.grpgtex": `{"id":300,"name":"coin","bytes":65,"width":64,"height":64,"crc32":"6e76bfc5"}`,
		"assets/tiles.grpgtile":   `{"id":260,"name":"stone floor","texture":4}`,
		"assets/objs.grpgobj":     `"textures":[14],"action":""},{"id":8,"name":"deep_water","flags":0,"flag_names":[],"textures":[3]}`,
		"assets/npcs.grpgnpc":     `{"id":7,"name":"Old Søren","texture":21}`,
		"assets/items.grpgitem":   `{"id":1000,"name":"Coin","texture":300,"stackable":true}`,
		"maps/1_0.grpgmap":        `{"format":"GRPGMAP","chunk":{"x":1,"y":0,"tiles":[[1,`,
		"source/npcs.gcfg":        `"lists":{"Npc":[{"id":1,"name":"Guide","texture":"guide"}`,
		"players.db":              `"name":"bob","x":17,"y":4`,
	} {
		if got := compact(t, filepath.Join(need.Shared(t), "grpg", "world", name)); !strings.Contains(got, want) {
			t.Errorf("%s: no %s in %s", name, want, got)
		}
	}
}

func TestSmallFiles(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"m", `a = (007, -.5) b = 0 c = "[\n 1, 2 ]"`, `"values":{"a":[7,-0.5],"b":0,"c":"[\\n 1, 2 ]"}`},
		{"wrong.name", "GRPGNPC\x00\x00\x00", `{"format":"GRPGNPC","npcs":[]}`},
		{"a.grpgmap", "", "a.grpgmap: offset 0: the file is empty"},
		{"a.grpgtile", "GRPGT", "a.grpgtile: offset 0: the file starts with"},
		{"a.png", "\x89PNG\x00", "a.png: offset 0: the file starts with"},
		{"a.txt", "plain words", "a.txt:1: the file has no key and no block"},
		{"a.gcfg", "\n\na = ", "a.gcfg:3: expected"},
		{"a.grpgtex", "GRPGTEX\x00\x00\x00\x00\x01\x00\x00\x00\x01a\x00\x01\x00\x00\x00\x03PNG", `a.grpgtex: offset 12: texture 1 ("a"): the image is not a JPEG XL`},
	} {
		if got := compact(t, file(t, c.name, c.data)); !strings.Contains(got, c.want) {
			t.Errorf("no %s in %s", c.want, got)
		}
	}
}

func TestPack(t *testing.T) {
	got := compact(t, "../pack/testdata/v1.holm")
	for _, want := range []string{`{"format":"HOLMPACK","version":1,`, `"path":"art/haze.png","method":"jpegxl"`, `"width":16,"height":16,"crc32":"`} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add(`a = (007, -.5) B { c = [true] } [D] { e = nil f = "g" }`)
	f.Add("GRPGOBJ\x00\x00\x01\x00\x00\x00\x01a\x00\x01\x01\x00\x00")
	f.Fuzz(func(t *testing.T, data string) {
		path := file(t, "file", data)
		if got := compact(t, path); !strings.HasPrefix(got, `{"format":`) && !strings.HasPrefix(got, path+":") {
			t.Fatalf("got %s", got)
		}
	})
}
