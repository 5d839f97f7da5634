//go:build !js

package account

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/server/db"
)

// How long each kind of code works.
const (
	InviteLife = 14 * 24 * time.Hour
	ResetLife  = 24 * time.Hour
	setupLife  = 7 * 24 * time.Hour
)

// A purpose is what a one-use code is for.
type purpose string

const (
	toRegister purpose = "invite"
	toReset    purpose = "reset"
	toSetUp    purpose = "setup"
)

var errBadCode = refuse(http.StatusForbidden, "bad_code", "That code is wrong, used or expired. Ask the game's operator for a new one.")

func newCode() string {
	text := rand.Text()
	return strings.Join([]string{text[:4], text[4:8], text[8:12], text[12:16]}, "-")
}

// issue makes a code. Only invitations can be out several at once.
func issue(ctx context.Context, d *db.DB, p purpose, account int64, ends time.Time) (string, error) {
	code := newCode()
	err := d.InTurn(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM codes WHERE purpose = $1 AND purpose <> 'invite' AND account = $2`, string(p), account)
		if err == nil {
			_, err = tx.ExecContext(ctx, `INSERT INTO codes (hash, purpose, account, ends) VALUES ($1, $2, $3, $4)`, hashCode(code), string(p), account, ends.Unix())
		}
		return err
	})
	if err != nil {
		return "", fmt.Errorf("store a code: %w", err)
	}
	return code, nil
}

// InviteCode returns a one-use code with which an account can be made.
func InviteCode(ctx context.Context, d *db.DB, now time.Time) (string, error) {
	return issue(ctx, d, toRegister, 0, now.Add(InviteLife))
}

// ResetCode returns a one-use code that sets an account's password, and ends its earlier one.
func ResetCode(ctx context.Context, d *db.DB, account int64, now time.Time) (string, error) {
	return issue(ctx, d, toReset, account, now.Add(ResetLife))
}

// SetupCode returns a one-use code that makes the first admin, and ends the earlier one. It is empty if there is an admin.
func (s *Service) SetupCode(ctx context.Context) (string, error) {
	if has, err := hasAdmin(ctx, s.db.Read); has || err != nil {
		return "", err
	}
	return issue(ctx, s.db, toSetUp, 0, s.config.Now().Add(setupLife))
}

func hasAdmin(ctx context.Context, from db.Querier) (bool, error) {
	admins, err := db.Rows(ctx, from, db.Column[int64], `SELECT id FROM accounts WHERE role = 'admin' LIMIT 1`)
	return len(admins) > 0, err
}

// checkCode refuses a code that would not work, within the limits on wrong guesses. It does not use it up.
func (s *Service) checkCode(ctx context.Context, from address, p purpose, code string) error {
	try := s.limits.attempt(from, codeGuesses)
	if wait := try.begin(s.config.Now()); wait > 0 {
		return tooMany("Too many wrong codes.", wait)
	}
	found, err := db.Rows(ctx, s.db.Read, db.Column[int64], `SELECT account FROM codes WHERE hash = $1 AND purpose = $2 AND ends >= $3`,
		hashCode(code), string(p), s.config.Now().Unix())
	wrong := err == nil && len(found) == 0
	if try.end(s.config.Now(), wrong); wrong {
		return errBadCode
	}
	return err
}

// spend uses up a code that has been checked, and returns its account.
func spend(ctx context.Context, tx *sql.Tx, code string) (account int64, err error) {
	err = tx.QueryRowContext(ctx, `DELETE FROM codes WHERE hash = $1 RETURNING account`, hashCode(code)).Scan(&account)
	if errors.Is(err, sql.ErrNoRows) {
		err = errBadCode
	}
	return account, err
}

func (s *Service) postReset(r *http.Request, body []byte) (a account, err error) {
	ctx := r.Context()
	reset, err := decode[lobby.Reset](body)
	if err == nil {
		err = s.checkCode(ctx, addressOf(r), toReset, reset.Code)
	}
	if err == nil {
		a.password, err = s.hashNew(ctx, reset.Password)
	}
	if err != nil {
		return a, err
	}
	err = s.db.InTurn(ctx, func(tx *sql.Tx) (err error) {
		if a.id, err = spend(ctx, tx, reset.Code); err != nil {
			return err
		}
		// A ban leaves the code unused.
		if err := s.vet(a.id, r.RemoteAddr); err != nil {
			return err
		}
		return storePassword(ctx, tx, a)
	})
	if err == nil {
		s.changed(ctx, a.id, "reset their password with a code", true)
	}
	return a, err
}

// SetUp uses the code of [Service.SetupCode] to make an admin of a new account, or of one whose
// password is right, for someone at a host:port. An error that is a [lobby.Failure] can be shown.
func (s *Service) SetUp(ctx context.Context, remote, code string, c lobby.Credentials) (int64, error) {
	a, err := s.setUp(ctx, addressOf(&http.Request{RemoteAddr: remote}), code, c)
	if told, ok := errors.AsType[*refusal](err); ok {
		err = &told.Failure
	}
	return a.id, err
}

func (s *Service) setUp(ctx context.Context, from address, code string, c lobby.Credentials) (account, error) {
	if err := s.checkCode(ctx, from, toSetUp, code); err != nil {
		return account{}, err
	}
	promote := func(tx *sql.Tx, id int64) error {
		if has, err := hasAdmin(ctx, tx); has {
			return errBadCode
		} else if err != nil {
			return err
		}
		_, err := spend(ctx, tx, code)
		if err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE accounts SET role = 'admin' WHERE id = $1`, id)
		}
		return err
	}
	a, err := s.find(ctx, names.Key(c.Name))
	if err == nil && a.id == 0 {
		a, err = s.create(ctx, 0, c, promote)
	} else if err == nil {
		if a, err = s.login(ctx, from, c); err == nil {
			err = s.db.InTurn(ctx, func(tx *sql.Tx) error { return promote(tx, a.id) })
		}
	}
	if err != nil {
		return account{}, err
	}
	s.changed(ctx, a.id, "become the first admin", false)
	return a, nil
}
