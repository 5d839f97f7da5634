package grid

import (
	"container/heap"
	"slices"
)

// A Search asks for the quickest way to a cell, or to near it.
type Search struct {
	From, To Cell
	// Within is how close to To the path must end, in steps. 0 means on it.
	Within int32
	Moves  Moves
	// Open reports whether a cell can be walked on.
	Open func(Cell) bool
	// Limit is how many cells the search may visit.
	Limit int
}

// A Path is the result of a search.
type Path struct {
	// Steps lead to the goal or, failing that, to the closest cell visited.
	Steps []Dir
	// Arrives reports whether Steps reach the goal.
	Arrives bool
	// Visited is the work done, in cells.
	Visited int
}

// straightCost makes path costs whole numbers, diagonals included.
const straightCost = 128

type trail struct {
	cost int64
	via  Dir
}

// Find runs the search, with A*. The same search always gives the same path.
func (s Search) Find() Path {
	if s.From.Z != s.To.Z {
		return Path{}
	}
	var path Path
	trails := map[Cell]trail{s.From: {}}
	best := candidate{cell: s.From, left: s.estimate(s.From)}
	queue := frontier{best}
	for len(queue) > 0 && path.Visited < s.Limit {
		at := queue.take()
		if at.cost > trails[at.cell].cost {
			continue
		}
		path.Visited++
		if s.Moves.Distance(at.cell, s.To) <= s.Within {
			best, path.Arrives = at, true
			break
		}
		if at.left < best.left {
			best = at
		}
		for d := range Dirs {
			if !s.Moves.CanStep(at.cell, d, s.Open) {
				continue
			}
			next, cost := at.cell.Step(d), at.cost+d.StepTime(straightCost)
			if old, seen := trails[next]; !seen || cost < old.cost {
				trails[next] = trail{cost, d}
				queue.add(candidate{next, cost, s.estimate(next)})
			}
		}
	}
	for at := best.cell; at != s.From; at = at.Step(trails[at].via.Opposite()) {
		path.Steps = append(path.Steps, trails[at].via)
	}
	slices.Reverse(path.Steps)
	return path
}

func (s Search) estimate(c Cell) int64 {
	dx, dy := int64(abs(c.X-s.To.X)), int64(abs(c.Y-s.To.Y))
	if s.Moves != Eight {
		return (dx + dy) * straightCost
	}
	return (max(dx, dy)-min(dx, dy))*straightCost + min(dx, dy)*UpRight.StepTime(straightCost)
}

type candidate struct {
	cell       Cell
	cost, left int64
}

// A frontier is a heap of the cells to visit next. Among equals the one closest
// to the goal comes first, so open ground costs about one visit a step.
type frontier []candidate

func (f *frontier) add(c candidate) {
	*f = append(*f, c)
	heap.Fix(f, len(*f)-1)
}

func (f *frontier) take() candidate {
	c := (*f)[0]
	heap.Pop(f)
	return c
}

func (f *frontier) Len() int      { return len(*f) }
func (f *frontier) Swap(i, j int) { (*f)[i], (*f)[j] = (*f)[j], (*f)[i] }
func (f *frontier) Push(c any)    { *f = append(*f, c.(candidate)) }
func (f *frontier) Pop() any      { *f = (*f)[:len(*f)-1]; return nil }

func (f *frontier) Less(i, j int) bool {
	a, b := (*f)[i], (*f)[j]
	if a.cost+a.left != b.cost+b.left {
		return a.cost+a.left < b.cost+b.left
	}
	return a.left < b.left
}
