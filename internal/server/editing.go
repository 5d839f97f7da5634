//go:build !js

package server

import (
	"context"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/designer"
	"github.com/holm-engine/holm/internal/server/panel"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/server/studio"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// Editing says where builders' edits go.
type Editing struct {
	// Dir is the folder that [Config.Files] reads. Without one the maps can only be viewed.
	Dir string
	// Export is [studio.Config.Export].
	Export func(ctx context.Context, g *content.Game, zone string) (string, error)
}

func (s *Server) newStudio() *studio.Studio {
	cfg := s.cfg
	return studio.New(studio.Config{
		Dir: cfg.Editing.Dir, Files: cfg.Files, Export: cfg.Editing.Export, Log: cfg.Log,
		Session: s.accounts.Resume, Verdict: s.staff.Verdict, Reload: s.Reload,
		Audit: func(ctx context.Context, account int64, deed string) error {
			return s.staff.Audit(ctx, staff.Caller{Account: account, Via: "editor"}, deed)
		},
		Game: func() *content.Game { return s.world.Game() },
		Check: func(g *content.Game) error {
			rules, err := world.NewRules(g, cfg.Packs, s.always...)
			if err == nil {
				g.Warnings = append(g.Warnings, rules.Defs().Warnings()...)
			}
			return err
		},
		Bring: func(character uint64, to content.Place) { s.world.Bring(sim.ID(character), to) },
	})
}

func (s *Server) designerRoutes() []panel.Route {
	return designer.Routes(designer.Config{
		Studio: s.studio, Staff: s.staff,
		Game: func() *content.Game { return s.world.Game() },
		Claims: func(g *content.Game) ([]content.Claim, error) {
			rules, err := world.NewRules(g, s.cfg.Packs, s.always...)
			if err != nil {
				return nil, err
			}
			return rules.Defs().Claims(), nil
		},
	})
}

// Published reports whether the game in force already has these files as they are, as it does after an editor saved them.
func (s *Server) Published(files []string) bool { return s.studio.Published(files) }

// HostToken starts a builder's session for whoever runs the process, and returns its token.
func (s *Server) HostToken(ctx context.Context) (string, error) {
	session, err := s.accounts.HostSession(ctx)
	return session.Token, err
}
