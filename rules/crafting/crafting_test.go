//go:build !js

package crafting_test

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/crafting"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
)

const window = "crafting"

func start(t *testing.T, more string, forgetful bool) (*holmtest.World, *holmtest.Player) {
	t.Helper()
	files := doctest.Files(t, "crafting")
	files["defs/crafting.toml"] += more
	files["scripts/more.lua"] = `holm.crafting.on_gather(function(a, item, count) a:tell("Gathered " .. count) end)`
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{crafting.Pack}, Files: files, Forgetful: forgetful})
	t.Cleanup(w.WantBalanced)
	return w, w.Join("ada")
}

func TestGathering(t *testing.T) {
	w, ada := start(t, "", false)
	w.Spawn("vein", 3, 2)
	mine := func() { ada.Use("vein"); w.Run(1500 * time.Millisecond) }
	mine()
	ada.WantTold("You need a tool: Pick.")
	ada.Give("pick", 24)
	mine()
	ada.WantTold("Your bag is full.")
	ada.Drop("pick", 0)
	mine()
	ada.WantTold("Gathered 2")
	w.Crash()
	mine()
	ada.WantState("vein", "spent")
	mine()
	ada.WantTold("nothing left")
	ada.WantItems("ore", 4)
	w.Restart()
	w.Run(20 * time.Second)
	ada.WantState("vein", "rich")
}

func TestGatheredThingVanishes(t *testing.T) {
	w, ada := start(t, "[object.heap]\ngather = { loot = \"heap\", regrow = \"2s\" }\n[loot.heap]\ndrops = [{ item = \"bar\" }]", true)
	w.Spawn("heap", 3, 2)
	ada.Use("heap")
	ada.WantItems("bar", 1)
	gone := !ada.Sees("heap")
	if w.Run(2 * time.Second); !gone || !ada.Sees("heap") {
		t.Error("the heap did not go and come back")
	}
}

func TestRecipe(t *testing.T) {
	w, ada := start(t, "", true)
	ada.Open(window)
	ada.WantPanel(window, "Hammer (missing), Anvil (not in reach)")
	ada.Press(window, "Make one")
	ada.WantTold("You need a tool: Hammer.")
	ada.Give("hammer", 1)
	ada.Press(window, "Make one")
	ada.WantTold("You need: 2 × Ore.")
	ada.Give("ore", 7)
	ada.Press(window, "Make one")
	ada.WantTold("You must stand by: Anvil.")
	w.Spawn("anvil", 3, 2)
	ada.Use("anvil")
	ada.Press(window, "Make all (3)")
	w.Run(time.Second)
	ada.WantItems("ore", 7)
	w.Crash()
	w.Run(2 * time.Second)
	ada.WantItems("bar", 1)
	ada.WantTold("Fresh from the anvil: Bar")
	ada.WalkTo(2, 4)
	w.Run(2 * time.Second)
	ada.WantTold("You stop crafting. You must stand by")
	ada.WantItems("ore", 5)
	ada.WantItems("hammer", 1)
	ada.Exec(func(a game.Actor) error { return a.Travel(a.Zone().Cell(2, 2, 0)) })
	ada.Use("anvil")
	ada.Press(window, "Make all (2)")
	w.Run(4500 * time.Millisecond)
	ada.WantItems("bar", 3)
}

func TestFullBagAndLostRecipeLoseNothing(t *testing.T) {
	w, ada := start(t, "", false)
	w.Spawn("anvil", 3, 2)
	ada.Give("hammer", 23)
	ada.Give("ore", 3)
	ada.Use("anvil")
	ada.Press(window, "Make one")
	w.Run(3 * time.Second)
	ada.WantTold("Your bag is full.")
	ada.Press(window, "Make one")
	w.Reload(map[string]string{"defs/crafting.toml": "[item.ore]\nstack = 20\n[object.anvil]"})
	w.Run(3 * time.Second)
	ada.WantTold("You do not know that recipe.")
	ada.WantItems("ore", 3)
}

func TestSecretRecipeNeedsItsScrollAndLevel(t *testing.T) {
	w, ada := start(t, `
[item.scroll]
recipe = "pick"
[recipe.pick]
needs = { bar = 1 }
makes = { pick = 1 }
secret = true
skill = "smithing"
level = 2
[recipe.practice]
title = "Practice"
needs = { ore = 1 }
makes = { bar = 1 }
skill = "smithing"
xp = 200`, false)
	ada.Give("scroll", 2)
	ada.Give("ore", 1)
	ada.UseItem("scroll")
	ada.UseItem("scroll")
	ada.WantTold("know that recipe already")
	ada.WantItems("scroll", 1)
	ada.Open(window)
	for _, recipe := range []string{"Pick", "Practice", "Pick"} {
		ada.Press(window, recipe)
		ada.Press(window, "Make one")
		w.Run(1100 * time.Millisecond)
	}
	ada.WantTold("You need Smithing level 2.")
	ada.WantItems("pick", 1)
}

func TestMistakes(t *testing.T) {
	goodstest.WantProblems(t, "crafting",
		"[item.x]\n[recipe.a]\nneeds = {}\nmakes = { x = 1 }", "a.toml:2: the recipe \"a\" must need something",
		"[item.x]\n[recipe.a]\nneeds = { x = -1 }\nmakes = { x = 1 }", "a.toml:3:",
		"[item.x]\n[recipe.a]\nneeds = { x = 1 }\nmakes = { x = 1 }\nxp = 3", "without a skill",
		"[item.x]\n[object.a]\ngather = { gives = { x = 1 }, spent = \"bare\" }", `a.toml:3: a has no state "bare"`)
}
