package remote

import "iter"

// A roster lists what is in view, since a frame goes through it all and maps are slow to walk.
// Whatever adds, replaces or removes a thing or a body clears fresh.
type roster struct {
	fresh bool
	// usable holds those of the actors that can be talked to.
	actors, usable []actor
	fixtures       []*Thing
}

type actor struct {
	thing *Thing
	body  *Body
}

func (w *World) listed() *roster {
	r := &w.roster
	if r.fresh {
		return r
	}
	*r = roster{true, r.actors[:0], r.usable[:0], r.fixtures[:0]}
	for ref, thing := range w.things {
		if body := w.bodies[ref]; body != nil {
			if r.actors = append(r.actors, actor{thing, body}); thing.Usable {
				r.usable = append(r.usable, actor{thing, body})
			}
		}
		if stacked(thing) {
			r.fixtures = append(r.fixtures, thing)
		}
	}
	return r
}

// Actors yields every actor that can be shown, the player too, in no order.
func (w *World) Actors() iter.Seq2[*Thing, *Body] {
	return func(yield func(*Thing, *Body) bool) {
		for _, a := range w.listed().actors {
			if !yield(a.thing, a.body) {
				return
			}
		}
	}
}

// Fixtures returns the objects and items in view, in no order.
func (w *World) Fixtures() []*Thing { return w.listed().fixtures }
