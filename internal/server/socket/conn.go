// Package socket is what every gateway needs of its connections: reads that need no
// waiting goroutine, writes that never wait, and limits on how many come in.
//
// A connection starts with a goroutine that reads it, which works for any [net.Conn].
// Once its player is in, a plain TCP connection on Linux is parked: the goroutine ends,
// and [Hub.Poll] reads it with all the others.
package socket

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// closeWithin is how long a peer may take over its last bytes, and maxDiscard how much it may send meanwhile.
	closeWithin = 2 * time.Second
	maxDiscard  = 1 << 20
	// ownBuffer is the size of the buffer of a connection that is not parked.
	ownBuffer = 512
)

// A Handler takes what a connection reads. One goroutine calls it at a time.
type Handler interface {
	// Receive uses whole messages from the start of b, which it may change but not keep. The
	// rest comes again with more, so it must refuse a message that is too long by its header.
	// It may block only until it has called [Conn.Settle]. An error ends the connection.
	Receive(b []byte) (used int, err error)
	// Ended comes last, and may block. Unless the connection is closed already, it may say why with [Conn.Close].
	Ended(err error)
}

// A stream is a connection as a goroutine uses it.
type stream interface {
	io.ReadWriteCloser
	SetReadDeadline(time.Time) error
	SetWriteDeadline(time.Time) error
}

// A Conn is one connection. None of its methods blocks, but for Interject.
type Conn struct {
	hub  *Hub
	done chan struct{}
	// unsent counts the bytes of backlog and those that a goroutine is writing.
	unsent atomic.Int32

	// reading is held while the handler runs.
	reading sync.Mutex
	handler Handler
	partial []byte
	settled bool

	mu sync.Mutex
	// stream is nil while it is parked, and fd is good only then.
	stream stream
	fd     int
	direct direct
	// lingers means that it was closed with last words, which the peer gets time to read.
	closed, lingers bool

	backlog []byte
	// movedAt is when a parked peer that is behind last took anything.
	movedAt time.Time
	// drainer runs for one that is behind and not parked.
	drainer sync.WaitGroup
}

// Open takes a connection over. Call [Conn.Serve] next.
func (h *Hub) Open(raw net.Conn) *Conn {
	c := &Conn{hub: h, stream: raw, done: make(chan struct{})}
	c.direct.open(raw)
	return c
}

// Serve starts handing the connection's bytes over, beginning with some that were read already.
func (c *Conn) Serve(early []byte, h Handler) {
	c.handler = h
	c.hub.count(1)
	go c.read(early, c.stream)
}

// Refuse sends a connection last words, if any, and closes it.
func (h *Hub) Refuse(raw net.Conn, last []byte) {
	c := h.Open(raw)
	c.Close(last)
	h.count(1)
	go func() {
		defer h.count(-1)
		c.hangUp()
	}()
}

// Settle promises that the handler will block no more. Only the handler may call it.
func (c *Conn) Settle() {
	c.settled = true
	c.Expect(time.Time{})
}

// Expect ends a connection that has not settled by some time.
func (c *Conn) Expect(by time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed && c.stream != nil {
		_ = c.stream.SetReadDeadline(by) // a broken connection fails the read
	}
}

// Done returns a channel that is closed when the connection is.
func (c *Conn) Done() <-chan struct{} { return c.done }

func (c *Conn) read(early []byte, from stream) {
	settled, err := c.take(early)
	for buffer := make([]byte, ownBuffer); err == nil; {
		if settled && c.park() {
			return
		}
		n, readErr := from.Read(buffer)
		c.hub.meter.Reads.Add(1)
		if settled, err = c.take(buffer[:n]); err == nil {
			err = readErr
		}
	}
	c.end(err)
}

func (c *Conn) take(b []byte) (settled bool, err error) {
	c.hub.meter.Received.Add(uint64(len(b)))
	c.reading.Lock()
	defer c.reading.Unlock()
	select {
	case <-c.done:
		return false, net.ErrClosed
	default:
	}
	if len(b) == 0 {
		return c.settled, nil
	}
	if len(c.partial) > 0 {
		b = append(c.partial, b...)
	}
	used, err := c.handler.Receive(b)
	if used > 0 || len(c.partial) == 0 {
		b = append([]byte(nil), b[used:]...)
	}
	c.partial = b
	return c.settled, err
}

// Interject runs f between the handler's calls, unless the connection is closed. It waits while the handler does.
func (c *Conn) Interject(f func()) {
	c.reading.Lock()
	defer c.reading.Unlock()
	select {
	case <-c.done:
	default:
		f()
	}
}

// Close sends last after all that is waiting, and ends the connection. A peer that does not
// read it soon misses it. With no last words, what is waiting is dropped.
func (c *Conn) Close(last []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return
	}
	c.send(last)
	c.closed, c.lingers = true, len(last) > 0
	close(c.done)
	c.interrupt(net.ErrClosed)
}

// interrupt has the connection's end run on a goroutine. The caller holds mu.
func (c *Conn) interrupt(why error) {
	if c.stream != nil {
		_ = c.stream.SetReadDeadline(time.Unix(1, 0)) // wakes its reader
		return
	}
	c.stream = c.hub.unpark(c)
	if len(c.backlog) > 0 {
		c.startDrainer()
	}
	go c.end(why)
}

func (c *Conn) end(why error) {
	defer c.hub.count(-1)
	c.reading.Lock()
	c.handler.Ended(why)
	c.Close(nil)
	c.reading.Unlock()
	c.hangUp()
}

// hangUp ends the writing half first. Closing both with input unread would reset
// the connection, and the peer could lose the reason that it was just sent.
func (c *Conn) hangUp() {
	s := c.stream // it is closed, so this stays
	if c.lingers {
		defer time.AfterFunc(closeWithin, func() { _ = s.Close() }).Stop()
		c.drainer.Wait()
		if half, ok := s.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
			_ = s.SetReadDeadline(time.Time{})
			_, _ = io.CopyN(io.Discard, s, maxDiscard)
		}
	}
	_ = s.Close()
	c.drainer.Wait()
}
