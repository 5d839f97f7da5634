package socket

import (
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/holm-engine/holm/internal/stats"
)

const (
	// TendEvery is the time between calls of [Hub.Tend].
	TendEvery = 50 * time.Millisecond
	// A poll serves every zone that asks within freshFor. After staleAfter, Tend makes one.
	freshFor   = time.Millisecond
	staleAfter = 100 * time.Millisecond
	// pollBuffer is the most that one poll reads from one connection.
	pollBuffer = 16 << 10
	// lossesPerPoll is how many lost connections one poll ends. The next finds the others again,
	// so a network that drops everyone at once makes no tick late.
	lossesPerPoll = 128
)

// A Hub is the connections of all gateways.
type Hub struct {
	meter  *stats.Meter
	unsent atomic.Int64

	// polling is held for the whole of a poll, and guards what follows it.
	polling  sync.Mutex
	polledAt time.Time
	ready    []*Conn
	buffer   [pollBuffer]byte

	// mu may be taken under a connection's.
	mu     sync.Mutex
	poller poller
	// open counts the connections that have yet to end, and ended is signalled as it falls.
	open  int
	ended sync.Cond
	// parked is by file descriptor, and behind holds those of them that have a backlog.
	parked map[int]*Conn
	behind map[*Conn]bool
}

// NewHub returns a hub that counts its reads and writes on a meter.
func NewHub(meter *stats.Meter) *Hub {
	h := &Hub{meter: meter, parked: map[int]*Conn{}, behind: map[*Conn]bool{}}
	h.ended.L = &h.mu
	return h
}

func (h *Hub) count(change int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.open += change
	h.ended.Broadcast()
}

// Close waits for every connection to end. Their gateways must have closed them.
func (h *Hub) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for h.open > 0 {
		h.ended.Wait()
	}
	h.poller.close()
}

// Poll hands over what the parked connections have sent. A zone calls it before each tick.
func (h *Hub) Poll() {
	h.polling.Lock()
	defer h.polling.Unlock()
	if time.Since(h.polledAt) > freshFor {
		h.poll()
	}
}

// Tend writes to the parked peers that are behind, and polls if no zone does.
func (h *Hub) Tend(now time.Time) {
	h.mu.Lock()
	behind := slices.Collect(maps.Keys(h.behind))
	h.mu.Unlock()
	for _, c := range behind {
		c.retry(now)
	}
	h.polling.Lock()
	defer h.polling.Unlock()
	if now.Sub(h.polledAt) > staleAfter {
		h.poll()
	}
}

func (h *Hub) poll() {
	start := time.Now()
	h.mu.Lock()
	count := len(h.parked)
	for fd := range h.poller.ready(count) {
		h.ready = append(h.ready, h.parked[fd])
	}
	h.mu.Unlock()
	losses := 0
	for _, c := range h.ready {
		n, err := c.readParked(h.buffer[:])
		if err == nil {
			_, err = c.take(h.buffer[:n])
		} else if losses++; losses > lossesPerPoll {
			continue
		}
		if err != nil {
			c.endParked(err)
		}
	}
	if h.polledAt = time.Now(); count > 0 {
		h.meter.Reads.Add(uint64(len(h.ready)) + 1)
		h.meter.Read.Add(h.polledAt.Sub(start))
	}
	clear(h.ready)
	h.ready = h.ready[:0]
}

func (c *Conn) readParked(buffer []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stream != nil {
		return 0, net.ErrClosed
	}
	return readParked(c.fd, buffer)
}

func (c *Conn) endParked(why error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stream == nil {
		c.interrupt(why)
	}
}

// park reports whether the hub has taken over from the connection's goroutine.
func (c *Conn) park() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || c.Behind() {
		return false
	}
	h := c.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	fd, ok := h.poller.adopt(c.stream)
	if ok {
		c.stream, c.direct, c.fd, h.parked[fd] = nil, direct{}, fd, c
	}
	return ok
}

func (h *Hub) unpark(c *Conn) stream {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.parked, c.fd)
	delete(h.behind, c)
	return h.poller.release(c.fd)
}

func (h *Hub) setBehind(c *Conn, behind bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.behind[c] = true; !behind {
		delete(h.behind, c)
	}
}
