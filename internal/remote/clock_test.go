package remote

import (
	"testing"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

func TestPredictionFollowsASlowedClock(t *testing.T) {
	const other = 2
	for speed, want := range map[uint32]float64{50: 0.5, 25: 0.25, 0: 0.1, 100: 1, 1000: 1} {
		s := newStage(t, nil)
		s.get(wire.Clock{Speed: speed}, thingAt(other, person, at(0, 5)), wire.BodyIn{Body: bodyAt(other, at(0, 5), grid.Right)})
		s.get(wire.Steps{Moves: []uint32{wire.PackMove(other, grid.Right)}})
		s.Hold(grid.Right)
		s.Release()
		s.run(pace, nil)
		if own, theirs := s.pose(you).X, s.pose(other).X; own != want || theirs != want {
			t.Errorf("at speed %d, one pace took the player to %v and a neighbour to %v; want %v", speed, own, theirs, want)
		}
		if told := len(s.notices) == 1; told != (want < 1) {
			t.Errorf("at speed %d the player was told %v", speed, s.notices)
		}
		if s.get(entrance{wire.Enter{You: you, Visit: 2}, testCatalog()}); s.Speed() != fullSpeed {
			t.Errorf("the next zone starts at speed %d", s.Speed())
		}
	}
}
