//go:build !js

package simulator

import (
	"context"
	"fmt"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/account"
)

// accounts stand in for the lobby, whose secrets are truly random. Like the real ones, they outlast a crash.
type accounts struct {
	last uint64
	// open holds each character's one session.
	open map[uint64]account.Session
}

func (a *accounts) Redeem(_ context.Context, _ string, character uint64) (account.Session, error) {
	a.last++
	a.open[character] = account.Session{
		ID: a.last, Token: fmt.Sprint(a.last), Character: lobby.Character{ID: character, Name: cast[character-1]}, Role: "player",
	}
	return a.open[character], nil
}

func (a *accounts) Resume(_ context.Context, token string) (account.Session, error) {
	for _, s := range a.open {
		if s.Token == token {
			return s, nil
		}
	}
	return account.Session{}, account.ErrDenied
}

func (a *accounts) End(_ context.Context, s account.Session) error {
	if a.open[s.Character.ID].ID == s.ID {
		delete(a.open, s.Character.ID)
	}
	return nil
}

func (*accounts) Keep(context.Context, ...uint64) error { return nil }
