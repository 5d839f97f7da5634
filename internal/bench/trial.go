//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/holm-engine/holm/internal/stats"
	"github.com/holm-engine/holm/internal/swarm"
)

// A contender is a server, with the bots that load it.
type contender string

const (
	classic   contender = "Holm, classic"
	native    contender = "Holm, native"
	yardstick contender = "Yardstick"
	colyseus  contender = "Colyseus"

	town, crowd, play = swarm.Town, swarm.Crowd, swarm.Play
)

// A load is a number of players and what they do.
type load struct {
	scenario swarm.Scenario
	players  int
}

func (l load) perChunk() int {
	if l.scenario == crowd {
		return l.players
	}
	return 10
}

// A trial is how a fresh server did under one load.
type trial struct {
	held bool
	// cost is the server's microseconds of CPU for each step.
	cost    float64
	batched bool
	summary string
	// report is the swarm's, if it got as far as measuring.
	report *swarm.Report
}

func (b *bench) try(ctx context.Context, who contender, l load) (t trial, err error) {
	start := time.Now()
	switch who {
	case classic:
		t, err = b.tryClassic(ctx, l)
	case native:
		t, err = b.tryNative(ctx, l)
	case yardstick:
		t, err = b.tryYardstick(ctx, l)
	case colyseus:
		t, err = b.tryColyseus(ctx, l)
	}
	if err == nil {
		word := map[bool]string{true: "held", false: "NOT held"}[t.held]
		log.Printf("  %-13s %s of %d %s: %s (%.0f s)", who, l.scenario, l.players, word, t.summary, time.Since(start).Seconds())
	}
	return t, err
}

// serve runs `holm serve` in a new folder, with the limits lifted. prepare may fill the folder, and returns more arguments.
func (b *bench) serve(ctx context.Context, prepare func(dir string, sparePort int) ([]string, error)) (*server, error) {
	dir, err := os.MkdirTemp(b.scratch, "game")
	ports, portErr := freePorts()
	if err := cmp.Or(err, portErr); err != nil {
		return nil, err
	}
	args, err := prepare(dir, ports[1])
	if err != nil {
		return nil, err
	}
	s, err := startServer(ctx, ports[0], b.holm, append([]string{"serve", "--listen", loopback(ports[0]), "--db", filepath.Join(dir, saveFile),
		"--stats", "--max-players", "0", "--max-per-address", "0"}, args...)...)
	if err != nil {
		return nil, err
	}
	s.dir, s.url, s.roster, s.classic = dir, "http://"+loopback(ports[0])+"/", filepath.Join(dir, rosterFile), ports[1]
	// The port opens before the world is ready, and this waits for both.
	if _, err := swarm.FetchStats(ctx, s.url); err != nil {
		s.stop()
		return nil, errors.Join(err, s.crash())
	}
	return s, nil
}

const saveFile, rosterFile = "world.db", "roster.json"

func (b *bench) serveMeadow(ctx context.Context) (*server, error) {
	return b.serve(ctx, func(string, int) ([]string, error) { return nil, nil })
}

// serveLoad serves a world that holds a load's players.
func (b *bench) serveLoad(ctx context.Context, who contender, l load) (*server, error) {
	return b.serve(ctx, func(dir string, port int) ([]string, error) {
		game, save := filepath.Join(dir, "game"), filepath.Join(dir, saveFile)
		if err := writeGame(game, l); err != nil {
			return nil, err
		}
		args := []string{game}
		if b.unbatched {
			args = append(args, "--max-batch", "1")
		}
		if who == classic {
			return append(args, "--classic", loopback(port)), writeSave(ctx, save, l, nil)
		}
		roster := swarm.NewRoster()
		if err := writeSave(ctx, save, l, roster); err != nil {
			return nil, err
		}
		return args, roster.Save(filepath.Join(dir, rosterFile))
	})
}

func (b *bench) tryClassic(ctx context.Context, l load) (trial, error) {
	if b.walkers.err != nil {
		return trial{}, b.walkers.err
	}
	s, err := b.serveLoad(ctx, classic, l)
	if err != nil {
		return trial{}, err
	}
	defer s.stop()
	// The walkers do not say when their logins end, so the figures are kept for each second.
	watching, stop := context.WithCancel(ctx)
	seconds := make(chan []*stats.Report)
	go func() { seconds <- everySecond(watching, s.url) }()
	t, err := b.walk(ctx, s, s.classic, l)
	stop()
	if all := <-seconds; len(all) > 0 {
		t.batched = all[len(all)-1].BatchedTicks > all[max(len(all)-1-int(b.lasts.Seconds()), 0)].BatchedTicks
	}
	return t, err
}

func everySecond(ctx context.Context, url string) (all []*stats.Report) {
	for ticks := time.Tick(time.Second); ; {
		select {
		case <-ctx.Done():
			return all
		case <-ticks:
			if r, err := swarm.FetchStats(ctx, url); err == nil {
				all = append(all, r)
			}
		}
	}
}

// withSwarm lends use a swarm with no bots yet, and then stops the server.
func (s *server) withSwarm(ctx context.Context, use func(*swarm.Swarm) error) error {
	defer s.stop()
	bots, err := swarm.Open(ctx, swarm.Config{URL: s.url, Roster: s.roster})
	if err != nil {
		return err
	}
	err = use(bots)
	return cmp.Or(s.crash(), err, bots.Close())
}

// withLoad lends use a swarm of a load's players, on a fresh server whose figures were empty before they came.
func (b *bench) withLoad(ctx context.Context, l load, use func(bots *swarm.Swarm, empty *stats.Report) error) error {
	s, err := b.serveLoad(ctx, native, l)
	if err != nil {
		return err
	}
	return s.withSwarm(ctx, func(bots *swarm.Swarm) error {
		empty, err := swarm.FetchStats(ctx, s.url)
		if err != nil {
			return err
		}
		if err := bots.Resize(ctx, l.players); err != nil {
			return entryError{err}
		}
		return use(bots, empty)
	})
}

// An entryError means that not all of a load got in.
type entryError struct{ error }

// measureSwarm insists on the server's own figures.
func measureSwarm(ctx context.Context, bots *swarm.Swarm, scenario swarm.Scenario, d time.Duration) (*swarm.Report, error) {
	r, err := bots.Measure(ctx, scenario, d)
	if err == nil && r.Server == nil {
		err = errors.New("the server did not give its figures")
	}
	return r, err
}

func (b *bench) tryNative(ctx context.Context, l load) (trial, error) {
	var r *swarm.Report
	err := b.withLoad(ctx, l, func(bots *swarm.Swarm, _ *stats.Report) (err error) {
		r, err = measureSwarm(ctx, bots, l.scenario, b.lasts)
		return err
	})
	if _, crowdedOut := errors.AsType[entryError](err); crowdedOut && ctx.Err() == nil {
		return trial{summary: err.Error()}, nil
	} else if err != nil {
		return trial{}, err
	}
	t := trial{held: r.Held, cost: r.Server.CPUPerStep, batched: r.Server.BatchedTicks > 0, report: r}
	t.summary = fmt.Sprintf("%.1f%% on time, 99%% within %.0f ms and a neighbour's %.0f ms, %d dropped, %.2f cores, %.1f µs a step, %d ticks batched, bots %.0f ms behind",
		r.OnTime, r.Own.P99, r.Others.P99, r.Dropped, r.Server.Cores, t.cost, r.Server.BatchedTicks, r.Behind.P99)
	if r.InSpace {
		t.summary = fmt.Sprintf("%.1f%% on time, 99%% within %.1f ms, %d dropped, %.2f cores, %d ticks batched, bots %.0f ms behind",
			r.OnTime, r.Own.P99, r.Dropped, r.Server.Cores, r.Server.BatchedTicks, r.Behind.P99)
	} else if r.PerChunk < 0.99*float64(l.perChunk()) {
		t.held, t.summary = false, fmt.Sprintf("%s, but only %.1f to a chunk", t.summary, r.PerChunk)
	}
	return t, nil
}
