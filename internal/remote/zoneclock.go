package remote

import "time"

const (
	// A clock that is out by more than maxDrift jumps. Otherwise it runs a tenth faster or slower until it is right.
	maxDrift = time.Second
	slew     = 10
	// maxZoneTime is 140 years in milliseconds, which leaves room in a time.Duration.
	maxZoneTime = 1 << 42
)

// A zoneClock estimates the zone's time as it would be told by a message with
// the least delay. A message can only be late, so one that shows the estimate
// to be behind is believed at once, and one that shows it ahead only if the next agrees.
type zoneClock struct {
	known bool
	// It read value at the real time at, and still had owed to gain.
	at          time.Time
	value, owed time.Duration
	// speed is a percentage of real time.
	speed uint32
	// ahead is how far it was ahead of the last Time.
	ahead time.Duration
	// latest is the last time that the zone is known to have reached, in milliseconds.
	latest int64
}

// ZoneTime returns a star system's clock in milliseconds, as of [World.Now]. It
// runs smoothly, at the zone's [World.Speed], and jumps only if it is a second out.
func (w *World) ZoneTime() int64 {
	value, _ := w.clock.read(w.now)
	return value.Milliseconds()
}

func (c *zoneClock) read(now time.Time) (value, owed time.Duration) {
	if !c.known {
		return 0, 0
	}
	passed := max(now.Sub(c.at), 0) / fullSpeed * time.Duration(c.speed)
	paid := min(max(c.owed, -passed/slew), passed/slew)
	return c.value + passed + paid, c.owed - paid
}

func (c *zoneClock) advance(now time.Time) {
	c.value, c.owed = c.read(now)
	c.at = now
}

// lead returns how far the clock will be ahead of a time of the zone, once it has gained what it is owed.
func (c *zoneClock) lead(ms int64, now time.Time) time.Duration {
	c.advance(now)
	return c.value + c.owed - time.Duration(min(max(ms, 0), maxZoneTime))*time.Millisecond
}

func (c *zoneClock) gain(d time.Duration) {
	if c.owed += d; c.owed.Abs() > maxDrift {
		c.value, c.owed = c.value+c.owed, 0
	}
}

// told takes in the zone's time when a message left it.
func (c *zoneClock) told(ms int64, now time.Time) {
	lead := c.lead(ms, now)
	c.latest = min(max(ms, 0), maxZoneTime)
	if !c.known {
		c.known, c.value = true, -lead
		return
	}
	wrong := min(lead, c.ahead)
	c.gain(-wrong)
	c.ahead = lead - wrong
}

// passed takes in a time that the zone has reached, perhaps long ago.
func (c *zoneClock) passed(ms int64, now time.Time) {
	if c.known {
		c.gain(max(-c.lead(ms, now), 0))
	}
}
