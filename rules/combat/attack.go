package combat

import (
	"cmp"
	"time"

	"github.com/holm-engine/holm/game"
)

const (
	// An attacker goes after a foe for up to maxChase, which is as far as one can follow.
	maxChase = 20
	maxShots = 16
	// lookEvery is how often one who is out of reach looks again.
	lookEvery = 200 * time.Millisecond
)

type swinging struct {
	fight    game.Component[fight]
	swing    game.Timer
	onAttack []func(*Attack) error
}

// A fight counts only while the swing timer runs, but its cooldowns outlast that.
type fight struct {
	Foe game.ID `json:"foe,omitempty"`
	// Ready is when each hand can next attack. Changing weapons does not hurry it.
	Ready []time.Duration `json:"ready,omitempty"`
	Held  time.Duration   `json:"held,omitempty"`
}

// An Attack is one use of a weapon, before the dice are rolled.
type Attack struct {
	Attacker, Victim game.Actor
	// Weapon does not exist for bare hands or claws.
	Weapon game.Entity
	// Each of Shots blows deals from Least to Most damage of a Kind.
	Shots       int
	Least, Most int64
	Kind        string
	// These are percentages.
	HitChance, CriticalChance, CriticalPercent int64
	// Cooldown is the time until the weapon's next attack.
	Cooldown time.Duration
}

// OnAttack runs before each attack is rolled, and can change its numbers.
func (c *Rules) OnAttack(f func(attack *Attack) error) { c.onAttack = append(c.onAttack, f) }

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
				return ok && victim.IsPlayer() != quick && c.Hostile(a, victim) && !c.Dead(victim)
			},
			Run: func(a game.Actor, thing game.Entity) error { return c.Engage(a, game.Actor{Entity: thing}) },
		})
	}
	r.Command("attack", func(a game.Actor, _ string) error {
		if thing, ok := a.Target(); ok {
			if victim, ok := thing.Actor(); ok {
				return c.Engage(a, victim)
			}
		}
		return game.Refuse("Pick someone to attack first.")
	})
}

// Engage has an actor walk into range of a victim and keep attacking. A player stops by walking out of
// range or by picking another target.
func (c *Rules) Engage(attacker, victim game.Actor) error {
	if attacker.Frozen() {
		return game.Refuse("You cannot do that now.")
	}
	if err := c.CheckAttack(attacker, victim); err != nil {
		return err
	}
	if attacker.Distance(victim.Place()) > maxChase {
		return game.Refuse("That is too far away.")
	}
	reach, err := c.reach(attacker)
	if err != nil {
		return err
	}
	attacker.Follow(victim.Entity, reach)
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

// hands returns an actor's weapons, or one that does not exist if it has none.
func (c *Rules) hands(a game.Actor) []game.Entity {
	if weapons := c.stats.Weapons(a); len(weapons) > 0 {
		return weapons
	}
	return make([]game.Entity, 1)
}

func (c *Rules) keysOf(a game.Actor, weapon game.Entity) attackKeys {
	if !weapon.Exists() {
		weapon = a.Entity
	}
	keys, _ := c.attacks.Of(weapon.Proto())
	if !a.IsPlayer() {
		keys.Ammo = game.Proto{} // creatures never run out
	}
	return keys
}

func loaded(a game.Actor, keys attackKeys) bool {
	return keys.Ammo == game.Proto{} || a.Has(keys.Ammo) > 0
}

func (c *Rules) rangeOf(a game.Actor, weapon game.Entity) int {
	return int(min(max(c.stats.WithWeapon(a, weapon, c.cfg.Stats.Range), 1), maxChase))
}

// reach returns the distance from which all of an actor's loaded weapons can be used.
func (c *Rules) reach(a game.Actor) (int, error) {
	reach, lacks := 0, ""
	for _, weapon := range c.hands(a) {
		if keys := c.keysOf(a, weapon); loaded(a, keys) {
			reach = min(cmp.Or(reach, maxChase), c.rangeOf(a, weapon))
		} else {
			lacks = keys.Ammo.Title()
		}
	}
	if reach == 0 {
		return 0, game.Refuse("You are out of ammunition: " + lacks + ".")
	}
	return reach, nil
}

func (c *Rules) keepFighting(a game.Actor) error {
	f, now := c.fight.Get(a.Entity), a.Clock()
	foe, found := find(a.Zone(), f.Foe)
	target, _ := a.Target()
	if !found || !c.MayAttack(a, foe) || a.Distance(foe.Place()) > maxChase || a.IsPlayer() && (!target.Exists() || target.ID() != f.Foe) {
		c.Disengage(a)
		return nil
	}
	look := max(lookEvery, 2*a.Zone().Tick())
	if a.Frozen() || now < f.Held {
		a.After(look, c.swing)
		return nil
	}
	reach, err := c.reach(a)
	if err != nil {
		a.Tell(err.Error())
		c.Disengage(a)
		return nil //nolint:nilerr // a timer has no player to refuse
	}
	leader, following := a.Following()
	if following = following && leader.ID() == f.Foe; !following && !a.IsPlayer() {
		a.Follow(foe.Entity, reach)
		following = true
	}

	var due []game.Entity
	var ready []*time.Duration
	hands, distance, inReach, wait := c.hands(a), a.Distance(foe.Place()), false, time.Hour
	f.Ready = append(f.Ready, make([]time.Duration, max(len(hands)-len(f.Ready), 0))...)
	for i, weapon := range hands {
		switch {
		case now < f.Ready[i]:
			inReach, wait = true, min(wait, f.Ready[i]-now)
		case distance <= c.rangeOf(a, weapon) && loaded(a, c.keysOf(a, weapon)) && a.Sees(foe.Place()):
			inReach, due, ready = true, append(due, weapon), append(ready, &f.Ready[i])
		default:
			wait = min(wait, look)
		}
	}
	if !inReach && !following {
		return nil
	}
	attacks := make([]Attack, len(due))
	for i, weapon := range due {
		attacks[i] = c.plan(a, foe, weapon)
		if err := each(c.onAttack, &attacks[i]); err != nil {
			return err
		}
		// A cooldown need not be a whole number of ticks: the part that was overslept is made up.
		cooldown, from := min(max(attacks[i].Cooldown, a.Zone().Tick()), time.Hour), now
		if now-*ready[i] < a.Zone().Tick() {
			from = *ready[i]
		}
		*ready[i], wait = from+cooldown, min(wait, from+cooldown-now)
	}
	if len(attacks) > 0 {
		c.fight.Update(a.Entity, func(kept *fight) { kept.Ready = f.Ready })
	}
	// The timer is set before the blows, so that whatever they cause can end the fight.
	a.After(wait, c.swing)
	for i := range attacks {
		if err := c.strike(a, foe, &attacks[i]); err != nil {
			return err
		}
	}
	return nil
}

func (c *Rules) plan(a, foe game.Actor, weapon game.Entity) Attack {
	names, keys := &c.cfg.Stats, c.keysOf(a, weapon)
	stat := func(name string) int64 { return c.stats.WithWeapon(a, weapon, name) }
	damage := stat(names.Damage)
	for _, p := range c.stats.Base(keys.Ammo) {
		if p.Key == names.Damage {
			damage += p.Value
		}
	}
	damage = max(damage, 1)
	cooldown := cmp.Or(time.Duration(bounded(stat(names.Cooldown)))*time.Millisecond, c.cfg.Cooldown)
	return Attack{
		Attacker: a, Victim: foe, Weapon: weapon, Kind: keys.DamageKind, Shots: int(max(stat(names.Shots), 1)),
		Least: damage - damage*c.cfg.Spread/100, Most: damage + damage*c.cfg.Spread/100,
		HitChance:      c.cfg.HitChance + stat(names.Accuracy) - c.stats.Get(foe, names.Evasion),
		CriticalChance: c.cfg.CriticalChance + stat(names.Critical), CriticalPercent: c.cfg.CriticalPercent,
		Cooldown: cooldown * 100 / time.Duration(100+max(stat(names.Haste), -90)),
	}
}

func (c *Rules) strike(a, foe game.Actor, attack *Attack) error {
	if !foe.Exists() || c.Dead(foe) || !a.Exists() || c.Dead(a) {
		return nil
	}
	z, keys := a.Zone(), c.keysOf(a, attack.Weapon)
	if a.Distance(foe.Place()) > 0 {
		a.Face(a.Toward(foe.Place()))
	}
	a.Lunge(foe.Place())
	if keys.AttackSound != (game.Sound{}) {
		a.Play(keys.AttackSound)
	}
	for range min(attack.Shots, maxShots) {
		if !foe.Exists() || !a.Exists() || c.Dead(foe) || keys.Ammo != (game.Proto{}) && a.Take(keys.Ammo, 1) != nil {
			break
		}
		hit := Hit{Attacker: a, Victim: foe, Weapon: attack.Weapon, Kind: attack.Kind}
		if hit.Missed = z.Roll(1, 100) > attack.HitChance; !hit.Missed {
			hit.Amount = z.Roll(bounded(attack.Least), bounded(max(attack.Least, attack.Most)))
			if hit.Critical = z.Roll(1, 100) <= attack.CriticalChance; hit.Critical {
				hit.Amount = hit.Amount * bounded(attack.CriticalPercent) / 100
			}
		}
		if err := c.launch(hit, keys.Projectile); err != nil {
			return err
		}
	}
	return nil
}

// fightBack has a player who is doing nothing else answer a creature's blow, without moving.
func (c *Rules) fightBack(player, attacker game.Actor) {
	if !c.cfg.FightBack || attacker.IsPlayer() || player.Walking() || running(player, c.swing) || !c.MayAttack(player, attacker) {
		return
	}
	// One who has picked out another player is busy healing or fighting them.
	if target, ok := player.Target(); ok {
		if other, ok := target.Actor(); ok && other.IsPlayer() {
			return
		}
	}
	if _, err := c.reach(player); err == nil {
		c.turnOn(player, attacker)
	}
}
