//go:build !js

package loot_test

import (
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/loot"
)

func TestPage(t *testing.T) {
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{loot.Pack}, Files: doctest.Files(t, "loot"), Forgetful: true})
	ada := w.Join("ada")
	ada.Give("opal", 24)
	ada.Say("/search")
	ada.WantTold("when there is room")
	w.Crash()
	ada.Drop("opal", 0)
	if n := ada.Items("coin"); n < 2 || n > 6 {
		t.Errorf("ada found %d coins", n)
	}
}

func TestOdds(t *testing.T) {
	var l *loot.Rules
	w := holmtest.New(t, holmtest.Config{
		Files: map[string]string{"defs/a.toml": doctest.Files(t, "loot")["defs/loot.toml"]},
		Extra: []game.Pack{{Name: "test", Register: func(r *game.Registry) { l = loot.From(r) }}},
	})
	got := map[string]int64{}
	w.Exec("field", func(z game.Zone) error {
		for range 4000 {
			drops, err := l.Draw(z, "bandit")
			if err != nil {
				return err
			}
			for _, d := range drops {
				got[d.Item.Name()] += d.Count
			}
		}
		return nil
	})
	for item, want := range map[string]int64{"coin": 16000, "opal": 750, "ruby": 250} {
		if got[item] < want*3/4 || got[item] > want*5/4 {
			t.Errorf("4,000 rolls gave %d %s, not about %d", got[item], item, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	goodstest.WantProblems(t, "loot",
		"[loot.a]\ndrops = [{ table = \"b\" }]\n[loot.b]\none_of = [{ table = \"a\" }]", `a.toml:1: the loot table "a" rolls itself`,
		"[item.x]\n[loot.a]\ndrops = [{ item = \"x\", count = 1000000 }]", "a.toml:2: the loot table",
		"[item.x]\n[loot.a]\ndrops = [{ item = \"x\", count = 3, up_to = 2 }]", "a.toml:3: up_to is below",
		"[loot.a]\ndrops = [{ chance = 3 }]", "a.toml:2: this line drops nothing",
		"[loot.a]\ndrops = [{ item = \"x\" }]", `a.toml:2: no item is named "x"`)
}
