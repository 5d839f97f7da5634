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

// AddXP adds experience, up to the skill's limit.
func (z *Zone) AddXP(e *Entity, def *content.Skill, xp int64) {
	if xp < 0 {
		misuse("experience cannot be taken away")
	}
	if xp = min(xp, def.MaxXP-e.XP(def)); xp <= 0 {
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
