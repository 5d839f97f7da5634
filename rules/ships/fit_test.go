//go:build !js

package ships_test

import (
	"errors"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
)

const fitting = "ships.fitting"

func TestFittingThroughThePanel(t *testing.T) {
	w := start(t, "[item.maser]\ndevice = \"turret\"\nweapon = true")
	ada := w.ada
	want(t, "the starting ship", w.fitted(), "dart laser rack dish")
	want(t, "its handling", w.handling(), game.Handling{Radius: 1, Speed: 10, Turn: 180, Radar: 70})
	ada.Give("screen", 1)
	ada.Give("dish", 1)
	ada.Give("maser", 1)
	ada.Open(fitting)

	ada.Press(fitting, "Empty turret slot")
	ada.Press(fitting, "Fit Screen")
	ada.WantTold("Screen goes in the shield slot, not the turret slot.")
	ada.Press(fitting, "Empty turret slot")
	ada.Press(fitting, "Fit Dish")
	ada.WantTold("Every radar slot is taken.")
	ada.Press(fitting, "Fit Screen")
	ada.WantTold("Screen is ready.")
	ada.WantGauge("ships.status", "Shield", 40)

	ada.Press(fitting, "Fitted: Laser")
	ada.Press(fitting, "Fit Dish")
	ada.WantTold("not the turret slot")
	ada.WantItems("laser", 0)
	ada.Press(fitting, "Fit Maser")
	ada.WantItems("laser", 1)
	ada.WantPanel("ships.weapons", "Fire Maser")

	ada.Press(fitting, "Fitted: Dish")
	ada.Press(fitting, "Switch off")
	ada.WantPanel(fitting, "radar 30")
	w.Crash()
	want(t, "radar with the dish off", w.handling().Radar, 30)
	ada.Press(fitting, "Take out")
	ada.WantItems("dish", 2)
	want(t, "what is fitted", w.fitted(), "dart maser rack screen")
	ada.WantItems("rocket", 10)
}

func TestEachWeaponKeepsItsOwnStats(t *testing.T) {
	w := start(t, `
[skill.gunnery]
stats = { damage = 1 }
[item.chip]
chip = true
stats = { damage = 5, masking = 7 }
`, "[item.laser]\n", "[item.laser]\nmain_stat = \"damage\"\nsockets = 1\n")
	w.fit("laser", "lens")
	w.ada.Give("chip", 1)
	w.ada.Exec(func(a game.Actor) error {
		laser := w.stats.Weapons(a)[0]
		if err := w.gear.Sharpen(a, laser); err != nil {
			return err
		}
		return w.gear.SetChip(a, laser, named(a.Bag(), "chip"))
	})
	var got [3][2]int64
	w.with(w.ada.ID(), func(a game.Actor) {
		for i, weapon := range w.stats.Weapons(a) {
			got[i] = [2]int64{w.stats.WithWeapon(a, weapon, "damage"), w.stats.WithWeapon(a, weapon, "range")}
		}
	})
	want(t, "damage and range", got, [3][2]int64{{8 + 1 + 5 + 3, 17}, {23, 27}, {11, 17}})
	want(t, "the chip's masking", w.handling().Masking, 7)
}

func TestBoarding(t *testing.T) {
	w := start(t, "[stat.hold]\n[bag]\nmax_weight = 10\n[skill.piloting]\n[item.ark]\nhull = { turret = 1 }\nrequires = { piloting = 5 }",
		"health = 990", "health = 990, hold = 20", "[item.scrap]\n", "[item.scrap]\nweight = 1\n")
	ada := w.ada
	ada.Give("ark", 1)
	ada.Act("ark", "Board")
	ada.WantTold("You need Piloting level 5.")
	ada.Give("barge", 1)
	ada.Act("barge", "Board")
	want(t, "the new ship", w.fitted(), "barge")
	want(t, "its speed", w.handling().Speed, 5)
	w.fit("dish")
	ada.WantTold("Barge has no radar slot.")

	w.with(ada.ID(), func(a game.Actor) {
		dart := named(a.Bag(), "dart")
		want(t, "the smith takes out a device", w.gear.RemoveChip(a, dart, dart.Bag()[0]) != nil, true)
		want(t, "cargo goes in a hull", dart.Receive(named(a.Bag(), "rocket")) != nil, true)
	})
	ada.Give("scrap", 25)
	ada.Act("dart", "Board")
	ada.WantTold("Your cargo would not fit: the hold would have 25 of 10.")
	ada.Act("scrap", "Jettison")
	ada.Act("dart", "Board")
	w.Restart()
	want(t, "the old ship", w.fitted(), "dart laser rack dish")
	ada.WantItems("barge", 1)
}

func TestAShipWithNoHoldIsNotBottomless(t *testing.T) {
	w := start(t, "[stat.hold]\n[item.ingot]\nstack = 50\nweight = 2\n")
	w.ada.Exec(func(a game.Actor) error {
		ingot, _ := a.Zone().Lookup("ingot")
		_, refused := a.Zone().Try(func() error { return a.Give(ingot, 1) })
		want(t, "refused", refused, true)
		return nil
	})
}

func TestSwitchingRepairsNothing(t *testing.T) {
	w := start(t, "", "shield = 40,", "shield = 40, health = 100,", "[combat]\n", "[combat]\ncalm_time = \"1m\"\n")
	w.fit("screen")
	w.ada.Exec(func(a game.Actor) error { return w.c.Damage(combat.Hit{Victim: a, Amount: 140}) })
	w.fit("lens")
	w.ada.WantTold("You cannot refit in a fight.")
	w.turn("screen", false)
	w.Run(2200 * time.Millisecond)
	w.turn("screen", true)
	want(t, "hull lost, with its share rounded down", w.lost(w.ada.ID()), 101)
	w.ada.WantGauge("ships.status", "Shield", 0)
	w.Run(2 * time.Second)
	w.ada.WantGauge("ships.status", "Shield", 4)
}

func TestAChangedGameLosesNoDevice(t *testing.T) {
	w := start(t, "")
	w.fit("laser")
	pirate := w.spawn("pirate", 50, 0)
	want(t, "problems", w.Reload(files(t, "", "turret = 2", "turret = 1", `devices = ["laser"]`, `devices = ["screen"]`)), "")
	want(t, "what still works", w.fitted(), "dart laser rack dish")
	w.ada.Open(fitting)
	w.ada.WantPanel(fitting, "No slot: Laser")
	var shield int64
	w.with(pirate, func(a game.Actor) { _, shield = w.c.Shield(a) })
	want(t, "the pirate's new shield", shield, 40)
}

func TestAShipCountsForNothingOnLand(t *testing.T) {
	w := start(t, "")
	bob := w.Join("bob")
	_, onLand := bob.Health()
	want(t, "the HUD on land", len(bob.Panel("ships.weapons")), 0)
	bob.Travel("sol:start")
	_, inSpace := bob.Health()
	want(t, "the hull's health", inSpace-onLand, 90)
	bob.WantItems("rocket", 10)
}

func TestADeviceKeepsItsRollItsEdgeAndItsChip(t *testing.T) {
	w := start(t, "[item.chip]\nchip = true\nstats = { radar = 7 }",
		"stats = { radar = 40 }", "stats = { radar = 400 }\nroll = { radar = 50 }\nmain_stat = \"radar\"\nsockets = 1")
	const hull = 30
	rolled := w.handling().Radar - hull
	want(t, "the roll is within half of 400", rolled >= 200 && rolled <= 600, true)
	w.with(w.join("bob").ID(), func(a game.Actor) { want(t, "two dishes are alike", a.Handling().Radar-hull == rolled, false) })
	w.ada.Give("chip", 1)
	w.ada.Exec(func(a game.Actor) error {
		dish := named(w.stats.Equipment(a), "dish")
		return errors.Join(w.gear.Sharpen(a, dish), w.gear.SetChip(a, dish, named(a.Bag(), "chip")))
	})
	worked := hull + rolled + rolled/10 + 7
	want(t, "radar after the smith's work", w.handling().Radar, worked)
	w.turn("dish", false)
	want(t, "radar with the dish off", w.handling().Radar, hull)

	w.ada.Exec(func(a game.Actor) error { ship, _ := w.s.Hull(a); return w.s.Unfit(a, named(ship.Bag(), "dish")) })
	w.Crash()
	w.ada.Act("dish", "Fit")
	want(t, "radar with the dish fitted again", w.handling().Radar, worked)
}
