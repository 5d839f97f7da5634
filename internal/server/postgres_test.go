//go:build !js

package server

import (
	"testing"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/internal/server/db/dbtest"
)

func TestPlayWaitsForPostgresToComeBack(t *testing.T) {
	t.Parallel()
	postgres, cfg := dbtest.Start(t), meadowInFile(t)
	cfg.DB = postgres.URL()
	s := serve(t, cfg)
	ada := s.bot(s.URL(), "Ada")
	postgres.Kill()
	s.use(ada, "berry_bush")
	s.awaitTold(ada, "cannot save just now")
	s.ok(ada.Step(s.ctx, bot.Left))
	if ada.Count("berries") != 0 {
		t.Error("the berries were shown before they were saved")
	}
	s.ok(postgres.Start(s.ctx))
	s.awaitTold(ada, "saving again")
	s.ok(ada.WaitFor(s.ctx, func() bool { return ada.Count("berries") == 1 }))
	s.bot(s.URL(), "Bea")
	if s.stop(); s.berries(cfg.DB) != 1 {
		t.Error("the berries that were shown are not in the save")
	}
}
