//go:build !js

package locks_test

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
)

const more = `
[combat]
pvp = true
[stat.damage]
start = 10
[object.planks]
[build.planks]
object = "planks"
[build.door]
object = "door"
[build.chest]
object = "chest"
[build.dig]
on = ["wall"]
tile = "grass"
[item.gem]
[item.pouch]
container = { slots = 2 }
`

const cursor = "building.place"

func build(p *holmtest.Player, plan string, cells ...[2]int) {
	p.Open("building")
	p.Press("building", plan)
	for _, c := range cells {
		p.Pick(cursor, c[0], c[1])
	}
}

// house has ada build and lock this, and stand at a. Its corners are open, and R is a solid tile.
//
//	 3456
//	4 ##
//	5Da.R
//	6 ##
func house(t *testing.T) (w *holmtest.World, ada, bob *holmtest.Player) {
	files := doctest.Files(t, "locks")
	files["defs/more.toml"] = more
	files["holm.toml"] = "packs = ['locks', 'building', 'combat', 'bodies', 'gods']\ndirections = 8\n[player]\nlooks = ['hero']"
	w = holmtest.New(t, holmtest.Config{Files: files, Forgetful: true, Extra: goodstest.Tiles("wall")})
	ada, bob = w.Join("ada"), w.Join("bob")
	ada.Say("/lay wall 6 5")
	ada.WalkTo(4, 5)
	build(ada, "Planks", [2]int{5, 4}, [2]int{5, 6}, [2]int{4, 4}, [2]int{4, 6})
	build(ada, "Door", [2]int{3, 5})
	ada.Give("lock", 1)
	ada.Act("door", "Fit lock")
	ada.WantItems("key", 1)
	ada.WantItems("lock", 0)
	return w, ada, bob
}

func TestALockedDoorProtectsWhoeverIsInside(t *testing.T) {
	w, ada, bob := house(t)
	w.Restart()
	bob.Use("door")
	bob.WantTold("It is locked")
	bob.Act("door", "Unlock")
	bob.WantTold("no key")

	ada.Give("gem", 1)
	ada.Drop("gem", 1)
	bob.WalkTo(3, 4)
	bob.Step(game.DownRight)
	bob.WantAt("field", 3, 4)
	bob.Use("gem")
	bob.WantTold("too far")
	bob.Act("ada", "Attack")
	w.Run(3 * time.Second)
	if now, full := ada.Health(); now != full {
		t.Errorf("ada was hurt through a corner: %d of %d", now, full)
	}

	bob.WalkTo(3, 4)
	build(bob, "Demolish", [2]int{4, 4})
	bob.WantTold("locked room")
	bob.Pick(cursor, 3, 5)
	bob.WantTold("lock off first")
	bob.WalkTo(7, 5)
	build(bob, "Dig", [2]int{6, 5})
	bob.WantTold("locked room")

	ada.Act("door", "Unlock")
	bob.Pick(cursor, 6, 5)
	bob.Use("gem")
	bob.WantItems("gem", 1)
	bob.Act("ada", "Attack")
	w.Run(3 * time.Second)
	if now, full := ada.Health(); now == full {
		t.Error("ada cannot be hurt even with the house open")
	}
}

func TestALockedDoorProtectsABody(t *testing.T) {
	w, ada, bob := house(t)
	ada.Give("gem", 1)
	ada.Leave()
	w.Crash()
	bob.WalkTo(3, 4)
	bob.Act("ada", "Rob")
	if bob.Panel("bodies.rob") != nil {
		t.Fatal("the body was robbed through a corner")
	}
	bob.Use("door")
	bob.WantTold("It is locked")

	ada = w.Join("ada")
	ada.Use("door")
	ada.Leave()
	bob.Act("ada", "Rob")
	bob.Press("bodies.rob", "Gem")
	bob.WantItems("gem", 1)
}

func TestAWalkingGodNeedsNoKey(t *testing.T) {
	_, _, bob := house(t)
	bob.SetRole("admin")
	bob.Use("door")
	bob.WantState("door", "closed")
	bob.Say("/god walk")
	bob.Use("door")
	bob.WantState("door", "open")
}

func TestOneWhoIsShutInOrHasAKeyMayDemolish(t *testing.T) {
	_, ada, bob := house(t)
	ada.Use("door")
	bob.WalkTo(3, 5)
	ada.Use("door")
	ada.WantTold("bob is in the way")
	bob.WalkTo(5, 5)
	ada.WalkTo(2, 5)
	ada.Use("door")
	build(bob, "Demolish", [2]int{5, 6})
	bob.Step(game.Down)
	bob.WantAt("field", 5, 6)

	bob.Step(game.Down)
	build(bob, "Planks", [2]int{5, 6})
	build(bob, "Demolish", [2]int{5, 6})
	bob.WantTold("locked room")
	ada.WalkTo(4, 3)
	build(ada, "Demolish", [2]int{4, 4})
	ada.Step(game.Down)
	ada.WantAt("field", 4, 4)
}

func TestKeysAreCopiedAndFitOneLock(t *testing.T) {
	_, ada, bob := house(t)
	ada.Act("key", "Copy key")
	ada.WantTold("You need a blank")
	bob.Give("key", 1)
	bob.Use("door")
	bob.WantTold("It is locked")
	bob.Drop("key", 1)

	ada.Use("door")
	ada.Use("key")
	ada.Act("key", "Copy key")
	ada.WalkTo(1, 5)
	ada.Drop("key", 1)
	build(ada, "Chest", [2]int{1, 6})
	ada.Give("lock", 1)
	ada.Act("chest", "Fit lock")
	ada.Use("door")
	ada.Use("door")
	ada.WantState("door", "open") // The copy is all that she has for it.
	ada.Use("door")

	bob.Use("key")
	bob.Give("pouch", 1)
	bob.Exec(func(a game.Actor) error { return goodstest.First(a, "pouch").Receive(goodstest.First(a, "key")) })
	bob.Use("chest")
	bob.WantTold("It is locked")
	ada.Use("chest")
	ada.WantPanel("containers.open", "slots")
	bob.Use("door")
	bob.WantState("door", "open")

	bob.Act("door", "Remove lock")
	bob.WantItems("lock", 1)
	bob.Act("door", "Fit lock")
	ada.Use("door")
	ada.WantTold("It is locked")
}

func TestBadDefinitions(t *testing.T) {
	goodstest.WantProblems(t, "locks",
		"[object.a]\ndoor = true", "a door needs two states",
		"[item.k]\nstack = 2\n[item.l]\nlock = { key = 'k' }", "because it stacks",
	)
}
