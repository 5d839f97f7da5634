package render

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/grid"
)

// maxUnder bounds a chain of tiles that lie under each other.
const maxUnder = 4

// Layers is a chunk's tiles, a sheet for each of its zone's layers. An empty sheet may be nil.
type Layers = []*[grid.ChunkCells]catalog.TileRef

// Ground returns a chunk's tiles, or nil if they are not known.
type Ground func(grid.Chunk) Layers

// A window is a copy of the tiles in a rectangle of cells, so that neighbours are cheap to find.
type window struct {
	corner grid.Cell
	w, h   int
	layers [][]catalog.TileRef
	// mapped is false where no layer has a tile: off the map, or not yet known.
	mapped []bool
}

func (win *window) read(ground Ground, layers int, from, to grid.Cell) {
	win.corner, win.w, win.h = from, int(to.X-from.X+1), int(to.Y-from.Y+1)
	win.mapped = cleared(win.mapped, win.w*win.h)
	win.layers = slices.Grow(win.layers[:0], layers)[:layers]
	for i := range win.layers {
		win.layers[i] = cleared(win.layers[i], win.w*win.h)
	}
	first, last := from.Chunk(), to.Chunk()
	for k := first; k.Y <= last.Y; k.Y++ {
		for k.X = first.X; k.X <= last.X; k.X++ {
			for layer, sheet := range ground(k) {
				if sheet != nil && layer < layers {
					win.copySheet(win.layers[layer], sheet, k.Cell(0))
				}
			}
		}
	}
}

func cleared[T bool | catalog.TileRef](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (win *window) copySheet(into []catalog.TileRef, sheet *[grid.ChunkCells]catalog.TileRef, corner grid.Cell) {
	left, top := int(corner.X-win.corner.X), int(corner.Y-win.corner.Y)
	for y := max(0, top); y < min(win.h, top+grid.ChunkSize); y++ {
		for x := max(0, left); x < min(win.w, left+grid.ChunkSize); x++ {
			if ref := sheet[(y-top)*grid.ChunkSize+x-left]; ref.Index() != 0 {
				into[y*win.w+x], win.mapped[y*win.w+x] = ref, true
			}
		}
	}
}

func (win *window) cell(index int) grid.Cell {
	return grid.Cell{X: win.corner.X + int32(index%win.w), Y: win.corner.Y + int32(index/win.w), Z: win.corner.Z}
}

func (win *window) joins(layer []catalog.TileRef, index int, others []int) (n catalog.Joins) {
	self := layer[index].Index()
	for d := range grid.Dirs {
		dx, dy := d.Delta()
		at := index + int(dy)*win.w + int(dx)
		if other := layer[at].Index(); other == self || !win.mapped[at] || slices.Contains(others, other) {
			n |= 1 << d
		}
	}
	return n
}

type tile struct {
	def      *catalog.Tile
	variants []*sprite
	block    *sprite
	color    gfx.Color
}

// tile returns nil for no tile.
func (a *Art) tile(index int) *tile {
	if index <= 0 || index >= len(a.tiles) {
		return nil
	}
	if a.tiles[index] == nil {
		def := &a.Catalog.Tiles[index]
		t := &tile{def: def, color: gfx.Color(def.Color)}
		for i := range def.Variants {
			t.variants = append(t.variants, a.sprite(&def.Variants[i]))
		}
		if def.Edges != nil {
			t.block = a.sprite(&def.Edges.Block)
		}
		if t.color == 0 {
			t.color = t.meanColor()
		}
		a.tiles[index] = t
	}
	return a.tiles[index]
}

// drawLayer draws all of the window but its rim, which only serves as neighbours.
func (s *Scene) drawLayer(look *catalog.Layer, layer []catalog.TileRef) {
	win, origin := &s.window, s.Camera.Origin
	s.Camera.Origin = s.pixel(float64(look.Offset[0]), float64(look.Offset[1]))
	defer func() { s.Camera.Origin = origin }()
	for row := 1; row < win.h-1; row++ {
		for column := 1; column < win.w-1; column++ {
			x, y := column, row
			if look.Leftwards {
				x = win.w - 1 - column
			}
			if look.Upwards {
				y = win.h - 1 - row
			}
			i := y*win.w + x
			t := s.art.tile(layer[i].Index())
			if t == nil {
				continue
			}
			n := catalog.AllJoin
			if t.block != nil {
				n = win.joins(layer, i, t.def.Edges.Joins)
			}
			s.drawTile(t, win.cell(i), n, gfx.Flip(layer[i]&allFlips), tintOf(look), maxUnder)
		}
	}
}

func (s *Scene) drawTile(t *tile, at grid.Cell, n catalog.Joins, flip gfx.Flip, tint gfx.Color, depth int) {
	if under := s.art.tile(t.def.Under); under != nil && depth > 0 {
		s.drawTile(under, at, catalog.AllJoin, 0, tint, depth-1)
	}
	cell := s.Camera.Rect(Place(at))
	if t.block != nil && (n != catalog.AllJoin || len(t.variants) == 0) {
		s.drawEdges(t.block, cell, n)
		return
	}
	if len(t.variants) == 0 {
		return
	}
	look := t.variants[t.def.Variant(at)]
	if look == nil {
		return
	}
	p := look.at(s.clock)
	size := cmp.Or(look.size, p.size)
	if flip&gfx.SwapAxes != 0 {
		size.X, size.Y = size.Y, size.X
		flip ^= look.flip * gfx.FlipY // The sprite's own mirroring comes before the swap.
	} else {
		flip ^= look.flip
	}
	if to := s.Camera.stand(look, size, cell); to.Overlaps(s.view) {
		s.Batch.Add(s.art.pack(p), to, tint, flip)
	}
}

func (s *Scene) drawEdges(block *sprite, cell gfx.Rect, n catalog.Joins) {
	if !cell.Overlaps(s.view) {
		return
	}
	p := block.at(s.clock)
	pic, w, h := s.art.pack(p), p.size.X/4, p.size.Y/6
	xs := [3]float64{cell.X, cell.X + float64(int(cell.W)/2), cell.Right()}
	ys := [3]float64{cell.Y, cell.Y + float64(int(cell.H)/2), cell.Bottom()}
	for qy := range 2 {
		for qx := range 2 {
			col, row := n.Quarter(qx, qy)
			to := gfx.R(xs[qx], ys[qy], xs[qx+1]-xs[qx], ys[qy+1]-ys[qy])
			s.Batch.Add(pic.Part(gfx.R(float64(col)*w, float64(row)*h, w, h)), to, gfx.White, 0)
		}
	}
}
