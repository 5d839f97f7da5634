//go:build !js

package doctor

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/stock"
)

func serve(t *testing.T) *url.URL {
	g, err := content.Load(games.Meadow())
	if err != nil {
		t.Fatal(err)
	}
	cfg := server.Config{Game: g, Packs: stock.Packs(), Listen: "127.0.0.1:0", DB: filepath.Join(t.TempDir(), "w.db")}
	cfg.Client.Kept = fstest.MapFS{"dist/client.wasm.gz": {Data: []byte("client")}, "dist/wasm_exec.js": {Data: []byte("runtime")}}
	s, err := server.New(t.Context(), cfg)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- s.Run(ctx) }()
	t.Cleanup(func() { stop(); <-done })
	u, _ := url.Parse(s.URL())
	return u
}

func TestTheStepThatFailsIsNamed(t *testing.T) {
	behind := serve(t)
	forward := httputil.NewSingleHostReverseProxy(behind)
	answer := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
		}
	}
	changed := func(change func(*http.Request)) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			change(r)
			forward.ServeHTTP(w, r)
		}
	}
	otherHost := changed(func(r *http.Request) { r.Host = behind.Host })
	for _, c := range []struct {
		route      string
		fault      http.Handler
		step, says string
	}{
		{"/unused", forward, "", "Players can reach"},
		{"/{$}", answer(200, "Welcome to a web server"), "page", "not a Holm game"},
		{"/{$}", answer(502, ""), "page", "proxy cannot reach"},
		{"/{$}", http.RedirectHandler("/other/", http.StatusFound), "page", "/other/"},
		{"/client/", answer(404, ""), "page", "client.wasm answers 404"},
		{"/api/", answer(404, ""), "login", "must pass everything"},
		{"/api/login", answer(405, ""), "login", "POST"},
		{"/api/login", answer(500, `{"code": "server_error", "message": "a\u001b[2Jb"}`), "login", "a [2Jb"},
		{"/api/login", otherHost, "login", "--url https://127.0.0.1"},
		{"/api/info", answer(200, `{"protocol": 1, "world": "ws://127.0.0.1:1/world"}`), "world address", "wss://"},
		{"/world", changed(func(r *http.Request) { r.Header.Del("Upgrade") }), "socket", "Upgrade"},
		{"/world", otherHost, "socket", "--url"},
		{"/api/info", answer(200, `{"protocol": 999}`), "version", "protocol 999"},
	} {
		mux := http.NewServeMux()
		mux.Handle("/", forward)
		mux.Handle(c.route, c.fault)
		proxy := httptest.NewTLSServer(mux)
		var out strings.Builder
		err := Examine(t.Context(), proxy.URL, proxy.Client().Transport, &out)
		proxy.Close()
		if (err == nil) != (c.step == "") || err != nil && !strings.Contains(out.String(), "FAIL  "+c.step) || !strings.Contains(out.String(), c.says) {
			t.Errorf("want %q at %q, got %v:\n%s", c.says, c.step, err, &out)
		}
	}

	untrusted := httptest.NewUnstartedServer(forward)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	for address, says := range map[string]string{
		untrusted.URL: "cannot be trusted", "https://" + behind.Host: "speaks plain HTTP", strings.Replace(untrusted.URL, "https", "http", 1): "speaks HTTPS",
	} {
		var out strings.Builder
		if err := Examine(t.Context(), address, nil, &out); err == nil || !strings.Contains(out.String(), says) {
			t.Errorf("%s: want %q, got %v:\n%s", address, says, err, &out)
		}
	}
}
