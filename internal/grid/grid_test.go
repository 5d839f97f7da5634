package grid

import (
	"math/rand/v2"
	"testing"
)

func TestNegativeCellsHaveTheirOwnChunks(t *testing.T) {
	c := Cell{-1, -17, -1}
	if c.Chunk() != (Chunk{-1, -2, -1}) || c.Index() != 255 || c.Chunk().Cell(c.Index()) != c {
		t.Errorf("%v is cell %d of %v", c, c.Index(), c.Chunk())
	}
}

func TestTowardANeighbourIsTheStepThere(t *testing.T) {
	for _, m := range []Moves{Four, Eight} {
		for d := range Dirs {
			if got := m.Toward(Cell{}, Cell{}.Step(d)); m.Allows(d) && got != d || !m.Allows(got) {
				t.Errorf("with %d directions, the cell %v is %v", m, d, got)
			}
		}
	}
}

// quickest finds the cost of the best way to every cell by brute force.
func quickest(m Moves, open func(Cell) bool) map[Cell]int64 {
	costs := map[Cell]int64{{}: 0}
	for queue := []Cell{{}}; len(queue) > 0; queue = queue[1:] {
		for d := range Dirs {
			next, cost := queue[0].Step(d), costs[queue[0]]+d.StepTime(straightCost)
			if old, seen := costs[next]; m.CanStep(queue[0], d, open) && (!seen || cost < old) {
				costs[next], queue = cost, append(queue, next)
			}
		}
	}
	return costs
}

func TestPathsAreLegalAndQuickest(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		ground := map[Cell]bool{{}: true}
		for range 200 {
			ground[Cell{X: dice.Int32N(12), Y: dice.Int32N(12)}] = true
		}
		s := Search{To: Cell{X: 11, Y: 9}, Moves: []Moves{Four, Eight}[i%2], Open: func(c Cell) bool { return ground[c] }, Limit: 1000}
		path, at, cost := s.Find(), Cell{}, int64(0)
		for _, d := range path.Steps {
			if !s.Moves.CanStep(at, d, s.Open) {
				t.Fatalf("maze %d: the step %v from %v is illegal", i, d, at)
			}
			at, cost = at.Step(d), cost+d.StepTime(straightCost)
		}
		if best, reachable := quickest(s.Moves, s.Open)[s.To]; path.Arrives != reachable || reachable && (at != s.To || cost != best) {
			t.Fatalf("maze %d: %+v costs %d, and the best costs %d (%v)", i, path, cost, best, reachable)
		}
	}
}

func TestASearchKeepsToItsLimit(t *testing.T) {
	goal := Cell{X: 50}
	path := Search{To: goal, Moves: Four, Open: func(c Cell) bool { return c != goal }, Limit: 300}.Find()
	if path.Arrives || path.Visited != 300 || len(path.Steps) != 49 {
		t.Errorf("it visited %d cells and took %d steps", path.Visited, len(path.Steps))
	}
}
