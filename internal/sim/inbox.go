package sim

import (
	"slices"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/plain"
	"github.com/holm-engine/holm/internal/wire"
)

// messageWork is what sending costs a handler, which so can send 500 messages.
const messageWork = 100

// Send has another zone, or this one, run its message handler of that name.
func (z *Zone) Send(zone, name string, args []plain.Value) {
	if z.game.Map(zone) == nil {
		misuse("there is no zone %q", zone)
	}
	checkValues(args...)
	z.Spend(messageWork)
	z.post(Message{To: zone, Call: &Call{name, slices.Clone(args)}})
}

func (z *Zone) post(m Message) {
	m.ID, m.From = z.newID(), z.land.Name
	z.pending.sent = append(z.pending.sent, m)
}

func (z *Zone) consume(m Message) {
	if !m.Passing {
		z.pending.consumed = append(z.pending.consumed, m.ID)
	}
}

// receive consumes a message, whatever its handler makes of it. One that was
// addressed to a zone that is gone comes to the starting zone instead.
func (z *Zone) receive(m Message) {
	if !z.geometry.ready() {
		c := z.chunks[grid.Chunk{}]
		c.letters = append(c.letters, m)
		return
	}
	stray := m.To != z.land.Name && !m.Passing
	if m.Letter != nil {
		z.receiveLetter(m)
		return
	}
	z.consume(m)
	switch {
	case m.Traveller != nil:
		r := m.Traveller.shift(z.now - m.Traveller.Player.Now)
		if stray {
			r.moveTo(z.game.Start.Cell)
		}
		switch {
		case !m.Asleep:
			z.arrive(r, nil)
		case z.keepsBodies():
			z.receiveBody(r)
		default:
			c := z.lasting()
			c.Put = append(c.Put, r)
		}
	case stray:
	case m.Outside != nil:
		z.hearOutside(*m.Outside)
	case m.Chat != nil:
		z.pending.speech = append(z.pending.speech, speech{channel: wire.ChannelWorld, name: m.Chat.Name, text: m.Chat.Text})
	case m.Call != nil:
		t := trigger{HookMessage, m.Call.Name}
		if !z.rules.Has(t.hook, t.name) {
			z.reportGone(t)
		}
		z.fire(t, Event{Text: m.From, Args: m.Call.Args})
	}
}
