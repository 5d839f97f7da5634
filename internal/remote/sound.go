package remote

import (
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/wire"
)

// A Cue is an effect that the game played.
type Cue struct {
	// Serial grows from each cue to the next.
	Serial uint64
	At     time.Time
	// Sound is never nil.
	Sound *catalog.Sound
	// Ref is the thing that made it, or 0.
	Ref uint32
}

func (w *World) hear(m wire.Sound) {
	if !within(int(m.Index), w.catalog.Sounds) {
		return
	}
	if s := &w.catalog.Sounds[m.Index]; s.Music {
		w.music = s
	} else {
		w.cues = logged(w.cues, Cue{w.nextSerial(), w.now, s, m.Ref})
	}
}

// Sounds returns the last [MaxLog] effects since the world was entered, the oldest first.
func (w *World) Sounds() []Cue { return w.cues }

// Music returns the music to play, or nil for silence.
func (w *World) Music() *catalog.Sound {
	if i := w.zone.Music; w.music == nil && i != nil && within(*i, w.catalog.Sounds) {
		return &w.catalog.Sounds[*i]
	}
	return w.music
}
