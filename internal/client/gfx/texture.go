package gfx

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// A Texture is a picture that changes, and so is kept out of any atlas. The zero Texture is empty.
type Texture struct{ page *ebiten.Image }

// Set replaces the picture with a whole image. Call it before the frame uses the texture.
func (t *Texture) Set(img *image.RGBA) {
	if t.page != nil && t.page.Bounds().Size() != img.Rect.Size() {
		t.page.Deallocate()
		t.page = nil
	}
	if t.page == nil {
		t.page = ebiten.NewImage(img.Rect.Dx(), img.Rect.Dy())
	}
	t.page.WritePixels(img.Pix)
}

// Pic returns the picture, ready to draw.
func (t *Texture) Pic() Pic {
	if t.page == nil {
		return Pic{}
	}
	size := t.page.Bounds().Size()
	return Pic{page: t.page, src: R(0, 0, float64(size.X), float64(size.Y))}
}
