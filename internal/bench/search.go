//go:build linux

package main

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/holm-engine/holm/internal/swarm"
)

// A contest is a search for the most players that a server holds.
type contest struct {
	who      contender
	scenario swarm.Scenario
}

// A limit is what a search found. Either count is 0 if there was no such trial.
type limit struct {
	held, failed int
	// first is the first trial that was held.
	first trial
}

func (l limit) String() string {
	if l.failed == 0 {
		return commas(l.held) + " (the most tried)"
	}
	return fmt.Sprintf("%s (not %s)", commas(l.held), commas(l.failed))
}

// next returns the load to try after a number of trials, or 0 once the limit is known within 4%.
func (l limit) next(trials, most int) int {
	stride := 1 + 0.25*float64(trials)
	var n int
	switch {
	case l.failed == 0:
		n = min(whole(float64(l.held)*stride), most)
	case l.held == 0:
		// A first load is a target, so the limit is likely near it.
		n = min(whole(float64(l.failed)/(1.15+0.05*float64(trials))), l.failed-10)
	case l.failed*100 > l.held*104:
		n = whole(math.Sqrt(float64(l.held) * float64(l.failed)))
	}
	if n <= l.held || l.failed > 0 && n >= l.failed {
		return 0
	}
	return n
}

// whole rounds up to whole chunks of a town.
func whole(players float64) int { return 10 * int(math.Ceil(players/10)) }

// search tries loads until it knows the limit. Once one has been held, it starts no trial that would end much after by.
func search(first, most int, by time.Time, try func(players int) (trial, error)) (l limit, err error) {
	var last trial
	for n, trials := min(first, most), 1; n > 0; n, trials = l.next(trials, most), trials+1 {
		start := time.Now()
		if last, err = try(n); err != nil {
			return l, err
		}
		switch {
		case !last.held:
			l.failed = n
		case l.held == 0:
			l.held, l.first = n, last
		default:
			l.held = n
		}
		if l.held > 0 && time.Until(by) < time.Since(start)/2 {
			break
		}
	}
	if l.held == 0 {
		return l, fmt.Errorf("not even %d players were held: %s", l.failed, last.summary)
	}
	return l, nil
}

// limit searches from a first load, which is the target if there is one: the first trial then settles the verdict.
func (b *bench) limit(ctx context.Context, c contest, first float64) (limit, error) {
	return remember(&b.limits, c, func() (limit, error) {
		usual, most := b.firstTown, b.mostTown
		if c.scenario == crowd {
			usual, most = b.firstCrowd, b.mostCrowd
		}
		if first == 0 {
			first = float64(usual)
		}
		by := time.Now().Add(time.Until(b.searchBy) / time.Duration(max(b.searches, 1)))
		b.searches--
		return search(whole(first), most, by, func(players int) (trial, error) { return b.try(ctx, c.who, load{c.scenario, players}) })
	})
}
