package band

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/post"
)

// Draw draws the window of a band that is founded, with what more adds for its members. The
// panel's arguments are the page, and the id of the member who is picked out.
func (k *Kind) Draw(f game.Form, short string, more func(Roll)) {
	a, page := f.Actor(), f.Args().At(0)
	if !k.In(a) {
		f.Text("You are in no " + k.Noun + ". Ask a member to invite you, or found your own.")
		for _, c := range k.Cost {
			f.Icon(c.Key, c.Value, c.Key.Title()+" to found one")
		}
		f.Field("Name a new "+k.Noun, "found")
		return
	}
	roll := k.Roll(a)
	f.Title(roll.Name)
	if i := roll.Index(game.ID(f.Args().At(1).Int())); i >= 0 {
		k.drawMember(f, roll, roll.Members[i])
		f.Button("Back", "turn", page)
		return
	}
	if roll.Notice != "" {
		f.Text(roll.Notice)
	}
	if more != nil {
		more(roll)
	}
	f.Heading(fmt.Sprintf("Members: %d of %d", len(roll.Members), k.Size))
	order := func(m Member) int {
		if m.Online {
			return k.Rank(roll, m) - maxRanks
		}
		return k.Rank(roll, m)
	}
	members := slices.SortedStableFunc(slices.Values(roll.Members), func(a, b Member) int { return cmp.Compare(order(a), order(b)) })
	post.Page(f, members, 6, page.Int(), "turn", func(m Member) {
		f.Button(k.label(roll, m), "turn", game.Int(page.Int()), game.Int(int64(m.ID)))
	})
	if k.May(roll, a.ID(), Invite) {
		f.Field("Invite by name", "invite")
	}
	f.Field("Say to the "+k.Noun+" (/"+short+")", "say")
	f.Button("Manage or leave", "turn", game.Int(page.Int()), game.Int(int64(a.ID())))
}

func (k *Kind) label(roll Roll, m Member) string {
	label := m.Name + ", " + k.Ranks[k.Rank(roll, m)].Name
	if !m.Online {
		label += " (away)"
	}
	return label
}

func (k *Kind) drawMember(f game.Form, roll Roll, m Member) {
	me, name := f.Actor().ID(), game.Text(m.Name)
	f.Heading(k.label(roll, m))
	if k.Over(roll, me, Promote, m) {
		f.Row(func() {
			f.Button("Promote", "promote", name)
			f.Button("Demote", "demote", name)
		})
	}
	if k.Over(roll, me, Kick, m) {
		f.Button("Remove from the "+k.Noun, "kick", name)
	}
	if m.ID != me {
		if me == roll.Leader {
			f.Button("Hand over the "+k.Noun, "lead", name)
		}
		return
	}
	if k.May(roll, me, Notice) {
		f.Field("New notice", "notice")
	}
	f.Button("Leave the "+k.Noun, "leave")
	if me == roll.Leader {
		f.Button("Disband the "+k.Noun+" for good", "disband")
	}
}
