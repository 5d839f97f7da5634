package combat

import (
	"fmt"
	"strconv"

	"github.com/holm-engine/holm/game"
)

// A Regen is what an actor is about to regain.
type Regen struct {
	Actor          game.Actor
	Health, Shield int64
}

// OnRegen runs each regen_every for an actor who is hurt, and can change what it regains. If that is
// nothing at rest, it runs no more until the actor next changes.
func (c *Rules) OnRegen(f func(regen *Regen) error) { c.onRegen = append(c.onRegen, f) }

func (c *Rules) addMending(r *game.Registry) {
	c.mend = r.SoftTimer("combat.mend", func(e game.Entity, _ game.Args) error { return c.regenerate(game.Actor{Entity: e}) })
	r.OnChange(func(a game.Actor) error { c.startMending(a); return nil })
	r.OnDescribe(func(_ game.Actor, thing game.Entity) string {
		a, ok := thing.Actor()
		if !ok || c.Side(a) == "" {
			keys, _ := c.attacks.Of(thing.Proto())
			if keys.Ammo != (game.Proto{}) {
				return "Shoots: " + keys.Ammo.Title()
			}
			return ""
		}
		now, full := a.Health()
		text := fmt.Sprintf("Health: %d of %d", now, full)
		if now, full = c.Shield(a); full > 0 {
			text += fmt.Sprintf("\nShield left: %d of %d", now, full)
		}
		return text
	})
}

// Shield returns how much more damage an actor's shield can soak up, and how much when it is whole.
func (c *Rules) Shield(actor game.Actor) (now, full int64) {
	if full = bounded(c.stats.Get(actor, c.cfg.Stats.Shield)); full == 0 {
		return 0, 0
	}
	return max(full-c.drained.Get(actor.Entity), 0), full
}

// Heal gives a living actor health, and returns how much of it was needed.
func (c *Rules) Heal(actor game.Actor, amount int64) int64 {
	now, full := actor.Health()
	if amount = min(bounded(amount), full-now); amount == 0 || c.Dead(actor) {
		return 0
	}
	actor.SetHealth(now + amount)
	actor.Float("+"+strconv.FormatInt(amount, 10), game.TintHeal)
	return amount
}

// Restore makes a living actor's health and shield whole, and has it forget its fight.
func (c *Rules) Restore(actor game.Actor) {
	if !c.Dead(actor) {
		_, full := actor.Health()
		actor.SetHealth(full)
		c.forget(actor)
	}
}

func (c *Rules) forget(a game.Actor) {
	c.Disengage(a)
	c.drained.Set(a.Entity, 0)
	c.threats.Set(a.Entity, nil)
	c.incoming.Set(a.Entity, nil)
	for _, t := range []game.Timer{c.calm, c.mend, c.land} {
		a.Cancel(t)
	}
}

func (c *Rules) startMending(a game.Actor) {
	shield, whole := c.Shield(a)
	if now, full := a.Health(); (now < full || shield < whole) && !running(a, c.mend) && !c.Dead(a) {
		a.After(c.cfg.RegenEvery, c.mend)
	}
}

func (c *Rules) regenerate(a game.Actor) error {
	_, full := a.Health()
	_, fullShield := c.Shield(a)
	regen := Regen{a, c.stats.Get(a, c.cfg.Stats.Regen), c.stats.Get(a, c.cfg.Stats.ShieldRegen)}
	if !c.Fighting(a) {
		regen.Health += (full*c.cfg.RestRegen + 99) / 100
		regen.Shield += (fullShield*c.cfg.RestRegen + 99) / 100
	}
	if err := each(c.onRegen, &regen); err != nil || !a.Exists() || c.Dead(a) {
		return err
	}
	health, _ := a.Health()
	a.SetHealth(health + bounded(regen.Health))
	// What is drained stays so while the shield is off, or switching it off and on would fill it.
	if fullShield > 0 {
		c.drained.Set(a.Entity, max(c.drained.Get(a.Entity)-bounded(regen.Shield), 0))
	}
	if regen.Health > 0 || regen.Shield > 0 || c.Fighting(a) {
		c.startMending(a)
	}
	return nil
}
