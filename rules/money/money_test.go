//go:build !js

package money_test

import (
	"math"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/money"
)

func TestPage(t *testing.T) {
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{money.Pack}, Files: doctest.Files(t, "money"), Forgetful: true})
	ada := w.Join("ada")
	ada.Give("gold", 2000)
	ada.Say("/rest")
	ada.WantTold("inn: 1,250 gold.")
	w.Crash()
	ada.Say("/rest")
	ada.WantTold("That costs 1,250 gold, and you have 750.")
	ada.WantItems("gold", 750)
	goodstest.WantProblems(t, "money", "[money]\nitem = \"gild\"\n[item.gold]", `a.toml:2: no item is named "gild"`)
}

func TestAmountsCannotOverflow(t *testing.T) {
	var m *money.Rules
	w := holmtest.New(t, holmtest.Config{
		Files: map[string]string{"defs/a.toml": "[item.coin]\nstack = 100"},
		Extra: []game.Pack{{Name: "test", Register: func(r *game.Registry) { m = money.From(r) }}},
	})
	ada := w.Join("ada")
	for _, n := range []int64{-1, math.MinInt64, 1<<53 + 1, math.MaxInt64} {
		_, times := m.Times(n, 2)
		_, sum := m.Sum(n, 2)
		ada.Exec(func(a game.Actor) error {
			if times == nil || sum == nil || m.Pay(a, n) == nil || m.Earn(a, n) == nil {
				t.Errorf("%d was not refused", n)
			}
			return nil
		})
	}
	if _, err := m.Times(1<<32, 1<<32); err == nil {
		t.Error("a product that wraps round to 0 was not refused")
	}
	if n, err := m.Times(1_000_000, 10_000); n != 10_000_000_000 || err != nil {
		t.Errorf("got %d, %v", n, err)
	}
	ada.WantItems("coin", 0)
	ada.Exec(func(a game.Actor) error { return m.Earn(a, 25_600) })
	ada.WantItems("coin", 2400)
	if n := goodstest.Holds(ada, "coin"); n != 25_600 {
		t.Errorf("with what waits, ada has %d", n)
	}
}
