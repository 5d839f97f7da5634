//go:build !js

package cli

import (
	"crypto/tls"
	"log/slog"
	"net"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/server/front"
)

func TestClearTextIsWarnedOf(t *testing.T) {
	for _, c := range []struct {
		ip, url string
		tls     *tls.Config
		want    string
	}{
		{ip: "127.0.0.1"},
		{ip: "::1"},
		{ip: "::", want: "WARNING: passwords"},
		{ip: "192.0.2.1", want: "WARNING: passwords"},
		{ip: "::", tls: &tls.Config{}},
		{ip: "127.0.0.1", url: "https://a.test"},
		{ip: "127.0.0.1", url: "http://a.test", want: "WARNING: passwords"},
		{ip: "127.0.0.1", url: "http://localhost:8080"},
		{ip: "::", url: "https://a.test", want: "only the proxy"},
	} {
		var out strings.Builder
		cfg := server.Config{TLS: c.tls, Log: slog.New(slog.NewTextHandler(&out, nil))}
		cfg.Front.URL, _ = front.ParseURL(c.url)
		warnOfClearText(&out, cfg, &net.TCPAddr{IP: net.ParseIP(c.ip)}, true)
		if !strings.Contains(out.String(), c.want) || c.want == "" && out.Len() > 0 {
			t.Errorf("%+v says %q", c, &out)
		}
	}
}

func TestThePlainPortLeadsOnlyToTheGame(t *testing.T) {
	for request, want := range map[string]string{
		"GET http://b.test/admin?x=1": "https://a.test/admin?x=1",
		"GET http://b.test//c.test":   "https://a.test//c.test",
		"POST /api/login":             "",
	} {
		w := httptest.NewRecorder()
		method, target, _ := strings.Cut(request, " ")
		redirectTo("https://a.test").ServeHTTP(w, httptest.NewRequest(method, target, nil))
		if got := w.Header().Get("Location"); got != want {
			t.Errorf("%s leads to %q", request, got)
		}
	}
}
