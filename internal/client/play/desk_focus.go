package play

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/wire"
)

// scrollKeys gives the lines that a key scrolls by, if it does not move the focus.
var scrollKeys = map[input.Key]float64{
	ebiten.KeyArrowUp: -3, input.PadUp: -3, ebiten.KeyArrowDown: 3, input.PadDown: 3, ebiten.KeyPageUp: -10, ebiten.KeyPageDown: 10,
}

func (d *desk) owner(id string) *pane {
	if i := slices.IndexFunc(d.panes, func(p *pane) bool { return p.has(id) }); i >= 0 {
		return d.panes[i]
	}
	return nil
}

// focus decides which pane takes keys, and brings the window that is being used to the front.
func (d *desk) focus(v *view, cover gfx.Rect, free bool) {
	byKeys := v.In.Device == input.Keyboard || v.In.Device == input.Gamepad
	// When a control goes, as a sold-out item's does, the focus stays in its place.
	if p := d.active; p != nil && strings.HasPrefix(v.Focus, p.id("")) && d.owner(v.Focus) == nil && slices.Contains(d.panes, p) {
		if stops := p.stops(); len(stops) > 0 {
			v.Focus = stops[min(d.stop, len(stops)-1)]
		}
	}
	d.active = d.owner(v.Focus)
	switch {
	case !free || v.Inert || v.Focus != "" && d.active == nil:
	case d.opened != nil && byKeys && !d.typing(v) && (v.In.Device == input.Gamepad || !inMenu(v, d.opened.Name)):
		// A key that is still down from walking would be typed into a field.
		if v.Focus = d.opened.stops()[0]; d.opened.fields[v.Focus] != nil && len(v.In.Held) > 0 {
			v.Focus = d.opened.id("close")
		}
	case len(d.panes) == 0:
	case d.typing(v) && d.active.fields[v.Focus].Code && !v.In.Press.Shift: // Tab indents.
	case (len(d.windows) > 0 || d.active != nil || v.In.Press.Shift) && v.In.TakeRepeating(ebiten.KeyTab): // Otherwise Tab picks a target.
		d.tab(v, (*pane).stops)
	case v.In.Take(input.PadX):
		d.tab(v, func(p *pane) []string {
			if p == d.active {
				return []string{v.Focus}
			}
			return p.stops()[:min(1, len(p.stops()))]
		})
	}
	d.active = d.owner(v.Focus)
	raised := d.active
	if v.In.Pointer.Pressed && !v.Inert && !cover.Has(v.Pointer()) {
		for _, p := range d.windows {
			if p.rect.Has(v.Pointer()) {
				raised = p
			}
		}
	}
	if i := slices.Index(d.windows, raised); i >= 0 {
		d.windows = append(slices.Delete(d.windows, i, i+1), raised)
	}
}

// inMenu reports whether players open a window themselves. Such a one leaves them their keys, so that its hotkey also closes it.
func inMenu(v *view, panel string) bool {
	return slices.ContainsFunc(v.w.Menu(), func(e wire.MenuEntry) bool { return e.Panel == panel })
}

// tab moves the focus on to the next of some stops, or back with Shift.
func (d *desk) tab(v *view, of func(*pane) []string) {
	var stops []string
	for _, p := range d.panes {
		stops = append(stops, of(p)...)
	}
	if len(stops) == 0 {
		return
	}
	at := slices.Index(stops, v.Focus)
	switch n := len(d.windows); {
	case at < 0 && n > 0:
		v.Focus = d.windows[n-1].stops()[0]
	case v.In.Press.Shift:
		v.Focus = stops[(max(at, 0)+len(stops)-1)%len(stops)]
	default:
		v.Focus = stops[(at+1)%len(stops)]
	}
}

// steer does what the keys ask of the pane that has the focus.
func (d *desk) steer(v *view, p *pane) {
	// A click leaves the keys to walking.
	if v.In.Pointer.Pressed && p.has(v.Focus) && p.fields[v.Focus] == nil {
		v.Focus = ""
	}
	key, before := v.In.Press.Key, v.Focus
	if v.Navigate(); v.Focus == before {
		p.scroll.By(scrollKeys[key] * v.Theme.Body().LineHeight())
	}
	d.stop = max(0, slices.Index(p.stops(), v.Focus))
	if back(v.Context) {
		v.Focus = ""
		v.w.ClosePanel(p.Name)
	}
}

// closeFront closes the front window if the player asks to go back, and reports whether they did.
func (d *desk) closeFront(v *view) bool {
	if len(d.windows) == 0 || !back(v.Context) {
		return false
	}
	v.w.ClosePanel(d.windows[len(d.windows)-1].Name)
	return true
}

func (d *desk) typing(v *view) bool { return d.active != nil && d.active.fields[v.Focus] != nil }

// steered reports whether a gamepad's directions belong to a pane.
func (d *desk) steered(v *view) bool { return d.active != nil && v.In.Device == input.Gamepad }
