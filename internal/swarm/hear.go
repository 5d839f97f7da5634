//go:build !js

package swarm

import (
	"encoding/binary"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// number returns the byte that stands for a kind of message, which follows a length of one byte.
func number(empty wire.Message) byte { return empty.Append(nil)[1] }

// The messages that come so often that they are read in place.
var (
	opAck, opSteps, opBodies = number(wire.Ack{}), number(wire.Steps{}), number(wire.Bodies{})
	opBodyIn, opPing         = number(wire.BodyIn{}), number(wire.Ping{})
	opTerrain, opThingIn     = number(wire.Terrain{}), number(wire.ThingIn{})
	opGone, opHurt           = number(wire.Gone{}), number(wire.Hurt{})
)

// decoded and decodedInPlay mark the messages that are worth decoding in full.
var (
	decoded       = numbers(wire.Goodbye{}, wire.Welcome{}, wire.Queued{}, wire.Enter{}, wire.Health{}, wire.Bag{})
	decodedInPlay = numbers(wire.Panel{}, wire.PanelEnd{}, wire.Notice{})
)

func numbers(messages ...wire.Message) (set [256]bool) {
	for _, m := range messages {
		set[number(m)] = true
	}
	return set
}

// fields are what is left of a message. Past their end they read as zeros.
type fields []byte

func (f *fields) uint() uint32 {
	v, n := binary.Uvarint(*f)
	if n <= 0 {
		*f = nil
		return 0
	}
	*f = (*f)[n:]
	return uint32(v)
}

func (f *fields) int() int32 {
	v := f.uint()
	return int32(v>>1) ^ -int32(v&1)
}

func (f *fields) cell() grid.Cell { return grid.Cell{X: f.int(), Y: f.int(), Z: f.int()} }

func (f *fields) body() wire.Body {
	return wire.Body{Ref: f.uint(), Cell: f.cell(), Facing: grid.Dir(f.uint()), Pace: f.uint(), Wound: f.uint()}
}

func (s *Swarm) takeBatch(b *bot, batch []byte) error {
	var acked uint32
	b.steered = false
	for len(batch) > 0 {
		size, n := binary.Uvarint(batch)
		if n <= 0 || size == 0 || size > uint64(len(batch)-n) {
			return errGarbled
		}
		message := batch[:n+int(size)]
		batch = batch[len(message):]
		op, f := message[n], fields(message[n+1:])
		if op != opPing {
			s.tally.news++
		}
		var err error
		switch {
		case decoded[op] || s.playing && decodedInPlay[op]:
			err = s.takeWhole(b, message)
		case op == opPing:
			s.send(b, wire.Pong{})
		case b.zone == nil:
		case op == opSteps:
			f.uint()
			s.sawSteps(b, f)
		case op == opAck:
			acked = f.uint()
		case b.zone.radius > 0:
			err = s.hearInSpace(b, op, f, message)
		case op == opBodyIn:
			s.sawBody(b, f.body())
		case op == opBodies:
			f.cell()
			for f.uint(); len(f) > 0; {
				s.sawBody(b, f.body())
			}
		case op == opTerrain && b.zone.chunks[grid.Chunk(f.cell())] == nil:
			err = s.takeWhole(b, message)
		case op == opThingIn:
			s.land.put(b.zone, f, s.now)
		case op == opGone:
			ref := f.uint()
			delete(b.zone.things, ref)
			s.sawEnd(b, ref)
		case op == opHurt:
			if ref, wound := f.uint(), f.uint(); wound == 100 {
				s.sawEnd(b, ref)
			}
		}
		if err != nil {
			return err
		}
	}
	// The step that an Ack answers may come after it in the batch.
	s.acked(b, acked)
	return nil
}

// sawSteps is the swarm's inner loop: in a crowd, every bot passes over every step.
func (s *Swarm) sawSteps(b *bot, moves []byte) {
	s.tally.stepBytes += len(moves)
	var move, shift uint32
	seen, own, watched := 0, b.ref, b.watching.move
	for _, part := range moves {
		move |= uint32(part&0x7f) << (shift & 31)
		if shift += 7; part >= 0x80 {
			continue
		}
		if move>>3 == own {
			b.cell = b.cell.Step(grid.Dir(move & 7))
		} else if move == watched && b.watching.by != nil {
			s.sighted(b)
		}
		move, shift, seen = 0, 0, seen+1
	}
	s.tally.seen += seen
}

func (s *Swarm) takeWhole(b *bot, message []byte) error {
	m, _, err := wire.FromServer(message)
	switch m := m.(type) {
	case wire.Goodbye:
		return goodbye(m)
	case wire.Welcome:
		*s.roster.session(b.index) = m.Resume
	case wire.Queued:
		return errQueued
	case wire.Enter:
		b.zone, b.ref, b.seq = s.land.zone(m), m.You, max(b.seq, m.Seq)
		b.flying, b.watching, b.goal, b.errand, b.pilot = step{}, step{}, nil, errand{}, pilot{}
	case wire.Terrain:
		b.zone.learn(m)
	case wire.Health:
		b.frozen = m.Frozen
	default:
		s.hearInPlay(b, m)
	}
	return err
}
