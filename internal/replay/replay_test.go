//go:build !js

package replay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

var update = flag.Bool("update", false, "write the fixture of the current version")

// rewrite returns a recording with its entries changed, and its checksums right.
func rewrite(t testing.TB, path string, change func(*entry)) string {
	r := must(Open(path))
	var p packer
	for i, k := range r.ticks {
		for _, e := range must(k.entries(r.Start)) {
			change(&e)
			check(t, add(&p, &e))
		}
		r.ticks[i] = p.seal(kindTicks, k.tick)
	}
	return saved(t, must(r.Export()))
}

// ticksOf returns the ticks that were given a verb.
func ticksOf(t testing.TB, path string, verb sim.Verb) (ticks []uint64) {
	rewrite(t, path, func(e *entry) {
		if slices.ContainsFunc(e.Input.Commands, func(c sim.Command) bool { return c.Verb == verb }) {
			ticks = append(ticks, e.Tick)
		}
	})
	return ticks
}

func TestAChangedInputIsNamed(t *testing.T) {
	path := story(t, honest)
	out, err := replayed(t, rewrite(t, path, func(*entry) {}), honest)
	check(t, err)
	wantText(t, out, "of yard", "match")

	tick := ticksOf(t, path, sim.VerbStep)[0]
	_, err = replayed(t, rewrite(t, path, func(e *entry) {
		if e.Tick == tick {
			e.Input.Commands[0].Dir = grid.Left
		}
	}), honest)
	wantError(t, err, fmt.Sprintf(`tick %d differs: entity 1 (person "Ada" at `, tick), "is not as it was recorded")
}

func TestHiddenStateIsNamed(t *testing.T) {
	// The third use depends on how often the program has run, which no snapshot holds.
	var uses int64
	leaky := []game.Pack{yardPack(func() int64 { uses++; return 1 + uses/6 })}
	path := story(t, leaky)
	third := ticksOf(t, path, sim.VerbUse)[2]
	_, err := replayed(t, path, leaky)
	wantError(t, err, "(bell at ", "state outside variables")
	// A use may wait some ticks for the one before it.
	if d, ok := errors.AsType[*Difference](err); !ok || d.Tick < third || uses != 6 {
		t.Fatalf("the difference is %+v after %d uses; want it at the third, from tick %d", d, uses, third)
	}
}

func TestADifferenceInAnIdleTickIsNamed(t *testing.T) {
	dicey := func(rolls bool) []game.Pack {
		return []game.Pack{{Name: "yard", Register: func(r *game.Registry) {
			later := r.Timer("later", func(e game.Entity, _ game.Args) error {
				if rolls {
					e.Zone().Roll(1, 6)
				}
				return nil
			})
			r.OnEnter(func(a game.Actor) error { a.After(7*time.Second, later); return nil })
		}}}
	}
	s := record(t, yard(), dicey(false), Config{})
	s.join("Ada")
	check(t, s.Run(time.Minute))
	_, err := replayed(t, s.stop()[0], dicey(true))
	// Ada enters in tick 2, and 7 s are 117 ticks.
	wantError(t, err, "tick 119 differs: the zone itself")
}

func TestTheLogNamesTheRecordingAndTickOfAnError(t *testing.T) {
	var log journal
	ctx, dir := t.Context(), t.TempDir()
	save, recorder := must(db.Open(ctx, filepath.Join(dir, "world.db"))), must(NewRecorder(Config{Dir: dir}))
	defer save.Close()
	g := yard()
	w := must(world.New(ctx, world.Config{Game: g, Packs: honest, Store: store.New(save), Recorder: recorder, Log: slog.New(slog.NewJSONHandler(&log, nil))}))
	seat := w.NewSeat(sim.Attach{Character: 1, Session: 1, Name: "Ada"}, func(wire.Goodbye) {})
	seat.Enter()
	for i := range 20 {
		if i == 10 {
			seat.Send(sim.CommandOf(wire.Say{Text: "/break"}.Numbered(1)))
		}
		w.Tick(g.Maps[0].Tick)
		check(t, w.Flush(ctx))
	}
	check(t, recorder.Close())

	var line struct {
		Recording string
		Tick      uint64
	}
	check(t, json.Unmarshal([]byte(log.String()), &line))
	out, err := replayed(t, line.Recording, honest)
	check(t, err)
	wantText(t, out, fmt.Sprintf(`yard, tick %d: command "break" failed and was undone: the rope snapped`, line.Tick))

	_, err = replayed(t, line.Recording, []game.Pack{{Name: "yard", Register: func(*game.Registry) {}}})
	wantError(t, err, fmt.Sprintf("tick %d differs", line.Tick), "failed only in the recording", "the rope snapped")
}

func TestStateAtATick(t *testing.T) {
	path := story(t, honest)
	coins := func(path, zone string, tick uint64) (n int64, err error) {
		var out bytes.Buffer
		s := Session{Program: &Program{Packs: honest}, Path: path, Zone: zone, Out: &out, Notes: io.Discard}
		if err := s.PrintState(t.Context(), tick); err != nil {
			return 0, err
		}
		var state sim.Snapshot
		check(t, json.Unmarshal(out.Bytes(), &state))
		for _, e := range state.Entities {
			for _, held := range e.Holds {
				n += held.Count
			}
		}
		return n, nil
	}
	last, broke := must(Open(path)).Last, ticksOf(t, path, sim.VerbSay)[0]
	for tick, want := range map[uint64]int64{0: 0, broke: 1, last: 3} {
		if got := must(coins(filepath.Dir(path), "", tick)); got != want {
			t.Errorf("Ada has %d coins at tick %d, want %d", got, tick, want)
		}
	}
	_, err := coins(path, "", last+1)
	wantError(t, err, "give one from 0 to "+strconv.FormatUint(last, 10))
	_, err = coins(filepath.Dir(path), "cellar", 1)
	wantError(t, err, `no recording of a zone "cellar"`, `"yard"`)
}

func TestSeekingGivesTheStateThatPlayingDoes(t *testing.T) {
	s := record(t, yard(), honest, Config{})
	ada := s.join("Ada")
	for range 12 {
		check(t, ada.Use("bell"), ada.Step(grid.Left), s.Run(13*time.Second))
	}
	r, program := must(Open(s.stop()[0])), &Program{Packs: honest}
	b := must(program.Play(r))
	hashes := []string{b.Hash()}
	for b.Tick() < r.Last {
		must(b.Step())
		hashes = append(hashes, b.Hash())
	}
	dice := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		tick := dice.Uint64N(r.Last + 1)
		if check(t, b.Seek(t.Context(), tick)); b.Hash() != hashes[tick] || b.Difference != nil {
			t.Fatalf("seeking tick %d gave another state; the difference is %v", tick, b.Difference)
		}
	}
	if len(b.marks) < 3 {
		t.Fatalf("only %d snapshots were kept in %d ticks", len(b.marks), r.Last)
	}
}

func TestAFileCutAnywhereReplaysAsFarAsItGoes(t *testing.T) {
	data := must(os.ReadFile(story(t, honest)))
	program, reached := &Program{Packs: honest}, map[uint64]bool{}
	for size := leadSize; size < len(data); size++ {
		r, err := decode(data[:size])
		if errors.Is(err, ErrNothing) && len(reached) == 0 {
			continue
		}
		if check(t, err); r.Finished {
			t.Fatalf("%d of %d bytes pass for a whole file", size, len(data))
		}
		if !reached[r.Last] {
			reached[r.Last] = true
			b := must(program.Play(r))
			if check(t, b.Seek(t.Context(), r.Last)); b.Difference != nil {
				t.Fatal(b.Difference)
			}
		}
	}
	if len(reached) < 4 {
		t.Fatalf("the cuts reached only the ticks %v", reached)
	}
	out, err := replayed(t, saved(t, append(data[:len(data)-frameSize:len(data)-frameSize], make([]byte, 4096)...)), honest)
	check(t, err)
	wantText(t, out, "cut short")
}

func TestEveryDamagedByteIsNoticed(t *testing.T) {
	data := must(os.ReadFile(story(t, honest)))
	for i := range data {
		data[i] ^= 0x10
		if r, err := decode(data); err == nil && r.damage == nil {
			t.Fatalf("damage to byte %d of %d went unnoticed", i, len(data))
		}
		data[i] ^= 0x10
	}
	data[len(data)-frameSize-1]++
	out, err := replayed(t, saved(t, data), honest)
	wantError(t, err, "after tick ", "damaged at byte ")
	wantText(t, out, "the rope snapped")
}

func TestFilesThatAreNotRecordings(t *testing.T) {
	for data, want := range map[string]string{
		"":                                 "the file is empty",
		"title = \"Meadow\"\n":             "not a Holm recording",
		"HOLMPACK\x00\x00\x00\x01":         "not a Holm recording",
		magic + "\x00":                     "nothing to replay",
		magic + "\x00\x00\x00\x00":         "damaged",
		magic + "\x00\x00\x00\x07whatever": "is version 7, and this Holm reads up to version 1",
	} {
		path := saved(t, []byte(data))
		_, err := replayed(t, path, honest)
		wantError(t, err, path, want)
	}
	_, err := replayed(t, t.TempDir(), honest)
	wantError(t, err, "has no .holmrec files")
	_, err = replayed(t, story(t, honest), nil)
	wantError(t, err, `no pack named "yard"`, "its own program")
}

// The fixture outlives changes to the simulation, so it must open and play, but need not match.
func TestVersion1FromAnotherBuild(t *testing.T) {
	const path = "testdata/v1" + Extension
	if *update {
		check(t, os.WriteFile(fmt.Sprint("testdata/v", version, Extension), must(os.ReadFile(story(t, honest))), 0o600))
		t.Skip("SKIPPED: this build wrote the fixture")
	}
	var out, notes strings.Builder
	s := Session{Program: &Program{Packs: honest}, Path: path, Out: &out, Notes: &notes}
	err := s.PrintState(t.Context(), must(Open(path)).Last)
	if _, differs := errors.AsType[*Difference](err); !differs {
		check(t, err)
	}
	wantText(t, notes.String(), "another build, so it may not replay exactly", "the rope snapped")
	if !regexp.MustCompile(`"name": "rung",\s+"value": 3`).MatchString(out.String()) {
		t.Fatal("the bell was not rung three times:\n", out.String())
	}
}

// FuzzFile has whole files changed, which tries the framing.
func FuzzFile(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/v1" + Extension)))
	program := &Program{Packs: honest}
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := decode(data); err == nil {
			playOut(t, program, r)
		}
	})
}

// FuzzContents has what is inside the blocks changed, where checksums would stop [FuzzFile].
func FuzzContents(f *testing.F) {
	r := must(Open("testdata/v1" + Extension))
	program := &Program{Packs: honest}
	b := must(program.Play(r))
	for _, from := range []uint64{0, r.ticks[0].tick} {
		check(f, b.Seek(f.Context(), from))
		var rest packer
		for _, k := range r.ticks {
			for _, e := range must(k.entries(0)) {
				if e.Tick > from {
					check(f, add(&rest, &e))
				}
			}
		}
		f.Add(from, must(json.Marshal(b.State())), rest.json.Bytes())
	}
	var p packer
	f.Fuzz(func(t *testing.T, start uint64, snapshot, entries []byte) {
		changed := *r
		changed.Start = min(start, r.Last)
		p.json.Write(snapshot)
		changed.snapshot = p.seal(kindSnapshot, changed.Start)
		p.json.Write(entries)
		changed.ticks = []block{p.seal(kindTicks, r.Last)}
		playOut(t, program, &changed)
	})
}

// playOut runs a recording that may hold anything. It may fail, but must not panic or hang.
func playOut(t *testing.T, program *Program, r *Recording) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	s := Session{Program: program, Out: io.Discard, Notes: io.Discard}
	if _ = s.check(ctx, r); ctx.Err() != nil {
		t.Fatal("it did not end")
	}
}
