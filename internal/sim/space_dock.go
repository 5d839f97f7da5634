package sim

import (
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/wire"
)

const errNoDock = Refusal("You cannot dock there.")

// Docked returns the thing at which an actor is docked, or nil.
func (z *Zone) Docked(e *Entity) *Entity {
	if !e.docked() {
		return nil
	}
	return z.entities[e.course.Station]
}

// DockAt docks an actor at once.
func (z *Zone) DockAt(e, station *Entity) error {
	s := z.needSpace("DockAt")
	switch {
	case station.body == nil || station.body.absent || !z.rules.Has(HookDock, station.proto.Name):
		return errNoDock
	case z.Docked(e) == station:
		return nil
	}
	return z.atomically(func() error {
		if err := z.Undock(e); err != nil {
			return err
		}
		z.edit(e, changedLook)
		// It keeps the way that it came from, to leave by.
		away := e.point().Sub(station.point())
		e.Hidden = true
		s.setCourse(e, Course{Path: station.course.Path, Station: station.id, Aim: away}, changedCourse)
		return z.raiseWithin(trigger{HookDock, station.proto.Name}, Event{Actor: e, Target: station})
	})
}

// berth docks an actor that has come within reach. Outside a handler, one that is refused stops.
func (s *space) berth(e, station *Entity) error {
	z := s.z
	if z.journal.running {
		return z.DockAt(e, station)
	}
	s.halt(e)
	z.transact(trigger{hookEngine, "dock"}, e, func() error { return z.DockAt(e, station) })
	return nil
}

// Undock puts an actor outside its station, if it is docked.
func (z *Zone) Undock(e *Entity) error {
	if !e.docked() {
		return nil
	}
	station := z.Docked(e)
	return z.atomically(func() error {
		z.edit(e, changedLook)
		if z.space.castOff(e, station); station == nil {
			return nil
		}
		return z.raiseWithin(trigger{HookUndock, station.proto.Name}, Event{Actor: e, Target: station})
	})
}

// castOff puts a docked actor just clear of its station, which may be gone.
func (s *space) castOff(e, station *Entity) {
	at, heading := e.point(), e.course.Aim.Angle()
	if station != nil {
		at = at.Add(flight.Polar(heading, int64(station.Handling().Radius+e.Handling().Radius+1)*unit))
	}
	e.Hidden = false
	s.setCourse(e, Course{Path: flight.Rest(at.Clamp(s.bound), heading), Came: s.z.tick}, changedCourse|changedLook)
}

// ride keeps a docked actor with its station, and puts it out if that is gone or takes no ships any more.
func (s *space) ride(e *Entity) {
	switch station := s.z.Docked(e); {
	case station == nil || !station.grounded || !s.z.rules.Has(HookDock, station.proto.Name):
		s.castOff(e, nil)
	case station.course.Path != e.course.Path:
		c := *e.course
		c.Path = station.course.Path
		s.setCourse(e, c, changedView)
	}
}

// sayInStation gives a docked speaker's line to the others who are docked there. They do not see the speaker, so it has no ref.
func (s *space) sayInStation(speaker *body, sp *speech) {
	out, line := s.z.out, wire.Said{Channel: sp.channel, Name: sp.name, Text: sp.text}
	start := len(out.arena)
	out.arena = line.Append(out.arena)
	for _, b := range s.docked {
		if b != speaker && b.piloted && b.e.player.link != 0 && b.course.Station == speaker.course.Station {
			out.addSighting(&out.Held, b.e.player.link, start, false)
		}
	}
}
