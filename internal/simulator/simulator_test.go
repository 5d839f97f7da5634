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

func TestSeedsKeepThePromiseAndTryEverything(t *testing.T) {
	t.Parallel()
	s, totals := simulator(t), Counts{}
	for seed := range uint64(30) {
		result := s.Run(t.Context(), seed)
		if result.Err != nil {
			t.Error(result.Err)
		}
		for what, n := range result.Counts {
			totals[what] += n
		}
	}
	for _, what := range []string{
		"trades", "drops", "lootings", "crafts", "parcels", "journeys", "second logins", "logouts", "private copies ended",
		"crashes before a commit", "crashes after a commit", "crashes before telling", "crashes after telling",
		"slow commits", "failed commits", "commits that only seemed to fail", "slow loads", "failed loads",
		"lost connections", "commands sent again", "reloads", "restarts", "bags checked",
	} {
		if totals[what] == 0 {
			t.Errorf("there were no %s", what)
		}
	}
}

func TestASeedRepeatsExactly(t *testing.T) {
	t.Parallel()
	s, seen := simulator(t), map[uint64]bool{}
	for seed := range uint64(6) {
		first, again := s.Run(t.Context(), seed), s.Run(t.Context(), seed)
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
	s, p := simulator(t), plan{seed: 1, steps: 16}
	for {
		p.crashAt++
		result := s.play(t.Context(), p)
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

func BenchmarkSeed(b *testing.B) {
	s, seed := simulator(b), uint64(0)
	for b.Loop() {
		seed++
		if err := s.Run(b.Context(), seed).Err; err != nil {
			b.Fatal(err)
		}
	}
}
