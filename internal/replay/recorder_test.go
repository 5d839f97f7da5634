//go:build !js

package replay

import (
	"bytes"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// A faultyDisk asks before each write whether it may.
type faultyDisk struct {
	io.WriteCloser
	before func() error
}

func (d faultyDisk) Write(p []byte) (int, error) {
	if err := d.before(); err != nil {
		n, _ := d.WriteCloser.Write(p[:len(p)/2])
		return n, err
	}
	return d.WriteCloser.Write(p)
}

func faulty(before func() error) func(string) (io.WriteCloser, error) {
	return func(path string) (io.WriteCloser, error) {
		w, err := createPrivate(path)
		return faultyDisk{w, before}, err
	}
}

// wantGap checks that there are two recordings with ticks missing between them, and that both replay.
func wantGap(t *testing.T, s *studio, warning string) {
	t.Helper()
	paths := s.stop()
	if len(paths) != 2 || must(Open(paths[0])).Last >= must(Open(paths[1])).Start {
		t.Fatalf("want two recordings with a gap, got %q", paths)
	}
	must(replayed(t, s.dir, honest))
	if n := strings.Count(s.log.String(), "level=WARN"); n != 1 {
		t.Fatalf("want one warning, got:\n%s", s.log)
	}
	wantText(t, s.log.String(), warning)
}

func TestAFullDiskLeavesAGap(t *testing.T) {
	var full atomic.Bool
	s := record(t, yard(), honest, Config{create: faulty(func() error {
		if full.Load() {
			return syscall.ENOSPC
		}
		return nil
	})})
	ada := s.join("Ada")
	for i := range 8 {
		full.Store(1 <= i && i < 5)
		check(t, ada.Use("bell"))
		s.drain()
		check(t, s.Run(gapTime+time.Second))
		s.drain()
	}
	if ada.Count("coin") != 8 {
		t.Fatalf("Ada has %d coins, want 8", ada.Count("coin"))
	}
	wantGap(t, s, syscall.ENOSPC.Error())
	wantText(t, s.log.String(), "the recording goes on")
}

func TestAStuckDiskLeavesAGapAndHoldsNoTickUp(t *testing.T) {
	const queue = 64 << 10
	freed := make(chan struct{})
	s := record(t, yard(), honest, Config{queue: queue, create: faulty(func() error { <-freed; return nil })})
	ada := s.join("Ada")
	for range 200 {
		check(t, ada.Step(grid.Right), ada.Step(grid.Left))
	}
	s.recorder.mu.Lock()
	waiting := s.recorder.weight
	s.recorder.mu.Unlock()
	if waiting < queue || waiting > queue+4096 {
		t.Errorf("%d bytes wait in a queue of %d", waiting, queue)
	}
	close(freed)
	s.drain()
	check(t, ada.Use("bell"))
	wantGap(t, s, "too slow")
}

func TestIdleZonesCostNothing(t *testing.T) {
	s := record(t, yard(), honest, Config{})
	check(t, s.Run(stretchTime+time.Minute))
	if paths := s.stop(); len(paths) > 0 {
		t.Fatalf("a game with no players made %q", paths)
	}

	s = record(t, yard(), honest, Config{})
	check(t, s.join("Ada").Leave(), s.Run(3*stretchTime))
	paths := s.stop()
	if size := must(os.Stat(paths[0])).Size(); len(paths) != 1 || size > 4096 {
		t.Fatalf("one visit and half an hour of nothing made %q, the first of %d bytes", paths, size)
	}
	wantText(t, must(replayed(t, s.dir, honest)), "(10m0s) match")

	g := yard()
	tape := (&Recorder{}).Tape(g, g.Maps[0])
	z := sim.New(sim.Config{Game: g, Map: g.Maps[0], Rules: sim.NewRules(g), Number: 1, Digest: true})
	var in sim.Input
	var out sim.Output
	z.Step(&in, &out)
	if n := testing.AllocsPerRun(100, func() { tape.Before(z); out.Tick++; tape.After(&in, &out) }); n > 0 {
		t.Errorf("recording an idle tick allocates %v times", n)
	}
}

func noise(dice *rand.Rand, size int) []byte {
	b := make([]byte, size)
	for i := range b {
		b[i] = byte('!' + dice.IntN(90))
	}
	return b
}

func chatter(s *studio, p *scenario.Player, dice *rand.Rand, lines int) {
	for range lines {
		check(s.t, p.Act(wire.Say{Text: "x" + string(noise(dice, 250))}))
	}
	s.drain()
}

func sizeOf(dir string) (size int64) {
	for _, e := range must(os.ReadDir(dir)) {
		size += must(e.Info()).Size()
	}
	return size
}

func TestTheOldestRecordingsMakeRoom(t *testing.T) {
	const size = 40 << 10
	dir, dice := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	others := map[string][]byte{
		"notes.txt": []byte("mine"), "bug" + Extension: must(os.ReadFile(story(t, honest))),
		"00000001-20260101T000000Z-yard" + Extension: []byte(magic + "\x00\x00\x00\x02 from a newer Holm"),
	}
	for name, data := range others {
		check(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	}
	theirs := sizeOf(dir)
	// The second server takes over the first one's files.
	for range 2 {
		s := record(t, yard(), honest, Config{Dir: dir, Size: size})
		_, err := NewRecorder(Config{Dir: dir})
		wantError(t, err, "another server records there")
		ada := s.join("Ada")
		for range 40 {
			if chatter(s, ada, dice, 6); sizeOf(dir)-theirs > size {
				t.Fatalf("the recordings take %d bytes, past the limit of %d", sizeOf(dir)-theirs, size)
			}
		}
		if s.stop(); s.log.String() != "" || sizeOf(dir)-theirs < size/2 {
			t.Fatalf("%d bytes are kept, and the log says: %s", sizeOf(dir)-theirs, s.log)
		}
	}
	for name, data := range others {
		if !bytes.Equal(must(os.ReadFile(filepath.Join(dir, name))), data) {
			t.Errorf("%s was changed", name)
		}
		check(t, os.Remove(filepath.Join(dir, name)))
	}
	must(replayed(t, dir, honest))
	index := must(newIndex(dir, "", nil))
	for i, s := range index {
		if s.Start == 0 || i > 0 && s.Start != index[i-1].Last {
			t.Fatalf("want the latest ticks with no gap, got %+v", index)
		}
	}
}

// large returns the yard with a file that does not compress.
func large(dice *rand.Rand) *content.Game {
	g := yard()
	g.Files = maps.Clone(g.Files)
	g.Files["art/unused.bin"] = noise(dice, 2*maxInline)
	return g
}

func TestALargeGameIsKeptOnceAndCanBeHandedOver(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	s := record(t, large(dice), honest, Config{Size: 4 * maxInline})
	archives := func() []string { return must(filepath.Glob(filepath.Join(s.dir, "*.zip"))) }
	ada := s.join("Ada")
	check(t, ada.Use("bell"), s.Restart(), ada.WalkTo(grid.Cell{}))
	if s.drain(); len(archives()) != 1 || len(must(List(s.dir))) != 3 || sizeOf(s.dir) > 2*maxInline {
		t.Fatalf("%d bytes hold %q and %q", sizeOf(s.dir), archives(), must(List(s.dir)))
	}
	for range 4 {
		check(t, s.Reload(large(dice)))
		s.drain()
	}
	paths := s.stop()
	if len(archives()) != 2 || sizeOf(s.dir) > 4*maxInline || s.log.String() != "" {
		t.Fatalf("%d bytes hold %q, and the log says: %s", sizeOf(s.dir), archives(), s.log)
	}
	must(replayed(t, s.dir, honest))

	_, err := replayed(t, saved(t, must(os.ReadFile(paths[0]))), honest)
	wantError(t, err, ".zip, which is not beside it", "--export")
	must(replayed(t, saved(t, must(must(Open(paths[0])).Export())), honest))
}

func TestAGameLargerThanTheFolderIsNotRecorded(t *testing.T) {
	s := record(t, large(rand.New(rand.NewPCG(1, 2))), honest, Config{Size: maxInline})
	check(t, s.join("Ada").Use("bell"))
	if s.stop(); sizeOf(s.dir) > 0 {
		t.Errorf("%d bytes were written", sizeOf(s.dir))
	}
	wantText(t, s.log.String(), "1.0 MiB is too little for this game; raise --record-size")
}
