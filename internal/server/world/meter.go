package world

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stats"
)

// NewMeter returns a meter for [Config].
func NewMeter() *stats.Meter {
	var names []string
	for p := range sim.Phases {
		names = append(names, p.String())
	}
	return stats.NewMeter(names...)
}

// Stats returns the world's figures.
func (w *World) Stats() stats.Report {
	r := w.cfg.Meter.Report()
	r.Batch, r.Speed = 1, fullSpeed
	for _, h := range w.edition.Load().running() {
		r.Batch, r.Speed = max(r.Batch, int(h.relay.batch.Load())), min(r.Speed, fullSpeed-int(h.relay.slowness.Load()))
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	r.Players = len(w.seats)
	return r
}

// Unsaved returns how long the oldest tick that is not yet committed has waited.
func (w *World) Unsaved() (longest time.Duration) {
	for _, h := range w.edition.Load().running() {
		longest = max(longest, h.relay.committed.waited())
	}
	return longest
}

// A stopwatch times one step of a zone.
type stopwatch struct {
	start time.Time
	laps  [sim.Phases]time.Duration
}

func (s *stopwatch) lap(p sim.Phase) { s.laps[p] = time.Since(s.start) }

func (s *stopwatch) record(m *stats.Meter) {
	var last time.Duration
	for p, lap := range s.laps {
		m.Phases[p].Add(lap - last)
		last = lap
	}
	m.Tick.Add(last)
}

// A commitMark is a zone's last saved tick. It times each tick's way to the store.
type commitMark struct {
	tick atomic.Uint64
	lag  *stats.Timer

	mu sync.Mutex
	// awaited is in tick order, and no longer than maxBacklog.
	awaited []awaitedTick
}

type awaitedTick struct {
	tick  uint64
	since time.Time
}

func (c *commitMark) await(tick uint64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.awaited = append(c.awaited, awaitedTick{tick, time.Now()})
}

func (c *commitMark) waiting() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.awaited) > 0
}

func (c *commitMark) waited() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.awaited) == 0 {
		return 0
	}
	return time.Since(c.awaited[0].since)
}

func (c *commitMark) Load() uint64 { return c.tick.Load() }

func (c *commitMark) Store(tick uint64) {
	c.tick.Store(tick)
	c.mu.Lock()
	defer c.mu.Unlock()
	for ; len(c.awaited) > 0 && c.awaited[0].tick <= tick; c.awaited = c.awaited[1:] {
		c.lag.Add(time.Since(c.awaited[0].since))
	}
}
