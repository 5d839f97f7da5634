package remote

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// FloatTime is how long a float rises.
	FloatTime = 1200 * time.Millisecond
	// stillTime is how long an effect lasts that has neither a time nor an animation.
	stillTime = 300 * time.Millisecond
	maxEffect = 10 * time.Second
)

// A Float is a number or a few words that rise from a thing, or from Cell once that is gone.
type Float struct {
	wire.Float
	At time.Time
	// Nth counts the floats that were rising from the same thing when it began.
	Nth int
}

// An Effect is a sprite that flies, or plays where it is if From equals To.
type Effect struct {
	// Sprite is never nil.
	Sprite   *catalog.Sprite
	From, To grid.Cell
	// Ref takes the place of To while it is in view, and Source that of From. In space, cells are whole units.
	Ref, Source uint32
	At          time.Time
	// Lasts is above 0.
	Lasts time.Duration
}

func (w *World) float(m wire.Float) {
	w.floats = slices.DeleteFunc(w.floats, func(f Float) bool { return w.now.Sub(f.At) > FloatTime })
	f := Float{Float: m, At: w.now}
	for _, other := range w.floats {
		if other.Ref == m.Ref && w.now.Sub(other.At) < FloatTime/4 {
			f.Nth = other.Nth + 1
		}
	}
	w.floats = logged(w.floats, f)
}

func (w *World) effect(m wire.Effect) {
	s := w.sprite(m.Sprite)
	if s == nil {
		return
	}
	lasts := time.Duration(m.Lasts) * time.Millisecond
	if lasts == 0 && len(s.Frames) > 1 {
		lasts = time.Duration(len(s.Frames)*s.FrameMs) * time.Millisecond
	}
	if lasts <= 0 {
		lasts = stillTime
	}
	w.effects = slices.DeleteFunc(w.effects, func(e Effect) bool { return w.now.Sub(e.At) > e.Lasts })
	w.effects = logged(w.effects, Effect{s, m.From, m.To, m.Ref, m.Source, w.now, min(lasts, maxEffect)})
}

func (w *World) sprite(index uint32) *catalog.Sprite {
	if !within(int(index), w.catalog.Sprites) {
		return nil
	}
	return &w.catalog.Sprites[index].Sprite
}

// Floats returns up to [MaxLog] floats, the oldest first. Some may be over.
func (w *World) Floats() []Float { return w.floats }

// Effects returns up to [MaxLog] effects, the oldest first. Some may be over.
func (w *World) Effects() []Effect { return w.effects }
