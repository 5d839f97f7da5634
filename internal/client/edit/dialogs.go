package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/draft"
)

// An action is a button of a dialog, or a line of a menu. Do may be nil.
type action struct {
	id, label string
	do        func()
}

// A menu is a list that drops from a button.
type menu struct {
	near          gfx.Rect
	title, chosen string
	actions       []action
	scroll        ui.Scroll
}

func (e *Editor) dropdown(r gfx.Rect, id, value string) bool {
	c, t := e.c, &e.c.Theme
	s := c.Sense("edit/"+id, r)
	c.Face(r, s, t.Raised)
	c.Icon(openIcon, gfx.Around(r.CutRight(22).Mid(), 9, 9), t.Muted)
	r.CutLeft(8)
	c.Text(value, r, t.Body())
	return s.Clicked
}

func (e *Editor) choose(near gfx.Rect, options []string, chosen string, pick func(string)) {
	e.menu = &menu{near: near, chosen: chosen}
	for _, option := range options {
		e.menu.actions = append(e.menu.actions, action{option, option, func() { pick(option) }})
	}
}

func (e *Editor) drawMenu() {
	c, t, m := e.c, &e.c.Theme, e.menu
	if m == nil {
		return
	}
	width, head := max(160, min(m.near.W, 240)), 0.0
	for _, a := range m.actions[:min(len(m.actions), 200)] {
		width = max(width, c.Width(a.label, t.Strong())+36)
	}
	if m.title != "" {
		head = t.Row
	}
	height := t.Row * float64(len(m.actions))
	box := gfx.R(m.near.X, m.near.Bottom()+2, width, min(head+height+12, c.Bounds.H*0.7)).Within(c.Bounds.Inset(4))
	c.Panel(box)
	r := box.Inset(6)
	c.Text(m.title, r.CutTop(head).Move(8, 0), t.Small())
	if c.In.Take(ebiten.KeyEscape) || c.In.Pointer.Pressed && !box.Has(c.Pointer()) {
		e.menu = nil
	}
	c.Scroll(r, height, &m.scroll, func(all gfx.Rect) {
		for _, a := range m.actions {
			line, style := all.CutTop(t.Row), t.Body()
			if !line.Overlaps(r) {
				continue
			}
			if a.id == m.chosen {
				style = t.Strong().In(t.Accent)
			}
			s := c.Sense("edit/option/"+a.id, line)
			c.Face(line, s, 0)
			if c.Text(a.label, line.Move(8, 0), style); s.Clicked {
				e.menu = nil
				a.do()
			}
		}
	})
}

func (e *Editor) openMainMenu(near gfx.Rect) {
	e.menu = &menu{near: near, actions: []action{
		{"save", "Save now", e.save},
		{"revert", "Discard unsaved edits…", e.askToRevert},
		{"new", "New zone…", e.askForZone},
		{"export", "Export as GRPGMAP", func() { e.do(draft.Command{Verb: draft.Export}) }},
		{"keys", "Shortcuts", func() { e.dialog = &dialog{title: "Shortcuts", table: help, actions: []action{{"ok", "Close", nil}}} }},
		{"back", "Back to the game", func() { e.leaving = true }},
	}}
}

func (e *Editor) openZoneMenu(near gfx.Rect) {
	e.choose(near, e.m.Game.Zones, e.m.Zone, e.openZone)
	for i, a := range e.menu.actions {
		if slices.Contains(e.m.State.Unsaved, a.id) {
			e.menu.actions[i].label += "  (unsaved)"
		}
	}
	e.menu.actions = append(e.menu.actions, action{"+", "New zone…", e.askForZone})
}

// A dialog asks a question. Its first action is the usual one.
type dialog struct {
	title, text string
	table       [][2]string
	field       *ui.Field
	actions     []action
	// quitting closes the window as soon as all is saved.
	quitting, shown bool
}

var cancel = action{"cancel", "Cancel", nil}

// drawActions lays buttons out from the right, and returns the one that was pressed.
func (e *Editor) drawActions(r gfx.Rect, actions []action, primary bool) (pressed *action) {
	for i, a := range actions {
		if e.button(r.CutRight(e.c.Width(a.label, e.c.Theme.Strong())+24), button{id: "answer/" + a.id, label: a.label, primary: primary && i == 0}) {
			pressed = &a
		}
		r.CutRight(e.c.Theme.Gap)
	}
	return pressed
}

func (e *Editor) drawDialog() {
	const pad = 18
	c, t, d := e.c, &e.c.Theme, e.dialog
	if d == nil {
		return
	}
	width := min(460, c.Bounds.W-2*t.Pad)
	height := 2*pad + 30 + 22*float64(len(d.table)) + t.Pad + t.Row + 4
	if d.text != "" {
		height += c.ParagraphHeight(width-2*pad, d.text, t.Body())
	}
	if d.field != nil {
		height += t.Pad + t.Row + 4
	}
	c.Block(c.Bounds, t.Veil)
	r := c.Panel(gfx.Around(c.Bounds.Mid(), width, height)).Inset(pad - t.Pad)
	c.Text(d.title, r.CutTop(30).Move(0, -4), t.Heading())
	if d.text != "" {
		c.Paragraph(&r, d.text, t.Body())
	}
	for _, line := range d.table {
		at := r.CutTop(22)
		c.Text(line[0], at.CutLeft(at.W/3), t.Body().In(t.Muted))
		c.Text(line[1], at, t.Body())
	}
	pressed := e.drawActions(r.CutBottom(t.Row+4), d.actions, true)
	if d.field != nil {
		if r.CutTop(t.Pad); !d.shown {
			c.Focus = d.field.ID
		}
		if _, entered := c.Field(r.CutTop(t.Row+4), d.field); entered {
			pressed = &d.actions[0]
		}
	}
	switch d.shown = true; {
	case d.quitting && !e.Unsaved():
		e.dialog, e.outcome = nil, Quit
	case c.In.Take(ebiten.KeyEscape):
		e.dialog = nil
	case pressed != nil:
		if e.dialog = nil; pressed.do != nil {
			pressed.do()
		}
	}
}

func (e *Editor) ask(title, text, hint, verb string, take func(name string)) {
	f := &ui.Field{ID: "edit/name", Label: title, Hint: hint, Limit: 64}
	e.dialog = &dialog{title: title, text: text, field: f, actions: []action{{"ok", verb, func() {
		if name := strings.TrimSpace(f.Text()); name != "" && e.ready() {
			take(name)
		}
	}}, cancel}}
}

func (e *Editor) askForLayer() {
	e.ask("Add a layer", "It is drawn over the others, on every floor.", "roofs", "Add", func(name string) {
		if len(e.lacking(name)) == 0 || e.apply(draft.Edit{Layers: e.lacking(name)}) {
			e.layer = name
		}
	})
}

func (e *Editor) askForZone() {
	if !e.ready() {
		return
	}
	// Its ground is the first tile that can be walked on, of the palette's choice, the middle of the view, and all the rest.
	names := append([]string{e.palette.chosen}, e.under(e.view.middleCell())...)
	for _, en := range e.palette.entries {
		names = append(names, en.name)
	}
	ground := ""
	if i := slices.IndexFunc(names, func(name string) bool { return e.palette.icons[name] != nil && !e.land.known[name].solid }); i >= 0 {
		ground = names[i]
	}
	e.ask("New zone", "It starts as a field of "+cmp.Or(ground, "nothing")+", with a place named entrance. Paint beyond its edge to make it larger.", "dark_wood", "Create", func(name string) {
		name = strings.Join(strings.Fields(strings.ToLower(name)), "_")
		if e.do(draft.Command{Verb: draft.Create, Zone: name, Name: ground}) {
			e.openZone(name)
		}
	})
}

func (e *Editor) askToRevert() {
	if !e.zoneUnsaved() {
		e.tell(draft.Notice{Text: "This zone has no unsaved edits."})
		return
	}
	e.dialog = &dialog{
		title: "Discard unsaved edits?", text: "Every builder's unsaved edits of " + e.m.Zone + " are dropped, and its file is read again. This cannot be undone.",
		actions: []action{{"ok", "Discard", func() { e.do(draft.Command{Verb: draft.Revert}) }}, cancel},
	}
}

// AskToQuit warns of unsaved work. A later frame's outcome is [Quit] if the builder goes on, or the work is saved meanwhile.
func (e *Editor) AskToQuit() {
	e.props.commit()
	where := "Some edits have not reached the server, and are lost if you close."
	if e.m.Waiting() == 0 {
		where = "The edits of " + strings.Join(e.m.State.Unsaved, ", ") + " are not saved. The server keeps them while it runs, and puts them in a .bak file beside the map when it stops."
	}
	e.menu, e.dialog = nil, &dialog{title: "Close with unsaved work?", text: where, quitting: true, actions: []action{
		{"save", "Save and close", func() {
			for _, zone := range e.m.State.Unsaved {
				e.do(draft.Command{Verb: draft.Save, Zone: zone})
			}
			e.dialog = &dialog{title: "Saving…", text: "The window closes once all is saved. If a problem prevents that, cancel to see it.", quitting: true, actions: []action{cancel}}
		}},
		{"quit", "Close anyway", func() { e.outcome = Quit }},
		cancel,
	}}
}
