package building

import (
	"fmt"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/prose"
	"github.com/holm-engine/holm/rules/internal/site"
)

// demolishing stands for a plan's name while the cursor takes things down.
const demolishing = ""

func (b *Rules) panels(r *game.Registry) {
	b.aim = site.NewAim(r, "building.place", b.cursor, b.previews, func(a game.Actor, name string, at game.Place) error {
		if name == demolishing {
			return b.Demolish(a, b.topmost(a.Zone(), at))
		}
		return b.Build(a, name, at)
	})
	var window goods.Window
	window = goods.NewWindow(r, "building", game.PanelConfig{Title: "Build", Menu: len(b.names) > 0, Hotkey: "v"}, b.draw, goods.Actions{
		"choose": func(p game.Press, _ goods.View, arg game.Args) error {
			p.Actor().Hide(window.Panel)
			return b.aim.Show(p.Actor(), arg.At(0).Text())
		},
	})
}

func (b *Rules) draw(f goods.Form) error {
	f.Text("Choose what to build, and then where.")
	f.Page(0, len(b.names), 6, func(from, to int) {
		for _, name := range b.names[from:to] {
			p := b.plans[name]
			f.Row(func() {
				f.Slot(game.Slot{Proto: p.icon(), Label: p.Title, Tip: p.details(), Action: "choose", Args: f.With(game.Text(name))})
				f.Text(p.Title + "\n" + p.status(f.Actor()))
				f.Button("Place", "choose", f.With(game.Text(name))...)
			})
		}
	})
	f.Button("Demolish", "choose", f.With(game.Text(demolishing))...)
	return nil
}

// icon returns what stands for a plan: its object, or else the first item that it names.
func (p *plan) icon() game.Proto {
	switch {
	case !p.digs():
		return p.Object
	case len(p.Tools) > 0:
		return p.Tools[0]
	case len(p.Needs) > 0:
		return p.Needs[0].Key
	}
	return game.Proto{}
}

// status says what an actor lacks for a plan, or else what it uses up.
func (p *plan) status(a game.Actor) string {
	if err := ready(a, p); err != nil {
		return err.Error()
	} else if len(p.Needs) > 0 {
		return "Uses " + goods.List(p.Needs) + "."
	}
	return "Uses nothing up."
}

func (p *plan) details() string {
	var lines []string
	if len(p.Needs) > 0 {
		lines = append(lines, "Uses "+goods.List(p.Needs))
	}
	for _, tool := range p.Tools {
		lines = append(lines, "Tool: "+tool.Title())
	}
	if p.Level > 1 {
		lines = append(lines, fmt.Sprintf("%s level %d", p.Skill.Title(), p.Level))
	}
	if len(p.Gives) > 0 {
		lines = append(lines, "Gives "+goods.List(p.Gives))
	}
	if p.Time > 0 {
		lines = append(lines, "Takes "+prose.Span(p.Time))
	}
	return strings.Join(lines, "\n")
}

func (b *Rules) cursor(a game.Actor, name string) game.Cursor {
	c, p := game.Cursor{Label: "Choose what to demolish.", Reach: b.cfg.Reach}, b.plans[name]
	switch {
	case p != nil:
		c.Label, c.Proto = p.Title+". "+p.status(a), p.icon()
	case name != demolishing:
		return game.Cursor{}
	}
	if _, busy := a.Remaining(b.finish); busy {
		c.Label = "Working…"
	}
	return c
}

func (b *Rules) previews(a game.Actor, name string, at game.Place) error {
	if name == demolishing {
		return b.mayRaze(a, b.topmost(a.Zone(), at))
	}
	if err := ready(a, b.plans[name]); err != nil {
		return err
	}
	return b.fits(a, b.plans[name], at)
}
