//go:build !js

package classic

import (
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	// After LoginAccepted the client loads its files, and gives up if 100 packets come meanwhile.
	// So until it speaks or loadWithin has passed, it is sent loadPackets and then news every loadPause.
	loadWithin  = 12 * time.Second
	loadPackets = 48
	loadPause   = time.Second
)

// An outlet takes one zone's output. Only that of the zone which clients show keeps the mirror and writes.
type outlet struct {
	gateway *Gateway
	home    bool

	// The rest belongs to Flush.
	writes []write
	due    []*player
	arena  []byte
}

// A write is one tick's bytes for one connection: its chunk's players, between what is its alone.
type write struct {
	conn                  *conn
	before, shared, after []byte
}

// joints are buffers in which a write's parts are joined.
var joints = sync.Pool{New: func() any { return new([]byte) }}

func (w *write) send() {
	if len(w.before)+len(w.after) == 0 {
		w.conn.send(w.shared)
		return
	}
	b := joints.Get().(*[]byte)
	*b = append(append(append((*b)[:0], w.before...), w.shared...), w.after...)
	w.conn.send(*b)
	joints.Put(b)
}

func (o *outlet) Show(part *sim.Part, held bool) {
	g, s := o.gateway, motion
	if held {
		s = state
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, d := range part.Deltas {
		if c := g.mirror.chunks[d.Area]; o.home && c != nil && len(c.watchers[s]) > 0 {
			g.mirror.apply(c, d.Bytes)
		}
	}
	for _, l := range part.Letters {
		if p := g.links[l.Link]; p != nil {
			p.read(l.Bytes)
			g.hurry(p)
		}
	}
	for _, link := range part.Doers {
		if p := g.links[link]; p != nil {
			g.hurry(p)
		}
	}
	for _, w := range part.Watches {
		if o.home && w.Area != sim.Everywhere && (!w.On || g.links[w.Link] != nil) {
			g.mirror.watch(w, s)
		}
	}
}

func (o *outlet) Flush(beat world.Beat) {
	if !o.home {
		return
	}
	o.compose(beat, time.Now())
	socket.Spread(len(o.writes), func(i int) { o.writes[i].send() })
	clear(o.writes)
	o.writes, o.arena = o.writes[:0], o.arena[:0]
}

func (o *outlet) compose(beat world.Beat, now time.Time) {
	g := o.gateway
	g.mu.Lock()
	defer g.mu.Unlock()
	m := g.mirror
	for _, c := range m.changed {
		c.changed = false
		for _, a := range c.actors[motion] {
			if a.player != nil {
				g.touch(a.player)
			}
		}
	}
	clear(m.changed)
	m.changed = m.changed[:0]

	waiting := g.touched[:0]
	for _, p := range g.touched {
		spared := p.accepted && now.Before(p.loadedBy) && p.packets >= loadPackets && now.Sub(p.writtenAt) < loadPause
		switch {
		// Packets say how things stand, so one who is behind needs only the latest, once they have caught up.
		case spared || p.conn.out.Behind() && !p.conn.closed.Load():
			waiting = append(waiting, p)
		case p.urgent:
			o.present(p, now)
		case beat.Due(p.link, p.since):
			o.due = append(o.due, p)
		default:
			waiting = append(waiting, p)
		}
	}
	for _, p := range o.due {
		o.present(p, now)
	}
	clear(o.due)
	clear(g.touched[len(waiting):])
	g.touched, g.beat, o.due = waiting, beat.Number, o.due[:0]
}

// present sends a player what their client lacks.
func (o *outlet) present(p *player, now time.Time) {
	if p.touched, p.urgent = false, false; !p.ready() {
		return
	}
	w, b, start := write{conn: p.conn}, o.arena, len(o.arena)
	first := !p.accepted
	if first {
		// The first Players goes in the same write, so that the client never draws without a place.
		b, p.accepted, p.loadedBy = append(b, opAccepted), true, now.Add(loadWithin)
		close(p.welcomed)
	}
	c := p.look()
	if c != nil {
		b, w.shared = p.appendPlayers(b, c)
	} else {
		b = p.appendRefuge(b)
	}
	middle := len(b)
	if c != nil {
		b = p.add(p.add(b, c.states.since(&p.seen.states)), c.npcs.since(&p.seen.npcs))
	}
	b = p.appendTalk(p.appendOwn(b, first))
	if o.arena, w.before, w.after = b, b[start:middle], b[middle:]; len(b) > start || len(w.shared) > 0 {
		o.writes, p.writtenAt = append(o.writes, w), now
	}
}
