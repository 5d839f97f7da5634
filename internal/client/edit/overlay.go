package edit

import (
	"fmt"
	"hash/crc32"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	blockedColor gfx.Color = 0xff3b3060
	openedColor  gfx.Color = 0x4be37080
	// leastSpacing is how many points must lie between the lines of a grid for it to be drawn.
	leastSpacing = 12
	// maxLabels and maxOutlines bound the marks that one frame draws.
	maxLabels, maxOutlines = 200, 4000
)

var (
	markColors    = map[draft.Kind]gfx.Color{draft.Thing: 0xf2c66dff, draft.Place: 0x8cc8ffff, draft.Portal: 0xd99cffff, draft.Region: 0x7fe0c8ff}
	builderColors = []gfx.Color{0xff9f5aff, 0xff7fb0ff, 0x7fd4ffff, 0xb8f070ff, 0xc9a8ffff, 0xffe066ff}
)

func colorOf(builder string) gfx.Color {
	return builderColors[crc32.ChecksumIEEE([]byte(builder))%uint32(len(builderColors))]
}

func cellArea(c grid.Cell) draft.Area { return draft.Area{At: c, W: 1, H: 1} }

// outline draws a line just inside a rectangle, which may be far larger than the screen.
func (e *Editor) outline(r gfx.Rect, width float64, color gfx.Color) {
	r = r.Clip(e.c.Clip.Inset(-2 * width))
	if r.W <= 0 || r.H <= 0 {
		return
	}
	for _, side := range []gfx.Rect{r.CutTop(width), r.CutBottom(width), r.CutLeft(width), r.CutRight(width)} {
		e.c.Block(side, color)
	}
}

// highlight tints an area and outlines it so that it shows on any ground.
func (e *Editor) highlight(a draft.Area, color gfx.Color, tint float64) gfx.Rect {
	r := e.rect(a)
	r = gfx.Around(r.Mid(), max(r.W, 4), max(r.H, 4))
	if r.Overlaps(e.c.Clip) {
		e.c.Block(r.Clip(e.c.Clip), color.Fade(tint))
		e.outline(r.Inset(-1), 1, e.c.Theme.Ink.Fade(0.6))
		e.outline(r, min(2, r.W/4), color)
	}
	return r
}

// tag writes a label above a rectangle.
func (e *Editor) tag(r gfx.Rect, text string, color gfx.Color) {
	c := e.c
	if !r.Overlaps(c.Clip) {
		return
	}
	style := gfx.Style{Size: 11, Bold: true, Color: c.Theme.Ink, Align: gfx.Center}
	at := gfx.R(r.X, r.Y-16, min(180, c.Width(text, style)+10), 15).Within(c.Clip)
	c.Fill(at, 3, color.Fade(0.92))
	c.Text(text, at, style)
}

func (e *Editor) drawOverlays() {
	if e.view.detail <= inStills && (e.collision || e.hand.tool == collisionTool) {
		e.drawCollision()
	}
	if e.grid {
		e.drawGrid(1, 0x00000030)
		e.drawGrid(grid.ChunkSize, 0xffffff90)
	}
	if e.marksShow() {
		e.drawMarks()
	}
	for _, o := range e.m.Others {
		if o.At.Z == e.view.floor {
			e.tag(e.highlight(cellArea(o.At), colorOf(o.Name), 0.15), o.Name, colorOf(o.Name))
		}
	}
	e.drawHand()
}

func (e *Editor) marksShow() bool { return e.marks || e.hand.tool.makes != "" }

func (e *Editor) drawGrid(every int32, color gfx.Color) {
	a, port := e.view.area(0), e.view.port
	if float64(every)*e.view.camera.Cell.X/e.c.Scale < leastSpacing {
		return
	}
	for x := a.At.X & -every; x < a.At.X+a.W; x += every {
		e.c.Block(gfx.R(e.rect(cellArea(grid.Cell{X: x})).X, port.Y, 1/e.c.Scale, port.H), color)
	}
	for y := a.At.Y & -every; y < a.At.Y+a.H; y += every {
		e.c.Block(gfx.R(port.X, e.rect(cellArea(grid.Cell{Y: y})).Y, port.W, 1/e.c.Scale), color)
	}
}

func (e *Editor) drawCollision() {
	d := e.m.Doc
	painted := d.Layer(collisionLayer)
	for k := range e.view.area(0).Chunks {
		p := e.patch(k)
		if p == nil {
			continue
		}
		blocked := p.blocked
		for _, t := range p.things {
			blocked[t.at.Index()] = blocked[t.at.Index()] || t.proto.Kind == catalog.Object && t.proto.States[0].Solid
		}
		for _, m := range e.land.things[k] {
			if piece := e.land.pieceOf(m); piece.Proto != nil && piece.Proto.Kind == catalog.Object && piece.State.Solid {
				blocked[m.At.Index()] = true
			}
		}
		var colors [grid.ChunkCells]gfx.Color
		for at, blocks := range blocked {
			switch name := d.At(painted, k.Cell(at)); {
			case name == solidTile:
				colors[at] = blockedColor | 0x90
			case blocks:
				colors[at] = blockedColor
			case name == openTile:
				colors[at] = openedColor
			}
		}
		for start, end := 0, 0; start < len(colors); start = end {
			for end++; end%grid.ChunkSize != 0 && colors[end] == colors[start]; {
				end++
			}
			if colors[start] != 0 {
				e.c.Block(e.rect(draft.Area{At: k.Cell(start), W: int32(end - start), H: 1}), colors[start])
			}
		}
	}
}

func (e *Editor) drawMarks() {
	seen, drawn := e.view.area(0), 0
	draw := func(m draft.Mark) {
		if !m.Area().Overlaps(seen) {
			return
		}
		if drawn++; drawn <= maxOutlines {
			r := e.highlight(m.Area(), markColors[m.Kind], 0.16)
			if drawn <= maxLabels && e.view.camera.Cell.X/e.c.Scale >= 8 {
				e.tag(r, labelOf(m), markColors[m.Kind])
			}
		}
	}
	for _, m := range e.land.areas {
		draw(m)
	}
	if e.view.detail > inStills {
		return
	}
	// Things with no art, such as spawners, could not be found otherwise.
	for k := range seen.Chunks {
		for _, m := range e.land.things[k] {
			if p := e.land.pieceOf(m); p.Proto == nil || p.Proto.Kind == catalog.Object && len(p.State.Sprite.Frames) == 0 {
				draw(m)
			}
		}
	}
}

// drawHand shows what is selected, and what a press would do.
func (e *Editor) drawHand() {
	h, t, v := &e.hand, &e.c.Theme, &e.view
	sized := func(a draft.Area, color gfx.Color) {
		if a.W > 0 && a.At.Z == v.floor {
			e.tag(e.highlight(a, color, 0.18), fmt.Sprintf("%d × %d", a.W, a.H), color)
		}
	}
	sized(h.selection, t.Link)
	if m, ok := e.carried(); ok && v.detail == inStills && e.land.known[m.Is].proto != nil {
		e.drawIcon(m.Is, e.rect(cellArea(m.At)), ghost)
	}
	if m, ok := e.selected(); ok && m.At.Z == v.floor {
		if h.moving {
			m.At = e.dropAt(m)
		}
		e.tag(e.highlight(m.Area(), gfx.White, 0.1), labelOf(m), gfx.White)
	}
	switch {
	case h.framing:
		sized(draft.Between(h.from, v.cursor), t.Accent)
	case !v.over || v.panning || h.tool == panTool || h.moving:
	case h.pasting:
		e.drawClip()
	case h.tool.sized && !e.placesOne():
		e.highlight(e.tipAt(v.cursor), t.Accent, 0.12)
	default:
		e.outline(e.rect(cellArea(v.cursor)), 1, gfx.White.Fade(0.8))
	}
}
