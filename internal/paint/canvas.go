package paint

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
)

// A canvas takes pictures with no smoothing. Where there is a choice of rounding, it is Tiled's.
type canvas struct {
	*image.RGBA
	// tint, if set, multiplies what is drawn, as 0xRRGGBBAA.
	tint uint32
}

// nudge decides for a pixel whose middle lies exactly on an edge.
const nudge = 1.0 / 4096

// draw puts a rectangle of an image where a picture says. It takes only the flips of the picture's tile.
func (c *canvas) draw(src image.Image, from image.Rectangle, to catalog.Picture) {
	left, top, w, h := to.Rect[0], to.Rect[1], to.Rect[2], to.Rect[3]
	sin, cos := math.Sincos(to.Turn * math.Pi / 180)
	turn := func(x, y, sin float64) (float64, float64) {
		x, y = x-to.Pivot[0], y-to.Pivot[1]
		return to.Pivot[0] + x*cos - y*sin, to.Pivot[1] + x*sin + y*cos
	}
	var covered image.Rectangle
	for corner := range 4 {
		x, y := turn(left+w*float64(corner%2), top+h*float64(corner/2), sin)
		covered = covered.Union(image.Rect(-1, -1, 1, 1).Add(image.Pt(int(math.Round(x)), int(math.Round(y)))))
	}
	covered = covered.Intersect(c.Rect)
	across, down := from.Dx(), from.Dy()
	if to.Tile&catalog.SwapAxes != 0 {
		across, down = down, across
	}
	for y := covered.Min.Y; y < covered.Max.Y; y++ {
		for x := covered.Min.X; x < covered.Max.X; x++ {
			px, py := turn(float64(x)+0.5-nudge, float64(y)+0.5-nudge, -sin)
			if px < left || py < top || px >= left+w || py >= top+h {
				continue
			}
			u, v := min(int((px-left)/w*float64(across)), across-1), min(int((py-top)/h*float64(down)), down-1)
			if to.Tile&catalog.FlipX != 0 {
				u = across - 1 - u
			}
			if to.Tile&catalog.FlipY != 0 {
				v = down - 1 - v
			}
			if to.Tile&catalog.SwapAxes != 0 {
				u, v = v, u
			}
			c.blend(c.Pix[c.PixOffset(x, y):][:4], premultiplied(src, from.Min.X+u, from.Min.Y+v))
		}
	}
}

func times(a, b uint32) uint32 { return (a*b + 127) / 255 }

func premultiplied(src image.Image, x, y int) [4]uint32 {
	var p color.NRGBA
	if m, common := src.(*image.NRGBA); common {
		p = m.NRGBAAt(x, y)
	} else {
		p = color.NRGBAModel.Convert(src.At(x, y)).(color.NRGBA)
	}
	a := uint32(p.A)
	return [4]uint32{times(uint32(p.R), a), times(uint32(p.G), a), times(uint32(p.B), a), a}
}

func (c *canvas) blend(onto []byte, p [4]uint32) {
	if c.tint != 0 {
		// Tiled fills what is see-through in a pixel with the tint, before it multiplies.
		for i := 0; i < 3 && c.tint|0xff != math.MaxUint32; i++ {
			p[i] = times(times(p[i]+255-p[3], c.tint>>(24-8*i)&0xff), p[3])
		}
		for i := range p {
			p[i] = times(p[i], c.tint&0xff)
		}
	}
	for i := range p {
		onto[i] = byte(p[i] + times(uint32(onto[i]), 255-p[3]))
	}
}

// finish uses the canvas up.
func (c *canvas) finish() *image.NRGBA {
	for p := range slices.Chunk(c.Pix, 4) {
		for i, a := 0, uint32(p[3]); i < 3 && a != 0; i++ {
			p[i] = byte(min(255, (uint32(p[i])*255+a/2)/a))
		}
	}
	return &image.NRGBA{Pix: c.Pix, Stride: c.Stride, Rect: c.Rect.Sub(c.Rect.Min)}
}
