package ids

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/grpg"
)

const listed = `[object.gate]
id = 4
order = 2
flags = ["STATE", "NOCOLLIDE"]
[object.gone]
id = 7
order = 1
[item.nut]
id = 65535
name_hex = "4eff"
`

func load(text string) (*Table, error) {
	proto := func(name string, kind catalog.Kind, states int) *content.Proto {
		p := &content.Proto{Proto: catalog.Proto{Name: name, Kind: kind}}
		for range states {
			p.States = append(p.States, catalog.State{Solid: true})
		}
		return p
	}
	hero := proto("hero", catalog.Creature, 1)
	return Load(fstest.MapFS{File: {Data: []byte(text)}}, &content.Game{
		Tiles: []*content.Tile{{}, {Name: "moss"}},
		Looks: []*content.Proto{hero},
		Protos: []*content.Proto{
			proto("acorn", catalog.Item, 1), proto("chest", catalog.Object, 2), proto("gate", catalog.Object, 1), hero, proto("nut", catalog.Item, 1),
		},
	})
}

func TestATableFollowsItsGame(t *testing.T) {
	table, err := load("\uFEFF" + strings.ReplaceAll(listed, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	for list, want := range map[*List][]Entry{
		&table.Tiles: {{Name: "moss", ID: 1, Original: "moss", Fresh: true}},
		// The gate has been made solid, and the id of what is gone is not used again.
		&table.Objects: {{Name: "gate", ID: 4, Original: "gate", Flags: grpg.State}, {Name: "chest", ID: 8, Original: "chest", Flags: grpg.State, Fresh: true}},
		&table.Items:   {{Name: "nut", ID: 65535, Original: "N\xff"}, {Name: "acorn", ID: 1, Original: "acorn", Fresh: true}},
		&table.NPCs:    nil,
	} {
		if !reflect.DeepEqual(list.All(), want) {
			t.Errorf("got %+v, want %+v", list.All(), want)
		}
	}
	if e, ok := table.Objects.ByID(8); !ok || e.Name != "chest" || !e.HasState() {
		t.Errorf("object 8 is %+v", e)
	}
	if e, ok := table.Objects.ByID(7); ok {
		t.Errorf("object 7 is still %+v", e)
	}
}

func TestMistakesArePlaced(t *testing.T) {
	for text, want := range map[string]string{
		"[tile.a]\nid = 70000":               "grpg.toml:2: ",
		"[tile.a]\nid = 1\nidd = 2":          "grpg.toml:3: ",
		"[tile.a]\nid = 1\n[tile.b]\nid = 1": `grpg.toml: [tile.b]: "a" has id 1 too`,
		"[tile.a]\norder = 1":                "grpg.toml: [tile.a]: it has no id",
		"[object.a]\nid = 1\nflags = ['X']":  `grpg.toml: [object.a]: "X" is not a flag`,
	} {
		if _, err := load(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(listed)
	f.Fuzz(func(t *testing.T, text string) {
		table, err := load(text)
		if err != nil {
			return
		}
		data, err := table.Encode()
		if err == nil {
			_, err = load(string(data))
		}
		if err != nil {
			t.Fatalf("a loaded table does not load again: %v", err)
		}
	})
}
