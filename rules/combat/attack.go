package combat

import (
	"time"

	"github.com/holm-engine/holm/game"
)

const (
	// An attacker goes after a foe for up to maxChase, which is as far as one can follow.
	maxChase = 20
	// lookEvery is how often one who is out of reach looks again.
	lookEvery = 200 * time.Millisecond
)

type swinging struct {
	fight    game.Component[fight]
	swing    game.Timer
	onAttack []func(*Attack) error
	carriers []func(Hit) (bool, error)
}

// A fight counts only while the swing timer runs, but its cooldowns outlast that.
type fight struct {
	Foe     game.ID       `json:"foe,omitempty"`
	Cooling []cooling     `json:"cooling,omitempty"`
	Held    time.Duration `json:"held,omitempty"`
}

func (c *Rules) addSwinging(r *game.Registry) {
	c.fight = game.NewComponent(r, "combat.fight", game.ComponentConfig[fight]{Soft: true})
	c.swing = r.SoftTimer("combat.swing", func(e game.Entity, _ game.Args) error { return c.keepFighting(game.Actor{Entity: e}) })
	// A plain click on another player must not start a fight.
	for _, name := range []string{"combat.attack", "combat.attack_player"} {
		quick := name == "combat.attack"
		r.Action(name, game.ActionConfig{
			Label: "Attack", Quick: quick,
			Offered: func(a game.Actor, thing game.Entity) bool {
				victim, ok := thing.Actor()
				return ok && victim.IsPerson() != quick && c.Hostile(a, victim) && !c.Dead(victim)
			},
			Run: func(a game.Actor, thing game.Entity) error { return c.Engage(a, game.Actor{Entity: thing}) },
		})
	}
	r.Command("attack", func(a game.Actor, _ string) error {
		if thing, ok := a.Target(); ok {
			if victim, ok := thing.Actor(); ok {
				return c.Engage(a, victim)
			}
			return game.Refuse("That cannot be harmed.")
		}
		return game.Refuse("Pick someone to attack first.")
	})
}

// Engage has an actor walk into range of a victim and keep attacking. A player stops by walking out of
// range or by picking another target. In space one who is in range keeps their course, as does a player who
// orbits the victim, and they fire for as long as it is on their radar.
func (c *Rules) Engage(attacker, victim game.Actor) error {
	if attacker.Frozen() || attacker.Hidden() {
		return game.Refuse("You cannot do that now.")
	}
	if err := c.CheckAttack(attacker, victim); err != nil {
		return err
	}
	if !c.InChase(attacker, victim.Entity) {
		return game.Refuse("That is too far away.")
	}
	reach, err := c.reach(attacker, c.hands(attacker))
	if err != nil {
		return err
	}
	course, about := attacker.Course()
	circling := attacker.IsPerson() && course == "orbit" && about == victim.Entity
	if !attacker.Zone().IsSpace() || attacker.Distance(victim.Place()) > reach && !circling {
		pursue(attacker, victim, reach)
	}
	c.turnOn(attacker, victim)
	return nil
}

// turnOn starts the swings. The first waits for an order to follow to show, which takes a tick.
func (c *Rules) turnOn(a, victim game.Actor) {
	c.fight.Update(a.Entity, func(f *fight) { f.Foe = victim.ID() })
	a.SetTarget(victim.Entity)
	if left, swinging := a.Remaining(c.swing); !swinging || left > 2*a.Zone().Tick() {
		a.After(2*a.Zone().Tick(), c.swing)
	}
}

// Disengage ends an actor's attack.
func (c *Rules) Disengage(actor game.Actor) {
	if leader, ok := actor.Following(); ok && leader.ID() == c.fight.Get(actor.Entity).Foe {
		actor.Stop()
	}
	actor.Cancel(c.swing)
}

// Foe returns whom an actor is attacking.
func (c *Rules) Foe(actor game.Actor) (game.Actor, bool) {
	if !running(actor, c.swing) {
		return game.Actor{}, false
	}
	return find(actor.Zone(), c.fight.Get(actor.Entity).Foe)
}

// Hold keeps an actor from attacking and chasing for a time, in place of any earlier hold.
func (c *Rules) Hold(actor game.Actor, span time.Duration) {
	c.fight.Update(actor.Entity, func(f *fight) { f.Held = actor.Clock() + span })
}

// InChase reports whether a thing is near enough for an actor to go after: within 20 steps, or in space on its radar.
func (c *Rules) InChase(actor game.Actor, thing game.Entity) bool {
	if actor.Zone().IsSpace() {
		return actor.Detects(thing)
	}
	return actor.Distance(thing.Place()) <= maxChase
}

// pursue has an actor close in on a foe. In space it aims well within reach, since neither stops to fight.
func pursue(a, foe game.Actor, reach int) {
	if a.Zone().IsSpace() {
		reach -= reach / 4
	}
	a.Follow(foe.Entity, reach)
}

func (c *Rules) keepFighting(a game.Actor) error {
	f, now := c.fight.Get(a.Entity), a.Clock()
	foe, found := find(a.Zone(), f.Foe)
	target, _ := a.Target()
	if !found || a.Hidden() || a.Away() || !c.MayAttack(a, foe) || !c.InChase(a, foe.Entity) || a.IsPerson() && (!target.Exists() || target.ID() != f.Foe) {
		c.Disengage(a)
		return nil
	}
	look := max(lookEvery, 2*a.Zone().Tick())
	if a.Frozen() || now < f.Held {
		a.After(look, c.swing)
		return nil
	}
	hands := c.hands(a)
	reach, err := c.reach(a, hands)
	if err != nil {
		a.Tell(err.Error())
		c.Disengage(a)
		return nil //nolint:nilerr // a timer has no player to refuse
	}
	distance, flying := a.Distance(foe.Place()), a.Zone().IsSpace()
	leader, following := a.Following()
	following = following && leader.ID() == f.Foe
	// A ship keeps whatever course it was given, and fires as it goes.
	if !following && !a.IsPerson() && (!flying || distance > reach && !a.Walking()) {
		pursue(a, foe, reach)
		following = true
	}

	var due []game.Entity
	inReach, wait := false, time.Hour
	for _, weapon := range hands {
		switch ready := f.coolingOf(weapon, hands).Ready; {
		case now < ready:
			inReach, wait = true, min(wait, ready-now)
		case distance <= c.rangeOf(a, weapon) && loaded(a, c.keysOf(a, weapon)) && a.Sees(foe.Place()):
			inReach, due = true, append(due, weapon)
		case flying && !loaded(a, c.keysOf(a, weapon)):
			wait = min(wait, time.Second)
		case flying:
			wait = min(wait, max(look, closingTime(a, foe, distance-c.rangeOf(a, weapon))))
		default:
			wait = min(wait, look)
		}
	}
	if !inReach && !following && !flying {
		return nil
	}
	attacks, next, err := c.aim(a, foe, due, hands)
	if err != nil {
		return err
	}
	// The timer is set before the blows, so that whatever they cause can end the fight.
	a.After(min(wait, next), c.swing)
	return c.strikeAll(a, foe, attacks)
}

// fightBack has a player who is doing nothing else answer a creature's blow, without moving.
func (c *Rules) fightBack(player, attacker game.Actor) {
	if !c.cfg.FightBack || player.Away() || attacker.IsPerson() || player.Walking() && !player.Zone().IsSpace() || running(player, c.swing) || !c.MayAttack(player, attacker) {
		return
	}
	// One who has picked out another player is busy healing or fighting them.
	if target, ok := player.Target(); ok {
		if other, ok := target.Actor(); ok && other.IsPerson() {
			return
		}
	}
	if _, err := c.reach(player, c.hands(player)); err == nil {
		c.turnOn(player, attacker)
	}
}

// closingTime returns the least time in which two ships could close a gap, up to a second.
func closingTime(a, b game.Actor, gap int) time.Duration {
	return min(time.Duration(gap)*time.Second/time.Duration(max(a.Handling().Speed+b.Handling().Speed, 1)), time.Second)
}
