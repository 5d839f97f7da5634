//go:build !js

package programs_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/replay"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/internal/wire"
)

func TestStayAlive(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("")), nil)
	s.spawn("berry_bush", 8, 8)
	npc := s.settler(1, 4, 6, kit{"bread": 1}, example("stay_alive"))
	all := []string{"hunger", "thirst", "rest"}
	s.with(npc, func(a game.Actor) error {
		return errors.Join(s.needs.Restore(a, all[0], -40), s.needs.Restore(a, all[1], -40), s.needs.Restore(a, all[2], -40))
	})
	s.run(4 * time.Minute)
	s.with(npc, func(a game.Actor) error {
		for _, need := range all {
			if level, _ := s.needs.Level(a, need); level < 60 {
				t.Errorf("%s is at %d; the log is %v", need, level, s.scripts.Log(a))
			}
		}
		if x, y, _ := a.Place().Cell(); x != 4 || y != 6 {
			t.Errorf("it is at %d, %d", x, y)
		}
		return nil
	})
}

func TestGuard(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("")), nil)
	s.join("ada")
	npc := s.settler(1, 24, 6, kit{"sword": 1}, example("guard"))
	s.run(2 * turn)
	wolf, deer := s.spawn("wolf", 30, 8), s.spawn("deer", 22, 6)
	s.run(40 * time.Second)
	if _, log := s.report(npc); s.health(wolf) > 0 || s.health(deer) == 0 || s.health(npc) == 0 || !slices.Contains(s.alerts, "I am fighting Wolf.") {
		t.Errorf("the wolf has %d health; alerts %q, log %q", s.health(wolf), s.alerts, log)
	}
}

func TestShopkeeper(t *testing.T) {
	s := newFarmstead(t, frontier(t, flat("")), nil)
	ada := s.join("ada")
	s.spawn("stall", 6, 6)
	npc := s.settler(99, 9, 6, kit{"log": 5}, example("shopkeeper"))
	s.run(25 * time.Second)
	must(t, ada.Do(kit{"berries": 10}.give), ada.Use("stall"), ada.Act(wire.Say{Text: "What price?"}))
	if _, log := s.report(npc); ada.Press("markets", "Buy all", "") != nil {
		t.Fatalf("nothing is for sale; the log is %q", log)
	}
	s.run(30 * time.Second)
	if ada.Count("log") != 5 || s.has(npc, "berries") != 10 {
		t.Errorf("ada has %d logs, and the shopkeeper %d berries", ada.Count("log"), s.has(npc, "berries"))
	}
	if !slices.ContainsFunc(ada.Heard, func(l wire.Said) bool { return l.Text == "Log: 2 × Berries each." }) {
		t.Errorf("ada heard %v", ada.Heard)
	}
}

// field returns open grass near the start and near water, with room for a farm below it.
func field(z game.Zone) (x, y int) {
	free := func(x, y int) bool {
		tile, _ := z.Tile(z.Cell(x, y, 0), "ground")
		return tile.Name() == "grass" && len(z.Near(z.Cell(x, y, 0), 0)) == 0 && (x != 0 || y != 0)
	}
	// nearest searches in growing squares.
	nearest := func(fromX, fromY int, fits func(x, y int) bool) (x, y int) {
		for far := range 16 {
			for i := range (2*far + 1) * (2*far + 1) {
				dx, dy := i%(2*far+1)-far, i/(2*far+1)-far
				if max(dx, -dx, dy, -dy) == far && fits(fromX+dx, fromY+dy) {
					return fromX + dx, fromY + dy
				}
			}
		}
		panic("there is no room for a farm")
	}
	x, y = nearest(0, 0, func(x, y int) bool { tile, _ := z.Tile(z.Cell(x, y, 0), "ground"); return tile.Name() == "pond" })
	return nearest(x, y, func(x, y int) bool {
		return !slices.ContainsFunc([]int{0, 1, 2, 3, 4, 5, 6, 7, 8}, func(c int) bool { return !free(x+c%3-1, y+c/3) })
	})
}

func TestAFarmerKeepsItsOwnerAliveForTenDays(t *testing.T) {
	// Frontier has no nights. In a day of this length a person eats half their fill.
	const day = 24 * time.Minute
	// Its bodies would outlast the test unfed, so here they go hungry as fast as a sleeper.
	g := frontier(t, func(files fstest.MapFS) {
		files["defs/people.toml"].Data = bytes.ReplaceAll(files["defs/people.toml"].Data, []byte("away = 1\n"), []byte("away = 50\n"))
	})
	dir := t.TempDir()
	recorder, err := replay.NewRecorder(replay.Config{Dir: dir})
	must(t, err)
	s := newFarmstead(t, g, recorder)
	ada, bob := s.join("ada"), s.join("bob")

	// A recording holds what players did, and so begins again once the scene is set.
	var x, y int
	must(t, s.Do("wilds", func(z game.Zone) error { x, y = field(z); return nil }))
	npc := s.settler(game.ID(ada.ID), x, y, kit{"hoe": 1, "carrot_seed": 6, "waterskin": 1}, example("farmer"))
	must(t, s.Restart())
	must(t, ada.Leave(), bob.Leave())

	s.run(5 * day)
	must(t, s.Restart())
	s.run(5 * day)
	if len(s.alerts) > 0 {
		t.Errorf("it raised the alerts %q", s.alerts)
	}
	must(t, s.Restart(), recorder.Close())
	s.Recorder = nil
	must(t, s.Restart())
	s.run(time.Second)
	if _, log := s.report(npc); s.health(npc) == 0 || s.health(game.ID(ada.ID)) == 0 || s.health(game.ID(bob.ID)) > 0 || s.has(npc, "carrot_seed") < 20 {
		t.Errorf("the farmer has %d health, its owner %d and a stranger %d; the log is %q", s.health(npc), s.health(game.ID(ada.ID)), s.health(game.ID(bob.ID)), log)
	}

	paths, err := replay.List(dir)
	must(t, err)
	program := &replay.Program{Packs: stock.Packs(), Always: s.always()}
	var replayed time.Duration
	for _, path := range paths {
		r, err := replay.Open(path)
		if errors.Is(err, replay.ErrNothing) || err == nil && (r.Zone != "wilds" || r.Start == 0) {
			continue
		}
		var said strings.Builder
		if err := (&replay.Session{Program: program, Path: path, Out: &said, Notes: &said}).Check(t.Context()); err != nil {
			t.Fatal(err, said.String())
		}
		replayed += r.Span()
	}
	if replayed < 10*day {
		t.Errorf("only %v was replayed", replayed)
	}
}
