//go:build !js

package swarm

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// A load in space is held if 99% of the orders bring a new path within courseWithin.
	// Up to one in mostUnmoved may instead be refused, as when the foe has just died.
	courseWithin = 50 * time.Millisecond
	mostUnmoved  = 10
	// orderEvery is the time between a ship's orders.
	orderEvery = time.Second
	// roam is how far from its home a ship flies, and fightFor how many orders it gives before it picks another foe.
	roam     = 30 * flight.Unit
	fightFor = 10
	maxFoes  = 16
)

// A pilot is what a bot knows in a star system.
type pilot struct {
	// steered is set when a batch has brought it a new path, and resting while its ship has no order.
	steered, resting bool
	// path is the message with its own latest path, which first came at pathAt.
	path     []byte
	pathAt   time.Time
	contacts map[uint32]bool
	// foes are some of those on its radar. It fights target for another orders.
	foes   []uint32
	target uint32
	orders int
}

// Berth returns the home of one of a number of ships in a system of a radius. Homes lie evenly, as a sunflower's seeds do.
func Berth(ship, ships int, radius int64) flight.Point {
	const goldenAngle = 1_640_531_527
	out := math.Sqrt((float64(ship) + 0.5) / float64(ships))
	return flight.Polar(flight.Angle(ship)*goldenAngle, int64(out*float64(radius)*0.9))
}

func (s *Swarm) inSpace() bool {
	return slices.ContainsFunc(s.bots, func(b *bot) bool { return b.placed && b.zone.radius > 0 })
}

// Suits returns an error if a scenario cannot be played where the bots have entered.
func (s *Swarm) Suits(scenario Scenario) error {
	switch space := s.inSpace(); {
	case space && (scenario == Town || scenario == Crowd || scenario == Play):
		return fmt.Errorf("the players of %q are in a star system, where they cannot walk; use --scenario %s", s.title, Space)
	case !space && scenario == Space && s.present() > 0:
		return fmt.Errorf("the players of %q are on a map, where they cannot fly; use --scenario %s", s.title, Play)
	}
	return nil
}

// scatter flies the ships to their homes.
func (s *Swarm) scatter(ctx context.Context, within time.Duration) error {
	sent := map[*bot]bool{}
	return s.takeTurns(ctx, s.rounds(within), func(b *bot) {
		if b.placed && !sent[b] {
			sent[b], b.resting = true, false
			s.give(b, wire.Fly{Order: wire.OrderTo, To: Berth(b.index, len(s.bots), b.zone.radius)})
		}
	}, func() bool {
		flying := 0
		for _, b := range s.bots {
			if b.placed && (!sent[b] || !b.resting) {
				flying++
			}
		}
		s.tell("Flying to their places: %d of %d still on the way", flying, len(s.bots))
		return flying == 0
	})
}

func (s *Swarm) give(b *bot, order wire.Fly) {
	s.command(b, order)
	b.flying = step{by: b, seq: b.seq, sent: s.now}
}

// fly is a ship's turn. It attacks a foe if it sees one, and every other order is then to circle it.
func (s *Swarm) fly(b *bot) {
	if b.frozen {
		s.command(b, wire.Say{Text: "/respawn"})
		return
	}
	if s.tally.due++; b.flying.by != nil || !b.placed {
		return
	}
	if b.orders--; (b.target == 0 || b.orders <= 0) && len(b.foes) > 0 {
		b.target, b.orders = b.foes[s.dice.IntN(len(b.foes))], fightFor
		s.command(b, wire.Act{Target: b.target})
	}
	if b.target != 0 && b.orders%2 == 0 {
		s.give(b, wire.Fly{Order: wire.OrderOrbit, Target: b.target, Distance: 5*flight.Unit + s.dice.Uint32N(5*flight.Unit)})
		return
	}
	to := Berth(b.index, len(s.bots), b.zone.radius).Add(flight.Polar(flight.Angle(s.dice.Uint32()), s.dice.Int64N(roam)))
	s.give(b, wire.Fly{Order: wire.OrderTo, To: to.Clamp(b.zone.radius - flight.Unit)})
}

// answered is told that a ship's order has been dealt with, at the end of that batch.
func (s *Swarm) answered(b *bot) {
	if b.steered {
		// The path may have come ahead of the answer, but not ahead of the order.
		took := b.pathAt.Sub(b.flying.sent)
		if took <= 0 {
			took = s.now.Sub(b.flying.sent)
		}
		s.tally.own.add(took)
	} else {
		s.tally.blocked++
		b.resting = true
	}
	b.flying = step{}
}

var (
	opContact, opCourse, opLost = number(wire.Contact{}), number(wire.Course{}), number(wire.Lost{})
	opHelm, opEffect            = number(wire.Helm{}), number(wire.Effect{})
)

func (s *Swarm) hearInSpace(b *bot, op byte, f fields, message []byte) error {
	switch first := f.uint(); op {
	case opCourse:
		if first == b.ref {
			if b.steered = true; !bytes.Equal(message, b.path) {
				b.path, b.pathAt = append(b.path[:0], message...), s.now
			}
		}
		s.tally.seen++
		s.tally.stepBytes += len(message)
	case opContact:
		return s.sawContact(b, first, f.uint(), message)
	case opLost:
		delete(b.contacts, first)
		b.forget(first)
	case opHurt:
		if f.uint() == 100 {
			if first == b.target {
				s.tally.Fights++
			}
			b.forget(first)
		}
	case opHelm:
		b.resting = wire.Order(first) == wire.OrderStop
	case opEffect:
		f.cell()
		f.cell()
		if _, _, source := f.uint(), f.uint(), f.uint(); source == b.ref {
			s.tally.Shots++
		}
	}
	return nil
}

func (s *Swarm) sawContact(b *bot, ref, proto uint32, message []byte) error {
	if ref == b.ref {
		s.arrive(b)
		s.pace, b.steered, b.pathAt = orderEvery, true, s.now
		return nil
	}
	if b.contacts == nil {
		b.contacts = map[uint32]bool{}
	}
	b.contacts[ref] = true
	if proto >= uint32(len(s.land.roles)) || s.land.roles[proto] != foe || len(b.foes) == maxFoes || slices.Contains(b.foes, ref) {
		return nil
	}
	m, _, err := wire.FromServer(message)
	// What is smaller than a ship is a missile.
	if c, ok := m.(wire.Contact); ok && c.Radius >= flight.Unit && c.Wound < 100 {
		b.foes = append(b.foes, ref)
	}
	return err
}

func (p *pilot) forget(ref uint32) {
	if p.foes = slices.DeleteFunc(p.foes, func(foe uint32) bool { return foe == ref }); p.target == ref {
		p.target = 0
	}
}

// fillSpace puts right the parts of a report that differ in space.
func (s *Swarm) fillSpace(r *Report) {
	t, contacts := s.tally, 0
	for _, b := range s.bots {
		contacts += len(b.contacts)
	}
	prompt, due := t.own.under(courseWithin), t.due-t.blocked
	r.InSpace, r.PerChunk, r.Chunks = true, 0, 0
	r.Contacts, r.OnTime = ratio(contacts, s.present()), 100*ratio(prompt, due)
	inTime := due > 0 && prompt*100 >= due*99 && t.blocked*mostUnmoved <= t.due
	r.Held = t.dropped+t.refused == 0 && (inTime || !r.walks())
}
