package input

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
)

func (q *queue) key(kind eventKind, key Key) { q.push(event{kind: kind, press: Press{Key: key}}) }

func TestTapsShorterThanAFrameAllArriveInOrder(t *testing.T) {
	var q queue
	keys := []Key{ebiten.KeyD, ebiten.KeyD, ebiten.KeyE}
	for _, key := range keys {
		q.key(keyDown, key)
		q.key(keyUp, key)
	}
	for _, key := range append(keys, NoKey) {
		if s := q.next(1); s.Press.Key != key || len(s.Held) > 0 {
			t.Errorf("a frame has %v with %v held, not %v alone", s.Press.Key, s.Held, key)
		}
	}
}

func TestLettersDoNotHoldUpEnterInAField(t *testing.T) {
	q := queue{state: State{Typing: true}}
	for _, key := range []Key{ebiten.KeyH, ebiten.KeyI, ebiten.KeyEnter} {
		q.key(keyDown, key)
	}
	if s := q.next(1); s.Press.Key != ebiten.KeyEnter || s.Holds(ebiten.KeyH) {
		t.Errorf("the first frame has %v, with %v held", s.Press.Key, s.Held)
	}
}

func TestAQuickDragIsAPressThenARelease(t *testing.T) {
	var q queue
	from, to := gfx.Vec{X: 10}, gfx.Vec{X: 90}
	q.push(event{kind: pointerDown, at: from, time: time.Unix(1, 0)})
	q.push(event{kind: pointerMove, at: to})
	q.push(event{kind: pointerUp, at: to})
	if p := q.next(1).Pointer; !p.Pressed || p.Released || p.At != from {
		t.Errorf("first frame: %+v", p)
	}
	if p := q.next(1).Pointer; !p.Released || !p.Dragged || p.At != to || p.From != from {
		t.Errorf("second frame: %+v", p)
	}
}

func TestOnlyEverySecondQuickPressIsDouble(t *testing.T) {
	var q queue
	for i, want := range []bool{false, true, false} {
		q.push(event{kind: pointerDown, time: time.Unix(1, 0).Add(time.Duration(i) * doubleClick / 2)})
		if got := q.next(1).Pointer.Double; got != want {
			t.Errorf("press %d: double is %v", i+1, got)
		}
	}
}

func TestAnOverflowLeavesNoKeyDown(t *testing.T) {
	var q queue
	q.key(keyDown, ebiten.KeyD)
	q.next(1)
	for range maxQueue {
		q.push(event{kind: secondaryDown})
	}
	q.key(keyUp, ebiten.KeyD)
	if s := q.next(1); len(s.Held) > 0 {
		t.Errorf("%v is still held", s.Held)
	}
}
