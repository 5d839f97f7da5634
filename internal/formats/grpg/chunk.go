package grpg

import "fmt"

const (
	// ChunkSize is the side of a chunk, in cells.
	ChunkSize = 16
	// ChunkCells is how many cells a chunk has.
	ChunkCells = ChunkSize * ChunkSize
	// MaxChunk bounds a chunk's coordinates. Larger ones overflow in GRPG's programs.
	MaxChunk = 4095
	// CellPixels is the side of a cell's art.
	CellPixels = 64

	tilesOffset   = magicSize + 4
	objectsOffset = tilesOffset + 2*ChunkCells
)

// A Chunk is one map file. Its cells run row by row from the top left.
type Chunk struct {
	X, Y  uint16
	Tiles [ChunkCells]uint16
	// Objects has 0 where there is none.
	Objects [ChunkCells]uint16
}

// Cell returns the world coordinates of the chunk's cell i.
func (c *Chunk) Cell(i int) (x, y int) {
	return int(c.X)*ChunkSize + i%ChunkSize, int(c.Y)*ChunkSize + i/ChunkSize
}

// FileName returns the customary name of the chunk's file.
func (c *Chunk) FileName() string { return fmt.Sprintf("%d_%d.grpgmap", c.X, c.Y) }

// DecodeChunk reads a GRPGMAP file.
func DecodeChunk(data []byte) (*Chunk, error) {
	r := newReader(data, KindMap)
	c := &Chunk{X: r.u16("the chunk's x"), Y: r.u16("the chunk's y")}
	if c.X > MaxChunk || c.Y > MaxChunk {
		r.fail(magicSize, "the chunk is at (%d, %d); neither number may be above %d", c.X, c.Y, MaxChunk)
	}
	for i := range c.Tiles {
		c.Tiles[i] = r.u16("a cell's tile")
	}
	for i := range c.Objects {
		c.Objects[i] = r.u16("a cell's object")
	}
	if r.err != nil {
		return nil, r.err
	}
	return c, nil
}

// EncodeChunk writes a GRPGMAP file.
func EncodeChunk(c *Chunk) []byte {
	return appendU16(appendU16(appendU16(KindMap.magic(), c.X, c.Y), c.Tiles[:]...), c.Objects[:]...)
}
