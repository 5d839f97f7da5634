// Package possession lets players take direct control of their folk, and return.
package possession

import (
	"strings"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/folk"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
)

// Pack turns possession on.
//
//holm:go
var Pack = game.Pack{Name: "possession", Register: func(r *game.Registry) { From(r) }}

// Rules are the pack's calls.
type Rules struct {
	folk   *folk.Rules
	combat *combat.Rules
	dir    *directory.Directory
	hud    game.Panel
	// review runs on a possessed person, since a town can take a right away without changing either actor.
	review game.Timer
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "possession", build) }

func build(r *game.Registry) *Rules {
	p := &Rules{folk: folk.From(r), combat: combat.From(r), dir: directory.From(r)}
	p.review = r.SoftTimer("possession.review", func(e game.Entity, _ game.Args) error { return p.follow(game.Actor{Entity: e}) })
	p.hud = r.Panel("possession.hud", game.PanelConfig{
		Anchor: game.Top, Draw: drawHUD,
		Actions: map[string]func(game.Press) error{"return": func(press game.Press) error { return p.Enter(press.Actor(), 0) }},
	})
	r.OnPossess(p.allow)
	r.OnChange(p.follow)
	r.Action("possession.possess", game.ActionConfig{
		Label: "Possess",
		Offered: func(a game.Actor, thing game.Entity) bool {
			npc, ok := thing.Actor()
			return ok && a.Played() && !npc.Played() && (npc.ID() == goods.Behind(a).ID() || p.allow(goods.Behind(a), npc) == nil)
		},
		Run: func(a game.Actor, npc game.Entity) error { return p.Enter(a, npc.ID()) },
	})
	p.folk.AddButton("Possess", p.Enter)
	r.Command("possess", p.enterByName)
	r.Command("return", func(a game.Actor, _ string) error { return p.Enter(a, 0) })
	return p
}

// Enter moves the player who steers an actor to one of their folk, or back to their character if npc is 0 or its id.
func (p *Rules) Enter(steered game.Actor, npc game.ID) error {
	player := goods.Behind(steered)
	switch {
	case !steered.Played():
		return game.Refuse("Only a player at the keyboard can do that.")
	case npc == steered.ID() || npc == 0 && steered.IsPlayer():
		return post.Refusef("You are %s already.", steered.Title())
	case npc == 0 || npc == player.ID():
		player.Unpossess()
		return nil
	}
	if err := p.dir.Throttle(player); err != nil {
		return err
	}
	return player.Possess(npc)
}

func (p *Rules) enterByName(a game.Actor, name string) error {
	var known []string
	for _, one := range p.folk.List(goods.Behind(a)) {
		if known = append(known, one.Name); game.NameKey(one.Name) == game.NameKey(name) {
			return p.Enter(a, one.ID)
		}
	}
	if len(known) == 0 {
		return game.Refuse("You have no folk.")
	}
	return post.Refusef("Name one of your folk: %s.", strings.Join(known, ", "))
}

func (p *Rules) allow(player, npc game.Actor) error {
	switch {
	case !p.folk.MayCommand(player, npc):
		return post.Refusef("%s does not serve you.", npc.Title())
	case p.combat.Dead(npc):
		return post.Refusef("%s is dead.", npc.Title())
	case p.combat.Dead(player):
		return game.Refuse("You are dead.")
	}
	return nil
}

// follow keeps the HUD on a possessed person, and ends a possession that could no longer begin.
func (p *Rules) follow(a game.Actor) error {
	npc := goods.Steered(a)
	player, possessed := npc.Possessor()
	if !possessed {
		npc.Hide(p.hud)
		return nil
	}
	if err := p.allow(player, npc); err != nil {
		player.Unpossess()
		npc.Tell(err.Error())
		return nil
	}
	if !npc.Showing(p.hud) {
		npc.Show(p.hud, game.Entity{})
	}
	if _, running := npc.Remaining(p.review); !running {
		npc.After(time.Second, p.review)
	}
	return nil
}

func drawHUD(f game.Form) error {
	player, possessed := f.Actor().Possessor()
	if !possessed {
		return goods.ErrClose
	}
	health, full := player.Health()
	f.Row(func() {
		f.Heading("You are " + f.Actor().Title())
		f.Button("Return to "+player.Title(), "return")
	})
	if health < full {
		f.Bar(player.Title()+"'s health", health, full)
	}
	return nil
}
