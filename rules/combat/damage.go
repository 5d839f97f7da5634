package combat

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/holm-engine/holm/game"
)

const (
	// A victim may have maxInFlight projectiles coming. Any more land at once.
	maxInFlight = 32
	// A creature remembers maxThreats attackers.
	maxThreats = 16
)

type wounding struct {
	drained  game.Component[int64]
	threats  game.Component[[]threat]
	incoming game.Component[[]shot]
	// calm runs while an actor is in a fight, and mend while it has anything to regain.
	calm, mend, land game.Timer

	onDeal, onCorrect []func(*Hit) error
	onHit             []func(Hit) error
	onRegen           []func(*Regen) error
}

// A Hit is damage on its way to a victim.
type Hit struct {
	// Attacker does not exist for a trap, or for one who has left.
	Attacker, Victim game.Actor
	// Weapon or Spell is what dealt it, if either did.
	Weapon game.Entity
	Spell  string
	// Kind names a table under [damage], or is empty for plain damage.
	Kind string
	// Amount is the damage as it stands. Dealt is what it was before it was corrected, and Absorbed what a shield took.
	Amount, Dealt, Absorbed int64
	// One that Missed is only announced.
	Critical, Missed bool
}

// A threat is how much damage one attacker has done in this fight.
type threat struct {
	Who    game.ID `json:"who"`
	Damage int64   `json:"damage"`
}

// A shot is a hit that is still in the air.
type shot struct {
	From, Weapon     game.ID
	Kind             string
	Amount           int64
	Critical, Missed bool
	Lands            time.Duration
}

// OnDeal runs when damage is dealt, and can change its amount and kind.
func (c *Rules) OnDeal(f func(hit *Hit) error) { c.onDeal = append(c.onDeal, f) }

// OnCorrect runs after immunity, resistance and armour have lessened a hit, and before the shield. It can
// change the amount, or work it out afresh from what was dealt.
func (c *Rules) OnCorrect(f func(hit *Hit) error) { c.onCorrect = append(c.onCorrect, f) }

// OnHit runs when a hit or a miss is announced, just before the victim loses health.
func (c *Rules) OnHit(f func(hit Hit) error) { c.onHit = append(c.onHit, f) }

func (c *Rules) addWounding(r *game.Registry) {
	c.drained = game.NewComponent(r, "combat.drained", game.ComponentConfig[int64]{Soft: true})
	c.threats = game.NewComponent(r, "combat.threats", game.ComponentConfig[[]threat]{Soft: true})
	c.incoming = game.NewComponent(r, "combat.incoming", game.ComponentConfig[[]shot]{Soft: true})
	c.land = r.SoftTimer("combat.land", c.landShots)
	c.calm = r.SoftTimer("combat.calm", func(e game.Entity, _ game.Args) error {
		c.threats.Set(e, nil)
		return nil
	})
	c.addMending(r)
}

// Damage sends a hit down the one path. It does nothing to a victim whom the attacker may not harm, or who is in a safe area.
func (c *Rules) Damage(hit Hit) error {
	attacker, victim := hit.Attacker, hit.Victim
	if _, known := c.kinds[hit.Kind]; !known && hit.Kind != "" {
		return fmt.Errorf("no kind of damage is named %q; define [damage.%s]", hit.Kind, hit.Kind)
	}
	if !c.standing(victim) || attacker.Exists() && !c.MayAttack(attacker, victim) || c.Side(victim) == "" || c.Safe(victim) {
		return nil
	}
	if !hit.Missed {
		if err := c.correct(victim, &hit); err != nil {
			return err
		}
	}
	// Any hook may have killed or removed either of them.
	if hit.Attacker, hit.Victim = attacker, victim; !c.standing(victim) {
		return nil
	}
	c.announce(hit)
	if err := each(c.onHit, hit); err != nil || !c.standing(victim) {
		return err
	}
	return c.apply(hit)
}

func (c *Rules) standing(a game.Actor) bool { return a.Exists() && !a.Hidden() && !c.Dead(a) }

func (c *Rules) correct(victim game.Actor, hit *Hit) error {
	if err := each(c.onDeal, hit); err != nil || !victim.Exists() {
		return err
	}
	hit.Dealt = bounded(hit.Amount)
	kind := c.kinds[hit.Kind]
	keys, _ := c.creatures.Of(victim.Proto())
	resist := min(max(c.stats.Get(victim, kind.Resist), -1000), 100)
	if keys.Invulnerable || slices.Contains(keys.Immune, hit.Kind) {
		resist = 100
	}
	hit.Amount = bounded(hit.Dealt * (100 - resist) / 100)
	if !kind.IgnoresArmour {
		total := c.cfg.ArmourScale + bounded(c.stats.Get(victim, c.cfg.Stats.Armour))
		hit.Amount = (hit.Amount*c.cfg.ArmourScale + total/2) / total
	}
	if hit.Dealt > 0 && resist < 100 {
		hit.Amount = max(hit.Amount, 1)
	}
	if err := each(c.onCorrect, hit); err != nil || !victim.Exists() {
		return err
	}
	shield, full := c.Shield(victim)
	hit.Absorbed = min(bounded(hit.Amount), shield)
	if hit.Amount = bounded(hit.Amount) - hit.Absorbed; hit.Absorbed > 0 {
		c.drained.Set(victim.Entity, full-shield+hit.Absorbed)
	}
	return nil
}

func (c *Rules) announce(hit Hit) {
	switch victim := hit.Victim; {
	case hit.Missed:
		victim.Float("Miss", game.TintPlain)
		return
	case hit.Amount > 0 && hit.Critical:
		victim.Float(strconv.FormatInt(hit.Amount, 10)+"!", game.TintCritical)
	case hit.Amount > 0:
		victim.Float(strconv.FormatInt(hit.Amount, 10), game.TintHarm)
	case hit.Absorbed > 0:
		victim.Float("Absorbed", game.TintPlain)
	case hit.Dealt > 0:
		victim.Float("Immune", game.TintPlain)
	}
	if hit.Attacker.Exists() && hit.Spell == "" {
		if effect := c.keysOf(hit.Attacker, hit.Weapon).HitEffect; effect != (game.Sprite{}) {
			hit.Victim.Effect(effect)
		}
	}
}

func (c *Rules) apply(hit Hit) error {
	attacker, victim := hit.Attacker, hit.Victim
	health, _ := victim.Health()
	lost := min(hit.Amount, health)
	if hit.Missed {
		lost = 0
	}
	victim.After(c.cfg.CalmTime, c.calm)
	if attacker.Exists() {
		attacker.After(c.cfg.CalmTime, c.calm)
		c.addThreat(victim, attacker.ID(), lost+hit.Absorbed)
	}
	if lost > 0 && lost == health {
		return c.Kill(victim, attacker)
	}
	victim.SetHealth(health - lost)
	c.startMending(victim)
	if attacker.Exists() && victim.IsPerson() {
		c.fightBack(victim, attacker)
	}
	return nil
}

func (c *Rules) addThreat(victim game.Actor, who game.ID, damage int64) {
	if victim.IsPerson() {
		return
	}
	c.threats.Update(victim.Entity, func(all *[]threat) {
		i := slices.IndexFunc(*all, func(t threat) bool { return t.Who == who })
		if i < 0 {
			i = min(len(*all), maxThreats-1)
			*all = append((*all)[:i], threat{Who: who})
		}
		(*all)[i].Damage = bounded((*all)[i].Damage + damage)
		slices.SortStableFunc(*all, func(a, b threat) int { return int(b.Damage - a.Damage) })
	})
}

// Attackers returns who has attacked a creature in this fight and is still about, by most damage done.
func (c *Rules) Attackers(creature game.Actor) []game.Actor {
	var all []game.Actor
	for _, t := range c.threats.Get(creature.Entity) {
		if a, ok := find(creature.Zone(), t.Who); ok {
			all = append(all, a)
		}
	}
	return all
}

// Fighting reports whether an actor has dealt or taken a blow within calm_time.
func (c *Rules) Fighting(actor game.Actor) bool { return running(actor, c.calm) }

// Shoot shows a projectile, and returns how long it flies. The zero Sprite takes no time.
func (c *Rules) Shoot(from, to game.Actor, projectile game.Sprite) time.Duration {
	if projectile == (game.Sprite{}) {
		return 0
	}
	flight := c.cfg.Flight * time.Duration(min(from.Distance(to.Place()), 2*maxChase))
	from.Shoot(projectile, to.Entity, flight)
	return flight
}

// Carry adds a way for a weapon's hit to reach its victim, such as in a missile. f returns true if it takes the hit,
// and then calls Damage when it likes.
//
//holm:go
func (c *Rules) Carry(f func(hit Hit) (bool, error)) { c.carriers = append(c.carriers, f) }

// launch deals a hit when its projectile arrives.
func (c *Rules) launch(hit Hit, projectile game.Sprite) error {
	for _, carry := range c.carriers {
		if taken, err := carry(hit); taken || err != nil {
			return err
		}
	}
	flight, victim := c.Shoot(hit.Attacker, hit.Victim, projectile), hit.Victim
	if flight == 0 {
		return c.Damage(hit)
	}
	left, flying := victim.Remaining(c.land)
	var shots []shot
	if flying {
		shots = c.incoming.Get(victim.Entity)
	}
	if len(shots) == maxInFlight {
		return c.Damage(hit)
	}
	s := shot{From: hit.Attacker.ID(), Weapon: idOf(hit.Weapon), Kind: hit.Kind, Amount: hit.Amount, Critical: hit.Critical, Missed: hit.Missed, Lands: victim.Clock() + flight}
	c.incoming.Set(victim.Entity, append(shots, s))
	if !flying || flight < left {
		victim.After(flight, c.land)
	}
	return nil
}

func (c *Rules) landShots(e game.Entity, _ game.Args) error {
	var due, later []shot
	for _, s := range c.incoming.Get(e) {
		if left := s.Lands - e.Clock(); left <= 0 {
			due = append(due, s)
		} else if later = append(later, s); len(later) == 1 || left < later[0].Lands-e.Clock() {
			later[0], later[len(later)-1] = s, later[0]
			e.After(left, c.land)
		}
	}
	c.incoming.Set(e, later)
	for _, s := range due {
		attacker, here := find(e.Zone(), s.From)
		if _, known := c.kinds[s.Kind]; !here || !known && s.Kind != "" {
			continue
		}
		hit := Hit{Attacker: attacker, Victim: game.Actor{Entity: e}, Kind: s.Kind, Amount: s.Amount, Critical: s.Critical, Missed: s.Missed}
		if s.Weapon != 0 {
			hit.Weapon, _ = e.Zone().Find(s.Weapon)
		}
		if err := c.Damage(hit); err != nil {
			return err
		}
	}
	return nil
}
