//go:build !js

package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/holm-engine/holm/internal/server/metrics"
	"github.com/holm-engine/holm/internal/stats"
)

// maxUnsaved is how long a tick may wait for the store before the server is not ready.
const maxUnsaved = 5 * time.Second

// watchRoutes adds what monitors ask for.
func (s *Server) watchRoutes(mux *http.ServeMux) {
	mux.HandleFunc("GET /readyz", s.serveReady)
	var node func() metrics.Node
	if s.node != nil {
		node = s.nodeFigures
	}
	figures := metrics.Handler(s.figures, node)
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		if !s.cfg.Stats && !bears(r, s.cfg.MetricsToken) {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "Send the server's --metrics-token as a bearer token.", http.StatusUnauthorized)
			return
		}
		figures.ServeHTTP(w, r)
	})
}

func (s *Server) figures() stats.Report {
	report := s.world.Stats()
	report.Queue = s.door.Queued()
	return report
}

func bears(r *http.Request, token string) bool {
	got, want := sha256.Sum256([]byte(r.Header.Get("Authorization"))), sha256.Sum256([]byte("Bearer "+token))
	return token != "" && subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

func (s *Server) serveReady(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	switch {
	case s.stopping.Load():
		http.Error(w, "stopping", http.StatusServiceUnavailable)
	case s.node != nil && !s.node.Ready():
		http.Error(w, "drained, or cut off from the cluster", http.StatusServiceUnavailable)
	case s.world.Unsaved() > maxUnsaved:
		http.Error(w, "the database is not saving", http.StatusServiceUnavailable)
	case !s.reachesItsDatabases(r.Context()):
		http.Error(w, "the database cannot be reached", http.StatusServiceUnavailable)
	default:
		_, _ = io.WriteString(w, "ready\n")
	}
}

// webLog takes the web server's complaints. Failed handshakes are what any open port gets all day.
type webLog struct{ log *slog.Logger }

func (l webLog) Write(line []byte) (int, error) {
	text, level := strings.TrimSpace(string(line)), slog.LevelWarn
	if strings.Contains(text, "TLS handshake error") || strings.HasPrefix(text, "http2: ") && !strings.Contains(text, "panic") {
		level = slog.LevelDebug
	}
	l.log.Log(context.Background(), level, text)
	return len(line), nil
}
