// Package combat has actors attack, take damage, heal, die and come back.
//
// All damage takes one path, [Rules.Damage]: it is dealt, corrected, announced and
// applied. A swing changes only soft state, so a fight causes no commit until
// ammunition is spent or someone dies. Whom a creature attacks belongs to package ai.
package combat

import (
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/loot"
	"github.com/holm-engine/holm/rules/stats"
)

const playersSide = "players"

// Pack turns combat on, with stats and loot.
var Pack = game.Pack{Name: "combat", Register: func(r *game.Registry) { From(r) }}

// Rules are a game's combat.
type Rules struct {
	cfg       settings
	stats     *stats.Rules
	loot      *loot.Rules
	kinds     map[string]damageKind
	attacks   game.Lookup[game.Proto, attackKeys]
	items     game.Lookup[game.Proto, itemKeys]
	creatures game.Lookup[game.Proto, creatureKeys]
	fighters  map[game.Proto]bool
	zones     []string

	swinging
	wounding
	dying
	looting

	protections []func(attacker, victim game.Actor) bool
}

// From returns the game's combat, and turns it on.
func From(r *game.Registry) *Rules { return game.Once(r, "combat", build) }

func build(r *game.Registry) *Rules {
	c := &Rules{
		stats: stats.From(r), loot: loot.From(r),
		cfg:       game.Settings(r, "combat", defaults(r)),
		kinds:     map[string]damageKind{},
		attacks:   game.Fields[attackKeys](r, game.Items|game.Creatures),
		items:     game.Fields[itemKeys](r, game.Items),
		creatures: game.Fields[creatureKeys](r, game.Creatures),
		fighters:  map[game.Proto]bool{},
		zones:     r.Zones(),
	}
	for _, kind := range game.Entries[damageKind](r, "damage") {
		c.kinds[kind.Name] = kind.Value
	}
	for _, p := range r.Protos() {
		_, hasKeys := c.creatures.Of(p)
		attack, hasAttack := c.attacks.Of(p)
		if p.IsCreature() && (hasKeys || hasAttack || len(c.stats.Base(p)) > 0) {
			c.AddFighter(p)
		}
		if p.IsItem() && hasAttack && !c.stats.IsWeapon(p) {
			attack.At.Complain("%s says how it attacks, but is no weapon; add weapon = true", p.Name())
		}
	}
	for i, zone := range c.cfg.SafeZones {
		if !slices.Contains(r.Zones(), zone) {
			c.cfg.At.Key("safe_zones").Index(i).Complain("no zone is named %q; use one of %s", zone, strings.Join(r.Zones(), ", "))
		}
	}
	for _, tile := range c.cfg.SeeThrough {
		r.SeeThrough(tile)
	}
	c.addSwinging(r)
	c.addWounding(r)
	c.addDying(r)
	c.addLooting(r)
	if r.Uses("bodies") {
		r.CatchUp(c.calm)
		r.CatchUp(c.mend)
	}
	return c
}

// AddFighter adds a kind of creature to those that can attack and be attacked, as stats or any of combat's keys would.
func (c *Rules) AddFighter(creature game.Proto) { c.fighters[creature] = true }

// Fights reports whether a kind of creature can attack and be attacked.
func (c *Rules) Fights(creature game.Proto) bool { return c.fighters[creature] }

// Side returns the name of an actor's side, or "" for a creature that does not fight. A
// creature's variable "side" overrules its definition.
func (c *Rules) Side(actor game.Actor) string {
	switch {
	case actor.IsPerson():
		return playersSide
	case !c.fighters[actor.Proto()]:
		return ""
	}
	if side := actor.Var("side").Text(); side != "" {
		return side
	}
	keys, _ := c.creatures.Of(actor.Proto())
	return keys.Side
}

// Protect adds a rule that keeps an attacker from harming a victim, by returning true.
func (c *Rules) Protect(f func(attacker, victim game.Actor) bool) {
	c.protections = append(c.protections, f)
}

// Safe reports whether an actor stands in a safe area.
func (c *Rules) Safe(actor game.Actor) bool {
	return len(c.cfg.SafeZones) > 0 && slices.Contains(c.cfg.SafeZones, actor.Zone().Map()) ||
		slices.ContainsFunc(c.cfg.SafePlaces, func(s safePlace) bool { return actor.Distance(s.Place) <= s.Radius })
}

// Hostile reports whether two actors are of sides that may fight, wherever they stand.
func (c *Rules) Hostile(one, other game.Actor) bool {
	if one.IsPerson() && other.IsPerson() {
		return c.cfg.PvP && one.ID() != other.ID()
	}
	a, b := c.Side(one), c.Side(other)
	return a != b && a != "" && b != ""
}

// MayAttack reports whether an attacker may harm a victim now, at whatever distance.
func (c *Rules) MayAttack(attacker, victim game.Actor) bool {
	return c.objection(attacker, victim) == ""
}

// CheckAttack is MayAttack with a refusal that gives the reason.
func (c *Rules) CheckAttack(attacker, victim game.Actor) error {
	if why := c.objection(attacker, victim); why != "" {
		return game.Refuse(why)
	}
	return nil
}

func (c *Rules) objection(attacker, victim game.Actor) string {
	switch {
	case !victim.Exists() || victim.Hidden() || c.Dead(victim):
		return "That is no longer there to fight."
	case !c.Hostile(attacker, victim):
		return "You cannot attack that."
	case c.Safe(attacker) || c.Safe(victim):
		return "There is no fighting in a safe area."
	}
	for _, protects := range c.protections {
		if protects(attacker, victim) {
			return "You cannot attack that now."
		}
	}
	return ""
}

// find returns the actor with an id, or the zero Actor.
func find(z game.Zone, id game.ID) (game.Actor, bool) {
	if e, ok := z.Find(id); ok && id != 0 {
		return e.Actor()
	}
	return game.Actor{}, false
}

func running(a game.Actor, t game.Timer) bool {
	_, is := a.Remaining(t)
	return is
}

// each runs hooks until one fails.
func each[T any](hooks []func(T) error, v T) error {
	for _, f := range hooks {
		if err := f(v); err != nil {
			return err
		}
	}
	return nil
}

func bounded(amount int64) int64 { return min(max(amount, 0), stats.Limit) }
