// Package practice has skills grow with each blow that is landed or taken. Gathering, crafting,
// spells and kills give experience by their own packs.
package practice

import (
	"fmt"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/stats"
)

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "practice", Register: register}

type lesson = []game.Pair[game.Skill, int64]

type settings struct {
	Unarmed lesson `min:"1" max:"1000000" doc:"Experience for a blow landed with no weapon, by skill."`
	Struck  lesson `min:"1" max:"1000000" doc:"Experience for a blow taken, by skill."`
}

type itemKeys struct {
	Trains lesson `min:"1" max:"1000000" doc:"Experience by skill: for each blow landed with a weapon, or taken in other gear."`
}

func register(r *game.Registry) {
	cfg, items, gear := game.Settings(r, "practice", settings{}), game.Fields[itemKeys](r, game.Items), stats.From(r)
	trains := func(item game.Entity) lesson {
		keys, _ := items.Of(item.Proto())
		return keys.Trains
	}
	combat.From(r).OnHit(func(hit combat.Hit) error {
		// Hunger and traps teach nothing, and nor does beating what cannot be hurt.
		if hit.Missed || hit.Amount+hit.Absorbed == 0 || !hit.Attacker.Exists() {
			return nil
		}
		if hit.Weapon.Exists() {
			learn(hit.Attacker, trains(hit.Weapon))
		} else if hit.Spell == "" {
			learn(hit.Attacker, cfg.Unarmed)
		}
		learn(hit.Victim, cfg.Struck)
		for _, item := range gear.Equipment(hit.Victim) {
			if !gear.IsWeapon(item.Proto()) {
				learn(hit.Victim, trains(item))
			}
		}
		return nil
	})
}

func learn(a game.Actor, l lesson) {
	if !a.IsPerson() {
		return
	}
	for _, xp := range l {
		before := a.Level(xp.Key)
		if a.AddXP(xp.Key, xp.Value); a.Level(xp.Key) > before {
			a.Float(fmt.Sprintf("%s %d!", xp.Key.Title(), a.Level(xp.Key)), game.TintGain)
		}
	}
}
