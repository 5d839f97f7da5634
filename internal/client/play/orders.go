package play

import (
	"fmt"
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	orderHeight, ordersPad, ordersGap = 36, 6, 4
	// maxOffered is how many of a contact's actions have a button. Its menu has them all.
	maxOffered = 4
)

// An orderName says how an order is offered, and how it reads while it is carried out.
type orderName struct{ id, label, doing, key string }

var (
	orderNames = [...]orderName{
		wire.OrderStop:     {"stop", "Stop", "At rest", "Z"},
		wire.OrderTo:       {"fly", "Fly here", "Flying", ""},
		wire.OrderApproach: {"approach", "Approach", "Approaching", "Q"},
		wire.OrderFollow:   {"follow", "Follow", "Following", "F"},
		wire.OrderOrbit:    {"orbit", "Orbit", "Orbiting", "R"},
		wire.OrderDock:     {"dock", "Dock", "Docking", "T"},
		wire.OrderFlee:     {"flee", "Flee", "Fleeing", "V"},
	}
	targetOrders = []wire.Order{wire.OrderApproach, wire.OrderFollow, wire.OrderOrbit, wire.OrderDock, wire.OrderFlee}
)

// orders are the buttons under the target's plate, and those of the station at which the player is docked.
type orders struct {
	target, berth offer
	// rect is the target's box, and options its actions.
	rect    gfx.Rect
	options []option
	// offered lists the actions' buttons of this frame.
	offered []Widget
}

// An offer is what can be done to one contact.
type offer struct {
	// asked is all that the card was fetched for.
	asked offerKey
	card  *remote.Card
}

type offerKey struct {
	contact, docked *remote.Contact
	state           string
	fallen          bool
	bag             uint64
}

// actions returns what the game offers on a contact, and asks for that when it may have changed.
func (o *offer) actions(v *view, c *remote.Contact) []option {
	of, key := remote.Subject{Ref: c.Ref}, offerKey{c, v.w.Docked(), c.State.Name, c.Wound == remote.Fallen, v.w.BagRev()}
	if key.contact != o.asked.contact {
		o.card = nil
	}
	if key != o.asked && v.w.Examine(of) {
		o.asked = key
	}
	if card := v.w.Card(); card != nil && card.Of == of {
		o.card = card
	}
	all := thingActions(v, c.Thing, o.card)
	return all[:min(len(all), maxOffered)]
}

// order gives an order about a contact. While docked, the order to dock undocks.
func (s *space) order(v *view, order wire.Order, thing *remote.Thing) {
	if order == wire.OrderDock && v.w.Docked() != nil && (thing == nil || thing == v.w.Docked().Thing || !v.w.Contact(thing.Ref).Dockable) {
		order = wire.OrderStop
	}
	if b := s.find(thing); order == wire.OrderDock && (b == nil || !b.Dockable) {
		if i := slices.IndexFunc(s.blips, func(b blip) bool { return b.Dockable }); i >= 0 {
			thing = s.blips[i].Thing
		}
	}
	switch {
	case order == wire.OrderStop:
		v.w.Fly(order, 0, 0)
	case thing == nil:
		v.news.tell(v, "Pick a target first: click it, or press Tab.", v.Theme.Text)
	default:
		v.w.Fly(order, thing.Ref, 0)
	}
}

func allows(v *view, order wire.Order, c *remote.Contact) bool {
	return c.Ref != v.w.You() && (order != wire.OrderDock || c.Dockable && c != v.w.Docked())
}

func (s *space) moves(v *view, thing *remote.Thing) (all []option) {
	for _, order := range targetOrders {
		if allows(v, order, v.w.Contact(thing.Ref)) {
			all = append(all, option{label: orderNames[order].label, do: func() { s.order(v, order, thing) }})
		}
	}
	if v.w.Docked() != nil {
		return append(all, option{label: "Undock", do: func() { s.order(v, wire.OrderStop, nil) }})
	}
	if v.w.Course().Order != wire.OrderStop {
		all = append(all, option{label: "Stop", do: func() { s.order(v, wire.OrderStop, nil) }})
	}
	return all
}

func (s *space) placeAids(v *view, target gfx.Rect, room *outline) {
	o, gap := &s.orders, v.Theme.Gap
	o.rect, s.list.room = gfx.Rect{}, room.topRight
	if b := s.find(v.target); b != nil && b != &s.me && b.Contact != v.w.Docked() {
		o.options = o.target.actions(v, b.Contact)
		o.rect = gfx.R(target.X, target.Bottom()+ordersGap, target.W, orderHeight+2*ordersPad+optionsHeight(v, len(o.options)))
		below := o.rect.Bottom() + gap
		if room.top.Y = max(room.top.Y, below); target.X == room.topLeft.X {
			room.topLeft.Y = below
		}
	}
}

// optionsHeight returns the room that some buttons take.
func optionsHeight(v *view, n int) float64 { return float64((n+1)/2) * (buttonHeight(v) + ordersGap) }

func buttonHeight(v *view) float64 { return newRuler(v.Context).control - 4 }

func (s *space) drawAids(v *view, d *desk) gfx.Rect {
	o := &s.orders
	o.offered = o.offered[:0]
	if r := o.rect; r.W > 0 {
		v.Panel(r)
		r = r.Inset(ordersPad)
		s.drawOrders(v, r.CutTop(orderHeight))
		o.drawOptions(v, r, "action", o.options)
	}
	s.drawContacts(v, d.parts(wire.AnchorTopRight))
	if station := v.w.Docked(); station != nil {
		return s.drawBerth(v, station, d.parts(wire.AnchorBottom))
	}
	return gfx.Rect{}
}

// drawBerth offers what can be done at the station, above some parts of the HUD. It gives way to a window.
func (s *space) drawBerth(v *view, station *remote.Contact, below []gfx.Rect) gfx.Rect {
	t, title := &v.Theme, "Docked at "+station.Name
	undock := option{"Undock", orderNames[wire.OrderDock].key, func() { s.order(v, wire.OrderStop, nil) }}
	options, head := append(s.orders.berth.actions(v, station), undock), t.Strong().LineHeight()+2
	floor := v.Bounds.H - buttonSize - 2*t.Gap
	for _, part := range below {
		if part.H > 0 {
			floor = min(floor, part.Y-t.Gap)
		}
	}
	r := gfx.Around(v.Bounds.Mid(), min(v.Bounds.W, max(plateWidth, v.Width(title, t.Strong())+2*t.Pad)), head+2*ordersPad+optionsHeight(v, len(options)))
	if r.Y = floor - r.H; slices.ContainsFunc(v.Front, r.Overlaps) {
		return gfx.Rect{}
	}
	v.Panel(r)
	inside := r.Inset(ordersPad)
	v.Text(title, inside.CutTop(head), t.Strong().In(t.Accent).Aligned(gfx.Center))
	s.orders.drawOptions(v, inside, "berth", options)
	return r
}

// drawOptions draws buttons two to a line. An odd one out is the first, and has its line to itself.
func (o *orders) drawOptions(v *view, r gfx.Rect, kind string, options []option) {
	var line gfx.Rect
	for i, option := range options {
		last := (len(options)-i)%2 == 1
		if i == 0 || !last {
			r.CutTop(ordersGap)
			line = r.CutTop(buttonHeight(v))
		}
		at := line
		if !last {
			at = line.CutLeft((line.W - ordersGap) / 2)
			line.CutLeft(ordersGap)
		}
		id := fmt.Sprint(kind, "/", i+1)
		o.offered = append(o.offered, Widget{Text: option.label, Control: id})
		if v.Button(at, ui.Button{ID: id, Label: option.label}) {
			option.do()
		}
		drawCornerKey(v, at, option.key)
	}
}

func (s *space) drawOrders(v *view, r gfx.Rect) {
	t, course, c := &v.Theme, v.w.Course(), v.w.Contact(v.target.Ref)
	width := (r.W+ordersGap)/float64(len(targetOrders)) - ordersGap
	for _, order := range targetOrders {
		at, name, color := r.CutLeft(width), orderNames[order], t.Text
		r.CutLeft(ordersGap)
		if !allows(v, order, c) {
			v.Fill(at, t.Radius, t.Raised.Fade(0.35))
			drawOrderIcon(v, order, at.Mid(), t.Muted.Fade(0.3))
			continue
		}
		sense := v.Sense(name.id, at)
		if v.Face(at, sense, t.Raised); course.Order == order && course.Target == c.Ref {
			color = t.Accent
			v.Stroke(at, t.Radius, 1, color)
		}
		drawOrderIcon(v, order, at.Mid().Add(gfx.Vec{X: 1, Y: 3}), color)
		if drawCornerKey(v, at, name.key); pointsAt(v, at) {
			v.tip = ui.Tip{Near: at, Title: name.label}
		}
		if sense.Clicked {
			s.order(v, order, c.Thing)
		}
	}
}

// drawOrderIcon shows an order as a ship and what it does about a dot.
func drawOrderIcon(v *view, order wire.Order, mid gfx.Vec, color gfx.Color) {
	at := func(x, y float64) gfx.Vec { return mid.Add(gfx.Vec{X: x, Y: y}) }
	dot := func(x float64) { v.Fill(gfx.Around(at(x, 0), 6, 6), 3, color) }
	switch order {
	case wire.OrderApproach:
		v.Arrow(at(-5, 0), 7, 0, color)
		dot(9)
	case wire.OrderFollow:
		v.Arrow(at(-7, 0), 5.5, 0, color)
		v.Arrow(at(6, 0), 7, 0, color)
	case wire.OrderOrbit:
		v.Stroke(gfx.Around(mid, 20, 20), 10, 1, color.Fade(0.7))
		v.Arrow(at(9.5, 0), 5, math.Pi/2, color)
		dot(0)
	case wire.OrderDock:
		v.Arrow(at(-3, 0), 6, 0, color)
		for _, r := range []gfx.Rect{gfx.R(1, -9, 10, 2), gfx.R(9, -7, 2, 14), gfx.R(1, 7, 10, 2)} {
			v.Block(r.Move(mid.X, mid.Y), color)
		}
	default:
		dot(-9)
		v.Arrow(at(6, 0), 7, 0, color)
	}
}

// drawCornerKey writes the key that presses a control, for one who has a keyboard.
func drawCornerKey(v *view, r gfx.Rect, key string) {
	if key != "" && v.In.Device != input.Touch && v.In.Device != input.Gamepad {
		style := v.Theme.Floating().In(v.Theme.Legible(v.Theme.Accent)).Aligned(gfx.Left)
		style.Size -= 2
		v.Text(key, gfx.R(r.X+3, r.Y+1, r.W, 14), style)
	}
}
