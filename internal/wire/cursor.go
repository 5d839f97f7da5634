package wire

import "github.com/holm-engine/holm/internal/grid"

// Fits reports whether a cursor says that a cell will do.
func (w Widget) Fits(cell grid.Cell) bool {
	reach := int64(min(w.Value, grid.ChunkSize))
	x, y, side := int64(cell.X)-w.X+reach, int64(cell.Y)-w.Y+reach, 2*reach+1
	return 0 <= min(x, y) && max(x, y) < side && y*side+x < int64(len(w.Body)) && w.Body[y*side+x] == '1'
}
