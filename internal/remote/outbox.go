package remote

import (
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/wire"
)

// An outbox holds the commands that the server has not yet answered, in order.
type outbox struct {
	pending []wire.Command
	// sent is how many of pending have gone since the last Enter.
	sent int
	// parts is how many messages of the next have gone.
	parts int
	seq   uint32
	// open is set from an Enter until its connection ends.
	open bool
}

func (o *outbox) room() int   { return wire.MaxWaiting - len(o.pending) }
func (o *outbox) ready() bool { return o.open && o.sent < len(o.pending) }

func (o *outbox) add(c wire.Command) {
	o.seq++
	o.pending = append(o.pending, c.Numbered(o.seq))
}

// take returns the next batch to send, and how many messages it has.
func (o *outbox) take() (batch []byte, count int) {
	for ; o.ready(); o.sent, o.parts = o.sent+1, 0 {
		for _, m := range wire.Split(o.pending[o.sent])[o.parts:] {
			longer := m.Append(batch)
			if len(longer) > wire.MaxClientBatch {
				return batch, count
			}
			batch, count, o.parts = longer, count+1, o.parts+1
		}
	}
	return batch, count
}

func (o *outbox) ack(seq uint32) {
	n := 0
	for n < len(o.pending) && o.pending[n].Sequence() <= seq {
		n++
	}
	o.pending = slices.Delete(o.pending, 0, n)
	if o.sent -= n; o.sent < 0 {
		o.sent, o.parts = 0, 0
	}
}

// enter has the commands after seq sent again. They keep their numbers, because
// a first copy may still be on its way.
func (o *outbox) enter(seq uint32, sameVisit bool) {
	o.ack(seq)
	o.seq, o.sent, o.parts, o.open = max(o.seq, seq), 0, 0, true
	if sameVisit {
		return
	}
	o.pending = slices.DeleteFunc(o.pending, func(c wire.Command) bool {
		switch c := c.(type) {
		case wire.Press:
			return c.X != 0 || c.Y != 0
		case wire.Step, wire.GoTo, wire.Use, wire.Act, wire.Select, wire.Examine, wire.Fly:
			return true
		}
		return false
	})
}

// Pending returns how many commands the server has not yet answered.
func (w *World) Pending() int { return len(w.out.pending) }

func (w *World) send(c wire.Command) bool {
	if w.entered == 0 || w.out.room() == 0 {
		return false
	}
	w.out.add(c)
	return true
}

// Say says a line, cut to [wire.MaxChatRunes]. Like the other commands, it
// reports false and does nothing before the world is entered, or while
// [wire.MaxWaiting] commands are unanswered.
func (w *World) Say(channel wire.Channel, text string) bool {
	return channel <= wire.ChannelWorld && w.send(wire.Say{Channel: channel, Text: cutLine(text)})
}

func cutLine(text string) string {
	// Going through runes also replaces bytes that are not UTF-8.
	runes := []rune(strings.TrimSpace(text))
	return string(runes[:min(len(runes), wire.MaxChatRunes)])
}

// UseItem puts a held item on, takes it off, or does what the game says.
func (w *World) UseItem(id uint64) bool { return w.send(wire.UseItem{Item: id}) }

// MoveItem moves a held item to a slot.
func (w *World) MoveItem(id uint64, slot int) bool {
	return slot >= 0 && w.send(wire.MoveItem{Item: id, Slot: uint32(slot)})
}

// DropItem drops some of a held item underfoot. A count of 0 drops the whole stack.
func (w *World) DropItem(id uint64, count uint32) bool {
	return w.send(wire.DropItem{Item: id, Count: count})
}

// Answer answers the open page of dialogue. Choices count from 1; 0 turns a
// page that has none, and leaves one that has.
func (w *World) Answer(choice int) bool {
	return w.page != nil && 0 <= choice && choice <= len(w.page.Choices) &&
		w.send(wire.Answer{Page: w.page.Page, Choice: uint32(choice)})
}
