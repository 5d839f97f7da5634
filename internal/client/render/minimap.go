package render

import (
	"math"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/grid"
)

// minimapCells is about how many cells a minimap spans.
const minimapCells = 29

// A Minimap draws the ground in one colour a cell.
type Minimap struct {
	window window
	camera Camera
	frame  gfx.Rect
	solid  gfx.Pic
}

// Draw fills a rectangle of points with the ground around a place.
func (m *Minimap) Draw(c *gfx.Canvas, r gfx.Rect, art *Art, zone *catalog.Zone, ground Ground, at gfx.Vec, floor int32) {
	m.frame, m.solid = c.Pixels(r), c.Solid()
	size := gfx.Vec{X: m.frame.W, Y: m.frame.H}
	m.camera = NewCamera(&catalog.Zone{TileW: 1, TileH: 1}, size, math.Ceil(max(size.X, size.Y)/minimapCells), at, floor)
	win := &m.window
	win.read(ground, len(zone.Layers), m.camera.CellAt(gfx.Vec{}), m.camera.CellAt(size))
	for i, layer := range win.layers {
		if zone.Layers[i].Hidden {
			continue
		}
		var end int
		for start := 0; start < len(layer); start = end {
			for end = start + 1; end%win.w != 0 && layer[end] == layer[start]; {
				end++
			}
			if t := art.tile(layer[start].Index()); t != nil {
				run := m.camera.Rect(Place(win.cell(start)))
				run.W *= float64(end - start)
				m.paint(c, run, t.color)
			}
		}
	}
}

// Dot marks a place on the minimap last drawn. Grow widens it, in points.
func (m *Minimap) Dot(c *gfx.Canvas, at gfx.Vec, grow float64, color gfx.Color) {
	m.paint(c, m.camera.Rect(at).Inset(-math.Floor(grow*c.Scale+0.5)), color)
}

// CellAt returns the cell that the minimap last drawn shows at a device pixel.
func (m *Minimap) CellAt(pixel gfx.Vec) grid.Cell {
	return m.camera.CellAt(pixel.Sub(gfx.Vec{X: m.frame.X, Y: m.frame.Y}))
}

func (m *Minimap) paint(c *gfx.Canvas, r gfx.Rect, color gfx.Color) {
	switch r = r.Move(m.frame.X, m.frame.Y); {
	case m.frame.Holds(r):
		c.Batch.Add(m.solid, r, color, 0)
	case m.frame.Overlaps(r):
		c.Batch.Add(m.solid, r.Clip(m.frame), color, 0)
	}
}

// meanColor stands for a tile whose definition names no colour.
func (t *tile) meanColor() gfx.Color {
	s := t.block
	if len(t.variants) > 0 {
		s = t.variants[0]
	}
	if s == nil {
		return 0
	}
	img := s.frames[0].pixels
	var red, green, blue, alpha int
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			p := img.NRGBAAt(x, y)
			a := int(p.A)
			red, green, blue, alpha = red+int(p.R)*a, green+int(p.G)*a, blue+int(p.B)*a, alpha+a
		}
	}
	if alpha == 0 {
		return 0
	}
	return gfx.Color(red/alpha)<<24 | gfx.Color(green/alpha)<<16 | gfx.Color(blue/alpha)<<8 | gfx.Color(alpha/(img.Rect.Dx()*img.Rect.Dy()))
}

// TileColor returns the colour that stands for a tile from afar.
func (a *Art) TileColor(index int) gfx.Color {
	if t := a.tile(index); t != nil {
		return t.color
	}
	return 0
}
