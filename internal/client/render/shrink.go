package render

import (
	"image"
	"image/color"
	"math"

	"github.com/holm-engine/holm/internal/client/gfx"
)

// maxShrunk is how many smaller copies one picture may have. Past that it is shrunk as it is drawn.
const maxShrunk = 24

// fitted returns a picture ready to be drawn at a size. One that has to shrink is
// averaged first, since the graphics card would skip pixels.
func (a *Art) fitted(p *picture, size gfx.Vec) gfx.Pic {
	to := image.Pt(max(1, int(math.Round(size.X))), max(1, int(math.Round(size.Y))))
	if float64(to.X) >= p.size.X || float64(to.Y) > p.size.Y {
		return a.pack(p)
	}
	pic, made := p.shrunk[to]
	switch {
	case made:
		return pic
	case len(p.shrunk) == maxShrunk:
		return a.pack(p)
	case p.shrunk == nil:
		p.shrunk = map[image.Point]gfx.Pic{}
	}
	p.shrunk[to] = a.atlas.Add(shrink(p.pixels, to))
	return p.shrunk[to]
}

// halved is like fitted for a size that keeps changing: it only ever halves.
func (a *Art) halved(p *picture, zoom float64) gfx.Pic {
	return a.fitted(p, p.size.Mul(math.Exp2(math.Ceil(math.Log2(zoom)-0.25))))
}

func shrink(from *image.NRGBA, size image.Point) *image.RGBA {
	out, w, h := image.NewRGBA(image.Rectangle{Max: size}), from.Rect.Dx(), from.Rect.Dy()
	for y := range size.Y {
		for x := range size.X {
			var r, g, b, a, n int
			for v := y * h / size.Y; v < (y+1)*h/size.Y; v++ {
				for u := x * w / size.X; u < (x+1)*w/size.X; u++ {
					c := from.NRGBAAt(from.Rect.Min.X+u, from.Rect.Min.Y+v)
					r, g, b, a, n = r+int(c.R)*int(c.A), g+int(c.G)*int(c.A), b+int(c.B)*int(c.A), a+int(c.A), n+1
				}
			}
			out.SetRGBA(x, y, color.RGBA{R: uint8(r / n / 255), G: uint8(g / n / 255), B: uint8(b / n / 255), A: uint8(a / n)})
		}
	}
	return out
}
