//go:build !js

package server

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/wire"
)

func TestAFullServerQueuesLogins(t *testing.T) {
	t.Parallel()
	cfg := meadow(t)
	cfg.MaxPlayers = 1
	s := serve(t, cfg)
	ada, bob := s.dial(), s.dial()
	ada.send(s.account("Ada")())
	resume := wire.Hello{Version: wire.Version, Resume: await[wire.Welcome](ada).Resume}
	await[wire.Enter](ada)
	bob.send(s.account("Bob")())
	if place := await[wire.Queued](bob).Place; place != 1 {
		t.Fatalf("Bob is number %d", place)
	}

	entry := s.post(lobby.PathRegister, "", lobby.Credentials{Name: "Cyd", Password: "long enough"})
	id := s.post(lobby.PathCharacters, entry.Token, lobby.NewCharacter{Name: "Cyd"}).Characters[0].ID
	lobbyOf, err := remote.NewServer(s.URL(), remote.Config{})
	s.ok(err)
	cyd := lobbyOf.Enter(entry, id)
	defer cyd.Detach()
	s.until("Cyd to be second", func() bool { return strings.Contains(cyd.Status().Message, "number 2 in the queue") })

	ada.Close()
	ada = s.dial()
	ada.send(resume)
	await[wire.Enter](ada)
	ada.send(wire.Bye{})
	await[wire.Enter](bob)
	s.until("Cyd to be next", func() bool { return cyd.Status().Place == 1 })
	bob.send(wire.Bye{})
	s.until("Cyd to play", func() bool { return cyd.Status() == remote.Status{Phase: remote.Playing} })
}

func TestAnOverloadedZoneSlowsKeepsItsPlayersAndRecovers(t *testing.T) {
	t.Parallel()
	var load atomic.Int64
	cfg := meadow(t)
	cfg.Speed, cfg.Cost = 10, func() world.Cost { return world.Cost{Step: time.Duration(load.Load())} }
	s := serve(t, cfg)
	ada, early, late := s.bot(s.URL(), "Ada"), s.dial(), s.dial()
	early.send(s.account("Bob")())
	await[wire.Enter](early)

	load.Store(int64(90 * time.Millisecond))
	if speed, r := await[wire.Clock](early).Speed, s.world.Stats(); speed != 50 || r.Speed != 50 || r.Batch != world.MaxBatch {
		t.Fatalf("players were told speed %d, and the figures say speed %d and batch %d", speed, r.Speed, r.Batch)
	}
	late.send(s.account("Cyd")())
	await[wire.Enter](late)
	if speed := await[wire.Clock](late).Speed; speed != 50 {
		t.Fatalf("a newcomer was told speed %d", speed)
	}
	s.ok(ada.Step(s.ctx, bot.Right), ada.Step(s.ctx, bot.Left))

	load.Store(0)
	for await[wire.Clock](early).Speed != 100 {
	}
	s.until("batching to end", func() bool { return s.world.Stats().Batch == 1 })
	if r := s.world.Stats(); r.Players != 3 || r.SlowedTicks == 0 || r.BatchedTicks <= r.SlowedTicks {
		t.Errorf("it ends with %d players, after %d slowed and %d batched ticks", r.Players, r.SlowedTicks, r.BatchedTicks)
	}
}
