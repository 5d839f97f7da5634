package programs_test

import (
	"errors"
	"fmt"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/rules/needs"
	"github.com/holm-engine/holm/rules/programs"
)

// Farms are eight cells apart, in rows of 72. Each has a pond, and three have one owner.
const farmers, farmsAcross = 5000, 72

// A valley is a zone of farms, with no store behind it.
type valley struct {
	zone     *sim.Zone
	in       sim.Input
	out      sim.Output
	ids      []sim.ID
	stops    int
	ripen    game.Timer
	messages sim.ID
}

func newValley(b *testing.B, others int) *valley {
	g, v := frontier(b, flat("")), new(valley)
	land := *g.Map("wilds")
	land.Chunks = map[grid.Chunk]*content.Chunk{}
	var tiles [grid.ChunkCells]catalog.TileRef
	for i := range tiles {
		if tiles[i] = catalog.RefTile(g.Tile("grass").Index); i%8 == 7 && i/grid.ChunkSize%8 == 7 {
			tiles[i] = catalog.RefTile(g.Tile("water").Index)
		}
	}
	for i := range int32(farmsAcross * farmsAcross / 4) {
		land.Chunks[grid.Chunk{X: i % (farmsAcross / 2), Y: i / (farmsAcross / 2)}] = &content.Chunk{Layers: []*[grid.ChunkCells]catalog.TileRef{&tiles}}
	}
	rules, err := world.NewRules(g, stock.Packs(), game.Pack{Name: "valley", Register: v.register})
	must(b, err)
	v.zone = sim.New(sim.Config{Game: g, Map: &land, Rules: rules, Number: 1, Epoch: 1})
	for i := range farmers + others {
		v.messages++
		v.in.Messages = append(v.in.Messages, sim.Message{ID: v.messages, To: "wilds", Call: &sim.Call{Name: "settle"}})
		if i%50 == 49 {
			v.tick(b)
		}
	}
	// Long enough for every script to have been paid for as new.
	for range 900 {
		v.tick(b)
	}
	return v
}

func (v *valley) register(r *game.Registry) {
	p, n, farmer := programs.From(r), needs.From(r), example("farmer")
	// A runaway is started again at once, as by an owner who never tires.
	again := r.Timer("again", func(e game.Entity, _ game.Args) error { p.SetRunning(game.Actor{Entity: e}, true); return nil })
	p.OnAlert(func(a game.Actor, text string) error {
		if !p.Status(a).Running {
			v.stops++
			a.After(time.Millisecond, again)
		}
		return nil
	})
	r.Message("settle", func(z game.Zone, _ string, _ game.Args) error {
		i := len(v.ids)
		x, y, owner, source := i%farmsAcross*8+3, i/farmsAcross*8+2, i/3+1, farmer
		if i >= farmers {
			x, y, owner, source = i%farmsAcross*8+1, i%61*8+1, i, runaways[i%len(runaways)][0]
		}
		a, err := z.SpawnPerson(proto(z, "settler"), z.Cell(x, y, 0), game.Owner{Player: game.ID(owner)})
		if err != nil {
			return err
		}
		v.ids = append(v.ids, sim.ID(a.ID()))
		// Needs and crops are spread over their whole cycles, so that any minute has its share of work.
		err = errors.Join(kit{"hoe": 1, "carrot_seed": 10, "carrot": 20}.give(a), p.SetSource(a, source))
		for _, need := range []string{"hunger", "thirst", "rest"} {
			err = errors.Join(err, n.Restore(a, need, z.Roll(-24, 40)))
		}
		for plot := 0; plot < 6 && i < farmers; plot++ {
			at := z.Cell(x+plot%3-1, y+1+plot/3, 0)
			_, soilErr := z.Spawn(proto(z, "soil"), at)
			crop, cropErr := z.Spawn(proto(z, "carrots"), at)
			crop.After(time.Duration(z.Roll(1, 480_000))*time.Millisecond, v.ripen)
			err = errors.Join(err, soilErr, cropErr)
		}
		return err
	})
	v.ripen = r.Timer("ripen", func(e game.Entity, _ game.Args) error { e.SetState("ripe"); return nil })
}

func (v *valley) tick(b *testing.B) {
	v.zone.Step(&v.in, &v.out)
	for _, r := range v.out.Reports {
		b.Fatal(r.Handler, r.Text)
	}
	v.in.Reset()
	v.in.Committed = v.out.Tick
	for _, r := range v.out.Chunks {
		v.in.Chunks = append(v.in.Chunks, sim.LoadedChunk{Chunk: r.Chunk})
	}
}

func (v *valley) turns() (sum int64) {
	for _, id := range v.ids[:farmers] {
		sum += v.zone.Find(id).Mind().Turns
	}
	return sum
}

func cpu(who int) time.Duration {
	var u syscall.Rusage
	_ = syscall.Getrusage(who, &u) // it fails only for an unknown who
	return time.Duration(u.Utime.Nano() + u.Stime.Nano())
}

// BenchmarkFarmers runs whole ticks. share-of-tick counts the CPU of the whole process, with its garbage collector.
// worst-ms is the most that the zone's own thread took for one, and turns/s is how often a farmer thought.
func BenchmarkFarmers(b *testing.B) {
	for _, others := range []int{0, 100} {
		b.Run(fmt.Sprint("runaways=", others), func(b *testing.B) {
			v := newValley(b, others)
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			turns, stops, start := v.turns(), v.stops, cpu(syscall.RUSAGE_SELF)
			var worst time.Duration
			for b.Loop() {
				before := cpu(syscall.RUSAGE_THREAD)
				v.tick(b)
				worst = max(worst, cpu(syscall.RUSAGE_THREAD)-before)
			}
			span := time.Duration(b.N) * v.zone.Map().Tick
			b.ReportMetric(float64(cpu(syscall.RUSAGE_SELF)-start)/float64(span), "share-of-tick")
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
			b.ReportMetric(float64(v.turns()-turns)/farmers/span.Seconds(), "turns/s")
			b.ReportMetric(float64(v.stops-stops)/span.Seconds(), "stops/s")
		})
	}
}
