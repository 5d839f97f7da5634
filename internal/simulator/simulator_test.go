//go:build !js

package simulator

import (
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

func BenchmarkSeed(b *testing.B) {
	s, seed := simulator(b), uint64(0)
	for b.Loop() {
		seed++
		if err := s.Run(b.Context(), seed).Err; err != nil {
			b.Fatal(err)
		}
	}
}
