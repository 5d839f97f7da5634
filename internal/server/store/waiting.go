//go:build !js

package store

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/sim"
)

// The nodes of a cluster ask what waits, since the news of a message may be lost.

// addresseeBatch is how many characters one query asks about.
const addresseeBatch = 128

// InboxOf is [Store.Inbox] for one zone.
func (s *Store) InboxOf(ctx context.Context, zone string) ([]sim.Message, error) {
	return query[sim.Message](ctx, s.db.Read, `SELECT id, data FROM inbox WHERE addressee IS NULL AND zone = $1 ORDER BY id`, zone)
}

// Awaited returns the zones for which messages wait.
func (s *Store) Awaited(ctx context.Context) ([]string, error) {
	return db.Rows(ctx, s.db.Read, db.Column[string], `SELECT DISTINCT zone FROM inbox WHERE addressee IS NULL ORDER BY zone`)
}

// Addressees returns those of the characters for whom letters wait.
func (s *Store) Addressees(ctx context.Context, characters []sim.ID) (found []sim.ID, _ error) {
	if s.db.Postgres() && len(characters) > 0 {
		// One question costs a node next to the same, however many play there.
		ids := make([]int64, len(characters))
		for i, id := range characters {
			ids[i] = int64(id)
		}
		return db.Rows(ctx, s.db.Read, db.Column[sim.ID], `SELECT DISTINCT addressee FROM inbox WHERE addressee = ANY($1) AND addressee IS NOT NULL ORDER BY addressee`, ids)
	}
	marks, args := make([]string, addresseeBatch), make([]any, addresseeBatch)
	for i := range marks {
		marks[i] = fmt.Sprintf("$%d", i+1)
	}
	text := `SELECT DISTINCT addressee FROM inbox WHERE addressee IN (` + strings.Join(marks, ",") + `) AND addressee IS NOT NULL ORDER BY addressee`
	for batch := range slices.Chunk(characters, addresseeBatch) {
		for i := range args {
			args[i] = int64(batch[i%len(batch)])
		}
		ids, err := db.Rows(ctx, s.db.Read, db.Column[sim.ID], text, args...)
		if err != nil {
			return nil, err
		}
		found = append(found, ids...)
	}
	return found, nil
}

// Fence ends the right of every running zone to commit.
func (s *Store) Fence(ctx context.Context) error {
	_, err := s.db.Write.ExecContext(ctx, `UPDATE zones SET epoch = epoch + 1`)
	return err
}
