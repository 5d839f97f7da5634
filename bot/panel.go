package bot

import (
	"context"
	"fmt"
	"slices"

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
	// Kind is "text", "heading", "bar", "icon", "button" or "field".
	Kind string
	// Text is its words, label or prompt.
	Text string
	// Row counts the panel's rows from 0. Widgets that share one stand side by side.
	Row int
	// Proto names what an icon shows.
	Proto string
	// Value is an icon's count, or how much of Max a bar has.
	Value, Max int64

	panel string
	key   uint32
}

var widgetKinds = map[wire.Form]string{
	wire.FormText: "text", wire.FormHeading: "heading", wire.FormBar: "bar",
	wire.FormIcon: "icon", wire.FormButton: "button", wire.FormField: "field",
}

// Panels returns the open panels, the oldest first.
func (b *Bot) Panels() []Panel {
	return read(b, func(w *remote.World) (panels []Panel) {
		for _, p := range w.Panels() {
			panels = append(panels, panelOf(p))
		}
		return panels
	})
}

// Panel returns the panel with a name, and whether it is open.
func (b *Bot) Panel(name string) (panel Panel, open bool) {
	b.session.With(func(w *remote.World) {
		if p := w.Panel(name); p != nil {
			panel, open = panelOf(p), true
		}
	})
	return panel, open
}

func panelOf(p *remote.Panel) Panel {
	panel := Panel{Name: p.Name, Title: p.Title}
	for i, row := range p.Rows {
		for _, w := range row {
			widget := Widget{Kind: widgetKinds[w.Form], Text: w.Text, Row: i, Value: int64(w.Value), Max: int64(w.Max), panel: p.Name, key: w.Key}
			if w.Proto != nil {
				widget.Proto = w.Proto.Name
			}
			panel.Widgets = append(panel.Widgets, widget)
		}
	}
	return panel
}

// Control returns the first button or field with a label, and whether there is one.
func (p Panel) Control(label string) (Widget, bool) {
	for _, w := range p.Widgets {
		if w.Text == label && (w.Kind == "button" || w.Kind == "field") {
			return w, true
		}
	}
	return Widget{}, false
}

// Press presses a button. If the game refuses, it says why in [Bot.Told].
func (b *Bot) Press(ctx context.Context, button Widget) error {
	return b.submit(ctx, button, wire.FormButton, "")
}

// Type types a line in a field, and submits it.
func (b *Bot) Type(ctx context.Context, field Widget, text string) error {
	return b.submit(ctx, field, wire.FormField, text)
}

func (b *Bot) submit(ctx context.Context, widget Widget, form wire.Form, text string) error {
	same := func(w remote.Widget) bool { return w.Form == form && w.Key == widget.key }
	return b.order(ctx, func(w *remote.World) error {
		p := w.Panel(widget.panel)
		if p == nil || !slices.ContainsFunc(slices.Concat(p.Rows...), same) || !w.Press(p.Name, widget.key, text) {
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
