package ships

import (
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// OnJettison runs after a ship has put a stack in a container. A refusal undoes that.
func (s *Rules) OnJettison(f func(ship game.Actor, container game.Entity) error) {
	s.onJettison = append(s.onJettison, f)
}

func (s *Rules) addJettison(r *game.Registry) {
	r.Action("ships.jettison", game.ActionConfig{
		Label:   "Jettison",
		Offered: func(a game.Actor, item game.Entity) bool { return a.Zone().IsSpace() && inHold(a, item) },
		Run:     func(a game.Actor, item game.Entity) error { _, err := s.Jettison(a, item); return err },
	})
}

// Jettison puts a stack from a ship's hold in a container beside it, which anyone may scoop.
func (s *Rules) Jettison(ship game.Actor, stack game.Entity) (container game.Entity, err error) {
	switch {
	case !inHold(ship, stack):
		return container, game.Refuse("You do not have that.")
	case !ship.Zone().IsSpace() || ship.Hidden():
		return container, game.Refuse("You can jettison only in flight.")
	}
	err = goods.Whole(ship.Zone(), func() (err error) {
		if err := goods.Able(ship); err != nil {
			return err
		}
		if container, err = s.combat.Discard(ship, stack); err != nil {
			return err
		}
		for _, f := range s.onJettison {
			if err := f(ship, container); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return game.Entity{}, err
	}
	return container, nil
}
