// Package farming lets players till the ground, sow it, and harvest what grows.
package farming

import (
	"cmp"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/prose"
	"github.com/holm-engine/holm/rules/internal/site"
	"github.com/holm-engine/holm/rules/land"
)

// Pack turns farming on.
var Pack = game.Pack{Name: "farming", Register: func(r *game.Registry) { From(r) }}

type settings struct {
	Soil  game.Proto  `kind:"object" doc:"What tilling puts on a cell, and what is sown"`
	Tool  game.Proto  `kind:"item" doc:"What one tills with"`
	On    []game.Tile `doc:"The only tiles that can be tilled; any that can be walked on, if left out"`
	Reach int         `min:"1" max:"6" doc:"From how many cells away one tills"`
	At    game.Origin
}

type crop struct {
	Seed  game.Proto    `required:"true" kind:"item" doc:"What is sown"`
	Time  time.Duration `required:"true" min:"1s" doc:"How long it takes from its first state to its last"`
	Gives goods.Amounts `required:"true" kind:"item" min:"1" max:"1000000" doc:"What a harvest gives"`
	Again string        `doc:"The state that a harvest puts it back in; it is gone, if this is left out"`
	Skill game.Skill    `doc:"The skill that it needs and trains"`
	Level int           `min:"1" max:"10000" doc:"The level that sowing needs"`
	XP    int64         `toml:"xp" min:"0" max:"1000000000" doc:"The experience that a harvest gives"`
	Sound game.Sound    `doc:"Played at a harvest"`
	At    game.Origin
}

type cropKeys struct {
	Crop *crop `doc:"Makes it grow from a seed, through its states"`
}

// Rules are a game's crops.
type Rules struct {
	cfg       settings
	crops     game.Lookup[game.Proto, cropKeys]
	land      *land.Rules
	grow      game.Timer
	seeds     goods.Window
	onSow     []func(game.Actor, game.Entity) error
	onHarvest []goods.Listener
}

// From returns the game's farming, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "farming", build) }

func build(r *game.Registry) *Rules {
	f := &Rules{cfg: game.Settings(r, "farming", settings{Reach: 2}), crops: game.Fields[cropKeys](r, game.Objects), land: land.From(r)}
	f.grow = r.CatchUp(r.Timer("farming.grow", func(plant game.Entity, _ game.Args) error {
		f.setStage(plant, stage(plant)+1)
		return nil
	}))
	for _, object := range f.crops.All() {
		if object.Value.Crop != nil {
			f.define(r, object.Key, object.Value.Crop)
		}
	}
	f.addSoil(r)
	r.OnDescribe(f.describe)
	return f
}

func (f *Rules) define(r *game.Registry, plant game.Proto, c *crop) {
	switch states := plant.States(); {
	case f.cfg.Soil == game.Proto{}:
		c.At.Complain("there is no soil to sow %s in; add a table [farming] with soil and tool", plant.Name())
	case len(states) < 2:
		c.At.Complain("%s has nothing to grow through; give it states, of which the last is ripe", plant.Name())
	case c.Again != "" && !slices.Contains(states[:len(states)-1], c.Again):
		c.At.Key("again").Complain("%s has no unripe state %q; name one of its states before the last", plant.Name(), c.Again)
	}
	goods.CheckSkill(c.At, c.Skill, c.Level, c.XP)
	r.OnUse(plant.Name(), f.Harvest)
	r.OnAppear(plant.Name(), func(e game.Entity) error {
		if _, growing := e.Remaining(f.grow); !growing {
			f.setStage(e, stage(e))
		}
		return nil
	})
}

// OnSow runs when an actor has just sown a plant. A refusal undoes that.
func (f *Rules) OnSow(fn func(actor game.Actor, plant game.Entity) error) {
	f.onSow = append(f.onSow, fn)
}

// OnHarvest runs for each kind of item that an actor has just harvested. A refusal undoes the harvest.
func (f *Rules) OnHarvest(fn func(actor game.Actor, item game.Proto, count int64) error) {
	f.onHarvest = append(f.onHarvest, fn)
}

func (f *Rules) crop(plant game.Proto) *crop {
	keys, _ := f.crops.Of(plant)
	return keys.Crop
}

func stage(plant game.Entity) int { return slices.Index(plant.Proto().States(), plant.State()) }

// stagesLeft returns how often a plant has yet to grow, and how long each time takes.
func (f *Rules) stagesLeft(plant game.Entity) (int, time.Duration) {
	c, last := f.crop(plant.Proto()), len(plant.Proto().States())-1
	if c == nil || last < 1 {
		return 0, 0
	}
	return last - stage(plant), c.Time / time.Duration(last)
}

// setStage puts a plant in one of its states, from which it grows on.
func (f *Rules) setStage(plant game.Entity, to int) {
	states := plant.Proto().States()
	if to < len(states) && to != stage(plant) {
		plant.SetState(states[to])
	}
	if left, each := f.stagesLeft(plant); left > 0 {
		plant.After(each, f.grow)
	}
}

// wait says how long a plant has yet to grow, or "" if it is ripe.
func (f *Rules) wait(plant game.Entity) string {
	left, each := f.stagesLeft(plant)
	if left == 0 {
		return ""
	}
	next, _ := plant.Remaining(f.grow)
	return "It will be ripe in " + prose.Span(next+time.Duration(left-1)*each) + "."
}

func (f *Rules) describe(_ game.Actor, e game.Entity) string {
	if f.crop(e.Proto()) == nil {
		return ""
	}
	return cmp.Or(f.wait(e), "Ripe")
}

// Harvest has an actor take what a ripe plant gives.
func (f *Rules) Harvest(actor game.Actor, plant game.Entity) error {
	c := f.crop(plant.Proto())
	if c == nil {
		return game.Refuse("That is no crop.")
	}
	if err := f.mayWork(actor, plant); err != nil {
		return err
	}
	if wait := f.wait(plant); wait != "" {
		return game.Refuse(wait)
	}
	return goods.Whole(actor.Zone(), func() error {
		if c.Again == "" {
			plant.Remove()
		} else {
			f.setStage(plant, slices.Index(plant.Proto().States(), c.Again))
		}
		return goods.Work{Skill: c.Skill, XP: c.XP, Sound: c.Sound, Listeners: f.onHarvest}.Yield(actor, c.Gives)
	})
}

func (f *Rules) mayWork(a game.Actor, on game.Entity) error {
	return cmp.Or(site.Reach(a, on.Place(), max(on.Proto().Reach(), 1)), f.land.Check(a, on.Place(), land.Farm))
}
