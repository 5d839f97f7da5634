//go:build !js

package ui

import (
	"image"
	"math"
	"strings"
	"time"

	"github.com/atotto/clipboard"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
)

const (
	blink = 530 * time.Millisecond
	// troubleTime is how long a field tells of a clipboard that it cannot use.
	troubleTime = 5 * time.Second
)

type editor struct {
	line
	// scroll and down are how far the text has been moved left and up.
	scroll, down float64
}

func (e *editor) value() string { return string(e.letters) }

func (e *editor) set(text string) {
	e.letters = []rune(text)
	e.moveTo(len(e.letters), false)
}

// editors connects the focused field to the system's input method and clipboard.
type editors struct {
	field     *Field
	composer  textinput.Composer
	composing string
	caret     gfx.Rect
	touched   time.Time
	troubled  time.Time
	// pasted brings the clipboard's text, which another program may be slow to hand over.
	pasted chan clipping
}

type clipping struct {
	text string
	err  error
}

func (es *editors) start() {
	es.pasted = make(chan clipping, 1)
	es.composer.OnNewSession = func() *textinput.SessionOptions {
		r := es.caret
		return &textinput.SessionOptions{CaretBounds: image.Rect(int(r.X), int(r.Y), int(r.X)+1, int(r.Bottom()))}
	}
	es.composer.OnComposition = func(c *textinput.Composition) { es.composing = c.Text() }
	es.composer.OnCommit = func(c *textinput.Commit) { es.field.editor.insert(c.Text(), es.field.Limit) }
}

func (*editors) begin(*Context) {}

func (es *editors) end(c *Context) {
	if es.field != nil && es.field.ID != c.Focus {
		es.attach(nil)
	}
	c.In.Typing = es.field != nil
}

func (es *editors) attach(f *Field) {
	if es.field != f {
		es.composer.Confirm()
		es.field = f
	}
}

func (es *editors) edit(c *Context, f *Field, r, inside gfx.Rect) (text string, entered bool) {
	if f.editor.breaks = f.Area; f.Area {
		return es.editArea(c, f, r, inside)
	}
	es.point(c, f, r, inside)
	enter := []input.Key{ebiten.KeyEnter, ebiten.KeyNumpadEnter}
	if f.Chat && c.Focus == "" && c.In.Take(enter...) {
		c.Focus = f.ID
	}
	if c.Focus == f.ID {
		es.attach(f)
		es.read(c, f)
		text, entered = f.Text(), c.In.Take(enter...)
	}
	if entered && f.Chat {
		c.Focus = ""
		f.SetText("")
	}
	es.draw(c, f, inside)
	return text, entered
}

// grab has the focus follow a press, and reports whether the pointer is down in a field.
func grab(c *Context, f *Field, r gfx.Rect) bool {
	switch p := c.In.Pointer; {
	case p.Pressed && c.Reaches(r, c.Pointer()):
		c.Focus, c.pressed = f.ID, f.ID
	case p.Pressed && c.Focus == f.ID:
		c.Focus = ""
	}
	return c.pressed == f.ID
}

func (es *editors) point(c *Context, f *Field, r, inside gfx.Rect) {
	e, p := &f.editor, c.In.Pointer
	if !grab(c, f, r) {
		return
	}
	es.touched = c.Now
	if p.Double {
		e.anchor, e.caret = 0, len(e.letters)
		return
	}
	best, least := 0, math.Inf(1)
	for at := range len(e.letters) + 1 {
		if d := math.Abs(inside.X - e.scroll + widthTo(c, f, at) - c.Pointer().X); d < least {
			best, least = at, d
		}
	}
	e.moveTo(best, !p.Pressed)
}

func widthTo(c *Context, f *Field, at int) float64 {
	return c.Width(f.shown(string(f.editor.letters[:at])), c.Theme.Body())
}

// read takes in what was typed since the last frame.
func (es *editors) read(c *Context, f *Field) {
	wasComposing, caret := es.composing != "", f.editor.caret
	defer func() {
		if f.editor.caret != caret {
			es.touched = c.Now // The caret stays lit while it moves.
		}
	}()
	// A secret is kept from the input method, which would show and remember it.
	plain := f.Secret
	if !plain {
		_, err := es.composer.Update()
		plain = err != nil
	}
	if typed := ebiten.AppendInputChars(nil); plain && len(typed) > 0 {
		f.editor.insert(string(typed), f.Limit)
	}
	select {
	case clip := <-es.pasted:
		if clip.err != nil {
			es.troubled = c.Now
		} else if text := strings.TrimRight(clip.text, "\r\n"); text != "" {
			f.editor.insert(text, f.Limit)
		}
	default:
	}
	if c.In.Press.Key == input.NoKey {
		return
	}
	if wasComposing || es.composing != "" || es.command(f, c.In.Press) {
		c.In.Press.Key = input.NoKey
	}
}

// command carries out an editing key, and reports whether it was one.
func (es *editors) command(f *Field, p input.Press) bool {
	e := &f.editor
	switch key := p.Key; {
	case key == ebiten.KeyArrowLeft:
		e.step(-1, p.Ctrl, p.Shift)
	case key == ebiten.KeyArrowRight:
		e.step(1, p.Ctrl, p.Shift)
	case key == ebiten.KeyHome:
		e.moveTo(0, p.Shift)
	case key == ebiten.KeyEnd:
		e.moveTo(len(e.letters), p.Shift)
	case key == ebiten.KeyBackspace:
		e.erase(-1, p.Ctrl)
	case key == ebiten.KeyDelete:
		e.erase(1, p.Ctrl)
	case p.Ctrl && key == ebiten.KeyA:
		e.anchor, e.caret = 0, len(e.letters)
	case p.Ctrl && (key == ebiten.KeyC || key == ebiten.KeyX):
		es.copy(f, key == ebiten.KeyX)
	case p.Ctrl && key == ebiten.KeyV, p.Shift && key == ebiten.KeyInsert:
		go func() {
			text, err := clipboard.ReadAll()
			es.deliver(clipping{text, err})
		}()
	default:
		return false
	}
	return true
}

func (es *editors) copy(f *Field, cut bool) {
	from, to := f.editor.selection()
	if from == to || f.Secret {
		return
	}
	text := string(f.editor.letters[from:to])
	go func() { es.deliver(clipping{err: clipboard.WriteAll(text)}) }()
	if cut && !clipboard.Unsupported {
		f.editor.insert("", 0)
	}
}

func (es *editors) deliver(clip clipping) {
	select {
	case es.pasted <- clip:
	default:
	}
}

func (es *editors) draw(c *Context, f *Field, inside gfx.Rect) {
	t, e := &c.Theme, &f.editor
	if c.Focus != f.ID {
		f.drawIdle(c, inside)
		return
	}
	start, preedit := widthTo(c, f, e.caret), c.Width(es.composing, t.Body())
	caret := start + preedit
	e.scroll = max(0, caret-inside.W, min(e.scroll, caret, widthTo(c, f, len(e.letters))+preedit-inside.W))
	row := gfx.R(inside.X-e.scroll, inside.Mid().Y-t.TextSize*0.65, math.MaxInt16, t.TextSize*1.3)

	outer := c.Clip
	c.Clip = outer.Clip(inside.Inset(-2))
	from, to := e.selection()
	left := widthTo(c, f, from)
	c.Fill(gfx.R(row.X+left, row.Y, widthTo(c, f, to)-left, row.H), 0, t.Link.Fade(0.35))
	c.Fill(gfx.R(row.X+start, row.Bottom(), preedit, 1), 0, t.Text)
	c.Text(f.shown(string(e.letters[:e.caret])+es.composing+string(e.letters[e.caret:])), row, t.Body())
	if len(e.letters) == 0 && es.composing == "" {
		c.Text(f.Hint, row, t.Body().Fade(0.5))
	}
	bar := gfx.R(row.X+caret, row.Y, 1.5, row.H)
	if es.caret = c.Pixels(bar); c.Now.Sub(es.touched)/blink%2 == 0 {
		c.Fill(bar, 0, t.Accent)
	}
	c.Clip = outer
	es.drawTrouble(c, inside)
}

func (es *editors) drawTrouble(c *Context, inside gfx.Rect) {
	if c.Now.Sub(es.troubled) < troubleTime {
		c.Tooltip(Tip{Near: inside, Title: "No clipboard", Note: "It is empty, or out of reach. Linux needs xclip, xsel or wl-clipboard."})
	}
}
