package play

import (
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// usualSpan is how many units the view's short side spans at first, and mostUnit how many points a unit can take.
	usualSpan, mostUnit = 56, 64
	// Zoom counts in natural logarithms: by a line of the wheel, by a press, and by a second that a key is held.
	wheelZoom, pressZoom, heldZoom = 0.06, 0.35, 1.6
	zoomTime                       = 90 * time.Millisecond
	// resendTime is the least time between two orders that follow a pointer or a stick.
	resendTime = 120 * time.Millisecond
	// A click may miss a contact by mouseSlack points, and a tap by fingerSlack.
	mouseSlack, fingerSlack = 14, 24
)

// A zoom eases towards the one that is wanted. Both are 0 at first.
type zoom struct{ wanted, shown float64 }

// unit returns how many points a unit takes. Far out, the whole system shows from anywhere in it.
func (z *zoom) unit(v *view, elapsed time.Duration) float64 {
	usual := min(v.Bounds.W, v.Bounds.H) / usualSpan
	z.wanted = max(min(0, math.Log(usualSpan/(4*float64(v.w.Zone().Radius)))), min(math.Log(mostUnit/usual), z.wanted))
	z.shown = z.wanted + (z.shown-z.wanted)*math.Exp(-float64(elapsed)/float64(zoomTime))
	return usual * math.Exp(z.shown)
}

// helm turns the input that no widget took into orders to fly.
type helm struct {
	// hover is the contact under the mouse, and pointed the one whose row of the list is.
	hover, pointed uint32
	// grip says that the pointer went down on space, and picked on what contact.
	grip   bool
	picked uint32
	// way is where the keys or the stick last sent the ship, while they are held.
	way  gfx.Vec
	sent time.Time
	// keyed says that the held keys were pressed for flying, not for a widget.
	keyed bool
}

func (h *helm) hovered() uint32 { return h.hover }

func (s *space) steer(v *view, keys, covered bool) {
	s.point(v, covered)
	if keys {
		s.command(v)
	}
	_, pressed := walkKeys[v.In.Press.Key]
	var way gfx.Vec
	if s.keyed = keys && (s.keyed || pressed); s.keyed || keys && v.In.Stick != way {
		way = keyWay(v.In)
	}
	s.keyed = s.keyed && way != gfx.Vec{}
	if v.In.Holds(input.PadRB) {
		s.zoom.wanted -= way.Y * heldZoom * v.Now.Sub(v.before).Seconds()
		way = gfx.Vec{}
	}
	s.hold(v, way)
}

// command does what a key asks.
func (s *space) command(v *view) {
	switch in := v.In; {
	case in.TakeRepeating(ebiten.KeyEqual, ebiten.KeyNumpadAdd):
		s.zoom.wanted = s.zoom.shown + pressZoom
	case in.TakeRepeating(ebiten.KeyMinus, ebiten.KeyNumpadSubtract):
		s.zoom.wanted = s.zoom.shown - pressZoom
	case in.Take(ebiten.KeyE, ebiten.KeySpace, input.PadA):
		if b := s.find(s.subject(v)); b != nil {
			s.engage(v, b)
		}
	case !in.Press.Repeat:
		if order, ok := orderOf(pressedHotkey(in.Press)); ok {
			s.order(v, order, v.target)
		}
	}
}

func orderOf(key string) (wire.Order, bool) {
	i := slices.IndexFunc(orderNames[:], func(o orderName) bool { return o.key == key })
	return wire.Order(i), i >= 0 && key != ""
}

func (*space) keeps(key string) bool {
	_, ok := orderOf(key)
	return ok
}

// subject returns what the action key is about: the station while docked, and otherwise the target.
func (*space) subject(v *view) *remote.Thing {
	if station := v.w.Docked(); station != nil {
		return station.Thing
	}
	return v.target
}

// engage does the plainest thing with a contact.
func (s *space) engage(v *view, b *blip) {
	switch {
	case b.Contact == v.w.Docked():
		if all := s.orders.berth.actions(v, b.Contact); len(all) > 0 {
			all[0].do()
		}
	case b.Dockable:
		s.order(v, wire.OrderDock, b.Thing)
	case b.Landmark && !b.Usable && !b.ship():
		s.order(v, wire.OrderApproach, b.Thing)
	default:
		engage(v, b.Thing)
	}
}

// hold flies the way that keys or a stick point, and stops when they let go. They do not undock.
func (s *space) hold(v *view, way gfx.Vec) {
	const slack = 0.05
	switch still := (gfx.Vec{}); {
	case way == still || s.me.hidden:
		if s.way != still && !s.me.hidden {
			v.w.Fly(wire.OrderStop, 0, 0)
		}
		s.way = still
	case s.way == still || way.Mul(1/way.Len()).Sub(s.way).Len() > slack && v.Now.Sub(s.sent) >= resendTime:
		s.way, s.sent = way.Mul(1/way.Len()), v.Now
		along, rim := v.here.X*s.way.X+v.here.Y*s.way.Y, rim(v)
		far := math.Sqrt(max(0, along*along+rim*rim-v.here.Len()*v.here.Len())) - along
		v.w.FlyTo(point(inside(v, v.here.Add(s.way.Mul(max(0, far))))))
	}
}

// rim is how far from the system's middle the client sends a ship of its own accord.
func rim(v *view) float64 { return float64(v.w.Zone().Radius) - 1 }

func inside(v *view, at gfx.Vec) gfx.Vec { return at.Mul(min(1, rim(v)/at.Len())) }

// point follows the mouse or the fingers.
func (s *space) point(v *view, covered bool) {
	p, finger, slack := v.In.Pointer, v.In.Device == input.Touch, float64(mouseSlack)
	if finger {
		slack = fingerSlack
	}
	open := !covered && !v.Dragging && !v.Covered(p.At)
	s.grip = !p.Joined && (p.Pressed && open || s.grip && !p.Pressed && (p.Down || p.Released))
	if !covered {
		s.zoom.wanted += v.In.Pinch
	}
	var under uint32
	if shown := s.picture.Pick(p.At, slack); shown != nil && open {
		under = shown.ID
	}
	if open {
		s.zoom.wanted -= wheelZoom * v.In.Wheel
	}
	if s.hover, s.pointed = s.pointed, 0; p.Hovers && under != 0 {
		s.hover, v.Cursor = under, ebiten.CursorShapePointer
	}
	// A second click counts for the contact of the first, which may have moved on.
	again := p.Double && s.picked != 0
	if p.Pressed && !again {
		s.picked = under
	}
	switch at := s.picture.Lens.At(p.At); {
	case !s.grip:
	case p.Down && p.Dragged && s.picked == 0:
		if v.Now.Sub(s.sent) >= resendTime {
			s.flyTo(v, inside(v, at))
		}
	case finger && p.Released && !p.Dragged, !finger && p.Pressed:
		s.click(v, v.w.Thing(s.picked), at)
	}
}

// click targets a contact, or engages it the second time. With none, it flies to a place.
func (s *space) click(v *view, thing *remote.Thing, at gfx.Vec) {
	switch b := s.find(thing); {
	case b == nil:
		s.flyTo(v, at)
	case v.In.Pointer.Double && thing == v.target:
		s.engage(v, b)
	default:
		v.w.Select(b.Ref)
	}
}

// flyTo does nothing while docked, so that a stray click does not leave the station.
func (s *space) flyTo(v *view, at gfx.Vec) {
	if s.sent = v.Now; !s.me.hidden {
		v.w.FlyTo(point(at))
	}
}

// targets lists the ships that nobody plays, or failing those all contacts.
func (s *space) targets(v *view) (refs []uint32) {
	var rest []uint32
	for _, b := range s.listed(v) {
		if rest = append(rest, b.Ref); wild(v, b.Thing) && !b.fallen {
			refs = append(refs, b.Ref)
		}
	}
	if refs == nil {
		return rest
	}
	return refs
}

func (*space) help(device input.Device) [][2]string {
	switch device {
	case input.Touch:
		return [][2]string{{"Fly", "Tap space or the radar, or drag"}, {"Target", "Tap it, or its name in the list"}, {"Attack, use, dock", "Tap it twice"}, {"Zoom", "Pinch"}}
	case input.Gamepad:
		return [][2]string{{"Fly", "Left stick or pad"}, {"Attack, use, dock", "A"}, {"Zoom", "RB and up or down"}}
	}
	return [][2]string{
		{"Fly", "Click, WASD or arrows"}, {"Target", "Click, or Tab"}, {"Attack or use", "E, Space or double-click"},
		{"Orders", "Q approach, F follow, R orbit"}, {"", "T dock, V flee, Z stop"}, {"Zoom", "Wheel, + and −"},
	}
}
