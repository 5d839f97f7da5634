//go:build !js

package sim_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
)

// A population is what stands on an open square of land. The players stand ten to a chunk, or
// if they are there only to keep the land awake, one to every nine chunks.
type population struct {
	players, hens, items int
	// chunks is the size of the land, of which the rest take what they need.
	chunks int
	// asleep puts the hens where no player is.
	asleep bool
}

// A bench drives a zone with no store behind it.
type bench struct {
	zone    *sim.Zone
	in      sim.Input
	out     sim.Output
	walkers []grid.Cell
	seq     uint32
	dice    *rand.Rand
	records map[sim.ID]*sim.Record
	steps   int
	spent   time.Duration
}

const hensPerChunk = 25

func newBench(tb testing.TB, p population) *bench {
	g := load(tb)
	side := int32(math.Ceil(math.Sqrt(float64(max(p.chunks, p.players/10, p.hens/hensPerChunk, 9)))))
	chunkAt := func(i int) grid.Chunk { return grid.Chunk{X: int32(i) % side, Y: int32(i) / side} }
	land := *g.Map("field")
	land.Portals, land.Named, land.Chunks = nil, nil, map[grid.Chunk]*content.Chunk{}
	var grass [grid.ChunkCells]catalog.TileRef
	for i := range grass {
		grass[i] = catalog.RefTile(g.Tile("grass").Index)
	}
	for i := range int(side * side) {
		land.Chunks[chunkAt(i)] = &content.Chunk{Layers: []*[grid.ChunkCells]catalog.TileRef{&grass}}
	}
	put := func(key grid.Chunk, cell int, proto string) {
		c := land.Chunks[key]
		c.Placements = append(c.Placements, &content.Placement{
			ID: fmt.Sprint(proto, key, len(c.Placements)), Proto: g.Proto(proto), Cell: key.Cell(cell), Count: 1, Wander: 3,
		})
	}
	for i := range p.hens {
		key := chunkAt(i / hensPerChunk)
		if p.asleep {
			key = chunkAt(int(side*side) - 1 - i/hensPerChunk)
		}
		put(key, i%hensPerChunk*10, "hen")
	}
	for i := range p.items {
		put(chunkAt(i%max(p.players/10, 1)), i*7%grid.ChunkCells, "coin")
	}

	b := &bench{
		zone: sim.New(sim.Config{Game: g, Map: &land, Rules: sim.NewRules(g), Number: 1, Epoch: 1}),
		dice: rand.New(rand.NewPCG(1, 2)), records: map[sim.ID]*sim.Record{},
	}
	for i := range p.players {
		b.walkers = append(b.walkers, chunkAt(i/10).Cell(8*grid.ChunkSize+3+i%10))
		b.join(b.walkers[i])
	}
	for i := 0; p.hens > 0 && !p.asleep && i < int(side*side); i++ {
		if key := chunkAt(i); (key.X%3 == 1 || key.X == side-1) && (key.Y%3 == 1 || key.Y == side-1) {
			b.join(key.Cell(0))
		}
	}
	// Long enough for every buffer to have grown, and every hen to have set out.
	for range 150 {
		b.tick()
	}
	return b
}

func (b *bench) join(c grid.Cell) {
	id := sim.ID(len(b.records) + 1)
	b.records[id] = &sim.Record{ID: id, Proto: "hero", Cell: sim.Spot{c.X, c.Y, c.Z}, Player: &sim.PlayerRecord{}}
	b.in.Attaches = append(b.in.Attaches, sim.Attach{Link: sim.Link(id), Character: id, Session: 1, Name: fmt.Sprint("p", id)})
}

// tick has a quarter of the walkers step within their chunks, as they do at four ticks a cell.
func (b *bench) tick() {
	b.seq++
	for i := int(b.seq % 4); i < len(b.walkers) && b.seq > 8; i += 4 {
		from, d := b.walkers[i], grid.Dir(2*b.dice.IntN(4))
		if from.Step(d).Chunk() != from.Chunk() {
			d = d.Opposite()
		}
		b.walkers[i] = from.Step(d)
		b.in.Commands = append(b.in.Commands, sim.Command{Link: sim.Link(i + 1), Seq: b.seq, Verb: sim.VerbStep, Cell: from, Dir: d})
	}
	start := time.Now()
	b.zone.Step(&b.in, &b.out)
	b.spent += time.Since(start)
	b.steps += b.out.Steps

	b.in.Reset()
	b.in.Committed = b.out.Tick
	for _, r := range b.out.Chunks {
		b.in.Chunks = append(b.in.Chunks, sim.LoadedChunk{Chunk: r.Chunk})
	}
	for _, id := range b.out.Characters {
		b.in.Characters = append(b.in.Characters, sim.FoundCharacter{ID: id, Zone: "field", Record: b.records[id]})
	}
}

func mallocs() uint64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return m.Mallocs
}

// BenchmarkStep times ticks. Each size is beside one a tenth of it.
func BenchmarkStep(b *testing.B) {
	for _, c := range []struct {
		name string
		population
	}{
		{"players=300", population{players: 300}},
		{"players=3000", population{players: 3000}},
		{"npcs=10000", population{hens: 10_000}},
		{"npcs=100000", population{hens: 100_000}},
		{"items=3000", population{players: 300, items: 3000}},
		{"items=30000", population{players: 300, items: 30_000}},
		{"chunks=1600", population{players: 300, chunks: 1600}},
		{"chunks=16000", population{players: 300, chunks: 16_000}},
		{"asleep=100000", population{players: 300, chunks: 16_000, hens: 100_000, asleep: true}},
	} {
		b.Run(c.name, func(b *testing.B) {
			z := newBench(b, c.population)
			runtime.GC()
			z.steps, z.spent = 0, 0
			before, worst := mallocs(), time.Duration(0)
			for b.Loop() {
				spent := z.spent
				z.tick()
				worst = max(worst, z.spent-spent)
			}
			b.ReportMetric(float64(z.spent)/float64(b.N), "ns/op")
			b.ReportMetric(float64(worst)/1e6, "worst-ms")
			b.ReportMetric(float64(z.spent)/float64(z.steps), "ns/step")
			b.ReportMetric(float64(mallocs()-before)/float64(z.steps), "allocs/step")
		})
	}
}

func TestWalkingAllocatesOnlyToSavePlayers(t *testing.T) {
	for name, c := range map[string]struct {
		population
		most float64
	}{"hens": {population{hens: 2000}, 0.02}, "players": {population{players: 200}, 0.02}} {
		z := newBench(t, c.population)
		for range 2000 {
			z.tick()
		}
		z.steps = 0
		allocs := testing.AllocsPerRun(1, func() {
			for range 500 {
				z.tick()
			}
		})
		if perStep := 2 * allocs / float64(z.steps); z.steps < 20_000 || perStep > c.most {
			t.Errorf("%s took %d steps, with %.3f allocations each", name, z.steps, perStep)
		}
	}
}
