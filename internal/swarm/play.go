//go:build !js

package swarm

import (
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// errandEvery is the average number of steps that a playing bot takes between errands.
const errandEvery = 16

type task uint8

const (
	strolling task = iota
	fighting
	// searching looks for what a foe left, and looting empties it.
	searching
	looting
	// dropping puts an item down, so that picking can be timed without a walk.
	dropping
	picking
	// offering and accepting are the two halves of a trade.
	offering
	accepting
	resting
)

// An errand is what a playing bot is doing in place of walking, and what it needs to know for that.
type errand struct {
	task   task
	target uint32
	// began is when the task did, and until when it is given up.
	began, until time.Time
	window       *wire.Panel
	bag          []wire.Item
	carried      uint64
}

func (s *Swarm) begin(b *bot, t task, lasts time.Duration) {
	b.errand.task, b.errand.began, b.errand.until = t, s.now, s.now.Add(lasts)
}

// play is a bot's turn in the play scenario.
func (s *Swarm) play(b *bot) {
	e := &b.errand
	switch {
	case !b.placed || b.flying.by != nil:
		s.stroll(b)
	case b.frozen:
		if s.dice.IntN(errandEvery) == 0 {
			s.command(b, wire.Say{Text: "/respawn"})
		}
	case e.task != strolling && s.now.Before(e.until):
		s.pursue(b)
	case e.window != nil:
		s.command(b, wire.ClosePanel{Panel: e.window.Name})
		e.task, e.window = strolling, nil
	default:
		if e.task = strolling; s.dice.IntN(errandEvery) > 0 || !s.setOut(b) {
			s.stroll(b)
		}
	}
}

// setOut starts an errand, and reports false if it cannot be run here.
func (s *Swarm) setOut(b *bot) bool {
	e := &b.errand
	switch s.dice.IntN(4) {
	case 0:
		if t, ok := s.find(b, func(t thing) bool { return t.role == foe }); ok {
			s.command(b, wire.Act{Target: t.ref})
			s.begin(b, fighting, 8*time.Second)
			e.target = t.ref
		}
	case 1:
		if len(e.bag) > 0 {
			s.command(b, wire.DropItem{Item: e.bag[0].ID, Count: 1})
			s.begin(b, dropping, 2*time.Second)
		} else if t, ok := s.find(b, func(t thing) bool { return t.role == item }); ok {
			s.command(b, wire.Act{Target: t.ref})
			s.begin(b, resting, 3*time.Second)
		}
	case 2:
		s.askToTrade(b)
	default:
		s.command(b, wire.Say{Channel: wire.ChannelLocal, Text: "Has anyone seen the way to the market?"})
		s.tally.Lines++
		return true
	}
	return e.task != strolling
}

func (s *Swarm) askToTrade(b *bot) {
	// Witnesses form a ring of the bots in a chunk.
	for other, tries := b.witness, 0; other != nil && other != b && tries < 10; other, tries = other.witness, tries+1 {
		if other.placed && other.zone == b.zone && other.errand.task == strolling && s.land.moves.Distance(b.cell, other.cell) <= 2 {
			s.command(b, wire.Act{Target: other.ref, Action: "trade.ask"})
			s.begin(b, offering, 3*time.Second)
			s.begin(other, offering, 3*time.Second)
			return
		}
	}
}

// find returns any one of the things in a bot's chunk that fit.
func (s *Swarm) find(b *bot, fits func(thing) bool) (found thing, ok bool) {
	n := 0
	for _, ref := range b.zone.prune(b.cell.Chunk()) {
		if t := b.zone.things[ref]; fits(t) {
			if n++; s.dice.IntN(n) == 0 {
				found = t
			}
		}
	}
	return found, n > 0
}

// pursue goes on with an errand. It knows the windows of the stock rule packs by their buttons.
func (s *Swarm) pursue(b *bot) {
	e := &b.errand
	button := func(label string) bool {
		return s.press(b, func(w wire.Widget) bool { return w.Form == wire.FormButton && w.Text == label })
	}
	switch e.task {
	case searching:
		fresh := func(t thing) bool {
			return t.role == remains && s.now.Sub(t.since) < time.Second && grid.Eight.Distance(b.cell, t.cell) <= 1
		}
		if t, ok := s.find(b, fresh); ok {
			s.command(b, wire.Act{Target: t.ref})
			s.begin(b, looting, time.Second)
		}
	case looting:
		if button("Take all") {
			s.tally.Loots++
			s.begin(b, resting, s.pace)
		}
	case dropping:
		// The wait lets the drop's recoil pass, which is the game's time and not the server's.
		if t, ok := s.find(b, func(t thing) bool { return t.role == item && t.cell == b.cell }); ok && s.now.Sub(e.began) > 3*s.pace/2 {
			s.command(b, wire.Use{Target: t.ref})
			s.begin(b, picking, 5*time.Second)
		}
	case offering:
		if e.window != nil && !button("Trade") {
			s.press(b, func(w wire.Widget) bool { return w.Form == wire.FormSlot && w.Key != 0 })
			e.task = accepting
		}
	case accepting:
		button("Accept")
	}
}

// press presses the first widget that fits, and forgets the window until it is drawn again.
func (s *Swarm) press(b *bot, fits func(wire.Widget) bool) bool {
	window := b.errand.window
	if window == nil {
		return false
	}
	i := slices.IndexFunc(window.Widgets, fits)
	if i >= 0 {
		s.command(b, wire.Press{Panel: window.Name, Key: window.Widgets[i].Key})
		b.errand.window = nil
	}
	return i >= 0
}

// sawEnd is told that a thing has died or gone.
func (s *Swarm) sawEnd(b *bot, ref uint32) {
	if b.errand.task == fighting && b.errand.target == ref {
		s.tally.Fights++
		s.begin(b, searching, 3*s.pace)
	}
}

func (s *Swarm) hearInPlay(b *bot, m wire.Message) {
	e := &b.errand
	switch m := m.(type) {
	case wire.Bag:
		before := e.carried
		e.bag, e.carried = m.Items, 0
		for _, held := range m.Items {
			e.carried += uint64(held.Count)
		}
		if e.task == picking && e.carried > before {
			s.tally.pickups.add(s.now.Sub(e.began))
			s.begin(b, resting, s.pace)
		}
	case wire.Panel:
		if m.Anchor == wire.AnchorWindow {
			e.window = &m
		}
	case wire.PanelEnd:
		if e.window != nil && e.window.Name == m.Name {
			e.window = nil
		}
	case wire.Notice:
		if e.task == accepting && strings.HasPrefix(m.Text, "You trade with ") {
			s.tally.Trades++
			e.task = strolling
		} else if m.Tone == wire.ToneRefusal {
			e.task = strolling
		}
	}
}
