package remote

import (
	"context"
	"io"
	"strings"

	"github.com/holm-engine/holm/internal/ircline"
)

// RelayIRC reaches an IRC network through the game's server, which answers
// with an ERROR line if its operator has not listed that network.
func (s *Session) RelayIRC(ctx context.Context, network string) (io.ReadWriteCloser, error) {
	address, bad := worldAddress(s.server.base, ircline.RelayPath)
	if bad != nil {
		return nil, bad
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	sock, err := s.server.net.dial(ctx, address)
	if err != nil {
		return nil, s.server.unreachable(err)
	}
	token, _, _ := strings.Cut(s.ResumeToken(), " ")
	if err := sock.write([]byte(token + " " + network)); err != nil {
		sock.close()
		return nil, lost(err)
	}
	return &stream{socket: sock}, nil
}

// A stream is a socket's messages run together.
type stream struct {
	socket
	unread []byte
}

func (s *stream) Read(p []byte) (n int, err error) {
	for len(s.unread) == 0 {
		if s.unread, err = s.read(); err != nil {
			return 0, err
		}
	}
	n = copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *stream) Write(p []byte) (int, error) {
	if err := s.write(p); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (s *stream) Close() error {
	s.close()
	return nil
}
