package play

import (
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

// A pane is one of the game's panels on the screen, with what the player has done to it.
type pane struct {
	*remote.Panel
	sheet sheet
	// laid is all that the sheet depends on.
	laid   layoutKey
	rect   gfx.Rect
	scroll ui.Scroll
	fields map[string]*ui.Field
	areas  map[string]areaText
	// corner is where a window stands, once placed is set. grip is where on it the pointer holds it.
	corner, grip gfx.Vec
	placed       bool
}

type layoutKey struct {
	panel                             *remote.Panel
	art                               *render.Art
	least, most, control, slot, scale float64
}

func (p *pane) window() bool { return p.Anchor == wire.AnchorWindow }

func (p *pane) id(part string) string { return "panel/" + p.Name + "/" + part }

// margins returns the space inside the pane's edge, and the height of its title.
func (p *pane) margins(t *ui.Theme) (pad, head float64) {
	switch {
	case p.window():
		return t.Pad, panelHead
	case p.Title != "":
		return t.Gap + 2, t.Small().LineHeight() + 4
	}
	return t.Gap + 2, 0
}

// measure lays the pane out, and returns its size within a limit.
func (p *pane) measure(v *view, least float64, limit gfx.Vec) gfx.Vec {
	m := newRuler(v.Context)
	if p.Anchor == wire.AnchorTopLeft || p.Anchor == wire.AnchorTopRight {
		m.slot = smallSlot
	}
	pad, head := p.margins(&v.Theme)
	if p.window() {
		least = max(least, v.Width(p.Title, v.Theme.Heading())+panelHead+1)
	} else {
		least = max(least, v.Width(p.Title, v.Theme.Small())+1)
	}
	if key := (layoutKey{p.Panel, v.art, least, limit.X - 2*pad, m.control, m.slot, v.Scale}); key != p.laid {
		p.laid, p.sheet = key, m.lay(p.Panel, key.least, key.most)
		p.keepFields()
	}
	return gfx.Vec{X: p.sheet.size.X + 2*pad, Y: min(limit.Y, p.sheet.size.Y+head+2*pad)}
}

// keepFields carries what has been typed over to a new sheet.
func (p *pane) keepFields() {
	old, texts := p.fields, p.areas
	p.fields, p.areas = map[string]*ui.Field{}, map[string]areaText{}
	for _, c := range p.sheet.cells {
		if c.Form == wire.FormField || c.Form == wire.FormTextArea {
			f := old[c.id]
			if f == nil {
				f = &ui.Field{ID: c.id, Limit: wire.MaxChatRunes}
			}
			f.Label, f.Hint, p.fields[c.id] = c.Text, c.Text, f
			if c.Form == wire.FormTextArea {
				p.keepArea(c, f, texts[c.id])
			}
		}
	}
}

// stops lists the pane's controls in the order that Tab visits them.
func (p *pane) stops() (ids []string) {
	for _, c := range p.sheet.cells {
		if c.id != "" {
			ids = append(ids, c.id)
		}
		if c.Form == wire.FormTextArea {
			ids = append(ids, c.id+"/send")
		}
	}
	if p.window() {
		ids = append(ids, p.id("close"))
	}
	return ids
}

func (p *pane) has(id string) bool {
	return strings.HasPrefix(id, p.id("")) && slices.Contains(p.stops(), id)
}

func (p *pane) draw(v *view, focusable bool) {
	t := &v.Theme
	pad, head := p.margins(t)
	// A part of the HUD with nothing to press lets clicks through to the world.
	if v.Box(p.rect); p.window() || len(p.stops()) > 0 {
		v.Cover(p.rect)
	}
	inside := p.rect.Inset(pad)
	title := inside.CutTop(head)
	if p.window() {
		p.drawTitle(v, title.Move(0, -6), focusable)
	} else {
		v.Text(p.Title, title.Move(0, -3), t.Small())
	}
	v.Focusable = focusable
	v.Scroll(inside, p.sheet.size.Y, &p.scroll, func(content gfx.Rect) {
		for _, c := range p.sheet.cells {
			r := c.rect.Move(content.X, content.Y)
			if c.id != "" || r.Overlaps(v.Clip) {
				p.drawCell(v, c, r)
			}
		}
	})
	v.Focusable = false
}

// pointsAt reports whether the mouse is over a rectangle, or a finger rests on it.
func pointsAt(v *view, r gfx.Rect) bool {
	p := v.In.Pointer
	return !v.Inert && (p.Hovers && !p.Down || v.In.Device == input.Touch && p.Down && !p.Dragged) && v.Reaches(r, v.Pointer())
}

func (p *pane) drawTitle(v *view, r gfx.Rect, focusable bool) {
	cross := r.CutRight(panelHead).Move(6, 0)
	v.Text(p.Title, r, v.Theme.Heading())
	bar := gfx.R(p.rect.X, p.rect.Y, cross.X-p.rect.X, r.Bottom()-p.rect.Y)
	switch held, pointer := v.Sense(p.id("title"), bar).Held, v.In.Pointer; {
	case held && pointer.Pressed:
		p.grip = v.Pointer().Sub(gfx.Vec{X: p.rect.X, Y: p.rect.Y})
	case held && pointer.Dragged:
		p.corner = v.Pointer().Sub(p.grip)
	}
	v.Focusable = focusable
	if v.Button(cross, ui.Button{ID: p.id("close"), Icon: crossIcon, Quiet: true}) {
		v.w.ClosePanel(p.Name)
	}
}

func (p *pane) drawCell(v *view, c cell, r gfx.Rect) {
	style := textStyle(&v.Theme, c.Widget)
	switch c.Form {
	case wire.FormButton:
		if v.Button(r, ui.Button{ID: c.id, Label: c.Text}) {
			v.w.Press(p.Name, c.Key, "")
		}
	case wire.FormField:
		p.drawField(v, c, r)
	case wire.FormTextArea:
		p.drawArea(v, c, r)
	case wire.FormBar:
		drawGauge(v, c.Widget, r, p.gaugeColor(&v.Theme))
	case wire.FormSlot:
		if drawSlot(v, c, r) {
			v.w.Press(p.Name, c.Key, "")
		}
	case wire.FormMap:
		drawMap(v, c, r)
	case wire.FormMark:
		if drawMark(v, c, r) {
			v.w.Press(p.Name, c.Key, "")
		}
	case wire.FormIcon:
		if pointsAt(v, r) && (c.Text == "" || c.Proto.Description+c.Tip != "") {
			v.tip = ui.Tip{Near: gfx.R(r.X, r.Y, iconSize, r.H), Title: c.Proto.Title, Facts: c.Tip, Note: c.Proto.Description}
		}
		drawIcon(v, c.Widget, gfx.R(r.X, r.Mid().Y-iconSize/2, iconSize, iconSize))
		r.CutLeft(iconSize + v.Theme.Gap)
		r.CutTop((r.H - v.ParagraphHeight(r.W, c.Text, style)) / 2)
		v.Paragraph(&r, c.Text, style)
	default:
		if c.value {
			style.Align = gfx.Right
		}
		v.Paragraph(&r, c.Text, style)
	}
}

func (p *pane) drawField(v *view, c cell, r gfx.Rect) {
	f, send := p.fields[c.id], r.CutRight(sendWidth)
	send.CutLeft(4)
	text, entered := v.Field(r, f)
	focusable := v.Focusable
	v.Focusable = false // Enter does the same.
	if v.Button(send, ui.Button{ID: c.id + "/send", Label: "OK"}) {
		text, entered = f.Text(), true
	}
	if v.Focusable = focusable; entered && v.w.Press(p.Name, c.Key, text) {
		f.SetText("")
	}
}

// gaugeColor tells apart the bars under the player's health, those over the hotbar, and the rest.
func (p *pane) gaugeColor(t *ui.Theme) gfx.Color {
	switch p.Anchor {
	case wire.AnchorTopLeft:
		return t.Link.Fade(0.85)
	case wire.AnchorBottom:
		return t.Accent.Fade(0.7)
	}
	return t.Good.Fade(0.6)
}

func drawGauge(v *view, w *remote.Widget, r gfx.Rect, color gfx.Color) {
	t := &v.Theme
	drawMeter(v, r, float64(min(w.Value, w.Max))/float64(max(w.Max, 1)), color)
	style, count := barStyle(t), barCount(w)
	r = gfx.R(r.X+t.Gap, r.Y, r.W-2*t.Gap, r.H)
	v.Text(count, r.CutRight(min(r.W, v.Width(count, style))), style)
	v.Text(w.Text, r, style)
}

func drawIcon(v *view, w *remote.Widget, r gfx.Rect) {
	t := &v.Theme
	v.Fill(r, t.Radius, t.Well)
	v.Stroke(r, t.Radius, 1, t.Raised)
	if drawProto(v, w.Proto, r.Inset(2)); w.Value > 0 {
		drawCount(v, w.Value, r)
	}
}

// words returns what the pane says, from the title down.
func (p *pane) words() []string {
	words := []string{p.Title}
	for _, row := range p.Rows {
		for _, w := range row {
			words = append(words, w.Text)
		}
	}
	return slices.DeleteFunc(words, func(s string) bool { return s == "" })
}
