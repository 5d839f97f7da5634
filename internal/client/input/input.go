// Package input turns keyboard, mouse, touch and gamepad into one stream.
//
// Presses wait in a queue and each frame takes one, so none is lost or
// reordered however slowly frames come. Losing focus lets go of everything.
package input

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
)

const (
	maxQueue = 64
	// dragDistance is how far a pointer moves, in CSS pixels, before a click becomes a drag.
	dragDistance = 8
	doubleClick  = 400 * time.Millisecond
)

// A Key is a place on the keyboard, whatever its layout, or a gamepad's button.
type Key = ebiten.Key

// NoKey stands for no press.
const NoKey Key = -1

// A Device is a way of giving input.
type Device uint8

// The devices.
const (
	Mouse Device = iota
	Keyboard
	Touch
	Gamepad
)

// A Press is a key going down, or repeating.
type Press struct {
	Key Key
	// Ctrl also stands for Command.
	Shift, Ctrl, Repeat bool
}

// A Pointer is the mouse or the first finger. Positions are in device pixels.
type Pointer struct {
	At gfx.Vec
	// From is where it last went down.
	From gfx.Vec
	Down bool
	// Pressed and Released last for one frame each.
	Pressed, Released bool
	// Dragged says that it has left From since it went down.
	Dragged bool
	// Double says that its last press followed closely on another.
	Double bool
	// Secondary is a right click at At, for one frame.
	Secondary bool
	// Aside says that the right or the middle button is down.
	Aside bool
	// Joined says that a second finger has touched since it went down.
	Joined bool
	// Hovers says that it is a mouse, and in use.
	Hovers bool
}

// State is the input of one frame.
type State struct {
	Press   Press
	Pointer Pointer
	// Tap is where a second finger touched, or nil.
	Tap *gfx.Vec
	// Wheel is how many lines to scroll down.
	Wheel float64
	// Pinch is how far two fingers have spread, as the logarithm of the ratio of their distances.
	Pinch float64
	// Device is the one used last.
	Device Device
	// Held lists the keys that are down, oldest first.
	Held []Key
	// Stick is a gamepad's left stick, or zero at rest.
	Stick gfx.Vec
	// Typing is set by a field that gets its letters elsewhere. While it is, their
	// keys make no presses, which would hold up the keys that edit.
	Typing bool
	// Commands is set by a screen that takes Ctrl with Z, Y, S, C, X and V, which a browser would otherwise keep.
	Commands bool
}

// edits reports whether a press means something to a field other than a letter.
func (p Press) edits() bool {
	switch p.Key {
	case ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeyEscape, ebiten.KeyTab, ebiten.KeyBackspace, ebiten.KeyDelete,
		ebiten.KeyInsert, ebiten.KeyHome, ebiten.KeyEnd,
		ebiten.KeyArrowUp, ebiten.KeyArrowDown, ebiten.KeyArrowLeft, ebiten.KeyArrowRight:
		return true
	}
	return p.Ctrl || p.Key >= PadUp
}

// Take reports whether one of the keys was pressed, and if so uses up the press.
func (s *State) Take(keys ...Key) bool { return !s.Press.Repeat && s.TakeRepeating(keys...) }

// TakeRepeating is like Take, but also counts a held key's repeats.
func (s *State) TakeRepeating(keys ...Key) bool {
	if !slices.Contains(keys, s.Press.Key) {
		return false
	}
	s.Press.Key = NoKey
	return true
}

// Holds reports whether one of the keys is down.
func (s *State) Holds(keys ...Key) bool {
	return slices.ContainsFunc(s.Held, func(k Key) bool { return slices.Contains(keys, k) })
}

type eventKind uint8

const (
	keyDown eventKind = iota
	keyUp
	pointerMove
	pointerDown
	pointerUp
	pointerCancel
	secondaryDown
	extraTap
)

type event struct {
	kind   eventKind
	device Device
	press  Press
	at     gfx.Vec
	aside  bool
	time   time.Time
}

// A queue holds events until frames take them.
type queue struct {
	state     State
	events    []event
	wheel     float64
	pinch     float64
	lastPress time.Time
}

func (q *queue) push(e event) {
	last := len(q.events) - 1
	switch {
	case e.kind == pointerMove && last >= 0 && q.events[last].kind == pointerMove:
		q.events[last] = e
	case e.press.Repeat && last >= 0:
		// Repeats that piled up would go on after the key is let go.
	case len(q.events) >= maxQueue:
		q.releaseAll() // Dropping only some events could leave a key down.
	default:
		q.events = append(q.events, e)
	}
}

func (q *queue) releaseAll() {
	q.events = q.events[:0]
	q.state.Held, q.state.Pointer.Down, q.state.Pointer.Aside = nil, false, false
}

// next applies events up to the second press or click, which waits for the next frame.
func (q *queue) next(scale float64) *State {
	s := &q.state
	s.Press, s.Tap, s.Wheel, q.wheel = Press{Key: NoKey}, nil, q.wheel, 0
	s.Pinch, q.pinch = q.pinch, 0
	s.Pointer.Pressed, s.Pointer.Released, s.Pointer.Secondary = false, false, false
	taken := 0
	for _, e := range q.events {
		if e.kind != keyUp && (s.Press.Key != NoKey || s.Tap != nil || s.Pointer.Pressed || s.Pointer.Released || s.Pointer.Secondary) {
			break
		}
		q.apply(e, scale)
		taken++
	}
	q.events = slices.Delete(q.events, 0, taken)
	return s
}

func (q *queue) apply(e event, scale float64) {
	s := &q.state
	switch e.kind {
	case keyDown:
		if s.Typing && !e.press.edits() {
			break
		}
		s.Press, s.Device = e.press, e.device
		if !e.press.Repeat && !s.Holds(e.press.Key) {
			s.Held = append(s.Held, e.press.Key)
		}
	case keyUp:
		s.Held = slices.DeleteFunc(s.Held, func(k Key) bool { return k == e.press.Key })
	case extraTap:
		s.Tap, s.Pointer.Joined = &e.at, true
	case pointerCancel:
		s.Pointer.Down = false
	default:
		s.Device = e.device
		q.point(e, scale)
	}
	s.Pointer.Hovers = s.Device == Mouse
}

func (q *queue) point(e event, scale float64) {
	p := &q.state.Pointer
	p.At, p.Aside = e.at, e.aside
	far := e.at.Sub(p.From).Len() > dragDistance*scale
	p.Dragged = p.Dragged || p.Down && far
	switch e.kind {
	case pointerDown:
		p.Double = !p.Double && !far && e.time.Sub(q.lastPress) < doubleClick
		p.From, p.Down, p.Pressed, p.Dragged, p.Joined, q.lastPress = e.at, true, true, false, false, e.time
	case pointerUp:
		p.Released, p.Down = p.Down, false
	case secondaryDown:
		p.Secondary = true
	}
}

// A Reader gathers input from the window or the page.
type Reader struct {
	queue
	source source
	pads   pads
}

// NewReader starts listening.
func NewReader() *Reader {
	r := &Reader{}
	r.source.listen(&r.queue)
	return r
}

// Next returns a frame's input, which is good until the next call. Scale is
// how many device pixels make a CSS pixel. Call it once in every update.
func (r *Reader) Next(now time.Time, scale float64) *State {
	r.source.poll(&r.queue, now)
	r.pads.poll(&r.queue, now)
	return r.next(scale)
}

const (
	repeatDelay = 400 * time.Millisecond
	repeatEvery = 40 * time.Millisecond
)

// A repeater repeats the last key pressed, for sources that do not.
type repeater struct {
	last event
	due  time.Time
}

func (r *repeater) press(q *queue, e event, now time.Time) {
	q.push(e)
	r.last, r.due = e, now.Add(repeatDelay)
	r.last.press.Repeat = true
}

func (r *repeater) poll(q *queue, now time.Time, every time.Duration) {
	if r.last.press.Repeat && now.After(r.due) && q.state.Holds(r.last.press.Key) {
		q.push(r.last)
		r.due = now.Add(every)
	}
}
