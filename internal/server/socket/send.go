package socket

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// MaxBacklog is how many bytes may wait for a peer, beyond what the kernel holds.
	MaxBacklog = 2 << 20
	// Once maxTotalBacklog bytes wait for all peers together, each may have only tightBacklog.
	maxTotalBacklog = 256 << 20
	tightBacklog    = 64 << 10
	// writeWithin is how long a peer that is behind may take nothing.
	writeWithin = 15 * time.Second
	// drainChunk is the most that a goroutine writes under one deadline.
	drainChunk = 16 << 10

	// writesPerCore is how many writes make it worth waking another core, which takes writesAtOnce at a time.
	writesPerCore = 512
	writesAtOnce  = 16
)

var errStuck = errors.New("it does not read what it is sent")

// Send writes or queues a copy of b. If the peer is too far behind, it does neither and returns false.
func (c *Conn) Send(b []byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	unsent := int(c.unsent.Load())
	if unsent+len(b) > MaxBacklog || unsent > tightBacklog && c.hub.unsent.Load() > maxTotalBacklog {
		return false
	}
	c.send(b)
	return true
}

// Behind reports whether anything that was sent has yet to reach the kernel.
func (c *Conn) Behind() bool { return c.unsent.Load() > 0 }

func (c *Conn) owe(bytes int) {
	c.unsent.Add(int32(bytes))
	c.hub.unsent.Add(int64(bytes))
}

func (c *Conn) send(b []byte) {
	if c.closed || len(b) == 0 {
		return
	}
	c.hub.meter.Sent.Add(uint64(len(b)))
	behind := c.Behind()
	if !behind {
		if b = b[c.write(b):]; len(b) == 0 {
			return
		}
	}
	c.backlog = append(c.backlog, b...)
	c.owe(len(b))
	switch {
	case behind:
	case c.stream != nil:
		c.startDrainer()
	default:
		c.movedAt = time.Now()
		c.hub.setBehind(c, true)
	}
}

// write returns how many bytes the socket took at once. An error is left for a read to meet.
func (c *Conn) write(b []byte) int {
	c.hub.meter.Writes.Add(1)
	if c.stream == nil {
		return writeParked(c.fd, b)
	}
	return c.direct.write(b)
}

// retry offers a parked peer its backlog again.
func (c *Conn) retry(now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stream != nil || len(c.backlog) == 0 {
		return
	}
	n := c.write(c.backlog)
	c.owe(-n)
	switch c.backlog = c.backlog[n:]; {
	case len(c.backlog) == 0:
		c.backlog = nil
		c.hub.setBehind(c, false)
	case n > 0:
		c.movedAt = now
	case now.Sub(c.movedAt) > writeWithin:
		c.interrupt(errStuck)
	}
}

func (c *Conn) startDrainer() {
	to := c.stream
	c.drainer.Go(func() {
		for c.drain(to) {
		}
	})
}

// drain writes the backlog, and reports whether more has come meanwhile.
func (c *Conn) drain(to stream) bool {
	c.mu.Lock()
	b := c.backlog
	c.backlog = nil
	c.mu.Unlock()

	for chunk := range slices.Chunk(b, drainChunk) {
		_ = to.SetWriteDeadline(time.Now().Add(writeWithin)) // a broken connection fails the write
		if _, err := to.Write(chunk); err != nil {
			_ = to.Close() // which its reader finds, and after which every write fails
			break
		}
	}
	_ = to.SetWriteDeadline(time.Time{})

	c.mu.Lock()
	defer c.mu.Unlock()
	c.owe(-len(b))
	return len(c.backlog) > 0
}

// Spread calls write for each number below n, roughly in order, on as many cores as that many writes are worth.
func Spread(n int, write func(i int)) {
	cores := min(runtime.GOMAXPROCS(0), n/writesPerCore)
	if cores < 2 {
		for i := range n {
			write(i)
		}
		return
	}
	var taken atomic.Int64
	work := func() {
		for {
			start := int(taken.Add(writesAtOnce)) - writesAtOnce
			if start >= n {
				return
			}
			for i := start; i < min(start+writesAtOnce, n); i++ {
				write(i)
			}
		}
	}
	var others sync.WaitGroup
	for range cores - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
