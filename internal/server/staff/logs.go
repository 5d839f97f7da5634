//go:build !js

package staff

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/front"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/server/world"
)

const (
	// maxLogLines bounds the logs of chat, trade and servers together, and keepAudit the age of the audit log and of reports.
	maxLogLines = 2_000_000
	keepAudit   = 2 * 365 * 24 * time.Hour
	// pruneBatch is how many lines one transaction deletes, so that no commit waits long behind it.
	pruneBatch = 1000
	// PageLines is how many lines a search returns, and maxWords how many words it heeds.
	PageLines = 50
	maxWords  = 8
)

// A Log is one of the logs.
type Log string

// The logs.
const (
	ChatLog  Log = "chat"
	TradeLog Log = "trade"
	AuditLog Log = "audit"
	// ServerLog has what the nodes of a cluster have logged.
	ServerLog Log = "server"
	reportLog Log = "report"
)

// A Line is one of a log's.
type Line struct {
	ID int64 `json:"-"`
	At Time  `json:"at"`
	// Actor is a character, or 0. Name is the character's, or in the audit log of an act the account's.
	Actor uint64 `json:"-"`
	Name  string `json:"name"`
	// Other is the character who was whispered to or traded with.
	Other uint64 `json:"-"`
	// Via is a channel of chat, or from where an act came.
	Via  string `json:"via,omitempty"`
	Zone string `json:"zone,omitempty"`
	Text string `json:"text"`
	// Outcome is that of an act.
	Outcome string `json:"-"`
}

func (l Line) String() string {
	text := fmt.Sprintf("%s [%s] %s: %s", l.At, strings.TrimSpace(l.Via+" "+l.Zone), l.Name, l.Text)
	if l.Outcome != "" {
		text += " (" + l.Outcome + ")"
	}
	return text
}

// A Query picks lines of a log.
type Query struct {
	Log Log
	// Words must all be in a line's name or text, in any letter case.
	Words string
	// Account, if set, picks the lines of its characters.
	Account int64
	// Before, if set, is the ID of the last line of the page before.
	Before int64
}

func (s *Service) lines(ctx context.Context, where string, args ...any) ([]Line, error) {
	return db.Rows(ctx, s.logs.Read, func(l *Line) []any {
		return []any{&l.ID, &l.At, &l.Actor, &l.Name, &l.Other, &l.Via, &l.Zone, &l.Text, &l.Outcome}
	}, `SELECT id, at, actor, name, other, via, zone, text, outcome FROM logs WHERE `+where, args...)
}

// Search returns up to [PageLines] lines, the newest first. The caller checks who may read them.
func (s *Service) Search(ctx context.Context, q Query) ([]Line, error) {
	if err := s.Flush(ctx); err != nil {
		return nil, err
	}
	if q.Before <= 0 {
		q.Before = math.MaxInt64
	}
	where, args := `log = $1 AND id < $2`, []any{string(q.Log), q.Before}
	words := strings.Fields(store.Fold(q.Words))
	for _, word := range words[:min(len(words), maxWords)] {
		args = append(args, like(word))
		where += fmt.Sprintf(` AND words LIKE $%d ESCAPE '!'`, len(args))
	}
	if q.Account != 0 {
		owned, err := s.owned(ctx, q.Account)
		if err != nil {
			return nil, err
		}
		where += ` AND (actor IN ` + owned + ` OR other IN ` + owned + `)`
	}
	return s.lines(ctx, where+fmt.Sprintf(` ORDER BY id DESC LIMIT %d`, PageLines), args...)
}

func read(log Log) func(*call) (Result, error) {
	return func(c *call) (Result, error) {
		lines, err := c.Search(c.ctx, Query{Log: log, Words: c.args["search"]})
		slices.Reverse(lines)
		if len(lines) == PageLines {
			return listed(lines, "are the latest; add words to find older ones"), err
		}
		return listed(lines, "found"), err
	}
}

// Tap takes an event from the world. It does not block.
func (s *Service) Tap(ev chat.Event) {
	if ev.Command != nil {
		select {
		case s.commands <- *ev.Command:
		default:
			s.obey(world.Order{Character: ev.Command.Speaker.ID, Tell: "The server is busy. Try again in a moment."})
		}
	}
	said := ev.Line
	if said == nil || said.Scope == chat.Notice || said.Speaker.ID == 0 && !said.Speaker.Guest {
		return
	}
	line := Line{At: s.now(), Actor: said.Speaker.ID, Name: said.Speaker.Title(), Via: string(said.Scope), Zone: said.Zone, Text: said.Text}
	if said.Scope == chat.Whisper && len(said.Readers) > 0 {
		line.Other = said.Readers[0]
	} else if said.Scope == chat.Members {
		line.Via = said.Channel
	}
	if s.node.Journal != nil {
		s.node.Journal.Add(line.stored(ChatLog))
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.unwritten) < maxUnwritten {
		s.unwritten = append(s.unwritten, line.stored(ChatLog))
	} else {
		s.dropped++
	}
}

// Sight notes that an account is coming or going at a host:port. It does not block.
func (s *Service) Sight(account int64, remote string) {
	if address := front.ParseAddress(remote); account != 0 && address.IsValid() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.sightings[account] = address.String()
	}
}

// Flush writes the chat and the sightings that wait. If it fails they are lost.
func (s *Service) Flush(ctx context.Context) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.mu.Lock()
	lines, sightings, dropped := s.unwritten, s.sightings, s.dropped
	s.unwritten, s.sightings, s.dropped = nil, map[int64]string{}, 0
	s.mu.Unlock()
	if dropped > 0 {
		s.cfg.Log.Warn("the chat log cannot keep up", "dropped", dropped)
	}
	// The lines are not the caller's to lose.
	ctx = context.WithoutCancel(ctx)
	return errors.Join(s.Keep(ctx, lines), s.keepSightings(ctx, sightings))
}

func (s *Service) keepSightings(ctx context.Context, sightings map[int64]string) error {
	if len(sightings) == 0 {
		return nil
	}
	return s.people.InTurn(ctx, func(tx *sql.Tx) error {
		see, err := tx.PrepareContext(ctx, `UPDATE accounts SET seen = $1, address = $2 WHERE id = $3 AND NOT deleted`)
		if err != nil {
			return err
		}
		defer see.Close()
		for account, address := range sightings {
			if _, err := see.ExecContext(ctx, int64(s.now()), address, account); err != nil {
				return err
			}
		}
		return nil
	})
}

func (l Line) stored(log Log) store.LogLine {
	return store.LogLine{Log: string(log), At: int64(l.At), Actor: l.Actor, Name: l.Name, Other: l.Other, Via: l.Via, Zone: l.Zone, Text: l.Text}
}

// prune deletes what is past its time. Lines are in the order of their times, so only the oldest are looked at.
func (s *Service) prune(ctx context.Context) error {
	now, chatEnds := s.now(), Time(0)
	if s.cfg.KeepLogs > 0 {
		chatEnds = now.add(-s.cfg.KeepLogs)
	}
	for log, before := range map[Log]Time{ChatLog: chatEnds, TradeLog: chatEnds, ServerLog: chatEnds, AuditLog: now.add(-keepAudit)} {
		for {
			result, err := s.logs.Write.ExecContext(ctx, `DELETE FROM logs WHERE id IN (SELECT id FROM logs WHERE log = $1 ORDER BY id LIMIT $2)
				AND (at < $3 OR log <> 'audit' AND id <= (SELECT max(id) FROM logs) - $4)`, string(log), pruneBatch, int64(before), maxLogLines)
			if err != nil {
				return err
			}
			if n, _ := result.RowsAffected(); n == 0 {
				break
			}
		}
	}
	stale, err := db.Rows(ctx, s.people.Read, db.Column[int64], `SELECT id FROM reports WHERE at < $1 LIMIT $2`, int64(now.add(-keepAudit)), pruneBatch)
	if len(stale) > 0 {
		_, err = s.logs.Write.ExecContext(ctx, `DELETE FROM logs WHERE log = 'report' AND other IN `+db.List(stale))
	}
	if err == nil {
		_, err = s.db.Write.ExecContext(ctx, `DELETE FROM orders WHERE at < $1`, int64(now.add(-24*time.Hour)))
	}
	if err != nil {
		return err
	}
	return s.transact(ctx,
		statement{`DELETE FROM reports WHERE id IN ` + db.List(stale), nil},
		statement{`DELETE FROM sanctions WHERE ends <> 0 AND ends <= $1`, []any{int64(now)}},
		statement{`DELETE FROM codes WHERE ends < $1`, []any{int64(now)}},
	)
}

type statement struct {
	text string
	args []any
}

func (s *Service) transact(ctx context.Context, statements ...statement) error {
	return s.people.InTurn(ctx, func(tx *sql.Tx) error {
		for _, st := range statements {
			if _, err := tx.ExecContext(ctx, st.text, st.args...); err != nil {
				return err
			}
		}
		return nil
	})
}
