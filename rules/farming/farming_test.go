//go:build !js

package farming_test

import (
	"slices"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/farming"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
)

// start has ada till (3, 2).
func start(t *testing.T, forgetful bool) (*holmtest.World, *holmtest.Player) {
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{farming.Pack}, Files: doctest.Files(t, "farming"), Forgetful: forgetful, Extra: goodstest.Tiles("wall")})
	ada := w.Join("ada")
	ada.Give("hoe", 1)
	ada.UseItem("hoe")
	ada.Pick("farming.till", 3, 2)
	return w, ada
}

func TestTillSowAndHarvest(t *testing.T) {
	w, ada := start(t, true)
	ada.Pick("farming.till", 3, 2)
	ada.WantTold("Soil is in the way")
	ada.Say("/lay wall 2 3")
	ada.Pick("farming.till", 2, 3)
	ada.WantTold("only on: Grass")
	ada.Use("soil")
	ada.WantTold("no seed")
	ada.Give("bean", 1)
	ada.Give("wheat_seed", 1)
	ada.Use("soil")
	ada.Press("farming.sow", "Sow Beans")
	ada.WantItems("bean", 0)
	ada.Use("beans")
	ada.WantTold("It will be ripe in")
	w.Restart()
	w.Run(10 * time.Second)
	ada.Use("beans")
	ada.WantItems("bean", 2)
	ada.WantState("beans", "bare")
	w.Run(5 * time.Second)
	ada.Use("soil")
	ada.WantItems("bean", 4)
	if ada.Act("soil", "Level"); ada.Sees("soil") || ada.Sees("beans") {
		t.Error("levelling left the field")
	}
}

func TestACropGrowsTheSameUnwatched(t *testing.T) {
	// grow returns the time at which the wheat is first seen ripe.
	grow := func(away bool) (age time.Duration) {
		w, ada := start(t, false)
		ada.Give("wheat_seed", 1)
		ada.Use("soil")
		if away {
			ada.Leave()
		}
		w.Run(110 * time.Second)
		if away {
			ada = w.Join("ada")
		}
		ada.WantState("wheat", "green")
		for ripe := false; !ripe && age < 3*time.Minute; {
			ada.Exec(func(a game.Actor) error {
				age = a.Zone().Now()
				ripe = slices.ContainsFunc(a.Zone().Near(a.Place(), 1), func(e game.Entity) bool { return e.State() == "ripe" })
				return nil
			})
		}
		ada.Use("wheat")
		if ada.WantItems("grain", 3); ada.Sees("wheat") {
			t.Error("the harvest left the wheat")
		}
		return age
	}
	// Looking takes a few ticks, so the two may look at different moments.
	if watched, unwatched := grow(false), grow(true); (watched - unwatched).Abs() > 300*time.Millisecond {
		t.Errorf("it was ripe at %v watched, and at %v unwatched", watched, unwatched)
	}
}

func TestBadDefinitions(t *testing.T) {
	const field = "[item.i]\n[object.s]\n[farming]\nsoil = 's'\ntool = 'i'\n[object.p]\n"
	goodstest.WantProblems(t, "farming",
		"[item.i]\n[farming]\ntool = 'i'", "both soil and tool",
		"[item.i]\n[object.p]\ncrop = { seed = 'i', time = '1s', gives = { i = 1 } }", "no soil",
		field+"crop = { seed = 'i', time = '1s', gives = { i = 1 } }", "nothing to grow through",
		field+"states = [{ name = 'a' }, { name = 'b' }]\ncrop = { seed = 'i', time = '1s', gives = { i = 1 }, again = 'b' }", "no unripe state",
	)
}
