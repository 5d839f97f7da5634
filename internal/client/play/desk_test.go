//go:build !js

package play

import (
	"testing"

	"github.com/holm-engine/holm/internal/client/gfx"
)

func TestANewWindowKeepsOffTheGauges(t *testing.T) {
	area, bars := gfx.R(10, 10, 880, 546), gfx.R(10, 70, 200, 130)
	for _, size := range []gfx.Vec{{X: 280, Y: 300}, {X: 470, Y: 500}} {
		at := freeCorner(size, area, gfx.Rect{}, []gfx.Rect{bars}, nil, 8)
		if r := gfx.R(at.X, at.Y, size.X, size.Y); r.Overlaps(bars) || !area.Holds(r) {
			t.Errorf("a window of %v is at %v", size, at)
		}
	}
}
