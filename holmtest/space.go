//go:build !js

package holmtest

import (
	"fmt"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/wire"
)

// FlyTo flies to a point of the player's star system, and waits until it is there or has been stopped.
func (p *Player) FlyTo(x, y int) {
	p.w.t.Helper()
	p.do(func() error { return p.p.Fly(flyTo(x, y)) })
}

// HeadFor is FlyTo without the wait.
func (p *Player) HeadFor(x, y int) { p.w.t.Helper(); p.act(flyTo(x, y)) }

func flyTo(x, y int) wire.Fly {
	const far = 2 * content.MaxSystemRadius
	return wire.Fly{Order: wire.OrderTo, To: flight.Units(int64(min(max(x, -far), far)), int64(min(max(y, -far), far)))}
}

// Stop stops the player's ship. One that is docked undocks.
func (p *Player) Stop() { p.w.t.Helper(); p.act(wire.Fly{Order: wire.OrderStop}) }

func (p *Player) steer(order wire.Order, name string, distance int) {
	p.w.t.Helper()
	p.do(func() error {
		t, ok := p.p.Nearest(name)
		if !ok {
			return fmt.Errorf("%s sees no %s", p.p.Name, name)
		}
		m := wire.Fly{Order: order, Target: t.Ref, Distance: uint32(min(max(distance, 0), content.MaxSystemRadius)) * flight.Unit}
		if order == wire.OrderApproach || order == wire.OrderDock {
			return p.p.Fly(m)
		}
		return p.p.Act(m)
	})
}

// Approach flies to within a distance of the nearest contact of that name, and waits until it is there. 0 is within reach.
func (p *Player) Approach(name string, distance int) {
	p.w.t.Helper()
	p.steer(wire.OrderApproach, name, distance)
}

// Dock flies to the nearest contact of that name, and waits until it has docked or been refused.
func (p *Player) Dock(name string) { p.w.t.Helper(); p.steer(wire.OrderDock, name, 0) }

// Follow starts following the nearest contact of that name. With a distance of 0 the server chooses.
func (p *Player) Follow(name string, distance int) {
	p.w.t.Helper()
	p.steer(wire.OrderFollow, name, distance)
}

// Orbit starts circling the nearest contact of that name. With a distance of 0 the server chooses.
func (p *Player) Orbit(name string, distance int) {
	p.w.t.Helper()
	p.steer(wire.OrderOrbit, name, distance)
}

// Flee starts flying away from the nearest contact of that name.
func (p *Player) Flee(name string) { p.w.t.Helper(); p.steer(wire.OrderFlee, name, 0) }

// Point returns where the player's ship is, to the nearest units.
func (p *Player) Point() (x, y int) {
	x, y, _ = p.Cell()
	return x, y
}

// Docked reports whether the player's ship is at a station.
func (p *Player) Docked() bool { return p.p.Docked() }

// Course returns what the player's ship is doing, in the words of [game.Actor.Course].
func (p *Player) Course() string {
	if p.Docked() {
		return ""
	}
	return p.p.Helm.Order.Doing()
}
