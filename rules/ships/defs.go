package ships

import (
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
)

// maxSlots is how many slots a hull may have.
const maxSlots = 32

// statNames say which of the game's stats plays each part.
type statNames struct {
	Speed   string `ref:"stat" doc:"Units that a ship flies in a second"`
	Boost   string `ref:"stat" doc:"Percent more speed"`
	Turn    string `ref:"stat" doc:"Degrees that it turns in a second"`
	Radar   string `ref:"stat" doc:"How far it sees"`
	Masking string `ref:"stat" doc:"How much nearer others must be to see it"`
	Hold    string `ref:"stat" doc:"Adds to the weight that it may carry"`
}

// A design is a ship as it leaves the yard.
type design struct {
	Hull    game.Proto                     `required:"true" kind:"item" doc:"Its hull"`
	Devices []game.Proto                   `kind:"item" doc:"What is fitted in it"`
	Cargo   []game.Pair[game.Proto, int64] `kind:"item" min:"1" max:"1000000" doc:"What is in its hold"`
	At      game.Origin
}

type settings struct {
	Stats    statNames `doc:"The game's own names for the stats that ships read"`
	Start    *design   `doc:"The ship that a player gets who has none; its cargo is given once"`
	LoseShip bool      `doc:"A dead player's hull and devices are destroyed"`
	At       game.Origin
}

var defaults = settings{Stats: statNames{Speed: "speed", Boost: "boost", Turn: "turn", Radar: "radar", Masking: "masking", Hold: "hold"}}

type hullKeys struct {
	Hull []game.Pair[string, int] `min:"1" max:"32" doc:"Makes it a hull, with so many slots of each kind"`
	At   game.Origin
}

type deviceKeys struct {
	Device string `doc:"The kind of slot in a hull that it goes in, such as \"turret\""`
	At     game.Origin
}

func (s *Rules) define(r *game.Registry) {
	var kinds []string
	for _, p := range s.hulls.All() {
		hull, at, total := p.Key, p.Value.At.Key("hull"), 0
		for _, slot := range p.Value.Hull {
			if total += slot.Value; slot.Key == "" {
				at.Complain(`a slot of %s has no name; give it one, such as "turret"`, hull.Name())
			} else if !slices.Contains(kinds, slot.Key) {
				kinds = append(kinds, slot.Key)
			}
		}
		switch {
		case total > maxSlots:
			at.Complain("%s has %d slots; keep up to %d", hull.Name(), total, maxSlots)
		case hull.Stack() > 1:
			at.Complain("%s cannot be a hull, because it stacks; remove its stack", hull.Name())
		case hull.Wear() != "":
			at.Complain("%s is a hull, which is boarded and not worn; remove its wear", hull.Name())
		case s.SlotOf(hull) != "" || s.gear.Sockets(hull) > 0 || s.containers.IsContainer(hull):
			at.Complain("%s is a hull, so it cannot be a device or a container, or have sockets; remove those keys", hull.Name())
		default:
			// One to spare, so that a full hull refuses a device for lack of a slot and not of room.
			r.SetSlots(hull, maxSlots+1)
		}
	}
	for _, p := range s.devices.All() {
		switch device, at := p.Key, p.Value.At.Key("device"); {
		case !slices.Contains(kinds, p.Value.Device):
			at.Complain("no hull has a %q slot; add one to a hull, or use one of: %s", p.Value.Device, strings.Join(kinds, ", "))
		case device.Stack() > 1:
			at.Complain("%s cannot be a device, because it stacks; remove its stack", device.Name())
		}
	}
	if s.cfg.LoseShip && s.cfg.Start == nil {
		s.cfg.At.Key("lose_ship").Complain("a player who loses their ship needs another; add start")
	}
}

// named reports whether a prototype is one that the game defines. A wrong name has been complained of already.
func named(r *game.Registry, p game.Proto) bool { return p != game.Proto{} && r.Defines(p.Name()) }

func (s *Rules) checkDesign(r *game.Registry, d *design) {
	if !s.IsHull(d.Hull) {
		if named(r, d.Hull) {
			d.At.Key("hull").Complain("%s is no hull; give it slots, such as hull = { turret = 1 }", d.Hull.Name())
		}
		return
	}
	taken := map[string]int{}
	for i, device := range d.Devices {
		slot, at := s.SlotOf(device), d.At.Key("devices").Index(i)
		switch taken[slot]++; {
		case !named(r, device):
		case slot == "":
			at.Complain(`%s is no device; give it a slot, such as device = "turret", or list it under cargo`, device.Name())
		case taken[slot] > s.Slots(d.Hull, slot):
			at.Complain("%s has no %s slot left for %s; take a device out, or give the hull more", d.Hull.Name(), slot, device.Name())
		}
	}
}
