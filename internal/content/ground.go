package content

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
)

// A stair is a cell that was given a tile that climbs.
type stair struct {
	cell grid.Cell
	tile *Tile
	at   Source
	// column is 0 in a map that has no rows of text.
	column int
}

// tiles yields a cell's tiles from the bottom up, each with its layer.
func (z *zoneFile) tiles(c grid.Cell) iter.Seq2[catalog.Layer, *Tile] {
	return func(yield func(catalog.Layer, *Tile) bool) {
		chunk := z.Chunks[c.Chunk()]
		if chunk == nil {
			return
		}
		for i, cells := range chunk.Layers {
			if cells != nil && cells[c.Index()] != 0 && !yield(z.look.Layers[i], z.game.Tiles[cells[c.Index()].Index()]) {
				return
			}
		}
	}
}

func (z *zoneFile) hasGround(c grid.Cell) bool {
	for range z.tiles(c) {
		return true
	}
	return false
}

// obstacle says why nobody can ever stand on a cell, or returns "". A door, which can open, is no obstacle.
func (z *zoneFile) obstacle(c grid.Cell) string {
	switch bare := !z.hasGround(c); {
	case z.Endless != nil && !z.Inside(c):
		return "past the edge of the world"
	case bare && z.Endless != nil:
		return ""
	case bare:
		return "off the map"
	}
	var wall *Tile
	for layer, tile := range z.tiles(c) {
		if !layer.Above && tile.Bridge {
			wall = nil
		} else if !layer.Above && tile.Solid && wall == nil {
			wall = tile
		}
	}
	if wall != nil {
		return "inside the solid tile " + wall.Name
	}
	placements := z.Chunks[c.Chunk()].Placements
	first, _ := slices.BinarySearchFunc(placements, c.Index(), func(p *Placement, index int) int { return p.Cell.Index() - index })
	for _, p := range placements[first:min(len(placements), first+maxThingsPerCell)] {
		opens := slices.ContainsFunc(p.Proto.States, func(s catalog.State) bool { return !s.Solid })
		if p.Cell == c && p.Proto.Kind == catalog.Object && !opens {
			return "inside the solid object " + p.Proto.Name
		}
	}
	return ""
}

func (z *zoneFile) sortedChunks() []grid.Chunk {
	return slices.SortedFunc(maps.Keys(z.Chunks), func(a, b grid.Chunk) int {
		return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
	})
}

// checkPlacements sorts each chunk's things by cell, and checks those of each cell.
func (z *zoneFile) checkPlacements() {
	for _, at := range z.sortedChunks() {
		rest := z.Chunks[at].Placements
		slices.SortStableFunc(rest, func(a, b *Placement) int { return a.Cell.Index() - b.Cell.Index() })
		for len(rest) > 0 {
			n := 1
			for n < len(rest) && rest[n].Cell == rest[0].Cell {
				n++
			}
			z.checkPile(rest[:n])
			rest = rest[n:]
		}
	}
}

func (z *zoneFile) checkPile(pile []*Placement) {
	if len(pile) > maxThingsPerCell {
		z.problems.add(pile[maxThingsPerCell].Source, "%v holds %d things; keep to %d on a cell", pile[0].Cell, len(pile), maxThingsPerCell)
		return
	}
	for i, p := range pile {
		twin := slices.IndexFunc(pile[:i], func(q *Placement) bool { return q.Proto == p.Proto && q.ID == "" })
		if p.ID == "" && twin >= 0 {
			z.problems.add(p.Source, "line %d already puts %s at %v; remove one, or give one an id", pile[twin].Source.Line, p.Proto.Name, p.Cell)
		}
		if p.Proto.Kind == catalog.Creature && !z.holed {
			if what := z.obstacle(p.Cell); what != "" {
				z.problems.add(p.Source, "%s at %v is %s; move it onto open ground", p.Proto.Name, p.Cell, what)
			}
		}
	}
}

func (z *zoneFile) checkStairs() {
	if z.holed {
		return
	}
	for _, s := range z.stairs {
		present := false
		for _, tile := range z.tiles(s.cell) {
			present = present || tile == s.tile
		}
		// A later block may have painted over it, and a portal on it leads elsewhere.
		if _, portal := z.Portals[s.cell]; portal || !present {
			continue
		}
		to := s.cell
		to.Z += s.tile.Climb
		if what := z.obstacle(to); what != "" {
			where := fmt.Sprint("at ", s.cell)
			if s.column > 0 {
				where = fmt.Sprint("in column ", s.column)
			}
			z.problems.add(s.at, "%s %s leads to %v, which is %s; put open ground there", s.tile.Name, where, to, what)
		}
	}
}
