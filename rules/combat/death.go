package combat

import (
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
)

const (
	// fallTime is how long a dead creature lies in view.
	fallTime = 500 * time.Millisecond
	// At most maxCredit players get credit for one kill.
	maxCredit = 64
)

type dying struct {
	dead          game.Component[death]
	mortal        game.Component[bool]
	wakesAt       game.Component[game.Place]
	fall, respawn game.Timer
	window        game.Panel
	// lasting means that persons do not come back by themselves, and keep nothing.
	lasting bool

	onDeath, onRevive []func(game.Actor) error
	onKill, onCredit  []func(one, victim game.Actor) error
	onReward          []func(*Reward) error
	sharers           []func(game.Actor) []game.Actor
}

type death struct {
	Dead   bool
	Killer string `json:",omitempty"`
	Cause  string `json:",omitempty"`
	Lost   bool   `json:",omitempty"`
}

// A Reward is the experience that one player is about to get in one skill for a kill.
type Reward struct {
	Player, Victim game.Actor
	Skill          game.Skill
	XP             int64
}

// OnDeath runs when any actor has died, by whatever cause.
func (c *Rules) OnDeath(f func(victim game.Actor) error) { c.onDeath = append(c.onDeath, f) }

// OnKill runs next, if an actor struck the last blow.
func (c *Rules) OnKill(f func(killer, victim game.Actor) error) { c.onKill = append(c.onKill, f) }

// OnCredit runs next, for each player who gets credit: the one who did most damage, and those with whom they share.
func (c *Rules) OnCredit(f func(player, victim game.Actor) error) { c.onCredit = append(c.onCredit, f) }

// ShareCredit adds a rule that returns the players with whom one shares credit for a kill.
func (c *Rules) ShareCredit(f func(killer game.Actor) []game.Actor) { c.sharers = append(c.sharers, f) }

// OnReward runs before a player gets experience for a kill, and can change how much.
func (c *Rules) OnReward(f func(reward *Reward) error) { c.onReward = append(c.onReward, f) }

// OnRevive runs when a dead actor has come back.
func (c *Rules) OnRevive(f func(actor game.Actor) error) { c.onRevive = append(c.onRevive, f) }

// Dead reports whether an actor has died and not yet come back.
func (c *Rules) Dead(actor game.Actor) bool { return c.dead.Has(actor.Entity) }

// SetRespawns says whether one creature comes back after dying, if its kind does.
func (c *Rules) SetRespawns(creature game.Actor, respawns bool) {
	c.mortal.Set(creature.Entity, !respawns)
}

// WakeAt says where a player comes back after dying, in place of respawn_at.
func (c *Rules) WakeAt(player game.Actor, place game.Place) { c.wakesAt.Set(player.Entity, place) }

// Cause returns the sentence that tells a dead actor how it died, or "".
func (c *Rules) Cause(actor game.Actor) string {
	d := c.dead.Get(actor.Entity)
	if d.Killer != "" {
		return "You were slain by " + d.Killer + "."
	}
	return d.Cause
}

// MakeDeathLast has dead persons leave all that they carry to anyone, and shows dead players
// a window in place of the one that returns them to life. The pack mortality calls it.
//
//holm:go
func (c *Rules) MakeDeathLast(window game.Panel) {
	if c.cfg.Corpse == (game.Proto{}) {
		c.cfg.At.Complain("the pack mortality needs a corpse for what the dead carried; set corpse to an object under [combat]")
	}
	c.lasting, c.window, c.cfg.Lose, c.cfg.FreeLoot = true, window, "everything", true
}

func (c *Rules) addDying(r *game.Registry) {
	c.dead = game.NewComponent(r, "combat.dead", game.ComponentConfig[death]{})
	c.mortal = game.NewComponent(r, "combat.mortal", game.ComponentConfig[bool]{})
	c.wakesAt = game.NewComponent(r, "combat.wakes_at", game.ComponentConfig[game.Place]{})
	c.fall = r.SoftTimer("combat.fall", func(e game.Entity, _ game.Args) error {
		if a := (game.Actor{Entity: e}); a.IsPerson() {
			return a.Retire()
		}
		if keys, _ := c.creatures.Of(e.Proto()); keys.Respawn == 0 || c.mortal.Get(e) {
			e.Remove()
		} else {
			e.SetHidden(true)
			e.After(keys.Respawn-fallTime, c.respawn)
		}
		return nil
	})
	c.respawn = r.Timer("combat.respawn", func(e game.Entity, _ game.Args) error {
		a := game.Actor{Entity: e}
		// It fails only if its home is full of things, and then where it fell will do.
		_ = a.Travel(a.Home())
		return c.Revive(a)
	})
	c.window = r.Panel("combat.death", game.PanelConfig{
		Title: "You have died", Passive: true, Draw: c.drawDeath,
		Actions: map[string]func(game.Press) error{"respawn": func(p game.Press) error { return c.comeBack(p.Actor()) }},
	})
	r.Command("respawn", func(a game.Actor, _ string) error { return c.comeBack(a) })
	r.OnChange(func(a game.Actor) error {
		if a.IsPlayer() && c.Dead(a) && !a.Showing(c.window) {
			a.Show(c.window, game.Entity{})
		}
		return nil
	})
}

func (c *Rules) drawDeath(f game.Form) error {
	d := c.dead.Get(f.Actor().Entity)
	if !d.Dead || c.lasting {
		return game.Refuse("")
	}
	if cause := c.Cause(f.Actor()); cause != "" {
		f.Text(cause)
	}
	if d.Lost {
		f.Text("Your belongings lie where you fell. Go back for them before they are gone.")
	} else if !f.Actor().Zone().IsSpace() {
		f.Text("You have lost nothing.")
	}
	f.Button("Return to life", "respawn")
	return nil
}

func (c *Rules) comeBack(player game.Actor) error {
	if !c.Dead(player) {
		return game.Refuse("You are alive.")
	}
	if c.lasting || !player.IsPlayer() {
		return game.Refuse("Only another can bring you back.")
	}
	// A place of their own may have gone from the game.
	if own := c.wakesAt.Get(player.Entity); !slices.Contains(c.zones, own.Zone()) || player.Travel(own) != nil {
		if err := player.Travel(c.cfg.RespawnAt); err != nil {
			return err
		}
	}
	return c.Revive(player)
}

// Revive brings a dead actor back to full health where it lies.
func (c *Rules) Revive(actor game.Actor) error {
	if !c.Dead(actor) {
		return nil
	}
	c.dead.Set(actor.Entity, death{})
	actor.SetFrozen(false)
	actor.SetLying(actor.Away())
	if actor.IsPlayer() {
		actor.Hide(c.window)
	} else {
		actor.Cancel(c.fall)
		actor.Cancel(c.respawn)
		actor.SetHidden(false)
	}
	c.Restore(actor)
	return each(c.onRevive, actor)
}

// Kill has an actor die, whatever protects it. The killer may be the zero Actor.
func (c *Rules) Kill(victim, killer game.Actor) error { return c.die(victim, killer, "") }

// Perish is Kill with no killer. cause is a sentence for the victim's player.
func (c *Rules) Perish(victim game.Actor, cause string) error {
	return c.die(victim, game.Actor{}, cause)
}

func (c *Rules) die(victim, killer game.Actor, cause string) error {
	if c.Dead(victim) {
		return nil
	}
	credited, d := c.credited(victim, killer), death{Dead: true, Cause: cause}
	if killer.Exists() {
		d.Killer = killer.Title()
		if foe, ok := c.Foe(killer); ok && foe.ID() == victim.ID() {
			c.Disengage(killer)
		}
	}
	c.forget(victim)
	victim.SetHealth(0)
	victim.SetFrozen(true)
	victim.SetTarget(game.Entity{})
	keys, _ := c.creatures.Of(victim.Proto())
	if keys.DeathSound != (game.Sound{}) {
		victim.Play(keys.DeathSound)
	}
	var err error
	switch {
	case victim.IsPlayer():
		d.Lost = c.leaveBelongings(victim, credited)
		victim.Show(c.window, game.Entity{})
	case victim.IsPerson():
		d.Lost = c.leaveBelongings(victim, credited)
		victim.After(c.cfg.PlayerCorpseTime, c.fall)
	default:
		victim.After(fallTime, c.fall)
		err = c.leaveLoot(victim, keys, credited)
	}
	if c.dead.Set(victim.Entity, d); err != nil {
		return err
	}
	return c.tellOfDeath(victim, killer, credited, keys)
}

func (c *Rules) tellOfDeath(victim, killer game.Actor, credited []game.Actor, keys creatureKeys) error {
	if err := each(c.onDeath, victim); err != nil {
		return err
	}
	for _, f := range c.onKill {
		if !killer.Exists() {
			break
		}
		if err := f(killer, victim); err != nil {
			return err
		}
	}
	for _, player := range credited {
		for _, xp := range keys.XP {
			among := int64(len(credited))
			if err := c.reward(Reward{player, victim, xp.Key, (xp.Value + among - 1) / among}); err != nil {
				return err
			}
		}
		for _, f := range c.onCredit {
			if err := f(player, victim); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Rules) reward(r Reward) error {
	player := r.Player
	if err := each(c.onReward, &r); err != nil || r.XP <= 0 {
		return err
	}
	before := player.Level(r.Skill)
	player.AddXP(r.Skill, r.XP)
	player.Float(fmt.Sprintf("+%d %s", r.XP, r.Skill.Title()), game.TintGain)
	if level := player.Level(r.Skill); level > before {
		player.Float(fmt.Sprintf("Level %d!", level), game.TintGain)
	}
	return nil
}

func (c *Rules) credited(victim, killer game.Actor) []game.Actor {
	attackers := append(c.Attackers(victim), killer)
	first := slices.IndexFunc(attackers, func(a game.Actor) bool { return a.Exists() && a.IsPerson() })
	if first < 0 {
		return nil
	}
	var all []game.Actor
	candidates := []game.Actor{attackers[first]}
	for _, share := range c.sharers {
		candidates = append(candidates, share(attackers[first])...)
	}
	for _, a := range candidates {
		if len(all) < maxCredit && a.Exists() && a.IsPerson() && a.ID() != victim.ID() &&
			!slices.ContainsFunc(all, func(b game.Actor) bool { return a.ID() == b.ID() }) {
			all = append(all, a)
		}
	}
	return all
}
