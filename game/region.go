package game

import (
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
)

// region finds "zone:region", or a name that only one zone has. For any other it complains, and returns nil.
func (r *Registry) region(name string) *content.Region {
	var found *content.Region
	var known []string
	for _, m := range r.rules().Game().Maps {
		for _, region := range m.Regions {
			full := m.Name + ":" + region.Name
			if known = append(known, full, region.Name); name != full && name != region.Name {
				continue
			}
			if found != nil {
				r.complain("several zones have a region named %q; write %q", name, full)
			}
			found = region
		}
	}
	if found == nil {
		r.unknown("region", name, known)
	}
	return found
}

func (r *Registry) onRegion(hook sim.Hook, name string, f func(Actor) error) {
	if region := r.region(name); region != nil {
		r.onActor(hook, r.rules().WatchRegion(region), f)
	}
}

// OnEnterRegion runs after a player has stepped into a region of a map: "zone:region",
// or a name that only one zone has. Coming by travel or by logging in is no step.
func (r *Registry) OnEnterRegion(region string, f func(player Actor) error) {
	r.onRegion(sim.HookEnterRegion, region, f)
}

// OnLeaveRegion runs after a player has stepped out of a region.
func (r *Registry) OnLeaveRegion(region string, f func(player Actor) error) {
	r.onRegion(sim.HookLeaveRegion, region, f)
}

// InRegion reports whether a place lies in this zone's region of that name.
func (z Zone) InRegion(at Place, region string) bool {
	zone := z.live()
	return zone.Region(region).Has(at.p.Cell) && zone.Holds(at.p.Zone)
}
