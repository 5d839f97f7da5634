//go:build !js

// Package server puts one process together: the save, the accounts, the world,
// its gateways and the web routes.
package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/front"
	"github.com/holm-engine/holm/internal/server/gateway"
	"github.com/holm-engine/holm/internal/server/journal"
	"github.com/holm-engine/holm/internal/server/panel"
	"github.com/holm-engine/holm/internal/server/site"
	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/studio"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/stock"
)

// Config says what to serve, and where.
type Config struct {
	Game  *content.Game
	Packs []game.Pack
	// Listen is a host:port, and DB the path of the save.
	Listen, DB string
	// Classic is the host:port for GRPG's client, or empty. It needs the Files that Game was loaded from.
	Classic string
	Files   fs.FS
	IRC     IRC
	QUIC    QUIC
	Cluster Cluster
	People  People
	// Front says how players reach the server.
	Front front.Config
	// TLS, if set, makes Listen speak HTTPS. Domain is a name that its certificate is for, if one is known.
	TLS    *tls.Config
	Domain string
	// Client is where the browser client comes from, if it is not inside the program.
	Client site.Supply
	// MetricsToken opens /metrics to those who bear it.
	MetricsToken string
	// WorldURL is the world's address as clients are told it. If empty it is relative to the one they dialled.
	WorldURL string
	// Past MaxPlayers, logins queue. MaxPerAddress limits one address's connections, and its logins a minute. 0 is no limit.
	MaxPlayers, MaxPerAddress int
	// MaxBatch is the most ticks that go in one write under load. 1 turns batching off, and 0 is [world.MaxBatch].
	MaxBatch int
	Log      *slog.Logger
	// Stats serves the server's figures to anyone who asks.
	Stats   bool
	Backups Backups
	Editing Editing
	// Recorder may be nil.
	Recorder world.Recorder

	// Speed lets a test run the zones that many times faster than the real clock. 0 is 1.
	Speed int
	// Cost lets a test say what each tick cost.
	Cost func() world.Cost
	// WrapStore lets a test put faults between the world and its store.
	WrapStore func(world.Store) world.Store
}

// A Server is a game that is ready to run.
type Server struct {
	always   []game.Pack
	cfg      Config
	listener net.Listener
	db       *db.DB
	accounts *account.Service
	staff    *staff.Service
	door     *socket.Door
	hub      *socket.Hub
	gateway  *gateway.Gateway
	world    *world.World
	classic  classicPort
	irc      ircPort
	quic     quicPort
	studio   *studio.Studio
	panel    *panel.Panel
	// node and nats are nil unless it is part of a cluster.
	node *cluster.Node
	nats *cluster.NATS
	crew crew
	// journal is used if journalled is set.
	journal       *journal.Journal
	journalled    bool
	stopAnswering func()
	noLogin       rate.Sometimes

	stopping       atomic.Bool
	previousAssets atomic.Pointer[map[string][]byte]
}

// New takes the port and the save. If it succeeds, call [Server.Run], which gives them back.
func New(ctx context.Context, cfg Config) (*Server, error) {
	if cfg.Log == nil {
		cfg.Log = slog.New(slog.DiscardHandler)
	}
	if err := cfg.Cluster.check(cfg.DB); err != nil {
		return nil, err
	}
	// A game that cannot run must not make or upgrade a save.
	always := stock.Always()
	if _, err := world.NewRules(cfg.Game, cfg.Packs, always...); err != nil {
		return nil, err
	}
	// The nodes of a cluster may share their settings.
	if !cfg.Cluster.Has(cluster.RoleGateway) {
		cfg.Classic, cfg.IRC = "", IRC{}
	}
	s := &Server{always: always, cfg: cfg, noLogin: rate.Sometimes{Interval: time.Minute}}
	var err error
	if s.listener, err = Listen(cfg.Listen, "--listen"); err != nil {
		return nil, err
	}
	if err := errors.Join(s.classic.open(cfg), s.irc.open(cfg.IRC), s.quic.open(cfg)); err != nil {
		return nil, errors.Join(err, s.closePorts())
	}
	if s.db, err = s.openSave(ctx); err != nil {
		return nil, errors.Join(err, s.closePorts())
	}
	if err := s.assemble(ctx); err != nil {
		return nil, errors.Join(err, s.closePorts(), s.db.Close())
	}
	return s, nil
}

func (s *Server) closePorts() error {
	s.classic.close()
	s.irc.close()
	s.quic.close()
	return s.listener.Close()
}

func (s *Server) assemble(ctx context.Context) (err error) {
	if err := s.hostParts(ctx); err != nil {
		return err
	}
	if s.cfg.Cluster.on() {
		s.startJournal()
	}
	cfg := s.cfg
	s.staff = s.newStaff()
	s.accounts = account.New(s.db, account.Config{
		Keeper: s.staff, Registration: cfg.People.Registration, Guests: cfg.People.Guests,
		Looks: s.looks, PerAccount: func() int { return s.world.Game().PerAccount },
		World: cfg.WorldURL, PerAddress: cfg.MaxPerAddress, Claimed: func(name string) { s.spread(news{Claimed: name}) }, Log: cfg.Log,
	})
	s.studio = s.newStudio()
	s.panel = s.newPanel()
	meter := world.NewMeter()
	s.door, s.hub = &socket.Door{Max: cfg.MaxPlayers, MaxPerAddress: cfg.MaxPerAddress}, socket.NewHub(meter)
	s.gateway = &gateway.Gateway{Accounts: s.accounts, Door: s.door, Hub: s.hub, Log: cfg.Log, Speed: cfg.Speed}

	var zones world.Store = store.New(s.db)
	if cfg.WrapStore != nil {
		zones = cfg.WrapStore(zones)
	}
	s.world, err = s.newWorld(ctx, world.Config{
		Game: cfg.Game, Packs: cfg.Packs, Always: s.always, Store: zones, Recorder: cfg.Recorder, Gateways: s.gateways(), Log: cfg.Log,
		Taps: s.taps(), Warden: s.staff, Failed: s.panel.Failed, Meter: meter, Poll: s.hub.Poll, MaxBatch: cfg.MaxBatch, Cost: cfg.Cost, Speed: cfg.Speed,
	})
	if err != nil {
		return err
	}
	s.gateway.World = s.world
	return s.join(ctx)
}

func (s *Server) looks() []string {
	var names []string
	for _, p := range s.world.Game().Looks {
		names = append(names, p.Name)
	}
	return names
}

// URL returns the address that players open, with no last slash. If none was given, it is one that works on this machine.
func (s *Server) URL() string {
	if u := s.cfg.Front.URL; u != nil {
		return strings.TrimSuffix(u.String(), "/")
	}
	if s.cfg.TLS == nil {
		return URLOf(s.listener)
	}
	if s.cfg.Domain == "" {
		return strings.Replace(URLOf(s.listener), "http", "https", 1)
	}
	return strings.TrimSuffix(fmt.Sprintf("https://%s:%d", s.cfg.Domain, s.Address().Port), ":443")
}

// URLOf returns an address at which a browser on this machine reaches a listener.
func URLOf(l net.Listener) string {
	addr := *l.Addr().(*net.TCPAddr)
	if addr.IP.IsUnspecified() {
		addr.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + addr.String()
}

// Run serves until ctx ends. Then it saves the world, tells the players and closes everything.
func (s *Server) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	web := &http.Server{
		Handler: s.cfg.Front.Wrap(s.routes(ctx), s.cfg.Log), ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, WriteTimeout: 10 * time.Minute,
		IdleTimeout: time.Minute, MaxHeaderBytes: 32 << 10, ErrorLog: log.New(webLog{s.cfg.Log}, "", 0),
	}
	var wg sync.WaitGroup
	var webErr, worldErr error
	wg.Go(func() {
		defer stop()
		if err := web.Serve(s.webListener()); !errors.Is(err, http.ErrServerClosed) {
			webErr = fmt.Errorf("serve %s: %w", s.cfg.Listen, err)
		}
	})
	wg.Go(func() {
		defer stop()
		worldErr = s.runWorld(ctx)
	})
	wg.Go(func() { s.serveClassic(ctx) })
	wg.Go(func() { s.serveIRC(ctx) })
	wg.Go(func() { s.serveQUIC(ctx) })
	wg.Go(func() { s.keepUp(ctx) })
	wg.Go(func() { s.panel.Run(ctx) })
	wg.Go(func() { s.staff.Run(ctx) })
	wg.Go(func() { every(ctx, time.Hour, func(time.Time) { s.gateway.KeepSessions() }) })
	wg.Go(func() { s.studio.Run(ctx) })
	if s.has(cluster.RoleGateway) {
		wg.Go(func() { every(ctx, socket.TendEvery, s.hub.Tend) })
	}
	wg.Go(func() { every(ctx, time.Second, s.door.Sweep) })
	every(ctx, time.Second, s.gateway.Heartbeat)
	closeErr := web.Close()
	wg.Wait()
	s.studio.Close()
	s.gateway.Close()
	s.hub.Close()
	s.quic.close()
	return errors.Join(webErr, worldErr, closeErr, s.staff.Flush(ctx), s.db.Close())
}

// every calls f at an interval until ctx ends.
func every(ctx context.Context, interval time.Duration, f func(time.Time)) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case now := <-ticker.C:
			f(now)
		case <-ctx.Done():
			return
		}
	}
}
