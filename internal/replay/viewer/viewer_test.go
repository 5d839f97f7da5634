//go:build !js

package viewer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/replay"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/wire"
)

var packs = []game.Pack{{Name: "yard", Register: func(r *game.Registry) {
	r.Command("break", func(game.Actor, string) error { return errors.New("the rope snapped") })
}}}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// film records Ada and Bob across a reload. At the end Ada has left for the shed, and Bob is down the stairs.
func film(t *testing.T) Config {
	load := func() *content.Game { return must(content.Load(os.DirFS("../testdata/yard"))) }
	dir := t.TempDir()
	recorder := must(replay.NewRecorder(replay.Config{Dir: dir}))
	w := must(scenario.New(scenario.Config{Game: load(), Packs: packs, DB: filepath.Join(t.TempDir(), "world.db"), Recorder: recorder}))
	ada, bob := w.Player("Ada"), w.Player("Bob")
	check(t, w.Run(time.Second), ada.Join(), bob.Join(), ada.WalkTo(grid.Cell{X: 5, Y: 1}), w.Run(time.Second),
		w.Reload(load()), bob.Act(wire.Say{Text: "/break"}), ada.WalkTo(grid.Cell{}), bob.Step(grid.Down), w.Run(time.Second),
		recorder.Close(), w.Close())
	session := replay.Session{Path: dir, Zone: "yard", Notes: io.Discard}
	return Config{Program: &replay.Program{Packs: packs}, Index: must(session.Index())}
}

// A seat is the real client's state, with no screen.
type seat struct {
	t       *testing.T
	session *remote.Session
}

func sit(t *testing.T, cfg Config) seat {
	ctx, stop := context.WithCancel(t.Context())
	v, l, done := must(New(ctx, cfg)), must(net.Listen("tcp", "127.0.0.1:0")), make(chan error)
	go func() { done <- v.Serve(ctx, l) }()
	server := must(remote.NewServer(l.Addr().String(), remote.Config{}))
	if !must(server.Info(ctx)).Replay {
		t.Fatal("the server does not say that it is a replay")
	}
	s := seat{t, server.Resume(lobby.ReplayToken)}
	t.Cleanup(func() { s.session.Close(); stop(); check(t, <-done) })
	return s
}

// screen describes what the client would draw.
func screen(w *remote.World) string {
	panel, me := w.Panel(panelName), w.Body(w.You())
	if panel == nil || !w.Ready() || w.Pending() > 0 {
		return ""
	}
	var lines []string
	if cell, _, onLand := w.Position(); onLand {
		lines = append(lines, fmt.Sprintf("%s is at %v, drawn at %v", w.Thing(w.You()).Name, me.Cell, cell))
	}
	for _, widget := range slices.Concat(panel.Rows...) {
		lines = append(lines, widget.Text)
	}
	for _, n := range w.Notices() {
		lines = append(lines, n.Text)
	}
	return strings.Join(lines, "\n")
}

func (s seat) sees(parts ...string) (shown string) {
	s.t.Helper()
	for timeout := time.After(20 * time.Second); ; {
		changed := s.session.Changed()
		s.session.With(func(w *remote.World) { shown = screen(w) })
		if shown != "" && !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(shown, part) }) {
			return shown
		}
		select {
		case <-changed:
		case <-timeout:
			s.t.Fatalf("want %q, but the client (%+v) shows:\n%s", parts, s.session.Status(), shown)
		}
	}
}

func (s seat) press(key uint32, text string) {
	s.session.With(func(w *remote.World) { w.Press(panelName, key, text) })
}

func at(name string, cell grid.Cell) string {
	return fmt.Sprintf("%s is at %v, drawn at %[2]v", name, cell)
}

func tick(n uint64) string { return fmt.Sprintf("Tick %d of", n) }

func TestPauseStepSeekAndFollow(t *testing.T) {
	cfg := film(t)
	reload, last := cfg.Index[0].Last, cfg.Index[1].Last
	cfg.At = &reload
	s := sit(t, cfg)
	s.sees(tick(reload), at("Ada", grid.Cell{X: 5, Y: 1}), "Following Ada (1 of 2)", "Play")

	// The viewer cannot move the player.
	s.session.With(func(w *remote.World) { w.Step(grid.Left); w.Hold(grid.Up) })
	s.press(keyBack, "")
	s.sees(tick(reload-1), at("Ada", grid.Cell{X: 5, Y: 1}))
	s.press(keyNext, "")
	s.sees(at("Bob", grid.Cell{X: 1, Y: 1}), "Following Bob (2 of 2)")
	s.press(keyGoTo, "ada")
	s.sees("Following Ada")
	s.press(keyGoTo, "Cy")
	s.sees(`Nobody named "Cy"`)
	s.press(keyGoTo, "99999")
	s.sees("tick 99999 of yard is not recorded")

	// Every tick has something to draw, through the reload, the portal and the stairs.
	places := map[string]bool{}
	for n := reload; n <= last; n++ {
		s.press(keyStep, "")
		if place, _, _ := strings.Cut(s.sees(tick(n)), "\n"); strings.HasPrefix(place, "Ada") {
			places[place] = true
		}
	}
	if s.sees(at("Bob", grid.Cell{X: 1, Y: 2, Z: -1}), "the rope snapped"); len(places) != 6 {
		t.Errorf("want Ada on the six cells before the portal, got %v", places)
	}
	s.press(keyGoTo, strconv.FormatUint(reload-2, 10))
	s.sees(tick(reload-2), at("Ada", grid.Cell{X: 5, Y: 1}))
	s.press(keyLeapBack, "")
	s.sees(tick(0), "Nobody is here")
	s.press(keyLeap, "")
	s.sees(tick(last), "Following Bob")
}

func TestItPlaysToTheEnd(t *testing.T) {
	cfg := film(t)
	s := sit(t, cfg)
	s.sees("Pause")
	s.press(keySpeed, "")
	s.press(keySpeed, "")
	s.sees("16×", tick(cfg.Index[1].Last), "The recording ends here.", "Play")
}

func TestADifferencePausesIt(t *testing.T) {
	cfg := film(t)
	cfg.Program, cfg.At = &replay.Program{Packs: []game.Pack{{Name: "yard", Register: func(*game.Registry) {}}}}, &cfg.Index[0].Last
	s := sit(t, cfg)
	s.sees("Play")
	s.press(keyPlay, "")
	s.sees("Not as recorded since tick", "failed only in the recording", "Play")
}
