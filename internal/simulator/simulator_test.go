//go:build !js

package simulator

import (
	"maps"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func simulator(t testing.TB) *Simulator {
	t.Helper()
	s, err := New(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestASeedRepeatsExactly(t *testing.T) {
	t.Parallel()
	s, seen := simulator(t), map[uint64]bool{}
	for _, seed := range []uint64{0, 1, 2, 3, 4, clusterEvery} {
		first, again := s.Run(t, seed), s.Run(t, seed)
		if first.Digest != again.Digest || !maps.Equal(first.Counts, again.Counts) {
			t.Errorf("seed %d gave %+v, and then %+v", seed, first, again)
		}
		if seen[first.Digest] {
			t.Errorf("seed %d has another's digest", seed)
		}
		seen[first.Digest] = true
	}
}

func TestACrashAtEveryBoundaryOfARun(t *testing.T) {
	t.Parallel()
	s, p := simulator(t), plan{seed: 1, steps: 16, fixed: &odds{travel: 100}}
	for {
		p.crashAt++
		result := s.play(t, p)
		if result.Err != nil {
			t.Fatalf("with a crash at boundary %d: %v", p.crashAt, result.Err)
		}
		if result.Counts["boundaries"] < p.crashAt {
			if result.Counts["journeys"] == 0 {
				t.Errorf("nobody travelled: %v", result.Counts)
			}
			return
		}
	}
}
