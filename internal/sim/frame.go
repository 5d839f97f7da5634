package sim

import (
	"slices"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// A showing is an entity as its watchers last saw it.
type showing struct {
	// chunk is nil unless it was on the ground.
	chunk  *chunk
	ref    uint32
	cell   grid.Cell
	facing grid.Dir
	wound  uint32
}

// noteShown writes in place: a copy would wait on the stores before it, which miss the cache.
func (e *Entity) noteShown() {
	s := &e.shown
	s.chunk, s.cell, s.facing, s.wound = e.seenIn(), e.cell, e.facing, 0
	if e.actor != nil && e.hurt > 0 {
		s.wound = e.wound()
	}
}

// A picture is a chunk as it is sent.
type picture struct {
	// watchers counts the links that have had its keyframes.
	watchers int
	// These are this tick's delta.
	listed       bool
	steps, turns []uint32
	soft, held   []byte
	// The keyframes are nil when out of date. They are shared, and never written again.
	bodiesKey, terrainKey, thingsKey []byte
}

// emit turns the tick's changes into its frame and its rows.
func (z *Zone) emit(saveAll bool) {
	p := &z.pending
	z.emitTiles()
	for _, e := range p.changed {
		z.save(e)
		z.geometry.show(e)
	}
	if z.digest {
		z.emitDigests()
	}
	z.emitSpeech()
	z.emitDeltas()
	// Views come last, because a keyframe is the chunk as it stands after the tick.
	for _, e := range p.changed {
		if e.exists && (e.possessor != nil || e.player != nil && !e.player.away) {
			z.geometry.look(e)
			z.writeLetters(e)
		}
		e.changed = 0
	}
	z.geometry.closeFrame()
	clear(p.changed)
	p.changed = p.changed[:0]
	z.closeChanges(saveAll)
	z.requestChunks()
	z.out.Post, p.asks = p.asks, nil
	z.out.Ended = z.deserted()
}

// delta reports whether anyone watches a chunk, and if so lists it as changed.
func (z *Zone) delta(c *chunk) bool {
	if c.watchers > 0 && !c.listed {
		c.listed = true
		z.pending.chunks = append(z.pending.chunks, c)
	}
	return c.listed
}

// show tells the watchers of an entity's old and new chunk what became of it.
func (z *Zone) show(e *Entity) {
	was, to := e.shown, e.seenIn()
	if c := e.filed.chunk; e.Hidden && c != nil {
		c.touched = z.tick
	}
	for _, c := range [...]*chunk{was.chunk, to} {
		if c == nil {
			continue
		}
		if e.changed&(soft|durable) != 0 {
			c.touched = z.tick
		}
		if was.chunk != to || e.changed&changedLook != 0 {
			c.thingsKey = nil
		}
		if e.actor != nil && (was.chunk != to || e.changed&(changedPlace|changedHealth|changedPace) != 0) {
			c.bodiesKey = nil
		}
	}
	if was.chunk != nil && was.chunk != to && z.delta(was.chunk) {
		z.showLeaving(e, was.chunk)
	}
	if to == nil {
		z.refs.release(e, z.tick)
	} else if z.ref(e); e.changed&(changedPlace|changedLook|changedHealth|changedPace) != 0 && z.delta(to) {
		if was.chunk != to || e.changed&changedLook != 0 {
			to.held = wire.ThingIn{Thing: z.thing(e)}.Append(to.held)
		}
		if e.actor != nil {
			z.showMotion(e, was)
		}
	}
	e.noteShown()
}

func (z *Zone) showLeaving(e *Entity, from *chunk) {
	if e.seenIn() == nil {
		// A removal is durable, so even its body goes only once that is saved.
		from.held = wire.Gone{Ref: z.ref(e)}.Append(from.held)
		return
	}
	from.held = wire.ThingOut{Ref: z.ref(e), Chunk: from.key}.Append(from.held)
	if e.actor != nil {
		from.soft = wire.BodyOut{Ref: z.ref(e), Chunk: from.key}.Append(from.soft)
	}
}

func (z *Zone) showMotion(e *Entity, was showing) {
	c := e.filed.chunk
	stepped := was.chunk != nil && was.cell.Step(e.facing) == e.cell
	if e.changed&changedHealth != 0 && was.chunk == c && was.wound != e.wound() {
		c.soft = wire.Hurt{Ref: z.ref(e), Wound: e.wound()}.Append(c.soft)
	}
	switch {
	case was.chunk == c && stepped && e.changed&changedPace == 0:
		c.steps = append(c.steps, wire.PackMove(z.ref(e), e.facing))
	case was.chunk != c || was.cell != e.cell || e.changed&changedPace != 0:
		c.soft = wire.BodyIn{Body: z.body(e), Stepped: stepped}.Append(c.soft)
	case was.facing != e.facing:
		c.turns = append(c.turns, wire.PackMove(z.ref(e), e.facing))
	}
}

func (z *Zone) body(e *Entity) wire.Body {
	return wire.Body{Ref: z.ref(e), Cell: e.cell, Facing: e.facing, Pace: uint32(z.StepTime(e)), Wound: e.wound()}
}

func (z *Zone) thing(e *Entity) wire.Thing {
	t := wire.Thing{Ref: z.ref(e), Proto: uint32(e.proto.Index), Cell: e.cell, Value: uint32(e.stateIndex()), Name: e.title, Usable: z.usable(e)}
	if e.isItem() {
		t.Value = uint32(e.count)
	}
	if e.actor != nil {
		if e.Lying {
			t.Value = 1
		}
		// A cached keyframe outlives its actors' steps, so it must not say where they are.
		t.Cell = e.cell.Chunk().Cell(0)
		for _, name := range z.game.WornSlots {
			if worn := e.Worn(name); worn != nil {
				t.Worn = append(t.Worn, uint32(worn.proto.Index))
			}
		}
	}
	return t
}

func (z *Zone) emitDeltas() {
	out := z.out
	for _, c := range z.pending.chunks {
		if len(c.steps) > 0 {
			c.soft = wire.Steps{Moves: c.steps}.Append(c.soft)
		}
		if len(c.turns) > 0 {
			c.soft = wire.Turns{Moves: c.turns}.Append(c.soft)
		}
		out.addDelta(&out.Soft, c.key, c.soft)
		out.addDelta(&out.Held, c.key, c.held)
		c.listed, c.steps, c.turns, c.soft, c.held = false, c.steps[:0], c.turns[:0], c.soft[:0], c.held[:0]
	}
	clear(z.pending.chunks)
	z.pending.chunks = z.pending.chunks[:0]
}

func (o *Output) addDelta(p *Part, area Area, bytes []byte) {
	if start := len(o.arena); len(bytes) > 0 {
		o.arena = append(o.arena, bytes...)
		p.Deltas = append(p.Deltas, Delta{area, o.cut(start)})
	}
}

// keyframes returns a loaded chunk's motion and its state, whole.
func (z *Zone) keyframes(c *chunk) (soft, held []byte) {
	if c.bodiesKey != nil && c.thingsKey != nil {
		return c.bodiesKey, c.thingsKey
	}
	things := slices.DeleteFunc(slices.SortedFunc(slices.Values(c.things), byOrder), func(e *Entity) bool { return e.Hidden })
	if c.thingsKey == nil {
		c.thingsKey = slices.Clone(c.terrain())
		for _, e := range things {
			c.thingsKey = wire.ThingIn{Thing: z.thing(e)}.Append(c.thingsKey)
		}
	}
	if c.bodiesKey == nil {
		m := wire.Bodies{Chunk: c.key}
		for _, e := range things {
			if e.actor != nil {
				m.Bodies = append(m.Bodies, z.body(e))
			}
		}
		c.bodiesKey = m.Append(nil)
	}
	return c.bodiesKey, c.thingsKey
}

func (c *chunk) terrain() []byte {
	if c.terrainKey == nil {
		m := wire.Terrain{Chunk: c.key, Flags: wire.PackRuns(&c.flags)}
		for i, layer := range c.layers {
			if layer != nil {
				m.Layers = append(m.Layers, wire.Layer{Index: uint32(i), Tiles: wire.PackRuns(layer)})
			}
		}
		c.terrainKey = m.Append(nil)
	}
	return c.terrainKey
}
