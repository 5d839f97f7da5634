//go:build !js

package simulator

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// absence is more steps than a character waits for its player.
const absence = 130

// A bot is a player and their client, which resumes as the real one does.
type bot struct {
	run  *run
	id   sim.ID
	name string
	scenario.Screen

	// conn is nil while it has none, and token is empty unless it can resume.
	conn  *conn
	token string
	seq   uint32
	// backAt is the step before which it does not connect.
	backAt int
	// pending holds the commands that the zone has not acknowledged.
	pending []wire.Command

	// shown is the earliest of its character's pasts that it may still be shown.
	shown int
	// marks counts the /mark commands that it has sent, and marked is the last that it was shown.
	marks, marked int64
}

// live is one step of its life.
func (b *bot) live() {
	r := b.run
	switch {
	case b.conn == nil:
		if r.calm || r.step >= b.backAt && (r.script != nil || r.dice.IntN(3) > 0) {
			b.connect()
		}
	case b.conn.deafUntil != 0 && r.step >= b.conn.deafUntil:
		b.hangUp(0)
	case b.conn.deafUntil == 0 && r.inject("connections lost one way", r.odds.cut):
		b.conn.deafUntil = r.step + pick(r, []int{2, 6, 12})
	case r.inject("lost connections", r.odds.cut):
		b.hangUp(pick(r, []int{0, 0, 3, 40, absence}))
		if r.steps-r.step > absence && r.inject("long absences", 100) {
			b.backAt = r.step + absence
		}
	case r.inject("logouts", r.odds.relog):
		b.conn.send(wire.Bye{})
		b.token = ""
		b.hangUp(0)
	case r.inject("second logins", r.odds.relog):
		b.token = ""
		b.hangUp(r.steps)
		b.connect()
	case b.Bag != nil && !r.calm && r.script == nil && len(b.pending) < wire.MaxWaiting/4:
		b.act()
	}
}

func (b *bot) hangUp(unnoticedFor int) { b.conn.endAt, b.conn = b.run.step+unnoticedFor, nil }

func (b *bot) connect() {
	door := b.run.gateway
	if b.run.fleet != nil {
		door = b.run.fleet.door()
	}
	if door == nil {
		return
	}
	hello := wire.Hello{Version: wire.Version, Resume: b.token}
	if b.token == "" {
		hello.Ticket, hello.Character, b.seq, b.pending = "ticket", uint64(b.id), 0, nil
	}
	c := &conn{bot: b, pipe: dial(door)}
	b.conn, b.Screen, b.run.conns = c, scenario.Screen{}, append(b.run.conns, c)
	c.pipe.deliver(frame(hello))
	c.listen()
}

func (b *bot) send(c wire.Command) {
	b.seq++
	c = c.Numbered(b.seq)
	b.pending = append(b.pending, c)
	b.conn.send(c)
	b.run.counts["commands"]++
}

func (b *bot) acknowledge(seq uint32) {
	b.pending = slices.DeleteFunc(b.pending, func(c wire.Command) bool { return c.Sequence() <= seq })
}

// take applies a message, and checks that what it shows is saved and no older than what was shown before.
func (b *bot) take(m wire.Message) (err error) {
	switch m := m.(type) {
	case wire.Welcome:
		b.token = m.Resume
		return nil
	case wire.Ping:
		b.conn.send(wire.Pong{})
		return nil
	case wire.Notice:
		// A gateway speaks for a zone that it cannot reach.
		if b.run.fleet != nil && b.Things == nil {
			return nil
		}
	case wire.Goodbye:
		if b.run.fleet != nil && m.Reason == wire.ReasonUnavailable {
			b.run.counts["players sent to try again"]++
			b.hangUp(0)
			return nil
		}
		return errors.New("that ends its newest connection")
	}
	if err := b.Take(m); err != nil {
		return err
	}
	r := b.run
	switch m := m.(type) {
	case wire.Enter:
		b.acknowledge(m.Seq)
		for _, c := range b.pending {
			b.conn.send(c)
		}
		r.counts["commands sent again"] += len(b.pending)
	case wire.Ack:
		b.acknowledge(m.Seq)
	case wire.Bag:
		r.counts["bags checked"]++
		b.shown, err = b.findBag(m, b.shown)
	case wire.Vars:
		var mark int64
		if len(m.Vars) > 0 {
			mark = m.Vars[0].Value
		}
		if mark > b.latest().mark {
			return errUnsaved
		} else if mark < b.marked {
			return errRolledBack
		}
		b.marked = mark
	case wire.ThingIn:
		if p, isItem := b.pile(m.Thing); isItem && !r.books.lain[p] {
			return errUnsaved
		}
	}
	return err
}

var (
	errUnsaved    = errors.New("that has not been saved")
	errRolledBack = errors.New("that is older than what it was shown before")
)

// findBag returns the first of the character's pasts, from some point on, in which it had a bag.
func (b *bot) findBag(m wire.Bag, from int) (int, error) {
	var bag []stack
	for _, item := range m.Items {
		bag = append(bag, stack{sim.ID(item.ID), b.run.game.Protos[item.Proto].Name, int64(item.Count)})
	}
	slices.SortFunc(bag, byID)
	pasts, same := b.run.books.pasts[b.id], func(p past) bool { return slices.Equal(p.bag, bag) }
	if i := slices.IndexFunc(pasts[from:], same); i >= 0 {
		return from + i, nil
	}
	if slices.ContainsFunc(pasts, same) {
		return from, errRolledBack
	}
	return from, errUnsaved
}

func (b *bot) latest() past {
	if pasts := b.run.books.pasts[b.id]; len(pasts) > 0 {
		return pasts[len(pasts)-1]
	}
	return past{}
}

func (b *bot) pile(t wire.Thing) (p pile, isItem bool) {
	g := b.run.game
	proto := g.Protos[t.Proto]
	return pile{g.Maps[b.Enter.Zone].Name, t.Cell, proto.Name, int64(t.Value)}, proto.Kind == catalog.Item
}

// unsettled returns how what it sees differs from the save.
func (b *bot) unsettled() error {
	books := b.run.books
	own, saved := books.rows[b.id]
	if b.conn == nil || b.Bag == nil || len(b.Ground) == 0 || !saved {
		return errors.New("is not in the world")
	}
	if len(b.pending) > 0 {
		return fmt.Errorf("has had no answer to %T%+[1]v", b.pending[0])
	}
	if _, err := b.findBag(*b.Bag, len(books.pasts[b.id])-1); err != nil || b.marked != b.latest().mark {
		return fmt.Errorf("sees %v and mark %d, and the save has %v", b.Bag.Items, b.marked, b.latest())
	}
	seen, lying := map[pile]int{}, map[pile]int{}
	for _, t := range b.Things {
		if p, isItem := b.pile(t); isItem {
			seen[p]++
		}
	}
	for _, r := range books.rows {
		if r.zone == own.zone && r.Count > 0 {
			lying[r.pile()]++
		}
	}
	if !maps.Equal(seen, lying) {
		return fmt.Errorf("sees %v on the ground, and the save has %v", seen, lying)
	}
	return nil
}
