package sim

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// maxRange is the widest search for nearby things, in cells.
const maxRange = 32

const (
	errNoRoom   = Refusal("There is no room for more here.")
	errPastEdge = Refusal("That is past the edge of the world.")
)

// A filing is where the zone's indexes have an entity.
type filing struct {
	known bool
	// chunk is nil unless it is on a cell. index is its place in the chunk's things.
	chunk *chunk
	index int32
	cell  uint8
	solid bool
	// creature is false for one that is hidden.
	creature bool
	// trap means that stepping on it runs a handler.
	trap bool
}

// crowding counts what is on one cell.
type crowding struct {
	// things are all but characters, who may crowd a cell without limit.
	things, creatures, traps uint8
	// walls are solid objects; bodies are solid actors.
	walls  uint8
	bodies uint16
}

// file brings every index in line with an entity's state, after a change or its undoing.
func (z *Zone) file(e *Entity) {
	if e.exists != e.filed.known {
		if e.filed.known = e.exists; e.exists {
			z.entities[e.id] = e
		} else {
			delete(z.entities, e.id)
		}
	}
	z.fileTimers(e)
	z.turns.file(e)
	z.geometry.file(e)
}

func (z *Zone) fileCell(e *Entity) {
	f := &e.filed
	var to *chunk
	if e.exists && e.grounded {
		if to = f.chunk; to == nil || to.key != e.cell.Chunk() {
			to = z.need(e.cell.Chunk())
		}
	}
	if from := f.chunk; from != nil {
		from.crowding[f.cell].add(e, -1)
	}
	if to != f.chunk {
		e.shelve(to)
	}
	if to != nil {
		f.cell, f.solid = uint8(e.cell.Index()), e.Solid()
		f.creature, f.trap = e.actor != nil && !e.Hidden, e.actor == nil && z.rules.Has(HookStepOn, e.proto.Name)
		to.crowding[f.cell].add(e, 1)
	}
}

// shelve moves an entity to the things of another chunk, or of none.
func (e *Entity) shelve(to *chunk) {
	f := &e.filed
	if from := f.chunk; from != nil {
		last := from.things[len(from.things)-1]
		from.things[f.index], last.filed.index = last, f.index
		from.things[len(from.things)-1] = nil
		from.things = from.things[:len(from.things)-1]
	}
	if f.chunk = to; to != nil {
		f.index = int32(len(to.things))
		to.things = append(to.things, e)
		if !to.loaded() {
			to.outdated[e.id] = true
		}
	}
}

func (c *crowding) add(e *Entity, n int8) {
	if e.player == nil {
		c.things += uint8(n)
		if e.filed.creature {
			c.creatures += uint8(n)
		} else if e.filed.trap {
			c.traps += uint8(n)
		}
	}
	if e.filed.solid && e.actor != nil {
		c.bodies += uint16(n)
	} else if e.filed.solid {
		c.walls += uint8(n)
	}
}

// place puts an entity on top of whatever is at a place.
func (z *Zone) place(e *Entity, at content.Place) {
	z.lift(e)
	z.lastOrder++
	e.grounded, e.order = true, z.lastOrder
	z.geometry.put(e, at)
	z.file(e)
}

// lift takes an entity off its cell or out of its holder. It must be put somewhere, or dissolved.
func (z *Zone) lift(e *Entity) {
	z.edit(e, changedLook|changedPlace)
	if h := e.holder; h != nil {
		z.edit(h, e.slot.change())
		h.holds = slices.DeleteFunc(slices.Clone(h.holds), func(held *Entity) bool { return held == e })
	}
	e.grounded, e.holder, e.slot, e.course = false, nil, slot{}, nil
}

func (z *Zone) checkRoom(cell grid.Cell) error {
	if !z.land.Inside(cell) {
		return errPastEdge
	}
	c := z.chunks[cell.Chunk()]
	if c != nil && (c.crowding[cell.Index()].things >= maxCellThings || len(c.things) >= maxChunkThings) {
		return errNoRoom
	}
	return nil
}

// Open reports whether an actor can step onto a cell. Land that is not loaded is closed.
func (z *Zone) Open(cell grid.Cell) bool {
	c := z.chunks[cell.Chunk()]
	return c.bears(cell) && c.crowding[cell.Index()].bodies == 0
}

// bears reports whether an actor may be on a cell of the chunk, whoever else is.
func (c *chunk) bears(cell grid.Cell) bool {
	i := cell.Index()
	return c != nil && c.loaded() && c.flags[i]&wire.FlagBlocked == 0 && c.crowding[i].walls == 0
}

func (z *Zone) nearCell(centre grid.Cell, distance int32) []*Entity {
	return z.nearWhere(centre, distance, nil)
}

// nearWhere returns the things that wanted picks, which may be nil. It is asked in no order.
func (z *Zone) nearWhere(centre grid.Cell, distance int32, wanted func(*Entity) bool) []*Entity {
	distance = min(distance, maxRange)
	first := grid.Cell{X: centre.X - distance, Y: centre.Y - distance, Z: centre.Z}.Chunk()
	last := grid.Cell{X: centre.X + distance, Y: centre.Y + distance, Z: centre.Z}.Chunk()
	var found []*Entity
	for key := first; key.Y <= last.Y; key.Y++ {
		for key.X = first.X; key.X <= last.X; key.X++ {
			if c := z.chunks[key]; c != nil {
				z.Spend(1 + len(c.things)/64)
				for _, e := range c.things {
					if (wanted == nil || wanted(e)) && z.game.Moves.Distance(centre, e.cell) <= distance && !e.Hidden {
						found = append(found, e)
					}
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b *Entity) int {
		return cmp.Or(cmp.Compare(z.game.Moves.Distance(centre, a.cell), z.game.Moves.Distance(centre, b.cell)), byOrder(a, b))
	})
	return found
}

func byOrder(a, b *Entity) int { return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.id, b.id)) }

// rescue moves actors who arrived on a cell that cannot bear them to the nearest that can.
func (z *Zone) rescue() {
	waiting := z.stranded
	z.stranded = nil
	for _, e := range waiting {
		switch {
		case !e.exists || e.filed.chunk.bears(e.cell):
		case !e.filed.chunk.loaded() || !z.surroundingsLoaded(e.cell.Chunk()):
			z.stranded = append(z.stranded, e)
		default:
			z.moveToSafety(e)
		}
	}
}

func (z *Zone) surroundingsLoaded(centre grid.Chunk) bool {
	all := true
	for key := range around(centre) {
		all = z.need(key).loaded() && all
	}
	return all
}

func (z *Zone) moveToSafety(e *Entity) {
	to := content.Place{Zone: z.land.Name, Cell: e.actor.home}
	if cell, ok := z.nearestOpen(e.cell); ok {
		to.Cell = cell
	} else if e.player != nil {
		to = z.game.Start
	}
	if !z.Holds(to.Zone) || to.Cell != e.cell {
		z.transact(trigger{hookEngine, "rescue"}, nil, func() error { return z.Travel(e, to) })
	}
}

// nearestOpen looks as far as the chunks around a cell are sure to reach.
func (z *Zone) nearestOpen(from grid.Cell) (best grid.Cell, found bool) {
	var least int32
	for dy := int32(-grid.ChunkSize); dy <= grid.ChunkSize; dy++ {
		for dx := int32(-grid.ChunkSize); dx <= grid.ChunkSize; dx++ {
			cell := grid.Cell{X: from.X + dx, Y: from.Y + dy, Z: from.Z}
			if d := dx*dx + dy*dy; (!found || d < least) && z.Open(cell) && !z.leads(cell) {
				best, least, found = cell, d, true
			}
		}
	}
	return best, found
}

// leads reports whether a cell of a loaded chunk is stairs or a portal.
func (z *Zone) leads(cell grid.Cell) bool {
	return z.chunks[cell.Chunk()].flags[cell.Index()]&wire.FlagLeads != 0
}

// Solid reports whether the entity blocks the cell that it is on.
func (e *Entity) Solid() bool { return e.proto.States[e.stateIndex()].Solid && !e.Hidden }
