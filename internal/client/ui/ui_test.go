//go:build !js

package ui

import (
	"fmt"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
)

// keypad draws one frame of buttons 0 to 5 in rows of three, and returns the one pressed.
func keypad(c *Context, in input.State, inert bool) (pressed string) {
	c.Begin(&in, time.Time{}, gfx.Vec{X: 400, Y: 400}, 1)
	c.Focusable, c.Inert = true, inert
	for i := range 6 {
		if id := fmt.Sprint(i); c.Button(gfx.R(float64(i%3)*50, float64(i/3)*50, 44, 44), Button{ID: id, Label: id}) {
			pressed = id
		}
	}
	c.End()
	return pressed
}

func TestKeysAndGamepadMoveTheFocus(t *testing.T) {
	c := New(gfx.GoFonts())
	for _, step := range []struct {
		press input.Press
		focus string
	}{
		{input.Press{Key: input.PadDown}, "0"},
		{input.Press{Key: input.PadRight}, "1"},
		{input.Press{Key: ebiten.KeyArrowDown}, "4"},
		{input.Press{Key: ebiten.KeyArrowDown}, "4"},
		{input.Press{Key: ebiten.KeyTab}, "5"},
		{input.Press{Key: ebiten.KeyTab}, "0"},
		{input.Press{Key: ebiten.KeyTab, Shift: true}, "5"},
	} {
		if keypad(c, input.State{Press: step.press}, false); c.Focus != step.focus {
			t.Fatalf("after %+v the focus is on %q, not %q", step.press, c.Focus, step.focus)
		}
	}
	if got := keypad(c, input.State{Press: input.Press{Key: input.PadA}}, false); got != "5" {
		t.Errorf("A pressed %q", got)
	}
}

func TestAClickStartsAndEndsOnItsButton(t *testing.T) {
	click := func(from, to float64, inert bool) string {
		c, none := New(gfx.GoFonts()), input.Press{Key: input.NoKey}
		keypad(c, input.State{Press: none, Pointer: input.Pointer{At: gfx.Vec{X: from}, Down: true, Pressed: true}}, inert)
		return keypad(c, input.State{Press: none, Pointer: input.Pointer{At: gfx.Vec{X: to}, Released: true}}, inert)
	}
	if on, off, covered := click(60, 70, false), click(10, 70, false), click(60, 70, true); on != "1" || off != "" || covered != "" {
		t.Errorf("a click pressed %q, one that slid off %q, and one under a menu %q", on, off, covered)
	}
}

func TestEditingALine(t *testing.T) {
	var l line
	want := func(text string) {
		t.Helper()
		if got := string(l.letters[:l.caret]) + "|" + string(l.letters[l.caret:]); got != text {
			t.Fatalf("the line is %q, not %q", got, text)
		}
	}
	l.insert("да\r\ncafé\x00 noir", 20)
	want("да café noir|")
	l.erase(-1, true)
	want("да café |")
	l.step(-1, true, false)
	want("да |café ")
	l.step(1, true, true)
	l.insert("0123456789", 8)
	want("да 0123| ")
	l.moveTo(0, false)
	l.erase(-1, false)
	l.erase(1, false)
	want("|а 0123 ")
}
