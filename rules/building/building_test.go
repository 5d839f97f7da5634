//go:build !js

package building_test

import (
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/building"
	"github.com/holm-engine/holm/rules/containers"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/makers"
	"github.com/holm-engine/holm/rules/towns"
)

const cursor = "building.place"

// start has ada, at (2, 2) with a hammer and wood, choose a plan. The column at x = 5 is the king's road.
func start(t *testing.T, plan string) (*holmtest.World, *holmtest.Player) {
	files := doctest.Files(t, "building")
	files["scripts/land.lua"] = doctest.Files(t, "land")["scripts/land.lua"]
	files["defs/chest.toml"] = "[build.chest]\nobject = \"chest\"\n[object.chest]\ncontainer = { slots = 2 }"
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{building.Pack, makers.Pack, containers.Pack}, Files: files, Forgetful: true, Extra: goodstest.Tiles("rock")})
	ada := w.Join("ada")
	ada.Give("hammer", 1)
	ada.Give("wood", 10)
	choose(ada, plan)
	return w, ada
}

func choose(p *holmtest.Player, plan string) {
	p.Open("building")
	p.Press("building", plan)
}

func TestBuildingAndDemolishing(t *testing.T) {
	w, ada := start(t, "Floor")
	ada.Pick(cursor, 3, 2)
	ada.Pick(cursor, 3, 2)
	ada.WantTold("Floor is in the way")
	choose(ada, "Plank wall")
	ada.Pick(cursor, 3, 2)
	w.Restart()
	ada.WantItems("wood", 7)
	if tip := ada.Tooltip("plank_wall"); !strings.Contains(tip, "Made by ada") {
		t.Errorf("the wall's tip is %q", tip)
	}
	ada.Step(game.Right)
	ada.WantAt("field", 2, 2)

	bob := w.Join("bob")
	bob.Act("plank_wall", "Demolish")
	bob.WantTold("You need a tool: Hammer")
	choose(ada, "Demolish")
	ada.Pick(cursor, 3, 2)
	if ada.WantItems("wood", 8); ada.Sees("plank_wall") || !ada.Sees("floor") {
		t.Error("demolishing did not take the wall and leave the floor")
	}
	if ada.Press(cursor, "Done"); ada.Panel(cursor) != nil {
		t.Error("the cursor stayed")
	}
}

func TestABadPlaceIsRefusedWithAReason(t *testing.T) {
	w, ada := start(t, "Plank wall")
	w.Join("bob").WalkTo(2, 4)
	ada.Pick(cursor, 1, 2)
	for _, c := range []struct {
		x, y int
		why  string
	}{
		{2, 4, "bob is in the way"}, {2, 2, "ada is in the way"}, {1, 2, "Plank wall is in the way"}, {0, 2, "stands between"},
		{2, 6, "too far"}, {5, 2, "king's road"}, {2, -1, "will not bear"}, {1 << 24, 2, "edge of the world"}, {2, -1 << 30, "edge of the world"},
	} {
		if ada.Fits(cursor, c.x, c.y) {
			t.Errorf("the preview allows (%d, %d)", c.x, c.y)
		}
		ada.Pick(cursor, c.x, c.y)
		ada.WantTold(c.why)
	}
	ada.WantItems("wood", 8)
	if ada.WalkTo(3, 2); !ada.Fits(cursor, 6, 2) {
		t.Error("the preview did not follow a step")
	}
	ada.Drop("wood", 7)
	ada.Pick(cursor, 4, 2)
	ada.WantTold("You need: 2 × Wood")
}

func TestATownKeepsItsLand(t *testing.T) {
	w := stage.New(t, "towns", holmtest.Config{
		Packs: []game.Pack{building.Pack, towns.Pack},
		Files: map[string]string{"defs/fence.toml": "[build.fence]\nobject = 'fence'\n[object.fence]"},
	})
	ada, bob := w.Join("ada"), w.Join("bob")
	ada.Give("wood", 30)
	w.Say(ada, "/town found Oakham")
	choose(ada, "Fence")
	ada.Pick(cursor, 3, 3)
	if choose(bob, "Fence"); bob.Fits(cursor, 4, 2) || !ada.Fits(cursor, 4, 2) {
		t.Error("the previews do not show whose land it is")
	}
	bob.Pick(cursor, 4, 2)
	bob.WantTold("That land belongs to Oakham.")
	if bob.Act("fence", "Demolish"); !bob.Sees("fence") {
		t.Error("a stranger took the town's fence down")
	}
}

func TestWorkThatTakesTimeIsCheckedAgainAtItsEnd(t *testing.T) {
	w, ada := start(t, "Bed")
	bob := w.Join("bob")
	ada.Pick(cursor, 3, 2)
	ada.Pick(cursor, 3, 3)
	ada.WantTold("still at work")
	bob.Step(game.Right)
	w.Run(2 * time.Second)
	ada.WantTold("You stop working. bob is in the way")
	ada.Pick(cursor, 3, 3)
	ada.WantItems("wood", 10)
	w.Restart()
	w.Run(2 * time.Second)
	ada.WantItems("wood", 6)
	ada.Act("bed", "Demolish")
	ada.WantItems("wood", 6)
	w.Run(2 * time.Second)
	ada.WantItems("wood", 8)
}

func TestAChestIsNotDemolishedWithThingsInIt(t *testing.T) {
	_, ada := start(t, "Chest")
	ada.Pick(cursor, 3, 2)
	ada.Act("chest", "Open")
	ada.Press("containers.open", "Store Wood")
	ada.Act("chest", "Demolish")
	ada.WantTold("Empty it first")
}

func TestDigging(t *testing.T) {
	w, ada := start(t, "Dig")
	ada.Say("/lay rock 3 2")
	ada.Give("pick", 1)
	ada.Pick(cursor, 3, 2)
	ada.Pick(cursor, 3, 2)
	ada.WantTold("only on: Rock")
	w.Restart()
	ada.WantItems("stone", 2)
	ada.Step(game.Right)
	ada.WantAt("field", 3, 2)
}

func TestBadDefinitions(t *testing.T) {
	goodstest.WantProblems(t, "building",
		"[build.a]", "give it one of object and tile",
		"[object.o]\n[item.i]\n[build.a]\nobject = 'o'\ngives = { i = 1 }", "without end",
		"[build.a]\ntile = 'grass'\non = ['grass']", "into itself",
		"[build.a]\ntile = 'grass'\nfloor = true", "remove floor",
	)
}
