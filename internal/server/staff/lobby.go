//go:build !js

package staff

import (
	"context"
	"errors"

	"github.com/holm-engine/holm/internal/server/account"
)

// The methods here make a service an [account.Keeper]: they serve what an account does to itself.

func (s *Service) own(ctx context.Context, id int64) (*call, error) {
	return s.begin(ctx, Caller{Account: id, Via: "lobby"})
}

// Changed audits what an account did to itself. With logOut, those who play it are dropped.
func (s *Service) Changed(ctx context.Context, id int64, deed string, logOut bool) {
	if logOut {
		s.dropAll(id, "The account's password has changed. Log in again.")
	}
	if err := errors.Join(s.Audit(ctx, Caller{Account: id, Via: "lobby"}, deed), s.refresh(ctx)); err != nil {
		s.cfg.Log.Error("could not audit a change to an account", "account", id, "error", err)
	}
}

// Export returns all that is kept about an account, for its owner.
func (s *Service) Export(ctx context.Context, id int64) ([]byte, error) {
	c, err := s.own(ctx, id)
	if err == nil {
		_, err = c.audit("export their account", "")
	}
	if err != nil {
		return nil, err
	}
	return s.gather(ctx, c.by)
}

// Delete deletes an account for its owner.
func (s *Service) Delete(ctx context.Context, id int64) error {
	c, err := s.own(ctx, id)
	if err != nil {
		return err
	} else if c.spare(c.by) != nil {
		return account.ErrLastAdmin
	}
	if _, err = c.audit("delete their account", ""); err == nil {
		err = s.wipe(ctx, id)
	}
	if err == nil {
		err = s.endCharacters(ctx)
	}
	return err
}
