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
	mux.Handle("/", s.cfg.Client.Handler(ctx, s.cfg.Game.Title))
	s.watchRoutes(mux)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	mux.HandleFunc("GET /"+lobby.PathInfo, s.serveInfo)
	mux.HandleFunc("GET /"+lobby.PathAssets+"{hash}", s.serveAsset)
	if s.cfg.Cluster.Has(cluster.RoleGateway) {
		mux.Handle("GET /"+lobby.PathWorld, s.gateway)
	}
	mux.Handle("GET /"+ircline.RelayPath, s.ircRelay(ctx))
	s.accounts.Routes(mux)
	s.accounts.RequestRoute(mux, s.world.Ask)
	s.studio.Routes(mux)
	s.panel.Routes(mux)
	if s.cfg.Stats {
		mux.HandleFunc("GET /"+stats.Path, s.serveStats)
	}
	return mux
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
		Registration: cmp.Or(s.cfg.People.Registration, lobby.Open), Guests: s.cfg.People.Guests,
		Title: g.Title, Protocol: wire.Version, Catalog: g.CatalogHash, Version: version.String(), World: cmp.Or(s.cfg.WorldURL, lobby.PathWorld),
	})
}

// serveAsset lets anyone keep a file for good, since its name is its hash.
func (s *Server) serveAsset(w http.ResponseWriter, r *http.Request) {
	data, ok := s.asset(r.PathValue("hash"))
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}
