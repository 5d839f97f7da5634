//go:build !js

package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/sim"
)

// Balance checks that every entity is in exactly one place, and that for each kind
// of item what exists is what was made less what was destroyed.
func (s *Store) Balance(ctx context.Context) error {
	b := books{seen: map[sim.ID]bool{}, surplus: map[string]int64{}}
	err := db.Transact(ctx, s.db.Read, func(tx *sql.Tx) error {
		rows, err := tx.QueryContext(ctx, `SELECT data, '', 0 FROM entities
			UNION ALL SELECT json_extract(data, '$.traveller'), '', 0 FROM inbox WHERE traveller IS NOT NULL
			UNION ALL SELECT stack.value, '', 0 FROM inbox, json_each(inbox.data, '$.letter.stacks') AS stack
			UNION ALL SELECT NULL, proto, made - destroyed FROM ledger`)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			if err := b.add(rows); err != nil {
				return err
			}
		}
		return rows.Err()
	})
	for _, proto := range slices.Sorted(maps.Keys(b.surplus)) {
		if n := b.surplus[proto]; n != 0 && err == nil {
			b.faults = append(b.faults, fmt.Errorf("%s: %+d against the ledger", proto, n))
		}
	}
	return errors.Join(append(b.faults, err)...)
}

type books struct {
	seen    map[sim.ID]bool
	surplus map[string]int64
	faults  []error
}

func (b *books) add(rows *sql.Rows) error {
	var data []byte
	var proto string
	var expected int64
	if err := rows.Scan(&data, &proto, &expected); err != nil || data == nil {
		b.surplus[proto] -= expected
		return err
	}
	var r sim.Record
	if err := json.Unmarshal(data, &r); err != nil {
		return err
	}
	b.count(r)
	return nil
}

func (b *books) count(r sim.Record) {
	if b.seen[r.ID] {
		b.faults = append(b.faults, fmt.Errorf("%s %d is in two places", r.Proto, r.ID))
	}
	b.seen[r.ID] = true
	b.surplus[r.Proto] += r.Count
	for _, held := range r.Holds {
		b.count(held)
	}
}
