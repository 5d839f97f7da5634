package play

import (
	"context"
	"strings"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
)

// A form is a card of fields that makes one call to the lobby.
type form struct {
	// name is that of the screen, as [Status] has it.
	name, heading, help string
	fields              []*ui.Field
	button              ui.Button
	// send runs off the frame, with the text of each field. What it returns runs in a frame, also after an error.
	send func(ctx context.Context, texts []string) (then func(), err error)
	from screen

	problem string
	busy    bool
}

func textField(id, label string) *ui.Field { return &ui.Field{ID: id, Label: label, Limit: nameLimit} }

func passwordField(id, label, autofill string) *ui.Field {
	return &ui.Field{ID: id, Label: label, Autofill: autofill, Secret: true, Limit: passwordLimit}
}

// open shows the form, from which Back leads to the screen that is shown now.
func (f *form) open(a *app) {
	f.from, a.screen, a.focus = a.screen, f, f.fields[0].ID
	f.button.Primary = true
}

// headedCard draws a card with a heading and a paragraph, and returns the room of a height below them.
func (a *app) headedCard(heading, help string, height float64) gfx.Rect {
	c, t := a.ui, &a.ui.Theme
	head := t.Heading().LineHeight() + t.Gap
	r := a.card(head + c.ParagraphHeight(cardInside(c), help, t.Small()) + t.Gap + height)
	c.Text(heading, r.CutTop(head).Move(0, -t.Gap/2), t.Heading().In(t.Text))
	c.Paragraph(&r, help, t.Small())
	r.CutTop(t.Gap)
	return r
}

func (f *form) frame(a *app) {
	a.begin()
	c, t := a.ui, &a.ui.Theme
	r := a.headedCard(f.heading, f.help, float64(len(f.fields))*labelledHeight(t)+problemHeight(c, f.problem)+t.Gap+t.Row)
	entered := false
	for i, field := range f.fields {
		if enter := labelled(c, &r, field); enter && i+1 < len(f.fields) {
			a.focus = f.fields[i+1].ID
		} else if enter {
			entered = true
		}
	}
	drawProblem(c, &r, f.problem)
	r = r.CutBottom(t.Row)
	if f.busy {
		c.Text("One moment…", r, t.Body().In(t.Muted).Aligned(gfx.Center))
		return
	}
	if c.Button(r.CutLeft((r.W-t.Gap)/2), f.button) || entered {
		f.submit(a)
	}
	r.CutLeft(t.Gap)
	if c.Button(r, ui.Button{ID: "back", Label: "Back"}) || back(c) {
		a.screen = f.from
	}
}

func (f *form) submit(a *app) {
	var texts []string
	for _, field := range f.fields {
		if text := field.Text(); field.Secret {
			texts = append(texts, text)
		} else {
			texts = append(texts, strings.TrimSpace(text))
		}
	}
	f.busy, f.problem = true, ""
	a.background(func(ctx context.Context) func() {
		then, err := f.send(ctx, texts)
		return func() {
			if f.busy = false; err != nil {
				f.problem = err.Error()
				a.announce(f.problem)
			}
			if then != nil {
				then()
			}
		}
	})
}

func (f *form) describe(status *Status) {
	status.Screen, status.Message = f.name, f.problem
	status.noteTyping(f.fields...)
}

func linkHeight(t *ui.Theme) float64 { return t.Small().LineHeight() + t.Gap }

// drawLink draws a lesser choice at the foot of a card, and reports whether it was taken.
func drawLink(c *ui.Context, r gfx.Rect, id, label string) bool {
	sense := c.Sense(id, r)
	c.Face(r, sense, 0)
	c.Text(label, r, c.Theme.Small().In(c.Theme.Link).Aligned(gfx.Center))
	return sense.Clicked
}
