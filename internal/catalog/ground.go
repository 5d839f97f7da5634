package catalog

import "github.com/holm-engine/holm/internal/grid"

// Joins has a bit for each [grid.Dir] in which a cell joins what is beside it.
type Joins uint8

// AllJoin is a cell with no edge.
const AllJoin Joins = 0xff

// Quarter returns the column and row, in half tiles, of the part of an edge
// block that draws a quarter of a cell. Qx and qy are 0 for left and top, or 1.
func (n Joins) Quarter(qx, qy int) (col, row int) {
	joined := func(d grid.Dir) bool { return n&(1<<d) != 0 }
	across := joined([2]grid.Dir{grid.Left, grid.Right}[qx])
	upright := joined([2]grid.Dir{grid.Up, grid.Down}[qy])
	corner := joined([2][2]grid.Dir{{grid.UpLeft, grid.UpRight}, {grid.DownLeft, grid.DownRight}}[qy][qx])
	if across && upright && !corner {
		return 2 + qx, qy
	}
	col, row = 3*qx, 2+3*qy
	if across {
		col = 2 - qx
	}
	if upright {
		row = 4 - qy
	}
	return col, row
}

// Variant returns which of its variants a cell shows. It looks random, and never changes.
func (t *Tile) Variant(c grid.Cell) int {
	h := uint32(c.X)*0x9e3779b1 ^ uint32(c.Y)*0x85ebca77
	h = (h ^ h>>15) * 0x2c1b3c6d
	return int((h ^ h>>13) % uint32(len(t.Variants)))
}
