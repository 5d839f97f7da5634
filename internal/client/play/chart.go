package play

import (
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	leastChart, widestChart = 200, 408
	markSize, markLabel     = 40, 110
)

func onChart(w remote.Widget) bool { return w.Form == wire.FormMark || w.Form == wire.FormLink }

// withoutCharts takes the marks and links out of some rows, and returns those of each map in turn.
func withoutCharts(rows [][]remote.Widget) (plain [][]remote.Widget, charts [][]remote.Widget) {
	for _, row := range rows {
		for _, w := range row {
			if w.Form == wire.FormMap {
				charts = append(charts, nil)
			} else if last := len(charts) - 1; last >= 0 && onChart(w) {
				charts[last] = append(charts[last], w)
			}
		}
		plain = append(plain, slices.DeleteFunc(slices.Clone(row), onChart))
	}
	return plain, charts
}

// plot gives each map its links, and puts a cell for each of its marks after it.
func (s *sheet) plot(charts [][]remote.Widget, caption float64) {
	for i := 0; i < len(s.cells); i++ {
		c := &s.cells[i]
		if c.Form != wire.FormMap {
			continue
		}
		room := c.rect
		if c.Text != "" {
			room.CutTop(caption)
		}
		parts := charts[0]
		marks := placeMarks(parts, gfx.R(room.X+markLabel/2, room.Y+markSize*0.7, room.W-markLabel, room.H-markSize*1.8))
		for _, w := range parts {
			if w.Form == wire.FormLink && max(w.Value, w.Max) < uint64(len(marks)) {
				corner := gfx.Vec{X: c.rect.X, Y: c.rect.Y}
				c.links = append(c.links, link{marks[w.Value].rect.Mid().Sub(corner), marks[w.Max].rect.Mid().Sub(corner), w.Tint})
			}
		}
		s.cells, charts = slices.Insert(s.cells, i+1, marks...), charts[1:]
	}
}

// A link is a line of a map, from its corner.
type link struct {
	from, to gfx.Vec
	tint     wire.Tint
}

// placeMarks spreads the marks among some parts over a rectangle, at one scale both ways.
func placeMarks(parts []remote.Widget, room gfx.Rect) (marks []cell) {
	least, most := gfx.Vec{X: math.Inf(1), Y: math.Inf(1)}, gfx.Vec{X: math.Inf(-1), Y: math.Inf(-1)}
	for i := range parts {
		if w := &parts[i]; w.Form == wire.FormMark {
			x, y := float64(w.X), float64(w.Y)
			least, most = gfx.Vec{X: min(least.X, x), Y: min(least.Y, y)}, gfx.Vec{X: max(most.X, x), Y: max(most.Y, y)}
			marks = append(marks, cell{Widget: w})
		}
	}
	span := most.Sub(least)
	scale := max(0, min(room.W/max(span.X, 1e-3), room.H/max(span.Y, 1e-3)))
	for i := range marks {
		off := gfx.Vec{X: float64(marks[i].X), Y: float64(marks[i].Y)}.Sub(least).Sub(span.Mul(0.5))
		marks[i].rect = gfx.Around(room.Mid().Add(off.Mul(scale)), markSize, markSize)
	}
	return marks
}

func chartColor(t *ui.Theme, tint wire.Tint, plain gfx.Color) gfx.Color {
	switch tint {
	case wire.TintHarm:
		return t.Bad
	case wire.TintCritical:
		return floatColors[tint]
	case wire.TintHeal:
		return t.Good
	case wire.TintGain:
		return t.Accent
	}
	return plain
}

func drawMap(v *view, c cell, r gfx.Rect) {
	const mesh = 34
	t, corner := &v.Theme, gfx.Vec{X: r.X, Y: r.Y}
	v.Fill(r, t.Radius, t.Well)
	for x := float64(mesh); x < r.W; x += mesh {
		v.Block(gfx.R(r.X+x, r.Y, 1, r.H), t.Raised.Fade(0.3))
	}
	for y := float64(mesh); y < r.H; y += mesh {
		v.Block(gfx.R(r.X, r.Y+y, r.W, 1), t.Raised.Fade(0.3))
	}
	v.Stroke(r, t.Radius, 1, t.Raised)
	for _, l := range c.links {
		v.Line(corner.Add(l.from), corner.Add(l.to), 1.6, chartColor(t, l.tint, t.Border))
	}
	r = r.Inset(t.Gap)
	v.Text(c.Text, r.CutTop(t.Small().LineHeight()), t.Small())
}

// drawMark draws a place on a map, and reports whether it was pressed.
func drawMark(v *view, c cell, r gfx.Rect) bool {
	t, sense := &v.Theme, ui.Sense{}
	color := chartColor(t, c.Tint, t.Text)
	if c.id != "" {
		sense = v.Sense(c.id, r)
	}
	if c.Sprite == nil || !v.art.Icon(v.Canvas, c.Sprite, r.Inset(2), gfx.White) {
		dot := gfx.Around(r.Mid(), 12, 12)
		v.Shadow(dot, 6, 10, color.Fade(0.5))
		v.Fill(dot, 6, color)
	}
	switch {
	case sense.Hovered || sense.Focused:
		v.Stroke(r.Inset(3), r.W, 2, t.Text)
	case c.Tint != wire.TintPlain:
		v.Stroke(r.Inset(5), r.W, 1, color.Fade(0.7))
	}
	v.Text(c.Text, gfx.R(r.Mid().X-markLabel/2, r.Bottom()-4, markLabel, t.Small().LineHeight()), t.Floating().In(t.Legible(color)))
	if c.Tip != "" && (pointsAt(v, r) || sense.Focused) {
		v.tip = ui.Tip{Near: r, Title: c.Text, Facts: c.Tip}
	}
	return sense.Clicked
}
