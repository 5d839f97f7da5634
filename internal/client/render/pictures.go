package render

import (
	"cmp"
	"math"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
)

const allFlips = catalog.FlipX | catalog.FlipY | catalog.SwapAxes

func tintOf(layer *catalog.Layer) gfx.Color { return cmp.Or(gfx.Color(layer.Tint), gfx.White) }

// pixel returns where a point of the map, in pixels of art, is on the screen.
func (s *Scene) pixel(x, y float64) gfx.Vec {
	c := &s.Camera
	return gfx.Vec{
		X: c.Origin.X + math.Floor(x*c.Cell.X/float64(s.zone.TileW)+0.5),
		Y: c.Origin.Y + math.Floor(y*c.Cell.Y/float64(s.zone.TileH)+0.5),
	}
}

func (s *Scene) drawPicture(p *catalog.Picture, tint gfx.Color) {
	if p.Marker || p.Floor != s.Camera.Floor {
		return
	}
	from, to := s.pixel(p.Rect[0], p.Rect[1]), s.pixel(p.Rect[0]+p.Rect[2], p.Rect[1]+p.Rect[3])
	r, pivot := gfx.R(from.X, from.Y, to.X-from.X, to.Y-from.Y), s.pixel(p.Pivot[0], p.Pivot[1])
	reach := r
	if p.Turn != 0 {
		across := 2*r.Mid().Sub(pivot).Len() + r.W + r.H
		reach = gfx.Around(pivot, across, across)
	}
	if !reach.Overlaps(s.view) {
		return
	}
	t := s.art.tile(p.Tile.Index())
	if t == nil || len(t.variants) == 0 || t.variants[0] == nil {
		return
	}
	first := s.Batch.Len()
	s.Batch.Add(s.art.pack(t.variants[0].at(s.clock)), r, tint, gfx.Flip(p.Tile&allFlips))
	if p.Turn != 0 {
		s.Batch.Turn(first, pivot, p.Turn*math.Pi/180)
	}
}

// drawBehind draws the upright pictures that stand no lower on the screen than a foot.
func (s *Scene) drawBehind(foot float64) {
	for ; len(s.standing) > 0 && s.pixel(0, s.standing[0].Pivot[1]).Y <= foot; s.standing = s.standing[1:] {
		s.drawPicture(&s.standing[0], s.standingTint)
	}
}
