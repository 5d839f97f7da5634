package ships

import (
	"github.com/holm-engine/holm/game"
)

type shipKeys struct {
	Ship *design `doc:"Its hull, devices and cargo"`
}

type issuing struct {
	// built names the design to which an actor's ship was last built. A player who has it has had the starting cargo.
	built game.Component[string]
	// lent marks the hull and devices of a ship that replaced a lost one.
	lent game.Component[bool]
}

func (d *design) name() string {
	name := d.Hull.Name()
	for _, device := range d.Devices {
		name += " " + device.Name()
	}
	return name
}

func (s *Rules) addIssuing(r *game.Registry) {
	s.built = game.NewComponent(r, "ships.built", game.ComponentConfig[string]{})
	s.lent = game.NewComponent(r, "ships.lent", game.ComponentConfig[bool]{})
	if s.cfg.Start != nil {
		s.checkDesign(r, s.cfg.Start)
	}
	creatures := game.Fields[shipKeys](r, game.Creatures)
	for _, p := range creatures.All() {
		d := p.Value.Ship
		if d == nil {
			continue
		}
		s.checkDesign(r, d)
		s.combat.AddFighter(p.Key)
		r.OnAppear(p.Key.Name(), func(e game.Entity) error {
			a := game.Actor{Entity: e}
			if s.built.Get(e) == d.name() {
				s.settle(a)
				return nil
			}
			if err := s.issue(a, d); err != nil {
				return err
			}
			return load(a, d)
		})
	}
	r.OnEnter(s.issueStart)
	s.combat.OnDeath(func(a game.Actor) error {
		if hull, has := s.Hull(a); has && s.cfg.LoseShip && a.IsPlayer() && a.Zone().IsSpace() {
			a.Tell("Your " + hull.Title() + " is destroyed.")
			hull.Remove()
		}
		return nil
	})
	s.combat.OnRevive(func(a game.Actor) error {
		if keys, _ := creatures.Of(a.Proto()); keys.Ship != nil && !a.IsPlayer() {
			return load(a, keys.Ship)
		}
		return s.issueStart(a)
	})
}

// issueStart gives the starting ship to a living player who has none.
func (s *Rules) issueStart(a game.Actor) error {
	if _, has := s.Hull(a); has || s.cfg.Start == nil || !a.IsPlayer() || s.combat.Dead(a) {
		return nil
	}
	first := !s.built.Has(a.Entity)
	if err := s.issue(a, s.cfg.Start); err != nil {
		return err
	}
	if first {
		return load(a, s.cfg.Start)
	}
	if hull, has := s.Hull(a); has && s.cfg.LoseShip {
		s.lend(hull)
	}
	return nil
}

// issue builds an actor a new ship, in place of any that it flies.
func (s *Rules) issue(a game.Actor, d *design) error {
	if old, has := s.Hull(a); has {
		old.Remove()
	}
	if err := s.clearBerth(a, game.Entity{}); err != nil {
		return err
	}
	berth := a.Box(s.berth)
	if err := berth.Give(d.Hull, 1); err != nil {
		return err
	}
	hull := berth.Bag()[0]
	for _, device := range d.Devices {
		if err := hull.Give(device, 1); err != nil {
			return err
		}
	}
	s.flown.Set(a.Entity, hull.ID())
	s.built.Set(a.Entity, d.name())
	s.settle(a)
	return nil
}

// load tops a hold up to a design's cargo.
func load(a game.Actor, d *design) error {
	for _, p := range d.Cargo {
		if lacks := p.Value - a.Has(p.Key); lacks > 0 {
			if err := a.Award(p.Key, lacks); err != nil {
				return err
			}
		}
	}
	return nil
}
