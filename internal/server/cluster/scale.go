//go:build !js

package cluster

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	// maxMoving is how many of a node's zones move at once, so that none waits long behind the others.
	maxMoving = 4
	// maxCopies is how many private copies a node takes. Travellers to one more wait.
	maxCopies = 1024
	// Moving players pauses them, which a gap of under minGap players, or under a quarter, is not worth.
	minGap = 20
)

// A load is what one world node has.
type load struct {
	id                    ID
	maps, copies, players int
}

func isCopy(zone string) bool {
	_, private := sim.MapName(zone)
	return private
}

func (l *load) add(zone string, players int) {
	if l.players += players; isCopy(zone) {
		l.copies++
	} else {
		l.maps++
	}
}

// A scale decides where zones go. Each decision counts towards the next.
type scale struct {
	// able holds the nodes that can take a zone, which own may be among.
	own  *load
	able []*load
}

// lightest returns the best node for a zone, or nil. An empty map goes where there are fewest maps, and any other zone where there is least to do.
func (s *scale) lightest(zone string, players int) (best *load) {
	for _, l := range s.able {
		if isCopy(zone) && l.copies >= maxCopies {
			continue
		}
		if best == nil {
			best = l
		}
		byMaps, byWork := cmp.Compare(l.maps, best.maps), cmp.Compare(l.players+l.copies, best.players+best.copies)
		if players > 0 || isCopy(zone) {
			byMaps, byWork = byWork, byMaps
		}
		if cmp.Or(byMaps, byWork) < 0 {
			best = l
		}
	}
	return best
}

// assign returns the node for a zone that has none, or 0. With no able node, this one takes it.
func (s *scale) assign(zone string) ID {
	to := s.lightest(zone, 0)
	if len(s.able) == 0 && s.own.copies < maxCopies {
		to = s.own
	}
	if to == nil {
		return 0
	}
	to.add(zone, 0)
	return to.id
}

// give returns up to room moves, of those zones that are worth moving to their best node.
func (s *scale) give(zones []world.Tenure, room int, worth func(z world.Tenure, to *load) bool) (moves []move) {
	zones = slices.SortedStableFunc(slices.Values(zones), func(a, b world.Tenure) int { return cmp.Compare(b.Players, a.Players) })
	for _, z := range zones {
		to := s.lightest(z.Zone, z.Players)
		if len(moves) == room || to == nil || to == s.own || !worth(z, to) {
			continue
		}
		moves = append(moves, move{z.Zone, s.own.id, to.id})
		to.add(z.Zone, z.Players)
		if s.own.players -= z.Players; !isCopy(z.Zone) {
			s.own.maps--
		}
	}
	return moves
}

// empty gives any zones away.
func (s *scale) empty(zones []world.Tenure, room int) []move {
	return s.give(zones, room, func(world.Tenure, *load) bool { return true })
}

// spread evens the counts of maps, with those that are empty.
func (s *scale) spread(idle []world.Tenure, room int) []move {
	return s.give(idle, room, func(z world.Tenure, to *load) bool { return !isCopy(z.Zone) && s.own.maps-to.maps >= 2 })
}

// uneven reports whether some node has clearly fewer players than this one.
func (s *scale) uneven() bool {
	return slices.ContainsFunc(s.able, func(l *load) bool { return s.own.players-l.players >= max(minGap, s.own.players/4) })
}

// relieve narrows the gap in players. It never moves a zone that would only turn the gap round.
func (s *scale) relieve(zones []world.Tenure, room int) []move {
	return s.give(zones, room, func(z world.Tenure, to *load) bool {
		return z.Players > 0 && s.uneven() && 4*z.Players <= 3*(s.own.players-to.players)
	})
}
