package play

import (
	"image"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// narrowWidth is the width below which the chat has the bottom row to itself, as on a phone.
	narrowWidth = 560
	buttonSize  = 46
	chatWidth   = 360
	// leastBetween is the gap in the bottom row from which the game's panels stand in it. It holds nine slots.
	leastBetween = 450
)

// drawHUD lays out all that lies over the world. What would be covered is left out.
func (s *world) drawHUD(v *view) {
	t := &v.Theme
	area := v.Bounds.Inset(t.Gap + 2)
	narrow := v.Bounds.W < narrowWidth
	side := 140.0
	if v.w.Zone().IsSpace() {
		side = radarSide
	}
	if narrow || v.Bounds.H < narrowWidth {
		side = 100
	}
	minimap := gfx.R(area.Right()-side, area.Y, side, side+22)
	buttons := gfx.R(area.Right()-3*buttonSize-2*t.Gap, area.Bottom()-buttonSize, 3*buttonSize+2*t.Gap, buttonSize)
	chat := gfx.R(area.X, area.Y, min(chatWidth, buttons.X-area.X-t.Gap), area.H)
	if narrow {
		buttons.X, buttons.Y, chat.W = area.X, area.Y, area.W
	}
	above := gfx.R(area.X, area.Y, area.W, area.H-buttonSize-t.Gap)

	var cover gfx.Rect
	var faced *remote.Thing
	switch talking := s.dialogue.follow(v); {
	case talking:
		cover = s.dialogue.place(v, area)
	case s.panel != noPanel:
		cover = s.placePanel(v, above, narrow)
	case v.In.Device == input.Touch && v.Focus != s.chat.field.ID && v.faced != nil && len(s.desk.windows) == 0:
		faced = v.faced
		cover = placeUseButton(v, above, action(faced), s.desk.parts(wire.AnchorBottom))
	}
	corner := gfx.R(area.X, area.Y, minimap.X-t.Gap-area.X, 0)
	if narrow {
		corner.Y, corner.W = buttons.Bottom()+t.Gap, (area.W-t.Gap)/2 // The other half is for the parts at the top right.
	}
	own, target := placePlates(v, corner)
	s.desk.follow(v)
	room := hudOutline(v, above, minimap, own, target, gfx.R(chat.Right()+t.Gap, area.Y, buttons.X-chat.Right()-2*t.Gap, area.H))
	s.stage.placeAids(v, target, &room)
	if s.panel != noPanel && !s.dialogue.open {
		room.cover = cover
	}
	s.desk.place(v, room)
	if p := s.desk.opened; narrow && p != nil && p.rect.Overlaps(room.cover) {
		s.panel = noPanel
	}
	s.desk.focus(v, cover, !s.dialogue.open && !s.bag.steered(v, s.panel))
	v.Front = s.desk.front(0, cover)
	if !cover.Overlaps(minimap) {
		drawMinimap(v, minimap)
	}
	if !cover.Overlaps(buttons) {
		s.drawButtons(v, buttons)
	}
	s.offerEditor(v, minimap)
	if own.H > 0 {
		drawOwnPlate(v, own)
	}
	if target.H > 0 {
		s.drawTargetPlate(v, target)
	}
	aid := s.stage.drawAids(v, &s.desk)
	s.desk.drawParts(v)
	s.chat.draw(v, chat, append(s.desk.parts(wire.AnchorBottom), aid, cover), !s.dialogue.open)
	s.desk.drawWindows(v, cover)
	s.news.drawToast(v)

	switch {
	case s.dialogue.open:
		s.dialogue.draw(v, cover)
	case faced != nil:
		drawUseButton(v, cover, action(faced))
	case s.panel != noPanel && cover.W > 0:
		s.drawPanel(v, cover)
	}
}

// placePlates returns where the player and their target are shown, from a corner.
// Each has no size while it is not. The target goes below if there is no room beside.
func placePlates(v *view, corner gfx.Rect) (own, target gfx.Rect) {
	own = gfx.R(corner.X, corner.Y, 0, 0)
	next := gfx.R(corner.X, corner.Y, min(plateWidth, corner.W), plateHeight)
	if showsOwnPlate(v) {
		if own = next; corner.W >= 2*plateWidth+v.Theme.Gap {
			next.X = own.Right() + v.Theme.Gap
		} else {
			next.Y = own.Bottom() + v.Theme.Gap
		}
	}
	if v.target != nil {
		target = next
	}
	return own, target
}

// hudOutline returns the room for the game's panels. Between is the gap in the bottom row.
func hudOutline(v *view, above, minimap, own, target, between gfx.Rect) outline {
	gap := v.Theme.Gap
	room := outline{area: above, topLeft: above, top: above, topRight: above, bottom: above}
	room.topRight.CutTop(minimap.H + gap)
	room.topRight.CutLeft(above.W/2 + gap/2)
	room.topLeft.W, room.topLeft.Y, room.plate = above.W/2-gap/2, own.Y, own.W
	for _, plate := range []gfx.Rect{own, target} {
		if plate.H > 0 && plate.X == own.X {
			room.topLeft.Y = plate.Bottom() + gap
		}
	}
	if v.Bounds.W < narrowWidth {
		room.top.Y = max(minimap.Bottom()+gap, room.topLeft.Y)
	} else {
		room.top.CutLeft(own.W + gap)
		room.top.CutRight(minimap.W + gap)
		if target.H > 0 {
			room.top.Y = target.Bottom() + gap
		}
	}
	if between.W >= leastBetween {
		room.bottom = between
	}
	return room
}

func (s *world) drawButtons(v *view, r gfx.Rect) {
	button := func(id string, icon image.Image, chosen bool, title string) bool {
		at := r.CutLeft(buttonSize)
		r.CutLeft(v.Theme.Gap)
		v.Box(at)
		if v.In.Pointer.Hovers && !v.Inert && !chosen && v.Reaches(at, v.Pointer()) {
			v.tip = ui.Tip{Near: at, Title: title}
		}
		return v.Button(at, ui.Button{ID: id, Icon: icon, Chosen: chosen, Quiet: true})
	}
	if button("bag", bagIcon, s.panel == bagPanel, "Bag (B)") {
		s.toggle(bagPanel)
	}
	s.panelsButton = gfx.R(r.X, r.Y, buttonSize, r.H)
	id, icon, title := "skills", starIcon, "Skills (X)"
	if len(v.w.Menu()) > 0 {
		id, icon, title = "panels", bookIcon, "Panels"
	}
	if button(id, icon, s.panel == skillsPanel, title) {
		s.showPanels(v)
	}
	if button("menu", menuIcon, false, "Menu (Esc)") {
		s.menu.show()
	}
}

// placeUseButton returns the lowest place at the right of an area that is clear of some parts.
func placeUseButton(v *view, area gfx.Rect, label string, parts []gfx.Rect) gfx.Rect {
	r := area.CutBottom(56)
	r = r.CutRight(max(96, min(200, v.Width(label, v.Theme.Strong())+2*v.Theme.Pad)))
	for _, part := range parts {
		if part.Overlaps(r) {
			r.Y = part.Y - v.Theme.Gap - r.H
		}
	}
	return r
}

func drawUseButton(v *view, r gfx.Rect, label string) {
	v.Shadow(r.Move(0, 3), v.Theme.Radius, 8, v.Theme.Shadow)
	if v.Button(r, ui.Button{ID: "use", Label: label, Primary: true}) {
		useFaced(v)
	}
}

func drawMinimap(v *view, r gfx.Rect) {
	v.Panel(r)
	v.stage.drawChart(v, r.CutTop(r.W).Inset(5))
	v.Text(v.w.Zone().Title, r.Move(0, -3).Inset(4), v.Theme.Small().In(v.Theme.Text).Aligned(gfx.Center))
}

// drawBanner says why the world has stopped, over everything else.
func (s *world) drawBanner(v *view) {
	if s.banner == "" {
		return
	}
	t := &v.Theme
	style := t.Strong().In(t.OnAccent).Aligned(gfx.Center)
	lines := v.Wrap(s.banner, min(520, v.Bounds.W-4*t.Pad), style)
	size := v.Extent(lines, style)
	r := gfx.R((v.Bounds.W-size.X)/2-t.Pad, t.Pad, size.X+2*t.Pad, size.Y+2*t.Gap)
	if v.Bounds.W < narrowWidth {
		r.Y += buttonSize + t.Gap
	}
	v.Shadow(r.Move(0, 3), t.Radius, 10, t.Shadow)
	v.Fill(r, t.Radius, t.Accent)
	v.Lines(lines, r.Inset(t.Gap), style)
}

// panelHead is the height of a panel's title row.
const panelHead = 34

// placePanel returns where the open panel goes: at the bottom right, or the bottom middle if narrow.
func (s *world) placePanel(v *view, area gfx.Rect, narrow bool) gfx.Rect {
	height := skillsHeight(v)
	if s.panel == bagPanel {
		height = bagHeight(v)
	}
	r := area.CutBottom(min(area.H, height+panelHead+2*v.Theme.Pad))
	width := bagColumns*slotPitch - slotGap + 2*v.Theme.Pad
	if narrow {
		return gfx.Around(r.Mid(), width, r.H)
	}
	return r.CutRight(width)
}

func (s *world) drawPanel(v *view, r gfx.Rect) {
	inside := v.Panel(r)
	head := inside.CutTop(panelHead).Move(0, -6)
	closed := v.Button(head.CutRight(panelHead).Move(6, 0), ui.Button{ID: "close", Icon: crossIcon, Quiet: true})
	if s.panel == bagPanel {
		v.Text("Bag", head, v.Theme.Heading())
		s.bag.draw(v, inside, &s.lens, &s.popup)
	} else {
		v.Text("Skills", head, v.Theme.Heading())
		v.Scroll(inside, skillsHeight(v), &s.skills, func(r gfx.Rect) { drawSkills(v, r) })
	}
	if closed {
		s.panel = noPanel
	}
}
