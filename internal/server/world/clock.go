package world

import (
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// govern takes what a tick cost, and sets the pace of those that follow.
func (h *host) govern(c Cost) {
	cfg, g := &h.world.cfg, &h.governor
	if cfg.Cost != nil {
		c = cfg.Cost()
	}
	if g.batch > 1 {
		cfg.Meter.BatchedTicks.Add(1)
	}
	was := g.speed
	if was < fullSpeed {
		cfg.Meter.SlowedTicks.Add(1)
	}
	g.observe(c)
	if was == fullSpeed && g.speed < fullSpeed {
		cfg.Log.Warn("the zone is overloaded, and slows its clock; lower --max-players or use a faster machine", "zone", h.land.Name)
	} else if was < fullSpeed && g.speed == fullSpeed {
		cfg.Log.Info("the zone runs at full speed again", "zone", h.land.Name)
	}
	h.relay.batch.Store(int32(g.batch))
	h.relay.slowness.Store(int32(fullSpeed - g.speed))
}

// tellClock tells everyone if the zone's speed has changed.
func (r *relay) tellClock() {
	if slowness := r.slowness.Load(); slowness != r.toldSlowness {
		r.toldSlowness = slowness
		r.tellEveryone(r.clock())
	}
}

// tellNewcomers tells a slowed zone's speed to those whom a held part has brought in.
func (r *relay) tellNewcomers(held *sim.Part) {
	if r.toldSlowness == 0 {
		return
	}
	var part sim.Part
	for _, w := range held.Watches {
		if w.On && w.Area == sim.Everywhere {
			part.Letters = append(part.Letters, sim.Letter{Link: w.Link, Bytes: r.clock()})
		}
	}
	r.show(&part, true)
}

func (r *relay) clock() []byte {
	return wire.Clock{Speed: uint32(fullSpeed - r.toldSlowness)}.Append(nil)
}
