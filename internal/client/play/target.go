package play

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
)

// The size of the plates that show the player and their target.
const plateWidth, plateHeight = 216, 66

// isPlayer goes by a thing's name and look, since a client is not told who plays.
func isPlayer(v *view, thing *remote.Thing) bool {
	c := v.w.Catalog()
	return thing.Named && !thing.Usable && slices.ContainsFunc(c.Looks, func(i int) bool { return &c.Protos[i] == thing.Proto })
}

// wild reports whether a thing is a creature that is neither played nor talked to.
func wild(v *view, thing *remote.Thing) bool {
	return thing.Proto.Kind == catalog.Creature && !thing.Usable && thing.Ref != v.w.You() && !isPlayer(v, thing)
}

// engage does what a click on a thing means.
func engage(v *view, thing *remote.Thing) {
	if thing.Usable {
		v.w.GoUse(thing.Ref)
		return
	}
	if thing.Proto.Kind == catalog.Creature && thing != v.target {
		v.w.Select(thing.Ref)
	}
	if !isPlayer(v, thing) {
		v.w.Act(remote.Subject{Ref: thing.Ref}, "")
	}
}

// targetNext picks the nearest target, or the next after the one that is picked.
func targetNext(v *view) {
	if all := v.stage.targets(v); len(all) > 0 {
		at := slices.IndexFunc(all, func(ref uint32) bool { return v.target != nil && ref == v.target.Ref })
		v.w.Select(all[(at+1)%len(all)])
	}
}

// showsOwnPlate keeps the screen bare in a game where health has yet to matter.
func showsOwnPlate(v *view) bool {
	h := v.w.Health()
	return h.Max > 0 && (h.Now < h.Max || v.w.InSpace() || len(v.w.Menu()) > 0)
}

func drawOwnPlate(v *view, r gfx.Rect) {
	h := v.w.Health()
	bar := drawPlate(v, r, v.w.Thing(v.w.You()), v.Theme.Text)
	drawMeter(v, bar, float64(h.Now)/float64(h.Max), ownLife)
	v.Text(fmt.Sprintf("%d / %d", h.Now, h.Max), bar, v.Theme.Floating())
	// Picking oneself is how a spell for friends is aimed at its caster.
	if v.Sense("self", r).Clicked {
		v.w.Select(v.w.You())
	}
}

func (s *world) drawTargetPlate(v *view, r gfx.Rect) {
	thing, color := v.target, v.Theme.Link
	if c := v.w.Contact(thing.Ref); c != nil {
		color = contactColor(v, c)
	} else if wild(v, thing) {
		color = v.Theme.Bad
	}
	bar := drawPlate(v, r, thing, color)
	if _, mortal := woundOf(v.w, thing.Ref); mortal {
		share, _ := life(v, thing.Ref)
		drawMeter(v, bar, share, lifeColor(v, thing))
		v.Text(fmt.Sprintf("%.0f%%", 100*share), bar, v.Theme.Floating())
	} else if at, _ := v.stage.place(v, thing.Ref, thing.Cell); v.w.InSpace() {
		v.Text(distance(at.Sub(v.here).Len())+" away", bar, v.Theme.Small())
	}
	switch sense, of := v.Sense("target", r), (remote.Subject{Ref: thing.Ref}); {
	case sense.Clicked || sense.Hovered && v.In.Pointer.Secondary:
		s.popup.about(v, of, gfx.R(r.X, r.Bottom()+4, 0, 0))
	case sense.Hovered:
		v.tip = ui.Tip{Near: r, Title: thing.Name, Facts: s.lens.facts(v, of), Note: thing.Proto.Description}
	}
}

// drawPlate draws a thing's portrait and name, and returns the place for its health.
func drawPlate(v *view, r gfx.Rect, thing *remote.Thing, name gfx.Color) gfx.Rect {
	t := &v.Theme
	v.Box(r)
	r = r.Inset(8)
	face := r.CutLeft(r.H)
	v.Fill(face, t.Radius, t.Raised)
	if c := v.w.Contact(thing.Ref); c == nil || !v.art.Icon(v.Canvas, c.Sprite, face.Inset(2), gfx.White) {
		v.art.Portrait(v.Canvas, render.Piece{Proto: thing.Proto, State: thing.State, Worn: thing.Worn, Facing: grid.Down}, face.Inset(1))
	}
	r.CutLeft(t.Gap)
	r.CutRight(2)
	bar := r.CutBottom(barHeight).Move(0, -2)
	v.Text(thing.Name, r.Move(0, -2), t.Strong().In(name))
	return bar
}

// drawMeter fills a share of a sunken bar.
func drawMeter(v *view, r gfx.Rect, share float64, color gfx.Color) {
	t := &v.Theme
	radius := min(t.Radius, 6)
	v.Fill(r, radius, t.Well)
	if share > 0 {
		full := gfx.R(r.X, r.Y, max(2*radius, r.W*min(1, share)), r.H)
		v.Fill(full, radius, color)
		v.Fill(full.CutTop(r.H*0.4), radius, gfx.White.Fade(0.16))
	}
	v.Stroke(r, radius, 1, t.Raised)
}

// inspect opens the menu of the thing under a right click, and otherwise tells of the one under the mouse.
func (s *world) inspect(v *view) {
	thing := v.w.Thing(s.stage.hovered())
	if thing == nil {
		return
	}
	switch of := (remote.Subject{Ref: thing.Ref}); {
	case v.In.Pointer.Secondary:
		s.popup.about(v, of, gfx.Around(v.Pointer(), 4, 4))
	case thing != v.target && !v.In.Pointer.Down: // A tip over the target would hide the fight.
		if facts, p := s.lens.facts(v, of), v.scene.Find(thing.Ref); facts != "" && p != nil {
			v.tip = ui.Tip{Near: over(v, p), Title: counted(thing.Name, thing.Count), Facts: facts, Note: thing.Proto.Description}
		}
	}
}
