package sim

import (
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// tiles is the geometry of a map.
type tiles struct{ z *Zone }

func (tiles) ready() bool                       { return true }
func (tiles) chunkOf(cell grid.Cell) grid.Chunk { return cell.Chunk() }
func (t tiles) surrounded(e *Entity) bool       { return t.z.surroundingsLoaded(e.cell.Chunk()) }
func (t tiles) file(e *Entity)                  { t.z.fileCell(e) }

func (t tiles) installed(c *chunk) {
	t.z.survey(c)
	t.z.checkFooting(c)
}

func (t tiles) put(e *Entity, at content.Place) {
	if e.cell = at.Cell; e.actor != nil && e.filed.chunk != nil {
		t.z.stranded = append(t.z.stranded, e)
	}
}

func (tiles) adopt(e *Entity) {
	e.course, e.Hidden = nil, e.Hidden && e.player == nil
}

func (t tiles) greet(e *Entity) { t.z.stranded = append(t.z.stranded, e) }
func (tiles) dismiss(*Entity)   {}
func (tiles) refit(*Entity)     {}

func (t tiles) placeOf(e *Entity) content.Place {
	return content.Place{Zone: t.z.land.Name, Cell: e.cell}
}

func (t tiles) checkRoom(at content.Place) error { return t.z.checkRoom(at.Cell) }
func (t tiles) bears(at content.Place) bool      { return t.z.Open(at.Cell) }

func (t tiles) distance(e *Entity, to content.Place) int32 {
	return t.z.game.Moves.Distance(e.cell, to.Cell)
}

func (t tiles) near(at content.Place, distance int32) []*Entity {
	return t.z.nearCell(at.Cell, distance)
}
func (t tiles) sees(e *Entity, at content.Place) bool { return t.z.seesCell(e.cell, at.Cell) }

func (t tiles) inSight(e, thing *Entity) bool {
	return thing.seenIn() != nil && !t.z.behind(thing) && grid.Eight.Distance(e.cell, thing.cell) <= sightRange
}

func (t tiles) checkReach(e, target *Entity) error {
	switch moves := t.z.game.Moves; {
	case target == nil || !target.exists || target.seenIn() == nil:
		return Refusal("That is no longer there.")
	case t.z.behind(target):
		return Refusal("Try again in a moment.")
	case moves.Distance(e.cell, target.cell) > target.proto.Reach, t.z.sealed(e.cell, target.cell):
		return errTooFar
	case target.cell != e.cell && !target.isItem() && moves.Toward(e.cell, target.cell) != e.facing:
		return Refusal("You are not facing that.")
	}
	return nil
}

func (tiles) begin()             {}
func (t tiles) planMoves()       { t.z.planSteps() }
func (t tiles) applyMoves()      { t.z.takeSteps() }
func (t tiles) stroll(e *Entity) { t.z.stroll(e) }
func (t tiles) show(e *Entity)   { t.z.show(e) }

func (t tiles) turn(e *Entity, d grid.Dir) error {
	if t.z.game.Moves.Allows(d) {
		t.z.Face(e, d)
		t.z.noteEdge(e)
	}
	return nil
}

func (t tiles) reveal(e *Entity) {
	if !e.Hidden {
		t.z.ref(e)
	}
	e.noteShown()
}

func (t tiles) spread(s *speech) {
	if s.chunk != nil && t.z.delta(s.chunk) {
		s.chunk.held = s.append(s.chunk.held)
	}
}

func (t tiles) look(e *Entity) { t.z.updateView(e) }
func (tiles) unlook(*Entity)   {}
func (tiles) closeFrame()      {}

func (t tiles) restoreView(e *Entity, s *seatSnapshot) {
	p, _ := viewOf(e)
	p.centre = s.Centre
	for key := range around(p.centre) {
		c, sent := t.z.chunks[key], s.Sent[len(p.sights)]
		p.sights = append(p.sights, sight{c, sent})
		if c.near++; sent {
			c.watchers++
		}
		if !c.loaded() {
			c.waiting = append(c.waiting, e)
		}
	}
}

func (t tiles) retell(e *Entity) {
	out := t.z.out
	v, link := viewOf(e)
	for _, s := range v.sights {
		if s.sent {
			soft, held := t.z.keyframes(s.chunk)
			out.Soft.Watches = append(out.Soft.Watches, Watch{link, s.chunk.key, true, soft})
			out.Held.Watches = append(out.Held.Watches, Watch{link, s.chunk.key, true, held})
		}
	}
}
