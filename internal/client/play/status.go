package play

import (
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
)

// Status is what the client shows, as data for tests and assistive tools. It holds no secret.
type Status struct {
	// Screen is login, pick, make, claim, loading or world.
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
	Action  string               `json:"action,omitempty"`
	Items   []HeldItem           `json:"items,omitempty"`
	Skills  map[string]uint64    `json:"skills,omitempty"`
	Players map[string]grid.Cell `json:"players,omitempty"`
	// Dialogue is the open page's text and then its choices.
	Dialogue []string `json:"dialogue,omitempty"`
	// Panels are the game's own windows and parts of the HUD, by name.
	Panels map[string][]Widget `json:"panels,omitempty"`
	// Log is the end of the chat log, notices included.
	Log []string `json:"log,omitempty"`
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
	// Control is a button's or a field's name in [Status.Controls].
	Control string `json:"control,omitempty"`
}

// statusLines is how much of the log a status holds.
const statusLines = 20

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
	status.Screen, status.Spot = "world", s.spot
	status.noteTyping(&s.chat.field)
	for _, line := range s.chat.lines[max(0, len(s.chat.lines)-statusLines):] {
		status.Log = append(status.Log, line.whole)
	}
	status.Panels = map[string][]Widget{}
	for _, p := range s.desk.panes {
		status.Panels[p.Name] = []Widget{}
		for _, c := range p.sheet.cells {
			status.Panels[p.Name] = append(status.Panels[p.Name], Widget{c.Text, c.id})
			if f := p.fields[c.id]; f != nil {
				status.noteTyping(f)
			}
		}
	}
	s.session.With(status.noteWorld)
	status.Settled = status.Settled && !s.follower.Gliding()
}

func (s *Status) noteWorld(w *remote.World) {
	cell, facing, known := w.Position()
	s.Name, s.Zone, s.Cell, s.Facing = w.Name(), w.Zone().Name, cell, facing.String()
	if me := w.Body(w.You()); known && me != nil {
		s.Settled = !w.Busy() && w.Pending() == 0 && !me.Pose(w.Now()).Walking
	}
	if thing := w.Faced(); thing != nil {
		s.Action = action(thing)
	}
	for _, item := range w.Items() {
		s.Items = append(s.Items, HeldItem{item.Slot, item.Proto.Name, item.Count})
	}
	s.Skills, s.Players = map[string]uint64{}, map[string]grid.Cell{}
	for _, skill := range w.Skills() {
		s.Skills[skill.Def.Name] = skill.XP
	}
	for thing, body := range w.Actors() {
		if thing.Named && thing.Ref != w.You() {
			s.Players[thing.Name] = body.Cell
		}
	}
	if page := w.Page(); page != nil {
		s.Dialogue = append([]string{page.Text}, page.Choices...)
	}
}
