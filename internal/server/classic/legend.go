//go:build !js

package classic

import (
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/grpg"
	"github.com/holm-engine/holm/internal/formats/grpg/ids"
	"github.com/holm-engine/holm/internal/grid"
)

// A legend says what the client's own files call a game's things. The client crashes
// on what they lack, so nothing is sent that the legend does not know. It never changes.
type legend struct {
	game  *content.Game
	table *ids.Table
	// zone is the one that the client has maps of, and refuge a cell of it for those who are elsewhere.
	zone   *content.Map
	refuge grid.Cell
	// protos has the game's indexes.
	protos []meaning
	// slots has the game's number for each of the client's, or -1.
	slots [allSlots]int
}

// A meaning is a prototype as the client knows it.
type meaning struct {
	*content.Proto
	known, look bool
	id          uint16
	// states counts those that it has textures for. It is 0 for an object that appears in no packet.
	states uint32
}

const allSlots = ids.BagSlots + len(ids.WornSlots)

func newLegend(game *content.Game, table *ids.Table) *legend {
	l := &legend{game: game, table: table, zone: game.Map(game.Start.Zone)}
	// Clients of an imported game have what grpg.toml lists. Those of any other have an export of it all.
	imported := slices.ContainsFunc(table.Tiles.All(), func(e ids.Entry) bool { return !e.Fresh })
	if m := game.Map(ids.Zone); imported && m != nil {
		l.zone = m
	}
	for _, p := range game.Protos {
		e, listed := table.Of(p.Kind).ByName(p.Name)
		m := meaning{Proto: p, id: e.ID, look: slices.Contains(game.Looks, p)}
		m.known = listed && (!imported || !e.Fresh) && (e.ID != 0 || p.Kind == catalog.Creature)
		if m.known && e.HasState() {
			if m.states = uint32(len(e.Textures)); m.states == 0 {
				m.states = uint32(len(p.States))
			}
		}
		l.protos = append(l.protos, m)
	}
	for i := range l.slots {
		l.slots[i] = slotNumber(game, i)
	}
	l.refuge = l.firstCell()
	return l
}

func slotNumber(game *content.Game, slot int) int {
	if slot < min(ids.BagSlots, game.BagSlots) {
		return slot
	}
	if slot >= ids.BagSlots {
		if i := slices.Index(game.WornSlots, ids.WornSlots[slot-ids.BagSlots]); i >= 0 {
			return game.BagSlots + i
		}
	}
	return -1
}

func (l *legend) firstCell() grid.Cell {
	first := grid.Cell{X: math.MaxInt32, Y: math.MaxInt32}
	for k := range l.zone.Chunks {
		if c := k.Cell(0); l.shows(c) && (c.Y < first.Y || c.Y == first.Y && c.X < first.X) {
			first = c
		}
	}
	return first
}

// shows reports whether the client has a map with that cell of the zone.
func (l *legend) shows(c grid.Cell) bool {
	k := c.Chunk()
	return k.Z == 0 && min(k.X, k.Y) >= 0 && max(k.X, k.Y) <= grpg.MaxChunk && l.zone.Chunks[k] != nil
}

// objects lists a chunk's objects with state. The client draws from its own maps, so
// these are the authored ones, whatever has been spawned or removed since.
func (l *legend) objects(k grid.Chunk) (objects []object) {
	authored := l.zone.Chunks[k]
	if authored == nil {
		return nil
	}
	for _, p := range authored.Placements {
		if m := &l.protos[p.Proto.Index]; m.states > 0 {
			objects = slices.DeleteFunc(objects, func(under object) bool { return under.cell == p.Cell })
			objects = append(objects, object{meaning: m, cell: p.Cell})
		}
	}
	return objects
}
