package ui

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
)

// Panel draws a box that covers what is behind it, and returns its inside.
func (c *Context) Panel(r gfx.Rect) gfx.Rect {
	c.Cover(r)
	c.Box(r)
	return r.Inset(c.Theme.Pad)
}

// Box draws a panel that lets the pointer through.
func (c *Context) Box(r gfx.Rect) {
	t := &c.Theme
	c.Shadow(r.Move(0, 3), t.Radius, 10, t.Shadow)
	if t.Frame.Image != nil {
		c.Frame(r, t.Frame)
		return
	}
	c.Fill(r, t.Radius+2, t.Panel)
	c.Stroke(r, t.Radius+2, 1, t.Border)
}

// A Button is a label or an icon that can be pressed.
type Button struct {
	ID    string
	Label string
	Icon  image.Image
	// Primary marks the usual thing to do, and Chosen a tab or a switch that is on.
	Primary, Chosen bool
	// Quiet leaves out the face until the pointer is over it.
	Quiet bool
}

// Button draws a button and reports whether it was pressed.
func (c *Context) Button(r gfx.Rect, b Button) bool {
	t := &c.Theme
	s := c.Sense(b.ID, r)
	fill, ink := t.Raised, t.Text
	switch {
	case b.Primary:
		fill, ink = t.Accent, t.OnAccent
	case b.Chosen:
		ink = t.Accent
	case b.Quiet:
		fill, ink = 0, t.Muted
	}
	c.Face(r, s, fill)
	if b.Chosen {
		c.Stroke(r, t.Radius, 1, t.Accent)
	}
	if b.Icon != nil {
		c.Icon(b.Icon, r.Inset(min(r.W, r.H)/7), gfx.White)
	} else {
		c.Text(b.Label, r.Inset(2), t.Strong().In(ink).Aligned(gfx.Center))
	}
	return s.Clicked
}

// Face draws a control's ground, showing what is being done to it.
func (c *Context) Face(r gfx.Rect, s Sense, fill gfx.Color) {
	t := &c.Theme
	c.Fill(r, t.Radius, fill)
	switch {
	case s.Held:
		c.Fill(r, t.Radius, t.Ink.Fade(0.25))
	case s.Hovered:
		c.Fill(r, t.Radius, t.Text.Fade(0.12))
	}
	if s.Focused {
		c.Stroke(r.Inset(-3), t.Radius+3, 2, t.Text)
	}
}

// Bar draws how much of something there is, from 0 to 1.
func (c *Context) Bar(r gfx.Rect, share float64, color gfx.Color) {
	c.Fill(r, r.H/2, c.Theme.Well)
	if share > 0 {
		r.W = max(r.H, r.W*min(1, share))
		c.Fill(r, r.H/2, color)
	}
}

// Slider lets the player set a value from 0 to 1, by dragging or with left and right.
func (c *Context) Slider(id string, r gfx.Rect, value float64, color gfx.Color) float64 {
	const knob, steps = 18, 10
	s, track := c.Sense(id, r), gfx.Around(r.Mid(), r.W-knob, 8)
	switch {
	case s.Held:
		value = (c.Pointer().X - track.X) / track.W
	case c.Focus != id || c.Inert:
	case c.In.TakeRepeating(ebiten.KeyArrowLeft, input.PadLeft):
		value = math.Round(value*steps-1) / steps
	case c.In.TakeRepeating(ebiten.KeyArrowRight, input.PadRight):
		value = math.Round(value*steps+1) / steps
	}
	value = max(0, min(1, value))
	c.Face(r.Inset(3), Sense{Focused: s.Focused}, 0)
	c.Bar(track, value, color)
	c.Fill(gfx.Around(gfx.Vec{X: track.X + value*track.W, Y: r.Mid().Y}, knob, knob), knob/2, c.Theme.Text)
	return value
}

// Paragraph draws wrapped text at the top of r, and takes off r what it used.
func (c *Context) Paragraph(r *gfx.Rect, text string, s gfx.Style) {
	lines := c.Wrap(text, r.W, s)
	c.Lines(lines, r.CutTop(float64(len(lines))*s.LineHeight()), s)
}

// ParagraphHeight returns how much [Context.Paragraph] would use.
func (c *Context) ParagraphHeight(width float64, text string, s gfx.Style) float64 {
	return float64(len(c.Wrap(text, width, s))) * s.LineHeight()
}

// KeyCap draws the name of a key, in the middle of r.
func (c *Context) KeyCap(r gfx.Rect, name string) {
	t := &c.Theme
	s := gfx.Style{Size: t.TextSize - 3, Bold: true, Color: t.OnAccent, Align: gfx.Center}
	r = gfx.Around(r.Mid(), max(19, c.Width(name, s)+8), 19)
	c.Fill(r, 4, t.Accent)
	c.Text(name, r, s)
}

// A Scroll remembers how far some content has been scrolled.
type Scroll struct {
	// FromEnd starts at the bottom, and stays there as the content grows.
	FromEnd bool

	offset, grabbed float64
	gripped         bool
	focus           string
}

// By scrolls further from the start, by a distance that may be negative.
func (s *Scroll) By(distance float64) { s.offset += distance }

// Scroll shows content of a height in a view, moved by the wheel, by dragging
// and to follow the focus. Draw is given the whole content's rectangle.
func (c *Context) Scroll(view gfx.Rect, height float64, s *Scroll, draw func(gfx.Rect)) {
	const ring = 4 // Leaves room for a focus ring.
	spare, way := max(0, height-view.H), 1.0
	content := gfx.R(view.X, view.Y, view.W, height)
	if s.FromEnd {
		content.Y, way = view.Bottom()-height, -1
	}
	if spare > 0 && !c.Inert {
		c.scrollByPointer(view, s, way)
	}
	s.offset = max(0, min(spare, s.offset))
	content.Y -= way * s.offset

	outer, first := c.Clip, len(c.controls)
	if spare > 0 {
		c.Clip = outer.Clip(view.Inset(-ring))
	}
	draw(content)
	c.Clip = outer
	for _, k := range c.controls[first:] {
		if k.ID == c.Focus && k.ID != s.focus {
			s.offset += way * (k.Rect.Y - k.Rect.Within(view).Y)
			s.focus = k.ID
		}
	}
	if spare > 0 && !c.Inert {
		thumb := gfx.R(view.Right()+ring, view.Y+(view.Y-content.Y)*view.H/height, 3, view.H*view.H/height)
		c.Fill(thumb, 1.5, c.Theme.Border)
	}
}

func (c *Context) scrollByPointer(view gfx.Rect, s *Scroll, way float64) {
	p := c.In.Pointer
	if c.Reaches(view, c.Pointer()) {
		s.offset += way * c.In.Wheel * c.Theme.Body().LineHeight()
	}
	switch from := p.From.Mul(1 / c.Scale); {
	case p.Pressed:
		s.gripped, s.grabbed = c.Reaches(view, from), s.offset
	case s.gripped && p.Down && p.Dragged && !c.dragged:
		s.offset, c.pressed = s.grabbed+way*(from.Y-c.Pointer().Y), ""
	}
}
