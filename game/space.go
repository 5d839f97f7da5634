package game

import (
	"fmt"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// A System is a star system, as defined under [system] in defs/.
type System struct {
	// Name is that of its zone.
	Name, Title string
	// Radius is how many units it reaches from (0, 0).
	Radius int
	// X and Y are where it lies in the galaxy.
	X, Y int
}

func systemOf(g *content.Game, m *content.Map) System {
	return System{g.Maps[m.Index].Name, g.Catalog.Zones[m.Index].Title, int(m.System.Radius), m.System.Position[0], m.System.Position[1]}
}

// Systems returns the game's star systems, by name.
func (r *Registry) Systems() []System {
	var all []System
	for _, m := range r.rules().Game().Maps {
		if m.System != nil {
			all = append(all, systemOf(r.rules().Game(), m))
		}
	}
	return all
}

// IsSpace reports whether the zone is a star system, and so has no grid.
func (z Zone) IsSpace() bool { return z.live().Map().System != nil }

// Point returns a place in this star system, in units from its middle. It may lie outside; see [Zone.Open].
func (z Zone) Point(x, y int) Place { return z.Cell(x, y, 0) }

// Point returns a place in a star system to the nearest whole units. The place itself is far finer.
func (p Place) Point() (x, y int) { return int(p.p.Cell.X), int(p.p.Cell.Y) }

// Offset returns the place that many units, or cells, further right and down.
func (p Place) Offset(x, y int) Place {
	if max(x, y) >= grid.MaxCoord || min(x, y) <= -grid.MaxCoord {
		panic(sim.Misuse(fmt.Sprintf("(%d, %d) is further than the world is wide", x, y)))
	}
	p.p.Cell.X += int32(x)
	p.p.Cell.Y += int32(y)
	return p
}

// Handling is how a thing takes part in space. A definition gives it under the key space.
type Handling struct {
	// Radius is its size in units, up to 200.
	Radius int
	// Speed is in units a second, up to 500, and Turn in degrees a second, from 1 to 3,600.
	Speed, Turn int
	// It sees a thing from as far as its Radar less that thing's Masking. Each is up to 1,000.
	Radar, Masking int
}

func handlingOf(h content.Handling) Handling {
	return Handling{int(h.Radius), int(h.Speed), int(h.Turn), int(h.Radar), int(h.Masking)}
}

// Handling returns the handling that it is defined with.
func (p Proto) Handling() Handling { return handlingOf(p.p.Handling) }

// Handling returns the actor's handling.
func (a Actor) Handling() Handling { return handlingOf(a.thing().Handling()) }

// SetHandling replaces the actor's handling, with each number held within its limits. A
// flight goes on under the new numbers. Setting the same again costs nothing, and it may be set in any zone.
func (a Actor) SetHandling(h Handling) {
	held := func(n, least, most int) int32 { return int32(min(max(n, least), most)) }
	a.zone.live().SetHandling(a.thing(), content.Handling{
		Radius: held(h.Radius, 0, content.MaxRadius), Speed: held(h.Speed, 0, content.MaxSpeed), Turn: held(h.Turn, 1, content.MaxTurn),
		Radar: held(h.Radar, 0, content.MaxRadar), Masking: held(h.Masking, 0, content.MaxRadar),
	})
}

// Radius returns the entity's size in space, in units.
func (e Entity) Radius() int { return int(e.thing().Handling().Radius) }

// SetLook has the entity drawn in space with another prototype's sprite, or with its own again for the zero Proto.
func (e Entity) SetLook(look Proto) { e.zone.live().SetLook(e.thing(), look.p) }

// Velocity returns how many units the entity moves right and down in a second, to the nearest.
func (e Entity) Velocity() (x, y int) { return e.zone.live().Velocity(e.thing()) }

// Drift sets the entity moving in a straight line, by up to 250 units right and down in a
// second. It turns back at the system's rim. With 0 and 0 it rests.
func (e Entity) Drift(x, y int) { e.zone.live().Drift(e.thing(), x, y) }

// Circle sets the entity going round a place, from where it is, once in a period of a
// second to a day: clockwise, unless that is negative.
func (e Entity) Circle(centre Place, period time.Duration) {
	e.zone.live().Circle(e.thing(), e.zone.here(centre), period)
}

// Detects reports whether the actor sees a thing: in space by its radar, and elsewhere by having it in view.
func (a Actor) Detects(thing Entity) bool { return a.zone.live().Detects(a.thing(), thing.thing()) }

// Contacts returns all else that the actor sees in space, nearest first.
func (a Actor) Contacts() []Entity { return a.zone.wrapAll(a.zone.live().Contacts(a.thing())) }

// Approach has the actor fly to within a distance of a thing, from middle to middle, and stop there. Like
// all orders it takes effect in the next tick, and it ends if the actor does not see the thing.
func (a Actor) Approach(thing Entity, within int) { a.steer(wire.OrderApproach, thing, within) }

// Orbit has the actor fly round a thing at a distance from its middle, until it is given another order.
func (a Actor) Orbit(thing Entity, distance int) { a.steer(wire.OrderOrbit, thing, distance) }

// Flee has the actor fly away from a thing until it no longer sees it.
func (a Actor) Flee(from Entity) { a.steer(wire.OrderFlee, from, 0) }

// Dock has the actor fly within reach of a thing that has an [Registry.OnDock], and dock there.
func (a Actor) Dock(station Entity) { a.steer(wire.OrderDock, station, 0) }

func (a Actor) steer(m wire.Order, thing Entity, distance int) {
	a.zone.live().Steer(a.thing(), m, thing.thing(), distance)
}

// Course returns what the actor is doing in space: "" for nothing, "fly", "approach",
// "follow", "orbit", "dock" or "flee"; and for the last five, to what.
func (a Actor) Course() (action string, target Entity) {
	m, t := a.zone.live().Course(a.thing())
	return m.Doing(), a.zone.wrap(t)
}

// Docked returns the thing at which the actor is docked. A docked actor is hidden, and
// is where that thing is. It still sees, and a docked creature still thinks.
func (a Actor) Docked() (Entity, bool) {
	station := a.zone.live().Docked(a.thing())
	return a.zone.wrap(station), station != nil
}

// Dockable reports whether the entity is of a kind that has an [Registry.OnDock].
func (e Entity) Dockable() bool { return e.zone.live().Handles(sim.HookDock, e.thing()) }

// DockAt docks the actor at once, from anywhere in the system, unless an OnDock refuses.
func (a Actor) DockAt(station Entity) error { return a.zone.live().DockAt(a.thing(), station.thing()) }

// Undock puts a docked actor outside its station, unless an OnUndock refuses. Any order to fly does so too.
func (a Actor) Undock() error { return a.zone.live().Undock(a.thing()) }

// OnDock lets actors dock at an object of that name. It runs when one just has, and can refuse that.
func (r *Registry) OnDock(object string, f func(pilot Actor, station Entity) error) {
	r.onTouch(sim.HookDock, r.Object(object), f)
}

// OnUndock runs when an actor has just left an object of that name, and can refuse that.
// It does not run for one who leaves by [Entity.Travel], or whose station is removed.
func (r *Registry) OnUndock(object string, f func(pilot Actor, station Entity) error) {
	r.onTouch(sim.HookUndock, r.Object(object), f)
}

// OnCollide runs when a thing of that name comes to touch any other in space, at whatever speed,
// or when either appears touching the other. Nothing is stopped by that; things pass through one another.
func (r *Registry) OnCollide(thing string, f func(thing, other Entity) error) {
	if p := r.proto(anyKind, thing); p.p.Kind != "" {
		r.rules().On(sim.HookCollide, thing, func(ev sim.Event) error {
			z := zoneOf(ev)
			return f(z.wrap(ev.Target), z.wrap(ev.From))
		})
	}
}

// here returns a place that must be in this zone.
func (z Zone) here(p Place) content.Place {
	z.cell(p)
	return p.p
}
