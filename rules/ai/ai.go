// Package ai has creatures patrol, guard, chase, flee, go home and use abilities, and
// has spawners make them.
//
// A creature at peace costs nothing unless it watches for enemies or patrols, and then
// only while a player is near. One that is busy runs a soft timer. Chasing is the
// engine's following, so an unreachable foe never stalls a tick.
package ai

import (
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/spells"
)

const (
	// A creature at peace looks round every watchEvery, and a busy one decides every actEvery.
	watchEvery = 500 * time.Millisecond
	actEvery   = 300 * time.Millisecond
	// One that has not found its way home in homeTime, beyond what a flight there takes, is put there.
	homeTime = 15 * time.Second
	// On a grid a creature looks and calls for help up to maxLook, whatever its keys say.
	maxLook = 16
)

type ability struct {
	Spell  string `required:"true" ref:"spell" doc:"The spell that it casts"`
	Below  int64  `default:"100" min:"1" max:"100" doc:"Only at this percentage of its health, or less"`
	Within int    `min:"1" max:"1000" doc:"Only with its foe this near"`
	Chance int64  `default:"100" min:"1" max:"100" doc:"Percent chance each time that it could, about three times a second"`
	Say    string `doc:"What it says then"`
}

type fightKeys struct {
	At        game.Origin
	Aggro     int       `min:"0" max:"256" doc:"It attacks enemies that it sees this near; at 0 it only fights back"`
	Leash     int       `min:"1" max:"16000" doc:"It gives up this far from where the fight began; 12 steps, or 150 units in space, if left out"`
	Orbit     int       `min:"1" max:"1000" doc:"In space it circles its foe at this distance"`
	FleeAt    int64     `min:"0" max:"100" doc:"It runs away at this percentage of its health; at 100 it never fights"`
	Help      int       `min:"0" max:"256" doc:"Those of its side this near join its fights"`
	BattleCry string    `doc:"What it says when a fight begins"`
	Abilities []ability `doc:"Spells that it casts in a fight: the first that it can"`
}

type patrolKeys struct {
	Patrol     []game.Place  `doc:"Named places that it walks between, in a loop"`
	PatrolRest time.Duration `default:"2s" doc:"How long it waits at each"`
}

// Pack turns AI on, with combat and spells.
var Pack = game.Pack{Name: "ai", Register: func(r *game.Registry) { From(r) }}

// Rules are a game's AI.
type Rules struct {
	combat  *combat.Rules
	spells  *spells.Rules
	keys    game.Lookup[game.Proto, fightKeys]
	patrols game.Lookup[game.Proto, patrolKeys]
	mind    game.Component[mind]
	beat    game.Component[beat]
	order   game.Component[order]
	act     game.Timer
	obey    game.Timer

	spawning
	trading
}

// A beat is where a patrol has got to.
type beat struct {
	Stop   int
	Until  time.Duration
	Walked bool
}

// From returns the game's AI, and turns it on.
func From(r *game.Registry) *Rules { return game.Once(r, "ai", build) }

func build(r *game.Registry) *Rules {
	b := &Rules{
		combat: combat.From(r), spells: spells.From(r),
		keys:    game.Fields[fightKeys](r, game.Creatures),
		patrols: game.Fields[patrolKeys](r, game.Creatures),
		mind:    game.NewComponent(r, "ai.mind", game.ComponentConfig[mind]{Soft: true}),
		beat:    game.NewComponent(r, "ai.beat", game.ComponentConfig[beat]{Soft: true}),
	}
	b.act = r.SoftTimer("ai.act", func(e game.Entity, _ game.Args) error { return b.decide(game.Actor{Entity: e}) })
	for _, p := range b.keys.All() {
		if len(r.Systems()) == 0 && max(p.Value.Aggro, p.Value.Help) > maxLook {
			p.Value.At.Complain("%s looks further than it can on a map; give aggro and help up to %d", p.Key.Name(), maxLook)
		}
		if b.combat.AddFighter(p.Key); p.Value.Aggro > 0 {
			r.OnThink(p.Key.Name(), watchEvery, func(a game.Actor) error { b.watch(a, p.Value.Aggro); return nil })
		}
	}
	for _, p := range b.patrols.All() {
		if len(p.Value.Patrol) > 0 {
			r.OnThink(p.Key.Name(), watchEvery, func(a game.Actor) error { b.patrol(a, p.Value); return nil })
		}
	}
	b.combat.OnHit(func(hit combat.Hit) error {
		if hit.Attacker.Exists() && !hit.Victim.IsPerson() && b.mood(hit.Victim) == calm {
			b.rouse(hit.Victim, hit.Attacker, true)
		}
		return nil
	})
	// Otherwise a player could wear a creature down from just beyond its leash.
	b.combat.Protect(func(_, victim game.Actor) bool { return b.mood(victim) == returning })
	b.combat.OnDeath(func(a game.Actor) error {
		b.calmDown(a)
		b.Dismiss(a)
		return nil
	})
	b.addOrders(r)
	b.addSpawning(r)
	b.addTrading(r)
	return b
}

func (b *Rules) idle(a game.Actor) bool { return !a.Frozen() && b.mood(a) == calm }

func (b *Rules) watch(a game.Actor, within int) {
	if !b.idle(a) || a.Hidden() {
		return
	}
	for _, thing := range around(a, within) {
		if other, ok := thing.Actor(); ok && b.combat.MayAttack(a, other) && notices(a, other) {
			b.rouse(a, other, true)
			return
		}
	}
}

// around returns what is within a distance of a creature, as far as it can look.
func around(a game.Actor, within int) []game.Entity {
	if !a.Zone().IsSpace() {
		within = min(within, maxLook)
	}
	return a.Zone().Near(a.Place(), within)
}

func notices(a, other game.Actor) bool {
	if a.Zone().IsSpace() {
		return a.Detects(other.Entity)
	}
	return a.Sees(other.Place())
}

func (b *Rules) patrol(a game.Actor, keys patrolKeys) {
	at := b.beat.Get(a.Entity)
	if !b.idle(a) || a.Walking() || b.order.Has(a.Entity) || a.Clock() < at.Until {
		return
	}
	// A stop that it could not reach is passed over, as is one on another map or floor.
	switch stop := keys.Patrol[at.Stop%len(keys.Patrol)]; {
	case at.Walked:
		at = beat{Stop: (at.Stop + 1) % len(keys.Patrol), Until: a.Clock() + keys.PatrolRest}
	case reachable(a, stop):
		a.WalkTo(stop)
		fallthrough
	default:
		at.Walked = true
	}
	b.beat.Set(a.Entity, at)
}

// reachable reports whether a place is in an actor's zone and on its floor.
func reachable(a game.Actor, p game.Place) bool { return a.Distance(p) < 1_000_000_000 }

// find returns the actor with an id, or the zero Actor.
func find(z game.Zone, id game.ID) (game.Actor, bool) {
	if e, ok := z.Find(id); ok && id != 0 {
		return e.Actor()
	}
	return game.Actor{}, false
}
