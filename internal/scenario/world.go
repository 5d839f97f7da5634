//go:build !js

// Package scenario plays a game in simulated time, for tests. It runs the real
// zones, relays and store; only the clock and the sockets are missing. Its players
// know only what they were sent, so a test sees what a person would.
package scenario

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// patience is how many ticks anything may take before the scenario gives up on it.
const patience = 5000

// Config is what a scenario plays.
type Config struct {
	Game  *content.Game
	Packs []game.Pack
	// Always are used whatever the game says.
	Always []game.Pack
	// DB is the path of a save, which is made if it is missing.
	DB string
	// Recorder and Warden may be nil.
	Recorder world.Recorder
	Warden   world.Warden
}

// A World is a game under test. One goroutine uses it.
type World struct {
	// Config may be changed before a restart.
	Config
	// DiskStalled keeps the store from doing anything, for as long as it is set.
	DiskStalled bool
	// Forgetful rebuilds every zone from a snapshot after each tick, with its packs
	// registered anew. Content that keeps state of its own then loses it.
	Forgetful bool
	// Reports holds what the zones have reported.
	Reports []sim.Report

	db      *db.DB
	store   *store.Store
	world   *world.World
	players []*Player
	links   map[sim.Link]*Player
	// task is what the next message to the scenario's own pack does.
	task func(game.Zone) error
	err  error
}

// New starts a game.
func New(cfg Config) (*World, error) {
	d, err := db.Open(context.Background(), cfg.DB)
	if err != nil {
		return nil, err
	}
	w := &World{Config: cfg, db: d, store: store.New(d)}
	// A simulated crash loses no writes to the disk, so waiting for it proves nothing.
	if _, err = d.Write.Exec("PRAGMA synchronous = OFF"); err == nil {
		err = w.start()
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return w, nil
}

// Close checks that the save's books balance, and closes it.
func (w *World) Close() error { return errors.Join(w.Balance(), w.db.Close()) }

// Balance checks that the save's books balance.
func (w *World) Balance() error { return w.store.Balance(context.Background()) }

// Store returns the save.
func (w *World) Store() *store.Store { return w.store }

const ownPack = "scenario"

func (w *World) start() (err error) {
	own := game.Pack{Name: ownPack, Register: func(r *game.Registry) {
		r.Message(ownPack, func(z game.Zone, _ string, _ game.Args) error { return w.task(z) })
	}}
	w.links = map[sim.Link]*Player{}
	w.world, err = world.New(context.Background(), world.Config{
		Game: w.Game, Always: append([]game.Pack{own}, w.Always...), Recorder: w.Recorder, Warden: w.Warden, Packs: w.Packs, Store: seeded{w.store}, Gateways: []world.Gateway{gateway{w}},
		Report: func(_ string, _ uint64, r sim.Report) { w.Reports = append(w.Reports, r) },
	})
	return err
}

// seeded gives new zones the same dice in every run.
type seeded struct{ world.Store }

func (s seeded) Claim(ctx context.Context, zone string) (world.Lease, error) {
	lease, err := s.Store.Claim(ctx, zone)
	if lease.Head.Tick == 0 {
		lease.Head.Dice = uint64(lease.Number)
	}
	return lease, err
}

// Tick advances by one tick of the starting zone. Its error is the store's, or a
// message that a client could not have made sense of.
func (w *World) Tick() error {
	for _, p := range w.players {
		p.Now += w.tickLength().Milliseconds()
	}
	w.world.Tick(w.tickLength())
	if w.Forgetful {
		w.fail(w.world.Rebuild())
	}
	if !w.DiskStalled {
		w.fail(w.world.Flush(context.Background()))
	}
	return w.err
}

func (w *World) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *World) tickLength() time.Duration { return w.Game.Map(w.Game.Start.Zone).Tick }

// Run advances by a span of time, rounded up to whole ticks.
func (w *World) Run(span time.Duration) error {
	for ; span > 0 && w.Tick() == nil; span -= w.tickLength() {
	}
	return w.err
}

// Until advances until done reports true.
func (w *World) Until(what string, done func() bool) error {
	for ticks := 0; !done() && w.err == nil; ticks++ {
		if ticks == patience {
			return fmt.Errorf("waited %d ticks for %s", patience, what)
		}
		_ = w.Tick() // it is in w.err
	}
	return w.err
}

// settle advances until what has happened has been saved and shown: one tick of the slowest zone.
func (w *World) settle() error {
	var slowest time.Duration
	for _, m := range w.Game.Maps {
		slowest = max(slowest, m.Tick)
	}
	return w.Run(slowest)
}

// Do runs f as a handler in a zone, and returns its error. A panic is in Reports.
func (w *World) Do(zone string, f func(game.Zone) error) error {
	if name, _, _ := strings.Cut(zone, "@"); w.Game.Map(name) == nil {
		return fmt.Errorf("there is no zone %q", zone)
	}
	var ran bool
	var result error
	w.task = func(z game.Zone) error {
		ran = true
		result = f(z)
		return result
	}
	w.world.Deliver(sim.Message{To: zone, Call: &sim.Call{Name: ownPack}})
	if err := w.Until("the zone to run", func() bool { return ran }); err != nil {
		return err
	}
	return errors.Join(result, w.settle())
}

// Restart stops the server as an interrupt does, and starts it again. Players who were connected resume.
func (w *World) Restart() error {
	if err := w.world.Stop(context.Background()); err != nil {
		return err
	}
	return w.Crash()
}

// Crash is Restart with no warning: whatever was not yet committed is lost.
func (w *World) Crash() error {
	w.DiskStalled = false
	if err := w.start(); err != nil {
		return err
	}
	for _, p := range w.players {
		if p.Online() {
			p.connect()
		}
	}
	return w.awaitPlayers()
}

// Reload puts new content in force, with the players connected. If it is refused the old goes on.
func (w *World) Reload(g *content.Game) error {
	if err := w.world.Swap(context.Background(), g); err != nil {
		return err
	}
	w.Game = g
	for _, p := range w.players {
		p.present = false
	}
	return w.awaitPlayers()
}

func (w *World) awaitPlayers() error {
	return w.Until("the players to come back", func() bool {
		return !slices.ContainsFunc(w.players, func(p *Player) bool { return p.Online() && !p.Ready() })
	})
}

type gateway struct{ w *World }

func (g gateway) Outlet(*content.Game, *content.Map) world.Outlet { return &outlet{w: g.w} }

type outlet struct {
	w        *World
	audience world.Audience[receiver]
}

// A receiver is a player's connection, which gets nothing once the player has another.
type receiver struct {
	player *Player
	link   sim.Link
}

func (r receiver) Receive(messages []byte) {
	if p := r.player; p.world.links[r.link] == p {
		p.world.fail(p.apply(messages))
	}
}

func (o *outlet) Flush(world.Beat) {}

func (o *outlet) Show(part *sim.Part, held bool) {
	o.audience.Show(part, held, func(link sim.Link) receiver {
		if p := o.w.links[link]; p != nil {
			return receiver{p, link}
		}
		return receiver{}
	})
	for _, watch := range part.Watches {
		if p := o.w.links[watch.Link]; p != nil && watch.Area == sim.Everywhere {
			p.present = watch.On
		}
	}
}
