package sim

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	unit = flight.Unit
	// fineStep is how many parts of a place's Fine make the least length.
	fineStep = 1 << 16 / unit
	// closeRange is how near anything is seen, whatever its masking.
	closeRange = 5 * unit

	errOutside = Refusal("That is outside the system.")
	// errUnseen must not tell what is unseen from what is gone.
	errUnseen = Refusal("You do not see that.")
)

// space is the geometry of a star system. All of it loads as the zero chunk, and never unloads.
type space struct {
	z     *Zone
	bound int64
	index index
	// bodies are all that is in it.
	bodies, docked, landmarks roster
	// collides means that some prototype has a [HookCollide]. longest is the greatest stride of this tick.
	collides bool
	longest  int32
	// Until settledAt, an action waits for a player who has not come back from a restart or a reload.
	settledAt Time
	// found and hits are room for one search and one tick.
	found []*body
	hits  []hit
	radar
}

// A body is what a star system works out from a thing that is in it. It holds only what
// each tick needs of every body, which makes it one line of the cache.
type body struct {
	at flight.Point
	// course is the one from which the rest follows.
	course *Course
	// seenBy is the last sweep in which a player had it as a contact.
	seenBy uint64
	*details
	// stride is the furthest that it goes in a tick, or 0 once it rests.
	radius, masking, stride int32
	// It is at place in that bucket of the index, if it is filed.
	place  int32
	bucket uint16
	// absent means that it is hidden, or no longer in the system; heeds, that it has a [HookCollide].
	absent, landmark, heeds, piloted bool
	// public means that its guise lets others see it; stirred, that it has news or remarks in this tick.
	public, stirred bool
}

type details struct {
	pilot         pilot
	id            ID
	radar         int32
	filed, docked bool
	e             *Entity
	aspect
}

// A roster holds bodies by id, so that its order does not depend on how it was filled.
type roster []*body

func (r *roster) set(b *body, member bool) {
	i, found := slices.BinarySearchFunc(*r, b.id, func(b *body, id ID) int { return cmp.Compare(b.id, id) })
	if member && !found {
		*r = slices.Insert(*r, i, b)
	} else if found && !member && (*r)[i] == b {
		*r = slices.Delete(*r, i, i+1)
	}
}

func newSpace(z *Zone) *space {
	s := &space{z: z, bound: int64(z.land.System.Radius) * unit, settledAt: z.now + awaitTarget}
	s.index = newIndex(s.bound)
	s.collides = slices.ContainsFunc(z.game.Protos, func(p *content.Proto) bool { return z.rules.Has(HookCollide, p.Name) })
	return s
}

func pointOf(p content.Place) flight.Point {
	return flight.Point{X: int64(p.Cell.X)*unit + int64(p.Fine[0])/fineStep, Y: int64(p.Cell.Y)*unit + int64(p.Fine[1])/fineStep}
}

func cellAt(p flight.Point) grid.Cell {
	// The offset keeps the division away from negative numbers, which would round the other way.
	const offset = 1 << 30
	return grid.Cell{X: int32((p.X+unit/2+offset*unit)/unit - offset), Y: int32((p.Y+unit/2+offset*unit)/unit - offset)}
}

func placeAt(zone string, p flight.Point) content.Place {
	c := cellAt(p)
	return content.Place{Zone: zone, Cell: c, Fine: [2]int16{int16((p.X - int64(c.X)*unit) * fineStep), int16((p.Y - int64(c.Y)*unit) * fineStep)}}
}

// inside reports whether a place lies in a star system. It forgives the rounding of one that is on the rim.
func inside(system *content.System, at content.Place) bool {
	p := pointOf(at)
	return at.Cell.Z == 0 && p.Valid() && p.Within(flight.Point{}, int64(system.Radius)*unit+unit/64)
}

func (s *space) chunk() *chunk { return s.z.chunks[grid.Chunk{}] }

func (s *space) ready() bool                          { return s.chunk().loaded() }
func (*space) chunkOf(grid.Cell) grid.Chunk           { return grid.Chunk{} }
func (*space) installed(*chunk)                       {}
func (*space) surrounded(*Entity) bool                { return true }
func (s *space) bears(at content.Place) bool          { return inside(s.z.land.System, at) }
func (s *space) placeOf(e *Entity) content.Place      { return placeAt(s.z.land.Name, e.point()) }
func (*space) restoreView(e *Entity, _ *seatSnapshot) { e.body.pilot.link = e.player.link }

// point returns where a thing is, or last was.
func (e *Entity) point() flight.Point {
	if e.body == nil {
		return pointOf(content.Place{Cell: e.cell})
	}
	return e.body.at
}

func (s *space) file(e *Entity) {
	b, in := e.body, e.exists && e.grounded
	if b == nil {
		if !in {
			return
		}
		b = &body{details: &details{e: e, id: e.id}, landmark: e.proto.Landmark, heeds: s.z.rules.Has(HookCollide, e.proto.Name), piloted: e.player != nil}
		e.body = b
	}
	if b.absent = !in || e.Hidden; in {
		h := e.Handling()
		b.radius, b.masking, b.radar = h.Radius*unit, h.Masking*unit, int32(e.radarRange())
		if b.course != e.course {
			b.course, b.stride = e.course, e.course.stride(s.z.tickLength)
			b.at = e.course.Path.Pos(s.z.now)
		}
	}
	if e.cell = cellAt(b.at); b.docked != (in && e.docked()) {
		b.docked = !b.docked
		s.docked.set(b, b.docked)
	}
	if in == b.filed {
		if in {
			s.index.move(b)
		}
		return
	}
	s.enrol(b, in)
}

func (s *space) enrol(b *body, in bool) {
	e, c := b.e, s.chunk()
	if b.filed = in; in {
		s.index.add(b)
		e.shelve(c)
	} else {
		s.index.remove(b)
		e.shelve(nil)
	}
	s.bodies.set(b, in)
	s.landmarks.set(b, in && b.landmark)
	if b.piloted && in {
		c.near++
	} else if b.piloted {
		c.near--
	}
}

func (s *space) greet(*Entity) {
	if c := s.chunk(); c.near == 1 {
		s.z.rouse(c)
	}
}

func (s *space) checkRoom(at content.Place) error {
	switch {
	case !s.bears(at):
		return errOutside
	case len(s.bodies) >= content.MaxSystemThings:
		return errNoRoom
	}
	return nil
}

func (*space) distance(e *Entity, to content.Place) int32 {
	if p := pointOf(to); to.Cell.Z == 0 && p.Valid() {
		return int32((e.point().Distance(p) + unit/2) / unit)
	}
	return grid.Far
}

func (s *space) near(at content.Place, distance int32) []*Entity {
	p := pointOf(at)
	if distance < 0 || at.Cell.Z != 0 || !p.Valid() {
		return nil
	}
	// This takes in all whose distance rounds to no more than that.
	reach := int64(min(distance, content.MaxRadar))*unit + unit/2 - 1
	s.found = slices.DeleteFunc(s.index.within(s.found[:0], p, reach), func(b *body) bool { return b.absent })
	return s.nearestFirst(p, s.found)
}

func (s *space) nearestFirst(p flight.Point, bodies []*body) []*Entity {
	s.z.Spend(1 + len(bodies)/16)
	slices.SortFunc(bodies, func(a, b *body) int {
		if by := cmp.Compare(squared(a.at.Sub(p)), squared(b.at.Sub(p))); by != 0 {
			return by
		}
		return byOrder(a.e, b.e)
	})
	found := make([]*Entity, len(bodies))
	for i, b := range bodies {
		found[i] = b.e
	}
	return found
}

func dot(a, b flight.Point) int64  { return a.X*b.X + a.Y*b.Y }
func squared(p flight.Point) int64 { return dot(p, p) }

func (e *Entity) radarRange() int64 { return max(int64(e.Handling().Radar)*unit, closeRange) }

// shows reports whether a radar at a point would pick the body up, were it not absent.
func (b *body) shows(from flight.Point, radar int64) bool {
	reach := max(radar-int64(b.masking), closeRange)
	return b.landmark || squared(b.at.Sub(from)) <= reach*reach
}

func (s *space) sees(e *Entity, at content.Place) bool {
	return s.bears(at) && e.point().Within(pointOf(at), e.radarRange())
}

func (*space) inSight(e, thing *Entity) bool {
	b := thing.body
	return b != nil && (thing == e || !b.absent && b.shows(e.point(), e.radarRange()))
}

// reachOf returns from how far a thing can be used, in whole units.
func reachOf(e *Entity) int32 {
	return max(e.proto.Reach+e.Handling().Radius-e.proto.Handling.Radius, e.proto.Reach, content.SpaceReach)
}

func (s *space) checkReach(e, target *Entity) error {
	switch {
	case target == nil || !s.inSight(e, target):
		return errUnseen
	case s.distance(e, s.placeOf(target)) > reachOf(target):
		return errTooFar
	}
	return nil
}

// Contacts returns all else that an actor sees, nearest first.
func (z *Zone) Contacts(e *Entity) []*Entity {
	s := z.needSpace("Contacts")
	if !e.exists {
		return nil
	}
	s.found = slices.DeleteFunc(s.scan(s.found[:0], e.body), func(b *body) bool { return b.e == e || !s.inSight(e, b.e) })
	return s.nearestFirst(e.point(), s.found)
}

// scan appends each body that an actor might see, once.
func (s *space) scan(found []*body, own *body) []*body {
	at, radar := own.at, int64(own.radar)
	found = s.index.within(found, at, radar)
	for _, b := range s.landmarks {
		if squared(b.at.Sub(at)) > radar*radar {
			found = append(found, b)
		}
	}
	return found
}
