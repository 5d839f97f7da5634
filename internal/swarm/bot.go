//go:build !js

package swarm

import (
	"time"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// A bot is one player. It has at most one step in flight.
type bot struct {
	index    int
	link     link
	dialling bool
	// setOut is when it began to enter, until it has.
	setOut time.Time
	// partial is the start of a frame, and fragments that of a batch.
	partial, fragments []byte

	zone *zone
	ref  uint32
	// placed means that it has been shown its own body.
	placed, frozen bool
	cell           grid.Cell
	seq            uint32

	flying step
	// witness is a neighbour that times this bot's steps as another player sees them.
	witness  *bot
	watching step

	// goal and route are where it is going while the swarm spreads, and expected where its last step led.
	goal     *grid.Cell
	route    []grid.Dir
	expected grid.Cell
	detours  int

	errand errand
	pilot
}

// A step, or in space an order, has been sent and not yet seen. Its zero value is none.
type step struct {
	by   *bot
	seq  uint32
	move uint32
	from grid.Cell
	sent time.Time
}

func (s *Swarm) command(b *bot, c wire.Command) {
	b.seq++
	s.send(b, c.Numbered(b.seq))
}

func (s *Swarm) step(b *bot, d grid.Dir) {
	s.command(b, wire.Step{From: b.cell, Dir: d})
	b.flying = step{by: b, seq: b.seq, move: wire.PackMove(b.ref, d), from: b.cell, sent: s.now}
}

// stroll takes a step that stays in the bot's chunk. One that cannot be sent still counts as due.
func (s *Swarm) stroll(b *bot) {
	if b.frozen {
		return
	}
	if b.flying.by != nil || !b.placed {
		s.tally.due++
		return
	}
	first := grid.Dir(2 * s.dice.IntN(4))
	for turn := grid.Dir(0); turn < grid.Dirs; turn += 2 {
		d := (first + turn) % grid.Dirs
		if to := b.cell.Step(d); to.Chunk() == b.cell.Chunk() && b.zone.open(to) {
			s.tally.due++
			s.step(b, d)
			if w := b.witness; w != nil && w.watching.by == nil && w.placed && w.place() == b.place() {
				w.watching = b.flying
			}
			return
		}
	}
}

func (s *Swarm) acked(b *bot, seq uint32) {
	if b.flying.by == nil || seq < b.flying.seq {
		return
	}
	if b.zone.radius > 0 {
		s.answered(b)
		return
	}
	s.tally.own.add(s.now.Sub(b.flying.sent))
	if b.cell == b.flying.from {
		s.tally.blocked++
		if w := b.witness; w != nil && w.watching == b.flying {
			w.watching = step{}
		}
	}
	b.flying = step{}
}

func (s *Swarm) sighted(b *bot) {
	s.tally.others.add(s.now.Sub(b.watching.sent))
	b.watching = step{}
}

func (s *Swarm) sawBody(b *bot, body wire.Body) {
	if w := b.watching; w.by != nil && w.move>>3 == body.Ref && w.from != body.Cell {
		s.sighted(b)
	}
	if body.Ref != b.ref {
		return
	}
	if !b.setOut.IsZero() {
		// At exactly the game's pace, one late step would make every later one wait.
		s.pace = max(s.pace, time.Duration(body.Pace)*time.Millisecond*21/20)
	}
	b.cell = body.Cell
	s.arrive(b)
}

// arrive is told that a bot has been shown itself.
func (s *Swarm) arrive(b *bot) {
	if b.placed = true; !b.setOut.IsZero() {
		s.tally.entries.add(s.now.Sub(b.setOut))
		b.setOut = time.Time{}
	}
}

// A place is a chunk of one zone.
type place struct {
	zone  *zone
	chunk grid.Chunk
}

func (b *bot) place() place { return place{b.zone, b.cell.Chunk()} }

// neighbours groups the bots by chunk.
func (s *Swarm) neighbours() map[place][]*bot {
	groups := map[place][]*bot{}
	for _, b := range s.bots {
		if b.placed {
			groups[b.place()] = append(groups[b.place()], b)
		}
	}
	return groups
}

// pairUp has each bot watched by the next in its chunk.
func (s *Swarm) pairUp() {
	for _, group := range s.neighbours() {
		for i, b := range group {
			if b.witness = group[(i+1)%len(group)]; b.witness == b {
				b.witness = nil
			}
		}
	}
}
