//go:build !js

package simulator

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// A conn stands in for a socket. The server's end can outlive the client's, and what
// the client sent before it left can still arrive.
type conn struct {
	bot  *bot
	seat *world.Seat
	// sent is on its way to the server.
	sent []wire.Command
	// endAt, unless 0, is the step at which the server learns that the client has gone.
	endAt   int
	logout  bool
	evicted bool
}

// carry delivers some of what was sent, and reports whether the server's end is still open.
func (c *conn) carry() bool {
	r := c.bot.run
	ended := c.evicted || c.endAt != 0 && r.step >= c.endAt
	if ended || r.dice.IntN(8) > 0 {
		for _, command := range c.sent {
			c.seat.Send(sim.CommandOf(command))
		}
		c.sent = nil
	}
	if ended {
		c.seat.Leave(c.logout)
	}
	return !ended
}

func (c *conn) evict(why wire.Goodbye) {
	if c.evicted = true; c.bot.conn == c {
		c.bot.run.fail(fmt.Errorf("%s's newest connection was closed: %s", c.bot.name, why.Text))
	}
}

// Receive checks what is sent even to a client that has gone, as the server cannot know that it has.
func (c *conn) Receive(batch []byte) {
	b := c.bot
	_, _ = b.run.digest.Write(batch) // a hash does not fail
	for len(batch) > 0 && b.run.err == nil && !c.evicted {
		m, rest, err := wire.FromServer(batch)
		if err == nil && b.conn == c {
			err = b.take(m)
		} else if bag, ok := m.(wire.Bag); ok {
			_, err = b.findBag(bag, 0)
		}
		if err != nil {
			b.run.fail(fmt.Errorf("%s was sent %T%+[2]v: %w", b.name, m, err))
		}
		batch = rest
	}
}

type gateway struct{ run *run }

func (g gateway) Outlet(*content.Game, *content.Map) world.Outlet { return &outlet{run: g.run} }

type outlet struct {
	run      *run
	audience world.Audience[*conn]
}

func (o *outlet) Flush() {}

func (o *outlet) Show(part *sim.Part, held bool) {
	o.audience.Show(part, held, func(link sim.Link) *conn {
		if i := slices.IndexFunc(o.run.conns, func(c *conn) bool { return c.seat.Link() == link }); i >= 0 {
			return o.run.conns[i]
		}
		return nil
	})
}
