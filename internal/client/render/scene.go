package render

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/grid"
)

const (
	// overhang is how many cells outside the view a large tile may stand and still be drawn.
	overhang = 3
	// A zone may ask for up to maxOverhang more, past which a player does not know the land.
	maxOverhang = 16
	indexBits   = 20
	maxPieces   = 1 << indexBits
	fadeTime    = 180 * time.Millisecond
	// fadeDepth is how much of its opacity a thing loses when it hides the hero.
	fadeDepth = 0.55
)

// A Piece is an object, an item or an actor to draw.
type Piece struct {
	// ID names it from frame to frame.
	ID    uint32
	Proto *catalog.Proto
	State *catalog.State
	Worn  []*catalog.Proto
	// At counts cells.
	At      gfx.Vec
	Facing  grid.Dir
	Walking bool
	// Phase runs from 0 to 1 over two steps.
	Phase float64
	// Stack is its place among the things on its cell, from the bottom.
	Stack int
	// Raised says that an item lies on an upright object, not on the ground.
	Raised bool
	// Hero marks the piece that tall things must not hide.
	Hero bool
	// Fallen lays an actor on its side.
	Fallen bool
	// Tint, if set, multiplies its colours.
	Tint gfx.Color
	// Lean moves its picture, in cells, but not its place among the others.
	Lean gfx.Vec
}

// A Shown is a piece that is in view.
type Shown struct {
	Piece
	// Body bounds its solid pixels on the screen.
	Body gfx.Rect

	sprite  *sprite
	picture *picture
	to      gfx.Rect
	// shift is how far it is drawn from its place, in pixels.
	shift gfx.Vec
}

// A Mark outlines a cell on the ground.
type Mark struct {
	At    gfx.Vec
	Color gfx.Color
	// Grow moves its corners outwards, in cells.
	Grow float64
}

// A Scene builds one view of a world, frame after frame: Begin, Add each piece, then Finish.
type Scene struct {
	Camera Camera
	// Batch is the finished picture.
	Batch gfx.Batch

	art     *Art
	zone    *catalog.Zone
	view    gfx.Rect
	clock   time.Duration
	elapsed time.Duration
	window  window
	shown   []Shown
	// things is how many of shown are not previews.
	things int
	order  []uint64
	hero   *Shown
	fades  map[uint32]fade
	roof   float64
	// standing are the pictures among the pieces that have yet to be drawn.
	standing     []catalog.Picture
	standingTint gfx.Color
}

// A fade is how far a thing has turned see-through, from 0 to 1, and when that was last so.
type fade struct {
	share float64
	clock time.Duration
}

// Begin starts a frame. The clock drives animation.
func (s *Scene) Begin(art *Art, zone *catalog.Zone, camera Camera, clock time.Duration) {
	s.art, s.zone, s.Camera, s.view = art, zone, camera, gfx.R(0, 0, camera.Size.X, camera.Size.Y)
	s.clock, s.elapsed = clock, clock-s.clock
	s.shown, s.things, s.order, s.hero = s.shown[:0], 0, s.order[:0], nil
	s.Batch.Reset()
	s.Batch.Smooth = camera.Zoom < 1
	if s.fades == nil {
		s.fades = map[uint32]fade{}
	}
}

// Add puts a piece in the scene, if it is in view.
func (s *Scene) Add(p Piece) {
	cell := s.Camera.Rect(p.At)
	shown := Shown{Piece: p, Body: cell, to: cell}
	if shown.sprite, shown.picture = s.art.look(&p, s.clock); shown.sprite != nil {
		shown.to = s.Camera.stand(shown.sprite, shown.picture.size, cell)
		if p.Walking && len(shown.sprite.frames) == 1 {
			// With no walk cycle, a hop on each step keeps it from gliding.
			shown.shift.Y = -math.Round(math.Abs(math.Sin(2*math.Pi*p.Phase)) * cell.H / 12)
		}
		if p.Lean != (gfx.Vec{}) {
			shown.shift = shown.shift.Add(gfx.Vec{X: math.Round(p.Lean.X * cell.W), Y: math.Round(p.Lean.Y * cell.H)})
		}
		shown.to = shown.to.Move(shown.shift.X, shown.shift.Y)
	}
	if !shown.to.Overlaps(s.view) || len(s.shown) == maxPieces {
		return
	}
	if shown.sprite != nil {
		s.art.pack(shown.picture)
		body := shown.picture.body.Mul(shown.to.W / shown.picture.size.X)
		if shown.sprite.flip != 0 {
			body.X = shown.to.W - body.Right()
		}
		shown.Body = body.Move(shown.to.X, shown.to.Y)
	}
	s.order = append(s.order, depth(&p, cell)<<indexBits|uint64(len(s.shown)))
	s.shown = append(s.shown, shown)
	s.things = len(s.shown)
}

// Preview adds a piece that is only drawn: it is not among those shown, and cannot be found or picked. It comes after the last Add.
func (s *Scene) Preview(p Piece) {
	things := s.things
	s.Add(p)
	s.things = things
}

// The parts of a piece's depth, from the least weighty.
const (
	tieBits  = 22
	rowBits  = 20
	actorBit = 1 << tieBits
	rowShift = tieBits + 1
	upright  = 1 << (rowShift + rowBits)
)

// depth orders pieces from back to front, the same way in whatever order they were added.
func depth(p *Piece, cell gfx.Rect) uint64 {
	const half = tieBits / 2
	d := uint64(max(0, min(1<<rowBits-1, int(cell.Y)+1<<(rowBits-1)))) << rowShift
	switch {
	case p.Hero:
		return upright | d | actorBit | (actorBit - 1)
	case p.Proto.Kind == catalog.Creature:
		return upright | d | actorBit | uint64(p.ID)%(actorBit-1)
	case p.Raised || !p.Proto.Flat && p.Proto.Kind != catalog.Item:
		d |= upright
	}
	return d | uint64(min(p.Stack, 1<<half-1))<<half | uint64(int64(p.At.X)+1<<(half-1))%(1<<half)
}

// Finish draws the ground, the marks and the pieces into the batch.
func (s *Scene) Finish(ground Ground, marks []Mark) {
	from, to := s.Camera.CellAt(gfx.Vec{}), s.Camera.CellAt(s.Camera.Size)
	more := int32(max(0, min(s.zone.Overhang, maxOverhang)-1))
	from.X, from.Y, to.X, to.Y = from.X-overhang-more, from.Y-2-more, to.X+overhang+more, to.Y+overhang+1+more
	s.window.read(ground, len(s.zone.Layers), from, to)
	s.drawLayers(false)

	slices.Sort(s.order)
	flat, _ := slices.BinarySearch(s.order, upright<<indexBits)
	s.drawPieces(s.order[:flat])
	for _, m := range marks {
		s.drawMark(m)
	}
	for i := flat; i < len(s.order); i++ {
		if len(s.standing) == 0 {
			s.drawPieces(s.order[i:])
			break
		}
		s.drawBehind(s.Camera.Rect(s.shown[s.order[i]%maxPieces].At).Bottom())
		s.drawPieces(s.order[i : i+1])
	}
	s.drawBehind(math.Inf(1))
	for id, f := range s.fades {
		if f.clock != s.clock {
			delete(s.fades, id)
		}
	}

	roofs := s.Batch.Len()
	s.drawLayers(true)
	if s.hero != nil {
		if s.roof = s.ease(s.roof, s.roofed(s.hero.Body.Mid())); s.roof > 0 {
			s.Batch.Thin(roofs, s.hero.Body.Mid(), 2*s.Camera.Cell.X, fadeDepth*s.roof)
		}
	}
}

func (s *Scene) drawLayers(above bool) {
	for i := range s.zone.Layers {
		layer := &s.zone.Layers[i]
		if layer.Above != above || layer.Hidden {
			continue
		}
		if s.drawLayer(layer, s.window.layers[i]); layer.Upright && !above {
			s.standing, s.standingTint = layer.Pictures, tintOf(layer)
			continue
		}
		for p := range layer.Pictures {
			s.drawPicture(&layer.Pictures[p], tintOf(layer))
		}
	}
}

func (s *Scene) roofed(pixel gfx.Vec) bool {
	win, cell := &s.window, s.Camera.CellAt(pixel)
	at := int(cell.Y-win.corner.Y)*win.w + int(cell.X-win.corner.X)
	for i, layer := range s.zone.Layers {
		if layer.Above && !layer.Hidden && 0 <= at && at < len(win.mapped) && win.layers[i][at] != 0 {
			return true
		}
	}
	return false
}

func (s *Scene) ease(share float64, rising bool) float64 {
	step := float64(s.elapsed) / float64(fadeTime)
	if rising {
		return min(1, share+step)
	}
	return max(0, share-step)
}

func (s *Scene) drawPieces(order []uint64) {
	for _, key := range order {
		p := &s.shown[key%maxPieces]
		if p.sprite == nil {
			continue
		}
		first, tint := s.Batch.Len(), cmp.Or(p.Tint, gfx.White)
		if s.hero != nil && p.Proto.Kind == catalog.Object {
			tint = tint.Fade(1 - fadeDepth*s.fade(p))
		}
		if len(p.Worn) == 0 {
			s.Batch.Add(p.picture.pic, p.to, tint, p.sprite.flip)
		} else {
			s.drawWorn(p, tint, true)
			s.Batch.Add(p.picture.pic, p.to, tint, p.sprite.flip)
			s.drawWorn(p, tint, false)
		}
		if p.Fallen {
			s.Batch.Turn(first, s.Camera.Rect(p.At).Mid(), math.Pi/2)
		}
		if p.Hero {
			s.hero = p
		}
	}
}

func (s *Scene) drawWorn(p *Shown, tint gfx.Color, behind bool) {
	for look, picture := range s.art.layers(&p.Piece, behind, s.clock) {
		s.Batch.Add(s.art.pack(picture), s.Camera.stand(look, picture.size, s.Camera.Rect(p.At)).Move(p.shift.X, p.shift.Y), tint, look.flip)
	}
}

// fade returns how see-through an object in front of the hero is.
func (s *Scene) fade(p *Shown) float64 {
	body := s.hero.Body
	hides := p.covers(gfx.Vec{X: body.Mid().X, Y: body.Y + body.H*0.4})
	share := s.ease(s.fades[p.ID].share, hides)
	if share > 0 {
		s.fades[p.ID] = fade{share, s.clock}
	}
	return share
}

// covers reports whether the piece has a solid pixel at a place on the screen.
func (p *Shown) covers(pixel gfx.Vec) bool {
	if p.sprite == nil || !p.Body.Has(pixel) {
		return false
	}
	at := pixel.Sub(gfx.Vec{X: p.to.X, Y: p.to.Y}).Mul(p.picture.size.X / p.to.W)
	if p.sprite.flip != 0 {
		at.X = p.picture.size.X - 1 - math.Floor(at.X)
	}
	return p.picture.solid(int(at.X), int(at.Y))
}

// Shown returns the pieces in view. They are good until the next Begin.
func (s *Scene) Shown() []Shown { return s.shown[:s.things] }

// Find returns the piece with an ID, or nil if it is not in view.
func (s *Scene) Find(id uint32) *Shown {
	for i := range s.things {
		if s.shown[i].ID == id {
			return &s.shown[i]
		}
	}
	return nil
}

// Height returns how many pixels a piece and what it wears rise above the foot
// of its cell. It is that of the piece at rest, so a label does not bob as it walks.
func (s *Scene) Height(p *Shown) float64 {
	cell, rest := s.Camera.Rect(p.At), p.Piece
	rest.Walking, rest.Facing = false, grid.Down
	top := cell.Mid().Y
	rise := func(look *sprite, picture *picture) {
		if look != nil {
			s.art.pack(picture)
			to := s.Camera.stand(look, picture.size, cell)
			top = min(top, to.Y+picture.body.Y*to.H/picture.size.Y)
		}
	}
	rise(s.art.look(&rest, 0))
	for _, worn := range p.Worn {
		rise(s.art.pose(worn.Figure, &rest, 0))
	}
	return cell.Bottom() - top
}

// Pick returns the frontmost wanted piece that is drawn at a pixel, or nil. Call it after Finish.
func (s *Scene) Pick(pixel gfx.Vec, want func(*Piece) bool) *Shown {
	for _, key := range slices.Backward(s.order) {
		if p := &s.shown[key%maxPieces]; int(key%maxPieces) < s.things && p.covers(pixel) && want(&p.Piece) {
			return p
		}
	}
	return nil
}

func (s *Scene) drawMark(m Mark) {
	p := s.art.bracket().frames[0]
	r := s.Camera.Rect(m.At).Inset(-math.Round(m.Grow * s.Camera.Cell.X))
	side := p.size.X * max(1, math.Round(s.Camera.Cell.X/standInCell))
	for flip := range gfx.FlipX | gfx.FlipY + 1 {
		x, y := float64(flip&gfx.FlipX)*(r.W-side), float64(flip/gfx.FlipY)*(r.H-side)
		s.Batch.Add(s.art.pack(p), gfx.R(r.X+x, r.Y+y, side, side), m.Color, flip)
	}
}
