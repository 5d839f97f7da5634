//go:build !js

package account

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/names"
)

// SignIn checks a password from a host:port within the lobby's limits, and returns the account's id and
// characters. It starts no session and ends none. An error that is a [lobby.Failure] can be shown.
func (s *Service) SignIn(ctx context.Context, remote string, c lobby.Credentials) (int64, []lobby.Character, error) {
	from := addressOf(&http.Request{RemoteAddr: remote})
	var a account
	var e lobby.Entry
	err := s.admit(from)
	if err == nil {
		a, err = s.login(ctx, from, c)
	}
	if err == nil {
		err = s.vet(a.id, remote)
	}
	if err == nil {
		e, err = s.entry(ctx, a)
	}
	if told, ok := errors.AsType[*refusal](err); ok {
		err = &told.Failure
	}
	return a.id, e.Characters, err
}

// Holder reports whether a character has a name or one that looks like it, and names its account, if it has one.
func (s *Service) Holder(ctx context.Context, character string) (account string, taken bool, err error) {
	err = s.db.Read.QueryRowContext(ctx, `
		SELECT COALESCE(a.name, '') FROM characters c LEFT JOIN accounts a ON a.id = c.account
		WHERE c.name_key = $1 ORDER BY 1 DESC LIMIT 1`, names.Key(character)).Scan(&account)
	if errors.Is(err, sql.ErrNoRows) {
		return "", false, nil
	} else if err != nil {
		return "", false, fmt.Errorf("find a character: %w", err)
	}
	return account, true, nil
}
