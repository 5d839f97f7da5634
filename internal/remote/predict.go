package remote

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// maxAhead is how many steps the player may be ahead of the server.
	maxAhead = 6
	// maxLate is how much lost time a slow frame makes up. After a longer gap the walk starts afresh.
	maxLate = time.Second
	// holdFor is how long a Hold lasts by itself: enough for frames that are drawn between two readings of input.
	holdFor = 40 * time.Millisecond
	// travelWait is how long the player waits on a portal for the next zone, which comes after the step's answer.
	travelWait = 500 * time.Millisecond
	glideTime  = 180 * time.Millisecond
	// minDue keeps a caller that polls from spinning.
	minDue = 50 * time.Millisecond
)

// A walker decides when the player's steps begin. Where they lead is in the player's track.
type walker struct {
	// free is when the next step may begin.
	free time.Time
	// since is when the wish to move began, or was last held up. No step is dated earlier.
	since time.Time

	holding bool
	held    grid.Dir
	heldAt  time.Time
	goal    goal
	// served lists the player's steps in the batch that is being applied.
	served []grid.Dir

	// leadSeq is an unanswered step onto the stairs or portal at leadCell, and
	// leadUntil is when to stop waiting there once it has been answered.
	leadCell  grid.Cell
	leadSeq   uint32
	leadUntil time.Time
}

func (w *World) me() *Body { return w.bodies[w.enter.You] }

// Position returns the cell that the player is on or is stepping onto, as
// predicted, and the way they face. ok is false while that is not known.
func (w *World) Position() (cell grid.Cell, facing grid.Dir, ok bool) {
	me := w.me()
	if me == nil {
		return grid.Cell{}, grid.Down, false
	}
	return me.track.cell, me.track.facing, true
}

// Hold says that a direction is held now, and ends any other walk. Call it
// every frame for as long as it is, and then call Release. A blocked step only
// turns, and a diagonal that is blocked or not allowed slides along an open axis.
func (w *World) Hold(d grid.Dir) {
	k := &w.walker
	if !k.holding || w.now.Sub(k.heldAt) > maxLate {
		k.since = w.now
	}
	k.holding, k.held, k.heldAt, k.goal = true, d%grid.Dirs, w.now, goal{}
	w.walk()
}

// Release says that no direction is held. It leaves other walks alone.
func (w *World) Release() { w.walker.holding = false }

// Turn faces a direction without moving, and ends any walk.
func (w *World) Turn(d grid.Dir) {
	w.Stop()
	if me := w.me(); me != nil && !w.watching && !w.health.Frozen {
		w.turn(me, d%grid.Dirs)
	}
}

// Stop ends any walk, after the step that has begun.
func (w *World) Stop() { w.walker.holding, w.walker.goal = false, goal{} }

// Due returns how soon a caller with no frames should call [Session.With] again
// for a walk to go on, or to see things move in space. It is 0 if nothing depends on the time.
func (w *World) Due() time.Duration {
	switch wait := w.walker.free.Sub(w.now); {
	case w.InSpace():
	case !w.Busy() && !w.travelling():
		return 0
	case wait > 0:
		return wait
	}
	return minDue
}

func (w *World) advance(now time.Time) {
	w.now = now
	w.walk()
}

// walk begins every step that is due. Each is dated from the end of the last,
// not from the frame that noticed, so the pace is exact at any frame rate.
func (w *World) walk() {
	k := &w.walker
	if w.watching || w.health.Frozen {
		w.Stop()
	}
	if w.InSpace() {
		w.closeIn()
		return
	}
	for !w.now.Before(k.free) && (w.Busy() || k.holding && w.now.Sub(k.heldAt) <= holdFor) {
		me := w.me()
		if me == nil || w.mustWait(me) {
			k.since = w.now
			return
		}
		d, ok := w.nextStep(me)
		if !ok {
			k.since = w.now
			return
		}
		w.step(me, d)
	}
}

func (w *World) nextStep(me *Body) (grid.Dir, bool) {
	if w.walker.holding {
		return w.slide(me, w.walker.held)
	}
	return w.pursue(me)
}

func (w *World) mustWait(me *Body) bool {
	ahead := 0
	for _, c := range w.out.pending {
		if _, ok := c.(wire.Step); ok {
			ahead++
		}
	}
	// Arriving may take a Turn and a Use.
	return ahead >= maxAhead || w.out.room() < 2 || w.chunks[me.track.cell.Chunk()] == nil || w.travelling()
}

func (w *World) travelling() bool { return w.walker.leadSeq != 0 || w.now.Before(w.walker.leadUntil) }

// slide returns the step that a push in direction d comes to. If there is none it turns that way.
func (w *World) slide(me *Body, d grid.Dir) (grid.Dir, bool) {
	ways := []grid.Dir{d}
	if d.Diagonal() {
		a, b := d-1, (d+1)%grid.Dirs
		if b == me.track.facing {
			a, b = b, a
		}
		ways = append(ways, a, b)
	}
	for _, way := range ways {
		if w.catalog.Moves.CanStep(me.track.cell, way, w.Open) && !w.solidActorAt(me.track.cell.Step(way)) {
			return way, true
		}
	}
	w.turn(me, d)
	return d, false
}

func (w *World) turn(me *Body, d grid.Dir) {
	if !w.catalog.Moves.Allows(d) {
		if (d+1)%grid.Dirs == me.track.facing {
			return
		}
		d--
	}
	if me.track.facing != d && w.send(wire.Turn{Dir: d}) {
		me.track.facing = d
	}
}

func (w *World) step(me *Body, d grid.Dir) {
	k := &w.walker
	start := later(k.free, k.since)
	if w.now.Sub(start) > maxLate {
		start = w.now
	}
	w.out.add(wire.Step{From: me.track.cell, Dir: d})
	// A step that the server chose may still be under way. This one is sent at once all the same, to end that walk.
	me.track.step(d, w.now, later(start, me.track.end()), w.stepTime(me, d))
	k.free = me.track.end()
	if w.leads(me.track.cell) {
		k.leadCell, k.leadSeq = me.track.cell, w.out.seq
	}
}

// reconcile predicts anew from the server's last word, after a batch.
func (w *World) reconcile() {
	k, me := &w.walker, w.me()
	served := k.served
	k.served = served[:0]
	if k.leadSeq != 0 && (len(w.out.pending) == 0 || w.out.pending[0].Sequence() > k.leadSeq) {
		k.leadSeq, k.leadUntil = 0, w.now.Add(travelWait)
	}
	if me == nil || w.watching {
		return
	}
	cell, facing := w.replay(me)
	me.track.facing = facing
	switch {
	case !me.predicted:
		me.predicted = true
		me.track.jump(cell)
	case cell == me.track.cell:
	case cell == me.Cell && w.lead(me, served):
		me.track.facing = facing
	default:
		me.track.glide(cell, w.now, glideTime)
		k.free = me.track.end()
		k.goal.refusals++
	}
	if cell != k.leadCell {
		k.leadUntil = time.Time{}
	}
}

// lead adds to the player's track the last steps that the server took, if they
// go on from where it ends, as they do when the rules walk the player.
func (w *World) lead(b *Body, steps []grid.Dir) bool {
	from := b.Cell
	for i, d := range slices.Backward(steps) {
		if from = from.Step(d.Opposite()); from == b.track.cell {
			for _, d := range steps[i:] {
				b.track.follow(d, w.now, w.stepTime(b, d))
			}
			return true
		}
	}
	return false
}

// replay runs the unanswered commands as the server will: a step from another cell does nothing.
func (w *World) replay(me *Body) (grid.Cell, grid.Dir) {
	cell, facing := me.Cell, me.Facing
	for _, c := range w.out.pending {
		switch c := c.(type) {
		case wire.Step:
			if c.From == cell && !w.health.Frozen {
				cell, facing = cell.Step(c.Dir), c.Dir
			}
		case wire.Turn:
			facing = c.Dir
		}
	}
	return cell, facing
}
