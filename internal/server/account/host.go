//go:build !js

package account

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"

	"github.com/holm-engine/holm/internal/lobby"
)

// hostName is that of the account of whoever runs the process. Nobody can register it.
const hostName = "(host)"

// HostSession starts a session as a builder, for whoever runs the process. The
// account is made on first use, with a password that nobody knows.
func (s *Service) HostSession(ctx context.Context) (Session, error) {
	a, err := s.find(ctx, hostName)
	if err == nil && a.id == 0 {
		if a.password, err = s.hasher.hash(ctx, rand.Text()); err == nil {
			err = s.db.Write.QueryRowContext(ctx, `INSERT INTO accounts (name, name_key, password, created, role) VALUES ($1, $1, $2, $3, 'builder') RETURNING id`,
				hostName, a.password, s.config.Now().Unix()).Scan(&a.id)
		}
	}
	for n := 1; err == nil; n++ {
		var e lobby.Entry
		if e, err = s.entry(ctx, a); err != nil {
			break
		} else if len(e.Characters) > 0 {
			return s.Redeem(ctx, e.Ticket, e.Characters[0].ID)
		}
		name := "Builder"
		if n > 1 {
			name += strconv.Itoa(n)
		}
		err = s.addCharacter(ctx, a, lobby.NewCharacter{Name: name})
		if r, ok := errors.AsType[*refusal](err); ok && r.Code == "name_taken" {
			err = nil
		}
	}
	return Session{}, fmt.Errorf("make the builder's account: %w", err)
}
