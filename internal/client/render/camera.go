package render

import (
	"math"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	// maxCells is the most cells that a player's view spans. Only 15 on each side
	// are sure to be known, and a predicted step runs ahead of those.
	maxCells = 28
	// Art is shrunk rather than show fewer than minCells across the short side.
	minCells = 7
)

// A Camera maps cells to device pixels.
type Camera struct {
	// Size is the view's, and Cell is one cell's, in pixels.
	Size, Cell gfx.Vec
	// Origin is the top left corner of cell (0, 0). It is whole, so pixels never shimmer.
	Origin gfx.Vec
	// Zoom is how many pixels show one pixel of art.
	Zoom  float64
	Floor int32
}

// PlayZoom returns the zoom for a player's view: a whole number, unless the art has to shrink.
func PlayZoom(zone *catalog.Zone, size gfx.Vec) float64 {
	w, h := float64(max(1, zone.TileW)), float64(max(1, zone.TileH))
	least, most := max(size.X/w, size.Y/h)/maxCells, min(size.X/w, size.Y/h)/minCells
	if least > 1 || most >= 1 {
		return max(1, math.Ceil(least))
	}
	return math.Ceil(max(least, most*0.8)*w) / w
}

// NewCamera looks at the middle of a cell, or at a place between cells.
func NewCamera(zone *catalog.Zone, size gfx.Vec, zoom float64, at gfx.Vec, floor int32) Camera {
	cell := gfx.Vec{X: max(1, math.Round(float64(zone.TileW)*zoom)), Y: max(1, math.Round(float64(zone.TileH)*zoom))}
	origin := gfx.Vec{
		X: math.Floor((size.X-cell.X)/2) - math.Floor(at.X*cell.X+0.5),
		Y: math.Floor((size.Y-cell.Y)/2) - math.Floor(at.Y*cell.Y+0.5),
	}
	return Camera{Size: size, Cell: cell, Origin: origin, Zoom: zoom, Floor: floor}
}

// Rect returns the pixels of a cell, or of a place between cells.
func (c *Camera) Rect(at gfx.Vec) gfx.Rect {
	return gfx.R(c.Origin.X+math.Floor(at.X*c.Cell.X+0.5), c.Origin.Y+math.Floor(at.Y*c.Cell.Y+0.5), c.Cell.X, c.Cell.Y)
}

// CellAt returns the cell that a pixel shows.
func (c *Camera) CellAt(pixel gfx.Vec) grid.Cell {
	at := pixel.Sub(c.Origin)
	return grid.Cell{X: int32(math.Floor(at.X / c.Cell.X)), Y: int32(math.Floor(at.Y / c.Cell.Y)), Z: c.Floor}
}

// Place returns a cell as a place.
func Place(c grid.Cell) gfx.Vec { return gfx.Vec{X: float64(c.X), Y: float64(c.Y)} }

// stand returns where a picture goes when its sprite stands on a cell's pixels.
func (c *Camera) stand(s *sprite, size gfx.Vec, cell gfx.Rect) gfx.Rect {
	zoom := c.Zoom
	if s.standIn {
		zoom = max(1, math.Round(cell.W/standInCell))
	}
	w, h := math.Floor(size.X*zoom+0.5), math.Floor(size.Y*zoom+0.5)
	// Odd widths are centred to a whole pixel of art, to stay on the ground's grid.
	left := math.Floor((cell.W-w)/(2*zoom)) + s.offset.X
	if s.corner {
		left = s.offset.X
	}
	return gfx.R(cell.X+math.Floor(left*zoom), cell.Bottom()-h+math.Floor(s.offset.Y*zoom), w, h)
}
