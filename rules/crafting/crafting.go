// Package crafting makes items from recipes, and gathers them from things in the world.
package crafting

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/needs"
	"github.com/holm-engine/holm/rules/loot"
)

const (
	// mostBatches is how many times one order repeats a recipe.
	mostBatches = 1000
	// mostKinds is how many kinds of item a recipe may need or make, which is a line of its window.
	mostKinds = 8
)

// Pack turns recipes and gathering on.
var Pack = game.Pack{Name: "crafting", Register: func(r *game.Registry) { From(r) }}

type amounts = goods.Amounts

type recipe struct {
	Title   string        `doc:"What players read; the title of what it makes, if left out"`
	Makes   amounts       `required:"true" kind:"item" min:"1" max:"1000000" doc:"What it makes, and how many"`
	Needs   amounts       `required:"true" kind:"item" min:"1" max:"1000000" doc:"What it uses up, and how many"`
	Tools   []game.Proto  `kind:"item" doc:"What must be carried or worn, and is not used up"`
	Station game.Proto    `kind:"object" doc:"An object that must be in reach"`
	Time    time.Duration `default:"1s" max:"1h" doc:"How long it takes"`
	Skill   game.Skill    `doc:"The skill that it needs and trains"`
	Level   int           `min:"1" max:"10000" doc:"The level that it needs"`
	XP      int64         `toml:"xp" min:"0" max:"1000000000" doc:"The experience that it gives"`
	Secret  bool          `doc:"It must be taught first"`
	Sound   game.Sound    `doc:"Played when it is made"`
}

type scrollKeys struct {
	Recipe string `ref:"recipe" doc:"A secret recipe that using it teaches"`
}

// A job is what a player is making. It means nothing unless their timer is running.
type job struct {
	Recipe string
	Left   int64
}

type finisher = func(actor game.Actor, stack game.Entity) error

// Rules are a game's recipes, and what can be gathered in it.
type Rules struct {
	recipes           []game.Entry[recipe]
	loot              *loot.Rules
	equipment         func(game.Actor) []game.Entity
	job               game.Component[job]
	known             game.Component[[]string]
	finish            game.Timer
	window            goods.Window
	crafted, gathered []goods.Listener
	finishers         []finisher

	gathering
}

// From returns the game's crafting, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "crafting", build) }

func build(r *game.Registry) *Rules {
	c := &Rules{
		recipes:   game.Entries[recipe](r, "recipe"),
		loot:      loot.From(r),
		equipment: needs.Equipment(r),
		job:       game.NewComponent(r, "crafting.job", game.ComponentConfig[job]{}),
		known:     game.NewComponent(r, "crafting.known", game.ComponentConfig[[]string]{}),
	}
	for i := range c.recipes {
		e := &c.recipes[i]
		rec := &e.Value
		switch {
		case len(rec.Makes) == 0 || len(rec.Needs) == 0:
			e.Complain("the recipe %q must need something and make something; write, say, needs = { ore = 2 } and makes = { bar = 1 }", e.Name)
			continue
		case max(len(rec.Makes), len(rec.Needs), len(rec.Tools)) > mostKinds:
			e.Complain("the recipe %q lists too many kinds of item; give makes, needs and tools up to %d each", e.Name, mostKinds)
		}
		goods.CheckSkill(e.Origin, rec.Skill, rec.Level, rec.XP)
		rec.Title = cmp.Or(rec.Title, rec.Makes[0].Key.Title())
	}
	c.finish = r.Timer("crafting.finish", c.finishOne)
	c.panel(r)
	c.addGathering(r)
	for _, scroll := range game.Fields[scrollKeys](r, game.Items).All() {
		r.OnUseItem(scroll.Key.Name(), func(a game.Actor, item game.Entity) error {
			if c.Knows(a, scroll.Value.Recipe) {
				return game.Refuse("You know that recipe already.")
			}
			return cmp.Or(c.Teach(a, scroll.Value.Recipe), item.Consume(1))
		})
	}
	return c
}

// OnCraft runs for each kind of item that an actor has just made. A refusal undoes the making.
func (c *Rules) OnCraft(f func(actor game.Actor, item game.Proto, count int64) error) {
	c.crafted = append(c.crafted, f)
}

// OnFinish runs for each stack that a recipe makes, before it can join another in the actor's bag. A refusal undoes the making.
func (c *Rules) OnFinish(f func(actor game.Actor, stack game.Entity) error) {
	c.finishers = append(c.finishers, f)
}

// OnGather runs for each kind of item that an actor has just gathered. A refusal undoes the gathering.
func (c *Rules) OnGather(f func(actor game.Actor, item game.Proto, count int64) error) {
	c.gathered = append(c.gathered, f)
}

// Recipes calls f with what each recipe needs and makes.
//
//holm:go
func (c *Rules) Recipes(f func(name string, at game.Origin, needs, makes []game.Pair[game.Proto, int64])) {
	for _, e := range c.recipes {
		f(e.Name, e.Origin, e.Value.Needs, e.Value.Makes)
	}
}

// Station returns the object that a recipe needs in reach, or the zero Proto.
//
//holm:go
func (c *Rules) Station(recipe string) game.Proto {
	if rec := c.recipe(recipe); rec != nil {
		return rec.Station
	}
	return game.Proto{}
}

func (c *Rules) recipe(name string) *recipe {
	i, ok := slices.BinarySearchFunc(c.recipes, name, func(e game.Entry[recipe], name string) int { return strings.Compare(e.Name, name) })
	if !ok {
		return nil
	}
	return &c.recipes[i].Value
}

// Knows reports whether there is such a recipe, and it is no secret to an actor.
func (c *Rules) Knows(actor game.Actor, recipe string) bool {
	rec := c.recipe(recipe)
	return rec != nil && (!rec.Secret || slices.Contains(c.known.Get(actor.Entity), recipe))
}

// Teach lets an actor use a secret recipe from now on.
func (c *Rules) Teach(actor game.Actor, recipe string) error {
	rec := c.recipe(recipe)
	if rec == nil {
		return fmt.Errorf("no recipe is named %q; define [recipe.%s]", recipe, recipe)
	}
	if !c.Knows(actor, recipe) {
		c.known.Set(actor.Entity, append(c.known.Get(actor.Entity), recipe))
		actor.Tell("You learn a recipe: " + rec.Title + ".")
	}
	return nil
}

// Craft has an actor begin to follow a recipe 1 to 1,000 times, in place of what they were making.
// Nothing is used up until each is finished.
func (c *Rules) Craft(actor game.Actor, recipe string, times int64) error {
	if times < 1 || times > mostBatches {
		return game.Refuse(fmt.Sprintf("Choose from 1 to %d.", mostBatches))
	}
	if err := c.check(actor, recipe); err != nil {
		return err
	}
	c.job.Set(actor.Entity, job{recipe, times})
	actor.After(c.recipe(recipe).Time, c.finish)
	return nil
}

// Stop ends what an actor is making.
func (c *Rules) Stop(actor game.Actor) {
	c.job.Set(actor.Entity, job{})
	actor.Cancel(c.finish)
}

func (c *Rules) check(a game.Actor, name string) error {
	if !c.Knows(a, name) {
		return game.Refuse("You do not know that recipe.")
	}
	rec := c.recipe(name)
	if err := cmp.Or(goods.Able(a), goods.Level(a, rec.Skill, rec.Level), c.CheckTools(a, rec.Tools), goods.Afford(a, rec.Needs)); err != nil {
		return err
	}
	if !atStation(a, rec.Station) {
		if a.Zone().IsSpace() {
			return game.Refuse("You must be at: " + rec.Station.Title() + ".")
		}
		return game.Refuse("You must stand by: " + rec.Station.Title() + ".")
	}
	return nil
}

func atStation(a game.Actor, station game.Proto) bool {
	if inside, docked := a.Docked(); docked {
		return station == game.Proto{} || inside.Proto() == station
	}
	return station == game.Proto{} || slices.ContainsFunc(a.Zone().Near(a.Place(), max(station.Reach(), 1)), func(e game.Entity) bool {
		return e.Proto() == station && !e.Dockable() && a.Sees(e.Place())
	})
}

// CheckTools refuses an actor who does not carry or wear each of some tools.
//
//holm:go
func (c *Rules) CheckTools(a game.Actor, tools []game.Proto) error {
	return goods.Tools(a, c.equipment, tools...)
}

func (c *Rules) finishOne(e game.Entity, _ game.Args) error {
	a, _ := e.Actor()
	j := c.job.Get(e)
	c.Stop(a)
	reason, refused := e.Zone().Try(func() error { return c.make(a, j.Recipe) })
	if !refused && j.Left > 1 {
		reason, _ = e.Zone().Try(func() error { return c.Craft(a, j.Recipe, j.Left-1) })
	}
	if reason != "" {
		a.Tell("You stop crafting. " + reason)
	}
	return nil
}

func (c *Rules) make(a game.Actor, name string) error {
	if err := c.check(a, name); err != nil {
		return err
	}
	rec := c.recipe(name)
	for _, need := range rec.Needs {
		if err := a.Take(need.Key, need.Value); err != nil {
			return err
		}
	}
	return goods.Work{Skill: rec.Skill, XP: rec.XP, Sound: rec.Sound, Finishers: c.finishers, Listeners: c.crafted}.Yield(a, rec.Makes)
}
