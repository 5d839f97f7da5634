package edit

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

// maxPreview is how many cells of a clip are shown before it is pasted.
const maxPreview = 4096

// A clip is a copy of part of a map, as the edit that would put it at (0, 0). It holds names, so it can go to another zone.
type clip struct {
	edit draft.Edit
	w, h int32
}

// within lists the things in an area.
func (e *Editor) within(a draft.Area) (things []draft.Mark) {
	for k := range a.Chunks {
		for _, m := range e.land.things[k] {
			if a.Has(m.At) {
				things = append(things, m)
			}
		}
	}
	return things
}

// copySelection copies the selected area's visible layers and things, or else the selected mark.
func (e *Editor) copySelection() bool {
	a, d := e.hand.selection, e.m.Doc
	m, single := e.selected()
	if single {
		a = m.Area()
	}
	var c clip
	take := func(m draft.Mark) {
		m.At = grid.Cell{X: m.At.X - a.At.X, Y: m.At.Y - a.At.Y}
		c.edit.Marks = append(c.edit.Marks, draft.Change{Now: &m})
	}
	switch c.w, c.h = a.W, a.H; {
	case single:
		take(m)
	case a.W == 0:
		e.tell(draft.Notice{Text: "Select something first: an area with M, or a thing with V."})
		return false
	case a.Size()*int64(len(d.Layers)) > draft.MaxCells:
		e.tell(draft.Notice{Text: fmt.Sprintf("A copy holds at most %d cells, over all layers. Select less.", draft.MaxCells), Bad: true})
		return false
	case slices.ContainsFunc(slices.Collect(a.Chunks), func(k grid.Chunk) bool { return !e.m.Loaded(k) }):
		e.tell(draft.Notice{Text: "That area is still being fetched. Try again in a moment."})
		return false
	default:
		for _, l := range d.Layers {
			if e.hidden[l.Name] {
				continue
			}
			before := len(c.edit.Paints)
			for at := range a.Cells {
				if name := d.At(l, at); name != "" {
					c.edit.Put(l.Name, name, grid.Cell{X: at.X - a.At.X, Y: at.Y - a.At.Y})
				}
			}
			if len(c.edit.Paints) > before {
				c.edit.Layers = append(c.edit.Layers, draft.Layer{Name: l.Name, Above: l.Above})
			}
		}
		for _, m := range e.within(a) {
			take(m)
		}
	}
	e.hand.clip = c
	e.tell(draft.Notice{Text: fmt.Sprintf("Copied %d × %d cells. Ctrl+V pastes.", a.W, a.H)})
	return true
}

func (e *Editor) deleteSelection() {
	if _, ok := e.selected(); ok {
		e.change(e.hand.held, nil)
	} else {
		e.applyOver(e.hand.selection, func(edit *draft.Edit, c grid.Cell) { e.erase(edit, c, true) })
	}
}

func (e *Editor) startPasting() {
	if e.hand.letGo(); e.hand.clip.w == 0 {
		e.tell(draft.Notice{Text: "Nothing has been copied."})
		return
	}
	e.hand.pasting = true
}

func (e *Editor) pasteArea() draft.Area {
	c, at := &e.hand.clip, e.view.cursor
	at.X, at.Y = at.X-c.w/2, at.Y-c.h/2
	return draft.Area{At: at, W: c.w, H: c.h}
}

// paste puts the clip down around the pointer. Its empty cells leave the map as it is.
func (e *Editor) paste() {
	c, to := &e.hand.clip, e.pasteArea().At
	var edit draft.Edit
	for _, l := range c.edit.Layers {
		if e.m.Doc.Layer(l.Name) == nil {
			edit.Layers = append(edit.Layers, l)
		}
	}
	for _, p := range c.edit.Paints {
		p.Runs = slices.Clone(p.Runs)
		for i, r := range p.Runs {
			p.Runs[i] = draft.Run{r[0] + to.X, r[1] + to.Y, to.Z, r[3]}
		}
		edit.Paints = append(edit.Paints, p)
	}
	// Ids and places are unique, so only what was cut keeps its name.
	taken := map[[2]string]bool{}
	for _, m := range e.m.Doc.Marks {
		taken[[2]string{string(m.Kind), m.Name}] = true
	}
	for _, change := range c.edit.Marks {
		m := *change.Now
		m.ID, m.At = e.hand.fresh(), grid.Cell{X: m.At.X + to.X, Y: m.At.Y + to.Y, Z: to.Z}
		switch clashes := taken[[2]string{string(m.Kind), m.Name}]; {
		case clashes && m.Kind == draft.Thing:
			m.Name = ""
		case clashes && m.Kind == draft.Place:
			m.Name = e.unusedName(m.Name)
		}
		if !e.twin(m) {
			edit.Marks = append(edit.Marks, draft.Change{Now: &m})
		}
	}
	e.apply(edit)
	e.hand.pasting = e.shifted()
}

// drawClip shows where the clip would go.
func (e *Editor) drawClip() {
	a, shown := e.pasteArea(), 0
	show := func(name string, x, y int32) {
		if shown++; shown <= maxPreview && e.view.detail <= inStills {
			e.drawIcon(name, e.rect(cellArea(grid.Cell{X: a.At.X + x, Y: a.At.Y + y})), gfx.White.Fade(0.8))
		}
	}
	for _, p := range e.hand.clip.edit.Paints {
		for _, r := range p.Runs {
			for x := int32(0); x < r[3] && shown < maxPreview; x++ {
				show(p.Name, r[0]+x, r[1])
			}
		}
	}
	for _, c := range e.hand.clip.edit.Marks {
		show(c.Now.Is, c.Now.At.X, c.Now.At.Y)
	}
	e.tag(e.highlight(a, e.c.Theme.Link, 0.1), "Click to paste", e.c.Theme.Link)
}
