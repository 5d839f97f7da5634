//go:build !js

package studio

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/png"
	"maps"
	"slices"
	"strconv"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

// overviewSide is the most pixels that an overview has each way.
const overviewSide = 512

// viewOf makes a draft of a loaded map, to be looked at.
func viewOf(g *content.Game, m *content.Map) *draft.Doc {
	d, look := draft.New(), g.Catalog.Zones[m.Index]
	d.Title, d.TileW, d.TileH = look.Title, look.TileW, look.TileH
	for _, l := range look.Layers {
		d.AddLayer(l.Name, l.Above)
	}
	mark := func(m draft.Mark) {
		m.ID = int64(len(d.Marks) + 1)
		d.Marks[m.ID] = m
	}
	for k, chunk := range m.Chunks {
		for i, cells := range chunk.Layers {
			if cells == nil {
				continue
			}
			sheet := d.Layers[i].Sheet(k)
			for at, ref := range cells {
				sheet[at] = d.Ref(g.Tiles[ref.Index()].Name) | (ref - catalog.RefTile(ref.Index()))
			}
		}
		for _, p := range chunk.Placements {
			thing := draft.Mark{Kind: draft.Thing, At: p.Cell, Name: p.ID, Is: p.Proto.Name, Title: p.Title, Facing: p.Facing.String(), State: p.Proto.States[p.State].Name}
			if p.Count > 1 {
				thing.Count = strconv.FormatInt(p.Count, 10)
			}
			mark(thing)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Places)) {
		mark(draft.Mark{Kind: draft.Place, At: m.Places[name], Name: name})
	}
	for at, to := range m.Portals {
		mark(draft.Mark{Kind: draft.Portal, At: at, To: to.Zone})
	}
	return d
}

// survey samples a floor. Each pixel is the top name there that can be seen from afar.
func survey(d *draft.Doc, g *content.Game, floor int32) *draft.Overview {
	o := &draft.Overview{Area: d.Bounds(floor)}
	if o.Area.W == 0 {
		return o
	}
	o.Step = (max(o.Area.W, o.Area.H) + overviewSide - 1) / overviewSide
	shows := make([]bool, len(d.Names))
	for i, name := range d.Names {
		if t := g.Tile(name); t != nil {
			look := &g.Catalog.Tiles[t.Index]
			shows[i] = len(look.Variants) > 0 || look.Edges != nil || cmp.Or(look.Color, uint32(look.Under)) != 0
		} else if p := g.Proto(name); p != nil {
			shows[i] = p.Color != 0
		}
	}
	img := image.NewGray16(image.Rect(0, 0, int((o.Area.W+o.Step-1)/o.Step), int((o.Area.H+o.Step-1)/o.Step)))
	for _, l := range d.Layers {
		var sheet *draft.Sheet
		last := grid.Chunk{Z: floor + 1}
		for y := range img.Rect.Max.Y {
			for x := range img.Rect.Max.X {
				c := grid.Cell{X: o.Area.At.X + int32(x)*o.Step, Y: o.Area.At.Y + int32(y)*o.Step, Z: floor}
				if k := c.Chunk(); k != last {
					last, sheet = k, l.Sheets[k]
				}
				if sheet != nil && shows[sheet[c.Index()].Index()] {
					img.SetGray16(x, y, color.Gray16{Y: uint16(sheet[c.Index()].Index())})
				}
			}
		}
	}
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, img) // It fails only if its writer does.
	o.Picture = file.Bytes()
	return o
}
