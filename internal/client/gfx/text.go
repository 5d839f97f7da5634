package gfx

import (
	"math"
	"strings"
)

const (
	// capHeight is the share of a font's size that its capitals stand above the baseline.
	capHeight = 0.72
	maxWraps  = 512
)

// An Align places a line of text across its rectangle.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// A Style says how text looks.
type Style struct {
	Size  float64
	Bold  bool
	Color Color
	// Outline, if set, surrounds the letters so that they read on any ground.
	Outline Color
	Align   Align
}

// LineHeight returns the distance between lines.
func (s Style) LineHeight() float64 { return math.Ceil(s.Size * 1.36) }

// In returns the style in another colour.
func (s Style) In(color Color) Style { s.Color = color; return s }

// Aligned returns the style with another alignment.
func (s Style) Aligned(a Align) Style { s.Align = a; return s }

// Fade returns the style with its opacity scaled by k.
func (s Style) Fade(k float64) Style {
	s.Color, s.Outline = s.Color.Fade(k), s.Outline.Fade(k*k)
	return s
}

// Width returns the length of a line.
func (c *Canvas) Width(text string, s Style) float64 { return c.face(s).width(text) / c.Scale }

func (f *face) width(text string) (pixels float64) {
	for _, r := range text {
		pixels += f.glyph(r).advance
	}
	return pixels
}

// Text draws one line halfway down r. One that is too long ends in an ellipsis.
func (c *Canvas) Text(text string, r Rect, s Style) {
	f := c.face(s)
	room, width := r.W*c.Scale+1, f.width(text)
	if width > room {
		text = text[:f.fits(text, room-f.width("…"))] + "…"
		width = f.width(text)
	}
	pen := Vec{
		c.snap(r.X + (r.W-width/c.Scale)*float64(s.Align)/2),
		c.snap(r.Mid().Y) + math.Round(f.pixels*capHeight/2),
	}
	if s.Outline&0xff != 0 {
		c.stamps(f, text, pen, 1, s.Outline)
	}
	c.stamps(f, text, pen, 0, s.Color)
}

func (c *Canvas) stamps(f *face, text string, pen Vec, outline int, color Color) {
	for _, r := range text {
		g := f.glyph(r)
		if !g.blank {
			x := math.Floor(pen.X)
			s := f.stamp(&c.atlas, g, outline, min(phases-1, int((pen.X-x)*phases)))
			c.Put(s.pic, s.at.Move(x, pen.Y), color, 0)
		}
		pen.X += g.advance
	}
}

// Lines draws lines from the top of r downwards.
func (c *Canvas) Lines(lines []string, r Rect, s Style) {
	for _, line := range lines {
		c.Text(line, r.CutTop(s.LineHeight()), s)
	}
}

// Extent returns the size of a block of lines.
func (c *Canvas) Extent(lines []string, s Style) Vec {
	size := Vec{Y: float64(len(lines)) * s.LineHeight()}
	for _, line := range lines {
		size.X = max(size.X, c.Width(line, s))
	}
	return size
}

// fits returns how many bytes of the text fit in a width.
func (f *face) fits(text string, pixels float64) int {
	for i, r := range text {
		if pixels -= f.glyph(r).advance; pixels < 0 {
			return i
		}
	}
	return len(text)
}

type wrapKey struct {
	face   *face
	text   string
	pixels float64
}

// Wrap breaks text into lines no longer than a width: at line ends, between
// words, and inside a word that fills a line. The caller must not change the result.
func (c *Canvas) Wrap(text string, width float64, s Style) []string {
	key := wrapKey{c.face(s), text, math.Floor(width * c.Scale)}
	if lines, ok := c.wraps[key]; ok {
		return lines
	}
	var lines []string
	for paragraph := range strings.Lines(text) {
		lines = key.face.wrap(lines, strings.TrimRight(paragraph, "\r\n"), key.pixels)
	}
	if len(c.wraps) >= maxWraps {
		clear(c.wraps)
	}
	c.wraps[key] = lines
	return lines
}

func (f *face) wrap(lines []string, text string, pixels float64) []string {
	for {
		// Every letter fits a line this long, so each turn makes headway.
		end := f.fits(text, max(pixels, 4*f.pixels))
		if end == len(text) || end == 0 {
			return append(lines, text)
		}
		if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
			end = space
		}
		lines = append(lines, text[:end])
		if text = strings.TrimLeft(text[end:], " "); text == "" {
			return lines
		}
	}
}
