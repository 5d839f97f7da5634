package game

import (
	"time"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// An ID names an entity for good, in every zone. Keep it in a variable with [Int].
type ID int64

// An Entity is an object, an item or an actor.
type Entity struct {
	zone Zone
	e    *sim.Entity
}

// subject returns the entity, which may be the zone's own.
func (e Entity) subject() *sim.Entity {
	if e.zone.live(); e.e == nil {
		panic(sim.Misuse("there is no such entity"))
	}
	return e.e
}

// thing returns the entity, which must be one that players can see.
func (e Entity) thing() *sim.Entity {
	if e.subject().Proto() == nil {
		panic(sim.Misuse("a zone's own entity has only variables and timers"))
	}
	return e.e
}

// optional is thing for an argument that may be the zero Entity.
func (e Entity) optional() *sim.Entity {
	if e.e == nil {
		return nil
	}
	return e.thing()
}

// ID returns the entity's id.
func (e Entity) ID() ID { return ID(e.subject().ID()) }

// Zone returns the zone that the entity is in.
func (e Entity) Zone() Zone { return e.zone }

// Exists reports whether there is such an entity, and it has not been removed.
func (e Entity) Exists() bool { return e.e != nil && e.subject().Exists() }

// Proto returns the entity's prototype.
func (e Entity) Proto() Proto { return Proto{e.thing().Proto()} }

// Actor returns the entity as an actor, if it is a player or a creature.
func (e Entity) Actor() (Actor, bool) {
	if !e.subject().IsActor() {
		return Actor{}, false
	}
	return Actor{e}, true
}

// Title returns the name that players see.
func (e Entity) Title() string { return e.thing().Title() }

// SetTitle renames a thing. A player's name comes back when they next connect.
func (e Entity) SetTitle(title string) { e.zone.live().SetTitle(e.thing(), title) }

// State returns the name of an object's state.
func (e Entity) State() string { return e.thing().State() }

// SetState puts an object in another of its states.
func (e Entity) SetState(state string) { e.zone.live().SetState(e.thing(), state) }

// Var returns a variable, which is nothing until it is set. A map can set it too.
func (e Entity) Var(name string) Value { return Value{e.subject().Var(name)} }

// SetVar sets a variable, of which an entity may have 256. Setting nothing removes it.
func (e Entity) SetVar(name string, v Value) { e.zone.live().SetVar(e.subject(), name, v.v) }

// After runs a timer on the entity once the zone has run that much longer. It
// replaces the same timer if that is already running on this entity.
func (e Entity) After(delay time.Duration, t Timer, args ...Value) {
	e.zone.live().After(e.subject(), delay.Milliseconds(), t.name, Args(args).plain())
}

// Cancel stops a timer on the entity, if it is running.
func (e Entity) Cancel(t Timer) { e.zone.live().Cancel(e.subject(), t.name) }

// Remaining returns how long a timer on the entity has yet to run, if it is running.
func (e Entity) Remaining(t Timer) (time.Duration, bool) {
	left, running := e.zone.live().Remaining(e.subject(), t.name)
	return time.Duration(left) * time.Millisecond, running
}

// Clock returns the time as the entity feels it. Use it for times that are kept with
// the entity: unlike [Zone.Now] it does not jump when a player goes to another zone.
func (e Entity) Clock() time.Duration {
	return time.Duration(e.zone.live().Clock(e.subject())) * time.Millisecond
}

// Solid reports whether the entity blocks its cell, in the state that it is in now.
func (e Entity) Solid() bool { return e.thing().Solid() }

// Hidden reports whether [Entity.SetHidden] has hidden the entity.
func (e Entity) Hidden() bool { return e.thing().Hidden }

// SetHidden takes an object or a creature out of everyone's sight and way, or brings it
// back. Meanwhile it does not think or move and is not near anything, but its timers run.
// In space a player can be hidden too.
func (e Entity) SetHidden(hidden bool) { e.zone.live().SetHidden(e.thing(), hidden) }

// Sees reports whether no solid tile or object stands between the entity and a place within 32 cells.
// In space it reports whether the place is within its radar.
func (e Entity) Sees(p Place) bool {
	return e.zone.live().Holds(p.Zone()) && e.zone.live().Sees(e.thing(), p.p)
}

// Place returns where the entity, or whatever holds it, is.
func (e Entity) Place() Place {
	return Place{e.zone.live().Place(e.thing())}
}

// Distance returns how many steps on open ground lie between the entity and a
// place, or in space how many units, to the nearest. It is over a billion for another floor or zone.
func (e Entity) Distance(to Place) int {
	if !e.zone.live().Holds(to.Zone()) {
		return grid.Far
	}
	return int(e.zone.live().Distance(e.thing(), to.p))
}

// Travel moves the entity at once, without walking. An actor that lands in a wall
// moves to the nearest open cell. Only players can go to another zone; they leave
// when the tick ends.
func (e Entity) Travel(to Place) error { return e.zone.live().Travel(e.thing(), to.p) }

// Remove takes anything but a player out of the world for good, and destroys what it holds.
func (e Entity) Remove() { e.zone.live().Remove(e.thing()) }

// Say shows a line to the players who see the entity.
func (e Entity) Say(text string) { e.zone.live().Say(e.thing(), wire.ChannelLocal, text) }

// Play has the entity make a sound for the players who see it.
func (e Entity) Play(s Sound) { e.zone.live().Play(e.thing(), s.s) }
