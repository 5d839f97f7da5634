//go:build !js

package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"github.com/holm-engine/holm/internal/ircline"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/stats"
	"github.com/holm-engine/holm/internal/version"
	"github.com/holm-engine/holm/internal/wire"
)

func (s *Server) routes(ctx context.Context) http.Handler {
	mux := http.NewServeMux()
	s.watchRoutes(mux)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	if s.cfg.Stats {
		mux.HandleFunc("GET /"+stats.Path, s.serveStats)
	}
	login, assets, gateway := s.has(cluster.RoleLogin), s.has(cluster.RoleAssets), s.has(cluster.RoleGateway)
	if login || assets || gateway {
		mux.HandleFunc("GET /"+lobby.PathInfo, s.serveInfo)
	}
	if login {
		s.lobbyRoutes(mux)
	} else if assets || gateway {
		mux.HandleFunc("/api/", s.forwardLobby)
	}
	// A gateway has the files anyway, and so its address is enough to play.
	if assets || gateway {
		mux.Handle("/", s.cfg.Client.Handler(ctx, s.cfg.Game.Title))
		mux.HandleFunc("GET /"+lobby.PathAssets+"{hash}", s.serveAsset)
	}
	if gateway {
		mux.Handle("GET /"+lobby.PathWorld, s.gateway)
		mux.Handle("GET /"+ircline.RelayPath, s.ircRelay(ctx))
		s.studio.Routes(mux)
		s.panel.Routes(mux)
	}
	return mux
}

func (s *Server) lobbyRoutes(mux *http.ServeMux) {
	s.accounts.Routes(mux)
	s.accounts.RequestRoute(mux, s.world.Ask)
}

func (s *Server) serveStats(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(s.figures())
}

func (s *Server) serveInfo(w http.ResponseWriter, _ *http.Request) {
	g := s.world.Game()
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(lobby.Info{
		Registration: cmp.Or(s.cfg.People.Registration, lobby.Open), Guests: s.cfg.People.Guests, PerAccount: g.PerAccount, QUIC: s.quic.offer,
		Title: g.Title, Protocol: wire.Version, Catalog: g.CatalogHash, Version: version.String(), World: cmp.Or(s.cfg.WorldURL, lobby.PathWorld),
	})
}

// serveAsset lets anyone keep a file for good, since its name is its hash.
func (s *Server) serveAsset(w http.ResponseWriter, r *http.Request) {
	data, ok := s.asset(r.PathValue("hash"))
	if !ok {
		w.Header().Set("Cache-Control", "no-store") // a reload may be about to bring it
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}
