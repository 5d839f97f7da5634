package render

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
)

const (
	// leastRadius is how small a ship is ever drawn, in points.
	leastRadius = 7
	// effectPixels is how many pixels of an effect's art make a unit.
	effectPixels = 24
)

// A Lens maps a star system's units to device pixels.
type Lens struct {
	// Size is the view's, in pixels, and Mid the place that shows in its middle.
	Size, Mid gfx.Vec
	// Unit and Point are how many pixels make one.
	Unit, Point float64
}

// Pixel returns where a place is drawn.
func (l Lens) Pixel(at gfx.Vec) gfx.Vec { return at.Sub(l.Mid).Mul(l.Unit).Add(l.Size.Mul(0.5)) }

// At returns the place that a pixel shows.
func (l Lens) At(pixel gfx.Vec) gfx.Vec { return pixel.Sub(l.Size.Mul(0.5)).Mul(1 / l.Unit).Add(l.Mid) }

// A Craft is anything in space. Its piece's At counts units.
type Craft struct {
	Piece
	// Look, if set, takes the place of its state's sprite.
	Look   *catalog.Sprite
	Radius float64
	// Heading is clockwise in radians from the right, where its sprite points.
	Heading float64
	// Thrust is how hard its engine burns, from 0 to 1, and Flame in what colour.
	Thrust float64
	Flame  gfx.Color
}

// A Space draws a star system into a scene, frame after frame: Begin, the sky, any lines, the crafts, then effects.
// The scene then lists what is shown, as it does for a map.
type Space struct {
	Lens Lens

	scene  *Scene
	lights *lights
	wakes  map[uint32]*wake
}

// Begin starts a frame. The clock drives animation.
func (s *Space) Begin(scene *Scene, art *Art, lens Lens, clock time.Duration) {
	scene.Begin(art, nil, Camera{Size: lens.Size}, clock)
	s.scene, s.Lens, scene.Batch.Smooth = scene, lens, true
	s.lights = art.spaceLights()
}

// DrawCrafts draws those that are in view: actors over the rest, and the small over the large. It reorders them.
func (s *Space) DrawCrafts(crafts []Craft) {
	rank := func(c *Craft) int {
		switch {
		case c.Hero:
			return 2
		case c.Proto.Kind == catalog.Creature:
			return 1
		}
		return 0
	}
	// The margin leaves room for a halo, and for the trail of one that has just left.
	crafts = slices.DeleteFunc(crafts, func(c Craft) bool {
		return !s.scene.view.Inset(-3*s.radius(&c) - 16*s.Lens.Unit).Has(s.Lens.Pixel(c.At))
	})
	slices.SortFunc(crafts, func(a, b Craft) int {
		return cmp.Or(cmp.Compare(rank(&a), rank(&b)), cmp.Compare(b.Radius, a.Radius), cmp.Compare(a.ID, b.ID))
	})
	for i := range crafts {
		s.drawWake(&crafts[i])
		s.drawCraft(&crafts[i])
	}
	s.forgetWakes()
}

// radius returns how large a craft is drawn, in pixels.
func (s *Space) radius(c *Craft) float64 {
	size := c.Radius
	if c.Proto.Kind != catalog.Creature {
		size /= 5 // From afar, ships must stand out among rocks.
	}
	return max(c.Radius*s.Lens.Unit, leastRadius*s.Lens.Point*max(0.4, min(1, size)))
}

func (s *Space) drawCraft(c *Craft) {
	art, batch := s.scene.art, &s.scene.Batch
	mid, radius, tint := s.Lens.Pixel(c.At), s.radius(c), cmp.Or(c.Tint, gfx.White)
	body, first := gfx.Around(mid, 2*radius, 2*radius), batch.Len()
	switch look := art.sprite(cmp.Or(c.Look, &c.State.Sprite)); {
	case look != nil:
		art.pack(look.frames[0])
		solid, p := look.frames[0].body, look.at(s.scene.clock)
		zoom := 2 * radius / max(solid.W, solid.H)
		batch.Add(art.halved(p, zoom), gfx.Around(mid, p.size.X*zoom, p.size.Y*zoom), tint, look.flip)
	case c.Proto.Kind == catalog.Creature:
		batch.Add(s.lights.dart, body, cmp.Or(c.Tint, c.Flame), 0)
	default:
		batch.Add(s.lights.ball, body, cmp.Or(gfx.Color(c.Proto.Color), 0x8794a6ff), 0)
	}
	batch.Turn(first, mid, c.Heading)
	if body.Overlaps(s.scene.view) {
		s.scene.shown = append(s.scene.shown, Shown{Piece: c.Piece, Body: body})
		s.scene.things = len(s.scene.shown)
	}
}

// Pick returns the craft that a pixel means, or nil. A small one can be missed by some slack, in points.
func (s *Space) Pick(pixel gfx.Vec, slack float64) (best *Shown) {
	least := 1.0
	for i := range s.scene.shown {
		p := &s.scene.shown[i]
		reach := max(p.Body.W/2, slack*s.Lens.Point)
		// Of two under the pointer, a much smaller one wins, as a ship does over its planet.
		if off := p.Body.Mid().Sub(pixel).Len() / reach; !p.Hero && off < 1 && (best == nil || off < least || 2*p.Body.W < best.Body.W) {
			best, least = p, off
		}
	}
	return best
}

func (s *Space) glow(pixel gfx.Vec, radius float64, color gfx.Color) {
	s.scene.Batch.Add(s.lights.glow, gfx.Around(pixel, 2*radius, 2*radius), color, 0)
}

// Line draws between two places, with a width in points.
func (s *Space) Line(from, to gfx.Vec, width float64, color gfx.Color) {
	if from, to, seen := s.scene.view.Inset(-8).Cut(s.Lens.Pixel(from), s.Lens.Pixel(to)); seen {
		s.scene.Batch.Line(s.lights.thread, from, to, width*s.Lens.Point, color)
	}
}

// Ring draws as much of a circle as is in view, with a width in points.
func (s *Space) Ring(mid gfx.Vec, radius, width float64, color gfx.Color) {
	const pieces = 96
	l := s.Lens
	away, reach := l.Mid.Sub(mid), (l.Size.Len()/2+width*l.Point)/l.Unit
	if math.Abs(away.Len()-radius) > reach || radius <= 0 {
		return
	}
	span := math.Pi
	if away.Len() > reach {
		span = math.Asin(reach / away.Len())
	}
	edge := func(i int) gfx.Edge {
		angle := away.Angle() + span*(2*float64(i)/pieces-1)
		return gfx.Edge{At: l.Pixel(mid.Add(gfx.Polar(radius, angle))), Side: gfx.Polar(max(1, width*l.Point), angle), Color: color}
	}
	for i, last := 1, edge(0); i <= pieces; i++ {
		next := edge(i)
		s.scene.Batch.Strip(s.lights.thread, last, next)
		last = next
	}
}

// Play draws an effect whose places count units, and reports whether it is in view.
func (s *Space) Play(e Effect) bool {
	look := s.scene.art.sprite(e.Sprite)
	if look == nil || e.Age < 0 || e.Age >= e.Lasts {
		return false
	}
	part, way, p := float64(e.Age)/float64(e.Lasts), e.To.Sub(e.From), look.at(e.Age)
	mid, tint := s.Lens.Pixel(e.To), gfx.White
	if e.Flies {
		mid = s.Lens.Pixel(e.From.Add(way.Mul(part)))
	} else if len(look.frames) == 1 {
		tint = tint.Fade(3 * (1 - part))
	}
	zoom := max(s.Lens.Unit, leastRadius*s.Lens.Point) / effectPixels
	to, first := gfx.Around(mid, p.size.X*zoom, p.size.Y*zoom), s.scene.Batch.Len()
	if !to.Overlaps(s.scene.view) {
		return false
	}
	if s.scene.Batch.Add(s.scene.art.halved(p, zoom), to, tint, look.flip); e.Flies {
		s.scene.Batch.Turn(first, mid, way.Angle())
	}
	return true
}
