//go:build !js

package server

import "github.com/holm-engine/holm/internal/server/staff"

func (s running) setRole(account, role string) error {
	_, err := s.staff.Do(s.ctx, staff.Console(), "role", staff.Args{"account": account, "role": role})
	return err
}
