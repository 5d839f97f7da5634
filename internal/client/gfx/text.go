package gfx

import (
	"math"
	"strings"
	"unicode/utf8"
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

// A face is a typeface at a size, in device pixels.
type face struct {
	*typeface
	pixels float64
}

func (c *Canvas) face(s Style) face {
	f := face{c.plain, max(1, c.snap(s.Size))}
	if s.Bold {
		f.typeface = c.bold
	}
	return f
}

// Width returns the length of a line.
func (c *Canvas) Width(text string, s Style) float64 {
	f := c.face(s)
	return f.line(text).width * f.pixels / c.Scale
}

// Text draws one line halfway down r. One that is too long ends in an ellipsis.
func (c *Canvas) Text(text string, r Rect, s Style) {
	f := c.face(s)
	l, room := f.line(text), (r.W*c.Scale+1)/f.pixels
	if l.width > room && text != "" {
		l = f.line(text[:l.fits(text, 0, room-f.line("…").width)] + "…")
	}
	pen := Vec{
		c.snap(r.X + (r.W-l.width*f.pixels/c.Scale)*float64(s.Align)/2),
		c.snap(r.Mid().Y) + math.Round(f.pixels*capHeight/2),
	}
	if s.Outline&0xff != 0 {
		c.write(l, f.pixels, pen, true, s.Outline)
	}
	c.write(l, f.pixels, pen, false, s.Color)
}

func (c *Canvas) write(l *line, pixels float64, pen Vec, outlined bool, color Color) {
	for _, m := range l.marks {
		at := pen.Add(m.at.Mul(pixels))
		x := math.Floor(at.X)
		s := c.stamp(stampKey{m.glyph, int32(pixels), min(phases-1, int32((at.X-x)*phases)), outlined})
		c.Put(s.pic, s.at.Move(x, math.Floor(at.Y+0.5)), color, 0)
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

type wrapKey struct {
	face   face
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
		// Every ordinary letter fits a line of four ems.
		lines = key.face.wrap(lines, strings.TrimRight(paragraph, "\r\n"), max(4, key.pixels/key.face.pixels))
	}
	if len(c.wraps) >= maxWraps {
		clear(c.wraps)
	}
	c.wraps[key] = lines
	return lines
}

func (t *typeface) wrap(lines []string, text string, ems float64) []string {
	whole := t.line(text)
	for rest := text; ; {
		var end int
		// Letters may take other shapes at a line's end, so each line is measured again.
		for room := ems; ; room -= 0.25 {
			end = breakAt(rest, whole.fits(text, len(text)-len(rest), room))
			if room < ems/2 || t.line(rest[:end]).width <= ems {
				break
			}
		}
		lines = append(lines, rest[:end])
		if rest = strings.TrimLeft(rest[end:], " "); rest == "" {
			return lines
		}
	}
}

// closers may not begin a line of Chinese or Japanese.
const closers = "、。，．！？：；）」』】ー…"

// breakAt returns where to end a line of which some bytes fit. It takes at least a letter.
func breakAt(text string, fitting int) int {
	const firstIdeograph, firstHangul = 0x2e80, 0xac00
	if fitting == len(text) {
		return fitting
	}
	for end := fitting; end > 0; {
		next, _ := utf8.DecodeRuneInString(text[end:])
		last, size := utf8.DecodeLastRuneInString(text[:end])
		// These scripts have no spaces, and break between any two letters.
		unspaced := firstIdeograph <= last && last < firstHangul || strings.ContainsRune(closers, last)
		if next == ' ' || unspaced && !strings.ContainsRune(closers, next) {
			return end
		}
		end -= size
	}
	_, size := utf8.DecodeRuneInString(text)
	return max(fitting, size)
}
