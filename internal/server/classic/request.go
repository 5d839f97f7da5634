//go:build !js

package classic

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/holm-engine/holm/internal/grid"
)

// The client's opcodes.
const (
	askLogin = iota + 1
	askMove
	askInteract
	askTalk
	askContinue
	askCommand
	askSwap
	askUseItem
)

// maxText is the most bytes that a name or a command may have.
const maxText = 1024

// headSizes says how many bytes follow each opcode, before any text.
var headSizes = [...]int{askLogin: 4, askMove: 9, askInteract: 10, askTalk: 6, askContinue: 0, askCommand: 6, askSwap: 2, askUseItem: 1}

var be = binary.BigEndian

// A request is one packet from a client. Its opcode says which fields are set.
type request struct {
	op     byte
	cell   grid.Cell
	facing byte
	// id is that of an object or an NPC.
	id       uint16
	uid      uint32
	slot, to byte
	text     string
}

// A decoder reads requests. It checks each length before it allocates anything.
type decoder struct {
	in   *bufio.Reader
	head [10]byte
}

func (d *decoder) next() (r request, err error) {
	if r.op, err = d.in.ReadByte(); err != nil {
		return r, err
	}
	if r.op < askLogin || r.op > askUseItem {
		return r, fmt.Errorf("no request has the opcode %#02x", r.op)
	}
	b := d.head[:headSizes[r.op]]
	if _, err := io.ReadFull(d.in, b); err != nil {
		return r, err
	}
	switch r.op {
	case askLogin:
		r.text, err = d.text(int64(be.Uint32(b)), int64(be.Uint32(b)))
	case askCommand:
		r.text, err = d.text(int64(be.Uint32(b[2:])), int64(be.Uint16(b))-4)
	case askMove:
		r.cell, r.facing = cellAt(b), b[8]
	case askInteract:
		r.id, r.cell = be.Uint16(b), cellAt(b[2:])
	case askTalk:
		r.id, r.uid = be.Uint16(b), be.Uint32(b[2:])
	case askSwap:
		r.slot, r.to = b[0], b[1]
	case askUseItem:
		r.slot = b[0]
	}
	return r, err
}

// text reads a string of some length from the start of room bytes, and skips what is left over.
func (d *decoder) text(length, room int64) (string, error) {
	if length > room || room > maxText {
		return "", fmt.Errorf("a text of %d bytes does not fit its packet, or the limit of %d", length, maxText)
	}
	b := make([]byte, room)
	_, err := io.ReadFull(d.in, b)
	return string(b[:length]), err
}

func cellAt(b []byte) grid.Cell {
	return grid.Cell{X: int32(be.Uint32(b)), Y: int32(be.Uint32(b[4:]))}
}
