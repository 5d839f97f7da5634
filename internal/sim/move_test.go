//go:build !js

package sim_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

func TestWallsAndThingsOnlyTurnAWalker(t *testing.T) {
	w := start(t, nil)
	ada := w.join("ada")
	for _, d := range []grid.Dir{grid.Right, grid.Up, grid.Left} { // a bush, a solid creature, a lever
		w.ok(ada.Step(d))
		want(t, "the cell", ada.Cell(), at(2, 2))
		want(t, "the facing", ada.Facing(), d)
	}
	w.ok(ada.Step(grid.DownRight))
	want(t, "the cell after a diagonal in a game of four directions", ada.Cell(), at(2, 2))
	w.ok(ada.Act(wire.Step{From: at(9, 5), Dir: grid.Down}))
	want(t, "the cell after a step from elsewhere", ada.Cell(), at(2, 2))

	w.teleport(ada, 4, 1)
	w.ok(ada.Step(grid.Right), ada.Step(grid.Up), ada.Step(grid.Up))
	want(t, "the cell after a wall and the map's edge", ada.Cell(), at(4, 0))
}

func TestADiagonalCutsNoCorner(t *testing.T) {
	w := start(t, nil, "directions = 4", "directions = 8")
	ada := w.join("ada")
	w.ok(ada.Step(grid.DownRight))
	want(t, "the cell", ada.Cell(), at(2, 2))
	w.ok(ada.Step(grid.Down), ada.Step(grid.DownRight))
	want(t, "the cell", ada.Cell(), at(3, 4))
}

// However a client times its steps, 400 ticks are 100 of them.
func TestSendingFasterGainsNothing(t *testing.T) {
	for name, sentBy := range map[string]func(tick int) int{
		"at the pace":  func(tick int) int { return tick/4 + 1 },
		"a tenth more": func(tick int) int { return tick*11/40 + 1 },
		"twenty times": func(tick int) int { return tick*5 + 1 },
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t, nil)
			ada := w.join("ada")
			// 600 ticks, in two laps because the field is too short for them.
			for range 2 {
				w.teleport(ada, 1, 5)
				sent, last := 0, uint32(0)
				for i := range 300 {
					for ; sent < sentBy(i); sent++ {
						// The fast ones aim from where they are, and from the next cell in case it is their turn.
						last = ada.Send(wire.Step{From: at(min(1+int32(sent), ada.Cell().X+int32(sent%2)), 5), Dir: grid.Right}).Sequence()
					}
					w.ok(w.Tick())
				}
				if steps := ada.Cell().X - 1; steps > 75 || steps < 37 {
					t.Errorf("it took %d steps, want at most 75 and no standstill", steps)
				}
				w.ok(w.Run(4 * wire.MaxWaiting * tick))
				want(t, "the last command dealt with, once a full queue has had its time", ada.Acked, last)
			}
		})
	}
}

func TestJitterLosesNoStep(t *testing.T) {
	w := start(t, nil)
	ada := w.join("ada")
	w.teleport(ada, 1, 5)
	sent := 0
	for i := range 407 {
		// Steps leave every four ticks, and arrive in bunches up to seven ticks late.
		for ; i%7 == 0 && sent <= min(i/4, 99); sent++ {
			ada.Send(wire.Step{From: at(1+int32(sent), 5), Dir: grid.Right})
		}
		w.ok(w.Tick())
	}
	want(t, "the cell", ada.Cell(), at(101, 5))
}

func TestAPaceNeedNotBeWholeTicks(t *testing.T) {
	w := start(t, nil, "[creature.hero]", "[creature.hero]\npace = '166ms'")
	ada := w.join("ada")
	w.teleport(ada, 1, 5)
	ada.Send(wire.GoTo{Cell: at(31, 5)})
	w.ok(w.Run(3 * time.Second))
	want(t, "the cell after three seconds at six steps a second", ada.Cell(), at(19, 5))
}

func TestGoToFindsAWayAndGivesUpOnNone(t *testing.T) {
	w := start(t, nil)
	ada := w.join("ada")
	w.ok(ada.Act(wire.GoTo{Cell: at(6, 2)}), w.Run(3*time.Second))
	want(t, "the cell behind the wall", ada.Cell(), at(6, 2))
	w.ok(ada.Act(wire.GoTo{Cell: at(6, -900)}), w.Run(3*time.Second))
	want(t, "the nearest cell to one off the map", ada.Cell(), at(6, 0))

	w.ok(ada.Act(wire.GoTo{Cell: at(12, 0)}), ada.Act(wire.Turn{Dir: grid.Down}), w.Run(3*time.Second))
	want(t, "the cell after a turn ended the walk", ada.Cell(), at(7, 0))
}

func TestStairsAndPortals(t *testing.T) {
	w := start(t, nil)
	ada, bob := w.join("ada"), w.join("bob")
	w.give(ada, "coin", 5)
	w.ok(ada.WalkTo(at(0, 6)))
	want(t, "the cell below the stairs", ada.Cell(), grid.Cell{Y: 6, Z: -1})
	want(t, "whether she is seen from above", value(bob, "ada"), -1)
	w.ok(ada.Step(grid.Right), ada.Step(grid.Left))
	want(t, "the cell above the stairs", ada.Cell(), at(0, 6))

	w.ok(ada.WalkTo(at(7, 7)))
	want(t, "the zone", ada.Zone(), "house")
	want(t, "the cell", ada.Cell(), at(1, 1))
	want(t, "her coins", ada.Count("coin"), 5)
	want(t, "whether she is seen from outside", value(bob, "ada"), -1)

	w.ok(w.Crash(), ada.Leave(), ada.Join())
	want(t, "the zone after a crash and a login", ada.Zone(), "house")
	w.ok(ada.Step(grid.Left))
	want(t, "the zone", ada.Zone(), "field")
	want(t, "whether she is seen again", value(bob, "ada"), 0)
}

func TestTheWorldIsStreamedAcrossChunkBorders(t *testing.T) {
	w := start(t, nil, "wander = 2", "")
	ada, bob := w.join("ada"), w.join("bob")
	w.teleport(ada, 14, 6)
	for x := int32(15); x < 60; x++ {
		w.ok(ada.Step(grid.Right))
		seen, ok := bob.Nearest("ada")
		want(t, fmt.Sprint("whether she is seen at ", x), ok, x < 32)
		if ok {
			want(t, "where she is seen", seen.Cell, at(x, 6))
		}
	}
	want(t, "whether she still sees the bush", value(ada, "bush"), -1)

	before := bob.Received
	w.ok(w.Run(10 * time.Second))
	want(t, "the bytes sent while nothing happens", bob.Received-before, 0)

	w.teleport(ada, 8, 6)
	before = bob.Received
	w.ok(ada.Step(grid.Right))
	want(t, "the bytes of a neighbour's step with its framing", bob.Received-before, 4)
}

func TestACreatureWandersNearHomeAndReturns(t *testing.T) {
	w := start(t, nil)
	ada := w.join("ada")
	visited := map[grid.Cell]bool{}
	for range 2000 {
		w.ok(w.Tick())
		hen, _ := ada.Nearest("hen")
		if visited[hen.Cell] = true; grid.Eight.Distance(hen.Cell, at(15, 4)) > 2 {
			t.Fatalf("the hen strayed to %v", hen.Cell)
		}
	}
	if len(visited) < 5 {
		t.Fatalf("the hen visited only %v", visited)
	}
	w.ok(w.Do("field", func(z game.Zone) error {
		hen, _ := z.Placed("hen")
		return hen.Travel(z.Cell(4, 2, 0))
	}))
	w.ok(w.Until("the hen to come home", func() bool {
		hen, _ := ada.Nearest("hen")
		return hen.Cell == at(15, 4)
	}))
}

func TestLandWithNobodyNearSleeps(t *testing.T) {
	thoughts := 0
	w := start(t, func(r *game.Registry) {
		r.OnThink("hen", time.Second, func(game.Actor) error { thoughts++; return nil })
	})
	ada := w.join("ada")
	w.ok(w.Run(10 * time.Second))
	if thoughts < 9 || thoughts > 10 {
		t.Fatalf("the hen thought %d times in ten seconds", thoughts)
	}
	w.teleport(ada, 108, 2)
	thoughts = 0
	w.ok(w.Run(90 * time.Second))
	want(t, "its thoughts with nobody near", thoughts, 0)
	w.ok(w.Do("field", func(z game.Zone) error {
		_, loaded := z.Placed("bush")
		want(t, "whether the bush is in memory", loaded, false)
		return nil
	}))
	w.teleport(ada, 2, 2)
	w.ok(w.Run(2 * time.Second))
	want(t, "whether it thinks again", thoughts > 0, true)
}

func TestAnActorWhoseTileIsGoneMovesToTheNearest(t *testing.T) {
	w := start(t, nil)
	ada, bob := w.join("ada"), w.join("bob")
	w.teleport(ada, 5, 2) // a wall
	want(t, "the cell beside the wall", ada.Cell(), at(4, 2))

	w.teleport(ada, 9, 7)
	w.teleport(bob, 100, 5)
	w.Game = load(t, field, `[legend]
"," = "grass"
[[layer]]
rows = '''
`+rows(12, "", "", "", "")+"'''\n[places]\nstart = [2, 2]\n")
	w.ok(w.Restart(), w.Run(time.Second))
	want(t, "the cell at the new edge", ada.Cell(), at(9, 3))
	want(t, "the cell of one with no land in sight", bob.Cell(), at(2, 2))
}
