package play

import (
	"fmt"
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	radarSide = 196
	// leastRange is the fewest units that the radar's dial spans from its middle.
	leastRange = 20
	// The radar draws the nearest maxBlips, and landmarks. The list names maxListed, of which at most maxAlike are objects of one kind.
	maxBlips, maxListed, maxAlike = 300, 40, 3
	// listRows is how many rows the list shows before it scrolls.
	listRows = 8
)

func distance(units float64) string { return fmt.Sprintf("%.0f", units) }

// drawChart draws the radar. Landmarks that are beyond its range stand on its rim.
func (s *space) drawChart(v *view, face gfx.Rect) {
	const margin, slack = 6, 9
	t, mid, radius := &v.Theme, face.Mid(), face.W/2-margin
	scale := radius / max(leastRange, float64(v.w.Radar())/flight.Unit)
	spot := func(at gfx.Vec) gfx.Vec {
		way := at.Sub(v.here).Mul(scale)
		return mid.Add(way.Mul(min(1, radius/way.Len())))
	}
	s.drawDial(v, mid, radius, scale)
	if course := v.w.Course(); course.Order != wire.OrderStop && !s.me.hidden && s.way == (gfx.Vec{}) {
		v.Line(mid, spot(units(s.me.Path.Goal())), 1, t.Accent.Fade(0.5))
	}
	sense := v.Sense("minimap", face)
	var under *blip
	least := float64(slack)
	for i := range slices.Backward(s.blips) {
		b := &s.blips[i]
		if i >= maxBlips && !b.Landmark && b.Thing != v.target {
			continue
		}
		at := spot(b.at)
		drawBlip(v, b, at, min(b.radius*scale, radius+margin-at.Sub(mid).Len()))
		if off := at.Sub(v.Pointer()).Len(); off < least && !b.speck() {
			under, least = b, off
		}
	}
	v.Arrow(mid, 5.5, s.me.heading, gfx.White)

	zoomed := false
	for i, label := range []string{"−", "+"} {
		r := gfx.R(face.X+float64(i)*(face.W-22), face.Bottom()-22, 22, 22)
		if face.W > radarSide/2 && v.Button(r, ui.Button{ID: [2]string{"zoom-out", "zoom-in"}[i], Label: label, Quiet: true}) {
			s.zoom.wanted, zoomed = s.zoom.wanted+float64(2*i-1)*pressZoom, true
		}
	}
	var thing *remote.Thing
	if under != nil {
		if thing = under.Thing; sense.Hovered {
			v.tip = ui.Tip{Near: gfx.Around(spot(under.at), 8, 8), Title: under.Name}
		}
	}
	if way := v.Pointer().Sub(mid); sense.Clicked && !zoomed && way.Len() < radius+slack {
		s.click(v, thing, inside(v, v.here.Add(way.Mul(1/scale))))
	}
}

func (*space) drawDial(v *view, mid gfx.Vec, radius, scale float64) {
	const sweepLines, edgePieces = 16, 48
	t := &v.Theme
	disc := func(share float64) gfx.Rect { return gfx.Around(mid, 2*radius*share, 2*radius*share) }
	v.Fill(disc(1), radius, t.Well)
	v.Stroke(disc(0.5), radius, 1, t.Border.Fade(0.5))
	v.Block(gfx.Around(mid, 2*radius, 1), t.Border.Fade(0.3))
	v.Block(gfx.Around(mid, 1, 2*radius), t.Border.Fade(0.3))
	for i := range sweepLines {
		angle, color := 1.5*v.app.clock().Seconds()-0.035*float64(i), t.Accent.Fade(0.2*(1-float64(i)/sweepLines))
		v.Batch.Strip(v.Solid(), gfx.Edge{At: mid.Mul(v.Scale), Color: color},
			gfx.Edge{At: mid.Add(gfx.Polar(radius-1, angle)).Mul(v.Scale), Side: gfx.Polar(0.0175*radius*v.Scale, angle+math.Pi/2), Color: color})
	}
	v.Stroke(disc(1), radius, 1, t.Border)

	// The system's edge is drawn between the two places where it crosses the dial's rim.
	edge, out := float64(v.w.Zone().Radius), v.here.Len()
	cos := (edge*edge + out*out - radius*radius/scale/scale) / (2 * edge * max(out, 1e-6))
	if cos >= 1 {
		return
	}
	at := func(i int) gfx.Vec {
		return mid.Add(gfx.Polar(edge, v.here.Angle()+math.Acos(max(-1, cos))*(2*float64(i)/edgePieces-1)).Sub(v.here).Mul(scale))
	}
	for i := range edgePieces {
		v.Line(at(i), at(i+1), 1, t.Bad.Fade(0.6))
	}
}

// drawBlip draws a ship as an arrow, what can be docked with as a square, and the rest as a disc of some radius.
func drawBlip(v *view, b *blip, at gfx.Vec, radius float64) {
	color := contactColor(v, b.Contact)
	switch side := 2 * math.Round(max(1.5, radius)); {
	case b.speck():
		v.Block(gfx.Around(at, 2, 2), color)
	case b.ship():
		v.Arrow(at, 4.5, b.heading, color)
	case b.Dockable:
		v.Stroke(gfx.Around(at, 9, 9), 2, 2, color)
	case b.Landmark:
		side = max(side, 8)
		fallthrough
	default:
		v.Fill(gfx.Around(at, side, side), side/2, color)
	}
	if b.Thing == v.target {
		drawBrackets(v, gfx.Around(at, 16, 16), v.Theme.Text)
	}
}

// A contactList is the box under the radar: what the ship is doing, and the contacts by distance.
type contactList struct {
	room   gfx.Rect
	scroll ui.Scroll
	// toggled turns it from how it starts, which is open unless the screen is small.
	toggled bool
	// rows keep their order while the pointer is on them.
	rows []*remote.Contact
	rect gfx.Rect
}

func contactID(ref uint32) string { return fmt.Sprint("contact/", ref) }

// listed returns the contacts that are worth naming, the nearest first.
func (s *space) listed(v *view) (all []*blip) {
	alike := map[*catalog.Proto]int{}
	for i := range s.blips {
		b := &s.blips[i]
		if !b.ship() && !b.Named {
			alike[b.Proto]++
		}
		if b.Thing == v.target || b.Landmark && len(all) < 2*maxListed || !b.speck() && alike[b.Proto] <= maxAlike && len(all) < maxListed {
			all = append(all, b)
		}
	}
	return all
}

// drawContacts draws the list below some parts of the HUD.
func (s *space) drawContacts(v *view, above []gfx.Rect) {
	const pad = 6
	t, l := &v.Theme, &s.list
	r, row := l.room, buttonHeight(v)-6
	for _, part := range above {
		r.CutTop(max(0, part.Bottom()+t.Gap-r.Y))
	}
	r = r.CutRight(min(r.W, radarSide))
	if !pointsAt(v, l.rect) && !v.In.Pointer.Down && !v.In.Pointer.Released {
		l.rows = l.rows[:0]
		for _, b := range s.listed(v) {
			l.rows = append(l.rows, b.Contact)
		}
	}
	shown := 0.0
	if l.toggled == (min(v.Bounds.W, v.Bounds.H) < narrowWidth) {
		shown = max(0, min(float64(len(l.rows)), listRows, math.Floor((r.H-2*pad)/row)-2))
	}
	l.rect = r.CutTop((shown+2)*row + 2*pad)
	v.Panel(l.rect)
	r = l.rect.Inset(pad)
	s.drawDoing(v, r.CutTop(row))

	head := r.CutTop(row)
	sense := v.Sense("contacts", head)
	v.Face(head, sense, 0)
	v.Arrow(head.CutLeft(row).Mid(), 4, min(1, shown)*math.Pi/2, t.Muted)
	if v.Text("Contacts", head, t.Small()); sense.Clicked {
		l.toggled = !l.toggled
	}
	if shown == 0 {
		return
	}
	r.CutRight(2)
	v.Scroll(r, row*float64(len(l.rows)), &l.scroll, func(content gfx.Rect) {
		v.Clip = v.Clip.Clip(r)
		for _, c := range l.rows {
			if at, b := content.CutTop(row), s.find(c.Thing); b != nil && at.Overlaps(v.Clip) {
				s.drawContact(v, at, b)
			}
		}
	})
}

// drawDoing tells what the ship is doing, with a button that ends it.
func (s *space) drawDoing(v *view, r gfx.Rect) {
	t, order := &v.Theme, v.w.Course().Order
	text, stop := orderNames[min(order, wire.OrderFlee)].doing, orderNames[wire.OrderStop]
	switch {
	case v.w.Docked() != nil:
		text = "Docked"
	case order != wire.OrderStop:
		at := r.CutRight(64)
		sense := v.Sense(stop.id, at)
		v.Face(at, sense, t.Raised)
		v.Text(stop.label, at.Move(3, 0), t.Small().In(t.Text).Aligned(gfx.Center))
		if drawCornerKey(v, at, stop.key); sense.Clicked {
			s.order(v, wire.OrderStop, nil)
		}
	}
	r.CutLeft(ordersPad)
	style := t.Small().In(t.Accent)
	style.Bold = true
	v.Text(text, r, style)
}

func (s *space) drawContact(v *view, r gfx.Rect, b *blip) {
	t, sense, fill := &v.Theme, v.Sense(contactID(b.Ref), r), gfx.Color(0)
	if b.Thing == v.target {
		fill = t.Raised
	}
	v.Face(r, sense, fill)
	switch {
	case sense.Clicked:
		s.click(v, b.Thing, b.at)
	case sense.Hovered:
		s.pointed = b.Ref
	}
	drawBlip(v, b, r.CutLeft(r.H).Mid(), 3)
	r.CutRight(ordersPad)
	far := distance(b.far)
	v.Text(far, r.CutRight(v.Width(far, t.Small())+ordersGap), t.Small().Aligned(gfx.Right))
	v.Text(counted(b.Name, b.Count), r, t.Small().In(t.Text))
}
