package stats

import (
	"slices"

	"github.com/holm-engine/holm/game"
)

// totals are an actor's stats, in the order of their definitions.
type totals struct {
	// bare is with no weapon in hand. The stats that are not per weapon are read here.
	bare    []int64
	weapons []weapon
}

type weapon struct {
	id    game.ID
	stats []int64
}

// add skips a stat whose definition has gone.
func (s *Rules) add(to []int64, v Vector, times int64) {
	for _, p := range v {
		if i, ok := s.index[p.Key]; ok {
			to[i] = clamp(to[i] + clamp(p.Value)*times)
		}
	}
}

func (s *Rules) ofItem(item game.Entity) []int64 {
	own := make([]int64, len(s.defs))
	s.add(own, s.Base(item.Proto()), 1)
	s.add(own, s.granted.Get(item), 1)
	for _, source := range s.itemSources {
		s.add(own, source(item), 1)
	}
	return own
}

func (s *Rules) sum(e game.Entity) totals {
	a := game.Actor{Entity: e}
	t := totals{bare: make([]int64, len(s.defs))}
	s.add(t.bare, s.Base(a.Proto()), 1)

	bonus := make([]int64, len(s.defs))
	s.add(bonus, s.granted.Get(e), 1)
	for _, skill := range s.skills.All() {
		s.add(bonus, skill.Value.Stats, int64((a.Level(skill.Key)-1)/max(skill.Value.Every, 1)))
	}
	for _, source := range s.actorSources {
		s.add(bonus, source(a), 1)
	}
	for _, item := range s.Equipment(a) {
		if !s.IsOn(item) {
			continue
		}
		own, isWeapon := s.ofItem(item), s.IsWeapon(item.Proto())
		for i, amount := range own {
			if !isWeapon || !s.defs[i].Value.PerWeapon {
				bonus[i] += amount
			}
		}
		if isWeapon {
			t.weapons = append(t.weapons, weapon{item.ID(), own})
		}
	}

	for i, def := range s.defs {
		if a.IsPerson() {
			t.bare[i] += def.Value.Start
		}
		t.bare[i] = clamp(t.bare[i] + bonus[i])
		for _, w := range t.weapons {
			if w.stats[i] = clamp(w.stats[i] + bonus[i]); !def.Value.PerWeapon {
				w.stats[i] = t.bare[i]
			}
		}
	}
	return t
}

// Get returns an actor's total of a stat, or 0 if the game has none of that name. For a
// per_weapon stat it is that of the first weapon.
func (s *Rules) Get(actor game.Actor, stat string) int64 {
	i, ok := s.index[stat]
	if !ok {
		return 0
	}
	t := s.totals.Of(actor.Entity)
	if len(t.weapons) > 0 {
		return t.weapons[0].stats[i]
	}
	return t.bare[i]
}

// IsWeapon reports whether a kind of item is a weapon.
func (s *Rules) IsWeapon(item game.Proto) bool {
	keys, _ := s.items.Of(item)
	return keys.Weapon
}

// Weapons returns the weapons in an actor's equipment that are switched on.
func (s *Rules) Weapons(actor game.Actor) []game.Entity {
	var all []game.Entity
	for _, w := range s.totals.Of(actor.Entity).weapons {
		item, _ := actor.Zone().Find(w.id)
		all = append(all, item)
	}
	return all
}

// WithWeapon returns a stat as it is for one of an actor's weapons, bonuses included. With
// no weapon it is that of bare hands or claws.
func (s *Rules) WithWeapon(actor game.Actor, item game.Entity, stat string) int64 {
	i, ok := s.index[stat]
	if !ok {
		return 0
	}
	t := s.totals.Of(actor.Entity)
	if item.Exists() {
		id := item.ID()
		if w := slices.IndexFunc(t.weapons, func(w weapon) bool { return w.id == id }); w >= 0 {
			return t.weapons[w].stats[i]
		}
	}
	return t.bare[i]
}

// OfItem returns an item's own amount of a stat, with all that has been added to it.
func (s *Rules) OfItem(item game.Entity, stat string) int64 {
	if i, ok := s.index[stat]; ok {
		return s.ofItem(item)[i]
	}
	return 0
}

// Item returns all of an item's own stats that are not 0, by name.
//
//holm:go
func (s *Rules) Item(item game.Entity) Vector { return s.vector(s.ofItem(item)) }

func (s *Rules) vector(amounts []int64) (v Vector) {
	for i, amount := range amounts {
		if amount != 0 {
			v = append(v, game.Pair[string, int64]{Key: s.defs[i].Name, Value: amount})
		}
	}
	return v
}
