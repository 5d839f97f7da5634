package game

import (
	"fmt"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/sim"
)

// A Plot is 16 by 16 cells of an endless map that nobody has been to. What is put outside it is
// dropped, so each plot can draw the whole of something that lies across several.
type Plot struct {
	zone Zone
	p    *sim.Plot
}

// Generate adds what makes the land of an endless map. It runs once for each plot, and the result
// is saved. If zone is "" it serves every endless map that has no generator of its own.
func (r *Registry) Generate(zone string, f func(plot Plot) error) {
	var endless []string
	for _, m := range r.rules().Game().Maps {
		if m.Endless != nil {
			endless = append(endless, m.Name)
		}
	}
	switch m := r.rules().Game().Map(zone); {
	case m == nil && zone != "":
		r.unknown("endless map", zone, endless)
	case m != nil && m.Endless == nil:
		r.complain("%s is not endless; add [endless] to %s", zone, m.Source.File)
	case r.rules().Has(sim.HookGenerate, zone):
		r.complain("that land already has a generator; remove one, or name the map that this one is for")
	default:
		r.rules().On(sim.HookGenerate, zone, func(ev sim.Event) error { return f(Plot{zoneOf(ev), ev.Plot}) })
	}
}

func (p Plot) live() *sim.Plot {
	p.zone.live()
	return p.p
}

// Map returns the name of the plot's map.
func (p Plot) Map() string { return p.zone.Map() }

// Corner returns the plot's top left cell.
func (p Plot) Corner() (x, y, floor int) {
	c := p.live().Corner()
	return int(c.X), int(c.Y), int(c.Z)
}

// Noise returns a number from 0 to 9,999 that depends on only its arguments and the map's seed. It rises and
// falls over about size cells, and all values are about as common. With a size of 1 it is a roll of dice
// for that cell. Each channel is a pattern of its own.
func (p Plot) Noise(x, y, size, channel int) int {
	if size < 1 || size > grid.MaxCoord {
		panic(sim.Misuse(fmt.Sprintf("noise has a size of 1 to %d cells, not %d", grid.MaxCoord, size)))
	}
	seed := uint64(p.zone.live().Map().Endless.Seed)*0xd1342543de82ef95 + uint64(channel)*0x2545f4914f6cdd1d
	return int(grid.Noise(seed, int64(x), int64(y), int64(size)))
}

// SetTile puts a tile on a layer of a cell; the zero Tile clears it. A cell with no tile blocks.
func (p Plot) SetTile(x, y int, layer string, t Tile) { p.live().SetTile(x, y, layer, t.t) }

// Put adds a creature or one item to a cell, unless the cell blocks; a plot may have 256. An object
// replaces any that the cell has. The zero Proto takes everything off the cell.
func (p Plot) Put(x, y int, thing Proto) { p.live().Put(x, y, thing.p) }
