package bot

import (
	"context"
	"errors"
	"fmt"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

// ErrNoWay is wrapped by the error of a step that is blocked, a walk that does
// not arrive, and the use of a thing that is gone or out of reach.
var ErrNoWay = errors.New("there is no way")

var errFull = errors.New("too many commands are waiting for the server")

// A Dir is a direction. A game may allow only the four that are not diagonal.
type Dir uint8

// The directions, clockwise.
const (
	Up Dir = iota
	UpRight
	Right
	DownRight
	Down
	DownLeft
	Left
	UpLeft
)

// Step takes one step, as a tap of a key does. One that is blocked only turns
// the bot, and a blocked diagonal slides along the wall.
func (b *Bot) Step(ctx context.Context, d Dir) error {
	var from Cell
	var visit int
	return b.order(ctx, func(w *remote.World) error {
		if w.InSpace() {
			return fmt.Errorf("%w to step in a star system; use FlyTo", ErrNoWay)
		}
		from, visit = position(w), w.Visit()
		w.Step(grid.Dir(d))
		return nil
	}, func(w *remote.World) error {
		if position(w) == from && w.Visit() == visit {
			return fmt.Errorf("%w %v from %v", ErrNoWay, grid.Dir(d), from)
		}
		return nil
	})
}

// WalkTo walks to a cell on the bot's floor, or as near as it can get. It finds
// its way over the land in sight, which is at least 15 cells in each direction.
// It takes stairs or a portal only if they are on that cell, and then returns on the far side.
// In a star system it is [Bot.FlyTo].
func (b *Bot) WalkTo(ctx context.Context, to Cell) error {
	if read(b, (*remote.World).InSpace) {
		return b.FlyTo(ctx, Point{float64(to.X), float64(to.Y)})
	}
	cell := grid.Cell{X: int32(to.X), Y: int32(to.Y), Z: int32(to.Z)}
	if cellOf(cell) != to || !cell.Valid() {
		return fmt.Errorf("%w to %v, which is outside the world", ErrNoWay, to)
	}
	return b.order(ctx, func(w *remote.World) error {
		w.WalkTo(cell)
		return nil
	}, func(w *remote.World) error {
		if !w.Arrived() {
			return fmt.Errorf("%w to %v from %v", ErrNoWay, to, position(w))
		}
		return nil
	})
}

// Use walks or flies up to a thing, following it if it moves, and uses it: it works an
// object, talks to a creature or picks up an item. If the game refuses, it says
// why in [Bot.Told]. The next step or use cuts short a use that takes time.
func (b *Bot) Use(ctx context.Context, t Thing) error {
	return b.order(ctx, func(w *remote.World) error {
		of, err := t.subject(w)
		if err == nil {
			w.GoUse(of.Ref)
		}
		return err
	}, func(w *remote.World) error {
		if !w.Arrived() {
			return fmt.Errorf("%w to the %s at %v from %v", ErrNoWay, t.Proto, t.Cell, position(w))
		}
		return nil
	})
}

// Say says a line to those nearby. One that starts with a slash is a command to the game.
func (b *Bot) Say(ctx context.Context, text string) error {
	return b.command(ctx, func(w *remote.World) bool { return w.Say(wire.ChannelLocal, text) })
}

// Shout says a line to everyone in every zone.
func (b *Bot) Shout(ctx context.Context, text string) error {
	return b.command(ctx, func(w *remote.World) bool { return w.Say(wire.ChannelWorld, text) })
}

// UseItem puts an item on, takes it off, or does what the game says.
func (b *Bot) UseItem(ctx context.Context, item Item) error {
	return b.command(ctx, func(w *remote.World) bool { return w.UseItem(item.id) })
}

// Drop drops from 1 up to all of a stack underfoot.
func (b *Bot) Drop(ctx context.Context, item Item, count int) error {
	if count < 1 || count > item.Count {
		return fmt.Errorf("cannot drop %d of a stack of %d", count, item.Count)
	}
	return b.command(ctx, func(w *remote.World) bool { return w.DropItem(item.id, uint32(count)) })
}

// Answer answers the open page of dialogue, and waits for the next page or the
// end. Choices count from 1; 0 turns a page that has none, and leaves one that has.
func (b *Bot) Answer(ctx context.Context, choice int) error {
	var answered *wire.Page
	var notice uint64
	err := b.order(ctx, func(w *remote.World) error {
		if answered, notice = w.Page(), lastRefusal(w); answered == nil {
			return errors.New("no dialogue is open")
		}
		if !w.Answer(choice) {
			return fmt.Errorf("there is no choice %d among %q", choice, answered.Choices)
		}
		return nil
	}, nil)
	if err != nil {
		return err
	}
	// A choice that is refused leaves the page as it was.
	return b.until(ctx, func(w *remote.World) bool { return w.Page() != answered || lastRefusal(w) > notice })
}

func lastRefusal(w *remote.World) (serial uint64) {
	for _, n := range w.Notices() {
		if n.Tone == wire.ToneRefusal {
			serial = n.Serial
		}
	}
	return serial
}

func (b *Bot) command(ctx context.Context, send func(*remote.World) bool) error {
	return b.order(ctx, func(w *remote.World) error { return sent(send(w)) }, nil)
}

// order starts something once all before it is over, and waits for it to end.
// outcome, unless it is nil, then says how it went.
func (b *Bot) order(ctx context.Context, start, outcome func(*remote.World) error) error {
	if status := b.session.Status(); status.Phase == remote.Ended {
		return status.Err
	}
	var failure error
	started := false
	err := b.until(ctx, func(w *remote.World) bool {
		if !started && w.Settled() && ctx.Err() == nil {
			if started, failure = true, start(w); failure != nil {
				return true
			}
		}
		if !started || !w.Settled() {
			return false
		}
		if outcome != nil {
			failure = outcome(w)
		}
		return true
	})
	if err != nil {
		b.session.With((*remote.World).Stop)
		return err
	}
	return failure
}
