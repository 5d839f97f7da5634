// Package paint draws a zone into an image, one pixel for each of its art's, with no
// window. It shows the first frame of what is animated.
package paint

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	maxPixels = 256 << 20
	// overhang is how many cells outside the picture a tall tile or thing may stand.
	overhang = 16
	maxUnder = 4
)

type painter struct {
	canvas
	game   *content.Game
	land   *content.Map
	zone   *catalog.Zone
	floor  int32
	images map[int]image.Image
	err    error
	// cells are those that may show.
	cells image.Rectangle
}

// Zone draws some cells of one floor, or all of it if there are none. A Tiled map has
// the size that Tiled gives it, and its tile objects in place of the things that it spawns.
func Zone(g *content.Game, m *content.Map, floor int32, cells image.Rectangle) (*image.NRGBA, error) {
	if m.System != nil {
		return nil, fmt.Errorf("%s is a star system, and only maps can be drawn; choose one with --zone, or look at it with holm serve", m.Name)
	}
	p := &painter{game: g, land: m, zone: &g.Catalog.Zones[m.Index], floor: floor, images: map[int]image.Image{}}
	frame := cmp.Or(p.pixels(cells), m.Frame, p.pixels(used(m, floor)))
	switch size := frame.Size(); {
	case frame.Empty():
		return nil, fmt.Errorf("the zone %s has nothing on floor %d; choose another with --floor", m.Name, floor)
	case float64(size.X)*float64(size.Y) > maxPixels:
		return nil, fmt.Errorf("that is %d×%d pixels, and an image may have %d million; draw a part with --cells", size.X, size.Y, maxPixels/1_000_000)
	}
	p.canvas = canvas{RGBA: image.NewRGBA(frame)}
	p.cells = image.Rect(frame.Min.X/p.zone.TileW, frame.Min.Y/p.zone.TileH, frame.Max.X/p.zone.TileW, frame.Max.Y/p.zone.TileH).
		Inset(-overhang - min(p.zone.Overhang, 4096))
	p.layers(false)
	if m.Frame.Empty() {
		p.things()
	}
	p.layers(true)
	return p.finish(), p.err
}

func (p *painter) pixels(cells image.Rectangle) image.Rectangle {
	return image.Rect(cells.Min.X*p.zone.TileW, cells.Min.Y*p.zone.TileH, cells.Max.X*p.zone.TileW, cells.Max.Y*p.zone.TileH)
}

func pointOf(c grid.Cell) image.Point { return image.Pt(int(c.X), int(c.Y)) }

func cellOf(c grid.Cell) image.Rectangle { return image.Rect(0, 0, 1, 1).Add(pointOf(c)) }

func used(m *content.Map, floor int32) (r image.Rectangle) {
	for k, chunk := range m.Chunks {
		for _, cells := range chunk.Layers {
			for i := 0; k.Z == floor && cells != nil && i < len(cells); i++ {
				if cells[i] != 0 {
					r = r.Union(cellOf(k.Cell(i)))
				}
			}
		}
	}
	return r
}

func (p *painter) layers(above bool) {
	for i := range p.zone.Layers {
		layer := &p.zone.Layers[i]
		if p.tint = layer.Tint; layer.Above != above || layer.Hidden {
			continue
		}
		for y := range span(p.cells.Min.Y, p.cells.Max.Y, layer.Upwards) {
			for x := range span(p.cells.Min.X, p.cells.Max.X, layer.Leftwards) {
				c := grid.Cell{X: int32(x), Y: int32(y), Z: p.floor}
				if ref, _ := p.at(i, c); ref != 0 {
					p.tile(i, c, ref, maxUnder)
				}
			}
		}
		for _, picture := range layer.Pictures {
			if picture.Floor == p.floor {
				p.frame(p.game.Catalog.Tiles[picture.Tile.Index()].Variants[0].Frames[0], picture)
			}
		}
	}
	p.tint = 0
}

func span(from, to int, backwards bool) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := from; i < to; i++ {
			if backwards && !yield(to-1-i+from) || !backwards && !yield(i) {
				return
			}
		}
	}
}

// at returns a cell's tile on a layer, and the layers of its chunk.
func (p *painter) at(layer int, c grid.Cell) (catalog.TileRef, []*[grid.ChunkCells]catalog.TileRef) {
	chunk := p.land.Chunks[c.Chunk()]
	if chunk == nil {
		return 0, nil
	} else if chunk.Layers[layer] == nil {
		return 0, chunk.Layers
	}
	return chunk.Layers[layer][c.Index()], chunk.Layers
}

func (p *painter) joins(layer int, c grid.Cell, self int, others []int) (n catalog.Joins) {
	for d := range grid.Dirs {
		next := c.Step(d)
		ref, layers := p.at(layer, next)
		mapped := slices.ContainsFunc(layers, func(cells *[grid.ChunkCells]catalog.TileRef) bool { return cells != nil && cells[next.Index()] != 0 })
		if ref.Index() == self || !mapped || slices.Contains(others, ref.Index()) {
			n |= 1 << d
		}
	}
	return n
}

func (p *painter) tile(layer int, c grid.Cell, ref catalog.TileRef, depth int) {
	t, joins := &p.game.Catalog.Tiles[ref.Index()], catalog.AllJoin
	if t.Under != 0 && depth > 0 {
		p.tile(layer, c, catalog.RefTile(t.Under), depth-1)
	}
	if t.Edges != nil && depth == maxUnder {
		joins = p.joins(layer, c, ref.Index(), t.Edges.Joins)
	}
	offset := p.zone.Layers[layer].Offset
	switch cell := p.pixels(cellOf(c)).Add(image.Pt(offset[0], offset[1])); {
	case t.Edges != nil && (joins != catalog.AllJoin || len(t.Variants) == 0):
		p.edges(t.Edges.Block, cell, joins)
	case len(t.Variants) > 0:
		p.sprite(t.Variants[t.Variant(c)], cell, ref)
	}
}

func (p *painter) edges(block catalog.Sprite, cell image.Rectangle, joins catalog.Joins) {
	xs := [3]int{cell.Min.X, cell.Min.X + cell.Dx()/2, cell.Max.X}
	ys := [3]int{cell.Min.Y, cell.Min.Y + cell.Dy()/2, cell.Max.Y}
	for q := 0; q < 4 && len(block.Frames) > 0; q++ {
		f, qx, qy := block.Frames[0], q%2, q/2
		col, row := joins.Quarter(qx, qy)
		f.X, f.Y, f.W, f.H = f.X+col*f.W/4, f.Y+row*f.H/6, f.W/4, f.H/6
		p.frame(f, catalog.Picture{Rect: box(image.Rect(xs[qx], ys[qy], xs[qx+1], ys[qy+1]))})
	}
}

func box(r image.Rectangle) [4]float64 {
	return [4]float64{float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy())}
}

func (p *painter) sprite(s catalog.Sprite, cell image.Rectangle, flips catalog.TileRef) {
	if len(s.Frames) == 0 {
		return
	}
	f, mirror := s.Frames[0], catalog.FlipX
	size := cmp.Or(image.Pt(s.Size[0], s.Size[1]), image.Pt(f.W, f.H))
	if flips&catalog.SwapAxes != 0 {
		size.X, size.Y, mirror = size.Y, size.X, catalog.FlipY
	}
	if s.Mirror {
		flips ^= mirror
	}
	corner := image.Pt(cell.Min.X+s.Offset[0], cell.Max.Y-size.Y+s.Offset[1])
	if !s.Corner {
		corner.X += (cell.Dx() - size.X) >> 1
	}
	p.frame(f, catalog.Picture{Tile: flips, Rect: box(image.Rectangle{Max: size}.Add(corner))})
}

// things draws what the map places, back to front.
func (p *painter) things() {
	var all []*content.Placement
	for k, chunk := range p.land.Chunks {
		if k.Z == p.floor {
			all = append(all, chunk.Placements...)
		}
	}
	rank := func(t *content.Placement) int {
		if t.Proto.Flat || t.Proto.Kind == catalog.Item {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(all, func(a, b *content.Placement) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Cell.Y, b.Cell.Y), cmp.Compare(a.Cell.X, b.Cell.X))
	})
	for _, t := range all {
		look := t.Proto.States[t.State].Sprite
		if t.Proto.Kind == catalog.Creature && t.Proto.Figure != nil {
			look = t.Proto.Figure.Stand[t.Facing]
		}
		p.sprite(look, p.pixels(cellOf(t.Cell)), 0)
	}
}

func (p *painter) frame(f catalog.Frame, where catalog.Picture) {
	if p.images[f.Image] == nil && p.err == nil {
		p.images[f.Image], p.err = png.Decode(bytes.NewReader(p.game.Assets[p.game.Catalog.Images[f.Image].Hash]))
	}
	if p.err == nil {
		p.draw(p.images[f.Image], image.Rect(f.X, f.Y, f.X+f.W, f.Y+f.H), where)
	}
}
