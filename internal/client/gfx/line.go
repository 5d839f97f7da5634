package gfx

import (
	"image"
	"math"
)

// lineRamp is how many pixels of a line's picture lie across it.
const lineRamp = 32

// Polar returns the vector of a length at an angle, clockwise in radians from the right.
func Polar(length, angle float64) Vec {
	sin, cos := math.Sincos(angle)
	return Vec{length * cos, length * sin}
}

// Angle returns the way that v points, as [Polar] takes it.
func (v Vec) Angle() float64 { return math.Atan2(v.Y, v.X) }

// Across returns the vector of a length at right angles to v, or zero if v is.
func (v Vec) Across(length float64) Vec {
	if v == (Vec{}) {
		return v
	}
	return Vec{-v.Y, v.X}.Mul(length / v.Len())
}

// Cut returns the part of a line that is inside r, and whether there is one.
func (r Rect) Cut(from, to Vec) (Vec, Vec, bool) {
	way, first, last := to.Sub(from), 0.0, 1.0
	for _, side := range [4][2]float64{{-way.X, from.X - r.X}, {way.X, r.Right() - from.X}, {-way.Y, from.Y - r.Y}, {way.Y, r.Bottom() - from.Y}} {
		switch pace, room := side[0], side[1]; {
		case pace < 0:
			first = max(first, room/pace)
		case pace > 0:
			last = min(last, room/pace)
		case room < 0:
			return from, to, false
		}
	}
	return from.Add(way.Mul(first)), from.Add(way.Mul(last)), first <= last
}

// An Edge is one end of a strip: its middle, the way from there to one corner, and its colour.
type Edge struct {
	At, Side Vec
	Color    Color
}

// Strip stretches a picture between two edges, its left side on the first.
func (b *Batch) Strip(p Pic, from, to Edge) {
	n := len(b.vertices)
	b.Add(p, Rect{}, White, 0)
	for i := range b.vertices[n:] {
		v, e := &b.vertices[n+i], [2]Edge{from, to}[i&1]
		at, c := e.At.Add(e.Side.Mul(float64(i&2-1))), e.Color.NRGBA()
		v.DstX, v.DstY = float32(at.X), float32(at.Y)
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = float32(c.R)/255, float32(c.G)/255, float32(c.B)/255, float32(c.A)/255
	}
}

// Thread is the picture for a strip that is a line: solid along its middle, and clear at its sides.
var Thread = func() *image.Alpha {
	ramp := image.NewAlpha(image.Rect(0, 0, 1, lineRamp))
	for y := range ramp.Pix {
		ramp.Pix[y] = uint8(255 * min(1, 1.25*(1-math.Abs(2*(float64(y)+0.5)/lineRamp-1))))
	}
	return ramp
}()

// Line adds a smooth line, given [Thread] as a picture.
func (b *Batch) Line(thread Pic, from, to Vec, width float64, color Color) {
	side := to.Sub(from).Across(max(1, width))
	b.Strip(thread, Edge{from, side, color}, Edge{to, side, color})
}

// Line paints a smooth line at any angle.
func (c *Canvas) Line(from, to Vec, width float64, color Color) {
	if from, to, seen := c.Clip.Cut(from, to); seen {
		c.Batch.Line(c.Pic(Thread), from.Mul(c.Scale), to.Mul(c.Scale), width*c.Scale, color)
	}
}

// Arrow paints an arrowhead of a radius, which points along an angle.
func (c *Canvas) Arrow(at Vec, radius, angle float64, color Color) {
	tip, notch := at.Add(Polar(radius, angle)), at.Sub(Polar(radius*0.3, angle))
	for _, side := range []float64{-2.5, 2.5} {
		wing := at.Add(Polar(radius, angle+side))
		c.Line(tip, wing, radius/4, color)
		c.Line(notch, wing, radius/4, color)
	}
	c.Line(tip, notch, radius/3, color)
}
