package game

import (
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
)

// An Actor is a player or a creature. They differ only in where their commands come from.
type Actor struct{ Entity }

// IsPlayer reports whether the actor is someone's character.
func (a Actor) IsPlayer() bool { return a.thing().IsPlayer() }

// Role returns the role of a player's account: "player", "builder", "moderator" or
// "admin". It is "" for a creature.
// A gateway that has no accounts may give other roles.
func (a Actor) Role() string { return a.thing().Role() }

// Tell shows a sentence to the actor's player alone.
func (a Actor) Tell(text string) { a.zone.live().Tell(a.thing(), text) }

// Hear plays a sound to the actor's player alone. Music replaces the zone's while they stay.
func (a Actor) Hear(s Sound) { a.zone.live().PlayFor(a.thing(), s.s) }

// Facing returns the direction in which the actor looks.
func (a Actor) Facing() Dir { return Dir(a.thing().Facing()) }

// Face turns the actor.
func (a Actor) Face(d Dir) { a.zone.live().Face(a.thing(), grid.Dir(d)) }

// Toward returns the direction that points most nearly at a place.
func (a Actor) Toward(p Place) Dir {
	return Dir(a.zone.live().Game().Moves.Toward(a.thing().Cell(), a.zone.cell(p)))
}

// WalkTo has the actor find a way to a place and walk it, or come as near as it can.
func (a Actor) WalkTo(p Place) {
	a.zone.live().Order(a.thing(), sim.Command{Verb: sim.VerbGoTo, Cell: a.zone.cell(p)})
}

// Home returns where a creature was placed or spawned.
func (a Actor) Home() Place {
	p := a.Place()
	p.p.Cell = a.thing().Home()
	return p
}

// SetWander sets how many cells a creature strays from its home, in place of what its
// definition or map says. At 0 it stands still.
func (a Actor) SetWander(cells int) { a.zone.live().SetWander(a.thing(), cells) }

// Worn returns the item that the actor wears in a slot.
func (a Actor) Worn(slot string) (Entity, bool) {
	item := a.thing().Worn(slot)
	return a.zone.wrap(item), item != nil
}

// Health returns how much health the actor has, and how much it can have.
func (a Actor) Health() (now, full int64) { return a.thing().Health() }

// SetHealth sets the actor's health, held between 0 and full. The engine does nothing at 0.
func (a Actor) SetHealth(health int64) { a.zone.live().SetHealth(a.thing(), health) }

// XP returns the actor's experience in a skill.
func (a Actor) XP(s Skill) int64 { return a.thing().XP(s.s) }

// Level returns the actor's level in a skill, from 1.
func (a Actor) Level(s Skill) int { return s.s.Level(a.XP(s)) }

// AddXP adds experience, up to the skill's max_xp.
func (a Actor) AddXP(s Skill, xp int64) { a.zone.live().AddXP(a.thing(), s.s, xp) }
