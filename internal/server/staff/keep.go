//go:build !js

package staff

import (
	"context"
	"database/sql"
	"slices"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/store"
)

// begun is the outcome of an act that has not ended.
const begun = "begun"

// Keep writes lines to the logs, in one transaction. One that is there by name can only gain its outcome.
func (s *Service) Keep(ctx context.Context, lines []store.LogLine) error {
	var named []int64
	for _, l := range lines {
		if l.Log == string(ChatLog) {
			named = append(named, int64(l.Actor), int64(l.Other))
		}
	}
	names, err := s.namesOf(ctx, named)
	if err != nil || len(lines) == 0 {
		return err
	}
	return db.Transact(ctx, s.logs.Write, func(tx *sql.Tx) error {
		insert, err := tx.PrepareContext(ctx, `INSERT INTO logs (log, at, actor, name, other, via, zone, text, outcome, words, event)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, nullif($11, ''))
			ON CONFLICT (event) WHERE event IS NOT NULL DO UPDATE SET outcome = excluded.outcome WHERE logs.outcome = 'begun'`)
		if err != nil {
			return err
		}
		defer insert.Close()
		for _, l := range lines {
			if l.Log == string(ChatLog) && names[l.Actor] == deletedName {
				continue // it was on its way when its account was deleted
			} else if l.Log == string(ChatLog) && l.Other != 0 {
				l.Via += " to " + names[l.Other]
			}
			if _, err := insert.ExecContext(ctx, append(l.Values(), l.Event)...); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Service) namesOf(ctx context.Context, characters []int64) (map[uint64]string, error) {
	if len(characters) == 0 {
		return nil, nil
	}
	slices.Sort(characters)
	found, err := db.Rows(ctx, s.people.Read, func(c *Character) []any { return []any{&c.ID, &c.Name} },
		`SELECT id, name FROM characters WHERE id IN `+db.List(slices.Compact(characters)))
	names := map[uint64]string{}
	for _, c := range found {
		names[c.ID] = c.Name
	}
	return names, err
}

// record returns once a line is safe: in the journal, or else in the database.
func (s *Service) record(ctx context.Context, line store.LogLine) error {
	if j := s.node.Journal; j != nil && j.Post(ctx, line) == nil {
		return nil
	}
	return s.Keep(ctx, []store.LogLine{line})
}

// collect moves to the logs' own database the lines that zones have committed with their ticks.
func (s *Service) collect(ctx context.Context) error {
	for s.logs != s.db {
		var ids []int64
		lines, err := db.Rows(ctx, s.db.Read, func(l *store.LogLine) []any {
			ids = append(ids, 0)
			return []any{&ids[len(ids)-1], &l.Event, &l.Log, &l.At, &l.Actor, &l.Name, &l.Other, &l.Via, &l.Zone, &l.Text, &l.Outcome}
		}, `SELECT id, 'save ' || id, log, at, actor, name, other, via, zone, text, outcome FROM logs ORDER BY id LIMIT $1`, pruneBatch)
		if len(lines) == 0 {
			return err
		}
		if err := s.Keep(ctx, lines); err != nil {
			return err
		}
		if _, err := s.db.Write.ExecContext(ctx, `DELETE FROM logs WHERE id IN `+db.List(ids)); err != nil {
			return err
		}
	}
	return nil
}

// owned writes the ids of an account's characters as they follow IN, since the logs may be in another database.
func (s *Service) owned(ctx context.Context, account int64) (string, error) {
	ids, err := db.Rows(ctx, s.people.Read, db.Column[int64], `SELECT id FROM characters WHERE account = $1`, account)
	return db.List(ids), err
}
