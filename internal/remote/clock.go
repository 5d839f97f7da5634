package remote

import "github.com/holm-engine/holm/internal/wire"

// The bounds of a zone's speed.
const (
	minSpeed  = 10
	fullSpeed = 100
)

// Speed returns how fast the zone's clock runs, as a percentage of real time. It is below 100 while the server is overloaded.
func (w *World) Speed() int { return int(fullSpeed - w.clock.slowness) }

func (w *World) setSpeed(speed uint32) {
	c := &w.clock
	c.advance(w.now)
	was := c.slowness
	switch c.slowness = fullSpeed - min(max(speed, minSpeed), fullSpeed); {
	case was == 0 && c.slowness > 0:
		w.notify(wire.ToneInfo, "The server is very busy, so time here runs slower for everyone.")
	case was > 0 && c.slowness == 0:
		w.notify(wire.ToneInfo, "Time runs at its usual speed again.")
	}
}
