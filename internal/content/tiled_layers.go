package content

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tiled"
	"github.com/holm-engine/holm/internal/grid"
)

// CollisionLayer is the name of the layer that holds [SolidTile] and [OpenTile].
const CollisionLayer = "collision"

// solidClasses are the classes, and the names of layers, that block.
var solidClasses = []string{"collision", "collisions", "collider", "colliders", "solid"}

// A tiledSheet is one layer of one map, and where it goes in the zone.
type tiledSheet struct {
	*tiled.Layer
	m *tiled.Map
	// look is nil if it draws nothing. Like layers of a world's maps, and of floors, share one.
	look          *catalog.Layer
	floor         int32
	above         bool
	solid, bridge bool
	// origin is the cell at which its map begins.
	origin image.Point
}

func (z *tiledZone) planLayers() {
	var looks []*catalog.Layer
	z.objectNames = map[string]int{}
	for _, m := range z.maps {
		// last says, for each floor, which of the zone's layers this map has filled last.
		last := map[int32]*catalog.Layer{}
		for _, layer := range m.Layers {
			s := z.sheetOf(m, layer)
			if s.look != nil {
				from := slices.Index(looks, last[s.floor]) + 1
				if i := slices.IndexFunc(looks[from:], func(l *catalog.Layer) bool { return alike(l, s.look) }); i >= 0 {
					s.look = looks[from+i]
				} else if looks = slices.Insert(looks, from, s.look); len(looks) == maxLayers {
					z.at(layer.Source).fail("this is one layer too many; keep to %d that draw something", maxLayers-1)
					return
				}
				last[s.floor] = s.look
			}
			for _, o := range layer.Objects {
				if z.protoOf(o) != nil {
					z.objectNames[tidyName(o.Name)]++
				}
			}
			z.sheets = append(z.sheets, s)
		}
	}
	z.nameLayers(append(looks, &catalog.Layer{Name: CollisionLayer}))
}

func alike(a, b *catalog.Layer) bool {
	return a.Name == b.Name && a.Above == b.Above && a.Hidden == b.Hidden && a.Tint == b.Tint && a.Offset == b.Offset &&
		a.Leftwards == b.Leftwards && a.Upwards == b.Upwards && a.Upright == b.Upright
}

// nameLayers fixes the zone's layers. Scripts know them by name, so no two may share one.
func (z *tiledZone) nameLayers(looks []*catalog.Layer) {
	z.look.Layers = make([]catalog.Layer, len(looks))
	upright := true
	for i, look := range slices.Backward(looks) {
		l := *look
		for n := 2; slices.Contains(z.Layers, l.Name); n++ {
			l.Name = fmt.Sprint(look.Name, " ", n)
		}
		// Actors can walk only among the objects that nothing but they would cover.
		drawn := !l.Above && !l.Hidden && i < len(looks)-1
		l.Upright, upright = l.Upright && drawn && upright, upright && !drawn
		z.look.Layers[i], z.Layers = l, slices.Insert(z.Layers, 0, l.Name)
	}
	for i := range z.sheets {
		if s := &z.sheets[i]; s.look != nil {
			s.look = &z.look.Layers[slices.Index(looks, s.look)]
		}
	}
	z.walls = brush{zoneFile: z.zoneFile, layer: len(looks) - 1}
}

func (z *tiledZone) sheetOf(m *tiled.Map, layer *tiled.Layer) tiledSheet {
	t := &layer.Traits
	floor := z.property(&m.Traits, "floor").integer(0, -grid.MaxFloor, grid.MaxFloor)
	s := tiledSheet{
		Layer: layer, m: m, origin: image.Pt(m.At.X/m.TileSize.X, m.At.Y/m.TileSize.Y),
		floor: int32(z.property(t, "floor").integer(floor, -grid.MaxFloor, grid.MaxFloor)),
		above: z.property(t, "above").boolean(false), bridge: z.property(t, "bridge").boolean(false),
		solid: z.property(t, "solid").boolean(z.solid(t) || containsFold(solidClasses, t.Class) || containsFold(solidClasses, t.Name)),
	}
	z.ignoreProperties(t, "floor", "above", "solid", "collides", "bridge")
	if t.Class != "" && !containsFold(solidClasses, t.Class) {
		z.ignoreOnce(t.Source, fmt.Sprintf("the class %.64q", t.Class), `a layer's can only be "collision"`)
	}
	look := catalog.Layer{Name: cmp.Or(textNode(z.at(t.Source), t.Name).label(""), "layer"), Above: s.above, Upright: layer.TopDown}
	tint := layer.Tint
	tint[3] *= layer.Opacity
	for _, share := range tint {
		look.Tint = look.Tint<<8 | uint32(math.Round(share*0xff))
	}
	if look.Hidden = layer.Hidden || look.Tint&0xff == 0; look.Tint == math.MaxUint32 {
		look.Tint = 0
	}
	if len(layer.Blocks) > 0 {
		offset := roundPoint(layer.Offset)
		look.Offset, look.Leftwards, look.Upwards = [2]int{offset.X, offset.Y}, m.Leftwards, m.Upwards
	}
	pictured := layer.Image.File != "" || slices.ContainsFunc(layer.Objects, func(o *tiled.Object) bool { return o.Shape == tiled.TileObject })
	if len(layer.Blocks) > 0 || pictured && !look.Hidden {
		s.look = &look
	}
	return s
}

func (z *tiledZone) paintLayers() {
	for i := range z.sheets {
		s := &z.sheets[i]
		z.paintTiles(s)
		z.paintImage(s)
		for _, o := range s.Objects {
			z.readObject(s, o)
		}
	}
	for i := range z.sheets {
		z.groundUnder(&z.sheets[i])
	}
	for i := range z.look.Layers {
		if l := &z.look.Layers[i]; l.Upright {
			slices.SortStableFunc(l.Pictures, func(a, b catalog.Picture) int { return cmp.Compare(a.Pivot[1], b.Pivot[1]) })
		}
	}
	if z.work <= 0 {
		z.root.fail("the map's shapes cover more than %d million cells in all; make them smaller, or paint a collision layer", maxShapeWork/1_000_000)
	}
}

// A stamp is what one global id puts on a layer.
type stamp struct {
	ref  catalog.TileRef
	tile *Tile
	// walls are the cells that its shapes block, from its own.
	walls []image.Rectangle
}

func (z *tiledZone) paintTiles(s *tiledSheet) {
	if len(s.Blocks) == 0 {
		return
	}
	n, stamps := z.at(s.Source), map[uint32]stamp{}
	b := brush{zoneFile: z.zoneFile, layer: slices.Index(z.Layers, s.look.Name)}
	for _, block := range s.Blocks {
		for i, gid := range block.Cells {
			if gid == 0 {
				continue
			}
			at := block.Min.Add(image.Pt(i%block.Dx(), i/block.Dx()))
			st, known := stamps[gid]
			if !known {
				st = z.stampOf(s, gid, at)
				stamps[gid] = st
			}
			cell, ok := z.cellAt(n, s, at.Add(s.origin))
			if !ok || st.tile == nil || z.work <= 0 || !b.put(st.ref, cell, n.at) || !b.climb(st.tile, cell, n.at, 0) {
				return
			}
			switch {
			case s.solid || s.bridge:
				z.wall(s, image.Rect(0, 0, 1, 1).Add(at.Add(s.origin)), s.solid)
			case s.above:
			case st.tile.Bridge, st.tile.Solid:
				// The last layer would overrule this tile.
				z.walls.erase(cell)
			}
			for _, r := range st.walls {
				z.wall(s, r.Add(at.Add(s.origin)), true)
			}
		}
	}
}

func (z *tiledZone) cellAt(n node, s *tiledSheet, at image.Point) (grid.Cell, bool) {
	if max(at.X, -at.X, at.Y, -at.Y) >= grid.MaxCoord {
		n.fail("it reaches the cell %v; keep x and y within ±%d", at, grid.MaxCoord-1)
		return grid.Cell{}, false
	}
	return grid.Cell{X: int32(at.X), Y: int32(at.Y), Z: s.floor}, true
}

func (z *tiledZone) stampOf(s *tiledSheet, gid uint32, at image.Point) stamp {
	n, c := z.at(s.Source), s.m.Cell(gid)
	if c.Tileset == nil {
		n.fail("the cell %v has the tile id %d, which is in no tileset; paint it again, or add its tileset", at, gid)
		return stamp{}
	}
	t := z.tiledTile(n, c.Tileset, c.ID, fmt.Sprint("the cell ", at))
	if t == nil {
		return stamp{}
	}
	if tile := c.Tileset.Tiles[c.ID]; tile != nil && z.game.Proto(tidyName(tile.Class)) != nil {
		z.ignoreOnce(s.Source, fmt.Sprintf("the class %.64q", tile.Class), "to place that thing, insert the tile in an object layer")
	}
	look := z.game.Catalog.Tiles[t.Index].Variants[0]
	own, _ := z.cutTile(c.Tileset, c.ID)
	size := cmp.Or(image.Pt(look.Size[0], look.Size[1]), image.Pt(own.W, own.H))
	if c.Swap {
		size.X, size.Y = size.Y, size.X
	}
	box := image.Rectangle{Max: size}.Add(image.Pt(look.Offset[0]+s.look.Offset[0], look.Offset[1]+s.look.Offset[1]+z.look.TileH-size.Y))
	reach := max((max(-box.Min.X, box.Max.X)-1)/z.look.TileW, (max(-box.Min.Y, box.Max.Y)-1)/z.look.TileH) + 1
	if reach > 2 {
		z.look.Overhang = max(z.look.Overhang, reach)
	}
	st := stamp{ref: refOf(t, c), tile: t}
	if !s.above {
		st.walls = z.tileWalls(c, [4]float64{float64(box.Min.X), float64(box.Min.Y), float64(size.X), float64(size.Y)}, tiled.Point{}, 0)
	}
	return st
}

// tileWalls returns the cells that a tile's collision shapes block when it is drawn in a box.
func (z *tiledZone) tileWalls(c tiled.Cell, box [4]float64, pivot tiled.Point, turn float64) (walls []image.Rectangle) {
	tile := c.Tileset.Tiles[c.ID]
	if tile == nil {
		return nil
	}
	own, _ := z.cutTile(c.Tileset, c.ID)
	place := func(p tiled.Point) tiled.Point {
		u, v := p.X/float64(own.W), p.Y/float64(own.H)
		if c.Swap {
			u, v = v, u
		}
		if c.FlipX {
			u = 1 - u
		}
		if c.FlipY {
			v = 1 - v
		}
		return tiled.Point{X: box[0] + u*box[2], Y: box[1] + v*box[3]}.Turn(pivot, turn)
	}
	for _, shape := range tile.Shapes {
		if z.work--; z.work <= 0 {
			break
		}
		if shape.Shape != tiled.Dot {
			walls = append(walls, shape.Outline().Map(place).Cells(image.Pt(z.look.TileW, z.look.TileH), &z.work)...)
		}
	}
	return walls
}

// wall blocks some cells, or opens them.
func (z *tiledZone) wall(s *tiledSheet, cells image.Rectangle, solid bool) {
	ref := z.openRef
	if solid {
		ref = z.solidRef
	}
	z.each(s, cells, func(c grid.Cell) bool { return z.walls.put(ref, c, Source{s.File, s.Line}) })
}

// each calls f for some cells, until it returns false or the work is spent.
func (z *tiledZone) each(s *tiledSheet, cells image.Rectangle, f func(grid.Cell) bool) {
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if z.work--; z.work <= 0 {
				return
			}
			if c, ok := z.cellAt(z.at(s.Source), s, image.Pt(x, y)); !ok || !f(c) {
				return
			}
		}
	}
}

// imageBounds returns the pixels that an image layer covers, and where one copy of its image lies.
func (z *tiledZone) imageBounds(s *tiledSheet, p *picture) (all, one image.Rectangle) {
	one = p.pixels.Bounds().Add(s.m.At).Add(roundPoint(s.Offset))
	if all = one; s.Repeat[0] {
		all.Min.X, all.Max.X = z.Frame.Min.X, z.Frame.Max.X
	}
	if s.Repeat[1] {
		all.Min.Y, all.Max.Y = z.Frame.Min.Y, z.Frame.Max.Y
	}
	return all, one
}

func (z *tiledZone) paintImage(s *tiledSheet) {
	p := z.tiledPicture(s.Source, s.Image)
	if p == nil || s.look == nil {
		return
	}
	all, one := z.imageBounds(s, p)
	size := one.Size()
	first := all.Min.Sub(all.Min.Sub(one.Min).Mod(image.Rectangle{Max: size}))
	for y := first.Y; y < all.Max.Y; y += size.Y {
		for x := first.X; x < all.Max.X; x += size.X {
			for top := 0; top < size.Y; top += imagePiece {
				for left := 0; left < size.X; left += imagePiece {
					r := image.Rect(left, top, left+imagePiece, top+imagePiece).Intersect(p.pixels.Bounds())
					box := [4]float64{float64(x + left), float64(y + top), float64(r.Dx()), float64(r.Dy())}
					if !z.picture(s, catalog.Picture{Tile: catalog.RefTile(z.pieceTile(p, r).Index), Rect: box}) {
						return
					}
				}
			}
		}
	}
}

func (z *tiledZone) picture(s *tiledSheet, p catalog.Picture) bool {
	if z.pictures++; z.pictures > maxPictures {
		z.at(s.Source).fail("the map has more than %d tile objects and repeats of images; paint scenery on tile layers", maxPictures)
		return false
	}
	p.Floor = s.floor
	s.look.Pictures = append(s.look.Pictures, p)
	return true
}

// groundUnder lets actors walk on an image layer where its map has no tile.
func (z *tiledZone) groundUnder(s *tiledSheet) {
	p := z.tiledPicture(s.Source, s.Image)
	if p == nil || s.look == nil || s.above {
		return
	}
	all, _ := z.imageBounds(s, p)
	cell := func(p image.Point) image.Point {
		return tiled.CellOf(tiled.Point{X: float64(p.X + z.look.TileW/2), Y: float64(p.Y + z.look.TileH/2)}, s.m.TileSize)
	}
	z.each(s, image.Rectangle{cell(all.Min), cell(all.Max)}.Intersect(s.m.Bounds.Add(s.origin)), func(c grid.Cell) bool {
		return z.hasGround(c) || z.walls.put(z.openRef, c, Source{s.File, s.Line})
	})
}
