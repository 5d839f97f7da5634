package sim

const (
	// Actors get the refs below this, so that a step fits in three bytes.
	firstThingRef = 1 << 18
	// refRest is how many ticks after its end has been saved a ref is kept out of
	// use, so that a late command cannot hit another thing.
	refRest = 1024
)

// refs are the short numbers by which clients know what stands on the ground.
type refs struct {
	entities       map[uint32]*Entity
	actors, things refPool
}

type refPool struct {
	next  uint32
	freed fifo[freedRef]
}

type freedRef struct {
	ref  uint32
	tick uint64
}

func newRefs() refs {
	return refs{entities: map[uint32]*Entity{}, actors: refPool{next: 1}, things: refPool{next: firstThingRef}}
}

// ref returns the ref of an entity on the ground. Each gets one when it loads or is
// first shown, watched or not, so that refs do not depend on who watches.
func (z *Zone) ref(e *Entity) uint32 {
	if e.shown.ref != 0 {
		return e.shown.ref
	}
	pool := &z.refs.actors
	rested := func() bool { return pool.freed.len() > 0 && pool.freed.first().tick+refRest <= z.committed }
	if e.actor == nil || pool.next == firstThingRef && !rested() {
		pool = &z.refs.things
	}
	if rested() {
		e.shown.ref = pool.freed.pop().ref
	} else {
		e.shown.ref = pool.next
		pool.next++
	}
	z.refs.entities[e.shown.ref] = e
	return e.shown.ref
}

func (r *refs) release(e *Entity, tick uint64) {
	ref := e.shown.ref
	if ref == 0 {
		return
	}
	pool := &r.things
	if ref < firstThingRef {
		pool = &r.actors
	}
	pool.freed.push(freedRef{ref, tick})
	delete(r.entities, ref)
	e.shown.ref = 0
}
