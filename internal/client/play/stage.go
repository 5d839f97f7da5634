package play

import (
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
)

// A stage is all that differs between playing on a map and in a star system. Its
// places count cells or units. The HUD, chat, panels and labels are the same on both.
type stage interface {
	// compose builds the picture of the world, and sets the view's here and faced.
	compose(v *view)
	// place returns where a thing is, or else a cell, and whether that is on the player's floor.
	place(v *view, ref uint32, otherwise grid.Cell) (gfx.Vec, bool)
	// square returns the pixels beside which numbers rise from a place, and top those at the top of a piece.
	square(v *view, at gfx.Vec) gfx.Rect
	top(v *view, p *render.Shown) gfx.Vec
	// label returns the colour of a piece's name and how clearly it shows, which may be not at all.
	label(v *view, p *render.Shown) (color gfx.Color, clarity float64)
	// drawMarks writes on the world, and returns a thing that then needs no name under the mouse, or 0.
	drawMarks(v *view) uint32
	// loudness returns how well a thing is heard, up to 1.
	loudness(v *view, ref uint32) float64

	// drawChart draws the surroundings in small.
	drawChart(v *view, r gfx.Rect)
	// placeAids takes room for parts of the HUD of its own, given the target's plate.
	// drawAids draws them, and returns any that the chat must keep clear of.
	placeAids(v *view, target gfx.Rect, room *outline)
	drawAids(v *view, d *desk) gfx.Rect

	// steer takes the input that no widget took, and hovered then tells the thing under the mouse.
	steer(v *view, keys, covered bool)
	hovered() uint32
	// keeps reports whether it uses a hotkey itself.
	keeps(key string) bool
	// targets lists what Tab goes through, the nearest first.
	targets(v *view) []uint32
	// moves lists the ways of going to a thing.
	moves(v *view, thing *remote.Thing) []option
	// help lists its controls, as what and how.
	help(device input.Device) [][2]string

	describe(w *remote.World, d *drawn, s *Status)
}
