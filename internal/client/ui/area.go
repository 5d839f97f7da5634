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

// drawGutter numbers the lines of code, which are scrolled down by some points.
func drawGutter(c *Context, inside gfx.Rect, scrolled float64, lines int) {
	gutter, outer := gfx.R(inside.X-gutterWidth-c.Theme.Gap, inside.Y, gutterWidth, inside.H), c.Clip
	c.Clip = outer.Clip(gutter)
	pitch := c.Theme.Body().LineHeight()
	for n := max(0, int(scrolled/pitch)); n < min(lines, int(math.Ceil((scrolled+inside.H)/pitch))); n++ {
		c.Text(strconv.Itoa(n+1), gfx.R(gutter.X, gutter.Y+float64(n)*pitch-scrolled, gutter.W, pitch), c.Theme.Small().Aligned(gfx.Right))
	}
	c.Clip = outer
}
