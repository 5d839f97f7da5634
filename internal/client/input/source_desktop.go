//go:build !js

package input

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/holm-engine/holm/internal/client/gfx"
)

const wheelLines = 3

// A source polls the window, which remembers presses shorter than a frame and
// lets go of its keys when it loses focus.
type source struct {
	keys   []Key
	down   []Key
	cursor gfx.Vec
	aside  bool
	repeat repeater
}

func (*source) listen(*queue) {}

func (s *source) poll(q *queue, now time.Time) {
	s.pollKeys(q, now)
	s.pollMouse(q, now)
}

func (s *source) pollKeys(q *queue, now time.Time) {
	// AltGr, which types letters, arrives as Control and Alt on Windows.
	ctrl := ebiten.IsKeyPressed(ebiten.KeyControl) && !ebiten.IsKeyPressed(ebiten.KeyAlt) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	s.keys = inpututil.AppendJustPressedKeys(s.keys[:0])
	for _, key := range s.keys {
		press := Press{Key: key, Shift: ebiten.IsKeyPressed(ebiten.KeyShift), Ctrl: ctrl}
		s.repeat.press(q, event{kind: keyDown, device: Keyboard, press: press}, now)
		s.down = append(s.down, key)
	}
	s.down = slices.DeleteFunc(s.down, func(key Key) bool {
		up := inpututil.KeyPressDuration(key) == 0
		if up {
			q.push(event{kind: keyUp, press: Press{Key: key}})
		}
		return up
	})
	s.repeat.poll(q, now, repeatEvery)
}

func (s *source) pollMouse(q *queue, now time.Time) {
	x, y := ebiten.CursorPositionF()
	at := gfx.Vec{X: x, Y: y}
	aside := ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight) || ebiten.IsMouseButtonPressed(ebiten.MouseButtonMiddle)
	send := func(kind eventKind, happened bool) {
		if happened {
			q.push(event{kind: kind, device: Mouse, at: at, aside: aside, time: now})
		}
	}
	const left = ebiten.MouseButtonLeft
	released, held := inpututil.IsMouseButtonJustReleased(left), inpututil.MouseButtonPressDuration(left) > 0
	send(pointerMove, at != s.cursor || aside != s.aside)
	send(pointerUp, released && held)
	send(pointerDown, inpututil.IsMouseButtonJustPressed(left))
	send(pointerUp, released && !held)
	send(secondaryDown, inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight))
	s.cursor, s.aside = at, aside
	_, wheel := ebiten.Wheel()
	q.wheel -= wheel * wheelLines
}
