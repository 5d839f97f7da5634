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

// viewOf returns the view of a character or a possessed person, and the link that watches it, if any.
func viewOf(e *Entity) (*view, Link) {
	switch {
	case e.possessor != nil:
		return &e.possessor.player.afar, e.possessor.player.link
	case e.player.puppet != nil:
		return &e.player.view, 0
	}
	return &e.player.view, e.player.link
}

func (z *Zone) updateView(e *Entity) {
	p, link := viewOf(e)
	if !p.centred(e.cell) {
		z.recentre(e)
	} else if e.changed&changedView == 0 {
		return
	}
	for i := range p.sights {
		if s := &p.sights[i]; link != 0 && !s.sent && s.chunk.loaded() {
			soft, held := z.keyframes(s.chunk)
			z.watch(link, s, true, soft, held)
		}
	}
}

func (z *Zone) recentre(e *Entity) {
	p, link := viewOf(e)
	old := p.sights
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
			z.watch(link, s, false, wire.DropBodies{Chunk: s.chunk.key}.Append(nil), wire.DropTerrain{Chunk: s.chunk.key}.Append(nil))
		}
		z.turnFrom(s.chunk)
	}
}

// dropView stops a view that no link watches from keeping its land awake.
func (z *Zone) dropView(e *Entity) {
	v, _ := viewOf(e)
	for _, s := range v.sights {
		s.chunk.waiting = slices.DeleteFunc(s.chunk.waiting, func(w *Entity) bool { return w == e })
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
	sights := p.sights
	if p.puppet != nil {
		sights = p.afar.sights
	}
	for i := range sights {
		if s := &sights[i]; s.sent {
			z.watch(p.link, s, false, nil, nil)
		}
	}
	z.out.Held.Watches = append(z.out.Held.Watches, Watch{Link: p.link, Area: Everywhere})
}
