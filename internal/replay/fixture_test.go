//go:build !js

package replay

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/internal/wire"
)

// yardPack is the behaviour of testdata/yard. rings is what a use of the bell adds to its count.
func yardPack(rings func() int64) game.Pack {
	return game.Pack{Name: "yard", Register: func(r *game.Registry) {
		coin := r.Item("coin")
		r.OnUse("bell", func(ringer game.Actor, bell game.Entity) error {
			bell.SetVar("rung", game.Int(bell.Var("rung").Int()+rings()))
			return ringer.Give(coin, 1)
		})
		r.Command("break", func(game.Actor, string) error { return errors.New("the rope snapped") })
	}}
}

var honest = []game.Pack{yardPack(func() int64 { return 1 })}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantText(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Fatalf("%q is missing from:\n%s", part, got)
		}
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want %q", parts)
	}
	wantText(t, err.Error(), parts...)
}

func yard() *content.Game { return must(content.Load(os.DirFS("testdata/yard"))) }

// A journal is a log that any goroutine may write.
type journal struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}

// A studio is a game that is being recorded, in simulated time.
type studio struct {
	*scenario.World
	t        testing.TB
	dir      string
	log      *journal
	recorder *Recorder
}

func record(t testing.TB, g *content.Game, packs []game.Pack, cfg Config) *studio {
	t.Helper()
	s := &studio{t: t, dir: cfg.Dir, log: &journal{}}
	if s.dir == "" {
		s.dir = filepath.Join(t.TempDir(), "récordings here")
	}
	cfg.Dir, cfg.Log = s.dir, slog.New(slog.NewTextHandler(s.log, nil))
	s.recorder = must(NewRecorder(cfg))
	s.World = must(scenario.New(scenario.Config{
		Game: g, Packs: packs, Always: stock.Always(), DB: filepath.Join(t.TempDir(), "world.db"), Recorder: s.recorder,
	}))
	return s
}

func (s *studio) join(name string) *scenario.Player {
	s.t.Helper()
	p := s.Player(name)
	check(s.t, p.Join())
	return p
}

// stop returns the recordings.
func (s *studio) stop() []string {
	s.t.Helper()
	check(s.t, s.recorder.Close(), s.Close())
	paths, _ := List(s.dir)
	return paths
}

// drain returns once all that is queued has been written, since simulated time outruns the writer.
func (s *studio) drain() {
	for range 3 {
		s.recorder.wake <- struct{}{}
	}
}

// story records a short visit to the yard, in one file.
func story(t testing.TB, packs []game.Pack) string {
	t.Helper()
	s := record(t, yard(), packs, Config{})
	ada := s.join("Ada")
	check(t, ada.Use("bell"))
	s.drain()
	check(t, ada.Act(wire.Say{Text: "/break"}), ada.Use("bell"))
	s.drain()
	check(t, ada.Act(wire.Say{Text: "Gute Nacht, Zoë"}), ada.Use("bell"))
	paths := s.stop()
	if len(paths) != 1 {
		t.Fatalf("the story made the files %q", paths)
	}
	return paths[0]
}

// replayed checks recordings, and returns all that was printed.
func replayed(t testing.TB, path string, packs []game.Pack) (string, error) {
	var out strings.Builder
	s := Session{Program: &Program{Packs: packs, Always: stock.Always()}, Path: path, Out: &out, Notes: &out}
	err := s.Check(t.Context())
	return out.String(), err
}

func saved(t testing.TB, data []byte) string {
	path := filepath.Join(t.TempDir(), "copy"+Extension)
	check(t, os.WriteFile(path, data, 0o600))
	return path
}
