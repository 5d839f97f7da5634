package gfx

import (
	"image"
	"image/draw"
	"math"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// phases is at how many places within a pixel a glyph can start, which keeps small text evenly spaced.
const phases = 3

// Fonts lists, for each weight, the fonts in which to look for a letter. A
// letter that none has is drawn as a box.
type Fonts struct{ Plain, Bold []*opentype.Font }

// GoFonts returns the built-in fonts, which cover Latin, Greek and Cyrillic.
func GoFonts() Fonts {
	parse := func(ttf []byte) []*opentype.Font {
		f, err := opentype.Parse(ttf)
		if err != nil {
			panic(err) // The data is compiled in.
		}
		return []*opentype.Font{f}
	}
	return Fonts{Plain: parse(gomedium.TTF), Bold: parse(gobold.TTF)}
}

type faceKey struct {
	pixels int
	bold   bool
}

// A face is a list of fonts at one size, with the glyphs made so far.
type face struct {
	pixels  float64
	sources []font.Face
	ascii   [unicode.MaxASCII + 1]*glyph
	others  map[rune]*glyph
}

type glyph struct {
	letter  rune
	source  font.Face // Nil for a letter that no font has.
	advance float64
	blank   bool
	stamps  [2][phases]*stamp // The letter itself, then its outline.
}

// A stamp is a glyph's picture, and where it lies from the pen on the baseline.
type stamp struct {
	pic Pic
	at  Rect
}

func (c *Canvas) face(s Style) *face {
	key := faceKey{max(1, int(c.snap(s.Size))), s.Bold}
	if f, ok := c.faces[key]; ok {
		return f
	}
	fonts := c.fonts.Plain
	if s.Bold {
		fonts = c.fonts.Bold
	}
	f := &face{pixels: float64(key.pixels), others: map[rune]*glyph{}}
	for _, source := range fonts {
		if sized, err := opentype.NewFace(source, &opentype.FaceOptions{Size: f.pixels, DPI: 72}); err == nil {
			f.sources = append(f.sources, sized)
		}
	}
	c.faces[key] = f
	return f
}

func (f *face) glyph(r rune) *glyph {
	if r <= unicode.MaxASCII {
		if f.ascii[r] == nil {
			f.ascii[r] = f.find(r)
		}
		return f.ascii[r]
	}
	g := f.others[r]
	if g == nil {
		g = f.find(r)
		f.others[r] = g
	}
	return g
}

func (f *face) find(r rune) *glyph {
	switch {
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return &glyph{blank: true}
	case unicode.IsSpace(r):
		return &glyph{blank: true, advance: f.pixels * 0.28}
	}
	for _, source := range f.sources {
		if advance, ok := source.GlyphAdvance(r); ok {
			return &glyph{letter: r, source: source, advance: float64(advance) / 64}
		}
	}
	return &glyph{letter: r, advance: math.Ceil(f.pixels * 0.7)}
}

func (f *face) stamp(atlas *Atlas, g *glyph, outline, phase int) *stamp {
	if g.stamps[outline][phase] == nil {
		mask := f.mask(g, phase)
		if outline > 0 {
			mask = dilate(mask, max(1, int(f.pixels/9)))
		}
		b := mask.Rect
		g.stamps[outline][phase] = &stamp{atlas.Add(mask), R(float64(b.Min.X), float64(b.Min.Y), float64(b.Dx()), float64(b.Dy()))}
	}
	return g.stamps[outline][phase]
}

func (f *face) mask(g *glyph, phase int) *image.Alpha {
	if g.source != nil {
		if bounds, from, at, _, ok := g.source.Glyph(fixed.Point26_6{X: fixed.Int26_6(phase * 64 / phases)}, g.letter); ok {
			mask := image.NewAlpha(bounds)
			draw.Draw(mask, bounds, from, at, draw.Src)
			return mask
		}
	}
	line := max(1, int(f.pixels/14))
	box := image.NewAlpha(image.Rect(line, -int(f.pixels*0.72), int(g.advance)-line, 0))
	draw.Draw(box, box.Rect, image.Opaque, image.Point{}, draw.Src)
	draw.Draw(box, box.Rect.Inset(line), image.Transparent, image.Point{}, draw.Src)
	return box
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
