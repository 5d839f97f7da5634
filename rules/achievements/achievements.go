// Package achievements marks what players have done: each counts something up to a goal, once.
package achievements

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/measure"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/internal/prose"
	"github.com/holm-engine/holm/rules/internal/reward"
)

const (
	maxAchievements = 250
	maxName         = 40
)

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "achievements", Register: func(r *game.Registry) { From(r) }}

type (
	counted  = measure.Keys
	rewarded = reward.Keys
)

type achievement struct {
	name   string
	Title  string     `doc:"What players call it."`
	Text   string     `doc:"What it takes to earn it."`
	Icon   game.Proto `doc:"The item, creature or object whose picture it has."`
	Goal   int64      `min:"1" max:"1000000000000000" default:"1" doc:"The count at which it is earned."`
	Secret bool       `doc:"Whether it is left out of the list until it is earned."`
	counted
	rewarded
}

type state struct {
	Count  int64 `json:",omitempty"`
	Earned bool  `json:",omitempty"`
}

// Rules are the pack's calls.
type Rules struct {
	all    []*achievement
	byName map[string]*achievement
	states game.Component[map[string]state]
	// view spares each look at a player's states a copy of them all.
	view   game.Derived[map[string]state]
	panel  game.Panel
	onEarn []func(game.Actor, string) error
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "achievements", build) }

func build(r *game.Registry) *Rules {
	c := &Rules{byName: map[string]*achievement{}}
	c.states = game.NewComponent(r, "achievements.states", game.ComponentConfig[map[string]state]{})
	c.view = game.Derive(r, c.states.Get)
	for i, e := range game.Entries[achievement](r, "achievement") {
		def := &e.Value
		def.name, def.Title = e.Name, prose.Title(def.Title, e.Name)
		c.all, c.byName[e.Name] = append(c.all, def), def
		if i == maxAchievements || len(e.Name) > maxName {
			e.Complain("a game may have %d achievements, with names of up to %d bytes; remove or rename this one", maxAchievements, maxName)
		}
		reward.Check(e.Key("reward"), def.Reward)
		def.Check(r, e.Origin)
		def.Watch(r, func(a game.Actor, n int64) error { return c.Add(a, e.Name, n) },
			func(a game.Actor, n int64) error { return c.set(a, def, n) })
	}
	c.panel = r.Panel("achievements.list", game.PanelConfig{
		Title: "Achievements", Menu: true, Hotkey: "y", Passive: true, Draw: c.draw,
		Actions: map[string]func(game.Press) error{"turn": post.Turn(&c.panel)},
	})
	post.Shortcut(r, "achievements", c.panel)
	return c
}

// named panics, as a misspelled name is a mistake in the caller and not something to branch on.
func (c *Rules) named(name string) *achievement {
	if c.byName[name] == nil {
		panic(fmt.Sprintf("no achievement is named %q; define [achievement.%s] in defs/", name, name))
	}
	return c.byName[name]
}

// OnEarn runs when a player has earned an achievement and been given its reward.
func (c *Rules) OnEarn(f func(player game.Actor, name string) error) { c.onEarn = append(c.onEarn, f) }

// Earned reports whether a player has earned an achievement.
func (c *Rules) Earned(player game.Actor, name string) bool {
	return c.view.Of(player.Entity)[c.named(name).name].Earned
}

// Count returns how far a player has come towards an achievement's goal.
func (c *Rules) Count(player game.Actor, name string) int64 {
	return c.view.Of(player.Entity)[c.named(name).name].Count
}

// Add adds to a player's count. At the goal they earn the achievement, once.
func (c *Rules) Add(player game.Actor, name string, amount int64) error {
	return c.set(player, c.named(name), measure.Add(c.Count(player, name), amount))
}

// Grant has a player earn an achievement, unless they have.
func (c *Rules) Grant(player game.Actor, name string) error { return c.Add(player, name, measure.Max) }

func (c *Rules) set(a game.Actor, def *achievement, count int64) error {
	now := state{min(count, def.Goal), count >= def.Goal}
	if old := c.view.Of(a.Entity)[def.name]; old.Earned || old == now || !a.IsPlayer() {
		return nil
	}
	states := c.states.Get(a.Entity)
	if states == nil {
		states = map[string]state{}
	}
	states[def.name] = now
	if c.states.Set(a.Entity, states); !now.Earned {
		return nil
	}
	a.Tell("Achievement earned: " + def.Title + ".")
	a.Float(def.Title, game.TintGain)
	if err := def.Pay(a); err != nil {
		return err
	}
	for _, f := range c.onEarn {
		if err := f(a, def.name); err != nil {
			return err
		}
	}
	return nil
}

func (c *Rules) draw(f game.Form) error {
	states := c.view.Of(f.Actor().Entity)
	var earned, open []*achievement
	for _, def := range c.all {
		if states[def.name].Earned {
			earned = append(earned, def)
		} else if !def.Secret {
			open = append(open, def)
		}
	}
	f.Text(fmt.Sprintf("You have earned %d of %d.", len(earned), len(c.all)))
	post.Page(f, slices.Concat(open, earned), 4, f.Args().At(0).Int(), "turn", func(def *achievement) {
		s, title := states[def.name], def.Title
		if s.Earned {
			title += " (earned)"
		}
		if def.Icon != (game.Proto{}) {
			f.Icon(def.Icon, 0, title)
		} else {
			f.Heading(title)
		}
		if def.Text != "" {
			f.Text(def.Text)
		}
		if !s.Earned && def.Goal > 1 {
			f.Bar("Progress", s.Count, def.Goal)
		}
	})
	return nil
}
