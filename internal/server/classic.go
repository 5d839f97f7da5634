//go:build !js

package server

import (
	"context"
	"net"

	"github.com/holm-engine/holm/internal/server/classic"
	"github.com/holm-engine/holm/internal/server/world"
)

// A classicPort is the gateway for GRPG's client. Its zero value is off, and does nothing.
type classicPort struct {
	gateway  *classic.Gateway
	listener net.Listener
}

func (p *classicPort) open(cfg Config) (err error) {
	if cfg.Classic == "" {
		return nil
	}
	if p.gateway, err = classic.New(cfg.Game, cfg.Files); err == nil {
		p.listener, err = Listen(cfg.Classic, "--classic")
	}
	return err
}

func (p *classicPort) close() {
	if p.listener != nil {
		_ = p.listener.Close() // it may be closed already
	}
}

func (p *classicPort) claimed(name string) {
	if p.gateway != nil {
		p.gateway.Claimed(name)
	}
}

func (s *Server) gateways() []world.Gateway {
	g := s.classic.gateway
	if g == nil {
		return []world.Gateway{s.gateway}
	}
	g.Accounts, g.Door, g.Hub, g.Log = s.accounts, s.door, s.hub, s.cfg.Log
	return []world.Gateway{s.gateway, g}
}

// serveClassic serves the classic port, if there is one, until ctx ends.
func (s *Server) serveClassic(ctx context.Context) {
	g := s.classic.gateway
	if g == nil {
		return
	}
	if operators, err := s.accounts.UnclaimedOperators(ctx); len(operators) > 0 {
		s.cfg.Log.Warn("the classic port has no passwords, so anyone can use these operators' commands until each is claimed; see holm admin claim-code",
			"operators", operators)
	} else if err != nil && ctx.Err() == nil {
		s.cfg.Log.Error("could not list the operators", "error", err)
	}
	g.World = s.world
	context.AfterFunc(ctx, s.classic.close)
	g.Serve(paced(s.classic.listener))
}

// ClassicAddress returns the host:port that GRPG's client can dial, or "".
func (s *Server) ClassicAddress() string {
	if s.classic.listener == nil {
		return ""
	}
	return s.classic.listener.Addr().String()
}
