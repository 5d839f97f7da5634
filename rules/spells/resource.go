package spells

import (
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
)

type resource struct {
	Title     string `doc:"What players read"`
	Full      int64  `default:"100" min:"0" max:"1000000000" doc:"How much an actor can have"`
	Stat      string `ref:"stat" doc:"A stat that adds to full"`
	Regen     int64  `default:"1" min:"0" max:"1000000000" doc:"How much comes back each second"`
	RegenStat string `ref:"stat" doc:"A stat that adds to regen"`
}

type pooling struct {
	resources []game.Entry[resource]
	// spent is what an actor lacks of each resource, so one that is full has no state and no timer.
	spent  game.Component[map[string]int64]
	refill game.Timer
}

func (s *Rules) addPooling(r *game.Registry) {
	s.resources = game.Entries[resource](r, "resource")
	s.spent = game.NewComponent(r, "spells.spent", game.ComponentConfig[map[string]int64]{Soft: true})
	s.refill = r.SoftTimer("spells.refill", func(e game.Entity, _ game.Args) error {
		a := game.Actor{Entity: e}
		for _, res := range s.resources {
			s.change(a, res.Name, s.regen(a, res.Value))
		}
		return nil
	})
	r.OnChange(func(a game.Actor) error { s.startRefilling(a); return nil })
	s.combat.OnRevive(func(a game.Actor) error { s.spent.Set(a.Entity, nil); return nil })
}

func (s *Rules) regen(a game.Actor, res resource) int64 {
	return bounded(res.Regen + s.stats.Get(a, res.RegenStat))
}

func (s *Rules) resource(name string) (resource, bool) {
	i := slices.IndexFunc(s.resources, func(e game.Entry[resource]) bool { return e.Name == name })
	if i < 0 {
		return resource{}, false
	}
	return s.resources[i].Value, true
}

// Resource returns how much an actor has of a resource, and how much it can have.
func (s *Rules) Resource(actor game.Actor, resource string) (now, full int64) {
	res, _ := s.resource(resource)
	full = bounded(res.Full + s.stats.Get(actor, res.Stat))
	return max(full-s.spent.Get(actor.Entity)[resource], 0), full
}

// AddResource gives an actor some of a resource, or drains it, keeping it between 0 and full.
func (s *Rules) AddResource(actor game.Actor, resource string, amount int64) error {
	if _, ok := s.resource(resource); !ok {
		return fmt.Errorf("no resource is named %q; define [resource.%s]", resource, resource)
	}
	s.change(actor, resource, amount)
	return nil
}

func (s *Rules) change(a game.Actor, name string, amount int64) {
	now, full := s.Resource(a, name)
	spent := s.spent.Get(a.Entity)
	if spent == nil {
		spent = map[string]int64{}
	}
	if spent[name] = full - now - min(max(amount, -now), full-now); spent[name] == 0 {
		delete(spent, name)
	}
	if len(spent) == 0 {
		spent = nil
	}
	s.spent.Set(a.Entity, spent)
	s.startRefilling(a)
}

func (s *Rules) startRefilling(a game.Actor) {
	spent := s.spent.Get(a.Entity)
	lacks := func(res game.Entry[resource]) bool { return spent[res.Name] > 0 && s.regen(a, res.Value) > 0 }
	if slices.ContainsFunc(s.resources, lacks) && !running(a, s.refill) {
		a.After(time.Second, s.refill)
	}
}
