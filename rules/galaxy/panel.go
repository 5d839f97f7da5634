package galaxy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/prose"
)

func (g *Rules) addPanels(r *game.Registry) {
	actions := map[string]func(game.Press) error{
		"pick":   func(p game.Press) error { g.goal.Set(p.Actor().Entity, p.Args().At(0).Text()); return nil },
		"charge": func(p game.Press) error { return g.Charge(p.Actor(), p.Args().At(0).Text()) },
		"jump":   func(p game.Press) error { return g.Jump(p.Actor()) },
		"cancel": func(p game.Press) error { g.Cancel(p.Actor()); return nil },
		"approach": func(p game.Press) error {
			if w, ok := g.way(p.Actor().Zone().Map(), p.Args().At(0).Text()); ok {
				p.Actor().WalkTo(w.from)
			}
			return nil
		},
	}
	g.goal = game.NewComponent(r, "galaxy.goal", game.ComponentConfig[string]{Soft: true})
	hotkey := "g"
	if r.Uses("guilds") {
		hotkey = "u"
	}
	g.chart = r.Panel("galaxy", game.PanelConfig{Title: "Galaxy", Menu: len(g.lanes) > 0, Hotkey: hotkey, Draw: g.drawChart, Actions: actions})
	g.gauge = r.Panel("galaxy.charge", game.PanelConfig{Anchor: game.Top, Draw: g.drawGauge, Actions: actions})
}

func (g *Rules) drawGauge(f game.Form) error {
	c := g.charge.Get(f.Actor().Entity)
	if c.To == "" {
		return goods.ErrClose
	}
	left, charging := f.Actor().Remaining(g.full)
	f.Row(func() {
		f.Bar("Jump to "+g.title(c.To), 100-int64(100*left/max(c.Takes, 1)), 100)
		if !charging {
			f.Button("Jump", "jump")
		}
		f.Button("Cancel", "cancel")
	})
	return nil
}

func (g *Rules) drawChart(f game.Form) error {
	a, here, goal := f.Actor(), f.Actor().Zone().Map(), g.goal.Get(f.Actor().Entity)
	to, _ := g.Charging(a)
	route := g.Route(here, goal)
	if to != "" && !slices.Contains(route, to) {
		route = []string{to}
	}
	g.drawMap(f, here, route)
	if to != "" {
		return g.drawGauge(f)
	}
	_, picked := g.system(goal)
	switch {
	case g.ways[here] == nil:
		f.Text("No lane leads from here.")
	case len(route) > 0:
		titles := make([]string, len(route))
		for i, name := range route {
			titles[i] = g.title(name)
		}
		f.Text("The way: " + strings.Join(titles, ", ") + ".")
		g.drawWay(f, route[0])
	case picked && goal != here:
		f.Text("No lanes lead from here to " + g.title(goal) + ".")
	default:
		f.Text("You are in " + g.title(here) + ". Click a system to go to.")
	}
	return nil
}

// drawMap tints where the ship is, and its route.
func (g *Rules) drawMap(f game.Form, here string, route []string) {
	path := append([]string{here}, route...)
	var marks []game.Mark
	for _, s := range g.systems {
		m := game.Mark{X: s.X, Y: s.Y, Label: s.Title, Action: "pick", Args: game.Args{game.Text(s.Name)}}
		if s.Name == here {
			m.Tint, m.Tip = game.TintHeal, "You are here."
		} else if slices.Contains(route, s.Name) {
			m.Tint = game.TintGain
		}
		marks = append(marks, m)
	}
	var links []game.Link
	for _, l := range g.lanes {
		from, to := l.Between[0].Zone(), l.Between[1].Zone()
		link := game.Link{From: g.title(from), To: g.title(to)}
		// Two systems of a shortest route that have a lane between them follow one another on it.
		if slices.Contains(path, from) && slices.Contains(path, to) {
			link.Tint = game.TintGain
		}
		links = append(links, link)
	}
	f.Map("", marks, links)
}

// drawWay offers a jump to a neighbouring system.
func (g *Rules) drawWay(f game.Form, to string) {
	a := f.Actor()
	w, _ := g.way(a.Zone().Map(), to)
	terms := "It charges for " + prose.Span(g.chargeTime(a, w)) + "."
	for _, need := range w.Needs {
		terms += fmt.Sprintf(" It uses %s (you have %d).", goods.Amount(need.Key.Title(), need.Value), a.Has(need.Key))
	}
	f.Row(func() {
		if w.Within > 0 && a.Distance(w.from) > w.Within {
			f.Button("Fly to the lane for "+g.title(to), "approach", game.Text(to))
		} else {
			f.Button("Jump to "+g.title(to), "charge", game.Text(to))
		}
		f.Text(terms)
	})
}
