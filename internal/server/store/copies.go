//go:build !js

package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// Copies returns the private copies that have not ended.
func (s *Store) Copies(ctx context.Context) ([]string, error) {
	var names []string
	err := each(ctx, s.db.Read, func(rows *sql.Rows) error {
		var name string
		err := rows.Scan(&name)
		names = append(names, name)
		return err
	}, `SELECT name FROM zones WHERE name LIKE '_%@%' ORDER BY name`)
	if err != nil {
		return nil, err
	}
	return names, nil
}

// Retire destroys all that a private copy has saved, apart from characters, and frees
// its number. It does nothing if the copy has been retired or claimed since.
func (s *Store) Retire(ctx context.Context, zone string, epoch uint64) error {
	return db.Transact(ctx, s.db.Write, func(tx *sql.Tx) error {
		var head sim.Head
		var data []byte
		// Writing the row keeps other nodes from claiming it meanwhile.
		switch err := tx.QueryRowContext(ctx, `UPDATE zones SET tick = tick WHERE name = $1 AND epoch = $2 RETURNING head`, zone, int64(epoch)).Scan(&data); {
		case errors.Is(err, sql.ErrNoRows):
			return nil
		case err != nil:
			return err
		}
		if err := json.Unmarshal(data, &head); err != nil {
			return err
		}
		records, err := query[sim.Record](ctx, tx, `SELECT id, data FROM entities WHERE zone = $1`, zone)
		if err != nil && !errors.As(err, new(world.DamageError)) {
			return err
		}
		c := &sim.Changes{Zone: zone}
		for _, r := range records {
			if r.Player == nil {
				c.Delete, c.Tallies = append(c.Delete, r.ID), r.AppendLosses(c.Tallies)
			}
		}
		// All who write the ledger take its rows in one order, so none waits for another in a ring.
		slices.SortFunc(c.Tallies, func(a, b sim.Tally) int { return cmp.Compare(a.Proto, b.Proto) })
		w := newWriter(ctx, tx)
		w.apply(c)
		head.Vars, head.Timers, head.Components = nil, nil, nil
		w.exec(`UPDATE zones SET name = '@free/' || number, head = $2 WHERE name = $1`, zone, encode(w, &head))
		return w.err
	})
}
