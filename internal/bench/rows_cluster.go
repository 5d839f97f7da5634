//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/stats"
	"github.com/holm-engine/holm/internal/swarm"
)

func (b *bench) clusterRows(ctx context.Context) []row {
	b.unbatched = true
	defer func() { b.unbatched = false }()
	rows := []row{b.overheadRow(ctx), b.watchersRow(ctx)}
	m, err := b.measureRoles(ctx)
	if err != nil {
		return append(rows, judge(ctx, "The cost of each role", "measured", nil, err))
	}
	m.rows, b.model = rows, m
	return rows
}

// alone is [rack.work] for a single server, whose cost it counts as a world node's.
func (b *bench) alone(ctx context.Context, l load, lasts time.Duration) (s shift, err error) {
	err = b.withLoad(ctx, l, func(bots *swarm.Swarm, _ *stats.Report) error {
		if _, err := bots.Measure(ctx, l.scenario, min(settling, lasts)); err != nil {
			return err
		}
		before := bots.Stats(ctx)
		if s.Report, err = measureSwarm(ctx, bots, l.scenario, lasts); err != nil {
			return err
		}
		after := bots.Stats(ctx)
		if before == nil || after == nil || s.Own.Count == 0 {
			return errors.New("the server showed no steps, or did not give its figures")
		}
		used := after.Since(*before)
		s.cores = map[string]float64{cluster.RoleWorld: used.CPU.Seconds() / used.Uptime.Seconds()}
		log.Printf("  %-13s %s of %d: %.1f%% on time, %.2f cores", native, l.scenario, l.players, s.OnTime, s.total())
		return nil
	})
	return s, err
}

// halfCore is the load at which the two are compared. With the bots beside it, two cores hold little more.
const halfCore = 0.5

func (b *bench) overheadRow(ctx context.Context) row {
	l := load{town, b.many}
	probe, probeErr := b.alone(ctx, l, b.lasts/5)
	if probeErr == nil && probe.Held {
		l.players = b.many * int(6*min(max(halfCore/probe.total(), 1), 2)) / 6
	}
	var many shift
	// The single server goes before and after, since a machine's speed drifts.
	first, firstErr := b.alone(ctx, l, b.lasts)
	err := b.withRack(ctx, l, func(f *rack) (err error) {
		many, err = f.work(ctx, l, l.players, b.lasts)
		return err
	})
	last, lastErr := b.alone(ctx, l, b.lasts)
	return judge(ctx, fmt.Sprintf("Town of %s: the CPU of eight nodes, NATS and PostgreSQL", commas(l.players)), "at most 1.5 times one process's", func() (bool, string) {
		perStep := func(s shift) float64 { return s.total() / s.stepsShown() }
		times := 2 * perStep(many) / (perStep(first) + perStep(last))
		equalLoad := many.stepsShown() >= 0.95*min(first.stepsShown(), last.stepsShown())
		return times <= 1.5 && equalLoad, fmt.Sprintf("%.2f times for each step shown: %.2f cores, against %.2f before and %.2f after; %.1f%% of steps on time, against %.1f%%",
			times, many.total(), first.total(), last.total(), many.OnTime, min(first.OnTime, last.OnTime))
	}, probeErr, firstErr, err, lastErr)
}

func (b *bench) watchersRow(ctx context.Context) row {
	all := 2 * b.town
	walkers := all / 10
	var shifts [3]shift
	err := b.withRack(ctx, load{crowd, all}, func(f *rack) (err error) {
		for i, players := range []int{walkers, all, walkers} {
			if shifts[i], err = f.work(ctx, load{crowd, players}, walkers, b.lasts); err != nil {
				break
			}
		}
		return err
	})
	work := fmt.Sprintf("A world node's CPU for %d walkers in one chunk, as those who see them grow from %[1]d to %s", walkers, commas(all))
	return judge(ctx, work, "under 10% more", func() (bool, string) {
		first, many, last := shifts[0], shifts[1], shifts[2]
		growth, done := 2*many.zone/(first.zone+last.zone)-1, many.stepsShown()/min(first.stepsShown(), last.stepsShown())
		return growth < 0.1 && done >= 0.95, fmt.Sprintf("%+.0f%%: %.3f cores, against %.3f before and %.3f after, for %.0f%% of the steps; the gateways' %.2f against %.2f",
			100*growth, many.zone, first.zone, last.zone, 100*done, many.cores[cluster.RoleGateway], first.cores[cluster.RoleGateway])
	}, err)
}

func (b *bench) measureRoles(ctx context.Context) (*model, error) {
	l := load{play, 2 * b.town}
	m := &model{players: l.players}
	return m, b.withRack(ctx, l, func(f *rack) (err error) {
		m.nodes = len(f.Nodes)
		if err := f.bots.Wait(ctx, min(settling, b.lasts)); err != nil {
			return err
		}
		if m.login, err = f.loginCost(ctx); err != nil {
			return err
		}
		if m.idle, err = f.during(ctx, func() error { return f.bots.Wait(ctx, b.lasts/2) }); err != nil {
			return err
		}
		empty, err := f.memory(ctx)
		if err != nil {
			return err
		}
		s, err := f.work(ctx, l, l.players, b.lasts*3/2)
		if err != nil {
			return err
		}
		m.busy = s.usage
		m.memory, err = f.memory(ctx)
		for role, bytes := range empty {
			m.memory[role] = max(m.memory[role]-bytes, 0)
		}
		// The benchmark's own are one for reading and one for writing.
		return cmp.Or(err, f.save.Read.QueryRowContext(ctx, `SELECT count(*) - 2 FROM pg_stat_activity WHERE backend_type = 'client backend'`).Scan(&m.connections))
	})
}

// memory returns the resident bytes of each role's nodes.
func (f *rack) memory(ctx context.Context) (map[string]float64, error) {
	bytes := map[string]float64{}
	for _, n := range f.Nodes {
		r, err := swarm.FetchStats(ctx, n.URL())
		if err != nil {
			return bytes, err
		}
		bytes[n.Roles[0]] += float64(r.Resident)
	}
	return bytes, nil
}

// loginCost returns the seconds of CPU that a login node spends on one password.
func (f *rack) loginCost(ctx context.Context) (float64, error) {
	const name, password, logins = "visitor", "long enough to pass", 5
	lobby, err := remote.NewServer(f.URL, remote.Config{})
	if err != nil {
		return 0, err
	}
	defer lobby.CloseIdle()
	if _, err := lobby.Register(ctx, name, password); err != nil {
		return 0, err
	}
	before, err := cpuOf(f.Node("login").PID())
	for i := 0; i < logins && err == nil; i++ {
		_, err = lobby.Login(ctx, name, password)
	}
	after, afterErr := cpuOf(f.Node("login").PID())
	return (after - before).Seconds() / logins, cmp.Or(err, afterErr)
}
