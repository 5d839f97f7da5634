package input

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
)

// A gamepad's buttons, named as on an Xbox pad. The left stick also presses the four directions.
const (
	PadUp Key = ebiten.KeyMax + 1 + iota
	PadRight
	PadDown
	PadLeft
	PadA
	PadB
	PadX
	PadY
	PadLB
	PadRB
	PadLT
	PadRT
	PadStart
	padEnd
)

const deadZone = 0.45

var padButtons = [padEnd - PadUp]ebiten.StandardGamepadButton{
	ebiten.StandardGamepadButtonLeftTop, ebiten.StandardGamepadButtonLeftRight,
	ebiten.StandardGamepadButtonLeftBottom, ebiten.StandardGamepadButtonLeftLeft,
	ebiten.StandardGamepadButtonRightBottom, ebiten.StandardGamepadButtonRightRight,
	ebiten.StandardGamepadButtonRightLeft, ebiten.StandardGamepadButtonRightTop,
	ebiten.StandardGamepadButtonFrontTopLeft, ebiten.StandardGamepadButtonFrontTopRight,
	ebiten.StandardGamepadButtonFrontBottomLeft, ebiten.StandardGamepadButtonFrontBottomRight,
	ebiten.StandardGamepadButtonCenterRight,
}

// pads reads all gamepads as one.
type pads struct {
	ids    []ebiten.GamepadID
	down   [len(padButtons)]bool
	repeat repeater
}

func (p *pads) poll(q *queue, now time.Time) {
	down, stick := p.read()
	q.state.Stick = stick
	for i, is := range down {
		e := event{kind: keyDown, device: Gamepad, press: Press{Key: PadUp + Key(i)}}
		switch {
		case is && !p.down[i]:
			p.repeat.press(q, e, now)
		case !is && p.down[i]:
			e.kind = keyUp
			q.push(e)
		}
	}
	p.down = down
	p.repeat.poll(q, now, 3*repeatEvery)
}

func (p *pads) read() (down [len(padButtons)]bool, stick gfx.Vec) {
	if p.ids = ebiten.AppendGamepadIDs(p.ids[:0]); len(p.ids) == 0 || !ebiten.IsFocused() {
		return down, stick
	}
	for _, id := range p.ids {
		for i, button := range padButtons {
			down[i] = down[i] || ebiten.IsStandardGamepadButtonPressed(id, button)
		}
		if tilt := (gfx.Vec{
			X: ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal),
			Y: ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical),
		}); tilt.Len() > deadZone {
			stick = tilt
			quarter := int(math.Round(math.Atan2(tilt.X, -tilt.Y) / (math.Pi / 2)))
			down[(quarter+4)%4] = true
		}
	}
	return down, stick
}
