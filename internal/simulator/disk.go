//go:build !js

package simulator

import (
	"context"
	"errors"

	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

var errInjected = errors.New("the simulated disk failed")

// A disk is the real store with faults. It enters in the books whatever really commits.
type disk struct {
	world.Store
	run *run
	// node is nil unless the disk is one node's way to a cluster's database.
	node *life
}

// dawdle lets the zones and the players go on while the saver waits.
func (d disk) dawdle(what string, inThousand int) {
	if r := d.run; r.inject(what, inThousand) {
		for range pick(r, []int{1, 1, 1, 2, 2, 4, 12}) {
			r.advance()
		}
	}
	if d.node != nil {
		d.node.hesitate()
	}
}

// write runs one transaction, which may be slow, fail, seem to fail, or be the server's last.
func (d disk) write(transact func() error) error {
	r := d.run
	r.listen()
	d.dawdle("slow commits", r.odds.slow)
	r.boundary("crashes before a commit")
	if d.node != nil && d.node.cutOff() || r.inject("failed commits", r.odds.fail) {
		return errInjected
	}
	if err := transact(); err != nil {
		if errors.Is(err, world.ErrSuperseded) {
			r.counts["commits fenced off"]++
		}
		return err
	}
	r.counts["commits"]++
	r.fail(r.books.balance())
	r.boundary("crashes after a commit")
	d.dawdle("slow commits", r.odds.slow/2)
	if r.inject("commits that only seemed to fail", r.odds.fail) {
		return errInjected
	}
	return nil
}

// loaded may spoil an answer, or hold it back until it is stale.
func loaded[T any](d disk, answer T, err error) (T, error) {
	d.dawdle("slow loads", d.run.odds.slow/4)
	if d.run.inject("failed loads", d.run.odds.fail/2) {
		return *new(T), errInjected
	}
	return answer, err
}

func (d disk) Commit(ctx context.Context, ticks []*sim.Changes) error {
	return d.write(func() error {
		err := d.Store.Commit(ctx, ticks)
		if err == nil {
			d.run.fail(d.run.books.commit(ticks, d.run.counts))
		}
		return err
	})
}

func (d disk) Retire(ctx context.Context, zone string, epoch uint64) error {
	return d.write(func() error {
		// A cluster's reload raises every epoch, and not by way of this disk.
		var fenced bool
		err := d.run.save.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM zones WHERE name = $1 AND epoch > $2)`, zone, int64(epoch)).Scan(&fenced)
		if err == nil {
			err = d.Store.Retire(ctx, zone, epoch)
		}
		if err == nil && !fenced {
			d.run.books.retire(zone, epoch, d.run.counts)
		}
		return err
	})
}

func (d disk) Claim(ctx context.Context, zone string) (lease world.Lease, err error) {
	claim := func() error {
		if lease, err = d.Store.Claim(ctx, zone); err != nil {
			return err
		}
		if lease.Head.Tick == 0 {
			lease.Head.Dice = d.run.dice.Uint64() // the store's own are truly random
		}
		d.run.books.zones[zone] = progress{lease.Epoch, lease.Head.Tick}
		return nil
	}
	err = d.write(claim)
	return lease, err
}

func (d disk) LoadChunk(ctx context.Context, zone string, request sim.ChunkRequest) (sim.LoadedChunk, error) {
	chunk, err := d.Store.LoadChunk(ctx, zone, request)
	return loaded(d, chunk, err)
}

func (d disk) FindCharacter(ctx context.Context, id sim.ID) (sim.FoundCharacter, error) {
	found, err := d.Store.FindCharacter(ctx, id)
	return loaded(d, found, err)
}

func (d disk) Post(ctx context.Context, character sim.ID) ([]sim.Message, error) {
	letters, err := d.Store.Post(ctx, character)
	return loaded(d, letters, err)
}
