package replay

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// A Summary is what a recording covers.
type Summary struct {
	Path, Zone, Build string
	Start, Last       uint64
}

// Has reports whether the recording can show the state after a tick.
func (s Summary) Has(tick uint64) bool { return s.Start <= tick && tick <= s.Last }

// An Index is the recordings of one zone, the oldest first.
type Index []Summary

// newIndex lists a zone's recordings in a folder, or the one in a file. With no
// zone it takes the one that has the most in it. skip is told of each file of a folder that cannot be read.
func newIndex(path, zone string, skip func(error)) (Index, error) {
	paths, err := List(path)
	if err != nil {
		return nil, err
	}
	zones, sizes := map[string]Index{}, map[string]int{}
	for _, p := range paths {
		r, err := Open(p)
		if err != nil && p == path {
			return nil, err
		} else if err != nil {
			skip(err)
			continue
		}
		zones[r.Zone] = append(zones[r.Zone], Summary{p, r.Zone, r.Build, r.Start, r.Last})
		for _, k := range r.ticks {
			sizes[r.Zone] += len(k.data)
		}
	}
	names := slices.Sorted(maps.Keys(zones))
	switch {
	case len(names) == 0:
		return nil, errors.New(path + ": none of its recordings can be read")
	case zone == "":
		zone = slices.MaxFunc(names, func(a, b string) int { return sizes[a] - sizes[b] })
	case zones[zone] == nil:
		return nil, noZone(path, zone, names)
	}
	return zones[zone], nil
}

// noZone is the error of asking for a zone that was not recorded.
func noZone(path, zone string, recorded []string) error {
	return fmt.Errorf("%s: has no recording of a zone %q; it has %q", path, zone, recorded)
}

// Find returns the index of the recording that has a tick. It prefers one that runs
// the tick to one that starts after it, and then the latest, since a crash has a zone run some ticks again.
func (x Index) Find(tick uint64) (int, error) {
	found := -1
	for i, s := range x {
		if s.Has(tick) && (tick > s.Start || found < 0) {
			found = i
		}
	}
	if found >= 0 {
		return found, nil
	}
	first, last := x[0].Start, x[len(x)-1].Last
	if first < tick && tick < last {
		return 0, fmt.Errorf("tick %d of %s lies between two recordings: the zone was idle, or the recording has a gap", tick, x[0].Zone)
	}
	return 0, fmt.Errorf("tick %d of %s is not recorded; give one from %d to %d", tick, x[0].Zone, first, last)
}
