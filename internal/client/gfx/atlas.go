package gfx

import (
	"image"
	"image/draw"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	pageSize = 1024
	// MaxPicSize is the longest side of a picture that every graphics card can hold.
	MaxPicSize = 4094
)

// A Pic is a picture in an atlas. The zero Pic draws nothing.
type Pic struct {
	page *ebiten.Image
	src  Rect
}

// Size returns the picture's size in pixels.
func (p Pic) Size() Vec { return Vec{p.src.W, p.src.H} }

// Part returns a rectangle of the picture.
func (p Pic) Part(r Rect) Pic { return Pic{p.page, r.Move(p.src.X, p.src.Y)} }

// An Atlas packs pictures onto a few large textures, in rows. The zero Atlas is empty.
type Atlas struct {
	pages []*ebiten.Image
	open  *ebiten.Image
	at    image.Point
	rowH  int
}

// Add copies a picture into the atlas. An empty or oversized one gives the zero Pic.
func (a *Atlas) Add(img image.Image) Pic {
	size := img.Bounds().Size()
	if size.X <= 0 || size.Y <= 0 || max(size.X, size.Y) > MaxPicSize {
		return Pic{}
	}
	padded := extrude(img)
	page, at := a.reserve(padded.Rect.Size())
	page.SubImage(padded.Rect.Add(at)).(*ebiten.Image).WritePixels(padded.Pix)
	return Pic{page, R(float64(at.X+1), float64(at.Y+1), float64(size.X), float64(size.Y))}
}

// Clear frees the textures. Every Pic from the atlas is then void.
func (a *Atlas) Clear() {
	for _, page := range a.pages {
		page.Deallocate()
	}
	*a = Atlas{}
}

func (a *Atlas) reserve(size image.Point) (*ebiten.Image, image.Point) {
	if max(size.X, size.Y) > pageSize {
		return a.newPage(size), image.Point{}
	}
	if a.at.X+size.X > pageSize {
		a.at, a.rowH = image.Pt(0, a.at.Y+a.rowH), 0
	}
	if a.open == nil || a.at.Y+size.Y > pageSize {
		a.open, a.at, a.rowH = a.newPage(image.Pt(pageSize, pageSize)), image.Point{}, 0
	}
	at := a.at
	a.at.X, a.rowH = a.at.X+size.X, max(a.rowH, size.Y)
	return a.open, at
}

func (a *Atlas) newPage(size image.Point) *ebiten.Image {
	page := ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	a.pages = append(a.pages, page)
	return page
}

// extrude repeats a picture's outermost pixels around it, so that a sample which
// strays past its edge finds its own colour, and tiles meet without seams.
func extrude(img image.Image) *image.RGBA {
	size := img.Bounds().Size()
	out := image.NewRGBA(image.Rect(0, 0, size.X+2, size.Y+2))
	draw.Draw(out, out.Rect.Inset(1), img, img.Bounds().Min, draw.Src)
	row := func(y int) []byte { return out.Pix[y*out.Stride:][:out.Stride] }
	for y := 1; y <= size.Y; y++ {
		r := row(y)
		copy(r[:4], r[4:])
		copy(r[len(r)-4:], r[len(r)-8:])
	}
	copy(row(0), row(1))
	copy(row(size.Y+1), row(size.Y))
	return out
}

// Sketch makes a picture from rows of letters. A letter that the palette lacks is clear.
func Sketch(palette map[byte]Color, rows ...string) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x := range len(row) {
			img.SetNRGBA(x, y, palette[row[x]].NRGBA())
		}
	}
	return img
}
