//go:build !js

package gateway

import (
	"encoding/binary"
	"net"
	"time"

	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// A QUICConn is a stream with datagrams beside it.
type QUICConn interface {
	net.Conn
	// Datagram waits for the next, and fails once the connection is closed.
	Datagram() ([]byte, error)
}

// ServeQUIC takes over a connection whose stream has batches, each after its length, and whose datagrams are heartbeats.
func (g *Gateway) ServeQUIC(raw QUICConn) {
	r := g.serve(raw, raw.RemoteAddr().String(), nil, overQUIC)
	if r == nil {
		return
	}
	go func() {
		// Heartbeats repeat what the stream says, so they have an allowance of their own.
		allowance := g.newAllowance()
		for {
			datagram, err := raw.Datagram()
			if err != nil {
				return
			}
			r.out.Interject(func() {
				if err := r.takeHeartbeat(datagram, allowance); err != nil {
					r.close(wire.Goodbye(*err))
				}
			})
		}
	}()
}

// readCounted takes the batch at the start of b, if it is all there, and returns its size with its length's.
func (r *reader) readCounted(b []byte) (size int, err error) {
	length, start := binary.Uvarint(b)
	switch {
	case start < 0 || length > wire.MaxClientBatch:
		return 0, badMessage("it is longer than %d bytes", wire.MaxClientBatch)
	case start == 0 || start+int(length) > len(b):
		return 0, nil
	}
	size = start + int(length)
	return size, r.takeBatch(b[start:size])
}

// takeHeartbeat passes on the movement that has not come yet. It needs to keep no order with the
// stream, since a client puts a command in a heartbeat only with all unanswered ones before it.
// What is early or over the allowance is dropped, as the network might have dropped it.
func (r *reader) takeHeartbeat(batch []byte, allowance *rate.Limiter) *farewell {
	now := time.Now()
	if r.seat == nil || !allowance.AllowN(now, 1) {
		return nil
	}
	if len(batch) > wire.MaxHeartbeat {
		return new(badMessage("a heartbeat is longer than %d bytes", wire.MaxHeartbeat))
	}
	r.heard(now, false)
	for len(batch) > 0 {
		m, rest, err := wire.FromClient(batch)
		if err != nil {
			return new(badMessage("%v", err))
		}
		batch = rest
		if _, idle := m.(wire.Pong); idle {
			continue
		}
		c, ok := m.(wire.Command)
		if !ok || !wire.IsMovement(c) {
			return new(badMessage("a heartbeat may hold only movement"))
		}
		if c.Sequence() <= max(r.copies.streamed, r.copies.beaten) {
			continue
		}
		if !allowance.AllowN(now, 1) {
			return nil
		}
		r.copies.beaten = c.Sequence()
		r.seat.Send(sim.CommandOf(c))
	}
	return nil
}

// copies has the highest numbers of the commands that have come on the stream, and in heartbeats.
type copies struct{ streamed, beaten uint32 }

// overtaken notes a command on the stream, and reports whether a heartbeat has brought it
// already. One that the stream brings a second time is sent again after an Enter, and counts.
func (c *copies) overtaken(seq uint32) bool {
	first := seq > c.streamed
	c.streamed = max(c.streamed, seq)
	return first && seq <= c.beaten
}
