//go:build linux

package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// results are what Go benchmarks reported, under keys such as "Step/players=300 ns/op".
type results map[string]float64

func readResults(out string) results {
	r := results{}
	for line := range strings.Lines(out) {
		line, ok := strings.CutPrefix(line, "Benchmark")
		fields := strings.Fields(line)
		for i := 2; ok && i+1 < len(fields); i += 2 {
			if value, err := strconv.ParseFloat(fields[i], 64); err == nil {
				r[fields[0]+" "+fields[i+1]] = value
			}
		}
	}
	return r
}

// need reports the first key that is missing, which would otherwise read as 0 and meet any target.
func (r results) need(keys ...string) error {
	for _, key := range keys {
		if _, ok := r[key]; !ok {
			return fmt.Errorf("no benchmark reported %q", key)
		}
	}
	return nil
}

// benchmark runs one of a package's benchmarks on one core.
func (b *bench) benchmark(ctx context.Context, pkg, name, benchtime string) (results, error) {
	return remember(&b.steps, pkg+name, func() (results, error) {
		out, err := output(command(ctx, b.root, "go", "test", pkg, "-run", "^$", "-bench", "^Benchmark"+name+"$", "-benchtime", benchtime, "-cpu", "1", "-v"))
		if _, rest, skipped := strings.Cut(out, "SKIPPED: this test"); skipped {
			lack, _, _ := strings.Cut(rest, "\n")
			return nil, fmt.Errorf("the benchmark%s", lack)
		}
		return readResults(out), err
	})
}

func (b *bench) stepRows(ctx context.Context) []row {
	const players, npcs = "Step/players=3000 ", "Step/npcs=100000 "
	r, err := b.benchmark(ctx, "./internal/sim", "Step", b.benchtime)
	each := func(unit string) (float64, float64) { return r[players+unit], r[npcs+unit] }
	return []row{
		judge(ctx, "`Step`: a moving actor", "under 1 µs", func() (bool, string) {
			player, npc := each("ns/step")
			return max(player, npc) < 1000, fmt.Sprintf("%.0f ns for one of 3,000 players; %.0f ns for one of 100,000 NPCs", player, npc)
		}, err, r.need(players+"ns/step", npcs+"ns/step")),
		judge(ctx, "`Step`: allocations for a move", "none, to two decimal places", func() (bool, string) {
			player, npc := each("allocs/step")
			return max(player, npc) < 0.005, fmt.Sprintf("%.4f for a player; %.4f for an NPC", player, npc)
		}, err, r.need(players+"allocs/step", npcs+"allocs/step")),
		judge(ctx, "`Step`: 100,000 wandering NPCs", "fit the 60 ms tick on one core", func() (bool, string) {
			return r[npcs+"worst-ms"] < tickMs, fmt.Sprintf("%.1f ms; the worst tick %.1f", r[npcs+"ns/op"]/1e6, r[npcs+"worst-ms"])
		}, err, r.need(npcs+"ns/op", npcs+"worst-ms")),
	}
}

func (b *bench) scalingRows(ctx context.Context) (rows []row) {
	r, err := b.benchmark(ctx, "./internal/sim", "Step", b.benchtime)
	const twelve = "at most 12 times the cost"
	for _, c := range []struct {
		work, target, small, large string
		most                       float64
	}{
		{"Ten times the players", twelve, "players=300", "players=3000", 12},
		{"Ten times the NPCs", twelve, "npcs=10000", "npcs=100000", 12},
		{"Ten times the ground items", twelve, "items=3000", "items=30000", 12},
		{"Ten times the map", twelve, "chunks=1600", "chunks=16000", 12},
		{"16,000 chunks and 100,000 NPCs with nobody near", "no cost, within 20% for noise", "players=300", "asleep=100000", 1.2},
	} {
		small, large := "Step/"+c.small+" ns/op", "Step/"+c.large+" ns/op"
		rows = append(rows, judge(ctx, c.work, c.target, func() (bool, string) {
			return r[large] <= c.most*r[small], fmt.Sprintf("%.2f times: %s µs a tick against %s", r[large]/r[small], commas(int(r[large]/1e3)), commas(int(r[small]/1e3)))
		}, err, r.need(small, large)))
	}
	return rows
}
