package remote

import (
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// maxPanels is how many panels may be open. A server opens fewer.
const maxPanels = 64

// A Panel is a window or a part of the HUD. It never changes: a new one takes its place.
type Panel struct {
	Name, Title string
	Anchor      wire.Anchor
	// Rows stand one below the other. None is empty, and a widget outside any row has one to itself,
	// but for slots that follow one another, and a map, which its marks and links follow.
	Rows [][]Widget

	// whole is its message, on which the next may draw.
	whole wire.Panel
}

// A Widget is one part of a panel. Its form is never that of a row's start or end.
type Widget struct {
	Form       wire.Form
	Text       string
	Value, Max uint64
	// Proto is what an icon or a slot shows, and nil for anything else. A slot may show a Sprite instead, or nothing.
	Proto       *catalog.Proto
	Sprite      *catalog.Sprite
	Tip, Hotkey string
	// Ready is when a slot's wait of Max milliseconds ends.
	Ready time.Time
	// Key is what [World.Press] takes.
	Key uint32
	// X and Y place a mark, which may have a Sprite. A link joins the marks of its map that Value and Max count to, if it has them.
	X, Y int64
	Tint wire.Tint
	// Body is what a text area holds, and Code says that it is for code.
	Body string
	Code bool
}

// Pressable reports whether the widget is a button, a field, a text area, or a slot or a mark that does something.
func (w *Widget) Pressable() bool {
	return w.Form == wire.FormButton || w.Form == wire.FormField || w.Form == wire.FormTextArea || (w.Form == wire.FormSlot || w.Form == wire.FormMark) && w.Key != 0
}

func (w *World) putPanel(m wire.Panel) error {
	i := w.panelIndex(m.Name)
	if i >= 0 {
		m = m.Mend(w.panels[i].whole)
	}
	p := &Panel{Name: m.Name, Title: m.Title, Anchor: m.Anchor, Rows: w.rows(m.Widgets), whole: m}
	switch {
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
	for i, m := range widgets {
		switch m.Form {
		case wire.FormRow:
			depth++
		case wire.FormEndRow:
			depth = max(0, depth-1)
			begun = begun && depth > 0
		case wire.FormMark, wire.FormLink:
			if n := len(rows) - 1; n >= 0 && slices.ContainsFunc(rows[n], func(w Widget) bool { return w.Form == wire.FormMap }) {
				rows[n] = append(rows[n], w.widget(m))
			}
		default:
			if !begun && (m.Form != wire.FormSlot || i == 0 || widgets[i-1].Form != wire.FormSlot) {
				rows, begun = append(rows, nil), depth > 0
			}
			rows[len(rows)-1] = append(rows[len(rows)-1], w.widget(m))
		}
	}
	return rows
}

func (w *World) widget(m wire.Widget) Widget {
	widget := Widget{Form: m.Form, Text: m.Text, Value: m.Value, Max: m.Max, Key: m.Key, Tip: m.Tip, Hotkey: m.Hotkey, X: m.X, Y: m.Y, Tint: m.Tint}
	widget.Body, widget.Code = m.Body, m.Code
	if m.Wait > 0 {
		widget.Ready = w.now.Add(time.Duration(m.Wait) * time.Millisecond)
	}
	switch slot := m.Form == wire.FormSlot; {
	case (slot || m.Form == wire.FormMark) && m.Sprite > 0:
		widget.Sprite = w.sprite(m.Sprite - 1)
	case (slot || m.Form == wire.FormCursor) && !m.Blank, m.Form == wire.FormIcon:
		widget.Proto = w.proto(m.Proto)
	}
	return widget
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

// Submit sends what a text area holds. It reports false for more than [wire.MaxText] bytes.
func (w *World) Submit(panel string, key uint32, text string) bool {
	text = strings.ToValidUTF8(text, "\uFFFD")
	return w.Panel(panel) != nil && len(text) <= wire.MaxText && w.send(wire.Press{Panel: panel, Key: key, Text: text})
}

// Pick picks a cell for a panel's cursor.
func (w *World) Pick(panel string, key uint32, cell grid.Cell) bool {
	return w.Panel(panel) != nil && w.send(wire.Press{Panel: panel, Key: key, X: int64(cell.X), Y: int64(cell.Y)})
}

// Fits reports whether a cursor's cell will do, as far as the server has said.
func (w *Widget) Fits(cell grid.Cell) bool {
	return wire.Widget{X: w.X, Y: w.Y, Value: w.Value, Body: w.Body}.Fits(cell)
}

// Menu returns the panels that the player can open.
func (w *World) Menu() []wire.MenuEntry { return w.menu }

// OpenPanel asks to open a panel of the menu.
func (w *World) OpenPanel(name string) bool {
	return slices.ContainsFunc(w.menu, func(e wire.MenuEntry) bool { return e.Panel == name }) && w.send(wire.OpenPanel{Panel: name})
}

// Hotkey returns the widget that a key presses and its panel, or nils. The panel that was opened last comes first.
func (w *World) Hotkey(key string) (*Panel, *Widget) {
	return w.latest(func(w *Widget) bool { return key != "" && w.Pressable() && strings.EqualFold(w.Hotkey, key) })
}

// Cursor is like Hotkey, for the cursor with which the player is picking a cell.
func (w *World) Cursor() (*Panel, *Widget) {
	return w.latest(func(w *Widget) bool { return w.Form == wire.FormCursor })
}

func (w *World) latest(wanted func(*Widget) bool) (*Panel, *Widget) {
	for _, p := range slices.Backward(w.panels) {
		for _, row := range p.Rows {
			for i := range row {
				if wanted(&row[i]) {
					return p, &row[i]
				}
			}
		}
	}
	return nil, nil
}

// ClosePanel asks to close a window. It stays until the server agrees.
func (w *World) ClosePanel(name string) bool {
	p := w.Panel(name)
	return p != nil && p.Anchor == wire.AnchorWindow && w.send(wire.ClosePanel{Panel: name})
}
