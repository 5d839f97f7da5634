package game

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
)

// A Place is a position in some zone. Places can be compared, and kept between handlers.
type Place struct{ p content.Place }

// Zone returns the name of the place's zone.
func (p Place) Zone() string { return p.p.Zone }

// Cell returns the place's cell. x grows to the right and y downwards; caves are on floors below 0.
func (p Place) Cell() (x, y, floor int) { return int(p.p.Cell.X), int(p.p.Cell.Y), int(p.p.Cell.Z) }

// Private returns the same place in a private copy of its map. All who travel to
// places with the same key, of 1 to 64 letters, digits, _ and -, meet in one copy. It starts
// as the map was drawn, and ends with all that lies in it ten seconds after the last
// player has left. One who logs out in it wakes where they came from.
func (p Place) Private(key string) Place {
	plain := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '-' }
	if key == "" || len(key) > sim.MaxCopyKey || strings.TrimFunc(key, plain) != "" {
		panic(sim.Misuse(fmt.Sprintf("%q cannot be a private copy's key; use 1 to %d letters, digits, _ and -", key, sim.MaxCopyKey)))
	}
	name, _ := sim.MapName(p.p.Zone)
	p.p.Zone = name + "@" + key
	return p
}

// MarshalText lets a component hold a place.
//
//holm:go
func (p Place) MarshalText() ([]byte, error) {
	text := fmt.Appendf(nil, "%d %d %d", p.p.Cell.X, p.p.Cell.Y, p.p.Cell.Z)
	if p.p.Fine != [2]int16{} {
		text = fmt.Appendf(text, ",%d,%d", p.p.Fine[0], p.p.Fine[1])
	}
	return fmt.Appendf(text, " %s", p.p.Zone), nil
}

// UnmarshalText reads what MarshalText wrote.
//
//holm:go
func (p *Place) UnmarshalText(text []byte) error {
	parts, c := strings.SplitN(string(text), " ", 4), &p.p.Cell
	p.p.Zone, p.p.Fine = parts[len(parts)-1], [2]int16{}
	_, err := fmt.Sscan(string(text), &c.X, &c.Y, &c.Z)
	if _, fine, has := strings.Cut(parts[min(2, len(parts)-1)], ","); has && err == nil {
		_, err = fmt.Sscanf(fine, "%d,%d", &p.p.Fine[0], &p.p.Fine[1])
	}
	return err
}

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
