//go:build !js

// Soak runs seeds of the simulator on all cores, and prints what they did.
package main

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/holm-engine/holm/internal/simulator"
)

// mostFailures is how many failures end the soak early.
const mostFailures = 10

func main() {
	from := flag.Uint64("from", 1, "the first seed")
	seeds := flag.Uint64("seeds", 10000, "how many seeds to run")
	limit := flag.Duration("for", 0, "start no seed after this long; 0 is no limit")
	flag.Parse()
	// Little is live at a time, so the usual setting would collect many times a seed.
	debug.SetGCPercent(1000)
	if err := soak(*from, *seeds, *limit); err != nil {
		fmt.Fprintln(os.Stderr, "soak:", err)
		os.Exit(1)
	}
}

func soak(from, seeds uint64, limit time.Duration) error {
	ctx, start := context.Background(), time.Now()
	s, err := simulator.New(ctx)
	if err != nil {
		return err
	}
	defer s.Close()
	var taken, failed atomic.Uint64
	var workers sync.WaitGroup
	results := make(chan simulator.Result)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for failed.Load() < mostFailures && (limit == 0 || time.Since(start) < limit) {
				n := taken.Add(1)
				if n > seeds {
					return
				}
				results <- s.Run(ctx, from+n-1)
			}
		})
	}
	go func() {
		workers.Wait()
		close(results)
	}()
	totals, ran := simulator.Counts{}, 0
	for result := range results {
		for what, n := range result.Counts {
			totals[what] += n
		}
		if result.Err != nil {
			failed.Add(1)
			fmt.Println(result.Err)
		}
		if ran++; ran%1000 == 0 {
			fmt.Printf("%d seeds in %v\n", ran, time.Since(start).Round(time.Second))
		}
	}
	for _, what := range slices.Sorted(maps.Keys(totals)) {
		fmt.Printf("%10d %s\n", totals[what], what)
	}
	fmt.Printf("seeds=%d from=%d failed=%d time=%v\n", ran, from, failed.Load(), time.Since(start).Round(time.Second))
	if failed.Load() > 0 {
		return fmt.Errorf("to repeat a failure, run make soak SEEDS=1 FROM=its seed")
	}
	return nil
}
