//go:build !js

package farming_test

import (
	"slices"
	"strings"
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

// field returns the state of wheat after each of some spans, and when it ends. Its farmer stays, or leaves the land to unload.
func field(t *testing.T, away bool, spans ...time.Duration) (seen []string) {
	files := doctest.Files(t, "farming")
	files["defs/farming.toml"] = strings.Replace(files["defs/farming.toml"], `"2m"`, `"251s"`, 1)
	var grow game.Timer
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{farming.Pack}, Files: files, Extra: []game.Pack{{Name: "test", Register: func(r *game.Registry) {
		grow = farming.From(r).Grow()
	}}}})
	ada := w.Join("ada")
	id := w.Spawn("wheat", 3, 2)
	var sown time.Duration
	w.Exec("field", func(z game.Zone) error { sown = z.Now(); return nil })
	for _, span := range spans {
		if away {
			ada.Leave()
		}
		w.Run(span)
		w.Exec("field", func(z game.Zone) error {
			if _, loaded := z.Find(id); loaded == away {
				t.Errorf("away is %v, and loaded is %v", away, loaded)
			}
			return nil
		})
		if away {
			ada = w.Join("ada")
		}
		w.Exec("field", func(z game.Zone) error {
			wheat, _ := z.Find(id)
			state := wheat.State()
			if left, growing := wheat.Remaining(grow); growing {
				state += " until " + (z.Now() + left - sown).String()
			}
			seen = append(seen, state)
			return nil
		})
	}
	ada.Use("wheat")
	if ada.WantItems("grain", 3); ada.Sees("wheat") {
		t.Error("the harvest left the wheat")
	}
	return seen
}

func TestACropInUnloadedLandGrowsToTheTick(t *testing.T) {
	const span = 100 * time.Second
	for _, spans := range [][]time.Duration{{span, span, span}, {3 * span}} {
		watched, unwatched := field(t, false, spans...), field(t, true, spans...)
		if !slices.Equal(watched, unwatched) || len(spans) > 1 && !strings.HasPrefix(watched[1], "green until 4m1") {
			t.Errorf("it was %q watched, and %q unwatched", watched, unwatched)
		}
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
