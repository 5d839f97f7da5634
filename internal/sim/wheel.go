package sim

import (
	"cmp"
	"slices"
)

// wheelTicks is how far ahead an actor is planned. One that is due later wakes for nothing meanwhile.
const wheelTicks = 128

// A wheel holds the actors that are due in each coming tick. Unlike a heap it touches
// no actor but the one that is being planned, which matters once they outgrow the cache.
type wheel struct {
	tickLength Time
	// next is the time of the tick that will take slots[first].
	next  Time
	first int
	// An entry is out of date unless its actor is still due then.
	slots [wheelTicks][]appointment
	spare [][]appointment
}

// set makes an actor due at that time, whenever it was due before.
func (w *wheel) set(e *Entity, due Time) {
	due = min(due, w.next+(wheelTicks-1)*w.tickLength)
	if e.scheduled && e.dueAt == due {
		return
	}
	e.scheduled, e.dueAt = true, due
	ahead := max(due-w.next+w.tickLength-1, 0) / w.tickLength
	slot := &w.slots[(w.first+int(ahead))%wheelTicks]
	if n := len(w.spare); *slot == nil && n > 0 {
		*slot, w.spare = w.spare[n-1], w.spare[:n-1]
	}
	*slot = append(*slot, appointment{due, e.id, e})
}

// take appends this tick's actors by when they were due and then by id, so that the
// order does not depend on how they were planned.
func (w *wheel) take(awake []*Entity) []*Entity {
	due := w.slots[w.first]
	slices.SortFunc(due, func(a, b appointment) int {
		if a.due != b.due {
			return cmp.Compare(a.due, b.due)
		}
		return cmp.Compare(a.id, b.id)
	})
	for _, ap := range due {
		if e := ap.entity; e.scheduled && e.dueAt == ap.due {
			e.scheduled = false
			awake = append(awake, e)
		}
	}
	if clear(due); due != nil {
		w.spare = append(w.spare, due[:0])
	}
	w.slots[w.first], w.first, w.next = nil, (w.first+1)%wheelTicks, w.next+w.tickLength
	return awake
}
