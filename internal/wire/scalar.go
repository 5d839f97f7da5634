package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/grid"
)

func appendUint(b []byte, v uint32) []byte   { return binary.AppendUvarint(b, uint64(v)) }
func appendUint64(b []byte, v uint64) []byte { return binary.AppendUvarint(b, v) }
func appendInt64(b []byte, v int64) []byte   { return binary.AppendVarint(b, v) }
func appendDir(b []byte, d grid.Dir) []byte  { return append(b, byte(d)) }

func appendString(b []byte, s string) []byte { return append(appendUint(b, uint32(len(s))), s...) }

func appendChunk(b []byte, k grid.Chunk) []byte { return appendCell(b, grid.Cell(k)) }

func appendCell(b []byte, c grid.Cell) []byte {
	return appendInt64(appendInt64(appendInt64(b, int64(c.X)), int64(c.Y)), int64(c.Z))
}

func appendBool(b []byte, v bool) []byte {
	if v {
		return append(b, 1)
	}
	return append(b, 0)
}

var errShort = errors.New("it ends too soon")

// A reader takes fields off the body of one message. After its first error it
// returns zeros.
type reader struct {
	b   []byte
	err error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.b, r.err = nil, err
	}
}

func (r *reader) readUint64() uint64 {
	v, n := binary.Uvarint(r.b)
	if n <= 0 {
		r.fail(errShort)
		return 0
	}
	r.b = r.b[n:]
	return v
}

func (r *reader) readUpTo(limit uint64) uint64 {
	v := r.readUint64()
	if v > limit {
		r.fail(fmt.Errorf("%d is above the limit of %d", v, limit))
		return 0
	}
	return v
}

func (r *reader) readInt64() int64 {
	v := r.readUint64()
	return int64(v>>1) ^ -int64(v&1)
}

func (r *reader) readUint() uint32      { return uint32(r.readUpTo(math.MaxUint32)) }
func (r *reader) readEnum(n int) uint8  { return uint8(r.readUpTo(uint64(n - 1))) }
func (r *reader) readBool() bool        { return r.readEnum(2) == 1 }
func (r *reader) readDir() grid.Dir     { return grid.Dir(r.readEnum(int(grid.Dirs))) }
func (r *reader) readChunk() grid.Chunk { return grid.Chunk(r.readCell()) }

func (r *reader) readCell() grid.Cell {
	x, y, z := r.readInt64(), r.readInt64(), r.readInt64()
	c := grid.Cell{X: int32(x), Y: int32(y), Z: int32(z)}
	if int64(c.X) != x || int64(c.Y) != y || int64(c.Z) != z || !c.Valid() {
		r.fail(errors.New("a cell is outside the world"))
		return grid.Cell{}
	}
	return c
}

// readCount reads the length of a list or string, each of whose elements takes at least a byte.
func (r *reader) readCount(limit int) int {
	n := int(r.readUpTo(uint64(limit)))
	if n > len(r.b) {
		r.fail(errShort)
		return 0
	}
	return n
}

func (r *reader) readString(limit int) string {
	n := r.readCount(limit)
	s := string(r.b[:n])
	r.b = r.b[n:]
	if !utf8.ValidString(s) {
		r.fail(errors.New("a string is not UTF-8"))
	}
	return s
}
