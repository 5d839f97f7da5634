package ui

import (
	"math"

	"github.com/holm-engine/holm/internal/client/gfx"
)

// A Theme is every colour and measure that widgets use. Measures are in points.
type Theme struct {
	// Backdrop fills the window behind menus, and Veil dims what a menu covers.
	Backdrop, Veil gfx.Color
	// Panel is a box, Well is sunk into one, and Raised stands out of one.
	Panel, Well, Raised, Border, Shadow gfx.Color
	Text, Muted                         gfx.Color
	// Accent marks what matters most, and OnAccent is written on it.
	Accent, OnAccent gfx.Color
	Good, Bad, Link  gfx.Color
	// Paper is a speech bubble, and Ink is written on it or outlines text over the world.
	Paper, Ink gfx.Color

	// Frame, if it has an image, takes the place of a panel's fill and border.
	Frame gfx.Frame

	TextSize float64
	Radius   float64
	// Pad is the space inside a panel's edge, and Gap the space between widgets.
	Pad, Gap float64
	// Row is the height of a button or a field, which suits a finger.
	Row float64
}

// DefaultTheme returns the built-in look.
func DefaultTheme() Theme {
	return Theme{
		Backdrop: 0x141a22ff, Veil: 0x0b0f15b0,
		Panel: 0x1d2531f8, Well: 0x11161eff, Raised: 0x2f3b4cff, Border: 0x46566cff, Shadow: 0x05080c80,
		Text: 0xf1eee4ff, Muted: 0xa2afbfff,
		Accent: 0xf2c66dff, OnAccent: 0x2a2010ff,
		Good: 0x8fd67aff, Bad: 0xff8f80ff, Link: 0x8cc8ffff,
		Paper: 0xfffaebff, Ink: 0x171b24ff,
		TextSize: 15, Radius: 8, Pad: 16, Gap: 8, Row: 42,
	}
}

// Body returns the style of ordinary text.
func (t *Theme) Body() gfx.Style { return gfx.Style{Size: t.TextSize, Color: t.Text} }

// Strong returns the style of ordinary text in bold.
func (t *Theme) Strong() gfx.Style { return gfx.Style{Size: t.TextSize, Color: t.Text, Bold: true} }

// Small returns the style of captions.
func (t *Theme) Small() gfx.Style { return gfx.Style{Size: t.TextSize - 2, Color: t.Muted} }

// Heading returns the style of a panel's title.
func (t *Theme) Heading() gfx.Style {
	return gfx.Style{Size: t.TextSize + 3, Color: t.Accent, Bold: true}
}

// Floating returns the style of text that lies directly over the world.
func (t *Theme) Floating() gfx.Style {
	return gfx.Style{Size: t.TextSize - 2, Color: t.Legible(t.Text), Bold: true, Outline: t.Ink, Align: gfx.Center}
}

// Legible returns a colour, or that of paper if it would be lost in an outline of ink, as a light theme's text would.
func (t *Theme) Legible(c gfx.Color) gfx.Color {
	const contrast = 90
	if math.Abs(brightness(c)-brightness(t.Ink)) < contrast {
		return t.Paper
	}
	return c
}

func brightness(c gfx.Color) float64 {
	n := c.NRGBA()
	return 0.3*float64(n.R) + 0.59*float64(n.G) + 0.11*float64(n.B)
}
