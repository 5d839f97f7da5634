package sim

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/plain"
	"github.com/holm-engine/holm/internal/wire"
)

// Only a panel's name and arguments are state. What it shows is drawn again from
// the world, in a transaction that is always undone, so it is never out of date.

const (
	// MaxPanelName is the longest name of a panel, in bytes.
	MaxPanelName  = 64
	maxPanels     = 16
	maxWidgets    = 256
	maxHotkey     = 16
	maxPanelBytes = 48 << 10
	redrawEvery   = 1 * second
)

// A PanelKind is what a panel's definition says of its frame.
type PanelKind struct {
	Title  string
	Anchor wire.Anchor
	// Menu lets players open it themselves, also with Hotkey.
	Menu   bool
	Hotkey string
	// Passive spares it from being drawn again while its player does not change.
	Passive bool
	// EachStep has it drawn again when its player moves.
	EachStep bool
}

// DefinePanel notes a panel's frame. Its [HookPanel] handler draws the rest.
func (r *Rules) DefinePanel(name string, kind PanelKind) {
	kind.Title, kind.Hotkey = names.CleanLine(kind.Title, maxTitleRunes), clip(kind.Hotkey, maxHotkey)
	r.panels[name] = kind
}

// An OpenPanel is a panel that a player has on their screen.
type OpenPanel struct {
	Call
	About ID `json:"about,omitempty"`
}

// A screen is what a link has been sent of its panels.
type screen struct {
	sent map[string][]byte
	// redrawn holds this tick's differences.
	redrawn  []byte
	redrawAt Time
	// behind means that a drawing had to be put off.
	behind bool
}

// A widget is a part of a panel, and what pressing it calls.
type widget struct {
	wire.Widget
	action Call
}

func (e *Entity) panel(name string) int {
	return slices.IndexFunc(e.panels, func(p OpenPanel) bool { return p.Name == name })
}

// Showing reports whether a player has a panel open.
func (e *Entity) Showing(name string) bool { return e.panel(name) >= 0 }

// ShowPanel opens a panel, or gives an open one new arguments. about may be nil.
func (z *Zone) ShowPanel(e *Entity, name string, about *Entity, args []plain.Value) {
	checkValues(args...)
	p, i := OpenPanel{Call: Call{name, slices.Clone(args)}}, e.panel(name)
	if about != nil {
		p.About = about.id
	}
	switch {
	case !e.IsPerson():
		return
	case i >= 0 && e.panels[i].About == p.About && slices.Equal(e.panels[i].Args, args):
		z.edit(e, changedPanels)
		return
	case i < 0 && len(e.panels) == maxPanels:
		// A player chooses how many windows are open, and must not be able to make a handler fail by that.
		oldest := slices.IndexFunc(e.panels, func(p OpenPanel) bool { return z.rules.panels[p.Name].Anchor == wire.AnchorWindow })
		if oldest < 0 {
			misuse("a player may have %d panels open, and none of these is a window that could close", maxPanels)
		}
		z.HidePanel(e, e.panels[oldest].Name)
	}
	z.edit(e, changedData)
	if e.panels = slices.Clone(e.panels); i < 0 {
		e.panels = append(e.panels, p)
	} else {
		e.panels[i] = p
	}
}

// HidePanel closes a panel, if it is open.
func (z *Zone) HidePanel(e *Entity, name string) {
	if i := e.panel(name); i >= 0 {
		// Content hears of it as a change, so that it can end what the window was for.
		z.edit(e, changedComponents)
		e.panels = slices.Delete(slices.Clone(e.panels), i, i+1)
	}
}

// Draw adds a widget to the panel that is being drawn.
func (z *Zone) Draw(w wire.Widget, action Call) {
	t := z.journal.handler
	if w.Form == wire.FormButton || w.Form == wire.FormField || w.Form == wire.FormTextArea || w.Form == wire.FormCursor || action.Name != "" {
		if !z.rules.Has(HookPress, StepName(t.name, action.Name)) {
			misuse("the panel %q has no action %q", t.name, action.Name)
		}
		checkValues(action.Args...)
		call, _ := json.Marshal(action) // plain values always encode
		w.Key = crc32.ChecksumIEEE(call)
	}
	w.Text, w.Tip, w.Hotkey = clip(w.Text, maxTextBytes), clip(w.Tip, maxTextBytes), clip(w.Hotkey, maxHotkey)
	w.Body = clip(w.Body, wire.MaxText)
	if z.drawing = append(z.drawing, widget{w, action}); len(z.drawing) > maxWidgets {
		misuse("a panel may have %d widgets", maxWidgets)
	}
}

// Retitle replaces the title of the panel that is being drawn.
func (z *Zone) Retitle(title string) { z.drawnTitle = names.CleanLine(title, maxTitleRunes) }

// Redraw has a player's panels drawn again when the tick ends.
func (z *Zone) Redraw(e *Entity) { z.edit(e, changedPanels) }

func (z *Zone) needsRedrawing(e *Entity) bool {
	return e.seat().behind || slices.ContainsFunc(e.panels, func(p OpenPanel) bool { return !z.rules.panels[p.Name].Passive })
}

// sketch runs a panel's draw handler within the running transaction, and undoes it. The widgets last until the next sketch.
func (z *Zone) sketch(e *Entity, p OpenPanel) ([]widget, error) {
	s := z.savepoint()
	z.drawing, z.drawnTitle = z.drawing[:0], z.rules.panels[p.Name].Title
	err := z.raise(trigger{HookPanel, p.Name}, Event{Actor: e, Target: z.entities[p.About], Args: p.Args})
	z.rollBack(s)
	return z.drawing, err
}

func (z *Zone) press(e *Entity, c Command) error {
	i := e.panel(c.Panel)
	if i < 0 || !z.withinEarshot(e, e.panels[i].About) {
		return nil
	}
	p := e.panels[i]
	widgets, err := z.sketch(e, p)
	i = slices.IndexFunc(widgets, func(w widget) bool { return w.action.Name != "" && uint64(w.Key) == c.Subject })
	if err != nil || i < 0 {
		return err
	}
	z.edit(e, changedPanels)
	ev := Event{Actor: e, Target: z.entities[p.About], Args: widgets[i].action.Args}
	if err := z.takeInput(&ev, widgets[i].Widget, c); err != nil {
		return err
	}
	return z.raise(trigger{HookPress, StepName(p.Name, widgets[i].action.Name)}, ev)
}

// takeInput gives an event what the player put into a widget, or refuses that.
func (z *Zone) takeInput(ev *Event, w wire.Widget, c Command) error {
	switch w.Form {
	case wire.FormField:
		ev.Text = names.CleanLine(c.Text, wire.MaxChatRunes)
	case wire.FormTextArea:
		z.Spend(len(c.Text) / 16)
		ev.Text = names.CleanText(c.Text)
		if n := utf8.RuneCountInString(ev.Text); uint64(n) > w.Max {
			return Refusal(fmt.Sprintf("That is too long: %d characters, and there is room for %d.", n, w.Max))
		} else if len(ev.Text) > wire.MaxText {
			return Refusal(fmt.Sprintf("That is too long: %d bytes, and there is room for %d.", len(ev.Text), wire.MaxText))
		}
	case wire.FormCursor:
		if ev.Cell = (grid.Cell{X: c.Cell.X, Y: c.Cell.Y, Z: ev.Actor.cell.Z}); !z.land.Inside(ev.Cell) {
			return errPastEdge
		} else if uint64(grid.Eight.Distance(ev.Actor.cell, ev.Cell)) > w.Value {
			return errTooFar
		}
	}
	return nil
}

// outdatesPanels reports whether this tick's changes to a player may show in their panels.
func (z *Zone) outdatesPanels(e *Entity) bool {
	return e.changed&(durable|changedHealth|changedSoft|changedPanels) != 0 ||
		e.changed&changedPlace != 0 && slices.ContainsFunc(e.panels, func(p OpenPanel) bool { return z.rules.panels[p.Name].EachStep })
}

// drawPanels brings up to date the screen of each player who has changed.
func (z *Zone) drawPanels() {
	for _, e := range z.pending.changed {
		p := e.seat()
		if e.exists && e.IsPerson() && !e.Played() && e.changed&changedPlace != 0 {
			z.closeFarPanels(e)
		}
		if p == nil || !e.exists || p.link == 0 || len(e.panels)+len(p.sent) == 0 || !z.outdatesPanels(e) {
			continue
		}
		// The surroundings come first, since a panel may be about something in them.
		if z.journal.tickWork < allWork && z.geometry.surrounded(e) {
			z.redraw(e)
			p.redrawAt, p.behind = z.now+redrawEvery, false
		} else {
			p.redrawAt, p.behind = z.now+1, true
		}
		z.reschedule(e)
	}
}

func (z *Zone) redraw(e *Entity) {
	p := e.seat()
	old := p.sent
	p.sent = map[string][]byte{}
	for _, open := range e.panels {
		drawn := z.drawPanel(e, open)
		if drawn == nil {
			z.closePanel(e, open.Name)
			continue
		}
		if p.sent[open.Name] = drawn; !bytes.Equal(old[open.Name], drawn) {
			p.redrawn = wire.AppendRedrawn(p.redrawn, old[open.Name], drawn)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(old)) {
		if !e.Showing(name) {
			p.redrawn = wire.PanelEnd{Name: name}.Append(p.redrawn)
		}
	}
}

// closePanel closes one that can no longer be shown.
func (z *Zone) closePanel(e *Entity, name string) {
	z.transact(trigger{hookEngine, "panel"}, nil, func() error { z.HidePanel(e, name); return nil })
	z.reactions.push(reaction{e, HookChange})
}

// drawPanel returns a panel's message, or nil if it must close.
func (z *Zone) drawPanel(e *Entity, open OpenPanel) (drawn []byte) {
	t, kind := trigger{HookPanel, open.Name}, z.rules.panels[open.Name]
	if !z.rules.Has(t.hook, t.name) {
		z.reportGone(t)
		return nil
	}
	if !z.withinEarshot(e, open.About) {
		return nil
	}
	z.transact(t, e, func() error {
		widgets, err := z.sketch(e, open)
		m := wire.Panel{Name: open.Name, Title: z.drawnTitle, Anchor: kind.Anchor, Widgets: make([]wire.Widget, 0, len(widgets))}
		for _, w := range widgets {
			m.Widgets = append(m.Widgets, w.Widget)
		}
		if b := m.Append(make([]byte, 0, 256)); len(b) > maxPanelBytes {
			misuse("a panel may take %d bytes, not %d", maxPanelBytes, len(b))
		} else if err == nil {
			drawn = b
		}
		return err
	})
	return drawn
}
