package ai

import (
	"cmp"
	"time"

	"github.com/holm-engine/holm/game"
)

type mood string

const (
	calm      mood = ""
	fighting  mood = "fighting"
	fleeing   mood = "fleeing"
	returning mood = "returning"
)

const fleeStride = 3

// A scale holds the distances that differ between a grid and space.
type scale struct {
	// One that flees stops at safe from its foe. A follower keeps at heel.
	leash, safe, heel int
}

func scaleOf(a game.Actor) scale {
	if a.Zone().IsSpace() {
		return scale{leash: 150, safe: 40, heel: 5}
	}
	return scale{leash: 12, safe: 8, heel: 2}
}

// A mind counts only while the act timer runs, so a decision that fails leaves its creature calm.
type mind struct {
	Mood mood
	Foe  game.ID
	// Post is where it goes back to, and Due when it must be there.
	Post game.Place
	Due  time.Duration
}

func (b *Rules) mood(a game.Actor) mood {
	if _, busy := a.Remaining(b.act); !busy {
		return calm
	}
	return b.mind.Get(a.Entity).Mood
}

// Mood returns what a creature is busy with: "fighting", "fleeing", "returning", or nothing.
func (b *Rules) Mood(creature game.Actor) string { return string(b.mood(creature)) }

func (b *Rules) calmDown(a game.Actor) {
	a.Cancel(b.act)
	b.mind.Set(a.Entity, mind{})
}

// rouse starts a fight. Those who come to help call no others, so that one blow does not raise a whole map.
func (b *Rules) rouse(a, foe game.Actor, call bool) {
	keys, _ := b.keys.Of(a.Proto())
	b.mind.Set(a.Entity, mind{Mood: fighting, Foe: foe.ID(), Post: a.Place()})
	b.beat.Update(a.Entity, func(at *beat) { at.Walked = false })
	a.After(0, b.act)
	if call && keys.BattleCry != "" {
		a.Say(keys.BattleCry)
	}
	if !call || keys.Help == 0 {
		return
	}
	for _, thing := range around(a, keys.Help) {
		if ally, ok := thing.Actor(); ok && !ally.IsPerson() && b.idle(ally) && b.combat.Side(ally) == b.combat.Side(a) && notices(ally, a) {
			b.rouse(ally, foe, false)
		}
	}
}

func (b *Rules) decide(a game.Actor) error {
	m := b.mind.Get(a.Entity)
	if m.Mood == calm {
		return nil
	}
	if a.After(max(actEvery, 2*a.Zone().Tick()), b.act); a.Frozen() || b.spells.Casting(a) {
		return nil
	}
	if m.Mood == returning {
		b.keepReturning(a, m)
		return nil
	}
	keys, _ := b.keys.Of(a.Proto())
	foe, found := b.choose(a, m)
	if !found || m.Mood == fighting && a.Distance(m.Post) > cmp.Or(keys.Leash, scaleOf(a).leash) {
		b.goBack(a, m.Post)
		return nil
	}
	now, full := a.Health()
	next := mind{Mood: fighting, Foe: foe.ID(), Post: m.Post}
	if now*100 <= full*keys.FleeAt {
		next.Mood = fleeing
	}
	if next != m {
		b.mind.Set(a.Entity, next)
	}
	if cast, err := b.useAbility(a, foe, keys); cast || err != nil {
		return err
	}
	if next.Mood == fleeing {
		b.flee(a, foe, m)
		return nil
	}
	if current, ok := b.combat.Foe(a); !ok || current.ID() != foe.ID() {
		if err := b.combat.Engage(a, foe); err != nil {
			return err
		}
	}
	if keys.Orbit > 0 && a.Zone().IsSpace() {
		a.Orbit(foe.Entity, keys.Orbit)
	}
	return nil
}

// choose returns whoever has done most damage and can be fought, or else the foe that the creature had.
func (b *Rules) choose(a game.Actor, m mind) (game.Actor, bool) {
	first, _ := find(a.Zone(), m.Foe)
	for _, foe := range append(b.combat.Attackers(a), first) {
		if foe.Exists() && b.combat.InChase(a, foe.Entity) && b.combat.MayAttack(a, foe) {
			return foe, true
		}
	}
	return game.Actor{}, false
}

func (b *Rules) useAbility(a, foe game.Actor, keys fightKeys) (cast bool, err error) {
	now, full := a.Health()
	for _, it := range keys.Abilities {
		if now*100 <= full*it.Below && (it.Within == 0 || a.Distance(foe.Place()) <= it.Within) && b.spells.CanCast(a, it.Spell, foe) && a.Zone().Roll(1, 100) <= it.Chance {
			if it.Say != "" {
				a.Say(it.Say)
			}
			return true, b.spells.Cast(a, it.Spell, foe)
		}
	}
	return false, nil
}

func (b *Rules) flee(a, foe game.Actor, was mind) {
	b.combat.Disengage(a)
	distance, safe := a.Distance(foe.Place()), scaleOf(a).safe
	switch {
	case distance >= safe && !b.combat.Fighting(a):
		b.goBack(a, was.Post)
		return
	case a.Zone().IsSpace():
		a.Flee(foe.Entity)
		return
	case distance >= safe || was.Mood == fleeing && a.Walking():
		return
	}
	// It looks along straight lines, which needs no search.
	best := a.Place()
	for _, d := range []game.Dir{game.Up, game.Right, game.Down, game.Left} {
		to := a.Place()
		for i := 0; i < fleeStride && a.Zone().Open(to.Step(d)); i++ {
			to = to.Step(d)
		}
		if further := foe.Distance(to); further > distance {
			best, distance = to, further
		}
	}
	a.WalkTo(best)
}

func (b *Rules) goBack(a game.Actor, post game.Place) {
	b.combat.Disengage(a)
	a.SetTarget(game.Entity{})
	if b.order.Has(a.Entity) || b.trades(a) {
		if b.calmDown(a); a.Zone().IsSpace() {
			a.Stop()
		}
		return
	}
	due := a.Clock() + homeTime
	if a.Zone().IsSpace() && reachable(a, post) {
		due += time.Duration(a.Distance(post)/max(a.Handling().Speed, 1)) * time.Second
	}
	b.mind.Set(a.Entity, mind{Mood: returning, Post: post, Due: due})
	a.After(max(actEvery, 2*a.Zone().Tick()), b.act)
	if reachable(a, post) {
		a.WalkTo(post)
	}
}

func (b *Rules) keepReturning(a game.Actor, m mind) {
	switch late := a.Clock() > m.Due || !reachable(a, m.Post); {
	case late:
		// It fails only if the post is full of things, and then here will do.
		_ = a.Travel(m.Post)
		a.Stop()
	case a.Walking():
		return
	case a.Distance(m.Post) > 1:
		a.WalkTo(m.Post)
		return
	}
	b.combat.Restore(a)
	b.calmDown(a)
}
