package ships

import (
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
)

type impactKeys struct {
	Impact     int64  `required:"true" min:"1" max:"1000000000" doc:"Damage to a ship that comes to touch it"`
	ImpactKind string `ref:"damage" doc:"The kind of that damage"`
}

func (s *Rules) addImpacts(r *game.Registry) {
	for _, p := range game.Fields[impactKeys](r, game.Objects).All() {
		r.OnCollide(p.Key.Name(), func(_, other game.Entity) error {
			if victim, is := other.Actor(); is {
				return s.combat.Damage(combat.Hit{Victim: victim, Amount: p.Value.Impact, Kind: p.Value.ImpactKind})
			}
			return nil
		})
	}
}
