//go:build linux

package main

import (
	"context"
	"fmt"
)

func (b *bench) scriptRows(ctx context.Context) []row {
	const alone, beset = "Farmers/runaways=0 ", "Farmers/runaways=100 "
	r, err := b.benchmark(ctx, "./rules/programs", "Farmers", "1000x")
	return []row{
		judge(ctx, "5,000 scripted farmers, each thinking once a second", "under a quarter of the tick on one core", func() (bool, string) {
			share, turns := r[alone+"share-of-tick"], r[alone+"turns/s"]
			return share < 0.25 && turns >= 0.98, fmt.Sprintf("%.0f%% of the tick, at %.2f turns a second", 100*share, turns)
		}, err, r.need(alone+"share-of-tick", alone+"turns/s")),
		judge(ctx, "The same beside 100 runaways that keep being restarted", "no late tick", func() (bool, string) {
			return r[beset+"worst-ms"] < tickMs, fmt.Sprintf("the worst tick %.1f ms; %.0f stopped a second, and farmers at %.2f turns",
				r[beset+"worst-ms"], r[beset+"stops/s"], r[beset+"turns/s"])
		}, err, r.need(beset+"worst-ms", beset+"stops/s", beset+"turns/s")),
	}
}
