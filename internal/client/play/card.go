package play

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/ui"
)

const cardWidth = 380

// card draws the scenery, the game's title and a panel for content of a height,
// as every screen outside the world has. It returns the panel's inside.
func (a *app) card(height float64) gfx.Rect {
	c, t := a.ui, &a.ui.Theme
	a.scenery()
	c.Focusable = true
	title := gfx.Style{Size: 46, Bold: true, Color: t.Accent, Align: gfx.Center}
	if room := c.Bounds.W - 2*t.Pad; c.Width(a.title, title) > room {
		title.Size = max(20, math.Floor(title.Size*room/c.Width(a.title, title))-1)
	}
	r := gfx.Around(c.Bounds.Mid(), cardInside(c)+2*t.Pad, height+2*t.Pad)
	if head := title.LineHeight() + t.Pad; r.H+head+2*t.Gap < c.Bounds.H {
		r.Y = max(r.Y, head+t.Gap)
		line := gfx.R(0, r.Y-head, c.Bounds.W, title.LineHeight())
		c.Text(a.title, line.Move(0, 3), title.In(t.Shadow))
		c.Text(a.title, line, title)
	}
	return c.Panel(r.Within(c.Bounds))
}

// cardInside returns the width inside a card.
func cardInside(c *ui.Context) float64 {
	return min(cardWidth, c.Bounds.W-2*c.Theme.Gap) - 2*c.Theme.Pad
}

// scenery paints a night sky over hills, in the theme's colours.
func (a *app) scenery() {
	const dot, bands, stars = 4, 24, 70
	c, t := a.ui, &a.ui.Theme
	w, h, seconds := c.Bounds.W, c.Bounds.H, a.clock().Seconds()
	for i := range bands {
		k := float64(i) / bands
		c.Block(gfx.R(0, h*k, w, h/bands), t.Link.Fade(0.04+0.42*k*k))
	}
	for i := range stars {
		n := float64(i)
		x, y := math.Mod(n*n*0.6180339, 1), math.Mod(n*0.7548777, 1)*0.6
		c.Block(gfx.R(math.Floor(x*w), math.Floor(y*h), 2, 2), t.Text.Fade((0.7-y)*(0.8+0.4*math.Sin(seconds+n))))
	}
	for i := range 3 {
		n := float64(i)
		for x := 0.0; x < w; x += dot {
			rise := 26*math.Sin(x/(150+40*n)+2.1*n) + 9*math.Sin(x/47+n)
			if pine := math.Mod(x/dot+5*n, 17-3*n); pine < 5 && math.Sin(math.Floor((x/dot+5*n)/(17-3*n))*2.4+n) > -0.2 {
				rise += (3 - math.Abs(pine-2)) * (8 + 4*n)
			}
			top := math.Floor((h*(0.72+0.1*n)-rise)/dot) * dot
			c.Block(gfx.R(x, top, dot, h-top), t.Backdrop.Fade(0.35+0.25*n))
		}
	}
}

// problemHeight returns the room in a card for a message that may be empty.
func problemHeight(c *ui.Context, problem string) float64 {
	if problem == "" {
		return 0
	}
	return c.ParagraphHeight(cardInside(c), problem, c.Theme.Body()) + c.Theme.Gap
}

func drawProblem(c *ui.Context, r *gfx.Rect, problem string) {
	if problem != "" {
		c.Paragraph(r, problem, c.Theme.Body().In(c.Theme.Bad))
		r.CutTop(c.Theme.Gap)
	}
}

func labelledHeight(t *ui.Theme) float64 { return t.Small().LineHeight() + 4 + t.Row + t.Gap }

// labelled draws a field under its label at the top of r, and reports whether Enter was pressed in it.
func labelled(c *ui.Context, r *gfx.Rect, f *ui.Field) bool {
	t, own := &c.Theme, r.CutTop(labelledHeight(&c.Theme))
	own.CutBottom(t.Gap)
	_, entered := c.Field(own.CutBottom(t.Row), f)
	c.Text(f.Label, own, t.Small())
	return entered
}

func back(c *ui.Context) bool { return c.In.Take(ebiten.KeyEscape, input.PadB) }

// waiting is a card that shows progress, or why there is none.
type waiting struct {
	text, problem string
	// share is how much is done, or 0 if that is not known.
	share float64
}

func (w waiting) show(a *app) (retry, cancel bool) {
	const bar = 10
	c, t := a.ui, &a.ui.Theme
	var r gfx.Rect
	if w.problem != "" {
		r = a.card(problemHeight(c, w.problem) + t.Gap + t.Row)
		drawProblem(c, &r, w.problem)
		r = r.CutBottom(t.Row)
		retry = c.Button(r.CutLeft((r.W-t.Gap)/2), ui.Button{ID: "retry", Label: "Try again", Primary: true})
		r.CutLeft(t.Gap)
	} else {
		r = a.card(c.ParagraphHeight(cardInside(c), w.text, t.Body()) + bar + 2*t.Pad + t.Row)
		c.Paragraph(&r, w.text, t.Body().Aligned(gfx.Center))
		track := r.Move(0, t.Pad)
		track.H = bar
		c.Bar(track, w.share, t.Accent)
		if w.share == 0 {
			swing := (1 + math.Sin(3*a.clock().Seconds())) / 2
			c.Fill(gfx.R(track.X+swing*track.W*0.75, track.Y, track.W/4, bar), bar/2, t.Accent)
		}
		r = r.CutBottom(t.Row)
	}
	return retry, c.Button(r, ui.Button{ID: "cancel", Label: "Cancel"}) || back(c)
}
