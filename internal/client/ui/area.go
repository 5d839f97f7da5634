package ui

import (
	"math"
	"strconv"

	"github.com/holm-engine/holm/internal/client/gfx"
)

const (
	// indent is what Tab types in code.
	indent = "  "
	// gutterWidth is the room for the numbers of lines of code.
	gutterWidth = 34
)

// AreaHeight returns the height of a field of several lines.
func (t *Theme) AreaHeight(lines int) float64 { return float64(lines)*t.Body().LineHeight() + 2*t.Gap }

// inside returns where the text of a field goes.
func (f *Field) inside(t *Theme, r gfx.Rect) gfx.Rect {
	r = gfx.R(r.X+t.Pad*0.75, r.Y, r.W-t.Pad*1.5, r.H)
	if f.Area {
		r.Y, r.H = r.Y+t.Gap, r.H-2*t.Gap
	}
	if f.Code {
		r.CutLeft(gutterWidth)
	}
	return r
}

// drawGutter numbers the lines of code, which are scrolled down by some points, and points one out.
func drawGutter(c *Context, inside gfx.Rect, scrolled float64, lines, marked int) {
	gutter, outer := gfx.R(inside.X-gutterWidth-c.Theme.Gap, inside.Y, gutterWidth, inside.H), c.Clip
	pitch := c.Theme.Body().LineHeight()
	if marked > 0 && marked <= lines {
		whole := gfx.R(gutter.X, gutter.Y, inside.Right()-gutter.X, gutter.H)
		c.Clip = outer.Clip(whole)
		c.Fill(gfx.R(whole.X, whole.Y+float64(marked-1)*pitch-scrolled, whole.W, pitch), 0, c.Theme.Bad.Fade(0.35))
	}
	c.Clip = outer.Clip(gutter)
	for n := max(0, int(scrolled/pitch)); n < min(lines, int(math.Ceil((scrolled+inside.H)/pitch))); n++ {
		c.Text(strconv.Itoa(n+1), gfx.R(gutter.X, gutter.Y+float64(n)*pitch-scrolled, gutter.W, pitch), c.Theme.Small().Aligned(gfx.Right))
	}
	c.Clip = outer
}
