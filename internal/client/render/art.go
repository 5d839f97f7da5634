// Package render draws a world from its catalog: ground with its edges, objects
// and figures in depth order, and a minimap. It knows no network, so whatever
// can list chunks and things can be drawn exactly as players see it.
package render

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
)

const (
	// maxImagePixels bounds the memory that one decoded image may take.
	maxImagePixels = 8192 * 8192
	// solidAlpha is the opacity from which a pixel belongs to a thing, not to its shadow or glow.
	solidAlpha = 0xa0
)

// Art is a catalog's pictures. Each goes to the graphics card when it is first drawn.
type Art struct {
	Catalog *catalog.Catalog

	images   []*image.NRGBA
	atlas    gfx.Atlas
	pictures map[catalog.Frame]*picture
	sprites  map[*catalog.Sprite]*sprite
	tiles    []*tile
	standIns map[standInKey]*sprite
	lights   *lights
}

// NewArt returns a catalog's art, given its images in its order.
func NewArt(c *catalog.Catalog, images []*image.NRGBA) *Art {
	return &Art{
		Catalog: c, images: images, tiles: make([]*tile, len(c.Tiles)),
		pictures: map[catalog.Frame]*picture{}, sprites: map[*catalog.Sprite]*sprite{}, standIns: map[standInKey]*sprite{},
	}
}

// Decode reads one of a catalog's images.
func Decode(file []byte) (*image.NRGBA, error) {
	size, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if size.Width*size.Height > maxImagePixels {
		return nil, fmt.Errorf("it is too large, at %d×%d pixels", size.Width, size.Height)
	}
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if ready, ok := img.(*image.NRGBA); ok {
		return ready, nil
	}
	out := image.NewNRGBA(img.Bounds())
	draw.Draw(out, out.Rect, img, image.Point{}, draw.Src)
	return out, nil
}

// Free gives the art's textures back. It must not be drawn afterwards.
func (a *Art) Free() { a.atlas.Clear() }

// A picture is one frame.
type picture struct {
	pixels *image.NRGBA
	size   gfx.Vec
	pic    gfx.Pic
	packed bool
	// body bounds the solid pixels, from the top left. It is set by packing.
	body gfx.Rect
	// shrunk holds smaller copies, by size.
	shrunk map[image.Point]gfx.Pic
}

func newPicture(pixels *image.NRGBA) *picture {
	return &picture{pixels: pixels, size: gfx.Vec{X: float64(pixels.Rect.Dx()), Y: float64(pixels.Rect.Dy())}}
}

func (p *picture) solid(x, y int) bool {
	return p.pixels.NRGBAAt(p.pixels.Rect.Min.X+x, p.pixels.Rect.Min.Y+y).A >= solidAlpha
}

func (a *Art) pack(p *picture) gfx.Pic {
	if p.packed {
		return p.pic
	}
	var body image.Rectangle
	for y := range int(p.size.Y) {
		for x := range int(p.size.X) {
			if p.solid(x, y) {
				body = body.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if body.Empty() {
		body.Max = p.pixels.Rect.Size()
	}
	p.body = gfx.R(float64(body.Min.X), float64(body.Min.Y), float64(body.Dx()), float64(body.Dy()))
	p.pic, p.packed = a.atlas.Add(p.pixels), true
	return p.pic
}

type sprite struct {
	frames []*picture
	period time.Duration
	offset gfx.Vec
	flip   gfx.Flip
	// ends, if set, has when each frame ends. size, if set, replaces that of the frames.
	ends   []time.Duration
	size   gfx.Vec
	corner bool
	// standIn marks built-in art, which is scaled to suit the cell.
	standIn bool
}

// sprite returns nil for one that draws nothing.
func (a *Art) sprite(def *catalog.Sprite) *sprite {
	if len(def.Frames) == 0 {
		return nil
	}
	s := a.sprites[def]
	if s != nil {
		return s
	}
	s = &sprite{period: time.Duration(def.FrameMs) * time.Millisecond, offset: gfx.Vec{X: float64(def.Offset[0]), Y: float64(def.Offset[1])}}
	s.size, s.corner = gfx.Vec{X: float64(def.Size[0]), Y: float64(def.Size[1])}, def.Corner
	for _, ms := range def.Times {
		s.period += time.Duration(ms) * time.Millisecond
		s.ends = append(s.ends, s.period)
	}
	if def.Mirror {
		s.flip = gfx.FlipX
	}
	for _, f := range def.Frames {
		if a.pictures[f] == nil {
			a.pictures[f] = newPicture(a.images[f.Image].SubImage(image.Rect(f.X, f.Y, f.X+f.W, f.Y+f.H)).(*image.NRGBA))
		}
		s.frames = append(s.frames, a.pictures[f])
	}
	a.sprites[def] = s
	return s
}

// at returns the frame that shows at a time.
func (s *sprite) at(clock time.Duration) *picture {
	if len(s.frames) == 1 || s.period <= 0 {
		return s.frames[0]
	}
	if s.ends != nil {
		i, _ := slices.BinarySearch(s.ends, clock%s.period+1)
		return s.frames[min(i, len(s.frames)-1)]
	}
	return s.frames[int(clock/s.period)%len(s.frames)]
}

// Icon draws a sprite, such as a skill's, as large as fits a rectangle of points.
// It reports whether there was anything to draw.
func (a *Art) Icon(c *gfx.Canvas, def *catalog.Sprite, r gfx.Rect, tint gfx.Color) bool {
	s := a.sprite(def)
	if s != nil {
		a.icon(c, s, r, tint)
	}
	return s != nil
}

// ItemIcon draws an item as large as fits a rectangle of points.
func (a *Art) ItemIcon(c *gfx.Canvas, item *catalog.Proto, r gfx.Rect, tint gfx.Color) {
	if !a.Icon(c, &item.States[0].Sprite, r, tint) {
		a.icon(c, a.pouch(), r, tint)
	}
}

func (a *Art) icon(c *gfx.Canvas, s *sprite, r gfx.Rect, tint gfx.Color) {
	p := s.frames[0]
	a.put(c, p, c.Fit(p.size, r), tint, s.flip)
}

func (a *Art) put(c *gfx.Canvas, p *picture, to gfx.Rect, tint gfx.Color, flip gfx.Flip) {
	c.Put(a.fitted(p, gfx.Vec{X: to.W, Y: to.H}), to, tint, flip)
}

// Portrait draws a piece, with what it wears, as large as fits a rectangle of points.
func (a *Art) Portrait(c *gfx.Canvas, piece Piece, r gfx.Rect) {
	s, p := a.look(&piece, 0)
	if s == nil {
		return
	}
	body, outer := c.Fit(p.size, r), c.Clip
	zoom := body.W / p.size.X
	worn := func(behind bool) {
		for layer, p := range a.layers(&piece, behind, 0) {
			size, shift := p.size.Mul(zoom), layer.offset.Sub(s.offset).Mul(zoom)
			a.put(c, p, gfx.R(body.Mid().X-size.X/2+shift.X, body.Bottom()-size.Y+shift.Y, size.X, size.Y), gfx.White, layer.flip)
		}
	}
	c.Clip = outer.Clip(r)
	worn(true)
	a.put(c, p, body, gfx.White, s.flip)
	worn(false)
	c.Clip = outer
}
