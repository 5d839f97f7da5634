//go:build !js

package simulator

import (
	"bytes"
	"fmt"

	"github.com/gobwas/ws"

	"github.com/holm-engine/holm/internal/wire"
)

// A conn is the network between a bot and the gateway. The server's end can outlive
// the client's, and what the client sent before it left can still arrive.
type conn struct {
	bot  *bot
	pipe *pipe
	// sent is on its way to the server.
	sent []byte
	// endAt, unless 0, is the step at which the server learns that the client has gone.
	endAt int
	// deafUntil, unless 0, means that what the server sends is lost, and is the step at which the client gives up.
	deafUntil int
	// closed means that the server has closed it.
	closed bool
}

// frame masks with zeros, which keeps a seed's bytes the same.
func frame(m wire.Message) []byte {
	return ws.MustCompileFrame(ws.MaskFrameWith(ws.NewBinaryFrame(m.Append(nil)), [4]byte{}))
}

func (c *conn) send(m wire.Message) { c.sent = append(c.sent, frame(m)...) }

// carry may deliver what was sent, and reports whether the server's end is still open.
func (c *conn) carry() bool {
	r := c.bot.run
	ended := c.closed || c.endAt != 0 && r.step >= c.endAt
	if len(c.sent) > 0 && (ended || r.dice.IntN(8) > 0) {
		c.pipe.deliver(c.sent)
		c.sent = nil
	}
	if ended {
		c.pipe.end()
	}
	return !ended
}

// listen takes in what the server has written.
func (c *conn) listen() {
	r := c.bot.run
	data, closed := c.pipe.collect()
	_, _ = r.digest.Write(data) // a hash does not fail
	for in := bytes.NewReader(data); in.Len() > 0 && r.err == nil; {
		f, err := ws.ReadFrame(in) //nolint:staticcheck // all of it is in memory already
		if r.fail(err); f.Header.OpCode == ws.OpBinary {
			c.receive(f.Payload)
		}
		closed = closed || f.Header.OpCode == ws.OpClose
	}
	if c.closed = c.closed || closed; c.closed && c.bot.conn == c {
		r.fail(fmt.Errorf("%s's newest connection was closed", c.bot.name))
	}
}

// receive checks what is sent even to a client that has gone, as the server cannot know that it has.
func (c *conn) receive(batch []byte) {
	b := c.bot
	for len(batch) > 0 && b.run.err == nil {
		m, rest, err := wire.FromServer(batch)
		// Even a client that hears nothing finds out that its connection was closed.
		bye, last := m.(wire.Goodbye)
		if err == nil && b.conn == c && (c.deafUntil == 0 || last && bye.Reason == wire.ReasonUnavailable) {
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
