package remote

import (
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/wire"
)

// maxPanels is how many panels may be open. A server opens fewer.
const maxPanels = 64

// A Panel is a window or a part of the HUD. It never changes: a new one takes its place.
type Panel struct {
	Name, Title string
	Anchor      wire.Anchor
	// Rows stand one below the other. None is empty, and a widget outside any row has one to itself.
	Rows [][]Widget
}

// A Widget is one part of a panel. Its form is never that of a row's start or end.
type Widget struct {
	Form       wire.Form
	Text       string
	Value, Max uint64
	// Proto is what an icon shows, and nil for anything else.
	Proto *catalog.Proto
	// Key is what [World.Press] takes.
	Key uint32
}

// Pressable reports whether the widget is a button or a field.
func (w *Widget) Pressable() bool { return w.Form == wire.FormButton || w.Form == wire.FormField }

func (w *World) putPanel(m wire.Panel) error {
	p := &Panel{Name: m.Name, Title: m.Title, Anchor: m.Anchor, Rows: w.rows(m.Widgets)}
	switch i := w.panelIndex(m.Name); {
	case i >= 0:
		w.panels[i] = p
	case len(w.panels) == maxPanels:
		return errTooMuch
	default:
		w.panels = append(w.panels, p)
	}
	return nil
}

// rows groups widgets. A row inside a row adds to the outer one.
func (w *World) rows(widgets []wire.Widget) (rows [][]Widget) {
	depth, begun := 0, false
	for _, m := range widgets {
		switch m.Form {
		case wire.FormRow:
			depth++
		case wire.FormEndRow:
			depth = max(0, depth-1)
			begun = begun && depth > 0
		default:
			widget := Widget{Form: m.Form, Text: m.Text, Value: m.Value, Max: m.Max, Key: m.Key}
			if m.Form == wire.FormIcon {
				widget.Proto = w.proto(m.Proto)
			}
			if !begun {
				rows, begun = append(rows, nil), depth > 0
			}
			rows[len(rows)-1] = append(rows[len(rows)-1], widget)
		}
	}
	return rows
}

func (w *World) panelIndex(name string) int {
	return slices.IndexFunc(w.panels, func(p *Panel) bool { return p.Name == name })
}

// Panels returns the open panels, in the order in which they were opened.
func (w *World) Panels() []*Panel { return w.panels }

// Panel returns the open panel with a name, or nil.
func (w *World) Panel(name string) *Panel {
	if i := w.panelIndex(name); i >= 0 {
		return w.panels[i]
	}
	return nil
}

// Press presses a button of an open panel, or submits a field with a line that is cut as [World.Say] cuts it.
func (w *World) Press(panel string, key uint32, text string) bool {
	return w.Panel(panel) != nil && w.send(wire.Press{Panel: panel, Key: key, Text: cutLine(text)})
}

// ClosePanel asks to close a window. It stays until the server agrees.
func (w *World) ClosePanel(name string) bool {
	p := w.Panel(name)
	return p != nil && p.Anchor == wire.AnchorWindow && w.send(wire.ClosePanel{Panel: name})
}
