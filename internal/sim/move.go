package sim

import (
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// searchLimit is how many cells one path search may visit, and searchPerTick all of a tick's.
	searchLimit   = 2048
	searchPerTick = 4 * searchLimit
	// maxDetours is how many searches one walk may have before it is given up.
	maxDetours = 3
)

// planSteps decides who will try which step. Nobody moves yet.
func (z *Zone) planSteps() {
	z.fields.reset()
	for _, e := range z.awake {
		if !e.exists {
			continue
		}
		a := e.actor
		for c := a.queue.first(); c != nil && c.Verb.moves(); c = a.queue.first() {
			if c.Verb == VerbStep && c.Cell == e.cell && z.now < a.stepAt {
				a.stop()
				break
			}
			if z.plan(e, z.dequeue(e)); a.planned {
				break
			}
		}
		switch {
		case e.Frozen || e.Hidden:
			a.stop()
			a.planned = false
		case !a.walking || a.planned || z.now < max(a.stepAt, a.restAt):
		case a.leader != 0:
			z.follow(e)
		default:
			z.followRoute(e)
		}
	}
}

func (z *Zone) plan(e *Entity, c Command) {
	if c.Verb == VerbFly {
		z.notify(e, wire.ToneRefusal, "There is no flying here.")
		return
	}
	a := e.actor
	a.stop()
	switch {
	case c.Verb == VerbGoTo:
		a.walking, a.goal, a.detours = true, c.Cell, 0
	case c.Verb == VerbFollow:
		a.walking, a.leader, a.within = true, ID(c.Subject), int32(min(c.N, maxRange))
	case c.Verb == VerbStop:
	case c.Cell == e.cell && z.game.Moves.Allows(c.Dir):
		a.planned, a.stepDir = true, c.Dir
	}
}

// followRoute plans the next step of a walk, and searches when there is no way on.
func (z *Zone) followRoute(e *Entity) {
	a := e.actor
	if next := a.route.first(); next == nil || !z.canStep(e, *next) {
		if e.cell == a.goal || a.detours == maxDetours {
			a.stop()
			return
		}
		if z.searchLeft < searchLimit {
			// Waiting costs it no place in line: it stays due since stepAt.
			return
		}
		z.findRoute(e)
	}
	if a.route.len() == 0 {
		a.stop()
		return
	}
	a.planned, a.stepDir = true, a.route.pop()
}

func (z *Zone) findRoute(e *Entity) {
	a := e.actor
	search := grid.Search{From: e.cell, To: a.goal, Moves: z.game.Moves, Limit: searchLimit, Open: func(cell grid.Cell) bool {
		// A way never crosses stairs or a portal, though it may end on one.
		return z.admits(e, cell) && (cell == a.goal || !z.leads(cell))
	}}
	if z.chunks[a.goal.Chunk()] != nil && !search.Open(a.goal) {
		search.Within = 1
	}
	path := search.Find()
	z.searchLeft -= path.Visited
	a.route = fifo[grid.Dir]{items: path.Steps}
	a.detours++
}

// admits reports whether an actor may step onto a cell. Creatures also keep off
// each other's cells, and off stairs and portals.
func (z *Zone) admits(e *Entity, cell grid.Cell) bool {
	c := e.filed.chunk
	if c.key != cell.Chunk() {
		c = z.chunks[cell.Chunk()]
	}
	if !c.bears(cell) {
		return false
	}
	i := cell.Index()
	return c.crowding[i].bodies == 0 && (e.player != nil || (c.crowding[i].creatures == 0 || e.possessor != nil) && c.flags[i]&wire.FlagLeads == 0)
}

func (z *Zone) canStep(e *Entity, d grid.Dir) bool {
	return z.admits(e, e.cell.Step(d)) && (!d.Diagonal() || z.game.Moves.CanStep(e.cell, d, z.open))
}

// takeSteps takes the planned steps that the tick's actions left possible.
func (z *Zone) takeSteps() {
	for _, e := range z.awake {
		if a := e.actor; a.planned {
			// An actor that a handler moved or sent away this tick goes no further.
			if a.planned = false; e.exists && !e.Frozen && !e.Hidden && e.bound == nil && e.cell == e.shown.cell {
				z.step(e, a.stepDir)
			}
		}
	}
}

func (z *Zone) step(e *Entity, d grid.Dir) {
	a := e.actor
	if z.getUp(e); e.facing != d {
		e.facing = d
		z.mark(e, changedPlace)
	}
	if !z.canStep(e, d) {
		a.route.clear()
		z.noteEdge(e)
		return
	}
	from := e.cell
	e.cell = from.Step(d)
	z.fileCell(e)
	z.noteEdge(e)
	z.out.Steps++
	z.mark(e, changedPlace)

	// One who keeps walking carries over the part of a tick that they waited, so a
	// pace need not be a whole number of ticks. Standing still earns nothing.
	if z.now-a.stepAt >= z.tickLength {
		a.stepAt = z.now
	}
	a.stepAt += d.StepTime(z.StepTime(e))

	if a.walking && a.leader == 0 && e.cell == a.goal {
		a.stop()
	}
	if e.talk != nil {
		e.talk = nil
		z.mark(e, changedTalk)
	}
	if to := e.cell; e.player != nil && len(z.rules.regions) > 0 {
		// A handler may send the player elsewhere.
		if z.cross(e, from, to); e.cell != to || e.bound != nil {
			return
		}
	}
	z.tread(e)
}

// tread lets the cell that an actor has stepped on act on it.
func (z *Zone) tread(e *Entity) {
	c, cell := e.filed.chunk, e.cell
	if c.crowding[cell.Index()].traps > 0 {
		for _, thing := range z.nearCell(cell, 0) {
			if thing.actor == nil && thing.exists && e.exists {
				z.fire(trigger{HookStepOn, thing.proto.Name}, Event{Actor: e, Target: thing})
			}
		}
	}
	if e.exists && e.cell == cell && c.flags[cell.Index()]&wire.FlagLeads != 0 {
		e.actor.stop()
		z.transact(trigger{hookEngine, "portal"}, e, func() error { return z.Travel(e, z.beyond(cell)) })
	}
}
