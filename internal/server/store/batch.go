//go:build !js

package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// commitTimeout ends the wait for a PostgreSQL that has stopped answering. The saver then tries again.
const commitTimeout = time.Minute

// commitStatement is a whole commit. Being one statement, it takes one round trip, and a node that freezes
// holds no lock. It locks the zones first, and writes only if each has the epoch given and none of the ticks.
// It returns the zones as they were. Each row may be named once, so a [batch] holds what the ticks come to.
const commitStatement = `WITH
	wanted AS (SELECT * FROM unnest($1::TEXT[], $2::BIGINT[], $3::BIGINT[], $4::BIGINT[], $5::TEXT[]) AS w (name, epoch, first, last, head)),
	locked AS MATERIALIZED (SELECT name, epoch, tick FROM zones WHERE name = ANY ($1) ORDER BY name FOR UPDATE),
	fence AS MATERIALIZED (SELECT count(*) = cardinality($1) AS open FROM locked JOIN wanted USING (name, epoch) WHERE tick < first),
	advanced AS (UPDATE zones SET tick = w.last, head = w.head FROM wanted w
		WHERE zones.name = ANY ($1) AND zones.name = w.name AND (TABLE fence)),
	put AS (INSERT INTO entities (id, zone, chunk, data)
		SELECT * FROM unnest($6::BIGINT[], $7::TEXT[], $8::BIGINT[], $9::TEXT[]) WHERE (TABLE fence)
		ON CONFLICT (id) DO UPDATE SET zone = excluded.zone, chunk = excluded.chunk, data = excluded.data),
	deleted AS (DELETE FROM entities WHERE id = ANY ($10::BIGINT[]) AND (TABLE fence)),
	ended AS (INSERT INTO retired (id) SELECT * FROM unnest($11::BIGINT[]) WHERE (TABLE fence)),
	dropped AS (DELETE FROM sessions WHERE character_id = ANY ($11) AND (TABLE fence)),
	consumed AS (DELETE FROM inbox WHERE id = ANY ($12::BIGINT[]) AND (TABLE fence) RETURNING id),
	-- Counting what was consumed makes that go first, for a traveller who arrives and leaves again.
	sent AS (INSERT INTO inbox (id, zone, traveller, addressee, data)
		SELECT * FROM unnest($13::BIGINT[], $14::TEXT[], $15::BIGINT[], $16::BIGINT[], $17::TEXT[])
		WHERE (TABLE fence) AND (SELECT count(*) FROM consumed) >= 0),
	remembered AS (INSERT INTO history (at, zone, fate, item, other, proto, count, holder, held_by, cell, cause, actor, acted_by)
		SELECT $18::BIGINT, * FROM unnest($19::TEXT[], $20::TEXT[], $21::BIGINT[], $22::BIGINT[], $23::TEXT[], $24::BIGINT[],
			$25::BIGINT[], $26::TEXT[], $27::TEXT[], $28::TEXT[], $29::BIGINT[], $30::TEXT[]) WHERE (TABLE fence)),
	counted AS (INSERT INTO ledger (zone, proto, made, destroyed)
		SELECT * FROM unnest($31::TEXT[], $32::TEXT[], $33::BIGINT[], $34::BIGINT[]) WHERE (TABLE fence)
		ON CONFLICT (zone, proto) DO UPDATE SET made = ledger.made + excluded.made, destroyed = ledger.destroyed + excluded.destroyed),
	logged AS (INSERT INTO logs (at, log, actor, name, other, via, zone, text, words)
		SELECT $18, * FROM unnest($35::TEXT[], $36::BIGINT[], $37::TEXT[], $38::BIGINT[], $39::TEXT[], $40::TEXT[], $41::TEXT[], $42::TEXT[])
		WHERE (TABLE fence))
	SELECT name, epoch, tick, (TABLE fence) FROM locked`

// commitAtOnce is [Store.Commit] for PostgreSQL.
func (s *Store) commitAtOnce(ctx context.Context, ticks []*sim.Changes) error {
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	type position struct{ epoch, tick uint64 }
	for len(ticks) > 0 {
		b := batch{
			zones: map[string]span{}, entities: map[sim.ID]placed{}, sent: map[sim.ID]*sim.Message{}, ledger: map[account]Total{},
		}
		for _, c := range ticks {
			b.add(c)
		}
		args := b.arguments()
		if b.err != nil {
			return b.err
		}
		saved, done := map[string]position{}, false
		err := each(ctx, s.db.Write, func(rows *sql.Rows) error {
			var name string
			var p position
			err := rows.Scan(&name, &p.epoch, &p.tick, &done)
			saved[name] = p
			return err
		}, commitStatement, args...)
		if err != nil || done {
			return err
		}
		var unsaved []*sim.Changes
		for _, c := range ticks {
			if p, found := saved[c.Zone]; !found || p.epoch != c.Epoch {
				return superseded(c.Zone)
			} else if c.Head.Tick > p.tick {
				unsaved = append(unsaved, c)
			}
		}
		ticks = unsaved
	}
	return nil
}

func superseded(zone string) error { return fmt.Errorf("zone %q: %w", zone, world.ErrSuperseded) }

// A batch is what some ticks come to.
type batch struct {
	zones map[string]span
	// entities has no record for one that is deleted.
	entities          map[sim.ID]placed
	sent              map[sim.ID]*sim.Message
	retired, consumed []int64
	traces            []traced
	lines             []LogLine
	ledger            map[account]Total
	err               error
}

type (
	span   struct{ first, last *sim.Changes }
	placed struct {
		*sim.Record
		zone string
	}
	traced struct {
		*sim.Trace
		zone string
	}
	account struct{ land, proto string }
)

func (b *batch) add(c *sim.Changes) {
	before, known := b.zones[c.Zone]
	switch {
	case known && before.last.Epoch != c.Epoch:
		b.err = superseded(c.Zone)
	case known && c.Head.Tick <= before.last.Head.Tick:
		return
	}
	b.zones[c.Zone] = span{cmp.Or(before.first, c), c}
	for i := range c.Put {
		b.entities[c.Put[i].ID] = placed{&c.Put[i], c.Zone}
	}
	for _, id := range c.Delete {
		b.entities[id] = placed{}
	}
	for _, id := range c.Retired {
		b.retired = append(b.retired, int64(id))
	}
	for _, id := range c.Consumed {
		delete(b.sent, id)
		b.consumed = append(b.consumed, int64(id))
	}
	for i := range c.Sent {
		if m := &c.Sent[i]; !m.Passing {
			b.sent[m.ID] = m
		}
	}
	for i := range c.Traces {
		b.traces = append(b.traces, traced{&c.Traces[i], c.Zone})
	}
	for _, n := range c.Notes {
		b.lines = append(b.lines, noted(c.Zone, n))
	}
	land, _ := sim.MapName(c.Zone)
	for _, tally := range c.Tallies {
		key := account{land, tally.Proto}
		t := b.ledger[key]
		b.ledger[key] = Total{Made: t.Made + max(tally.Count, 0), Destroyed: t.Destroyed + max(-tally.Count, 0)}
	}
}

// column returns one value of each row.
func column[R, V any](rows []R, value func(R) V) []V {
	values := make([]V, len(rows))
	for i, row := range rows {
		values[i] = value(row)
	}
	return values
}

func jsonOf[T any](b *batch, v *T) string {
	data, err := json.Marshal(v)
	b.err = cmp.Or(b.err, err)
	return db.Text(string(data))
}

// arguments returns those of [commitStatement].
func (b *batch) arguments() []any {
	var put []placed
	var deleted []int64
	for _, id := range slices.Sorted(maps.Keys(b.entities)) {
		if p := b.entities[id]; p.Record != nil {
			put = append(put, p)
		} else {
			deleted = append(deleted, int64(id))
		}
	}
	zones, sent := slices.Collect(maps.Values(b.zones)), slices.Collect(maps.Values(b.sent))
	// Copies of one map share the ledger's rows. Taken in one order, they cannot make nodes wait for each other in a ring.
	accounts := slices.SortedFunc(maps.Keys(b.ledger), func(a, b account) int {
		return cmp.Or(cmp.Compare(a.land, b.land), cmp.Compare(a.proto, b.proto))
	})
	return []any{
		column(zones, func(s span) string { return s.last.Zone }),
		column(zones, func(s span) int64 { return int64(s.last.Epoch) }),
		column(zones, func(s span) int64 { return int64(s.first.Head.Tick) }),
		column(zones, func(s span) int64 { return int64(s.last.Head.Tick) }),
		column(zones, func(s span) string { return jsonOf(b, &s.last.Head) }),

		column(put, func(p placed) int64 { return int64(p.ID) }),
		column(put, func(p placed) string { return p.zone }),
		column(put, func(p placed) sql.NullInt64 { return filing(p.Record) }),
		column(put, func(p placed) string { return jsonOf(b, p.Record) }),
		deleted, b.retired, b.consumed,

		column(sent, func(m *sim.Message) int64 { return int64(m.ID) }),
		column(sent, func(m *sim.Message) string { return db.Text(m.To) }),
		column(sent, func(m *sim.Message) sql.NullInt64 { traveller, _ := parties(m); return traveller }),
		column(sent, func(m *sim.Message) sql.NullInt64 { _, addressee := parties(m); return addressee }),
		column(sent, func(m *sim.Message) string { return jsonOf(b, m) }),

		time.Now().Unix(),
		column(b.traces, func(t traced) string { return t.zone }),
		column(b.traces, func(t traced) string { return string(t.Fate) }),
		column(b.traces, func(t traced) int64 { return int64(t.Item) }),
		column(b.traces, func(t traced) sql.NullInt64 { return sql.NullInt64{Int64: int64(t.Other), Valid: t.Other != 0} }),
		column(b.traces, func(t traced) string { return t.Proto }),
		column(b.traces, func(t traced) int64 { return t.Count }),
		column(b.traces, func(t traced) int64 { return int64(t.Holder.ID) }),
		column(b.traces, func(t traced) string { return db.Text(t.Holder.Title) }),
		column(b.traces, func(t traced) string { return t.Cell.String() }),
		column(b.traces, func(t traced) string { return db.Text(t.Cause) }),
		column(b.traces, func(t traced) int64 { return int64(t.By.ID) }),
		column(b.traces, func(t traced) string { return db.Text(t.By.Title) }),

		column(accounts, func(a account) string { return a.land }),
		column(accounts, func(a account) string { return a.proto }),
		column(accounts, func(a account) int64 { return b.ledger[a].Made }),
		column(accounts, func(a account) int64 { return b.ledger[a].Destroyed }),

		column(b.lines, func(l LogLine) string { return l.Log }),
		column(b.lines, func(l LogLine) int64 { return int64(l.Actor) }),
		column(b.lines, func(l LogLine) string { return db.Text(l.Name) }),
		column(b.lines, func(l LogLine) int64 { return int64(l.Other) }),
		column(b.lines, func(l LogLine) string { return l.Via }),
		column(b.lines, func(l LogLine) string { return l.Zone }),
		column(b.lines, func(l LogLine) string { return db.Text(l.Text) }),
		column(b.lines, func(l LogLine) string { return db.Text(l.words()) }),
	}
}
