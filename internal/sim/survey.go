package sim

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// Survey returns the things of a kind in a square, nearest first, if all of its land is loaded.
func (z *Zone) Survey(kind *content.Proto, centre grid.Cell, cells int32) ([]*Entity, error) {
	if z.space != nil {
		misuse("space has no land to survey")
	}
	cells = min(cells, maxRange)
	first := grid.Cell{X: max(centre.X-cells, -grid.MaxCoord), Y: max(centre.Y-cells, -grid.MaxCoord), Z: centre.Z}.Chunk()
	last := grid.Cell{X: min(centre.X+cells, grid.MaxCoord), Y: min(centre.Y+cells, grid.MaxCoord), Z: centre.Z}.Chunk()
	gap := func(e *Entity) int32 { return grid.Eight.Distance(centre, e.cell) }
	var found []*Entity
	for key := first; key.Y <= last.Y; key.Y++ {
		for key.X = first.X; key.X <= last.X; key.X++ {
			c := z.chunks[key]
			if c == nil || !c.loaded() {
				return nil, Refusal("The land around there is not loaded. Come nearer, or wait a moment.")
			}
			z.Spend(1 + len(c.things)/64)
			for _, e := range c.things {
				if e.proto == kind && !e.Hidden && gap(e) <= cells {
					found = append(found, e)
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b *Entity) int { return cmp.Or(cmp.Compare(gap(a), gap(b)), byOrder(a, b)) })
	return found, nil
}
