package render

import (
	"hash/fnv"
	"image"
	"math"
	"sync"

	"github.com/holm-engine/holm/internal/client/gfx"
)

const (
	// haze is mixed into the nearer cloud, so that no sky is of one colour.
	void, haze gfx.Color = 0x04060dff, 0x6030e0ff
	// cloudSide is the size of the nebula's picture, which repeats.
	cloudSide = 256
	// skyPace is how many points the sky would move for a unit flown, were it as near as the ships.
	skyPace = 18
)

var (
	skies      = []gfx.Color{0x3558c8ff, 0x7a3cb8ff, 0x1f8a9cff, 0xb04a58ff, 0x3c8a62ff, 0xb06c30ff}
	starColors = []gfx.Color{0xffffffff, 0xcfe0ffff, 0xa8c4ffff, 0xfff0d0ff, 0xffd2a8ff, 0xe8f0ffff}
	// starLayers go from far to near. Each square of a side holds one star. Sizes are in points.
	starLayers = []struct{ side, depth, size, light float64 }{
		{46, 0.03, 2.4, 0.55}, {95, 0.08, 3.6, 0.8}, {230, 0.16, 6, 1}, {260, 0.6, 3, 0.3},
	}
)

// scatter returns bits that look random, and are the same for the same place.
func scatter(x, y int, seed uint32) uint32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ seed*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return h ^ h>>15
}

// noise is smooth, runs from 0 to 1, and repeats after 1 each way.
func noise(x, y float64, cells int) float64 {
	x, y = x*float64(cells), y*float64(cells)
	i, j := int(math.Floor(x)), int(math.Floor(y))
	at := func(di, dj int) float64 {
		return float64(scatter((i+di)&(cells-1), (j+dj)&(cells-1), uint32(cells))) / math.MaxUint32
	}
	u, v := smooth(x-float64(i)), smooth(y-float64(j))
	return (at(0, 0)*(1-u)+at(1, 0)*u)*(1-v) + (at(0, 1)*(1-u)+at(1, 1)*u)*v
}

func smooth(t float64) float64 {
	t = max(0, min(1, t))
	return t * t * (3 - 2*t)
}

// mask makes a white picture whose opacity is a function of the place, which runs from -1 to 1 each way.
func mask(side int, opacity func(gfx.Vec) float64) *picture {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		at := gfx.Vec{X: float64(i%side) + 0.5, Y: float64(i/side) + 0.5}.Mul(2 / float64(side)).Sub(gfx.Vec{X: 1, Y: 1})
		img.SetNRGBA(i%side, i/side, gfx.White.Fade(opacity(at)).NRGBA())
	}
	return newPicture(img)
}

// lights are the pictures that space needs and no game supplies.
type lights struct{ cloud, glow, dart, ball, thread gfx.Pic }

// lightMasks are in the order of the fields of lights. The cloud has a margin of one pixel, so that it meets itself without a seam.
var lightMasks = sync.OnceValue(func() [4]*picture {
	return [4]*picture{
		mask(cloudSide+2, func(at gfx.Vec) float64 {
			at = at.Mul((cloudSide + 2.0) / cloudSide / 2)
			x, y := at.X+0.09*noise(at.Y, at.X, 8), at.Y+0.09*noise(at.X+0.5, at.Y, 8)
			sum, weight := 0.0, 0.45
			for cells := 4; cells <= 64; cells *= 2 {
				sum, weight = sum+weight*noise(x, y, cells), weight*0.58
			}
			return math.Pow(smooth((sum-0.28)/0.6), 1.3)
		}),
		mask(32, func(at gfx.Vec) float64 { return 1.3 * math.Pow(smooth(1-at.Len()), 2) }),
		mask(64, func(at gfx.Vec) float64 {
			return 24 * min(0.4*(0.95-at.X)-math.Abs(at.Y), at.X+0.5+0.6*math.Abs(at.Y))
		}),
		mask(64, func(at gfx.Vec) float64 { return 32 * (0.97 - at.Len()) }),
	}
})

func (a *Art) spaceLights() *lights {
	if a.lights == nil {
		m := lightMasks()
		a.lights = &lights{a.atlas.Add(m[0].pixels), a.atlas.Add(m[1].pixels), a.atlas.Add(m[2].pixels), a.atlas.Add(m[3].pixels), a.atlas.Add(gfx.Thread)}
	}
	return a.lights
}

// DrawSky paints a nebula and stars, which slide by more slowly the further away they are.
// The name gives each system a sky of its own, and a colour too if tint is 0.
func (s *Space) DrawSky(name string, tint gfx.Color) {
	h := fnv.New32a()
	h.Write([]byte(name))
	seed := h.Sum32()
	if tint == 0 {
		tint = skies[seed%uint32(len(skies))]
	}
	s.scene.Batch.Add(s.lights.ball.Part(gfx.R(31, 31, 2, 2)), s.scene.view, void, 0)
	cloud := s.lights.cloud.Part(gfx.R(1, 1, cloudSide, cloudSide))
	shift := gfx.Vec{X: float64(seed % 997), Y: float64(seed % 991)}
	s.tile(2100, 0.015, shift, func(_, _ int, r gfx.Rect) { s.scene.Batch.Add(cloud, r, tint.Fade(0.36), 0) })
	s.tile(1500, 0.04, shift, func(_, _ int, r gfx.Rect) { s.scene.Batch.Add(cloud, r, tint.Mix(haze).Fade(0.19), gfx.SwapAxes) })
	for i, layer := range starLayers {
		s.tile(layer.side, layer.depth, gfx.Vec{}, func(x, y int, r gfx.Rect) {
			bits := scatter(x, y, seed+uint32(i))
			part := func(shift int) float64 { return float64(bits>>shift&0xff) / 0xff }
			twinkle := 0.85 + 0.15*math.Sin(s.scene.clock.Seconds()*(1+2*part(4))+float64(bits&0xfff))
			at, color := gfx.Vec{X: r.X + r.W*part(0), Y: r.Y + r.H*part(8)}, starColors[bits>>24%uint32(len(starColors))]
			s.glow(at, s.Lens.Point*layer.size*(0.35+0.4*part(16)), color.Fade(layer.light*twinkle*(0.45+0.55*part(16))))
		})
	}
}

// tile covers the view with the squares of a layer of the sky, whose side is in points.
func (s *Space) tile(side, depth float64, shift gfx.Vec, draw func(x, y int, r gfx.Rect)) {
	l := s.Lens
	corner := l.Mid.Mul(skyPace * depth).Add(shift).Mul(1 / side)
	side *= l.Point * math.Pow(l.Unit/l.Point/skyPace, depth/4)
	corner = corner.Sub(l.Size.Mul(0.5 / side))
	for y := math.Floor(corner.Y); (y-corner.Y)*side < l.Size.Y; y++ {
		for x := math.Floor(corner.X); (x-corner.X)*side < l.Size.X; x++ {
			draw(int(x), int(y), gfx.R((x-corner.X)*side, (y-corner.Y)*side, side, side))
		}
	}
}
