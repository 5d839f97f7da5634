package sim

import (
	"time"

	"github.com/holm-engine/holm/internal/content"
)

// A Maneuver is what an actor is doing in space.
type Maneuver uint8

// The maneuvers.
const (
	ManeuverStop Maneuver = iota
	ManeuverFly
	ManeuverApproach
	ManeuverFollow
	ManeuverOrbit
	ManeuverDock
	ManeuverFlee
)

func (m Maneuver) String() string { return "" }

func (e *Entity) Handling() content.Handling                       { return e.proto.Handling }
func (z *Zone) SetHandling(*Entity, content.Handling)              {}
func (z *Zone) SetLook(*Entity, *content.Proto)                    {}
func (z *Zone) Velocity(*Entity) (x, y int)                        { return }
func (z *Zone) Drift(e *Entity, x, y int)                          {}
func (z *Zone) Circle(*Entity, content.Place, time.Duration)       {}
func (z *Zone) Detects(e, thing *Entity) bool                      { return z.inSight(e, thing) }
func (z *Zone) Contacts(*Entity) []*Entity                         { return nil }
func (z *Zone) Steer(e *Entity, m Maneuver, t *Entity, within int) {}
func (z *Zone) Course(*Entity) (Maneuver, *Entity)                 { return 0, nil }
func (z *Zone) Docked(*Entity) *Entity                             { return nil }
func (z *Zone) DockAt(e, station *Entity) error                    { return nil }
func (z *Zone) Undock(*Entity) error                               { return nil }
