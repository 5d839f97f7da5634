package gods

import (
	"fmt"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

func (g *Rules) addWindow(r *game.Registry) {
	g.window = r.Panel("gods.powers", game.PanelConfig{
		Title: "Powers", Draw: g.draw,
		Actions: map[string]func(game.Press) error{
			"order": func(p game.Press) error { return g.order(p.Actor(), p.Args().At(0).Text()+" "+p.Text()) },
			"self": func(p game.Press) error {
				p.Actor().SetTarget(game.Entity{})
				return nil
			},
		},
	})
	r.Command("god", g.order)
	r.Action("gods.powers", game.ActionConfig{
		Label:   "Use powers on",
		Offered: func(a game.Actor, thing game.Entity) bool { _, held := thing.Holder(); return isAdmin(a) && !held },
		Run: func(a game.Actor, thing game.Entity) error {
			a.SetTarget(thing)
			return g.order(a, "")
		},
	})
}

func (g *Rules) draw(f game.Form) error {
	god := f.Actor()
	if !isAdmin(god) {
		return goods.ErrClose
	}
	f.Row(func() {
		if f.Text("Target: " + subject(god).Title()); subject(god).ID() != god.ID() {
			f.Button("Yourself", "self")
		}
	})
	f.Heading("Divine: paid for by believers")
	f.Bar("Favour", g.Favour(god), g.Believers(god)*g.cfg.Store)
	f.Text(fmt.Sprintf("Believers: %d", g.Believers(god)))
	f.Row(func() {
		for _, m := range g.miracles {
			f.Button(fmt.Sprintf("%s (%d)", m.Value.Title, m.Value.Cost), "order", game.Text("miracle "+m.Name))
		}
	})
	f.Heading("Administrative: free, and logged")
	if g.Walking(god) {
		f.Text("You walk as a god: nothing harms you, and no land or lock is closed to you.")
	}
	f.Row(func() {
		for _, p := range g.powers {
			if p.takes == "" {
				f.Button(p.title(), "order", game.Text(p.name))
			}
		}
	})
	for _, p := range g.powers {
		if p.takes != "" {
			f.Field(p.title()+": "+p.takes, "order", game.Text(p.name))
		}
	}
	f.Button("Read the log", "order", game.Text("log"))
	return nil
}
