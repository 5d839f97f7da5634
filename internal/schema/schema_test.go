package schema_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/schema"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/stock"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// validator checks a game's TOML file against its schema.
func validator(packs ...game.Pack) func(file, text string) error {
	compiled := map[string]*jsonschema.Schema{}
	for name, data := range schema.Files(world.Offers(must(content.Load(games.Meadow())), packs)) {
		c := jsonschema.NewCompiler()
		if err := c.AddResource(name, must(jsonschema.UnmarshalJSON(bytes.NewReader(data)))); err != nil {
			panic(err)
		}
		compiled[name] = c.MustCompile(name)
	}
	return func(file, text string) error {
		var doc map[string]any
		if err := toml.Unmarshal([]byte(text), &doc); err != nil {
			panic(err)
		}
		which := map[string]string{"holm": schema.Settings, "defs": schema.Defs, "maps": schema.Map}[file[:4]]
		return compiled[which].Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(must(json.Marshal(doc))))))
	}
}

func TestStockGamesAreValid(t *testing.T) {
	validate := validator(stock.Packs()...)
	for _, folder := range []fs.FS{games.Meadow(), games.Starfield(), games.Frontier(), games.Blank()} {
		for _, pattern := range []string{"holm.toml", "*/*.toml"} {
			files := must(fs.Glob(folder, pattern))
			if len(files) == 0 {
				t.Errorf("no file matches %s", pattern)
			}
			for _, file := range files {
				text := string(must(fs.ReadFile(folder, file)))
				if err := validate(file, text); err != nil {
					t.Errorf("%s: %v", file, err)
				}
				if validate(file, "wrong_key = 1\n"+text) == nil {
					t.Errorf("%s is valid with a wrong key", file)
				}
			}
		}
	}
}

func TestPacksAddToTheSchema(t *testing.T) {
	type loot struct {
		Chance int `max:"100" required:"true"`
		Then   []loot
	}
	validate := validator(
		game.Pack{Name: "a", Register: func(r *game.Registry) {
			game.Entries[loot](r, "loot")
			game.Fields[struct {
				Price int `required:"true"`
				Gear  struct{ Size int }
			}](r, game.Items)
		}},
		game.Pack{Name: "b", Register: func(r *game.Registry) {
			game.Fields[struct{ Gear struct{ Wears time.Duration } }](r, game.Items)
			game.Settings(r, "combat", struct {
				Mode string `oneof:"safe wild"`
			}{})
		}},
	)
	for text, valid := range map[string]bool{
		"[item.a]\nstack = 2\nprice = 1\ngear = { size = 1, wears = '2s' }": true,
		"[item.a]":                   true,
		"[item.a]\nstak = 2":         false,
		"[item.a]\ngear.wears = '2'": false,
		"[object.a]\nprice = 1":      false,
		"loot.a = { chance = 1, then = [{ chance = 2 }] }":   true,
		"loot.a = { chance = 1, then = [{ chance = 101 }] }": false,
		"[loot.a]":              false,
		"combat.mode = 'wild'":  true,
		"combat.mode = 'wilde'": false,
	} {
		if err := validate("defs/x.toml", text); (err == nil) != valid {
			t.Errorf("%q: got %v, want valid = %t", text, err, valid)
		}
	}
}

// Every key is tried with values of every type, and at each end of its range. The
// schema and the loader must agree on which of those are malformed.
func TestTheSchemaAgreesWithTheLoader(t *testing.T) {
	validate := validator()
	base := fstest.MapFS{
		"holm.toml":      {},
		"a.png":          {Data: must(fs.ReadFile(games.Blank(), "art/tiles.png"))},
		"defs/base.toml": {Data: []byte("tile.ground = {}\nobject.object = {}\nitem.item = {}\ncreature.creature = {}")},
	}
	malformed := regexp.MustCompile(`cannot be .*; write|has no key|has no \w+; add one, such as \w+ =|has no layer|no direction is named|there is no floor`)
	// These depend on other values, or are text with a form of its own.
	beyondSchema := regexp.MustCompile(`level \d+ cannot begin|levels cannot be \d+; write a number from 0 to 0|a time from|no floor`)
	tried := 0
	for file, shape := range map[string]*content.Shape{"holm.toml": content.SettingsShape, "defs/x.toml": content.DefsShape, "maps/x.toml": content.MapShape} {
		for _, table := range samples(shape, "") {
			if !strings.HasPrefix(table, "{") {
				continue
			}
			text := strings.ReplaceAll(strings.TrimSuffix(table[1:], "}"), ",\t", "\n")
			folder := maps.Clone(base)
			folder[file] = &fstest.MapFile{Data: []byte(text)}
			_, err := world.Check(folder, nil)
			refused, invalid := malformed.MatchString(fmt.Sprint(err)), validate(file, text)
			if tried++; refused != (invalid != nil) && !beyondSchema.MatchString(fmt.Sprint(err)) {
				t.Errorf("%s: %s\nthe loader says: %v\nthe schema says: %v", file, text, err, invalid)
			}
		}
	}
	if tried < 1000 {
		t.Errorf("only %d files were tried", tried)
	}
}

// samples returns TOML values for a key of that shape. The first is right.
func samples(s *content.Shape, key string) []string {
	var out []string
	switch s.Form {
	case content.TextForm:
		out = []string{`"a.png"`}
		if len(s.OneOf) > 0 {
			out = []string{`"` + s.OneOf[0] + `"`, `"a"`}
		}
	case content.TimeForm:
		out = []string{`"1s"`, `"1"`}
	case content.ColorForm:
		out = []string{`"#123"`, `"red"`}
	case content.BoolForm:
		out = []string{"true"}
	case content.NumberForm:
		out = []string{fmt.Sprint(min(max(s.Min, 0), s.Max)), fmt.Sprint(s.Min), fmt.Sprint(s.Max)}
		if s.Max < math.MaxInt64 {
			out = append(out, fmt.Sprint(s.Min-1), fmt.Sprint(s.Max+1))
		}
	case content.ListForm:
		items := samples(s.Of, key)
		for _, item := range items {
			out = append(out, "["+item+strings.Repeat(", "+items[0], max(int(s.Min)-1, 0))+"]")
		}
	case content.MapForm:
		for _, item := range samples(s.Of, key) {
			out = append(out, "{a = "+item+"}")
		}
	case content.EitherForm:
		for _, option := range s.Options {
			out = append(out, samples(option, key)...)
		}
	case content.RecordForm:
		out = recordSamples(s, key == "")
	}
	out = append(out, "true", "1.5", "[true]", "{zz = 1.5}")
	return slices.Compact(out)
}

func recordSamples(s *content.Shape, top bool) []string {
	with := func(name, value string) string {
		var pairs []string
		for _, k := range s.Keys {
			switch {
			case k.Name == name && value != "":
				pairs = append(pairs, name+" = "+value)
			case k.Name == name:
			case k.Name == "is":
				// Some keys of a thing are read only for one kind.
				pairs = append(pairs, map[string]string{"count": `is = "item"`, "wander": `is = "creature"`}[name])
				if pairs[len(pairs)-1] == "" {
					pairs[len(pairs)-1] = `is = "object"`
				}
			case k.Required, top && k.Name == "layer":
				pairs = append(pairs, k.Name+" = "+samples(k.Shape, k.Name)[0])
			}
		}
		if top {
			return "{" + strings.Join(pairs, ",\t") + "}"
		}
		return "{" + strings.Join(pairs, ", ") + "}"
	}
	out := []string{with("", "")}
	for _, k := range s.Keys {
		for _, value := range append(samples(k.Shape, k.Name), "") {
			out = append(out, with(k.Name, value))
		}
	}
	return out
}
