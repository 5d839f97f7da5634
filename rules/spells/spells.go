// Package spells has actors cast spells, pay for them from resources such as mana, and
// bear buffs. It gives players a spell book and a hotbar.
//
// A potion or a scroll is an item that casts a spell, and a monster's ability is one too.
// Their damage takes combat's one path.
package spells

import (
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/stats"
)

// The targets that a spell can have.
const (
	onSelf   = "self"
	onFriend = "friend"
	onEnemy  = "enemy"
	onAround = "around"
)

type spell struct {
	Title       string      `doc:"What players read"`
	Description string      `doc:"Shown in the spell book"`
	Icon        game.Sprite `doc:"Its picture"`
	Words       string      `doc:"What its caster says. A player who says them casts it"`

	Known bool       `doc:"Every player knows it"`
	Skill game.Skill `doc:"The skill that it trains"`
	Level int        `min:"1" max:"10000" doc:"Players know it from this level in that skill"`
	XP    int64      `toml:"xp" min:"0" max:"1000000000" doc:"Experience in that skill for each casting"`

	Cost     []game.Pair[string, int64]     `keys:"resource" min:"0" max:"1000000000" doc:"What it takes of each resource"`
	Reagents []game.Pair[game.Proto, int64] `kind:"item" min:"1" max:"1000000" doc:"Items that it uses up"`
	CastTime time.Duration                  `max:"10m" doc:"How long it takes; a walker must stand still"`
	Recoil   time.Duration                  `default:"1s" doc:"Time until any spell can be cast"`
	Cooldown time.Duration                  `doc:"Time until this spell can be cast again"`

	Target string `default:"self" oneof:"self friend enemy around" doc:"Whom it is cast on; around is the enemies near its caster"`
	Range  int    `default:"6" min:"1" max:"256" doc:"How far off a friend or enemy may be, if in sight"`
	Area   int    `min:"0" max:"32" doc:"It also reaches the like within this distance of the target"`

	Damage     int64                      `min:"0" max:"1000000000" doc:"Damage to each that it reaches"`
	DamageKind string                     `ref:"damage" doc:"The kind of that damage"`
	Heal       int64                      `min:"0" max:"1000000000" doc:"Health that it gives"`
	Power      string                     `ref:"stat" doc:"A stat of the caster that adds to damage and heal"`
	Restore    []game.Pair[string, int64] `keys:"resource" min:"-1000000000" max:"1000000000" doc:"Resources that it gives or drains"`
	Buffs      []string                   `ref:"buff" doc:"Buffs that it puts on"`
	Cures      []string                   `ref:"buff" doc:"Buffs that it takes off"`
	Teleport   game.Place                 `doc:"Where it sends the players that it reaches"`

	Projectile game.Sprite `doc:"What flies to the target; the spell lands with it"`
	Effect     game.Sprite `doc:"Played on each that it reaches"`
	Sound      game.Sound  `doc:"Played when it is cast"`
}

func (sp *spell) hostile() bool { return sp.Target == onEnemy || sp.Target == onAround }

type itemKeys struct {
	At       game.Origin
	Casts    string `ref:"spell" doc:"The spell that using it casts, at no cost but the item"`
	Reusable bool   `doc:"Casting does not use it up"`
	Teaches  string `ref:"spell" doc:"The spell that using it teaches, which uses it up"`
}

// Pack turns spells on, with combat.
var Pack = game.Pack{Name: "spells", Register: func(r *game.Registry) { From(r) }}

// Rules are a game's spells, buffs and resources.
type Rules struct {
	stats  *stats.Rules
	combat *combat.Rules
	spells map[string]*spell
	names  []string
	items  game.Lookup[game.Proto, itemKeys]
	learnt game.Component[[]string]

	casting
	buffing
	pooling
	hud
}

// From returns the game's spells, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "spells", build) }

func build(r *game.Registry) *Rules {
	s := &Rules{
		stats: stats.From(r), combat: combat.From(r), spells: map[string]*spell{},
		items:  game.Fields[itemKeys](r, game.Items),
		learnt: game.NewComponent(r, "spells.learnt", game.ComponentConfig[[]string]{}),
	}
	entries := game.Entries[spell](r, "spell")
	for _, e := range entries {
		s.spells[e.Name], s.names = &e.Value, append(s.names, e.Name)
		switch sp := e.Value; {
		case sp.Damage > 0 && !sp.hostile():
			e.Key("damage").Complain(`%s would harm its caster or a friend; set target to "enemy" or "around"`, e.Name)
		case sp.Target == onAround && sp.Area == 0:
			e.Key("target").Complain("%s would reach nobody around its caster; give it an area", e.Name)
		case sp.Skill == game.Skill{} && (sp.Level > 0 || sp.XP > 0):
			e.Complain("%s has a level or xp, but no skill; say which", e.Name)
		}
	}
	for _, p := range s.items.All() {
		switch keys := p.Value; {
		case keys.Casts != "" && keys.Teaches != "":
			keys.At.Key("teaches").Complain("%s both casts and teaches; keep one of them", p.Key.Name())
		case keys.Casts != "":
			r.OnUseItem(p.Key.Name(), func(a game.Actor, _ game.Entity) error { return s.castItem(a, p.Key) })
		case keys.Teaches != "":
			r.OnUseItem(p.Key.Name(), func(a game.Actor, book game.Entity) error {
				if err := s.Teach(a, keys.Teaches); err != nil {
					return err
				}
				return book.Consume(1)
			})
		}
	}
	s.addPooling(r)
	s.addBuffing(r)
	s.addCasting(r, entries)
	s.addHUD(r)
	return s
}

func (s *Rules) spell(name string) (*spell, error) {
	if sp := s.spells[name]; sp != nil {
		return sp, nil
	}
	return nil, fmt.Errorf("no spell is named %q; define [spell.%s]", name, name)
}

// Knows reports whether an actor has a spell in its book.
func (s *Rules) Knows(actor game.Actor, spell string) bool {
	sp := s.spells[spell]
	return sp != nil && (sp.Known || sp.Level > 0 && actor.Level(sp.Skill) >= sp.Level ||
		slices.Contains(s.learnt.Get(actor.Entity), spell))
}

// Teach puts a spell in an actor's book. It is refused if the spell is there already.
func (s *Rules) Teach(actor game.Actor, spell string) error {
	if _, err := s.spell(spell); err != nil {
		return err
	}
	if s.Knows(actor, spell) {
		return game.Refuse("You already know " + s.title(spell) + ".")
	}
	s.learnt.Set(actor.Entity, append(s.learnt.Get(actor.Entity), spell))
	return nil
}

// Forget takes a spell that was taught out of an actor's book.
func (s *Rules) Forget(actor game.Actor, spell string) {
	s.learnt.Set(actor.Entity, slices.DeleteFunc(s.learnt.Get(actor.Entity), func(name string) bool { return name == spell }))
}

func (s *Rules) known(a game.Actor) []string {
	return slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return !s.Knows(a, name) })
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

func bounded(amount int64) int64 { return min(max(amount, 0), stats.Limit) }
