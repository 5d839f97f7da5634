package sim

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// A save holds only how a placement differs from its map, under an id that the
// map implies. So an author can move, change or remove it in a running world.

// An Origin says which placement a record belongs to.
type Origin struct {
	Name string `json:"name,omitempty"`
	// Cell is where the map had it when the record was written.
	Cell Spot `json:"cell"`
}

func (z *Zone) placementsIn(key grid.Chunk) []*content.Placement {
	if authored := z.land.Chunks[key]; authored != nil {
		return authored.Placements
	}
	return nil
}

func (z *Zone) placementID(p *content.Placement) ID {
	return placementID(z.land.Name, p.Proto.Name, Origin{p.ID, spotOf(p.Cell)})
}

func placementID(zone, proto string, o Origin) ID {
	key := []byte(zone + "\x00" + proto + "\x00" + o.Name + "\x00")
	if o.Name == "" {
		for _, n := range o.Cell {
			key = binary.BigEndian.AppendUint32(key, uint32(n))
		}
	}
	return hashedID(key)
}

func hashedID(key []byte) ID {
	h := fnv.New64a()
	h.Write(key)
	return ID(h.Sum64())&(placementBit-1) | placementBit
}

// Placed returns the entity that the map names so, if it is loaded and still exists, or nil.
func (z *Zone) Placed(name string) *Entity {
	if p := z.land.Named[name]; p != nil {
		return z.entities[z.placementID(p)]
	}
	return nil
}

// placementOf returns the placement that a record belongs to, or nil if the map no longer has it.
func (z *Zone) placementOf(r *Record) *content.Placement {
	candidates := z.placementsIn(r.Origin.Cell.Cell().Chunk())
	if r.Origin.Name != "" {
		candidates = []*content.Placement{z.land.Named[r.Origin.Name]}
	}
	i := slices.IndexFunc(candidates, func(p *content.Placement) bool {
		return p != nil && p.Proto.Name == r.Proto && (p.ID != "" || spotOf(p.Cell) == r.Origin.Cell) && z.placementID(p) == r.ID
	})
	if i < 0 {
		return nil
	}
	return candidates[i]
}

// populate brings a chunk's entities into memory. A record whose prototype or
// placement is gone stays in the store untouched, and returns when they do.
func (z *Zone) populate(c *chunk, records []Record, outdated map[ID]bool) {
	saved := make(map[ID]bool, len(records))
	for i := range records {
		r := &records[i]
		saved[r.ID] = true
		if r.Proto == "" {
			c.retilings, c.generated = r.Tiles, cmp.Or(r.Terrain, c.generated)
			continue
		}
		if r.Gone || outdated[r.ID] || z.entities[r.ID] != nil {
			continue
		}
		e, moved := z.revive(r)
		if e != nil && z.geometry.chunkOf(e.cell) == c.key {
			z.settle(e)
			if moved {
				z.mark(e, changedData)
			}
		}
	}
	z.grow(c)
	for i, p := range z.placementsIn(c.key) {
		if id := z.placementID(p); !saved[id] && !outdated[id] && z.entities[id] == nil {
			e := z.authored(id, p)
			e.order = uint64(i)
			z.settle(e)
		}
	}
}

// revive makes the entity of a record that stands on a cell. moved reports that
// the author has moved its placement, and that it has followed.
func (z *Zone) revive(r *Record) (e *Entity, moved bool) {
	if r.Player != nil {
		return z.bodyOf(r), false
	}
	if r.Origin == nil {
		if proto := z.protoOf(r); proto != nil {
			e = z.restore(z.newEntity(r.ID, proto), r)
		}
		return e, false
	}
	p := z.placementOf(r)
	if p == nil {
		return nil, false
	}
	e = z.restore(z.authored(r.ID, p), r)
	if moved = r.Origin.Cell != spotOf(p.Cell); moved {
		e.cell, e.course = p.Cell, nil
	}
	return e, moved
}

func (z *Zone) authored(id ID, p *content.Placement) *Entity {
	e := z.newEntity(id, p.Proto)
	e.origin, e.cell, e.facing, e.title, e.vars = p, p.Cell, p.Facing, p.Title, p.Vars
	e.stateName = p.Proto.States[p.State].Name
	if e.isItem() {
		e.count = p.Count
	}
	if e.actor != nil {
		e.actor.home, e.actor.wander = p.Cell, p.Wander
	}
	return e
}

// settle brings a loaded entity into the zone. Nobody watches its chunk yet, so nobody is told.
func (z *Zone) settle(e *Entity) {
	e.grounded = true
	z.unpack(e)
	z.geometry.adopt(e)
	z.awaken(e)
	if z.geometry.reveal(e); e.player == nil && z.rules.Has(HookAppear, e.proto.Name) {
		z.reactions.push(reaction{e, HookAppear})
	}
}

// awaken enters an entity and what it holds in the indexes.
func (z *Zone) awaken(e *Entity) {
	e.exists = true
	z.file(e)
	z.noteArrears(e)
	for _, held := range e.holds {
		z.awaken(held)
	}
}
