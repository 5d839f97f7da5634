//go:build !js

package makers_test

import (
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/makers"
)

func TestWorkShowsItsMakerAndStacksOnlyWithTheirs(t *testing.T) {
	files := doctest.Files(t, "makers")
	files["scripts/a.lua"] = `holm.command("make", function(a, recipe) holm.crafting.craft(a, recipe, 2) end)`
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{makers.Pack}, Files: files, Forgetful: true})
	ada, bob := w.Join("ada"), w.Join("bob")
	for _, recipe := range []string{"arrow", "plank"} {
		for _, p := range []*holmtest.Player{ada, bob} {
			p.Give("log", 3)
			p.Say("/make " + recipe)
		}
		w.Run(2500 * time.Millisecond)
	}
	for _, item := range []string{"log", "arrow", "plank"} {
		bob.Drop(item, 0)
		ada.Use(item)
	}
	w.Restart()
	ada.Exec(func(a game.Actor) error {
		var got []string
		for _, stack := range a.Bag() {
			got = append(got, strings.TrimSpace(stack.Title()+" "+a.Describe(stack)))
		}
		if got, want := strings.Join(got, "; "), "Log; Arrow Made by ada; Plank; Arrow Made by bob"; got != want {
			t.Errorf("ada has %q, not %q", got, want)
		}
		return nil
	})
	ada.WantItems("arrow", 20)
	ada.WantItems("plank", 8)
	goodstest.WantProblems(t, "makers", "[object.wall]\nunsigned = true", "unsigned")
}
