//go:build !js

package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/sim"
)

// Commit saves ticks of any zones in one transaction. Ticks that the save already
// has are skipped, so a commit whose outcome is unknown can be tried again.
func (s *Store) Commit(ctx context.Context, ticks []*sim.Changes) error {
	if s.db.Postgres() {
		return s.commitAtOnce(ctx, ticks)
	}
	err := db.Transact(ctx, s.db.Write, func(tx *sql.Tx) error {
		w := newWriter(ctx, tx)
		for _, c := range ticks {
			if w.advance(c) {
				w.apply(c)
			}
		}
		return w.err
	})
	if err != nil {
		return err
	}
	// The file may have gone while it was being written.
	return s.db.Check()
}

// Seed saves characters that no zone has yet, as part of the caller's transaction,
// and counts what they hold as made.
func Seed(ctx context.Context, tx *sql.Tx, zone string, characters []sim.Record) error {
	c := &sim.Changes{Zone: zone, Put: characters}
	for _, r := range characters {
		for _, item := range r.Holds {
			c.Tallies = append(c.Tallies, sim.Tally{Proto: item.Proto, Count: item.Count})
		}
	}
	w := newWriter(ctx, tx)
	w.apply(c)
	return w.err
}

// A writer runs one transaction's statements. After an error it does nothing.
type writer struct {
	ctx      context.Context
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
	err      error
}

func newWriter(ctx context.Context, tx *sql.Tx) *writer {
	return &writer{ctx: ctx, tx: tx, prepared: map[string]*sql.Stmt{}}
}

func (w *writer) exec(text string, args ...any) (rows int64) {
	if w.err == nil && w.prepared[text] == nil {
		w.prepared[text], w.err = w.tx.PrepareContext(w.ctx, text)
	}
	var result sql.Result
	if w.err == nil {
		// The transaction already ends with the context; watching it here too would cost a goroutine a row.
		result, w.err = w.prepared[text].Exec(args...)
	}
	if w.err == nil {
		rows, w.err = result.RowsAffected()
	}
	return rows
}

func encode[T any](w *writer, v *T) string {
	data, err := json.Marshal(v)
	if err != nil && w.err == nil {
		w.err = err
	}
	return string(data)
}

// advance moves a zone's row on to a tick, and reports whether it was behind.
func (w *writer) advance(c *sim.Changes) bool {
	if w.exec(`UPDATE zones SET tick = $3, head = $4 WHERE name = $1 AND epoch = $2 AND tick < $3`,
		c.Zone, int64(c.Epoch), int64(c.Head.Tick), encode(w, &c.Head)) == 1 {
		return true
	}
	var epoch uint64
	if w.err == nil {
		w.err = w.tx.QueryRowContext(w.ctx, `SELECT epoch FROM zones WHERE name = $1`, c.Zone).Scan(&epoch)
	}
	if w.err == nil && epoch != c.Epoch {
		w.err = superseded(c.Zone)
	}
	return false
}

// filing returns the chunk by which a row is found, if it stands in one.
func filing(r *sim.Record) sql.NullInt64 {
	chunk, standing := r.Chunk()
	return sql.NullInt64{Int64: chunkKey(chunk), Valid: standing}
}

// parties returns the columns by which a message is found.
func parties(m *sim.Message) (traveller, addressee sql.NullInt64) {
	switch {
	case m.Traveller != nil:
		traveller = sql.NullInt64{Int64: int64(m.Traveller.ID), Valid: true}
	case m.Letter != nil:
		addressee = sql.NullInt64{Int64: int64(m.Letter.Character), Valid: m.Letter.Character != 0}
	}
	return traveller, addressee
}

func (w *writer) apply(c *sim.Changes) {
	for i := range c.Put {
		r := &c.Put[i]
		w.exec(`INSERT INTO entities (id, zone, chunk, data) VALUES ($1, $2, $3, $4)
			ON CONFLICT (id) DO UPDATE SET zone = excluded.zone, chunk = excluded.chunk, data = excluded.data`,
			int64(r.ID), c.Zone, filing(r), encode(w, r))
	}
	for _, id := range c.Delete {
		w.exec(`DELETE FROM entities WHERE id = $1`, int64(id))
	}
	for _, id := range c.Retired {
		w.exec(`INSERT INTO retired (id) VALUES ($1)`, int64(id))
		w.exec(`DELETE FROM sessions WHERE character_id = $1`, int64(id))
	}
	for _, id := range c.Consumed {
		w.exec(`DELETE FROM inbox WHERE id = $1`, int64(id))
	}
	for i := range c.Sent {
		m := &c.Sent[i]
		if m.Passing {
			continue
		}
		traveller, addressee := parties(m)
		w.exec(`INSERT INTO inbox (id, zone, traveller, addressee, data) VALUES ($1, $2, $3, $4, $5)`,
			int64(m.ID), m.To, traveller, addressee, encode(w, m))
	}
	for i := range c.Traces {
		w.remember(c.Zone, &c.Traces[i])
	}
	for _, n := range c.Notes {
		w.exec(InsertLog, noted(c.Zone, n).Values()...)
	}
	land, _ := sim.MapName(c.Zone)
	for _, t := range c.Tallies {
		w.exec(`INSERT INTO ledger (zone, proto, made, destroyed) VALUES ($1, $2, $3, $4) ON CONFLICT (zone, proto)
			DO UPDATE SET made = ledger.made + excluded.made, destroyed = ledger.destroyed + excluded.destroyed`,
			land, t.Proto, max(t.Count, 0), max(-t.Count, 0))
	}
}
