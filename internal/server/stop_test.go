//go:build !js

package server

import (
	"context"
	"errors"
	"log/slog"
	"testing"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

var errStumble = errors.New("the connection has died")

// A stumbler is a store whose next commits fail.
type stumbler struct {
	world.Store
	failures int
}

func (s *stumbler) Commit(ctx context.Context, ticks []*sim.Changes) error {
	if s.failures > 0 {
		s.failures--
		return errStumble
	}
	return s.Store.Commit(ctx, ticks)
}

func TestTheLastSaveOutlastsAShortFailureButNotALongOne(t *testing.T) {
	t.Parallel()
	for failures, want := range map[int]error{3: nil, 20: errStumble} {
		s, cfg := running{t: t}, meadow(t)
		save, err := db.Open(t.Context(), cfg.DB)
		s.ok(err)
		t.Cleanup(func() { save.Close() })
		disk := &stumbler{Store: store.New(save)}
		w, err := world.New(t.Context(), world.Config{Game: cfg.Game, Packs: cfg.Packs, Store: disk, Log: slog.New(slog.DiscardHandler)})
		s.ok(err)
		w.NewSeat(sim.Attach{Character: 1, Session: 1, Name: "Ada", Look: cfg.Game.Looks[0].Name}, func(wire.Goodbye) {}).Enter()
		for range 10 {
			w.Tick(cfg.Game.Map(cfg.Game.Start.Zone).Tick)
			s.ok(w.Flush(t.Context()))
		}

		disk.failures = failures
		ended, end := context.WithCancel(t.Context())
		end()
		if err := w.Run(ended); !errors.Is(err, want) || want == nil && disk.failures > 0 {
			t.Errorf("a stop with %d failures ahead gave %v and left %d, want %v", failures, err, disk.failures, want)
		}
	}
}
