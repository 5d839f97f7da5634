//go:build !js

package stations_test

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/stage"
)

// These are the other packs, in space and at stations.

const career = `
[item.ore]
stack = 50
[item.plate]
[object.rock]
space = { radius = 2 }
action = "Mine"
reach = 8
use_time = "1s"
gather = { gives = { ore = 1 }, tools = ["laser"], uses = 4, regrow = "10s", again = true }
[recipe.plate]
needs = { ore = 2 }
makes = { plate = 1 }
station = "port"

[achievement.miner]
count = "gathers"
goal = 4

[quest.survey]
giver = "port"
reward = { coin = 9 }
[[quest.survey.stage]]
name = "fit"
text = "Get a laser."
gather = { laser = 1 }
[[quest.survey.stage]]
name = "look"
text = "Pass the gate."
reach = "sol:gate"
within = 3
[[quest.survey.stage]]
name = "back"
text = "Come back."
talk = "port"
`

func TestMiningAndCrafting(t *testing.T) {
	w, ada := start(t, false, map[string]string{"defs/career.toml": career}, "crafting", "quests", "achievements")
	w.Spawn("rock", 0, 5)
	ada.Use("rock")
	ada.WantTold("You need a tool: Laser.")
	arm(ada)

	// Clicking on and on is no faster than letting it run.
	ada.Use("rock")
	ada.Use("rock")
	w.Run(300 * time.Millisecond)
	ada.WantItems("ore", 2)
	ada.FlyTo(0, 200)
	ada.WantTold("You stop gathering. That is too far away.")
	ada.FlyTo(0, 10)
	ada.Use("rock")
	w.Run(3 * time.Second)
	ada.WantItems("ore", 4)
	ada.WantTold("Miner")
	stage.Want(t, "the spent rock is seen", ada.Sees("rock"), false)
	w.Restart()
	w.Until("the rock is back", func() bool { return ada.Sees("rock") })

	ada.Approach("port", 0)
	ada.Open("crafting")
	ada.Press("crafting", "Make one")
	ada.WantTold("You must be at: Port.")
	ada.Dock("port")
	ada.Press(window, "Craft")
	ada.Press("crafting", "Make all")
	w.Run(2500 * time.Millisecond)
	ada.WantItems("plate", 2)
}

func TestNobodyMinesFromAStation(t *testing.T) {
	w, ada := start(t, false, map[string]string{"defs/career.toml": career}, "crafting", "quests", "achievements")
	w.Spawn("rock", -40, 8)
	ada.Give("laser", 1)
	ada.Use("rock")
	ada.Exec(func(a game.Actor) error { at, _ := a.Zone().Placed("outpost"); return a.DockAt(at) })
	w.Run(3 * time.Second)
	ada.WantItems("ore", 1)
	ada.WantTold("Undock first.")
}

func TestAStationGivesQuests(t *testing.T) {
	w, ada := start(t, false, map[string]string{"defs/career.toml": career}, "crafting", "quests", "achievements")
	ada.Use("port")
	stage.Want(t, "choices from outside", len(ada.Choices()), 0)
	ada.Dock("port")
	ada.Give("laser", 1)
	ada.Click("laser")
	ada.Press(window, "Talk")
	ada.Choose("New quest")
	ada.Choose("I will do it")
	ada.WantTold("Pass the gate.")
	// It does not stop there, and is near for a tenth of a second.
	ada.FlyTo(30, 0)
	w.Run(2 * time.Second)
	ada.FlyTo(200, 0)
	ada.WantTold("Come back.")
	ada.Dock("port")
	ada.Press(window, "Talk")
	ada.Choose("Quest: Survey")
	ada.WantItems("coin", 9)
}

func TestTradeInFlightAndInside(t *testing.T) {
	w, ada := start(t, false, nil, "trade")
	bob := w.Join("bob")
	ada.Give("fuel", 5)
	swap := func() {
		t.Helper()
		bob.Press("trade.request", "Trade")
		ada.Fill("trade", "Other", "1")
		ada.Press("trade", "Offer Fuel")
		ada.Press("trade", "Accept")
	}
	bob.FlyTo(0, 9)
	ada.Act("bob", "Trade")
	swap()
	bob.Press("trade", "Accept")
	bob.WantItems("fuel", 1)

	ada.Dock("outpost")
	bob.Approach("outpost", 0)
	bob.Say("/trade ada")
	bob.WantTold("Nobody of that name is near you.")
	bob.Dock("outpost")
	w.Run(3 * time.Second)
	ada.Press(window, "Pilots")
	ada.Press(window, "Trade with bob")
	swap()
	bob.Press("trade", "Accept")
	bob.WantItems("fuel", 2)

	w.Run(3 * time.Second)
	ada.Say("/trade bob")
	swap()
	w.Say(bob, "/undock")
	w.Settle()
	ada.WantTold("The trade is off.")
	ada.WantItems("fuel", 3)
}

func TestPartiesMailAndChests(t *testing.T) {
	w, ada := start(t, false, map[string]string{"defs/more.toml": `
[parties]
share_within = 100
[creature.drone]
stats = { damage = 1 }
health = 1
[achievement.ace]
count = "kills"
[object.cache]
space = { radius = 2 }
container = { slots = 2 }
`, "scripts/more.lua": `
holm.command("ace", function(pilot) pilot:tell(tostring(holm.achievements.earned(pilot, "ace"))) end)
holm.command("forward", function(pilot, name) holm.mail.send(pilot, name, "Fuel.", { pilot:bag()[1] }) end)`}, "parties", "mail", "achievements")
	bob, cyd := w.Join("bob"), w.Join("cyd")
	for _, name := range []string{"bob", "cyd"} {
		w.Say(ada, "/party invite "+name)
		w.Say(w.Join(name), "/party accept")
	}
	bob.FlyTo(0, 80)
	cyd.Dock("outpost")
	arm(ada)
	w.Spawn("drone", 1, 0)
	ada.Click("drone")
	w.Run(2 * time.Second)
	bob.WantTold("Ace")
	cyd.Say("/ace")
	cyd.WantTold("false")

	ada.Give("fuel", 3)
	w.Spawn("cache", 30, 30)
	ada.Use("cache")
	ada.Press("containers.open", "Store Fuel")
	bob.Use("cache")
	bob.Press("containers.open", "Take Fuel")
	w.Say(bob, "/forward cyd")
	// A window on something outside closes on docking, however near that is.
	w.Spawn("cache", -40, 2)
	bob.FlyTo(-40, 3)
	bob.Use("cache")
	bob.WantPanel("containers.open", "")
	bob.Dock("outpost")
	stage.Want(t, "lines of the cache's window", len(bob.Panel("containers.open")), 0)
	cyd.Open("mail.inbox")
	w.Settle()
	w.Press(cyd, "mail.inbox", "From bob")
	w.Press(cyd, "mail.inbox", "Take items")
	cyd.WantItems("fuel", 3)
}
