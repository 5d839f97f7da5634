//go:build !js

package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// longestFlight is how long a player waits to arrive.
const longestFlight = 10 * time.Minute

// Space is what a view holds of a star system.
type Space struct {
	Contacts map[uint32]wire.Contact
	Helm     wire.Helm
	// Now is the zone's time: as it was last told, and counted on from there.
	Now int64
}

func (v *View) takeSpace(m wire.Message) error {
	change := func(ref uint32, f func(c *wire.Contact)) error {
		c, ok := v.Contacts[ref]
		if !ok {
			return errUnseen
		}
		f(&c)
		v.Contacts[ref] = c
		return nil
	}
	switch m := m.(type) {
	case wire.Time:
		if v.Now = m.Now; v.Contacts == nil {
			v.Contacts = map[uint32]wire.Contact{}
		}
	case wire.Contact:
		if v.Contacts == nil || m.Hidden && m.Ref != v.Enter.You {
			return errors.New("it is hidden, or came before Time")
		}
		v.Contacts[m.Ref] = m
	case wire.Course:
		return change(m.Ref, func(c *wire.Contact) { c.Path = m.Path })
	case wire.Hurt:
		return change(m.Ref, func(c *wire.Contact) { c.Wound = m.Wound })
	case wire.Lost:
		defer delete(v.Contacts, m.Ref)
		if v.Target == m.Ref {
			v.Target = 0
		}
		return change(m.Ref, func(*wire.Contact) {})
	case wire.Helm:
		if v.Helm = m; m.Target != 0 && v.Contacts[m.Target].Ref == 0 {
			return errUnseen
		}
	}
	return nil
}

// InSpace reports whether the player is in a star system.
func (v *View) InSpace() bool { return v.Contacts != nil }

// Docked reports whether the player's ship is at a station.
func (v *View) Docked() bool { return v.Contacts[v.Enter.You].Hidden && v.Helm.Order == wire.OrderDock }

// Point returns where a contact is.
func (v *View) Point(ref uint32) flight.Point {
	c := v.Contacts[ref]
	return c.Path.Pos(v.Now)
}

func (v *View) contactThing(ref uint32) (wire.Thing, bool) {
	c, ok := v.Contacts[ref]
	at := v.Point(ref).Scale(1, flight.Unit)
	return wire.Thing{Ref: ref, Proto: c.Proto, Cell: grid.Cell{X: int32(at.X), Y: int32(at.Y)}, Value: c.Value, Name: c.Name, Usable: c.Usable}, ok
}

func (p *Player) nearestContact(name string) (wire.Thing, bool) {
	var best uint32
	distance := func(ref uint32) int64 { return p.Point(ref).Distance(p.Point(p.Enter.You)) }
	for ref, c := range p.Contacts {
		if ref != p.Enter.You && (c.Name == name || p.world.Game.Protos[c.Proto].Name == name) &&
			(best == 0 || cmp.Or(cmp.Compare(distance(ref), distance(best)), cmp.Compare(ref, best)) < 0) {
			best = ref
		}
	}
	return p.contactThing(best)
}

// Fly gives an order, and waits until it has ended or the ship is docked.
func (p *Player) Fly(order wire.Fly) error {
	w, enter := p.world, p.Enter
	err := p.Act(order)
	for left := longestFlight; err == nil && p.Enter == enter && p.Helm.Order != wire.OrderStop && !p.Docked(); left -= w.tickLength() {
		if err = w.Tick(); left <= 0 {
			return fmt.Errorf("%s has not arrived after %v", p.Name, longestFlight)
		}
	}
	return cmp.Or(err, p.follow())
}

// approachContact flies within reach of a contact, unless it is there.
func (p *Player) approachContact(t wire.Thing) error {
	reach := max(p.world.Game.Protos[t.Proto].Reach, content.SpaceReach)
	if p.Point(t.Ref).Within(p.Point(p.Enter.You), int64(reach-1)*flight.Unit) {
		return nil
	}
	return p.Fly(wire.Fly{Order: wire.OrderApproach, Target: t.Ref, Distance: uint32(reach-1) * flight.Unit})
}
