//go:build !js

package store

import (
	"errors"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/db/dbtest"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

func open(t *testing.T) *Store { return openAt(t, dbtest.Save(t), "a") }

func openAt(t testing.TB, save string, zones ...string) *Store {
	d, err := db.Open(t.Context(), save)
	ok(t, err)
	t.Cleanup(func() { d.Close() })
	s := New(d)
	for _, zone := range zones {
		_, err = s.Claim(t.Context(), zone)
		ok(t, err)
	}
	return s
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// drop is a tick that makes five coins on a cell.
func drop(tick uint64, id sim.ID, cell sim.Spot) *sim.Changes {
	return &sim.Changes{
		Zone: "a", Epoch: 1, Head: sim.Head{Tick: tick},
		Put: []sim.Record{{ID: id, Proto: "coin", Count: 5, Cell: cell}}, Tallies: []sim.Tally{{Proto: "coin", Count: 5}},
	}
}

func TestACommitCanBeTriedAgainButNotByAnEarlierOwner(t *testing.T) {
	s, ctx := open(t), t.Context()
	ticks := []*sim.Changes{drop(1, 10, sim.Spot{}), drop(2, 11, sim.Spot{})}
	ok(t, s.Commit(ctx, ticks[:1]))
	ok(t, s.Commit(ctx, ticks))
	ok(t, s.Balance(ctx))

	lease, err := s.Claim(ctx, "a")
	if err != nil || lease.Epoch != 2 || lease.Head.Tick != 2 {
		t.Fatalf("the second lease is %+v, %v", lease, err)
	}
	current := drop(3, 12, sim.Spot{})
	current.Epoch = 2
	if err := s.Commit(ctx, []*sim.Changes{current, drop(4, 13, sim.Spot{})}); !errors.Is(err, world.ErrSuperseded) {
		t.Fatalf("an earlier owner's commit gave %v", err)
	}
	if loaded, err := s.LoadChunk(ctx, "a", sim.ChunkRequest{}); err != nil || len(loaded.Records) != 2 {
		t.Errorf("after a refused commit the chunk holds %+v, %v", loaded, err)
	}
}

func TestChunksDoNotShareRows(t *testing.T) {
	s := open(t)
	const far = grid.MaxCoord - 1
	cells := []sim.Spot{{0, 0, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {far, far, 64}, {-far, -far, -64}}
	for i, cell := range cells {
		ok(t, s.Commit(t.Context(), []*sim.Changes{drop(uint64(i+1), sim.ID(i+1), cell)}))
	}
	for i, cell := range cells {
		loaded, err := s.LoadChunk(t.Context(), "a", sim.ChunkRequest{Chunk: cell.Cell().Chunk()})
		if err != nil || len(loaded.Records) != 1 || loaded.Records[0].ID != sim.ID(i+1) {
			t.Errorf("the chunk of %v holds %+v, %v", cell, loaded.Records, err)
		}
	}
}

func TestBalanceFindsADoubledItem(t *testing.T) {
	s, tick := open(t), drop(1, 10, sim.Spot{})
	tick.Put = append(tick.Put, sim.Record{ID: 1, Proto: "hero", Player: &sim.PlayerRecord{}, Holds: tick.Put})
	ok(t, s.Commit(t.Context(), []*sim.Changes{tick}))
	err := s.Balance(t.Context())
	if err == nil || !strings.Contains(err.Error(), "coin 10 is in two places") || !strings.Contains(err.Error(), "coin: +5") {
		t.Errorf("the books' error is %v", err)
	}
}

func TestADamagedRowSparesItsNeighbours(t *testing.T) {
	s, ctx := open(t), t.Context()
	ok(t, s.Commit(ctx, []*sim.Changes{drop(1, 10, sim.Spot{}), drop(2, 11, sim.Spot{})}))
	_, err := s.db.Write.Exec(`UPDATE entities SET data = '{"id' WHERE id = 10`)
	ok(t, err)
	if loaded, err := s.LoadChunk(ctx, "a", sim.ChunkRequest{}); len(loaded.Records) != 1 || !errors.Is(err, world.DamageError{ID: 10}) {
		t.Errorf("the chunk holds %+v, %v", loaded.Records, err)
	}
	if _, err := s.FindCharacter(ctx, 10); !errors.Is(err, world.DamageError{ID: 10}) {
		t.Errorf("finding it as a character gave %v", err)
	}
}
