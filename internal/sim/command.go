package sim

import (
	"slices"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// A Verb is what a command asks for. Each matches the wire message of that name.
type Verb uint8

// The verbs.
const (
	VerbStep Verb = iota + 1
	VerbTurn
	VerbGoTo
	VerbUse
	VerbUseItem
	VerbMoveItem
	VerbDropItem
	VerbAnswer
	VerbSay
	VerbPress
	VerbClosePanel
	VerbExamine
	VerbAct
	VerbSelect
	VerbOpenPanel
	// Only content gives these two. VerbFollow keeps within N cells of the entity whose id is Subject.
	VerbFollow
	VerbStop
	// VerbFly is about the ref N if a player gives it, and the id Subject if content does.
	VerbFly
)

func (v Verb) moves() bool { return v == VerbStep || v == VerbGoTo || v >= VerbFollow }

// exerts reports whether a verb is one that a frozen actor cannot carry out.
func (v Verb) exerts() bool {
	return v == VerbTurn || v == VerbUse || v == VerbUseItem || v == VerbMoveItem || v == VerbDropItem || v == VerbAct
}

// A Command is an order to an actor, from its player or its brain. It is one flat
// struct so that queueing it allocates nothing.
type Command struct {
	Link  Link       `json:"link,omitempty"`
	Seq   uint32     `json:"seq,omitempty"`
	Verb  Verb       `json:"verb"`
	Dir   grid.Dir   `json:"dir,omitempty"`
	Order wire.Order `json:"order,omitempty"`
	Cell  grid.Cell  `json:"cell,omitzero"`
	// Fine makes a point of Cell, as in a place.
	Fine [2]int16 `json:"fine,omitzero"`
	// Subject is a ref, an item's id, a page's number or a widget's key.
	Subject uint64 `json:"subject,omitempty"`
	// N is a slot, a count, a choice or a channel. For Examine, Act and Select it is a ref, and Subject an item.
	N uint32 `json:"n,omitempty"`
	// Range is the distance to keep in space.
	Range uint32 `json:"range,omitempty"`
	Text  string `json:"text,omitempty"`
	Panel string `json:"panel,omitempty"`
}

// CommandOf translates a player's message.
func CommandOf(m wire.Command) Command {
	var c Command
	switch m := m.(type) {
	case wire.Step:
		c = Command{Verb: VerbStep, Cell: m.From, Dir: m.Dir}
	case wire.Turn:
		c = Command{Verb: VerbTurn, Dir: m.Dir}
	case wire.GoTo:
		c = Command{Verb: VerbGoTo, Cell: m.Cell}
	case wire.Use:
		c = Command{Verb: VerbUse, Subject: uint64(m.Target)}
	case wire.UseItem:
		c = Command{Verb: VerbUseItem, Subject: m.Item}
	case wire.MoveItem:
		c = Command{Verb: VerbMoveItem, Subject: m.Item, N: m.Slot}
	case wire.DropItem:
		c = Command{Verb: VerbDropItem, Subject: m.Item, N: m.Count}
	case wire.Answer:
		c = Command{Verb: VerbAnswer, Subject: uint64(m.Page), N: m.Choice}
	case wire.Say:
		c = Command{Verb: VerbSay, N: uint32(m.Channel), Text: m.Text}
	case wire.Press:
		c = Command{Verb: VerbPress, Panel: m.Panel, Subject: uint64(m.Key), Text: m.Text}
		c.Cell.X, c.Cell.Y = int32(min(max(m.X, -grid.MaxCoord), grid.MaxCoord)), int32(min(max(m.Y, -grid.MaxCoord), grid.MaxCoord))
	case wire.ClosePanel:
		c = Command{Verb: VerbClosePanel, Panel: m.Panel}
	case wire.OpenPanel:
		c = Command{Verb: VerbOpenPanel, Panel: m.Panel}
	case wire.Examine:
		c = Command{Verb: VerbExamine, N: m.Target, Subject: m.Item}
	case wire.Act:
		c = Command{Verb: VerbAct, N: m.Target, Subject: m.Item, Text: m.Action}
	case wire.Fly:
		to := placeAt("", m.To)
		if !m.To.Valid() {
			to.Cell.X = grid.MaxCoord
		}
		c = Command{Verb: VerbFly, Order: m.Order, Cell: to.Cell, Fine: to.Fine, N: m.Target, Range: m.Distance}
	case wire.Select:
		c = Command{Verb: VerbSelect, N: m.Target}
	}
	c.Seq = m.Sequence()
	return c
}

// accept queues a player's command, unless the zone has seen its number.
func (z *Zone) accept(c *Command) {
	e := z.links[c.Link]
	if e == nil || c.Seq <= e.player.accepted {
		return
	}
	e.player.accepted = c.Seq
	z.enqueue(e.steered(), *c)
}

func (z *Zone) enqueue(e *Entity, c Command) {
	if e.actor.queue.len() < wire.MaxWaiting {
		e.actor.queue.push(c)
	}
	z.actors.set(e, z.now)
}

// enqueueOrder queues what content orders. In space the last order to fly stands, so it goes
// ahead of the player's waiting commands, which they gave later than whatever caused it.
func (z *Zone) enqueueOrder(e *Entity, c Command) {
	before := e.actor.queue.len()
	if z.enqueue(e, c); z.space == nil || !c.Verb.moves() {
		return
	}
	queue := e.actor.queue.all()
	if i := slices.IndexFunc(queue, func(c Command) bool { return c.Link != 0 }); i >= 0 && len(queue) > before {
		copy(queue[i+1:], queue[i:])
		queue[i] = c
	}
}

// dequeue takes an actor's next command. Its number counts as dealt with from
// here on, so that a commit which holds its effects holds its number too.
func (z *Zone) dequeue(e *Entity) Command {
	c := e.actor.queue.pop()
	if p := e.seat(); p != nil {
		p.done = max(p.done, c.Seq)
		if e.actor.queue.len() == 0 {
			p.done = p.accepted // covers those that found the queue full
		}
		z.mark(e, changedSeq)
		if !c.Verb.moves() && p.link != 0 {
			z.out.Held.Doers = append(z.out.Held.Doers, p.link)
		}
	}
	return c
}
