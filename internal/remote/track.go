package remote

import (
	"math"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/grid"
)

const (
	// maxLegs is how many steps an actor may be drawn behind. Older ones are skipped.
	maxLegs = 8
	// maxHurry is the most that an actor is sped up to catch up.
	maxHurry = 2
	// linger keeps a walk cycle going across the gap before a late step.
	linger = 70 * time.Millisecond
)

// A Pose is how an actor looks at one moment.
type Pose struct {
	// X and Y count cells, and are whole while the actor stands on one.
	X, Y    float64
	Z       int32
	Facing  grid.Dir
	Walking bool
	// Phase runs from 0 up to 1 over two steps, as a walk cycle does.
	Phase float64
}

// A leg is a straight move to a cell.
type leg struct {
	fromX, fromY float64
	to           grid.Cell
	facing       grid.Dir
	start, end   time.Time
	secondFoot   bool
}

// A track is the way that an actor is drawn to go. After its legs, it stands on cell.
type track struct {
	legs       []leg
	cell       grid.Cell
	facing     grid.Dir
	secondFoot bool
}

func (t *track) pose(at time.Time) Pose {
	for i := range t.legs {
		if l := &t.legs[i]; at.Before(l.end) {
			part := max(float64(at.Sub(l.start))/float64(l.end.Sub(l.start)), 0)
			return Pose{
				X: l.fromX + (float64(l.to.X)-l.fromX)*part, Y: l.fromY + (float64(l.to.Y)-l.fromY)*part, Z: l.to.Z,
				Facing: l.facing, Walking: true, Phase: phase(l.secondFoot, part),
			}
		}
	}
	return Pose{
		X: float64(t.cell.X), Y: float64(t.cell.Y), Z: t.cell.Z, Facing: t.facing,
		Walking: at.Before(t.end().Add(linger)), Phase: phase(t.secondFoot, 0),
	}
}

func phase(secondFoot bool, part float64) float64 {
	if secondFoot {
		part++
	}
	return part/2 - math.Floor(part/2)
}

func (t *track) end() time.Time {
	if len(t.legs) == 0 {
		return time.Time{}
	}
	return t.legs[len(t.legs)-1].end
}

func (t *track) jump(to grid.Cell) { t.legs, t.cell = t.legs[:0], to }

// step adds a step that begins at start, which is no earlier than the track's end.
func (t *track) step(d grid.Dir, now, start time.Time, takes time.Duration) {
	t.legs = slices.DeleteFunc(t.legs, func(l leg) bool { return !l.end.After(now) })
	to := t.cell.Step(d)
	t.legs = append(t.legs, leg{float64(t.cell.X), float64(t.cell.Y), to, d, start, start.Add(takes), t.secondFoot})
	t.cell, t.facing, t.secondFoot = to, d, !t.secondFoot
}

// follow adds a step that the server reported. Running up to a step behind
// absorbs jitter; the further behind it is past that, the more it hurries.
func (t *track) follow(d grid.Dir, now time.Time, takes time.Duration) {
	if len(t.legs) >= maxLegs && t.legs[0].end.After(now) {
		t.jump(t.cell)
	}
	start := later(now, t.end())
	behind := float64(start.Sub(now)) / float64(takes)
	hurry := min(1+max(behind-1, 0)/3, maxHurry)
	t.step(d, now, start, time.Duration(float64(takes)/hurry))
}

// glide leaves the track for a straight line from where the actor is drawn now.
func (t *track) glide(to grid.Cell, now time.Time, takes time.Duration) {
	from := t.pose(now)
	t.jump(to)
	t.legs = append(t.legs, leg{from.X, from.Y, to, t.facing, now, now.Add(takes), t.secondFoot})
	t.secondFoot = !t.secondFoot
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
