//go:build !js

package rules_test

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/crafting"
	"github.com/holm-engine/holm/rules/gear"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/quests"
	"github.com/holm-engine/holm/rules/trade"
)

func armoury(t *testing.T) (*holmtest.World, *holmtest.Player) {
	t.Helper()
	w := holmtest.New(t, holmtest.Config{
		Packs: []game.Pack{gear.Pack, crafting.Pack, quests.Pack, trade.Pack},
		Files: map[string]string{"defs/a.toml": `
[stat.damage]
[creature.knight]
[item.scrap]
[item.medal]
[item.chip]
chip = true
[item.sword]
wear = "hand"
stats = { damage = 10 }
roll = { damage = 50 }
main_stat = "damage"
sockets = 1
[recipe.scrap]
needs = { sword = 1 }
makes = { scrap = 1 }
[quest.arm]
auto = true
reward = { medal = 1 }
stage = [
  { name = "own", text = "Own two.", gather = { sword = 2 } },
  { name = "give", text = "Give one.", gather = { sword = 1 }, talk = "knight" },
]`, "scripts/a.lua": `
holm.command("improve", function(a)
  local bag = a:bag()
  holm.gear.sharpen(a, bag[1])
  holm.gear.sharpen(a, bag[3])
  holm.gear.set_chip(a, bag[4], bag[5])
end)
holm.command("melt", function(a) holm.crafting.craft(a, "scrap", 1) end)
holm.command("edges", function(a)
  local edges = ""
  for _, e in ipairs(a:bag()) do
    if e:proto():name() == "sword" then edges = edges .. holm.gear.sharpness(e) .. "/" .. #holm.gear.chips(e) .. " " end
  end
  a:tell("Edges: " .. edges .. ".")
end)`},
	})
	t.Cleanup(w.WantBalanced)
	ada := w.Join("ada")
	w.Spawn("knight", 3, 2)
	return w, ada
}

func TestARecipeTakesThePlainestIngredient(t *testing.T) {
	w, ada := armoury(t)
	ada.Give("sword", 4)
	ada.Give("chip", 1)
	ada.Say("/improve")
	ada.Say("/melt")
	w.Run(2 * time.Second)
	ada.Say("/edges")
	ada.WantTold("Edges: 1/0 1/0 0/1 .")
}

func TestAQuestCountsWhatIsWornButDoesNotTakeIt(t *testing.T) {
	_, ada := armoury(t)
	ada.Give("sword", 1)
	ada.UseItem("sword")
	ada.Give("sword", 1)
	ada.WantTold("Give one.")
	ada.Exec(func(a game.Actor) error { return a.Bag()[0].Consume(1) })
	ada.Use("knight")
	ada.Choose("Quest")
	ada.WantItems("sword", 1)
	ada.WantItems("medal", 0)
}

func TestAnOfferCannotBeHandedInOrMelted(t *testing.T) {
	w, ada := armoury(t)
	bob := w.Join("bob")
	ada.Give("sword", 2)
	ada.Act("bob", "Trade")
	bob.Press("trade.request", "Trade")
	ada.Say("/melt")
	ada.Press("trade", "Offer Sword")
	ada.Press("trade", "Offer Sword")
	ada.Press("trade", "Accept")
	w.Run(2 * time.Second)
	ada.WantTold("You stop crafting.")
	ada.Use("knight")
	ada.Choose("Quest")
	ada.WantPage("Give one.")
	bob.Press("trade", "Accept")
	bob.WantItems("sword", 2)
	for _, item := range []string{"sword", "scrap", "medal"} {
		if n := goodstest.Holds(ada, item); n != 0 {
			t.Errorf("ada has %d of %s", n, item)
		}
	}
}
