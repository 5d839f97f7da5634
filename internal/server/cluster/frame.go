//go:build !js

package cluster

import (
	"encoding/binary"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// A pipe's body is a list of steps, each of which starts with one of these. Links are the gateway's.
const (
	// These go up.
	opAttach byte = iota + 1
	opCommand
	opRestand
	opDetach
	opClose
	// These go down.
	opSoft
	opHeld
	opBatch
	opMoved
	opEvicted
)

// keyframes numbers those that a body holds already, so that a crowd which enters together
// shares them. A zone never writes to a keyframe again, so its place in memory names it.
type keyframes map[keyframe]int

type keyframe struct {
	start *byte
	size  int
}

func (known keyframes) append(b, bytes []byte) []byte {
	if len(bytes) > 0 {
		key := keyframe{&bytes[0], len(bytes)}
		if number := known[key]; number > 0 {
			return appendUint(b, number)
		}
		known[key] = len(known) + 1
	}
	return appendBytes(append(b, 0), bytes)
}

func (r *reader) keyframe(known *[][]byte) []byte {
	switch number := r.uint(); {
	case number > uint64(len(*known)):
		r.fail()
		return nil
	case number > 0:
		return (*known)[number-1]
	}
	bytes := r.bytes()
	if len(bytes) > 0 {
		*known = append(*known, bytes)
	}
	return bytes
}

func appendPart(b []byte, p *sim.Part, held bool, known keyframes) []byte {
	op := opSoft
	if held {
		op = opHeld
	}
	b = appendUint(append(b, op), len(p.Deltas))
	for _, d := range p.Deltas {
		b = appendBytes(appendCell(b, grid.Cell(d.Area)), d.Bytes)
	}
	b = appendUint(b, len(p.Letters))
	for _, l := range p.Letters {
		b = appendBool(appendBytes(appendUint(b, l.Link), l.Bytes), l.OfOthers)
	}
	b = appendUint(b, len(p.Watches))
	for _, w := range p.Watches {
		b = known.append(appendBool(appendCell(appendUint(b, w.Link), grid.Cell(w.Area)), w.On), w.Bytes)
	}
	b = appendUint(b, len(p.Doers))
	for _, link := range p.Doers {
		b = appendUint(b, link)
	}
	return b
}

func (r *reader) link() sim.Link { return sim.Link(r.uint()) }

func (r *reader) part(p *sim.Part, known *[][]byte) {
	empty(p)
	for n := r.count(); n > 0 && !r.bad; n-- {
		p.Deltas = append(p.Deltas, sim.Delta{Area: sim.Area(r.cell()), Bytes: r.bytes()})
	}
	for n := r.count(); n > 0 && !r.bad; n-- {
		p.Letters = append(p.Letters, sim.Letter{Link: r.link(), Bytes: r.bytes(), OfOthers: r.bool()})
	}
	for n := r.count(); n > 0 && !r.bad; n-- {
		p.Watches = append(p.Watches, sim.Watch{Link: r.link(), Area: sim.Area(r.cell()), On: r.bool(), Bytes: r.keyframe(known)})
	}
	for n := r.count(); n > 0 && !r.bad; n-- {
		p.Doers = append(p.Doers, r.link())
	}
}

// empty keeps a part's room, and none of its bytes.
func empty(p *sim.Part) {
	clear(p.Deltas)
	clear(p.Letters)
	clear(p.Watches)
	*p = sim.Part{Deltas: p.Deltas[:0], Letters: p.Letters[:0], Watches: p.Watches[:0], Doers: p.Doers[:0]}
}

func appendCommand(b []byte, c *sim.Command) []byte {
	b = appendUint(appendUint(appendUint(appendUint(appendUint(b, c.Link), c.Seq), c.Verb), c.Dir), c.Order)
	b = binary.AppendVarint(binary.AppendVarint(appendCell(b, c.Cell), int64(c.Fine[0])), int64(c.Fine[1]))
	return appendBytes(appendBytes(appendUint(appendUint(appendUint(b, c.Subject), c.N), c.Range), c.Text), c.Panel)
}

func (r *reader) command() sim.Command {
	return sim.Command{
		Link: r.link(), Seq: uint32(r.uint()), Verb: sim.Verb(r.byte()), Dir: grid.Dir(r.byte()), Order: wire.Order(r.byte()),
		Cell: r.cell(), Fine: [2]int16{int16(r.int()), int16(r.int())},
		Subject: r.uint(), N: uint32(r.uint()), Range: uint32(r.uint()), Text: r.text(), Panel: r.text(),
	}
}
