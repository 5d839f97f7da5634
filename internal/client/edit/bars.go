package edit

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	noticeTime = 6 * time.Second
	// shownProblems is how many the banner lists.
	shownProblems = 3
)

// A button is an icon or a label, with a tip.
type button struct {
	id, label, tip, note string
	icon                 image.Image
	on, off, primary     bool
}

func (e *Editor) button(r gfx.Rect, b button) bool {
	c, t := e.c, &e.c.Theme
	s := c.Sense("edit/"+b.id, r)
	fill, ink := gfx.Color(0), t.Text
	switch {
	case b.off:
		ink, s = t.Border, ui.Sense{}
	case b.primary:
		fill, ink = t.Accent, t.OnAccent
	case b.on:
		fill, ink = t.Accent.Fade(0.18), t.Accent
	case b.icon == nil:
		fill = t.Raised
	}
	if c.Face(r, s, fill); b.icon != nil {
		c.Icon(b.icon, gfx.Around(r.Mid(), min(r.W, iconSide+2), min(r.H, iconSide+2)), ink)
	} else {
		c.Text(b.label, r.Inset(2), t.Strong().In(ink).Aligned(gfx.Center))
	}
	if s.Hovered && !s.Held {
		e.tip = ui.Tip{Near: r, Title: b.tip, Note: b.note}
	}
	return s.Clicked
}

// stepper shows a number between two buttons, and returns by how much they change it.
func (e *Editor) stepper(r gfx.Rect, id, label string, value int32, lessKey, moreKey string) (by int32) {
	if e.button(r.CutLeft(24), button{id: id + "/less", label: "−", tip: lessKey}) {
		by--
	}
	if e.button(r.CutRight(24), button{id: id + "/more", label: "+", tip: moreKey}) {
		by++
	}
	text, style := fmt.Sprint(label, " ", value), e.c.Theme.Body().Aligned(gfx.Center)
	if e.c.Width(text, style) > r.W {
		text = fmt.Sprint(value)
	}
	e.c.Text(text, r, style)
	return by
}

// heading draws the title of a part that folds, and reports whether it was pressed.
func (e *Editor) heading(r gfx.Rect, title string, count int, open bool) bool {
	c, t := e.c, &e.c.Theme
	s, icon := c.Sense("edit/shelf/"+title, r), foldedIcon
	if open {
		icon = openIcon
	}
	c.Icon(icon, gfx.Around(r.CutLeft(14).Mid(), 9, 9), t.Muted)
	c.Text(strconv.Itoa(count), r.Move(-4, 0), t.Small().Aligned(gfx.Right))
	e.caption(r.Move(2, 0), title)
	return s.Clicked
}

func (e *Editor) caption(r gfx.Rect, title string) {
	e.c.Text(strings.ToUpper(title), r, gfx.Style{Size: 11, Bold: true, Color: e.c.Theme.Muted})
}

func (e *Editor) drawTools(r gfx.Rect) {
	r = r.Inset(5)
	side := min(r.W, r.H/13)
	for _, group := range tools {
		for _, t := range group {
			b := button{id: "tool/" + t.id, icon: t.icon, tip: fmt.Sprintf("%s (%v)", t.title, t.key), note: t.hint, on: e.hand.tool == t}
			if e.button(r.CutTop(side), b) {
				e.use(t)
			}
		}
		e.c.Block(gfx.Around(r.CutTop(side/3).Mid(), r.W-8, 1), e.c.Theme.Raised)
	}
}

// saving says how the zone stands.
func (e *Editor) saving() (string, gfx.Color) {
	t, s := theme(), e.m.State
	switch {
	case e.trouble != nil:
		return "Offline", t.Bad
	case s.Locked != "":
		return "View only", t.Muted
	case e.zoneUnsaved() && len(s.Problems) > 0:
		return "Not saved", t.Bad
	case e.zoneUnsaved() && s.Held:
		return "Unsaved", t.Accent
	case e.zoneUnsaved() || e.m.Waiting() > 0:
		return "Saving…", t.Accent
	}
	return "Saved", t.Good
}

func (e *Editor) drawBar(r gfx.Rect) {
	c, t, s := e.c, &e.c.Theme, e.m.State
	r = r.Inset(6)
	roomy, locked := c.Bounds.W >= roomyWidth, !e.ready() || s.Locked != ""
	left := func(w float64) gfx.Rect { defer r.CutLeft(2); return r.CutLeft(w) }
	right := func(w float64) gfx.Rect { defer r.CutRight(t.Gap); return r.CutRight(w) }
	divide := func() { c.Block(gfx.Around(r.CutLeft(13).Mid(), 1, r.H-6), t.Raised) }

	if at := left(30); e.button(at, button{id: "menu", icon: menuIcon, tip: "Menu"}) {
		e.openMainMenu(at)
	}
	r.CutLeft(t.Pad - 2)
	if at := left(min(150, r.W/6)); e.dropdown(at, "zone", cmp.Or(e.m.Zone, "…")) {
		e.openZoneMenu(at)
	}
	divide()
	if by := e.stepper(left(108), "floor", "Floor", e.view.floor, "Down (Page Down)", "Up (Page Up)"); by != 0 {
		e.climb(by)
	}
	divide()
	if e.button(left(30), button{id: "undo", icon: undoIcon, tip: "Undo (Ctrl+Z)", note: "Takes back only your own edits.", off: !s.CanUndo}) {
		e.do(draft.Command{Verb: draft.Undo})
	}
	if e.button(left(30), button{id: "redo", icon: redoIcon, tip: "Redo (Ctrl+Y)", off: !s.CanRedo}) {
		e.do(draft.Command{Verb: draft.Redo})
	}
	divide()
	toggle := func(on *bool, b button) {
		if b.on = *on; e.button(left(30), b) {
			*on = !*on
		}
	}
	toggle(&e.grid, button{id: "grid", icon: gridIcon, tip: "Cells and chunks (G)"})
	toggle(&e.collision, button{id: "collision", icon: collisionIcon, tip: "Show what blocks (X)"})
	toggle(&e.marks, button{id: "marks", icon: placeIcon, tip: "Places, portals and regions (K)"})

	play, width := "Play", 52.0
	if roomy {
		play, width = "Play from here", 116
	}
	if e.button(right(width), button{id: "play", label: play, primary: true, tip: "Play from here", note: "Starts in the middle of the view. P starts at the pointer.", off: !e.ready()}) {
		e.playFrom(e.view.middleCell())
	}
	if e.button(right(52), button{id: "save", label: "Save", tip: "Save now (Ctrl+S)", off: locked}) {
		e.save()
	}
	live := button{id: "live", label: "Live", tip: "Live", on: !s.Held, off: locked,
		note: "While on, every edit is saved and shown to players. Turn it off for a large remodel. It holds for all builders of this zone."}
	if e.button(right(48), live) {
		e.do(draft.Command{Verb: map[bool]draft.Verb{true: draft.Release, false: draft.Hold}[s.Held]})
	}
	text, color := e.saving()
	if at := right(c.Width(text, t.Body()) + 22); r.W > 0 {
		c.Fill(gfx.Around(at.CutLeft(14).Mid(), 7, 7), 3.5, color)
		c.Text(text, at, t.Body().In(color))
	}
	for _, o := range e.m.Others {
		if width := c.Width(o.Name, t.Small()) + 18; r.W > width {
			at := right(width).Inset(3)
			c.Fill(at, at.H/2, colorOf(o.Name))
			if c.Text(o.Name, at, t.Small().In(t.Ink).Aligned(gfx.Center)); c.Sense("edit/builder/"+o.Name, at).Clicked {
				e.view.lookAt(o.At)
			}
		}
	}
}

func (e *Editor) drawStatus(r gfx.Rect) {
	c, t, v := e.c, &e.c.Theme, &e.view
	r = gfx.R(r.X+t.Pad, r.Y+1, r.W-2*t.Pad, r.H-1)
	style := gfx.Style{Size: 12, Color: t.Muted}
	if !e.ready() {
		return
	}
	c.Text(fmt.Sprintf("%.4g%%", 100*v.camera.Zoom/max(1, float64(int(c.Scale+0.5)))), r.CutRight(56), style.Aligned(gfx.Right))
	if v.over {
		c.Text(fmt.Sprintf("%d, %d", v.cursor.X, v.cursor.Y), r.CutRight(96), style.In(t.Text).Aligned(gfx.Right))
		c.Text(strings.Join(e.under(v.cursor), " · "), r.CutRight(r.W/3), style.Aligned(gfx.Right))
	}
	c.Text(e.hand.tool.title, r.CutLeft(c.Width(e.hand.tool.title, style)+t.Pad), style.In(t.Text))
	c.Text(e.hand.tool.hint, r, style)
}

// obstacle returns what keeps the zone from being saved, and what can be done about it.
func (e *Editor) obstacle() (title string, lines []string, actions []action) {
	s := e.m.State
	do := func(verb draft.Verb) func() { return func() { e.do(draft.Command{Verb: verb}) } }
	switch {
	case e.trouble != nil:
		lines = []string{e.trouble.Error()}
		if e.m.Waiting() > 0 {
			lines = append(lines, "Your edits are kept in this window, and are sent when the server takes them.")
		}
		return "The server does not take edits", lines, []action{{"back", "Back to the game", func() { e.outcome = Play }}}
	case s.Locked != "":
		return "View only", []string{s.Locked}, nil
	case !e.zoneUnsaved() || len(s.Problems) == 0:
		return "", nil, nil
	case s.Conflict:
		return "Not saved", s.Problems, []action{{"insist", "Keep these edits", do(draft.Insist)}, {"revert", "Take the file", e.askToRevert}}
	}
	lines = slices.Clone(s.Problems[:min(len(s.Problems), shownProblems)])
	if more := len(s.Problems) - shownProblems; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	if at, ok := cellIn(s.Problems[0]); ok {
		actions = append(actions, action{"show", "Show me", func() { e.view.lookAt(at) }})
	}
	if s.CanUndo {
		actions = append(actions, action{"takeback", "Undo", do(draft.Undo)})
	}
	return "Not saved. Players still see the map as it was.", lines, actions
}

// cellIn finds the first cell that a problem names.
func cellIn(problem string) (c grid.Cell, ok bool) {
	for _, part := range strings.Split(problem, "(")[1:] {
		if n, _ := fmt.Sscanf(part, "%d, %d) on floor %d", &c.X, &c.Y, &c.Z); n >= 2 {
			return c, true
		}
	}
	return c, false
}

// drawBanner tells of an obstacle at the foot of the map, and of news at its head.
func (e *Editor) drawBanner(port gfx.Rect) {
	c, t := e.c, &e.c.Theme
	width := min(560, port.W-2*t.Pad)
	box := func(r gfx.Rect, color gfx.Color) gfx.Rect {
		c.Box(r)
		c.Stroke(r, t.Radius+2, 1, color)
		return r.Inset(t.Pad)
	}
	if n := e.notice; n.Text != "" && c.Now.Sub(e.noticed) < noticeTime {
		lines := c.Wrap(n.Text, width-2*t.Pad, t.Body())
		size := c.Extent(lines, t.Body()).Add(gfx.Vec{X: 2*t.Pad + 2, Y: 2 * t.Pad})
		color := map[bool]gfx.Color{true: t.Bad, false: t.Border}[n.Bad]
		c.Lines(lines, box(gfx.R(port.Mid().X-size.X/2, port.Y+t.Pad, size.X, size.Y), color), t.Body())
	}
	title, lines, actions := e.obstacle()
	if e.banner = (gfx.Rect{}); title == "" {
		return
	}
	text, color := strings.Join(lines, "\n"), t.Bad
	if e.trouble == nil && e.m.State.Locked != "" {
		color = t.Accent
	}
	height := 2*t.Pad + 20 + c.ParagraphHeight(width-2*t.Pad, text, t.Body())
	if len(actions) > 0 {
		height += t.Gap + t.Row
	}
	e.banner = gfx.R(port.Mid().X-width/2, port.Bottom()-t.Pad-height, width, height)
	r := box(e.banner, color)
	c.Text(title, r.CutTop(20).Move(0, -2), t.Strong().In(color))
	c.Paragraph(&r, text, t.Body())
	if a := e.drawActions(r.CutBottom(t.Row), actions, false); a != nil {
		a.do()
	}
}
