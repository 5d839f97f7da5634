// Package grpg reads and writes GRPG's asset and map files.
//
// A decoder's error gives the offset of the fault, and a decoder spends memory in
// proportion to its input, whatever counts that claims. Images stay encoded here.
// Turning the files into a game, and back, belongs to package convert.
package grpg

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
)

// A Kind is one of GRPG's binary formats.
type Kind string

// The formats, by the magic bytes that open them.
const (
	KindTextures Kind = "GRPGTEX"
	KindTiles    Kind = "GRPGTILE"
	KindObjects  Kind = "GRPGOBJ"
	KindNPCs     Kind = "GRPGNPC"
	KindItems    Kind = "GRPGITEM"
	KindMap      Kind = "GRPGMAP"
)

const (
	magicSize = 8
	// MaxFileSize bounds a file, in bytes.
	MaxFileSize = 256 << 20
	// MaxRecords is how many records a file can hold.
	MaxRecords = math.MaxUint16
)

func (k Kind) magic() []byte {
	magic := make([]byte, magicSize)
	copy(magic, k)
	return magic
}

// KindOf returns the format that data opens with, or "".
func KindOf(data []byte) Kind {
	for _, k := range []Kind{KindTextures, KindTiles, KindObjects, KindNPCs, KindItems, KindMap} {
		if bytes.HasPrefix(data, k.magic()) {
			return k
		}
	}
	return ""
}

func errorAt(offset int, format string, args ...any) error {
	return fmt.Errorf("offset %d: %w", offset, fmt.Errorf(format, args...))
}

// A reader keeps its first error, and returns zeros from then on.
type reader struct {
	data []byte
	at   int
	err  error
}

func newReader(data []byte, want Kind) *reader {
	r := &reader{data: data}
	switch got := KindOf(data); {
	case got == want:
		r.at = magicSize
	case len(data) == 0:
		r.fail(0, "the file is empty; a %s file is needed", want)
	case got != "":
		r.fail(0, "this is a %s file; a %s file is needed", got, want)
	case bytes.HasPrefix(want.magic(), data):
		r.fail(len(data), "the file is cut short within its magic bytes")
	default:
		r.fail(0, "this is not a %s file: it starts with %q", want, data[:min(len(data), magicSize)])
	}
	return r
}

func (r *reader) fail(offset int, format string, args ...any) {
	if r.err == nil {
		r.err = errorAt(offset, format, args...)
	}
}

func (r *reader) left() int64 { return int64(len(r.data) - r.at) }

func (r *reader) bytes(n int64, what string) []byte {
	if n > r.left() {
		r.fail(r.at, "the file is cut short: %s takes %d bytes and %d are left", what, n, r.left())
	}
	if r.err != nil {
		return nil
	}
	start := r.at
	r.at += int(n)
	return r.data[start:r.at:r.at]
}

func (r *reader) number(size int64, what string) (n int64) {
	for _, b := range r.bytes(size, what) {
		n = n<<8 | int64(b)
	}
	return n
}

func (r *reader) u8(what string) uint8   { return uint8(r.number(1, what)) }
func (r *reader) u16(what string) uint16 { return uint16(r.number(2, what)) }

func (r *reader) blob(what string) []byte {
	return r.bytes(r.number(4, "the length of "+what), what)
}

// count reads a count of size bytes, of things that take at least each bytes.
func (r *reader) count(size, each int64, what string) int {
	start := r.at
	n := r.number(size, "the count of "+what)
	if n*each > r.left() {
		r.fail(start, "the count of %s is %d, but only %d bytes follow; the file is cut short or damaged", what, n, r.left())
	} else if n > MaxRecords {
		r.fail(start, "the count of %s is %d; the limit is %d", what, n, MaxRecords)
	}
	if r.err != nil {
		return 0
	}
	return int(n)
}

func appendU16(b []byte, values ...uint16) []byte {
	for _, v := range values {
		b = binary.BigEndian.AppendUint16(b, v)
	}
	return b
}

func appendBlob[T string | []byte](b []byte, blob T) []byte {
	return append(binary.BigEndian.AppendUint32(b, uint32(len(blob))), blob...)
}
