//go:build !js

package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/sim"
)

// maxFaults is how many faults a report lists.
const maxFaults = 100

// A Report is what an audit found in one moment of a save.
type Report struct {
	// Totals has each kind of item, by name.
	Totals []Total
	// Characters counts those that have been played, and Messages what is on its way.
	Characters, Messages int
	// Faults lists the first of FaultCount.
	Faults     []string
	FaultCount int
}

// A Total is the books of one kind of item. They balance if Exist is Made less Destroyed.
type Total struct {
	Proto                  string
	Made, Destroyed, Exist int64
}

// Audit checks the books as [Store.Balance] does, and also the file itself, and
// that every character and letter belongs to somebody.
func (s *Store) Audit(ctx context.Context) (Report, error) { return s.audit(ctx, true) }

// Balance checks that every entity is in exactly one place where it can be found, and
// that for each kind of item what exists is what was made less what was destroyed.
func (s *Store) Balance(ctx context.Context) error {
	report, err := s.audit(ctx, false)
	for _, fault := range report.Faults {
		err = errors.Join(err, errors.New(fault))
	}
	return err
}

type books struct {
	Report
	// seen holds the row in which each entity was found.
	seen   map[sim.ID]sim.ID
	totals map[string]*Total
	// registered holds the characters that the lobby knows, or is nil if that is not checked.
	registered map[sim.ID]bool
}

func (s *Store) audit(ctx context.Context, whole bool) (Report, error) {
	b := books{seen: map[sim.ID]sim.ID{}, totals: map[string]*Total{}}
	type pass struct {
		query string
		read  func(*sql.Rows) error
	}
	const characters = `SELECT id, account IS NULL OR account IN (SELECT id FROM accounts) FROM characters ORDER BY id`
	passes := []pass{
		{`SELECT id, zone, chunk, data, zone IN (SELECT name FROM zones) FROM entities ORDER BY id`, b.entity},
		{`SELECT id, addressee, data FROM inbox ORDER BY id`, b.message},
		{`SELECT proto, made, destroyed FROM ledger`, b.ledger},
		{`SELECT name, head FROM zones ORDER BY name`, b.zone},
	}
	if whole {
		b.registered = map[sim.ID]bool{}
		passes = slices.Insert(passes, 0, pass{characters, b.character})
	}
	if whole && !s.db.Postgres() {
		passes = slices.Insert(passes, 0, pass{`PRAGMA integrity_check(10)`, b.file})
	}
	err := s.db.Moment(ctx, func(world, login *sql.Tx) error {
		for _, p := range passes {
			tx := world
			if p.query == characters {
				tx = login
			}
			if err := each(ctx, tx, p.read, p.query); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return Report{}, err
	}
	for _, proto := range slices.Sorted(maps.Keys(b.totals)) {
		t := b.totals[proto]
		if b.Totals = append(b.Totals, *t); t.Exist != t.Made-t.Destroyed {
			b.fault("%s: %+d against the ledger", proto, t.Exist-(t.Made-t.Destroyed))
		}
	}
	return b.Report, nil
}

func (b *books) fault(format string, args ...any) {
	if b.FaultCount++; b.FaultCount <= maxFaults {
		b.Faults = append(b.Faults, fmt.Sprintf(format, args...))
	}
}

func (b *books) total(proto string) *Total {
	if b.totals[proto] == nil {
		b.totals[proto] = &Total{Proto: proto}
	}
	return b.totals[proto]
}

func (b *books) file(rows *sql.Rows) error {
	var verdict string
	err := rows.Scan(&verdict)
	if verdict != "ok" {
		b.fault("the file is damaged: %s", verdict)
	}
	return err
}

func (b *books) character(rows *sql.Rows) error {
	var id sim.ID
	var owned bool
	err := rows.Scan(&id, &owned)
	if b.registered[id] = true; !owned {
		b.fault("character %d belongs to an account that does not exist", id)
	}
	return err
}

func (b *books) zone(rows *sql.Rows) error {
	var name string
	var head []byte
	err := rows.Scan(&name, &head)
	if json.Unmarshal(head, new(sim.Head)) != nil {
		b.fault("the zone %q cannot be read", name)
	}
	return err
}

func (b *books) ledger(rows *sql.Rows) error {
	var row Total
	err := rows.Scan(&row.Proto, &row.Made, &row.Destroyed)
	t := b.total(row.Proto)
	t.Made, t.Destroyed = t.Made+row.Made, t.Destroyed+row.Destroyed
	return err
}

func (b *books) entity(rows *sql.Rows) error {
	var id sim.ID
	var zone string
	var filed sql.NullInt64
	var data sql.RawBytes
	var zoneExists bool
	if err := rows.Scan(&id, &zone, &filed, &data, &zoneExists); err != nil {
		return err
	}
	var r sim.Record
	if json.Unmarshal(data, &r) != nil || r.ID != id {
		b.fault("row %d cannot be read", id)
		return nil //nolint:nilerr // it is a finding
	}
	// A character whose zone is gone comes to the starting zone.
	if !zoneExists && r.Player == nil {
		b.fault("%s %d is in the zone %q, which the save does not have", r.Proto, id, zone)
	}
	if chunk, standing := r.Chunk(); standing != filed.Valid || standing && filed.Int64 != chunkKey(chunk) {
		b.fault("%s %d is not filed under the cell on which it stands, so it would never load", r.Proto, id)
	}
	b.count(&r, id)
	return nil
}

func (b *books) message(rows *sql.Rows) error {
	var id sim.ID
	var addressee sql.Null[sim.ID]
	var data sql.RawBytes
	if err := rows.Scan(&id, &addressee, &data); err != nil {
		return err
	}
	b.Messages++
	var m sim.Message
	if json.Unmarshal(data, &m) != nil || m.ID != id {
		b.fault("message %d cannot be read", id)
		return nil //nolint:nilerr // it is a finding
	}
	if addressee.Valid && b.registered != nil && !b.registered[addressee.V] {
		b.fault("letter %d is to character %d, who does not exist", id, addressee.V)
	}
	for _, r := range m.Carried() {
		b.count(r, id)
	}
	return nil
}

func (b *books) count(r *sim.Record, row sim.ID) {
	if first, twice := b.seen[r.ID]; twice {
		b.fault("%s %d is in two places: rows %d and %d", cmp.Or(r.Proto, "ground"), r.ID, first, row)
	}
	b.seen[r.ID] = row
	if r.Player != nil {
		if b.Characters++; b.registered != nil && !b.registered[r.ID] {
			b.fault("character %d is in the world, but has no account", r.ID)
		}
	}
	if r.Count < 0 {
		b.fault("%s %d is a stack of %d", r.Proto, r.ID, r.Count)
	}
	if r.Count != 0 {
		b.total(r.Proto).Exist += r.Count
	}
	for i := range r.Holds {
		b.count(&r.Holds[i], row)
	}
}
