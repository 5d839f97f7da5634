//go:build !js

package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	// HistoryAge and historyLines bound the history of items.
	HistoryAge   = 30 * 24 * time.Hour
	historyLines = 5_000_000
	// forgetBatch is how many old lines one transaction deletes, so that no commit waits long behind it.
	forgetBatch = 1000
	// MaxListed is the most lines of one item's history, or stacks of one kind, that are returned.
	MaxListed = 1000
)

// A Line is one event in an item's history.
type Line struct {
	sim.Trace
	At time.Time
	// Zone and Where replace the trace's Cell.
	Zone, Where string
	number      int64
}

func (w *writer) remember(zone string, t *sim.Trace) {
	w.exec(`INSERT INTO history (at, zone, fate, item, other, proto, count, holder, held_by, cell, cause, actor, acted_by)
		VALUES ($1, $2, $3, $4, nullif(CAST($5 AS BIGINT), 0), $6, $7, $8, $9, $10, $11, $12, $13)`,
		time.Now().Unix(), zone, string(t.Fate), int64(t.Item), int64(t.Other), t.Proto, t.Count,
		int64(t.Holder.ID), t.Holder.Title, t.Cell.String(), t.Cause, int64(t.By.ID), t.By.Title)
}

// Forget deletes the history that is past its bounds at a moment.
func (s *Store) Forget(ctx context.Context, now time.Time) error {
	for {
		result, err := s.db.Write.ExecContext(ctx, `DELETE FROM history WHERE line < (SELECT min(line) FROM history) + $1
			AND (at < $2 OR line <= (SELECT max(line) FROM history) - $3)`, forgetBatch, now.Add(-HistoryAge).Unix(), historyLines)
		if err != nil {
			return err
		}
		if n, err := result.RowsAffected(); n == 0 {
			return err
		}
	}
}

// History returns the latest of what happened to a stack, oldest first. That of
// one which was split off begins with the history of the stack that it came from.
func (s *Store) History(ctx context.Context, item sim.ID) (lines []Line, _ error) {
	err := db.Transact(ctx, s.db.Read, func(tx *sql.Tx) error {
		for before := int64(math.MaxInt64); item != 0 && len(lines) < MaxListed; {
			var parent sim.ID
			err := each(ctx, tx, func(rows *sql.Rows) error {
				var l Line
				var at int64
				err := rows.Scan(&l.number, &at, &l.Zone, &l.Fate, &l.Item, &l.Other, &l.Proto, &l.Count,
					&l.Holder.ID, &l.Holder.Title, &l.Where, &l.Cause, &l.By.ID, &l.By.Title)
				if l.At = time.Unix(at, 0); l.Fate == sim.Split && l.Item == item {
					parent, before = l.Other, l.number
				}
				lines = append(lines, l)
				return err
			}, `SELECT line, at, zone, fate, item, coalesce(other, 0), proto, count, holder, held_by, cell, cause, actor, acted_by
				FROM history WHERE (item = $1 OR other = $1) AND line < $2 ORDER BY line DESC LIMIT $3`, int64(item), before, MaxListed-len(lines))
			if item = parent; err != nil {
				return err
			}
		}
		return nil
	})
	slices.Reverse(lines)
	return lines, err
}

// A Stack is an item, and what stands in a zone with it. On the ground, or in a letter, it has no holder.
type Stack struct {
	ID     sim.ID
	Count  int64
	Holder sim.Party
	// Zone is empty for one that is on its way.
	Zone string
}

// Stacks returns the first of the saved stacks of one kind.
func (s *Store) Stacks(ctx context.Context, proto string) (stacks []Stack, _ error) {
	var search func(r, root *sim.Record, zone string)
	search = func(r, root *sim.Record, zone string) {
		if r.Proto == proto && r.Count > 0 && len(stacks) < MaxListed {
			found := Stack{ID: r.ID, Count: r.Count, Zone: zone}
			if r != root {
				found.Holder = sim.Party{ID: root.ID, Title: root.Title}
				if root.Title == "" {
					found.Holder.Title = root.Proto
				}
			}
			stacks = append(stacks, found)
		}
		for i := range r.Holds {
			search(&r.Holds[i], root, zone)
		}
	}
	mentions := s.either(`instr`, `strpos`) + `(data, $1) > 0`
	err := each(ctx, s.db.Read, func(rows *sql.Rows) error {
		var zone string
		var data sql.RawBytes
		err := rows.Scan(&zone, &data)
		var r sim.Record
		var m sim.Message
		// The audit reports rows that cannot be read.
		if zone != "" && json.Unmarshal(data, &r) == nil {
			search(&r, &r, zone)
		} else if json.Unmarshal(data, &m) == nil {
			for _, r := range m.Carried() {
				search(r, r, "")
			}
		}
		return err
	}, `SELECT zone, data FROM entities WHERE `+mentions+` UNION ALL SELECT '', data FROM inbox WHERE `+mentions, proto)
	return stacks, err
}
