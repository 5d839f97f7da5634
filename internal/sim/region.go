package sim

import (
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
)

// WatchRegion has players' steps checked against a region, and returns the name of its hooks.
func (r *Rules) WatchRegion(region *content.Region) string {
	if !slices.Contains(r.regions, region) {
		r.regions = append(r.regions, region)
	}
	return regionName(region)
}

func regionName(r *content.Region) string { return r.Zone + ":" + r.Name }

// Region returns one of the zone's regions.
func (z *Zone) Region(name string) *content.Region {
	z.needGrid("regions")
	r := z.land.Regions[name]
	if r == nil {
		misuse("the map %q has no region %q; its regions are %.32q", z.land.Name, name, slices.Sorted(maps.Keys(z.land.Regions)))
	}
	z.Spend(len(r.Parts) / 64)
	return r
}

// cross tells content of the regions that a player's step left, and then of those that it entered.
func (z *Zone) cross(e *Entity, from, to grid.Cell) {
	for _, hook := range [...]Hook{HookLeaveRegion, HookEnterRegion} {
		for _, r := range z.rules.regions {
			if e.exists && z.land.Regions[r.Name] == r && r.Has(from) && !r.Has(to) {
				z.fire(trigger{hook, regionName(r)}, Event{Actor: e})
			}
		}
		from, to = to, from
	}
}
