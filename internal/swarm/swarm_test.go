//go:build !js

package swarm

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server"
)

// patience only keeps a broken test from hanging.
const patience = 2 * time.Minute

func ok(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// serve runs a small field at the corner where four chunks meet.
func serve(t *testing.T, cfg server.Config) (url string, stop func()) {
	t.Helper()
	ground := strings.Repeat(strings.Repeat(",", 8)+"\n", 8)
	return serveGame(t, cfg, fstest.MapFS{
		"holm.toml":       {},
		"defs/all.toml":   {Data: []byte("[tile.grass]")},
		"maps/field.toml": {Data: []byte("[legend]\n',' = 'grass'\n[places]\nstart = [15, 15]\n[[layer]]\norigin = [12, 12]\nrows = '''\n" + ground + "'''")},
	})
}

func serveGame(t *testing.T, cfg server.Config, files fstest.MapFS) (url string, stop func()) {
	t.Helper()
	g, err := content.Load(files)
	ok(t, err)
	cfg.Game, cfg.Listen, cfg.DB = g, "127.0.0.1:0", filepath.Join(t.TempDir(), "world.db")
	s, err := server.New(t.Context(), cfg)
	ok(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Run(ctx) }()
	stop = sync.OnceFunc(func() { cancel(); ok(t, <-done) })
	t.Cleanup(stop)
	return s.URL(), stop
}

func open(t *testing.T, url, roster string) (*Swarm, context.Context) {
	t.Helper()
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	s, err := Open(ctx, Config{URL: url, Roster: roster})
	ok(t, err)
	t.Cleanup(func() { ok(t, s.Close()) })
	return s, ctx
}

func newRosterPath(t *testing.T) string { return filepath.Join(t.TempDir(), "roster.json") }

func TestBotsEnterWhereAnAccountHasOneCharacter(t *testing.T) {
	url, _ := serveGame(t, server.Config{}, fstest.MapFS{
		"holm.toml":       {Data: []byte("[player]\nper_account = 1")},
		"defs/all.toml":   {Data: []byte("[tile.grass]")},
		"maps/field.toml": {Data: []byte("[legend]\n',' = 'grass'\n[places]\nstart = [0, 0]\n[[layer]]\nrows = ',,,,'")},
	})
	s, ctx := open(t, url, newRosterPath(t))
	// A name is taken, as it is once its character has ended.
	entry, err := s.server.Register(ctx, "other", "long enough")
	ok(t, err)
	_, err = s.server.NewCharacter(ctx, entry.Token, s.roster.Name(1), "")
	ok(t, err, s.Resize(ctx, 3), s.Resize(ctx, 1), s.Resize(ctx, 3))
}

func TestBotsSpreadWalkAndGather(t *testing.T) {
	url, _ := serve(t, server.Config{Stats: true})
	s, ctx := open(t, url, newRosterPath(t))
	if ok(t, s.Resize(ctx, 12), s.Suits(Town)); s.Suits(Space) == nil {
		t.Error("they would fly in a field")
	}
	for _, c := range []struct {
		scenario         Scenario
		perChunk, chunks int
	}{{Town, 3, 4}, {Crowd, 0, 1}} {
		for len(s.neighbours()) != c.chunks {
			ok(t, s.Spread(ctx, c.perChunk, patience))
		}
		r, err := s.Measure(ctx, c.scenario, 2*time.Second)
		ok(t, err)
		if r.PerChunk != float64(12/c.chunks) || r.PaceMs != 252 || r.StepsDue != 12*7 || r.Own.Count == 0 || r.Others.Count == 0 ||
			r.StepBytes < 1 || r.StepBytes > 3 || r.Server == nil || len(r.Server.Phases) == 0 || r.Server.Tick.Count == 0 {
			t.Errorf("%v", r)
		}
	}
}

func serveSpace(t *testing.T) (url string) {
	t.Helper()
	url, _ = serveGame(t, server.Config{}, fstest.MapFS{
		"holm.toml":     {Data: []byte("start = 'sol:start'")},
		"defs/all.toml": {Data: []byte("[creature.player]\nspace = { speed = 500, turn = 3600, radar = 20 }\n[system.sol]\nplaces = { start = [0, 0] }")},
	})
	return url
}

func TestShipsIdleStormAndChurn(t *testing.T) {
	s, ctx := open(t, serveSpace(t), newRosterPath(t))
	ok(t, s.Resize(ctx, 16), s.Suits(Idle), s.Suits(Storm), s.Suits(Churn))
	r, err := s.Measure(ctx, Idle, time.Second)
	if ok(t, err); !r.Held || !r.InSpace || r.Contacts == 0 || r.StepsDue != 0 {
		t.Errorf("%v", r)
	}
	r, err = s.Measure(ctx, Storm, 0)
	if ok(t, err); !r.Held || r.Entry.Count != 16 {
		t.Errorf("%v", r)
	}
	for _, b := range s.bots[:12] {
		s.logOut(b)
	}
	for entries, flights := 0, 0; entries == 0 || flights == 0; {
		r, err := s.Measure(ctx, Churn, 2*time.Second)
		if ok(t, err); r.Dropped+r.Refused+r.Blocked > 0 || !r.InSpace {
			t.Fatalf("%v", r)
		}
		entries, flights = entries+r.Entry.Count, flights+r.Own.Count
	}
}

func TestShipsSpreadBeyondEachOthersRadarAndFly(t *testing.T) {
	s, ctx := open(t, serveSpace(t), newRosterPath(t))
	ok(t, s.Resize(ctx, 6), s.Spread(ctx, 10, patience))
	r, err := s.Measure(ctx, Space, time.Second)
	ok(t, err)
	if !r.InSpace || r.Contacts != 0 || r.StepsDue != 6 || r.Blocked > 0 || r.Own.Count == 0 || !strings.Contains(r.String(), "need a weapon") {
		t.Errorf("%v", r)
	}
}

func TestAStormBringsEveryoneBackOnTheirSessions(t *testing.T) {
	url, _ := serve(t, server.Config{})
	s, ctx := open(t, url, newRosterPath(t))
	ok(t, s.Resize(ctx, 9))
	sessions := slices.Clone(s.roster.Sessions)
	r, err := s.Measure(ctx, Storm, 0)
	ok(t, err)
	if !r.Held || r.Entry.Count != 9 || r.BackIn == 0 || !slices.Equal(sessions, s.roster.Sessions) || !strings.Contains(r.String(), "--stats") {
		t.Errorf("%v", r)
	}
}

func TestIdleBotsHearNothingAndDroppedOnesAreNotHeld(t *testing.T) {
	url, stop := serve(t, server.Config{})
	s, ctx := open(t, url, newRosterPath(t))
	ok(t, s.Resize(ctx, 3))
	for quiet := false; !quiet; {
		r, err := s.Measure(ctx, Idle, time.Second)
		ok(t, err)
		quiet = r.Held && r.News == 0
	}
	ok(t, s.await(ctx, stop), s.runUntil(ctx, func() bool { return s.present() == 0 }))
	r, err := s.Measure(ctx, Town, time.Second)
	ok(t, err)
	if r.Held || r.Dropped != 3 || r.DropReason == "" || r.OnTime != 0 {
		t.Errorf("%v", r)
	}
}

func TestChurnLeavesComesBackAndSamples(t *testing.T) {
	url, _ := serve(t, server.Config{Stats: true})
	s, ctx := open(t, url, newRosterPath(t))
	ok(t, s.Resize(ctx, 32))
	for _, b := range s.bots[:16] {
		s.logOut(b)
	}
	for entries, left := 0, false; entries == 0 || !left; {
		r, err := s.Measure(ctx, Churn, 2*time.Second)
		ok(t, err)
		if r.Dropped+r.Refused > 0 || r.Server == nil {
			t.Fatalf("%v", r)
		}
		if len(r.Samples) == 0 || r.Samples[0].Heap == 0 {
			t.Fatalf("the samples are %v", r.Samples)
		}
		entries += r.Entry.Count
		left = left || slices.ContainsFunc(s.bots[16:], func(b *bot) bool { return !b.placed })
	}
}

func TestARosterFromAnotherSaveStillEnters(t *testing.T) {
	url, _ := serve(t, server.Config{})
	old, path := NewRoster(), newRosterPath(t)
	old.Sessions = []string{"over", "also over"}
	ok(t, old.Save(path))
	s, ctx := open(t, url, path)
	ok(t, s.Resize(ctx, 2))
}

func TestAServersLimitsAreNamed(t *testing.T) {
	for flag, cfg := range map[string]server.Config{"--max-per-address 0": {MaxPerAddress: 2}, "--max-players 0": {MaxPlayers: 2}} {
		t.Run(flag, func(t *testing.T) {
			url, _ := serve(t, cfg)
			s, ctx := open(t, url, newRosterPath(t))
			if err := s.Resize(ctx, 4); err == nil || !strings.Contains(err.Error(), flag) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestAFileThatIsNoRosterIsKept(t *testing.T) {
	path := newRosterPath(t)
	ok(t, os.WriteFile(path, []byte("my notes"), 0o600))
	_, err := loadRoster(path)
	if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "--roster") || string(kept) != "my notes" {
		t.Errorf("got %v, and the file holds %q", err, kept)
	}
}
