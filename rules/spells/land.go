package spells

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
)

const (
	// A spell reaches the nearest maxReached in its area.
	maxReached = 64
	// A caster may have maxFlying spells in the air. Any more land at once.
	maxFlying = 16
)

// A flight is a spell on its way to a target.
type flight struct {
	Spell        string
	Target       game.ID
	Damage, Heal int64
	Lands        time.Duration
}

func (s *Rules) addLanding(r *game.Registry) {
	s.flying = game.NewComponent(r, "spells.flying", game.ComponentConfig[[]flight]{Soft: true})
	s.land = r.SoftTimer("spells.land", func(e game.Entity, _ game.Args) error {
		a, all := game.Actor{Entity: e}, s.flying.Get(e)
		if len(all) == 0 {
			return nil
		}
		f := all[0]
		s.fly(a, all[1:])
		if target, ok := find(e.Zone(), f.Target); ok && s.spells[f.Spell] != nil {
			return s.arrive(Cast{a, target, f.Spell, f.Damage, f.Heal})
		}
		return nil
	})
}

func (s *Rules) fly(a game.Actor, all []flight) {
	if len(all) == 0 {
		all = nil
	} else {
		a.After(all[0].Lands-a.Clock(), s.land)
	}
	s.flying.Set(a.Entity, all)
}

func (s *Rules) send(c Cast) error {
	a := c.Caster
	if !a.Zone().IsSpace() && a.Distance(c.Target.Place()) > 0 {
		a.Face(a.Toward(c.Target.Place()))
	}
	span := s.combat.Shoot(a, c.Target, s.spells[c.Spell].Projectile)
	var all []flight
	if running(a, s.land) {
		all = s.flying.Get(a.Entity)
	}
	if span == 0 || len(all) == maxFlying {
		return s.arrive(c)
	}
	s.fly(a, append(all, flight{c.Spell, c.Target.ID(), c.Damage, c.Heal, a.Clock() + span}))
	return nil
}

func (s *Rules) reaches(c Cast, other game.Actor) bool {
	if !c.Caster.Exists() || !other.Exists() {
		return false
	}
	if s.spells[c.Spell].hostile() {
		return s.combat.MayAttack(c.Caster, other)
	}
	return s.friendly(c.Caster, other)
}

func (s *Rules) arrive(c Cast) error {
	reached := []game.Actor{c.Target}
	if area, middle := s.spells[c.Spell].Area, c.Target.Place(); area > 0 {
		for _, thing := range c.Caster.Zone().Near(middle, area) {
			other, ok := thing.Actor()
			if ok && len(reached) < maxReached && other.ID() != c.Target.ID() && s.reaches(c, other) && other.Sees(middle) {
				reached = append(reached, other)
			}
		}
	}
	for _, other := range slices.DeleteFunc(reached, func(other game.Actor) bool { return !s.reaches(c, other) }) {
		if err := s.affect(c, other); err != nil {
			return err
		}
	}
	return nil
}

func (s *Rules) affect(c Cast, on game.Actor) error {
	sp := s.spells[c.Spell]
	if !on.Exists() {
		return nil
	}
	if sp.Effect != (game.Sprite{}) {
		on.Effect(sp.Effect)
	}
	s.combat.Heal(on, c.Heal)
	for _, p := range sp.Restore {
		s.change(on, p.Key, p.Value)
	}
	for _, name := range sp.Cures {
		s.Cure(on, name)
	}
	for _, name := range sp.Buffs {
		if err := s.Buff(on, name, c.Caster); err != nil {
			return err
		}
	}
	// A curse that does no damage is still an attack, which its victim answers.
	if sp.hostile() {
		if err := s.combat.Damage(combat.Hit{Attacker: c.Caster, Victim: on, Spell: c.Spell, Kind: sp.DamageKind, Amount: c.Damage}); err != nil {
			return err
		}
	}
	if sp.Teleport != (game.Place{}) && on.IsPlayer() {
		if err := on.Travel(sp.Teleport); err != nil {
			return err
		}
	}
	for _, f := range s.onLand {
		if err := f(c.Caster, on, c.Spell); err != nil {
			return err
		}
	}
	return nil
}
