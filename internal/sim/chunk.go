package sim

import (
	"iter"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// unloadAfter is how long a chunk stays loaded with nobody near.
const unloadAfter = 30 * second

// A chunk is asked for, then loaded, and unloaded once nobody has been near for
// a while and all that happened in it has been saved.
type chunk struct {
	// What a step needs comes first, to lie in few lines of the cache.
	key grid.Chunk
	// near counts the characters whose view includes it. Its creatures sleep while it is 0.
	near int
	// touched is the last tick that changed an entity in it.
	touched uint64
	// outdated is nil once it has loaded. Until then it holds the entities about
	// which the load on its way may be wrong, because they were in memory meanwhile.
	outdated map[ID]bool
	picture

	// retilings are how its layers differ from the map's.
	retilings []Retiling
	// generated is set in an endless map, and lies beneath what the map draws.
	generated *Terrain
	layers    []*[grid.ChunkCells]catalog.TileRef
	flags     [grid.ChunkCells]uint8
	crowding  [grid.ChunkCells]crowding
	// things are in no order that anything may depend on.
	things []*Entity

	// waiting holds those who are to see it when it loads.
	waiting []*Entity
	// letters wait for it to load, as do all messages to a star system.
	letters []Message
	// idleSince is when near became 0.
	idleSince Time
	// stirredUntil is how long a script nearby keeps its thinking creatures awake.
	stirredUntil Time
	queued       bool
	// closing means that it only waits to be saved. Its timers are put off, as they would keep it loaded.
	closing bool
}

type idleChunk struct {
	chunk   *chunk
	checkAt Time
}

func (c *chunk) loaded() bool { return c.outdated == nil }

// around yields a chunk and its eight neighbours.
func around(centre grid.Chunk) iter.Seq[grid.Chunk] {
	return func(yield func(grid.Chunk) bool) {
		for i := range int32(9) {
			if !yield(grid.Chunk{X: centre.X + i%3 - 1, Y: centre.Y + i/3 - 1, Z: centre.Z}) {
				return
			}
		}
	}
}

// need returns a chunk, and asks for it to be loaded if it is new.
func (z *Zone) need(key grid.Chunk) *chunk {
	c := z.chunks[key]
	if c == nil {
		c = &chunk{key: key, outdated: map[ID]bool{}}
		z.chunks[key] = c
		z.pending.requests = append(z.pending.requests, c)
		z.rest(c)
	}
	return c
}

func (z *Zone) requestChunks() {
	for _, c := range z.pending.requests {
		request := ChunkRequest{Chunk: c.key}
		for _, p := range z.placementsIn(c.key) {
			if id := z.placementID(p); z.entities[id] != nil {
				c.outdated[id] = true // it has wandered to another chunk
			} else {
				request.IDs = append(request.IDs, id)
			}
		}
		z.out.Chunks = append(z.out.Chunks, request)
	}
	z.pending.requests = z.pending.requests[:0]
}

// install fills a chunk from its map and from what was saved, or has it wait to be generated.
func (z *Zone) install(l LoadedChunk) {
	switch c := z.chunks[l.Chunk]; {
	case c == nil || c.loaded():
	case z.unmade(l):
		z.toMake.push(l)
	default:
		z.fill(c, l.Records)
	}
}

func (z *Zone) fill(c *chunk, records []Record) {
	outdated := c.outdated
	c.outdated = nil
	z.populate(c, records, outdated)
	z.geometry.installed(c)
	for _, e := range c.waiting {
		z.mark(e, changedView)
	}
	c.waiting = nil
	z.rouse(c)
	for _, m := range c.letters {
		z.receive(m)
	}
	c.letters = nil
}

// checkFooting has the tick rescue any actor in a chunk whose cell does not bear it.
func (z *Zone) checkFooting(c *chunk) {
	for _, e := range c.things {
		if e.actor != nil && !e.Hidden && !c.bears(e.cell) {
			z.stranded = append(z.stranded, e)
		}
	}
	slices.SortFunc(z.stranded, byOrder)
}

// survey works out a chunk's ground.
func (z *Zone) survey(c *chunk) {
	c.layers = z.layersOf(c)
	c.terrainKey, c.thingsKey = nil, nil
	for i := range c.flags {
		blocked, climb := z.footing(c, i)
		c.flags[i] = 0
		if blocked || !z.land.Inside(c.key.Cell(i)) {
			c.flags[i] |= wire.FlagBlocked
		}
		if _, portal := z.land.Portals[c.key.Cell(i)]; portal || climb != 0 {
			c.flags[i] |= wire.FlagLeads
		}
	}
}

// footing reads the tiles of one cell.
func (z *Zone) footing(c *chunk, cell int) (blocked bool, climb int32) {
	empty := true
	for i, layer := range c.layers {
		if layer == nil || layer[cell].Index() == 0 {
			continue
		}
		empty = false
		if tile := z.game.Tiles[layer[cell].Index()]; !z.game.Catalog.Zones[z.land.Index].Layers[i].Above {
			blocked = blocked && !tile.Bridge || tile.Solid
			if tile.Climb != 0 {
				climb = tile.Climb
			}
		}
	}
	return blocked || empty, climb
}

// beyond returns where stepping on a cell that leads elsewhere takes one.
func (z *Zone) beyond(cell grid.Cell) content.Place {
	if place, ok := z.land.Portals[cell]; ok {
		return place
	}
	_, climb := z.footing(z.chunks[cell.Chunk()], cell.Index())
	cell.Z += climb
	return content.Place{Zone: z.land.Name, Cell: cell}
}

// rouse starts the brains of a chunk that someone has come near.
func (z *Zone) rouse(c *chunk) {
	if c.closing {
		c.closing = false
		for _, e := range slices.SortedFunc(slices.Values(c.things), byOrder) {
			z.awaken(e)
		}
	}
	for _, e := range c.things {
		if e.actor != nil && c.near > 0 && !e.scheduled {
			z.actors.set(e, z.now)
		}
	}
}

// rest starts the wait for a chunk's unloading.
func (z *Zone) rest(c *chunk) {
	c.idleSince = z.now
	if !c.queued {
		c.queued = true
		z.idle.push(idleChunk{c, z.now + unloadAfter})
	}
}

func (z *Zone) unloadIdle() {
	for z.idle.len() > 0 && z.idle.first().checkAt <= z.now {
		c := z.idle.pop().chunk
		idle := c.near == 0 && c.loaded() && z.now >= c.idleSince+unloadAfter
		c.closing = idle && z.space == nil && z.land.Name != Shared
		switch {
		case c.near > 0:
			c.queued = false
		case !idle || z.committed < c.touched+z.ticks(saveWithin):
			z.idle.push(idleChunk{c, z.now + unloadAfter})
		case z.saveDrifted(c):
			c.touched = z.tick
			z.idle.push(idleChunk{c, z.now + unloadAfter})
		default:
			things := slices.SortedFunc(slices.Values(c.things), byOrder)
			for _, e := range things {
				z.refs.release(e, z.tick)
				z.forget(e)
			}
			delete(z.chunks, c.key)
		}
	}
}

// forget takes an entity and what it holds out of memory. The store keeps them.
func (z *Zone) forget(e *Entity) {
	for _, held := range e.holds {
		z.forget(held)
	}
	e.exists, e.unsaved = false, false
	z.file(e)
	e.scheduled = false
}
