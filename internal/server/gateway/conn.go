//go:build !js

package gateway

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"sync"
	"time"

	"github.com/gobwas/ws"

	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// headerRoom is kept free before a batch, for its WebSocket header.
	headerRoom = 10
	// keptBuffer is the largest batch buffer that a connection keeps between ticks.
	keptBuffer = 4096
	readBuffer = 256
)

// A conn is one WebSocket. Its reading half is in read.go.
type conn struct {
	gateway *Gateway
	raw     net.Conn
	in      *bufio.Reader
	out     *socket.Sender
	// session is set before the connection has a link, and stays.
	session account.Session

	mu sync.Mutex
	// batch is empty, or headerRoom bytes and then what is to be sent.
	batch  []byte
	closed bool
	// silentAt is when it will have been silent too long. pingAt is zero until it has said Hello.
	silentAt, pingAt time.Time
}

func newConn(g *Gateway, raw net.Conn, early []byte) *conn {
	return &conn{
		gateway: g, raw: raw, out: socket.NewSender(raw), silentAt: time.Now().Add(helloWithin),
		in: bufio.NewReaderSize(io.MultiReader(bytes.NewReader(early), raw), readBuffer),
	}
}

// add puts messages in the next batch, and reports whether they are its first.
func (c *conn) add(messages []byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || len(c.batch) > socket.MaxBacklog {
		return false // flush will find it too large
	}
	first := len(c.batch) == 0
	c.append(messages)
	return first
}

func (c *conn) append(messages []byte) {
	if len(c.batch) == 0 {
		c.batch = append(c.batch, make([]byte, headerRoom)...)
	}
	c.batch = append(c.batch, messages...)
}

// frame returns the batch as a WebSocket frame, which is good until the next append.
func (c *conn) frame() []byte {
	b, size := c.batch, len(c.batch)-headerRoom
	switch {
	case size < 126:
		b = b[8:]
		b[1] = byte(size)
	case size < 1<<16:
		b = b[6:]
		b[1] = 126
		binary.BigEndian.PutUint16(b[2:], uint16(size))
	default:
		b[1] = 127
		binary.BigEndian.PutUint64(b[2:], uint64(size))
	}
	const final = 0x80
	b[0] = final | byte(ws.OpBinary)
	if c.batch = c.batch[:0]; cap(c.batch) > keptBuffer {
		c.batch = nil
	}
	return b
}

func (c *conn) flush() {
	c.mu.Lock()
	sent := len(c.batch) == 0 || c.out.Send(c.frame())
	if !sent {
		// It must get nothing after the batch that it missed.
		c.closeLocked(wire.Goodbye{Reason: wire.ReasonSlow, Text: "Your connection could not keep up."})
	}
	c.mu.Unlock()
}

func (c *conn) send(m wire.Message) {
	c.add(m.Append(nil))
	c.flush()
}

// close sends a reason and ends the connection. Its reader then gives up its seat.
func (c *conn) close(why wire.Goodbye) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closeLocked(why)
}

func (c *conn) closeLocked(why wire.Goodbye) {
	if c.closed {
		return
	}
	c.closed = true
	c.append(why.Append(nil))
	c.out.Close(append(c.frame(), ws.CompiledCloseNormalClosure...))
	c.gateway.Log.Debug("closed a connection", "from", c.raw.RemoteAddr(), "why", why.Text)
}

// heard notes a sign of life, and reports whether the connection is still open.
func (c *conn) heard(now time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.pingAt.IsZero() {
		c.silentAt = now.Add(wire.DeadAfter)
	}
	return !c.closed
}

func (c *conn) beat(now time.Time) {
	c.mu.Lock()
	silent, ping := now.After(c.silentAt), !c.pingAt.IsZero() && now.After(c.pingAt)
	if ping {
		c.pingAt = now.Add(wire.PingEvery)
	}
	c.mu.Unlock()
	if silent {
		c.close(wire.Goodbye{Reason: wire.ReasonSilent, Text: "The server heard nothing from you for too long."})
	} else if ping {
		c.send(wire.Ping{})
	}
}
