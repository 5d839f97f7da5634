//go:build !js

package account

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/server/db"
)

// MaxUnclaimedName is how many bytes the name of an unclaimed character may have.
const MaxUnclaimedName = 32

// An Unclaimed character belongs to no account: it was imported, or made through a
// gateway that has no passwords. Its name is exact, so it may look like another's.
type Unclaimed struct {
	ID   uint64
	Name string
	Look string
	// Operator makes an admin of the account that claims it.
	Operator bool
}

// FitsUnclaimed reports whether an unclaimed character may have a name.
func FitsUnclaimed(name string) bool {
	return len(name) <= MaxUnclaimedName && utf8.ValidString(name) && unclaimedKey(name) != "" &&
		!strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) })
}

// unclaimedKey is [names.Key] for a name that may have characters which nobody sees.
func unclaimedKey(name string) string {
	return names.Key(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, name))
}

// AddUnclaimed stores a character as part of the caller's transaction, and returns its id.
func AddUnclaimed(ctx context.Context, tx *sql.Tx, c Unclaimed, now time.Time) (id uint64, err error) {
	err = tx.QueryRowContext(ctx, `INSERT INTO characters (name, name_key, look, operator, created) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
		c.Name, unclaimedKey(c.Name), c.Look, c.Operator, now.Unix()).Scan(&id)
	return id, err
}

const selectUnclaimed = `SELECT id, look, operator FROM characters WHERE name = $1 AND account IS NULL`

// Unclaimed returns the unclaimed character of exactly that name to someone at a host:port,
// making it if need be. Its error is [ErrDenied] if the name does not fit, if a new one
// would look like an owned one, or if that address has logged in too often.
func (s *Service) Unclaimed(ctx context.Context, name, remote string) (Unclaimed, error) {
	c, now := Unclaimed{Name: name}, s.config.Now()
	if !FitsUnclaimed(name) || s.limits.login(addressOf(&http.Request{RemoteAddr: remote}), now) > 0 {
		return c, ErrDenied
	}
	err := s.db.Read.QueryRowContext(ctx, selectUnclaimed, name).Scan(&c.ID, &c.Look, &c.Operator)
	if !errors.Is(err, sql.ErrNoRows) {
		return c, err
	}
	if c.Look, err = s.checkLook(""); err != nil {
		return c, err
	}
	err = s.db.InTurn(ctx, func(tx *sql.Tx) error {
		owned, err := ownedAlike(ctx, tx, unclaimedKey(name))
		if err != nil {
			return err
		} else if owned {
			return ErrDenied
		}
		c.ID, err = AddUnclaimed(ctx, tx, c, now)
		return err
	})
	return c, err
}

func ownedAlike(ctx context.Context, tx *sql.Tx, key string) (owned bool, err error) {
	err = tx.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM characters WHERE name_key = $1 AND account IS NOT NULL)`, key).Scan(&owned)
	return owned, err
}

// UnclaimedOperators returns the names of the operators whom no account has claimed.
func (s *Service) UnclaimedOperators(ctx context.Context) ([]string, error) {
	return queryNames(ctx, s.db, `SELECT name FROM characters WHERE account IS NULL AND operator ORDER BY id`)
}

func queryNames(ctx context.Context, d *db.DB, query string, args ...any) ([]string, error) {
	rows, err := d.Read.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, fmt.Errorf("list characters: %w", err)
	}
	defer rows.Close()
	var all []string
	for rows.Next() {
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, fmt.Errorf("list characters: %w", err)
		}
		all = append(all, name)
	}
	return all, rows.Err()
}
