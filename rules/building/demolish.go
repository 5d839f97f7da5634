package building

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/site"
	"github.com/holm-engine/holm/rules/land"
)

// Demolish has an actor take down a thing that anyone built, as a click would.
func (b *Rules) Demolish(actor game.Actor, thing game.Entity) error {
	if err := b.mayRaze(actor, thing); err != nil {
		return err
	}
	if p := b.plans[b.built.Get(thing)]; p != nil && p.Time > 0 {
		return b.begin(actor, thing.Place(), p.Time, goods.ID(thing))
	}
	return goods.Whole(actor.Zone(), func() error { return b.raze(actor, thing) })
}

// topmost returns the last thing that was built on a cell, or the zero Entity.
func (b *Rules) topmost(z game.Zone, at game.Place) game.Entity {
	for _, e := range slices.Backward(z.Near(at, 0)) {
		if b.built.Has(e) {
			return e
		}
	}
	return game.Entity{}
}

func (b *Rules) mayRaze(a game.Actor, thing game.Entity) error {
	if !thing.Exists() || !b.built.Has(thing) {
		return game.Refuse("Nothing that was built is there.")
	}
	if err := site.Reach(a, thing.Place(), b.cfg.Reach); err != nil {
		return err
	}
	if p := b.plans[b.built.Get(thing)]; p != nil {
		if err := goods.Tools(a, game.Actor.Gear, p.Tools...); err != nil {
			return err
		}
	}
	return b.land.Check(a, thing.Place(), land.Demolish)
}

func (b *Rules) raze(a game.Actor, thing game.Entity) error {
	if err := b.mayRaze(a, thing); err != nil {
		return err
	}
	p := b.plans[b.built.Get(thing)]
	for _, f := range b.onDemolish {
		if err := f(a, thing); err != nil {
			return err
		}
	}
	if len(goods.Held(thing)) > 0 {
		return game.Refuse("Empty it first.")
	}
	a.Lunge(thing.Place())
	if thing.Remove(); p == nil {
		return nil
	}
	for _, need := range p.Needs {
		if back := need.Value * b.cfg.Refund / 100; back > 0 {
			if err := a.Award(need.Key, back); err != nil {
				return err
			}
		}
	}
	return goods.Work{Sound: p.Sound}.Yield(a, nil)
}
