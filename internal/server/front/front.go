//go:build !js

// Package front is what stands between the network and the routes. It works out
// who sent a request and how they reached the server, and turns other sites away.
//
// Only a listed proxy is believed about a request. No address, loopback included, is trusted for what it is.
package front

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Config says how players reach the server. Its zero value is a server that they dial directly.
type Config struct {
	// URL is the address that players open, from [ParseURL], or nil.
	URL *url.URL
	// Proxies are believed about whom they forward for.
	Proxies []netip.Prefix
	// Origins are other sites whose pages may open sockets, from [ParseOrigin].
	Origins []string
}

// A visit is how a request came.
type visit struct {
	base   string
	secure bool
}

type visitKey struct{}

// Address returns whom a request is from. It is the zero address if it did not come over IP.
func Address(r *http.Request) netip.Addr { return ParseAddress(r.RemoteAddr) }

// Base returns the path of the game's page as the browser sees it, such as "/" or "/game/".
// Links, redirects and cookies' paths start with it. A handler's r.URL.Path never has it.
func Base(r *http.Request) string {
	if v, ok := r.Context().Value(visitKey{}).(visit); ok {
		return v.base
	}
	return "/"
}

// Secure reports whether the browser used HTTPS, to this server or to its proxy.
func Secure(r *http.Request) bool {
	v, _ := r.Context().Value(visitKey{}).(visit)
	return v.secure || r.TLS != nil
}

type handler struct {
	Config
	next     http.Handler
	log      *slog.Logger
	unlisted sync.Once
	foreign  rate.Sometimes
}

// Wrap returns a handler that gives next requests for which [Address], [Base] and [Secure] hold.
func (c Config) Wrap(next http.Handler, log *slog.Logger) http.Handler {
	return &handler{Config: c, next: next, log: log, foreign: rate.Sometimes{Interval: time.Minute}}
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	peer, v := Address(r), visit{base: "/"}
	if h.URL != nil {
		v = visit{base: h.URL.Path, secure: h.URL.Scheme == "https" && strings.EqualFold(r.Host, h.URL.Host)}
	}
	forwarded, remote := r.Header.Values("X-Forwarded-For"), r.RemoteAddr
	if h.trusts(peer) {
		v.secure = v.secure || strings.EqualFold(r.Header.Get("X-Forwarded-Proto"), "https")
		remote = netip.AddrPortFrom(h.sender(peer, forwarded), 0).String()
	} else if len(forwarded) > 0 {
		h.unlisted.Do(func() {
			h.log.Warn("a request was forwarded by a proxy that is not listed, so its players share one address; if the proxy is yours, add it to --trusted-proxies", "proxy", peer)
		})
	}
	r = r.WithContext(context.WithValue(r.Context(), visitKey{}, v))
	r.RemoteAddr = remote

	// A proxy may take the sub-path off, or leave it on.
	if rest, ok := strings.CutPrefix(r.URL.Path, v.base); ok && v.base != "/" {
		r.URL = &url.URL{Path: "/" + rest, RawPath: strings.TrimPrefix(r.URL.RawPath, strings.TrimSuffix(v.base, "/")), RawQuery: r.URL.RawQuery}
	} else if r.URL.Path+"/" == v.base && !isSocket(r) {
		http.Redirect(w, r, v.base, http.StatusFound)
		return
	}
	// The mux would tidy the path too, but would lead out of the sub-path.
	if escaped := r.URL.EscapedPath(); v.base != "/" && strings.HasPrefix(escaped, "/") && tidy(escaped) != escaped {
		to := v.base + tidy(escaped)[1:]
		if r.URL.RawQuery != "" {
			to += "?" + r.URL.RawQuery
		}
		http.Redirect(w, r, to, http.StatusTemporaryRedirect)
	} else if h.admitsOrigin(w, r) {
		h.next.ServeHTTP(w, r)
	}
}

// tidy cleans a path, and keeps its last slash.
func tidy(p string) string {
	clean := path.Clean(p)
	if strings.HasSuffix(p, "/") && clean != "/" {
		clean += "/"
	}
	return clean
}

func (c Config) trusts(a netip.Addr) bool {
	return slices.ContainsFunc(c.Proxies, func(p netip.Prefix) bool { return p.Contains(a) })
}

// sender reads the list from its end, where each proxy added whom it heard from. What
// comes before the first stranger is only that stranger's word.
func (c Config) sender(peer netip.Addr, forwarded []string) netip.Addr {
	for _, hop := range slices.Backward(strings.Split(strings.Join(forwarded, ","), ",")) {
		a := ParseAddress(strings.TrimSpace(hop))
		if !c.trusts(peer) || !a.IsValid() {
			break
		}
		peer = a
	}
	return peer
}

// ParseAddress takes an address with or without a port. For other text it returns the zero address.
func ParseAddress(text string) netip.Addr {
	a, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		a = withPort.Addr()
	}
	return a.Unmap().WithZone("")
}
