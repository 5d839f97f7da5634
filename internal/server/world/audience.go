package world

import (
	"slices"

	"github.com/holm-engine/holm/internal/sim"
)

// A Receiver takes the wire messages meant for one link. It copies what it keeps.
type Receiver interface {
	comparable
	Receive(messages []byte)
}

// An Audience knows which of a gateway's links watch which areas of one zone, in
// each stream. Its zero value has nobody.
type Audience[R Receiver] struct {
	soft, held map[sim.Area][]watcher[R]
}

type watcher[R Receiver] struct {
	link     sim.Link
	receiver R
}

// Empty reports whether nobody watches anything.
func (a *Audience[R]) Empty() bool { return len(a.soft)+len(a.held) == 0 }

// Show hands a part out. find returns a link's receiver, or the zero value if the
// link is closed or belongs to another gateway.
func (a *Audience[R]) Show(part *sim.Part, held bool, find func(sim.Link) R) {
	if a.soft == nil {
		a.soft, a.held = map[sim.Area][]watcher[R]{}, map[sim.Area][]watcher[R]{}
	}
	areas := a.soft
	if held {
		areas = a.held
	}
	var nobody R
	for _, d := range part.Deltas {
		for _, w := range areas[d.Area] {
			w.receiver.Receive(d.Bytes)
		}
	}
	for _, l := range part.Letters {
		if r := find(l.Link); r != nobody {
			r.Receive(l.Bytes)
		}
	}
	for _, w := range part.Watches {
		r, list := find(w.Link), areas[w.Area]
		if r != nobody && len(w.Bytes) > 0 {
			r.Receive(w.Bytes)
		}
		if !w.On {
			list = slices.DeleteFunc(list, func(other watcher[R]) bool { return other.link == w.Link })
		} else if r != nobody {
			list = append(list, watcher[R]{w.Link, r})
		}
		if areas[w.Area] = list; len(list) == 0 {
			delete(areas, w.Area)
		}
	}
}
