package gfx

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// A Texture is a picture that changes, and so is kept out of any atlas. The zero Texture is empty.
type Texture struct{ page *ebiten.Image }

// Resize gives the texture a size. If that is new, the picture is lost, and every [Pic] of it is void.
func (t *Texture) Resize(size image.Point) {
	if t.page != nil && t.page.Bounds().Size() == size {
		return
	}
	if t.page != nil {
		t.page.Deallocate()
	}
	t.page = ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// Set replaces the picture with a whole image, of any size.
func (t *Texture) Set(img *image.RGBA) {
	t.Resize(img.Rect.Size())
	t.page.WritePixels(img.Pix)
}

// Paint draws a batch within a rectangle, from its corner. It uses the batch up.
func (t *Texture) Paint(r image.Rectangle, b *Batch) {
	for i := range b.vertices {
		b.vertices[i].DstX += float32(r.Min.X)
		b.vertices[i].DstY += float32(r.Min.Y)
	}
	b.Draw(t.page.SubImage(r).(*ebiten.Image))
	b.Reset()
}

// Pic returns the picture, ready to draw.
func (t *Texture) Pic() Pic {
	if t.page == nil {
		return Pic{}
	}
	size := t.page.Bounds().Size()
	return Pic{page: t.page, src: R(0, 0, float64(size.X), float64(size.Y))}
}
