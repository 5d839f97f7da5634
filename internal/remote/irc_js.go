package remote

import (
	"context"
	"io"
)

// DialIRC reaches an IRC network. A browser cannot open a socket, so it goes through the game's server.
func (s *Session) DialIRC(ctx context.Context, network string) (io.ReadWriteCloser, error) {
	return s.RelayIRC(ctx, network)
}
