package sim

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/holm-engine/holm/internal/grid"
)

// The land around scripted persons stays loaded. The zone saves where that is, and so loads it again
// after a restart. Of its creatures, only those that think and are close by are awake.

const (
	// keptLand is the zone's own component that lists the chunks.
	keptLand  = "engine.kept"
	keepEvery = 5 * second
	// A turn wakes the chunks within stirCells, until stirLasts after the next is due.
	stirCells = grid.ChunkSize / 2
	stirLasts = 3 * second
)

// stir wakes the creatures that think near a cell. Those that only wander could do nothing to a script.
func (z *Zone) stir(at grid.Cell) {
	for i := range int32(4) {
		c := z.chunks[grid.Cell{X: at.X + (i%2*2-1)*stirCells, Y: at.Y + (i/2*2-1)*stirCells, Z: at.Z}.Chunk()]
		if c == nil || c.closing {
			continue
		}
		asleep := c.stirredUntil <= z.now
		if c.stirredUntil = z.now + z.rules.turns.Every + stirLasts; !asleep {
			continue
		}
		for _, e := range c.things {
			if e.actor != nil && !e.scheduled && z.minded(e) {
				z.actors.set(e, z.now)
			}
		}
	}
}

func (z *Zone) landAround(centre grid.Chunk) bool {
	for key := range around(centre) {
		if c := z.chunks[key]; c == nil || !c.loaded() {
			return false
		}
	}
	return true
}

func (z *Zone) keepLand() {
	t := &z.turns
	starting := len(z.chunks) == 0 && z.Component(z.self, keptLand, false) != nil
	if !z.hasTurns() || !starting && !t.grew && z.now%keepEvery >= z.tickLength {
		return
	}
	z.closeAccounts()
	var before [][3]int32
	if saved := z.Component(z.self, keptLand, false); saved != nil {
		_ = json.Unmarshal(saved.Data, &before) // what cannot be read is listed again once it has loaded
	}
	wanted := map[grid.Chunk]bool{}
	for _, e := range t.persons {
		if e.exists && e.Scripted && e.grounded {
			wanted[e.cell.Chunk()] = true
		}
	}
	// Those that were kept come first, so that at the limit a newcomer displaces nobody.
	var kept, added [][3]int32
	for _, at := range before {
		key := grid.Chunk{X: at[0], Y: at[1], Z: at[2]}
		if c := z.chunks[key]; wanted[key] || c == nil || !c.loaded() {
			kept = append(kept, at)
		}
		delete(wanted, key)
	}
	for key := range wanted {
		added = append(added, [3]int32{key.X, key.Y, key.Z})
	}
	slices.SortFunc(added, func(a, b [3]int32) int {
		return cmp.Or(cmp.Compare(a[2], b[2]), cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0]))
	})
	kept = append(kept, added...)
	kept = kept[:min(len(kept), z.rules.turns.Places)]

	for _, at := range kept {
		for key := range around(grid.Chunk{X: at[0], Y: at[1], Z: at[2]}) {
			c := z.need(key)
			if c.closing {
				z.rouse(c)
			}
			z.rest(c)
		}
	}
	if !slices.Equal(kept, before) {
		list := Component{Name: keptLand}
		if len(kept) > 0 {
			list.Data, _ = json.Marshal(kept) // numbers always encode
		}
		z.transact(trigger{hookEngine, "kept land"}, nil, func() error { z.SetComponent(z.self, list, true); return nil })
	}
}
