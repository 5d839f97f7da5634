package sim

import (
	"slices"

	"github.com/holm-engine/holm/internal/content"
)

// A Skill is an actor's experience in something. Its level follows from the definition.
type Skill struct {
	Name string `json:"name"`
	XP   int64  `json:"xp"`
}

func (e *Entity) skill(def *content.Skill) int {
	return slices.IndexFunc(e.skills, func(s Skill) bool { return s.Name == def.Name })
}

// XP returns an actor's experience in a skill.
func (e *Entity) XP(def *content.Skill) int64 {
	if i := e.skill(def); i >= 0 {
		return e.skills[i].XP
	}
	return 0
}

// A LevelCap returns the highest level that an actor can reach in a skill, or 0 for any.
type LevelCap func(z *Zone, e *Entity, def *content.Skill) int

// CapLevel adds a cap.
func (r *Rules) CapLevel(f LevelCap) { r.levelCaps = append(r.levelCaps, f) }

// AddXP adds experience, up to the skill's limit and the actor's.
func (z *Zone) AddXP(e *Entity, def *content.Skill, xp int64) {
	if xp < 0 {
		misuse("experience cannot be taken away")
	}
	most := def.MaxXP
	for _, f := range z.rules.levelCaps {
		if level := f(z, e, def); level > 0 && level <= len(def.Levels) {
			most = min(most, def.Levels[level-1])
		}
	}
	if xp = min(xp, most-e.XP(def)); xp <= 0 {
		return
	}
	z.edit(e, changedSkills)
	e.skills = slices.Clone(e.skills)
	if i := e.skill(def); i >= 0 {
		e.skills[i].XP += xp
	} else {
		e.skills = append(e.skills, Skill{def.Name, xp})
	}
}
