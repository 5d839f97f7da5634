package world

import (
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
)

// Bring takes a character to a place, if they are being played.
func (w *World) Bring(character sim.ID, to content.Place) {
	w.postToSeat(character, func(in *sim.Input) { in.Summons = append(in.Summons, sim.Summons{Character: character, To: to}) })
}
