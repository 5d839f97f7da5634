package play

import (
	"fmt"
	"math"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
)

// drawSlot draws a slot of a panel, and reports whether it was pressed.
func drawSlot(v *view, c cell, r gfx.Rect) bool {
	t, sense := &v.Theme, ui.Sense{}
	if c.id != "" {
		sense = v.Sense(c.id, r)
	}
	v.Face(r, sense, t.Well)
	switch {
	case c.Sprite != nil && v.art.Icon(v.Canvas, c.Sprite, r.Inset(inset(r)), gfx.White):
	case c.Proto != nil:
		drawProto(v, c.Proto, r.Inset(inset(r)))
	case c.Text != "":
		// What has no picture is known by its first letters.
		letters := []rune(c.Text)
		v.Text(string(letters[:min(2, len(letters))]), r, t.Strong().In(t.Accent).Aligned(gfx.Center))
	}
	drawWait(v, c.Widget, r)
	if sense.Hovered {
		v.Stroke(r, t.Radius, 1, t.Accent)
	} else {
		v.Stroke(r, t.Radius, 1, t.Raised)
	}
	drawCornerKey(v, r, v.hotkey(c.Hotkey))
	if c.Value > 1 {
		drawCount(v, c.Value, r)
	}
	if pointsAt(v, r) || sense.Focused {
		if v.tip = (ui.Tip{Near: r, Title: c.Text, Facts: c.Tip}); c.Proto != nil {
			v.tip.Note = c.Proto.Description
		}
	}
	return sense.Clicked
}

// inset leaves a small slot no margin, so that its picture can still be doubled.
func inset(slot gfx.Rect) float64 { return max(0, min(3, (slot.W-32)/2)) }

func drawProto(v *view, p *catalog.Proto, r gfx.Rect) {
	if p.Kind == catalog.Item {
		v.art.ItemIcon(v.Canvas, p, r, gfx.White)
	} else {
		v.art.Portrait(v.Canvas, render.Piece{Proto: p, State: &p.States[0], Facing: grid.Down}, r)
	}
}

func drawCount(v *view, count uint64, r gfx.Rect) {
	v.Text(short(count), r.CutBottom(16).Move(-3, -1), v.Theme.Floating().Aligned(gfx.Right))
}

// waitOf returns how long a slot has still to wait.
func waitOf(w *remote.Widget, now time.Time) time.Duration {
	if w.Ready.After(now) {
		return w.Ready.Sub(now)
	}
	return 0
}

// drawWait shades the part of a slot's cooldown that is left, and writes how long that is.
func drawWait(v *view, w *remote.Widget, r gfx.Rect) {
	left := waitOf(w, v.w.Now())
	if left == 0 {
		return
	}
	shade := r.Inset(1)
	shade = shade.CutBottom(shade.H * min(1, left.Seconds()*1000/float64(max(w.Max, 1))))
	v.Fill(shade, v.Theme.Radius/2, v.Theme.Ink.Fade(0.7))
	v.Block(shade.CutTop(1), gfx.White.Fade(0.5))
	v.Text(briefly(left), r, v.Theme.Floating())
}

// briefly rounds a time up to one unit.
func briefly(d time.Duration) string {
	switch {
	case d > time.Hour:
		return fmt.Sprint(math.Ceil(d.Hours()), "h")
	case d > time.Minute:
		return fmt.Sprint(math.Ceil(d.Minutes()), "m")
	}
	return fmt.Sprint(math.Ceil(d.Seconds()))
}
