//go:build !js

// Package swarm loads a server with bots that speak the native protocol, and times
// what they see. docs/performance.md gives the method.
//
// The bots often share a machine with the server, so they are kept light: one
// goroutine runs them all, they share one map, and they skip most messages unread.
package swarm

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
)

const (
	// MaxPlayers is the most bots in one swarm.
	MaxPlayers = 50_000
	// A load is held if 99% of the steps that were due are shown to their takers
	// within ownWithin, and to a neighbour within othersWithin.
	ownWithin    = 120 * time.Millisecond
	othersWithin = 240 * time.Millisecond
	// quickestPace is the time between a bot's steps, unless the game walks slower.
	quickestPace = 240 * time.Millisecond
	// breath is the longest that the swarm waits for its sockets before it looks at the clock.
	breath = 2 * time.Millisecond
)

// Config says where a swarm goes.
type Config struct {
	URL string
	// Roster is the file that keeps the bots' accounts and sessions between runs.
	Roster string
	// Worlds, if set, are the addresses of sockets that the bots share out, in place of the one that the lobby gives.
	Worlds []string
	// Progress, if set, is told a few times a second what is going on.
	Progress func(line string)
}

// A Swarm is a number of bots on one server. They run only during its calls, which
// one goroutine makes; a pause of twenty seconds between calls has them dropped.
type Swarm struct {
	cfg    Config
	server *remote.Server
	title  string
	roster *Roster
	gate   *gate
	wires  *wires
	land   *land
	dice   *rand.Rand

	bots []*bot
	// order is the bots in the order of their turns, which keeps neighbours apart.
	order []*bot
	pace  time.Duration
	// now is read once for each thing that happens.
	now      time.Time
	toldAt   time.Time
	tally    *tally
	playing  bool
	outgoing []byte
	// refusal is the first reason for which a bot could not enter.
	refusal error
}

// Open finds the server and makes a swarm with no bots. Close it afterwards.
func Open(ctx context.Context, cfg Config) (*Swarm, error) {
	server, err := remote.NewServer(cfg.URL, remote.Config{})
	if err != nil {
		return nil, err
	}
	info, err := server.Info(ctx)
	if err != nil {
		return nil, err
	}
	if info.Replay {
		return nil, fmt.Errorf("%s shows a recording; start a game with holm serve", server.URL())
	}
	catalog, err := server.Catalog(ctx, info.Catalog)
	if err != nil {
		return nil, err
	}
	s := &Swarm{
		cfg: cfg, server: server, title: info.Title, land: newLand(catalog),
		dice: rand.New(rand.NewPCG(1, 2)), pace: quickestPace, tally: &tally{}, outgoing: make([]byte, 0, 256),
	}
	if s.roster, err = loadRoster(cfg.Roster); err != nil {
		return nil, err
	}
	s.gate = newGate(server, s.roster, info.PerAccount)
	s.wires, err = newWires(s)
	return s, err
}

// Close cuts every connection and saves the roster. The characters linger for half a minute.
func (s *Swarm) Close() error {
	s.gate.close()
	for _, b := range s.bots {
		s.cut(b)
	}
	s.wires.close()
	s.server.CloseIdle()
	return s.roster.Save(s.cfg.Roster)
}

// Resize has bots enter or log out until there are that many.
func (s *Swarm) Resize(ctx context.Context, players int) error {
	if players < 1 || players > MaxPlayers {
		return fmt.Errorf("a swarm has 1 to %d players, not %d", MaxPlayers, players)
	}
	for len(s.bots) > players {
		s.logOut(s.bots[len(s.bots)-1])
		s.bots = s.bots[:len(s.bots)-1]
	}
	for len(s.bots) < players {
		s.bots = append(s.bots, &bot{index: len(s.bots)})
	}
	s.order = append(s.order[:0], s.bots...)
	s.dice.Shuffle(players, func(i, j int) { s.order[i], s.order[j] = s.order[j], s.order[i] })
	return s.enterAll(ctx, politeLogins)
}

// Rest has all but the first bots stand and watch, until the next [Swarm.Resize].
func (s *Swarm) Rest(walkers int) {
	s.order = slices.DeleteFunc(s.order, func(b *bot) bool { return b.index >= walkers })
}

// enterAll brings in every bot that is out, a number of them at a time.
func (s *Swarm) enterAll(ctx context.Context, atOnce int) error {
	s.refusal = nil
	next, present, progressAt := 0, 0, time.Now()
	err := s.runUntil(ctx, func() bool {
		for ; next < len(s.bots) && s.gate.busy < atOnce; next++ {
			s.enter(s.bots[next])
		}
		if n := s.present(); n > present {
			present, progressAt = n, s.now
		}
		if s.now.Sub(progressAt) > enterWithin+time.Second {
			s.refusal = errors.New("the server has stopped letting them in; see its log")
		}
		s.tell("Entering: %d of %d", present, len(s.bots))
		return present == len(s.bots) || s.refusal != nil
	})
	if err == nil && s.refusal != nil {
		return fmt.Errorf("%d of %d bots entered: %w", present, len(s.bots), explain(s.refusal))
	}
	return err
}

func explain(err error) error {
	const fix = "all bots come from one address, so start the server with --max-per-address 0 for the test"
	if failure, ok := errors.AsType[*lobby.Failure](err); ok && failure.Code == "rate_limited" {
		return fmt.Errorf("the server said %q; %s", failure.Message, fix)
	}
	if g, ok := errors.AsType[goodbye](err); ok && g.limited() {
		return fmt.Errorf("%w; %s", err, fix)
	}
	return err
}

func (s *Swarm) present() (n int) {
	for _, b := range s.bots {
		if b.placed {
			n++
		}
	}
	return n
}

// runUntil serves the sockets, and asks done about once a breath.
func (s *Swarm) runUntil(ctx context.Context, done func() bool) error {
	for s.now = time.Now(); !done(); {
		for start := s.now; s.now.Sub(start) < breath; s.now = time.Now() {
			if err := errors.Join(ctx.Err(), s.wires.poll()); err != nil {
				return err
			}
		}
		s.admit()
	}
	return nil
}

// Wait keeps the bots standing for a time.
func (s *Swarm) Wait(ctx context.Context, d time.Duration) error {
	end := time.Now().Add(d)
	return s.runUntil(ctx, func() bool { return s.now.After(end) })
}

// await serves the sockets while f runs on another goroutine.
func (s *Swarm) await(ctx context.Context, f func()) error {
	done := make(chan struct{})
	go func() { defer close(done); f() }()
	err := s.runUntil(ctx, func() bool {
		select {
		case <-done:
			return true
		default:
			return false
		}
	})
	<-done
	return err
}

// takeTurns gives each bot a turn once a pace, spread evenly, for a number of rounds or until stop says so.
func (s *Swarm) takeTurns(ctx context.Context, rounds int, turn func(*bot), stop func() bool) error {
	start, n, taken := time.Now(), len(s.order), 0
	gap := float64(s.pace) / float64(n)
	return s.runUntil(ctx, func() bool {
		for due := min(rounds*n, int(float64(s.now.Sub(start))/gap)); taken < due; taken++ {
			s.now = time.Now()
			s.tally.behind.add(s.now.Sub(start) - time.Duration(float64(taken+1)*gap))
			turn(s.order[taken%n])
		}
		return taken == rounds*n || stop()
	})
}

func (s *Swarm) rounds(d time.Duration) int { return max(int(d/s.pace), 1) }

func (s *Swarm) mayTell() bool {
	return s.cfg.Progress != nil && s.now.Sub(s.toldAt) >= time.Second/2
}

func (s *Swarm) tell(format string, args ...any) {
	if s.mayTell() {
		s.toldAt = s.now
		s.cfg.Progress(fmt.Sprintf(format, args...))
	}
}
