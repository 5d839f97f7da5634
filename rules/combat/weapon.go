package combat

import (
	"cmp"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
)

const (
	maxShots = 16
	// maxSpaceRange is how far a weapon can reach in space. On land it is maxChase.
	maxSpaceRange = 256
)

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

// hands returns an actor's weapons, or one that does not exist if it has none. In space only a creature that is
// defined with damage can fight without.
func (c *Rules) hands(a game.Actor) []game.Entity {
	if weapons := c.stats.Weapons(a); len(weapons) > 0 {
		return weapons
	}
	if a.Zone().IsSpace() && c.baseDamage(a.Proto()) == 0 {
		return nil
	}
	return make([]game.Entity, 1)
}

func (c *Rules) baseDamage(proto game.Proto) int64 {
	for _, p := range c.stats.Base(proto) {
		if p.Key == c.cfg.Stats.Damage {
			return p.Value
		}
	}
	return 0
}

func (c *Rules) keysOf(a game.Actor, weapon game.Entity) attackKeys {
	if !weapon.Exists() {
		weapon = a.Entity
	}
	keys, _ := c.attacks.Of(weapon.Proto())
	if !a.IsPerson() {
		keys.Ammo = game.Proto{} // creatures never run out
	}
	return keys
}

func loaded(a game.Actor, keys attackKeys) bool {
	return keys.Ammo == game.Proto{} || a.Has(keys.Ammo) > 0
}

func (c *Rules) rangeOf(a game.Actor, weapon game.Entity) int {
	most := int64(maxChase)
	if a.Zone().IsSpace() {
		most = maxSpaceRange
	}
	return int(min(max(c.stats.WithWeapon(a, weapon, c.cfg.Stats.Range), 1), most))
}

// Reach returns the distance from which all of an actor's loaded weapons can be used, or 0 if it has none.
func (c *Rules) Reach(actor game.Actor) int {
	reach, _ := c.reach(actor, c.hands(actor))
	return reach
}

// Ammo returns what an actor's weapon uses up, if anything.
func (c *Rules) Ammo(actor game.Actor, weapon game.Entity) (game.Proto, bool) {
	ammo := c.keysOf(actor, weapon).Ammo
	return ammo, ammo != game.Proto{}
}

func outOf(ammo string) error { return game.Refuse("You are out of ammunition: " + ammo + ".") }

func (c *Rules) reach(a game.Actor, hands []game.Entity) (int, error) {
	if len(hands) == 0 {
		return 0, game.Refuse("You have no weapon switched on.")
	}
	reach, lacks := 0, ""
	for _, weapon := range hands {
		if keys := c.keysOf(a, weapon); loaded(a, keys) {
			reach = min(cmp.Or(reach, maxSpaceRange), c.rangeOf(a, weapon))
		} else {
			lacks = keys.Ammo.Title()
		}
	}
	if reach == 0 {
		return 0, outOf(lacks)
	}
	return reach, nil
}

// Fire has an actor attack once with one weapon, from where it is, or refuses with the reason.
func (c *Rules) Fire(attacker game.Actor, weapon game.Entity, victim game.Actor) error {
	if err := c.CheckAttack(attacker, victim); err != nil {
		return err
	}
	f, hands, now := c.fight.Get(attacker.Entity), c.hands(attacker), attacker.Clock()
	switch {
	case attacker.Frozen() || attacker.Hidden() || now < f.Held:
		return game.Refuse("You cannot do that now.")
	case !weapon.Exists() || !slices.Contains(hands, weapon):
		return game.Refuse("You have no such weapon switched on.")
	case attacker.Distance(victim.Place()) > c.rangeOf(attacker, weapon):
		return game.Refuse("That is out of range.")
	case !c.InChase(attacker, victim.Entity) || !attacker.Sees(victim.Place()):
		return game.Refuse("You cannot see that.")
	case now < f.coolingOf(weapon, hands).Ready:
		return game.Refuse(weapon.Title() + " is not ready.")
	case !loaded(attacker, c.keysOf(attacker, weapon)):
		return outOf(c.keysOf(attacker, weapon).Ammo.Title())
	}
	attacks, _, err := c.aim(attacker, victim, []game.Entity{weapon}, hands)
	if err != nil {
		return err
	}
	return c.strikeAll(attacker, victim, attacks)
}

// A cooling says when a weapon can next attack, and how long it had to wait.
type cooling struct {
	Weapon game.ID       `json:"w,omitempty"`
	Ready  time.Duration `json:"at"`
	Span   time.Duration `json:"of"`
}

func idOf(weapon game.Entity) game.ID {
	if !weapon.Exists() {
		return 0
	}
	return weapon.ID()
}

func inHand(id game.ID, hands []game.Entity) bool {
	return slices.ContainsFunc(hands, func(e game.Entity) bool { return idOf(e) == id })
}

// coolingOf has a weapon that is new in hand wait for those that were put away, so that changing weapons hurries nothing.
func (f *fight) coolingOf(weapon game.Entity, hands []game.Entity) (last cooling) {
	id := idOf(weapon)
	if i := slices.IndexFunc(f.Cooling, func(c cooling) bool { return c.Weapon == id }); i >= 0 {
		return f.Cooling[i]
	}
	for _, c := range f.Cooling {
		if c.Ready > last.Ready && !inHand(c.Weapon, hands) {
			last = c
		}
	}
	return last
}

// Cooldown returns how long one of an actor's weapons must yet wait, and out of how long.
func (c *Rules) Cooldown(actor game.Actor, weapon game.Entity) (left, span time.Duration) {
	f := c.fight.Get(actor.Entity)
	if cools := f.coolingOf(weapon, c.hands(actor)); cools.Ready > actor.Clock() {
		return cools.Ready - actor.Clock(), cools.Span
	}
	return 0, 0
}

// aim plans an attack with each weapon that is due, and starts their cooldowns. next is the shortest of those.
func (c *Rules) aim(a, foe game.Actor, due, hands []game.Entity) (attacks []Attack, next time.Duration, err error) {
	if next = time.Hour; len(due) == 0 {
		return nil, next, nil
	}
	attacks = make([]Attack, len(due))
	for i, weapon := range due {
		attacks[i] = c.plan(a, foe, weapon)
		if err := each(c.onAttack, &attacks[i]); err != nil {
			return nil, 0, err
		}
	}
	now, tick := a.Clock(), a.Zone().Tick()
	c.fight.Update(a.Entity, func(f *fight) {
		for i, weapon := range due {
			// A cooldown need not be a whole number of ticks: the part that was overslept is made up.
			span, from := min(max(attacks[i].Cooldown, tick), time.Hour), now
			if ready := f.coolingOf(weapon, hands).Ready; now-ready < tick {
				from = ready
			}
			f.Cooling = slices.DeleteFunc(f.Cooling, func(old cooling) bool {
				return old.Weapon == idOf(weapon) || old.Ready <= now && !inHand(old.Weapon, hands)
			})
			f.Cooling, next = append(f.Cooling, cooling{idOf(weapon), from + span, span}), min(next, from+span-now)
		}
	})
	return attacks, next, nil
}

func (c *Rules) strikeAll(a, foe game.Actor, attacks []Attack) error {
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
	damage := max(stat(names.Damage)+c.baseDamage(keys.Ammo), 1)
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
	if !z.IsSpace() {
		if a.Distance(foe.Place()) > 0 {
			a.Face(a.Toward(foe.Place()))
		}
		a.Lunge(foe.Place())
	}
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
