// Package measure follows the figures that achievements, leaderboards and hints are about.
package measure

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/building"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/crafting"
	"github.com/holm-engine/holm/rules/internal/needs"
	living "github.com/holm-engine/holm/rules/needs"
	"github.com/holm-engine/holm/rules/quests"
)

// Max is the greatest figure, which Lua still holds exactly.
const Max = 1_000_000_000_000_000

// Keys are the keys of a definition that counts something.
type Keys struct {
	Count string       `oneof:"kills crafts gathers builds needs quests level xp script" default:"script" doc:"What it counts."`
	Of    []game.Proto `kind:"creature item object" doc:"The creatures, items or objects that count for kills, crafts, gathers or builds. Left out, all do."`
	Skill game.Skill   `doc:"The skill whose level or xp counts. Left out, all are summed."`
	Need  string       `ref:"need" doc:"The need that counts, each time it is met. Left out, all do."`
	Quest string       `ref:"quest" doc:"The quest that counts, each time it is finished. Left out, each different quest counts once."`
}

// Add returns a sum that stays between 0 and [Max].
func Add(a, b int64) int64 { return min(max(a+min(max(b, -Max), Max), 0), Max) }

// Check complains of keys that do not go together.
func (k Keys) Check(r *game.Registry, at game.Origin) {
	fits := map[string]func(game.Proto) bool{
		"kills": game.Proto.IsCreature, "crafts": game.Proto.IsItem, "gathers": game.Proto.IsItem,
		"builds": func(p game.Proto) bool { return !p.IsItem() && !p.IsCreature() },
	}[k.Count]
	switch {
	case len(k.Of) > 0 && fits == nil:
		at.Key("of").Complain(`of does nothing here; set count to "kills", "crafts", "gathers" or "builds"`)
	case k.Skill != (game.Skill{}) && k.Count != "level" && k.Count != "xp":
		at.Key("skill").Complain(`skill does nothing here; set count to "level" or "xp"`)
	case k.Quest != "" && k.Count != "quests":
		at.Key("quest").Complain(`quest does nothing here; set count to "quests"`)
	case k.Need != "" && k.Count != "needs":
		at.Key("need").Complain(`need does nothing here; set count to "needs"`)
	case k.Count == "needs" && !r.Uses("needs"):
		at.Key("count").Complain(`nobody has needs in this game; add "needs" to packs in holm.toml`)
	case k.Count == "builds" && !r.Uses("building"):
		at.Key("count").Complain(`nothing can be built in this game; add "building" to packs in holm.toml`)
	case k.Count == "kills" && !needs.Combat(r):
		at.Key("count").Complain(`nothing can be killed in this game; add "combat" to packs in holm.toml`)
	}
	for i, p := range k.Of {
		if p != (game.Proto{}) && r.Defines(p.Name()) && fits != nil && !fits(p) {
			at.Key("of").Index(i).Complain("%q cannot be counted among %s; kills are of creatures, builds of objects, and the rest of items", p.Name(), k.Count)
		}
	}
}

// Watch calls add when something that counts has happened, or reach with the whole figure when that may have changed.
func (k Keys) Watch(r *game.Registry, add, reach func(player game.Actor, n int64) error) {
	some := func(a game.Actor, p game.Proto, n int64) error {
		if !a.IsPlayer() || len(k.Of) > 0 && !slices.Contains(k.Of, p) {
			return nil
		}
		return add(a, n)
	}
	switch k.Count {
	case "kills":
		combat.From(r).OnCredit(func(a, victim game.Actor) error {
			if victim.IsPlayer() {
				return nil
			}
			return some(a, victim.Proto(), 1)
		})
	case "crafts":
		crafting.From(r).OnCraft(some)
	case "gathers":
		crafting.From(r).OnGather(some)
	case "builds":
		building.From(r).OnBuild(func(a game.Actor, _ string, _ game.Place, thing game.Entity) error {
			if !thing.Exists() {
				return nil
			}
			return some(a, thing.Proto(), 1)
		})
	case "needs":
		living.From(r).OnRestore(func(a game.Actor, need string) error {
			if !a.IsPlayer() || k.Need != "" && k.Need != need {
				return nil
			}
			return add(a, 1)
		})
	case "quests":
		q := quests.From(r)
		q.OnFinish(func(a game.Actor, name string) error {
			switch k.Quest {
			case "":
				return reach(a, int64(q.Finished(a)))
			case name:
				return add(a, 1)
			}
			return nil
		})
	case "level", "xp":
		skills := r.Skills()
		if k.Skill != (game.Skill{}) {
			skills = []game.Skill{k.Skill}
		}
		r.OnChange(func(a game.Actor) error {
			if !a.IsPlayer() {
				return nil
			}
			var sum int64
			for _, s := range skills {
				if k.Count == "xp" {
					sum = Add(sum, a.XP(s))
				} else {
					sum += int64(a.Level(s))
				}
			}
			return reach(a, sum)
		})
	}
}
