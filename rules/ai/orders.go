package ai

import (
	"github.com/holm-engine/holm/game"
)

// An order is what a creature goes back to after a fight or a restart. A player's own
// commands end theirs, so nothing is kept for a player.
type order struct {
	Leader game.ID     `json:",omitempty"`
	Guard  bool        `json:",omitempty"`
	To     *game.Place `json:",omitempty"`
	// Tries counts the walks that have fallen short of To.
	Tries int `json:",omitempty"`
}

const maxTries = 8

func (b *Rules) addOrders(r *game.Registry) {
	b.order = game.NewComponent(r, "ai.order", game.ComponentConfig[order]{})
	b.obey = r.SoftTimer("ai.obey", func(e game.Entity, _ game.Args) error { b.carryOut(game.Actor{Entity: e}); return nil })
	r.Action("ai.follow", game.ActionConfig{
		Label: "Follow",
		Offered: func(a game.Actor, thing game.Entity) bool {
			other, ok := thing.Actor()
			// In space every client has an order of its own for this.
			return ok && other.ID() != a.ID() && !a.Zone().IsSpace()
		},
		Run: func(a game.Actor, thing game.Entity) error { return b.Follow(a, game.Actor{Entity: thing}) },
	})
}

func (b *Rules) give(a game.Actor, o order) {
	b.combat.Disengage(a)
	if !a.IsPerson() {
		b.calmDown(a)
		b.order.Set(a.Entity, o)
		a.After(watchEvery, b.obey)
	}
}

// Follow orders a player or a creature to keep near a leader.
func (b *Rules) Follow(actor, leader game.Actor) error {
	if !b.combat.InChase(actor, leader.Entity) {
		return game.Refuse("That is too far away.")
	}
	b.give(actor, order{Leader: leader.ID()})
	actor.Follow(leader.Entity, scaleOf(actor).heel)
	return nil
}

// Guard is Follow for a creature that also fights its ward's foes.
func (b *Rules) Guard(creature, ward game.Actor) error {
	err := b.Follow(creature, ward)
	if err == nil {
		b.give(creature, order{Leader: ward.ID(), Guard: true})
		creature.Follow(ward.Entity, scaleOf(creature).heel)
	}
	return err
}

// GoTo orders a player or a creature to walk to a place on its floor.
func (b *Rules) GoTo(actor game.Actor, to game.Place) error {
	if !reachable(actor, to) {
		return game.Refuse("There is no way there.")
	}
	b.give(actor, order{To: &to})
	actor.WalkTo(to)
	return nil
}

// Attack orders a player or a creature to fight a foe.
func (b *Rules) Attack(actor, foe game.Actor) error {
	err := b.combat.Engage(actor, foe)
	if err == nil && !actor.IsPerson() {
		b.rouse(actor, foe, false)
	}
	return err
}

// GoHome has a creature drop its orders and its fight, walk home and be healed.
func (b *Rules) GoHome(creature game.Actor) {
	if b.Dismiss(creature); !creature.IsPerson() && !b.combat.Dead(creature) {
		b.goBack(creature, creature.Home())
	}
}

// Dismiss ends an actor's order.
func (b *Rules) Dismiss(actor game.Actor) {
	b.order.Set(actor.Entity, order{})
	actor.Cancel(b.obey)
	actor.Stop()
}

func (b *Rules) carryOut(a game.Actor) {
	if a.After(max(watchEvery, 2*a.Zone().Tick()), b.obey); !b.idle(a) {
		return
	}
	o := b.order.Get(a.Entity)
	leader, found := find(a.Zone(), o.Leader)
	switch {
	case o.To != nil && a.Walking():
	case o.To != nil && a.Distance(*o.To) > 0 && reachable(a, *o.To) && o.Tries < maxTries:
		o.Tries++
		b.order.Set(a.Entity, o)
		a.WalkTo(*o.To)
	case o.To != nil:
		b.Dismiss(a)
	case !found || leader.Hidden() || !b.combat.InChase(a, leader.Entity):
		b.GoHome(a)
	case o.Guard && b.defend(a, leader):
	case !a.Walking():
		a.Follow(leader.Entity, scaleOf(a).heel)
	}
}

// defend turns a guard on whomever its ward attacks, or is attacked by.
func (b *Rules) defend(a, ward game.Actor) bool {
	if foe, ok := b.combat.Foe(ward); ok && b.combat.MayAttack(a, foe) {
		b.rouse(a, foe, false)
		return true
	}
	if !b.combat.Fighting(ward) {
		return false
	}
	for _, thing := range a.Zone().Near(ward.Place(), scaleOf(a).safe) {
		if other, ok := thing.Actor(); ok && b.combat.MayAttack(a, other) {
			if foe, ok := b.combat.Foe(other); ok && foe.ID() == ward.ID() {
				b.rouse(a, other, false)
				return true
			}
		}
	}
	return false
}
