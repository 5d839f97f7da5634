//go:build !js

package staff

import (
	"context"
	"slices"

	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/sim"
)

// Curbs implements [world.Warden].
func (s *Service) Curbs() *sim.Curbs { return s.curbs.Load() }

// refreshCurbs lists the characters of the accounts under sanction, whose scripts run whether or not they are playing.
func (s *Service) refreshCurbs(ctx context.Context) error {
	under := func(kind Kind) ([]sim.ID, error) {
		return db.Rows(ctx, s.people.Read, db.Column[sim.ID], `SELECT c.id FROM sanctions s JOIN characters c ON c.account = s.account
			WHERE s.kind = $1 AND (s.ends = 0 OR s.ends > $2) ORDER BY c.id`, string(kind), int64(s.now()))
	}
	banned, err := under(Ban)
	if err != nil {
		return err
	}
	muted, err := under(Mute)
	if err != nil {
		return err
	}
	var before sim.Curbs
	if last := s.curbs.Load(); last != nil {
		before = *last
	}
	if !slices.Equal(banned, before.Banned) || !slices.Equal(muted, before.Muted) {
		s.curbs.Store(&sim.Curbs{Banned: banned, Muted: muted})
	}
	return nil
}
