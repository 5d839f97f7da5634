package play

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/client/edit"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
)

// Status is what the client shows, as data for tests and assistive tools. It holds no secret.
type Status struct {
	// Screen is login, pick, make, account, loading, world, editor, or the name of a form such as claim.
	Screen string `json:"screen"`
	// Message is the error or the banner being shown.
	Message string `json:"message,omitempty"`
	// Controls are what can be pressed, in CSS pixels, by name. Focus names the one that takes keys.
	Controls map[string]gfx.Rect `json:"controls"`
	Focus    string              `json:"focus,omitempty"`
	// Typed is how many letters the focused field holds.
	Typed int `json:"typed,omitempty"`

	Name   string    `json:"name,omitempty"`
	Zone   string    `json:"zone,omitempty"`
	Cell   grid.Cell `json:"cell"`
	Facing string    `json:"facing,omitempty"`
	// Settled says that the player stands still, and that the server has answered every command.
	Settled bool `json:"settled,omitempty"`
	// Spot is where the player's cell is drawn, in CSS pixels.
	Spot gfx.Rect `json:"spot"`
	// Action is what using the faced thing does.
	Action string `json:"action,omitempty"`
	// Preview is set while the game has the player pick a cell.
	Preview *Preview `json:"preview,omitempty"`
	// Order is what the player's ship is doing, and Docked the name of its station. Actions are the buttons of that and of the target.
	Order   string               `json:"order,omitempty"`
	Docked  string               `json:"docked,omitempty"`
	Actions []Widget             `json:"actions,omitempty"`
	Items   []HeldItem           `json:"items,omitempty"`
	Skills  map[string]uint64    `json:"skills,omitempty"`
	Players map[string]grid.Cell `json:"players,omitempty"`
	// Dialogue is the open page's text and then its choices.
	Dialogue []string `json:"dialogue,omitempty"`
	// Panels are the game's own windows and parts of the HUD, by name.
	Panels map[string][]Widget `json:"panels,omitempty"`
	// Health is what the player has, out of FullHealth.
	Health     uint32 `json:"health,omitempty"`
	FullHealth uint32 `json:"fullHealth,omitempty"`
	// InView counts the actors on the screen, and Actors lists the nearest of them but the player.
	// In space they are contacts of any kind, Actors includes those off the screen, and cells are units.
	InView int     `json:"inView,omitempty"`
	Actors []Actor `json:"actors,omitempty"`
	// Floats are the words that are rising, and Effects is how many sprites are playing.
	Floats  []string `json:"floats,omitempty"`
	Effects int      `json:"effects,omitempty"`
	// Tip is the tooltip's lines, and Options what the open list of actions or panels offers.
	Tip     []string `json:"tip,omitempty"`
	Options []Widget `json:"options,omitempty"`
	// Log is the end of the chat log, notices included.
	Log []string `json:"log,omitempty"`

	Editor *edit.Status `json:"editor,omitempty"`
}

// A HeldItem is one stack in the bag, or something worn.
type HeldItem struct {
	Slot  int    `json:"slot"`
	Name  string `json:"name"`
	Count uint32 `json:"count"`
}

// A Widget is one part of a panel.
type Widget struct {
	Text string `json:"text"`
	// Control is the name in [Status.Controls] of one that can be pressed.
	Control string `json:"control,omitempty"`
	// Value is a slot's count or a bar's filling, and Wait the milliseconds until a slot is ready.
	Value uint64 `json:"value,omitempty"`
	Wait  int64  `json:"wait,omitempty"`
}

// An Actor is a creature or another player on the screen.
type Actor struct {
	Name string    `json:"name"`
	Cell grid.Cell `json:"cell"`
	// Spot bounds its picture, in CSS pixels.
	Spot gfx.Rect `json:"spot"`
	// Wound is the hundredths of its health that it lacks, and Bar says that a bar shows this.
	Wound  int  `json:"wound,omitempty"`
	Bar    bool `json:"bar,omitempty"`
	Target bool `json:"target,omitempty"`
	// Control is the name of its row in the list of contacts, while that shows.
	Control string `json:"control,omitempty"`
}

// drawn is what the last frame showed that the world's model does not tell.
type drawn struct {
	scene   *render.Scene
	spot    gfx.Rect
	bars    []uint32
	floats  []string
	effects int
	tip     ui.Tip
	preview *Preview
}

// A status holds this much of the log, and this many actors.
const statusLines, statusActors = 20, 32

func (a *app) status(shown screen) Status {
	s := Status{Focus: a.ui.Focus, Controls: map[string]gfx.Rect{}}
	for _, k := range a.ui.Controls() {
		s.Controls[k.ID] = k.Rect.Mul(a.ui.Scale / a.scale)
	}
	shown.describe(&s)
	if s.Screen == "loading" && a.library.problem != "" {
		s.Message = a.library.problem
	}
	s.Spot = s.Spot.Mul(1 / a.scale)
	for i := range s.Actors {
		s.Actors[i].Spot = s.Actors[i].Spot.Mul(1 / a.scale)
	}
	return s
}

func (s *Status) noteTyping(fields ...*ui.Field) {
	for _, f := range fields {
		if f.ID == s.Focus {
			s.Typed = utf8.RuneCountInString(f.Text())
		}
	}
}

func (s *world) describe(status *Status) {
	status.Screen, status.Message = "loading", s.banner
	if !s.showing {
		return
	}
	status.Screen, status.Spot = "world", s.drawn.spot
	status.noteTyping(&s.chat.field)
	lines := s.chat.tabs.shown.lines
	for _, line := range lines[max(0, len(lines)-statusLines):] {
		status.Log = append(status.Log, line.whole)
	}
	status.Panels = map[string][]Widget{}
	for _, p := range s.desk.panes {
		status.Panels[p.Name] = []Widget{}
		for _, c := range p.sheet.cells {
			status.Panels[p.Name] = append(status.Panels[p.Name], Widget{c.Text, c.id, c.Value, waitOf(c.Widget, s.seen).Milliseconds()})
			if f := p.fields[c.id]; f != nil {
				status.noteTyping(f)
			}
		}
	}
	status.Floats, status.Effects = slices.Clone(s.drawn.floats), s.drawn.effects
	tip := s.drawn.tip
	status.Tip = strings.FieldsFunc(tip.Title+"\n"+tip.Facts+"\n"+tip.Note, func(r rune) bool { return r == '\n' })
	for i, o := range s.popup.options {
		status.Options = append(status.Options, Widget{Text: o.label, Control: optionID(i)})
	}
	s.session.With(func(w *remote.World) {
		status.noteWorld(w)
		s.stage.describe(w, &s.drawn, status)
	})
}

func (s *Status) noteWorld(w *remote.World) {
	s.Name, s.Zone = w.Name(), w.Zone().Name
	s.Health, s.FullHealth = w.Health().Now, w.Health().Max
	for _, item := range w.Items() {
		s.Items = append(s.Items, HeldItem{item.Slot, item.Proto.Name, item.Count})
	}
	s.Skills, s.Players = map[string]uint64{}, map[string]grid.Cell{}
	for _, skill := range w.Skills() {
		s.Skills[skill.Def.Name] = skill.XP
	}
	if page := w.Page(); page != nil {
		s.Dialogue = append([]string{page.Text}, page.Choices...)
	}
}

func (l *land) describe(w *remote.World, d *drawn, s *Status) {
	cell, facing, known := w.Position()
	s.Cell, s.Facing, s.Preview = cell, facing.String(), d.preview
	if me := w.Body(w.You()); known && me != nil {
		s.Settled = !w.Busy() && w.Pending() == 0 && !me.Pose(w.Now()).Walking && !l.follower.Gliding()
	}
	if thing := w.Faced(); thing != nil {
		s.Action = action(thing)
	}
	for thing, body := range w.Actors() {
		if thing.Named && thing.Ref != w.You() {
			s.Players[thing.Name] = body.Cell
		}
	}
	target := w.Target()
	for _, p := range d.scene.Shown() {
		thing, body := w.Thing(p.ID), w.Body(p.ID)
		if thing == nil || body == nil {
			continue
		}
		if s.InView++; !p.Hero {
			s.Actors = append(s.Actors, Actor{thing.Name, body.Cell, p.Body, body.Wound, slices.Contains(d.bars, p.ID), thing == target, ""})
		}
	}
	slices.SortFunc(s.Actors, func(a, b Actor) int {
		return cmp.Compare(grid.Four.Distance(s.Cell, a.Cell), grid.Four.Distance(s.Cell, b.Cell))
	})
	s.Actors = s.Actors[:min(len(s.Actors), statusActors)]
}
