package ships

import (
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// A ship that replaces a lost one is only lent, or dying would make hulls and devices to sell.

func (s *Rules) lend(hull game.Entity) {
	for _, part := range append(hull.Bag(), hull) {
		s.lent.Set(part, true)
	}
}

// giveBack destroys a hull or a device that was lent. What the pilot has put in it goes to their hold.
func (s *Rules) giveBack(a game.Actor, part game.Entity) error {
	a.Tell(part.Title() + " was on loan, and goes back.")
	err := s.salvage(a, part)
	part.Remove()
	return err
}

func (s *Rules) salvage(a game.Actor, from game.Entity) error {
	for _, e := range goods.Held(from) {
		keep := s.salvage
		if !s.lent.Get(e) {
			s.stats.SetOn(e, true)
			keep = game.Actor.AwardStack
		}
		if err := keep(a, e); err != nil {
			return err
		}
	}
	return nil
}

func (s *Rules) describeLoan(_ game.Actor, thing game.Entity) string {
	if s.lent.Get(thing) {
		return "On loan: it goes back when you stop using it."
	}
	return ""
}
