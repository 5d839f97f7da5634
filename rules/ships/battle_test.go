//go:build !js

package ships_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/ai"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/spells"
)

const weapons = "ships.weapons"

func TestFromAttackToScoop(t *testing.T) {
	all := files(t, "[loot.pirate]\ndrops = [{ item = \"lens\" }]", "[creature.pirate]\n", "[creature.pirate]\nloot = \"pirate\"\nrespawn = \"3s\"\n")
	w := launch(t, holmtest.Config{Files: all, Forgetful: true})
	pirate := w.spawn("pirate", 40, 0)
	bob := w.join("bob")
	w.ada.Click("pirate")
	for i := 0; i < 20 && !w.ada.Sees("crate"); i++ {
		w.Run(time.Second)
	}
	bob.Click("crate")
	bob.WantTold("not yours")
	w.ada.Click("crate")
	w.Run(4 * time.Second)
	w.ada.WantTold("Scooped: 3 × Scrap, Lens.")
	want(t, "the empty crate is seen", w.ada.Sees("crate"), false)
	var cargo int
	w.with(pirate, func(a game.Actor) { cargo = len(a.Bag()) })
	want(t, "stacks aboard the pirate who came back", cargo, 1)
}

func TestFiringGivesItsReasons(t *testing.T) {
	w := start(t, "", "rocket = 10", "rocket = 1", "[combat]\n", "[combat]\nrest_regen = 0\n")
	ada, hulk := w.ada, w.spawn("hulk", 20, 0)
	w.spawn("asteroid", 0, 10)
	ada.Press(weapons, "Fire Laser")
	ada.WantTold("Pick a target first.")
	ada.Select("asteroid")
	ada.Press(weapons, "Fire Laser")
	ada.WantTold("That cannot be harmed.")
	ada.Select("hulk")
	ada.Press(weapons, "Fire Laser")
	ada.WantTold("That is out of range.")
	ada.Press(weapons, "Fire Rack")
	want(t, "damage before the missile arrives", w.lost(hulk), 0)
	// The rack is now the first weapon, and must not get the laser's cooldown.
	w.turn("laser", false)
	ada.Press(weapons, "Fire Rack")
	ada.WantTold("Rack is not ready.")
	w.Run(4 * time.Second)
	want(t, "damage", w.lost(hulk), 20)
	ada.Press(weapons, "Fire Rack")
	ada.WantTold("out of ammunition: Rocket")
	w.turn("rack", false)
	ada.Click("hulk")
	ada.WantTold("You have no weapon switched on.")
}

func TestShotsAndCriticals(t *testing.T) {
	w := start(t, "[stat.shots]\nper_weapon = true\n[stat.critical]\nper_weapon = true", "damage = 8,", "damage = 8, shots = 3, critical = 100,")
	hulk := w.spawn("hulk", 10, 0)
	w.ada.Select("hulk")
	w.ada.Press(weapons, "Fire Laser")
	want(t, "damage", w.lost(hulk), 3*16)
	want(t, "a critical floats up", slices.Contains(w.ada.Floats(), "16!"), true)
}

func TestAShipFiresAsItFlies(t *testing.T) {
	w := start(t, "", "[combat]\n", "[combat]\nrest_regen = 0\n")
	hulk := w.spawn("hulk", 10, 0)
	w.turn("rack", false)
	w.ada.Click("hulk")
	w.ada.FlyTo(-40, 0)
	before := w.lost(hulk)
	w.Run(2 * time.Second)
	want(t, "damage from out of range", w.lost(hulk), before)
	w.ada.FlyTo(0, 0)
	want(t, "it fires again in range", w.lost(hulk) > before, true)
	w.ada.Press(weapons, "Cease fire")
	before = w.lost(hulk)
	w.Run(2 * time.Second)
	want(t, "damage after ceasing fire", w.lost(hulk), before)
}

func TestAMissileChasesUntilItsFuelIsSpent(t *testing.T) {
	for speed, damage := range map[int]int64{10: 20, 40: 0} {
		t.Run(fmt.Sprint("at speed ", speed), func(t *testing.T) {
			w := start(t, "", "speed = 5,", fmt.Sprintf("speed = %d,", speed), "[creature.missile]\n", "[creature.missile]\nfuel = \"3s\"\n")
			hulk, between := w.spawn("hulk", 20, 0), w.spawn("pirate", 5, 0)
			w.ada.Select("hulk")
			w.ada.Press(weapons, "Fire Rack")
			want(t, "the missile is seen", w.ada.Sees("missile"), true)
			w.Restart()
			w.with(hulk, func(a game.Actor) { a.WalkTo(a.Zone().Point(200, 200)) })
			w.Run(3200 * time.Millisecond)
			want(t, "damage", w.lost(hulk), damage)
			want(t, "damage to one in its way", w.lost(between), 0)
			w.Exec("sol", func(z game.Zone) error {
				want(t, "things in the system", len(z.Near(z.Point(0, 0), 1000)), 3)
				return nil
			})
		})
	}
}

func TestAMissileWithStatsCanBeShotDown(t *testing.T) {
	w := start(t, "", `devices = ["laser"],`, `devices = ["rack"],`, "[creature.missile]\n", "[creature.missile]\nhealth = 1\nstats = { health = 1 }\n", "speed = 25", "speed = 8")
	w.with(w.spawn("pirate", 14, 0), func(a game.Actor) {
		ada, _ := a.Zone().Find(w.ada.ID())
		want(t, "firing", w.c.Fire(a, w.stats.Weapons(a)[0], game.Actor{Entity: ada}), nil)
	})
	w.ada.Select("missile")
	w.ada.Press(weapons, "Fire Laser")
	w.Run(3 * time.Second)
	want(t, "damage", w.lost(w.ada.ID()), 0)
	want(t, "the missile is seen", w.ada.Sees("missile"), false)
}

func TestAnAsteroidHurtsWhatItHits(t *testing.T) {
	w := start(t, "")
	w.with(w.spawn("asteroid", -10, 0), func(a game.Actor) { a.Drift(20, 0) })
	w.Run(time.Second)
	want(t, "damage", w.lost(w.ada.ID()), 15)
	w.Run(15 * time.Second)
	want(t, "damage after resting", w.lost(w.ada.ID()), 0)
}

func TestADockedShipMendsAndCannotFight(t *testing.T) {
	docks := game.Pack{Name: "docks", Register: func(r *game.Registry) {
		r.OnDock("port", func(game.Actor, game.Entity) error { return nil })
	}}
	w := launch(t, holmtest.Config{Files: files(t, "[object.port]"), Packs: []game.Pack{docks}})
	w.spawn("hulk", 10, 0)
	w.spawn("port", 3, 0)
	w.ada.Exec(func(a game.Actor) error { return w.c.Damage(combat.Hit{Victim: a, Amount: 5}) })
	w.ada.Dock("port")
	w.ada.Select("hulk")
	w.ada.Press(weapons, "Fire Laser")
	w.ada.WantTold("You cannot do that now.")
	w.ada.Act("rocket", "Jettison")
	w.ada.WantTold("only in flight")
	w.Run(9 * time.Second)
	want(t, "damage", w.lost(w.ada.ID()), 0)
}

func TestJettisonedCargoIsAnyonesAsFarAsItFits(t *testing.T) {
	w := start(t, "[stat.hold]", "health = 90,", "health = 90, hold = 30,", "[item.scrap]\n", "[item.scrap]\nweight = 1\n")
	bob := w.join("bob")
	bob.Give("scrap", 17)
	w.ada.Give("scrap", 30)
	w.ada.Act("rocket", "Jettison")
	w.ada.Act("scrap", "Jettison")
	w.Crash()
	bob.Click("crate")
	bob.WantTold("Scooped: 10 × Rocket, 13 × Scrap.")
	bob.Click("crate")
	bob.WantTold("too heavy")
	w.ada.Click("crate")
	w.ada.WantItems("scrap", 17)
}

func TestADeadPilotWakesInTheStartingShip(t *testing.T) {
	w := start(t, "", "[ships]\n", "[ships]\nlose_ship = true\n")
	w.fit("lens")
	w.ada.Exec(func(a game.Actor) error { w.c.WakeAt(a, w.port); return w.c.Kill(a, game.Actor{}) })
	w.ada.WantTold("Your Dart is destroyed.")
	want(t, "the cargo is seen", w.ada.Sees("crate"), true)
	w.Crash()
	w.ada.Say("/respawn")
	w.ada.WantAt("sol", -200, 0)
	want(t, "the new ship", w.fitted(), "dart laser rack dish")
	now, full := w.ada.Health()
	want(t, "whole, with its hull", now == full && full > 90, true)
	w.ada.WantItems("rocket", 0)
}

func TestAPirateFightsWithItsDevices(t *testing.T) {
	all := files(t, "", "[creature.pirate]\n", "[creature.pirate]\naggro = 30\nleash = 200\n", "[combat]\n", "[combat]\nfight_back = false\n")
	w := launch(t, holmtest.Config{Files: all, Packs: []game.Pack{ai.Pack}})
	w.spawn("pirate", 28, 0)
	w.Run(5 * time.Second)
	want(t, "its laser hits", slices.Contains(w.ada.Floats(), "8"), true)
}

func TestAShipCastsAsItFlies(t *testing.T) {
	all := files(t, "[stat.boost]\n[buff.burn]\nduration = \"1m\"\nstats = { boost = 50 }\n[spell.burn]\nknown = true\ncast_time = \"1s\"\nbuffs = [\"burn\"]")
	w := launch(t, holmtest.Config{Files: all, Packs: []game.Pack{spells.Pack}})
	w.with(w.ada.ID(), func(a game.Actor) { a.WalkTo(a.Zone().Point(500, 0)) })
	w.ada.Say("/cast burn")
	w.Run(1500 * time.Millisecond)
	want(t, "speed", w.handling().Speed, 15)
	w.with(w.ada.ID(), func(a game.Actor) { want(t, "still flying", a.Walking(), true) })
}

// BenchmarkBattle is a second in which a thousand ships, in pairs, each fire a laser at the other.
func BenchmarkBattle(b *testing.B) {
	w := start(b, "[creature.rebel]\nside = \"rebels\"\nship = { hull = \"dart\", devices = [\"laser\", \"screen\"] }",
		"health = 90,", "health = 90000000,", `devices = ["laser"],`, `devices = ["laser", "screen"],`)
	var last game.ID
	for i := range 500 {
		x, y := i%25*40-500, i/25*40-400
		one, other := w.spawn("pirate", x, y), w.spawn("rebel", x+10, y)
		last = one
		w.with(one, func(a game.Actor) {
			foe, _ := a.Zone().Find(other)
			want(b, "engaging", w.c.Engage(a, game.Actor{Entity: foe}), nil)
			want(b, "engaging", w.c.Engage(game.Actor{Entity: foe}, a), nil)
		})
	}
	for b.Loop() {
		w.Run(time.Second)
	}
	w.with(last, func(a game.Actor) { want(b, "still fighting", w.c.Fighting(a), true) })
}

func TestAShipThatReplacesALostOneYieldsNothingToSell(t *testing.T) {
	w := start(t, "[item.chip]\nchip = true", "[ships]\n", "[ships]\nlose_ship = true\n", "[item.dish]\n", "[item.dish]\nsockets = 1\n")
	ada := w.ada
	ada.Exec(func(a game.Actor) error { w.c.WakeAt(a, w.port); return w.c.Kill(a, game.Actor{}) })
	ada.Say("/respawn")
	w.Restart()
	w.fit("lens")
	ada.Give("chip", 1)
	ada.Exec(func(a game.Actor) error {
		return w.gear.SetChip(a, named(w.stats.Equipment(a), "dish"), named(a.Bag(), "chip"))
	})
	ada.Open(fitting)
	ada.Press(fitting, "Fitted: Laser")
	ada.Press(fitting, "Take out")
	ada.WantTold("Laser was on loan, and goes back.")
	ada.Give("barge", 1)
	ada.Act("barge", "Board")
	ada.WantTold("Dart was on loan, and goes back.")
	for item, count := range map[string]int64{"dart": 0, "laser": 0, "rack": 0, "dish": 0, "lens": 1, "chip": 1} {
		ada.WantItems(item, count)
	}
	w.WantBalanced()
}

func TestAnAttackLeavesAnOrbitOfItsVictimAlone(t *testing.T) {
	w := start(t, "")
	hulk := w.spawn("hulk", 60, 0)
	w.ada.Orbit("hulk", 8)
	w.ada.Click("hulk")
	w.Run(8 * time.Second)
	want(t, "her course", w.ada.Course(), "orbit")
	want(t, "the hulk is hit", w.lost(hulk) > 0, true)
}
