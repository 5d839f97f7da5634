package render

import (
	"math"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/client/gfx"
)

// An Effect is a sprite that flies from one place to another, or plays once where it is.
type Effect struct {
	Sprite *catalog.Sprite
	// From and To count cells.
	From, To gfx.Vec
	Flies    bool
	// Age is how much of Lasts has passed.
	Age, Lasts time.Duration
}

// Play draws an effect over the finished scene, and reports whether it is in view.
func (s *Scene) Play(e Effect) bool {
	// flightHeight is how far above the middle of a cell things fly, in cells.
	const flightHeight = 0.2
	look := s.art.sprite(e.Sprite)
	if look == nil || e.Age < 0 || e.Age >= e.Lasts {
		return false
	}
	part := float64(e.Age) / float64(e.Lasts)
	p, way := look.at(e.Age), e.To.Sub(e.From)
	to := s.Camera.stand(look, p.size, s.Camera.Rect(e.To))
	if e.Flies {
		cell := s.Camera.Rect(e.From.Add(way.Mul(part)))
		to = gfx.Around(cell.Mid(), to.W, to.H).Move(0, -flightHeight*cell.H)
	}
	if !to.Overlaps(s.view) {
		return false
	}
	first, tint := s.Batch.Len(), gfx.White
	if !e.Flies && len(look.frames) == 1 {
		tint = tint.Fade(3 * (1 - part))
	}
	if s.Batch.Add(s.art.pack(p), to, tint, look.flip); e.Flies {
		s.Batch.Turn(first, to.Mid(), math.Atan2(way.Y*s.Camera.Cell.Y, way.X*s.Camera.Cell.X))
	}
	return true
}
