package spells

import (
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/stats"
)

// An actor may bear maxBuffs. One more pushes out the oldest.
const maxBuffs = 32

type buff struct {
	Title       string        `doc:"What players read"`
	Description string        `doc:"Shown in its tooltip"`
	Icon        game.Sprite   `doc:"Its picture"`
	Duration    time.Duration `default:"10s" min:"10ms" doc:"How long it lasts"`
	Stacking    string        `default:"refresh" oneof:"refresh extend stack keep" doc:"What putting it on again does"`
	MaxStacks   int64         `default:"5" min:"1" max:"1000" doc:"How many times over it can stack, or be extended"`
	Group       string        `doc:"It replaces other buffs of this group"`

	Stats        stats.Vector `keys:"stat" min:"-1000000000" max:"1000000000" doc:"What each stack adds"`
	Stuns        bool         `doc:"Its bearer cannot move or act"`
	Invulnerable bool         `doc:"Its bearer takes no damage"`

	Every      time.Duration `default:"1s" min:"100ms" doc:"How often it harms or heals"`
	Damage     int64         `min:"0" max:"1000000000" doc:"Damage each time, for each stack"`
	DamageKind string        `ref:"damage" doc:"The kind of that damage"`
	Heal       int64         `min:"0" max:"1000000000" doc:"Health each time, for each stack"`
	Effect     game.Sprite   `doc:"Played each time"`
}

func (b *buff) pulses() bool { return b.Damage > 0 || b.Heal > 0 || b.Effect != game.Sprite{} }

// A borne is a buff on an actor. From is who put it there.
type borne struct {
	Name       string
	Stacks     int64
	Ends, Next time.Duration
	From       game.ID
}

type buffing struct {
	buffs map[string]*buff
	// borne changes at each pulse, so it is soft. stacks repeats the part of it on which totals depend.
	borne   game.Component[[]borne]
	stacks  game.Component[[]game.Pair[string, int64]]
	stunned game.Component[bool]
	pulse   game.Timer
}

func (s *Rules) addBuffing(r *game.Registry) {
	s.buffs = map[string]*buff{}
	for _, e := range game.Entries[buff](r, "buff") {
		s.buffs[e.Name] = &e.Value
	}
	s.borne = game.NewComponent(r, "spells.borne", game.ComponentConfig[[]borne]{Soft: true})
	s.stacks = game.NewComponent(r, "spells.stacks", game.ComponentConfig[[]game.Pair[string, int64]]{})
	s.stunned = game.NewComponent(r, "spells.stunned", game.ComponentConfig[bool]{})
	s.pulse = r.SoftTimer("spells.pulse", func(e game.Entity, _ game.Args) error { return s.runBuffs(game.Actor{Entity: e}) })
	if r.Uses("bodies") {
		r.CatchUp(s.pulse)
	}
	s.stats.AddActorSource(func(a game.Actor) (sum stats.Vector) {
		for _, p := range s.stacks.Get(a.Entity) {
			if def := s.buffs[p.Key]; def != nil {
				for _, stat := range def.Stats {
					sum = append(sum, game.Pair[string, int64]{Key: stat.Key, Value: stat.Value * p.Value})
				}
			}
		}
		return sum
	})
	s.combat.OnCorrect(func(hit *combat.Hit) error {
		for _, p := range s.stacks.Get(hit.Victim.Entity) {
			if def := s.buffs[p.Key]; def != nil && def.Invulnerable {
				hit.Amount = 0
			}
		}
		return nil
	})
	s.combat.OnDeath(func(a game.Actor) error {
		s.Interrupt(a)
		s.bear(a, nil)
		return nil
	})
	// A script's failure undoes a pulse and spends its timer. This keeps that buff from lasting for ever.
	r.OnChange(func(a game.Actor) error {
		if s.borne.Has(a.Entity) && !running(a, s.pulse) {
			a.After(time.Second, s.pulse)
		}
		return nil
	})
}

// Buff puts a buff on a living actor, by its stacking rule. Its damage is that of from, which may be the zero Actor.
func (s *Rules) Buff(actor game.Actor, buff string, from game.Actor) error {
	def := s.buffs[buff]
	if def == nil {
		return fmt.Errorf("no buff is named %q; define [buff.%s]", buff, buff)
	}
	if s.combat.Dead(actor) {
		return nil
	}
	now := actor.Clock()
	all := slices.DeleteFunc(s.borne.Get(actor.Entity), func(b borne) bool {
		other := s.buffs[b.Name]
		return b.Name != buff && def.Group != "" && other != nil && other.Group == def.Group
	})
	i := slices.IndexFunc(all, func(b borne) bool { return b.Name == buff })
	switch {
	case i < 0:
		all = append(all[max(len(all)+1-maxBuffs, 0):], borne{Name: buff, Stacks: 1, Ends: now + def.Duration, Next: now + def.Every})
		i = len(all) - 1
	case def.Stacking == "keep":
		return nil
	case def.Stacking == "extend":
		all[i].Ends = now + min(all[i].Ends-now+def.Duration, def.Duration*time.Duration(min(def.MaxStacks, 100)))
	case def.Stacking == "stack":
		all[i].Stacks = min(all[i].Stacks+1, def.MaxStacks)
		fallthrough
	default:
		all[i].Ends = now + def.Duration
	}
	if all[i].From = 0; from.Exists() && from.ID() != actor.ID() {
		all[i].From = from.ID()
	}
	s.bear(actor, all)
	return nil
}

// Cure takes a buff off an actor.
func (s *Rules) Cure(actor game.Actor, buff string) {
	s.bear(actor, slices.DeleteFunc(s.borne.Get(actor.Entity), func(b borne) bool { return b.Name == buff }))
}

// Buffed returns how many stacks of a buff an actor bears, and for how much longer.
func (s *Rules) Buffed(actor game.Actor, buff string) (stacks int64, left time.Duration) {
	for _, b := range s.borne.Get(actor.Entity) {
		if b.Name == buff {
			return b.Stacks, max(b.Ends-actor.Clock(), 0)
		}
	}
	return 0, 0
}

// bear replaces an actor's buffs, and all that follows from them.
func (s *Rules) bear(a game.Actor, all []borne) {
	var stacks []game.Pair[string, int64]
	stunned := false
	if len(all) == 0 {
		all = nil
		a.Cancel(s.pulse)
	} else {
		next := all[0].Ends
		for _, b := range all {
			stacks, next = append(stacks, game.Pair[string, int64]{Key: b.Name, Value: b.Stacks}), min(next, b.Ends)
			if def := s.buffs[b.Name]; def != nil {
				if stunned = stunned || def.Stuns; def.pulses() {
					next = min(next, b.Next)
				}
			}
		}
		a.After(next-a.Clock(), s.pulse)
	}
	s.borne.Set(a.Entity, all)
	s.stacks.Set(a.Entity, stacks)
	if stunned != s.stunned.Get(a.Entity) {
		s.stunned.Set(a.Entity, stunned)
		a.SetFrozen(stunned || s.combat.Dead(a))
	}
}

func (s *Rules) runBuffs(a game.Actor) error {
	var due, left []borne
	now := a.Clock()
	for _, b := range s.borne.Get(a.Entity) {
		if def := s.buffs[b.Name]; def != nil && def.pulses() && b.Next <= min(now, b.Ends) {
			// Pulses that fell while its land was unloaded are made up only where bodies stay.
			due = append(due, b)
			b.Next += def.Every * (1 + (now-b.Next)/def.Every)
		}
		if b.Ends > now {
			left = append(left, b)
		}
	}
	s.bear(a, left)
	for _, b := range due {
		def := s.buffs[b.Name]
		if !a.Exists() || s.combat.Dead(a) {
			break
		}
		if def.Effect != (game.Sprite{}) {
			a.Effect(def.Effect)
		}
		if s.combat.Heal(a, def.Heal*b.Stacks); def.Damage > 0 {
			from, _ := find(a.Zone(), b.From)
			hit := combat.Hit{Attacker: from, Victim: a, Spell: b.Name, Kind: def.DamageKind, Amount: def.Damage * b.Stacks}
			if err := s.combat.Damage(hit); err != nil {
				return err
			}
		}
	}
	return nil
}
