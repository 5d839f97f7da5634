package play

import (
	"image"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
)

// The bounds of a theme's measures, in points, within which every screen can be used.
const (
	leastTextSize, mostTextSize = 8, 32
	mostRadius, mostPad         = 32, 24
	mostFrameScale              = 16
)

// theme returns the default theme with the game's changes.
func (k *kit) theme() ui.Theme {
	t, c := ui.DefaultTheme(), k.art.Catalog
	for role, color := range map[catalog.Role]*gfx.Color{
		catalog.Backdrop: &t.Backdrop, catalog.Veil: &t.Veil, catalog.Panel: &t.Panel, catalog.Well: &t.Well,
		catalog.Raised: &t.Raised, catalog.Border: &t.Border, catalog.Shadow: &t.Shadow, catalog.Text: &t.Text,
		catalog.Muted: &t.Muted, catalog.Accent: &t.Accent, catalog.OnAccent: &t.OnAccent, catalog.Good: &t.Good,
		catalog.Bad: &t.Bad, catalog.Link: &t.Link, catalog.Paper: &t.Paper, catalog.Ink: &t.Ink,
	} {
		if set, ok := c.Theme.Colors[role]; ok {
			*color = gfx.Color(set)
		}
	}
	if size := c.Theme.TextSize; size != 0 {
		t.TextSize = float64(max(leastTextSize, min(mostTextSize, size)))
		t.Row = max(t.Row, t.Body().LineHeight()+2*t.Gap)
	}
	if radius := c.Theme.Radius; radius != nil {
		t.Radius = float64(max(0, min(mostRadius, *radius)))
	}
	if n := c.Theme.Frame; n != nil {
		f := n.Frame
		t.Frame = gfx.Frame{
			Image:  k.images[c.Images[f.Image].Hash].SubImage(image.Rect(f.X, f.Y, f.X+f.W, f.Y+f.H)),
			Corner: gfx.Vec{X: float64(n.Border[0]), Y: float64(n.Border[1])},
			Scale:  float64(max(1, min(mostFrameScale, n.Scale))),
		}
		t.Pad = max(t.Pad, min(mostPad, t.Frame.Scale*max(t.Frame.Corner.X, t.Frame.Corner.Y)+t.Gap/2))
	}
	return t
}
