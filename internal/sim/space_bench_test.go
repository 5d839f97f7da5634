//go:build !js

package sim_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stats"
	"github.com/holm-engine/holm/internal/wire"
)

// A fleet is a system with no store behind it: players, each with a drifting rock and a pirate that shoots
// at whoever is nearest. There are 1,000 of each within a radius of 600, or more or fewer at that density.
type fleet struct {
	cfg   sim.Config
	zone  *sim.Zone
	in    sim.Input
	out   sim.Output
	dice  *rand.Rand
	homes []flight.Point
	seq   uint32
	hits  int
}

func newFleet(tb testing.TB, players int) *fleet {
	g, f := loadSpace(tb), &fleet{dice: rand.New(rand.NewPCG(1, 2)), homes: make([]flight.Point, players)}
	land := *g.Map("sol")
	land.System = &content.System{Radius: int32(600 * math.Sqrt(float64(players)/1000))}
	things := &content.Chunk{}
	land.Named, land.Chunks = map[string]*content.Placement{}, map[grid.Chunk]*content.Chunk{{}: things}
	rules := sim.NewRules(g)
	f.cfg = sim.Config{Game: g, Map: &land, Rules: rules, Number: 1, Epoch: 1}
	for i := range 2 * players {
		p := &content.Placement{ID: fmt.Sprint(i), Proto: g.Proto("pirate"), Cell: f.anywhere(), Wander: 20}
		if i%2 == 0 {
			p.Proto, p.Motion.Drift = g.Proto("rock"), [2]int32{f.dice.Int32N(9) - 4, f.dice.Int32N(9) - 4}
		}
		things.Placements, land.Named[p.ID] = append(things.Placements, p), p
	}
	r := (*game.Registry)(rules)
	bolt := r.Sprite("bolt")
	r.OnCollide("rock", func(_, other game.Entity) error {
		f.hits++
		other.Float("Bump", game.TintHarm)
		return nil
	})
	r.OnThink("pirate", 2*time.Second, func(a game.Actor) error {
		for _, e := range a.Zone().Near(a.Place(), 20) {
			if foe, ok := e.Actor(); ok && foe.IsPlayer() {
				now, _ := foe.Health()
				foe.SetHealth((now + 98) % 100)
				a.Shoot(bolt, e, time.Second)
				a.Orbit(e, 8)
				break
			}
		}
		return nil
	})
	f.zone = sim.New(f.cfg)
	for id := range sim.ID(players) {
		f.in.Attaches = append(f.in.Attaches, sim.Attach{Link: sim.Link(id + 1), Character: id + 1, Session: 1, Name: fmt.Sprint("p", id)})
	}
	for range 75 {
		f.tick()
	}
	return f
}

func (f *fleet) anywhere() grid.Cell {
	for r := f.cfg.Map.System.Radius; ; {
		if c := (grid.Cell{X: f.dice.Int32N(2*r) - r, Y: f.dice.Int32N(2*r) - r}); f.cfg.Map.System.Holds(c) {
			return c
		}
	}
}

// order has each player choose a new destination every two seconds. It is near their home, so that the density stays even.
func (f *fleet) order() {
	f.seq++
	for i := int(f.seq % 50); i < len(f.homes); i += 50 {
		to := f.homes[i].Add(flight.Polar(flight.Angle(f.dice.Uint32()), 30*flight.Unit)).Clamp(int64(f.cfg.Map.System.Radius) * flight.Unit)
		c := sim.CommandOf(wire.Fly{Seq: f.seq, Order: wire.OrderTo, To: to})
		c.Link = sim.Link(i + 1)
		f.in.Commands = append(f.in.Commands, c)
	}
}

func (f *fleet) tick() {
	f.zone.Step(&f.in, &f.out)
	f.in.Reset()
	f.in.Committed = f.out.Tick
	for _, r := range f.out.Chunks {
		f.in.Chunks = append(f.in.Chunks, sim.LoadedChunk{Chunk: r.Chunk})
	}
	for _, id := range f.out.Characters {
		c := f.anywhere()
		f.homes[id-1] = flight.Units(int64(c.X), int64(c.Y))
		r := &sim.Record{ID: id, Proto: "player", Cell: sim.Spot{c.X, c.Y}, Player: &sim.PlayerRecord{}}
		f.in.Characters = append(f.in.Characters, sim.FoundCharacter{ID: id, Zone: "sol", Record: r})
	}
	f.order()
}

// BenchmarkSpace gives the processor time of a tick with 3,000 things and with 30,000, run by turns for a
// second each. It also runs ten of the small system side by side, which are as far from fitting in the cache as the large.
func BenchmarkSpace(b *testing.B) {
	const turn = 25
	groups := [3][]*fleet{{newFleet(b, 1000)}, {newFleet(b, 10_000)}}
	for range 10 {
		groups[2] = append(groups[2], newFleet(b, 1000))
	}
	var ms [3]float64
	for b.Loop() {
		for i, group := range groups {
			runtime.GC()
			start := stats.CPUTime()
			for range turn {
				for _, f := range group {
					f.tick()
				}
			}
			ms[i] += (stats.CPUTime() - start).Seconds() * 1000 / float64(turn*len(group))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ms[0]/float64(b.N), "small-ms/tick")
	b.ReportMetric(ms[1]/float64(b.N), "large-ms/tick")
	b.ReportMetric(ms[1]/ms[0], "ratio")
	b.ReportMetric(ms[1]/ms[2], "ratio-out-of-cache")
}

func TestAnEarlyPathIsTheOneThatTheTickTellsOf(t *testing.T) {
	f := newFleet(t, 100)
	var early []sim.Letter
	f.cfg.Early = func(p *sim.Part) { early = append(early, p.Letters...) }
	var err error
	if f.zone, err = sim.Restore(f.cfg, f.zone.Snapshot()); err != nil {
		t.Fatal(err)
	}
	for range 50 {
		orders := slices.Clone(f.in.Commands)
		early = early[:0]
		if f.tick(); len(early) != len(orders) {
			t.Fatalf("%d orders brought %d early paths", len(orders), len(early))
		}
		for _, e := range early {
			ordered := slices.ContainsFunc(orders, func(c sim.Command) bool { return c.Link == e.Link })
			if !ordered || !slices.ContainsFunc(f.out.Soft.Letters, func(l sim.Letter) bool { return l.Link == e.Link && bytes.Contains(l.Bytes, e.Bytes) }) {
				t.Fatalf("link %d was sent %x early, and not again", e.Link, e.Bytes)
			}
		}
	}
}

func TestASystemFromASnapshotDoesExactlyTheSame(t *testing.T) {
	f := newFleet(t, 100)
	f.cfg.Digest = true
	restored := func() *sim.Zone {
		var s sim.Snapshot
		data, err := json.Marshal(f.zone.Snapshot())
		if err == nil {
			err = json.Unmarshal(data, &s)
		}
		z, restoreErr := sim.Restore(f.cfg, &s)
		if err != nil || restoreErr != nil {
			t.Fatal(err, restoreErr)
		}
		return z
	}
	f.zone, f.hits = restored(), 0
	var twin *sim.Zone
	for i := range 300 {
		if i%20 == 0 {
			twin = restored()
		}
		var out sim.Output
		twin.Step(&f.in, &out)
		f.out = sim.Output{}
		if f.tick(); !reflect.DeepEqual(out.Digests, f.out.Digests) || !reflect.DeepEqual(out.Soft, f.out.Soft) || !reflect.DeepEqual(out.Held, f.out.Held) {
			t.Fatalf("they differ in tick %d", out.Tick)
		}
		if len(out.Reports) > 0 {
			t.Fatal(out.Reports)
		}
	}
	if f.hits == 0 {
		t.Error("nothing collided")
	}
}
