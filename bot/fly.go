package bot

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

var errOnLand = errors.New("the bot is not in a star system, so it cannot fly")

// A Point is a place in a star system, in units from its middle. X grows to the right and Y downwards.
type Point struct{ X, Y float64 }

// Distance returns how many units away q is.
func (p Point) Distance(q Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }

func pointOf(w *remote.World, ref uint32) Point {
	if c := w.Contact(ref); c != nil {
		at := c.Path.Pos(w.ZoneTime())
		return Point{float64(at.X) / flight.Unit, float64(at.Y) / flight.Unit}
	}
	cell, _ := w.Where(ref)
	return Point{float64(cell.X), float64(cell.Y)}
}

// length converts units, and reports whether they fit in the largest system.
func length(units float64) (int64, bool) {
	return int64(math.Round(units * flight.Unit)), math.Abs(units) <= flight.MaxRadius/flight.Unit
}

// Point returns where the bot's ship is now. On land it is the bot's cell.
func (b *Bot) Point() Point {
	return read(b, func(w *remote.World) Point { return pointOf(w, w.You()) })
}

// Flying reports whether the bot's ship is carrying out an order.
func (b *Bot) Flying() bool { return read(b, (*remote.World).Course).Order != wire.OrderStop }

// Docked returns what the bot is docked with, and whether it is docked.
func (b *Bot) Docked() (Thing, bool) {
	station := read(b, (*remote.World).Docked)
	return first(b.things(func(t *remote.Thing) bool { return station != nil && t == station.Thing }))
}

// FlyTo flies to a point, and returns once the ship rests there. Like every
// flight order it leaves a dock first, and if the game refuses, it says why in
// [Bot.Told]. If the context ends first, the ship flies on.
func (b *Bot) FlyTo(ctx context.Context, to Point) error {
	x, okX := length(to.X)
	y, okY := length(to.Y)
	if !okX || !okY {
		return fmt.Errorf("%w to %v, which is outside the system", ErrNoWay, to)
	}
	goal := flight.Point{X: x, Y: y}
	err := b.flyOrder(ctx, func(w *remote.World) error { return sent(w.FlyTo(goal)) })
	if err != nil {
		return err
	}
	return b.flown(ctx, wire.OrderTo, to, func(w *remote.World) bool {
		return w.Ship().Path.Goal().Within(goal, flight.Unit/8)
	})
}

// Approach flies to within a number of units of a thing, and returns once the
// ship rests there. With 0 the game chooses how near.
func (b *Bot) Approach(ctx context.Context, t Thing, within float64) error {
	if err := b.steer(ctx, wire.OrderApproach, t, within); err != nil {
		return err
	}
	return b.flown(ctx, wire.OrderApproach, "the "+t.Proto, func(w *remote.World) bool {
		ship, target := w.Ship(), w.Contact(t.ref)
		if target == nil || t.visit != w.Visit() {
			return false
		}
		near := max(int64(within*flight.Unit), int64(target.Proto.Reach)*flight.Unit, ship.Radius+target.Radius) + 2*flight.Unit
		return ship.Path.Goal().Within(target.Path.Pos(max(ship.Path.End(), w.ZoneTime())), near)
	})
}

// Dock flies to a thing, and returns once the bot is docked with it.
func (b *Bot) Dock(ctx context.Context, t Thing) error {
	if err := b.steer(ctx, wire.OrderDock, t, 0); err != nil {
		return err
	}
	return b.flown(ctx, wire.OrderDock, "dock with the "+t.Proto, func(w *remote.World) bool {
		return w.Docked() != nil && w.Docked().Proto.Name == t.Proto
	})
}

// Follow keeps the ship within a number of units of a thing. It returns once the server has begun.
func (b *Bot) Follow(ctx context.Context, t Thing, within float64) error {
	return b.begin(ctx, wire.OrderFollow, t, within)
}

// Orbit circles a thing at a radius, which the game chooses if it is 0. It returns once the server has begun.
func (b *Bot) Orbit(ctx context.Context, t Thing, radius float64) error {
	return b.begin(ctx, wire.OrderOrbit, t, radius)
}

// Flee flies away from a thing. It returns once the server has begun.
func (b *Bot) Flee(ctx context.Context, t Thing) error { return b.begin(ctx, wire.OrderFlee, t, 0) }

// Stop brings the ship to rest.
func (b *Bot) Stop(ctx context.Context) error {
	return b.flyOrder(ctx, func(w *remote.World) error { return sent(w.Fly(wire.OrderStop, 0, 0)) })
}

func (b *Bot) begin(ctx context.Context, order wire.Order, t Thing, distance float64) error {
	if err := b.steer(ctx, order, t, distance); err != nil {
		return err
	}
	if course := read(b, (*remote.World).Course); course.Order != order || course.Target != t.ref {
		return fmt.Errorf("%w: the ship did not take up the order about the %s", ErrNoWay, t.Proto)
	}
	return nil
}

func (b *Bot) steer(ctx context.Context, order wire.Order, t Thing, units float64) error {
	distance, ok := length(units)
	if !ok || distance < 0 {
		return fmt.Errorf("a distance is from 0 to %d units, not %v", flight.MaxRadius/flight.Unit, units)
	}
	return b.flyOrder(ctx, func(w *remote.World) error {
		of, err := t.subject(w)
		if err != nil {
			return err
		}
		return sent(w.Fly(order, of.Ref, distance))
	})
}

func (b *Bot) flyOrder(ctx context.Context, give func(*remote.World) error) error {
	return b.order(ctx, func(w *remote.World) error {
		if !w.InSpace() {
			return errOnLand
		}
		return give(w)
	}, nil)
}

// flown waits for an order to end, and for the ship to be seen where it ended.
func (b *Bot) flown(ctx context.Context, order wire.Order, where any, arrived func(*remote.World) bool) error {
	var failure error
	err := b.until(ctx, func(w *remote.World) bool {
		if !w.Settled() || w.Course().Order == order {
			return false
		}
		if w.Ship() == nil || !arrived(w) {
			failure = fmt.Errorf("%w to %v from %.1f", ErrNoWay, where, pointOf(w, w.You()))
			return true
		}
		return w.Course().Order != wire.OrderStop || w.Docked() != nil || w.ZoneTime() >= w.Ship().Path.End()
	})
	return errors.Join(err, failure)
}

func sent(ok bool) error {
	if !ok {
		return errFull
	}
	return nil
}
