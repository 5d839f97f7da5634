package remote

import (
	"math"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

func TestAHeldWalkIsExactAtAnyFrameRateAndJitter(t *testing.T) {
	for _, d := range []grid.Dir{grid.Right, grid.DownRight} {
		for _, frame := range []time.Duration{7, 16, 33, 100, 500} {
			s := newStage(t, nil)
			s.frame = frame * time.Millisecond
			if frame <= 100 {
				s.jitter = 400 * time.Millisecond
			}
			start := s.clock
			s.run(30*time.Second, func() {
				s.Hold(d)
				want := float64(s.clock.Sub(start)) / float64(d.StepTime(int64(pace)))
				if p := s.pose(you); math.Abs(p.X-want) > 1e-6 || math.Abs(p.Phase-math.Mod(want/2, 1)) > 1e-6 || !p.Walking {
					t.Fatalf("%v at %d ms a frame, after %v: %+v; want X = %.3f", d, frame, s.clock.Sub(start), p, want)
				}
			})
			s.Release()
			predicted, _, _ := s.Position()
			s.run(2*time.Second, nil)
			s.wantAt(predicted)
		}
	}
}

func TestAHiddenTabStandsStill(t *testing.T) {
	s := newStage(t, nil)
	s.Hold(grid.Right)
	s.frame = time.Hour
	s.run(5*time.Second, nil)
	s.advance(s.clock)
	s.wantAt(at(1, 0))
	s.Hold(grid.Right)
	if p := s.pose(you); p.X != 1 || s.Pending() != 1 {
		t.Errorf("the lost time was made up: %+v, with %d steps", p, s.Pending())
	}
}

func TestASilentServerStopsPrediction(t *testing.T) {
	s := newStage(t, nil)
	s.latency = 3 * time.Second
	s.run(5*time.Second, func() { s.Hold(grid.Right) })
	if p := s.pose(you); p.X != maxAhead || p.Walking {
		t.Fatalf("the pose is %+v", p)
	}
	last := s.pose(you).X
	s.run(3*time.Second, func() {
		s.Hold(grid.Right)
		if x := s.pose(you).X; x-last > 0.14 {
			t.Fatalf("it leapt from %v to %v", last, x)
		}
		last = s.pose(you).X
	})
}

func TestBlockedStepsTurnOrSlide(t *testing.T) {
	s := newStage(t, map[grid.Cell]uint8{at(1, 0): wire.FlagBlocked})
	s.get(thingAt(2, door, at(-1, 0)), thingAt(3, guard, at(0, -1)), wire.BodyIn{Body: bodyAt(3, at(0, -1), grid.Down)})
	for i, d := range []grid.Dir{grid.Right, grid.Left, grid.Up} {
		s.run(time.Second, func() { s.Hold(d) })
		if s.wantAt(at(0, 0)); s.pose(you).Facing != d || s.me().Facing != d || len(s.ran) != i+1 {
			t.Errorf("pushing %v: %+v after %v", d, s.pose(you), s.ran)
		}
	}
	s.Step(grid.DownRight)
	s.run(time.Second, nil)
	s.wantAt(at(0, 1))

	s.catalog.Moves = grid.Four
	s.Step(grid.DownRight)
	s.run(time.Second, nil)
	s.wantAt(at(0, 2))
}

func TestARefusalGlidesBack(t *testing.T) {
	s := newStage(t, nil)
	s.latency, s.refuse = 250*time.Millisecond, at(2, 0)
	s.run(600*time.Millisecond, func() { s.Hold(grid.Right) })
	s.Release()
	last, furthest := s.pose(you).X, 0.0
	s.run(2*time.Second, func() {
		x := s.pose(you).X
		if math.Abs(x-last) > 0.25 {
			t.Fatalf("it leapt from %v to %v", last, x)
		}
		last, furthest = x, max(furthest, x)
	})
	if s.wantAt(at(1, 0)); furthest < 2.5 {
		t.Errorf("it only got to %v", furthest)
	}
}

func TestNoStepIsPredictedPastStairs(t *testing.T) {
	s := newStage(t, map[grid.Cell]uint8{at(2, 0): wire.FlagLeads})
	s.latency, s.stairs = 400*time.Millisecond, at(2, 0)
	s.run(2*time.Second, func() {
		s.Hold(grid.Right)
		if p := s.pose(you); p.Z == 0 && p.X > 2 {
			t.Fatalf("it went on to %+v", p)
		}
	})
	if p := s.pose(you); p.Z != -1 || p.X < 3 {
		t.Errorf("it did not go on below: %+v", p)
	}
}

func TestWalkToFindsAWayAndAnother(t *testing.T) {
	s := newStage(t, map[grid.Cell]uint8{at(2, 0): wire.FlagLeads, at(9, 9): wire.FlagBlocked})
	s.stairs = at(2, 0)
	s.WalkTo(at(8, 0))
	s.run(300*time.Millisecond, nil)
	s.get(thingAt(2, door, at(5, -1)), thingAt(3, door, at(5, 0)), thingAt(4, door, at(5, 1)))
	s.run(4*time.Second, func() {
		if cell, _, _ := s.Position(); !s.Open(cell) {
			t.Fatalf("it walked into %v", cell)
		}
	})
	if s.wantAt(at(8, 0)); !s.Arrived() {
		t.Error("it did not say that it arrived")
	}
	s.WalkTo(at(9, 9))
	s.run(4*time.Second, nil)
	if grid.Eight.Distance(s.cell, at(9, 9)) != 1 || s.Arrived() || !s.Settled() {
		t.Errorf("toward a wall it ended at %v", s.cell)
	}
	s.WalkTo(s.stairs)
	s.run(5*time.Second, nil)
	if s.wantAt(grid.Cell{X: 2, Z: -1}); !s.Arrived() {
		t.Error("it did not say that it took the stairs")
	}
}

func TestAWalkThatIsAlwaysRefusedEnds(t *testing.T) {
	s := newStage(t, nil)
	s.refuse = at(2, 0)
	s.WalkTo(at(2, 0))
	s.run(10*time.Second, nil)
	if s.wantAt(at(1, 0)); s.Arrived() {
		t.Error("it said that it arrived")
	}
}

func TestGoUseFollowsFacesAndUses(t *testing.T) {
	s := newStage(t, nil)
	s.get(thingAt(2, person, at(4, 0)), wire.BodyIn{Body: bodyAt(2, at(4, 0), grid.Down)})
	s.GoUse(2)
	for range 4 {
		s.run(pace/2, nil)
		s.get(wire.Steps{Moves: []uint32{wire.PackMove(2, grid.Down)}})
	}
	s.run(3*time.Second, nil)
	use, ok := s.ran[len(s.ran)-1].(wire.Use)
	if !ok || use.Target != 2 || s.cell.Step(s.me().Facing) != at(4, 4) || s.Faced() != s.Thing(2) || !s.Arrived() {
		t.Fatalf("it stands at %v facing %v, after %v", s.cell, s.me().Facing, s.ran)
	}

	s.get(thingAt(3, coin, s.cell), thingAt(4, coin, s.cell), wire.Gone{Ref: 2})
	if s.Faced() != s.Thing(4) {
		t.Errorf("underfoot is %+v", s.Faced())
	}
	s.GoUse(2)
	if s.Busy() || s.Arrived() || len(s.Notices()) != 1 {
		t.Errorf("using what is gone told %v", s.Notices())
	}
}

func TestAWalkGoesOnAfterARestartOrReloadButNotAfterTravel(t *testing.T) {
	for _, test := range []struct {
		first wire.Message
		visit uint64
		want  grid.Cell
	}{{wire.Welcome{}, 2, at(8, 0)}, {wire.Ping{}, 2, at(8, 0)}, {wire.Ping{}, 7<<32 | 1, at(0, 0)}} {
		s := newStage(t, nil)
		s.WalkTo(at(8, 0))
		s.run(time.Second, nil)
		s.cell, s.up, s.down = at(0, 0), nil, nil
		s.get(test.first, entrance{wire.Enter{You: you, Visit: test.visit}, s.catalog})
		s.show(nil)
		s.run(3*time.Second, nil)
		s.wantAt(test.want)
	}
}

func TestGoActWalksOnlyForAnActionThatAsks(t *testing.T) {
	for approach, steps := range map[bool]int32{false: 0, true: 3} {
		s := newStage(t, nil)
		s.get(thingAt(2, person, at(4, 0)), wire.BodyIn{Body: bodyAt(2, at(4, 0), grid.Down)})
		s.GoAct(Subject{Ref: 2}, wire.Action{Name: "rob", Approach: approach})
		s.run(3*time.Second, nil)
		if act, _ := s.ran[len(s.ran)-1].(wire.Act); act.Target != 2 || act.Action != "rob" || s.cell.X != steps {
			t.Errorf("with approach %v it stands at %v, after %v", approach, s.cell, s.ran)
		}
	}
}
