package play

import (
	"context"
	"errors"
	"strings"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/lobby"
)

const claimHelp = "If you had a character before this game moved here, whoever runs it can give you a code."

// claim is the screen that takes over an imported character with a one-use code.
type claim struct {
	from       *characters
	code, name ui.Field
	// renaming says that the character cannot keep its name.
	renaming bool
	problem  string
	busy     bool
}

func newClaim(a *app, from *characters) *claim {
	s := &claim{
		from: from,
		code: ui.Field{ID: "code", Label: "Claim code", Limit: nameLimit},
		name: ui.Field{ID: "rename", Label: "New name", Limit: nameLimit},
	}
	a.focus = s.code.ID
	return s
}

func (s *claim) frame(a *app) {
	a.begin()
	c, t, fields := a.ui, &a.ui.Theme, []*ui.Field{&s.code}
	if s.renaming {
		fields = append(fields, &s.name)
	}
	head, help := t.Heading().LineHeight()+t.Gap, c.ParagraphHeight(cardInside(c), claimHelp, t.Small())+t.Gap
	r := a.card(head + help + float64(len(fields))*labelledHeight(t) + problemHeight(c, s.problem) + t.Gap + t.Row)
	c.Text("Claim a character", r.CutTop(head).Move(0, -t.Gap/2), t.Heading().In(t.Text))
	c.Paragraph(&r, claimHelp, t.Small())
	r.CutTop(t.Gap)
	entered := false
	for _, f := range fields {
		entered = labelled(c, &r, f) || entered
	}
	drawProblem(c, &r, s.problem)
	r = r.CutBottom(t.Row)
	if s.busy {
		c.Text("One moment…", r, t.Body().In(t.Muted).Aligned(gfx.Center))
		return
	}
	if c.Button(r.CutLeft((r.W-t.Gap)/2), ui.Button{ID: "redeem", Label: "Claim", Primary: true}) || entered {
		s.submit(a)
	}
	r.CutLeft(t.Gap)
	if c.Button(r, ui.Button{ID: "back", Label: "Back"}) || back(c) {
		a.screen = s.from
	}
}

func (s *claim) submit(a *app) {
	code, name, token := strings.TrimSpace(s.code.Text()), strings.TrimSpace(s.name.Text()), s.from.entry.Token
	s.busy, s.problem = true, ""
	a.background(func(ctx context.Context) func() {
		entry, err := a.Server.Claim(ctx, token, code, name)
		return func() {
			if s.busy = false; err == nil {
				a.screen = newCharacters(entry, "")
				return
			}
			s.problem = err.Error()
			a.announce(s.problem)
			if failure, ok := errors.AsType[*lobby.Failure](err); ok && failure.Code == lobby.CodeNameNeeded {
				s.renaming, a.focus = true, s.name.ID
			}
		}
	})
}

func (s *claim) describe(status *Status) {
	status.Screen, status.Message = "claim", s.problem
	status.noteTyping(&s.code, &s.name)
}
