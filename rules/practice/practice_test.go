//go:build !js

package practice_test

import (
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/practice"
)

func TestBlowsTeach(t *testing.T) {
	var fights *combat.Rules
	var skills []game.Skill
	w := stage.New(t, "practice", holmtest.Config{
		Forgetful: true, Packs: []game.Pack{practice.Pack}, Files: map[string]string{"defs/pvp.toml": "[combat]\npvp = true\n"},
		Extra: []game.Pack{{Name: "test", Register: func(r *game.Registry) { fights, skills = combat.From(r), r.Skills() }}},
	})
	ada, bo := w.Join("Ada"), w.Join("Bo")
	strike := func(hit combat.Hit) {
		ada.Exec(func(a game.Actor) error {
			hit.Victim.Entity, _ = a.Zone().Find(bo.ID())
			hit.Attacker = a
			hit.Weapon, _ = a.Worn("hand")
			return fights.Damage(hit)
		})
	}
	strike(combat.Hit{Amount: 1})
	ada.Give("axe", 1)
	ada.UseItem("axe")
	bo.Give("shield", 1)
	bo.UseItem("shield")
	strike(combat.Hit{Amount: 1})
	strike(combat.Hit{Amount: 1, Missed: true})
	bo.Exec(func(a game.Actor) error { return fights.Damage(combat.Hit{Victim: a, Amount: 1}) })
	w.Restart()
	// The skills are axes, blocking, brawling and toughness.
	xp := func(a game.Actor) (all [4]int64) {
		for i, s := range skills {
			all[i] = a.XP(s)
		}
		return all
	}
	stage.Want(t, "Ada's", stage.Ask(ada, xp), [4]int64{3, 0, 2, 0})
	stage.Want(t, "Bo's", stage.Ask(bo, xp), [4]int64{0, 4, 0, 2})
}
