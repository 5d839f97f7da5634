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

	"golang.org/x/text/unicode/norm"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/names"
)

func (s *Service) hashNew(ctx context.Context, typed string) (string, error) {
	password := norm.NFC.String(typed)
	if len(password) < minPassword || len(password) > maxPassword {
		return "", refuse(http.StatusBadRequest, "bad_password", "A password must have at least %d characters, and at most %d bytes.", minPassword, maxPassword)
	}
	return s.hasher.hash(ctx, password)
}

// register makes an account as the setting for registration allows, out of a guest's if that is not 0.
func (s *Service) register(ctx context.Context, from address, guest int64, c lobby.Credentials) (account, error) {
	switch s.config.Registration {
	case lobby.Closed:
		return account{}, refuse(http.StatusForbidden, "closed", "This game takes no new accounts.")
	case lobby.ByInvitation:
		if strings.TrimSpace(c.Invitation) == "" {
			return account{}, refuse(http.StatusForbidden, "bad_code", "A new account takes an invitation. Ask the game's operator for a code.")
		} else if err := s.checkCode(ctx, from, toRegister, c.Invitation); err != nil {
			return account{}, err
		}
		return s.create(ctx, guest, c, func(tx *sql.Tx, _ int64) error {
			_, err := spend(ctx, tx, c.Invitation)
			return err
		})
	default:
		return s.create(ctx, guest, c, func(*sql.Tx, int64) error { return nil })
	}
}

// create stores an account, if also succeeds in the same transaction.
func (s *Service) create(ctx context.Context, guest int64, c lobby.Credentials, also func(tx *sql.Tx, id int64) error) (account, error) {
	name, err := checkName(c.Name)
	if err != nil {
		return account{}, err
	}
	taken := refuse(http.StatusConflict, "name_taken", "There is already an account named %s, or one that looks like it.", name)
	key := names.Key(name)
	// Looking first saves the hashing. The write is what settles a race.
	a, err := s.find(ctx, key)
	if err != nil {
		return account{}, err
	} else if a.id != 0 {
		return account{}, taken
	}
	if a.password, err = s.hashNew(ctx, c.Password); err != nil {
		return account{}, err
	}
	query, last := `INSERT INTO accounts (name, name_key, password, created) VALUES ($1, $2, $3, $4) ON CONFLICT (name_key) DO NOTHING RETURNING id`, s.config.Now().Unix()
	if guest != 0 {
		query, last = `UPDATE accounts SET name = $1, name_key = $2, password = $3, guest = FALSE
			WHERE id = $4 AND guest AND NOT EXISTS (SELECT 1 FROM accounts WHERE name_key = $2) RETURNING id`, guest
	}
	err = s.db.InTurn(ctx, func(tx *sql.Tx) error {
		if err := tx.QueryRowContext(ctx, query, name, key, a.password, last).Scan(&a.id); err != nil {
			return err
		}
		return also(tx, a.id)
	})
	if errors.Is(err, sql.ErrNoRows) {
		return account{}, taken
	} else if err != nil {
		return account{}, fmt.Errorf("store an account: %w", err)
	}
	s.config.Log.Debug("account registered", "account", a.id, "name", name)
	return a, nil
}

// postGuest makes an account whose name and password the client keeps. Nobody can register such a name.
func (s *Service) postGuest(r *http.Request, _ []byte) (a account, err error) {
	if !s.config.Guests {
		return a, refuse(http.StatusForbidden, "closed", "This game takes no guests.")
	} else if err := s.vet(0, r.RemoteAddr); err != nil {
		return a, err
	} else if wait := s.limits.guest(addressOf(r), s.config.Now()); wait > 0 {
		return a, tooMany("Too many guests have come from your address.", wait)
	}
	a.guest, a.key = true, &lobby.Credentials{Name: "guest#" + strings.ToLower(rand.Text()[:10]), Password: rand.Text()}
	if a.password, err = s.hashNew(r.Context(), a.key.Password); err != nil {
		return a, err
	}
	err = s.db.Write.QueryRowContext(r.Context(), `INSERT INTO accounts (name, name_key, password, created, guest) VALUES ($1, $2, $3, $4, TRUE) RETURNING id`,
		a.key.Name, names.Key(a.key.Name), a.password, s.config.Now().Unix()).Scan(&a.id)
	return a, err
}

func (s *Service) postUpgrade(r *http.Request, body []byte) (account, error) {
	a, err := s.postTicket(r, nil)
	if err != nil {
		return a, err
	} else if !a.guest {
		return a, refuse(http.StatusConflict, "not_guest", "This account has a name already.")
	}
	c, err := decode[lobby.Credentials](body)
	if err == nil {
		a, err = s.register(r.Context(), addressOf(r), a.id, c)
	}
	if err == nil {
		s.changed(r.Context(), a.id, "make an account of a guest's", false)
	}
	return a, err
}
