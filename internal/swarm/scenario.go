//go:build !js

package swarm

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/holm-engine/holm/internal/stats"
)

// A Scenario is what the bots do while they are measured.
type Scenario string

// The scenarios. Town and Crowd differ only in how the bots are spread.
const (
	Town  Scenario = "town"
	Crowd Scenario = "crowd"
	Play  Scenario = "play"
	Idle  Scenario = "idle"
	Storm Scenario = "storm"
	Churn Scenario = "churn"
	Space Scenario = "space"
)

// Scenarios lists them all.
var Scenarios = []Scenario{Town, Crowd, Play, Idle, Storm, Churn, Space}

const (
	warmUp = time.Second
	// In churn a bot stays for meanStay on average, and is away for meanAbsence. One in twenty
	// is then away for longer than a character lingers.
	meanStay    = 30 * time.Second
	meanAbsence = 10 * time.Second
	maxSamples  = 60
)

// Measure runs a scenario for a time, where the bots stand. A storm takes as long as it takes.
func (s *Swarm) Measure(ctx context.Context, scenario Scenario, d time.Duration) (*Report, error) {
	r := &Report{Game: s.title, Scenario: scenario, Players: len(s.bots)}
	s.playing = scenario == Play
	turn := s.stroll
	space := s.inSpace()
	if s.playing {
		turn = s.play
	} else if space {
		turn = s.fly
	}
	s.pairUp()
	var err error
	if r.walks() {
		err = s.takeTurns(ctx, s.rounds(warmUp), turn, func() bool { return false })
	} else {
		err = s.Wait(ctx, warmUp)
	}
	if err != nil {
		return nil, err
	}
	if err := s.Wait(ctx, othersWithin); err != nil {
		return nil, err
	}

	before := s.Stats(ctx)
	s.tally = &tally{dropped: s.tally.dropped, firstDrop: s.tally.firstDrop}
	start := time.Now()
	switch scenario {
	case Idle:
		err = s.runUntil(ctx, func() bool { return s.tellLeft(start.Add(d)) || s.now.Sub(start) >= d })
	case Storm:
		err = s.storm(ctx, r)
	case Churn:
		err = s.churn(ctx, r, d, turn)
	default:
		err = s.takeTurns(ctx, s.rounds(d), turn, func() bool { return s.tellLeft(start.Add(d)) })
	}
	if err != nil {
		return nil, err
	}
	took, after := time.Since(start), s.Stats(ctx)
	if err := s.Wait(ctx, othersWithin); err != nil {
		return nil, err
	}
	for _, b := range s.bots {
		if b.watching.by != nil {
			s.sighted(b)
		}
	}
	if s.fill(r, took); space {
		s.fillSpace(r)
	}
	if before != nil && after != nil && after.Uptime > before.Uptime {
		r.Server = serverFigures(after.Since(*before), s.tally.own.total)
	}
	s.tally = &tally{}
	return r, nil
}

// tellLeft shows progress, and returns false so that it can stand in a condition.
func (s *Swarm) tellLeft(end time.Time) bool {
	if s.mayTell() {
		line := fmt.Sprintf("Measuring: %v left, %d bots in", max(end.Sub(s.now), 0).Round(time.Second), s.present())
		if s.tally.own.total > 0 {
			line += fmt.Sprintf(", 99%% of moves shown within %.0f ms", s.tally.own.percentile(99))
		}
		s.tell("%s", line)
	}
	return false
}

func (s *Swarm) storm(ctx context.Context, r *Report) error {
	start := time.Now()
	for _, b := range s.bots {
		s.cut(b)
	}
	s.now = time.Now()
	if err := s.enterAll(ctx, len(s.bots)); err != nil {
		return err
	}
	r.BackIn = time.Since(start).Seconds()
	// What follows their bodies is the server's work too.
	return s.Wait(ctx, time.Second)
}

func (s *Swarm) churn(ctx context.Context, r *Report, d time.Duration, move func(*bot)) error {
	turn := func(b *bot) {
		switch luck := s.dice.Float64() * float64(time.Second); {
		case b.link == nil && luck < float64(s.pace)/meanAbsence.Seconds():
			s.enter(b)
		case !b.placed:
		case luck >= float64(s.pace)/meanStay.Seconds():
			move(b)
		case s.dice.IntN(2) == 0:
			s.logOut(b)
		default:
			s.cut(b)
		}
	}
	start, every := time.Now(), max(d/maxSamples, 2*time.Second)
	for time.Since(start) < d-s.pace {
		s.pairUp()
		rounds := s.rounds(min(every, d-time.Since(start)))
		if err := s.takeTurns(ctx, rounds, turn, func() bool { return s.tellLeft(start.Add(d)) }); err != nil {
			return err
		}
		if now := s.Stats(ctx); now != nil {
			r.Samples = append(r.Samples, Sample{time.Since(start).Seconds(), now.Players, now.Heap, now.Resident})
		}
	}
	return nil
}

// Stats returns the server's figures, or nil if it does not give them.
func (s *Swarm) Stats(ctx context.Context) (report *stats.Report) {
	// If ctx has ended, the caller's next wait says so.
	_ = s.await(ctx, func() { report, _ = FetchStats(ctx, s.server.URL()) })
	return report
}

// FetchStats reads the figures of the server at an address that ends in a slash.
func FetchStats(ctx context.Context, base string) (*stats.Report, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, base+stats.Path, nil)
	if err != nil {
		return nil, err
	}
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answers %s", request.URL, answer.Status)
	}
	report := &stats.Report{}
	if err := json.NewDecoder(io.LimitReader(answer.Body, 1<<20)).Decode(report); err != nil {
		return nil, fmt.Errorf("read %s: %w", request.URL, err)
	}
	return report, nil
}
