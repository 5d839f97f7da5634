//go:build !js

package achievements_test

import (
	"strings"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/achievements"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/stage"
)

const list = "achievements.list"

func TestAchievementsAreEarnedOnce(t *testing.T) {
	w := stage.New(t, "achievements", holmtest.Config{
		Packs: []game.Pack{achievements.Pack, combat.Pack}, Forgetful: true,
		Files: map[string]string{"defs/more.toml": "[creature.cat]\n"},
		Extra: []game.Pack{{Name: "test", Register: func(r *game.Registry) {
			fights := combat.From(r)
			r.Command("slay", func(a game.Actor, name string) error {
				p, _ := a.Zone().Lookup(name)
				e, _ := a.Zone().Spawn(p, a.Place().Step(game.Down))
				return fights.Kill(game.Actor{Entity: e}, a)
			})
		}}},
	})
	ada := w.Join("Ada")
	ada.Open(list)
	ada.Say("/slay rat")
	ada.Say("/slay cat")
	w.Crash()
	ada.WantGauge(list, "Progress", 1)
	ada.Say("/slay rat")
	w.Say(ada, "/slay rat")
	ada.WantTold("Achievement earned: Ratter.")
	ada.WantItems("medal", 1)

	w.WantNo(ada, list, "Chatterbox")
	for range 3 {
		ada.Say("hello")
	}
	ada.WantPanel(list, "Chatterbox (earned)")
	ada.WantPanel(list, "2 of 2")

	problems := w.Reload(map[string]string{"defs/more.toml": "[achievement.odd]\ncount = \"kills\"\nof = [\"medal\"]\n"})
	if !strings.Contains(problems, "defs/more.toml:3") {
		t.Errorf("killing an item gives %q", problems)
	}
}

func TestWhatCanBeCounted(t *testing.T) {
	w := stage.New(t, "achievements", holmtest.Config{Packs: []game.Pack{achievements.Pack, combat.Pack}, Files: map[string]string{
		"defs/more.toml": `
			[skill.lore]
			[item.plank]
			[recipe.plank]
			needs = { medal = 1 }
			makes = { plank = 2 }
			[quest.prize]
			auto = true
			xp = { lore = 70 }
			stage = [{ name = "get", text = "Get a plank.", gather = { plank = 1 } }]
			[achievement.joiner]
			count = "crafts"
			goal = 2
			[achievement.helper]
			count = "quests"
			[achievement.reader]
			count = "xp"
			goal = 70`,
		"scripts/more.lua": `
			holm.command("saw", function(player) holm.crafting.craft(player, "plank", 1) end)
			holm.achievements.on_earn(function(player, name) player:set_var(name, true) end)`,
	}})
	ada := w.Join("Ada")
	ada.Give("medal", 1)
	ada.WantVar("helper", game.Value{})
	w.Say(ada, "/saw")
	w.Settle()
	w.Settle()
	for _, name := range []string{"joiner", "helper", "reader"} {
		ada.WantVar(name, game.Bool(true))
	}
}
