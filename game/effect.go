package game

import (
	"time"

	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// A Tint is the colour of what floats up from a thing.
type Tint uint8

// The tints: for any word, for damage, for damage that stands out, for healing and for a gain.
const (
	TintPlain    = Tint(wire.TintPlain)
	TintHarm     = Tint(wire.TintHarm)
	TintCritical = Tint(wire.TintCritical)
	TintHeal     = Tint(wire.TintHeal)
	TintGain     = Tint(wire.TintGain)
)

// Float has a number, or up to 32 letters, rise from the entity for all who see it.
func (e Entity) Float(text string, tint Tint) {
	e.zone.live().Float(e.thing(), text, wire.Tint(min(tint, TintGain)))
}

// Lunge shows the actor striking towards a place.
func (a Actor) Lunge(at Place) { a.zone.live().Lunge(a.thing(), a.zone.cell(at)) }

func (s Sprite) index() int {
	if s.s == nil {
		panic(sim.Misuse("there is no such sprite"))
	}
	return s.s.Index
}

// Effect plays a sprite's animation once on the entity.
func (e Entity) Effect(s Sprite) {
	e.zone.live().Effect(s.index(), e.thing(), e.thing(), 0)
}

// Effect plays a sprite's animation once at a place.
func (z Zone) Effect(s Sprite, at Place) { z.live().Flash(s.index(), z.here(at)) }

// Shoot shows a sprite that flies from the entity to another. It is only a picture, which
// should be drawn pointing right.
func (e Entity) Shoot(s Sprite, at Entity, flight time.Duration) {
	e.zone.live().Effect(s.index(), e.thing(), at.thing(), flight.Milliseconds())
}
