// Package needs has actors eat, drink and sleep.
//
// A need is a level that follows from the clock. Its timer runs only for the next thing
// that matters, such as a penalty or a wound, so a long absence catches up in a few steps.
package needs

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/prose"
	"github.com/holm-engine/holm/rules/stats"
)

const (
	// A player's record is brought up to date every beat, so that a crash shows how far it had got.
	beat = 10 * time.Second
	// A hungry animal looks at the ground every forageEvery.
	forageEvery = 15 * time.Second
	// risen is the least percentage of each need with which the dead come back.
	risen = 30
)

// Pack turns needs on, with combat.
var Pack = game.Pack{Name: "needs", Register: func(r *game.Registry) { From(r) }}

// Rules are a game's needs.
type Rules struct {
	combat    *combat.Rules
	stats     *stats.Rules
	needs     []*need
	sources   game.Lookup[game.Proto, sourceKeys]
	items     game.Lookup[game.Proto, itemKeys]
	beds      game.Lookup[game.Proto, bedKeys]
	creatures game.Lookup[game.Proto, creatureKeys]

	record game.Component[record]
	// feelings repeats the part of the record on which stats and healing depend, since that is soft.
	feelings game.Component[[]feeling]
	// unattended is the timer of bodies and owned persons, which catches up. The rest have attended.
	attended, unattended game.Timer
	hud                  game.Panel
	onWant               []func(game.Actor, string, string) error
	onRestore            []func(game.Actor, string) error
}

// A feeling is a need that is empty, or is in the stage with that title.
type feeling struct {
	Need  string `json:"need"`
	Stage string `json:"stage,omitempty"`
	Empty bool   `json:"empty,omitempty"`
}

// From returns the game's needs, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "needs", build) }

func build(r *game.Registry) *Rules {
	n := &Rules{
		combat: combat.From(r), stats: stats.From(r),
		sources:   game.Fields[sourceKeys](r, game.Items|game.Objects),
		items:     game.Fields[itemKeys](r, game.Items),
		beds:      game.Fields[bedKeys](r, game.Objects),
		creatures: game.Fields[creatureKeys](r, game.Creatures),
		record:    game.NewComponent(r, "needs.record", game.ComponentConfig[record]{Soft: true}),
		feelings:  game.NewComponent(r, "needs.feelings", game.ComponentConfig[[]feeling]{}),
	}
	n.read(r)
	tick := func(e game.Entity, _ game.Args) error { return n.update(game.Actor{Entity: e}, nil) }
	n.attended, n.unattended = r.SoftTimer("needs.attended", tick), r.CatchUp(r.SoftTimer("needs.unattended", tick))
	n.addMeals(r)
	n.addHUD(r)

	r.OnChange(n.notice)
	r.OnLeave(func(a game.Actor) error { return n.update(a, nil) })
	for _, p := range r.Protos() {
		if p.IsCreature() {
			r.OnAppear(p.Name(), func(e game.Entity) error { return n.notice(game.Actor{Entity: e}) })
		}
	}
	n.stats.AddActorSource(n.effects)
	n.combat.OnDeath(n.notice)
	n.combat.OnRevive(func(a game.Actor) error { return n.topUp(a, risen) })
	n.combat.OnHit(func(hit combat.Hit) error {
		if !hit.Victim.Away() {
			hit.Victim.SetLying(false)
		}
		return nil
	})
	n.combat.OnRegen(func(regen *combat.Regen) error {
		if slices.ContainsFunc(n.feelings.Get(regen.Actor.Entity), func(f feeling) bool { return f.Empty }) {
			regen.Health = 0
		}
		return nil
	})
	return n
}

func (n *Rules) read(r *game.Registry) {
	for i, e := range game.Entries[need](r, "need") {
		def := &e.Value
		def.name, def.Title = e.Name, prose.Title(def.Title, e.Name)
		if n.needs = append(n.needs, def); i == maxNeeds {
			e.Complain("%s is one need too many; keep to %d", e.Name, maxNeeds)
		}
		for j, s := range def.Stages {
			if (s.Below == 0) == (s.Above == 0) {
				s.At.Complain("the stage %q must say when it holds; give either below or above", s.Title)
			} else if slices.ContainsFunc(def.Stages[:j], func(other stage) bool { return other.Title == s.Title }) {
				s.At.Complain("%s has two stages called %q; rename one", e.Name, s.Title)
			}
		}
	}
}

func (n *Rules) named(name string) (*need, error) {
	if i := slices.IndexFunc(n.needs, func(def *need) bool { return def.name == name }); i >= 0 {
		return n.needs[i], nil
	}
	return nil, fmt.Errorf("no need is named %q; define [need.%s]", name, name)
}

// OnWant runs when one of an actor's needs comes to a low stage, or starts to kill. state is a few words, such as "hungry".
func (n *Rules) OnWant(f func(actor game.Actor, need, state string) error) {
	n.onWant = append(n.onWant, f)
}

// OnRestore runs for each need that an actor has just met: by eating, by drinking or by lying down to sleep.
func (n *Rules) OnRestore(f func(actor game.Actor, need string) error) {
	n.onRestore = append(n.onRestore, f)
}

func (n *Rules) restored(a game.Actor, need string) error {
	for _, f := range n.onRestore {
		if err := f(a, need); err != nil {
			return err
		}
	}
	return nil
}

// Level returns the percentage of a need that an actor has left. It is 100 for one without needs.
func (n *Rules) Level(actor game.Actor, need string) (int64, error) {
	def, err := n.named(need)
	if err != nil || !n.has(actor) {
		return 100, err
	}
	now, _, _ := n.present(actor)
	return now.of(def).percent(), nil
}

// Restore adds a percentage to one of an actor's needs. A negative one takes away.
func (n *Rules) Restore(actor game.Actor, need string, percent int64) error {
	def, err := n.named(need)
	if err != nil {
		return err
	}
	return n.update(actor, func(r *record) { r.of(def).add(min(max(percent, -100), 100)) })
}

// Fill meets all of an actor's needs.
func (n *Rules) Fill(actor game.Actor) error { return n.topUp(actor, 100) }

func (n *Rules) topUp(a game.Actor, least int64) error {
	return n.update(a, func(r *record) {
		for _, def := range n.needs {
			if l := r.of(def); l.percent() <= least {
				l.Left = 0
				l.add(least)
			}
		}
	})
}

// has reports whether an actor has needs: it is a person, or an animal that can die.
func (n *Rules) has(a game.Actor) bool {
	if len(n.needs) == 0 || !a.Exists() {
		return false
	}
	keys, _ := n.creatures.Of(a.Proto())
	return a.IsPerson() || !keys.Needless && n.combat.Fights(a.Proto())
}

func (n *Rules) timerOf(a game.Actor) game.Timer {
	if a.Away() || a.IsPerson() && !a.IsPlayer() {
		return n.unattended
	}
	return n.attended
}

// modeOf keeps the comfort with which a sleep began.
func (n *Rules) modeOf(a game.Actor, was mode) mode {
	m := mode{Asleep: a.Lying(), Away: a.Away(), Dead: n.combat.Dead(a)}
	if m.Asleep && was.Asleep {
		m.Comfort = was.Comfort
	} else if m.Asleep {
		m.Comfort = n.comfort(a)
	}
	return m
}

// notice starts an actor's needs, and follows its lying down, getting up, logging in and dying.
func (n *Rules) notice(a game.Actor) error {
	if !n.has(a) {
		return nil
	}
	if (a.IsPlayer() || a.Played()) && !a.Showing(n.hud) {
		a.Show(n.hud, game.Entity{})
	}
	r := n.record.Get(a.Entity)
	_, running := a.Remaining(n.timerOf(a))
	if (running || r.Mode.Dead) && r.Mode == n.modeOf(a, r.Mode) {
		return nil
	}
	return n.update(a, nil)
}

// present returns an actor's record as of now, the wounds that it has yet to take, and the need that dealt the last.
func (n *Rules) present(a game.Actor) (r record, hurt int64, cause *need) {
	r = n.record.Get(a.Entity)
	span := max(a.Clock()-r.At, 0)
	switch {
	case len(r.Levels) == 0:
		span = 0
	case r.Mode.Away:
	case a.Away():
		// Its player left within a beat of the record.
		r.Mode = n.modeOf(a, r.Mode)
	case a.IsPlayer() && span > 2*beat:
		// It was out of the world.
		span = 0
	}
	r.At = a.Clock()
	animal := !a.IsPerson()
	grazes := animal && n.grazes(a)
	for _, def := range n.needs {
		l := r.of(def)
		before := l.Left
		switch dealt := def.pass(l, r.Mode, span.Milliseconds()); {
		case grazes || animal && def.Sleep > 0:
			// While its land was unloaded it went on looking after itself.
			l.Left, l.Lack = max(l.Left, min(before, half)), 0
		case dealt > 0:
			hurt, cause = hurt+dealt, def
		}
	}
	return r, hurt, cause
}

// update brings an actor's record up to date, has change alter it, and does all that follows.
func (n *Rules) update(a game.Actor, change func(r *record)) error {
	if !n.has(a) {
		return nil
	}
	r, hurt, cause := n.present(a)
	if change != nil {
		change(&r)
	}
	wait := int64(never)
	if !a.IsPerson() && !n.combat.Dead(a) && n.fend(a, &r) {
		wait = forageEvery.Milliseconds()
	} else if a.IsPlayer() && !a.Away() {
		wait = beat.Milliseconds()
	}
	r.Mode = n.modeOf(a, r.Mode)
	for _, def := range n.needs {
		wait = min(wait, def.next(r.of(def), r.Mode))
	}
	n.record.Set(a.Entity, r)
	if err := n.feel(a, &r); err != nil {
		return err
	}
	a.Cancel(n.attended)
	a.Cancel(n.unattended)
	if r.Mode.Dead {
		return nil
	}
	// The timer is set even with nothing to wait for, since that is how a started record is known.
	a.After(time.Duration(min(wait, (8760*time.Hour).Milliseconds()))*time.Millisecond, n.timerOf(a))
	if hurt == 0 {
		return nil
	}
	health, most := a.Health()
	if health -= hurt * divideUp(most, wounds); health <= 0 {
		return n.combat.Perish(a, "You died for lack of "+strings.ToLower(cause.Title)+".")
	}
	a.SetHealth(health)
	return nil
}

// feel sets an actor's stages, and tells its player of the bad ones.
func (n *Rules) feel(a game.Actor, r *record) error {
	var now []feeling
	before := n.feelings.Get(a.Entity)
	for _, def := range n.needs {
		l := r.of(def)
		f, want := feeling{Need: def.name, Empty: l.Left == 0}, ""
		if s := def.stageAt(l.percent()); s != nil {
			if f.Stage = s.Title; s.Below > 0 {
				want = strings.ToLower(s.Title)
			}
		}
		if f.Empty && def.KillsAfter > 0 {
			want = "dying for lack of " + strings.ToLower(def.Title)
		}
		if want != "" && !slices.Contains(before, f) {
			a.Tell("You are " + want + ".")
			for _, hear := range n.onWant {
				if err := hear(a, def.name, want); err != nil {
					return err
				}
			}
		}
		if f.Empty || f.Stage != "" {
			now = append(now, f)
		}
	}
	if !slices.Equal(now, before) {
		n.feelings.Set(a.Entity, now)
		// Catching up raises no OnChange between one timer and the next.
		n.stats.Shape(a)
	}
	return nil
}

// stages returns those that hold for an actor.
func (n *Rules) stages(a game.Actor) (all []*stage) {
	for _, f := range n.feelings.Get(a.Entity) {
		if def, err := n.named(f.Need); err == nil {
			if i := slices.IndexFunc(def.Stages, func(s stage) bool { return s.Title == f.Stage }); i >= 0 {
				all = append(all, &def.Stages[i])
			}
		}
	}
	return all
}

func (n *Rules) effects(a game.Actor) (sum stats.Vector) {
	for _, s := range n.stages(a) {
		sum = append(sum, s.Stats...)
	}
	return sum
}
