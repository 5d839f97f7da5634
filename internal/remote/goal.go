package remote

import (
	"slices"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// searchLimit covers every chunk in view.
	searchLimit = 16 * grid.ChunkCells
	// maxRefusals is how many refused steps a walk puts up with.
	maxRefusals = 5
	// maxFacedReach is how far ahead Faced looks, for those behind a counter.
	maxFacedReach = 4
)

type goalKind uint8

const (
	noGoal goalKind = iota
	oneStep
	toCell
	toUse
)

// A goal is a walk that goes on by itself.
type goal struct {
	kind goalKind
	dir  grid.Dir
	ref  uint32
	cell grid.Cell
	// seek names the prototype of what is to be used, while a reload has left its ref unknown.
	seek string
	// action is done in place of using, if it is set.
	action string
	// path leads from the cell named from.
	path     []grid.Dir
	from     grid.Cell
	refusals int
}

// Step takes one step as soon as the last is over, as if a direction were held for just that long.
func (w *World) Step(d grid.Dir) { w.aim(goal{kind: oneStep, dir: d % grid.Dirs}) }

// WalkTo walks to a cell, or as near as it can get. It goes round stairs and portals on the way.
func (w *World) WalkTo(c grid.Cell) { w.aim(goal{kind: toCell, cell: c}) }

// GoUse walks or flies to within reach of a thing, following it if it moves, faces it
// and uses it. If there is no way, the player gets a notice.
func (w *World) GoUse(ref uint32) { w.aim(goal{kind: toUse, ref: ref}) }

// Busy reports whether a Step, WalkTo or GoUse has more to do.
func (w *World) Busy() bool { return w.walker.goal.kind != noGoal }

// Settled reports whether all that the player asked for is over: the server has
// answered it, any stairs or portal that it led to have been passed, and the
// land around has come.
func (w *World) Settled() bool {
	return w.Surrounded() && !w.Busy() && w.Pending() == 0 && !w.travelling()
}

// Arrived reports whether the last WalkTo stepped onto its cell, or the last GoUse used its thing.
func (w *World) Arrived() bool { return w.arrived }

// Goal returns the cell that a WalkTo or GoUse is heading for, if there is one.
func (w *World) Goal() (grid.Cell, bool) {
	g := w.walker.goal
	if g.kind == toUse {
		return w.Where(g.ref)
	}
	return g.cell, g.kind == toCell
}

func (w *World) aim(g goal) {
	w.walker.holding, w.walker.goal, w.walker.since = false, g, w.now
	w.arrived = false
	w.walk()
}

// pursue returns the goal's next step. With none, the goal either waits or is over.
func (w *World) pursue(me *Body) (grid.Dir, bool) {
	g, at := &w.walker.goal, me.track.cell
	if g.kind == oneStep {
		g.kind = noGoal
		return w.slide(me, g.dir)
	}
	to, reach := g.cell, int32(0)
	if g.kind == toUse {
		if t := w.UsableAt(g.cell); t != nil && t.Proto.Name == g.seek {
			g.ref, g.seek = t.Ref, ""
		}
		var seen bool
		if to, seen = w.Where(g.ref); !seen || w.things[g.ref] == nil {
			w.giveUp("It is no longer there.")
			return 0, false
		}
		reach = w.things[g.ref].Proto.Reach
	}
	if w.catalog.Moves.Distance(at, to) <= reach {
		w.arrive(me, to)
		return 0, false
	}
	open := func(c grid.Cell) bool {
		return w.Open(c) && !w.solidActorAt(c) && (c == to && reach == 0 || !w.leads(c))
	}
	if g.from != at || g.cell != to || !w.passable(at, g.path, open) {
		search := grid.Search{From: at, To: to, Within: reach, Moves: w.catalog.Moves, Open: open, Limit: searchLimit}
		g.cell, g.path = to, search.Find().Steps
	}
	if len(g.path) == 0 || g.refusals > maxRefusals {
		w.giveUp("You cannot get there.")
		return 0, false
	}
	d := g.path[0]
	g.from, g.path = at.Step(d), g.path[1:]
	// On stairs or a portal the walk ends with this step, and is not seen to arrive.
	w.arrived = g.kind == toCell && g.from == to
	return d, true
}

// passable looks along the whole path, so that a door shut ahead is not walked up to first.
func (w *World) passable(from grid.Cell, path []grid.Dir, open func(grid.Cell) bool) bool {
	for _, d := range path {
		if !w.catalog.Moves.CanStep(from, d, open) {
			return false
		}
		from = from.Step(d)
	}
	return len(path) > 0
}

func (w *World) arrive(me *Body, target grid.Cell) {
	g := &w.walker.goal
	w.arrived = true
	if g.kind == toCell {
		// One of the steps may yet be refused, and then the walk goes on.
		if me.Cell == me.track.cell {
			*g = goal{}
		}
		return
	}
	if target != me.track.cell {
		w.turn(me, w.catalog.Moves.Toward(me.track.cell, target))
	}
	if g.action != "" {
		w.out.add(wire.Act{Target: g.ref, Action: g.action})
	} else {
		w.out.add(wire.Use{Target: g.ref})
	}
	*g = goal{}
}

// giveUp ends the goal, unless what is on its way from the server may yet show a path.
func (w *World) giveUp(why string) {
	w.arrived = false
	if w.Pending() > 0 || !w.Surrounded() {
		return
	}
	if w.walker.goal.kind == toUse {
		w.notify(wire.ToneRefusal, why)
	}
	w.walker.goal = goal{}
}

// Faced returns the usable thing that the player faces, or else the top one
// that they stand on, or nil. Pass its ref to GoUse.
func (w *World) Faced() *Thing {
	at, facing, ok := w.Position()
	if !ok {
		return nil
	}
	ahead := at
	for distance := int32(1); distance <= maxFacedReach; distance++ {
		ahead = ahead.Step(facing)
		if t := w.usableAt(ahead, distance); t != nil {
			return t
		}
	}
	return w.usableAt(at, 0)
}

// UsableAt returns the usable thing that a click on a cell means: an actor, or else the top of the stack. It may be nil.
func (w *World) UsableAt(c grid.Cell) *Thing { return w.usableAt(c, 0) }

func (w *World) usableAt(c grid.Cell, distance int32) *Thing {
	fits := func(t *Thing) bool { return t != nil && t.Usable && t.Proto.Reach >= distance }
	var actor *Thing
	for _, a := range w.listed().usable {
		if ref := a.thing.Ref; a.body.Cell == c && ref != w.enter.You && fits(a.thing) && (actor == nil || ref < actor.Ref) {
			actor = a.thing
		}
	}
	if actor != nil {
		return actor
	}
	for _, t := range slices.Backward(w.stacks[c]) {
		if fits(t) {
			return t
		}
	}
	return nil
}
