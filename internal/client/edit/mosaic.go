package edit

import (
	"cmp"
	"image"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

// mosaicTime is how long a frame goes on drawing chunks. The rest wait for the next.
const mosaicTime = 3 * time.Millisecond

// A mosaic keeps a still picture of each chunk in view, so that a frame draws only those that are new or have changed.
// A chunk's place in the texture follows from its position, and wraps around.
type mosaic struct {
	texture gfx.Texture
	// side is a chunk's size in pixels, and slots how many the texture holds each way.
	side, slots image.Point
	held        map[image.Point]still
}

type still struct {
	chunk grid.Chunk
	fresh bool
}

// mosaicOf returns the measures of the mosaic for a view and a cell, in pixels, and whether a texture can be that large.
func mosaicOf(view gfx.Rect, cell gfx.Vec) (side, slots image.Point, fits bool) {
	side = image.Pt(int(cell.X), int(cell.Y)).Mul(grid.ChunkSize)
	slots = image.Pt(int(view.W)/side.X+2, int(view.H)/side.Y+2)
	return side, slots, max(side.X*slots.X, side.Y*slots.Y) <= gfx.MaxPicSize
}

func (m *mosaic) slot(k grid.Chunk) image.Point {
	return image.Pt(int(k.X), int(k.Y)).Mod(image.Rectangle{Max: m.slots})
}

func (m *mosaic) place(k grid.Chunk) image.Rectangle {
	slot := m.slot(k)
	return image.Rectangle{Max: m.side}.Add(image.Pt(slot.X*m.side.X, slot.Y*m.side.Y))
}

// around returns a chunk's cells, and those from which something may reach into it.
func around(k grid.Chunk) draft.Area {
	at := k.Cell(0)
	at.X, at.Y = at.X-overhang, at.Y-overhang
	return draft.Area{At: at, W: grid.ChunkSize + 2*overhang, H: grid.ChunkSize + 2*overhang}
}

// spoil has the chunks drawn again in which a change to one may show.
func (m *mosaic) spoil(changed grid.Chunk) {
	if len(m.held) == 0 {
		return
	}
	for k := range around(changed).Chunks {
		if m.held[m.slot(k)] == (still{k, true}) {
			m.held[m.slot(k)] = still{k, false}
		}
	}
}

func (m *mosaic) spoilAll() {
	for slot, s := range m.held {
		m.held[slot] = still{s.chunk, false}
	}
}

func (m *mosaic) draw(e *Editor) {
	v := &e.view
	if side, slots, _ := mosaicOf(v.pixels, v.camera.Cell); side != m.side || slots != m.slots || m.held == nil {
		m.side, m.slots, m.held = side, slots, map[image.Point]still{}
		m.texture.Resize(image.Pt(side.X*slots.X, side.Y*slots.Y))
	}
	seen := slices.Collect(v.area(0).Chunks)
	due := slices.DeleteFunc(slices.Clone(seen), func(k grid.Chunk) bool { return m.held[m.slot(k)] == still{k, true} })
	// What is being edited is under the pointer.
	focus := v.cursor.Chunk()
	distance := func(k grid.Chunk) int32 { return max(k.X-focus.X, focus.X-k.X) + max(k.Y-focus.Y, focus.Y-k.Y) }
	slices.SortFunc(due, func(a, b grid.Chunk) int { return cmp.Compare(distance(a), distance(b)) })
	start := time.Now()
	for _, k := range due {
		if slices.ContainsFunc(slices.Collect(around(k).Chunks), func(k grid.Chunk) bool { return !e.m.Loaded(k) }) {
			continue
		}
		corner := e.view.camera.Rect(render.Place(k.Cell(0)))
		e.compose(&e.land.aside, e.cameraAt(gfx.R(corner.X, corner.Y, float64(m.side.X), float64(m.side.Y))), around(k), 0, false)
		m.texture.Paint(m.place(k), &e.land.aside.Batch)
		if m.held[m.slot(k)] = (still{k, true}); time.Since(start) > mosaicTime {
			break
		}
	}
	for _, k := range seen {
		if s, ok := m.held[m.slot(k)]; ok && s.chunk == k {
			from, corner := m.place(k), v.camera.Rect(render.Place(k.Cell(0)))
			part := m.texture.Pic().Part(gfx.R(float64(from.Min.X), float64(from.Min.Y), float64(m.side.X), float64(m.side.Y)))
			e.scene.Batch.Add(part, gfx.R(corner.X, corner.Y, float64(m.side.X), float64(m.side.Y)), gfx.White, 0)
		}
	}
}

// cameraAt returns a camera that sees just a rectangle of the screen's pixels.
func (e *Editor) cameraAt(r gfx.Rect) render.Camera {
	camera := e.view.camera
	camera.Size, camera.Origin = gfx.Vec{X: r.W, Y: r.H}, camera.Origin.Sub(gfx.Vec{X: r.X, Y: r.Y})
	return camera
}
