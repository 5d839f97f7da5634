// Package gfx draws pictures, shapes and text in few calls to the graphics card.
//
// Pictures are packed into an [Atlas], and drawing only adds to a [Batch], so a
// frame can be built while its input is handled. A [Canvas] adds shapes and text,
// measured in points and drawn on whole device pixels. It knows no game.
package gfx

import (
	"image/color"
	"math"
)

// A Vec is a position or a size.
type Vec struct{ X, Y float64 }

// Add returns v+w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v-w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Mul returns v scaled by k.
func (v Vec) Mul(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Len returns v's length.
func (v Vec) Len() float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y) }

// A Rect is a corner and a size.
type Rect struct{ X, Y, W, H float64 }

// R makes a Rect.
func R(x, y, w, h float64) Rect { return Rect{x, y, w, h} }

// Around returns the rectangle of a size whose middle is at mid.
func Around(mid Vec, w, h float64) Rect { return Rect{mid.X - w/2, mid.Y - h/2, w, h} }

// Right returns the X of r's right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the Y of r's bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Mid returns r's middle.
func (r Rect) Mid() Vec { return Vec{r.X + r.W/2, r.Y + r.H/2} }

// Has reports whether v is inside r.
func (r Rect) Has(v Vec) bool { return r.X <= v.X && v.X < r.Right() && r.Y <= v.Y && v.Y < r.Bottom() }

// Holds reports whether all of s is inside r.
func (r Rect) Holds(s Rect) bool {
	return r.X <= s.X && s.Right() <= r.Right() && r.Y <= s.Y && s.Bottom() <= r.Bottom()
}

// Overlaps reports whether r and s share any area.
func (r Rect) Overlaps(s Rect) bool {
	return r.X < s.Right() && s.X < r.Right() && r.Y < s.Bottom() && s.Y < r.Bottom()
}

// Inset shrinks r on every side. A negative amount grows it.
func (r Rect) Inset(by float64) Rect { return Rect{r.X + by, r.Y + by, r.W - 2*by, r.H - 2*by} }

// Move returns r shifted.
func (r Rect) Move(dx, dy float64) Rect { return Rect{r.X + dx, r.Y + dy, r.W, r.H} }

// Mul returns r with all its measures scaled by k.
func (r Rect) Mul(k float64) Rect { return Rect{r.X * k, r.Y * k, r.W * k, r.H * k} }

// Clip returns the part of r inside s, which may have no area.
func (r Rect) Clip(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, max(0, min(r.Right(), s.Right())-x), max(0, min(r.Bottom(), s.Bottom())-y)}
}

// Within returns r shifted as little as will put it inside s.
func (r Rect) Within(s Rect) Rect {
	return Rect{max(s.X, min(r.X, s.Right()-r.W)), max(s.Y, min(r.Y, s.Bottom()-r.H)), r.W, r.H}
}

// CutTop takes a strip off the top of r and returns it.
func (r *Rect) CutTop(h float64) Rect {
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom takes a strip off the bottom of r and returns it.
func (r *Rect) CutBottom(h float64) Rect {
	r.H -= h
	return Rect{r.X, r.Bottom(), r.W, h}
}

// CutLeft takes a strip off the left of r and returns it.
func (r *Rect) CutLeft(w float64) Rect {
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight takes a strip off the right of r and returns it.
func (r *Rect) CutRight(w float64) Rect {
	r.W -= w
	return Rect{r.Right(), r.Y, w, r.H}
}

// A Color is 0xRRGGBBAA, not premultiplied.
type Color uint32

// White leaves a picture as it is.
const White Color = 0xffffffff

// Fade returns c with its opacity scaled by k, which is kept between 0 and 1.
func (c Color) Fade(k float64) Color { return c&^0xff | Color(float64(c&0xff)*max(0, min(1, k))) }

// Mix returns the colour halfway between c and d.
func (c Color) Mix(d Color) Color { return c&d + (c^d)&0xfefefefe>>1 }

// NRGBA returns c for package image.
func (c Color) NRGBA() color.NRGBA {
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}
