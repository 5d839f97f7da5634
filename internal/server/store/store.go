//go:build !js

// Package store keeps zones in the database: their entities, their inboxes and
// the count of items made and destroyed. A commit is whole ticks or nothing.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// A Store implements [world.Store] on an open save.
type Store struct {
	db *db.DB
	// renamed is what Rename last carried over.
	renamed content.Renames
}

// New returns the store of a save.
func New(d *db.DB) *Store { return &Store{db: d} }

// Claim takes a zone over, making it if it is new. Commits of its earlier owner fail from now on.
func (s *Store) Claim(ctx context.Context, zone string) (lease world.Lease, err error) {
	const again = `UPDATE zones SET epoch = epoch + 1 WHERE name = $1 RETURNING number, epoch, head`
	var head []byte
	read := func(row *sql.Row) error { return row.Scan(&lease.Number, &lease.Epoch, &head) }
	if err = read(s.db.Write.QueryRowContext(ctx, again, zone)); errors.Is(err, sql.ErrNoRows) {
		err = s.db.InTurn(ctx, func(tx *sql.Tx) error {
			if err := addZone(ctx, tx, zone); err != nil {
				return err
			}
			return read(tx.QueryRowContext(ctx, again, zone))
		})
	}
	if err == nil {
		err = json.Unmarshal(head, &lease.Head)
	}
	if err != nil {
		return lease, fmt.Errorf("claim the zone %q: %w", zone, err)
	}
	return lease, nil
}

// addZone gives a zone a row if it has none. Ids have few bits for its number, so none is left unused.
func addZone(ctx context.Context, tx *sql.Tx, zone string) error {
	var seed [8]byte
	rand.Read(seed[:])
	w := newWriter(ctx, tx)
	if _, private := sim.MapName(zone); private {
		w.exec(`UPDATE zones SET name = $1 WHERE NOT EXISTS (SELECT 1 FROM zones WHERE name = $1)
			AND number = (SELECT min(number) FROM zones WHERE name LIKE '@free/%')`, zone)
	}
	w.exec(`INSERT INTO zones (number, name, epoch, tick, head) VALUES ((SELECT coalesce(max(number), 0) + 1 FROM zones), $1, 0, 0, $2)
		ON CONFLICT (name) DO NOTHING`, zone, encode(w, &sim.Head{Dice: binary.BigEndian.Uint64(seed[:])}))
	return w.err
}

// either returns the words of a statement for this save, where the two kinds have none in common.
func (s *Store) either(sqlite, postgres string) string {
	if s.db.Postgres() {
		return postgres
	}
	return sqlite
}

// Inbox returns every message to a zone that has not been consumed, each sender's in order.
func (s *Store) Inbox(ctx context.Context) ([]sim.Message, error) {
	return query[sim.Message](ctx, s.db.Read, `SELECT id, data FROM inbox WHERE addressee IS NULL ORDER BY id`)
}

// Post returns the first of the letters that wait for a character, each sender's in order.
func (s *Store) Post(ctx context.Context, character sim.ID) ([]sim.Message, error) {
	return query[sim.Message](ctx, s.db.Read, `SELECT id, data FROM inbox WHERE addressee = $1 ORDER BY id LIMIT $2`, int64(character), sim.PostBatch)
}

// LoadChunk answers a zone's request for a chunk.
func (s *Store) LoadChunk(ctx context.Context, zone string, request sim.ChunkRequest) (sim.LoadedChunk, error) {
	ids, err := json.Marshal(append([]sim.ID{}, request.IDs...))
	if err != nil {
		return sim.LoadedChunk{}, err
	}
	records, err := query[sim.Record](ctx, s.db.Read, `SELECT id, data FROM entities WHERE zone = $1 AND chunk = $2
		UNION SELECT id, data FROM entities WHERE id `+
		s.either(`IN (SELECT value FROM json_each($3))`, `= ANY (ARRAY(SELECT json_array_elements_text($3)::BIGINT))`)+` ORDER BY id`,
		zone, chunkKey(request.Chunk), string(ids))
	return sim.LoadedChunk{Chunk: request.Chunk, Records: records}, err
}

// FindCharacter says where a character is. It is never both in a zone and on its way.
func (s *Store) FindCharacter(ctx context.Context, id sim.ID) (sim.FoundCharacter, error) {
	found := sim.FoundCharacter{ID: id}
	var data []byte
	err := s.db.Read.QueryRowContext(ctx, `SELECT zone, data, FALSE FROM entities WHERE id = $1
		UNION ALL SELECT zone, NULL, FALSE FROM inbox WHERE traveller = $1
		UNION ALL SELECT '', NULL, TRUE FROM retired WHERE id = $1`, int64(id)).Scan(&found.Zone, &data, &found.Retired)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return found, nil
	case err != nil || data == nil:
		return found, err
	}
	if err := json.Unmarshal(data, &found.Record); err != nil || found.Record == nil || id.IsCharacter() && found.Record.Player == nil {
		return found, world.DamageError{ID: id}
	}
	return found, nil
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// each calls read for every row of a query.
func each(ctx context.Context, pool querier, read func(*sql.Rows) error, text string, args ...any) error {
	rows, err := pool.QueryContext(ctx, text, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := read(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// query decodes rows of an id and JSON. It returns those that it can, and the
// error of the last that it cannot.
func query[T any](ctx context.Context, pool querier, text string, args ...any) ([]T, error) {
	var all []T
	var damage error
	err := each(ctx, pool, func(rows *sql.Rows) error {
		var id sim.ID
		var data sql.RawBytes
		var v T
		if err := rows.Scan(&id, &data); err != nil {
			return err
		}
		if json.Unmarshal(data, &v) != nil {
			damage = world.DamageError{ID: id}
		} else {
			all = append(all, v)
		}
		return nil
	}, text, args...)
	if err != nil {
		return nil, err
	}
	return all, damage
}

// chunkKey packs a chunk into one column: 8 bits of floor, then 24 each of y and x.
func chunkKey(k grid.Chunk) int64 {
	const mask = 1<<24 - 1
	return int64(uint8(k.Z))<<48 | int64(k.Y&mask)<<24 | int64(k.X&mask)
}
