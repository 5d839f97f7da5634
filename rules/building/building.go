// Package building lets players put up floors, walls and furniture, take them down again, and dig.
package building

import (
	"cmp"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/needs"
	"github.com/holm-engine/holm/rules/internal/prose"
	"github.com/holm-engine/holm/rules/internal/site"
	"github.com/holm-engine/holm/rules/land"
	"github.com/holm-engine/holm/rules/makers"
)

// mostKinds is how many kinds of item a plan may need, give or have as tools.
const mostKinds = 8

// Pack turns building on.
var Pack = game.Pack{Name: "building", Register: func(r *game.Registry) { From(r) }}

type settings struct {
	Reach  int   `min:"1" max:"6" doc:"From how many cells away one builds and demolishes"`
	Refund int64 `min:"0" max:"100" doc:"The percentage of its needs that demolishing a thing gives back"`
}

// A plan is something that can be built or dug.
type plan struct {
	Title  string        `doc:"What players read; the title of its object, if left out"`
	Object game.Proto    `kind:"object" doc:"What it puts on the cell"`
	Floor  bool          `doc:"Other things can be built on it"`
	Tile   game.Tile     `doc:"What it turns the cell's top tile into, if it has no object"`
	On     []game.Tile   `doc:"The only tiles that it can be done on; any that can be walked on, if left out"`
	Needs  goods.Amounts `kind:"item" min:"1" max:"1000000" doc:"What it uses up, and how many"`
	Gives  goods.Amounts `kind:"item" min:"1" max:"1000000" doc:"What digging gives, and how many"`
	Tools  []game.Proto  `kind:"item" doc:"What must be carried or worn, and is not used up"`
	Time   time.Duration `max:"1h" doc:"How long it takes to build, and to demolish"`
	Skill  game.Skill    `doc:"The skill that it needs and trains"`
	Level  int           `min:"1" max:"10000" doc:"The level that it needs"`
	XP     int64         `toml:"xp" min:"0" max:"1000000000" doc:"The experience that it gives"`
	Sound  game.Sound    `doc:"Played when it is done"`
}

func (p *plan) digs() bool { return p.Object == game.Proto{} }

// Rules are what can be built in a game.
type Rules struct {
	cfg   settings
	names []string
	plans map[string]*plan
	land  *land.Rules
	// makers is nil in a game without them.
	makers *makers.Rules
	// built names the plan that a thing was built by.
	built game.Component[string]
	// finish ends work that takes time. Its arguments are a plan and a cell, or the id of what is demolished.
	finish game.Timer
	aim    site.Aim

	onBuild    []func(game.Actor, string, game.Place, game.Entity) error
	onDemolish []func(game.Actor, game.Entity) error
}

// From returns the game's building, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "building", build) }

func build(r *game.Registry) *Rules {
	b := &Rules{
		cfg:   game.Settings(r, "building", settings{Reach: 3, Refund: 50}),
		plans: map[string]*plan{},
		land:  land.From(r),
		built: game.NewComponent(r, "building.built", game.ComponentConfig[string]{}),
	}
	if needs.Makers(r) {
		b.makers = makers.From(r)
	}
	plans := game.Entries[plan](r, "build")
	slices.SortStableFunc(plans, func(a, b game.Entry[plan]) int { return a.Compare(b.Origin) })
	for _, e := range plans {
		b.define(e)
	}
	b.finish = r.Timer("building.finish", b.finishWork)
	r.OnLeave(func(a game.Actor) error { a.Cancel(b.finish); return nil })
	r.Action("building.demolish", game.ActionConfig{
		Label: "Demolish", Approach: true,
		Offered: func(_ game.Actor, thing game.Entity) bool { return b.built.Has(thing) },
		Run:     b.Demolish,
	})
	b.panels(r)
	return b
}

func (b *Rules) define(e game.Entry[plan]) {
	p := &e.Value
	switch {
	case p.digs() == (p.Tile == game.Tile{}):
		e.Complain("%q must build an object or lay a tile; give it one of object and tile", e.Name)
		return
	case p.digs() && p.Floor:
		e.Key("floor").Complain("anything can be built on a tile already; remove floor")
	case !p.digs() && len(p.Gives) > 0:
		e.Key("gives").Complain("building and demolishing it would give items without end; remove gives, which is for digging")
	case slices.Contains(p.On, p.Tile):
		e.Key("on").Complain("%q would turn %s into itself; take that out of on", e.Name, p.Tile.Name())
	case max(len(p.Needs), len(p.Gives), len(p.Tools)) > mostKinds:
		e.Complain("%q lists too many kinds of item; give needs, gives and tools up to %d each", e.Name, mostKinds)
	}
	goods.CheckSkill(e.Origin, p.Skill, p.Level, p.XP)
	if !p.digs() {
		p.Title = cmp.Or(p.Title, p.Object.Title())
	}
	p.Title = prose.Title(p.Title, e.Name)
	b.names, b.plans[e.Name] = append(b.names, e.Name), p
}

// OnBuild runs when an actor has just built or dug by a plan. After digging, thing does not exist. A refusal undoes it.
func (b *Rules) OnBuild(f func(actor game.Actor, plan string, at game.Place, thing game.Entity) error) {
	b.onBuild = append(b.onBuild, f)
}

// OnDemolish runs just before a thing is demolished, and can empty it or refuse.
func (b *Rules) OnDemolish(f func(actor game.Actor, thing game.Entity) error) {
	b.onDemolish = append(b.onDemolish, f)
}

// Build has an actor build or dig by a plan, as a click would. If the plan takes time, nothing is used up until that is over.
func (b *Rules) Build(actor game.Actor, plan string, at game.Place) error {
	p := b.plans[plan]
	if p == nil || p.Time == 0 {
		return goods.Whole(actor.Zone(), func() error { return b.raise(actor, plan, at) })
	}
	if err := cmp.Or(b.fits(actor, p, at), ready(actor, p)); err != nil {
		return err
	}
	x, y, floor := at.Cell()
	return b.begin(actor, at, p.Time, game.Text(plan), game.Int(int64(x)), game.Int(int64(y)), game.Int(int64(floor)))
}

func (b *Rules) begin(a game.Actor, at game.Place, takes time.Duration, args ...game.Value) error {
	if _, busy := a.Remaining(b.finish); busy {
		return game.Refuse("You are still at work.")
	}
	a.Lunge(at)
	a.After(takes, b.finish, args...)
	return nil
}

func (b *Rules) finishWork(e game.Entity, args game.Args) error {
	a, z := game.Actor{Entity: e}, e.Zone()
	if reason, refused := z.Try(func() error {
		if args.At(0).Kind() == game.KindText {
			return b.raise(a, args.At(0).Text(), z.Cell(int(args.At(1).Int()), int(args.At(2).Int()), int(args.At(3).Int())))
		}
		thing, _ := z.Find(game.ID(args.At(0).Int()))
		return b.raze(a, thing)
	}); refused {
		a.Tell("You stop working. " + reason)
	}
	return nil
}

// fits refuses a cell on which an actor cannot follow a plan.
func (b *Rules) fits(a game.Actor, p *plan, at game.Place) error {
	if err := site.Reach(a, at, b.cfg.Reach); err != nil {
		return err
	}
	z, change := a.Zone(), land.Build
	bears := func(e game.Entity) bool {
		under := b.plans[b.built.Get(e)]
		return under != nil && under.Floor && !p.Floor && !p.digs()
	}
	if err := cmp.Or(site.Clear(z, at, bears), site.Ground(z, at, p.On)); err != nil {
		return err
	}
	if p.digs() {
		if tile, _ := z.Tile(at, z.TopLayer(at)); tile == p.Tile {
			return game.Refuse("That has been done there already.")
		}
		change = land.Dig
	}
	return b.land.Check(a, at, change)
}

// ready refuses an actor who lacks what a plan takes.
func ready(a game.Actor, p *plan) error {
	return cmp.Or(goods.Level(a, p.Skill, p.Level), goods.Tools(a, game.Actor.Gear, p.Tools...), goods.Afford(a, p.Needs))
}

func (b *Rules) raise(a game.Actor, name string, at game.Place) error {
	p := b.plans[name]
	if p == nil {
		return game.Refuse("You do not know how to build that.")
	}
	if err := cmp.Or(b.fits(a, p, at), ready(a, p)); err != nil {
		return err
	}
	for _, need := range p.Needs {
		if err := a.Take(need.Key, need.Value); err != nil {
			return err
		}
	}
	thing, err := b.put(a, name, at)
	if err != nil {
		return err
	}
	for _, f := range b.onBuild {
		if err := f(a, name, at, thing); err != nil {
			return err
		}
	}
	a.Lunge(at)
	return goods.Work{Skill: p.Skill, XP: p.XP, Sound: p.Sound}.Yield(a, p.Gives)
}

func (b *Rules) put(a game.Actor, name string, at game.Place) (game.Entity, error) {
	z, p := a.Zone(), b.plans[name]
	if p.digs() {
		return game.Entity{}, z.SetTile(at, z.TopLayer(at), p.Tile)
	}
	thing, err := z.Spawn(p.Object, at)
	if err != nil {
		return thing, err
	}
	if b.built.Set(thing, name); b.makers != nil {
		b.makers.Sign(thing, a)
	}
	return thing, nil
}
