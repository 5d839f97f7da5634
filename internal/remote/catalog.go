package remote

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	maxLayers = 64
	maxSlots  = 1024
	// maxPixels bounds a frame's place and size, and a tile's size.
	maxPixels = 1 << 15
	// maxUnder is how many tiles may lie under one.
	maxUnder   = 8
	maxFrameMs = 3_600_000
)

// parseCatalog reads a catalog and takes out whatever would make a reader panic or loop.
func parseCatalog(data []byte) (*catalog.Catalog, error) {
	c := new(catalog.Catalog)
	if err := json.Unmarshal(data, c); err != nil {
		return nil, err
	}
	if c.BagSlots < 0 || c.BagSlots > maxSlots || len(c.WornSlots) > maxSlots {
		return nil, fmt.Errorf("a bag may have up to %d slots", maxSlots)
	}
	for _, z := range c.Zones {
		if min(z.TileW, z.TileH) < 1 || max(z.TileW, z.TileH) > maxPixels || len(z.Layers) > maxLayers {
			return nil, fmt.Errorf("zone %q has %d layers of %d×%d tiles", z.Name, len(z.Layers), z.TileW, z.TileH)
		}
	}
	if c.Moves != grid.Eight {
		c.Moves = grid.Four
	}
	c.Looks = slices.DeleteFunc(c.Looks, func(i int) bool { return !within(i, c.Protos) })
	mendTiles(c)
	for i := range c.Protos {
		mendProto(c, &c.Protos[i])
	}
	for i := range c.Skills {
		mendSprite(c, &c.Skills[i].Icon)
	}
	for i := range c.Sprites {
		mendSprite(c, &c.Sprites[i].Sprite)
	}
	if n := c.Theme.Frame; n != nil && badFrame(c, n.Frame) {
		c.Theme.Frame = nil
	}
	return c, nil
}

func within[T any](i int, list []T) bool { return 0 <= i && i < len(list) }

func mendTiles(c *catalog.Catalog) {
	if len(c.Tiles) == 0 {
		c.Tiles = make([]catalog.Tile, 1)
	}
	c.Tiles[0].Under = 0
	for i := range c.Tiles {
		t := &c.Tiles[i]
		for v := range t.Variants {
			mendSprite(c, &t.Variants[v])
		}
		if t.Edges != nil {
			mendSprite(c, &t.Edges.Block)
			t.Edges.Joins = slices.DeleteFunc(t.Edges.Joins, func(j int) bool { return !within(j, c.Tiles) })
		}
		under := t.Under
		for depth := 0; depth < maxUnder && within(under, c.Tiles); depth++ {
			under = c.Tiles[under].Under
		}
		if under != 0 {
			t.Under = 0
		}
	}
}

func mendProto(c *catalog.Catalog, p *catalog.Proto) {
	if len(p.States) == 0 {
		p.States = make([]catalog.State, 1)
	}
	for i := range p.States {
		mendSprite(c, &p.States[i].Sprite)
	}
	if p.Figure != nil {
		for d := range grid.Dirs {
			mendSprite(c, &p.Figure.Stand[d])
			mendSprite(c, &p.Figure.Walk[d])
		}
	}
	p.Reach = max(p.Reach, 0)
}

func mendSprite(c *catalog.Catalog, s *catalog.Sprite) {
	s.FrameMs = max(s.FrameMs, 0)
	s.Frames = slices.DeleteFunc(s.Frames, func(f catalog.Frame) bool { return badFrame(c, f) })
	if len(s.Times) != len(s.Frames) || slices.ContainsFunc(s.Times, func(ms int) bool { return ms < 1 || ms > maxFrameMs }) {
		s.Times = nil
	}
}

func badFrame(c *catalog.Catalog, f catalog.Frame) bool {
	return !within(f.Image, c.Images) || min(f.X, f.Y, f.W-1, f.H-1) < 0 || max(f.X, f.Y, f.W, f.H) > maxPixels
}

// emptyCatalog serves a world that has not been entered.
func emptyCatalog() *catalog.Catalog {
	return &catalog.Catalog{Moves: grid.Four, Tiles: make([]catalog.Tile, 1)}
}

// unknownProto stands in for an index outside the catalog. It draws nothing.
func unknownProto() *catalog.Proto {
	return &catalog.Proto{Kind: catalog.Object, Title: "Unknown", States: make([]catalog.State, 1)}
}
