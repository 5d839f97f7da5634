//go:build !js

package stations_test

import (
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/internal/stage"
)

const window = "stations"

const things = `
[[system.sol.thing]]
id = "port"
is = "port"
at = [20, 0]
period = "1m"
[[system.sol.thing]]
id = "outpost"
is = "outpost"
at = [-40, 0]
[[system.vega.thing]]
id = "port"
is = "port"
at = [-80, 0]

[item.barge]
hull = { turret = 2 }
stats = { health = 190, speed = 20, turn = 90, radar = 60 }
price = 100
[item.pouch]
container = { slots = 2 }
`

func start(t *testing.T, forgetful bool, more map[string]string, packs ...string) (stage.World, *holmtest.Player) {
	t.Helper()
	w := stage.Space(t, append(packs, "shops", "stations"), holmtest.Config{Forgetful: forgetful},
		doctest.Files(t, "stations"), map[string]string{"defs/base.toml": things}, more)
	return w, w.Join("ada")
}

func docked(p *holmtest.Player) string {
	return stage.Ask(p, func(a game.Actor) string {
		if at, is := a.Docked(); is {
			return at.Proto().Name()
		}
		return ""
	})
}

// arm fits a laser.
func arm(p *holmtest.Player) {
	p.Give("laser", 1)
	p.Dock("port")
	p.Click("laser")
	p.FlyTo(0, 0)
}

func hull(p *holmtest.Player) int64 { now, _ := p.Health(); return now }

func TestADockedShipIsSafeAndUnseen(t *testing.T) {
	w, ada := start(t, true, nil)
	bob := w.Join("bob")
	stage.Want(t, "seen in flight", bob.Sees("ada"), true)
	ada.Open(window)
	ada.Press(window, "Dock at Port")
	w.Until("docked", func() bool { return docked(ada) == "port" })
	ada.WantVar("last_port", game.Text("Port"))
	for _, upset := range []func(){func() {}, w.Restart, w.Crash, func() { ada.Leave(); w.Settle(); w.Join("ada") }} {
		upset()
		ada.Say("/hit 50")
		stage.Want(t, "docked at", docked(ada), "port")
		stage.Want(t, "seen", bob.Sees("ada"), false)
		stage.Want(t, "hull", hull(ada), 100)
		ada.WantPanel(window, "Welcome to the port.")
	}
	ada.Close(window)
	ada.Act("port", "Station")
	ada.Press(window, "Bar")
	ada.WantTold("full of pirates")
	ada.Press(window, "Undock")
	stage.Want(t, "seen outside", bob.Sees("ada"), true)
	stage.Want(t, "lines in the window", len(ada.Panel(window)), 0)
	ada.Say("/undock")
	ada.WantTold("You are not docked.")
}

func TestTheShopAndFittingAreOnlyInside(t *testing.T) {
	w, ada := start(t, false, nil)
	ada.Give("coin", 10)
	ada.Give("laser", 1)
	ada.Click("laser")
	ada.WantTold("Dock at a station first.")
	ada.Use("port")
	stage.Want(t, "lines of the shop, from outside", len(ada.Panel("shops")), 0)

	ada.Dock("port")
	ada.Press(window, "Fitting")
	ada.Press("ships.fitting", "Fit Laser")
	ada.WantItems("laser", 0)
	ada.Press(window, "Shop")
	ada.Press("shops", "Buy for 2 coins")
	ada.WantItems("fuel", 1)
	w.Say(ada, "/undock")
	stage.Want(t, "lines of the shop, after leaving", len(ada.Panel("shops")), 0)
	ada.Dock("outpost")
	w.WantNo(ada, window, "Shop")
}

func TestWarehousesTakeNoShips(t *testing.T) {
	w, ada := start(t, false, map[string]string{"scripts/more.lua": `
holm.command("junk", function(pilot)
  local _, why = holm.stations.hangar(pilot, pilot:docked()):give(holm_fuel, 1)
  pilot:tell(why)
end)
holm_fuel = holm.item("fuel")`})
	ada.Give("fuel", 30)
	ada.Give("pouch", 1)
	ada.Exec(func(a game.Actor) error { return goodstest.First(a, "pouch").Give(lookup(a, "barge"), 1) })
	ada.Dock("port")
	ada.Press(window, "Store Pouch")
	ada.WantTold("The warehouse takes no ships.")
	ada.Say("/junk")
	ada.WantTold("The hangar takes only ships.")
	ada.Fill(window, "Other", "12")
	ada.Press(window, "Store Fuel")
	ada.WantItems("fuel", 18)
	w.Crash()

	ada.Dock("outpost")
	w.WantNo(ada, window, "Take Fuel")
	ada.Travel("vega:gate")
	stage.Want(t, "lines in the window, after travel", len(ada.Panel(window)), 0)
	ada.Dock("port")
	ada.Press(window, "Take Fuel")
	ada.WantItems("fuel", 30)
}

func TestAStoreOutlastsItsName(t *testing.T) {
	w, ada := start(t, false, nil)
	ada.Give("fuel", 30)
	ada.Dock("outpost")
	ada.Press(window, "Store Fuel")
	files := doctest.Files(t, "stations")
	renamed := strings.Replace(files["defs/stations.toml"], `store = "frontier"`, `store = "rim"`, 1)
	stage.Want(t, "problems", w.Reload(map[string]string{"defs/stations.toml": renamed}), "")
	w.Restart()
	w.WantNo(ada, window, "Take Fuel")
	stage.Want(t, "problems", w.Reload(files), "")
	ada.Press(window, "Take Fuel")
	ada.WantItems("fuel", 30)
}

func lookup(a game.Actor, name string) game.Proto { p, _ := a.Zone().Lookup(name); return p }

func TestChangingShip(t *testing.T) {
	w, ada := start(t, false, nil)
	ada.Give("fuel", 7)
	ada.Dock("port")
	ada.Give("barge", 5)
	ada.WantTold("Barge is in your hangar.")
	ada.WantItems("barge", 1)
	ada.Press(window, "Store Barge")
	ada.WantTold("The warehouse takes no ships.")
	ada.Press(window, "Hangar")
	ada.Press(window, "Board Barge")
	ada.WantPanel(window, "You fly: Barge")
	ada.WantPanel(window, "Board Dart")
	ada.WantItems("fuel", 7)
	stage.Want(t, "speed", stage.Ask(ada, func(a game.Actor) int { return a.Handling().Speed }), 20)

	// The one that is unloaded stays in the hold, and the one that waited there takes its place.
	ada.Press(window, "Unload Dart")
	w.Restart()
	ada.WantItems("dart", 1)
	ada.WantItems("barge", 0)
	ada.Press(window, "Unload Barge")
	ada.Press(window, "Shop")
	ada.Press("shops", "Sell")
	ada.Press("shops", "Sell for 50 coins")
	ada.WantItems("coin", 50)
}

func TestRepair(t *testing.T) {
	_, ada := start(t, false, nil)
	ada.Say("/hit 61")
	ada.Say("/repair")
	ada.WantTold("Dock at a station first.")
	ada.Dock("port")
	stage.Want(t, "hull after docking", hull(ada), 59)
	ada.Press(window, "Repair for 21 coins")
	ada.WantTold("That costs 1 coin, and you have 0.")
	ada.Give("coin", 5)
	ada.Press(window, "Repair")
	stage.Want(t, "hull for 5 coins", hull(ada), 69)
	ada.Give("coin", 20)
	ada.Press(window, "Repair for 16 coins")
	ada.WantItems("coin", 4)
	ada.Say("/repair")
	ada.WantTold("Your hull is whole.")
	ada.Say("/undock")
	ada.Say("/hit 25")
	stage.Want(t, "hull behind a charged shield", hull(ada), 95)
}

func TestTheDeadWakeWhereTheyLastDocked(t *testing.T) {
	w, ada := start(t, false, nil)
	ada.Dock("port")
	for _, place := range []string{"sol:gate", "vega:gate"} {
		ada.Travel(place)
		w.Run(5 * time.Second)
		ada.Say("/hit 500")
		w.Say(ada, "/respawn")
		stage.Want(t, "docked at", docked(ada), "port")
		stage.Want(t, "system", stage.Ask(ada, func(a game.Actor) string { return a.Zone().Name() }), "sol")
	}
}

func TestOneWhoFoughtMustWait(t *testing.T) {
	w, ada := start(t, false, map[string]string{
		"defs/stations.toml":   "[stations]\nwait = \"10s\"\n[object.port]\nstation = {}\n[object.outpost]\n[creature.drone]\nstats = { damage = 1 }",
		"scripts/stations.lua": `holm.command("in", function(pilot) local _, why = pilot:dock_at(pilot:zone():placed("port")) pilot:tell(why or "In.") end)`,
	})
	arm(ada)
	w.Spawn("drone", 1, 0)
	ada.Click("drone")
	w.Run(500 * time.Millisecond)
	ada.Select("port")
	ada.Say("/in")
	ada.WantTold("You have been fighting. Port will let you in after")
	w.Run(10 * time.Second)
	ada.Say("/in")
	ada.WantTold("In.")
}

func TestMistakes(t *testing.T) {
	goodstest.WantProblems(t, "stations",
		"[object.port]\nstation = { repair = -1 }", "repair",
		"[stations]\nhangar = 25", "24")
	w, _ := start(t, false, nil)
	problems := w.Reload(map[string]string{"scripts/more.lua": `holm.stations.service("crate", "Bar", function() end)`})
	stage.Want(t, problems, strings.Contains(problems, "crate is not a station"), true)
}
