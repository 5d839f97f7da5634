//go:build !js

package classic

import (
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stock/grpg"
	"github.com/holm-engine/holm/internal/wire"
)

// A mirror is the chunks that any classic player watches, kept from the zone's frames.
type mirror struct {
	*legend
	chunks map[grid.Chunk]*chunk
	actors map[uint32]*actor
	// guide has the uid 1, as in GRPG. Every other NPC's is its ref plus 1.
	guide *actor
	// changed holds the chunks that have changed since the last flush.
	changed []*chunk
}

// A stream is one of the two in which a zone is sent: motion, and state once it is saved.
type stream int

const (
	motion stream = iota
	state
)

type chunk struct {
	key grid.Chunk
	// Each stream has its own watchers, and its own word on who is here.
	watchers [2]map[sim.Link]bool
	actors   [2][]*actor
	objects  []object
	flags    [grid.ChunkCells]uint8
	changed  bool
	scene
}

type object struct {
	*meaning
	cell grid.Cell
	// ref is 0 while the zone has no such thing there.
	ref          uint32
	state, shown uint8
}

// A role is how the client is shown an actor.
type role uint8

const (
	hidden role = iota
	asPlayer
	asNPC
)

type actor struct {
	ref    uint32
	in     [2]*chunk
	cell   grid.Cell
	facing grid.Dir
	// meaning is nil until the state stream has said what it is.
	meaning *meaning
	title   string
	role    role
	// player is set if it is played through this gateway.
	player *player
	// listed means that its chunk's Players packet had room for it.
	listed bool
}

func newMirror(l *legend) *mirror {
	return &mirror{legend: l, chunks: map[grid.Chunk]*chunk{}, actors: map[uint32]*actor{}}
}

// messages yields what a zone has encoded.
func messages(b []byte) func(yield func(wire.Message) bool) {
	return func(yield func(wire.Message) bool) {
		for len(b) > 0 {
			m, rest, err := wire.FromServer(b)
			if b = rest; err != nil || !yield(m) {
				return
			}
		}
	}
}

// watch starts or ends one link's view. Only a chunk's first watcher brings news of it.
func (m *mirror) watch(w sim.Watch, s stream) {
	c := m.chunks[w.Area]
	switch {
	case w.On:
		if c == nil {
			c = &chunk{key: w.Area, objects: m.objects(w.Area), watchers: [2]map[sim.Link]bool{{}, {}}}
			m.chunks[w.Area] = c
		}
		if c.watchers[s][w.Link] = true; len(c.watchers[s]) == 1 {
			m.apply(c, w.Bytes)
			m.change(c)
		}
	case c != nil:
		if delete(c.watchers[s], w.Link); len(c.watchers[s]) > 0 {
			return
		}
		for _, a := range slices.Clone(c.actors[s]) {
			m.put(a, s, nil)
		}
		if len(c.watchers[motion])+len(c.watchers[state]) == 0 {
			delete(m.chunks, c.key)
		}
	}
}

func (m *mirror) apply(c *chunk, frames []byte) {
	for msg := range messages(frames) {
		switch msg := msg.(type) {
		case wire.Steps:
			m.move(msg.Moves, true)
		case wire.Turns:
			m.move(msg.Moves, false)
		case wire.Bodies:
			for _, b := range msg.Bodies {
				m.place(c, b)
			}
		case wire.BodyIn:
			m.place(c, msg.Body)
		case wire.BodyOut:
			m.takeOut(c, msg.Ref, motion)
		case wire.Terrain:
			wire.UnpackRuns(msg.Flags, &c.flags)
		case wire.ThingIn:
			m.describe(c, msg.Thing)
		case wire.ThingOut:
			m.takeOut(c, msg.Ref, state)
		case wire.Gone:
			m.takeOut(c, msg.Ref, state)
			if a := m.actors[msg.Ref]; a != nil {
				m.put(a, motion, nil)
			}
		}
	}
}

func (m *mirror) move(moves []uint32, step bool) {
	for _, move := range moves {
		ref, d := wire.UnpackMove(move)
		if a := m.actors[ref]; a != nil {
			if a.facing = d; step {
				a.cell = a.cell.Step(d)
			}
			m.redraw(a)
		}
	}
}

func (m *mirror) place(c *chunk, b wire.Body) {
	a := m.actor(b.Ref)
	a.cell, a.facing = b.Cell, b.Facing
	m.put(a, motion, c)
}

func (m *mirror) describe(c *chunk, t wire.Thing) {
	meaning := &m.protos[t.Proto]
	if meaning.Kind == catalog.Creature {
		a := m.actor(t.Ref)
		a.meaning, a.title = meaning, t.Name
		m.put(a, state, c)
		m.cast(a)
	} else if o := c.objectAt(t.Cell); o != nil && o.meaning == meaning {
		o.ref, o.state = t.Ref, uint8(min(t.Value, o.states-1, 255))
		c.objectsStale = true
		m.change(c)
	}
}

func (c *chunk) objectAt(cell grid.Cell) *object {
	if i := slices.IndexFunc(c.objects, func(o object) bool { return o.cell == cell }); i >= 0 {
		return &c.objects[i]
	}
	return nil
}

// takeOut does nothing to one who is already known to be in another chunk.
func (m *mirror) takeOut(c *chunk, ref uint32, s stream) {
	if a := m.actors[ref]; a != nil && a.in[s] == c {
		m.put(a, s, nil)
	} else if i := slices.IndexFunc(c.objects, func(o object) bool { return o.ref == ref }); i >= 0 {
		c.objects[i].ref = 0
	}
}

func (m *mirror) actor(ref uint32) *actor {
	a := m.actors[ref]
	if a == nil {
		a = &actor{ref: ref}
		m.actors[ref] = a
	}
	return a
}

// put notes where one stream has an actor, which is nowhere if to is nil.
func (m *mirror) put(a *actor, s stream, to *chunk) {
	m.redraw(a)
	if from := a.in[s]; from != to {
		if from != nil {
			from.actors[s] = slices.DeleteFunc(from.actors[s], func(other *actor) bool { return other == a })
		}
		if a.in[s] = to; to != nil {
			to.actors[s] = append(to.actors[s], a)
		}
	}
	m.redraw(a)
	m.sweep(a)
}

func (m *mirror) sweep(a *actor) {
	if a.in[motion] == nil && a.in[state] == nil && a.player == nil {
		if delete(m.actors, a.ref); m.guide == a {
			m.guide = nil
		}
	}
}

// cast decides how an actor is shown. A character always has a title; a creature seldom has.
func (m *mirror) cast(a *actor) {
	m.redraw(a)
	switch {
	case a.meaning == nil:
	case a.player != nil || a.meaning.look && a.title != "":
		a.role = asPlayer
	case a.meaning.known:
		if a.role = asNPC; m.guide == nil && a.meaning.Name == grpg.Guide {
			m.guide = a
		}
	}
	m.redraw(a)
}

func (m *mirror) uid(a *actor) uint32 {
	if a == m.guide {
		return 1
	}
	return a.ref + 1
}

func (m *mirror) bind(p *player, ref uint32) {
	p.self = m.actor(ref)
	p.self.player = p
	m.cast(p.self)
}

func (m *mirror) unbind(p *player) {
	if a := p.self; a != nil && a.player == p {
		a.player = nil
		m.sweep(a)
	}
	p.self = nil
}

// redraw outdates the packet that shows an actor.
func (m *mirror) redraw(a *actor) {
	if c := a.in[motion]; c != nil && a.role != hidden {
		c.playersStale = c.playersStale || a.role == asPlayer
		c.npcsStale = c.npcsStale || a.role == asNPC
		m.change(c)
	}
}

func (m *mirror) change(c *chunk) {
	if !c.changed {
		c.changed = true
		m.changed = append(m.changed, c)
	}
}
