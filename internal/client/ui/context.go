// Package ui is a small set of widgets for mouse, touch, keyboard and gamepad.
//
// It is immediate: each frame a screen calls the widgets that it wants, which
// draw themselves and say what was done to them. Between frames it keeps only
// the focus and what is being pressed. It knows no game.
package ui

import (
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
)

// The smallest canvas that screens must fit, in points. A smaller window shrinks the point.
const minWidth, minHeight = 340, 340

// A Control is a widget that can be pressed. Its ID names it from frame to frame.
type Control struct {
	ID   string
	Rect gfx.Rect

	focusable bool
}

// A Context draws widgets and routes input to them.
type Context struct {
	*gfx.Canvas
	Theme Theme
	In    *input.State
	Now   time.Time
	// Focus is the ID of the control that takes keys, or empty.
	Focus string
	// Inert makes widgets ignore input, as under a menu.
	Inert bool
	// Focusable lets the widgets that follow take the focus, and arrows and Tab move it.
	Focusable bool
	// Front lists what will be drawn over the widgets that follow, and keeps the pointer from them.
	Front []gfx.Rect
	// Dragging says that a widget is carrying something, so the drag does not scroll.
	Dragging bool
	// Cursor is the mouse pointer's shape for this frame.
	Cursor ebiten.CursorShapeType

	pressed  string
	dragged  bool // Dragging, in the last frame.
	controls []Control
	covers   []gfx.Rect
	editors  editors
}

// New returns a context with the default theme.
func New(fonts gfx.Fonts) *Context {
	c := &Context{Canvas: gfx.NewCanvas(fonts), Theme: DefaultTheme()}
	c.editors.start()
	return c
}

// Begin starts a frame of a size in device pixels, of which scale make a CSS pixel.
func (c *Context) Begin(in *input.State, now time.Time, size gfx.Vec, scale float64) {
	c.Canvas.Begin(size, min(scale, size.X/minWidth, size.Y/minHeight))
	c.In, c.Now, c.Inert, c.Focusable, c.Cursor = in, now, false, false, ebiten.CursorShapeDefault
	c.controls, c.covers, c.Front = c.controls[:0], c.covers[:0], nil
	c.Dragging, c.dragged = false, c.Dragging
	if in.Pointer.Pressed || !in.Pointer.Down && !in.Pointer.Released {
		c.pressed = ""
	}
	c.editors.begin(c)
}

// End finishes a frame, and moves the focus if no widget took the key.
func (c *Context) End() {
	if !slices.ContainsFunc(c.controls, func(k Control) bool { return k.ID == c.Focus }) {
		c.Focus = ""
	}
	c.Navigate()
	c.editors.end(c)
}

// Controls returns the controls of the last frame.
func (c *Context) Controls() []Control { return c.controls }

// Pointer returns where the pointer is, in points.
func (c *Context) Pointer() gfx.Vec { return c.In.Pointer.At.Mul(1 / c.Scale) }

// Reaches reports whether a place, in points, is in a part of r that is neither clipped nor behind something.
func (c *Context) Reaches(r gfx.Rect, at gfx.Vec) bool {
	return r.Has(at) && c.Clip.Has(at) && !slices.ContainsFunc(c.Front, func(front gfx.Rect) bool { return front.Has(at) })
}

// Cover keeps the pointer from whatever lies behind the widgets, within a rectangle.
func (c *Context) Cover(r gfx.Rect) { c.covers = append(c.covers, r) }

// Covered reports whether the widgets drawn so far cover a place, given in device pixels.
func (c *Context) Covered(at gfx.Vec) bool {
	return slices.ContainsFunc(c.covers, func(r gfx.Rect) bool { return r.Has(at.Mul(1 / c.Scale)) })
}

// A Sense is what is being done to a control.
type Sense struct {
	Hovered bool
	// Held says that the pointer went down on it and is down, or came up in this frame.
	Held bool
	// Clicked is a click, a tap, or Enter, Space or A while it has the focus.
	Clicked bool
	// Focused says that it has the focus, and that the player steers by focus.
	Focused bool
}

// Sense makes a rectangle a control. Widgets of one's own are built on it.
func (c *Context) Sense(id string, r gfx.Rect) Sense {
	if c.Inert {
		return Sense{}
	}
	c.controls = append(c.controls, Control{id, r, c.Focusable})
	r = r.Clip(c.Clip)
	c.Cover(r)
	p := c.In.Pointer
	over := c.Reaches(r, c.Pointer())
	if over && p.Pressed {
		c.pressed = id
		if c.Focusable {
			c.Focus = id
		}
	}
	s := Sense{Hovered: over && p.Hovers, Held: c.pressed == id}
	s.Clicked = s.Held && over && p.Released || c.In.Tap != nil && c.Reaches(r, c.In.Tap.Mul(1/c.Scale))
	if c.Focus == id {
		s.Focused = c.In.Device == input.Keyboard || c.In.Device == input.Gamepad
		s.Clicked = s.Clicked || c.In.Take(ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeySpace, input.PadA)
	}
	if s.Hovered {
		c.Cursor = ebiten.CursorShapePointer
	}
	return s
}

var arrows = []struct {
	keys []input.Key
	way  gfx.Vec
}{
	{[]input.Key{ebiten.KeyArrowUp, input.PadUp}, gfx.Vec{Y: -1}},
	{[]input.Key{ebiten.KeyArrowDown, input.PadDown}, gfx.Vec{Y: 1}},
	{[]input.Key{ebiten.KeyArrowLeft, input.PadLeft}, gfx.Vec{X: -1}},
	{[]input.Key{ebiten.KeyArrowRight, input.PadRight}, gfx.Vec{X: 1}},
}

// Navigate moves the focus if the key pressed asks for that. End calls it; call it
// sooner to keep such keys from what would take them next.
func (c *Context) Navigate() {
	if c.In.Press.Key == input.NoKey {
		return
	}
	stops := slices.DeleteFunc(slices.Clone(c.controls), func(k Control) bool { return !k.focusable })
	if len(stops) == 0 {
		return
	}
	at := slices.IndexFunc(stops, func(k Control) bool { return k.ID == c.Focus })
	if c.In.TakeRepeating(ebiten.KeyTab) {
		next := at + 1
		if c.In.Press.Shift {
			next = max(at, 0) + len(stops) - 1
		}
		c.Focus = stops[next%len(stops)].ID
	}
	for _, arrow := range arrows {
		if c.In.TakeRepeating(arrow.keys...) {
			c.Focus = stops[nearest(stops, at, arrow.way)].ID
		}
	}
}

// nearest returns the stop that lies best in a direction from another, or that one if none does.
func nearest(stops []Control, from int, way gfx.Vec) int {
	if from < 0 {
		return 0
	}
	const asideCost = 3
	best, least, a := from, math.Inf(1), stops[from].Rect
	for i, stop := range stops {
		b := stop.Rect
		d := b.Mid().Sub(a.Mid())
		gap := gfx.Vec{X: math.Abs(d.X) - (a.W+b.W)/2, Y: math.Abs(d.Y) - (a.H+b.H)/2}
		along, aside := gap.X, gap.Y
		if way.X == 0 {
			along, aside = aside, along
		}
		cost := along + asideCost*max(0, aside) + d.Len()/100
		if d.X*way.X+d.Y*way.Y > 0 && along > -1 && cost < least {
			best, least = i, cost
		}
	}
	return best
}
