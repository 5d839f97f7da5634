package content

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content/tiled"
	"github.com/holm-engine/holm/internal/grid"
)

// imagePiece is the side of the pieces in which an image layer is drawn, which fit a client's texture.
const imagePiece = 1000

// A tiledKey names a tile of a tileset, or the piece of an image. Cell is set if it is stretched to one.
type tiledKey struct {
	set   *tiled.Tileset
	id    int
	cell  image.Point
	piece catalog.Frame
}

func roundPoint(p tiled.Point) image.Point {
	return image.Pt(int(math.Floor(p.X+0.5)), int(math.Floor(p.Y+0.5)))
}

func roundAway(v float64) int { return int(math.Copysign(math.Ceil(math.Abs(v)), v)) }

// tiledPicture returns nil for no image, or one that cannot be used.
func (l *loader) tiledPicture(from tiled.Source, img tiled.Image) *picture {
	if img.File == "" {
		return nil
	}
	return l.load(l.at(from), pictureKey{img.File, img.Transparent, true})
}

// checkTileset finds what is wrong with a tileset even if no cell shows that part of it.
func (l *loader) checkTileset(set *tiled.Tileset) {
	if l.checked[set] {
		return
	}
	l.checked[set] = true
	l.tiledPicture(set.Source, set.Image)
	for _, id := range slices.Sorted(maps.Keys(set.Tiles)) {
		l.tiledPicture(set.Tiles[id].Source, set.Tiles[id].Image)
	}
}

// cutTile returns a tile's own picture, or says what ids its tileset has.
func (l *loader) cutTile(set *tiled.Tileset, id int) (_ catalog.Frame, ids string) {
	if tile := set.Tiles[id]; set.Image.File == "" {
		if tile == nil || tile.Image.File == "" {
			return catalog.Frame{}, "no such tile"
		}
		p := l.tiledPicture(tile.Source, tile.Image)
		if p == nil {
			return catalog.Frame{}, "no picture for it"
		}
		r := cmp.Or(tile.Part.Intersect(p.pixels.Bounds()), p.pixels.Bounds())
		return catalog.Frame{Image: l.use(p), X: r.Min.X, Y: r.Min.Y, W: r.Dx(), H: r.Dy()}, ""
	}
	p := l.tiledPicture(set.Source, set.Image)
	if p == nil {
		return catalog.Frame{}, "no picture"
	}
	// The last column and row need no gap after them.
	step, room := set.TileSize.Add(image.Pt(set.Spacing, set.Spacing)), p.pixels.Bounds().Size()
	across, down := max(room.X-set.Margin+set.Spacing, 0)/step.X, max(room.Y-set.Margin+set.Spacing, 0)/step.Y
	if id >= across*down {
		return catalog.Frame{}, fmt.Sprintf("%d×%d tiles", across, down)
	}
	return catalog.Frame{Image: l.use(p), X: set.Margin + id%across*step.X, Y: set.Margin + id/across*step.Y, W: set.TileSize.X, H: set.TileSize.Y}, ""
}

// tiledTile returns the tile that stands for a tileset's on a map, or nil. n is where it is used.
func (z *tiledZone) tiledTile(n node, set *tiled.Tileset, id int, where string) *Tile {
	key := tiledKey{set: set, id: id}
	if set.ToGrid {
		key.cell = image.Pt(z.look.TileW, z.look.TileH)
	}
	if t, known := z.tiledTiles[key]; known {
		return t
	}
	own, ids := z.cutTile(set, id)
	if ids != "" {
		n.fail("%s is tile %d of the tileset %.64q, which has %s; paint it again, or restore the tileset's image", where, id, set.Name, ids)
		return nil
	} else if max(own.W, own.H) > maxImageSide-2 {
		n.fail("%s is a tile of %d×%d pixels; keep to %d, or make it an image layer", where, own.W, own.H, maxImageSide-2)
		return nil
	}
	look := catalog.Sprite{Frames: []catalog.Frame{own}, Corner: true, Offset: [2]int{set.Offset.X, set.Offset.Y}}
	t := Tile{Name: fmt.Sprintf("%s:%d", set.Name, id), Source: Source{set.File, set.Line}}
	if tile := set.Tiles[id]; tile != nil {
		z.animate(&look, set, tile)
		z.tileTraits(&t, tile)
	}
	if size := image.Pt(own.W, own.H); set.ToGrid {
		box := stretched(size, tiled.Point{X: float64(key.cell.X), Y: float64(key.cell.Y)}, set)
		look.Size = [2]int{max(1, int(math.Round(box[2]))), max(1, int(math.Round(box[3])))}
		look.Offset = [2]int{int(math.Round(box[0])), int(math.Round(box[1]+box[3])) - key.cell.Y}
	}
	z.tiledTiles[key] = z.makeTile(z.unique(t), catalog.Tile{Variants: []catalog.Sprite{look}, Color: z.average(look)})
	return z.tiledTiles[key]
}

// stretched returns the left, top, width and height of a tile that fills a box at 0, 0.
func stretched(size image.Point, box tiled.Point, set *tiled.Tileset) [4]float64 {
	kx, ky := box.X/float64(size.X), box.Y/float64(size.Y)
	w, h := box.X, box.Y
	if set.KeepAspect {
		kx, ky = min(kx, ky), min(kx, ky)
		w, h = float64(size.X)*kx, float64(size.Y)*ky
	}
	return [4]float64{(box.X-w)/2 + float64(set.Offset.X)*kx, (box.Y-h)/2 + float64(set.Offset.Y)*ky, w, h}
}

func (l *loader) unique(t Tile) Tile {
	if l.game.madeTiles[t.Name] != nil {
		t.Name += fmt.Sprint("#", len(l.game.Tiles))
	}
	return t
}

func (l *loader) animate(look *catalog.Sprite, set *tiled.Tileset, tile *tiled.Tile) {
	if len(tile.Frames) > 0 {
		look.Frames = nil
	}
	for _, f := range tile.Frames {
		frame, ids := l.cutTile(set, f.ID)
		if ids != "" {
			l.at(tile.Source).fail("a frame of this animation is tile %d, but the tileset has %s; remove the frame", f.ID, ids)
			return
		}
		look.Frames, look.Times = append(look.Frames, frame), append(look.Times, min(max(f.Milliseconds, 1), int(maxDuration.Milliseconds())))
	}
}

func (l *loader) tileTraits(t *Tile, tile *tiled.Tile) {
	traits, class := &tile.Traits, tidyName(tile.Class)
	if t.Is = find(l.game.DefinedTiles(), class, func(t *Tile) string { return t.Name }); t.Is != nil {
		t.Solid, t.Bridge, t.Climb = t.Is.Solid, t.Is.Bridge, t.Is.Climb
	}
	t.Solid = l.property(traits, "solid").boolean(t.Solid || l.solid(traits) || containsFold(solidClasses, class))
	t.Bridge = l.property(traits, "bridge").boolean(t.Bridge) && !t.Solid
	t.Climb = int32(l.property(traits, "climb").integer(int(t.Climb), -grid.MaxFloor, grid.MaxFloor))
	if l.game.Proto(class) != nil {
		return // its properties are those of the things that it places
	}
	l.ignoreProperties(traits, "solid", "collides", "bridge", "climb")
	if tile.Class != "" && t.Is == nil && !containsFold(solidClasses, class) && !l.defsUnread {
		l.ignoreOnce(tile.Source, fmt.Sprintf("the class %.64q", tile.Class), hint(class, l.things.names(), "define a tile of that name in defs/"))
	}
}

// pieceTile returns the tile that draws a rectangle of an image.
func (l *loader) pieceTile(p *picture, r image.Rectangle) *Tile {
	key := tiledKey{piece: catalog.Frame{Image: l.use(p), X: r.Min.X, Y: r.Min.Y, W: r.Dx(), H: r.Dy()}}
	if l.tiledTiles[key] == nil {
		look := catalog.Tile{Variants: []catalog.Sprite{{Frames: []catalog.Frame{key.piece}, Corner: true}}}
		l.tiledTiles[key] = l.makeTile(l.unique(Tile{Name: p.path + ":image"}), look)
	}
	return l.tiledTiles[key]
}

func refOf(t *Tile, c tiled.Cell) catalog.TileRef {
	ref := catalog.RefTile(t.Index)
	for bit, on := range [...]bool{c.FlipX, c.FlipY, c.Swap} {
		if on {
			ref |= catalog.FlipX << bit
		}
	}
	return ref
}
