//go:build !js

package account

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/db"
)

// A Keeper has the bans, the audit log, and what else is kept about accounts.
type Keeper interface {
	// Verdict returns what an account, which may be 0, at a host:port is told if it is banned, and if it is muted.
	Verdict(account int64, remote string) (banned, muted string)
	// Changed is told what an account did to itself, and whether its sessions have ended.
	Changed(ctx context.Context, account int64, deed string, logOut bool)
	Export(ctx context.Context, account int64) ([]byte, error)
	Delete(ctx context.Context, account int64) error
}

// ErrLastAdmin is a [Keeper]'s refusal to delete the only admin.
var ErrLastAdmin error = refuse(http.StatusConflict, "last_admin", "You are the only admin. Make another first.")

func (s *Service) vet(account int64, remote string) error {
	if s.config.Keeper != nil {
		if banned, _ := s.config.Keeper.Verdict(account, remote); banned != "" {
			return refuse(http.StatusForbidden, "banned", "%s", banned)
		}
	}
	return nil
}

func (s *Service) changed(ctx context.Context, account int64, deed string, logOut bool) {
	if logOut {
		if err := s.tickets.void(context.WithoutCancel(ctx), account); err != nil {
			s.config.Log.Error("could not end an account's tickets", "account", account, "error", err)
		}
	}
	if s.config.Keeper != nil {
		s.config.Keeper.Changed(context.WithoutCancel(ctx), account, deed, logOut)
	}
}

// Stamp returns text that changes whenever an account's password does. It is empty if there is no such account.
func (s *Service) Stamp(ctx context.Context, account int64) (string, error) {
	found, err := db.Rows(ctx, s.db.Read, db.Column[string], `SELECT password FROM accounts WHERE id = $1 AND NOT deleted`, account)
	if len(found) == 0 {
		return "", err
	}
	return hashToken(found[0]), nil
}

// confirm finds a request's account, and has it give its password again.
func (s *Service) confirm(r *http.Request, body []byte) (a account, c lobby.Confirmation, err error) {
	if a, err = s.postTicket(r, nil); err != nil {
		return a, c, err
	}
	if c, err = decode[lobby.Confirmation](body); err != nil {
		return a, c, err
	}
	_, err = s.login(r.Context(), addressOf(r), lobby.Credentials{Name: a.name, Password: c.Password})
	if told, ok := errors.AsType[*refusal](err); ok && told.Code == "wrong_password" {
		told.Message = "That is not this account's password."
	}
	return a, c, err
}

func (s *Service) postPassword(r *http.Request, body []byte) (account, error) {
	ctx := r.Context()
	a, c, err := s.confirm(r, body)
	if err == nil {
		a.password, err = s.hashNew(ctx, c.New)
	}
	if err != nil {
		return a, err
	} else if wait := s.limits.change(a.id, s.config.Now()); wait > 0 {
		return a, tooMany("This account's password has been changed too often.", wait)
	}
	if err = s.db.InTurn(ctx, func(tx *sql.Tx) error { return storePassword(ctx, tx, a) }); err == nil {
		s.changed(ctx, a.id, "change their password", true)
	}
	return a, err
}

// storePassword also ends all that the old one opened.
func storePassword(ctx context.Context, tx *sql.Tx, a account) error {
	_, stored := tx.ExecContext(ctx, `UPDATE accounts SET password = $1 WHERE id = $2 AND NOT deleted`, a.password, a.id)
	_, ended := tx.ExecContext(ctx, `DELETE FROM sessions WHERE character_id IN (SELECT id FROM characters WHERE account = $1)`, a.id)
	_, voided := tx.ExecContext(ctx, `DELETE FROM codes WHERE account = $1`, a.id)
	if err := errors.Join(stored, ended, voided); err != nil {
		return fmt.Errorf("store a password: %w", err)
	}
	return nil
}

// keeperRoutes adds the routes that answer with no entry.
func (s *Service) keeperRoutes(mux *http.ServeMux) {
	route := func(path string, handle func(*http.Request, []byte) ([]byte, error)) {
		mux.HandleFunc("POST /"+path, func(w http.ResponseWriter, r *http.Request) {
			body, err := readBody(w, r, maxBody)
			if err == nil {
				body, err = handle(r, body)
			}
			if err != nil {
				s.fail(w, r, err)
				return
			}
			reply(w, http.StatusOK, json.RawMessage(body))
		})
	}
	route(lobby.PathExport, func(r *http.Request, _ []byte) ([]byte, error) {
		a, err := s.postTicket(r, nil)
		if err != nil {
			return nil, err
		} else if wait := s.limits.export(a.id, s.config.Now()); wait > 0 {
			return nil, tooMany("This account was exported a moment ago.", wait)
		}
		return s.config.Keeper.Export(r.Context(), a.id)
	})
	route(lobby.PathDelete, func(r *http.Request, body []byte) ([]byte, error) {
		a, _, err := s.confirm(r, body)
		if err != nil {
			return nil, err
		}
		return []byte("{}"), s.config.Keeper.Delete(r.Context(), a.id)
	})
}
