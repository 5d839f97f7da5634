//go:build !js

package account

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/server/db"
)

const ticketLife = time.Minute

// A booth keeps the tickets that have not been used.
type booth interface {
	issue(ctx context.Context, account int64, now time.Time) (string, error)
	// use returns the ticket's account, or [ErrDenied].
	use(ctx context.Context, text string, now time.Time) (int64, error)
	// void ends an account's tickets.
	void(ctx context.Context, account int64) error
}

type ticket struct {
	account int64
	expires time.Time
}

// tickets live in memory, so a restart ends them.
type tickets struct {
	mu     sync.Mutex
	unused table[string, ticket]
}

func (t *tickets) issue(_ context.Context, account int64, now time.Time) (string, error) {
	text := rand.Text()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.unused.set(text, ticket{account, now.Add(ticketLife)})
	return text, nil
}

func (t *tickets) void(_ context.Context, account int64) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, half := range []map[string]ticket{t.unused.young, t.unused.old} {
		maps.DeleteFunc(half, func(_ string, found ticket) bool { return found.account == account })
	}
	return nil
}

func (t *tickets) use(_ context.Context, text string, now time.Time) (int64, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	found := t.unused.get(text)
	if t.unused.remove(text); !now.Before(found.expires) {
		return 0, ErrDenied
	}
	return found.account, nil
}

// sharedTickets are in the database, so that one node can issue what another takes.
type sharedTickets struct{ db *db.DB }

func (t sharedTickets) issue(ctx context.Context, account int64, now time.Time) (string, error) {
	text := rand.Text()
	// Each new ticket clears away a few old ones.
	_, err := t.db.Write.ExecContext(ctx, `WITH swept AS (DELETE FROM cluster_tickets WHERE hash IN (
			SELECT hash FROM cluster_tickets WHERE ends <= $4 LIMIT 8 FOR UPDATE SKIP LOCKED))
		INSERT INTO cluster_tickets (hash, account, ends) VALUES ($1, $2, $3)`, hashToken(text), account, now.Add(ticketLife).Unix(), now.Unix())
	if err != nil {
		return "", fmt.Errorf("store a ticket: %w", err)
	}
	return text, nil
}

func (t sharedTickets) void(ctx context.Context, account int64) error {
	_, err := t.db.Write.ExecContext(ctx, `DELETE FROM cluster_tickets WHERE account = $1`, account)
	return err
}

func (t sharedTickets) use(ctx context.Context, text string, now time.Time) (int64, error) {
	found, err := db.Rows(ctx, t.db.Write, db.Column[int64], `DELETE FROM cluster_tickets WHERE hash = $1 AND ends > $2 RETURNING account`, hashToken(text), now.Unix())
	if err != nil {
		return 0, fmt.Errorf("use a ticket: %w", err)
	} else if len(found) == 0 {
		return 0, ErrDenied
	}
	return found[0], nil
}
