package gfx

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// A Flip turns a picture over. The axes are swapped first.
type Flip uint8

// The ways to flip.
const (
	FlipX Flip = 1 << iota
	FlipY
	SwapAxes
)

// A Batch is a list of pictures to draw, in device pixels. Neighbours in the
// list that share an atlas page cost one call together.
type Batch struct {
	// Smooth blends pixels, for art that is drawn smaller than it is.
	Smooth bool

	vertices []ebiten.Vertex
	indices  []uint32
	runs     []run
}

type run struct {
	page *ebiten.Image
	end  int
}

// Reset empties the batch.
func (b *Batch) Reset() { b.vertices, b.runs = b.vertices[:0], b.runs[:0] }

// Len returns how many pictures the batch holds.
func (b *Batch) Len() int { return len(b.vertices) / 4 }

// Add stretches a picture over a rectangle, multiplied by a colour.
func (b *Batch) Add(p Pic, to Rect, tint Color, flip Flip) {
	if p.page == nil {
		return
	}
	n := len(b.vertices)
	b.vertices = slices.Grow(b.vertices, 4)[:n+4]
	if last := len(b.runs) - 1; last >= 0 && b.runs[last].page == p.page {
		b.runs[last].end = n + 4
	} else {
		b.runs = append(b.runs, run{p.page, n + 4})
	}
	red, green := float32(tint>>24)/255, float32(tint>>16&0xff)/255
	blue, alpha := float32(tint>>8&0xff)/255, float32(tint&0xff)/255
	xs, ys := [2]float32{float32(to.X), float32(to.X + to.W)}, [2]float32{float32(to.Y), float32(to.Y + to.H)}
	us := [2]float32{float32(p.src.X), float32(p.src.X + p.src.W)}
	vs := [2]float32{float32(p.src.Y), float32(p.src.Y + p.src.H)}
	quad := b.vertices[n : n+4]
	for corner := range quad {
		from := sourceCorner(corner, flip)
		v := &quad[corner]
		v.DstX, v.DstY, v.SrcX, v.SrcY = xs[corner&1], ys[corner>>1&1], us[from&1], vs[from>>1&1]
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = red, green, blue, alpha
	}
}

// sourceCorner returns the corner of a picture that a flip brings to a corner of
// the screen. In a corner's number, 1 means right and 2 means bottom.
func sourceCorner(corner int, flip Flip) int {
	corner ^= int(flip & (FlipX | FlipY))
	if flip&SwapAxes != 0 {
		return corner>>1 | corner&1<<1
	}
	return corner
}

// Thin makes what was added since the batch had a length see-through around a
// point: by strength within the radius, and not at all from twice as far.
func (b *Batch) Thin(since int, at Vec, radius, strength float64) {
	for i := since * 4; i < len(b.vertices); i++ {
		v := &b.vertices[i]
		near := 2 - Vec{float64(v.DstX), float64(v.DstY)}.Sub(at).Len()/radius
		v.ColorA *= float32(1 - strength*max(0, min(1, near)))
	}
}

// Turn rotates what was added since the batch had a length around a point, clockwise in radians.
func (b *Batch) Turn(since int, around Vec, angle float64) {
	sin, cos := math.Sincos(angle)
	for i := since * 4; i < len(b.vertices); i++ {
		v := &b.vertices[i]
		d := Vec{float64(v.DstX), float64(v.DstY)}.Sub(around)
		v.DstX, v.DstY = float32(around.X+d.X*cos-d.Y*sin), float32(around.Y+d.X*sin+d.Y*cos)
	}
}

// Draw draws the batch, and keeps it.
func (b *Batch) Draw(dst *ebiten.Image) {
	options := ebiten.DrawTrianglesOptions{DisableMipmaps: true}
	if b.Smooth {
		options.Filter = ebiten.FilterLinear
	}
	start := 0
	for _, r := range b.runs {
		quads := (r.end - start) / 4
		for v := uint32(len(b.indices) / 6 * 4); len(b.indices) < quads*6; v += 4 {
			b.indices = append(b.indices, v, v+1, v+2, v+1, v+3, v+2)
		}
		dst.DrawTriangles32(b.vertices[start:r.end], b.indices[:quads*6], r.page, &options)
		start = r.end
	}
}
