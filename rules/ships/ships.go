// Package ships gives those who fly in space a hull, with typed slots for devices.
//
// A ship is an actor, and its bag is the hold. The hull is an item that lies in a box of
// the actor, out of a player's reach, and its devices lie in the hull, so they go wherever
// it does. Both are only stats: firing, damage and death belong to package combat.
package ships

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/containers"
	"github.com/holm-engine/holm/rules/gear"
	"github.com/holm-engine/holm/rules/stats"
)

// Pack turns ships on, with combat and gear.
var Pack = game.Pack{Name: "ships", Register: func(r *game.Registry) { From(r) }}

// Rules are a game's ships.
type Rules struct {
	cfg        settings
	stats      *stats.Rules
	combat     *combat.Rules
	gear       *gear.Rules
	containers *containers.Rules
	hulls      game.Lookup[game.Proto, hullKeys]
	devices    game.Lookup[game.Proto, deviceKeys]

	// The hull that an actor flies lies in its berth. flown names it, so that looking makes no box.
	berth game.Box
	flown game.Component[game.ID]

	fitting
	issuing
	launching
	hud

	onJettison []func(game.Actor, game.Entity) error
}

// From returns the game's ships, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "ships", build) }

func build(r *game.Registry) *Rules {
	s := &Rules{
		stats: stats.From(r), combat: combat.From(r), gear: gear.From(r), containers: containers.From(r),
		cfg:     game.Settings(r, "ships", defaults),
		hulls:   game.Fields[hullKeys](r, game.Items),
		devices: game.Fields[deviceKeys](r, game.Items),
		// For a moment it holds both the hull that is boarded and the one that is left.
		berth: r.Box("ships.berth", "Ship", 2),
		flown: game.NewComponent(r, "ships.flown", game.ComponentConfig[game.ID]{}),
	}
	s.define(r)
	s.stats.Outfit(s.equipment)
	if s.stats.Defined(s.cfg.Stats.Hold) {
		s.containers.AddCapacity(func(a game.Actor) int64 { return s.stats.Get(a, s.cfg.Stats.Hold) })
	}
	s.addFitting(r)
	s.addIssuing(r)
	s.addMissiles(r)
	s.addImpacts(r)
	s.addJettison(r)
	s.addHUD(r)
	s.addPanel(r)
	r.OnChange(func(a game.Actor) error {
		if !a.IsPlayer() {
			s.trim(a)
			return nil
		}
		if err := s.issueStart(a); err != nil {
			return err
		}
		s.trim(a)
		s.keepHUD(a)
		return nil
	})
	return s
}

// IsHull reports whether a kind of item is a hull.
func (s *Rules) IsHull(item game.Proto) bool {
	_, is := s.hulls.Of(item)
	return is
}

// SlotOf returns the kind of slot that a kind of item goes in, or "" if it is no device.
func (s *Rules) SlotOf(item game.Proto) string {
	keys, _ := s.devices.Of(item)
	return keys.Device
}

// Slots returns how many slots of a kind a kind of hull has.
func (s *Rules) Slots(hull game.Proto, slot string) int {
	keys, _ := s.hulls.Of(hull)
	for _, p := range keys.Hull {
		if p.Key == slot {
			return p.Value
		}
	}
	return 0
}

// Hull returns the hull that an actor flies.
func (s *Rules) Hull(ship game.Actor) (game.Entity, bool) {
	if id := s.flown.Get(ship.Entity); id != 0 {
		if hull, found := ship.Zone().Find(id); found && s.IsHull(hull.Proto()) {
			if berth, held := hull.Holder(); held && berth.IsBox(s.berth) && owns(ship, berth) {
				return hull, true
			}
		}
	}
	return game.Entity{}, false
}

// Devices returns what is fitted in a hull, switched on or off.
func (s *Rules) Devices(hull game.Entity) []game.Entity {
	// A hull's definition may have lost slots since they were filled.
	taken := map[string]int{}
	return slices.DeleteFunc(hull.Bag(), func(device game.Entity) bool {
		slot := s.SlotOf(device.Proto())
		taken[slot]++
		return taken[slot] > s.Slots(hull.Proto(), slot)
	})
}

// equipment is a ship's hull and devices, and what its pilot wears other than weapons. On land a ship counts for nothing.
func (s *Rules) equipment(a game.Actor, worn []game.Entity) []game.Entity {
	if !a.Zone().IsSpace() {
		return worn
	}
	hull, has := s.Hull(a)
	if !has {
		return worn
	}
	worn = slices.DeleteFunc(worn, func(item game.Entity) bool { return s.stats.IsWeapon(item.Proto()) })
	return slices.Concat([]game.Entity{hull}, s.Devices(hull), worn)
}

// trim gives a ship the look and handling that its hull and stats call for.
func (s *Rules) trim(a game.Actor) {
	hull, has := s.Hull(a)
	if !has || !a.Zone().IsSpace() {
		return
	}
	h, names := hull.Proto().Handling(), &s.cfg.Stats
	read := func(into *int, stat string) {
		if s.stats.Defined(stat) {
			*into = int(s.stats.Get(a, stat))
		}
	}
	read(&h.Speed, names.Speed)
	read(&h.Turn, names.Turn)
	read(&h.Radar, names.Radar)
	read(&h.Masking, names.Masking)
	if h.Speed > 0 {
		boosted := int64(h.Speed) * (100 + max(s.stats.Get(a, names.Boost), -100))
		h.Speed = int(min((boosted+50)/100, stats.Limit))
	}
	a.SetHandling(h)
	a.SetLook(hull.Proto())
}

// settle brings a ship's health and handling up to date now, and not at the end of the tick.
func (s *Rules) settle(a game.Actor) {
	s.stats.Shape(a)
	s.trim(a)
}
