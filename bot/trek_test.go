//go:build !js && !race

package bot_test

import (
	"os"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/internal/formats/disk"
	"github.com/holm-engine/holm/internal/stats"
	"github.com/holm-engine/holm/internal/swarm"
)

// BenchmarkTrek walks b.N cells east through endless land. The server and the bot share the process, so
// its memory is that of the zone, the store, the gateway and a client together.
func BenchmarkTrek(b *testing.B) {
	const leg, samples = 10, 100
	swift := map[string][]byte{"defs/swift.toml": []byte("creature.player.pace = '60ms'")}
	ctx, walker := join(b, disk.Overlay(os.DirFS("../internal/bench/testdata/wild"), swift), 60, time.Hour)
	meter := stats.NewMeter()
	var live, resident []float64
	for x := leg; x <= b.N; x += leg {
		if err := walker.WalkTo(ctx, bot.Cell{X: x}); err != nil {
			b.Fatal(err)
		}
		if x*samples/b.N > len(live) {
			debug.FreeOSMemory()
			r := meter.Report()
			live, resident = append(live, swarm.MiB(r.Heap)), append(resident, swarm.MiB(r.Resident))
		}
	}
	if len(live) < samples {
		return
	}
	// The first quarter is warming up.
	median := func(all []float64, quarter int) float64 {
		return slices.Sorted(slices.Values(all[samples*quarter/4 : samples*(quarter+1)/4]))[samples/8]
	}
	b.ReportMetric(median(live, 1), "early-live-MiB")
	b.ReportMetric(median(live, 3), "late-live-MiB")
	b.ReportMetric(median(resident, 1), "early-resident-MiB")
	b.ReportMetric(median(resident, 3), "late-resident-MiB")
}
