//go:build !js

package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/sim"
)

// InsertLog adds the [LogLine.Values] of a line to the logs, which package staff reads and prunes.
const InsertLog = `INSERT INTO logs (log, at, actor, name, other, via, zone, text, outcome, words) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`

// A LogLine is a row of the logs.
type LogLine struct {
	Log                            string
	At                             int64
	Actor, Other                   uint64
	Name, Via, Zone, Text, Outcome string
	// Event, if set, names a line that may be written twice.
	Event string
}

// Values returns the arguments of [InsertLog].
func (l LogLine) Values() []any {
	return []any{l.Log, l.At, int64(l.Actor), l.Name, int64(l.Other), l.Via, l.Zone, l.Text, l.Outcome, l.words()}
}

func (l LogLine) words() string { return Fold(l.Name + " " + l.Text) }

// Fold returns text as the logs are searched.
func Fold(text string) string {
	return strings.ToLower(norm.NFC.String(strings.ReplaceAll(text, "\x00", "")))
}

func noted(zone string, n sim.Note) LogLine {
	l := LogLine{Log: "audit", At: time.Now().Unix(), Actor: uint64(n.By.ID), Name: n.By.Title, Other: uint64(n.With), Via: "game", Zone: zone, Text: n.Text}
	if n.Trade {
		l.Log, l.Via = "trade", ""
	}
	return l
}

// Decree saves an edict as a letter to a character, and returns that letter for the world to deliver.
func (s *Store) Decree(ctx context.Context, character sim.ID, edict sim.Edict) (sim.Message, error) {
	m := sim.Message{Letter: &sim.Parcel{Character: character, Edict: &edict}}
	err := s.db.InTurn(ctx, func(tx *sql.Tx) error {
		// No zone gives a message an id as low as a character's.
		if err := tx.QueryRowContext(ctx, `SELECT coalesce(max(id), 0) + 1 FROM inbox WHERE id < 1099511627776`).Scan(&m.ID); err != nil {
			return err
		}
		w := newWriter(ctx, tx)
		w.apply(&sim.Changes{Sent: []sim.Message{m}})
		return w.err
	})
	return m, err
}
