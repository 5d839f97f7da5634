//go:build linux

package main

import (
	"context"
	"encoding/xml"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/need"
	holm "github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/stock"
	"github.com/holm-engine/holm/internal/swarm"
)

func TestASearchFindsTheLimitFromAnyStart(t *testing.T) {
	for _, first := range []int{500, 3000, 9000} {
		for _, truth := range []int{10, 730, 3000, 6125, 9900} {
			l, err := search(first, 9900, time.Now().Add(time.Hour), func(n int) (trial, error) { return trial{held: n <= truth}, nil })
			if err != nil || l.held > truth || l.held+10 <= truth*100/104 || (l.failed == 0) != (truth == 9900) {
				t.Errorf("from %d, a limit of %d was found as %v, %v", first, truth, l, err)
			}
		}
	}
}

func TestASearchOutOfTimeStopsAtTheFirstLoadHeld(t *testing.T) {
	l, err := search(1000, 9900, time.Time{}, func(n int) (trial, error) { return trial{held: n <= 900}, nil })
	if err != nil || l.String() != "840 (not 1,000)" {
		t.Errorf("got %v, %v", l, err)
	}
	if _, err := search(1000, 9900, time.Time{}, func(int) (trial, error) { return trial{summary: "why"}, nil }); err == nil || !strings.Contains(err.Error(), "why") {
		t.Errorf("a server that holds nothing gave %v", err)
	}
}

func TestWalkersWhoSeeTooFewAreNotHeld(t *testing.T) {
	const line = "players=100 held=true on_time=99.5% p99_ms=61 seen=10.0 cpu=0.26 us_per_step=63.4\n"
	for scenario, want := range map[swarm.Scenario]bool{town: true, crowd: false} {
		if got, err := readTrial(line, load{scenario, 100}); err != nil || got.held != want || got.cost != 63.4 {
			t.Errorf("%s: %+v, %v", scenario, got, err)
		}
	}
	if _, err := readTrial("panic: oops", load{town, 100}); err == nil {
		t.Error("a crash was read as a result")
	}
}

func verdicts(rows []row) string {
	var all []string
	for _, r := range rows {
		all = append(all, string(r.verdict))
	}
	return strings.Join(all, ", ")
}

func TestVerdictsFollowTheFigures(t *testing.T) {
	b := &bench{
		costs: map[contender]outcome[trial]{
			classic: {value: trial{held: true, cost: 70}}, yardstick: {value: trial{cost: 63}},
			colyseus: {value: trial{cost: 110}}, native: {value: trial{held: true, cost: 60, batched: true}},
		},
		limits: map[contest]outcome[limit]{
			{yardstick, town}: {value: limit{held: 3000}}, {classic, town}: {value: limit{held: 4500}}, {native, town}: {value: limit{held: 3370}},
			{yardstick, crowd}: {err: errors.New("gone")}, {classic, crowd}: {value: limit{held: 100}}, {native, crowd}: {value: limit{held: 80}},
		},
		steps: map[string]outcome[results]{"./internal/simStep": {value: readResults(`goos: linux
BenchmarkStep/players=300  	 100	 20000 ns/op
BenchmarkStep/players=3000 	 100	 250000 ns/op	 0.0001 allocs/step	 300 ns/step
BenchmarkStep/npcs=10000   	 100	 900000 ns/op
BenchmarkStep/npcs=100000  	 100	 9000000 ns/op	 0.5 allocs/step	 999 ns/step
`)}},
	}
	ctx := t.Context()
	for want, rows := range map[string][]row{
		"met, missed, missed":       b.costRows(ctx),
		"met, missed":               b.townRows(ctx),
		"not measured, met":         b.crowdRows(ctx),
		"met, missed, not measured": b.stepRows(ctx),
		"missed, met, not measured, not measured, not measured": b.scalingRows(ctx),
	} {
		if verdicts(rows) != want {
			t.Errorf("want %s, got\n%s", want, plainTable(rows))
		}
	}
}

func TestMissingPeersAreNamed(t *testing.T) {
	b := &bench{shared: t.TempDir()}
	_, walkers := b.buildWalkers(t.Context())
	_, colyseus := b.installColyseus(t.Context())
	if err := errors.Join(walkers, colyseus); err == nil || !strings.Contains(err.Error(), "shared/walkers is missing") || !strings.Contains(err.Error(), "shared/colyseus/") {
		t.Errorf("got %v", err)
	}
}

func TestFiguresReplaceOnlyTheLastRunsInThePage(t *testing.T) {
	before, after, err := readPage(filepath.Join(need.Root(), "docs", "performance.md"))
	page := filepath.Join(t.TempDir(), "page.md")
	if err := errors.Join(err, os.WriteFile(page, []byte(before+figuresBegin+"stale\n"+figuresEnd+after), 0o644)); err != nil {
		t.Fatal(err)
	}
	if err := writePage(page, []row{{"Town", "more", "a | b", missed}}, []panel{{"Held", []bar{{native, 4500}, {yardstick, 3000}}}}); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(page)
	if text := string(data); !strings.HasPrefix(text, before) || !strings.HasSuffix(text, after) || strings.Contains(text, "stale\n") ||
		!strings.Contains(text, `| Town | more | a \| b | **missed** |`) {
		t.Errorf("the page is now:\n%s", text)
	}
	var svg struct {
		Rects []struct {
			Width int `xml:"width,attr"`
		} `xml:"rect"`
	}
	data, _ = os.ReadFile(filepath.Join(filepath.Dir(page), chartFile))
	if err := xml.Unmarshal(data, &svg); err != nil || len(svg.Rects) != 3 || svg.Rects[1].Width*2 != svg.Rects[2].Width*3 {
		t.Errorf("the bars are %v, %v", svg.Rects, err)
	}
}

// seeded brings a load's bots into a real server, whose game and save are those of a trial.
func seeded(t *testing.T, l load) (*swarm.Swarm, context.Context) {
	t.Parallel()
	dir, roster := t.TempDir(), swarm.NewRoster()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	ok := func(errs ...error) {
		t.Helper()
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
	}
	folder, save, list := filepath.Join(dir, "game"), filepath.Join(dir, saveFile), filepath.Join(dir, rosterFile)
	ok(writeGame(folder, l), writeSave(ctx, save, l, roster), roster.Save(list))
	g, err := content.Load(os.DirFS(folder))
	ok(err)
	s, err := holm.New(ctx, holm.Config{Game: g, Packs: stock.Packs(), Listen: loopback(0), DB: save})
	ok(err)
	done := make(chan error)
	go func() { done <- s.Run(ctx) }()
	t.Cleanup(func() { cancel(); ok(<-done) })
	bots, err := swarm.Open(ctx, swarm.Config{URL: s.URL(), Roster: list})
	ok(err)
	t.Cleanup(func() { ok(bots.Close()) })
	ok(bots.Resize(ctx, l.players))
	return bots, ctx
}

// These two keep the seeded save, the game and the bots in step with the server and the rule packs.
func TestSeededShipsFlyAndFight(t *testing.T) {
	bots, ctx := seeded(t, load{space, 12})
	if err := bots.Suits(town); err == nil || bots.Suits(space) != nil {
		t.Errorf("a town in space gave %v", err)
	}
	var paths, shots, fights int
	for min(paths, shots, fights) == 0 {
		r, err := bots.Measure(ctx, space, 2*time.Second)
		if err != nil || r.Dropped > 0 || r.Contacts < 2 {
			t.Fatalf("after %d paths, %d shots and %d fights: %v\n%v", paths, shots, fights, err, r)
		}
		paths, shots, fights = paths+r.Own.Count, shots+r.Deeds.Shots, fights+r.Deeds.Fights
	}
}

func TestSeededBotsDoAllThatPlayAsks(t *testing.T) {
	bots, ctx := seeded(t, load{play, 100})
	var fights, loots, pickups, trades, lines int
	for min(fights, loots, pickups, trades, lines) == 0 {
		r, err := bots.Measure(ctx, play, 3*time.Second)
		if err != nil || r.Dropped > 0 || r.Chunks < 10 {
			t.Fatalf("after %d fights, %d loots, %d pickups, %d trades and %d lines: %v\n%v", fights, loots, pickups, trades, lines, err, r)
		}
		d := r.Deeds
		fights, loots, pickups, trades, lines = fights+d.Fights, loots+d.Loots, pickups+r.Pickup.Count, trades+d.Trades, lines+d.Lines
	}
}
