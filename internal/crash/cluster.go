//go:build !js

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/server/cluster"
)

// outage is how long a fault lasts at least, unless a zone moves because of it. It is longer than a lease.
const outage = 7 * time.Second

// runCluster strikes a cluster with each fault in turn, and stops at the first that does harm.
func (t *trial) runCluster(ctx context.Context, faults []fault) (err error) {
	if err := t.prepare(); err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(t.dir, "server.log"))
	if err != nil {
		return err
	}
	defer log.Close()
	r, err := startRig(ctx, t.holm, t.game(), log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.close()) }()
	defer t.leave()
	t.database = r.DB
	if err := t.recount(ctx, r.URL); err != nil {
		return err
	}
	for _, f := range faults {
		fmt.Fprintf(log, "%-8s| %s\n", "fault", f.name)
		if err := t.suffer(ctx, r, f); err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		t.kills++
		if err := t.recount(ctx, r.URL); err != nil {
			return fmt.Errorf("after %q: %w", f.name, err)
		}
	}
	fmt.Fprintf(t.out, "%d trades and %d journeys\n", t.trades, t.journeys)
	return errors.Join(r.StopNodes(), t.audit(ctx))
}

// recount has every bot enter with a new client, and checks what they have and where they are.
func (t *trial) recount(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	t.leave()
	if err := t.each(func(b *bot) error { return b.enter(ctx, url) }); err != nil {
		return err
	}
	if err := t.compare(); err != nil {
		return err
	}
	err := t.each(func(b *bot) error {
		return b.until(ctx, func(w *remote.World) bool {
			for thing := range w.Actors() {
				if slices.ContainsFunc(t.bots, func(o *bot) bool { return o.name == thing.Name && o.found.inTown != b.found.inTown }) {
					return false
				}
			}
			return true
		})
	})
	if err != nil {
		t.doubled++
		return fmt.Errorf("some character is seen in both zones: %w", err)
	}
	return nil
}

// suffer has the bots play before, through and after one fault.
func (t *trial) suffer(ctx context.Context, r *rig, f fault) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	playing, stop := context.WithCancel(ctx)
	played := make(chan error)
	go func() {
		played <- t.each(func(b *bot) error {
			defer stop()
			return b.endure(playing, f.drops)
		})
	}()
	err := t.inflict(playing, r, f)
	stop()
	if harm := <-played; harm != nil {
		if errors.Is(harm, errTakenBack) {
			t.lost++
		}
		return harm
	}
	return err
}

func (t *trial) inflict(ctx context.Context, r *rig, f fault) error {
	if err := t.busy(ctx); err != nil {
		return err
	}
	time.Sleep(rand.N(playTime))
	n, err := r.victim(ctx, f.role)
	if err != nil {
		return err
	}
	epoch, err := r.epoch(ctx)
	if err != nil {
		return err
	}
	struck := time.Now()
	mend, err := f.strike(ctx, r, n)
	if err != nil {
		return err
	}
	var report string
	if f.role == cluster.RoleWorld {
		err = await(ctx, func() error {
			if now, err := r.epoch(ctx); err != nil || now == epoch {
				return errors.Join(errors.New("no other node has started the town"), err)
			}
			return nil
		})
		report = fmt.Sprintf("the town ran elsewhere after %.1f s, and ", time.Since(struck).Seconds())
	} else if !f.ends {
		time.Sleep(outage)
	}
	if err == nil && !f.stalls {
		err = t.busy(ctx)
	}
	report += fmt.Sprintf("all had played again %.1f s after it began", time.Since(struck).Seconds())
	if err := errors.Join(err, mend()); err != nil {
		return err
	}
	mended := time.Now()
	if err := t.busy(ctx); err != nil {
		return fmt.Errorf("once it was mended: %w", err)
	}
	if f.stalls {
		report = fmt.Sprintf("all had played again %.1f s after it was mended", time.Since(mended).Seconds())
	}
	if !f.ends {
		n = nil
	}
	if err := r.ended(n); err != nil {
		return err
	}
	if err := r.StartNodes(ctx); err != nil {
		return err
	}
	if err := await(ctx, func() error { return r.whole(ctx) }); err != nil {
		return err
	}
	fmt.Fprintf(t.out, "%-37s %s\n", f.name+":", report)
	return nil
}

// busy waits until every bot has been shown another trade or journey.
func (t *trial) busy(ctx context.Context) error {
	before := make([]int64, len(t.bots))
	for i, b := range t.bots {
		before[i] = b.deeds.Load()
	}
	return await(ctx, func() error {
		for i, b := range t.bots {
			if b.deeds.Load() == before[i] {
				return fmt.Errorf("%s has not played again; it sees %s", b.name, b.view())
			}
		}
		return nil
	})
}
