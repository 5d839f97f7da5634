//go:build !js

package account

import (
	"crypto/hmac"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

const tokenLife = 12 * time.Hour

// token makes an account's bearer token. It needs no table, and since it signs
// the password's hash, a new password ends it.
func (s *Service) token(a account, expires int64) string {
	head := fmt.Sprintf("%d.%d.", a.id, expires)
	mac := hmac.New(sha256.New, s.secret)
	mac.Write([]byte(head + a.password))
	return fmt.Sprintf("%s%x", head, mac.Sum(nil))
}

func (s *Service) bearer(r *http.Request) (a account, err error) {
	denied := refuse(http.StatusUnauthorized, "bad_token", "Your login has ended. Log in again.")
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	var expires int64
	if _, err := fmt.Sscanf(token, "%d.%d.", &a.id, &expires); err != nil || !strings.EqualFold(scheme, "Bearer") {
		return account{}, denied
	}
	err = s.db.Read.QueryRowContext(r.Context(), `SELECT name, password, guest FROM accounts WHERE id = $1`, a.id).Scan(&a.name, &a.password, &a.guest)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return account{}, fmt.Errorf("find an account: %w", err)
	}
	if err != nil || !hmac.Equal([]byte(token), []byte(s.token(a, expires))) || s.config.Now().Unix() > expires {
		return account{}, denied
	}
	return a, s.vet(a.id, r.RemoteAddr)
}
