// Package stock lists the packs that every Holm program has.
package stock

import (
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/stock/grpg"
	"github.com/holm-engine/holm/internal/stock/meadow"
)

// Always returns the packs that every game has, after those that it turns on.
func Always() []game.Pack { return nil }

// Packs returns the packs that ship with Holm.
func Packs() []game.Pack { return []game.Pack{meadow.Pack, grpg.Pack} }
