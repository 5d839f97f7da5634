//go:build !js

package swarm

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// A role is what a kind of thing means to a bot.
type role uint8

const (
	ignored role = iota
	obstacle
	foe
	item
	// remains are objects that can be stood on, of which a fresh one may hold loot.
	remains
)

// land is all that any bot has seen.
type land struct {
	moves grid.Moves
	// roles is indexed by prototype.
	roles []role
	zones map[visit]*zone
	kinds []catalog.Zone
}

type visit struct {
	zone  uint32
	visit uint64
}

type zone struct {
	// radius is a star system's, and 0 for a map.
	radius int64
	chunks map[grid.Chunk]*chunk
	things map[uint32]thing
}

type chunk struct {
	// flags is not zero where a bot should not step: stairs and portals would part it from the rest.
	flags [grid.ChunkCells]uint8
	// refs may list things that have since left.
	refs []uint32
}

type thing struct {
	ref   uint32
	role  role
	cell  grid.Cell
	since time.Time
}

func newLand(c *catalog.Catalog) *land {
	l := &land{moves: c.Moves, roles: make([]role, len(c.Protos)), zones: map[visit]*zone{}, kinds: c.Zones}
	for i, p := range c.Protos {
		switch {
		case p.Kind == catalog.Item:
			l.roles[i] = item
		case p.Kind == catalog.Object && slices.ContainsFunc(p.States, func(s catalog.State) bool { return s.Solid }):
			l.roles[i] = obstacle
		case p.Kind == catalog.Object:
			l.roles[i] = remains
		case !slices.Contains(c.Looks, i):
			l.roles[i] = foe
		}
	}
	return l
}

func (l *land) zone(m wire.Enter) *zone {
	key := visit{m.Zone, m.Visit}
	if l.zones[key] == nil {
		l.zones[key] = &zone{chunks: map[grid.Chunk]*chunk{}, things: map[uint32]thing{}}
		if m.Zone < uint32(len(l.kinds)) {
			l.zones[key].radius = min(int64(l.kinds[m.Zone].Radius)*flight.Unit, flight.MaxRadius)
		}
	}
	return l.zones[key]
}

// put takes the fields of a ThingIn.
func (l *land) put(z *zone, f fields, now time.Time) {
	ref, proto := f.uint(), f.uint()
	if proto >= uint32(len(l.roles)) || l.roles[proto] == ignored {
		return
	}
	t := thing{ref: ref, role: l.roles[proto], cell: f.cell(), since: now}
	switch c := z.chunks[t.cell.Chunk()]; {
	case c == nil:
	case t.role == obstacle:
		c.flags[t.cell.Index()] |= wire.FlagBlocked
	default:
		z.things[ref] = t
		if !slices.Contains(c.refs, ref) {
			c.refs = append(z.prune(t.cell.Chunk()), ref)
		}
	}
}

// prune returns the refs of the things that are still in a chunk.
func (z *zone) prune(key grid.Chunk) []uint32 {
	c := z.chunks[key]
	if c == nil {
		return nil
	}
	c.refs = slices.DeleteFunc(c.refs, func(ref uint32) bool {
		t, ok := z.things[ref]
		return !ok || t.cell.Chunk() != key
	})
	return c.refs
}

func (z *zone) learn(m wire.Terrain) {
	if c := (&chunk{}); wire.UnpackRuns(m.Flags, &c.flags) {
		z.chunks[m.Chunk] = c
	}
}

func (z *zone) open(cell grid.Cell) bool {
	c := z.chunks[cell.Chunk()]
	return c != nil && c.flags[cell.Index()] == 0
}
