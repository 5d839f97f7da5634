package play

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// fullThrust is the speed from which an engine burns its brightest, in units a second.
	fullThrust = 8
	// spoolTime is how long a flame takes to grow or die, and panTime about how long the view takes to reach a station.
	spoolTime, panTime   = 300 * time.Millisecond, 250 * time.Millisecond
	burstTime, sparkTime = 900 * time.Millisecond, 300 * time.Millisecond
	maxBursts            = 32
	// A sound is at its full volume within nearUnits, and unheard from farUnits.
	nearUnits, farUnits = 15, 80

	ownFlame, wreckTint gfx.Color = 0x5cc8ffff, 0x605858ff
)

// space is the stage of a star system.
type space struct {
	helm
	zoom    zoom
	picture render.Space
	list    contactList
	orders  orders
	// blips are the contacts as of this frame, the nearest first. They leave out the player's ship, which is me.
	blips  []blip
	me     blip
	crafts []render.Craft
	// thrusts holds how hard each engine burned in the last frame.
	thrusts, spare map[uint32]float64
	bursts         []burst
	// lag is how far the view is from the ship, after docking has moved that.
	lag gfx.Vec
}

// A blip is a contact at one instant, in units.
type blip struct {
	*remote.Contact
	at                          gfx.Vec
	radius, heading, speed, far float64
	fallen, hidden              bool
}

type burst struct {
	blip
	since time.Time
}

func units(p flight.Point) gfx.Vec {
	return gfx.Vec{X: float64(p.X), Y: float64(p.Y)}.Mul(1.0 / flight.Unit)
}

func point(at gfx.Vec) flight.Point {
	return flight.Point{X: int64(at.X * flight.Unit), Y: int64(at.Y * flight.Unit)}
}

func blipOf(c *remote.Contact, now int64, from gfx.Vec) blip {
	state := c.At(now)
	at := units(state.Pos)
	return blip{
		Contact: c, at: at, far: at.Sub(from).Len(), radius: float64(c.Radius) / flight.Unit, speed: units(state.Velocity).Len(),
		heading: 2 * math.Pi * float64(state.Heading) / flight.Circle, fallen: c.Wound == remote.Fallen, hidden: c.Hidden,
	}
}

func (b *blip) ship() bool { return b.Proto.Kind == catalog.Creature }

// speck reports whether it is a creature of no size, as a missile is. Such a one is neither named nor listed.
func (b *blip) speck() bool { return b.ship() && b.Radius == 0 }

// contactColor returns what stands for a contact on the radar, in its name and in its trail.
func contactColor(v *view, b *remote.Contact) gfx.Color {
	own := gfx.Color(b.Proto.Color)
	switch {
	case b.Ref == v.w.You():
		return cmp.Or(own, ownFlame)
	case isPlayer(v, b.Thing):
		return v.Theme.Link
	case wild(v, b.Thing):
		return cmp.Or(own, v.Theme.Bad)
	case b.Proto.Kind == catalog.Creature || own == 0:
		return cmp.Or(own, v.Theme.Accent)
	}
	return (own | 0xff).Mix(gfx.White).Mix(own | 0xff)
}

// find returns the blip of a thing, or nil.
func (s *space) find(thing *remote.Thing) *blip {
	if thing == s.me.Thing {
		return &s.me
	}
	if i := slices.IndexFunc(s.blips, func(b blip) bool { return b.Thing == thing }); i >= 0 {
		return &s.blips[i]
	}
	return nil
}

// sweep brings the blips up to date.
func (s *space) sweep(v *view, elapsed time.Duration) {
	s.bursts = slices.DeleteFunc(s.bursts, func(b burst) bool { return v.Now.Sub(b.since) > burstTime })
	for _, b := range append(s.blips, s.me) {
		if b.Contact != nil && !b.fallen && b.Wound == remote.Fallen && len(s.bursts) < maxBursts {
			s.bursts = append(s.bursts, burst{b, v.Now})
		}
	}
	now, was := v.w.ZoneTime(), s.me
	s.me = blipOf(v.w.Ship(), now, gfx.Vec{})
	s.me.far, v.here = 0, s.me.at
	if was.Contact != nil && was.hidden != s.me.hidden {
		s.lag = s.lag.Add(was.at.Sub(v.here))
	}
	s.lag = s.lag.Mul(math.Exp(-float64(elapsed) / float64(panTime)))
	s.blips = s.blips[:0]
	for _, c := range v.w.Contacts() {
		if c != s.me.Contact {
			s.blips = append(s.blips, blipOf(c, now, v.here))
		}
	}
	slices.SortFunc(s.blips, func(a, b blip) int { return cmp.Or(cmp.Compare(a.far, b.far), cmp.Compare(a.Ref, b.Ref)) })
}

func (s *space) compose(v *view) {
	zone, elapsed := v.w.Zone(), min(v.Now.Sub(v.before), time.Second)
	s.sweep(v, elapsed)
	lens := render.Lens{Size: v.app.size, Mid: v.here.Add(s.lag), Unit: s.zoom.unit(v, elapsed) * v.Scale, Point: v.Scale}
	s.picture.Begin(v.scene, v.art, lens, v.app.clock())
	s.picture.DrawSky(zone.Name, gfx.Color(zone.Sky))
	s.drawBearings(v)
	s.drawCourse(v)

	if s.spare == nil {
		s.spare = map[uint32]float64{}
	}
	s.crafts = s.crafts[:0]
	for _, b := range append(s.blips, s.me) {
		if !b.hidden {
			s.crafts = append(s.crafts, s.craft(v, &b, elapsed))
		}
	}
	s.thrusts, s.spare = s.spare, s.thrusts
	clear(s.spare)
	s.picture.DrawCrafts(s.crafts)
	s.playEffects(v)
	v.drawn.spot = gfx.Around(lens.Pixel(v.here), lens.Unit, lens.Unit)
}

func (s *space) craft(v *view, b *blip, elapsed time.Duration) render.Craft {
	const tumble = 0.35 // In radians a second, for a radius of one unit.
	c := render.Craft{
		Piece: render.Piece{ID: b.Ref, Proto: b.Proto, State: b.State, At: b.at, Hero: b.Ref == v.w.You(), Fallen: b.fallen},
		Look:  b.Sprite, Radius: b.radius,
	}
	switch {
	case b.fallen:
		c.Tint = wreckTint
	case v.w.Now().Sub(b.HurtAt) < flinchTime:
		c.Tint = flinchTint
	}
	switch {
	case b.ship():
		step, was := float64(elapsed)/float64(spoolTime), s.thrusts[b.Ref]
		c.Heading, c.Flame, c.Thrust = b.heading, contactColor(v, b.Contact), max(was-step, min(was+step, b.speed/fullThrust, 1))
		s.spare[b.Ref] = c.Thrust
	case !b.Landmark && !b.Dockable:
		c.Heading = float64(b.Ref) + v.app.clock().Seconds()*tumble*(float64(b.Ref%4)-1.5)/max(1, b.radius)
	}
	return c
}

// drawBearings draws the system's edge and the landmarks' orbits.
func (s *space) drawBearings(v *view) {
	radius := float64(v.w.Zone().Radius)
	s.picture.Ring(gfx.Vec{}, radius, 22, v.Theme.Bad.Fade(0.1))
	s.picture.Ring(gfx.Vec{}, radius, 1.5, v.Theme.Bad.Fade(0.6))
	for i := range s.blips {
		if b := &s.blips[i]; b.Landmark && b.Path.Period != 0 {
			s.picture.Ring(units(b.Path.Goal()), float64(b.Path.Radius)/flight.Unit, 1, v.Theme.Muted.Fade(0.25))
		}
	}
}

// drawCourse dashes the way that the player's ship will go.
func (s *space) drawCourse(v *view) {
	const dash, mostDashes = 8, 240
	path, now, color := &s.me.Path, v.w.ZoneTime(), v.Theme.Accent
	if s.me.hidden || s.me.speed == 0 || s.way != (gfx.Vec{}) {
		return
	}
	lens := s.picture.Lens
	// The dashes are at whole multiples of a time, so they lie still while the ship flies over them.
	step := int64(math.Exp2(math.Round(math.Log2(max(1, 1000*dash*lens.Point/lens.Unit/s.me.speed)))))
	end := min(path.End(), now+2*step*mostDashes)
	for t := now - now%(2*step) + 2*step; t < end; t += 2 * step {
		s.picture.Line(units(path.Pos(t)), units(path.Pos(min(t+step, end))), 1.2, color.Fade(0.55))
	}
	switch course := v.w.Course(); {
	case path.Period != 0:
		s.picture.Ring(units(path.Goal()), float64(path.Radius)/flight.Unit, 1, color.Fade(0.35))
	case course.Order == wire.OrderTo:
		_, pulse := math.Modf(v.app.clock().Seconds())
		s.picture.Ring(units(course.To), 4*lens.Point/lens.Unit, 1.5, color)
		s.picture.Ring(units(course.To), (4+12*pulse)*lens.Point/lens.Unit, 1.2, color.Fade(1-pulse))
	}
}

func (s *space) playEffects(v *view) {
	v.drawn.effects = 0
	for _, e := range v.w.Effects() {
		age, from := v.w.Now().Sub(e.At), render.Place(e.From)
		if source := v.w.Contact(e.Source); source != nil {
			from = units(source.Path.Pos(v.w.ZoneTime() - age.Milliseconds()))
		}
		to, _ := s.place(v, e.Ref, e.To)
		flies := e.From != e.To || e.Source != 0 && e.Source != e.Ref
		if s.picture.Play(render.Effect{Sprite: e.Sprite, From: from, To: to, Flies: flies, Age: age, Lasts: e.Lasts}) {
			v.drawn.effects++
		}
	}
	for _, b := range append(s.blips, s.me) {
		if age := v.w.Now().Sub(b.HurtAt); age < sparkTime && !b.hidden {
			s.picture.Burst(b.at, 1.3*b.radius, float64(age)/float64(sparkTime), uint32(b.Wound))
		}
	}
	for _, b := range s.bursts {
		s.picture.Burst(b.at, 5*b.radius, float64(v.Now.Sub(b.since))/float64(burstTime), b.Ref)
	}
}

func (*space) place(v *view, ref uint32, otherwise grid.Cell) (gfx.Vec, bool) {
	if c := v.w.Contact(ref); c != nil {
		return units(c.At(v.w.ZoneTime()).Pos), true
	}
	return render.Place(otherwise), true
}

func (s *space) square(v *view, at gfx.Vec) gfx.Rect {
	return gfx.Around(s.picture.Lens.Pixel(at), 30*v.Scale, 30*v.Scale)
}

func (*space) top(v *view, p *render.Shown) gfx.Vec {
	return gfx.Vec{X: p.Body.Mid().X, Y: p.Body.Y - bracketGap*v.Scale}
}

func (*space) label(v *view, p *render.Shown) (gfx.Color, float64) {
	b := blip{Contact: v.w.Contact(p.ID)}
	if p.Hero || b.Thing != v.target && (b.speck() || !b.ship() && !b.Landmark && !b.Named && b.Wound == 0) {
		return 0, 0
	}
	return contactColor(v, b.Contact), 1
}

func (s *space) loudness(v *view, ref uint32) float64 {
	if v.w.Contact(ref) == nil {
		return 1
	}
	at, _ := s.place(v, ref, grid.Cell{})
	return min(1, (farUnits-at.Sub(v.here).Len())/(farUnits-nearUnits))
}

// bracketGap is how far the corners that mark a contact stand from it, in points.
const bracketGap = 5

// drawMarks brackets the target and the contact under the mouse, or points the way to a target that is off the screen.
func (s *space) drawMarks(v *view) uint32 {
	if p := v.scene.Find(s.hover); p != nil {
		drawBrackets(v, v.points(p.Body).Inset(-bracketGap), v.Theme.Text.Fade(0.6))
	}
	b := s.find(v.target)
	if b == nil {
		return 0
	}
	if p := v.scene.Find(b.Ref); p != nil {
		drawBrackets(v, v.points(p.Body).Inset(-bracketGap), contactColor(v, b.Contact))
	} else if b.far > 0 {
		angle, reach := b.at.Sub(v.here).Angle(), 0.3*min(v.Bounds.W, v.Bounds.H)
		v.Arrow(v.Bounds.Mid().Add(gfx.Polar(reach, angle)), 9, angle, contactColor(v, b.Contact))
		v.Text(distance(b.far), gfx.Around(v.Bounds.Mid().Add(gfx.Polar(reach-26, angle)), nameRoom, 20), v.Theme.Floating().In(contactColor(v, b.Contact)))
	}
	return 0
}

func drawBrackets(v *view, r gfx.Rect, color gfx.Color) {
	const width = 2
	arm := min(14, r.W/4)
	for corner := range 4 {
		right, low := float64(corner&1), float64(corner>>1)
		v.Block(gfx.R(r.X+right*(r.W-arm), r.Y+low*(r.H-width), arm, width), color)
		v.Block(gfx.R(r.X+right*(r.W-width), r.Y+low*(r.H-arm), width, arm), color)
	}
}

func (s *space) describe(w *remote.World, d *drawn, status *Status) {
	course := w.Course()
	status.Cell, _ = w.Where(w.You())
	status.Order, status.Settled = orderNames[min(course.Order, wire.OrderFlee)].id, w.Pending() == 0 && (s.me.hidden || s.me.speed == 0)
	if station := w.Docked(); station != nil {
		status.Docked = station.Name
	}
	status.InView = len(d.scene.Shown())
	for _, b := range s.blips[:min(len(s.blips), statusActors)] {
		a := Actor{Name: b.Name, Wound: b.Wound, Bar: slices.Contains(d.bars, b.Ref), Target: b.Thing == w.Target(), Control: contactID(b.Ref)}
		a.Cell, _ = w.Where(b.Ref)
		if p := d.scene.Find(b.Ref); p != nil {
			a.Spot = p.Body
		}
		status.Actors = append(status.Actors, a)
	}
	status.Actions = slices.Clone(s.orders.offered)
}
