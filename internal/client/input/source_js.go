package input

import (
	"math"
	"strings"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
)

const (
	pixelsPerLine = 33
	noPointer     = -1
	// asideButtons are the right and the middle one, in an event's buttons.
	asideButtons = 2 | 4
)

// A source listens to the page itself. Ebitengine would lose touches shorter
// than a frame, and keep the browser's own shortcuts from working.
type source struct {
	q       *queue
	pointer int
	// second is the finger that pinches against the pointer, and fingers is where both are.
	second  int
	fingers [2]gfx.Vec
}

func (s *source) listen(q *queue) {
	s.q, s.pointer, s.second = q, noPointer, noPointer
	window, document := js.Global(), js.Global().Get("document")
	on := func(target js.Value, name string, capture bool, handle func(js.Value)) {
		target.Call("addEventListener", name, js.FuncOf(func(_ js.Value, args []js.Value) any {
			handle(args[0])
			return nil
		}), capture)
	}
	on(document, "keydown", true, s.keyDown)
	on(document, "keyup", true, s.keyUp)
	on(document, "pointerdown", true, s.pointerDown)
	on(document, "pointermove", true, func(e js.Value) { s.follow(e, pointerMove) })
	on(document, "pointerup", true, func(e js.Value) { s.follow(e, pointerUp) })
	on(document, "pointercancel", true, func(e js.Value) { s.follow(e, pointerCancel) })
	on(document, "wheel", true, s.wheel)
	on(document, "visibilitychange", false, s.release)
	on(window, "blur", false, s.release)
}

func (*source) poll(*queue, time.Time) {}

func (s *source) release(js.Value) {
	s.q.releaseAll()
	s.pointer = noPointer
}

func keyOf(e js.Value) (Key, bool) {
	var key Key
	code := e.Get("code") // Autofill sends key events that have none.
	return key, code.Truthy() && key.UnmarshalText([]byte(strings.TrimPrefix(code.String(), "Key"))) == nil
}

func (s *source) keyDown(e js.Value) {
	e.Call("stopPropagation")
	key, ok := keyOf(e)
	if ok && s.command(e, key) {
		return
	}
	if !ok || e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool() || e.Get("altKey").Bool() || ebiten.KeyF1 <= key && key <= ebiten.KeyF24 {
		return
	}
	e.Call("preventDefault")
	s.q.push(event{kind: keyDown, device: Keyboard, press: Press{Key: key, Shift: e.Get("shiftKey").Bool(), Repeat: e.Get("repeat").Bool()}})
}

// command takes a key that [State.Commands] asks for. It goes by the key's letter, as the browser's own shortcuts do.
func (s *source) command(e js.Value, key Key) bool {
	if letter := strings.ToUpper(e.Get("key").String()); len(letter) == 1 && "A" <= letter && letter <= "Z" {
		key = ebiten.KeyA + Key(letter[0]-'A')
	}
	ctrl := (e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool()) && !e.Get("altKey").Bool()
	if !ctrl || !s.q.state.Commands || len(key.String()) != 1 || !strings.ContainsAny(key.String(), "ZYSCXV") {
		return false
	}
	e.Call("preventDefault")
	s.q.push(event{kind: keyDown, device: Keyboard, press: Press{Key: key, Ctrl: true, Shift: e.Get("shiftKey").Bool()}})
	s.q.push(event{kind: keyUp, press: Press{Key: key}})
	return true
}

func (s *source) keyUp(e js.Value) {
	switch key, ok := keyOf(e); {
	case key == ebiten.KeyMetaLeft || key == ebiten.KeyMetaRight:
		s.release(e) // macOS keeps quiet about keys let go while Command is down.
	case ok:
		s.q.push(event{kind: keyUp, press: Press{Key: key}})
	}
}

func pointerEvent(e js.Value, kind eventKind) event {
	at := gfx.Vec{X: e.Get("clientX").Float(), Y: e.Get("clientY").Float()}
	out := event{
		kind: kind, device: Touch, at: at.Mul(js.Global().Get("devicePixelRatio").Float()),
		time: time.UnixMilli(int64(e.Get("timeStamp").Float())), aside: e.Get("buttons").Int()&asideButtons != 0,
	}
	if e.Get("pointerType").String() == "mouse" {
		out.device = Mouse
	}
	return out
}

func (s *source) pointerDown(e js.Value) {
	if e.Get("target").Get("tagName").String() != "CANVAS" {
		return
	}
	switch button := e.Get("button").Int(); {
	case button == 1:
		s.q.push(pointerEvent(e, pointerMove))
	case button == 2:
		s.q.push(pointerEvent(e, secondaryDown))
	case button == 0 && (s.pointer == noPointer || e.Get("isPrimary").Bool()):
		down := pointerEvent(e, pointerDown)
		s.pointer, s.second, s.fingers[0] = e.Get("pointerId").Int(), noPointer, down.at
		s.q.push(down)
	case button == 0:
		tap := pointerEvent(e, extraTap)
		s.second, s.fingers[1] = e.Get("pointerId").Int(), tap.at
		s.q.push(tap)
	}
}

func (s *source) follow(e js.Value, kind eventKind) {
	next := pointerEvent(e, kind)
	s.pinch(e.Get("pointerId").Int(), next)
	if e.Get("pointerId").Int() != s.pointer && (s.pointer != noPointer || next.device != Mouse) {
		return
	}
	s.q.push(next)
	if kind != pointerMove {
		s.pointer = noPointer
	}
}

func (s *source) pinch(id int, e event) {
	before := s.fingers[0].Sub(s.fingers[1]).Len()
	switch id {
	case s.pointer:
		s.fingers[0] = e.at
	case s.second:
		s.fingers[1] = e.at
	default:
		return
	}
	if e.kind != pointerMove {
		s.second = noPointer
	}
	if after := s.fingers[0].Sub(s.fingers[1]).Len(); s.second != noPointer && min(before, after) > 0 {
		s.q.pinch += math.Log(after / before)
	}
}

func (s *source) wheel(e js.Value) {
	lines := e.Get("deltaY").Float()
	if e.Get("deltaMode").Int() == 0 {
		lines /= pixelsPerLine
	}
	s.q.wheel += lines
}
