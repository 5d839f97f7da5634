//go:build linux

package main

import (
	"context"
	"fmt"

	"github.com/holm-engine/holm/internal/stats"
	"github.com/holm-engine/holm/internal/swarm"
)

const tickMs = 60

// cost is a trial at the load at which costs are compared.
func (b *bench) cost(ctx context.Context, who contender) (trial, error) {
	return remember(&b.costs, who, func() (trial, error) {
		b.unbatched = true
		defer func() { b.unbatched = false }()
		t, err := b.try(ctx, who, load{town, b.town})
		if err == nil && t.cost == 0 {
			err = fmt.Errorf("no CPU time was counted for %s: %s", who, t.summary)
		}
		return t, err
	})
}

func (b *bench) costRows(ctx context.Context) []row {
	compare := func(work, target string, ours, theirs contender, most float64) row {
		peer, peerErr := b.cost(ctx, theirs)
		t, err := b.cost(ctx, ours)
		return judge(ctx, fmt.Sprintf("Town of %s, %s: CPU per step", commas(b.town), work), target, func() (bool, string) {
			figure := fmt.Sprintf("%.2f times: %.1f µs against %.1f", t.cost/peer.cost, t.cost, peer.cost)
			if !t.held {
				figure += "; not held"
			}
			if t.batched {
				figure += "; with batching"
			}
			return t.held && !t.batched && t.cost <= most*peer.cost, figure
		}, peerErr, err)
	}
	return []row{
		compare("classic", "at most 1.15 times the yardstick's", classic, yardstick, 1.15),
		compare("classic", "at most 0.6 times Colyseus's", classic, colyseus, 0.6),
		compare("native", "at most 1.25 times classic's", native, classic, 1.25),
	}
}

func (b *bench) townRows(ctx context.Context) []row {
	return b.heldRows(ctx, "Town", town, 1.5, "1.5 times the yardstick's")
}

func (b *bench) crowdRows(ctx context.Context) []row {
	return b.heldRows(ctx, "Crowd", crowd, 1, "as many as the yardstick")
}

func (b *bench) heldRows(ctx context.Context, work string, scenario swarm.Scenario, times float64, target string) []row {
	floor, floorErr := b.limit(ctx, contest{yardstick, scenario}, 0)
	old, oldErr := b.limit(ctx, contest{classic, scenario}, times*float64(floor.held))
	own, ownErr := b.limit(ctx, contest{native, scenario}, 0.75*float64(old.held))
	return []row{
		judge(ctx, work+", classic: players held", target, atLeast(old, floor, times), floorErr, oldErr),
		judge(ctx, work+", native: players held", "0.75 times classic's", atLeast(own, old, 0.75), oldErr, ownErr),
	}
}

func atLeast(ours, theirs limit, times float64) func() (bool, string) {
	return func() (bool, string) {
		ratio := float64(ours.held) / float64(theirs.held)
		return ratio >= times, fmt.Sprintf("%.2f times: %v against %v", ratio, ours, theirs)
	}
}

func (b *bench) playRows(ctx context.Context) []row {
	walking, walkErr := b.limit(ctx, contest{native, town}, 0)
	playing, err := b.limit(ctx, contest{native, play}, float64(walking.held)/2)
	r := playing.first.report
	return []row{
		judge(ctx, "Play: players held", "half of the native town's", atLeast(playing, walking, 0.5), walkErr, err),
		judge(ctx, "Play: a pickup shown", "within two ticks plus the commit", func() (bool, string) {
			d, lag := r.Deeds, r.Server.CommitLag.P99
			return min(r.Pickup.Count, d.Fights, d.Loots, d.Trades/2, d.Lines) > 0 && r.Pickup.P99 <= 2*tickMs+lag,
				fmt.Sprintf("99%% within %.0f ms, and of commits %.0f ms; %s players made %s pickups, %s kills, %s lootings, %s trades and %s lines",
					r.Pickup.P99, lag, commas(r.Players), commas(r.Pickup.Count), commas(d.Fights), commas(d.Loots), commas(d.Trades/2), commas(d.Lines))
		}, err),
	}
}

func (b *bench) trafficRows(ctx context.Context) []row {
	t, err := b.cost(ctx, native)
	var idle *swarm.Report
	idleErr := b.withLoad(ctx, load{town, b.town}, func(bots *swarm.Swarm, _ *stats.Report) (err error) {
		idle, err = measureSwarm(ctx, bots, swarm.Idle, b.lasts*6/10)
		return err
	})
	return []row{
		judge(ctx, "Native traffic: a step seen", "at most 3 bytes, plus framing", func() (bool, string) {
			r := t.report
			return r.StepsSeen > 0 && r.StepBytes <= 3, fmt.Sprintf("%.2f bytes; %.2f with framing and all else", r.StepBytes, r.AllBytes)
		}, err),
		judge(ctx, "Native traffic: nothing happening", "only heartbeats", func() (bool, string) {
			return idle.Held && idle.News == 0, fmt.Sprintf("%s other messages; %.1f bytes a second to a player", commas(idle.News), idle.BytesPerSecond)
		}, idleErr),
	}
}

func (b *bench) reconnectRows(ctx context.Context) []row {
	var r *swarm.Report
	err := b.withLoad(ctx, load{town, b.many}, func(bots *swarm.Swarm, _ *stats.Report) (err error) {
		r, err = measureSwarm(ctx, bots, swarm.Storm, 0)
		return err
	})
	return []row{judge(ctx, commas(b.many)+" reconnecting at once", "back within 10 s, with no late tick", func() (bool, string) {
		return r.Held && r.BackIn <= 10 && r.Server.LateTicks == 0,
			fmt.Sprintf("%.1f s, with %d late ticks and %d dropped", r.BackIn, r.Server.LateTicks, r.Dropped+r.Refused)
	}, err)}
}
