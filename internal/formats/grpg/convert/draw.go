package convert

import (
	"image"
	"image/draw"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/formats/grpg"
)

const side = grpg.CellPixels

func blankCell() *image.NRGBA { return image.NewNRGBA(image.Rect(0, 0, side, side)) }

// stretch copies the nearest pixels. Package draw would premultiply them, and so change translucent ones.
func stretch(dst *image.NRGBA, to image.Rectangle, src *image.NRGBA, from image.Rectangle) {
	for y := range to.Dy() {
		for x := range to.Dx() {
			c := src.NRGBAAt(from.Min.X+(2*x+1)*from.Dx()/(2*to.Dx()), from.Min.Y+(2*y+1)*from.Dy()/(2*to.Dy()))
			dst.SetNRGBA(to.Min.X+x, to.Min.Y+y, c)
		}
	}
}

// flipped returns a copy of m, turned by the flip bits of ref. Swapping the axes needs a square.
func flipped(m *image.NRGBA, ref catalog.TileRef) *image.NRGBA {
	out := image.NewNRGBA(m.Rect)
	w, h := m.Rect.Dx(), m.Rect.Dy()
	for y := range h {
		for x := range w {
			fx, fy := x, y
			if ref&catalog.FlipX != 0 {
				fx = w - 1 - x
			}
			if ref&catalog.FlipY != 0 {
				fy = h - 1 - y
			}
			if ref&catalog.SwapAxes != 0 {
				fx, fy = fy, fx
			}
			out.SetNRGBA(x, y, m.NRGBAAt(fx, fy))
		}
	}
	return out
}

// inked returns the box around the pixels that can be seen.
func inked(m *image.NRGBA) (box image.Rectangle) {
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			if m.NRGBAAt(x, y).A != 0 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// sprite draws a sprite's first frame as GRPG's art for one cell.
func (s *studio) sprite(owner string, sprite catalog.Sprite) *image.NRGBA {
	if len(sprite.Frames) == 0 {
		return blankCell()
	}
	s.losses.when(len(sprite.Frames) > 1, "animation (the first frame is used)", owner)
	f := sprite.Frames[0]
	m := image.NewNRGBA(image.Rect(0, 0, f.W, f.H))
	stretch(m, m.Rect, s.images[f.Image], m.Rect.Add(image.Pt(f.X, f.Y)))
	if sprite.Mirror {
		m = flipped(m, catalog.FlipX)
	}
	if s.cell == image.Pt(side, side) && sprite.Offset == [2]int{} && len(s.byPixels[fingerprintOf(m)]) > 0 {
		// It is one of GRPG's own, which stays as it came, whatever its size.
		return m
	}
	return s.fit(owner, m, sprite.Offset)
}

// fit scales a picture from the zone's cells to GRPG's. What sticks out is moved in, and if need be shrunk.
func (s *studio) fit(owner string, m *image.NRGBA, offset [2]int) *image.NRGBA {
	out := blankCell()
	corner := image.Pt((s.cell.X-m.Rect.Dx())/2+offset[0], s.cell.Y-m.Rect.Dy()+offset[1])
	from := m.Rect
	if !from.Add(corner).In(image.Rectangle{Max: s.cell}) {
		from = inked(m)
	}
	to := from.Add(corner)
	to = image.Rect(to.Min.X*side/s.cell.X, to.Min.Y*side/s.cell.Y, to.Max.X*side/s.cell.X, to.Max.Y*side/s.cell.Y)
	size := to.Size()
	if longest := max(size.X, size.Y); longest > side {
		s.losses.add("art larger than a cell (it is shrunk to fit)", owner)
		size = size.Mul(side).Div(longest)
		to.Min = image.Pt((side-size.X)/2, side-size.Y)
	}
	at := image.Pt(min(max(to.Min.X, 0), side-size.X), min(max(to.Min.Y, 0), side-size.Y))
	stretch(out, image.Rectangle{at, at.Add(size)}, m, from)
	return out
}

// tile draws a tile as it looks among its own kind, over whatever lies under it.
func (s *studio) tile(index int) *image.NRGBA {
	t := s.game.Catalog.Tiles[index]
	var look catalog.Sprite
	if len(t.Variants) > 0 {
		look = t.Variants[0]
	} else if t.Edges != nil {
		// The middle of the patch in the block's lower two thirds has no edge.
		for _, f := range t.Edges.Block.Frames {
			look.Frames = append(look.Frames, catalog.Frame{Image: f.Image, X: f.X + f.W/4, Y: f.Y + f.H/2, W: f.W / 2, H: f.H / 3})
		}
	}
	m := s.sprite(t.Name, look)
	if t.Under == 0 {
		return m
	}
	out := s.tile(t.Under)
	draw.Draw(out, out.Rect, m, image.Point{}, draw.Over)
	return out
}

// stack draws a cell's layers as one. No layer at all is black.
func (s *studio) stack(refs []catalog.TileRef) *image.NRGBA {
	out := blankCell()
	draw.Draw(out, out.Rect, image.Black, image.Point{}, draw.Src)
	for _, ref := range refs {
		draw.Draw(out, out.Rect, flipped(s.tile(ref.Index()), ref), image.Point{}, draw.Over)
	}
	return out
}
