//go:build !js

package remote

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// quicWithin is how long a blocked port delays a player.
	quicWithin = 2 * time.Second
	// quicSilence ends a connection whose heartbeats are not confirmed. UDP tells nobody that a server has died.
	quicSilence = 6 * time.Second
)

var errWrongPin = errors.New("its certificate is not the one that the lobby named")

func (s *Server) triesQUIC() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.quic && time.Now().After(s.quicAfter)
}

// dialQUIC returns nil if WebSocket is the way. It asks the lobby each time, since a server that restarts has a new certificate.
func (s *Server) dialQUIC(ctx context.Context) quicSocket {
	if !s.triesQUIC() {
		return nil
	}
	// UDP would go around a proxy that the player has chosen.
	if proxy, _ := http.ProxyFromEnvironment(&http.Request{URL: s.base}); proxy != nil {
		return nil
	}
	asking, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	info, err := s.Info(asking)
	if err != nil || info.QUIC == nil {
		return nil
	}
	sock, err := s.openQUIC(ctx, *info.QUIC, cmp.Or(s.quicWithin, quicWithin))
	if err != nil && ctx.Err() == nil {
		s.avoidQUIC()
	}
	return sock
}

// CheckQUIC shakes hands with the port that a server offers.
func (s *Server) CheckQUIC(ctx context.Context, offer lobby.QUIC) error {
	sock, err := s.openQUIC(ctx, offer, dialTimeout)
	if err == nil {
		sock.close()
	}
	return err
}

func (s *Server) openQUIC(ctx context.Context, offer lobby.QUIC, within time.Duration) (quicSocket, error) {
	host, port, err := net.SplitHostPort(offer.Address)
	if err != nil {
		return nil, err
	}
	if host == "" {
		host = s.base.Hostname()
	}
	pinned := &tls.Config{
		NextProtos: []string{wire.ALPN}, MinVersion: tls.VersionTLS13,
		InsecureSkipVerify: true, //nolint:gosec // the pin takes the place of an authority
		VerifyConnection: func(state tls.ConnectionState) error {
			if sum := sha256.Sum256(state.PeerCertificates[0].Raw); !strings.EqualFold(hex.EncodeToString(sum[:]), offer.Pin) {
				return errWrongPin
			}
			return nil
		},
	}
	ctx, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	conn, err := quic.DialAddr(ctx, net.JoinHostPort(host, port), pinned, &quic.Config{
		EnableDatagrams: true, MaxIdleTimeout: quicSilence, MaxIncomingStreams: -1, MaxIncomingUniStreams: -1,
		InitialPacketSize: wire.PacketSize, DisablePathMTUDiscovery: true,
	})
	if err != nil {
		return nil, err
	}
	sock := &quicStream{conn: conn}
	if sock.stream, err = conn.OpenStream(); err != nil {
		sock.close()
		return nil, err
	}
	sock.in = bufio.NewReader(sock.stream)
	return sock, nil
}

type quicStream struct {
	conn    *quic.Conn
	stream  *quic.Stream
	in      *bufio.Reader
	writing sync.Mutex
}

func (s *quicStream) read() ([]byte, error) {
	size, err := binary.ReadUvarint(s.in)
	if err != nil {
		return nil, err
	} else if size > wire.MaxServerBatch {
		return nil, errTooLarge
	}
	batch := make([]byte, size)
	_, err = io.ReadFull(s.in, batch)
	return batch, err
}

func (s *quicStream) write(batch []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	_, err := s.stream.Write(append(binary.AppendUvarint(nil, uint64(len(batch))), batch...))
	return err
}

func (s *quicStream) beat(batch []byte) error { return s.conn.SendDatagram(batch) }

func (s *quicStream) close() { _ = s.conn.CloseWithError(0, "") }
