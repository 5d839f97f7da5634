//go:build !js

package main

import (
	"io"
	"net"
	"sync"
)

// A cable carries one node's connections to one service. While it is cut nothing passes and
// nothing closes. What was sent meanwhile arrives late, as it does when a network comes back.
type cable struct {
	listener net.Listener
	to       string

	mu sync.Mutex
	// whole is closed unless it is cut.
	whole chan struct{}
}

func newCable(to string) (*cable, error) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	c := &cable{listener: l, to: to, whole: make(chan struct{})}
	close(c.whole)
	go func() {
		for {
			near, err := l.Accept()
			if err != nil {
				return
			}
			go c.carry(near)
		}
	}()
	return c, nil
}

func (c *cable) address() string { return c.listener.Addr().String() }

func (c *cable) carry(near net.Conn) {
	defer near.Close()
	c.wait()
	far, err := net.Dial("tcp", c.to)
	if err != nil {
		return
	}
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(to, cutReader{from, c}) // the ends find out for themselves
		_ = to.Close()
	}
	go pass(far, near)
	pass(near, far)
}

type cutReader struct {
	io.Reader
	cable *cable
}

func (r cutReader) Read(p []byte) (int, error) {
	defer r.cable.wait()
	return r.Reader.Read(p)
}

func (c *cable) wait() {
	c.mu.Lock()
	whole := c.whole
	c.mu.Unlock()
	<-whole
}

// cut returns what mends it.
func (c *cable) cut() (mend func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	whole := make(chan struct{})
	c.whole = whole
	return func() { close(whole) }
}
