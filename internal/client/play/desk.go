package play

import (
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	leastWindow, widestWindow = 240, 440
	// codeWindow is the width of one that has code in it.
	codeWindow = 720
	// The widest parts of the HUD, in a corner and in the middle of an edge.
	widestCorner, widestEdge = 250, 560
	// cascade is how far a window stands from one that it has to cover.
	cascade = 30
	// maxCorners is how many closed windows keep their place.
	maxCorners = 64
)

// A desk arranges the game's panels, and passes the focus among them.
type desk struct {
	// panes are in the order of opening, and windows from back to front.
	panes, windows []*pane
	corners        map[string]gfx.Vec
	// active is the pane that has the focus, and stop which of its controls does.
	active *pane
	stop   int
	opened *pane
}

// follow matches the panes to the panels that are open.
func (d *desk) follow(v *view) {
	d.opened = nil
	d.panes = slices.DeleteFunc(d.panes, func(p *pane) bool { return v.w.Panel(p.Name) == nil })
	for _, panel := range v.w.Panels() {
		i := slices.IndexFunc(d.panes, func(p *pane) bool { return p.Name == panel.Name })
		if i < 0 {
			i, d.panes = len(d.panes), append(d.panes, &pane{})
			d.panes[i].corner, d.panes[i].placed = d.corners[panel.Name]
		}
		p := d.panes[i]
		if p.Panel = panel; p.window() && !slices.Contains(d.windows, p) {
			d.windows, d.opened = append(d.windows, p), p
			v.app.announce(strings.Join(p.words(), "\n"))
		}
	}
	d.windows = slices.DeleteFunc(d.windows, func(p *pane) bool { return !p.window() || !slices.Contains(d.panes, p) })
}

// An outline is the room that the built-in HUD leaves.
type outline struct {
	// area may hold windows. The rest are where each stack of the HUD begins, and how wide it may be.
	area                           gfx.Rect
	topLeft, top, topRight, bottom gfx.Rect
	// plate is the width of the player's plate, which the parts below it match.
	plate float64
	// cover is what lies over every window, such as the bag.
	cover gfx.Rect
}

// place gives every pane its rectangle.
func (d *desk) place(v *view, room outline) {
	gap := v.Theme.Gap
	for _, anchor := range []wire.Anchor{wire.AnchorTopLeft, wire.AnchorTopRight, wire.AnchorTop, wire.AnchorBottom} {
		for _, p := range d.panes {
			if p.Anchor == anchor {
				d.stack(v, p, &room, gap)
			}
		}
	}
	for i, p := range d.windows {
		size := p.measure(v, leastWindow, gfx.Vec{X: min(p.widest(), room.area.W), Y: room.area.H})
		if !p.placed {
			p.corner, p.placed = freeCorner(size, room.area, room.cover, d.parts(wire.AnchorTopLeft), d.windows[:i], gap), true
		}
		p.rect = gfx.R(p.corner.X, p.corner.Y, size.X, size.Y).Within(room.area)
	}
}

// stack puts a part of the HUD after the others of its anchor.
func (d *desk) stack(v *view, p *pane, room *outline, gap float64) {
	strip, widest, align := &room.bottom, float64(widestEdge), 0.5
	least := 0.0
	switch p.Anchor {
	case wire.AnchorTopLeft:
		strip, widest, align = &room.topLeft, widestCorner, 0
		least = room.plate - 2*(gap+2)
	case wire.AnchorTopRight:
		strip, widest, align = &room.topRight, widestCorner, 1
	case wire.AnchorTop:
		strip = &room.top
	}
	size := p.measure(v, least, gfx.Vec{X: min(widest, strip.W), Y: v.Bounds.H * 0.4})
	x := strip.X + (strip.W-size.X)*align
	if align == 0.5 {
		x = max(strip.X, min(strip.Right()-size.X, (v.Bounds.W-size.X)/2))
	}
	p.rect = gfx.R(x, strip.Y, size.X, size.Y)
	switch {
	case len(p.Rows) == 0:
		p.rect = gfx.Rect{} // A game hides a part by drawing nothing.
	case p.Anchor == wire.AnchorBottom:
		p.rect.Y = strip.CutBottom(size.Y+gap).Y + gap
	default:
		// On a narrow screen the middle stack goes below the corners.
		for moved := p.Anchor == wire.AnchorTop; moved; {
			i := slices.IndexFunc(d.panes, func(q *pane) bool {
				return (q.Anchor == wire.AnchorTopLeft || q.Anchor == wire.AnchorTopRight) && q.rect.Overlaps(p.rect)
			})
			if moved = i >= 0; moved {
				p.rect.Y = d.panes[i].rect.Bottom() + gap
			}
		}
		strip.Y = p.rect.Bottom() + gap
	}
}

// freeCorner finds a new window a place: left of the player, then beside the
// others or what covers them, and failing that a little below the last. It keeps off
// the gauges, such as those of needs, if there is room.
func freeCorner(size gfx.Vec, area, cover gfx.Rect, gauges []gfx.Rect, others []*pane, gap float64) gfx.Vec {
	const clearance = 56 // Keeps the player, in the middle, in sight.
	middle := gfx.Around(area.Mid(), size.X, size.Y)
	tries := []gfx.Rect{middle.Move(-size.X/2-clearance, 0), middle.Move(size.X/2+clearance, 0), middle}
	for _, p := range others {
		tries = append(tries, gfx.R(p.rect.Right()+gap, p.rect.Y, size.X, size.Y), gfx.R(p.rect.X-gap-size.X, p.rect.Y, size.X, size.Y))
	}
	if cover.W > 0 {
		tries = append(tries, gfx.R(cover.X-gap-size.X, middle.Y, size.X, size.Y))
	}
	for _, g := range gauges {
		tries = append(tries, gfx.R(g.Right()+gap, middle.Y, size.X, size.Y))
	}
	for _, spared := range [][]gfx.Rect{gauges, nil} {
		for _, r := range tries {
			if area.Holds(r) && !r.Overlaps(cover) && !slices.ContainsFunc(spared, r.Overlaps) &&
				!slices.ContainsFunc(others, func(p *pane) bool { return p.rect.Overlaps(r) }) {
				return gfx.Vec{X: r.X, Y: r.Y}
			}
		}
	}
	if n := len(others); n > 0 {
		return gfx.Vec{X: others[n-1].rect.X + cascade, Y: others[n-1].rect.Y + cascade + gap}
	}
	return gfx.Vec{X: middle.X, Y: middle.Y}
}

// parts returns the rectangles of the HUD's parts that have an anchor.
func (d *desk) parts(anchor wire.Anchor) (rects []gfx.Rect) {
	for _, p := range d.panes {
		if p.Anchor == anchor {
			rects = append(rects, p.rect)
		}
	}
	return rects
}

// front returns a cover and the rectangles of the windows from one onwards.
func (d *desk) front(from int, cover gfx.Rect) []gfx.Rect {
	rects := []gfx.Rect{cover}
	for _, p := range d.windows[from:] {
		rects = append(rects, p.rect)
	}
	return rects
}

func (d *desk) drawParts(v *view) {
	for _, p := range d.panes {
		if !p.window() && p.rect.W > 0 {
			p.draw(v, p == d.active)
		}
	}
}

func (d *desk) drawWindows(v *view, cover gfx.Rect) {
	for i, p := range d.windows {
		v.Front = d.front(i+1, cover)
		before := p.corner
		if p.draw(v, p == d.active); p.corner != before {
			if len(d.corners) >= maxCorners || d.corners == nil {
				d.corners = map[string]gfx.Vec{}
			}
			d.corners[p.Name] = p.corner
		}
	}
	v.Front = nil
	if d.active != nil && !v.Inert {
		d.steer(v, d.active)
	}
}
