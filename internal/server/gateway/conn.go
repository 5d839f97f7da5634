//go:build !js

package gateway

import (
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// headerRoom is kept free before a batch, for its header.
	headerRoom = 10
	// keptBuffer is the largest batch buffer that a connection keeps for good. A larger one goes once it is mostly unused.
	keptBuffer = 2048
	// maxBuffer is the largest that it keeps at all.
	maxBuffer = 8192
)

// A conn is one client's connection. Its reading half is in read.go.
type conn struct {
	gateway *Gateway
	remote  string
	framing framing
	out     *socket.Conn
	// session and link are set before the gateway lists the link, and stay.
	session account.Session
	link    sim.Link

	mu sync.Mutex
	// batch is empty, or headerRoom bytes and then what is to be sent.
	batch []byte
	// sender is the outlet that will send the batch, if any. It has had it since a beat, and may hold it back only if it has no haste.
	sender *outlet
	since  uint64
	haste  haste
	// wrote means that it was written to since the last heartbeat.
	admitted, wrote, closed bool
	// silentAt is when it will have been silent too long. pingAt is zero until it has been welcomed.
	silentAt, pingAt time.Time
}

func (c *conn) append(messages []byte) {
	if len(c.batch) == 0 {
		c.batch = append(c.batch, make([]byte, headerRoom)...)
	}
	c.batch = append(c.batch, messages...)
}

// frame returns the batch with its header, which is good until the next append.
func (c *conn) frame() []byte {
	b, size := c.framing.frame(c.batch), len(c.batch)-headerRoom
	if c.batch = c.batch[:0]; cap(c.batch) > min(max(keptBuffer, 4*size), maxBuffer) {
		c.batch = nil
	}
	return b
}

// flush sends the batch. The caller holds mu.
func (c *conn) flush() {
	c.sender, c.haste = nil, mayWait
	if len(c.batch) == 0 || c.closed {
		return
	}
	if c.wrote = true; !c.out.Send(c.frame()) {
		// It must get nothing after the batch that it missed.
		c.closeLocked(wire.Goodbye{Reason: wire.ReasonSlow, Text: "Your connection could not keep up."})
	}
}

// send sends a message at once, or with a tick's batch if one has been begun. The caller holds mu.
func (c *conn) send(m wire.Message) {
	if c.append(m.Append(nil)); c.sender == nil {
		c.flush()
	}
}

func (c *conn) welcome(m wire.Welcome) {
	now := time.Now()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pingAt, c.silentAt = now.Add(wire.PingEvery), now.Add(wire.DeadAfter)
	c.send(m)
}

func (c *conn) tellPlace(place int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.admitted {
		c.send(wire.Queued{Place: uint32(place)})
	}
}

func (c *conn) tell(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.send(wire.Notice{Tone: wire.ToneInfo, Text: text})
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
	c.out.Close(c.framing.last(c.frame()))
	c.batch = nil
	c.gateway.Log.Debug("closed a connection", "from", c.remote, "why", why.Text)
}

// heard notes a sign of life. Until Hello, nothing is one.
func (c *conn) heard(now time.Time, hello bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if hello || !c.pingAt.IsZero() {
		c.silentAt = now.Add(wire.DeadAfter)
	}
}

// beat gives a ping a write of its own only if the connection has had no other since the last beat.
func (c *conn) beat(now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now.After(c.silentAt) {
		c.closeLocked(wire.Goodbye{Reason: wire.ReasonSilent, Text: "The server heard nothing from you for too long."})
		return
	}
	if !c.pingAt.IsZero() && now.After(c.pingAt) {
		c.pingAt = now.Add(wire.PingEvery)
		c.append(wire.Ping{}.Append(nil))
	}
	if !c.wrote && c.sender == nil {
		c.flush()
	}
	c.wrote = false
}
