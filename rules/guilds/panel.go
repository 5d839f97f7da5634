package guilds

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/band"
	"github.com/holm-engine/holm/rules/internal/post"
)

// draw takes the page, and the id of the member who is picked out.
func (g *Rules) draw(f game.Form) {
	a, page := f.Actor(), f.Args().At(0)
	if !g.band.In(a) {
		f.Text("You are in no guild. Ask a member to invite you, or found your own.")
		for _, c := range g.cfg.Cost {
			f.Icon(c.Key, c.Value, c.Key.Title()+" to found one")
		}
		f.Field("Name a new guild", "found")
		return
	}
	roll := g.band.Roll(a)
	f.Title(g.Name(a))
	if i := roll.Index(game.ID(f.Args().At(1).Int())); i >= 0 {
		g.drawMember(f, roll, roll.Members[i])
		f.Button("Back", "turn", page)
		return
	}
	if roll.Notice != "" {
		f.Text(roll.Notice)
	}
	f.Heading(fmt.Sprintf("Members: %d of %d", len(roll.Members), g.cfg.Size))
	order := func(m band.Member) int {
		if m.Online {
			return g.band.Rank(roll, m) - maxRanks
		}
		return g.band.Rank(roll, m)
	}
	members := slices.SortedStableFunc(slices.Values(roll.Members), func(a, b band.Member) int { return cmp.Compare(order(a), order(b)) })
	post.Page(f, members, 6, page.Int(), "turn", func(m band.Member) {
		f.Button(g.label(roll, m), "turn", game.Int(page.Int()), game.Int(int64(m.ID)))
	})
	if g.band.May(roll, a.ID(), band.Invite) {
		f.Field("Invite by name", "invite")
	}
	f.Field("Say to the guild (/g)", "say")
	f.Button("Manage or leave", "turn", game.Int(page.Int()), game.Int(int64(a.ID())))
}

func (g *Rules) label(roll band.Roll, m band.Member) string {
	label := m.Name + ", " + g.band.Ranks[g.band.Rank(roll, m)].Name
	if !m.Online {
		label += " (away)"
	}
	return label
}

func (g *Rules) drawMember(f game.Form, roll band.Roll, m band.Member) {
	me, name := f.Actor().ID(), game.Text(m.Name)
	f.Heading(g.label(roll, m))
	if g.band.Over(roll, me, band.Promote, m) {
		f.Row(func() {
			f.Button("Promote", "promote", name)
			f.Button("Demote", "demote", name)
		})
	}
	if g.band.Over(roll, me, band.Kick, m) {
		f.Button("Remove from the guild", "kick", name)
	}
	if m.ID != me {
		if me == roll.Leader {
			f.Button("Hand over the guild", "lead", name)
		}
		return
	}
	if g.band.May(roll, me, band.Notice) {
		f.Field("New notice", "notice")
	}
	f.Button("Leave the guild", "leave")
	if me == roll.Leader {
		f.Button("Disband the guild for good", "disband")
	}
}
