package sim

import "github.com/holm-engine/holm/internal/grid"

const (
	// A wandering creature rests for strollRest to three times that between strolls of up to strollLength cells.
	strollRest   = 2 * second
	strollLength = 3
	maxWander    = 1024
)

// A brain is what moves a creature that has no player.
type brain struct {
	home   grid.Cell
	wander int32
	// strollRoute is room for a stroll's steps.
	strollRoute [strollLength]grid.Dir
	// strollAt and thinkAt are when it next wanders, and next runs its think handlers.
	strollAt, thinkAt Time
	// listener is the last character to open a dialogue with it.
	listener ID
	// thoughts counts how often it has thought.
	thoughts int64
}

func (z *Zone) nextThought(e *Entity) Time {
	a, next := e.actor, never
	if e.wanderRange() > 0 {
		next = a.strollAt
	}
	if z.rules.thinkEvery[e.proto.Index] > 0 {
		next = min(next, a.thinkAt)
	}
	return next
}

func (z *Zone) runBrain(e *Entity) {
	a := e.actor
	if every := z.rules.thinkEvery[e.proto.Index]; every > 0 && a.thinkAt <= z.now {
		// Those that load together start apart, so that they do not all think in one tick.
		if a.thinkAt == 0 {
			a.thinkAt = z.now + 1 + z.Roll(every)
		} else if z.journal.tickWork < ownWork {
			a.thinkAt = z.now + every
			a.thoughts++
			z.fire(trigger{HookThink, e.proto.Name}, Event{Actor: e})
		}
	}
	if e.exists && e.wanderRange() > 0 && a.strollAt <= z.now {
		first := a.strollAt == 0
		a.strollAt = z.now + strollRest + z.Roll(2*strollRest)
		if !first && !e.Lying && !a.walking && a.queue.len() == 0 && !z.engaged(e) {
			z.geometry.stroll(e)
		}
	}
}

// Due reports whether a creature's present thought is one for a handler that asked for that interval.
func (z *Zone) Due(e *Entity, every Time) bool {
	shortest := z.rules.thinkEvery[e.proto.Index]
	return e.actor.thoughts%((every+shortest/2)/shortest) == 0
}

// engaged reports whether a creature is being talked to.
func (z *Zone) engaged(e *Entity) bool {
	if e.actor.listener == 0 {
		return false
	}
	listener := z.entities[e.actor.listener]
	return listener != nil && listener.talk != nil && listener.talk.Partner == e.id
}

// stroll walks a few cells in a straight line, which needs no search, or goes
// home if the creature has strayed or been led away.
func (z *Zone) stroll(e *Entity) {
	a := e.actor
	if !e.nearHome(e.cell) {
		z.enqueue(e, Command{Verb: VerbGoTo, Cell: a.home})
		return
	}
	d, cell := grid.Dir(2*z.Roll(4)), e.cell
	steps := a.strollRoute[:0]
	for range 1 + z.Roll(strollLength) {
		if next := cell.Step(d); e.nearHome(next) && z.admits(e, next) {
			steps, cell = append(steps, d), next
		}
	}
	a.walking, a.goal, a.route, a.detours = len(steps) > 0, cell, fifo[grid.Dir]{items: steps}, maxDetours
}

func (e *Entity) nearHome(cell grid.Cell) bool {
	return grid.Eight.Distance(e.actor.home, cell) <= e.wanderRange()
}

func (e *Entity) wanderRange() int32 {
	if e.roam != nil {
		return *e.roam
	}
	if e.owner != nil {
		return 0
	}
	return e.actor.wander
}

// Home returns the cell about which a creature wanders.
func (e *Entity) Home() grid.Cell { return e.actor.home }

// SetWander sets how many cells a creature strays from its home.
func (z *Zone) SetWander(e *Entity, cells int) {
	if e.player != nil || cells < 0 || cells > maxWander {
		misuse("only creatures wander, and from 0 to %d cells", maxWander)
	}
	z.edit(e, changedData)
	e.roam = new(int32(cells))
	z.actors.set(e, z.now)
}
