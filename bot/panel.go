package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

// A Panel is an open window or a part of the HUD.
type Panel struct {
	// Name is the one by which the game defines it.
	Name, Title string
	// Widgets are in reading order.
	Widgets []Widget
}

// A Widget is one part of a panel.
type Widget struct {
	// Kind is "text", "heading", "bar", "icon", "button", "field", "textarea", "cursor", "slot", or "map" and then its "mark"s and "link"s.
	Kind string
	// Text is its words, label or prompt.
	Text string
	// Row counts the panel's rows from 0. Widgets that share one stand side by side.
	Row int
	// Proto names what an icon or a slot shows.
	Proto string
	// Value is an icon's or a slot's count, or how much of Max a bar has.
	Value, Max int64
	// Tip is what pointing at a slot shows, Hotkey presses it, and Wait is what is left of its cooldown.
	Tip, Hotkey string
	Wait        time.Duration
	// Written is what a text area starts with. Its Max is how many characters it takes.
	Written string

	panel string
	key   uint32
}

var widgetKinds = map[wire.Form]string{
	wire.FormText: "text", wire.FormHeading: "heading", wire.FormBar: "bar",
	wire.FormIcon: "icon", wire.FormButton: "button", wire.FormField: "field", wire.FormSlot: "slot",
	wire.FormMap: "map", wire.FormMark: "mark", wire.FormLink: "link", wire.FormTextArea: "textarea", wire.FormCursor: "cursor",
}

// Panels returns the open panels, the oldest first.
func (b *Bot) Panels() []Panel {
	return read(b, func(w *remote.World) (panels []Panel) {
		for _, p := range w.Panels() {
			panels = append(panels, b.panelOf(p))
		}
		return panels
	})
}

// Panel returns the panel with a name, and whether it is open.
func (b *Bot) Panel(name string) (panel Panel, open bool) {
	b.session.With(func(w *remote.World) {
		if p := w.Panel(name); p != nil {
			panel, open = b.panelOf(p), true
		}
	})
	return panel, open
}

func (b *Bot) panelOf(p *remote.Panel) Panel {
	panel := Panel{Name: p.Name, Title: p.Title}
	for i, row := range p.Rows {
		for _, w := range row {
			widget := Widget{Kind: widgetKinds[w.Form], Text: w.Text, Row: i, Value: int64(w.Value), Max: int64(w.Max), panel: p.Name, key: w.Key}
			widget.Tip, widget.Hotkey, widget.Wait = w.Tip, w.Hotkey, max(w.Ready.Sub(b.clock.now()), 0)
			if w.Form == wire.FormTextArea {
				widget.Written = w.Body
			}
			if w.Proto != nil {
				widget.Proto = w.Proto.Name
			}
			panel.Widgets = append(panel.Widgets, widget)
		}
	}
	return panel
}

// Control returns the first button, field, text area, slot or mark with a label, and whether there is one.
func (p Panel) Control(label string) (Widget, bool) {
	for _, w := range p.Widgets {
		if w.Text == label && (w.Kind == "button" || w.Kind == "field" || w.Kind == "textarea" || (w.Kind == "slot" || w.Kind == "mark") && w.key != 0) {
			return w, true
		}
	}
	return Widget{}, false
}

// Press presses a button, a slot or a mark. If the game refuses, it says why in [Bot.Told].
func (b *Bot) Press(ctx context.Context, button Widget) error {
	switch button.Kind {
	case "slot":
		return b.submit(ctx, button, wire.FormSlot, "")
	case "mark":
		return b.submit(ctx, button, wire.FormMark, "")
	}
	return b.submit(ctx, button, wire.FormButton, "")
}

// Hotkey presses the slot that has a hotkey, such as "1" on the hotbar.
func (b *Bot) Hotkey(ctx context.Context, key string) error {
	return b.order(ctx, func(w *remote.World) error {
		if p, slot := w.Hotkey(key); p == nil || !w.Press(p.Name, slot.Key, "") {
			return fmt.Errorf("no open panel has anything on the key %q", key)
		}
		return nil
	}, nil)
}

// OpenPanel opens a panel of the game's menu by its name or label, and returns it.
func (b *Bot) OpenPanel(ctx context.Context, name string) (panel Panel, _ error) {
	err := b.order(ctx, func(w *remote.World) error {
		var known []string
		for _, e := range w.Menu() {
			if known = append(known, e.Panel); e.Panel != name && e.Label != name {
				continue
			}
			if name = e.Panel; !w.OpenPanel(name) {
				return errFull
			}
			return nil
		}
		return fmt.Errorf("the menu has no panel %q among %q", name, known)
	}, nil)
	if err != nil {
		return panel, err
	}
	err = b.WaitFor(ctx, func() (open bool) {
		panel, open = b.Panel(name)
		return open
	})
	return panel, err
}

// Pick picks a cell with the cursor that an open panel shows. If the game refuses, it says why in [Bot.Told].
func (b *Bot) Pick(ctx context.Context, cell Cell) error {
	return b.order(ctx, func(w *remote.World) error {
		p, cursor := w.Cursor()
		if p == nil {
			return errors.New("no open panel has a cursor")
		} else if !w.Pick(p.Name, cursor.Key, grid.Cell{X: int32(cell.X), Y: int32(cell.Y), Z: int32(cell.Z)}) {
			return errFull
		}
		return nil
	}, nil)
}

// Type types a line in a field, or replaces the text of a text area, and submits it.
func (b *Bot) Type(ctx context.Context, field Widget, text string) error {
	if field.Kind == "textarea" {
		if len(text) > wire.MaxText {
			return fmt.Errorf("a text area takes %d bytes, not %d", wire.MaxText, len(text))
		}
		return b.submit(ctx, field, wire.FormTextArea, text)
	}
	return b.submit(ctx, field, wire.FormField, text)
}

func (b *Bot) submit(ctx context.Context, widget Widget, form wire.Form, text string) error {
	same := func(w remote.Widget) bool { return w.Form == form && w.Key == widget.key }
	return b.order(ctx, func(w *remote.World) error {
		p, send := w.Panel(widget.panel), w.Press
		if form == wire.FormTextArea {
			send = w.Submit
		}
		if p == nil || !slices.ContainsFunc(slices.Concat(p.Rows...), same) || !send(p.Name, widget.key, text) {
			return fmt.Errorf("no open panel has the %s %q; look for it again", widgetKinds[form], widget.Text)
		}
		return nil
	}, nil)
}

// ClosePanel closes a window.
func (b *Bot) ClosePanel(ctx context.Context, name string) error {
	return b.order(ctx, func(w *remote.World) error {
		if !w.ClosePanel(name) {
			return fmt.Errorf("no window named %q is open", name)
		}
		return nil
	}, nil)
}
