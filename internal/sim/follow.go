package sim

import (
	"cmp"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// Those who follow one leader share one search, which spreads out from the leader
// only as far as the furthest of them. So a pack costs no more than one of its
// wolves, and a leader who is walled in costs next to nothing.

const (
	// fieldReach is how far from a leader its followers can find the way.
	fieldReach = 20
	fieldSide  = 2*fieldReach + 1
	// A follower that is near enough, or finds no way, looks again after restTicks.
	restTicks = 2
)

// A field is the number of steps to one cell from those around it, plus one. It is 0 where not yet known.
type field struct {
	centre grid.Cell
	steps  [fieldSide * fieldSide]uint16
	edge   fifo[grid.Cell]
}

// fields last for one tick's planning.
type fields struct {
	byCentre map[grid.Cell]*field
	spare    []*field
}

func (fs *fields) reset() {
	for _, f := range fs.byCentre {
		fs.spare = append(fs.spare, f)
	}
	clear(fs.byCentre)
}

func (fs *fields) around(centre grid.Cell) *field {
	f := fs.byCentre[centre]
	if f != nil {
		return f
	}
	if n := len(fs.spare); n > 0 {
		f, fs.spare = fs.spare[n-1], fs.spare[:n-1]
		clear(f.steps[:])
		f.edge.clear()
	} else {
		f = &field{}
	}
	f.centre, fs.byCentre[centre] = centre, f
	*f.at(centre) = 1
	f.edge.push(centre)
	return f
}

// at returns nil for a cell outside the field.
func (f *field) at(c grid.Cell) *uint16 {
	if grid.Eight.Distance(f.centre, c) > fieldReach {
		return nil
	}
	return &f.steps[(c.Y-f.centre.Y+fieldReach)*fieldSide+c.X-f.centre.X+fieldReach]
}

// spread fills a field until it has reached a cell or can go no further. It reports false if the tick's searching is spent.
func (z *Zone) spread(f *field, to grid.Cell) bool {
	for *f.at(to) == 0 && f.edge.len() > 0 {
		if z.searchLeft <= 0 {
			return false
		}
		z.searchLeft--
		from := f.edge.pop()
		for d := range grid.Dirs {
			next := from.Step(d)
			if n := f.at(next); z.game.Moves.Allows(d) && n != nil && *n == 0 &&
				z.chunks[next.Chunk()].bears(next) && (next == to || !z.leads(next)) &&
				(!d.Diagonal() || z.game.Moves.CanStep(from, d, z.open)) {
				*n = *f.at(from) + 1
				f.edge.push(next)
			}
		}
	}
	return true
}

// follow plans a step towards an actor's leader.
func (z *Zone) follow(e *Entity) {
	a, leader := e.actor, z.entities[e.actor.leader]
	if leader == nil || leader.seenIn() == nil || grid.Eight.Distance(e.cell, leader.cell) > fieldReach {
		a.stop()
		return
	}
	if z.game.Moves.Distance(e.cell, leader.cell) > a.within || !z.clearBetween(e.cell, leader.cell) {
		f := z.fields.around(leader.cell)
		if !z.spread(f, e.cell) {
			return
		}
		a.stepDir, a.planned = z.downhill(e, f)
	}
	if !a.planned {
		a.restAt = z.now + restTicks*z.tickLength
	}
}

// downhill returns a step that leads nearer a field's centre, the most direct first.
func (z *Zone) downhill(e *Entity, f *field) (grid.Dir, bool) {
	here, direct := *f.at(e.cell), z.game.Moves.Toward(e.cell, f.centre)
	for _, turn := range [...]grid.Dir{0, 1, 7, 2, 6, 3, 5, 4} {
		d := (direct + turn) % grid.Dirs
		next := e.cell.Step(d)
		if n := f.at(next); z.game.Moves.Allows(d) && n != nil && *n != 0 && *n < here && z.canStep(e, d) && !z.leads(next) {
			return d, true
		}
	}
	return 0, false
}

// seesCell reports whether nothing stands between two cells. It is the same both ways.
func (z *Zone) seesCell(a, b grid.Cell) bool {
	distance := grid.Eight.Distance(a, b)
	if distance > maxRange {
		return false
	}
	z.Spend(int(distance) / 4)
	return z.clearBetween(a, b)
}

func (z *Zone) clearBetween(a, b grid.Cell) bool {
	if b.X < a.X || b.X == a.X && b.Y < a.Y {
		a, b = b, a
	}
	n := grid.Eight.Distance(a, b)
	for i, last := int32(1), a; i <= n; i++ {
		// Adding n cells keeps the division away from negative numbers, which would round the other way.
		cell := grid.Cell{X: a.X + (2*i*(b.X-a.X)+n)/(2*n), Y: a.Y + (2*i*(b.Y-a.Y)+n+2*n*n)/(2*n) - n, Z: a.Z}
		if i < n && z.opaque(cell) || z.sealed(last, cell) {
			return false
		}
		last = cell
	}
	return true
}

// sealed reports whether two cells touch only at a corner where two walls meet.
func (z *Zone) sealed(a, b grid.Cell) bool {
	return grid.Eight.Distance(a, b) == 1 && a.X != b.X && a.Y != b.Y &&
		z.opaque(grid.Cell{X: a.X, Y: b.Y, Z: a.Z}) && z.opaque(grid.Cell{X: b.X, Y: a.Y, Z: a.Z})
}

func (z *Zone) opaque(cell grid.Cell) bool {
	c, i := z.chunks[cell.Chunk()], cell.Index()
	switch {
	case c == nil || !c.loaded() || c.crowding[i].walls > 0:
		return true
	case c.flags[i]&wire.FlagBlocked == 0:
		return false
	}
	for l, layer := range c.layers {
		if layer != nil && !z.game.Catalog.Zones[z.land.Index].Layers[l].Above {
			if tile := z.game.Tiles[layer[i].Index()]; tile != nil && tile.Solid && !z.rules.seeThrough[cmp.Or(tile.Is, tile)] {
				return true
			}
		}
	}
	return false
}
