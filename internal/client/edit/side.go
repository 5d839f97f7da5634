package edit

import (
	"slices"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/draft"
)

func (e *Editor) drawSide(r gfx.Rect) {
	t := &e.c.Theme
	e.drawMinimap(r.CutTop(min(r.W*0.75, r.H/4)))
	r.CutTop(t.Gap)
	head := r.CutTop(t.Row)
	if e.button(head.CutRight(t.Row), button{id: "layer/add", icon: plusIcon, tip: "Add a layer", off: e.m.State.Locked != ""}) {
		e.askForLayer()
	}
	e.caption(head, "Layers")
	layers := e.m.Doc.Layers
	height := t.Row * float64(len(layers))
	e.c.Scroll(r.CutTop(min(height, r.H/3)), height, &e.layerScroll, func(r gfx.Rect) {
		for _, l := range slices.Backward(slices.Clone(layers)) {
			e.drawLayer(r.CutTop(t.Row), l)
		}
	})
	e.c.Block(gfx.Around(r.CutTop(t.Pad+1).Mid(), r.W+2*t.Pad, 1), t.Raised)
	e.drawProperties(r)
}

func (e *Editor) drawLayer(r gfx.Rect, l *draft.Layer) {
	c, t := e.c, &e.c.Theme
	style, eye := t.Body(), eyeIcon
	if l.Name == e.layer {
		c.Fill(r, t.Radius, t.Raised)
		style = t.Strong().In(t.Accent)
	}
	if e.hidden[l.Name] {
		style, eye = style.Fade(0.5), shutIcon
	}
	if e.button(r.CutLeft(t.Row), button{id: "eye/" + l.Name, icon: eye, tip: "Show or hide", note: "Only in this window."}) {
		e.toggleHidden(l.Name)
	}
	above := button{id: "above/" + l.Name, icon: belowIcon, on: l.Above, tip: "Beneath the player", note: "Click to draw it above, as a roof is. It then does not block."}
	if l.Above {
		above.icon, above.tip, above.note = aboveIcon, "Above the player", "Click to draw it beneath."
	}
	if e.button(r.CutRight(t.Row), above) {
		e.apply(draft.Edit{Layers: []draft.Layer{{Name: l.Name, Above: !l.Above}}})
	}
	if c.Sense("edit/layer/"+l.Name, r).Clicked {
		e.layer = l.Name
	}
	c.Text(l.Name, r.Move(4, 0), style)
}

func (e *Editor) toggleHidden(layer string) { e.hidden[layer], e.m.Relaid = !e.hidden[layer], true }
