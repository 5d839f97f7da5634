// Package stats gives actors and items the numbers that a game names.
//
// An actor's totals are the sum of flat vectors: its definition, its skills, the gear
// that it wears switched on, and whatever other packs add. They are worked out when
// first wanted after a change. What a stat does is up to the packs that read it.
package stats

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
)

// Limit is the most that a stat can be above or below 0.
//
//holm:go
const Limit = 1_000_000_000

// A Vector is amounts of stats by name. Read one from defs/ with the tag keys:"stat".
//
//holm:go
type Vector = []game.Pair[string, int64]

type statDef struct {
	Title     string `doc:"What players read"`
	Unit      string `doc:"Written after its amounts, such as \"%\""`
	Start     int64  `min:"-1000000000" max:"1000000000" doc:"What every player has of it"`
	PerWeapon bool   `doc:"Each weapon has its own, to which bonuses add"`
	Hidden    bool   `doc:"Players are not shown it"`
}

type settings struct {
	Health string `ref:"stat" doc:"The stat that adds to full health, if not \"health\""`
	Speed  string `ref:"stat" doc:"The stat that adds a percentage to walking speed, if not \"speed\""`
}

type protoKeys struct {
	Stats Vector `keys:"stat" min:"-1000000000" max:"1000000000" doc:"What it has, or gives to its wearer"`
}

type itemKeys struct {
	Weapon     bool `doc:"Its per_weapon stats are its own, and no bonus to other weapons"`
	Switchable bool `doc:"Its wearer can switch it off and on"`
}

type skillKeys struct {
	Stats Vector `keys:"stat" min:"-1000000000" max:"1000000000" doc:"What each level after the first adds"`
	Every int    `toml:"stats_every" default:"1" min:"1" max:"10000" doc:"Add them only once in this many levels"`
}

// Pack turns stats on.
var Pack = game.Pack{Name: "stats", Register: func(r *game.Registry) { From(r) }}

// Rules are a game's stats.
type Rules struct {
	settings
	defs   []game.Entry[statDef]
	index  map[string]int
	protos game.Lookup[game.Proto, protoKeys]
	items  game.Lookup[game.Proto, itemKeys]
	skills game.Lookup[game.Skill, skillKeys]

	off     game.Component[bool]
	granted game.Component[Vector]
	totals  game.Derived[totals]

	actorSources []func(game.Actor) Vector
	itemSources  []func(game.Entity) Vector
	outfitters   []func(game.Actor, []game.Entity) []game.Entity
}

// From returns the game's stats, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "stats", build) }

func build(r *game.Registry) *Rules {
	s := &Rules{
		settings: game.Settings(r, "stats", settings{Health: "health", Speed: "speed"}),
		defs:     game.Entries[statDef](r, "stat"),
		index:    map[string]int{},
		protos:   game.Fields[protoKeys](r, game.Items|game.Creatures),
		items:    game.Fields[itemKeys](r, game.Items),
		skills:   game.SkillFields[skillKeys](r),
		off:      game.NewComponent(r, "stats.off", game.ComponentConfig[bool]{}),
		granted:  game.NewComponent(r, "stats.granted", game.ComponentConfig[Vector]{}),
	}
	for i, def := range s.defs {
		s.index[def.Name] = i
	}
	s.totals = game.Derive(r, s.sum)
	r.OnChange(func(a game.Actor) error { s.Shape(a); return nil })
	for _, p := range s.protos.All() {
		if p.Key.IsCreature() {
			r.OnAppear(p.Key.Name(), func(e game.Entity) error { s.Shape(game.Actor{Entity: e}); return nil })
		}
	}
	s.addInterface(r)
	return s
}

// Shape gives an actor the health and pace that its totals call for. That happens anyway at the end of a tick in which it changed.
//
//holm:go
func (s *Rules) Shape(a game.Actor) {
	flying := a.Zone().IsSpace()
	if s.Defined(s.Health) {
		now, before := a.Health()
		a.SetFullHealth(a.Proto().Health() + s.Get(a, s.Health))
		// A ship keeps its share, or switching its plating off and on would repair it.
		if _, full := a.Health(); flying && full != before && now > 0 && now < before {
			a.SetHealth(max(now*full/before, 1))
		}
	}
	if s.Defined(s.Speed) && !flying {
		var pace time.Duration
		if speed := max(s.Get(a, s.Speed), -90); speed != 0 {
			pace = max(cmp.Or(a.Proto().Pace(), 4*a.Zone().Tick())*100/time.Duration(100+speed), time.Millisecond)
		}
		a.SetPace(pace)
	}
}

// Defined reports whether the game has a stat of that name.
func (s *Rules) Defined(stat string) bool {
	_, ok := s.index[stat]
	return ok
}

// Base returns the stats with which an item or a creature is defined. Do not change them.
//
//holm:go
func (s *Rules) Base(proto game.Proto) Vector {
	keys, _ := s.protos.Of(proto)
	return keys.Stats
}

// AddActorSource adds a vector to every actor's totals. f may read only what [game.Derive] allows.
//
//holm:go
func (s *Rules) AddActorSource(f func(actor game.Actor) Vector) {
	s.actorSources = append(s.actorSources, f)
}

// AddItemSource adds a vector to every item's own. f may read only the item and what it holds.
//
//holm:go
func (s *Rules) AddItemSource(f func(item game.Entity) Vector) {
	s.itemSources = append(s.itemSources, f)
}

// Outfit adds a rule that changes which items count as an actor's equipment. They must be ones that it holds, however
// deep, and f may read only what [game.Derive] allows.
//
//holm:go
func (s *Rules) Outfit(f func(actor game.Actor, equipment []game.Entity) []game.Entity) {
	s.outfitters = append(s.outfitters, f)
}

// Equipment returns the items that give an actor their stats: what it wears, and its ship's hull and devices.
func (s *Rules) Equipment(actor game.Actor) []game.Entity {
	all := actor.Gear()
	for _, f := range s.outfitters {
		all = f(actor, all)
	}
	return all
}

// IsOn reports whether an item gives its stats when worn, as all do at first.
func (s *Rules) IsOn(item game.Entity) bool { return !s.off.Get(item) }

// SetOn switches an item on or off.
func (s *Rules) SetOn(item game.Entity, on bool) { s.off.Set(item, !on) }

// Grant adds to a stat of an actor or an item for good. A negative amount takes away.
func (s *Rules) Grant(to game.Entity, stat string, amount int64) error {
	if !s.Defined(stat) {
		return fmt.Errorf("no stat is named %q; define [stat.%s]", stat, stat)
	}
	s.granted.Update(to, func(v *Vector) {
		i := slices.IndexFunc(*v, func(p game.Pair[string, int64]) bool { return p.Key == stat })
		if i < 0 {
			i, *v = len(*v), append(*v, game.Pair[string, int64]{Key: stat})
		}
		(*v)[i].Value = clamp((*v)[i].Value + clamp(amount))
	})
	return nil
}

func clamp(n int64) int64 { return min(max(n, -Limit), Limit) }
