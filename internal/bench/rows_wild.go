//go:build linux

package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/internal/stats"
	"github.com/holm-engine/holm/internal/swarm"
)

// explore has bots walk outwards from the start, each on its own line. It returns the server's figures for that time, and how far all went.
func (b *bench) explore(ctx context.Context) (figures stats.Report, cells int64, err error) {
	s, err := b.serve(ctx, func(string, int) ([]string, error) {
		return []string{filepath.Join(b.root, "internal", "bench", "testdata", "wild")}, nil
	})
	if err != nil {
		return figures, 0, err
	}
	defer s.stop()
	bots := make([]*bot.Bot, b.explorers)
	for i := range bots {
		if bots[i], err = bot.Join(ctx, s.url, bot.Config{Account: fmt.Sprint("Explorer", i), Password: "long enough"}); err != nil {
			return figures, 0, err
		}
		defer bots[i].Close()
	}
	before, err := swarm.FetchStats(ctx, s.url)
	if err != nil {
		return figures, 0, err
	}
	walking, stop := context.WithTimeout(ctx, 12*b.lasts)
	defer stop()
	var all sync.WaitGroup
	var reached atomic.Int64
	errs := make([]error, len(bots))
	for i, explorer := range bots {
		all.Go(func() {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(bots)))
			for far := 10.0; errs[i] == nil && walking.Err() == nil; far += 10 {
				if err := explorer.WalkTo(walking, bot.Cell{X: int(far * cos), Y: int(far * sin)}); walking.Err() == nil {
					errs[i] = err
					reached.Add(10)
				}
			}
		})
	}
	all.Wait()
	after, err := swarm.FetchStats(ctx, s.url)
	if err := cmp.Or(s.crash(), cmp.Or(errs...), err); err != nil {
		return figures, 0, err
	}
	return after.Since(*before), reached.Load(), nil
}

func (b *bench) wildRows(ctx context.Context) []row {
	s, cells, err := b.explore(ctx)
	r, trekErr := b.benchmark(ctx, "./bot", "Trek", fmt.Sprint(b.trek, "x"))
	const early, late, resident, residentLater = "Trek early-live-MiB", "Trek late-live-MiB", "Trek early-resident-MiB", "Trek late-resident-MiB"
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	return []row{
		judge(ctx, fmt.Sprintf("%d bots exploring for %v", b.explorers, 12*b.lasts), "no late tick", func() (bool, string) {
			return s.LateTicks+s.SlowedTicks == 0 && cells > 0, fmt.Sprintf("%d of %s late; %.1f ms a tick, and the worst %.0f; each went %d cells; %.0f MiB resident",
				s.LateTicks, commas(int(s.Tick.Count)), ms(s.Tick.Mean()), ms(s.Tick.Quantile(1)), cells/int64(b.explorers), swarm.MiB(s.Resident))
		}, err),
		judge(ctx, "A bot walks "+commas(b.trek)+" cells", "memory flat within 10%", func() (bool, string) {
			return r[late] <= 1.1*r[early] && r[residentLater] <= 1.1*r[resident],
				fmt.Sprintf("%.1f MiB live, then %.1f; %.0f MiB resident, then %.0f", r[early], r[late], r[resident], r[residentLater])
		}, trekErr, r.need(early, late, resident, residentLater)),
	}
}
