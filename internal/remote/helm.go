package remote

import (
	"slices"

	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/wire"
)

// A Course is what the player's ship is doing.
type Course struct {
	Order wire.Order
	// Target is the contact that the order is about, or 0.
	Target uint32
	// To is where [wire.OrderTo] leads.
	To flight.Point
}

// Course returns what the player's ship is doing. An order that the server has yet to answer counts.
func (w *World) Course() Course {
	for _, c := range slices.Backward(w.out.pending) {
		if c, ok := c.(wire.Fly); ok {
			return Course{c.Order, c.Target, c.To}
		}
	}
	if w.Docked() != nil {
		return Course{}
	}
	course := Course{Order: w.helm.Order, Target: w.helm.Target}
	if ship := w.Ship(); ship != nil && course.Order == wire.OrderTo {
		course.To = ship.Path.Goal()
	}
	return course
}

// FlyTo orders the player's ship to a point. The server refuses one outside the system.
func (w *World) FlyTo(to flight.Point) bool {
	return to.Valid() && w.fly(wire.Fly{Order: wire.OrderTo, To: to})
}

// Fly gives the player's ship any other order: to stop, or to approach, follow,
// orbit, dock with or flee a contact. With a distance of 0 the server chooses.
func (w *World) Fly(order wire.Order, target uint32, distance int64) bool {
	return order != wire.OrderTo && order <= wire.OrderFlee && distance >= 0 &&
		w.fly(wire.Fly{Order: order, Target: target, Distance: uint32(min(distance, flight.MaxRadius))})
}

func (w *World) fly(order wire.Fly) bool {
	w.Stop()
	return w.InSpace() && !w.watching && w.send(order)
}

// closeIn carries on a GoUse in space. The server flies the ship, and the Use is sent once it is within reach.
func (w *World) closeIn() {
	g, ship, target := &w.walker.goal, w.Ship(), w.contacts[w.walker.goal.ref]
	switch {
	case g.kind != toUse:
		w.Stop()
		return
	case ship == nil || w.out.room() == 0:
		return
	case target == nil:
		w.giveUp("It is no longer there.")
		return
	}
	now, reach := w.ZoneTime(), int64(max(target.Proto.Reach, 1))*flight.Unit
	switch course := w.Course(); {
	case course.Order == wire.OrderApproach && course.Target == g.ref:
		// A use that takes time would be cut short by the rest of the flight.
	case ship.Path.Pos(max(now, w.clock.latest)).Within(target.Path.Pos(now), reach):
		w.out.add(wire.Use{Target: g.ref})
		w.arrived, *g = true, goal{}
	case g.refusals == 0:
		g.refusals++
		w.out.add(wire.Fly{Order: wire.OrderApproach, Target: g.ref, Distance: uint32(min(reach*2/3, flight.MaxRadius))})
	default:
		w.giveUp("You cannot get there.")
	}
}
