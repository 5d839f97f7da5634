// Package grid is the geometry of a tile map: cells, chunks, directions and
// paths. The server and the client share it, so they agree on what a step is.
//
// X grows to the right and Y downwards. Z is the floor: 0 is the ground and
// caves lie below. Every coordinate may be negative.
package grid

import "fmt"

const (
	chunkShift = 4
	// ChunkSize is the side of a chunk, in cells.
	ChunkSize = 1 << chunkShift
	// ChunkCells is how many cells a chunk has.
	ChunkCells = ChunkSize * ChunkSize
	// MaxCoord bounds X and Y in both directions.
	MaxCoord = 1 << 24
	// MaxFloor bounds Z in both directions.
	MaxFloor = 64
)

// A Cell is one square on one floor.
type Cell struct{ X, Y, Z int32 }

// A Chunk is a square of cells on one floor, the unit of loading and of sight.
type Chunk struct{ X, Y, Z int32 }

func (c Cell) String() string {
	if c.Z == 0 {
		return fmt.Sprintf("(%d, %d)", c.X, c.Y)
	}
	return fmt.Sprintf("(%d, %d) on floor %d", c.X, c.Y, c.Z)
}

// Valid reports whether c is within the coordinate limits.
func (c Cell) Valid() bool {
	return -MaxCoord < c.X && c.X < MaxCoord && -MaxCoord < c.Y && c.Y < MaxCoord &&
		-MaxFloor <= c.Z && c.Z <= MaxFloor
}

// Chunk returns the chunk that holds c.
func (c Cell) Chunk() Chunk { return Chunk{c.X >> chunkShift, c.Y >> chunkShift, c.Z} }

// Index returns c's place in its chunk, counted row by row from the top left.
func (c Cell) Index() int { return int(c.Y&(ChunkSize-1))<<chunkShift | int(c.X&(ChunkSize-1)) }

// Cell is the inverse of [Cell.Index].
func (k Chunk) Cell(index int) Cell {
	return Cell{k.X<<chunkShift | int32(index&(ChunkSize-1)), k.Y<<chunkShift | int32(index>>chunkShift), k.Z}
}

// Step returns the neighbour of c in direction d.
func (c Cell) Step(d Dir) Cell {
	dx, dy := d.Delta()
	return Cell{c.X + dx, c.Y + dy, c.Z}
}

// A Dir is one of eight directions, clockwise from up. Odd ones are diagonal.
type Dir uint8

// The directions.
const (
	Up Dir = iota
	UpRight
	Right
	DownRight
	Down
	DownLeft
	Left
	UpLeft
	// Dirs is how many directions there are.
	Dirs
)

var (
	dirNames = [Dirs]string{"up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left"}
	deltas   = [Dirs][2]int32{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}
)

func (d Dir) String() string { return dirNames[d%Dirs] }

// ParseDir is the inverse of [Dir.String].
func ParseDir(name string) (Dir, bool) {
	for d, n := range dirNames {
		if n == name {
			return Dir(d), true
		}
	}
	return Down, false
}

// Delta returns how one step in direction d changes X and Y.
func (d Dir) Delta() (dx, dy int32) { return deltas[d%Dirs][0], deltas[d%Dirs][1] }

// Diagonal reports whether d lies between two axes.
func (d Dir) Diagonal() bool { return d&1 == 1 }

// Opposite returns the direction that undoes d.
func (d Dir) Opposite() Dir { return (d + Dirs/2) % Dirs }

// StepTime returns how long a step in direction d takes for one who crosses a
// cell in pace. A diagonal takes √2 as long, so that it is no short cut.
func (d Dir) StepTime(pace int64) int64 {
	if d.Diagonal() {
		return pace * 181 / 128
	}
	return pace
}

// Moves says which directions a game allows.
type Moves uint8

// The two ways to move. Their values are the number of directions.
const (
	Four  Moves = 4
	Eight Moves = 8
)

// Far is the distance between cells on different floors.
const Far = 1 << 30

// Allows reports whether one may step or face in direction d.
func (m Moves) Allows(d Dir) bool { return d < Dirs && (m == Eight || !d.Diagonal()) }

// Distance returns how many steps lie between a and b on open ground.
func (m Moves) Distance(a, b Cell) int32 {
	if a.Z != b.Z {
		return Far
	}
	dx, dy := abs(a.X-b.X), abs(a.Y-b.Y)
	if m == Eight {
		return max(dx, dy)
	}
	return dx + dy
}

// Toward returns the allowed direction that points most nearly from a to b.
func (m Moves) Toward(a, b Cell) Dir {
	dx, dy := b.X-a.X, b.Y-a.Y
	if m == Eight && 2*abs(dx) > abs(dy) && 2*abs(dy) > abs(dx) {
		switch {
		case dx > 0 && dy < 0:
			return UpRight
		case dx > 0:
			return DownRight
		case dy > 0:
			return DownLeft
		}
		return UpLeft
	}
	switch {
	case abs(dx) > abs(dy) && dx > 0:
		return Right
	case abs(dx) > abs(dy):
		return Left
	case dy < 0:
		return Up
	}
	return Down
}

// CanStep reports whether a step from a cell in direction d is legal, given
// which cells are open. A diagonal may not cut a corner.
func (m Moves) CanStep(from Cell, d Dir, open func(Cell) bool) bool {
	if !m.Allows(d) || !open(from.Step(d)) {
		return false
	}
	return !d.Diagonal() || open(from.Step(d-1)) && open(from.Step((d+1)%Dirs))
}

func abs(n int32) int32 { return max(n, -n) }
