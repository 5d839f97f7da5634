package remote

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	you  = 1
	tick = 60 * time.Millisecond
	pace = 4 * tick
)

// The test catalog's prototypes.
const (
	person uint32 = iota
	door
	coin
	guard
)

func testCatalog() *catalog.Catalog {
	return &catalog.Catalog{
		Moves: grid.Eight, BagSlots: 4, Tiles: make([]catalog.Tile, 2), Skills: make([]catalog.Skill, 1),
		Zones: []catalog.Zone{{Name: "field", TileW: 16, TileH: 16, Layers: make([]catalog.Layer, 1)}},
		Protos: []catalog.Proto{
			person: {Kind: catalog.Creature, Reach: 1, States: []catalog.State{{Action: "Talk"}}},
			door:   {Kind: catalog.Object, Reach: 1, States: []catalog.State{{Solid: true, Action: "Open"}, {Name: "open"}}},
			coin:   {Kind: catalog.Item, States: make([]catalog.State, 1)},
			guard:  {Kind: catalog.Creature, States: []catalog.State{{Solid: true}}},
		},
	}
}

func at(x, y int32) grid.Cell { return grid.Cell{X: x, Y: y} }

func bodyAt(ref uint32, c grid.Cell, facing grid.Dir) wire.Body {
	return wire.Body{Ref: ref, Cell: c, Facing: facing, Pace: uint32(pace / time.Millisecond)}
}

func thingAt(ref, proto uint32, c grid.Cell) wire.ThingIn {
	return wire.ThingIn{Thing: wire.Thing{Ref: ref, Proto: proto, Cell: c, Usable: proto == person}}
}

func terrain(chunk grid.Chunk, flags map[grid.Cell]uint8) wire.Terrain {
	var cells [grid.ChunkCells]uint8
	for i := range cells {
		cells[i] = flags[chunk.Cell(i)]
	}
	return wire.Terrain{Chunk: chunk, Flags: wire.PackRuns(&cells)}
}

// A stage is a world, a clock, and a model of a server that paces steps as a
// zone does, behind a network that delays each batch and keeps their order.
type stage struct {
	*testing.T
	*World
	clock           time.Time
	latency, jitter time.Duration
	frame           time.Duration
	dice            *rand.Rand
	up, down        []parcel

	cell   grid.Cell
	stepAt time.Time
	// refuse is a cell that the server blocks and the client thinks open.
	refuse grid.Cell
	// stairs leads to the cell below it.
	stairs grid.Cell
	ran    []wire.Command
}

type parcel struct {
	due      time.Time
	messages []wire.Message
}

func newStage(t *testing.T, flags map[grid.Cell]uint8) *stage {
	start := time.Unix(6000, 0)
	s := &stage{
		T: t, World: newWorld(start), clock: start, latency: 75 * time.Millisecond, frame: 16 * time.Millisecond,
		dice: rand.New(rand.NewPCG(7, 7)), refuse: at(-99, -99), stairs: at(-99, -99),
	}
	s.get(entrance{wire.Enter{You: you, Visit: 1}, testCatalog()})
	s.show(flags)
	return s
}

// show sends the player and the land.
func (s *stage) show(flags map[grid.Cell]uint8) {
	s.get(thingAt(you, person, s.cell), wire.Bodies{Bodies: []wire.Body{bodyAt(you, s.cell, grid.Down)}})
	for i := range int32(100) {
		s.get(terrain(grid.Chunk{X: i%10 - 1, Y: i/10 - 1}, flags))
	}
}

// get applies one batch at once.
func (s *stage) get(batch ...wire.Message) {
	s.Helper()
	if err := s.apply(batch, s.clock); err != nil {
		s.Fatal(err)
	}
}

func (s *stage) post(line []parcel, messages ...wire.Message) []parcel {
	delay := s.latency + time.Duration(s.dice.Int64N(int64(s.jitter)+1))
	return append(line, parcel{s.clock.Add(delay), messages})
}

// run lets time pass, and calls each, if it is not nil, in every frame.
func (s *stage) run(span time.Duration, each func()) {
	for passed := time.Duration(0); passed <= span; passed += time.Millisecond {
		if passed > 0 {
			s.clock = s.clock.Add(time.Millisecond)
			s.serve()
		}
		for ; len(s.down) > 0 && !s.down[0].due.After(s.clock); s.down = s.down[1:] {
			s.get(s.down[0].messages...)
		}
		if passed%s.frame == 0 {
			if s.advance(s.clock); each != nil {
				each()
			}
		}
		for ; s.out.ready(); s.out.sent++ {
			s.up = s.post(s.up, s.out.pending[s.out.sent])
		}
	}
}

func (s *stage) serve() {
	if s.clock.UnixNano()%int64(tick) != 0 || len(s.up) == 0 || s.up[0].due.After(s.clock) {
		return
	}
	c := s.up[0].messages[0].(wire.Command)
	batch := []wire.Message{wire.Ack{Seq: c.Sequence()}}
	switch c := c.(type) {
	case wire.Turn:
		batch = append(batch, wire.Turns{Moves: []uint32{wire.PackMove(you, c.Dir)}})
	case wire.Step:
		if c.From != s.cell || s.cell.Step(c.Dir) == s.refuse {
			break
		}
		if s.clock.Before(s.stepAt) {
			return
		}
		if s.clock.Sub(s.stepAt) >= tick {
			s.stepAt = s.clock
		}
		s.cell, s.stepAt = s.cell.Step(c.Dir), s.stepAt.Add(time.Duration(c.Dir.StepTime(int64(pace))))
		batch = append(batch, wire.Steps{Moves: []uint32{wire.PackMove(you, c.Dir)}})
		if s.cell == s.stairs {
			s.cell.Z--
			// The floor below takes a moment to load, and until then the player is nowhere.
			s.down = s.post(s.down, append(batch, wire.DropBodies{})...)
			batch = []wire.Message{wire.Bodies{Chunk: s.cell.Chunk(), Bodies: []wire.Body{bodyAt(you, s.cell, c.Dir)}}}
			for i := range int32(9) {
				batch = append(batch, terrain(grid.Chunk{X: i%3 - 1, Y: i/3 - 1, Z: -1}, nil))
			}
		}
	}
	s.up, s.ran = s.up[1:], append(s.ran, c)
	s.down = s.post(s.down, batch...)
}

func (s *stage) pose(ref uint32) Pose { return s.Body(ref).Pose(s.clock) }

func (s *stage) wantAt(want grid.Cell) {
	s.Helper()
	cell, _, _ := s.Position()
	if p := s.pose(you); cell != want || s.cell != want || p.X != float64(want.X) || p.Y != float64(want.Y) || !s.Settled() {
		s.Fatalf("predicted %v, served %v, drawn %+v, settled %v; want %v", cell, s.cell, p, s.Settled(), want)
	}
}
