package remote

import "github.com/holm-engine/holm/internal/wire"

// The bounds of a zone's speed, and the fastest that a replay runs.
const (
	minSpeed       = 10
	fullSpeed      = 100
	maxReplaySpeed = 16 * fullSpeed
)

// Speed returns how fast the zone's clock runs, as a percentage of real time. It is below 100 while the server is overloaded.
func (w *World) Speed() int {
	if w.watching {
		return fullSpeed
	}
	return int(w.clock.speed)
}

func (w *World) setSpeed(speed uint32) {
	c := &w.clock
	if w.watching {
		*c = zoneClock{speed: min(speed, maxReplaySpeed)}
		return
	}
	c.advance(w.now)
	was := c.speed
	switch c.speed = min(max(speed, minSpeed), fullSpeed); {
	case was == fullSpeed && c.speed < fullSpeed:
		w.notify(wire.ToneInfo, "The server is very busy, so time here runs slower for everyone.")
	case was < fullSpeed && c.speed == fullSpeed:
		w.notify(wire.ToneInfo, "Time runs at its usual speed again.")
	}
}
