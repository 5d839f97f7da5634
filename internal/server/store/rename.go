//go:build !js

package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/sim"
)

// renameBatch is how many rows a rename holds in memory.
const renameBatch = 512

const renameLook = `UPDATE characters SET look = $2 WHERE look = $1`

// Rename gives all that was saved under an earlier name its present one, in one
// transaction. No zone may be running. It reads the whole save, unless the last call had the same names.
func (s *Store) Rename(ctx context.Context, names content.Renames) error {
	if names.Equal(s.renamed) {
		return nil
	}
	err := s.db.InTurn(ctx, func(tx *sql.Tx) error {
		w := newWriter(ctx, tx)
		for _, old := range slices.Concat(slices.Sorted(maps.Keys(names.Protos)), slices.Sorted(maps.Keys(names.Skills)), slices.Sorted(maps.Keys(names.Tiles))) {
			w.mentioning("entities", old, func(row savedRow) { w.renameEntity(row, names) })
			w.mentioning("inbox", old, func(row savedRow) { w.renameMessage(row, names) })
		}
		for _, old := range slices.Sorted(maps.Keys(names.Protos)) {
			w.exec(`INSERT INTO ledger (zone, proto, made, destroyed) SELECT zone, $2, made, destroyed FROM ledger WHERE proto = $1
				ON CONFLICT (zone, proto) DO UPDATE SET made = ledger.made + excluded.made, destroyed = ledger.destroyed + excluded.destroyed`,
				old, names.Protos[old])
			w.exec(`DELETE FROM ledger WHERE proto = $1`, old)
			w.exec(renameLook, old, names.Protos[old])
		}
		return w.err
	})
	for old, name := range names.Protos {
		if login := s.db.Login(); err == nil && login != s.db {
			_, err = login.Write.ExecContext(ctx, renameLook, old, name)
		}
	}
	if err != nil {
		return fmt.Errorf("carry renamed things over: %w", err)
	}
	s.renamed = names
	return nil
}

type savedRow struct {
	id   sim.ID
	zone string
	data []byte
}

// mentioning calls f for the rows of a table whose JSON may hold a name.
func (w *writer) mentioning(table, name string, f func(savedRow)) {
	pattern := "%" + encode(w, &name) + "%"
	for after, more := sim.ID(0), true; more && w.err == nil; {
		var batch []savedRow
		w.err = each(w.ctx, w.tx, func(rows *sql.Rows) error {
			var row savedRow
			err := rows.Scan(&row.id, &row.zone, &row.data)
			batch, after = append(batch, row), row.id
			return err
		}, `SELECT id, zone, data FROM `+table+` WHERE id > $1 AND data LIKE $2 ORDER BY id LIMIT $3`, int64(after), pattern, renameBatch)
		for _, row := range batch {
			f(row)
		}
		more = len(batch) == renameBatch
	}
}

func (w *writer) renameEntity(row savedRow, names content.Renames) {
	var r sim.Record
	if json.Unmarshal(row.data, &r) != nil {
		return // the audit reports it
	}
	was := r.Proto
	if !r.Rename(names) {
		return
	}
	if r.Origin != nil && r.Proto != was {
		// If the game ran without the old name, the placement may have a new row. The old one then stays inert.
		if id := r.PlacementID(row.zone); w.exec(`UPDATE entities SET id = $2 WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM entities WHERE id = $2)`, int64(row.id), int64(id)) == 1 {
			r.ID = id
		} else {
			r.Proto = was
		}
	}
	w.exec(`UPDATE entities SET data = $2 WHERE id = $1`, int64(r.ID), encode(w, &r))
}

func (w *writer) renameMessage(row savedRow, names content.Renames) {
	var m sim.Message
	if json.Unmarshal(row.data, &m) != nil {
		return
	}
	for _, r := range m.Carried() {
		r.Rename(names)
	}
	w.exec(`UPDATE inbox SET data = $2 WHERE id = $1`, int64(row.id), encode(w, &m))
}
