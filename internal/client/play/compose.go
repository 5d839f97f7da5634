package play

import (
	"math"
	"slices"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
)

// aim returns the camera for this frame.
func (s *world) aim(v *view) render.Camera {
	zone, at, size := v.w.Zone(), gfx.Vec{X: v.me.X, Y: v.me.Y}, v.app.size
	var rev uint64
	for chunk := range v.w.Chunks() {
		rev += chunk.Rev
	}
	if rev != s.landRev {
		s.land, s.landRev = render.Land(v.ground, grid.Cell{X: int32(at.X), Y: int32(at.Y), Z: v.me.Z}), rev
	}
	zoom := render.PlayZoom(zone, size)
	span := gfx.Vec{X: size.X / (zoom * float64(zone.TileW)), Y: size.Y / (zoom * float64(zone.TileH))}
	return render.NewCamera(zone, size, zoom, s.follower.Look(at, span, s.land, v.app.clock()), v.me.Z)
}

// compose builds the picture of the world around the player.
func (s *world) compose(v *view) {
	w, camera := v.w, s.aim(v)
	s.spot = camera.Rect(gfx.Vec{X: v.me.X, Y: v.me.Y})
	v.scene.Begin(v.art, w.Zone(), camera, v.app.clock())
	for _, thing := range w.Fixtures() {
		if thing.Cell.Z == v.me.Z {
			v.scene.Add(stacked(thing, w.ThingsAt(thing.Cell)))
		}
	}
	for thing, body := range w.Actors() {
		if pose := body.Pose(w.Now()); pose.Z == v.me.Z {
			piece := render.Piece{
				ID: thing.Ref, Proto: thing.Proto, State: thing.State, Worn: thing.Worn, Hero: thing.Ref == w.You(),
				At: gfx.Vec{X: pose.X, Y: pose.Y}, Facing: pose.Facing, Walking: pose.Walking, Phase: pose.Phase,
			}
			strike(&piece, body, w.Now())
			v.scene.Add(piece)
		}
	}
	v.scene.Finish(v.ground, s.marks(v))
	s.drawn.effects = playEffects(v)
}

func stacked(thing *remote.Thing, stack []*remote.Thing) render.Piece {
	below := stack[:max(0, slices.Index(stack, thing))]
	return render.Piece{
		ID: thing.Ref, Proto: thing.Proto, State: thing.State, At: render.Place(thing.Cell), Stack: len(below),
		Raised: thing.Proto.Kind == catalog.Item && slices.ContainsFunc(below, func(t *remote.Thing) bool { return t.State.Solid }),
	}
}

// marks outlines the cell under the mouse, the one being walked to, and the target.
func (s *world) marks(v *view) []render.Mark {
	var marks []render.Mark
	if aim := s.steering.hover; aim.set {
		color := v.Theme.Text.Fade(0.6)
		switch {
		case aim.ref != 0:
			color = v.Theme.Accent
		case !v.w.Open(aim.cell):
			color = v.Theme.Bad.Fade(0.6)
		}
		marks = append(marks, render.Mark{At: render.Place(aim.cell), Color: color})
	}
	if goal, ok := v.w.Goal(); ok && goal.Z == v.me.Z {
		pulse := 0.06 * math.Sin(8*v.app.clock().Seconds())
		marks = append(marks, render.Mark{At: render.Place(goal), Color: v.Theme.Accent, Grow: pulse - 0.06})
	}
	if v.target != nil {
		if at, here := placeOf(v, v.target.Ref, v.target.Cell); here {
			marks = append(marks, render.Mark{At: at, Color: lifeColor(v, v.target), Grow: 0.12})
		}
	}
	return marks
}
