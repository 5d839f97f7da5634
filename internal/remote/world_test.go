package remote

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

func TestABorderCrossingKeepsItsAnimationInEitherOrder(t *testing.T) {
	out := []wire.Message{wire.BodyOut{Ref: 2}, wire.ThingOut{Ref: 2}}
	in := []wire.Message{wire.BodyIn{Body: bodyAt(2, at(16, 0), grid.Right), Stepped: true}, thingAt(2, person, at(16, 0))}
	listed := []wire.Message{wire.Bodies{Chunk: grid.Chunk{X: 1}, Bodies: []wire.Body{bodyAt(2, at(16, 0), grid.Right)}}, in[1]}
	for _, batch := range [][]wire.Message{slices.Concat(out, in), slices.Concat(in, out), slices.Concat(out, listed), slices.Concat(listed, in)} {
		s := newStage(t, nil)
		s.get(thingAt(2, person, at(14, 0)), wire.BodyIn{Body: bodyAt(2, at(15, 0), grid.Right), Stepped: true})
		s.run(pace/2, nil)
		s.get(batch...)
		before := s.pose(2).X
		s.run(pace, nil)
		if after := s.pose(2).X; before != 14.5 || after != 15.5 || s.Thing(2) == nil {
			t.Errorf("%v: drawn at %v and then %v", batch, before, after)
		}
		s.get(wire.DropBodies{Chunk: grid.Chunk{X: 1}})
		if s.Body(2) != nil || s.Thing(2) == nil || s.me() == nil {
			t.Error("DropBodies did not drop just that chunk's bodies")
		}
	}
}

func TestBunchedStepsCatchUpGentlyAndATeleportJumps(t *testing.T) {
	s := newStage(t, nil)
	s.get(wire.BodyIn{Body: bodyAt(2, at(0, 0), grid.Right)})
	step := wire.Steps{Moves: []uint32{wire.PackMove(2, grid.Right)}}
	s.get(step, step, step, step)
	last := 0.0
	for range 20 {
		s.run(pace, func() {
			x := s.pose(2).X
			if x < last || x-last > maxHurry*float64(s.frame)/float64(pace) {
				t.Fatalf("it went from %v to %v", last, x)
			}
			last = x
		})
		s.get(step)
	}
	if behind := float64(s.Body(2).Cell.X) - last; behind > 2.1 {
		t.Errorf("it is %v cells behind", behind)
	}
	for range 1000 {
		s.get(step)
	}
	if n := len(s.Body(2).track.legs); n > maxLegs {
		t.Errorf("%d steps are queued", n)
	}
	s.get(wire.BodyIn{Body: bodyAt(2, at(3, 9), grid.Up)})
	if p := s.pose(2); p.X != 3 || p.Y != 9 || p.Walking || p.Facing != grid.Up {
		t.Errorf("after a jump it is at %+v", p)
	}
}

func TestStacksAndRevisions(t *testing.T) {
	s, c := newStage(t, nil), at(3, 3)
	stack := func() (refs []uint32) {
		for _, thing := range s.ThingsAt(c) {
			refs = append(refs, thing.Ref)
		}
		return refs
	}
	before := *s.Chunk(c.Chunk())
	s.get(thingAt(5, door, c), thingAt(3, coin, at(4, 4)), thingAt(4, coin, c), thingAt(3, coin, c))
	if s.Open(c) {
		t.Error("a shut door does not block")
	}
	s.get(wire.ThingIn{Thing: wire.Thing{Ref: 5, Proto: door, Cell: c, Value: 1}})
	after := *s.Chunk(c.Chunk())
	if !slices.Equal(stack(), []uint32{5, 4, 3}) || !s.Open(c) || len(s.ThingsAt(at(4, 4))) > 0 || after.Rev != before.Rev || after.ThingRev == before.ThingRev {
		t.Errorf("the stack is %v, and the revisions %d and %d", stack(), after.Rev, after.ThingRev)
	}
	if s.get(wire.Gone{Ref: 4}, terrain(c.Chunk(), nil)); !slices.Equal(stack(), []uint32{5, 3}) || s.Chunk(c.Chunk()).Rev == before.Rev {
		t.Errorf("on new ground the stack is %v", stack())
	}
	if s.get(wire.DropTerrain{Chunk: c.Chunk()}); stack() != nil || s.Thing(5) != nil || s.Open(c) || s.me() == nil {
		t.Errorf("out of view the stack is %v", stack())
	}
}

func TestEnterSendsAgainWhatStillMakesSense(t *testing.T) {
	for visit, want := range map[uint64]string{1: "wire.Step 2 wire.Say 3 wire.Use 4 wire.UseItem 5 ", 2: "wire.Say 3 wire.UseItem 5 "} {
		s := newStage(t, nil)
		s.get(thingAt(2, coin, at(1, 0)))
		s.Say(wire.ChannelLocal, "one")
		s.Step(grid.Right)
		s.Say(wire.ChannelLocal, "three")
		s.send(wire.Use{Target: 2})
		s.out.take()
		s.get(entrance{wire.Enter{You: you, Visit: visit, Seq: 1}, s.catalog})
		s.UseItem(9)
		got := ""
		for batch, _ := s.out.take(); len(batch) > 0; {
			m, rest, err := wire.FromClient(batch)
			if batch = rest; err != nil {
				t.Fatal(err)
			}
			got += fmt.Sprintf("%T %d ", m, m.(wire.Command).Sequence())
		}
		if got != want || s.Thing(2) != nil || s.Ready() {
			t.Errorf("visit %d: sent %q; want %q", visit, got, want)
		}
		s.get(entrance{wire.Enter{Seq: 70}, s.catalog})
		if s.UseItem(9); s.Pending() != 1 || s.out.pending[0].Sequence() != 71 {
			t.Errorf("pending: %v", s.out.pending)
		}
	}
}

func TestQueuesAndLogsAreBounded(t *testing.T) {
	s := newStage(t, nil)
	for range 3 * MaxLog {
		s.Say(wire.ChannelWorld, strings.Repeat("😀\xff", 999))
		s.get(wire.Said{}, wire.Notice{})
	}
	if s.Pending() != wire.MaxWaiting || len(s.Chat()) != MaxLog || len(s.Notices()) != MaxLog {
		t.Errorf("%d commands, %d lines, %d notices", s.Pending(), len(s.Chat()), len(s.Notices()))
	}
	for s.out.ready() {
		batch, _ := s.out.take()
		if _, _, err := wire.FromClient(batch); err != nil || len(batch) > wire.MaxClientBatch {
			t.Fatalf("a batch of %d bytes: %v", len(batch), err)
		}
	}
	var err error
	for x := int32(0); err == nil && x <= maxChunks; x++ {
		err = s.apply([]wire.Message{terrain(grid.Chunk{X: x, Z: 1}, nil)}, s.clock)
	}
	if err == nil {
		t.Error("it holds any number of chunks")
	}
}

func TestNoNonsenseMakesAReaderPanic(t *testing.T) {
	s, dice := newStage(t, nil), rand.New(rand.NewPCG(3, 4))
	n := func() uint32 { return []uint32{0, 1, 2, 3, 4, 99, math.MaxUint32}[dice.IntN(7)] }
	cell := func() grid.Cell { return at(dice.Int32N(4)-2, dice.Int32N(4)-2) }
	for range 20_000 {
		body := wire.Body{Ref: n(), Cell: cell(), Facing: grid.Dir(dice.IntN(8)), Pace: n()}
		all := func(v uint32) []wire.Run { return []wire.Run{{Count: grid.ChunkCells, Value: v}} }
		choices := []wire.Message{
			wire.ThingIn{Thing: wire.Thing{Ref: n(), Proto: n(), Cell: cell(), Value: n(), Worn: []uint32{n()}}},
			wire.Terrain{Chunk: cell().Chunk(), Flags: all(n()), Layers: []wire.Layer{{Index: n(), Tiles: all(n())}}},
			wire.BodyIn{Body: body, Stepped: n() < 2}, wire.Bodies{Bodies: []wire.Body{body, body}}, wire.BodyOut{Ref: n()},
			wire.Steps{Moves: []uint32{n() * 7}}, wire.Gone{Ref: n()}, wire.ThingOut{Ref: n()}, wire.Ack{Seq: n()},
			wire.DropTerrain{Chunk: cell().Chunk()}, wire.Skills{Skills: []wire.Skill{{Index: n()}}},
			wire.Bag{Items: []wire.Item{{Slot: n(), Proto: n()}}},
		}
		if dice.IntN(300) == 0 {
			s.get(entrance{wire.Enter{Zone: n(), You: n()}, s.catalog})
		}
		s.get(choices[dice.IntN(len(choices))], choices[dice.IntN(len(choices))])
		s.clock = s.clock.Add(50 * time.Millisecond)
		s.advance(s.clock)
		if s.Faced(); dice.IntN(20) == 0 {
			s.GoUse(n())
		}
		checkView(s, cell())
	}
}

func checkView(s *stage, c grid.Cell) {
	for thing, body := range s.Actors() {
		if p := body.Pose(s.clock); math.IsNaN(p.X+p.Phase) || thing.State == nil || slices.Contains(thing.Worn, nil) {
			s.Fatalf("%+v is drawn as %+v", thing, p)
		}
	}
	for _, thing := range s.ThingsAt(c) {
		if s.Thing(thing.Ref) != thing || thing.Cell != c {
			s.Fatalf("%+v is left on %v", thing, c)
		}
	}
	tile, _ := s.Tile(0, c)
	if !within(tile.Index(), s.Catalog().Tiles) || slices.ContainsFunc(s.Items(), func(it Item) bool {
		return it.Slot >= s.Catalog().BagSlots+len(s.Catalog().WornSlots) || it.Proto == nil
	}) {
		s.Fatalf("tile %d, items %v", tile, s.Items())
	}
}

func TestACatalogIsMended(t *testing.T) {
	c := testCatalog()
	c.Looks, c.Images = []int{-1, 0, 9}, make([]catalog.File, 1)
	c.Tiles = []catalog.Tile{{}, {Under: 1}, {Under: 9}, {Under: 4}, {Variants: []catalog.Sprite{{Frames: []catalog.Frame{{W: 1, H: 1}, {Image: 1, W: 1, H: 1}, {W: -1}}}}}}
	c.Protos[coin].States = nil
	data, _ := json.Marshal(c)
	c, err := parseCatalog(data)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(c.Looks, c.Tiles[1].Under, c.Tiles[2].Under, c.Tiles[3].Under, len(c.Tiles[4].Variants[0].Frames), len(c.Protos[coin].States))
	if got != "[0] 0 0 4 1 1" {
		t.Errorf("got %s", got)
	}
	for _, bad := range []string{`[`, `{"bag_slots":-1}`, `{"zones":[{"tile_w":0}]}`} {
		if _, err := parseCatalog([]byte(bad)); err == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}
