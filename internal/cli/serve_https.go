//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/holm-engine/holm/internal/server"
	"github.com/holm-engine/holm/internal/server/certs"
	"github.com/holm-engine/holm/internal/server/front"
)

// httpsFlags give the server a certificate, and a plain port that leads to it.
type httpsFlags struct {
	acme                certs.Config
	cert, key, redirect string

	manager *certs.Manager
	plain   net.Listener
}

func (h *httpsFlags) add(f *pflag.FlagSet) {
	f.StringSliceVar(&h.acme.Domains, "domain", nil, "serve HTTPS under these `NAMES`, with a certificate that is got and renewed for you; this accepts the authority's terms")
	f.StringVar(&h.acme.Email, "acme-email", "", "an `ADDRESS` at which the certificate authority can reach you")
	f.StringVar(&h.acme.Directory, "acme-url", certs.LetsEncrypt, "the `URL` of the certificate authority's ACME directory")
	f.StringVar(&h.acme.Root, "acme-root", "", "a PEM `FILE` with which to trust a private authority's directory")
	f.StringVar(&h.acme.Folder, "cert-dir", "", "the `FOLDER` that keeps the certificates of --domain (default DIR/saves/certs)")
	f.StringVar(&h.cert, "tls-cert", "", "serve HTTPS with your own certificate chain, from this PEM `FILE`; a new one needs no restart")
	f.StringVar(&h.key, "tls-key", "", "the PEM `FILE` of the private key for --tls-cert")
	f.StringVar(&h.redirect, "redirect-listen", "", "the `HOST:PORT` that sends plain HTTP on to HTTPS, or off (default port 80, if HTTPS is on 443)")
}

// prepare gives a server its TLS, if any was asked for. saves is the game's folder for what it keeps. Call close afterwards.
func (h *httpsFlags) prepare(f *pflag.FlagSet, cfg *server.Config, saves string) (err error) {
	switch {
	case (h.cert == "") != (h.key == ""):
		return errors.New("give both --tls-cert and --tls-key, or neither")
	case h.cert == "" && len(h.acme.Domains) == 0 && h.redirect != "" && h.redirect != "off":
		return errors.New("--redirect-listen leads to HTTPS, so it needs --domain or --tls-cert")
	case h.cert == "" && len(h.acme.Domains) == 0:
		return nil
	case h.cert != "":
		h.acme.Directory = ""
	case !strings.HasPrefix(h.acme.Directory, "https://"):
		return errors.New("--acme-url must start with https://")
	}
	if h.acme.Domains, err = parseEach("--domain", h.acme.Domains, func(name string) (string, error) { return certs.ParseDomain(name, h.acme.Directory) }); err != nil {
		return err
	}
	if !f.Changed("listen") {
		cfg.Listen = ":443"
	}
	if err := h.openPlain(cfg); err != nil {
		return err
	}
	if h.cert != "" {
		return h.useOwn(cfg)
	}
	h.acme.Secure, h.acme.Log, h.acme.Folder = cfg.Listen, cfg.Log, cmp.Or(h.acme.Folder, filepath.Join(saves, "certs"))
	if h.manager, err = certs.New(h.acme); err != nil {
		return err
	}
	cfg.TLS, cfg.Domain = h.manager.TLS(), h.acme.Domains[0]
	return nil
}

// openPlain does without port 80 unless that was asked for, since the authority can use 443 too.
func (h *httpsFlags) openPlain(cfg *server.Config) (err error) {
	host, port, _ := net.SplitHostPort(cfg.Listen)
	if h.redirect == "off" || h.redirect == "" && port != "443" {
		return nil
	}
	h.plain, err = server.Listen(cmp.Or(h.redirect, net.JoinHostPort(host, "80")), "--redirect-listen")
	switch {
	case err == nil:
		h.acme.Plain = h.plain.Addr().String()
	case h.redirect == "":
		cfg.Log.Warn("http:// will not lead to https://", "error", err)
		return nil
	}
	return err
}

func (h *httpsFlags) useOwn(cfg *server.Config) (err error) {
	if cfg.TLS, err = server.TLSFromFiles(h.cert, h.key); err != nil {
		return fmt.Errorf("cannot use --tls-cert %s with --tls-key %s (%w); give a certificate and its private key, as PEM files", h.cert, h.key, err)
	}
	pair, err := cfg.TLS.GetCertificate(nil)
	if err != nil {
		return err
	}
	if end := pair.Leaf.NotAfter; time.Now().After(end) {
		cfg.Log.Warn("the certificate has expired, so browsers refuse it", "path", h.cert, "expired", end)
	}
	for _, name := range h.acme.Domains {
		if err := pair.Leaf.VerifyHostname(name); err != nil {
			return fmt.Errorf("--tls-cert %s is not for --domain %s: %w", h.cert, name, err)
		}
	}
	for _, name := range append(h.acme.Domains, pair.Leaf.DNSNames...) {
		if !strings.HasPrefix(name, "*") {
			cfg.Domain = cmp.Or(cfg.Domain, name)
		}
	}
	return nil
}

// start serves the plain port, and gets the certificates, until close is called and ctx ends.
func (h *httpsFlags) start(ctx context.Context, s *server.Server) error {
	if h.plain != nil {
		handler := redirectTo(s.URL())
		if h.manager != nil {
			handler = h.manager.Answer(handler)
		}
		web := &http.Server{Handler: handler, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second, MaxHeaderBytes: 32 << 10}
		web.SetKeepAlivesEnabled(false)
		go web.Serve(h.plain) //nolint:errcheck // close ends it
	}
	if h.manager == nil {
		return nil
	}
	return h.manager.Start(ctx)
}

// redirectTo sends readers on. It refuses the rest, so that no client learns to send a password here first.
func redirectTo(address string) http.Handler {
	to, _ := front.ParseURL(address)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if to == nil || r.Method != http.MethodGet && r.Method != http.MethodHead {
			http.Error(w, "Use "+address+".", http.StatusBadRequest)
			return
		}
		http.Redirect(w, r, to.Scheme+"://"+to.Host+"/"+strings.TrimPrefix(r.URL.RequestURI(), "/"), http.StatusTemporaryRedirect)
	})
}

func (h *httpsFlags) close() {
	if h.plain != nil {
		_ = h.plain.Close()
	}
	if h.manager != nil {
		h.manager.Close()
	}
}

// warnOfClearText speaks up if a password could leave a player's machine unencrypted.
func warnOfClearText(out io.Writer, cfg server.Config, port *net.TCPAddr, banner bool) {
	public, open := cfg.Front.URL, cfg.TLS == nil && !port.IP.IsLoopback()
	switch {
	case public != nil && public.Scheme == "https":
		if open {
			cfg.Log.Warn("this port has no HTTPS, so let only the proxy reach it", "address", port.String())
		}
	case !open && (public == nil || isLocal(public.Hostname())):
	case banner:
		rule := strings.Repeat("!", 78)
		fmt.Fprintf(out, "%s\nWARNING: passwords travel in the clear. Other machines can reach this server\n"+
			"over plain HTTP, so anyone on the way can read what players and admins type.\n"+
			"Use --domain NAME, --tls-cert, or a proxy with HTTPS and --url.\n%[1]s\n", rule)
	default:
		cfg.Log.Warn("passwords travel in the clear; use --domain, --tls-cert, or a proxy with HTTPS and --url", "address", port.String())
	}
}

func isLocal(host string) bool {
	a, _ := netip.ParseAddr(host)
	return a.IsLoopback() || host == "localhost"
}
