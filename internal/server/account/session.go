//go:build !js

package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
)

const (
	// maxCharacterID is above every character's id.
	maxCharacterID = 1 << 40
	// sessionLife is how long a session lasts without use.
	sessionLife = 24 * time.Hour
	// saveUsesEvery is the least time between the writes that resuming causes.
	saveUsesEvery = time.Minute
)

// ErrDenied means that a ticket or token is wrong, used or expired, or is not
// for that character. Any other error is the database's, and may pass.
var ErrDenied = errors.New("the ticket or token is wrong, used or expired")

// A Session is one character's stay in the world. It outlives its sockets and the server's process.
type Session struct {
	// ID is greater for a later session.
	ID uint64
	// Token is the secret that resumes the session.
	Token     string
	Character lobby.Character
	Account   int64
	// Role is the account's: "player", "builder", "moderator" or "admin".
	Role string
}

// String keeps the token out of logs, as does [Session.LogValue].
func (s Session) String() string { return fmt.Sprintf("session %d of %s", s.ID, s.Character.Name) }

// LogValue implements [slog.LogValuer].
func (s Session) LogValue() slog.Value { return slog.StringValue(s.String()) }

func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// Redeem uses up a ticket to start a session as one of its account's
// characters, and ends that character's earlier session.
func (s *Service) Redeem(ctx context.Context, ticket string, character uint64) (Session, error) {
	now := s.config.Now()
	owner, err := s.tickets.use(ctx, ticket, now)
	if err == nil {
		err = s.catchUp(ctx, owner)
	}
	if err != nil {
		return Session{}, err
	} else if character >= maxCharacterID {
		return Session{}, ErrDenied
	}
	session := Session{Token: rand.Text(), Account: owner, Character: lobby.Character{ID: character}}
	err = s.db.InTurn(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `
			SELECT c.name, c.look, a.role FROM characters c JOIN accounts a ON a.id = c.account
			WHERE c.id = $1 AND a.id = $2 AND NOT a.deleted AND c.id NOT IN (SELECT id FROM retired)`, character, owner).Scan(&session.Character.Name, &session.Character.Look, &session.Role)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM sessions WHERE character_id = $1`, character); err != nil {
			return err
		}
		return tx.QueryRowContext(ctx, `INSERT INTO sessions (character_id, token_hash, used) VALUES ($1, $2, $3) RETURNING id`,
			character, hashToken(session.Token), now.Unix()).Scan(&session.ID)
	})
	if errors.Is(err, sql.ErrNoRows) {
		return Session{}, ErrDenied
	} else if err != nil {
		return Session{}, fmt.Errorf("start a session: %w", err)
	}
	return session, nil
}

// Resume returns the session that a token stands for, and counts as a use of it.
// Uses are saved together, by at most one call a minute.
func (s *Service) Resume(ctx context.Context, token string) (Session, error) {
	session, now := Session{Token: token}, s.config.Now()
	c := &session.Character
	if err := s.db.CatchUp(ctx, `id IN (SELECT character_id FROM sessions WHERE token_hash = $1)`, hashToken(token)); err != nil {
		return Session{}, fmt.Errorf("find a session: %w", err)
	}
	var used int64
	err := s.db.Read.QueryRowContext(ctx, `
		SELECT s.id, s.used, c.id, c.name, c.look, a.id, a.role
		FROM sessions s JOIN characters c ON c.id = s.character_id JOIN accounts a ON a.id = c.account
		WHERE s.token_hash = $1`, hashToken(token)).Scan(&session.ID, &used, &c.ID, &c.Name, &c.Look, &session.Account, &session.Role)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return Session{}, fmt.Errorf("find a session: %w", err)
	}
	if err != nil || now.Sub(time.Unix(max(used, s.uses.last(session.ID)), 0)) > sessionLife {
		return Session{}, ErrDenied
	}
	if s.uses.note(now, session.ID) {
		// The player is let in even if the disk is full. The uses are kept for the next try.
		if err := s.Keep(ctx); err != nil {
			s.config.Log.Warn("could not save the sessions' times", "error", err)
		}
	}
	return session, nil
}

// Keep counts as a use of the sessions with these ids, and saves all unsaved
// uses in one write. A gateway calls it about hourly and as it stops, with the
// sessions that are connected, so that one who plays for a day can still resume.
func (s *Service) Keep(ctx context.Context, ids ...uint64) error {
	s.uses.note(s.config.Now(), ids...)
	unsaved := s.uses.list()
	if len(unsaved) == 0 {
		return nil
	}
	err := s.db.InTurn(ctx, func(tx *sql.Tx) error {
		update, err := tx.PrepareContext(ctx, `UPDATE sessions SET used = $1 WHERE id = $2 AND used < $1`)
		if err != nil {
			return err
		}
		defer update.Close()
		for id, used := range unsaved {
			if _, err := update.ExecContext(ctx, used, id); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("save the sessions' times: %w", err)
	}
	s.uses.forget(unsaved)
	return nil
}

// End ends a session, so that its token no longer resumes. A later session of the same character goes on.
func (s *Service) End(ctx context.Context, session Session) error {
	if _, err := s.db.Write.ExecContext(ctx, `DELETE FROM sessions WHERE id = $1`, session.ID); err != nil {
		return fmt.Errorf("end a session: %w", err)
	}
	return nil
}

// uses holds the unsaved times at which sessions were used: one at most for each stored session.
type uses struct {
	mu      sync.Mutex
	unsaved map[uint64]int64
	due     time.Time
}

// note reports whether it is the caller's turn to save.
func (u *uses) note(now time.Time, ids ...uint64) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.unsaved == nil {
		u.unsaved = map[uint64]int64{}
	}
	for _, id := range ids {
		u.unsaved[id] = now.Unix()
	}
	if now.Before(u.due) {
		return false
	}
	u.due = now.Add(saveUsesEvery)
	return true
}

func (u *uses) last(id uint64) int64 {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.unsaved[id]
}

func (u *uses) list() map[uint64]int64 {
	u.mu.Lock()
	defer u.mu.Unlock()
	return maps.Clone(u.unsaved)
}

func (u *uses) forget(saved map[uint64]int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
	maps.DeleteFunc(u.unsaved, func(id uint64, used int64) bool { return saved[id] == used })
}
