package gfx

import (
	"bytes"
	"image"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/vector"
)

const (
	// phases is at how many places within a pixel a glyph can start, which keeps small text evenly spaced.
	phases = 3
	// maxGlyphEms bounds how far a glyph may reach from its pen.
	maxGlyphEms = 8
)

// A Font is a TrueType or OpenType font.
type Font = font.Face

// ParseFont reads a font's file.
func ParseFont(data []byte) (*Font, error) { return font.ParseTTF(bytes.NewReader(data)) }

// Fonts lists, for each weight, the fonts in which to look for a letter. Neither
// list is empty. A letter that none has is drawn as a box.
type Fonts struct{ Plain, Bold []*Font }

// GoFonts returns the built-in fonts, which cover Latin, Greek and Cyrillic.
func GoFonts() Fonts {
	parse := func(ttf []byte) []*Font {
		f, err := ParseFont(ttf)
		if err != nil {
			panic(err) // The data is compiled in.
		}
		return []*Font{f}
	}
	return Fonts{Plain: parse(gomedium.TTF), Bold: parse(gobold.TTF)}
}

// A glyph is one shape of a font. The zero glyph is the box for a missing letter.
type glyph struct {
	font *Font
	id   font.GID
}

type stampKey struct {
	glyph
	pixels, phase int32
	outlined      bool
}

// A stamp is a glyph's picture, and where it lies from the pen on the baseline.
type stamp struct {
	pic Pic
	at  Rect
}

func (c *Canvas) stamp(key stampKey) stamp {
	s, ok := c.stamps[key]
	if !ok {
		mask := key.mask(float32(key.pixels), float32(key.phase)/phases)
		if key.outlined && !mask.Rect.Empty() {
			mask = dilate(mask, max(1, int(key.pixels/9)))
		}
		b := mask.Rect
		s = stamp{c.atlas.Add(mask), R(float64(b.Min.X), float64(b.Min.Y), float64(b.Dx()), float64(b.Dy()))}
		c.stamps[key] = s
	}
	return s
}

// mask draws a glyph at a size, moved right by a part of a pixel.
func (g glyph) mask(pixels, shift float32) *image.Alpha {
	if g.font == nil {
		return box(pixels)
	}
	outline, ok := g.font.GlyphDataOutline(g.id)
	if !ok {
		return box(pixels)
	}
	scale := pixels / float32(g.font.Upem())
	var bounds image.Rectangle
	for _, segment := range outline.Segments {
		for _, p := range segment.ArgsSlice() {
			x, y := int(math.Floor(float64(p.X*scale+shift))), int(math.Floor(float64(-p.Y*scale)))
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if reach := int(maxGlyphEms * pixels); !bounds.In(image.Rect(-reach, -reach, reach, reach)) {
		return box(pixels)
	}
	mask, r := image.NewAlpha(bounds), vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, p := range segment.ArgsSlice() {
			x[i], y[i] = p.X*scale+shift-float32(bounds.Min.X), -p.Y*scale-float32(bounds.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			r.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			r.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			r.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			r.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	r.Draw(mask, bounds, image.Opaque, image.Point{})
	return mask
}

func box(pixels float32) *image.Alpha {
	line := max(1, int(pixels/14))
	mask := image.NewAlpha(image.Rect(line, -int(pixels*capHeight), int(pixels*boxEms)-line, 0))
	draw.Draw(mask, mask.Rect, image.Opaque, image.Point{}, draw.Src)
	draw.Draw(mask, mask.Rect.Inset(line), image.Transparent, image.Point{}, draw.Src)
	return mask
}

// dilate thickens a mask by a radius.
func dilate(mask *image.Alpha, radius int) *image.Alpha {
	out := image.NewAlpha(mask.Rect.Inset(-radius))
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			if dx*dx+dy*dy <= radius*(radius+1) {
				draw.Draw(out, mask.Rect.Add(image.Pt(dx, dy)), mask, mask.Rect.Min, draw.Over)
			}
		}
	}
	return out
}
