// Package edit is the map editor: a screen of the drawn client, on the desktop and
// in a browser. It draws with the players' renderer, and changes a map only by
// commands to the server's draft of it. Nothing here waits for the network.
package edit

import (
	"context"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

// The layout, in points.
const (
	barHeight    = 40
	statusHeight = 26
	stripWidth   = 42
	panelWidth   = 228
	// roomyWidth is the width below which the panels narrow.
	roomyWidth = 1000
)

// An Outcome is what the builder wants after a frame.
type Outcome uint8

// The outcomes.
const (
	Stay Outcome = iota
	// Play goes back to the game. Call [Editor.Arrive] once the character is in it.
	Play
	// LogIn means that the session has ended.
	LogIn
	// Quit closes the window.
	Quit
)

// An Editor is one builder's window on the maps.
type Editor struct {
	link
	m *draft.Mirror

	// c, art and scene are those of the frame being built.
	c     *ui.Context
	art   *render.Art
	scene *render.Scene
	clock time.Duration
	tip   ui.Tip
	// focus is where the last frame left it.
	focus string

	view    view
	land    land
	far     far
	mosaic  mosaic
	hand    hand
	palette palette
	props   properties
	layer   string
	hidden  map[string]bool
	// grid, collision and marks are the overlays that are on.
	grid, collision, marks bool
	layerScroll            ui.Scroll

	menu    *menu
	dialog  *dialog
	notice  draft.Notice
	noticed time.Time
	// banner is where the last frame told of a problem.
	banner  gfx.Rect
	outcome Outcome
	// departure is where to play from, and leaving says that the builder waits to.
	departure *draft.Command
	leaving   bool
}

// New returns an editor that has no zone yet.
func New(ctx context.Context, server Server) *Editor {
	e := &Editor{link: link{ctx: ctx, server: server, replies: make(chan reply, 1)}, m: draft.NewMirror(""), marks: true, hidden: map[string]bool{}}
	e.hand.tool, e.hand.size, e.view.level = moveTool, 1, startLevel
	e.palette.search = ui.Field{ID: "edit/search", Label: "Search the palette", Hint: "Search  ( / )", Limit: 64}
	guardPage(e.Unsaved)
	return e
}

// Open turns to a zone, or to where players start, with a session's token. At may be nil.
func (e *Editor) Open(token, zone string, at *grid.Cell) {
	e.token, e.trouble, e.outcome, e.leaving, e.departure = token, nil, Stay, false, nil
	if zone != "" && zone != e.m.Zone {
		e.openZone(zone)
	}
	if at != nil {
		e.view.lookAt(*at)
	}
}

func (e *Editor) openZone(zone string) {
	e.props.commit()
	e.m.Open(zone)
	clear(e.mosaic.held)
	e.hand.letGo()
	e.view.placed, e.far.overview, e.layer = false, nil, ""
	clear(e.hidden)
}

// Catalog returns the hash of the catalog to draw with, or "" until the server has said.
func (e *Editor) Catalog() string { return e.m.Game.Catalog }

// Unsaved reports whether any edit is not yet in its map's file.
func (e *Editor) Unsaved() bool { return e.m.Waiting() > 0 || len(e.m.State.Unsaved) > 0 }

func (e *Editor) zoneUnsaved() bool { return slices.Contains(e.m.State.Unsaved, e.m.Zone) }

// Arrive takes the character to where the builder chose to play from, if they did.
func (e *Editor) Arrive() {
	if e.departure != nil {
		e.do(*e.departure)
		e.departure = nil
	}
}

func (e *Editor) playFrom(at grid.Cell) {
	e.departure, e.leaving = &draft.Command{Verb: draft.Play, Zone: e.m.Zone, At: at}, true
	if e.Unsaved() && !e.m.State.Held && e.m.State.Locked == "" {
		e.do(draft.Command{Verb: draft.Save})
	}
}

// do reports whether the command was taken, and tells the builder if not.
func (e *Editor) do(c draft.Command) bool {
	err := e.m.Do(c)
	if err != nil {
		e.tell(draft.Notice{Text: err.Error(), Bad: true})
	}
	return err == nil
}

func (e *Editor) apply(edit draft.Edit) bool {
	return edit.Weight() > 0 && e.do(draft.Command{Verb: draft.Apply, Edit: edit, Stroke: e.hand.stroke})
}

func (e *Editor) tell(n draft.Notice) { e.notice, e.noticed = n, time.Now() }

// theme is the same for every game, and tighter than one for play.
func theme() ui.Theme {
	t := ui.DefaultTheme()
	t.Panel, t.TextSize, t.Radius, t.Pad, t.Gap, t.Row = 0x1d2531ff, 13, 4, 10, 6, 26
	return t
}

// Frame takes a frame's input and draws, into a context that has begun. Art is nil until it has come.
func (e *Editor) Frame(c *ui.Context, art *render.Art, scene *render.Scene, clock time.Duration) Outcome {
	defer func(old ui.Theme) { c.Theme = old }(c.Theme)
	c.Theme = theme()
	e.c, e.art, e.scene, e.clock, e.tip, e.shown = c, art, scene, clock, ui.Tip{}, c.Now

	r, side := c.Bounds, float64(panelWidth)
	if r.W < roomyWidth {
		side = max(140, r.W*panelWidth/roomyWidth)
	}
	top, bottom := r.CutTop(barHeight), r.CutBottom(statusHeight)
	strip, left, right := r.CutLeft(stripWidth), r.CutLeft(side), r.CutRight(side)
	e.view.port = r

	modal := e.menu != nil || e.dialog != nil
	// In a browser a field takes the focus at once, perhaps after a press that has waited for this frame.
	if c.In.Pointer.Pressed && !modal && c.Focus == e.focus {
		c.Focus = ""
	}
	e.props.follow(c)
	if e.ready() && !modal {
		e.land.refresh(e)
		e.aim()
		e.shortcuts()
	}
	if e.ready() && !modal {
		e.steer()
		e.work()
	}
	if e.ready() {
		e.land.refresh(e)
		e.aim()
		e.drawMap()
	} else {
		c.Text("Opening the map…", r, c.Theme.Body().In(c.Theme.Muted).Aligned(gfx.Center))
	}

	c.Inert = modal
	for _, panel := range []gfx.Rect{strip, left, right, top, bottom} {
		c.Block(panel, c.Theme.Panel)
	}
	for _, line := range []gfx.Rect{
		gfx.R(0, top.Bottom()-1, top.W, 1), gfx.R(0, bottom.Y, top.W, 1),
		gfx.R(left.X, r.Y, 1, r.H), gfx.R(left.Right()-1, r.Y, 1, r.H), gfx.R(right.X, r.Y, 1, r.H),
	} {
		c.Block(line, c.Theme.Raised)
	}
	e.drawTools(strip)
	if e.ready() {
		e.drawPalette(left.Inset(c.Theme.Pad))
		e.drawSide(right.Inset(c.Theme.Pad))
	}
	e.drawBanner(r)
	e.drawStatus(bottom)
	e.drawBar(top)
	if c.Inert = false; modal {
		e.drawMenu()
		e.drawDialog()
	}
	c.Tooltip(e.tip)
	e.focus = c.Focus

	state := e.m.State
	if e.leaving && (e.trouble != nil || e.m.Waiting() == 0 && (!e.zoneUnsaved() || state.Held || len(state.Problems) > 0)) {
		e.outcome, e.leaving = Play, false
	}
	outcome := e.outcome
	e.outcome = Stay
	return outcome
}

func (e *Editor) ready() bool { return e.art != nil && e.m.Doc != nil }

// Status is what the editor shows, as data for tests and assistive tools.
type Status struct {
	Zone  string `json:"zone"`
	Tool  string `json:"tool"`
	Layer string `json:"layer"`
	// Brush is the palette's choice, and Selected names what the property panel shows.
	Brush    string `json:"brush,omitempty"`
	Selected string `json:"selected,omitempty"`
	// Cell is the one in the middle of the view, and Spot is where it is drawn.
	Cell grid.Cell `json:"cell"`
	Spot gfx.Rect  `json:"spot"`
	// Pointer is the cell under the pointer, and Under lists what it holds, from the bottom.
	Pointer grid.Cell `json:"pointer"`
	Under   []string  `json:"under,omitempty"`
	// Saving is the state that the top bar shows.
	Saving   string   `json:"saving"`
	Notice   string   `json:"notice,omitempty"`
	Problems []string `json:"problems,omitempty"`
	Dialog   string   `json:"dialog,omitempty"`
	Others   []string `json:"others,omitempty"`
}

// Status describes the last frame, whose pixels it divides by scale. It is nil until a map shows.
func (e *Editor) Status(scale float64) *Status {
	if !e.ready() {
		return nil
	}
	middle := e.view.middleCell()
	s := &Status{
		Zone: e.m.Zone, Tool: e.hand.tool.id, Layer: e.layer, Brush: e.palette.chosen, Cell: middle,
		Spot: e.view.camera.Rect(render.Place(middle)).Mul(1 / scale), Notice: e.notice.Text, Problems: e.m.State.Problems,
	}
	s.Saving, _ = e.saving()
	if m, ok := e.selected(); ok {
		s.Selected = labelOf(m)
	}
	if e.view.over {
		s.Pointer, s.Under = e.view.cursor, e.under(e.view.cursor)
	}
	if e.dialog != nil {
		s.Dialog = e.dialog.title
	}
	for _, o := range e.m.Others {
		s.Others = append(s.Others, o.Name)
	}
	return s
}
