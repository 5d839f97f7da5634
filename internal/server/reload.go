//go:build !js

package server

import (
	"context"

	"github.com/holm-engine/holm/internal/content"
)

// Reload puts new content in force between two ticks, with players connected. If it
// returns an error the old content goes on.
func (s *Server) Reload(ctx context.Context, g *content.Game) error {
	if s.node != nil {
		return s.node.Reload(ctx, g)
	}
	return s.reloadHere(ctx, g)
}

func (s *Server) reloadHere(ctx context.Context, g *content.Game) error {
	// A slow client may still be fetching what it was told of before.
	s.previousAssets.Store(new(s.world.Game().Assets))
	return s.world.Reload(ctx, g)
}

func (s *Server) asset(hash string) ([]byte, bool) {
	data, ok := s.world.Game().Assets[hash]
	if previous := s.previousAssets.Load(); !ok && previous != nil {
		data, ok = (*previous)[hash]
	}
	return data, ok
}
