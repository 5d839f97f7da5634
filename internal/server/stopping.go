//go:build !js

package server

import (
	"context"
	"fmt"
	"time"
)

// WarnOfStop tells the players that the server stops after a while, and waits until then, or until they
// have gone or ctx ends. The game goes on meanwhile, but the server is no longer ready.
func (s *Server) WarnOfStop(ctx context.Context, while time.Duration) {
	s.stopping.Store(true)
	for end, told := time.Now().Add(while), 0; ctx.Err() == nil && time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
		players := s.gateway.Players()
		if g := s.classic.gateway; g != nil {
			players += g.Players()
		}
		if players == 0 {
			return
		}
		left := int((time.Until(end) + time.Second - 1) / time.Second)
		if told == 0 {
			s.cfg.Log.Info("warning the players before stopping; interrupt again to stop now", "players", players, "seconds", left)
		} else if left == told || left != 60 && left != 10 {
			continue
		}
		s.warnEveryone(left)
		told = max(left, 1)
	}
}

func (s *Server) warnEveryone(seconds int) {
	when := fmt.Sprintf("%d seconds", seconds)
	if seconds <= 1 {
		when = "a moment"
	} else if seconds >= 120 {
		when = fmt.Sprintf("%d minutes", seconds/60)
	}
	warning := "The server restarts in " + when + "."
	s.gateway.Notify(warning + " Stay here: nothing is lost, and you will be reconnected.")
	if g := s.classic.gateway; g != nil {
		g.Notify(warning + " Log in again then.")
	}
	if s.irc.server != nil {
		s.irc.server.Notify(warning)
	}
}
