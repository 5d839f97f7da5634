package world

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
)

// A reload is a restart that keeps the connections: every zone saves, and starts
// again from the store with the new content. So new content meets old state by the
// one path that saves already take, and nothing of the old content stays in memory.

// An edition is one version of the content, and the zones that run it.
type edition struct {
	game  *content.Game
	hosts []*host
}

// host returns the host of a zone, or that of the starting zone if the game has no such zone.
func (e *edition) host(zone string) *host {
	m := e.game.Map(zone)
	if m == nil {
		m = e.game.Map(e.game.Start.Zone)
	}
	return e.hosts[m.Index]
}

func (e *edition) deliver(m sim.Message) {
	e.host(m.To).post(func(in *sim.Input) { in.Messages = append(in.Messages, m) })
}

// Game returns the content in force.
func (w *World) Game() *content.Game { return w.edition.Load().game }

// prepare makes each zone's rules, which is where content can be refused.
func (w *World) prepare(g *content.Game) ([]*sim.Rules, error) {
	all := make([]*sim.Rules, len(g.Maps))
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
	var leases []Lease
	for _, m := range g.Maps {
		lease, err := w.cfg.Store.Claim(ctx, m.Name)
		if err != nil {
			return err
		}
		leases = append(leases, lease)
	}
	waiting, err := w.cfg.Store.Inbox(ctx)
	if err != nil && !w.damaged(err) {
		return fmt.Errorf("read the zones' inboxes: %w", err)
	}
	e := &edition{game: g}
	for i, m := range g.Maps {
		e.hosts = append(e.hosts, w.newHost(g, m, rules[i], leases[i]))
	}
	for _, m := range waiting {
		e.deliver(m)
	}
	w.edition.Store(e)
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
	rules, err := w.prepare(e.game)
	if err != nil {
		return err
	}
	for i, h := range e.hosts {
		var s sim.Snapshot
		data, err := json.Marshal(h.zone.Snapshot())
		if err == nil {
			err = json.Unmarshal(data, &s)
		}
		if err == nil {
			h.zone, err = sim.Restore(sim.Config{Game: e.game, Map: h.land, Rules: rules[i], Digest: h.tape != nil}, &s)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
