//go:build !js

package viewer

import (
	"io"
	"path/filepath"
	"strconv"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/replay"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/wire"
)

// shipX returns how many units to the right the ship is drawn, once the screen shows some words.
func (s seat) shipX(parts ...string) (x int64) {
	s.t.Helper()
	s.sees(parts...)
	s.session.With(func(w *remote.World) { x = w.Ship().At(w.ZoneTime()).Pos.Scale(1, flight.Unit).X })
	return x
}

func TestAShipMovesOnlyAsTheReplayDoes(t *testing.T) {
	g := must(content.Load(fstest.MapFS{
		"holm.toml":     {Data: []byte("start = 'sol:start'")},
		"defs/all.toml": {Data: []byte("[creature.player]\nspace = { speed = 25 }\n[system.sol]\nplaces = { start = [0, 0] }")},
	}))
	dir := t.TempDir()
	recorder := must(replay.NewRecorder(replay.Config{Dir: dir}))
	w := must(scenario.New(scenario.Config{Game: g, DB: filepath.Join(t.TempDir(), "world.db"), Recorder: recorder}))
	ada := w.Player("Ada")
	// She flies a unit in each tick, and is still flying at the end.
	check(t, ada.Join(), ada.Act(wire.Fly{Order: wire.OrderTo, To: flight.Units(290, 0)}), w.Run(8*time.Second), recorder.Close(), w.Close())
	session := replay.Session{Path: dir, Zone: "sol", Notes: io.Discard}
	index := must(session.Index())
	last := index[0].Last
	s := sit(t, Config{Program: &replay.Program{}, Index: index, At: &last})
	end := s.shipX(tick(last), "Following Ada")
	if end < 200 || end > 220 {
		t.Fatalf("after eight seconds she is at %v", end)
	}
	want := func(back uint64, parts ...string) {
		t.Helper()
		if x := s.shipX(append(parts, tick(last-back))...); x != end-int64(back) {
			t.Fatalf("%d ticks before she is at %d, she is at %d", back, end, x)
		}
	}
	s.press(keyGoTo, strconv.FormatUint(last-100, 10))
	want(100)
	s.press(keyStep, "")
	want(99)
	time.Sleep(100 * time.Millisecond)
	want(99)
	s.press(keySpeed, "")
	s.press(keySpeed, "")
	s.press(keyPlay, "")
	want(0, "The recording ends here.")
}
