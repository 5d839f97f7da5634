package game

import (
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// A Place is a position in some zone. Places can be compared, and kept between handlers.
type Place struct{ p content.Place }

// Zone returns the name of the place's zone.
func (p Place) Zone() string { return p.p.Zone }

// Cell returns the place's cell. x grows to the right and y downwards; caves are on floors below 0.
func (p Place) Cell() (x, y, floor int) { return int(p.p.Cell.X), int(p.p.Cell.Y), int(p.p.Cell.Z) }

// Step returns the place one cell on.
func (p Place) Step(d Dir) Place {
	p.p.Cell = p.p.Cell.Step(grid.Dir(d))
	return p
}

// A Dir is a direction on the screen.
type Dir uint8

// The directions. The diagonals need directions = 8 in holm.toml.
const (
	Up Dir = iota
	UpRight
	Right
	DownRight
	Down
	DownLeft
	Left
	UpLeft
)

// String returns the direction as maps spell it, such as "up_left".
func (d Dir) String() string { return grid.Dir(d).String() }
