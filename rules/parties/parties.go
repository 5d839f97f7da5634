// Package parties lets players band together for a while: they share credit for kills,
// cannot hurt one another, and have a chat channel that reaches every zone.
package parties

import (
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/band"
	"github.com/holm-engine/holm/rules/internal/needs"
	"github.com/holm-engine/holm/rules/people"
)

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "parties", Register: func(r *game.Registry) { From(r) }}

type settings struct {
	Size          int  `min:"2" max:"12" doc:"How many players a party can have."`
	ShareWithin   int  `min:"0" max:"1000" doc:"How near the killer a member must be to share the credit."`
	MembersInvite bool `doc:"Whether every member may invite, and not only the leader."`
}

// Rules are the pack's calls.
type Rules struct {
	cfg         settings
	band        *band.Kind
	window, hud game.Panel
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "parties", build) }

func build(r *game.Registry) *Rules {
	people.From(r)
	p := &Rules{cfg: game.Settings(r, "parties", settings{Size: 5, ShareWithin: 16})}
	ranks := []band.Rank{{Name: "Leader"}, {Name: "Member"}}
	if p.cfg.MembersInvite {
		ranks[1].May = []string{band.Invite}
	}
	p.band = band.New(r, band.Config{
		Pack: "parties", Noun: "party", Channel: "Party", Size: p.cfg.Size, Ranks: ranks, Casual: true,
		Invited: func(a game.Actor) { a.Show(p.window, game.Entity{}) },
		Settled: func(a game.Actor, in bool) error {
			if in {
				a.Show(p.hud, game.Entity{})
			}
			return nil
		},
	})
	p.window = p.band.Window(r, "parties.party", "p", p.band.Orders(), p.drawWindow)
	p.hud = r.Panel("parties.hud", game.PanelConfig{Anchor: game.TopLeft, Draw: p.drawHUD})
	r.OnChange(func(a game.Actor) error {
		if a.Showing(p.hud) && !p.band.In(a) {
			a.Hide(p.hud)
		}
		return nil
	})
	if needs.Combat(r) {
		fights := combat.From(r)
		fights.ShareCredit(p.Near)
		fights.Protect(func(attacker, victim game.Actor) bool {
			return attacker.ID() != victim.ID() && p.Together(attacker, victim)
		})
	}
	return p
}

// Key returns a word that stands for a player's party, or "" if they are in none. It can be a private copy's key.
func (p *Rules) Key(player game.Actor) string { return p.band.Seat(player).ID }

// Together reports whether two players are in one party.
func (p *Rules) Together(one, other game.Actor) bool { return p.band.Together(one, other) }

// Members returns the names of all in a player's party, wherever they are.
func (p *Rules) Members(player game.Actor) []string {
	var names []string
	for _, m := range p.band.Roll(player).Members {
		names = append(names, m.Name)
	}
	return names
}

// Leads reports whether a player leads a party.
func (p *Rules) Leads(player game.Actor) bool { return p.band.Roll(player).Leader == player.ID() }

// Near returns the other members of a player's party who are near enough to share credit.
func (p *Rules) Near(player game.Actor) []game.Actor {
	var near []game.Actor
	for _, m := range p.band.Roll(player).Members {
		if other, ok := p.find(player, m); ok && m.ID != player.ID() && !other.Hidden() && player.Distance(other.Place()) <= p.cfg.ShareWithin {
			near = append(near, other)
		}
	}
	return near
}

// find returns a member who is in the player's zone.
func (p *Rules) find(player game.Actor, m band.Member) (game.Actor, bool) {
	e, ok := player.Zone().Find(m.ID)
	other := game.Actor{Entity: e}
	return other, ok && p.Together(player, other)
}

// Invite has a player invite the one of that name, and start a party if need be.
func (p *Rules) Invite(player game.Actor, name string) error { return p.band.Invite(player, name) }

// Leave takes a player out of their party.
func (p *Rules) Leave(player game.Actor) error { return p.band.Leave(player) }

func (p *Rules) drawMember(f game.Form, m band.Member, label string) {
	switch other, here := p.find(f.Actor(), m); {
	case here:
		now, full := other.Health()
		f.Bar(label, now, full)
	case m.Online:
		f.Text(label + " (elsewhere)")
	default:
		f.Text(label + " (away)")
	}
}

func (p *Rules) drawHUD(f game.Form) error {
	for _, m := range p.band.Roll(f.Actor()).Members {
		if m.ID != f.Actor().ID() {
			p.drawMember(f, m, m.Name)
		}
	}
	return nil
}

func (p *Rules) drawWindow(f game.Form) {
	a := f.Actor()
	roll := p.band.Roll(a)
	if !p.band.In(a) {
		f.Text("A party shares its kills and has its own chat. Invite someone to start one.")
		f.Field("Invite by name", "invite")
		return
	}
	for _, m := range roll.Members {
		switch {
		case m.ID == roll.Leader:
			p.drawMember(f, m, m.Name+", leader")
		case roll.Leader == a.ID():
			f.Row(func() {
				p.drawMember(f, m, m.Name)
				f.Button("Make leader", "lead", game.Text(m.Name))
				f.Button("Remove", "kick", game.Text(m.Name))
			})
		default:
			p.drawMember(f, m, m.Name)
		}
	}
	if p.band.May(roll, a.ID(), band.Invite) && len(roll.Members) < p.cfg.Size {
		f.Field("Invite by name", "invite")
	}
	f.Field("Say to the party (/p)", "say")
	f.Button("Leave the party", "leave")
}
