package remote

import "github.com/holm-engine/holm/internal/wire"

// A Subject is what an action is done to: a thing in view by its ref, or else a held item by its id.
type Subject struct {
	Ref  uint32
	Item uint64
}

// A Card is the game's answer to [World.Examine]. It never changes: a new one takes its place.
type Card struct {
	Of          Subject
	Title, Text string
	Actions     []wire.Action
}

// Examine asks for a subject's card. One that has gone by then gets none.
func (w *World) Examine(s Subject) bool { return w.send(wire.Examine{Target: s.Ref, Item: s.Item}) }

// Card returns the latest card, or nil.
func (w *World) Card() *Card { return w.card }

// Has reports whether a subject is still in view or held.
func (w *World) Has(s Subject) bool {
	_, held := w.Item(s.Item)
	return held || w.things[s.Ref] != nil
}

// Act does one of a card's actions, or with "" what a plain click does. It ends
// any walk, since the server walks the player there if the rules want that.
func (w *World) Act(s Subject, action string) bool {
	if s.Ref != 0 {
		w.Stop()
	}
	return w.send(wire.Act{Target: s.Ref, Item: s.Item, Action: action})
}

// GoAct does one of a card's actions, after walking up to its thing if the action asks for that.
func (w *World) GoAct(s Subject, a wire.Action) {
	if a.Approach && s.Ref != 0 && !w.InSpace() {
		w.aim(goal{kind: toUse, ref: s.Ref, action: a.Name})
	} else {
		w.Act(s, a.Name)
	}
}

// Select asks to make a thing the player's target, or none with 0.
func (w *World) Select(ref uint32) bool { return w.send(wire.Select{Target: ref}) }

// Target returns the player's target, or nil. A choice that the server has yet to answer counts.
func (w *World) Target() *Thing {
	ref := w.target
	for _, c := range w.out.pending {
		if c, ok := c.(wire.Select); ok {
			ref = c.Target
		}
	}
	return w.things[ref]
}
