//go:build !js

package cluster

import (
	"encoding/binary"
	"time"

	"github.com/holm-engine/holm/internal/grid"
)

const (
	// maxPiece is the most that a packet carries of a longer body. NATS takes a megabyte unless told otherwise.
	maxPiece = 256 << 10
	// maxBody is the most that one tick may have for one gateway.
	maxBody = 64 << 20
	// keptBuffer is the largest buffer that a pipe keeps between bodies.
	keptBuffer = 64 << 10
	// A pipe with nothing to say sends an empty packet after idleAfter, so that a loss always shows.
	idleAfter = 500 * time.Millisecond
)

// A kind is a packet's first byte. Its sender's id follows.
type kind byte

const (
	kindStatus kind = iota + 1
	kindErrands
	kindNews
	// The rest have a header. Up is from a gateway to a zone; a reset says that the zone's end is gone.
	kindUp
	kindDown
	kindReset
)

func (n *Node) packet(k kind, room int) []byte {
	return appendUint(append(make([]byte, 0, room+1+binary.MaxVarintLen64), byte(k)), n.cfg.ID)
}

// A header places a packet in a pipe.
type header struct {
	peer    ID
	zone    string
	id, seq uint64
	// more means that the body goes on in the next packet.
	more bool
}

func (n *Node) sendPiece(k kind, h header, piece []byte) {
	b := appendBytes(n.packet(k, len(h.zone)+len(piece)+3*binary.MaxVarintLen64), h.zone)
	n.cfg.Bus.Send(h.peer, append(appendBool(appendUint(appendUint(b, h.id), h.seq), h.more), piece...))
}

func (r *reader) header(from ID) header { return header{from, r.text(), r.uint(), r.uint(), r.bool()} }

// A pipe is one end of the stream between one gateway and one zone. Packets are numbered and
// never sent again. After a gap the gateway opens a new pipe, and its players enter afresh.
type pipe struct {
	peer ID
	zone string
	// id is greater for a gateway's later pipe.
	id              uint64
	sent, taken     uint64
	sentAt, heardAt time.Duration
	// out is the next body, and pieces the one that is coming in.
	out, pieces []byte
}

func (p *pipe) send(n *Node, k kind, body []byte) {
	p.sentAt = n.now()
	for more := true; more; {
		piece := body[:min(len(body), maxPiece)]
		body, more = body[len(piece):], len(body) > len(piece)
		p.sent++
		n.sendPiece(k, header{p.peer, p.zone, p.id, p.sent, more}, piece)
	}
}

func (p *pipe) flush(n *Node, k kind) {
	if len(p.out) == 0 {
		return
	}
	p.send(n, k, p.out)
	if cap(p.out) > max(keptBuffer, 4*len(p.out)) {
		p.out = nil
	}
	p.out = p.out[:0]
}

func (p *pipe) keepAlive(n *Node, k kind) {
	if n.now()-p.sentAt >= idleAfter {
		p.send(n, k, nil)
	}
}

// take reports whether a packet is the next. If so, r is left with a whole body or with nothing.
func (p *pipe) take(now time.Duration, h header, r *reader) bool {
	if h.seq != p.taken+1 || len(p.pieces)+len(r.rest) > maxBody {
		return false
	}
	p.taken, p.heardAt = h.seq, now
	if h.more {
		p.pieces, r.rest = append(p.pieces, r.rest...), nil
	} else if p.pieces != nil {
		p.pieces, r.rest = nil, append(p.pieces, r.rest...)
	}
	return true
}

func appendUint[T ~uint8 | ~uint32 | ~uint64 | ~int](b []byte, v T) []byte {
	return binary.AppendUvarint(b, uint64(v))
}

func appendBool(b []byte, v bool) []byte {
	if v {
		return append(b, 1)
	}
	return append(b, 0)
}

func appendBytes[T string | []byte](b []byte, v T) []byte { return append(appendUint(b, len(v)), v...) }

func appendCell(b []byte, c grid.Cell) []byte {
	return binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(b, int64(c.X)), int64(c.Y)), int64(c.Z))
}

// A reader takes a packet apart. Once that is bad, it gives zeros.
type reader struct {
	rest []byte
	bad  bool
}

func (r *reader) fail() { r.rest, r.bad = nil, true }

func (r *reader) uint() uint64 {
	v, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return v
}

func (r *reader) int() int64 {
	v := r.uint()
	return int64(v>>1) ^ -int64(v&1)
}

func (r *reader) byte() byte   { return byte(r.uint()) }
func (r *reader) bool() bool   { return r.uint() != 0 }
func (r *reader) text() string { return string(r.bytes()) }
func (r *reader) cell() grid.Cell {
	return grid.Cell{X: int32(r.int()), Y: int32(r.int()), Z: int32(r.int())}
}

// count reads the length of a list, each of whose elements takes a byte at least.
func (r *reader) count() int {
	n := r.uint()
	if n > uint64(len(r.rest)) {
		r.fail()
		return 0
	}
	return int(n)
}

func (r *reader) bytes() (b []byte) {
	n := r.count()
	b, r.rest = r.rest[:n:n], r.rest[n:]
	return b
}
