//go:build !js

package simulator

import (
	"flag"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var (
	from  = flag.Uint64("from", 1, "the first seed")
	seeds = flag.Uint64("seeds", 0, "how many seeds to run; with none, a few run and must try everything")
	nodes = flag.Bool("cluster", false, "play every seed on a cluster")
	limit = flag.Duration("for", 0, "start no seed after this long; 0 is no limit")
)

// mostFailures is how many failures end a soak early.
const mostFailures = 10

// TestSoak is what make soak runs.
func TestSoak(t *testing.T) {
	if *seeds == 0 {
		totals, _, _ := soak(t, 30, false)
		for _, what := range []string{
			"trades", "drops", "lootings", "crafts", "parcels", "journeys", "second logins", "logouts", "private copies ended",
			"crashes before a commit", "crashes after a commit", "crashes before telling", "crashes after telling",
			"slow commits", "failed commits", "commits that only seemed to fail", "slow loads", "failed loads",
			"lost connections", "connections lost one way", "commands sent again", "reloads", "restarts", "bags checked",
		} {
			if totals[what] == 0 {
				t.Errorf("there were no %s", what)
			}
		}
		return
	}
	// Little is live at a time, so the usual setting would collect many times a seed.
	debug.SetGCPercent(1000)
	start := time.Now()
	totals, ran, failed := soak(t, *seeds, *nodes)
	for _, what := range slices.Sorted(maps.Keys(totals)) {
		fmt.Printf("%10d %s\n", totals[what], what)
	}
	fmt.Printf("seeds=%d from=%d failed=%d time=%v\n", ran, *from, failed, time.Since(start).Round(time.Second))
}

func TestAFewSeedsTryEveryFaultOfACluster(t *testing.T) {
	totals, _, _ := soak(t, 14, true)
	for _, what := range []string{
		"journeys", "parcels", "killed world nodes", "killed gateway nodes", "frozen nodes", "nodes frozen within a commit", "drained nodes",
		"nodes cut off from NATS", "nodes cut off from the database", "outages of NATS", "outages of the database", "lost packets",
		"reloads of a cluster", "commits fenced off",
	} {
		if totals[what] == 0 {
			t.Errorf("there were no %s", what)
		}
	}
}

// soak runs seeds on all cores.
func soak(t *testing.T, count uint64, clustered bool) (totals Counts, ran, failed int) {
	s, start := simulator(t), time.Now()
	var taken atomic.Uint64
	var enough atomic.Bool
	var workers sync.WaitGroup
	results := make(chan Result)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for n := taken.Add(1); n <= count && !enough.Load(); n = taken.Add(1) {
				p := planOf(*from + n - 1)
				p.cluster = p.cluster || clustered
				results <- s.play(t, p)
			}
		})
	}
	go func() {
		workers.Wait()
		close(results)
	}()
	totals = Counts{}
	for result := range results {
		for what, n := range result.Counts {
			totals[what] += n
		}
		if result.Err != nil {
			failed++
			fmt.Printf("%v\n\tto repeat it: make soak SEEDS=1 FROM=%d CLUSTER=%t\n", result.Err, result.Seed, clustered)
			t.Fail()
		}
		if ran++; ran%1000 == 0 {
			fmt.Printf("%d seeds in %v\n", ran, time.Since(start).Round(time.Second))
		}
		enough.Store(failed >= mostFailures || *limit > 0 && time.Since(start) > *limit)
	}
	return totals, ran, failed
}
