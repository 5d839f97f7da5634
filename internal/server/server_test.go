//go:build !js

package server

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

func TestAServerThatCannotStartSaysWhy(t *testing.T) {
	t.Parallel()
	busy := meadow(t)
	s := serve(t, busy)
	withSQL := func(statement string) func(*Config) {
		return func(cfg *Config) {
			serve(t, *cfg).stop()
			d, err := sql.Open("sqlite", cfg.DB)
			s.ok(err)
			_, err = d.Exec(statement)
			s.ok(err, d.Close())
		}
	}
	for want, spoil := range map[string]func(*Config){
		"is already in use; stop the program": func(cfg *Config) { cfg.Listen = strings.TrimPrefix(s.URL(), "http://") },
		"is not a host and a port":            func(cfg *Config) { cfg.Listen = "4420" },
		"another server is using":             func(cfg *Config) { cfg.DB = busy.DB },
		"is a folder":                         func(cfg *Config) { cfg.DB = t.TempDir() },
		"cannot read it": func(cfg *Config) {
			cfg.DB = t.TempDir() + "/notes.txt"
			s.ok(os.WriteFile(cfg.DB, []byte(strings.Repeat("text ", 100)), 0o600))
		},
		"is not a Holm save":             withSQL("PRAGMA application_id = 1"),
		"has save version 99":            withSQL("PRAGMA user_version = 99"),
		`has no pack named "unheard-of"`: func(cfg *Config) { cfg.Game.Packs = []string{"unheard-of"} },
		`no item is named "coim"; did you mean "coin"?`: func(cfg *Config) {
			cfg.Game.Packs, cfg.Packs = []string{"p"}, []game.Pack{{Name: "p", Register: func(r *game.Registry) { r.Item("coim") }}}
		},
	} {
		cfg := meadowInFile(t)
		spoil(&cfg)
		if _, err := New(t.Context(), cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestRoutes(t *testing.T) {
	t.Parallel()
	s := serve(t, meadow(t))
	get := func(path string) (*http.Response, []byte) {
		resp, err := http.Get(s.URL() + path)
		s.ok(err)
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		s.ok(err)
		return resp, body
	}
	for path, status := range map[string]int{"/healthz": 200, "/assets/0": 404, "/world": 400, "/nothing": 404} {
		if resp, _ := get(path); resp.StatusCode != status { //nolint:bodyclose // get closes it
			t.Errorf("%s answered %s, want %d", path, resp.Status, status)
		}
	}
	for hash := range s.cfg.Game.Assets {
		resp, body := get("/assets/" + hash) //nolint:bodyclose // get closes it
		if catalog.Hash(body) != hash || !strings.Contains(resp.Header.Get("Cache-Control"), "immutable") {
			t.Errorf("asset %s came with %v and the hash %s", hash, resp.Header, catalog.Hash(body))
		}
	}
}

func TestPlayersComeBackAfterARestart(t *testing.T) {
	t.Parallel()
	cfg := meadow(t)
	s := serve(t, cfg)
	ada := s.bot(s.URL(), "Ada")
	s.use(ada, "berry_bush")
	s.ok(ada.Step(s.ctx, bot.Left))
	was := ada.Position()
	s.stop()

	cfg.Listen = strings.TrimPrefix(s.URL(), "http://")
	s = serve(t, cfg)
	s.ok(ada.Say(s.ctx, "I am back."))
	s.ok(ada.WaitFor(s.ctx, func() bool { return ada.Count("berries") == 1 && ada.Position() == was }))
}

// A faultyStore does nothing while its gate is held, and can report failure after success.
type faultyStore struct {
	world.Store
	gate  sync.RWMutex
	lying atomic.Int32
}

func (f *faultyStore) Commit(ctx context.Context, ticks []*sim.Changes) error {
	f.gate.RLock()
	defer f.gate.RUnlock()
	err := f.Store.Commit(ctx, ticks)
	if err == nil && f.lying.Add(-1) >= 0 {
		return errors.New("the line went dead")
	}
	return err
}

func TestWalkingGoesOnWhileTheDiskHangs(t *testing.T) {
	t.Parallel()
	cfg, faults := meadow(t), &faultyStore{}
	cfg.WrapStore = func(s world.Store) world.Store { faults.Store = s; return faults }
	s := serve(t, cfg)
	ada, bob := s.bot(s.URL(), "Ada"), s.bot(s.URL(), "Bob")

	faults.gate.Lock()
	s.use(ada, "berry_bush")
	for range 3 {
		s.ok(bob.Step(s.ctx, bot.Left), bob.Step(s.ctx, bot.Right))
	}
	shown := ada.Count("berries")
	faults.lying.Store(2)
	faults.gate.Unlock()
	if shown != 0 {
		t.Error("the berries were shown before they were saved")
	}
	s.ok(ada.WaitFor(s.ctx, func() bool { return ada.Count("berries") == 1 }))
	s.ok(faults.Store.(interface{ Balance(context.Context) error }).Balance(s.ctx))
}
