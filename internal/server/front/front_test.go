//go:build !js

package front

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
)

// seen returns what a handler learns of a request, or the status if it is not reached. Nothing leaves the process.
func seen(c Config, peer, target string, headers ...string) string {
	r, w := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
	r.RemoteAddr = peer
	for _, line := range headers {
		name, value, _ := strings.Cut(line, ": ")
		r.Header.Add(name, value)
	}
	c.Wrap(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, Address(r), " ", Base(r), " ", r.URL.RequestURI(), " ", Secure(r))
	}), slog.New(slog.DiscardHandler)).ServeHTTP(w, r)
	if w.Code != http.StatusOK {
		return strings.TrimSpace(fmt.Sprint(w.Code, " ", w.Header().Get("Location")))
	}
	return w.Body.String()
}

func TestOnlyListedProxiesAreBelieved(t *testing.T) {
	listed := Config{Proxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}
	for _, c := range []struct {
		peer, forwarded, want string
	}{
		{"127.0.0.1:9", "192.0.2.1", "127.0.0.1 / / false"},
		{"192.0.2.7:9", "10.0.0.1", "192.0.2.7 / / false"},
		{"10.0.0.1:9", "192.0.2.1", "192.0.2.1 / / true"},
		{"[::ffff:10.0.0.1]:9", "[2001:db8::1]:55", "2001:db8::1 / / true"},
		{"10.0.0.1:9", "192.0.2.66, 192.0.2.1, 10.0.0.2", "192.0.2.1 / / true"},
		{"10.0.0.1:9", "192.0.2.66\n192.0.2.1", "192.0.2.1 / / true"},
		{"10.0.0.1:9", "192.0.2.66, unknown", "10.0.0.1 / / true"},
		{"10.0.0.1:9", "", "10.0.0.1 / / true"},
	} {
		headers := []string{"X-Forwarded-Proto: https"}
		for line := range strings.SplitSeq(c.forwarded, "\n") {
			headers = append(headers, "X-Forwarded-For: "+line)
		}
		if got := seen(listed, c.peer, "/", headers...); got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestTheSubPathMayBeOnOrOff(t *testing.T) {
	u, err := ParseURL("HTTPS://Example.test:443/games/fen")
	if err != nil || u.String() != "https://example.test/games/fen/" {
		t.Fatal(u, err)
	}
	for target, want := range map[string]string{
		"/games/fen/admin?a=1":           "::1 /games/fen/ /admin?a=1 false",
		"/admin?a=1":                     "::1 /games/fen/ /admin?a=1 false",
		"/games/fen/admin/a%2Fb":         "::1 /games/fen/ /admin/a%2Fb false",
		"http://example.test/games/fen/": "::1 /games/fen/ / true",
		"/games/fen//admin/./?a=1":       "307 /games/fen/admin/?a=1",
		"/games/fen/../other":            "307 /games/fen/other",
		"/games/fen":                     "302 /games/fen/",
	} {
		if got := seen(Config{URL: u}, "[::1]:9", target); got != want {
			t.Errorf("%s gives %s", target, got)
		}
	}
}

func TestOtherSitesAreTurnedAway(t *testing.T) {
	u, _ := ParseURL("https://bücher.test/game/")
	c := Config{URL: u, Origins: []string{"https://friend.test"}}
	for origin, admitted := range map[string]bool{
		"": true, "http://here.test:4420": true, "https://xn--bcher-kva.test": true, "https://friend.test": true,
		"null": false, "http://here.test": false, "http://here.test:4421": false, "http://friend.test": false, "https://friend.test.evil.test": false,
	} {
		socket := seen(c, "127.0.0.1:9", "http://here.test:4420/world", "Origin: "+origin, "Upgrade: websocket")
		login := seen(c, "127.0.0.1:9", "http://here.test:4420/game/api/login", "Origin: "+origin)
		if (socket != "403") != admitted || (login != "403") != admitted {
			t.Errorf("%q gives %s and %s", origin, socket, login)
		}
	}
	if got := seen(c, "127.0.0.1:9", "https://here.test/world", "Origin: http://here.test", "Upgrade: websocket"); got != "403" {
		t.Errorf("a plain page's socket over TLS gives %s", got)
	}
}
