// Package stock lists the packs that every Holm program has.
package stock

import (
	"os"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/script"
	"github.com/holm-engine/holm/internal/stock/grpg"
)

// Always returns the packs that every game has, after those that it turns on.
func Always() []game.Pack { return []game.Pack{script.Pack(os.Stderr)} }

// Packs returns the packs that ship with Holm.
func Packs() []game.Pack { return []game.Pack{grpg.Pack} }
