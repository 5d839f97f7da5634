package farming

import "github.com/holm-engine/holm/game"

// Grow returns the timer that takes a plant to its next state.
func (f *Rules) Grow() game.Timer { return f.grow }
