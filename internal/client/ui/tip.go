package ui

import (
	"strings"

	"github.com/holm-engine/holm/internal/client/gfx"
)

// TipWidth is the width at which a tip's text wraps.
const TipWidth = 250

// A Tip is a tooltip. Its facts are lines such as stats, and its note is prose.
type Tip struct {
	Near               gfx.Rect
	Title, Facts, Note string
}

// Tooltip draws a tip above what it is near, or below if there is no room. Draw it last.
func (c *Context) Tooltip(p Tip) {
	const pad, space = 10, 5
	if p.Title+p.Facts+p.Note == "" {
		return
	}
	t := &c.Theme
	title := t.Strong().In(t.Accent)
	heads, notes := c.Wrap(p.Title, TipWidth, title), c.Wrap(p.Note, TipWidth, t.Small())
	head, facts, note := c.Extent(heads, title), c.Extent(c.Wrap(p.Facts, TipWidth, t.Small()), t.Small()), c.Extent(notes, t.Small())
	if facts.Y > 0 && note.Y > 0 {
		facts.Y += space
	}
	r := gfx.Around(p.Near.Mid(), max(head.X, facts.X, note.X)+2*pad, head.Y+facts.Y+note.Y+2*pad)
	if r.Y = p.Near.Y - r.H - t.Gap; r.Y < 0 {
		r.Y = p.Near.Bottom() + t.Gap
	}
	r = r.Within(c.Bounds.Inset(4))
	c.Shadow(r.Move(0, 2), t.Radius, 6, t.Shadow)
	c.Fill(r, t.Radius, t.Well)
	c.Stroke(r, t.Radius, 1, t.Border)
	r = r.Inset(pad)
	c.Lines(heads, r.CutTop(head.Y), title)
	c.Facts(r.CutTop(facts.Y), p.Facts)
	c.Lines(notes, r, t.Small())
}

// Facts draws lines wrapped as in a tip, and colours one that begins with a sign as a bonus or a penalty.
func (c *Context) Facts(r gfx.Rect, facts string) {
	t := &c.Theme
	for fact := range strings.Lines(facts) {
		style := t.Small().In(t.Text)
		switch fact[0] {
		case '+':
			style.Color = t.Good
		case '-':
			style.Color = t.Bad
		}
		lines := c.Wrap(fact, TipWidth, style)
		c.Lines(lines, r.CutTop(float64(len(lines))*style.LineHeight()), style)
	}
}
