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
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stats"
)

// A Store keeps zones between runs.
type Store interface {
	Claim(ctx context.Context, zone string) (Lease, error)
	// Rename carries what was saved under earlier names over. No zone may be running.
	Rename(ctx context.Context, names content.Renames) error
	Inbox(ctx context.Context) ([]sim.Message, error)
	// Commit saves all of the ticks or none. Trying it again is safe.
	Commit(ctx context.Context, ticks []*sim.Changes) error
	LoadChunk(ctx context.Context, zone string, request sim.ChunkRequest) (sim.LoadedChunk, error)
	FindCharacter(ctx context.Context, id sim.ID) (sim.FoundCharacter, error)
	Post(ctx context.Context, character sim.ID) ([]sim.Message, error)
	// Copies lists the private copies that have not ended, and Retire ends one.
	Copies(ctx context.Context) ([]string, error)
	Retire(ctx context.Context, zone string, epoch uint64) error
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
	// Outlet is called for each zone when it starts, and again after each reload.
	// Every link is then sent Enter and all that it sees, through the new outlet.
	Outlet(game *content.Game, zone *content.Map) Outlet
}

// An Outlet takes one zone's output. One goroutine calls it at a time, and it must not block.
type Outlet interface {
	// Show takes the next part of a stream. It keeps none of the part's bytes.
	Show(part *sim.Part, held bool)
	// Flush sends what has been shown. It is called once a tick. What is
	// only news of others may wait until the beat says that it is due.
	Flush(Beat)
}

// A Recorder keeps what is needed to run zones again.
type Recorder interface {
	// Tape is called for each zone when it starts, and again after each reload.
	Tape(game *content.Game, zone *content.Map) Tape
}

// A Tape records one zone, on the goroutine that ticks it. It must not block.
type Tape interface {
	// Before is called ahead of each tick, when the zone's snapshot can be taken.
	Before(z *sim.Zone)
	// After is given the tick, of which it must copy what it keeps. It returns the
	// path of the recording that has it, or "".
	After(in *sim.Input, out *sim.Output) string
}

// Config is what a world is made of.
type Config struct {
	Game *content.Game
	// Packs are those that the program has. The game says which of them to use.
	Packs []game.Pack
	// Always are used whatever the game says, after those that it names.
	Always   []game.Pack
	Store    Store
	Gateways []Gateway
	// Taps hear all of the chat. They are called from any goroutine, and must not block, call the world or change an event.
	Taps []func(chat.Event)
	// Peers is nil unless the world is a node of a cluster.
	Peers Peers
	// Elsewhere, if set, reports whether a character is played through another node. It may block.
	Elsewhere func(character sim.ID) bool
	// Recorder and Warden may be nil.
	Recorder Recorder
	Warden   Warden
	// Report takes what zones report. If nil, reports go to Log.
	Report func(zone string, tick uint64, r sim.Report)
	Log    *slog.Logger
	// Failed, if set, is also told of each handler that was undone, and of the recording that has it. It must not block.
	Failed func(zone string, r sim.Report, recording string)
	// Meter may be nil, or come from [NewMeter].
	Meter *stats.Meter
	// Poll, if set, is called by Run before each tick of a zone that has players, to read their commands.
	Poll func()
	// MaxBatch limits batching under load. 1 turns it off, and 0 is [MaxBatch].
	MaxBatch int
	// Cost, if set, lets a test say what each tick cost, in place of the real clock.
	Cost func() Cost
	// Speed has Run tick that many times faster than the real clock. 0 is 1.
	Speed int
}

// A World is the running zones of one game.
type World struct {
	cfg     Config
	edition atomic.Pointer[edition]
	saver   saver
	askers  askers
	guests  guests
	// errands counts those that wait for the saver.
	errands atomic.Int32
	// reloads carries requests to Run.
	reloads chan reload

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
	if cfg.Meter == nil {
		cfg.Meter = NewMeter()
	}
	w := &World{cfg: cfg, seats: map[sim.Link]*Seat{}, seated: map[sim.ID]*Seat{}, reloads: make(chan reload)}
	w.saver.wake = make(chan struct{}, 1)
	if cfg.Peers != nil {
		w.askers.last = rand.Uint64() >> 1 // answers go to all nodes
	}
	rules, err := w.prepare(cfg.Game)
	if err == nil {
		err = w.start(ctx, cfg.Game, rules)
	}
	if err != nil {
		return nil, err
	}
	return w, nil
}

// Tick runs, and relays, each zone's ticks that fall in a span of simulated time.
func (w *World) Tick(span time.Duration) {
	for _, h := range w.edition.Load().running() {
		for h.owed += span; h.owed >= h.governor.period(); {
			h.owed -= h.governor.period()
			h.tick()
			h.relay.pump()
			h.govern(Cost{})
		}
	}
}

// Stop runs a last tick that saves everything, and waits for the store. No tick may be running.
func (w *World) Stop(ctx context.Context) error {
	hosts := w.edition.Load().running()
	for _, h := range hosts {
		h.post(func(in *sim.Input) { in.SaveAll = true })
		h.step()
	}
	if err := w.Flush(ctx); err != nil {
		return fmt.Errorf("the world could not be saved: %w", err)
	}
	for _, h := range hosts {
		h.relay.pump()
	}
	return nil
}
