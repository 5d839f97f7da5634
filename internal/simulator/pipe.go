//go:build !js

package simulator

import (
	"bytes"
	"io"
	"net"
	"sync"
	"testing/synctest"
	"time"

	"github.com/holm-engine/holm/internal/server/gateway"
)

// A pipe is the server's end of a connection. Its reader wakes only when the run
// says so, and one at a time, so the gateway's goroutines cannot change the order of events.
type pipe struct {
	gateway *gateway.Gateway
	in      chan []byte
	unread  []byte

	mu      sync.Mutex
	written bytes.Buffer
	closed  bool
}

func dial(g *gateway.Gateway) *pipe {
	s := &pipe{gateway: g, in: make(chan []byte)}
	g.Serve(s, nil)
	synctest.Wait()
	return s
}

// deliver returns once the server has dealt with some bytes. They are lost if it no longer reads.
func (s *pipe) deliver(data []byte) {
	select {
	case s.in <- data:
		synctest.Wait()
	default:
	}
}

// end returns once the server has dealt with the end of the connection.
func (s *pipe) end() {
	close(s.in)
	synctest.Wait()
}

// collect takes what the server has written.
func (s *pipe) collect() (data []byte, closed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.written.Next(s.written.Len()), s.closed
}

func (s *pipe) Read(p []byte) (int, error) {
	for len(s.unread) == 0 {
		var open bool
		if s.unread, open = <-s.in; !open {
			return 0, io.EOF
		}
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *pipe) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return 0, net.ErrClosed
	}
	return s.written.Write(p)
}

func (s *pipe) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	return nil
}

func (*pipe) LocalAddr() net.Addr              { return &net.TCPAddr{} }
func (*pipe) RemoteAddr() net.Addr             { return &net.TCPAddr{} }
func (*pipe) SetDeadline(time.Time) error      { return nil }
func (*pipe) SetReadDeadline(time.Time) error  { return nil }
func (*pipe) SetWriteDeadline(time.Time) error { return nil }
