package edit

import (
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

// A handle names a mark by its ID, or else a thing in a layer by its cell. The zero handle is nothing.
type handle struct {
	id    int64
	layer string
	at    grid.Cell
}

// markOf returns what a handle names. A thing in a layer is a mark with no properties set.
func (e *Editor) markOf(h handle) (draft.Mark, bool) {
	d := e.m.Doc
	if d == nil {
		return draft.Mark{}, false
	}
	if h.layer == "" {
		m, ok := d.Marks[h.id]
		return m, ok
	}
	name := d.At(d.Layer(h.layer), h.at)
	return draft.Mark{Kind: draft.Thing, At: h.at, Is: name}, e.land.known[name].proto != nil
}

func (e *Editor) selected() (draft.Mark, bool) { return e.markOf(e.hand.held) }

// twin reports whether a thing would be just like one on its cell, and tells the builder if so.
func (e *Editor) twin(m draft.Mark) bool {
	if m.Kind != draft.Thing || m.Name != "" || !slices.Contains(e.under(m.At), m.Is) {
		return false
	}
	e.tell(draft.Notice{Text: "That cell already has " + m.Is + "."})
	return true
}

// make adds a mark and selects it.
func (e *Editor) make(m draft.Mark) {
	if m.ID = e.hand.fresh(); !e.twin(m) && e.apply(draft.Edit{Marks: []draft.Change{{Now: &m}}}) {
		e.hand.held = handle{id: m.ID}
	}
}

// change alters what a handle names, or removes it if alter is nil. A thing leaves its layer
// once it has properties, or moves to a cell that is taken.
func (e *Editor) change(h handle, alter func(*draft.Mark)) {
	was, ok := e.markOf(h)
	if !ok {
		return
	}
	now, after := was, h
	if now.Vars = slices.Clone(was.Vars); alter != nil {
		if alter(&now); now.Like(was) || now.At != was.At && e.twin(now) {
			return
		}
	}
	var edit draft.Edit
	if h.layer != "" {
		edit.Put(h.layer, "", h.at)
	}
	switch d := e.m.Doc; {
	case h.layer == "" && alter == nil:
		edit.Marks = []draft.Change{{Was: &was}}
	case h.layer == "":
		edit.Marks = []draft.Change{{Was: &was, Now: &now}}
	case alter == nil:
	case now.Like(draft.Mark{Kind: draft.Thing, At: now.At, Is: now.Is}) && e.m.Loaded(now.At.Chunk()) && d.At(d.Layer(h.layer), now.At) == "":
		edit.Put(h.layer, now.Is, now.At)
		after.at = now.At
	default:
		now.ID = e.hand.fresh()
		edit.Marks, after = []draft.Change{{Now: &now}}, handle{id: now.ID}
	}
	if e.apply(edit) && e.hand.held == h {
		e.hand.held = after
	}
}

// thingAtPointer returns the thing whose picture the pointer is on.
func (e *Editor) thingAtPointer() handle {
	if e.view.detail > inStills {
		return handle{}
	}
	at, scene := e.c.In.Pointer.At, &e.land.aside
	e.compose(scene, e.cameraAt(gfx.R(math.Floor(at.X), math.Floor(at.Y), 1, 1)), around(e.view.cursor.Chunk()), e.clock, false)
	if p := scene.Pick(gfx.Vec{}, func(*render.Piece) bool { return true }); p != nil {
		return e.land.drawn[p.ID]
	}
	return handle{}
}

// candidates lists what a press could mean, the likeliest first.
func (e *Editor) candidates() (all []handle) {
	at := e.view.cursor
	add := func(h handle) {
		if _, ok := e.markOf(h); ok && !slices.Contains(all, h) {
			all = append(all, h)
		}
	}
	areas := slices.DeleteFunc(slices.Clone(e.land.areas), func(m draft.Mark) bool { return !e.marksShow() || !m.Area().Has(at) })
	slices.SortStableFunc(areas, func(a, b draft.Mark) int { return int(a.Area().Size() - b.Area().Size()) })
	for _, m := range areas {
		if m.Kind != draft.Region {
			add(handle{id: m.ID})
		}
	}
	add(e.thingAtPointer())
	for _, m := range slices.Backward(e.land.things[at.Chunk()]) {
		if m.At == at {
			add(handle{id: m.ID})
		}
	}
	for _, l := range slices.Backward(e.m.Doc.Layers) {
		if !e.hidden[l.Name] {
			add(handle{layer: l.Name, at: at})
		}
	}
	for _, m := range areas {
		add(handle{id: m.ID})
	}
	return all
}

// grab selects what is under the pointer and lets the drag move it. A click on what is selected goes on to what lies behind.
func (e *Editor) grab() func(done bool) {
	h, all := &e.hand, e.candidates()
	again := slices.Index(all, h.held)
	if m, _ := e.selected(); m.Kind == draft.Region && again > 0 {
		again = -1
	}
	switch {
	case len(all) == 0:
		h.held = handle{}
		return nil
	case again < 0:
		h.held = all[0]
	}
	return func(done bool) {
		h.moving = e.c.In.Pointer.Dragged
		switch {
		case done && h.moving:
			e.change(h.held, func(m *draft.Mark) { m.At = e.dropAt(*m) })
		case done && again >= 0:
			h.held = all[(again+1)%len(all)]
		}
	}
}

func (e *Editor) dropAt(m draft.Mark) grid.Cell {
	from, to := e.hand.from, e.view.cursor
	return grid.Cell{X: m.At.X + to.X - from.X, Y: m.At.Y + to.Y - from.Y, Z: m.At.Z}
}

// carried returns the thing that follows the pointer, if one does.
func (e *Editor) carried() (draft.Mark, bool) {
	if m, ok := e.selected(); ok && e.hand.moving {
		m.At = e.dropAt(m)
		return m, true
	}
	m := draft.Mark{Kind: draft.Thing, At: e.view.cursor, Is: e.palette.carrying}
	if m.Is == "" && e.paints() && !e.hand.pasting && e.hand.drag == nil {
		m.Is = e.palette.chosen
	}
	return m, e.view.over && !e.view.panning
}
