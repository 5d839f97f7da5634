//go:build !js

// Crash kills a real holm serve at random moments while bots trade and travel, and compares
// what each bot was shown with what it finds after the restart. With -cluster it strikes
// the nodes and services of a cluster instead. See docs/reliability.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"

	"github.com/holm-engine/holm/internal/server/db/localpg"
)

func main() {
	rounds := flag.Int("rounds", 200, "how many times to kill the server")
	holm := flag.String("holm", "", "the `PATH` of the program; without it, ./cmd/holm is built")
	database := flag.String("db", "", "the `URL` of an empty PostgreSQL database, or postgres to start one; without it, a file")
	nodes := flag.Bool("cluster", false, "run a cluster, and give it each of its faults once in a round")
	flag.Parse()
	if *rounds < 1 {
		fmt.Fprintln(os.Stderr, "crash: give at least one round")
		os.Exit(2)
	}
	if *nodes && *database != "" {
		fmt.Fprintln(os.Stderr, "crash: -cluster kills PostgreSQL, so it starts one of its own; leave -db out")
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	t := &trial{holm: *holm, database: *database, pairs: 12, out: os.Stdout}
	err := runInScratch(ctx, t, *rounds, *nodes)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "crash:", err)
	}
	if fmt.Println(t.score); err != nil {
		os.Exit(1)
	}
}

// runInScratch keeps the trial's folder only if something went wrong in it.
func runInScratch(ctx context.Context, t *trial, rounds int, nodes bool) (err error) {
	if t.dir, err = os.MkdirTemp("", "holm-crash"); err != nil {
		return err
	}
	if t.database == "postgres" {
		pg, err := localpg.New(ctx)
		if err != nil {
			return errors.Join(err, os.RemoveAll(t.dir))
		}
		defer pg.Close()
		t.database = pg.URL()
	}
	if t.holm == "" {
		t.holm, err = build(ctx, t.dir)
	}
	if err == nil && nodes {
		err = t.runCluster(ctx, slices.Repeat(faults, rounds))
	} else if err == nil {
		err = t.run(ctx, rounds)
	}
	if err == nil && t.trades*t.journeys == 0 {
		err = errors.New("the bots did not both trade and travel, which proves nothing; run more rounds")
	}
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("%w\nthe server's log, and its save if that is a file, are in %s", err, t.dir)
	}
	return errors.Join(err, os.RemoveAll(t.dir))
}
