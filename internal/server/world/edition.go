package world

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
)

// A reload is a restart that keeps the connections: every zone saves, and starts
// again from the store with the new content. So new content meets old state by the
// one path that saves already take, and nothing of the old content stays in memory.

// An edition is one version of the content, and the zones that run it.
type edition struct {
	game *content.Game
	// hosts has the maps' zones in their order, and then the shared zone.
	hosts []*host
	// launch starts a new copy's goroutines, while the edition runs on the real clock.
	launch func(*host)

	mu     sync.Mutex
	copies map[string]*host
}

// lands returns the maps of the zones that always run.
func lands(g *content.Game) []*content.Map {
	return append(slices.Clone(g.Maps), sim.Land(g, sim.Shared))
}

// Game returns the content in force.
func (w *World) Game() *content.Game { return w.edition.Load().game }

// prepare makes each zone's rules, which is where content can be refused.
func (w *World) prepare(g *content.Game) ([]*sim.Rules, error) {
	all := make([]*sim.Rules, len(g.Maps)+1)
	if w.cfg.Peers != nil {
		all = all[:1] // only as a check: each zone gets its own when it opens
	}
	for i := range all {
		var err error
		if all[i], err = NewRules(g, w.cfg.Packs, w.cfg.Always...); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// start claims every zone, and hands it its seats and the messages that were on their way to it.
func (w *World) start(ctx context.Context, g *content.Game, rules []*sim.Rules) error {
	if w.cfg.Peers != nil {
		if old := w.edition.Swap(&edition{game: g, copies: map[string]*host{}}); old != nil {
			for _, h := range old.privateHosts() {
				w.drop(h)
			}
		}
		return nil
	}
	var leases []Lease
	for _, m := range lands(g) {
		lease, err := w.cfg.Store.Claim(ctx, m.Name)
		if err != nil {
			return err
		}
		leases = append(leases, lease)
	}
	if err := w.cfg.Store.Rename(ctx, g.Renames); err != nil {
		return err
	}
	waiting, err := w.cfg.Store.Inbox(ctx)
	if err != nil && !w.damaged(err) {
		return fmt.Errorf("read the zones' inboxes: %w", err)
	}
	copies, err := w.cfg.Store.Copies(ctx)
	if err != nil {
		return fmt.Errorf("list the private copies: %w", err)
	}
	e := &edition{game: g, copies: map[string]*host{}}
	for i, m := range lands(g) {
		e.hosts = append(e.hosts, w.newHost(e, m))
		e.hosts[i].open(rules[i], leases[i])
	}
	w.edition.Store(e)
	// Copies run even if nobody comes back to them, so that they end.
	for _, name := range copies {
		w.post(name, func(*sim.Input) {})
	}
	for _, m := range waiting {
		w.Deliver(m)
	}
	w.reseat()
	return nil
}

type reload struct {
	game  *content.Game
	rules []*sim.Rules
	done  chan error
}

// Reload puts new content in force while [World.Run] runs. If it returns an error,
// the old content goes on.
func (w *World) Reload(ctx context.Context, g *content.Game) error {
	rules, err := w.prepare(g)
	if err != nil {
		return err
	}
	r := reload{g, rules, make(chan error, 1)}
	select {
	case w.reloads <- r:
	case <-ctx.Done():
		return ctx.Err()
	}
	select {
	case err := <-r.done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Swap is Reload for a caller that ticks the world itself.
func (w *World) Swap(ctx context.Context, g *content.Game) error {
	rules, err := w.prepare(g)
	if err != nil {
		return err
	}
	return w.swap(ctx, g, rules)
}

var errHalfSwapped = errors.New("the world was saved, but could not start again")

func (w *World) swap(ctx context.Context, g *content.Game, rules []*sim.Rules) error {
	if err := w.Stop(ctx); err != nil {
		return err
	}
	// A claim ends the old zone's right to commit, so from here there is no way back.
	for {
		err := w.start(ctx, g, rules)
		if err == nil {
			return nil
		}
		w.cfg.Log.Error("the database is failing; the reload waits until it is back", "error", err)
		if !await(ctx, time.After(10*retryAfter)) {
			return fmt.Errorf("%w: %w", errHalfSwapped, err)
		}
	}
}

// Rebuild replaces each zone with one restored from its snapshot, with fresh rules.
// Nothing should change by that; tests use it to show so. No tick may be running.
func (w *World) Rebuild() error {
	e := w.edition.Load()
	for _, h := range e.running() {
		before := h.zone.Snapshot()
		if len(before.Chunks)+len(before.Head.Timers)+len(before.Awaited) == 0 {
			continue // nothing happens there
		}
		rules, err := NewRules(e.game, w.cfg.Packs, w.cfg.Always...)
		if err != nil {
			return err
		}
		var s sim.Snapshot
		data, err := json.Marshal(before)
		if err == nil {
			err = json.Unmarshal(data, &s)
		}
		if err == nil {
			h.zone, err = sim.Restore(sim.Config{Game: e.game, Map: h.land, Rules: rules, Digest: h.tape != nil}, &s)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
