//go:build !js

package play

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/input"
)

func TestAGameGetsOnlyTheKeysThatTheClientLeaves(t *testing.T) {
	for press, want := range map[input.Press]string{
		{Key: ebiten.KeyK}: "K", {Key: ebiten.KeyDigit1}: "1", {Key: ebiten.KeyNumpad9}: "9",
		{Key: ebiten.KeyW}: "", {Key: ebiten.KeyX}: "", {Key: ebiten.KeyF1}: "", {Key: input.PadY}: "", {Key: input.NoKey}: "",
		{Key: ebiten.KeyC, Ctrl: true}: "", {Key: ebiten.KeyJ, Repeat: true}: "",
	} {
		if got := pressedHotkey(press); got != want {
			t.Errorf("%+v means %q, not %q", press, got, want)
		}
	}
}
