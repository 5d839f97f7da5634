package play

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
)

// greetCells is from how far the names of those one can talk to show.
const greetCells = 5

// A sound is at its full volume within nearCells, and unheard from farCells.
const nearCells, farCells = 3, 20

// land is the stage of a map.
type land struct {
	steering
	me       remote.Pose
	follower render.Follower
	bounds   gfx.Rect
	// rev sums the revisions of the chunks within bounds.
	rev     uint64
	minimap render.Minimap
}

func (v *view) ground(at grid.Chunk) render.Layers {
	if chunk := v.w.Chunk(at); chunk != nil {
		return chunk.Layers
	}
	return nil
}

// aim returns the camera for this frame.
func (l *land) aim(v *view) render.Camera {
	zone, at, size := v.w.Zone(), v.here, v.app.size
	var rev uint64
	for chunk := range v.w.Chunks() {
		rev += chunk.Rev
	}
	if rev != l.rev {
		l.bounds, l.rev = render.Land(v.ground, grid.Cell{X: int32(at.X), Y: int32(at.Y), Z: l.me.Z}), rev
	}
	zoom := render.PlayZoom(zone, size)
	span := gfx.Vec{X: size.X / (zoom * float64(zone.TileW)), Y: size.Y / (zoom * float64(zone.TileH))}
	return render.NewCamera(zone, size, zoom, l.follower.Look(at, span, l.bounds, v.app.clock()), l.me.Z)
}

func (l *land) compose(v *view) {
	l.me = v.w.Body(v.w.You()).Pose(v.w.Now())
	v.here, v.faced = gfx.Vec{X: l.me.X, Y: l.me.Y}, v.w.Faced()
	w, camera := v.w, l.aim(v)
	v.drawn.spot = camera.Rect(v.here)
	v.scene.Begin(v.art, w.Zone(), camera, v.app.clock())
	for _, thing := range w.Fixtures() {
		if thing.Cell.Z == l.me.Z {
			v.scene.Add(stacked(thing, w.ThingsAt(thing.Cell)))
		}
	}
	for thing, body := range w.Actors() {
		if pose := body.Pose(w.Now()); pose.Z == l.me.Z {
			piece := render.Piece{
				ID: thing.Ref, Proto: thing.Proto, State: thing.State, Worn: thing.Worn, Hero: thing.Ref == w.You(),
				At: gfx.Vec{X: pose.X, Y: pose.Y}, Facing: pose.Facing, Walking: pose.Walking, Phase: pose.Phase, Fallen: thing.Lying && !pose.Walking,
			}
			strike(&piece, body, w.Now())
			v.scene.Add(piece)
		}
	}
	if v.drawn.preview = l.preview(v); v.drawn.preview != nil {
		v.faced = nil
		v.scene.Finish(v.ground, showPreview(v, v.drawn.preview))
	} else {
		v.scene.Finish(v.ground, l.marks(v))
	}
	v.drawn.effects = l.playEffects(v)
}

func stacked(thing *remote.Thing, stack []*remote.Thing) render.Piece {
	below := stack[:max(0, slices.Index(stack, thing))]
	return render.Piece{
		ID: thing.Ref, Proto: thing.Proto, State: thing.State, At: render.Place(thing.Cell), Stack: len(below),
		Raised: thing.Proto.Kind == catalog.Item && slices.ContainsFunc(below, func(t *remote.Thing) bool { return t.State.Solid }),
	}
}

// marks outlines the cell under the mouse, the one being walked to, and the target.
func (l *land) marks(v *view) []render.Mark {
	var marks []render.Mark
	if aim := l.hover; aim.set {
		color := v.Theme.Text.Fade(0.6)
		switch {
		case aim.ref != 0:
			color = v.Theme.Accent
		case !v.w.Open(aim.cell):
			color = v.Theme.Bad.Fade(0.6)
		}
		marks = append(marks, render.Mark{At: render.Place(aim.cell), Color: color})
	}
	if goal, ok := v.w.Goal(); ok && goal.Z == l.me.Z {
		pulse := 0.06 * math.Sin(8*v.app.clock().Seconds())
		marks = append(marks, render.Mark{At: render.Place(goal), Color: v.Theme.Accent, Grow: pulse - 0.06})
	}
	if v.target != nil {
		if at, here := l.place(v, v.target.Ref, v.target.Cell); here {
			marks = append(marks, render.Mark{At: at, Color: lifeColor(v, v.target), Grow: 0.12})
		}
	}
	return marks
}

// strike shows on a piece the blow that its body is dealing or has just taken.
func strike(p *render.Piece, body *remote.Body, now time.Time) {
	p.Fallen = p.Fallen || body.Wound == remote.Fallen
	if body.Wound > 0 && now.Sub(body.HurtAt) < flinchTime {
		p.Tint = flinchTint
	}
	if body.LungedAt.IsZero() {
		return
	}
	if age := now.Sub(body.LungedAt); age < lungeTime {
		dx, dy := body.Lunge.Delta()
		// The root makes it quick on the way out, and slow on the way back.
		reach := lungeCells * math.Sin(math.Pi*math.Sqrt(float64(max(age, 0))/float64(lungeTime)))
		p.Lean, p.Facing = gfx.Vec{X: float64(dx), Y: float64(dy)}.Mul(reach), body.Lunge
	}
}

// playEffects returns how many it drew.
func (l *land) playEffects(v *view) (drawn int) {
	for _, e := range v.w.Effects() {
		to, here := l.place(v, e.Ref, e.To)
		if here && v.scene.Play(render.Effect{
			Sprite: e.Sprite, From: render.Place(e.From), To: to, Flies: e.From != e.To, Age: v.w.Now().Sub(e.At), Lasts: e.Lasts,
		}) {
			drawn++
		}
	}
	return drawn
}

func (l *land) place(v *view, ref uint32, otherwise grid.Cell) (gfx.Vec, bool) {
	if body := v.w.Body(ref); body != nil {
		pose := body.Pose(v.w.Now())
		return gfx.Vec{X: pose.X, Y: pose.Y}, pose.Z == l.me.Z
	}
	return render.Place(otherwise), otherwise.Z == l.me.Z
}

func (*land) square(v *view, at gfx.Vec) gfx.Rect { return v.scene.Camera.Rect(at) }

func (*land) top(v *view, p *render.Shown) gfx.Vec {
	const highest = 2.5 // In cells, so that a house's label stays near its door.
	cell := v.scene.Camera.Rect(p.At)
	return gfx.Vec{X: cell.Mid().X, Y: cell.Bottom() - min(highest*cell.H, v.scene.Height(p))}
}

func (*land) label(v *view, p *render.Shown) (gfx.Color, float64) {
	if p.Proto.Kind != catalog.Creature {
		return 0, 0
	}
	t, thing := &v.Theme, v.w.Thing(p.ID)
	color, clarity := t.Accent, 0.0
	switch {
	case wild(v, thing) && (!thing.Named || thing == v.target):
		color = t.Bad
	case p.Hero:
		color = t.Text
	case thing.Named:
		color = t.Link
	}
	if _, barred := life(v, p.ID); barred || thing.Named {
		clarity = 1
	} else if far := p.At.Sub(v.here).Len(); p.State.Action != "" && far <= greetCells {
		clarity = greetCells - far + 0.5
	}
	return color, clarity
}

func (*land) loudness(v *view, ref uint32) float64 {
	cell, seen := v.w.Where(ref)
	if !seen {
		return 1
	}
	return min(1, (farCells-render.Place(cell).Sub(v.here).Len())/(farCells-nearCells))
}

func (*land) placeAids(*view, gfx.Rect, *outline) {}

func (*land) drawAids(*view, *desk) gfx.Rect { return gfx.Rect{} }

// drawMarks tells which key uses what the player faces.
func (l *land) drawMarks(v *view) uint32 {
	if v.faced == nil || v.w.Page() != nil || l.me.Walking || v.In.Device == input.Touch {
		return 0
	}
	drawPrompt(v, v.faced.Ref, action(v.faced))
	return v.faced.Ref
}

func (l *land) hovered() uint32 { return l.hover.ref }

func (*land) keeps(string) bool { return false }

// targets lists the wild creatures on the screen.
func (*land) targets(v *view) (refs []uint32) {
	all := slices.DeleteFunc(slices.Clone(v.scene.Shown()), func(p render.Shown) bool { return p.Fallen && !v.w.Thing(p.ID).Lying || !wild(v, v.w.Thing(p.ID)) })
	slices.SortFunc(all, func(a, b render.Shown) int {
		return cmp.Or(cmp.Compare(a.At.Sub(v.here).Len(), b.At.Sub(v.here).Len()), cmp.Compare(a.ID, b.ID))
	})
	for _, p := range all {
		refs = append(refs, p.ID)
	}
	return refs
}

func (*land) moves(v *view, thing *remote.Thing) []option {
	cell, ok := v.w.Where(thing.Ref)
	if !ok {
		return nil
	}
	return []option{{label: "Walk here", do: func() { v.w.WalkTo(cell) }}}
}

func (l *land) drawChart(v *view, face gfx.Rect) {
	t, m, here := &v.Theme, &l.minimap, v.here
	v.Block(face, t.Well)
	m.Draw(v.Canvas, face, v.art, v.w.Zone(), v.ground, here, l.me.Z)
	for _, thing := range v.w.Fixtures() {
		if thing.Proto.Kind == catalog.Object && thing.Proto.Color != 0 && thing.Cell.Z == l.me.Z {
			m.Dot(v.Canvas, render.Place(thing.Cell), 0, gfx.Color(thing.Proto.Color))
		}
	}
	// A crowd has many to a cell, and one dot does for them all.
	const span = 4 * grid.ChunkSize
	var dotted [span][span]bool
	for thing, body := range v.w.Actors() {
		done := &dotted[body.Cell.Y&(span-1)][body.Cell.X&(span-1)]
		switch {
		case *done || body.Cell.Z != l.me.Z || thing.Ref == v.w.You():
		case thing.Named:
			m.Dot(v.Canvas, render.Place(body.Cell), 0, t.Link)
			*done = true
		case thing.Usable:
			m.Dot(v.Canvas, render.Place(body.Cell), 0, t.Accent)
			*done = true
		}
	}
	m.Dot(v.Canvas, here, 2, t.Ink)
	m.Dot(v.Canvas, here, 0.5, gfx.White)
	if v.Sense("minimap", face).Clicked && v.In.Pointer.Released {
		v.w.WalkTo(m.CellAt(v.In.Pointer.At))
	}
}
