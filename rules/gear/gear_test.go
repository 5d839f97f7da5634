//go:build !js

package gear_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/gear"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/stats"
)

const smithy = "gear.smithy"

type scene struct {
	*holmtest.World
	ada *holmtest.Player
	// A restored zone has rules of its own, but these read the same components.
	stats *stats.Rules
}

func start(t *testing.T, more string, forgetful bool) *scene {
	t.Helper()
	files := doctest.Files(t, "gear")
	files["defs/gear.toml"] += more
	files["scripts/a.lua"] = `
holm.gear.on_sharpen(function(a, item, success) a:set_var("level", holm.gear.sharpness(item)) end)
local stat = holm.stats
holm.command("stats", function(a) a:tell(stat.get(a, "damage") .. " and " .. stat.get(a, "luck")) end)`
	s := &scene{}
	s.World = holmtest.New(t, holmtest.Config{
		Packs: []game.Pack{gear.Pack, stats.Pack}, Files: files, Forgetful: forgetful,
		Extra: []game.Pack{{Name: "test", Register: func(r *game.Registry) { s.stats = stats.From(r) }}},
	})
	t.Cleanup(s.WantBalanced)
	s.ada = s.Join("ada")
	s.Spawn("smith", 3, 2)
	return s
}

func (s *scene) get(stat string) (n int64) {
	s.ada.Exec(func(a game.Actor) error { n = s.stats.Get(a, stat); return nil })
	return n
}

func TestRollsStayWithinTheirPercentageAndAreSaved(t *testing.T) {
	s := start(t, "", false)
	s.ada.Give("sword", 24)
	rolls := func() (all []int64) {
		s.ada.Exec(func(a game.Actor) error {
			for _, sword := range a.Bag() {
				all = append(all, s.stats.OfItem(sword, "damage"))
			}
			return nil
		})
		return all
	}
	before := rolls()
	if low, high := slices.Min(before), slices.Max(before); low < 40 || low >= 50 || high <= 50 || high > 60 {
		t.Errorf("the rolls are %v", before)
	}
	if s.Crash(); !slices.Equal(before, rolls()) {
		t.Errorf("the rolls were %v, and are %v", before, rolls())
	}
}

func TestSharpeningAndChips(t *testing.T) {
	s := start(t, "", true)
	ada := s.ada
	ada.Give("sword", 1)
	ada.Give("coin", 35)
	ada.Give("clover_chip", 3)
	ada.UseItem("sword")
	rolled := s.get("damage")
	ada.Use("smith")
	ada.Press(smithy, "Sharpen for 10 coins")
	ada.Press(smithy, "Sharpen for 20 coins")
	ada.Press(smithy, "Sharpen for 30 coins")
	ada.WantTold("That costs 30 coins, and you have 5.")
	ada.WantVar("level", game.Int(2))
	ada.Press(smithy, "Set Clover")
	ada.Press(smithy, "Set Clover")
	s.Crash()
	if damage, luck := s.get("damage"), s.get("luck"); damage != rolled+rolled/5 || luck != 6 {
		t.Errorf("a sword of %d gives %d damage and %d luck", rolled, damage, luck)
	}
	if tip := ada.Tooltip("sword"); !strings.Contains(tip, "Sharpened +2") || !strings.Contains(tip, "Sockets: 2 × Clover chip") {
		t.Errorf("the sword reads %q", tip)
	}
	ada.Exec(func(a game.Actor) error {
		if goodstest.First(a, "sword").Receive(goodstest.First(a, "clover_chip")) == nil {
			t.Error("a third chip went in")
		}
		return nil
	})
	ada.Press(smithy, "Take out Clover")
	ada.WantItems("clover_chip", 2)
	ada.Say("/stats")
	ada.WantTold("and 3")
}

func TestFailureAndSetback(t *testing.T) {
	s := start(t, "", false)
	defs := strings.Replace(doctest.Files(t, "gear")["defs/gear.toml"], "[100, 100, 50]", "[100, 1]\nsetback = true\nmaterial = \"clover_chip\"", 1)
	s.Reload(map[string]string{"defs/gear.toml": defs})
	s.ada.Give("sword", 1)
	s.ada.Give("coin", 100)
	s.ada.Give("clover_chip", 2)
	s.ada.Use("smith")
	for _, told := range []string{"is now +1", "falls to +0", "not have enough: Clover chip"} {
		s.ada.Press(smithy, "Sharpen")
		s.ada.WantTold(told)
	}
	s.ada.WantItems("coin", 70)
}

func TestWhatCanBeWorn(t *testing.T) {
	ada := start(t, `
[skill.melee]
[item.club]
wear = "hand"
[item.shield]
wear = "off_hand"
[item.claymore]
wear = "hand"
category = "blade"
blocks = ["off_hand"]
[item.helm]
wear = "head"
requires = { melee = 2 }`, false).ada
	for _, step := range [][2]string{
		{"club", "does not fit your hand slot"}, {"helm", "You need Melee level 2"}, {"shield", ""}, {"claymore", "off first: Shield"},
	} {
		ada.Give(step[0], 1)
		if ada.UseItem(step[0]); step[1] != "" {
			ada.WantTold(step[1])
		}
	}
	ada.UseItem("shield")
	ada.UseItem("claymore")
	ada.UseItem("shield")
	ada.WantTold("off first: Claymore")
}

func TestMistakes(t *testing.T) {
	const defs = "[stat.a]\n[stat.b]\n[stat.c]\n[stat.d]\n[item.x]\n"
	goodstest.WantProblems(t, "gear",
		defs+"roll = { a = 1, b = 1, c = 1, d = 1 }", "a.toml:6: x rolls 4 stats",
		defs+"main_stat = \"a\"", "a.toml:6: x has no a to sharpen",
		defs+"stack = 5\nsockets = 1", "a.toml:6: x stacks",
		defs+"blocks = [\"hnad\"]", `a.toml:6: no item is worn on "hnad"`)
}
