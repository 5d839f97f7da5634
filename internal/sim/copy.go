package sim

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/content"
)

// A private copy of a map is a zone named "map@key". It starts when someone travels
// there, and ends once it has stood empty.

const (
	// A copy waits awaitFirst for its first player, which covers a restart, and awaitReturn after its last.
	awaitFirst  = 60 * second
	awaitReturn = 10 * second
	// MaxCopyKey is the longest key of a copy, in bytes.
	MaxCopyKey = 64
	sharedTick = 60 * time.Millisecond
)

// MapName returns the name of the map that a zone runs, and whether the zone is a private copy of it.
func MapName(zone string) (name string, private bool) {
	if i := strings.IndexByte(zone, '@'); i > 0 {
		return zone[:i], true
	}
	return zone, false
}

// Land returns the map that the zone of that name runs on, under that name, or nil.
func Land(g *content.Game, zone string) *content.Map {
	if zone == Shared {
		return &content.Map{Name: Shared, Index: len(g.Maps), Tick: sharedTick}
	}
	name, private := MapName(zone)
	m := g.Map(name)
	if m != nil && private {
		m = new(*m)
		m.Name = zone
	}
	return m
}

// Holds reports whether a place in the zone of that name is here. In a copy, its map's places are.
func (z *Zone) Holds(zone string) bool {
	own, _ := MapName(z.land.Name)
	return zone == z.land.Name || zone == own
}

func (z *Zone) private() bool {
	_, private := MapName(z.land.Name)
	return private
}

// visit differs between any two zones that a client could mistake for one another.
func (z *Zone) visit() uint64 {
	if z.private() {
		return uint64(z.number)<<32 | z.epoch
	}
	return z.epoch
}

// deserted waits for the last departure to be saved, so that all of the copy's output has been sent.
func (z *Zone) deserted() bool {
	return len(z.characters)+len(z.awaited) == 0 && z.now >= z.endAt && z.committed >= z.departedAt && z.private()
}

// Players returns the characters in the zone, by id.
func (z *Zone) Players() []*Entity {
	z.Spend(len(z.characters) / 4)
	var all []*Entity
	for _, id := range slices.Sorted(maps.Keys(z.characters)) {
		all = append(all, z.characters[id])
	}
	return all
}

// A Way is where a character stood before it entered a private copy.
type Way struct {
	Zone string `json:"zone"`
	Cell Spot   `json:"cell"`
}

// wayOut returns where a character who logs out in a copy wakes up.
func (z *Zone) wayOut(e *Entity) content.Place {
	if w := e.player.cameFrom; w != nil && z.game.Map(w.Zone) != nil {
		return content.Place{Zone: w.Zone, Cell: w.Cell.Cell()}
	}
	return z.game.Start
}
