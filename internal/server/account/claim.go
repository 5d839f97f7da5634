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

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/suggest"
)

const (
	// ClaimLife is how long a claim code works.
	ClaimLife = 7 * 24 * time.Hour
	// codeGuesses stands in for an account's name in the limits on wrong guesses. No account can have it.
	codeGuesses  = "\x00claim"
	maxSuggested = 5
)

// hashCode forgives letter case, spaces, dashes, and digits typed for the letters that they look like.
func hashCode(typed string) string {
	return hashToken(strings.NewReplacer("0", "O", "1", "I").Replace(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed)))
}

// ClaimCode returns a one-use code for the unclaimed character of exactly that name, and ends its earlier one.
func ClaimCode(ctx context.Context, d *db.DB, name string, now time.Time) (code string, operator bool, err error) {
	code = newCode()
	err = d.Write.QueryRowContext(ctx, `UPDATE characters SET claim_hash = $1, claim_until = $2
		WHERE name = $3 AND account IS NULL RETURNING operator`, hashCode(code), now.Add(ClaimLife).Unix(), name).Scan(&operator)
	if errors.Is(err, sql.ErrNoRows) {
		err = explainMissing(ctx, d, name)
	}
	if err != nil {
		return "", false, err
	}
	return code, operator, nil
}

func explainMissing(ctx context.Context, d *db.DB, name string) error {
	owners, err := queryNames(ctx, d, `SELECT a.name FROM characters c JOIN accounts a ON a.id = c.account WHERE c.name = $1`, name)
	if err != nil {
		return err
	} else if len(owners) > 0 {
		return fmt.Errorf("%q already belongs to the account %q", name, owners[0])
	}
	near, err := queryNames(ctx, d, `SELECT name FROM characters WHERE account IS NULL AND name_key = $1 ORDER BY id LIMIT $2`, unclaimedKey(name), maxSuggested)
	if err != nil {
		return err
	}
	if len(near) == 0 {
		all, err := queryNames(ctx, d, `SELECT name FROM characters WHERE account IS NULL`)
		if err != nil {
			return err
		}
		nearest, ok := suggest.Nearest(name, all)
		if !ok {
			return fmt.Errorf("no unclaimed character is named %q; give the name exactly, letter case included", name)
		}
		near = []string{nearest}
	}
	for i := range near {
		near[i] = fmt.Sprintf("%q", near[i])
	}
	return fmt.Errorf("no unclaimed character is named %q; did you mean %s?", name, strings.Join(near, " or "))
}

func (s *Service) postClaim(r *http.Request, body []byte) (account, error) {
	a, err := s.postTicket(r, nil)
	if err != nil {
		return a, err
	}
	claim, err := decode[lobby.Claim](body)
	if err != nil {
		return a, err
	}
	if err := s.catchUp(r.Context(), a.id); err != nil {
		return a, err
	}
	try := s.limits.attempt(addressOf(r), codeGuesses)
	if wait := try.begin(s.config.Now()); wait > 0 {
		return a, tooMany("Too many wrong codes.", wait)
	}
	var c Unclaimed
	err = s.db.InTurn(r.Context(), func(tx *sql.Tx) error {
		err := tx.QueryRowContext(r.Context(), `SELECT id, name, operator FROM characters
			WHERE claim_hash = $1 AND claim_until >= $2 AND account IS NULL`, hashCode(claim.Code), s.config.Now().Unix()).Scan(&c.ID, &c.Name, &c.Operator)
		if err != nil {
			return err
		}
		return s.adopt(r.Context(), tx, a, c, claim.Name)
	})
	wrong := errors.Is(err, sql.ErrNoRows)
	if try.end(s.config.Now(), wrong); wrong {
		return a, errBadCode
	} else if err != nil {
		return a, err
	}
	s.config.Log.Info("a character was claimed", "name", c.Name, "account", a.id, "operator", c.Operator)
	if s.config.Claimed != nil {
		s.config.Claimed(c.Name)
	}
	return a, nil
}

func (s *Service) adopt(ctx context.Context, tx *sql.Tx, a account, c Unclaimed, newName string) error {
	if err := s.checkRoom(ctx, tx, a); err != nil {
		return err
	}
	name, err := claimedName(ctx, tx, c, newName)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE characters SET account = $1, name = $2, name_key = $3, operator = FALSE, claim_hash = NULL, claim_until = NULL
		WHERE id = $4`, a.id, name, names.Key(name), c.ID)
	if err == nil && c.Operator {
		_, err = tx.ExecContext(ctx, `UPDATE accounts SET role = 'admin' WHERE id = $1`, a.id)
	}
	return err
}

// claimedName returns the character's own name if an account may have it, and otherwise the new one.
func claimedName(ctx context.Context, tx *sql.Tx, c Unclaimed, newName string) (string, error) {
	why := "another player has one that looks like it"
	if name, err := names.Check(c.Name); err != nil {
		why = err.Error()
	} else if owned, err := ownedAlike(ctx, tx, names.Key(name)); err != nil || !owned {
		return name, err
	}
	if strings.TrimSpace(newName) == "" {
		return "", refuse(http.StatusConflict, lobby.CodeNameNeeded, "%s needs a new name: %s.", c.Name, why)
	}
	name, err := checkName(newName)
	if err != nil {
		return "", err
	}
	return name, checkFree(ctx, tx, name, c.ID)
}
