package sim

import (
	"cmp"
	"slices"
)

const (
	maxHealth  = 1_000_000_000
	maxPace    = 60 * second
	maxIgnored = 100
)

// A Condition is what rules have changed about a body. Its zero value is as defined.
type Condition struct {
	// FullHealth and Pace replace the prototype's.
	FullHealth int64 `json:"full_health,omitempty"`
	Pace       Time  `json:"pace,omitempty"`
	// One that is Frozen cannot move or act. One that is Hidden is not in the world for anyone to see or meet.
	Frozen bool `json:"frozen,omitempty"`
	Hidden bool `json:"hidden,omitempty"`
	// One that is Lying gets up to take a step, or to use something.
	Lying bool `json:"lying,omitempty"`
	// A person that is Scripted takes turns while nobody plays it.
	Scripted bool `json:"scripted,omitempty"`
	// Writer is the character who wrote its script, if that is known.
	Writer ID `json:"writer,omitempty"`
}

// Health returns how much health the entity has, and how much it can have.
func (e *Entity) Health() (now, full int64) {
	full = cmp.Or(e.FullHealth, e.proto.Health)
	return max(full-e.hurt, 0), full
}

// wound returns the hundredths of its health that an actor lacks. Only none is 0, and only all is 100.
func (e *Entity) wound() uint32 {
	switch now, full := e.Health(); now {
	case full:
		return 0
	case 0:
		return 100
	default:
		return uint32(min(max(100-100*now/full, 1), 99))
	}
}

// SetHealth sets an actor's health, held between 0 and full.
func (z *Zone) SetHealth(e *Entity, health int64) {
	_, full := e.Health()
	if hurt := full - min(max(health, 0), full); hurt != e.hurt {
		z.edit(e, changedHealth)
		e.hurt = hurt
	}
}

// SetFullHealth sets how much health an actor can have. One that is unhurt stays so.
func (z *Zone) SetFullHealth(e *Entity, full int64) {
	now, before := e.Health()
	if full = min(max(full, 1), maxHealth); full == before {
		return
	}
	z.edit(e, changedHealth)
	if e.FullHealth = full; e.hurt > 0 {
		e.hurt = max(full-now, 0)
	}
}

// StepTime returns how long an actor takes to cross a cell.
func (z *Zone) StepTime(e *Entity) Time {
	return cmp.Or(e.Pace, millis(e.proto.Pace), defaultPace*z.tickLength)
}

// SetPace sets how long an actor takes to cross a cell. 0 is as its prototype says.
func (z *Zone) SetPace(e *Entity, pace Time) {
	if pace != 0 {
		pace = min(max(pace, z.tickLength), maxPace)
	}
	if pace != e.Pace {
		z.edit(e, changedPace)
		e.Pace = pace
	}
}

// SetFrozen keeps an actor from moving and acting, or frees it.
func (z *Zone) SetFrozen(e *Entity, frozen bool) {
	if frozen != e.Frozen {
		z.edit(e, changedHealth)
		e.Frozen = frozen
		z.geometry.refit(e)
	}
}

// SetLying has an actor lie down or get up.
func (z *Zone) SetLying(e *Entity, lying bool) {
	if lying != e.Lying {
		z.edit(e, changedLook|changedComponents)
		e.Lying = lying
	}
}

// getUp is for an actor that is about to do what cannot be done lying down.
func (z *Zone) getUp(e *Entity) {
	if e.Lying {
		e.Lying = false
		z.mark(e, changedLook|changedComponents)
	}
}

// SetHidden takes a thing out of everyone's sight and way, or brings it back.
func (z *Zone) SetHidden(e *Entity, hidden bool) {
	switch {
	case e.player != nil && z.space == nil || e.isItem() || !e.Tangible():
		misuse("only objects and creatures can be hidden, and players in space")
	case e.docked() && !hidden:
		misuse("a docked actor is hidden until it undocks")
	}
	if hidden != e.Hidden {
		z.edit(e, changedLook|changedPlace)
		e.Hidden = hidden
		z.file(e)
		z.geometry.refit(e)
	}
}

// seenIn returns the chunk whose watchers see the entity, or nil.
func (e *Entity) seenIn() *chunk {
	if e.Hidden {
		return nil
	}
	return e.filed.chunk
}

// Target returns what an actor has picked out, if that is still in sight, or nil.
func (z *Zone) Target(e *Entity) *Entity {
	if t := z.entities[e.target]; t != nil && z.Detects(e, t) {
		return t
	}
	return nil
}

// SetTarget has an actor pick a thing out, or nothing if target is nil.
func (z *Zone) SetTarget(e, target *Entity) {
	var id ID
	if target != nil {
		id = target.id
	}
	z.edit(e, changedTarget|changedPanels)
	e.target = id
}

// Ignored returns the names whose chat a player's client drops.
func (e *Entity) Ignored() []string { return slices.Clone(e.ignored) }

// SetIgnored replaces them.
func (z *Zone) SetIgnored(e *Entity, names []string) {
	if len(names) > maxIgnored || slices.ContainsFunc(names, func(n string) bool { return len(n) > 4*maxTitleRunes }) {
		misuse("a player may ignore %d names of up to %d letters", maxIgnored, maxTitleRunes)
	}
	z.edit(e, changedIgnored)
	e.ignored = slices.Clone(names)
}

// Clock returns the time as an entity feels it. A character's does not jump when it travels.
func (z *Zone) Clock(e *Entity) Time {
	if p := e.root().player; p != nil {
		return z.Now() + p.ahead
	}
	return z.Now()
}
