//go:build !js

package server

import (
	"context"
	"errors"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/irc"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/server/world"
)

// People says who may join, and what is kept of them. Its zero value lets anyone register.
type People struct {
	Registration lobby.Registration
	Guests       bool
	// KeepLogs is [staff.Config.KeepLogs].
	KeepLogs time.Duration
}

func (s *Server) newStaff() *staff.Service {
	cfg := s.cfg
	return staff.New(staff.Config{
		DB: s.db, Log: cfg.Log, KeepLogs: cfg.People.KeepLogs,
		Game:   s.gameInForce,
		Backup: shelf{s}.take,
		Reload: func(ctx context.Context) error {
			if cfg.Files == nil {
				return errors.New("this game has no files")
			}
			g, err := world.Check(cfg.Files, cfg.Packs, s.always...)
			if err != nil {
				return err
			}
			return s.Reload(ctx, g)
		},
		LoggedOut: func(account int64, why string) { s.spread(news{LoggedOut: &loggedOut{account, why}}) },
		Sanctioned: func() {
			if s.spread(news{Bans: true}); s.irc.server != nil {
				s.irc.server.Recheck()
			}
		},
	})
}

func (s *Server) gameInForce() (*content.Game, error) { return s.world.Game(), nil }

// Take backs a save up now, as one of the scheduled backups, and returns the copy's path.
func (b Backups) Take(ctx context.Context, save string) (string, error) {
	path := b.series(save).Path(time.Now())
	return path, db.Backup(ctx, save, path)
}

// SetupLink returns a one-use link that makes the first admin, or "" if there is one or this is no login node.
func (s *Server) SetupLink(ctx context.Context) (string, error) {
	if !s.has(cluster.RoleLogin) {
		return "", nil
	}
	code, err := s.accounts.SetupCode(ctx)
	if code == "" {
		return "", err
	}
	return s.URL() + "/admin/setup?code=" + code, nil
}

// An ircWarden holds bans and mutes on IRC.
type ircWarden struct{ staff *staff.Service }

func (w ircWarden) MayConnect(_ context.Context, v irc.Visitor) error {
	if banned, _ := w.staff.Verdict(v.Account, v.Remote); banned != "" {
		return errors.New(banned)
	}
	return nil
}

func (w ircWarden) MaySpeak(_ context.Context, v irc.Visitor) error {
	if _, muted := w.staff.Verdict(v.Account, v.Remote); muted != "" {
		return errors.New(muted)
	}
	return nil
}
