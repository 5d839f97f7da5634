//go:build !js

package gateway

import (
	"encoding/binary"

	"github.com/gobwas/ws"
)

// A framing is how a connection marks where a batch ends.
type framing uint8

const (
	overWebSocket framing = iota
	overQUIC
)

// frame puts a header in the headerRoom at the start of b, and returns b from there on.
func (f framing) frame(b []byte) []byte {
	size := len(b) - headerRoom
	if f == overQUIC {
		var length [binary.MaxVarintLen64]byte
		n := binary.PutUvarint(length[:], uint64(size))
		copy(b[headerRoom-n:], length[:n])
		return b[headerRoom-n:]
	}
	switch {
	case size < 126:
		b = b[8:]
		b[1] = byte(size)
	case size < 1<<16:
		b = b[6:]
		b[1] = 126
		binary.BigEndian.PutUint16(b[2:], uint16(size))
	default:
		b[1] = 127
		binary.BigEndian.PutUint64(b[2:], uint64(size))
	}
	const final = 0x80
	b[0] = final | byte(ws.OpBinary)
	return b
}

// last adds what follows a connection's last frame.
func (f framing) last(frame []byte) []byte {
	if f == overQUIC {
		return frame
	}
	return append(frame, ws.CompiledCloseNormalClosure...)
}
