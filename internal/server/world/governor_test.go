package world

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/sim"
)

const tick = 60 * time.Millisecond

// town is what a tick costs when everyone walks: each is written to every fourth tick
// for their own step, and as often as the batch says for their neighbours'.
func town(step, send time.Duration) func(batch int) Cost {
	return func(batch int) Cost { return Cost{step, send * time.Duration((MaxBatch+batch-1)/batch) / MaxBatch} }
}

// settle runs a governor for a minute's ticks, and fails if it changes its mind in the second half.
func settle(t *testing.T, g *governor, cost func(batch int) Cost) {
	t.Helper()
	for i := range 1000 {
		before := *g
		if g.observe(cost(g.batch)); g.speed < fullSpeed && g.batch < g.maxBatch {
			t.Fatalf("it slowed to %d with batches of only %d", g.speed, g.batch)
		}
		if i > 500 && (g.batch != before.batch || g.speed != before.speed) {
			t.Fatalf("at tick %d it still swings, to batch %d and speed %d", i, g.batch, g.speed)
		}
	}
}

func TestAZoneGivesWayInOrderAndRecovers(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		step, send             time.Duration
		maxBatch, batch, speed int
	}{
		{5 * ms, 20 * ms, 4, 1, 100},
		{5 * ms, 50 * ms, 4, 2, 100},
		{10 * ms, 90 * ms, 4, 3, 100},
		{20 * ms, 180 * ms, 4, 4, 100},
		{120 * ms, 20 * ms, 4, 4, 37},
		{5 * ms, 45 * ms, 1, 1, 100},
		{5 * ms, 90 * ms, 1, 1, 50},
		{time.Minute, 0, 4, 4, minSpeed},
	} {
		g := newGovernor(tick, c.maxBatch)
		if settle(t, &g, town(c.step, c.send)); g.batch != c.batch || g.speed != c.speed {
			t.Errorf("%+v came to batch %d and speed %d", c, g.batch, g.speed)
		}
		if settle(t, &g, town(ms, ms)); g.batch != 1 || g.speed != fullSpeed {
			t.Errorf("%+v recovered only to batch %d and speed %d", c, g.batch, g.speed)
		}
	}
}

func TestEverySteadyLoadSettlesWithinItsTicks(t *testing.T) {
	for step := time.Millisecond; step < 400*time.Millisecond; step += step / 4 {
		for send := time.Millisecond; send < time.Second; send += send / 4 {
			g, cost := newGovernor(tick, 0), town(step, send)
			settle(t, &g, cost)
			if c := cost(g.batch); max(c.Step, c.Send) > g.period() {
				t.Fatalf("%+v does not fit a tick of %v", c, g.period())
			}
		}
	}
}

func TestAHiccupIsNoLoad(t *testing.T) {
	g := newGovernor(tick, 0)
	for range 100 {
		g.observe(Cost{time.Second, time.Second})
		for range window {
			g.observe(Cost{})
		}
		if g.batch != 1 {
			t.Fatal("one slow tick started batches")
		}
	}
}

func TestWatchersAreDueInTimeAndNotAllTogether(t *testing.T) {
	const links = 96
	for batch := 1; batch <= MaxBatch; batch++ {
		var sentAt [links]uint64
		for n := uint64(1); n < 3*staggerEvery; n++ {
			due := 0
			for link, last := range sentAt {
				if (Beat{n, batch}).Due(sim.Link(link), last+1) {
					sentAt[link], due = n, due+1
				} else if n-last >= uint64(batch) {
					t.Fatalf("in batches of %d, news has waited %d ticks", batch, n-last)
				}
			}
			if n > staggerEvery && due != links/batch {
				t.Fatalf("in batches of %d, %d of %d are due at beat %d", batch, due, links, n)
			}
		}
	}
}
