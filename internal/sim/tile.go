package sim

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// tileWork is what changing a tile costs a handler, which so can change 1,000.
const tileWork = 48

// A Retiling is one tile that play has changed. While its layer or tile is
// missing from the game, it is kept and the map's own tile shows.
type Retiling struct {
	Layer string `json:"layer"`
	// At is the cell's index in its chunk.
	At uint8 `json:"at"`
	// Tile is empty where one was cleared.
	Tile string `json:"tile,omitempty"`
}

type tileEdit struct {
	chunk  *chunk
	before []Retiling
}

func (z *Zone) layer(name string) int {
	z.needGrid("tiles")
	i := slices.Index(z.land.Layers, name)
	if i < 0 {
		misuse("the map %q has no layer %q; its layers are %q", z.land.Name, name, z.land.Layers)
	}
	return i
}

// Tile returns the tile on a layer of a loaded cell, or nil.
func (z *Zone) Tile(cell grid.Cell, layer string) *content.Tile {
	i, c := z.layer(layer), z.chunks[cell.Chunk()]
	if c == nil || i >= len(c.layers) || c.layers[i] == nil || c.layers[i][cell.Index()].Index() == 0 {
		return nil
	}
	tile := z.game.Tiles[c.layers[i][cell.Index()].Index()]
	return cmp.Or(tile.Is, tile)
}

// TopLayer returns the highest layer beneath the roofs that has a tile on a loaded cell, or "".
func (z *Zone) TopLayer(cell grid.Cell) string {
	z.needGrid("tiles")
	for i, name := range slices.Backward(z.land.Layers) {
		if !z.game.Catalog.Zones[z.land.Index].Layers[i].Above && z.Tile(cell, name) != nil {
			return name
		}
	}
	return ""
}

// SetTile puts a tile on a layer of a cell, or clears it if tile is nil.
func (z *Zone) SetTile(cell grid.Cell, layer string, tile *content.Tile) error {
	c := z.chunks[cell.Chunk()]
	if same := z.Tile(cell, layer) == tile; !z.land.Inside(cell) {
		return errPastEdge
	} else if c == nil || !c.loaded() {
		return errTooFar
	} else if same {
		return nil
	}
	z.Spend(tileWork)
	change := Retiling{Layer: layer, At: uint8(cell.Index())}
	if tile != nil {
		change.Tile = tile.Name
	}
	z.journal.tiles = append(z.journal.tiles, tileEdit{c, c.retilings})
	others := slices.DeleteFunc(slices.Clone(c.retilings), func(r Retiling) bool { return r.At == change.At && r.Layer == layer })
	c.retilings = slices.Insert(others, len(others), change)
	z.survey(c)
	return nil
}

// layersOf returns the map's layers of a chunk, with copies of those that play has changed.
func (z *Zone) layersOf(c *chunk) []*[grid.ChunkCells]catalog.TileRef {
	authored := make([]*[grid.ChunkCells]catalog.TileRef, len(z.land.Layers))
	if a := z.land.Chunks[c.key]; a != nil {
		copy(authored, a.Layers)
	}
	z.underlay(c, authored)
	layers := slices.Clone(authored)
	for _, r := range c.retilings {
		i, tile := slices.Index(z.land.Layers, r.Layer), z.game.Tile(r.Tile)
		if i < 0 || tile == nil && r.Tile != "" {
			continue
		}
		if layers[i] == authored[i] {
			layers[i] = copyLayer(authored[i])
		}
		if layers[i][r.At] = 0; tile != nil {
			layers[i][r.At] = catalog.RefTile(tile.Index)
		}
	}
	return layers
}

func copyLayer(cells *[grid.ChunkCells]catalog.TileRef) *[grid.ChunkCells]catalog.TileRef {
	if cells == nil {
		return new([grid.ChunkCells]catalog.TileRef)
	}
	return new(*cells)
}

// undoTiles takes back all but the first keep of the running handler's changes to tiles.
func (z *Zone) undoTiles(keep int) {
	for _, ed := range slices.Backward(z.journal.tiles[keep:]) {
		ed.chunk.retilings = ed.before
		z.survey(ed.chunk)
	}
	z.journal.tiles = z.journal.tiles[:keep]
}

func (z *Zone) keepTiles() {
	for _, ed := range z.journal.tiles {
		if !slices.Contains(z.pending.reshaped, ed.chunk) {
			z.pending.reshaped = append(z.pending.reshaped, ed.chunk)
		}
	}
	z.journal.tiles = nil
}

func (z *Zone) groundRecord(c *chunk) Record {
	id := hashedID(fmt.Appendf(nil, "%s\x00\x00%d,%d,%d", z.land.Name, c.key.X, c.key.Y, c.key.Z))
	return Record{ID: id, Cell: spotOf(c.key.Cell(0)), Tiles: c.retilings, Terrain: c.generated}
}

func (z *Zone) emitTiles() {
	for _, c := range z.pending.reshaped {
		changes := z.lasting()
		changes.Put = append(changes.Put, z.groundRecord(c))
		if c.touched = z.tick; z.delta(c) {
			c.held = append(c.held, c.terrain()...)
		}
		z.checkFooting(c)
	}
	z.pending.reshaped = nil
}
