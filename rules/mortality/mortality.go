// Package mortality makes death last. The dead lose all that they carried, and lie until
// another resurrects them or their player gives the character up.
package mortality

import (
	"cmp"
	"fmt"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/goods"
)

type settings struct {
	Costs  []game.Pair[game.Proto, int64] `kind:"item" min:"1" max:"1000000" doc:"What resurrecting someone uses up"`
	Time   time.Duration                  `max:"1h" doc:"How long it takes"`
	Health int64                          `min:"1" max:"100" doc:"The percentage of their health with which they rise"`
}

// Pack turns mortality on, with combat.
var Pack = game.Pack{Name: "mortality", Register: func(r *game.Registry) { From(r) }}

// Rules are a game's mortality.
type Rules struct {
	cfg         settings
	combat      *combat.Rules
	window      game.Panel
	rite        game.Timer
	onResurrect []func(helper, risen game.Actor) error
}

// From returns the game's mortality, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "mortality", build) }

func build(r *game.Registry) *Rules {
	m := &Rules{combat: combat.From(r), cfg: game.Settings(r, "mortality", settings{Time: 3 * time.Second, Health: 25})}
	m.window = r.Panel("mortality.death", game.PanelConfig{
		Title: "You have died", Passive: true, Draw: m.draw,
		Actions: map[string]func(game.Press) error{
			"ask":    func(p game.Press) error { p.Actor().Show(m.window, game.Entity{}, p.Args()...); return nil },
			"retire": func(p game.Press) error { return p.Actor().Retire() },
		},
	})
	m.combat.MakeDeathLast(m.window)
	m.rite = r.SoftTimer("mortality.rite", m.finish)
	r.Action("mortality.resurrect", game.ActionConfig{
		Label: "Resurrect", Approach: true, Run: m.begin,
		Offered: func(a game.Actor, thing game.Entity) bool {
			dead, ok := m.fallen(thing)
			return ok && a.IsPerson() && dead.ID() != a.ID()
		},
	})
	return m
}

// OnResurrect runs when one person has raised another, and can refuse that.
func (m *Rules) OnResurrect(f func(helper, risen game.Actor) error) {
	m.onResurrect = append(m.onResurrect, f)
}

func (m *Rules) draw(f game.Form) error {
	a := f.Actor()
	switch {
	case !m.combat.Dead(a):
		return goods.ErrClose
	case f.Args().At(0).Bool():
		f.Text(a.Title() + " will be gone for good, with every skill. This cannot be undone.")
		f.Button("Keep waiting", "ask")
		f.Button("End "+a.Title()+" for good", "retire")
		return nil
	}
	if cause := m.combat.Cause(a); cause != "" {
		f.Text(cause)
	}
	f.Text("Wait for another player to resurrect you. Meanwhile you can chat, and anyone can take what you carried.")
	f.Button("Make a new character", "ask", game.Bool(true))
	return nil
}

// fallen returns the dead person that a thing is, or is the corpse of.
func (m *Rules) fallen(thing game.Entity) (game.Actor, bool) {
	a, ok := thing.Actor()
	if !ok {
		a, ok = m.combat.Deceased(thing)
	}
	return a, ok && a.IsPerson() && m.combat.Dead(a)
}

func (m *Rules) check(helper, dead game.Actor) error {
	for _, cost := range m.cfg.Costs {
		if helper.Has(cost.Key) < cost.Value {
			return game.Refuse("To resurrect someone you need: " + goods.Amount(cost.Key.Title(), cost.Value) + ".")
		}
	}
	return goods.Reach(helper, dead.Entity)
}

func (m *Rules) begin(helper game.Actor, thing game.Entity) error {
	dead, _ := m.fallen(thing)
	helper.After(m.cfg.Time, m.rite, goods.ID(dead.Entity))
	helper.Tell("You begin to resurrect " + dead.Title() + ". Stay close.")
	dead.Tell(helper.Title() + " begins to resurrect you.")
	return m.check(helper, dead)
}

func (m *Rules) finish(e game.Entity, args game.Args) error {
	helper := game.Actor{Entity: e}
	thing, found := e.Zone().Find(game.ID(args.At(0).Int()))
	dead := game.Actor{Entity: thing}
	if !found || !m.combat.Dead(dead) || helper.Away() {
		return nil
	}
	// A timer has no player to refuse, so the reason is told by hand.
	if reason, refused := e.Zone().Try(func() error { return m.raise(helper, dead) }); refused {
		helper.Tell(fmt.Sprintf("%s stays dead. %s", dead.Title(), reason))
	}
	return nil
}

func (m *Rules) raise(helper, dead game.Actor) error {
	err := m.check(helper, dead)
	for _, cost := range m.cfg.Costs {
		err = cmp.Or(err, helper.Take(cost.Key, cost.Value))
	}
	if err = cmp.Or(err, m.combat.Revive(dead)); err != nil {
		return err
	}
	_, full := dead.Health()
	dead.SetHealth(max(full*m.cfg.Health/100, 1))
	helper.Tell("You have resurrected " + dead.Title() + ".")
	dead.Tell(helper.Title() + " has resurrected you.")
	for _, f := range m.onResurrect {
		if err := f(helper, dead); err != nil {
			return err
		}
	}
	return nil
}
