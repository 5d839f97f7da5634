package edit

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

// zooms are the sizes at which art of 16 pixels a cell is shown, and startLevel indexes the first.
var zooms = []float64{1. / 64, 1. / 32, 1. / 16, 1. / 8, 1. / 4, 1. / 2, 1, 2, 3, 4, 6, 8}

const (
	startLevel = 7
	// overhang is how many cells outside the view a thing may stand and still be drawn.
	overhang = 8
	// panSpeed is how many points a second an arrow key moves the view.
	panSpeed = 700
	// wheelNotch is how many lines of the wheel make one level of zoom.
	wheelNotch = 3
)

// A detail is how a map is drawn. It depends on how many cells are in view, which bounds a frame's work.
type detail uint8

const (
	inFull   detail = iota // As players see it.
	inStills               // The same, but from a mosaic, so nothing moves.
	inColour               // One colour for each cell.
	fromAfar               // The server's overview.

	mostInFull, mostInStills, mostInColour = 2000, 30_000, 500_000
)

// A view is the part of the map that shows.
type view struct {
	// port is in points. middle counts cells, from the top left corner of (0, 0).
	port   gfx.Rect
	middle gfx.Vec
	floor  int32
	level  int
	placed bool

	camera render.Camera
	pixels gfx.Rect
	detail detail
	// cursor is the cell under the pointer, and over says that this is on the map.
	cursor grid.Cell
	over   bool

	panning bool
	grip    gfx.Vec
	wheel   float64
	clock   float64
}

func (v *view) lookAt(c grid.Cell) {
	v.middle, v.floor, v.placed = render.Place(c).Add(gfx.Vec{X: 0.5, Y: 0.5}), c.Z, true
}

func (v *view) middleCell() grid.Cell {
	return grid.Cell{X: int32(math.Floor(v.middle.X)), Y: int32(math.Floor(v.middle.Y)), Z: v.floor}
}

// area returns the cells in view, and a margin.
func (v *view) area(margin int32) draft.Area {
	if v.camera.Cell.X == 0 {
		return draft.Area{}
	}
	first, last := v.camera.CellAt(gfx.Vec{X: v.pixels.X, Y: v.pixels.Y}), v.camera.CellAt(v.camera.Size.Sub(gfx.Vec{X: 1, Y: 1}))
	first.X, first.Y, last.X, last.Y = first.X-margin, first.Y-margin, last.X+margin, last.Y+margin
	return draft.Between(first, last)
}

// rect returns an area's place in points.
func (e *Editor) rect(a draft.Area) gfx.Rect {
	camera := &e.view.camera
	corner := camera.Rect(render.Place(a.At))
	return gfx.R(corner.X, corner.Y, float64(a.W)*camera.Cell.X, float64(a.H)*camera.Cell.Y).Mul(1 / e.c.Scale)
}

// zoomAt returns how many device pixels show one of art. Large tiles start smaller, by a power of two.
func (e *Editor) zoomAt(level int) float64 {
	shrink := math.Exp2(math.Round(math.Log2(float64(max(e.m.Doc.TileW, e.m.Doc.TileH)) / 16)))
	return zooms[level] * max(1, math.Round(e.c.Scale)) / shrink
}

// aim points the camera, and finds the cell under the pointer.
func (e *Editor) aim() {
	v, c, d := &e.view, e.c, e.m.Doc
	if !v.placed {
		e.findStart()
	}
	const limit = grid.MaxCoord - 1
	v.middle = gfx.Vec{X: max(-limit, min(limit, v.middle.X)), Y: max(-limit, min(limit, v.middle.Y))}
	zoom := e.zoomAt(v.level)
	cell := gfx.Vec{X: float64(d.TileW) * zoom, Y: float64(d.TileH) * zoom}
	v.pixels = c.Pixels(v.port)
	whole := gfx.Vec{X: max(1, math.Round(cell.X)), Y: max(1, math.Round(cell.Y))}
	_, _, fits := mosaicOf(v.pixels, whole)
	switch cells := v.pixels.W * v.pixels.H / (cell.X * cell.Y); {
	case cells > mostInFull && cells <= mostInStills && fits:
		v.detail, cell = inStills, whole
	case cells <= mostInStills:
		v.detail, cell = inFull, whole
	case cells <= mostInColour && max(v.pixels.W/cell.X, v.pixels.H/cell.Y) < gfx.MaxPicSize/2:
		v.detail = inColour
	default:
		v.detail = fromAfar
	}
	mid := v.pixels.Mid()
	v.camera = render.Camera{
		Size: gfx.Vec{X: v.pixels.Right(), Y: v.pixels.Bottom()}, Cell: cell, Zoom: zoom, Floor: v.floor,
		Origin: gfx.Vec{X: math.Round(mid.X - v.middle.X*cell.X), Y: math.Round(mid.Y - v.middle.Y*cell.Y)},
	}
	v.cursor = v.camera.CellAt(c.In.Pointer.At)
	v.over = v.port.Has(c.Pointer()) && !e.banner.Has(c.Pointer()) && e.menu == nil && e.dialog == nil
}

// findStart looks at the zone's start, or else its first place or thing.
func (e *Editor) findStart() {
	at := grid.Cell{X: grid.ChunkSize / 2, Y: grid.ChunkSize / 2}
	for i, m := range e.m.Doc.SortedMarks() {
		if i == 0 || m.Kind == draft.Place && m.Name == "start" {
			at = m.At
		}
	}
	e.view.lookAt(at)
}

// zoomBy keeps a device pixel on the same spot of the map.
func (e *Editor) zoomBy(levels int, around gfx.Vec) {
	v := &e.view
	before, off := v.camera.Cell, around.Sub(v.pixels.Mid())
	v.level = max(0, min(len(zooms)-1, v.level+levels))
	e.aim()
	after := v.camera.Cell
	v.middle = v.middle.Add(gfx.Vec{X: off.X/before.X - off.X/after.X, Y: off.Y/before.Y - off.Y/after.Y})
	e.aim()
}

// fit shows the whole floor.
func (e *Editor) fit() {
	v, o := &e.view, e.far.overview
	if o == nil || o.Area.W == 0 {
		return
	}
	v.middle = render.Place(o.Area.At).Add(gfx.Vec{X: float64(o.Area.W) / 2, Y: float64(o.Area.H) / 2})
	most := min(v.pixels.W/(float64(o.Area.W)*float64(e.m.Doc.TileW)), v.pixels.H/(float64(o.Area.H)*float64(e.m.Doc.TileH)))
	for v.level = len(zooms) - 1; v.level > 0 && e.zoomAt(v.level) > most; {
		v.level--
	}
}

func (e *Editor) climb(floors int32) {
	e.view.floor = max(-grid.MaxFloor, min(grid.MaxFloor, e.view.floor+floors))
	e.hand.letGo()
}

// steer pans and zooms.
func (e *Editor) steer() {
	v, c, p := &e.view, e.c, e.c.In.Pointer
	var by gfx.Vec
	grabs := e.hand.tool == panTool || c.In.Holds(ebiten.KeySpace)
	switch {
	case v.panning:
		by, v.panning = v.grip.Sub(p.At), p.Down || p.Aside
	case v.over && e.hand.drag == nil && (p.Aside || p.Pressed && grabs):
		v.panning = true
	}
	if v.grip = p.At; v.panning || v.over && grabs {
		c.Cursor = ebiten.CursorShapeMove
	}
	now := float64(c.Now.UnixMicro()) / 1e6
	step := min(0.1, now-v.clock) * panSpeed * c.Scale
	v.clock = now
	for key, way := range map[ebiten.Key]gfx.Vec{
		ebiten.KeyArrowLeft: {X: -1}, ebiten.KeyArrowRight: {X: 1}, ebiten.KeyArrowUp: {Y: -1}, ebiten.KeyArrowDown: {Y: 1},
	} {
		if c.Focus == "" && c.In.Holds(key) {
			by = by.Add(way.Mul(step))
		}
	}
	v.middle = v.middle.Add(gfx.Vec{X: by.X / v.camera.Cell.X, Y: by.Y / v.camera.Cell.Y})
	if e.aim(); v.over {
		v.wheel += c.In.Wheel
		if levels := int(v.wheel / wheelNotch); levels != 0 {
			v.wheel = 0
			e.zoomBy(-max(-2, min(2, levels)), p.At)
		}
	}
}
