//go:build !js

// Package staff owns what those who run a game can do to it, and the record of that: the
// table of acts, bans and mutes, reports, and the logs of chat, trade and audit.
//
// The panel, chat and holm admin all go through [Service.Do], which checks the caller's role
// and writes to the audit log. What lasts is in the database, and the rest goes through [World].
package staff

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	// maxUnwritten lines of chat may wait for the database, and maxCommands typed acts for their turn.
	maxUnwritten = 8192
	maxCommands  = 64
)

// World is the running zones. All that passes is plain data, so they may be in other processes.
type World interface {
	Players() []world.Player
	Obey(world.Order)
	Deliver(sim.Message)
	Hear(chat.Request)
}

// Config is what a service is made of.
type Config struct {
	DB *db.DB
	// Game returns the content in force, or that which the next start will load.
	Game func() (*content.Game, error)
	// Backup copies the save, and returns the copy's path.
	Backup func(ctx context.Context) (string, error)
	// Reload loads the game's files again. It is nil where no server runs.
	Reload func(ctx context.Context) error
	// Sanctioned, if set, is called when bans have changed, and LoggedOut when an account must log in again.
	Sanctioned func()
	LoggedOut  func(account int64, why string)
	// Stopped says that no process serves the game.
	Stopped bool
	// KeepLogs is how long chat and trades are kept. With 0 they are not pruned by age.
	KeepLogs time.Duration
	// Log defaults to logging nothing, and Now to [time.Now].
	Log *slog.Logger
	Now func() time.Time
}

// A Service carries out acts on one game. It is safe for concurrent use.
type Service struct {
	cfg Config
	// db is the world's database. people and logs are the same one, unless they have their own.
	db, people, logs *db.DB
	node             Node
	clustered        bool
	// world is nil where no server runs.
	world World

	inForce atomic.Pointer[sanctions]
	curbs   atomic.Pointer[sim.Curbs]
	// refreshing keeps an older reading of the sanctions from replacing a newer one.
	refreshing sync.Mutex
	commands   chan chat.Line
	stirred    chan struct{}

	// writing is held while lines are on their way to the database, and mu guards those that wait.
	writing   sync.Mutex
	mu        sync.Mutex
	unwritten []store.LogLine
	dropped   int
	sightings map[int64]string
}

// New returns the service of a game that is not running. It starts no goroutine.
func New(cfg Config) *Service {
	if cfg.Log == nil {
		cfg.Log = slog.New(slog.DiscardHandler)
	}
	if cfg.Now == nil {
		cfg.Now = time.Now
	}
	s := &Service{
		cfg: cfg, db: cfg.DB, people: cfg.DB.Login(), logs: cfg.DB.Logs(),
		commands: make(chan chat.Line, maxCommands), stirred: make(chan struct{}, 1), sightings: map[int64]string{},
	}
	s.node = s.alone()
	s.inForce.Store(&sanctions{})
	return s
}

// Join gives the service a world. Call it once, before any other use.
func (s *Service) Join(ctx context.Context, w World) error {
	if s.world = w; !s.admits() {
		return nil
	}
	return s.refresh(ctx)
}

// Run takes orders and typed acts, writes the logs and holds bans in force, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var wg sync.WaitGroup
	repeat := func(interval time.Duration, job string, f func(context.Context) error) {
		wg.Go(func() {
			for failing := false; ctx.Err() == nil; {
				err := f(ctx)
				if err != nil && !failing && ctx.Err() == nil {
					s.cfg.Log.Error("could not "+job, "error", err)
				}
				failing = err != nil
				pause(ctx, interval)
			}
		})
	}
	led := func(role string, f func(context.Context) error) func(context.Context) error {
		return func(ctx context.Context) error {
			if !s.node.Leads(role) {
				return nil
			}
			return f(ctx)
		}
	}
	if s.node.Has(cluster.RoleLogin) {
		repeat(orderEvery, "take holm admin's orders", s.takeOrders)
	}
	if s.holdsBans() {
		repeat(refreshEvery, "read the bans", s.refresh)
	}
	if s.clustered && s.node.Has(cluster.RoleGateway) {
		repeat(refreshEvery, "read the players' roles", s.refreshRoles)
	}
	repeat(time.Second, "write the chat log", s.Flush)
	repeat(time.Second, "move the zones' lines to the logs", led(cluster.RoleLog, s.collect))
	repeat(time.Minute, "prune the logs", led(cluster.RoleStorage, s.prune))
	repeat(time.Minute, "remove deleted accounts' characters", led(cluster.RoleLogin, s.tidyAccounts))
	for ctx.Err() == nil {
		select {
		case line := <-s.commands:
			s.answer(ctx, line)
		case <-s.stirred:
			if s.holdsBans() {
				_ = s.refresh(ctx) // the next round reports a failure
			}
		case <-ctx.Done():
		}
	}
	wg.Wait()
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

var errStopped = errors.New("the game is not running; start it with holm serve")

// Players returns those who are in the world, by name.
func (s *Service) Players() []world.Player {
	if s.world == nil {
		return nil
	}
	return s.world.Players()
}

func (s *Service) obey(o world.Order) {
	if s.world != nil {
		s.world.Obey(o)
	}
}

func (s *Service) now() Time { return Time(s.cfg.Now().Unix()) }

// A Time is seconds since 1970.
type Time int64

// Time returns it in UTC.
func (t Time) Time() time.Time { return time.Unix(int64(t), 0).UTC() }

func (t Time) String() string { return t.Time().Format("2006-01-02 15:04 UTC") }

// MarshalText writes it as RFC 3339 does.
func (t Time) MarshalText() ([]byte, error) { return t.Time().MarshalText() }

func (t Time) add(d time.Duration) Time { return t + Time(d/time.Second) }
