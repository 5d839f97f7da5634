//go:build !js

package main

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"
)

//go:embed game
var files embed.FS

const (
	// The kill comes at any moment of the playTime after the first trade or journey.
	playTime = 1200 * time.Millisecond
	// patience only keeps a broken server from hanging the trial.
	patience = 2 * time.Minute
)

// A score counts kills, the bots that were checked after them, and items.
type score struct{ kills, checked, lost, doubled int }

func (s score) String() string {
	return fmt.Sprintf("kills=%d checked=%d lost=%d doubled=%d", s.kills, s.checked, s.lost, s.doubled)
}

// A trial is one save, and the servers that are killed on it.
type trial struct {
	holm, dir string
	// database is the URL of the save, if it is not a file.
	database string
	pairs    int
	out      io.Writer
	// tamper, if set, is called after each kill. Tests spoil the save there.
	tamper func() error

	score
	trades, journeys int
	// unshown counts the trades and journeys that a kill caught between their commit and their telling.
	unshown int
	bots    []*bot
}

func (t *trial) game() string { return filepath.Join(t.dir, "game") }
func (t *trial) save() string { return cmp.Or(t.database, filepath.Join(t.dir, "saves", "world.db")) }

// prepare writes the game and makes the bots.
func (t *trial) prepare() error {
	for i := range t.pairs {
		a, b := &bot{name: fmt.Sprint("buyer", 200+i), pays: "coin"}, &bot{name: fmt.Sprint("seller", 200+i), pays: "gem"}
		a.partner, b.partner, t.bots = b, a, append(t.bots, a, b)
	}
	return os.CopyFS(t.dir, files)
}

// run stops at the first round that finds a fault.
func (t *trial) run(ctx context.Context, rounds int) error {
	if err := t.prepare(); err != nil {
		return err
	}
	for last := false; !last; {
		last = t.kills == rounds
		if err := t.round(ctx, last); err != nil {
			return fmt.Errorf("after %d kills: %w", t.kills, err)
		}
		if !last && t.kills%20 == 0 {
			fmt.Fprintln(t.out, t.score)
		}
	}
	fmt.Fprintf(t.out, "%d trades and %d journeys; %d times a kill fell between saving and telling\n", t.trades, t.journeys, t.unshown)
	return t.audit(ctx)
}

func (t *trial) audit(ctx context.Context) error {
	fmt.Fprintln(t.out, "holm audit:")
	audit := exec.CommandContext(ctx, t.holm, "audit", "--db", t.save())
	audit.Stdout, audit.Stderr = t.out, t.out
	if err := audit.Run(); err != nil {
		return fmt.Errorf("holm audit: %w", err)
	}
	return nil
}

// round starts a server and checks what the last one left. Unless it is the last, it plays and is killed.
func (t *trial) round(ctx context.Context, last bool) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	s, err := t.serve(ctx)
	if err != nil {
		return err
	}
	defer t.leave()
	if err = t.each(func(b *bot) error { return b.enter(ctx, s.url) }); err == nil {
		err = t.compare()
	}
	if err != nil || last {
		return errors.Join(err, s.kill())
	}
	busy, killed := make(chan struct{}, 1), make(chan error)
	go func() {
		select {
		case <-busy:
			time.Sleep(rand.N(playTime))
			killed <- s.kill()
		case <-ctx.Done():
			killed <- errors.Join(errors.New("the bots got nothing done"), s.kill())
		}
	}()
	err = t.each(func(b *bot) error { return b.play(ctx, busy) })
	if err = errors.Join(err, <-killed); err != nil {
		return err
	}
	if t.kills++; t.tamper != nil {
		return t.tamper()
	}
	return nil
}

func (t *trial) leave() {
	_ = t.each(func(b *bot) error { b.leave(); return nil })
}

func (t *trial) each(do func(*bot) error) error {
	var wg sync.WaitGroup
	errs := make([]error, len(t.bots))
	for i, b := range t.bots {
		wg.Go(func() {
			if err := do(b); err != nil {
				errs[i] = fmt.Errorf("%s: %w", b.name, err)
			}
		})
	}
	wg.Wait()
	return errors.Join(errs...)
}

// compare holds what each bot has found against what it was shown, and against its partner.
func (t *trial) compare() error {
	var faults []error
	// within counts how far a number lies outside its bounds.
	within := func(b *bot, what string, n, least, most int) {
		if n < least || n > most {
			t.lost, t.doubled = t.lost+max(least-n, 0), t.doubled+max(n-most, 0)
			faults = append(faults, fmt.Errorf("%s finds %d %s, and should find from %d to %d", b.name, n, what, least, most))
		}
	}
	t.trades, t.journeys = 0, 0
	for _, b := range t.bots {
		found, theirs := b.found, b.partner.found
		// One trade and one journey may have been saved but not yet shown. A trade that either was shown counts for both.
		trades := max(b.shown.bought, b.partner.shown.bought)
		within(b, b.partner.pays+"s", found.bought, trades, trades+1)
		within(b, "stamps", found.stamps, b.shown.stamps, b.departures)
		within(b, b.pays+"s", found.own, kit-theirs.bought, kit-theirs.bought)
		if len(faults) == 0 && (found.bought != theirs.bought || found.inTown != (found.stamps%2 == 0)) {
			t.lost++
			faults = append(faults, fmt.Errorf("%s finds half a trade or journey: it has %+v, and its partner %+v", b.name, found, theirs))
		}
		if t.unshown += found.stamps - b.shown.stamps; b.pays == "coin" {
			t.trades, t.unshown = t.trades+found.bought, t.unshown+found.bought-trades
		}
		t.journeys += found.stamps
		t.checked += min(t.kills, 1)
	}
	for _, b := range t.bots {
		b.shown, b.departures = b.found, b.found.stamps
	}
	return errors.Join(faults...)
}
