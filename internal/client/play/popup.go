package play

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/remote"
)

// cardWait is how long a popup waits for the game's actions before it shows the client's own.
const cardWait = time.Second

// A popup is a list to choose from: the actions on a subject, or with no subject the panels.
type popup struct {
	open bool
	of   remote.Subject
	// near is what it opens beside.
	near, rect gfx.Rect
	since      time.Time
	visit      int
	// stale is the card from before it opened, and focus what had the focus then.
	stale, card *remote.Card
	focus       string
	scroll      ui.Scroll
	options     []option
}

type option struct {
	label, key string
	do         func()
}

func optionID(i int) string { return fmt.Sprint("option/", i+1) }

func (p *popup) about(v *view, of remote.Subject, near gfx.Rect) {
	*p = popup{open: true, of: of, near: near, since: v.Now, visit: v.w.Visit(), stale: v.w.Card(), focus: v.Focus}
	if of != (remote.Subject{}) {
		v.w.Examine(of)
	}
}

func (p *popup) close(v *view) { v.app.focus, *p = p.focus, popup{} }

var popupKeys = []input.Key{
	input.NoKey, ebiten.KeyArrowUp, ebiten.KeyArrowDown, ebiten.KeyTab, ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeySpace,
	ebiten.KeyShiftLeft, ebiten.KeyShiftRight, input.PadUp, input.PadDown, input.PadLeft, input.PadRight, input.PadA,
}

// holds closes the popup if the player has turned to something else, and reports
// whether it has this frame's input. A click that closes it does nothing more.
func (p *popup) holds(v *view) bool {
	switch pointer := v.In.Pointer; {
	case !p.open:
	case pointer.Pressed && !p.rect.Has(v.Pointer()), back(v.Context), v.In.Take(input.PadLB, input.PadLT):
		p.close(v)
		return true
	case pointer.Secondary, !v.In.Press.Repeat && !slices.Contains(popupKeys, v.In.Press.Key),
		p.visit != v.w.Visit(), p.of != remote.Subject{} && !v.w.Has(p.of):
		p.close(v)
	}
	return p.open
}

func (s *world) drawPopup(v *view) {
	p := &s.popup
	if p.of == (remote.Subject{}) {
		p.draw(v, "", "", s.panelOptions(v))
		return
	}
	if card := v.w.Card(); card != nil && card != p.stale && card.Of == p.of {
		p.card = card
	}
	if p.card == nil && v.Now.Sub(p.since) < cardWait {
		return
	}
	card := cmp.Or(p.card, &remote.Card{})
	if thing := v.w.Thing(p.of.Ref); thing != nil {
		p.draw(v, counted(thing.Name, thing.Count), card.Text, thingOptions(v, thing, card))
	} else if item, held := v.w.Item(p.of.Item); held {
		p.draw(v, counted(item.Proto.Title, item.Count), card.Text, itemOptions(v, item, cardActions(v, card)))
	}
}

// cardActions lists the actions of a card, which may be nil.
func cardActions(v *view, card *remote.Card) (all []option) {
	if card == nil {
		return nil
	}
	for _, a := range card.Actions {
		all = append(all, option{label: a.Label, do: func() { v.w.GoAct(card.Of, a) }})
	}
	return all
}

// thingActions lists what the game lets the player do to a thing.
func thingActions(v *view, thing *remote.Thing, card *remote.Card) []option {
	all := cardActions(v, card)
	if c := v.w.Contact(thing.Ref); c != nil && c.Dockable && c.State.Action == "" && (len(all) > 0 || c != v.w.Docked()) {
		return all // A bare Use would say nothing beside Dock and the station's own actions.
	}
	// Using a thing may only lead to one of its actions, which is then listed once.
	if label := action(thing); thing.Usable && !slices.ContainsFunc(all, func(o option) bool { return o.label == label }) {
		all = slices.Insert(all, 0, option{label: label, do: func() { v.w.GoUse(thing.Ref) }})
	}
	return all
}

func thingOptions(v *view, thing *remote.Thing, card *remote.Card) []option {
	all := thingActions(v, thing, card)
	switch {
	case thing == v.target:
		all = append(all, option{label: "Clear target", do: func() { v.w.Select(0) }})
	case thing.Proto.Kind == catalog.Creature || v.w.InSpace():
		all = append(all, option{label: "Target", do: func() { v.w.Select(thing.Ref) }})
	}
	return append(all, v.stage.moves(v, thing)...)
}

func itemOptions(v *view, item remote.Item, actions []option) (all []option) {
	all = append(all, option{label: itemVerb(v, item), do: func() { v.w.UseItem(item.ID) }})
	if all = append(all, actions...); item.Count > 1 {
		all = append(all, option{label: "Drop one", do: func() { v.w.DropItem(item.ID, 1) }})
	}
	return append(all, option{label: "Drop", do: func() { v.w.DropItem(item.ID, 0) }})
}

func (p *popup) draw(v *view, title, facts string, options []option) {
	const pad, least, keyRoom = 10, 130, 30
	t, row := &v.Theme, newRuler(v.Context).control-4
	size, head := v.Extent(v.Wrap(facts, ui.TipWidth, t.Small()), t.Small()), 0.0
	if title != "" {
		head = t.Strong().LineHeight() + size.Y + t.Gap + 3
	}
	size = gfx.Vec{X: max(least, size.X, v.Width(title, t.Strong())), Y: head + row*float64(len(options))}
	for _, o := range options {
		size.X = max(size.X, v.Width(o.label, t.Body())+keyRoom)
	}
	r := gfx.R(p.near.Right(), p.near.Y, min(size.X, ui.TipWidth)+2*t.Gap+2*pad, min(size.Y+2*pad, v.Bounds.H-2*t.Gap))
	if p.of == (remote.Subject{}) {
		if r.X, r.Y = p.near.Mid().X-r.W/2, p.near.Y-t.Gap-r.H; r.Y < 0 {
			r.Y = p.near.Bottom() + t.Gap
		}
	} else if r.Right() > v.Bounds.W {
		r.X = p.near.X - r.W
	}
	if p.rect.W == 0 {
		v.Focus = optionID(0)
	}
	p.rect, p.options = r.Within(v.Bounds.Inset(t.Gap)), options
	v.Panel(p.rect)
	var chosen func()
	v.Focusable = true
	v.Scroll(p.rect.Inset(pad), size.Y, &p.scroll, func(r gfx.Rect) {
		if top := r.CutTop(head); head > 0 {
			v.Block(gfx.R(top.X, top.Bottom()-4, top.W, 1), t.Raised)
			top.CutLeft(t.Gap)
			v.Text(title, top.CutTop(t.Strong().LineHeight()), t.Strong().In(t.Accent))
			v.Facts(top, facts)
		}
		for i, o := range options {
			at := r.CutTop(row)
			sense := v.Sense(optionID(i), at)
			if v.Face(at, sense, 0); o.key != "" && v.In.Device != input.Touch && v.In.Device != input.Gamepad {
				v.KeyCap(at.CutRight(keyRoom), o.key)
			}
			at.CutLeft(t.Gap)
			if v.Text(o.label, at, t.Body()); sense.Clicked {
				chosen = o.do
			}
		}
	})
	v.Focusable = false
	if v.Navigate(); chosen != nil {
		chosen()
		p.close(v)
	}
}
