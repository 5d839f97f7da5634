package play

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/lobby"
)

// characters is the screen that picks one of an account's characters, or makes one.
type characters struct {
	entry   lobby.Entry
	making  bool
	loading bool
	name    ui.Field
	look    int
	scroll  ui.Scroll
	// linksAt is the room below the card's foot.
	linksAt gfx.Rect
	// focus is where the focus goes when the next card is first drawn.
	focus   string
	problem string
	busy    bool
}

func newCharacters(entry lobby.Entry, account string) *characters {
	s := &characters{entry: entry, name: ui.Field{ID: "character", Label: "Character name", Limit: nameLimit}}
	if len(entry.Characters) == 0 {
		s.name.SetText(account)
	}
	s.turnTo(len(entry.Characters) == 0)
	return s
}

// startAnew follows the end of a character. It leads to making another, by way of the login if the account's token is gone.
func startAnew(a *app, why string) screen {
	l, bearer := newLogin(a, why), a.bearer
	if l.busy = bearer != ""; !l.busy {
		return l
	}
	a.background(func(ctx context.Context) func() {
		entry, err := a.Server.Ticket(ctx, bearer)
		return func() {
			if l.busy = false; err == nil {
				s := newCharacters(entry, "")
				s.turnTo(true)
				a.screen = s
			}
		}
	})
	return l
}

func (s *characters) turnTo(making bool) {
	s.making, s.problem, s.scroll, s.focus = making, "", ui.Scroll{}, "character/0"
	if making {
		s.focus = s.name.ID
	}
}

func (s *characters) frame(a *app) {
	a.begin()
	a.bearer = s.entry.Token
	art := a.library.art()
	if s.loading = art == nil; s.loading {
		if a.library.wait(a) {
			a.screen = newLogin(a, "")
		}
		return
	}
	if s.focus != "" {
		a.ui.Focus, s.focus = s.focus, ""
	}
	if s.making {
		s.design(a, art)
	} else {
		s.pick(a, art)
	}
	s.drawLinks(a, s.linksAt)
}

// list lays out a card with a heading, scrolling content, and a foot of a height, which it returns.
func (s *characters) list(a *app, heading string, content, foot float64, draw func(gfx.Rect)) gfx.Rect {
	c, t := a.ui, &a.ui.Theme
	head := t.Heading().LineHeight() + t.Gap
	link := linkHeight(t)
	r := a.card(min(head+content+t.Gap+foot+link, c.Bounds.H-2*t.Pad-t.Gap))
	s.linksAt = r.CutBottom(link).Move(0, t.Gap)
	c.Text(heading, r.CutTop(head).Move(0, -t.Gap/2), t.Heading().In(t.Text))
	bottom := r.CutBottom(foot)
	r.CutBottom(t.Gap)
	c.Scroll(r, content, &s.scroll, draw)
	return bottom
}

func (s *characters) pick(a *app, art *render.Art) {
	const row = 64
	c, t := a.ui, &a.ui.Theme
	r := s.list(a, "Choose a character", float64(len(s.entry.Characters))*(row+t.Gap), t.Row, func(r gfx.Rect) {
		for i, who := range s.entry.Characters {
			line := r.CutTop(row)
			r.CutTop(t.Gap)
			sense := c.Sense(fmt.Sprint("character/", i), line)
			c.Face(line, sense, t.Raised)
			look := lookNamed(art.Catalog, who.Look)
			art.Portrait(c.Canvas, model(a, look, sense.Hovered || sense.Focused), line.CutLeft(row).Inset(4))
			c.Text("Play", line.CutRight(56), t.Strong().In(t.Accent))
			c.Text(who.Name, line.Move(0, -9), t.Strong())
			c.Text(look.Title, line.Move(0, 11), t.Small())
			if sense.Clicked {
				a.screen = newWorld(a.Server.Enter(s.entry, who.ID))
			}
		}
	})
	if c.Button(r.CutLeft((r.W-t.Gap)/2), ui.Button{ID: "new", Label: "New character"}) {
		s.turnTo(true)
	}
	r.CutLeft(t.Gap)
	if c.Button(r, ui.Button{ID: "back", Label: "Log out"}) || back(c) {
		a.screen = newLogin(a, "")
	}
}

// lookNamed returns a prototype to draw, even if the game has lost the one named.
func lookNamed(c *catalog.Catalog, name string) *catalog.Proto {
	for i := range c.Protos {
		if p := &c.Protos[i]; p.Name == name && p.Kind == catalog.Creature {
			return p
		}
	}
	return &catalog.Proto{Name: name, Kind: catalog.Creature, States: make([]catalog.State, 1)}
}

// model poses a look. A lively one walks on the spot, and turns to show every side.
func model(a *app, look *catalog.Proto, lively bool) render.Piece {
	p := render.Piece{Proto: look, State: &look.States[0], Facing: grid.Down, Walking: lively}
	if seconds := a.clock().Seconds(); lively {
		p.Phase = math.Mod(seconds*1.8, 1)
		p.Facing = [...]grid.Dir{grid.Down, grid.Down, grid.Left, grid.Up, grid.Right}[int(seconds)%5]
	}
	return p
}

func (s *characters) design(a *app, art *render.Art) {
	const tall = 108
	c, t, looks := a.ui, &a.ui.Theme, art.Catalog.Looks
	columns := max(1, min(4, len(looks)))
	height := float64((len(looks)+columns-1)/columns)*(tall+t.Gap) - t.Gap
	foot := labelledHeight(t) + t.Row + t.Gap + problemHeight(c, s.problem)
	r := s.list(a, "Make a character", max(0, height), foot, func(r gfx.Rect) {
		wide := (r.W + t.Gap) / float64(columns)
		for i, index := range looks {
			s.offer(a, art, i, &art.Catalog.Protos[index], gfx.R(r.X+float64(i%columns)*wide, r.Y+float64(i/columns)*(tall+t.Gap), wide-t.Gap, tall))
		}
	})
	entered := labelled(c, &r, &s.name)
	drawProblem(c, &r, s.problem)
	r = r.CutBottom(t.Row)
	if s.busy {
		c.Text("One moment…", r, t.Body().In(t.Muted).Aligned(gfx.Center))
		return
	}
	if c.Button(r.CutLeft((r.W-t.Gap)/2), ui.Button{ID: "create", Label: "Play", Primary: true}) || entered {
		s.create(a, art.Catalog)
	}
	r.CutLeft(t.Gap)
	if c.Button(r, ui.Button{ID: "back", Label: "Back"}) || back(c) {
		if s.turnTo(false); len(s.entry.Characters) == 0 {
			a.screen = newLogin(a, "")
		}
	}
}

func (s *characters) offer(a *app, art *render.Art, i int, look *catalog.Proto, r gfx.Rect) {
	c, t := a.ui, &a.ui.Theme
	sense := c.Sense(fmt.Sprint("look/", i), r)
	if sense.Clicked {
		s.look = i
	}
	c.Face(r, sense, t.Raised)
	caption := t.Small().Aligned(gfx.Center)
	if i == s.look {
		c.Stroke(r, t.Radius, 2, t.Accent)
		caption.Color = t.Accent
	}
	c.Text(look.Title, r.CutBottom(26).Move(0, -2), caption)
	art.Portrait(c.Canvas, model(a, look, i == s.look), r.Inset(4))
}

func (s *characters) create(a *app, c *catalog.Catalog) {
	name, look, token := strings.TrimSpace(s.name.Text()), "", s.entry.Token
	if s.look < len(c.Looks) {
		look = c.Protos[c.Looks[s.look]].Name
	}
	s.busy, s.problem = true, ""
	a.background(func(ctx context.Context) func() {
		entry, err := a.Server.NewCharacter(ctx, token, name, look)
		return func() {
			if s.busy = false; err != nil {
				s.problem = err.Error()
				a.announce(s.problem)
			} else if n := len(entry.Characters); n > 0 {
				a.screen = newWorld(a.Server.Enter(entry, entry.Characters[n-1].ID))
			}
		}
	})
}

func (s *characters) describe(status *Status) {
	status.Screen, status.Message = "pick", s.problem
	switch {
	case s.loading:
		status.Screen = "loading"
	case s.making:
		status.Screen = "make"
	}
	status.noteTyping(&s.name)
}
