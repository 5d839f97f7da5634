package spells

import (
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/prose"
)

// watchEvery is how often a caster is checked for having moved, and its bar drawn.
const watchEvery = 120 * time.Millisecond

type casting struct {
	cast          game.Component[cast]
	waits         game.Component[[]wait]
	flying        game.Component[[]flight]
	channel, land game.Timer
	onCast        []func(*Cast) error
	onLand        []func(caster, target game.Actor, spell string) error
}

// A cast is a spell under way. It counts only while the channel timer runs.
type cast struct {
	Spell string
	// Item is the kind of item that casts it, if one does.
	Item   string
	Target game.ID
	Ends   time.Duration
	// At is where its caster stands, once any step that was under way has ended.
	At *game.Place
}

// A wait is a spell's cooldown or, with no name, the recoil of all of them.
type wait struct {
	Spell      string
	Ends, Span time.Duration
}

// A Cast is a spell that is about to be paid for and go off.
type Cast struct {
	Caster, Target game.Actor
	Spell          string
	// Damage and Heal are for each that it reaches.
	Damage, Heal int64
}

// OnCast runs as a spell goes off. It can change its amounts, or refuse it.
func (s *Rules) OnCast(f func(cast *Cast) error) { s.onCast = append(s.onCast, f) }

// OnLand runs for each actor that a spell has reached.
func (s *Rules) OnLand(f func(caster, target game.Actor, spell string) error) {
	s.onLand = append(s.onLand, f)
}

// spoken is text without what may differ between two people who say the same words.
func spoken(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.Trim(text, " !.")), " "))
}

func (s *Rules) addCasting(r *game.Registry, entries []game.Entry[spell]) {
	s.cast = game.NewComponent(r, "spells.cast", game.ComponentConfig[cast]{Soft: true})
	s.waits = game.NewComponent(r, "spells.waits", game.ComponentConfig[[]wait]{Soft: true})
	s.channel = r.SoftTimer("spells.channel", func(e game.Entity, _ game.Args) error { return s.keepCasting(game.Actor{Entity: e}) })
	s.addLanding(r)
	byWords := map[string]string{}
	for _, e := range entries {
		words := spoken(e.Value.Words)
		if other, taken := byWords[words]; taken {
			e.Key("words").Complain("%s has the same words as %s; change one of them", e.Name, other)
		} else if words != "" {
			byWords[words] = e.Name
		}
	}
	if len(byWords) > 0 {
		r.OnSay(func(a game.Actor, text string) error {
			if name := byWords[spoken(text)]; s.Knows(a, name) {
				return s.begin(a, cast{Spell: name}, picked(a))
			}
			return nil
		})
	}
	r.Command("cast", func(a game.Actor, text string) error {
		for _, name := range s.known(a) {
			if spoken(text) == name || spoken(text) == spoken(s.title(name)) {
				return s.Cast(a, name, picked(a))
			}
		}
		return game.Refuse("You know no spell of that name. Look in your spell book.")
	})
}

// picked returns the actor that a player has picked out, or the zero Actor.
func picked(a game.Actor) (target game.Actor) {
	if thing, ok := a.Target(); ok {
		target, _ = thing.Actor()
	}
	return target
}

// Cast has an actor begin a spell, known or not, or refuses with the reason. target may be the zero Actor.
func (s *Rules) Cast(caster game.Actor, spell string, target game.Actor) error {
	err := s.begin(caster, cast{Spell: spell}, target)
	if err == nil && s.spells[spell].Words != "" {
		caster.Say(s.spells[spell].Words)
	}
	return err
}

// CanCast reports whether Cast would begin. target may be the zero Actor.
func (s *Rules) CanCast(caster game.Actor, spell string, target game.Actor) bool {
	_, err := s.ready(caster, cast{Spell: spell}, target)
	return err == nil
}

func (s *Rules) castItem(a game.Actor, item game.Proto) error {
	keys, _ := s.items.Of(item)
	return s.begin(a, cast{Spell: keys.Casts, Item: item.Name()}, picked(a))
}

// Casting reports whether an actor is in the middle of a spell.
func (s *Rules) Casting(actor game.Actor) bool { return running(actor, s.channel) }

// Interrupt ends the spell that an actor is casting, at no cost.
func (s *Rules) Interrupt(actor game.Actor) {
	if s.Casting(actor) {
		actor.Cancel(s.channel)
		s.endCast(actor)
	}
}

func (s *Rules) endCast(a game.Actor) {
	s.cast.Set(a.Entity, cast{})
	s.combat.Hold(a, 0)
}

// waitFor returns the longer of a spell's cooldown and the recoil.
func waitFor(waits []wait, spell string, now time.Duration) (left, span time.Duration) {
	for _, w := range waits {
		if (w.Spell == spell || w.Spell == "") && w.Ends-now > left {
			left, span = w.Ends-now, w.Span
		}
	}
	return left, span
}

func (s *Rules) ready(a game.Actor, c cast, target game.Actor) (game.Actor, error) {
	if _, err := s.spell(c.Spell); err != nil {
		return target, err
	}
	switch left, _ := waitFor(s.waits.Get(a.Entity), c.Spell, a.Clock()); {
	case s.Casting(a):
		return target, game.Refuse("You are already casting.")
	case left > 0:
		return target, game.Refuse(s.title(c.Spell) + " is not ready for " + prose.Span(left) + ".")
	}
	return s.check(a, c, target)
}

// check returns whom a spell would be cast on, if it can be. It runs at the start and again at the end.
func (s *Rules) check(a game.Actor, c cast, target game.Actor) (game.Actor, error) {
	sp := s.spells[c.Spell]
	if a.Frozen() || a.Hidden() {
		return target, game.Refuse("You cannot do that now.")
	}
	if err := s.afford(a, c); err != nil {
		return target, err
	}
	switch {
	case sp.Target == onAround && s.combat.Safe(a):
		return target, game.Refuse("There is no fighting in a safe area.")
	case sp.Target == onEnemy && !target.Exists():
		return target, game.Refuse("Pick a target first.")
	case sp.Target == onEnemy:
		if err := s.combat.CheckAttack(a, target); err != nil {
			return target, err
		}
	case sp.Target != onFriend || !target.Exists() || !s.friendly(a, target):
		return a, nil
	}
	if a.Distance(target.Place()) > sp.Range {
		return target, game.Refuse("That is too far away.")
	}
	if !a.Sees(target.Place()) {
		return target, game.Refuse("Something is in the way.")
	}
	return target, nil
}

func (s *Rules) friendly(a, other game.Actor) bool {
	return s.combat.Side(a) == s.combat.Side(other) && !other.Hidden() && !s.combat.Dead(other)
}

// price returns the resources and items that a casting needs, and whether it keeps the items.
func (s *Rules) price(a game.Actor, c cast) (cost []game.Pair[string, int64], items []game.Pair[game.Proto, int64], kept bool) {
	if item, ok := a.Zone().Lookup(c.Item); ok {
		keys, _ := s.items.Of(item)
		return nil, []game.Pair[game.Proto, int64]{{Key: item, Value: 1}}, keys.Reusable
	}
	if !a.IsPerson() {
		return s.spells[c.Spell].Cost, nil, false
	}
	return s.spells[c.Spell].Cost, s.spells[c.Spell].Reagents, false
}

func (s *Rules) afford(a game.Actor, c cast) error {
	cost, items, _ := s.price(a, c)
	for _, p := range cost {
		if now, _ := s.Resource(a, p.Key); now < p.Value {
			return game.Refuse("You do not have enough: " + s.resourceTitle(p.Key) + ".")
		}
	}
	for _, p := range items {
		if a.Has(p.Key) < p.Value {
			return game.Refuse("You do not have enough: " + p.Key.Title() + ".")
		}
	}
	return nil
}

func (s *Rules) begin(a game.Actor, c cast, target game.Actor) error {
	target, err := s.ready(a, c, target)
	if err != nil {
		return err
	}
	span := s.spells[c.Spell].CastTime
	if span == 0 {
		return s.release(a, c, target)
	}
	c.Target, c.Ends = target.ID(), a.Clock()+span
	s.cast.Set(a.Entity, c)
	if !a.Zone().IsSpace() {
		a.Stop()
	}
	s.combat.Hold(a, span)
	a.After(min(watchEvery, span), s.channel)
	return nil
}

func (s *Rules) keepCasting(a game.Actor) error {
	c, here := s.cast.Get(a.Entity), a.Place()
	if s.spells[c.Spell] == nil || a.Frozen() || a.Hidden() || c.At != nil && *c.At != here {
		s.endCast(a)
		a.Float("Interrupted", game.TintPlain)
		return nil
	}
	if left := c.Ends - a.Clock(); left > 0 {
		// A ship casts as it flies.
		if !a.Zone().IsSpace() {
			c.At = &here
		}
		s.cast.Set(a.Entity, c)
		a.After(min(watchEvery, left), s.channel)
		return nil
	}
	s.endCast(a)
	target, _ := find(a.Zone(), c.Target)
	// A timer has no player to refuse, so the reason is told by hand.
	reason, _ := a.Zone().Try(func() error {
		target, err := s.check(a, c, target)
		if err != nil {
			return err
		}
		return s.release(a, c, target)
	})
	if reason != "" {
		a.Tell(reason)
	}
	return nil
}

func (s *Rules) release(a game.Actor, c cast, target game.Actor) error {
	sp, now := s.spells[c.Spell], a.Clock()
	powered := func(amount int64) int64 {
		if amount == 0 {
			return 0
		}
		return bounded(amount + s.stats.Get(a, sp.Power))
	}
	amounts := Cast{a, target, c.Spell, powered(sp.Damage), powered(sp.Heal)}
	for _, f := range s.onCast {
		if err := f(&amounts); err != nil {
			return err
		}
	}
	cost, items, kept := s.price(a, c)
	for _, p := range cost {
		s.change(a, p.Key, -p.Value)
	}
	for _, p := range items {
		if kept {
			break
		}
		if err := a.Take(p.Key, p.Value); err != nil {
			return err
		}
	}
	waits := slices.DeleteFunc(s.waits.Get(a.Entity), func(w wait) bool { return w.Ends <= now })
	s.waits.Set(a.Entity, append(waits, wait{"", now + sp.Recoil, sp.Recoil}, wait{c.Spell, now + sp.Cooldown, sp.Cooldown}))
	if sp.XP > 0 && c.Item == "" && a.IsPerson() {
		a.AddXP(sp.Skill, sp.XP)
	}
	if sp.Sound != (game.Sound{}) {
		a.Play(sp.Sound)
	}
	return s.send(Cast{a, target, c.Spell, bounded(amounts.Damage), bounded(amounts.Heal)})
}
