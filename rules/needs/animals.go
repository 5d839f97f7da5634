package needs

import (
	"slices"

	"github.com/holm-engine/holm/game"
)

// grazes reports whether an animal finds food and water where it stands.
func (n *Rules) grazes(a game.Actor) bool {
	keys, _ := n.creatures.Of(a.Proto())
	return len(keys.Forage) == 0 || slices.Contains(keys.Forage, ground(a.Zone(), a.Place()))
}

// ground returns the top tile of a place, or the zero Tile.
func ground(z game.Zone, at game.Place) (top game.Tile) {
	if z.IsSpace() {
		return top
	}
	if layer := z.TopLayer(at); layer != "" {
		top, _ = z.Tile(at, layer)
	}
	return top
}

// fend has an animal meet the needs that are half gone, and reports whether any has to wait.
func (n *Rules) fend(a game.Actor, r *record) (waits bool) {
	tired := false
	for _, def := range n.needs {
		switch l := r.of(def); {
		case def.Sleep > 0 && r.Mode.Asleep && a.Lying():
			tired = tired || l.Left < full
		case l.Left > half:
		case def.Sleep > 0 && !n.combat.Fighting(a) && !a.Walking() && !a.Zone().IsSpace():
			tired = true
		case def.Sleep == 0 && n.grazes(a):
			l.add(100)
		default:
			waits = true
		}
	}
	if tired || r.Mode.Asleep {
		a.SetLying(tired)
	}
	return waits
}
