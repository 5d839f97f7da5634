package remote

import (
	"time"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// The bounds of a pace, in milliseconds.
const (
	minPace = 10
	maxPace = 60_000
)

// Fallen is the wound of an actor that lies on the ground.
const Fallen = 100

// A Body is where an actor is.
type Body struct {
	Ref uint32
	// Cell and Facing are the server's last word. For the player they lag [World.Position].
	Cell   grid.Cell
	Facing grid.Dir
	// Wound is the hundredths of its health that it lacks, up to [Fallen].
	Wound int
	// HurtAt is when its wound last grew.
	HurtAt time.Time
	// Lunge is the way that it last struck, at LungedAt.
	Lunge    grid.Dir
	LungedAt time.Time

	pace    int64
	track   track
	leaving bool
	// predicted is set once the player's track follows prediction, and cleared by a jump.
	predicted bool
}

// Pose returns how to draw the actor at a time, which is usually [World.Now].
// The player's own pose is predicted.
func (b *Body) Pose(at time.Time) Pose { return b.track.pose(at) }

// stepTime is in real time, so it is longer while the zone's clock is slowed.
func (w *World) stepTime(b *Body, d grid.Dir) time.Duration {
	return time.Duration(d.StepTime(b.pace*int64(time.Millisecond))) * fullSpeed / time.Duration(w.Speed())
}

// applyMotion reports whether m belongs to the motion stream.
func (w *World) applyMotion(m wire.Message) bool {
	switch m := m.(type) {
	case wire.Ack:
		w.out.ack(m.Seq)
	case wire.Bodies:
		w.dropBodies(m.Chunk)
		for _, b := range m.Bodies {
			// One who steps into a chunk as it comes into view is only in this list.
			known := w.bodies[b.Ref]
			w.putBody(b, known != nil && known.Cell.Step(b.Facing) == b.Cell)
		}
	case wire.DropBodies:
		w.dropBodies(m.Chunk)
	case wire.BodyIn:
		w.putBody(m.Body, m.Stepped)
	case wire.BodyOut:
		if b := w.bodies[m.Ref]; b != nil && b.Cell.Chunk() == m.Chunk {
			w.leave(b)
		}
	case wire.Hurt:
		if b := w.bodies[m.Ref]; b != nil {
			if int(min(m.Wound, Fallen)) > b.Wound {
				b.HurtAt = w.now
			}
			b.Wound = int(min(m.Wound, Fallen))
		}
	case wire.Steps:
		for _, move := range m.Moves {
			if ref, d := wire.UnpackMove(move); w.bodies[ref] != nil {
				w.stepBody(w.bodies[ref], d)
			}
		}
	case wire.Turns:
		for _, move := range m.Moves {
			if ref, d := wire.UnpackMove(move); w.bodies[ref] != nil {
				w.turnBody(w.bodies[ref], d)
			}
		}
	default:
		return false
	}
	return true
}

func (w *World) putBody(m wire.Body, stepped bool) {
	from := m.Cell
	if stepped {
		from = from.Step(m.Facing.Opposite())
	}
	b := w.bodies[m.Ref]
	if b == nil {
		b = &Body{Ref: m.Ref, Cell: from, track: track{cell: from}}
		w.bodies[m.Ref], w.roster.fresh = b, false
	}
	b.pace, b.leaving = int64(min(max(m.Pace, minPace), maxPace)), false
	b.Wound = int(min(m.Wound, Fallen))
	switch {
	case stepped && b.Cell == m.Cell:
		// A list of the chunk has already shown this step.
	case stepped:
		w.jumpBody(b, from)
		w.stepBody(b, m.Facing)
	default:
		w.jumpBody(b, m.Cell)
	}
	w.turnBody(b, m.Facing)
}

func (w *World) jumpBody(b *Body, to grid.Cell) {
	if b.Cell == to {
		return
	}
	b.Cell, b.predicted = to, false
	b.track.jump(to)
	if b.Ref == w.enter.You {
		w.walker.goal = goal{}
	}
}

// stepBody and turnBody leave the player's track to prediction.
func (w *World) stepBody(b *Body, d grid.Dir) {
	b.Cell, b.Facing = b.Cell.Step(d), d
	if b.Ref != w.enter.You || w.watching {
		b.track.follow(d, w.now, w.stepTime(b, d))
	} else {
		w.walker.served = append(w.walker.served, d)
	}
}

func (w *World) turnBody(b *Body, d grid.Dir) {
	b.Facing = d
	if b.Ref != w.enter.You || w.watching {
		b.track.facing = d
	}
}

func (w *World) dropBodies(at grid.Chunk) {
	for _, b := range w.bodies {
		if b.Cell.Chunk() == at {
			w.leave(b)
		}
	}
}

func (w *World) leave(b *Body) {
	if !b.leaving {
		b.leaving, w.leaving = true, append(w.leaving, b)
	}
}

func (w *World) removeBody(ref uint32) {
	delete(w.bodies, ref)
	w.roster.fresh = false
}

func (w *World) settleBodies() {
	for _, b := range w.leaving {
		if b.leaving && w.bodies[b.Ref] == b {
			w.removeBody(b.Ref)
		}
	}
	if len(w.leaving) > 0 && w.me() == nil {
		// The player has left for a floor that is still loading, and the walk was for this one.
		w.walker.goal = goal{}
	}
	w.leaving = nil
}
