// Package hints leads a newcomer through their first minutes, a step at a time.
package hints

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/measure"
)

const (
	maxSteps = 64
	maxName  = 40
)

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "hints", Register: func(r *game.Registry) { From(r) }}

type settings struct {
	Steps []step `toml:"step" doc:"The hints, in the order in which they are shown."`
}

type counted = measure.Keys

type step struct {
	At   game.Origin
	Name string     `required:"true" doc:"What saves and scripts know it by."`
	Text string     `required:"true" doc:"What the player is to do, and how."`
	Have goods.Cost `kind:"item" min:"1" max:"1000000000" doc:"Items to carry or wear, in place of a count."`
	Goal int64      `min:"1" max:"1000000000" default:"1" doc:"The count at which it is done."`
	counted
}

// progress is what a player has done towards each step, also those that are yet to be shown.
type progress struct {
	Counts map[string]int64 `json:",omitempty"`
	Hidden bool             `json:",omitempty"`
}

// Rules are the pack's calls.
type Rules struct {
	steps    []step
	progress game.Component[progress]
	view     game.Derived[progress]
	panel    game.Panel
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "hints", build) }

func build(r *game.Registry) *Rules {
	h := &Rules{
		steps:    game.Settings(r, "hints", settings{}).Steps,
		progress: game.NewComponent(r, "hints.progress", game.ComponentConfig[progress]{}),
	}
	h.view = game.Derive(r, h.progress.Get)
	for i, s := range h.steps {
		switch {
		case i == maxSteps:
			s.At.Complain("a game may have %d hints; remove some", maxSteps)
		case len(s.Name) > maxName || h.index(s.Name) < i:
			s.At.Key("name").Complain("a hint cannot be named %q; give each a name of its own, of up to %d bytes", s.Name, maxName)
		case len(s.Have) > 0 && s.Count != "script":
			s.At.Key("have").Complain("a hint has one goal; take out have or count")
		}
		s.Check(r, s.At)
		s.Watch(r, func(a game.Actor, n int64) error {
			h.reach(a, s, measure.Add(h.count(a, s), n))
			return nil
		}, func(a game.Actor, n int64) error {
			h.reach(a, s, n)
			return nil
		})
	}
	h.panel = r.Panel("hints", game.PanelConfig{
		Anchor: game.Top, Passive: true, Draw: h.draw,
		Actions: map[string]func(game.Press) error{
			"skip": func(p game.Press) error {
				h.Finish(p.Actor(), p.Args().At(0).Text())
				return nil
			},
			"hide": func(p game.Press) error { return h.toggle(p.Actor(), "") },
		},
	})
	r.Command("hints", h.toggle)
	r.OnChange(h.settle)
	return h
}

func (h *Rules) index(name string) int {
	return slices.IndexFunc(h.steps, func(s step) bool { return s.Name == name })
}

func (h *Rules) count(a game.Actor, s step) int64 { return h.view.Of(a.Entity).Counts[s.Name] }

// current returns the first step that is not done, or -1.
func (h *Rules) current(a game.Actor) int {
	counts := h.view.Of(a.Entity).Counts
	return slices.IndexFunc(h.steps, func(s step) bool { return counts[s.Name] < s.Goal })
}

func (h *Rules) reach(a game.Actor, s step, n int64) {
	if n = min(n, s.Goal); n <= h.count(a, s) {
		return
	}
	p := h.progress.Get(a.Entity)
	if p.Counts == nil {
		p.Counts = map[string]int64{}
	}
	p.Counts[s.Name] = n
	h.progress.Set(a.Entity, p)
}

func carried(a game.Actor, item game.Proto) (count int64) {
	for _, stack := range append(a.Bag(), a.Gear()...) {
		if stack.Proto() == item {
			count += stack.Count()
		}
	}
	return count
}

func (h *Rules) settle(a game.Actor) error {
	if !a.IsPlayer() {
		return nil
	}
	for _, s := range h.steps {
		lacks := func(c game.Pair[game.Proto, int64]) bool { return carried(a, c.Key) < c.Value }
		if len(s.Have) > 0 && h.count(a, s) < s.Goal && !slices.ContainsFunc(s.Have, lacks) {
			h.reach(a, s, s.Goal)
		}
	}
	if h.current(a) < 0 || h.view.Of(a.Entity).Hidden {
		a.Hide(h.panel)
	} else if !a.Showing(h.panel) {
		a.Show(h.panel, game.Entity{})
	}
	return nil
}

// toggle hides the hints or shows them. After the last, it begins them again.
func (h *Rules) toggle(a game.Actor, _ string) error {
	p := h.progress.Get(a.Entity)
	if h.current(a) < 0 {
		p = progress{}
	} else if p.Hidden = !p.Hidden; p.Hidden {
		a.Tell("Type /hints to see the hints again.")
	}
	h.progress.Set(a.Entity, p)
	return nil
}

func (h *Rules) draw(f game.Form) error {
	a := f.Actor()
	i := h.current(a)
	if i < 0 {
		return nil
	}
	s, onward := h.steps[i], "Skip"
	f.Text(s.Text)
	for _, c := range s.Have {
		f.Bar(c.Key.Title(), carried(a, c.Key), c.Value)
	}
	if len(s.Have) == 0 && s.Goal > 1 {
		f.Bar("Done", h.count(a, s), s.Goal)
	} else if len(s.Have) == 0 && s.Count == "script" {
		onward = "Next"
	}
	f.Row(func() {
		f.Text(fmt.Sprintf("%d of %d", i+1, len(h.steps)))
		f.Button(onward, "skip", game.Text(s.Name))
		f.Button("Hide hints", "hide")
	})
	return nil
}

// Step returns the name of the first hint that a player has not done, or "".
func (h *Rules) Step(player game.Actor) string {
	if i := h.current(player); i >= 0 {
		return h.steps[i].Name
	}
	return ""
}

// Finish marks a hint as done, whatever its goal.
func (h *Rules) Finish(player game.Actor, hint string) {
	i := h.index(hint)
	if i < 0 {
		panic(fmt.Sprintf("no hint is named %q; add a [[hints.step]] with that name in defs/", hint))
	}
	h.reach(player, h.steps[i], h.steps[i].Goal)
}
