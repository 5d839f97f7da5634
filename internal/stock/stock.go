// Package stock lists the packs that every Holm program has.
package stock

import (
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/stock/grpg"
	"github.com/holm-engine/holm/internal/stock/meadow"
)

// Packs returns the packs that ship with Holm.
func Packs() []game.Pack { return []game.Pack{meadow.Pack, grpg.Pack} }
