//go:build !js

package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/server/udp"
)

// QUIC lets desktop clients connect over UDP. Its zero value is off.
type QUIC struct {
	// Listen is a host:port. Public is the one that clients are told, if that is not the same port of the host that they dialled.
	Listen, Public string
}

func (q QUIC) check() error {
	if q.Public == "" {
		return nil
	}
	if q.Listen == "" {
		return errors.New("--quic-public needs a port to lead to; give --quic too, such as --quic :4420")
	}
	_, port, _ := net.SplitHostPort(q.Public)
	if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 {
		return fmt.Errorf("--quic-public %q is not a host and a port; write it like play.example.com:4420, or :4420 for the host that players dial", q.Public)
	}
	return nil
}

// A quicPort's zero value is off, and does nothing.
type quicPort struct {
	listener *udp.Listener
	offer    *lobby.QUIC
}

func (p *quicPort) open(cfg Config) error {
	if err := cfg.QUIC.check(); err != nil || cfg.QUIC.Listen == "" || !cfg.Cluster.Has(cluster.RoleGateway) {
		return err
	}
	port, err := listen(net.ListenPacket, "udp", cfg.QUIC.Listen, "--quic")
	if err != nil {
		return err
	}
	if p.listener, err = udp.Listen(port, &socket.Door{Max: cfg.MaxPlayers, MaxPerAddress: cfg.MaxPerAddress}); err != nil {
		return fmt.Errorf("--quic: %w", err)
	}
	p.offer = &lobby.QUIC{Address: cmp.Or(cfg.QUIC.Public, fmt.Sprintf(":%d", p.listener.Address().Port)), Pin: p.listener.Pin()}
	return nil
}

func (p *quicPort) close() {
	if p.listener != nil {
		_ = p.listener.Close() // nothing is lost with it
	}
}

// serveQUIC takes connections, if there is a port for them, until ctx ends.
func (s *Server) serveQUIC(ctx context.Context) {
	if l := s.quic.listener; l != nil {
		l.Serve(ctx, func(c *udp.Conn) { s.gateway.ServeQUIC(c) })
	}
}

// QUICAddress returns the host:port of the UDP port, or "".
func (s *Server) QUICAddress() string {
	if s.quic.listener == nil {
		return ""
	}
	return s.quic.listener.Address().String()
}
