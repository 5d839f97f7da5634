//go:build !js

package remote

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/lobby"
)

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[[2]string]string{
		{" localhost:4420 ", "world"}:                 "ws://localhost:4420/world",
		{":4420", ""}:                                 "ws://127.0.0.1:4420/world",
		{"[::1]:4420/", "world"}:                      "ws://[::1]:4420/world",
		{"192.168.1.5", "world"}:                      "ws://192.168.1.5/world",
		{"example.com/my game", "world"}:              "wss://example.com/my%20game/world",
		{"HTTP://example.com/a/index.html?x#y", "/w"}: "ws://example.com/w",
		{"wss://example.com/a//", "//b.test:9/w"}:     "wss://b.test:9/w",
		{"example.com:4420", "https://b.test/w"}:      "wss://b.test/w",
		{"example.com", "ftp://b.test/"}:              "",
	} {
		base, err := parseAddress(typed[0])
		if err != nil {
			t.Errorf("%q: %v", typed, err)
		} else if got, _ := worldAddress(base, typed[1]); got != want {
			t.Errorf("%q gives %q; want %q", typed, got, want)
		}
	}
	for _, typed := range []string{"", "ftp://example.com", "http://", "a b", "localhost:port"} {
		_, err := NewServer(typed, Config{})
		wantError(t, err, BadAddress, "not a server's address")
	}
}

func wantError(t *testing.T, err error, cause Cause, words string) {
	t.Helper()
	if e, ok := errors.AsType[*Error](err); !ok || e.Cause != cause || !strings.Contains(e.Message, words) {
		t.Errorf("got %#v; want cause %d and %q", err, cause, words)
	}
}

func serverFor(t *testing.T, address string, config Config) *Server {
	s, err := NewServer(address, config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.CloseIdle)
	return s
}

func TestLobbyFailuresNameTheirCause(t *testing.T) {
	mux := http.NewServeMux()
	answer := func(path string, status int, body string) {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/new/api/info")
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		})
	}
	answer("/new/api/info", 200, `{"protocol":99}`)
	answer("/new/api/login", 401, `{"code":"wrong_password","message":"Wrong name or password."}`)
	answer("/blog/", 200, `<html>`)
	answer("/huge/", 200, strings.Repeat(" ", maxLobbyBytes+1))
	answer("/proxy/", 502, `Bad Gateway`)
	answer("/old/", 308, ``)
	web := httptest.NewServer(mux)
	defer web.Close()
	info := func(path string) error {
		_, err := serverFor(t, web.URL+path, Config{}).Info(t.Context())
		return err
	}
	wantError(t, info("/new"), Mismatch, "version 99")
	wantError(t, info("/blog"), BadData, "not a Holm server")
	wantError(t, info("/huge"), BadData, "not a Holm server")
	wantError(t, info("/none"), BadData, "not a Holm server")
	wantError(t, info("/proxy"), Unreachable, "status 502")
	wantError(t, info("/old"), Unreachable, "moved to "+web.URL+"/new.")
	_, err := serverFor(t, web.URL+"/new", Config{}).Login(t.Context(), "ada", "guess")
	if f, ok := errors.AsType[*lobby.Failure](err); !ok || f.Error() != "Wrong name or password." {
		t.Errorf("a wrong password gives %v", err)
	}
	web.Close()
	wantError(t, info("/new"), Unreachable, "Cannot reach the server at "+web.URL)
}

func TestAssetsAreVerifiedAndCached(t *testing.T) {
	served, files := map[string][]byte{}, []catalog.File{}
	for i := range 9 {
		data := bytes.Repeat([]byte{byte(i)}, 100_000)
		served[catalog.Hash(data)], files = data, append(files, catalog.File{Hash: catalog.Hash(data), Size: len(data)})
	}
	var requests atomic.Int32
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		_, _ = w.Write(served[strings.TrimPrefix(r.URL.Path, "/assets/")])
	}))
	defer web.Close()
	dir := filepath.Join(t.TempDir(), "a cache")
	s := serverFor(t, web.URL, Config{CacheDir: dir})
	load := func(wantRequests int32) {
		t.Helper()
		var last Progress
		got, err := s.Assets(t.Context(), files, func(p Progress) { last = p })
		if n := requests.Swap(0); err != nil || n != wantRequests || last != (Progress{900_000, 900_000}) || !bytes.Equal(got[3], served[files[3].Hash]) {
			t.Fatalf("%d requests, progress %v, error %v", n, last, err)
		}
	}
	load(9)
	load(0)
	for _, name := range []string{files[3].Hash, "notes.txt"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.WriteFile(path, []byte("damaged"), 0o644), os.Chtimes(path, time.Time{}, time.Unix(1, 0))); err != nil {
			t.Fatal(err)
		}
	}
	s.cache.limit = 450_000
	load(1)
	if left, _ := os.ReadDir(dir); len(left) != 5 || left[4].Name() != "notes.txt" {
		t.Errorf("the trimmed cache holds %v", left)
	}

	_, err := s.Assets(t.Context(), []catalog.File{{Hash: catalog.Hash([]byte("other")), Size: 5}}, nil)
	wantError(t, err, BadData, "damaged")
	_, err = s.Assets(t.Context(), []catalog.File{{Hash: "../notes.txt"}}, nil)
	wantError(t, err, BadData, "not a hash")
}

func TestTheBrowserBuildLinksNoHTTP(t *testing.T) {
	list := exec.Command("go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	if deps := string(out); err != nil || !strings.Contains(deps, "syscall/js") || strings.Contains(deps, "net/http") || strings.Contains(deps, "websocket") {
		t.Errorf("%v; it links:\n%s", err, deps)
	}
}
