//go:build !js

package front

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/lobby"
)

func isSocket(r *http.Request) bool { return r.Header.Get("Upgrade") != "" }

// admitsOrigin refuses a socket or a lobby call that another site's page has made.
// A client that is no browser names no origin.
func (h *handler) admitsOrigin(w http.ResponseWriter, r *http.Request) bool {
	named := r.Header.Get("Origin")
	if named == "" || !isSocket(r) && !strings.HasPrefix(r.URL.Path, "/api/") || h.isOwn(named, r) {
		return true
	}
	h.foreign.Do(func() {
		h.log.Warn("a page of another site was turned away; if it is this game's page, give its address to --url", "origin", named[:min(len(named), maxOrigin)], "from", Address(r))
	})
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusForbidden)
	_ = json.NewEncoder(w).Encode(lobby.Failure{Code: lobby.CodeBadOrigin, Message: "This page is not at the game's own address. If it should be, the operator must set --url."})
	return false
}

// maxOrigin is how much of a refused origin is logged.
const maxOrigin = 200

func (c Config) isOwn(named string, r *http.Request) bool {
	origin, err := ParseOrigin(named)
	switch {
	case err != nil:
		return false
	case slices.Contains(c.Origins, origin), c.URL != nil && origin == originOf(c.URL):
		return true
	}
	// A proxy that is not listed may have taken TLS off, so a plain request can be from either scheme.
	return origin == originOf(&url.URL{Scheme: "https", Host: r.Host}) || !Secure(r) && origin == originOf(&url.URL{Scheme: "http", Host: r.Host})
}

// originOf writes a URL's origin as a browser does.
func originOf(u *url.URL) string { return u.Scheme + "://" + hostOf(u) }

func hostOf(u *url.URL) string {
	usual := ":80"
	if u.Scheme == "https" {
		usual = ":443"
	}
	return strings.TrimSuffix(strings.ToLower(u.Host), usual)
}
