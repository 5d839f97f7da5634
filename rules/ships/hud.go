package ships

import (
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

type hud struct {
	status, weapons game.Panel
	window          goods.Window
}

// The HUD is drawn after every blow, so it shows no tooltip that would have to be worked out.
func (s *Rules) addHUD(r *game.Registry) {
	s.status = r.Panel("ships.status", game.PanelConfig{Anchor: game.TopLeft, Passive: true, Draw: s.drawStatus})
	s.weapons = r.Panel("ships.weapons", game.PanelConfig{
		Anchor: game.Bottom, Passive: true, Draw: s.drawWeapons,
		Actions: map[string]func(game.Press) error{
			"fire":  s.fire,
			"cease": func(p game.Press) error { s.combat.Disengage(p.Actor()); return nil },
		},
	})
}

func (s *Rules) keepHUD(a game.Actor) {
	_, has := s.Hull(a)
	for _, p := range []game.Panel{s.status, s.weapons} {
		if !has || !a.Zone().IsSpace() {
			a.Hide(p)
		} else if !a.Showing(p) {
			a.Show(p, game.Entity{})
		}
	}
}

// drawStatus leaves out the hull, which is the client's own bar of health.
func (s *Rules) drawStatus(f game.Form) error {
	a := f.Actor()
	if now, full := s.combat.Shield(a); full > 0 {
		f.Bar("Shield", now, full)
	}
	if most := s.containers.Capacity(a.Entity); most > 0 {
		f.Bar("Hold", s.containers.Weight(a.Entity), most)
	}
	return nil
}

func (s *Rules) drawWeapons(f game.Form) error {
	a := f.Actor()
	f.Row(func() {
		for _, weapon := range s.stats.Weapons(a) {
			slot := game.Slot{Proto: weapon.Proto(), Label: "Fire " + weapon.Title(), Action: "fire", Args: game.Args{goods.ID(weapon)}}
			slot.Wait, slot.Cooldown = s.combat.Cooldown(a, weapon)
			if ammo, uses := s.combat.Ammo(a, weapon); uses {
				if slot.Count = a.Has(ammo); slot.Count == 0 {
					slot.Tip = "Out of ammunition: " + ammo.Title()
				}
			}
			f.Slot(slot)
		}
		if _, firing := s.combat.Foe(a); firing {
			f.Button("Cease fire", "cease")
		}
	})
	return nil
}

func (s *Rules) fire(p game.Press) error {
	a := p.Actor()
	thing, picked := a.Target()
	if !picked {
		return game.Refuse("Pick a target first.")
	}
	victim, is := thing.Actor()
	if !is {
		return game.Refuse("That cannot be harmed.")
	}
	weapon, _ := a.Zone().Find(game.ID(p.Args().At(0).Int()))
	return s.combat.Fire(a, weapon, victim)
}
