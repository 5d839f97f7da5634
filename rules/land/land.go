// Package land is where packs ask whether an actor may change a cell, and where others refuse.
package land

import (
	"slices"

	"github.com/holm-engine/holm/game"
)

// Pack turns the question on. Alone it changes nothing.
var Pack = game.Pack{Name: "land", Register: func(r *game.Registry) { From(r) }}

// A Change is what an actor would do to a cell.
type Change uint8

// The changes: to put something there, to take a built thing away, to replace its tile, to till, sow or harvest,
// to take away for good what nature put there, and to raise a town's stone.
const (
	Build Change = iota
	Demolish
	Dig
	Farm
	Clear
	Claim
)

// Rules are who may change which land.
type Rules struct {
	guards []func(game.Actor, game.Place, Change) error
	exempt []func(game.Actor) bool
}

// From returns the game's rules for land, and turns the pack on.
func From(r *game.Registry) *Rules {
	return game.Once(r, "land", func(*game.Registry) *Rules { return new(Rules) })
}

// Guard adds a check that can refuse a change. A preview asks it about many cells at each step, so keep it short.
func (l *Rules) Guard(f func(actor game.Actor, at game.Place, change Change) error) {
	l.guards = append(l.guards, f)
}

// Exempt adds a test for actors whom no guard refuses.
func (l *Rules) Exempt(f func(actor game.Actor) bool) { l.exempt = append(l.exempt, f) }

// Check refuses a change that an actor has no right to make, or that has no cell to be made on. It does not look at reach.
func (l *Rules) Check(actor game.Actor, at game.Place, change Change) error {
	switch {
	case actor.Zone().IsSpace():
		return game.Refuse("There is no land here.")
	case !actor.Zone().Inside(at):
		return game.Refuse("That is past the edge of the world.")
	case slices.ContainsFunc(l.exempt, func(f func(game.Actor) bool) bool { return f(actor) }):
		return nil
	}
	for _, guard := range l.guards {
		if err := guard(actor, at, change); err != nil {
			return err
		}
	}
	return nil
}
