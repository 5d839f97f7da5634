package play

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	lungeTime, flinchTime = 240 * time.Millisecond, 160 * time.Millisecond
	// lungeCells is how far an actor leans into a blow.
	lungeCells = 0.35
	// In a crowd only the latest floats are drawn.
	maxFloats = 40
	// lifeRoom is the height that a health bar takes between a head and its name.
	lifeRoom = 9

	flinchTint, ownHarm gfx.Color = 0xffa090ff, 0xff6a5aff
	// Health has the same colours in every theme.
	ownLife, friendLife, foeLife gfx.Color = 0xd9453fff, 0x5cc24fff, 0xe8563fff
)

var floatColors = map[wire.Tint]gfx.Color{
	wire.TintPlain: 0xe6e9f0ff, wire.TintHarm: 0xfff4d6ff, wire.TintCritical: 0xffb030ff, wire.TintHeal: 0x7dee78ff, wire.TintGain: 0xffdd66ff,
}

// drawFloats appends what it wrote to a list.
func drawFloats(v *view, written []string) []string {
	const rise, aside = 46, 36
	for _, f := range slices.Backward(v.w.Floats()) {
		age := float64(v.w.Now().Sub(f.At)) / float64(remote.FloatTime)
		if age >= 1 || len(written) == maxFloats {
			break
		}
		at, here := v.stage.place(v, f.Ref, f.Cell)
		cell := v.points(v.stage.square(v, at))
		if !here || !cell.Overlaps(v.Bounds) {
			continue
		}
		style := floatStyle(v, f)
		r := gfx.Around(gfx.Vec{X: cell.Mid().X, Y: cell.Y - rise*(1-(1-age)*(1-age))}, 2*nameRoom, style.LineHeight())
		if f.Tint == wire.TintGain {
			r.Y -= cell.H + float64(f.Nth%4)*r.H
		} else {
			// Numbers drift off the name, and away from whoever stands beside the player.
			side := 1.0
			if lean := at.X - v.here.X; lean < 0 || f.Ref == v.w.You() && targetIsRight(v) {
				side = -1
			}
			r = r.Move(side*aside*(1+age/2), cell.H/3+float64(f.Nth%3)*r.H*0.8)
		}
		v.Text(f.Text, r, style.Fade(4*(1-age)))
		written = append(written, f.Text)
	}
	return written
}

func targetIsRight(v *view) bool {
	if v.target == nil {
		return false
	}
	at, _ := v.stage.place(v, v.target.Ref, v.target.Cell)
	return at.X >= v.here.X
}

func floatStyle(v *view, f remote.Float) gfx.Style {
	style := v.Theme.Floating().In(floatColors[wire.TintPlain])
	if color, ok := floatColors[f.Tint]; ok {
		style.Color = color
	}
	switch f.Tint {
	case wire.TintCritical:
		style.Size += 15
	case wire.TintHarm, wire.TintHeal:
		style.Size += 9
	default:
		style.Size += 3
	}
	if f.Tint == wire.TintHarm && f.Ref == v.w.You() {
		style.Color = ownHarm
	}
	return style
}

// floated reports whether some words have just risen from the player.
func floated(v *view, text string) bool {
	return slices.ContainsFunc(v.w.Floats(), func(f remote.Float) bool {
		return f.Ref == v.w.You() && f.Text == text && v.w.Now().Sub(f.At) < 2*remote.FloatTime
	})
}

// woundOf returns the hundredths of its health that a thing lacks, and whether it has any to lose.
func woundOf(w *remote.World, ref uint32) (wound int, mortal bool) {
	if body := w.Body(ref); body != nil {
		return body.Wound, true
	}
	if c := w.Contact(ref); c != nil {
		return c.Wound, c.Proto.Kind == catalog.Creature
	}
	return 0, false
}

// life returns the share of its health that an actor has, and whether a bar over it shows that.
func life(v *view, ref uint32) (share float64, barred bool) {
	wound, mortal := woundOf(v.w, ref)
	targeted := v.target != nil && v.target.Ref == ref
	return 1 - float64(wound)/remote.Fallen, mortal && wound < remote.Fallen && (wound > 0 || targeted)
}

func lifeColor(v *view, thing *remote.Thing) gfx.Color {
	if v.w.InSpace() && thing.Proto.Color != 0 {
		return gfx.Color(thing.Proto.Color)
	}
	if wild(v, thing) {
		return foeLife
	}
	return friendLife
}

// drawLife draws an actor's health bar under the line of its name.
func drawLife(v *view, thing *remote.Thing, name gfx.Rect) {
	const width, height = 44, 7
	share, _ := life(v, thing.Ref)
	r := gfx.R(name.Mid().X-width/2, name.Bottom()+1, width, height)
	v.Block(r, v.Theme.Ink)
	r = r.Inset(1)
	v.Block(r, gfx.White.Fade(0.15))
	r.W = max(1, r.W*share)
	v.Block(r, lifeColor(v, thing))
	v.Block(r.CutTop(2), gfx.White.Fade(0.3))
}
