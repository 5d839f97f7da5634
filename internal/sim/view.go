package sim

import (
	"slices"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// A view is the 3×3 chunks that a character keeps awake and its link watches.
type view struct {
	centre grid.Chunk
	sights []sight
}

type sight struct {
	chunk *chunk
	// sent means that the link has had the chunk's keyframes.
	sent bool
}

// centred reports whether a cell is in the view's middle chunk or just outside it.
// The slack keeps one who paces along a border from being sent the same chunks again.
func (v *view) centred(cell grid.Cell) bool {
	corner := v.centre.Cell(0)
	dx, dy := cell.X-corner.X, cell.Y-corner.Y
	return len(v.sights) > 0 && cell.Z == corner.Z && -1 <= dx && dx <= grid.ChunkSize && -1 <= dy && dy <= grid.ChunkSize
}

func (z *Zone) updateView(e *Entity) {
	p := e.player
	if !p.centred(e.cell) {
		z.recentre(e)
	} else if e.changed&changedView == 0 {
		return
	}
	for i := range p.sights {
		if s := &p.sights[i]; p.link != 0 && !s.sent && s.chunk.loaded() {
			soft, held := z.keyframes(s.chunk)
			z.watch(p.link, s, true, soft, held)
		}
	}
}

func (z *Zone) recentre(e *Entity) {
	p, old := e.player, e.player.sights
	p.centre, p.sights = e.cell.Chunk(), make([]sight, 0, 9)
	for key := range around(p.centre) {
		if i := slices.IndexFunc(old, func(s sight) bool { return s.chunk.key == key }); i >= 0 {
			p.sights, old = append(p.sights, old[i]), slices.Delete(old, i, i+1)
			continue
		}
		c := z.need(key)
		p.sights = append(p.sights, sight{chunk: c})
		if !c.loaded() {
			c.waiting = append(c.waiting, e)
		}
		if c.near++; c.near == 1 {
			z.rouse(c)
		}
	}
	for i := range old {
		s := &old[i]
		if s.sent {
			z.watch(p.link, s, false, wire.DropBodies{Chunk: s.chunk.key}.Append(nil), wire.DropTerrain{Chunk: s.chunk.key}.Append(nil))
		}
		z.turnFrom(s.chunk)
	}
}

func (z *Zone) turnFrom(c *chunk) {
	if c.near--; c.near == 0 {
		z.rest(c)
	}
}

func (z *Zone) watch(link Link, s *sight, on bool, soft, held []byte) {
	if s.sent = on; on {
		s.chunk.watchers++
	} else {
		s.chunk.watchers--
	}
	z.out.Soft.Watches = append(z.out.Soft.Watches, Watch{link, s.chunk.key, on, soft})
	z.out.Held.Watches = append(z.out.Held.Watches, Watch{link, s.chunk.key, on, held})
}

// closeView ends all that a link watches. Its client is not told, since it is gone
// or will be sent Enter.
func (z *Zone) closeView(p *player) {
	for i := range p.sights {
		if s := &p.sights[i]; s.sent {
			z.watch(p.link, s, false, nil, nil)
		}
	}
	z.out.Held.Watches = append(z.out.Held.Watches, Watch{Link: p.link, Area: Everywhere})
}
