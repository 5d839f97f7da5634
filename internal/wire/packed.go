package wire

import "github.com/holm-engine/holm/internal/grid"

// The bits of a cell's flags in [Terrain].
const (
	// FlagBlocked marks ground that nobody can stand on.
	FlagBlocked = 1
	// FlagLeads marks stairs and portals.
	FlagLeads = 2
)

// PackMove makes an element of [Steps] or [Turns].
func PackMove(ref uint32, d grid.Dir) uint32 { return ref<<3 | uint32(d) }

// UnpackMove is the inverse of [PackMove].
func UnpackMove(move uint32) (ref uint32, d grid.Dir) { return move >> 3, grid.Dir(move & 7) }

// PackRuns turns a chunk's cells into runs.
func PackRuns[T ~uint8 | ~uint32](cells *[grid.ChunkCells]T) []Run {
	var runs []Run
	for _, v := range cells {
		if n := len(runs); n > 0 && runs[n-1].Value == uint32(v) {
			runs[n-1].Count++
		} else {
			runs = append(runs, Run{Count: 1, Value: uint32(v)})
		}
	}
	return runs
}

// UnpackRuns is the inverse of [PackRuns]. It reports whether the runs cover the chunk exactly.
func UnpackRuns[T ~uint8 | ~uint32](runs []Run, cells *[grid.ChunkCells]T) bool {
	rest := cells[:]
	for _, run := range runs {
		if run.Count > uint32(len(rest)) {
			return false
		}
		for i := range run.Count {
			rest[i] = T(run.Value)
		}
		rest = rest[run.Count:]
	}
	return len(rest) == 0
}
