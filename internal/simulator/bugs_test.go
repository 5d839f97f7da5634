//go:build !js

package simulator

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// stormy has more faults than most seeds do, which only shortens the search.
var stormy = odds{crash: 10, fail: 20, slow: 30, reload: 40, cut: 60, relog: 10, travel: 20}

// Each bug is planted between the world and its disk, so the server has no switch for it.
func TestPlantedBugsAreCaught(t *testing.T) {
	t.Parallel()
	s := simulator(t)
	for name, bug := range map[string]struct {
		plant func(world.Store) world.Store
		says  string
	}{
		"telling before saving":             {func(s world.Store) world.Store { return &writeBehind{Store: s} }, "has not been saved"},
		"leaving, and then being sent":      {func(s world.Store) world.Store { return twoTransactions{s, false} }, "is nowhere"},
		"being sent, and then leaving":      {func(s world.Store) world.Store { return twoTransactions{s, true} }, "is in two places"},
		"a trade saved one side at a time":  {func(s world.Store) world.Store { return rowByRow{twoTransactions{Store: s}} }, "two places|the ledger says"},
		"a failed commit taken for saved":   {func(s world.Store) world.Store { return careless{s} }, "has not been saved"},
		"a login that reads an old copy":    {func(s world.Store) world.Store { return cached{s, map[sim.ID]sim.FoundCharacter{}} }, "is older than"},
		"a command's number left unsaved":   {func(s world.Store) world.Store { return unnumbered{s} }, "was carried out after"},
		"travellers forgotten at a restart": {func(s world.Store) world.Store { return noInbox{s} }, "is not in the world"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(1000) {
				p := plan{seed: seed, steps: 60, between: bug.plant, fixed: &stormy}
				err := s.play(t, p).Err
				if err == nil || !slices.ContainsFunc(strings.Split(bug.says, "|"), func(s string) bool { return strings.Contains(err.Error(), s) }) {
					continue
				}
				t.Log(err)
				if again := s.play(t, p).Err; again == nil || again.Error() != err.Error() {
					t.Errorf("the same seed then gave %v", again)
				}
				if p.between = nil; s.play(t, p).Err != nil {
					t.Error("the seed fails without the bug too")
				}
				return
			}
			t.Errorf("no seed failed with %q", bug.says)
		})
	}
}

// writeBehind reports a commit as done, and does it with the next, or before a load.
type writeBehind struct {
	world.Store
	waiting []*sim.Changes
}

func (s *writeBehind) Commit(ctx context.Context, ticks []*sim.Changes) error {
	err := s.flush(ctx)
	if err == nil {
		s.waiting = ticks
	}
	return err
}

func (s *writeBehind) flush(ctx context.Context) error {
	err := s.Store.Commit(ctx, s.waiting)
	if err == nil {
		s.waiting = nil
	}
	return err
}

func (s *writeBehind) FindCharacter(ctx context.Context, id sim.ID) (sim.FoundCharacter, error) {
	if err := s.flush(ctx); err != nil {
		return sim.FoundCharacter{}, err
	}
	return s.Store.FindCharacter(ctx, id)
}

// twoTransactions saves a tick's travellers apart from the rest. In the save, each tick counts as two.
type twoTransactions struct {
	world.Store
	sendFirst bool
}

func (s twoTransactions) Claim(ctx context.Context, zone string) (world.Lease, error) {
	lease, err := s.Store.Claim(ctx, zone)
	lease.Head.Tick = (lease.Head.Tick + 1) / 2
	return lease, err
}

func (s twoTransactions) Commit(ctx context.Context, ticks []*sim.Changes) error {
	return s.split(ctx, ticks, func(first, second *sim.Changes) {
		if slices.ContainsFunc(first.Sent, func(m sim.Message) bool { return m.Traveller != nil }) {
			if first.Sent, second.Sent = nil, first.Sent; s.sendFirst {
				*first, *second = *second, *first
			}
		}
	})
}

func (s twoTransactions) split(ctx context.Context, ticks []*sim.Changes, share func(first, second *sim.Changes)) error {
	for _, c := range ticks {
		first, second := *c, sim.Changes{Zone: c.Zone, Epoch: c.Epoch, Head: c.Head}
		share(&first, &second)
		first.Head.Tick, second.Head.Tick = 2*c.Head.Tick-1, 2*c.Head.Tick
		for _, half := range []*sim.Changes{&first, &second} {
			if err := s.Store.Commit(ctx, []*sim.Changes{half}); err != nil {
				return err
			}
		}
	}
	return nil
}

// rowByRow saves the second of two characters in a transaction of its own.
type rowByRow struct{ twoTransactions }

func (s rowByRow) Commit(ctx context.Context, ticks []*sim.Changes) error {
	return s.split(ctx, ticks, func(first, second *sim.Changes) {
		if put := first.Put; len(put) == 2 && put[0].Player != nil && put[1].Player != nil && len(first.Tallies)+len(first.Consumed)+len(first.Delete) == 0 {
			first.Put, second.Put = put[:1], put[1:]
		}
	})
}

// careless ignores a commit's error.
type careless struct{ world.Store }

func (s careless) Commit(ctx context.Context, ticks []*sim.Changes) error {
	_ = s.Store.Commit(ctx, ticks)
	return nil
}

// cached answers for a character as it did before, while that stays in one zone.
type cached struct {
	world.Store
	seen map[sim.ID]sim.FoundCharacter
}

func (s cached) FindCharacter(ctx context.Context, id sim.ID) (sim.FoundCharacter, error) {
	found, err := s.Store.FindCharacter(ctx, id)
	if old := s.seen[id]; err == nil && old.Record != nil && found.Record != nil && old.Zone == found.Zone {
		return old, nil
	}
	s.seen[id] = found
	return found, err
}

// unnumbered forgets which of a player's commands was the last.
type unnumbered struct{ world.Store }

func (s unnumbered) FindCharacter(ctx context.Context, id sim.ID) (sim.FoundCharacter, error) {
	found, err := s.Store.FindCharacter(ctx, id)
	if found.Record != nil {
		found.Record.Player.Seq = 0
	}
	return found, err
}

// noInbox starts a world without the messages that were on their way.
type noInbox struct{ world.Store }

func (noInbox) Inbox(context.Context) ([]sim.Message, error) { return nil, nil }
