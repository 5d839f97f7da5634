package game_test

import (
	"testing"

	"github.com/holm-engine/holm/game"
)

func FuzzPlace(f *testing.F) {
	f.Add([]byte("1 -2 0 cave@a guild"))
	f.Fuzz(func(t *testing.T, text []byte) {
		var p, again game.Place
		if p.UnmarshalText(text) != nil {
			return
		}
		saved, _ := p.MarshalText()
		if err := again.UnmarshalText(saved); err != nil || again != p {
			t.Errorf("%q was saved as %q, and read as %v, %v", text, saved, again, err)
		}
	})
}
