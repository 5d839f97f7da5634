//go:build !js

package ui

import (
	"math"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
)

// codeEms is the width of each letter of code.
const codeEms = 0.62

// A span is the letters of one row of an area.
type span struct{ from, to int }

// breakRows divides text into rows, at line breaks and where wrap divides a paragraph.
func breakRows(text string, wrap func(paragraph string) []string) (rows []span) {
	at := 0
	for paragraph := range strings.SplitSeq(text, "\n") {
		end, rest := at+utf8.RuneCountInString(paragraph), paragraph
		rows = append(rows, span{at, end})
		parts := wrap(paragraph)
		for _, part := range parts[:max(0, len(parts)-1)] {
			rest = strings.TrimLeft(rest[len(part):], " ")
			next := end - utf8.RuneCountInString(rest)
			rows[len(rows)-1].to = next - 1
			rows = append(rows, span{next, end})
		}
		at = end + 1
	}
	return rows
}

// An area is a field of several lines, as it is laid out in one frame.
type area struct {
	*Context
	f      *Field
	inside gfx.Rect
	rows   []span
	pitch  float64
}

func layArea(c *Context, f *Field, inside gfx.Rect) area {
	return area{c, f, inside, breakRows(f.Text(), func(paragraph string) []string {
		if f.Code {
			return nil
		}
		return c.Wrap(paragraph, inside.W, c.Theme.Body())
	}), c.Theme.Body().LineHeight()}
}

func (a area) rowOf(at int) int {
	return sort.Search(len(a.rows)-1, func(i int) bool { return a.rows[i].to >= at })
}

// across returns how far along its row a place in the text is.
func (a area) across(row, at int) float64 {
	if a.f.Code {
		return float64(at-a.rows[row].from) * codeEms * a.Theme.TextSize
	}
	return a.Width(string(a.f.editor.letters[a.rows[row].from:at]), a.Theme.Body())
}

// nearest returns the place in a row that is most nearly so far along it.
func (a area) nearest(row int, x float64) int {
	row = max(0, min(len(a.rows)-1, row))
	s := a.rows[row]
	return s.from + sort.Search(s.to-s.from, func(i int) bool { return a.across(row, s.from+i)+a.across(row, s.from+i+1) > 2*x })
}

func (es *editors) editArea(c *Context, f *Field, r, inside gfx.Rect) (text string, entered bool) {
	e, before := &f.editor, f.editor.caret
	if c.Focus == f.ID {
		es.attach(f)
		if p := c.In.Press; es.composing == "" && p.Key != input.NoKey {
			if entered = p.Ctrl && c.In.Take(ebiten.KeyEnter, ebiten.KeyNumpadEnter); !entered && layArea(c, f, inside).command(p) {
				c.In.Press.Key = input.NoKey
			}
		}
		es.read(c, f)
	}
	a := layArea(c, f, inside)
	if grab(c, f, r) {
		at := c.Pointer()
		e.moveTo(a.nearest(int(math.Floor((at.Y-inside.Y+e.down)/a.pitch)), at.X-inside.X+e.scroll), !c.In.Pointer.Pressed)
	}
	if c.Reaches(r, c.Pointer()) {
		e.down += c.In.Wheel * a.pitch
	}
	if e.caret != before {
		row := a.rowOf(e.caret)
		x, y := a.across(row, e.caret), float64(row)*a.pitch
		es.touched, e.down = c.Now, max(y+a.pitch-inside.H, min(e.down, y))
		if f.Code {
			e.scroll = max(0, x-inside.W, min(e.scroll, x-inside.W/4))
		}
	}
	e.down = max(0, min(e.down, float64(len(a.rows))*a.pitch-inside.H))
	es.drawArea(a)
	return f.Text(), entered
}

// command carries out a key that means more in several lines than in one, and reports whether it was one.
func (a area) command(p input.Press) bool {
	e, page := &a.f.editor, int(a.inside.H/a.pitch)
	row := a.rowOf(e.caret)
	rows := map[input.Key]int{ebiten.KeyArrowUp: -1, ebiten.KeyArrowDown: 1, ebiten.KeyPageUp: -page, ebiten.KeyPageDown: page}[p.Key]
	switch {
	case rows != 0:
		e.moveTo(a.nearest(row+rows, a.across(row, e.caret)), p.Shift)
	case p.Key == ebiten.KeyHome && !p.Ctrl:
		e.moveTo(a.rows[row].from, p.Shift)
	case p.Key == ebiten.KeyEnd && !p.Ctrl:
		e.moveTo(a.rows[row].to, p.Shift)
	case p.Key == ebiten.KeyEnter || p.Key == ebiten.KeyNumpadEnter:
		e.insert("\n", a.f.Limit)
	case p.Key == ebiten.KeyTab && a.f.Code && !p.Shift:
		e.insert(indent, a.f.Limit)
	default:
		return false
	}
	return true
}

func (es *editors) drawArea(a area) {
	t, e, outer, focused := &a.Theme, &a.f.editor, a.Clip, a.Focus == a.f.ID
	if a.f.Code {
		drawGutter(a.Context, a.inside, e.down, len(a.rows), a.f.Marked)
	}
	a.Clip = outer.Clip(a.inside.Inset(-2))
	from, to := e.selection()
	for i := int(e.down / a.pitch); i < len(a.rows) && float64(i)*a.pitch < e.down+a.inside.H; i++ {
		s, row := a.rows[i], gfx.R(a.inside.X-e.scroll, a.inside.Y+float64(i)*a.pitch-e.down, math.MaxInt16, a.pitch)
		if first, last := max(from, s.from), min(to, s.to); focused && first < last {
			a.Fill(gfx.R(row.X+a.across(i, first), row.Y, a.across(i, last)-a.across(i, first), row.H), 0, t.Link.Fade(0.35))
		}
		letters := e.letters[s.from:min(len(e.letters), s.to+1)]
		if focused && i == a.rowOf(e.caret) {
			letters = slices.Insert(slices.Clone(letters), e.caret-s.from, []rune(es.composing)...)
			bar := gfx.R(row.X+a.across(i, e.caret), row.Y, 1.5, row.H)
			if es.caret = a.Pixels(bar); a.Now.Sub(es.touched)/blink%2 == 0 {
				a.Fill(bar, 0, t.Accent)
			}
		}
		a.drawRow(strings.ReplaceAll(strings.TrimSuffix(string(letters), "\n"), "\t", " "), row)
	}
	if len(e.letters) == 0 && (!focused || es.composing == "") {
		a.Text(a.f.Hint, gfx.R(a.inside.X, a.inside.Y, a.inside.W, a.pitch), t.Body().Fade(0.5))
	}
	if a.Clip = outer; focused {
		es.drawTrouble(a.Context, a.inside)
	}
}

func (a area) drawRow(text string, row gfx.Rect) {
	if !a.f.Code {
		a.Text(text, row, a.Theme.Body())
		return
	}
	for _, letter := range text {
		// The room to each side keeps a wide letter from being cut short.
		if cell := row.CutLeft(codeEms * a.Theme.TextSize); cell.Overlaps(a.Clip) {
			a.Text(string(letter), cell.Inset(-a.Theme.TextSize), a.Theme.Body().Aligned(gfx.Center))
		}
	}
}
