package remote

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// A path that comes late starts a little way from where its contact is shown. The gap
	// closes over easeMs, unless it is wider than maxEase, which is a jump.
	easeMs  = 250
	maxEase = 8 * flight.Unit
)

// space is the part of a view that only a star system has.
type space struct {
	contacts    map[uint32]*Contact
	contactList []*Contact
	helm        wire.Helm
}

// A Contact is something that the player detects in a star system. It keeps its address until it is lost.
type Contact struct {
	// Thing is the one that [World.Thing] returns. Its Cell means nothing.
	*Thing
	// Sprite is never nil. It is the contact's own look, or else its state's.
	Sprite *catalog.Sprite
	// Radius counts in parts of a [flight.Unit].
	Radius int64
	// Wound is the hundredths of its health that it lacks, up to [Fallen], and HurtAt is when that last grew.
	Wound  int
	HurtAt time.Time
	// Hidden is only ever set for the player's own ship.
	Landmark, Dockable, Hidden bool
	// Path is the server's last word.
	Path flight.Path

	// gap and veer lead from Path to how the contact was shown at the zone's time easedAt.
	gap     flight.Point
	veer    int64
	easedAt int64
}

// At returns how to draw the contact at a time of the zone, which is usually [World.ZoneTime].
// It is the state on its path, except that it eases onto a path that came late.
func (c *Contact) At(zoneTime int64) flight.State {
	s := c.Path.At(zoneTime)
	if left := min(c.easedAt+easeMs-zoneTime, easeMs); left > 0 {
		s.Pos = s.Pos.Add(c.gap.Scale(left, easeMs))
		s.Heading += flight.Angle(c.veer * left / easeMs)
	}
	return s
}

func (w *World) steer(c *Contact, path flight.Path) {
	now := w.ZoneTime()
	was, is := c.At(now), path.At(now)
	c.Path, c.gap, c.veer, c.easedAt = path, flight.Point{}, 0, now
	if w.clock.speed > 0 && was.Pos.Within(is.Pos, maxEase) {
		c.gap, c.veer = was.Pos.Sub(is.Pos), is.Heading.To(was.Heading)
	}
}

func (c *Contact) hurt(wound uint32, now time.Time) {
	was := c.Wound
	if c.Wound = int(min(wound, Fallen)); c.Wound > was {
		c.HurtAt = now
	}
}

// applySpace reports whether it has dealt with m.
func (w *World) applySpace(m wire.Message) bool {
	switch m := m.(type) {
	case wire.Time:
		w.clock.told(m.Now, w.now)
	case wire.Contact:
		w.putContact(m)
	case wire.Course:
		w.clock.passed(m.Path.Start, w.now)
		if c := w.contacts[m.Ref]; c != nil {
			w.steer(c, m.Path)
		}
	case wire.Lost:
		w.lose(m.Ref)
	case wire.Gone:
		w.lose(m.Ref)
	case wire.Hurt:
		if c := w.contacts[m.Ref]; c != nil {
			c.hurt(m.Wound, w.now)
		}
	case wire.Helm:
		w.helm = m
	default:
		return false
	}
	return true
}

func (w *World) putContact(m wire.Contact) {
	t := w.resolve(wire.Thing{Ref: m.Ref, Proto: m.Proto, Value: m.Value, Name: m.Name, Usable: m.Usable})
	c := w.contacts[m.Ref]
	if c == nil {
		c = &Contact{Thing: t, Path: m.Path, Wound: Fallen}
		w.contacts[m.Ref], w.contactList = c, append(w.contactList, c)
	} else if *c.Thing = *t; c.Path != m.Path {
		w.steer(c, m.Path)
	}
	w.things[m.Ref] = c.Thing
	c.Radius, c.Landmark, c.Dockable, c.Hidden = min(int64(m.Radius), flight.MaxRadius), m.Landmark, m.Dockable, m.Hidden
	if c.Sprite = &t.State.Sprite; within(int(m.Look)-1, w.catalog.Protos) {
		c.Sprite = &w.catalog.Protos[m.Look-1].States[0].Sprite
	}
	c.hurt(m.Wound, w.now)
}

func (w *World) lose(ref uint32) {
	delete(w.contacts, ref)
	delete(w.things, ref)
}

// settleContacts takes all that a batch has lost off the list at once.
func (w *World) settleContacts() {
	if len(w.contactList) > len(w.contacts) {
		w.contactList = slices.DeleteFunc(w.contactList, func(c *Contact) bool { return w.contacts[c.Ref] != c })
	}
}

// InSpace reports whether the player is in a star system. It has contacts, and no chunks or bodies.
func (w *World) InSpace() bool { return w.zone.IsSpace() }

// Contact returns the contact with a ref, or nil.
func (w *World) Contact(ref uint32) *Contact { return w.contacts[ref] }

// Contacts returns all contacts, the player's own ship too, in the order in which they were detected.
func (w *World) Contacts() []*Contact { return w.contactList }

// Ship returns the player's own contact, or nil.
func (w *World) Ship() *Contact { return w.contacts[w.enter.You] }

// Radar returns how far the player's radar reaches, in parts of a [flight.Unit].
func (w *World) Radar() int64 { return int64(w.helm.Radar) }

// Docked returns the contact that the player is docked with, or nil.
func (w *World) Docked() *Contact {
	ship, station, now := w.Ship(), w.contacts[w.helm.Target], w.ZoneTime()
	// A ship that leaves for another station is still hidden until that is saved.
	if ship == nil || station == nil || !ship.Hidden || !ship.Path.Pos(now).Within(station.Path.Pos(now), flight.Unit) {
		return nil
	}
	return station
}

// unitCell rounds a point to whole units.
func unitCell(p flight.Point) grid.Cell {
	p = p.Scale(1, flight.Unit)
	return grid.Cell{X: int32(p.X), Y: int32(p.Y)}
}
