// Package socket is what every gateway needs of a connection: writes that never
// wait, and limits on how many there are.
package socket

import (
	"net"
	"sync"
	"time"
)

const (
	// MaxBacklog is how many bytes may wait for a peer, beyond what the kernel holds.
	MaxBacklog = 2 << 20
	// writeWithin is how long a peer may take over what is waiting, and closeWithin over its last bytes.
	writeWithin = 15 * time.Second
	closeWithin = 2 * time.Second
)

// A Sender writes to a connection without ever blocking its caller. It has a
// goroutine and a buffer only while the peer is behind.
type Sender struct {
	conn net.Conn

	mu      sync.Mutex
	direct  direct
	backlog []byte
	// inFlight is how many bytes the goroutine is writing. It runs while that is above 0.
	inFlight int
	closed   bool
}

// NewSender takes over the writing and closing of a connection.
func NewSender(conn net.Conn) *Sender {
	s := &Sender{conn: conn}
	s.direct.open(conn)
	return s
}

// Send writes or queues a copy of b. If the peer is too far behind, it does neither and returns false.
func (s *Sender) Send(b []byte) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inFlight+len(s.backlog)+len(b) > MaxBacklog {
		return false
	}
	s.send(b)
	return true
}

func (s *Sender) send(b []byte) {
	switch {
	case s.closed:
	case s.inFlight > 0:
		s.backlog = append(s.backlog, b...)
	default:
		if rest := b[s.direct.write(b):]; len(rest) > 0 {
			s.inFlight = len(rest)
			go s.drain(append([]byte(nil), rest...))
		}
	}
}

func (s *Sender) drain(b []byte) {
	for len(b) > 0 {
		_ = s.conn.SetWriteDeadline(time.Now().Add(writeWithin)) // a broken connection fails the write
		_, err := s.conn.Write(b)
		_ = s.conn.SetWriteDeadline(time.Time{})

		s.mu.Lock()
		if b, s.backlog = s.backlog, nil; err != nil {
			b, s.closed = nil, true
			_ = s.conn.Close()
		} else if len(b) == 0 && s.closed {
			s.finish()
		}
		s.inFlight = len(b)
		s.mu.Unlock()
	}
}

// Close sends last after all that is waiting, and closes the connection. A peer
// that does not read it soon misses it.
func (s *Sender) Close(last []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	s.send(last)
	if s.closed = true; s.inFlight == 0 {
		s.finish()
	}
	time.AfterFunc(closeWithin, func() { _ = s.conn.Close() })
}

// finish ends only the writing half. Closing both with input unread would reset
// the connection, and the peer could lose the reason that it was just sent.
func (s *Sender) finish() {
	if half, ok := s.conn.(interface{ CloseWrite() error }); ok {
		_ = half.CloseWrite()
	} else {
		_ = s.conn.Close()
	}
}
