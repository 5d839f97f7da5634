package gfx

import (
	"image"
	"math"
)

// maxCanvasPages bounds the memory for glyphs and shapes. Past it they are made afresh.
const maxCanvasPages = 4

// A Canvas draws shapes and text. It is measured in points, and rounds every
// edge to a device pixel.
type Canvas struct {
	Batch Batch
	// Scale is how many device pixels make a point.
	Scale float64
	// Bounds is the whole canvas.
	Bounds Rect
	// Clip is the part that may be drawn on. Begin opens it up.
	Clip Rect

	plain, bold *typeface
	atlas       Atlas
	shapes      map[shape]Pic
	pictures    map[image.Image]Pic
	stamps      map[stampKey]stamp
	wraps       map[wrapKey][]string
}

// NewCanvas returns a canvas that writes in the given fonts.
func NewCanvas(fonts Fonts) *Canvas {
	c := &Canvas{Scale: 1}
	c.SetFonts(fonts)
	return c
}

// SetFonts changes the fonts. Call it between frames.
func (c *Canvas) SetFonts(fonts Fonts) {
	c.plain, c.bold = newTypeface(fonts.Plain), newTypeface(fonts.Bold)
	c.clear()
}

func (c *Canvas) clear() {
	c.atlas.Clear()
	c.shapes, c.pictures = map[shape]Pic{}, map[image.Image]Pic{}
	c.stamps, c.wraps = map[stampKey]stamp{}, map[wrapKey][]string{}
}

// Begin starts a frame of a size in device pixels.
func (c *Canvas) Begin(size Vec, scale float64) {
	if len(c.atlas.pages) > maxCanvasPages {
		c.clear()
	}
	c.Batch.Reset()
	c.Scale = scale
	c.Bounds = R(0, 0, size.X/scale, size.Y/scale)
	c.Clip = c.Bounds
}

// Pixels returns a rectangle in whole device pixels.
func (c *Canvas) Pixels(r Rect) Rect {
	x, y := c.snap(r.X), c.snap(r.Y)
	return R(x, y, c.snap(r.Right())-x, c.snap(r.Bottom())-y)
}

func (c *Canvas) snap(points float64) float64 { return math.Floor(points*c.Scale + 0.5) }

// Put adds a picture at a rectangle of device pixels, cut to the clip. It can be flipped left to right.
func (c *Canvas) Put(p Pic, to Rect, tint Color, flip Flip) {
	if to.W <= 0 || to.H <= 0 {
		return
	}
	seen := to
	if clip := c.Pixels(c.Clip); !clip.Holds(to) {
		if !clip.Overlaps(to) {
			return
		}
		seen = to.Clip(clip)
		kx, ky := p.src.W/to.W, p.src.H/to.H
		left := seen.X - to.X
		if flip&FlipX != 0 {
			left = to.Right() - seen.Right()
		}
		p = p.Part(R(left*kx, (seen.Y-to.Y)*ky, seen.W*kx, seen.H*ky))
	}
	c.Batch.Add(p, seen, tint, flip&FlipX)
}

// Pic returns a picture that never changes, such as an icon, ready to draw in this frame.
func (c *Canvas) Pic(img image.Image) Pic {
	p, ok := c.pictures[img]
	if !ok {
		p = c.atlas.Add(img)
		c.pictures[img] = p
	}
	return p
}

// Fit returns the device pixels in the middle of r that show art of a size as
// large as it can be, by a whole number unless it has to shrink.
func (c *Canvas) Fit(size Vec, r Rect) Rect {
	r = c.Pixels(r)
	zoom := min(r.W/size.X, r.H/size.Y)
	if zoom >= 1 {
		zoom = math.Floor(zoom)
	}
	to := Around(r.Mid(), size.X*zoom, size.Y*zoom)
	return R(math.Floor(to.X), math.Floor(to.Y), to.W, to.H)
}

// Icon draws pixel art in the middle of r.
func (c *Canvas) Icon(img image.Image, r Rect, tint Color) {
	p := c.Pic(img)
	c.Put(p, c.Fit(p.Size(), r), tint, 0)
}

// Block paints a rectangle with square corners, more cheaply than Fill.
func (c *Canvas) Block(r Rect, color Color) { c.Put(c.Solid(), c.Pixels(r), color, 0) }

// Solid returns a white picture, for plain fills.
func (c *Canvas) Solid() Pic { return c.shapePic(shape{}) }

// Fill paints a rectangle with round corners.
func (c *Canvas) Fill(r Rect, radius float64, color Color) { c.slices(r, radius, 0, 0, color) }

// Stroke paints a line just inside a rectangle with round corners.
func (c *Canvas) Stroke(r Rect, radius, width float64, color Color) {
	c.slices(r, max(radius, width), max(1, c.snap(width)), 0, color)
}

// Shadow paints a rectangle whose edge fades out over a distance around it.
func (c *Canvas) Shadow(r Rect, radius, spread float64, color Color) {
	c.slices(r.Inset(-spread), radius+spread, 0, c.snap(spread*1.5), color)
}

// A Frame is a picture that fits a box of any size. Its corners keep their size, and the rest stretches.
type Frame struct {
	Image image.Image
	// Corner is the size of each corner, in the picture's pixels, and Scale how many points one covers.
	Corner Vec
	Scale  float64
}

// Frame paints a rectangle with a frame.
func (c *Canvas) Frame(r Rect, f Frame) {
	p, to := c.Pic(f.Image), c.Pixels(r)
	zoom := max(1, math.Floor(min(c.snap(f.Scale), to.W/(2*f.Corner.X), to.H/(2*f.Corner.Y))))
	c.nine(p, f.Corner, to, f.Corner.Mul(zoom), true, White)
}

// nine stretches a picture over device pixels, except for its corners.
func (c *Canvas) nine(p Pic, from Vec, to Rect, corner Vec, middle bool, color Color) {
	us, vs := [4]float64{0, from.X, p.src.W - from.X, p.src.W}, [4]float64{0, from.Y, p.src.H - from.Y, p.src.H}
	xs := [4]float64{to.X, to.X + corner.X, to.Right() - corner.X, to.Right()}
	ys := [4]float64{to.Y, to.Y + corner.Y, to.Bottom() - corner.Y, to.Bottom()}
	for j := range 3 {
		for i := range 3 {
			if middle || i != 1 || j != 1 {
				c.Put(p.Part(R(us[i], vs[j], us[i+1]-us[i], vs[j+1]-vs[j])), R(xs[i], ys[j], xs[i+1]-xs[i], ys[j+1]-ys[j]), color, 0)
			}
		}
	}
}

// A shape is a disc with a middle row and column that stretch, in device pixels.
type shape struct{ radius, stroke, blur float64 }

func (c *Canvas) slices(r Rect, radius, stroke, blur float64, color Color) {
	if color&0xff == 0 {
		return
	}
	to := c.Pixels(r)
	k := max(0, min(c.snap(radius), math.Floor(min(to.W, to.H)/2)))
	c.nine(c.shapePic(shape{k, stroke, blur}), Vec{k, k}, to, Vec{k, k}, stroke == 0, color)
}

func (c *Canvas) shapePic(s shape) Pic {
	p, ok := c.shapes[s]
	if !ok {
		p = c.atlas.Add(s.mask())
		c.shapes[s] = p
	}
	return p
}

func (s shape) mask() *image.Alpha {
	side := 2*int(s.radius) + 1
	mask := image.NewAlpha(image.Rect(0, 0, side, side))
	for i := range mask.Pix {
		depth := s.radius + 1 - Vec{float64(i%side) - s.radius, float64(i/side) - s.radius}.Len()
		cover := max(0, min(1, depth/max(1, s.blur)))
		switch {
		case s.stroke > 0:
			cover -= max(0, min(1, depth-s.stroke))
		case s.blur > 0:
			cover *= cover
		}
		mask.Pix[i] = uint8(cover * 255)
	}
	return mask
}
