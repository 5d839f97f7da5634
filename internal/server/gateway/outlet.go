//go:build !js

package gateway

import (
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// Outlet implements [world.Gateway].
func (g *Gateway) Outlet(*content.Game, *content.Map) world.Outlet { return &outlet{gateway: g} }

// An outlet joins all that a tick has for a connection into one write. Under load it joins several ticks.
type outlet struct {
	gateway  *Gateway
	audience world.Audience[receiver]
	// beat is the number of the last flush.
	beat uint64
	// touched holds the connections with something to send. due belongs to Flush.
	touched []*conn
	due     [ownDoing + 1][]*conn
}

// A haste says how soon in a flush a connection is written to.
type haste uint8

const (
	mayWait haste = iota
	ownNews
	// In a fight nearly all have news of their own, and the few who await an answer must not queue behind them.
	ownDoing
)

type receiver struct {
	outlet *outlet
	conn   *conn
}

func (r receiver) Receive(messages []byte) {
	o, c := r.outlet, r.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || len(c.batch) > socket.MaxBacklog {
		return // flush will find it too large
	}
	// A traveller's new zone takes over what the old one has held back.
	if c.append(messages); c.sender != o {
		c.sender, c.since = o, o.beat+1
		o.touched = append(o.touched, c)
	}
}

func (o *outlet) Show(part *sim.Part, held bool) {
	g := o.gateway
	g.mu.RLock()
	defer g.mu.RUnlock()
	if len(g.links) == 0 && o.audience.Empty() {
		return
	}
	o.audience.Show(part, held, func(link sim.Link) receiver {
		if c := g.links[link]; c != nil {
			return receiver{o, c}
		}
		return receiver{}
	})
	for _, l := range part.Letters {
		if !l.OfOthers {
			o.hurry(l.Link, ownNews)
		}
	}
	for _, w := range part.Watches {
		o.hurry(w.Link, ownNews)
	}
	for _, link := range part.Doers {
		o.hurry(link, ownDoing)
	}
}

// hurry keeps a link's own business from being held back. The caller holds the gateway's lock.
func (o *outlet) hurry(link sim.Link, h haste) {
	if c := o.gateway.links[link]; c != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.haste = max(c.haste, h)
	}
}

func (o *outlet) Flush(beat world.Beat) {
	all := o.takeDue(beat)
	socket.Spread(len(all), func(i int) {
		c := all[i]
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.sender == o {
			c.flush()
		}
	})
	for h, conns := range o.due {
		clear(conns)
		o.due[h] = conns[:0]
	}
}

// takeDue returns the touched connections that are to be written to in a beat, in order of haste.
func (o *outlet) takeDue(beat world.Beat) []*conn {
	o.beat = beat.Number
	waiting := o.touched[:0]
	for _, c := range o.touched {
		c.mu.Lock()
		switch {
		case c.sender != o:
		case c.haste != mayWait || beat.Due(c.link, c.since):
			o.due[c.haste] = append(o.due[c.haste], c)
		default:
			waiting = append(waiting, c)
		}
		c.mu.Unlock()
	}
	clear(o.touched[len(waiting):])
	o.touched = waiting
	o.due[ownDoing] = append(append(o.due[ownDoing], o.due[ownNews]...), o.due[mayWait]...)
	return o.due[ownDoing]
}
