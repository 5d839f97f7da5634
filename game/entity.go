package game

import (
	"time"

	"github.com/holm-engine/holm/internal/content"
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

// Place returns where the entity, or whatever holds it, is.
func (e Entity) Place() Place {
	return Place{content.Place{Zone: e.zone.Name(), Cell: e.thing().Cell()}}
}

// Distance returns how many steps on open ground lie between the entity and a
// place. It is over a billion for another floor or zone.
func (e Entity) Distance(to Place) int {
	if to.Zone() != e.zone.Name() {
		return grid.Far
	}
	return int(e.zone.live().Game().Moves.Distance(e.thing().Cell(), to.p.Cell))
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

// Count returns the size of an item's stack, and 0 for anything else.
func (e Entity) Count() int64 { return e.thing().Count() }

// Bag returns the stacks that an actor or object holds, in slot order.
func (e Entity) Bag() []Entity { return e.zone.wrapAll(e.thing().Bag()) }

// Has returns how many of an item are in the entity's bag.
func (e Entity) Has(item Proto) int64 { return e.thing().Has(item.p) }

// Give makes items in the entity's bag. If they do not all fit, it makes none and returns a refusal.
func (e Entity) Give(item Proto, count int64) error {
	return e.zone.live().Give(e.thing(), item.p, count)
}

// Take destroys items in the entity's bag. If there are too few, it takes none and returns a refusal.
func (e Entity) Take(item Proto, count int64) error {
	return e.zone.live().Take(e.thing(), item.p, count)
}

// Receive moves a stack into the entity's bag, from the ground or from another bag.
// If it does not all fit, it moves none and returns a refusal. The stack ceases to
// exist if all of it joins others.
func (e Entity) Receive(stack Entity) error { return e.zone.live().Hand(stack.thing(), e.thing()) }
