package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
)

// A Field is text being typed. In a browser it is a real input, so
// that phones' keyboards, input methods and password managers work.
type Field struct {
	ID string
	// Label names it to assistive tools, and Hint shows while it is empty.
	Label, Hint string
	// Secret hides the letters.
	Secret bool
	// Autofill is the HTML autocomplete value, such as "username".
	Autofill string
	// Limit is the most letters that it holds.
	Limit int
	// Chat makes Enter give it the focus when nothing has that, and then empty and leave it.
	Chat bool
	// Area gives it several lines, so that it takes Ctrl+Enter to enter it.
	Area bool
	// Code gives an area letters of one width and numbered lines that do not wrap, and has Tab indent.
	Code bool
	// Marked is a line of code to point out, or 0.
	Marked int

	editor editor
}

// Text returns what has been typed.
func (f *Field) Text() string { return f.editor.value() }

// SetText replaces what has been typed.
func (f *Field) SetText(text string) { f.editor.set(text) }

// Field draws a field. When Enter is pressed in it, it returns the text and true.
func (c *Context) Field(r gfx.Rect, f *Field) (text string, entered bool) {
	t := &c.Theme
	if !c.Inert {
		c.controls = append(c.controls, Control{f.ID, r, c.Focusable})
		c.Cover(r.Clip(c.Clip))
		if c.In.Pointer.Hovers && c.Reaches(r, c.Pointer()) {
			c.Cursor = ebiten.CursorShapeText
		}
	}
	if c.Focus == f.ID {
		c.Fill(r, t.Radius, t.Well)
		c.Stroke(r, t.Radius, 2, t.Accent)
	} else {
		c.Fill(r, t.Radius, t.Well.Fade(0.9))
		c.Stroke(r, t.Radius, 1, t.Border)
	}
	inside := f.inside(t, r)
	if c.Inert {
		f.drawText(c, f.shown(f.Text()), inside, t.Body().In(t.Muted))
		return "", false
	}
	return c.editors.edit(c, f, r, inside)
}

// drawIdle draws the text of a field that is not being edited.
func (f *Field) drawIdle(c *Context, inside gfx.Rect) {
	text, style := f.shown(f.Text()), c.Theme.Body()
	if text == "" {
		text, style = f.Hint, style.Fade(0.5)
	}
	f.drawText(c, text, inside, style)
}

func (f *Field) drawText(c *Context, text string, inside gfx.Rect, style gfx.Style) {
	if !f.Area {
		c.Text(text, inside, style)
		return
	}
	lines := c.Wrap(text, inside.W, style)
	c.Lines(lines[:max(0, min(len(lines), int(inside.H/style.LineHeight())))], inside, style)
}

// shown returns text as the field displays it, with a mark for each letter of a secret.
func (f *Field) shown(text string) string {
	if !f.Secret {
		return text
	}
	marks := []rune(text)
	for i := range marks {
		marks[i] = '•'
	}
	return string(marks)
}
