package play

import (
	"cmp"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// In a crowd only the nearest have a name and a health bar, and only the latest have a bubble.
	maxNames, maxBubbles = 32, 12
	nameRoom             = 220
	bubbleWidth          = 200
	bubbleLines          = 5
	// A bubble lasts bubbleTime, and letterTime more for each byte.
	bubbleTime, letterTime = 4 * time.Second, 40 * time.Millisecond
)

// drawLabels writes on the world: names, health, speech, the prompt, gains and floats.
func (s *world) drawLabels(v *view) {
	s.drawNames(v)
	if marked, ref := s.stage.drawMarks(v), s.stage.hovered(); ref != marked {
		s.drawHover(v, ref)
	}
	drawBubbles(v)
	s.news.drawGains(v)
	s.drawn.floats = drawFloats(v, s.drawn.floats[:0])
}

// over returns the line in which a piece's name goes.
func over(v *view, p *render.Shown) gfx.Rect {
	top := v.stage.top(v, p).Mul(1 / v.Scale)
	if _, barred := life(v, p.ID); barred {
		top.Y -= lifeRoom
	}
	line := v.Theme.Floating().LineHeight()
	return gfx.R(top.X-nameRoom/2, top.Y-line-2, nameRoom, line)
}

func (s *world) drawNames(v *view) {
	// The target counts as nearest, so that no crowd hides its name.
	distance := func(p *render.Shown) float64 {
		if v.target != nil && v.target.Ref == p.ID {
			return 0
		}
		return p.At.Sub(v.here).Len()
	}
	nearer := func(a, b *render.Shown) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), cmp.Compare(a.ID, b.ID))
	}
	s.near = s.near[:0]
	shown := v.scene.Shown()
	for i := range shown {
		p := &shown[i]
		if len(s.near) == maxNames && nearer(p, s.near[maxNames-1]) > 0 {
			continue
		}
		if _, clarity := s.stage.label(v, p); clarity > 0 {
			at, _ := slices.BinarySearchFunc(s.near, p, nearer)
			s.near = slices.Insert(s.near[:min(len(s.near), maxNames-1)], at, p)
		}
	}
	s.drawn.bars = s.drawn.bars[:0]
	for _, p := range slices.Backward(s.near) {
		if _, barred := life(v, p.ID); barred {
			drawLife(v, v.w.Thing(p.ID), over(v, p))
			s.drawn.bars = append(s.drawn.bars, p.ID)
		}
	}
	// Where names would overlap, the nearer is written.
	written := make([]gfx.Rect, 0, maxNames)
	for _, p := range s.near {
		thing, style, line := v.w.Thing(p.ID), v.Theme.Floating(), over(v, p)
		ink := gfx.Around(line.Mid(), v.Width(thing.Name, style), style.Size)
		if slices.ContainsFunc(written, ink.Overlaps) {
			continue
		}
		color, clarity := s.stage.label(v, p)
		v.Text(thing.Name, line, style.In(v.Theme.Legible(color)).Fade(clarity))
		written = append(written, ink)
	}
}

func drawBubbles(v *view) {
	var speakers []uint32
	var texts []string
	for _, line := range slices.Backward(v.w.Chat()) {
		fresh := v.w.Now().Sub(line.At) < bubbleTime+time.Duration(len(line.Text))*letterTime
		if fresh && line.Channel == wire.ChannelLocal && line.Ref != 0 && len(speakers) < maxBubbles && !slices.Contains(speakers, line.Ref) {
			speakers, texts = append(speakers, line.Ref), append(texts, line.Text)
		}
	}
	for i, ref := range slices.Backward(speakers) {
		if p := v.scene.Find(ref); p != nil {
			drawBubble(v, over(v, p), texts[i])
		}
	}
}

func drawBubble(v *view, name gfx.Rect, text string) {
	const padX, padY, tail = 9, 5, 6
	t := &v.Theme
	style := gfx.Style{Size: t.TextSize - 1, Color: t.Ink, Align: gfx.Center}
	lines := v.Wrap(text, bubbleWidth, style)
	if len(lines) > bubbleLines {
		lines = append(slices.Clone(lines[:bubbleLines-1]), "…")
	}
	size := v.Extent(lines, style)
	r := gfx.Around(name.Mid(), max(size.X, 2*tail)+2*padX, size.Y+2*padY)
	r.Y = name.Y - tail - r.H
	r = r.Within(v.Bounds.Inset(2))
	v.Shadow(r.Move(0, 2), t.Radius, 4, t.Shadow)
	v.Fill(r, t.Radius, t.Paper)
	for i := 0.0; i < tail; i++ {
		v.Block(gfx.R(name.Mid().X-tail+i, r.Bottom()+i, 2*(tail-i), 1), t.Paper)
	}
	v.Lines(lines, r.Inset(padY), style)
}

// drawPrompt tells which key uses a thing, on the side of it that is away from the player.
func drawPrompt(v *view, ref uint32, label string) {
	const height, key = 29, 29
	p := v.scene.Find(ref)
	if p == nil {
		return
	}
	style := v.Theme.Small().In(v.Theme.Text)
	style.Bold = true
	r := over(v, p)
	r = gfx.Around(r.Mid(), key+min(nameRoom, v.Width(label, style))+11, height)
	switch cell := v.points(v.scene.Camera.Rect(p.At)); {
	case p.At.Y > v.here.Y-0.5:
		r.Y = cell.Bottom() + 4
	case p.Proto.Kind == catalog.Creature:
		r.Y -= height - 3
	default:
		r.Y -= 6
	}
	r = r.Within(v.Bounds)
	v.Fill(r, v.Theme.Radius, v.Theme.Panel.Fade(0.92))
	name := "E"
	if v.In.Device == input.Gamepad {
		name = "A"
	}
	v.KeyCap(r.CutLeft(key), name)
	v.Text(label, r.Move(1, 0), style)
}

func (s *world) drawHover(v *view, ref uint32) {
	thing, p := v.w.Thing(ref), v.scene.Find(ref)
	if thing != nil && p != nil && !slices.Contains(s.near, p) {
		v.Text(counted(thing.Name, thing.Count), over(v, p), v.Theme.Floating().In(v.Theme.Legible(v.Theme.Accent)))
	}
}
