//go:build !js

package edit

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/input"
)

// guardPage has nothing to do for a window, whose closing comes through [Editor.AskToQuit].
func guardPage(func() bool) {}

// labelled returns the key of the letter that a place on this keyboard types.
func labelled(key input.Key) input.Key {
	if name := ebiten.KeyName(key); len(name) == 1 && 'a' <= name[0] && name[0] <= 'z' {
		return ebiten.KeyA + input.Key(name[0]-'a')
	}
	return key
}
