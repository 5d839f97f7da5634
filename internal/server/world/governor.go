package world

import (
	"time"

	"github.com/holm-engine/holm/internal/sim"
)

const (
	// MaxBatch is the most ticks that go in one write.
	MaxBatch = 4
	// A zone's speed is a percentage of real time.
	fullSpeed = 100
	minSpeed  = 10

	// A governor judges window ticks together, and shortens batches after calmWindows quiet ones.
	window      = 8
	calmWindows = 4
	// A zone is overloaded when its steps or its writes take more than overloaded percent of its
	// time. Its speed is then set so that they take settled, and rises when they take under eased.
	overloaded = 90
	settled    = 75
	eased      = 60

	// staggerEvery is a multiple of every batch's length.
	staggerEvery = 48
)

// The percentages of a tick's time above which a batch of some length grows, and below which it
// shrinks. Batches start early, since a player's own step waits behind the others' writes. The
// longest is kept for overload, since with the wait for a tick it takes all four ticks.
var (
	growAbove   = [MaxBatch + 1]int{1: 50, 2: 65}
	shrinkBelow = [MaxBatch + 1]int{2: 22, 3: 35, 4: 40}
)

// A Cost is the real time that one tick took to run, and to send.
type Cost struct{ Step, Send time.Duration }

// A Beat is a tick as an outlet sees it.
type Beat struct {
	// Number counts flushes.
	Number uint64
	// Batch is how many ticks' news of others may go in one write.
	Batch int
}

// Due reports whether a link must be sent the news that has waited since an earlier beat.
func (b Beat) Due(link sim.Link, since uint64) bool {
	// An early turn now and then keeps those who only watch from all being due together.
	return b.Number-since+1 >= uint64(b.Batch) || (b.Number+uint64(link))%staggerEvery == 0
}

// A governor decides how a zone gives way under load: first by batching, and then by slowing its clock.
type governor struct {
	tick                   time.Duration
	maxBatch, batch, speed int

	// sum and worst are of the window's ticks so far.
	sum, worst  Cost
	ticks, calm int
}

func newGovernor(tick time.Duration, maxBatch int) governor {
	if maxBatch < 1 || maxBatch > MaxBatch {
		maxBatch = MaxBatch
	}
	return governor{tick: tick, maxBatch: maxBatch, batch: 1, speed: fullSpeed}
}

// period is the real time between ticks.
func (g *governor) period() time.Duration { return g.tick * fullSpeed / time.Duration(g.speed) }

func (g *governor) observe(c Cost) {
	g.sum = Cost{g.sum.Step + c.Step, g.sum.Send + c.Send}
	g.worst = Cost{max(g.worst.Step, c.Step), max(g.worst.Send, c.Send)}
	if g.ticks++; g.ticks < window {
		return
	}
	// The worst tick is left out, because one hiccup is no load.
	span := (window - 1) * g.period()
	g.judge(int((g.sum.Step-g.worst.Step)*100/span), int((g.sum.Send-g.worst.Send)*100/span))
	g.sum, g.worst, g.ticks = Cost{}, Cost{}, 0
}

// judge takes percentages. Steps and writes run side by side, so the larger says
// whether the zone keeps up, and their sum how long a player waits.
func (g *governor) judge(step, send int) {
	larger, calm := max(step, send, 1), g.calm
	g.calm = 0
	switch grow := growAbove[g.batch]; {
	case g.batch < g.maxBatch && (larger > overloaded || grow > 0 && step+send > grow):
		g.batch++
	case larger > overloaded:
		g.speed = max(g.speed*settled/larger, g.speed/2, minSpeed)
	case g.speed < fullSpeed:
		if larger < eased {
			g.speed = min(g.speed*settled/larger, g.speed*2, fullSpeed)
		}
	case step+send < shrinkBelow[g.batch]:
		if g.calm = calm + 1; g.calm == calmWindows {
			g.batch, g.calm = g.batch-1, 0
		}
	}
}
