package sim

import (
	"math"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// defaultPace is how many ticks a step takes, unless the prototype says.
	defaultPace = 4
	// actionsPerTick is how many commands other than steps one actor may run in a tick.
	actionsPerTick = 4
	never          = Time(math.MaxInt64)
)

// An actor is the part of a creature or character that carries out commands.
// Players and brains fill the same queue.
type actor struct {
	queue fifo[Command]
	// stepAt and actAt are when it may next step and start an action.
	stepAt, actAt Time
	// planned means that it will try a step in direction stepDir this tick.
	planned bool
	stepDir grid.Dir

	// route is the rest of the way to goal, while walking is set.
	walking bool
	goal    grid.Cell
	route   fifo[grid.Dir]
	// detours counts the searches that this walk has had.
	detours int8
	// A walk with a leader keeps within that many cells of it instead, and looks again at restAt.
	leader ID
	within int32
	restAt Time

	// using is the target of an action that ends at usedAt.
	using  *Entity
	usedAt Time

	brain
	// mind is set while it is among the zone's scripted persons.
	mind *Mind
}

// stop ends a walk or an action that is under way.
func (a *actor) stop() {
	a.walking, a.using, a.leader, a.restAt = false, nil, 0, 0
	a.route.clear()
}

// think finds the actors that are due, and lets their brains give commands.
func (z *Zone) think() {
	z.awake = z.actors.take(z.awake)
	z.sitOut()
	for _, e := range z.awake {
		if e.exists && e.player == nil && e.possessor == nil && z.minded(e) {
			z.runBrain(e)
		}
	}
}

// rescheduleAwake ends the turn of the tick's actors.
func (z *Zone) rescheduleAwake() {
	for _, e := range z.awake {
		if e.exists {
			z.reschedule(e)
		}
	}
	clear(z.awake)
	z.awake = z.awake[:0]
}

// minded reports whether a creature's brain runs.
func (z *Zone) minded(e *Entity) bool {
	c := e.filed.chunk
	return (c.near > 0 || c.stirredUntil > z.now && z.rules.thinkEvery[e.proto.Index] > 0) && (!e.Hidden || e.docked())
}

// Walking reports whether an actor is on its way somewhere, and whom it follows if anyone.
func (z *Zone) Walking(e *Entity) (walking bool, leader *Entity) {
	switch order, target := z.Course(e); {
	case order == wire.OrderFollow:
		return true, target
	case order != wire.OrderStop:
		return true, nil
	}
	return e.actor.walking, z.entities[e.actor.leader]
}

// reschedule notes when an actor next has anything to do. One with nothing costs nothing.
func (z *Zone) reschedule(e *Entity) {
	a, next := e.actor, e.course.steerAt(z.now)
	switch c := a.queue.first(); {
	case c == nil:
	case c.Verb == VerbStep:
		next = min(next, a.stepAt)
	case c.Verb == VerbUse || c.Verb == VerbUseItem:
		next = min(next, a.actAt)
	default:
		next = z.now
	}
	if a.walking {
		next = min(next, max(a.stepAt, a.restAt))
	}
	if a.using != nil {
		next = min(next, a.usedAt)
	}
	if p := e.seat(); p != nil && !p.away && z.needsRedrawing(e) {
		if p.redrawAt <= z.now {
			p.redrawAt = z.now + redrawEvery
			z.mark(e, changedPanels)
		}
		next = min(next, p.redrawAt)
	}
	switch {
	case z.overdue(e):
		z.departing = append(z.departing, e)
	case e.player != nil && e.player.link == 0 && !e.player.away:
		next = min(next, e.player.leaveAt)
	case e.player == nil && e.possessor == nil && z.minded(e):
		next = min(next, z.nextThought(e))
	}
	if next == never {
		e.scheduled = false
	} else {
		z.actors.set(e, next)
	}
}

// Order gives an actor a command, as its player or its brain might.
func (z *Zone) Order(e *Entity, c Command) {
	if z.Spend(1); c.Verb == VerbStep {
		z.needGrid("steps")
	}
	z.pending.orders = append(z.pending.orders, order{e, c})
}

// Face turns an entity at once.
func (z *Zone) Face(e *Entity, d grid.Dir) {
	if !z.game.Moves.Allows(d) {
		misuse("nobody can face %v in a game of four directions", d)
	}
	if d != e.facing {
		z.edit(e, changedPlace)
		e.facing = d
	}
}
