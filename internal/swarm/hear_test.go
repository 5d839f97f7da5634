//go:build !js

package swarm

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/gobwas/ws"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// The swarm reads the commonest messages in place, so this holds it to the real encoder.
func TestFramesAreReadWhereverTheyAreCut(t *testing.T) {
	const me = 300
	start := grid.Cell{X: -200, Y: 5, Z: -1}
	moves := make([]uint32, 100)
	for i := range moves {
		moves[i] = wire.PackMove(uint32(100*i), grid.Right)
	}
	bodies := wire.Bodies{Bodies: []wire.Body{{Ref: 1, Pace: 240, Wound: 50}, {Ref: me, Cell: start}}}
	stream := append(ws.MustCompileFrame(ws.NewBinaryFrame(bodies.Append(nil))),
		ws.MustCompileFrame(ws.NewBinaryFrame(wire.Steps{Moves: moves}.Append(wire.Ack{Seq: 7}.Append(nil))))...)
	dice := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		s, b := &Swarm{tally: &tally{}}, &bot{ref: me, zone: &zone{}}
		b.flying = step{by: b, seq: 7, from: start, sent: time.Now()}
		b.watching = step{by: &bot{}, move: moves[50], sent: time.Now()}
		for rest := stream; len(rest) > 0; {
			n := 1 + dice.IntN(min(len(rest), 40))
			s.receive(b, rest[:n])
			rest = rest[n:]
		}
		if got := s.tally; b.cell != start.Step(grid.Right) || got.seen != 100 || got.own.total != 1 || got.others.total != 1 || got.blocked != 0 {
			t.Fatalf("the bot is at %v, and saw %d steps, %d of its own and %d of its neighbour's", b.cell, got.seen, got.own.total, got.others.total)
		}
	}
}

func TestHeldNeeds99PercentInTime(t *testing.T) {
	for _, c := range []struct {
		late, unsent int
		neighbour    time.Duration
		held         bool
	}{{1, 0, 239, true}, {2, 0, 100, false}, {1, 1, 100, false}, {0, 0, 241, false}} {
		s, r := &Swarm{tally: &tally{due: 100}}, &Report{Scenario: Town}
		for i := range 100 - c.unsent {
			wait := 119 * time.Millisecond
			if i < c.late {
				wait = 121 * time.Millisecond
			}
			s.tally.own.add(wait)
			s.tally.others.add(c.neighbour * time.Millisecond)
		}
		if s.fill(r, time.Second); r.Held != c.held {
			t.Errorf("%+v gave %v", c, r)
		}
	}
}
