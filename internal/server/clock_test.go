//go:build !js

package server

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/internal/wire"
)

// A witness is a gateway that counts what the starting zone does, on simulated time.
type witness struct {
	beats, softDoers, heldDoers int
}

func (w *witness) Outlet(g *content.Game, zone *content.Map) world.Outlet {
	if zone.Name != g.Start.Zone {
		return &witness{}
	}
	return w
}

func (w *witness) Flush(world.Beat) { w.beats++ }

func (w *witness) Show(part *sim.Part, held bool) {
	if held {
		w.heldDoers += len(part.Doers)
	} else {
		w.softDoers += len(part.Doers)
	}
}

func TestASlowedZoneRunsTheSameTicksAndNamesWhoActs(t *testing.T) {
	t.Parallel()
	s, cfg, seen := running{t: t}, meadow(t), &witness{}
	save, err := db.Open(t.Context(), cfg.DB)
	s.ok(err)
	defer save.Close()
	tick := cfg.Game.Map(cfg.Game.Start.Zone).Tick
	w, err := world.New(t.Context(), world.Config{
		Game: cfg.Game, Packs: cfg.Packs, Always: stock.Always(), Store: store.New(save), Gateways: []world.Gateway{seen},
		Cost: func() world.Cost { return world.Cost{Step: tick * 3 / 2} },
	})
	s.ok(err)
	run := func(span time.Duration) witness {
		for *seen = (witness{}); span > 0; span -= tick {
			w.Tick(tick)
			s.ok(w.Flush(t.Context()))
		}
		return *seen
	}
	seat := w.NewSeat(sim.Attach{Character: 1, Session: 1, Name: "Ada", Look: cfg.Game.Looks[0].Name}, func(wire.Goodbye) {})
	seat.Enter()
	run(60 * tick)

	// The server walks this one, so no Ack comes with the second step.
	seat.Send(sim.Command{Seq: 1, Verb: sim.VerbGoTo, Cell: cfg.Game.Start.Cell.Step(grid.Right).Step(grid.Right)})
	if got, want := run(40*tick), (witness{beats: 20, softDoers: 2}); got != want {
		t.Errorf("a walk of two cells at half speed gave %+v, want %+v", got, want)
	}
	seat.Send(sim.Command{Seq: 2, Verb: sim.VerbSay, Text: "hello"})
	if got, want := run(4*tick), (witness{beats: 2, heldDoers: 1}); got != want {
		t.Errorf("a line of chat gave %+v, want %+v", got, want)
	}
}
