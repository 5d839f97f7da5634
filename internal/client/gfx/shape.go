package gfx

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

const (
	// shapeSize is the size at which lines are shaped, large enough that rounding does not show.
	shapeSize = 1024
	// boxEms is the width of the box for a missing letter.
	boxEms = 0.7
	// maxLines is how many shaped lines stay cached after their last use.
	maxLines = 1024
)

// A line is shaped text, measured in ems so that it serves at every size.
type line struct {
	// marks are the glyphs that show, from left to right.
	marks []mark
	width float64
	// clusters are the pieces that cannot be split, in the order of the text.
	clusters []cluster
}

type mark struct {
	glyph
	at Vec
}

type cluster struct {
	offset int
	width  float64
}

// A typeface shapes text in a list of fonts: it joins letters, places accents
// and puts right-to-left words in order.
type typeface struct {
	fonts        []*Font
	last         *Font
	lines, stale map[string]*line
	paragraph    bidi.Paragraph
	segmenter    shaping.Segmenter
	shaper       shaping.HarfbuzzShaper
}

func newTypeface(fonts []*Font) *typeface {
	t := &typeface{fonts: fonts, last: fonts[0], lines: map[string]*line{}}
	t.shaper.SetFontCacheSize(len(fonts))
	return t
}

// ResolveFace returns the first font that has a letter.
// An accent stays in the font of its letter if it can, and so does one that no font has, to be composed.
func (t *typeface) ResolveFace(r rune) *Font {
	has := func(f *Font) bool { _, ok := f.NominalGlyph(r); return ok }
	if i := slices.IndexFunc(t.fonts, has); i >= 0 && (!unicode.IsMark(r) || !has(t.last)) {
		t.last = t.fonts[i]
	}
	return t.last
}

func (t *typeface) line(text string) *line {
	l := t.lines[text]
	if l != nil {
		return l
	}
	if l = t.stale[text]; l == nil {
		l = t.shape(text)
	}
	if len(t.lines) >= maxLines {
		t.stale, t.lines = t.lines, map[string]*line{}
	}
	t.lines[text] = l
	return l
}

func (t *typeface) shape(text string) *line {
	l := &line{}
	var letters []rune
	for offset, r := range text {
		if unicode.IsSpace(r) && unicode.IsControl(r) {
			r = ' '
		}
		letters, l.clusters = append(letters, r), append(l.clusters, cluster{offset: offset})
	}
	starts := make([]bool, len(letters))
	for _, run := range t.runs(letters) {
		for _, g := range t.shaper.ShapeNoExtents(run).Glyphs {
			m, advance := mark{glyph{run.Face, g.GlyphID}, Vec{l.width + ems(g.XOffset), -ems(g.YOffset)}}, ems(g.Advance)
			if g.GlyphID == 0 {
				m.glyph, advance = glyph{}, boxEms
			}
			l.marks, l.width = append(l.marks, m), l.width+advance
			l.clusters[g.TextIndex()].width += advance
			starts[g.TextIndex()] = true
		}
	}
	all := l.clusters
	l.clusters = all[:0]
	for i, c := range all {
		if starts[i] {
			l.clusters = append(l.clusters, c)
		}
	}
	return l
}

func ems(v fixed.Int26_6) float64 { return float64(v) / 64 / shapeSize }

// runs splits letters into stretches of one direction, script and font, from left to right.
func (t *typeface) runs(letters []rune) (runs []shaping.Input) {
	if len(letters) == 0 {
		return nil
	}
	var levels []bidi.Level
	directed := t.paragraph.Segment(letters, bidi.Neutral)
	for i := range directed.NumRuns() {
		part := directed.Run(i)
		in := shaping.Input{Text: letters, RunStart: part.Start, RunEnd: part.End, Size: fixed.I(shapeSize), Direction: di.DirectionRTL}
		if part.IsLeftToRight() {
			in.Direction = di.DirectionLTR
		}
		for _, run := range t.segmenter.Split(in, t) {
			run.Direction = in.Direction
			runs, levels = append(runs, run), append(levels, part.Level)
		}
	}
	// This is rule L2 of Unicode's bidirectional algorithm.
	for level := slices.Max(append(levels, 0)); level > 0; level-- {
		for from := 0; from < len(runs); {
			to := from
			for to < len(runs) && levels[to] >= level {
				to++
			}
			slices.Reverse(runs[from:to])
			slices.Reverse(levels[from:to])
			from = to + 1
		}
	}
	return runs
}

// fits returns how many bytes of the line's text, from an offset, fit in a width.
func (l *line) fits(text string, from int, ems float64) int {
	first, _ := slices.BinarySearchFunc(l.clusters, from, func(c cluster, offset int) int { return c.offset - offset })
	for _, c := range l.clusters[first:] {
		if ems -= c.width; ems < 0 {
			return c.offset - from
		}
	}
	return len(text) - from
}
