//go:build !js

package cluster

import (
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// idleBeat is the time between flushes of a zone that sends nothing, for what its outlets have held back.
const idleBeat = 100 * time.Millisecond

// A screen is the gateways' outlets for one zone. They outlast a pipe, so it ends what a lost one left watching.
type screen struct {
	outlets  []world.Outlet
	watchers map[watcher]struct{}
	// stale means that the pipe which made the watchers is gone.
	stale bool
	shown bool
	// batch is the zone's word on how many ticks may go in one write.
	batch   int
	beats   uint64
	flushAt time.Duration
}

type watcher struct {
	link sim.Link
	sight
}

func (s *screen) prepare(gateways []world.Gateway, g *content.Game, zone string) {
	if s.watchers != nil {
		return
	}
	s.watchers = map[watcher]struct{}{}
	for _, gateway := range gateways {
		s.outlets = append(s.outlets, gateway.Outlet(g, sim.Land(g, zone)))
	}
}

func (s *screen) show(part *sim.Part, held bool) {
	for _, w := range part.Watches {
		if key := (watcher{w.Link, sight{w.Area, held}}); w.On {
			s.watchers[key] = struct{}{}
		} else {
			delete(s.watchers, key)
		}
	}
	s.shown = true
	for _, o := range s.outlets {
		o.Show(part, held)
	}
}

// clear ends every watch, and sends all that was held back.
func (s *screen) clear() {
	for _, held := range []bool{false, true} {
		var part sim.Part
		for w := range s.watchers {
			if w.held == held {
				part.Watches = append(part.Watches, sim.Watch{Link: w.link, Area: w.area})
			}
		}
		s.show(&part, held)
	}
	s.stale, s.batch = false, 1
	s.flush()
}

// pulse writes once, however many ticks have come. So a gateway that falls behind batches by itself.
func (s *screen) pulse(now time.Duration, played bool) {
	switch {
	case s.stale:
		s.clear()
	case s.shown || played && now >= s.flushAt:
		s.flushAt = now + idleBeat
		s.flush()
	}
}

func (s *screen) flush() {
	s.shown = false
	s.beats++
	for _, o := range s.outlets {
		o.Flush(world.Beat{Number: s.beats, Batch: max(s.batch, 1)})
	}
}
