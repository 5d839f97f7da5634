//go:build !js

package classic

import (
	"encoding/binary"
	"fmt"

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

// decode returns the request at the start of in and its size, which is 0 if it is not
// all there. It checks each length before it waits for that much.
func decode(in []byte) (r request, size int, err error) {
	if len(in) == 0 {
		return r, 0, nil
	}
	if r.op = in[0]; r.op < askLogin || r.op > askUseItem {
		return r, 0, fmt.Errorf("no request has the opcode %#02x", r.op)
	}
	if size = 1 + headSizes[r.op]; len(in) < size {
		return r, 0, nil
	}
	// A text has some length, and lies at the start of room bytes.
	var length, room int64
	b := in[1:size]
	switch r.op {
	case askLogin:
		length, room = int64(be.Uint32(b)), int64(be.Uint32(b))
	case askCommand:
		length, room = int64(be.Uint32(b[2:])), int64(be.Uint16(b))-4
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
	if length > room || room > maxText {
		return r, 0, fmt.Errorf("a text of %d bytes does not fit its packet, or the limit of %d", length, maxText)
	}
	if len(in) < size+int(room) {
		return r, 0, nil
	}
	r.text = string(in[size : size+int(length)])
	return r, size + int(room), nil
}

func cellAt(b []byte) grid.Cell {
	return grid.Cell{X: int32(be.Uint32(b)), Y: int32(be.Uint32(b[4:]))}
}
