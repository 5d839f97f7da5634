package ui

import (
	"fmt"
	"slices"
	"strings"
	"syscall/js"

	"github.com/holm-engine/holm/internal/client/gfx"
)

// maxEntered bounds the lines that wait for a frame.
const maxEntered = 8

// An editor is a field's HTML input, which exists from the field's first showing.
type editor struct {
	input   js.Value
	text    string // What the input will start with.
	placed  gfx.Rect
	color   gfx.Color
	hint    string
	drawn   bool
	entered []string
}

func (e *editor) value() string {
	if e.input.Truthy() {
		return e.input.Get("value").String()
	}
	return e.text
}

func (e *editor) set(text string) {
	if e.text = text; e.input.Truthy() {
		e.input.Set("value", text)
	}
}

// editors keeps the page's inputs over the fields of the last frame, and the
// page's focus and the context's in step.
type editors struct {
	document, form js.Value
	shown          []*Field
	focus          string // The field that had the page's focus when the frame began.
	// taken says that a control had the focus in the last frame, and so has a use for Enter.
	taken bool
}

func (es *editors) start() {
	es.document = js.Global().Get("document")
	es.form = es.document.Call("createElement", "form")
	es.form.Set("id", "fields")
	es.document.Get("body").Call("append", es.form)
	// The window hears keys before package input does, which listens on the document.
	js.Global().Call("addEventListener", "keydown", js.FuncOf(func(_ js.Value, args []js.Value) any {
		es.keyDown(args[0])
		return nil
	}), true)
}

// keyDown moves the focus at once, so that the very next letter lands in the right place.
func (es *editors) keyDown(e js.Value) {
	const composingKeyCode = 229
	key := e.Get("key").String()
	at := slices.IndexFunc(es.shown, func(f *Field) bool { return f.editor.input.Equal(e.Get("target")) })
	if at < 0 {
		if chat := slices.IndexFunc(es.shown, func(f *Field) bool { return f.Chat }); chat >= 0 && key == "Enter" && !es.taken && !e.Get("repeat").Bool() {
			es.shown[chat].editor.input.Call("focus")
			e.Call("stopPropagation")
			e.Call("preventDefault")
		}
		return
	}
	f, next := es.shown[at], at+1
	if e.Get("shiftKey").Truthy() {
		next = at - 1
	}
	switch {
	case e.Get("isComposing").Truthy() || e.Get("keyCode").Equal(js.ValueOf(composingKeyCode)):
	case key == "Tab" && f.Code && next > at:
		e.Call("preventDefault")
		es.document.Call("execCommand", "insertText", false, indent) // Unlike setting the value, this can be undone.
	case key == "Enter" && f.Area && !e.Get("ctrlKey").Truthy() && !e.Get("metaKey").Truthy():
	case key == "Escape", key == "Tab" && (next < 0 || next >= len(es.shown) || es.shown[next].Autofill == ""):
		return // These are for the screen. Only in a login form is the next input sure to be the next control.
	case key == "s" && (e.Get("ctrlKey").Truthy() || e.Get("metaKey").Truthy()):
		return // The editor saves, even from a field.
	case key == "Enter":
		e.Call("preventDefault")
		if !e.Get("repeat").Truthy() {
			es.enter(f)
		}
	}
	e.Call("stopPropagation")
}

func (es *editors) enter(f *Field) {
	if len(f.editor.entered) >= maxEntered {
		return
	}
	f.editor.entered = append(f.editor.entered, f.Text())
	if f.Chat {
		f.SetText("")
		f.editor.input.Call("blur")
	}
}

func (es *editors) begin(c *Context) {
	active, focus := es.document.Get("activeElement"), ""
	for _, f := range es.shown {
		if f.editor.drawn = false; f.editor.input.Equal(active) {
			focus = f.ID
		}
	}
	if focus != es.focus && (focus != "" || c.Focus == es.focus) {
		c.Focus = focus
	}
	es.focus = focus
}

func (es *editors) edit(c *Context, f *Field, r, inside gfx.Rect) (string, bool) {
	e := &f.editor
	// An input would show through whatever hides its field.
	if c.Focus != f.ID && (!c.Clip.Holds(r) || slices.ContainsFunc(c.Front, r.Overlaps)) {
		if c.In.Pointer.Pressed && c.Reaches(r, c.Pointer()) {
			c.Focus = f.ID
		}
		f.drawIdle(c, inside)
		return "", false
	}
	if !slices.Contains(es.shown, f) {
		es.show(f)
	}
	e.drawn = true
	zoom := c.Scale / js.Global().Get("devicePixelRatio").Float()
	if at := inside.Clip(c.Clip).Mul(zoom); at != e.placed || c.Theme.Text != e.color {
		e.placed, e.color = at, c.Theme.Text
		e.input.Get("style").Set("cssText", fmt.Sprintf("left:%.1fpx;top:%.1fpx;width:%.1fpx;height:%.1fpx;color:#%08x;line-height:%.2fpx",
			at.X, at.Y, at.W, at.H, uint32(c.Theme.Text), c.Theme.Body().LineHeight()*zoom))
	}
	if f.Code {
		drawGutter(c, inside, e.input.Get("scrollTop").Float()/zoom, strings.Count(f.Text(), "\n")+1, f.Marked)
	}
	if f.Hint != e.hint {
		e.hint = f.Hint
		e.input.Set("placeholder", f.Hint)
	}
	if len(e.entered) == 0 {
		return "", false
	}
	text := e.entered[0]
	e.entered = e.entered[1:]
	return text, true
}

func (es *editors) show(f *Field) {
	e := &f.editor
	if !e.input.Truthy() {
		tag := "input"
		if f.Area {
			tag = "textarea"
		}
		e.input = es.document.Call("createElement", tag)
		e.input.Set("value", e.text)
	}
	attributes := map[string]string{
		"id": f.ID, "name": f.ID, "aria-label": f.Label, "maxlength": fmt.Sprint(f.Limit), "type": "text", "dir": "auto",
		"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false", "enterkeyhint": "go",
	}
	if f.Area {
		attributes["enterkeyhint"] = "enter"
	}
	if f.Code {
		attributes["wrap"], attributes["dir"] = "off", "ltr"
	}
	if f.Secret {
		attributes["type"] = "password"
	}
	if f.Autofill != "" {
		attributes["autocomplete"] = f.Autofill
	}
	if f.Chat {
		attributes["autocapitalize"], attributes["enterkeyhint"] = "sentences", "send"
	}
	for name, value := range attributes {
		e.input.Call("setAttribute", name, value)
	}
	es.form.Call("append", e.input)
	es.shown = append(es.shown, f)
}

func (es *editors) end(c *Context) {
	es.shown = slices.DeleteFunc(es.shown, func(f *Field) bool {
		if !f.editor.drawn {
			f.editor.input.Call("remove")
		}
		return !f.editor.drawn
	})
	if es.taken = c.Focus != ""; c.Focus == es.focus {
		return
	}
	for _, f := range es.shown {
		switch f.ID {
		case c.Focus:
			f.editor.input.Call("focus")
		case es.focus:
			f.editor.input.Call("blur")
		}
	}
	es.focus = ""
	if slices.ContainsFunc(es.shown, func(f *Field) bool { return f.ID == c.Focus }) {
		es.focus = c.Focus
	}
}
