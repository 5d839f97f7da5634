//go:build !js

package server

import (
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server/panel"
)

func (s *Server) newPanel() *panel.Panel {
	cfg := s.cfg
	p := panel.New(panel.Config{
		DB: s.db, Accounts: s.accounts, Staff: s.staff, Figures: s.figures, URL: cfg.Front.URL, Log: cfg.Log,
		Game:    func() *content.Game { return s.world.Game() },
		Backups: shelf{s}, BackupEvery: cfg.Backups.Every,
	})
	p.Mount(s.designerRoutes()...)
	return p
}
