package sim

import (
	"encoding/base64"
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// Terrain is what a generator made of a chunk, as saved. It is replaced, never written through.
type Terrain struct {
	Tiles []Spread `json:"tiles,omitempty"`
	// Objects are those that nothing has happened to. One that changes leaves this list for a row of its own.
	Objects []Spread `json:"objects,omitempty"`
}

// A Spread is where in a chunk there is one kind of tile or object. While that is missing from the game it is kept, inert.
type Spread struct {
	Name  string  `json:"name"`
	Layer string  `json:"layer,omitempty"`
	Cells cellSet `json:"cells"`
}

// A cellSet has a bit for each cell of a chunk.
type cellSet [grid.ChunkCells / 8]byte

func (s *cellSet) add(i int) { s[i/8] |= 1 << (i % 8) }

func (s cellSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, b := range s {
			for ; b != 0; b &= b - 1 {
				if !yield(8*i + bits.TrailingZeros8(b)) {
					return
				}
			}
		}
	}
}

// MarshalText writes the bits, or the cells' indexes if those are shorter.
func (s cellSet) MarshalText() ([]byte, error) {
	var data []byte
	for i := range s.all() {
		if data = append(data, byte(i)); len(data) == len(s) {
			data = s[:]
			break
		}
	}
	return base64.RawStdEncoding.AppendEncode(nil, data), nil
}

func (s *cellSet) UnmarshalText(text []byte) error {
	data, err := base64.RawStdEncoding.AppendDecode(nil, text)
	if *s = (cellSet{}); len(data) == len(s) {
		copy(s[:], data)
		return err
	}
	for _, i := range data {
		s.add(int(i))
	}
	return err
}

// spread adds a cell to a list of spreads.
func spread(all []Spread, name, layer string, cell int) []Spread {
	i := slices.IndexFunc(all, func(s Spread) bool { return s.Name == name && s.Layer == layer })
	if i < 0 {
		i, all = len(all), append(all, Spread{Name: name, Layer: layer})
	}
	all[i].Cells.add(cell)
	return all
}

// underlay puts a chunk's generated tiles where its map has none.
func (z *Zone) underlay(c *chunk, layers []*[grid.ChunkCells]catalog.TileRef) {
	if c.generated == nil {
		return
	}
	authored := slices.Clone(layers)
	for _, s := range c.generated.Tiles {
		i, tile := slices.Index(z.land.Layers, s.Layer), z.game.Tile(s.Name)
		if i < 0 || tile == nil {
			continue
		}
		if layers[i] == authored[i] {
			layers[i] = copyLayer(authored[i])
		}
		for cell := range s.Cells.all() {
			if layers[i][cell] == 0 && z.land.Inside(c.key.Cell(cell)) {
				layers[i][cell] = catalog.RefTile(tile.Index)
			}
		}
	}
}

// wild reports whether generated things may stand on a cell: the map has put nothing there.
func (z *Zone) wild(cell grid.Cell) bool {
	if authored := z.land.Chunks[cell.Chunk()]; authored != nil {
		painted := func(layer *[grid.ChunkCells]catalog.TileRef) bool { return layer != nil && layer[cell.Index()] != 0 }
		if slices.ContainsFunc(authored.Layers, painted) || slices.ContainsFunc(authored.Placements, func(p *content.Placement) bool { return p.Cell == cell }) {
			return false
		}
	}
	return z.land.Inside(cell)
}

// pristine yields a chunk's generated objects that nothing has happened to.
func (z *Zone) pristine(c *chunk) iter.Seq2[grid.Cell, *content.Proto] {
	return func(yield func(grid.Cell, *content.Proto) bool) {
		if c.generated == nil {
			return
		}
		for _, s := range c.generated.Objects {
			proto := z.game.Proto(s.Name)
			for i := range s.Cells.all() {
				if cell := c.key.Cell(i); proto != nil && proto.Kind == catalog.Object && z.wild(cell) && !yield(cell, proto) {
					return
				}
			}
		}
	}
}

func (z *Zone) pristineID(cell grid.Cell) ID {
	return hashedID(fmt.Appendf(nil, "%s\x00\x00\x00%d,%d,%d", z.land.Name, cell.X, cell.Y, cell.Z))
}

// grow brings a chunk's pristine objects into memory.
func (z *Zone) grow(c *chunk) {
	for cell, proto := range z.pristine(c) {
		e := z.newEntity(z.pristineID(cell), proto)
		e.cell, e.grownAt = cell, new(cell)
		z.settle(e)
	}
}

// uproot takes an object off its chunk's list of pristine ones, in the commit that saves or removes it.
func (z *Zone) uproot(changes *Changes, e *Entity) {
	if e.grownAt == nil {
		return
	}
	c, at := z.chunks[e.grownAt.Chunk()], e.grownAt.Index()
	objects := slices.Clone(c.generated.Objects)
	for i := range objects {
		objects[i].Cells[at/8] &^= 1 << (at % 8)
	}
	c.generated, e.grownAt = &Terrain{c.generated.Tiles, slices.DeleteFunc(objects, func(s Spread) bool { return s.Cells == cellSet{} })}, nil
	r := z.groundRecord(c)
	changes.Put = append(slices.DeleteFunc(changes.Put, func(old Record) bool { return old.ID == r.ID }), r)
}

// replant tells the objects of a restored chunk that they are pristine.
func (z *Zone) replant(c *chunk) {
	for cell := range z.pristine(c) {
		z.entities[z.pristineID(cell)].grownAt = new(cell)
	}
}
