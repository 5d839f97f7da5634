package programs

import (
	"maps"
	"slices"

	"github.com/holm-engine/holm/game"
)

// Calls returns the names of the calls of me.
func Calls() []string { return slices.Sorted(maps.Keys(new(Rules).lua().methods)) }

// Examples returns the scripts that ship.
var Examples = examples

// Compiled returns how many scripts are kept compiled.
func (p *Rules) Compiled() int { return len(p.machine.compiled) + len(p.machine.older) }

// Save is SetSource as a player does it.
func (p *Rules) Save(person game.Actor, source string, writer game.ID) error {
	return p.save(person, source, writer)
}
