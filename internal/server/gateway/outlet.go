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
	// touched holds the connections with something to send. The others belong to Flush.
	touched, urgent, due []*conn
}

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
			o.hurry(l.Link)
		}
	}
	for _, w := range part.Watches {
		o.hurry(w.Link)
	}
	for _, link := range part.Doers {
		o.hurry(link)
	}
}

// hurry keeps a link's own business from being held back. The caller holds the gateway's lock.
func (o *outlet) hurry(link sim.Link) {
	if c := o.gateway.links[link]; c != nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.urgent = true
	}
}

func (o *outlet) Flush(beat world.Beat) {
	o.beat = beat.Number
	waiting := o.touched[:0]
	for _, c := range o.touched {
		c.mu.Lock()
		switch {
		case c.sender != o:
		case c.urgent:
			o.urgent = append(o.urgent, c)
		case beat.Due(c.link, c.since):
			o.due = append(o.due, c)
		default:
			waiting = append(waiting, c)
		}
		c.mu.Unlock()
	}
	clear(o.touched[len(waiting):])
	o.urgent = append(o.urgent, o.due...)
	all := o.urgent
	socket.Spread(len(all), func(i int) {
		c := all[i]
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.sender == o {
			c.flush()
		}
	})
	clear(all)
	clear(o.due)
	o.touched, o.urgent, o.due = waiting, all[:0], o.due[:0]
}
