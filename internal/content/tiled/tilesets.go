package tiled

import (
	"image"
	"strings"
)

const maxFrames = 256

// tileset reads one that is embedded, or follows the reference to its file.
func (r *Reader) tileset(e *element) *Tileset {
	if e.attrs["source"] == "" {
		return r.readTileset(e)
	}
	file := r.find(e, "source", "tileset")
	if r.tilesets[file] == nil {
		r.within(file, func(root *element) {
			if !r.is(root, "tileset") {
				return
			}
			if t := r.readTileset(root); r.err == nil {
				r.tilesets[file] = t
			}
		})
	}
	if r.err != nil {
		return &Tileset{}
	}
	return r.tilesets[file]
}

func (r *Reader) readTileset(e *element) *Tileset {
	t := &Tileset{
		Traits: r.traits(e), Image: r.image(e), Tiles: map[int]*Tile{}, Anchor: anchor(e.attrs["objectalignment"]),
		Margin: r.whole(e, "margin", 0, maxTileSide), Spacing: r.whole(e, "spacing", 0, maxTileSide),
		Offset: r.pair(e.first("tileoffset"), "x", "y", -maxTileSide, maxTileSide),
		ToGrid: e.attrs["tilerendersize"] == "grid", KeepAspect: e.attrs["fillmode"] == "preserve-aspect-fit",
	}
	if t.Image.File != "" {
		t.TileSize = r.pair(e, "tilewidth", "tileheight", 1, maxTileSide)
	}
	for _, te := range e.all("tile") {
		tile := &Tile{Traits: r.traits(te), Image: r.image(te), Shapes: r.objects(&Map{}, te.first("objectgroup"))}
		at := r.pair(te, "x", "y", 0, maxTileSide)
		tile.Part = image.Rectangle{at, at.Add(r.pair(te, "width", "height", 0, maxTileSide))}
		for _, f := range te.all("frame") {
			tile.Frames = append(tile.Frames, Frame{r.whole(f, "tileid", 0, idMask), r.whole(f, "duration", 0, maxPixel)})
		}
		if len(tile.Frames) > maxFrames {
			r.fail(te, "this animation has %d frames; keep to %d", len(tile.Frames), maxFrames)
		}
		t.Tiles[r.whole(te, "id", 0, idMask)] = tile
	}
	return t
}

func anchor(alignment string) Point {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	share := func(start, end string) float64 {
		if strings.Contains(alignment, start) {
			return 0
		} else if strings.Contains(alignment, end) {
			return 1
		}
		return 0.5
	}
	return Point{share("left", "right"), share("top", "bottom")}
}
