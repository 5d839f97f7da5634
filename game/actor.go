package game

import (
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
)

// An Actor is a player or a creature. They differ only in where their commands come from.
type Actor struct{ Entity }

// IsPlayer reports whether the actor is someone's character. For a rule that players live by, ask [Actor.IsPerson].
func (a Actor) IsPlayer() bool { return a.thing().IsPlayer() }

// Role returns the role of a player's account: "player", "builder", "moderator" or
// "admin". It is "" for a creature.
// A gateway that has no accounts may give other roles.
func (a Actor) Role() string { return a.thing().Role() }

// Tell shows a sentence to the actor's player alone.
func (a Actor) Tell(text string) { a.zone.live().Tell(a.thing(), text) }

// Chat shows the actor's player a line that someone said on a channel of the game's own, such as "Party".
func (a Actor) Chat(channel, speaker, text string) {
	a.zone.live().Chat(a.thing(), channel, speaker, text)
}

// Ignored returns the names whose chat the player does not see.
func (a Actor) Ignored() []string { return a.thing().Ignored() }

// SetIgnored replaces those names, of which there may be 100.
func (a Actor) SetIgnored(names []string) { a.zone.live().SetIgnored(a.thing(), names) }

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

// WalkTo has the actor find a way to a place and walk it, or come as near as it can. In space it flies there.
func (a Actor) WalkTo(p Place) {
	a.zone.live().Order(a.thing(), sim.Command{Verb: sim.VerbGoTo, Cell: a.zone.cell(p), Fine: p.p.Fine})
}

// Follow has the actor keep within a distance of an entity, and in sight of it, until
// it is given another order or the entity is more than 20 cells away. In space it
// follows for as long as it sees the entity.
func (a Actor) Follow(leader Entity, within int) {
	a.zone.live().Order(a.thing(), sim.Command{Verb: sim.VerbFollow, Subject: uint64(leader.thing().ID()), N: uint32(min(max(within, 0), content.MaxRadar))})
}

// Step has the actor take one step, if it can.
func (a Actor) Step(d Dir) {
	a.zone.live().Order(a.thing(), sim.Command{Verb: sim.VerbStep, Cell: a.thing().Cell(), Dir: grid.Dir(d)})
}

// Stop ends the actor's walk, or its following.
func (a Actor) Stop() { a.zone.live().Order(a.thing(), sim.Command{Verb: sim.VerbStop}) }

// Walking reports whether the actor is on its way to a place, or follows someone. An
// order shows here from the next tick.
func (a Actor) Walking() bool {
	walking, _ := a.zone.live().Walking(a.thing())
	return walking
}

// Following returns the entity that the actor follows.
func (a Actor) Following() (Entity, bool) {
	_, leader := a.zone.live().Walking(a.thing())
	return a.zone.wrap(leader), leader != nil
}

// Pace returns how long the actor takes to cross a cell.
func (a Actor) Pace() time.Duration {
	return time.Duration(a.zone.live().StepTime(a.thing())) * time.Millisecond
}

// SetPace sets how long the actor takes to cross a cell, from a tick to a minute. 0 is as it was defined.
func (a Actor) SetPace(pace time.Duration) { a.zone.live().SetPace(a.thing(), pace.Milliseconds()) }

// Frozen reports whether [Actor.SetFrozen] holds the actor.
func (a Actor) Frozen() bool { return a.thing().Frozen }

// SetFrozen keeps the actor from walking, using things, handling its bag and doing
// actions, or frees it. It can still chat, answer dialogues and press buttons.
func (a Actor) SetFrozen(frozen bool) { a.zone.live().SetFrozen(a.thing(), frozen) }

// Home returns where a creature was placed or spawned.
func (a Actor) Home() Place {
	return Place{content.Place{Zone: a.zone.Name(), Cell: a.thing().Home()}}
}

// SetWander sets how many cells a creature strays from its home, in place of what its
// definition or map says. At 0 it stands still.
func (a Actor) SetWander(cells int) { a.zone.live().SetWander(a.thing(), cells) }

// Health returns how much health the actor has, and how much it can have.
func (a Actor) Health() (now, full int64) { return a.thing().Health() }

// SetHealth sets the actor's health, held between 0 and full. At 0 it is drawn lying down, and nothing more.
func (a Actor) SetHealth(health int64) { a.zone.live().SetHealth(a.thing(), health) }

// SetFullHealth sets how much health the actor can have, from 1 to a billion. One that is unhurt stays so.
func (a Actor) SetFullHealth(full int64) { a.zone.live().SetFullHealth(a.thing(), full) }

// XP returns the actor's experience in a skill.
func (a Actor) XP(s Skill) int64 { return a.thing().XP(s.s) }

// Level returns the actor's level in a skill, from 1.
func (a Actor) Level(s Skill) int { return s.s.Level(a.XP(s)) }

// AddXP adds experience, up to the skill's max_xp.
func (a Actor) AddXP(s Skill, xp int64) { a.zone.live().AddXP(a.thing(), s.s, xp) }
