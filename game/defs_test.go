package game_test

import (
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/server/world"
)

// check registers a pack with a small game whose defs/x.toml is given, and returns the problems.
func check(t *testing.T, defs string, register func(*game.Registry), off ...game.Pack) string {
	t.Helper()
	png, err := fs.ReadFile(games.Meadow(), "art/items.png")
	if err != nil {
		t.Fatal(err)
	}
	_, err = world.Check(fstest.MapFS{
		"holm.toml":      {Data: []byte("packs = ['mine']")},
		"art/s.png":      {Data: png},
		"maps/home.toml": {Data: []byte("legend.g = 'grass'\nplaces.start = [0, 0]\n[[layer]]\nrows = 'gg'")},
		"defs/base.toml": {Data: []byte("[tile.grass]\n[item.coin]\n[creature.wolf]\n[skill.magic]\n[sheet.s]\nimage = 'art/s.png'\n[sprite]\nfire = 's:0,0'")},
		"defs/x.toml":    {Data: []byte(defs)},
	}, append(off, game.Pack{Name: "mine", Register: register}))
	if err == nil {
		return ""
	}
	return "\n" + err.Error()
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

type cost struct {
	Mana int `default:"5" min:"0"`
}

type spell struct {
	Title    string        `required:"true"`
	CastTime time.Duration `default:"1s" max:"10s"`
	Target   string        `toml:"on" oneof:"self enemy" default:"enemy"`
	Damage   [2]uint8
	Cost     cost
	Combo    *spell
	Buffs    []string                       `ref:"buff"`
	Stats    map[string]int32               `keys:"stat" max:"100"`
	Reagents []game.Pair[game.Proto, int64] `kind:"item" min:"1"`
	Skill    game.Skill
	Icon     game.Sprite
	Leaves   game.Tile
	To       game.Place
	Facing   game.Dir
	Silent   bool
	At       game.Origin
}

func readSpells(r *game.Registry) []game.Entry[spell] {
	game.Entries[struct{}](r, "buff")
	game.Entries[string](r, "stat")
	return game.Entries[spell](r, "spell")
}

func TestEntries(t *testing.T) {
	same(t, "problems", check(t, `
[spell.zap]
title = "Zap"
cast_time = "2s"
on = "self"
damage = [1, 4]
combo = { title = "Again", cost.mana = 0, icon = "s:1,0" }
buffs = ["haste"]
stats = { power = 3 }
reagents = { wand = 1, coin = 2 }
skill = "magic"
icon = "fire"
leaves = "grass"
to = "start"
facing = "left"
silent = true
[spell.bolt]
title = "Bolt"
[buff.haste]
[stat]
power = "Power"
[item.wand]
`, func(r *game.Registry) {
		all := readSpells(r)
		bolt, zap := all[0].Value, all[1].Value
		bolt.At, zap.At, zap.Combo.At = game.Origin{}, game.Origin{}, game.Origin{}
		same(t, "names", []string{all[0].Name, all[1].Name}, []string{"bolt", "zap"})
		same(t, "defaults", bolt, spell{Title: "Bolt", CastTime: time.Second, Target: "enemy", Cost: cost{5}})
		same(t, "values", zap, spell{
			Title: "Zap", CastTime: 2 * time.Second, Target: "self", Damage: [2]uint8{1, 4}, Cost: cost{5},
			Combo: &spell{Title: "Again", CastTime: time.Second, Target: "enemy", Icon: r.Sprite("s:1,0")},
			Buffs: []string{"haste"}, Stats: map[string]int32{"power": 3},
			Reagents: []game.Pair[game.Proto, int64]{{r.Item("wand"), 1}, {r.Item("coin"), 2}},
			Skill:    r.Skill("magic"), Icon: r.Sprite("fire"), Leaves: r.Tile("grass"), To: r.Place("start"), Facing: game.Left, Silent: true,
		})
	}), "")
}

func TestEveryMistakeInEntriesIsPlaced(t *testing.T) {
	same(t, "problems", check(t, `[spell.zap]
cast_tim = "2s"
on = "slef"
damage = [1, 256]
cost = { mana = -1, gold = 1 }
combo = { title = 1, cast_time = "11s", damage = [1], icon = "s:99,0" }
buffs = ["haste",
  "hast"]
stats = { powr = 101 }
reagents = { wolf = 1, coim = 0.5 }
icon = "fier"
[buff.haste]
[stat]
power = "Power"
[spel.x]
[item.wand]
stak = 1
`, func(r *game.Registry) {
		zap := readSpells(r)[0]
		zap.Key("buffs").Index(1).Complain("too many; drop %s", "one")
		zap.Value.At.Key("absent").Complain("weak; fix it")
	}), `
defs/x.toml:1: zap has no title; add one, such as title = "…"
defs/x.toml:1: weak; fix it
defs/x.toml:2: zap has no key "cast_tim"; did you mean "cast_time"?
defs/x.toml:3: on cannot be "slef"; did you mean "self"?
defs/x.toml:4: damage cannot be 256; write a number from 0 to 255
defs/x.toml:5: mana cannot be -1; write a number of at least 0
defs/x.toml:5: cost has no key "gold"; use one of: mana
defs/x.toml:6: icon reaches cell 99,0 of "art/s.png", which has 5×2 cells; count columns and rows from 0, and check the sheet's cell size
defs/x.toml:6: title cannot be 1; write text in quotes
defs/x.toml:6: cast_time cannot be the text "11s"; write a time from 0s to 10s
defs/x.toml:6: damage cannot be a list of 1; write a list of 2
defs/x.toml:8: no buff is named "hast"; did you mean "haste"?
defs/x.toml:8: too many; drop one
defs/x.toml:9: no stat is named "powr"; did you mean "power"?
defs/x.toml:9: powr cannot be 101; write a number of at most 100
defs/x.toml:10: "wolf" is defined under [creature] (defs/base.toml:3), but this needs one under [item]
defs/x.toml:10: no item is named "coim"; did you mean "coin"?
defs/x.toml:10: coim cannot be 0.5; write a whole number, without quotes
defs/x.toml:11: no sprite is named "fier"; did you mean "fire"?
defs/x.toml:15: this file has no key "spel"; did you mean "spell"?
defs/x.toml:17: wand has no key "stak"; did you mean "stack"?`)
}

func TestSettings(t *testing.T) {
	type combat struct {
		PvP    bool `toml:"pvp"`
		Rounds int  `default:"3"`
		Cost   *cost
	}
	shared := &cost{7}
	same(t, "problems", check(t, "[combat]\npvp = false\ncost.mana = 1", func(r *game.Registry) {
		same(t, "given", game.Settings(r, "combat", combat{PvP: true, Cost: shared}), combat{Rounds: 3, Cost: &cost{1}})
		same(t, "absent", game.Settings(r, "duel", combat{Rounds: 9, Cost: shared}), combat{Rounds: 9, Cost: &cost{7}})
	}), "")
}

func TestFieldsOfSeveralPacks(t *testing.T) {
	type gear struct {
		Weight int `default:"1"`
		Slot   struct{ Size int }
	}
	same(t, "problems", check(t, "[item.axe]\nweight = 4\nprice = 9\nslot = { size = 2, kind = 'x' }\n[skill.war]\nweight = 2\n[object.rock]\nweight = 1", func(r *game.Registry) {
		gears := game.Fields[gear](r, game.Items|game.Creatures)
		game.Fields[struct {
			Price int `required:"true"`
			Slot  struct{ Kind string }
		}](r, game.Items)
		same(t, "axe", fmt.Sprint(gears.Of(r.Item("axe"))), "{4 {2}} true")
		same(t, "coin", fmt.Sprint(gears.Of(r.Item("coin"))), "{1 {0}} false")
		same(t, "all", len(gears.All()), 1)
		same(t, "skill", fmt.Sprint(game.SkillFields[gear](r).Of(r.Skill("war"))), "{2 {0}} true")
	}), `
defs/x.toml:8: rock has no key "weight"; use one of: title, description, sprite, action, reach, use_time, recoil, space, was, solid, flat, states, color`)
}

func TestAPackThatIsOffIsNamed(t *testing.T) {
	shops := func(r *game.Registry) {
		game.Entries[struct{}](r, "shop")
		game.Fields[struct{ Price int }](r, game.Items)
	}
	everything := func(r *game.Registry) { shops(r); readSpells(r) }
	same(t, "problems", check(t, "[shop.inn]\n[item.ale]\nprice = 2", func(*game.Registry) {},
		game.Pack{Name: "all", Register: everything}, game.Pack{Name: "shops", Register: shops}), `
defs/x.toml:1: this file has no key "shop"; it belongs to a pack that is off, so add "shops" to packs in holm.toml
defs/x.toml:3: ale has no key "price"; it belongs to a pack that is off, so add "shops" to packs in holm.toml`)
}

func TestAPacksOwnMistakes(t *testing.T) {
	for want, register := range map[string]func(*game.Registry){
		"cannot hold float64":    func(r *game.Registry) { game.Entries[struct{ X float64 }](r, "a") },
		`cannot be named "item"`: func(r *game.Registry) { game.Entries[struct{}](r, "item") },
		"need a struct":          func(r *game.Registry) { game.Fields[int](r, game.Items) },
		"no wolves; add one":     func(r *game.Registry) { r.Complain("no %s; add one", "wolves") },
		".X: the tag ref does nothing": func(r *game.Registry) {
			game.Entries[struct {
				X map[string]int `ref:"a"`
			}](r, "a")
		},
	} {
		if got := check(t, "", register); !strings.Contains(got, "defs_test.go:") || !strings.Contains(got, want) {
			t.Errorf("got %s\nwant a line of this file, and %q", got, want)
		}
	}
}
