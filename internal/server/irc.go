//go:build !js

package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/ircline"
	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/irc"
)

// IRC says how the game's chat meets IRC. Its zero value is off.
type IRC struct {
	// Listen is the host:port of the game's own IRC server, or empty.
	Listen string
	// Cert and Key are PEM files. With them that port speaks TLS.
	Cert, Key string
	// Networks are those that browsers may reach through the server.
	Networks []string
}

// An ircPort is the IRC server. Its zero value is off, and does nothing.
type ircPort struct {
	server   *irc.Server
	listener net.Listener
	networks []ircline.Network
}

func (p *ircPort) open(cfg IRC) (err error) {
	for _, typed := range cfg.Networks {
		network, err := ircline.ParseNetwork(typed)
		if err != nil {
			return fmt.Errorf("--irc-network: %w", err)
		}
		p.networks = append(p.networks, network)
	}
	if cfg.Cert+cfg.Key != "" && (cfg.Cert == "" || cfg.Key == "" || cfg.Listen == "") {
		return errors.New("IRC over TLS needs all three of --irc, --irc-cert and --irc-key")
	}
	if cfg.Listen == "" {
		return nil
	}
	var secure *tls.Config
	if cfg.Cert != "" {
		if secure, err = TLSFromFiles(cfg.Cert, cfg.Key); err != nil {
			return fmt.Errorf("cannot use --irc-cert %s with --irc-key %s (%w); give a certificate and its private key, as PEM files", cfg.Cert, cfg.Key, err)
		}
	}
	if p.listener, err = Listen(cfg.Listen, "--irc"); err == nil && secure != nil {
		p.listener = tls.NewListener(p.listener, secure)
	}
	return err
}

func (p *ircPort) close() {
	if p.listener != nil {
		_ = p.listener.Close() // it may be closed already
	}
}

// taps makes the IRC server, if there is to be one, and returns what listens to the world's chat.
func (s *Server) taps() []func(chat.Event) {
	taps := []func(chat.Event){s.staff.Tap}
	if s.irc.listener != nil {
		s.irc.server = irc.New(irc.Config{
			Accounts: s.accounts, Warden: ircWarden{s.staff}, PerAddress: s.cfg.MaxPerAddress, Log: s.cfg.Log,
			Title: func() string { return s.world.Game().Title },
			Hear:  func(r chat.Request) { s.world.Hear(r) },
		})
		taps = append(taps, s.irc.server.Tap)
	}
	if s.cfg.Cluster.on() {
		return []func(chat.Event){s.tapCluster}
	}
	return taps
}

// listPlayersEvery is how often a node's IRC server is told who plays through any gateway.
const listPlayersEvery = 10 * time.Second

func (s *Server) listPlayersOnIRC(time.Time) {
	var speakers []chat.Speaker
	for _, p := range s.staff.Players() {
		speakers = append(speakers, chat.Speaker{ID: p.Character, Name: p.Name})
	}
	s.irc.server.Playing(speakers)
}

// serveIRC serves the IRC port, if there is one, until ctx ends.
func (s *Server) serveIRC(ctx context.Context) {
	if s.irc.server == nil {
		return
	}
	if address := s.irc.listener.Addr().(*net.TCPAddr); s.cfg.IRC.Cert == "" && !address.IP.IsLoopback() {
		s.cfg.Log.Warn("IRC has no TLS, so the passwords of players who sign in there travel in the clear; see --irc-cert", "address", address)
	}
	if s.node != nil {
		s.listPlayersOnIRC(time.Now())
		go every(ctx, listPlayersEvery, s.listPlayersOnIRC)
	}
	s.irc.server.Serve(ctx, paced(s.irc.listener))
}

// ircRelay returns the handler of browsers' chat tabs, whose connections end with ctx.
func (s *Server) ircRelay(ctx context.Context) http.HandlerFunc {
	relay := irc.NewRelay(s.irc.networks, s.cfg.MaxPerAddress, func(ctx context.Context, token string) (account.Session, error) {
		session, err := s.accounts.Resume(ctx, token)
		if banned, _ := s.staff.Verdict(session.Account, ""); banned != "" {
			return account.Session{}, account.ErrDenied
		}
		return session, err
	})
	return func(w http.ResponseWriter, r *http.Request) { relay.ServeHTTP(w, r.WithContext(ctx)) }
}

// IRCAddress returns the host:port that IRC clients can dial, or "".
func (s *Server) IRCAddress() string {
	if s.irc.listener == nil {
		return ""
	}
	return s.irc.listener.Addr().String()
}
