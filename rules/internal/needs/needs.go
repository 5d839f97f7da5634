// Package needs tells which packs a game will have, before all have registered.
package needs

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/stats"
)

func ships(r *game.Registry) bool { return r.Uses("ships") || r.Uses("stations") }

// Combat reports whether a game has combat, by name or through a pack that stands on it.
func Combat(r *game.Registry) bool {
	return slices.ContainsFunc([]string{"combat", "spells", "ai", "galaxy", "needs", "mortality"}, r.Uses) || ships(r)
}

// Gear is Combat for the pack gear.
func Gear(r *game.Registry) bool { return r.Uses("gear") || ships(r) }

// Equipment returns the function that lists what an actor wears, and its ship's hull and devices if the game has ships.
func Equipment(r *game.Registry) func(game.Actor) []game.Entity {
	if ships(r) {
		return stats.From(r).Equipment
	}
	return game.Actor.Gear
}

// Makers reports whether things in the game show who made them.
func Makers(r *game.Registry) bool {
	return slices.ContainsFunc([]string{"makers", "markets", "minting", "writing"}, r.Uses)
}
