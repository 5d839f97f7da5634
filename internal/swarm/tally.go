//go:build !js

package swarm

import "time"

// grain is how finely waits are told apart. A verdict turns on a millisecond, so
// the server's own histograms would be too coarse.
const grain = 100 * time.Microsecond

// waits counts durations. Those over a minute count as a minute.
type waits struct {
	counts []uint32
	total  int
}

func (w *waits) add(d time.Duration) {
	i := int(min(max(d, 0), time.Minute) / grain)
	if i >= len(w.counts) {
		w.counts = append(w.counts, make([]uint32, i+1-len(w.counts))...)
	}
	w.counts[i]++
	w.total++
}

func (w *waits) under(limit time.Duration) (n int) {
	for _, count := range w.counts[:min(len(w.counts), int(limit/grain))] {
		n += int(count)
	}
	return n
}

func (w *waits) percentile(p int) float64 {
	left := max((w.total*p+99)/100, 1)
	for i, count := range w.counts {
		if left -= int(count); left <= 0 {
			return milliseconds(time.Duration(i+1) * grain)
		}
	}
	return 0
}

func (w *waits) times() Times {
	return Times{Count: w.total, Median: w.percentile(50), P99: w.percentile(99), Worst: w.percentile(100)}
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// A tally is what the bots have seen since a measurement began.
type tally struct {
	own, others, pickups, entries waits
	// behind is how late the swarm gave its bots their turns.
	behind waits
	// due counts the steps that should have been sent, and blocked those that were answered with no move.
	due, blocked int
	// seen counts the steps that bots were shown, and stepBytes their bytes.
	seen, stepBytes int
	// bytes is all that was received, and news counts messages other than pings.
	bytes, news      int
	dropped, refused int
	firstDrop        error
	Deeds
}

func (t *tally) drop(why error) {
	if t.dropped++; t.dropped == 1 {
		t.firstDrop = why
	}
}
