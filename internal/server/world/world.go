// Package world runs a game's zones: it feeds them inputs, has their changes
// saved, holds their output until then, and moves players between them.
//
// The work is three steps, which never wait for one another: a zone's tick, the
// saver's flush and the zone's relay. [World.Run] gives each a goroutine and the
// real clock. Tests call [World.Tick] and [World.Flush] themselves, and so run the
// same code on simulated time.
package world

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
)

// A Store keeps zones between runs.
type Store interface {
	Claim(ctx context.Context, zone string) (Lease, error)
	Inbox(ctx context.Context) ([]sim.Message, error)
	// Commit saves all of the ticks or none. Trying it again is safe.
	Commit(ctx context.Context, ticks []*sim.Changes) error
	LoadChunk(ctx context.Context, zone string, request sim.ChunkRequest) (sim.LoadedChunk, error)
	FindCharacter(ctx context.Context, id sim.ID) (sim.FoundCharacter, error)
}

// A Lease is the right to run a zone, and the state to run it from.
type Lease struct {
	Number uint32
	Epoch  uint64
	Head   sim.Head
}

// ErrSuperseded is the error of a commit whose zone has been claimed since.
var ErrSuperseded = errors.New("another server has taken it over")

// A DamageError is a row that cannot be decoded. Trying again does not help.
type DamageError struct{ ID sim.ID }

func (e DamageError) Error() string {
	return fmt.Sprintf("the save's record %d is damaged; restore a backup", e.ID)
}

// A Gateway carries zones' output to its connections.
type Gateway interface {
	// Outlet is called once for each zone.
	Outlet(zone *content.Map) Outlet
}

// An Outlet takes one zone's output. One goroutine calls it at a time, and it must not block.
type Outlet interface {
	// Show takes the next part of a stream. It keeps none of the part's bytes.
	Show(part *sim.Part, held bool)
	// Flush sends what has been shown. It is called once a tick.
	Flush()
}

// Config is what a world is made of.
type Config struct {
	Game *content.Game
	// Packs are those that the program has. The game says which of them to use.
	Packs    []game.Pack
	Store    Store
	Gateways []Gateway
	// Report takes what zones report. If nil, reports go to Log.
	Report func(zone string, tick uint64, r sim.Report)
	Log    *slog.Logger
}

// A World is the running zones of one game.
type World struct {
	cfg   Config
	hosts []*host
	saver saver

	mu       sync.Mutex
	lastLink sim.Link
	seats    map[sim.Link]*Seat
	// seated holds the seat that controls each character.
	seated map[sim.ID]*Seat
}

// New claims every zone and hands it the messages that were on their way to it.
func New(ctx context.Context, cfg Config) (*World, error) {
	if cfg.Log == nil {
		cfg.Log = slog.New(slog.DiscardHandler)
	}
	w := &World{cfg: cfg, seats: map[sim.Link]*Seat{}, seated: map[sim.ID]*Seat{}}
	w.saver.wake = make(chan struct{}, 1)
	for _, m := range cfg.Game.Maps {
		rules, err := NewRules(cfg.Game, cfg.Packs)
		if err != nil {
			return nil, err
		}
		lease, err := cfg.Store.Claim(ctx, m.Name)
		if err != nil {
			return nil, err
		}
		w.hosts = append(w.hosts, w.newHost(m, rules, lease))
	}
	waiting, err := cfg.Store.Inbox(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the zones' inboxes: %w", err)
	}
	for _, m := range waiting {
		w.Deliver(m)
	}
	return w, nil
}

// host returns the host of a zone, or that of the starting zone if the game has no such zone.
func (w *World) host(zone string) *host {
	m := w.cfg.Game.Map(zone)
	if m == nil {
		m = w.cfg.Game.Map(w.cfg.Game.Start.Zone)
	}
	return w.hosts[m.Index]
}

// Deliver hands a message to its zone's next tick.
func (w *World) Deliver(m sim.Message) {
	w.host(m.To).post(func(in *sim.Input) { in.Messages = append(in.Messages, m) })
}

// Tick runs, and relays, each zone's ticks that fall in a span of simulated time.
func (w *World) Tick(span time.Duration) {
	for _, h := range w.hosts {
		for h.owed += span; h.owed >= h.land.Tick; h.owed -= h.land.Tick {
			h.tick()
			h.relay.pump()
		}
	}
}

// Stop runs a last tick that saves everything, and waits for the store. No tick may be running.
func (w *World) Stop(ctx context.Context) error {
	for _, h := range w.hosts {
		h.post(func(in *sim.Input) { in.SaveAll = true })
		h.step()
	}
	if err := w.Flush(ctx); err != nil {
		return fmt.Errorf("the last save failed, so play will resume from the one before: %w", err)
	}
	for _, h := range w.hosts {
		h.relay.pump()
	}
	return nil
}
