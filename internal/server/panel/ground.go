//go:build !js

package panel

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"strconv"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/paint"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	// A map of up to maxView cells a side is shown whole. Of a larger one, that many are shown, and the view moves by viewStep.
	maxView  = 192
	viewStep = 32
	// maxArt is the most pixels that are drawn with a map's art. Past that a cell is one colour.
	maxArt = 4 << 20
)

// A view is the part of a map that a page shows.
type view struct {
	cells image.Rectangle
	// centre gives this same view.
	centre grid.Cell
	whole  bool
}

func viewOf(land *content.Map, focus grid.Cell) view {
	var used image.Rectangle
	for key, chunk := range land.Chunks {
		for _, layer := range chunk.Layers {
			for i := 0; key.Z == focus.Z && layer != nil && i < len(layer); i++ {
				if c := key.Cell(i); layer[i] != 0 {
					used = used.Union(image.Rect(int(c.X), int(c.Y), int(c.X)+1, int(c.Y)+1))
				}
			}
		}
		if used.Dx() > maxView || used.Dy() > maxView {
			break
		}
	}
	if land.Endless == nil && !used.Empty() && used.Dx() <= maxView && used.Dy() <= maxView {
		return view{used, grid.Cell{Z: focus.Z}, true}
	}
	round := func(n int32) int32 { return (n + viewStep/2) &^ (viewStep - 1) }
	centre := grid.Cell{X: round(focus.X), Y: round(focus.Y), Z: focus.Z}
	at := image.Pt(int(centre.X), int(centre.Y))
	return view{cells: image.Rectangle{at, at}.Inset(-maxView / 2), centre: centre}
}

// serveGround draws what lies beneath a map's pins, one picture at a time.
func (p *Panel) serveGround(v *Visit) error {
	g, zone := p.cfg.Game(), v.FormValue("zone")
	land := mapOf(g, zone)
	if land == nil || land.System != nil {
		return errNoZone
	}
	coordinate := func(name string, bits int) int32 {
		n, _ := strconv.ParseInt(v.FormValue(name), 10, bits) // what is no number is 0
		return int32(n)
	}
	seen := viewOf(land, grid.Cell{X: coordinate("x", 28), Y: coordinate("y", 28), Z: coordinate("floor", 8)})

	p.painting.Lock()
	picture, err := p.ground(v.Context(), g, zone, seen)
	p.painting.Unlock()
	if err != nil {
		return err
	}
	v.W.Header().Set("Content-Type", "image/png")
	v.W.Header().Set("Cache-Control", "private, max-age=60")
	_, _ = v.W.Write(picture)
	return nil
}

func (p *Panel) ground(ctx context.Context, g *content.Game, zone string, seen view) (_ []byte, err error) {
	land := mapOf(g, zone)
	var picture *image.NRGBA
	if size := g.Catalog.Zones[land.Index]; seen.whole && seen.cells.Dx()*size.TileW*seen.cells.Dy()*size.TileH <= maxArt {
		picture, err = paint.Zone(g, land, seen.centre.Z, seen.cells)
	} else {
		picture, err = p.sketch(ctx, g, zone, seen)
	}
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, picture)
	return out.Bytes(), err
}

// sketch gives each cell its colour on the minimap, with the land that has been generated and what has been built.
func (p *Panel) sketch(ctx context.Context, g *content.Game, zone string, seen view) (*image.NRGBA, error) {
	land, picture := mapOf(g, zone), image.NewNRGBA(seen.cells)
	dot := func(c grid.Cell, rgba uint32) {
		if rgba&0xff != 0 {
			picture.SetNRGBA(int(c.X), int(c.Y), color.NRGBA{uint8(rgba >> 24), uint8(rgba >> 16), uint8(rgba >> 8), 0xff})
		}
	}
	tile := func(c grid.Cell, name string) {
		if def := g.Tile(name); def != nil {
			dot(c, g.Catalog.Tiles[def.Index].Color)
		}
	}
	object := func(c grid.Cell, name string) {
		if def := g.Proto(name); def != nil {
			dot(c, def.Color)
		}
	}
	first := grid.Cell{X: int32(seen.cells.Min.X), Y: int32(seen.cells.Min.Y), Z: seen.centre.Z}.Chunk()
	last := grid.Cell{X: int32(seen.cells.Max.X - 1), Y: int32(seen.cells.Max.Y - 1)}.Chunk()
	for key := first; key.Y <= last.Y; key.Y++ {
		for key.X = first.X; key.X <= last.X; key.X++ {
			saved, err := p.store.LoadChunk(ctx, zone, sim.ChunkRequest{Chunk: key})
			if err != nil {
				return nil, err
			}
			for _, r := range saved.Records {
				if r.Terrain != nil {
					scatter(key, r.Terrain.Tiles, tile)
					scatter(key, r.Terrain.Objects, object)
				}
			}
			if chunk := land.Chunks[key]; chunk != nil {
				for _, layer := range chunk.Layers {
					for i := 0; layer != nil && i < len(layer); i++ {
						dot(key.Cell(i), g.Catalog.Tiles[layer[i].Index()].Color)
					}
				}
				for _, placed := range chunk.Placements {
					dot(placed.Cell, placed.Proto.Color)
				}
			}
			for _, r := range saved.Records {
				for _, changed := range r.Tiles {
					tile(key.Cell(int(changed.At)), changed.Tile)
				}
				object(r.Cell.Cell(), r.Proto)
			}
		}
	}
	return picture, nil
}

func scatter(key grid.Chunk, spreads []sim.Spread, draw func(grid.Cell, string)) {
	for _, s := range spreads {
		for i := range grid.ChunkCells {
			if s.Cells[i/8]>>(i%8)&1 != 0 {
				draw(key.Cell(i), s.Name)
			}
		}
	}
}
