package ships

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

type fitting struct {
	guards  []func(game.Actor) error
	onFit   []func(ship game.Actor, device game.Entity, fitted bool) error
	onBoard []func(ship game.Actor, hull game.Entity) error
}

// Guard adds a check that can refuse a player's fitting, unfitting and boarding.
func (s *Rules) Guard(f func(player game.Actor) error) { s.guards = append(s.guards, f) }

// OnFit runs after Fit or Unfit has moved a device. A refusal undoes that.
func (s *Rules) OnFit(f func(ship game.Actor, device game.Entity, fitted bool) error) {
	s.onFit = append(s.onFit, f)
}

// OnBoard runs after Board has changed an actor's hull. A refusal undoes that.
func (s *Rules) OnBoard(f func(ship game.Actor, hull game.Entity) error) {
	s.onBoard = append(s.onBoard, f)
}

func (s *Rules) addFitting(r *game.Registry) {
	r.OnReceive(s.admit)
	r.OnDescribe(s.describe)
	r.OnDescribe(s.describeLoan)
	r.Action("ships.fit", game.ActionConfig{
		Label: "Fit", Quick: true,
		Offered: func(a game.Actor, item game.Entity) bool { return s.SlotOf(item.Proto()) != "" && inHold(a, item) },
		Run:     func(a game.Actor, item game.Entity) error { return s.Fit(a, item, "") },
	})
	r.Action("ships.board", game.ActionConfig{
		Label:   "Board",
		Offered: func(a game.Actor, item game.Entity) bool { return s.IsHull(item.Proto()) && inHold(a, item) },
		Run:     s.Board,
	})
}

func inHold(a game.Actor, item game.Entity) bool { return slices.Contains(a.Bag(), item) }

// owns reports whether an item is with an actor, however deep in its bags and boxes.
func owns(a game.Actor, item game.Entity) bool {
	for held := item.Exists(); held; {
		if item, held = item.Holder(); held && item == a.Entity {
			return true
		}
	}
	return false
}

func spelt(slot string) string { return strings.ReplaceAll(slot, "_", " ") }

// admit holds every move of an item into a hull to its slots, whoever makes it.
func (s *Rules) admit(stack, _ game.Entity) error {
	hull, held := stack.Holder()
	if !held || !s.IsHull(hull.Proto()) {
		return nil
	}
	switch slot := s.SlotOf(stack.Proto()); {
	case slot == "":
		return game.Refuse(stack.Title() + " is not a device.")
	case s.Slots(hull.Proto(), slot) == 0:
		return game.Refuse(fmt.Sprintf("%s has no %s slot.", hull.Title(), spelt(slot)))
	case len(s.in(hull, slot)) > s.Slots(hull.Proto(), slot):
		return game.Refuse(fmt.Sprintf("Every %s slot is taken.", spelt(slot)))
	}
	return nil
}

// in returns what a hull holds for one kind of slot.
func (s *Rules) in(hull game.Entity, slot string) []game.Entity {
	return slices.DeleteFunc(hull.Bag(), func(device game.Entity) bool { return s.SlotOf(device.Proto()) != slot })
}

func (s *Rules) mayRefit(a game.Actor) error {
	if !a.IsPlayer() {
		return nil
	}
	if err := goods.Able(a); err != nil {
		return err
	}
	for _, guard := range s.guards {
		if err := guard(a); err != nil {
			return err
		}
	}
	if s.combat.Fighting(a) && !a.Hidden() {
		return game.Refuse("You cannot refit in a fight.")
	}
	return nil
}

// refit makes a change to a ship, whole or not at all.
func (s *Rules) refit(a game.Actor, change func() error) error {
	return goods.Whole(a.Zone(), func() error {
		before := s.containers.Capacity(a.Entity)
		if err := s.mayRefit(a); err != nil {
			return err
		}
		if err := change(); err != nil {
			return err
		}
		if load, most := s.containers.Weight(a.Entity), s.containers.Capacity(a.Entity); most > 0 && load > most && (before == 0 || most < before) {
			return game.Refuse(fmt.Sprintf("Your cargo would not fit: the hold would have %d of %d.", load, most))
		}
		s.settle(a)
		return nil
	})
}

func (s *Rules) tellOfFit(a game.Actor, device game.Entity, fitted bool) error {
	for _, f := range s.onFit {
		if err := f(a, device, fitted); err != nil {
			return err
		}
	}
	return nil
}

// Fit puts a device that an actor has, in any bag or box, in a free slot of its hull. slot is the kind of slot,
// or "" for the one that suits.
func (s *Rules) Fit(ship game.Actor, device game.Entity, slot string) error {
	return s.refit(ship, func() error { return s.fit(ship, device, slot) })
}

func (s *Rules) fit(a game.Actor, device game.Entity, slot string) error {
	hull, has := s.Hull(a)
	if !has {
		return game.Refuse("You have no ship.")
	}
	if !owns(a, device) {
		return game.Refuse("You do not have that.")
	}
	switch own := s.SlotOf(device.Proto()); {
	case slices.Contains(hull.Bag(), device):
		return game.Refuse(device.Title() + " is fitted already.")
	case own != "" && slot != "" && slot != own:
		return game.Refuse(fmt.Sprintf("%s goes in the %s slot, not the %s slot.", device.Title(), spelt(own), spelt(slot)))
	}
	if err := cmp.Or(s.gear.CheckSkills(a, device), hull.Receive(device)); err != nil {
		return err
	}
	return s.tellOfFit(a, device, true)
}

func (s *Rules) checkFitted(a game.Actor, device game.Entity) error {
	if hull, has := s.Hull(a); !has || !slices.Contains(goods.Held(hull), device) {
		return game.Refuse("That is not fitted.")
	}
	return nil
}

// Unfit takes a device out of an actor's hull, and puts it in the hold. One that was lent is destroyed.
func (s *Rules) Unfit(ship game.Actor, device game.Entity) error {
	return s.refit(ship, func() error { return s.unfit(ship, device, ship.Receive) })
}

func (s *Rules) unfit(a game.Actor, device game.Entity, stow func(game.Entity) error) error {
	if err := s.checkFitted(a, device); err != nil {
		return err
	}
	s.stats.SetOn(device, true)
	lent := s.lent.Get(device)
	if lent {
		// It needs no room in the hold, where it lies only while the listeners run.
		stow = a.AwardStack
	}
	if err := stow(device); err != nil {
		return err
	}
	if err := s.tellOfFit(a, device, false); err != nil || !lent || !device.Exists() {
		return err
	}
	return s.giveBack(a, device)
}

// replace fits a device in place of another. In a full hold the old one waits for the room that the new one leaves.
func (s *Rules) replace(a game.Actor, old, device game.Entity) error {
	return s.refit(a, func() error {
		if err := s.unfit(a, old, a.AwardStack); err != nil {
			return err
		}
		return s.fit(a, device, s.SlotOf(old.Proto()))
	})
}

// Switch turns a fitted device on or off, which may be done in flight. One that is off gives no stats and does not fire.
func (s *Rules) Switch(ship game.Actor, device game.Entity, on bool) error {
	if err := cmp.Or(goods.Able(ship), s.checkFitted(ship, device)); err != nil {
		return err
	}
	s.stats.SetOn(device, on)
	s.settle(ship)
	return nil
}

// Board has an actor fly a hull that it has, in any bag or box. The hull that it leaves goes where that one lay,
// unless it was lent.
func (s *Rules) Board(ship game.Actor, hull game.Entity) error {
	return s.refit(ship, func() error {
		old, had := s.Hull(ship)
		switch {
		case !owns(ship, hull):
			return game.Refuse("You do not have that.")
		case !s.IsHull(hull.Proto()):
			return game.Refuse(hull.Title() + " is not a ship.")
		case had && hull == old:
			return game.Refuse("You are flying that already.")
		}
		for _, part := range append(s.Devices(hull), hull) {
			if err := s.gear.CheckSkills(ship, part); err != nil {
				return err
			}
		}
		from, _ := hull.Holder()
		if err := s.clearBerth(ship, old); err != nil {
			return err
		}
		if err := ship.Box(s.berth).Receive(hull); err != nil {
			return err
		}
		var err error
		if s.flown.Set(ship.Entity, hull.ID()); had && s.lent.Get(old) {
			err = s.giveBack(ship, old)
		} else if had {
			err = from.Receive(old)
		}
		if err != nil {
			return err
		}
		for _, f := range s.onBoard {
			if err := f(ship, hull); err != nil {
				return err
			}
		}
		return nil
	})
}

// clearBerth moves to the hold whatever lies beside the hull that is flown: one whose definition went and has returned.
func (s *Rules) clearBerth(a game.Actor, flown game.Entity) error {
	for _, stray := range goods.Held(a.Box(s.berth)) {
		if stray != flown {
			if err := a.AwardStack(stray); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Rules) describe(_ game.Actor, thing game.Entity) string {
	if slot := s.SlotOf(thing.Proto()); slot != "" {
		return "Slot: " + spelt(slot)
	}
	if a, is := thing.Actor(); is {
		if hull, has := s.Hull(a); has && a.Zone().IsSpace() {
			return "Ship: " + hull.Title()
		}
		return ""
	}
	keys, _ := s.hulls.Of(thing.Proto())
	var lines []string
	for _, slot := range keys.Hull {
		var names []string
		for _, device := range s.in(thing, slot.Key) {
			names = append(names, device.Title())
		}
		if free := slot.Value - len(names); free > 0 {
			names = append(names, fmt.Sprintf("%d empty", free))
		}
		lines = append(lines, slotTitle(slot.Key)+": "+strings.Join(names, ", "))
	}
	return strings.Join(lines, "\n")
}
