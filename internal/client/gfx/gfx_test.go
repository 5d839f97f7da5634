package gfx

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWrapKeepsEveryLetterWithinTheWidth(t *testing.T) {
	c, style := NewCanvas(GoFonts()), Style{Size: 15}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("iW é\nЖ雪"))).Draw(t, "text")
		width := rapid.Float64Range(60, 300).Draw(t, "width")
		lines := c.Wrap(text, width, style)
		if c.Extent(lines, style).X > width {
			t.Errorf("%q is too wide", lines)
		}
		letters := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if letters(strings.Join(lines, "")) != letters(text) {
			t.Errorf("%q lost or gained letters", lines)
		}
	})
}

func TestWrapBreaksBetweenWords(t *testing.T) {
	c, style := NewCanvas(GoFonts()), Style{Size: 15}
	got := c.Wrap("ripe berries grow here\r\nyes", c.Width("ripe berries gr", style), style)
	if want := []string{"ripe berries", "grow here", "yes"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryVisibleLetterIsDrawn(t *testing.T) {
	c := NewCanvas(GoFonts())
	c.Begin(Vec{400, 100}, 2)
	c.Text("é Ж 雪\u200d🙂", c.Bounds, Style{Size: 15, Color: White})
	if c.Batch.Len() != 4 {
		t.Errorf("%d glyphs were drawn, not 4", c.Batch.Len())
	}
	if marks := c.plain.line("Ж雪").marks; marks[0].font == nil || marks[1].font != nil {
		t.Error("Cyrillic should come from the font, and Chinese be a box")
	}
}

func TestFlipsSwapTheAxesFirst(t *testing.T) {
	for flip, want := range map[Flip][4]int{
		0: {0, 1, 2, 3}, FlipX: {1, 0, 3, 2}, FlipY: {2, 3, 0, 1}, SwapAxes: {0, 2, 1, 3},
		SwapAxes | FlipX: {2, 0, 3, 1}, // A quarter turn clockwise.
	} {
		for corner, from := range want {
			if got := sourceCorner(corner, flip); got != from {
				t.Errorf("flip %d brings corner %d to %d, not corner %d", flip, got, corner, from)
			}
		}
	}
}

func TestExtrudeRepeatsTheRim(t *testing.T) {
	img := extrude(Sketch(map[byte]Color{'r': 0xff0000ff, 'b': 0x0000ffff}, "rb", "br"))
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	if img.RGBAAt(0, 0) != red || img.RGBAAt(3, 0) != blue || img.RGBAAt(0, 2) != blue || img.RGBAAt(3, 3) != red {
		t.Errorf("the pixels are %v", img.Pix)
	}
}
