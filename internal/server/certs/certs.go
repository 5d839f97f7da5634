//go:build !js

// Package certs gets certificates from an ACME authority, and renews them while the server runs.
package certs

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"time"

	"github.com/caddyserver/certmagic"
	"go.uber.org/zap"
	"golang.org/x/net/idna"
)

// LetsEncrypt is the usual authority's directory.
const LetsEncrypt = certmagic.LetsEncryptProductionCA

// Config says what to get, from whom, and where the authority will look for proof.
type Config struct {
	// Domains come from [ParseDomain].
	Domains []string
	// Directory is the authority's URL. Root is a PEM file that its own certificate chains to, if the system lacks that.
	Directory, Root, Email string
	// Folder keeps the keys and certificates.
	Folder string
	// Secure is the host:port that serves [Manager.TLS]. Plain, if there is one, serves [Manager.Answer].
	Secure, Plain string
	Log           *slog.Logger
	// CheckEvery lets a test look for due renewals more often than every ten minutes.
	CheckEvery time.Duration
}

// ParseDomain returns a name as certificates spell it, if the authority at a directory could issue one for it.
func ParseDomain(typed, directory string) (string, error) {
	name, err := idna.Lookup.ToASCII(strings.TrimSuffix(strings.TrimSpace(typed), "."))
	if _, notIP := netip.ParseAddr(name); err != nil || notIP == nil || !certmagic.SubjectQualifiesForCert(name) {
		return "", errors.New("give only a name that points at this machine, such as play.example.com, with no https:// and no port")
	}
	if directory == LetsEncrypt && (!strings.Contains(name, ".") || !certmagic.SubjectQualifiesForPublicCert(name)) {
		return "", errors.New("a public authority cannot certify a local name; use a public one, or your own certificate with --tls-cert")
	}
	return name, nil
}

// A Manager keeps some domains' certificates valid.
type Manager struct {
	cfg    Config
	cache  *certmagic.Cache
	magic  *certmagic.Config
	issuer *certmagic.ACMEIssuer
}

// New makes no connection. Call [Manager.Close] when done.
func New(cfg Config) (*Manager, error) {
	issuer := certmagic.ACMEIssuer{CA: cfg.Directory, Email: cfg.Email, Agreed: true, DisableHTTPChallenge: cfg.Plain == ""}
	issuer.ListenHost, issuer.AltTLSALPNPort = split(cfg.Secure)
	_, issuer.AltHTTPPort = split(cfg.Plain)
	if cfg.Root != "" {
		data, err := os.ReadFile(cfg.Root)
		if err != nil {
			return nil, fmt.Errorf("cannot read --acme-root: %w", err)
		}
		if issuer.TrustedRoots = x509.NewCertPool(); !issuer.TrustedRoots.AppendCertsFromPEM(data) {
			return nil, fmt.Errorf("--acme-root %s holds no certificate; give a PEM file", cfg.Root)
		}
	}
	if err := os.MkdirAll(cfg.Folder, 0o700); err != nil {
		return nil, fmt.Errorf("cannot keep certificates (%w); choose another folder with --cert-dir", err)
	}
	m := &Manager{cfg: cfg}
	issuer.Logger = zap.New(zapToSlog{log: cfg.Log})
	ready := make(chan struct{})
	defer close(ready)
	m.cache = certmagic.NewCache(certmagic.CacheOptions{
		Logger: issuer.Logger, RenewCheckInterval: cfg.CheckEvery,
		GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) {
			<-ready
			return m.magic, nil
		},
	})
	m.magic = certmagic.New(m.cache, certmagic.Config{
		Logger: issuer.Logger, Storage: &certmagic.FileStorage{Path: cfg.Folder}, OnEvent: m.tell,
		DefaultServerName: cfg.Domains[0], OCSP: certmagic.OCSPConfig{DisableStapling: true},
	})
	m.issuer = certmagic.NewACMEIssuer(m.magic, issuer)
	m.magic.Issuers = []certmagic.Issuer{m.issuer}
	return m, nil
}

func split(address string) (host string, port int) {
	host, service, _ := net.SplitHostPort(address)
	port, _ = net.LookupPort("tcp", service) // listening reports a bad one
	return host, port
}

func (m *Manager) tell(ctx context.Context, event string, data map[string]any) error {
	switch {
	case event == "cert_obtaining":
		m.cfg.Log.Info("asking for a certificate", "domain", data["identifier"], "authority", m.cfg.Directory)
	case event == "cert_obtained":
		m.cfg.Log.Info("got a certificate", "domain", data["identifier"], "renewal", data["renewal"])
	case event == "cert_failed" && ctx.Err() == nil:
		m.cfg.Log.Error("could not get a certificate, and will try again; the name must point at this machine, with port 443 or 80 open to the internet",
			"domain", data["identifier"], "error", data["error"])
	}
	return nil
}

// TLS serves the certificates, and the authority's challenge.
func (m *Manager) TLS() *tls.Config { return m.magic.TLSConfig() }

// Answer answers the authority's challenge over plain HTTP, and gives other requests to next.
func (m *Manager) Answer(next http.Handler) http.Handler { return m.issuer.HTTPChallengeHandler(next) }

// Start loads the certificates that were kept, and asks for the rest in the background, until ctx ends.
func (m *Manager) Start(ctx context.Context) error {
	if err := m.magic.ManageAsync(ctx, m.cfg.Domains); err != nil {
		return fmt.Errorf("cannot use the certificates in %s (%w); move that folder away to get new ones", m.cfg.Folder, err)
	}
	return nil
}

// Close stops renewing.
func (m *Manager) Close() { m.cache.Stop() }
