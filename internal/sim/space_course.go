package sim

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// A Course is a thing's one flight command, and the action that gave it. It is soft
// state, and is replaced, never changed. Its JSON is part of the save format.
type Course struct {
	Path flight.Path `json:"path,omitzero"`
	// Authored means that its placement says it all, so a record holds nothing else.
	Authored bool `json:"authored,omitempty"`
	// Back is the way to the far rim, for a drift that turns back when its path ends.
	Back flight.Leg `json:"back,omitzero"`
	// Came is the tick in which it appeared or jumped here.
	Came uint64 `json:"came,omitempty"`
	// Station is where it is docked. Its path is then that thing's.
	Station ID `json:"station,omitempty"`

	Order  wire.Order `json:"order,omitempty"`
	Target ID         `json:"target,omitempty"`
	Range  int64      `json:"range,omitempty"`
	// Aim is where it flies to, or where the path expects the target, if Aimed.
	Aim   flight.Point `json:"aim,omitzero"`
	Aimed bool         `json:"aimed,omitempty"`
}

// moveBatch is how many bodies are moved together, which is few enough to stay in the cache.
const moveBatch = 128

var authoredCourse = &Course{Authored: true}

func (c *Course) saved() *Course {
	if c != nil && c.Authored {
		return authoredCourse
	}
	return c
}

// stride returns at least how far the path goes in a span of time.
func (c *Course) stride(span Time) int32 {
	p, fastest := &c.Path, int64(0)
	if p.Period == 0 && p.End() == p.Start {
		return 0
	}
	for _, t := range [...]Time{p.Start, p.Start + p.Legs[0].Lasts, p.End()} {
		fastest = max(fastest, p.At(t).Velocity.Len())
	}
	return int32(min(fastest*span/second, flight.MaxRadius)) + unit/16
}

// docked reports whether an entity is at a station.
func (e *Entity) docked() bool { return e.course != nil && e.course.Station != 0 }

// setCourse serves handlers and the tick alike.
func (s *space) setCourse(e *Entity, c Course, what change) {
	if s.z.journal.running {
		s.z.edit(e, what)
	} else {
		s.z.mark(e, what)
	}
	e.course = &c
	s.file(e)
}

// changedCourse is saved soon, where changedPlace alone is a stroll that need not be.
const changedCourse = changedPlace | changedPace

// resting returns the course of a thing that stops where it is.
func (s *space) resting(e *Entity) Course {
	now := e.course.Path.At(s.z.now)
	return Course{Path: flight.Rest(now.Pos, now.Heading), Came: e.course.Came}
}

// halt ends an action and its flight. A path that is over already is kept, which spares telling anyone.
func (s *space) halt(e *Entity) {
	switch c := e.course; {
	case e.docked():
	case !c.Path.Resting(s.z.now):
		s.setCourse(e, s.resting(e), changedCourse)
	case c.Order != wire.OrderStop:
		s.setCourse(e, Course{Path: c.Path, Came: c.Came}, changedPlace)
	}
}

func (s *space) dismiss(e *Entity) { s.halt(e) }

// courseTo returns the course of an entity that comes to a place at once.
func courseTo(e *Entity, at content.Place) *Course {
	c := &Course{Path: flight.Rest(pointOf(at), 0)}
	if e.course != nil {
		c.Path.Heading = e.course.Path.At(e.course.Path.End()).Heading
	}
	return c
}

func (s *space) put(e *Entity, at content.Place) {
	if e.docked() {
		s.z.edit(e, changedLook)
		e.Hidden = false
	}
	s.z.edit(e, changedCourse)
	e.course = courseTo(e, at)
	e.course.Came = s.z.tick
}

func (s *space) adopt(e *Entity) {
	c := e.course
	switch {
	case e.origin != nil && (c == nil || c.Authored):
		c = s.authored(e.origin)
	case c == nil || c.Authored || !c.Path.Valid():
		c = &Course{}
		// The zone may have been a map, which can be wider than any system.
		if at := pointOf(content.Place{Cell: e.cell}); at.Valid() {
			c.Path.From = at
		}
	}
	// The system may have been made smaller since.
	for _, t := range [...]Time{s.z.now, c.Path.End()} {
		if p := c.Path.Pos(t); c.Station == 0 && !s.bears(placeAt("", p)) {
			c = &Course{Path: flight.Rest(c.Path.Pos(s.z.now).Clamp(s.bound), 0)}
		}
	}
	if e.course = c; c.Order != wire.OrderStop && e.actor != nil {
		s.z.actors.set(e, s.z.now)
	}
}

// authored returns the course that a placement has had since the zone's time began.
func (s *space) authored(p *content.Placement) *Course {
	at, m := pointOf(content.Place{Cell: p.Cell}), p.Motion
	c := s.drifting(0, at, flight.Units(int64(m.Drift[0]), int64(m.Drift[1])))
	if m.Period != 0 {
		c = circling(0, at, pointOf(content.Place{Cell: m.Around}), m.Period)
	}
	c.Authored = true
	return new(c.rebounded(s.z.now))
}

func (s *space) drifting(now Time, from, velocity flight.Point) Course {
	c := Course{Path: flight.Line(now, from, velocity, s.bound)}
	c.Back = flight.Line(now, c.Path.Goal(), flight.Point{}.Sub(velocity), s.bound).Legs[0]
	return c
}

func circling(now Time, from, centre flight.Point, period time.Duration) Course {
	return Course{Path: flight.Orbit(now, centre, from.Distance(centre), from.Sub(centre).Angle(), millis(period))}
}

// rebounded returns a drift as it is after all its turns at the rim up to a time.
func (c Course) rebounded(now Time) Course {
	for crossing := c.Back.Lasts; crossing > 0 && c.Path.End() <= now; {
		rim, start := c.Path.Goal(), c.Path.End()
		start += (now - start) / (2 * crossing) * (2 * crossing)
		c.Path = flight.Path{Start: start, From: rim, Heading: c.Path.Heading + flight.Circle/2, Legs: [2]flight.Leg{c.Back}}
		c.Back.To = rim
	}
	return c
}

// begin loads the system, or moves all in it to where it is now.
func (s *space) begin() {
	z := s.z
	if s.chunk() == nil {
		c := &chunk{outdated: map[ID]bool{}}
		z.chunks[grid.Chunk{}], z.pending.requests = c, append(z.pending.requests, c)
	}
	s.longest = 0
	for batch := range slices.Chunk(s.bodies, moveBatch) {
		s.advance(batch)
	}
	s.collide()
}

// advance first finds which bodies move, in a loop so short that it waits for the memory of many at once.
func (s *space) advance(batch []*body) {
	now, moving := s.z.now, s.found[:0]
	for _, b := range batch {
		if b.stride > 0 && b.course.Path.Resting(now-s.z.tickLength) {
			b.stride = 0
		} else if b.stride > 0 {
			moving = append(moving, b)
		}
	}
	for _, b := range moving {
		if c := b.course; c.Back.Lasts > 0 && c.Path.End() <= now {
			// It follows from the course before, so it is not worth a row.
			s.setCourse(b.e, c.rebounded(now), changedView)
		}
		b.at, s.longest = b.course.Path.Pos(now), max(s.longest, b.stride)
	}
	for _, b := range moving {
		s.index.move(b)
	}
	s.found = moving
}

// Handling returns how a thing takes part in space.
func (e *Entity) Handling() content.Handling {
	if e.handling != nil {
		return *e.handling
	}
	return e.proto.Handling
}

// SetHandling replaces an actor's handling.
func (z *Zone) SetHandling(e *Entity, h content.Handling) {
	old := e.Handling()
	if h == old {
		return
	}
	z.edit(e, changedPace)
	e.handling = &h
	if z.file(e); h.Speed != old.Speed || h.Turn != old.Turn {
		z.geometry.refit(e)
	}
}

// SetLook has a thing drawn in space as another prototype, or as its own if that is nil.
func (z *Zone) SetLook(e *Entity, look *content.Proto) {
	if look != nil && look.Index < 0 {
		misuse("%s has no look", look.Name)
	}
	if look != e.look {
		z.edit(e, changedLook)
		e.look = look
	}
}

// Velocity returns the whole units that a thing, or whatever holds it, moves in a second.
func (z *Zone) Velocity(e *Entity) (x, y int) {
	if z.needSpace("Velocity"); e.root().course == nil {
		return 0, 0
	}
	v := cellAt(e.root().course.Path.At(z.now).Velocity)
	return int(v.X), int(v.Y)
}

func (z *Zone) needAdrift(e *Entity, what string) *space {
	s := z.needSpace(what)
	if !e.grounded || e.docked() {
		misuse("%s needs a thing in space, and this %s is held, docked or removed", what, e.proto.Name)
	}
	return s
}

// Drift sets a thing moving by some units a second.
func (z *Zone) Drift(e *Entity, x, y int) {
	const most = content.MaxSpeed / 2
	s := z.needAdrift(e, "Drift")
	if max(x, y) > most || min(x, y) < -most {
		misuse("a thing may drift by %d units a second each way, not by (%d, %d)", most, x, y)
	}
	c := s.resting(e)
	if x != 0 || y != 0 {
		c = s.drifting(z.now, e.point(), flight.Units(int64(x), int64(y))).rebounded(z.now)
	}
	c.Came = e.course.Came
	s.setCourse(e, c, changedCourse)
}

// Circle sets a thing going round a place.
func (z *Zone) Circle(e *Entity, centre content.Place, period time.Duration) {
	s, p := z.needAdrift(e, "Circle"), pointOf(centre)
	if period.Abs() < content.MinPeriod || period.Abs() > content.MaxPeriod {
		misuse("an orbit takes from %v to %v, not %v", content.MinPeriod, content.MaxPeriod, period)
	}
	if !s.bears(centre) || p.Len()+p.Distance(e.point()) > s.bound {
		misuse("an orbit round %v from %v would leave the system", centre.Cell, e.Cell())
	}
	c := circling(z.now, e.point(), p, period)
	c.Came = e.course.Came
	s.setCourse(e, c, changedCourse)
}
