package sim

import "github.com/holm-engine/holm/internal/grid"

// A Fate is what happened to some of a stack. Its text is part of the save format.
type Fate string

// The fates. Other is the stack that a part was split from, or that gave to the one it joined.
const (
	Made      Fate = "made"
	Split     Fate = "split"
	Joined    Fate = "joined"
	Moved     Fate = "moved"
	Posted    Fate = "posted"
	Destroyed Fate = "destroyed"
)

// A Trace is a line of an item's history. Nothing in the zone depends on it.
type Trace struct {
	Fate        Fate
	Item, Other ID
	Proto       string
	Count       int64
	// Holder has the stack afterwards, at Cell. It has no id if the stack is on the ground.
	Holder Party
	Cell   grid.Cell
	// Cause is the handler, and By the actor for whom it ran.
	Cause string
	By    Party
}

// A Party is an entity as a history names it.
type Party struct {
	ID    ID
	Title string
}

type pendingTrace struct {
	Trace
	item *Entity
}

func (z *Zone) trace(fate Fate, item *Entity, other ID, count int64) {
	t := pendingTrace{Trace{Fate: fate, Item: item.id, Other: other, Proto: item.proto.Name, Count: count}, item}
	t.locate(item)
	z.pending.traces = append(z.pending.traces, t)
}

func (t *Trace) locate(item *Entity) {
	root := item.root()
	if t.Holder, t.Cell = (Party{}), root.Cell(); root != item {
		t.Holder = Party{root.id, root.Title()}
	}
}

// traceAll traces a stack and all that lies in it.
func (z *Zone) traceAll(fate Fate, item *Entity) {
	z.trace(fate, item, 0, item.count)
	for _, held := range item.holds {
		z.traceAll(fate, held)
	}
}

// keepTraces completes those of a handler that succeeded, and adds one for each stack that changed hands.
func (z *Zone) keepTraces(first int, by *Entity) {
	for i := range z.journal.edits {
		ed := &z.journal.edits[i]
		e, was := ed.entity, &ed.before
		if !e.isItem() || e.tracedIn == z.journal.turn {
			continue
		}
		// Its first edit holds how the handler found it.
		e.tracedIn = z.journal.turn
		kept := was.holder == e.holder || was.holder != nil && was.holder.root() == e.root()
		if was.exists && e.exists && !kept {
			z.traceAll(Moved, e)
		}
	}
	traces := z.pending.traces[first:]
	if len(traces) == 0 {
		return
	}
	n, cause := 0, z.journal.handler.String()
	for _, t := range traces {
		if t.Cause = cause; by != nil {
			t.By = Party{by.id, by.Title()}
		}
		if t.item.exists {
			t.locate(t.item)
		}
		if n == 0 || !traces[n-1].absorb(t) {
			traces[n] = t
			n++
		}
	}
	clear(traces[n:])
	z.pending.traces = z.pending.traces[:first+n]
}

// absorb makes one line of a stack's making and its end, if it existed only to be added or used up.
func (t *pendingTrace) absorb(next pendingTrace) bool {
	switch {
	case t.Count != next.Count || t.item.exists:
		return false
	case t.Fate == Made && next.Fate == Joined && next.Other == t.Item:
		next.Fate, next.Other = Made, 0
	case t.Fate == Split && next.Fate == Joined && next.Other == t.Item:
		next.Other = t.Other
	case t.Fate == Split && next.Fate == Destroyed && next.Item == t.Item:
		next.Item, next.Holder, next.Cell = t.Other, t.Holder, t.Cell
	default:
		return false
	}
	*t = next
	return true
}

func (z *Zone) emitTraces() {
	for _, t := range z.pending.traces {
		c := z.lasting()
		c.Traces = append(c.Traces, t.Trace)
	}
	clear(z.pending.traces)
	z.pending.traces = z.pending.traces[:0]
}
