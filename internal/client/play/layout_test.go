//go:build !js

package play

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

func testRuler() ruler {
	c := ui.New(gfx.GoFonts())
	c.Begin(&input.State{}, time.Time{}, gfx.Vec{X: 800, Y: 600}, 1)
	return newRuler(c)
}

func TestWidgetsStayInsideAndApart(t *testing.T) {
	m := testRuler()
	forms := []wire.Form{wire.FormText, wire.FormHeading, wire.FormBar, wire.FormIcon, wire.FormButton, wire.FormField, wire.FormSlot}
	widget := rapid.Custom(func(t *rapid.T) remote.Widget {
		return remote.Widget{
			Form: rapid.SampledFrom(forms).Draw(t, "form"),
			Text: rapid.StringOfN(rapid.RuneFrom([]rune("aW \n雪")), 0, 80, -1).Draw(t, "text"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.SliceOfN(widget, 1, 8), 0, 5).Draw(t, "rows")
		most := rapid.Float64Range(130, 500).Draw(t, "most")
		s, ids := m.lay(&remote.Panel{Rows: rows}, 0, most), map[string]bool{}
		for i, c := range s.cells {
			if s.size.X > most || !gfx.R(0, 0, s.size.X, s.size.Y).Inset(-1).Holds(c.rect) {
				t.Fatalf("%v is outside %v", c.rect, s.size)
			}
			for _, other := range s.cells[:i] {
				if c.rect.Overlaps(other.rect) {
					t.Fatalf("%v overlaps %v", c.rect, other.rect)
				}
			}
			if c.Pressable() && ids[c.id] {
				t.Fatalf("two controls are named %q", c.id)
			}
			ids[c.id] = true
		}
	})
}

func TestLikeRowsMakeATable(t *testing.T) {
	row := func(name, price string) []remote.Widget {
		return []remote.Widget{
			{Form: wire.FormIcon, Text: name}, {Form: wire.FormText, Text: price},
			{Form: wire.FormButton, Text: "Buy"}, {Form: wire.FormButton, Text: "Buy 10"},
		}
	}
	for _, width := range []float64{323, 400} { // A phone, and a window.
		cells := testRuler().lay(&remote.Panel{Rows: [][]remote.Widget{row("Axe", "2 coins"), row("Wooden sword", "345 coins")}}, width, width).cells
		for i, c := range cells[:4] {
			if below := cells[4+i].rect; c.rect.X != below.X || c.rect.W != below.W || c.rect.Mid().Y != cells[0].rect.Mid().Y {
				t.Errorf("in %v points, column %d is at %v and %v", width, i, c.rect, below)
			}
		}
	}
}
