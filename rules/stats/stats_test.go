//go:build !js

package stats_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/stats"
)

func TestTotalsFollowGearAndSkills(t *testing.T) {
	var fighting game.Skill
	w := holmtest.New(t, holmtest.Config{
		Packs: []game.Pack{stats.Pack}, Files: doctest.Files(t, "stats"), Forgetful: true,
		Extra: []game.Pack{{Name: "probe", Register: func(r *game.Registry) { fighting = r.Skill("fighting") }}},
	})
	ada := w.Join("ada")
	ada.Open("stats.sheet")
	want := func(sheet, body string) {
		t.Helper()
		var is string
		ada.Exec(func(a game.Actor) error {
			now, full := a.Health()
			is = fmt.Sprint(now, "/", full, " ", a.Pace())
			return nil
		})
		if shown := strings.Join(ada.Panel("stats.sheet"), "|"); !strings.Contains(shown, sheet) || is != body {
			t.Fatalf("the sheet shows %q and the body is %q, not %q and %q", shown, is, sheet, body)
		}
	}
	wear := func(item string) { ada.Give(item, 1); ada.UseItem(item) }
	want("Bare hands|Damage: 1", "100/100 240ms")
	wear("ring")
	want("Bare hands|Damage: 3", "120/120 120ms")
	wear("sword")
	wear("dagger")
	want("Sword|Damage: 8|Dagger|Damage: 5|Stats|Armour: 1\nSpeed: 100%", "120/120 120ms")
	ada.Act("ring", "Switch off")
	ada.Exec(func(a game.Actor) error { a.AddXP(fighting, 500); return nil })
	ada.Say("/train")
	ada.WantTold("Armour: 3")
	w.Crash()
	want("Sword|Damage: 8|Dagger|Damage: 5|Stats|Armour: 3|Skills|Fighting: level 3", "120/120 240ms")
	if tip := ada.Tooltip("dagger"); tip != "Dagger\n+1 Armour\nDamage: 3" {
		t.Errorf("the dagger's tooltip is %q", tip)
	}
	if problems := w.Reload(map[string]string{"defs/more.toml": "[item.cap]\nstats = { armor = 1 }"}); !strings.Contains(problems, `more.toml:2`) {
		t.Errorf("a misspelt stat gave %q", problems)
	}
}
