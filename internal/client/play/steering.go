package play

import (
	"cmp"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/render"
	"github.com/holm-engine/holm/internal/grid"
)

// stickReach is the radius of the stick that a dragging finger makes, in points.
const stickReach = 44

var walkKeys = map[input.Key]gfx.Vec{
	ebiten.KeyW: {Y: -1}, ebiten.KeyArrowUp: {Y: -1}, input.PadUp: {Y: -1},
	ebiten.KeyS: {Y: 1}, ebiten.KeyArrowDown: {Y: 1}, input.PadDown: {Y: 1},
	ebiten.KeyA: {X: -1}, ebiten.KeyArrowLeft: {X: -1}, input.PadLeft: {X: -1},
	ebiten.KeyD: {X: 1}, ebiten.KeyArrowRight: {X: 1}, input.PadRight: {X: 1},
}

// An aim is what a place on the screen means: a cell, and perhaps a thing.
type aim struct {
	set  bool
	cell grid.Cell
	ref  uint32
}

// steering turns the input that no widget took into walking and using.
type steering struct {
	hover aim
	// grip says that the pointer went down on the world, and sent where it last sent the player.
	grip bool
	sent aim
	// tapped says that a key's first step is waiting for the one before it to end.
	tapped bool
	// keyed says that the held keys were pressed for walking, not for a widget.
	keyed bool
}

func (s *steering) steer(v *view, keys, covered bool) {
	way := s.point(v, covered)
	if keys && v.In.Take(ebiten.KeyE, ebiten.KeySpace, input.PadA) && !pick(v, ahead(v)) {
		useFaced(v)
	}
	_, pressed := walkKeys[v.In.Press.Key]
	s.keyed = keys && (s.keyed || pressed)
	if s.keyed && way == (gfx.Vec{}) {
		way = keyWay(v.In)
	}
	pressed = pressed && keys && !v.In.Press.Repeat
	s.tapped = s.tapped && v.w.Busy()
	if way == (gfx.Vec{}) {
		s.keyed = false
		v.w.Release()
		return
	}
	switch d := heading(way, grid.Eight); {
	case pressed && v.In.Press.Shift || v.In.Holds(ebiten.KeyShiftLeft, ebiten.KeyShiftRight, input.PadRB):
		v.w.Turn(heading(way, v.w.Catalog().Moves))
	case pressed:
		// Holding alone would lose a tap that is over before the last step is.
		v.w.Release()
		v.w.Step(d)
		s.tapped = true
	case !s.tapped:
		v.w.Hold(d)
	}
}

// useFaced uses what the player faces, or else goes for their target.
func useFaced(v *view) {
	if thing := cmp.Or(v.faced, v.target); thing != nil {
		engage(v, thing)
	}
}

// keyWay returns where the keys or the stick point. Of two opposite keys, the later wins.
func keyWay(in *input.State) (way gfx.Vec) {
	if in.Stick != (gfx.Vec{}) {
		return in.Stick
	}
	add := func(key input.Key) {
		if w := walkKeys[key]; w.X != 0 {
			way.X = w.X
		} else if w.Y != 0 {
			way.Y = w.Y
		}
	}
	for _, key := range in.Held {
		add(key)
	}
	if !in.Press.Repeat {
		add(in.Press.Key)
	}
	return way
}

// heading returns the allowed direction nearest to a way.
func heading(way gfx.Vec, moves grid.Moves) grid.Dir {
	const fineness = 100
	way = way.Mul(fineness / way.Len())
	return moves.Toward(grid.Cell{}, grid.Cell{X: int32(math.Round(way.X)), Y: int32(math.Round(way.Y))})
}

// point follows the mouse or a finger. It returns the way that a dragging finger steers, if any.
func (s *steering) point(v *view, covered bool) (way gfx.Vec) {
	p := v.In.Pointer
	open := !covered && !v.Dragging && !v.Covered(p.At)
	s.grip = p.Pressed && open || s.grip && !p.Pressed && (p.Down || p.Released)
	if s.hover = (aim{}); p.Hovers && open {
		if s.hover = aimAt(v, p.At); s.hover.ref != 0 {
			v.Cursor = ebiten.CursorShapePointer
		}
	}
	switch finger := v.In.Device == input.Touch; {
	case !s.grip:
	case finger && p.Dragged:
		if p.Down {
			return drawStick(v)
		}
	case finger && p.Released, !finger && p.Pressed:
		s.send(v, aimAt(v, p.At))
	case !finger && p.Down && p.Dragged && s.hover.set && s.hover.cell != s.sent.cell:
		s.send(v, aim{set: true, cell: s.hover.cell})
	}
	return way
}

func (s *steering) send(v *view, to aim) {
	s.sent, s.tapped = to, false
	if pick(v, to.cell) {
		return
	}
	if thing := v.w.Thing(to.ref); thing != nil {
		engage(v, thing)
	} else {
		v.w.WalkTo(to.cell)
	}
}

// aimAt prefers what is drawn at a pixel, with players last, and then a usable thing on the cell there.
func aimAt(v *view, pixel gfx.Vec) aim {
	to := aim{set: true, cell: v.scene.Camera.CellAt(pixel)}
	if picking(v.w) {
		return to
	}
	shown := v.scene.Pick(pixel, func(p *render.Piece) bool {
		thing := v.w.Thing(p.ID)
		return !p.Hero && !isPlayer(v, thing) && (thing.Usable || thing.Named || p.Proto.Kind == catalog.Creature)
	})
	if shown == nil {
		shown = v.scene.Pick(pixel, func(p *render.Piece) bool { return !p.Hero && p.Proto.Kind == catalog.Creature })
	}
	if shown != nil {
		if cell, ok := v.w.Where(shown.ID); ok {
			to.cell, to.ref = cell, shown.ID
		}
	} else if thing := v.w.UsableAt(to.cell); thing != nil {
		to.ref = thing.Ref
	}
	return to
}

func drawStick(v *view) gfx.Vec {
	const knob, slack = 44, 10
	from := v.In.Pointer.From.Mul(1 / v.Scale)
	way := v.Pointer().Sub(from)
	if way.Len() > stickReach {
		way = way.Mul(stickReach / way.Len())
	}
	base := gfx.Around(from, 2*stickReach, 2*stickReach)
	v.Fill(base, stickReach, v.Theme.Ink.Fade(0.3))
	v.Stroke(base, stickReach, 2, v.Theme.Text.Fade(0.5))
	v.Fill(gfx.Around(from.Add(way), knob, knob), knob/2, v.Theme.Text.Fade(0.6))
	if way.Len() < slack {
		return gfx.Vec{}
	}
	return way
}

func (*steering) help(device input.Device) [][2]string {
	switch device {
	case input.Touch:
		return [][2]string{{"Walk", "Tap the ground, or drag"}, {"Use or talk", "Tap it"}, {"Attack or target", "Tap it"}}
	case input.Gamepad:
		return [][2]string{{"Walk", "Left stick or pad"}, {"Turn", "Hold RB"}, {"Use or talk", "A"}}
	}
	return [][2]string{
		{"Walk", "WASD, arrows or click"}, {"Turn", "Shift and a direction"}, {"Use or talk", "E, Space or click"}, {"Attack", "Click, or Tab and then E"},
	}
}
