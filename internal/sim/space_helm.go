package sim

import (
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// An action sits above a path. It is looked at a few times a second, and replaces
// the path only when that no longer serves.

const (
	steerEvery = second / 5
	// horizon is how far ahead one who follows looks, and the least time between an orbit's corrections.
	horizon = second / 2
	// slack is the least error that is worth a new path.
	slack = unit / 2
	// One who is to keep nearer than pursuit flies at its leader, and never alongside.
	pursuit = 2 * unit
	// These are between rims, for a player who leaves the distance to the server.
	followGap = 4 * unit
	orbitGap  = 8 * unit
	// awaitTarget is how long after the zone starts an action waits for the player whom it is about.
	awaitTarget = 5 * second
	// fleeFor is the least that one who flees means to fly at a time.
	fleeFor = 40 * unit

	errNoWalking = Refusal("There is no walking in space.")
	errHeld      = Refusal("You cannot do that now.")
)

// Steer gives an actor an order about a thing, from the next tick.
func (z *Zone) Steer(e *Entity, order wire.Order, target *Entity, distance int) {
	z.needSpace("that order")
	z.Order(e, Command{Verb: VerbFly, Order: order, Subject: uint64(target.id), Range: uint32(min(max(distance, 0), content.MaxRadar)) * unit})
}

// Course returns an actor's action in space, and what it is about.
func (z *Zone) Course(e *Entity) (wire.Order, *Entity) {
	if e.course == nil {
		return wire.OrderStop, nil
	}
	return e.course.Order, z.entities[e.course.Target]
}

// steerAt returns when an action must next be looked at.
func (c *Course) steerAt(now Time) Time {
	if c == nil || c.Order == wire.OrderStop {
		return never
	}
	switch end := c.Path.End(); {
	case c.Order == wire.OrderTo:
		return end
	case end > now:
		return min(end, now+steerEvery)
	}
	return now + steerEvery
}

func (s *space) planMoves() {
	for _, e := range s.z.awake {
		if s.obey(e); e.exists {
			s.steer(e)
		}
	}
}

// applyMoves takes the orders that stood behind an action, so that they do not wait a tick.
func (s *space) applyMoves() {
	for _, e := range s.z.awake {
		s.obey(e)
	}
	// Going backwards is safe while ships leave the roster.
	for _, b := range slices.Backward(s.docked) {
		s.ride(b.e)
	}
	s.answerEarly()
}

func (s *space) obey(e *Entity) {
	z, a := s.z, e.actor
	for range actionsPerTick {
		next := a.queue.first()
		if next == nil || !next.Verb.moves() || !e.exists {
			return
		}
		// Docking and undocking run content, and so wait as actions do.
		if z.journal.tickWork >= allWork && (e.docked() || next.Order == wire.OrderDock) {
			return
		}
		c := z.dequeue(e)
		if z.transact(trigger{hookEngine, "command"}, e, func() error { return s.command(e, c) }) && c.Link != 0 {
			s.ordered = append(s.ordered, e)
		}
	}
}

func (s *space) command(e *Entity, c Command) error {
	want, err := s.understand(e, c)
	switch old := e.course; {
	case err != nil:
		return err
	case want.Order == wire.OrderStop && (!e.docked() || c.Link == 0):
		s.halt(e)
		return nil
	case e.Frozen || e.Hidden && !e.docked():
		return errHeld
	case want.Order == wire.OrderStop:
		return s.z.Undock(e)
	case e.docked() && want.Order == wire.OrderDock && want.Target == old.Station:
		return nil
	case e.Handling().Speed == 0 && want.Order != wire.OrderDock:
		return Refusal("Your ship cannot move.")
	case want.Order == old.Order && want.Target == old.Target && want.Range == old.Range && (want.Target != 0 || want.Aim == old.Aim):
		return nil
	}
	if err := s.z.Undock(e); err != nil || !e.exists {
		return err
	}
	if e.talk != nil {
		s.z.turnPage(e, nil)
	}
	want.Came = e.course.Came
	return s.pursue(e, want, true)
}

// understand returns the action that a command asks for, with no path yet.
func (s *space) understand(e *Entity, c Command) (Course, error) {
	z, byPlayer := s.z, c.Link != 0
	want := Course{Order: c.Order, Range: int64(c.Range)}
	switch {
	case c.Verb == VerbFly:
	case byPlayer:
		return want, errNoWalking
	case c.Verb == VerbGoTo:
		want.Order = wire.OrderTo
	case c.Verb == VerbFollow:
		want.Order, want.Range = wire.OrderFollow, int64(c.N)*unit
	}
	switch to := (content.Place{Cell: c.Cell, Fine: c.Fine}); {
	case want.Order == wire.OrderStop:
		return want, nil
	case want.Order == wire.OrderTo && !s.bears(to):
		return want, errOutside
	case want.Order == wire.OrderTo:
		return Course{Order: wire.OrderTo, Aim: pointOf(to)}, nil
	}
	target := z.entities[ID(c.Subject)]
	if byPlayer {
		target = z.refs.entities[c.N]
	}
	switch {
	case want.Order > wire.OrderFlee:
		return want, errHeld
	case target == nil || !s.inSight(e, target):
		return want, errUnseen
	case target == e:
		return want, Refusal("That is your own ship.")
	case want.Range > content.MaxRadar*unit:
		return want, Refusal("That is too great a distance to keep.")
	case want.Order == wire.OrderDock && !z.rules.Has(HookDock, target.proto.Name):
		return want, errNoDock
	}
	want.Target = target.id
	switch rims, unsaid := int64(e.body.radius+target.body.radius), want.Range == 0; {
	case want.Order == wire.OrderDock, want.Order == wire.OrderApproach && unsaid && byPlayer:
		want.Range = int64(reachOf(target)) * unit
	case want.Order == wire.OrderFollow && unsaid && byPlayer:
		want.Range = rims + followGap
	case want.Order == wire.OrderOrbit && unsaid:
		want.Range = rims + orbitGap
	}
	return want, nil
}

// steer looks at an actor's action. One that cannot go on ends, and its player is told why.
func (s *space) steer(e *Entity) {
	if e.course.Order == wire.OrderStop {
		return
	}
	if err := s.pursue(e, *e.course, false); err != nil {
		s.halt(e)
		s.z.notify(e, wire.ToneRefusal, err.Error())
	}
}

// refit plans an action's path again under new handling, or ends it.
func (s *space) refit(e *Entity) {
	if e.actor == nil {
		return
	}
	switch c := *e.course; {
	case e.Frozen || e.Hidden:
		s.halt(e)
	case c.Order == wire.OrderStop, c.Order == wire.OrderDock && s.arrived(e, &c):
	default:
		if s.pursue(e, c, true) != nil {
			s.halt(e)
		}
		s.z.actors.set(e, s.z.now)
	}
}

func (s *space) arrived(e *Entity, c *Course) bool {
	target := s.z.entities[c.Target]
	return target != nil && e.point().Within(target.point(), c.Range+slack/2)
}

// A helm works out one step of an action. Its methods change its Course, and report whether they did.
type helm struct {
	Course
	flight.Handling
	now Time
	at  flight.Point
	// target is the path of what the action is about, and there where that is now.
	target *flight.Path
	there  flight.Point
	// anew means that the path was not planned for this action.
	anew bool
}

func (s *space) pursue(e *Entity, c Course, anew bool) error {
	z, own := s.z, e.Handling()
	h := helm{
		Course: c, now: z.now, at: e.point(), anew: anew,
		Handling: flight.Handling{Speed: int64(own.Speed) * unit, Turn: int64(own.Turn), Bound: s.bound},
	}
	h.Path = e.course.Path
	target := z.entities[c.Target]
	if c.Order != wire.OrderTo {
		switch {
		case target != nil && s.inSight(e, target):
			h.target, h.there = &target.course.Path, target.point()
		case target == nil && c.Target < 1<<zoneShift && z.now < s.settledAt:
			return nil
		case c.Order == wire.OrderFlee:
			// It has got away, and flies out its path.
			s.setCourse(e, Course{Path: h.Path, Came: c.Came, Order: wire.OrderTo, Aim: h.Path.Goal()}, changedCourse)
			return s.pursue(e, *e.course, anew)
		default:
			return Refusal("You have lost sight of that.")
		}
	}
	var changed bool
	switch over := h.Path.Resting(z.now); {
	case c.Order == wire.OrderDock && s.arrived(e, &c):
		return s.berth(e, target)
	case c.Order == wire.OrderTo && !anew && over, c.Order == wire.OrderApproach && (anew || over) && s.arrived(e, &c):
		s.halt(e)
		return nil
	case c.Order == wire.OrderTo:
		if changed = anew; anew {
			h.Path = h.FlyTo(h.now, h.state(), h.Aim)
		}
	case c.Order == wire.OrderFollow:
		changed = h.follow()
	case c.Order == wire.OrderOrbit:
		changed = h.orbit()
	case c.Order == wire.OrderFlee:
		changed = h.flee(max(e.radarRange(), fleeFor))
	default:
		changed = h.chase(max(c.Range-slack, 0))
	}
	if changed || anew {
		s.setCourse(e, h.Course, changedCourse)
	}
	return nil
}

func (h *helm) state() flight.State { return h.Path.At(h.now) }

// chase flies to a gap short of the target, unless the path still leads there.
func (h *helm) chase(gap int64) bool {
	end := h.Path.End()
	if !h.anew && h.Aimed && end > h.now && h.target.Pos(end).Within(h.Aim, max(slack, h.at.Distance(h.there)/8)) {
		return false
	}
	next := h.Intercept(h.now, h.state(), h.target, gap)
	if next.Resting(h.now) && h.Path.Resting(h.now) {
		return false
	}
	h.Path, h.Aim, h.Aimed = next, h.target.Pos(next.End()), true
	return true
}

// follow closes in, and then flies alongside, so that a steady leader needs no new path.
func (h *helm) follow() bool {
	if h.Range < pursuit || !h.at.Within(h.there, h.Range) {
		return h.chase(h.Range * 2 / 3)
	}
	if later := h.now + horizon; !h.anew && h.Path.Pos(later).Within(h.target.Pos(later), h.Range) {
		return false
	}
	own, leader := h.state(), h.target.At(h.now)
	pace := h.Handling
	switch pace.Speed = leader.Velocity.Len(); {
	case pace.Speed > h.Speed+unit/8:
		return h.chase(h.Range * 2 / 3)
	case pace.Speed == 0 && h.Path.Resting(h.now):
		return false
	case h.target.Period != 0 && h.now >= h.target.End():
		centre := h.target.Goal()
		// It goes round in the same time, on the circle that it is on.
		pace.Speed = min(pace.Speed*h.at.Distance(centre)/max(h.target.Radius, 1), h.Speed)
		h.Path = pace.Orbit(h.now, own, centre, h.at.Distance(centre))
	case dot(own.Velocity, leader.Velocity) < 0 && dot(leader.Velocity, h.there.Sub(h.at)) < 0:
		// They are meeting, and may be following each other.
		h.Path = flight.Rest(own.Pos, own.Heading)
	default:
		pace.Speed = min(pace.Speed, h.Speed)
		h.Path = pace.FlyTo(h.now, own, h.target.Pos(h.target.End()).Add(h.at.Sub(h.there).Scale(2, 3)))
	}
	h.Aimed = false
	return true
}

func (h *helm) orbit() bool {
	centre := h.target.Pos(h.now + horizon)
	if !h.anew && (h.now < h.Path.Start+horizon || centre.Within(h.Aim, max(h.Range/4, slack))) {
		return false
	}
	h.Path, h.Aim, h.Aimed = h.Orbit(h.now, h.state(), centre, h.Range), centre, true
	return true
}

// flee makes for the point a span away that is furthest from the target. At the rim that lies to one side.
func (h *helm) flee(span int64) bool {
	goal := h.Path.Goal()
	ahead := dot(goal.Sub(h.at), h.there.Sub(h.at)) > 0
	if !h.anew && !h.Path.Resting(h.now) && (!ahead || h.now < h.Path.Start+4*horizon) {
		return false
	}
	best, away := h.at, h.at.Sub(h.there).Angle()
	for _, degrees := range [...]int64{0, 45, -45, 90, -90, 135, -135} {
		if p := h.at.Add(flight.Polar(away+flight.Degrees(degrees), span)).Clamp(h.Bound); p.Distance(h.there) > best.Distance(h.there)+slack {
			best = p
		}
	}
	if best == h.at && h.Path.Resting(h.now) {
		return false
	}
	h.Path = h.FlyTo(h.now, h.state(), best)
	return true
}

// turn is what stops a creature that is spoken to.
func (s *space) turn(e *Entity, _ grid.Dir) error {
	if e.player != nil {
		return errNoWalking
	}
	s.halt(e)
	return nil
}

// stroll flies to some point near home.
func (s *space) stroll(e *Entity) {
	if e.docked() || e.Frozen || !e.course.Path.Resting(s.z.now) || e.course.Order != wire.OrderStop {
		return
	}
	own, home := e.Handling(), pointOf(content.Place{Cell: e.actor.home})
	to := home.Add(flight.Polar(flight.Angle(s.z.Roll(flight.Circle)), s.z.Roll(int64(e.wanderRange())*unit))).Clamp(s.bound)
	h := flight.Handling{Speed: int64(own.Speed) * unit, Turn: int64(own.Turn), Bound: s.bound}
	s.setCourse(e, Course{Path: h.FlyTo(s.z.now, e.course.Path.At(s.z.now), to), Order: wire.OrderTo, Aim: to}, changedPlace)
}
