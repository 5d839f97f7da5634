package edit

import (
	"bytes"
	"image"
	"image/png"
	"time"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

// windowStep is how many cells the view moves before its picture in colours is made again.
const windowStep = 4 * grid.ChunkSize

// far draws a map from a distance, as one or two pictures.
type far struct {
	// overview is of this floor, as it was at that revision.
	overview *draft.Overview
	opening  string
	revision int
	floor    int32
	came     time.Time
	indexes  *image.Gray16
	names    []string
	whole    gfx.Texture
	painted  bool

	// window has a pixel for each cell of area, as the land was after so many changes.
	window  gfx.Texture
	pixels  *image.RGBA
	area    draft.Area
	changes int
}

func (f *far) outdated(e *Editor, now time.Time) bool {
	if e.m.Doc == nil {
		return false
	}
	return f.overview == nil || f.floor != e.view.floor || f.opening != e.m.Opening || f.revision != e.m.Revision && now.Sub(f.came) > surveyPause
}

func (f *far) adopt(o *draft.Overview, a draft.Answer, floor int32) {
	f.overview, f.opening, f.revision, f.floor, f.came = o, a.Opening, a.Revision, floor, time.Now()
	f.indexes, f.names, f.painted = nil, a.Names, false
	if size, err := png.DecodeConfig(bytes.NewReader(o.Picture)); err == nil && max(size.Width, size.Height) <= gfx.MaxPicSize {
		img, _ := png.Decode(bytes.NewReader(o.Picture))
		f.indexes, _ = img.(*image.Gray16)
	}
}

// picture returns the overview of the floor in view and the cells that it spans, if there is one.
func (f *far) picture(e *Editor) (gfx.Pic, draft.Area, bool) {
	if f.overview == nil || f.indexes == nil || f.floor != e.view.floor {
		return gfx.Pic{}, draft.Area{}, false
	}
	size := f.indexes.Rect.Size()
	if !f.painted {
		colors, img := make([]gfx.Color, len(f.names)), image.NewRGBA(f.indexes.Rect)
		for i, name := range f.names {
			colors[i] = e.land.known[name].color
		}
		for at := range size.X * size.Y {
			if i := int(f.indexes.Pix[2*at])<<8 | int(f.indexes.Pix[2*at+1]); 0 < i && i < len(colors) {
				blend(img.Pix[4*at:], colors[i]|0xff)
			}
		}
		f.whole.Set(img)
		f.painted = true
	}
	return f.whole.Pic(), draft.Area{At: f.overview.Area.At, W: int32(size.X) * f.overview.Step, H: int32(size.Y) * f.overview.Step}, true
}

// blend lays a colour over a pixel, which becomes opaque.
func blend(pixel []byte, color gfx.Color) {
	alpha := uint32(color & 0xff)
	for i := range 3 {
		pixel[i] = byte((uint32(color>>(24-8*i)&0xff)*alpha + uint32(pixel[i])*(255-alpha)) / 255)
	}
	pixel[3] = 0xff
}

func (f *far) draw(e *Editor) {
	put := func(p gfx.Pic, a draft.Area) { e.scene.Batch.Add(p, e.rect(a).Mul(e.c.Scale), gfx.White, 0) }
	e.scene.Batch.Smooth = false
	if p, a, ok := f.picture(e); ok {
		put(p, a)
	}
	v := &e.view
	if v.detail != inColour {
		return
	}
	a := v.area(0)
	a.At.X, a.At.Y = a.At.X&-windowStep, a.At.Y&-windowStep
	a.W, a.H = int32(v.pixels.W/v.camera.Cell.X)&-windowStep+3*windowStep, int32(v.pixels.H/v.camera.Cell.Y)&-windowStep+3*windowStep
	if a != f.area || f.changes != e.land.changes {
		f.fillWindow(e, a)
	}
	put(f.window.Pic(), a)
}

func (f *far) fillWindow(e *Editor, a draft.Area) {
	if a.W != f.area.W || a.H != f.area.H {
		f.pixels = image.NewRGBA(image.Rect(0, 0, int(a.W), int(a.H)))
	}
	clear(f.pixels.Pix)
	f.area, f.changes = a, e.land.changes
	const row = 4 * grid.ChunkSize
	for k := range a.Chunks {
		p := e.patch(k)
		if p == nil {
			continue
		}
		if p.colors == nil {
			p.colors = e.colorsOf(k)
		}
		corner := k.Cell(0)
		for y := range grid.ChunkSize {
			copy(f.pixels.Pix[f.pixels.PixOffset(int(corner.X-a.At.X), int(corner.Y-a.At.Y)+y):], p.colors[y*row:][:row])
		}
	}
	f.window.Set(f.pixels)
}

func (e *Editor) colorsOf(k grid.Chunk) *[4 * grid.ChunkCells]byte {
	pixels := new([4 * grid.ChunkCells]byte)
	for at := range grid.ChunkCells {
		blend(pixels[4*at:], e.c.Theme.Backdrop)
	}
	for _, l := range e.m.Doc.Layers {
		if sheet := l.Sheets[k]; sheet != nil && !e.hidden[l.Name] {
			for at, ref := range sheet {
				if color := e.land.byRef[ref.Index()].color; color != 0 {
					blend(pixels[4*at:], color)
				}
			}
		}
	}
	return pixels
}

// drawMinimap shows the whole floor, and moves the view to where it is pressed.
func (e *Editor) drawMinimap(r gfx.Rect) {
	c, v := e.c, &e.view
	c.Fill(r, c.Theme.Radius, c.Theme.Well)
	s := c.Sense("edit/minimap", r)
	p, a, ok := e.far.picture(e)
	if !ok {
		if e.far.overview != nil && e.far.floor == v.floor {
			c.Text("This floor is empty", r, c.Theme.Small().Aligned(gfx.Center))
		}
		return
	}
	scale := min((r.W-8)/float64(a.W), (r.H-8)/float64(a.H))
	face := gfx.Around(r.Mid(), float64(a.W)*scale, float64(a.H)*scale)
	corner := gfx.Vec{X: face.X, Y: face.Y}.Sub(render.Place(a.At).Mul(scale))
	if s.Held {
		at := gfx.Around(c.Pointer(), 0, 0).Within(face)
		v.middle = at.Mid().Sub(corner).Mul(1 / scale)
	}
	outer := c.Clip
	c.Clip = r
	c.Put(p, c.Pixels(face), gfx.White, 0)
	seen := v.area(0)
	mid := corner.Add(v.middle.Mul(scale))
	e.outline(gfx.Around(mid, max(4, float64(seen.W)*scale), max(4, float64(seen.H)*scale)), 1, gfx.White)
	for _, o := range e.m.Others {
		if o.At.Z == v.floor {
			c.Fill(gfx.Around(corner.Add(render.Place(o.At).Mul(scale)), 6, 6), 3, colorOf(o.Name))
		}
	}
	c.Clip = outer
}
