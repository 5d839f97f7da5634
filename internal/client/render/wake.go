package render

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/client/gfx"
)

const (
	trailTime, trailGap = 1400 * time.Millisecond, 70 * time.Millisecond
	// maxWakes is how many crafts leave a trail at once.
	maxWakes = 256
	// leapUnits is a move from one frame to the next that was not flown.
	leapUnits = 24
)

// A wake is where a craft's engine has lately been, the oldest first.
type wake struct {
	puffs []puff
	seen  time.Duration
}

type puff struct {
	at     gfx.Vec
	thrust float64
	clock  time.Duration
}

// drawWake draws a craft's trail and flame.
func (s *Space) drawWake(c *Craft) {
	clock, w := s.scene.clock, s.wakes[c.ID]
	if w == nil && c.Thrust == 0 {
		return
	}
	radius := s.radius(c)
	now := puff{c.At.Sub(gfx.Polar(0.85*radius/s.Lens.Unit, c.Heading)), c.Thrust, clock}
	if w == nil && (len(s.wakes) < maxWakes || c.Hero) {
		if w = new(wake); s.wakes == nil {
			s.wakes = map[uint32]*wake{}
		}
		s.wakes[c.ID] = w
	}
	if w != nil {
		w.add(now)
		s.drawTrail(w, now, radius, c.Flame)
	}
	if c.Thrust == 0 {
		return
	}
	flicker := 1 + 0.12*math.Sin(clock.Seconds()*47+float64(c.ID))
	nozzle := s.Lens.Pixel(now.at)
	flame := func(length, width float64, color gfx.Color) {
		way := gfx.Polar(radius*length*flicker*(0.4+0.6*c.Thrust), c.Heading)
		side := way.Across(radius * width)
		s.scene.Batch.Strip(s.lights.glow, gfx.Edge{At: nozzle.Add(way.Mul(0.6)), Side: side, Color: color}, gfx.Edge{At: nozzle.Sub(way), Side: side, Color: color})
	}
	flame(2.2, 0.7, c.Flame.Fade(2*c.Thrust))
	flame(1.2, 0.3, gfx.White.Fade(2*c.Thrust))
}

func (w *wake) add(now puff) {
	w.puffs = slices.DeleteFunc(w.puffs, func(p puff) bool { return now.clock-p.clock > trailTime })
	last := len(w.puffs) - 1
	if last >= 0 && w.puffs[last].at.Sub(now.at).Len() > leapUnits {
		w.puffs, last = w.puffs[:0], -1
	}
	if now.thrust > 0 && (last < 0 || now.clock-w.puffs[last].clock >= trailGap) {
		w.puffs = append(w.puffs, now)
	}
	if len(w.puffs) > 0 {
		w.seen = now.clock
	}
}

func (s *Space) drawTrail(w *wake, now puff, radius float64, color gfx.Color) {
	var last gfx.Edge
	at := func(i int) puff {
		if i = max(0, i); i < len(w.puffs) {
			return w.puffs[i]
		}
		return now
	}
	for i := range len(w.puffs) + 1 {
		p := at(i)
		left := 1 - float64(now.clock-p.clock)/float64(trailTime)
		side := at(i + 1).at.Sub(at(i - 1).at).Across(radius * (0.12 + 0.22*left))
		edge := gfx.Edge{At: s.Lens.Pixel(p.at), Side: side, Color: color.Fade(0.5 * left * left * p.thrust)}
		if i > 0 {
			s.scene.Batch.Strip(s.lights.thread, last, edge)
		}
		last = edge
	}
}

func (s *Space) forgetWakes() {
	maps.DeleteFunc(s.wakes, func(_ uint32, w *wake) bool { return w.seen != s.scene.clock })
}

// Burst draws sparks that fly from a place, out to a radius in units. Part runs from 0 to 1, and the seed picks their ways.
func (s *Space) Burst(at gfx.Vec, radius, part float64, seed uint32) {
	const sparks, fire, ember = 14, gfx.Color(0xff9a3cff), gfx.Color(0xffe2a8ff)
	mid, left := s.Lens.Pixel(at), 1-part
	radius = max(radius*s.Lens.Unit, leastRadius*s.Lens.Point)
	if part < 0 || part >= 1 || !s.scene.view.Inset(-radius).Has(mid) {
		return
	}
	s.glow(mid, radius*(0.5+0.5*part), fire.Fade(left*left))
	s.glow(mid, radius*0.5*left, gfx.White.Fade(left))
	for i := range sparks {
		bits := scatter(i, 0, seed)
		way := gfx.Polar(radius*(0.5+float64(bits>>16&0xff)/0x1ff)*(1-left*left), float64(bits&0xffff))
		s.scene.Batch.Line(s.lights.thread, mid.Add(way.Mul(1-0.3*left)), mid.Add(way), 1.2*s.Lens.Point, ember.Fade(1.5*left))
	}
}
