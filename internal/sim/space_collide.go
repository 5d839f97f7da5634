package sim

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/flight"
)

const (
	// A body wider than bulky looks for what hits it, so that the rest need not search as wide as it is.
	bulky = 8 * unit
	// sweepEvery is the longest time for which two paths are taken to be straight.
	sweepEvery = 10
	// A tick may look at maxPairs pairs, of which each that it sweeps counts as sweepWork, and tell content of maxHits.
	maxPairs  = 1 << 21
	sweepWork = 64
	maxHits   = 4096
)

// A hit is two bodies that came to touch, at a time within the tick.
type hit struct {
	at   Time
	a, b *body
}

func (b *body) seeks() bool { return !b.absent && (b.heeds || b.radius > bulky) }

// collide tells content of all that came to touch since the last tick. It runs before
// any order is taken, so each path has held for all of that time.
func (s *space) collide() {
	if !s.collides {
		return
	}
	s.findHits()
	slices.SortFunc(s.hits, func(p, q hit) int {
		return cmp.Or(cmp.Compare(p.at, q.at), cmp.Compare(p.a.id, q.a.id), cmp.Compare(p.b.id, q.b.id))
	})
	for _, h := range s.hits[:min(len(s.hits), maxHits)] {
		for _, pair := range [...][2]*body{{h.a, h.b}, {h.b, h.a}} {
			if a, b := pair[0], pair[1]; !a.absent && !b.absent && s.z.journal.tickWork < ownWork {
				s.z.fire(trigger{HookCollide, a.e.proto.Name}, Event{Target: a.e, From: b.e})
			}
		}
	}
	clear(s.hits)
	s.hits = s.hits[:0]
}

func (s *space) findHits() {
	pairs := 0
	for a := range s.index.tour((*body).seeks) {
		if pairs >= maxPairs {
			return
		}
		s.found = s.index.within(s.found[:0], a.at, int64(a.radius)+int64(max(a.radius, bulky))+int64(a.stride)+int64(s.longest))
		pairs += len(s.found)
		for _, b := range s.found {
			// Of two that both look, the larger finds the pair.
			if b == a || b.absent || !a.heeds && !b.heeds || b.seeks() && (b.radius > a.radius || b.radius == a.radius && b.id < a.id) {
				continue
			}
			if gap := int64(a.radius+b.radius) + int64(a.stride) + int64(b.stride); a.at.Within(b.at, gap) {
				if at, met := s.meeting(a, b); met {
					s.hits = append(s.hits, hit{at, a, b})
				}
				pairs += sweepWork
			}
		}
	}
}

// meeting returns about when two bodies came to touch, if they did since the last tick.
func (s *space) meeting(a, b *body) (at Time, met bool) {
	p, q := &a.course.Path, &b.course.Path
	// The rounding of a path must not keep apart two things that have no size.
	touch, now := int64(a.radius+b.radius)+unit/16, s.z.now
	t := now - s.z.tickLength
	from := p.Pos(t).Sub(q.Pos(t))
	if from.Within(flight.Point{}, touch) {
		return t, max(a.course.Came, b.course.Came)+1 == s.z.tick
	}
	for t < now {
		next := min(t+sweepEvery, now)
		for _, corner := range [...]Time{p.Start + p.Legs[0].Lasts, p.End(), q.Start + q.Legs[0].Lasts, q.End()} {
			if t < corner && corner < next {
				next = corner
			}
		}
		to := p.Pos(next).Sub(q.Pos(next))
		if passes(from, to, touch) {
			return next, true
		}
		from, t = to, next
	}
	return 0, false
}

// passes reports whether the line between two points comes within a distance of the middle.
func passes(from, to flight.Point, distance int64) bool {
	way, nearest := to.Sub(from), to
	if along, whole := -dot(from, way), squared(way); along <= 0 {
		nearest = from
	} else if along < whole {
		nearest = from.Add(way.Scale(along, whole))
	}
	return nearest.Within(flight.Point{}, distance)
}
