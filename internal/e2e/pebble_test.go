//go:build linux && !noclient

package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/server/certs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// freePorts returns loopback addresses that nothing listens on.
func freePorts(count int) (addresses []string) {
	for range count {
		l := must(net.Listen("tcp", "127.0.0.1:0"))
		defer l.Close()
		addresses = append(addresses, l.Addr().String())
	}
	return addresses
}

func portOf(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}

func writeFile(t testing.TB, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// loopbackCertificate writes a certificate for 127.0.0.1 that is its own root, and returns a client that trusts it.
func loopbackCertificate(t testing.TB) (cert, key string, client *http.Client) {
	s, dir := httptest.NewTLSServer(nil), t.TempDir()
	defer s.Close()
	pair := s.TLS.Certificates[0]
	return writeFile(t, filepath.Join(dir, "cert.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]})),
		writeFile(t, filepath.Join(dir, "key.pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey))})),
		s.Client()
}

// A pebble is a certificate authority on loopback. It checks its challenges at secure and plain.
type pebble struct {
	directory, secure, plain string
	// ownRoot is the file that its directory is trusted by, and issuedRoot that of what it issues.
	ownRoot, issuedRoot string
	issued              *x509.CertPool
	*process
}

func startPebble(t testing.TB, validity time.Duration) pebble {
	t.Helper()
	program, ports, dir := need.Program(t, "pebble"), freePorts(4), t.TempDir()
	cert, key, client := loopbackCertificate(t)
	p := pebble{directory: "https://" + ports[0] + "/dir", secure: ports[2], plain: ports[3], ownRoot: cert, issued: x509.NewCertPool()}
	cmd := exec.Command(program, "-config", writeFile(t, filepath.Join(dir, "pebble.json"), fmt.Appendf(nil,
		`{"pebble": {"listenAddress": %q, "managementListenAddress": %q, "certificate": %q, "privateKey": %q, "tlsPort": %s, "httpPort": %s, "certificateValidityPeriod": %.0f}}`,
		ports[0], ports[1], cert, key, portOf(p.secure), portOf(p.plain), validity.Seconds())))
	cmd.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0"}
	p.process = start(t, cmd)
	if !eventually(func() bool {
		res, err := client.Get("https://" + ports[1] + "/roots/0")
		if err != nil {
			return false
		}
		defer res.Body.Close()
		root := must(io.ReadAll(res.Body))
		p.issuedRoot = writeFile(t, filepath.Join(dir, "root.pem"), root)
		return p.issued.AppendCertsFromPEM(root)
	}) {
		t.Fatal("Pebble never started")
	}
	return p
}

// served returns the serial number of the certificate at the secure port, or "" if there is none that can be trusted.
func (p pebble) served() string {
	conn, err := tls.Dial("tcp", p.secure, &tls.Config{RootCAs: p.issued, ServerName: "localhost"})
	if err != nil {
		return ""
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0].SerialNumber.String()
}

// The challenges take turns, since certmagic keeps one for each name in a process.
func TestCertificatesAreGotByEitherChallengeAndRenewed(t *testing.T) {
	for _, challenge := range []string{"tls-alpn-01", "http-01"} {
		t.Run(challenge, func(t *testing.T) {
			p := startPebble(t, 6*time.Second)
			cfg := certs.Config{
				Domains: []string{"localhost"}, Directory: p.directory, Root: p.ownRoot, Folder: t.TempDir(), Secure: p.secure,
				Log: slog.New(slog.NewTextHandler(t.Output(), nil)), CheckEvery: 200 * time.Millisecond,
			}
			if challenge == "http-01" {
				cfg.Plain = p.plain
			}
			m := must(certs.New(cfg))
			defer m.Close()
			secure := m.TLS()
			if challenge == "http-01" {
				secure.NextProtos = nil // as behind a firewall that lets only that challenge through
				plain := must(net.Listen("tcp", p.plain))
				defer plain.Close()
				go http.Serve(plain, m.Answer(http.NotFoundHandler())) //nolint:errcheck // closing ends it
			}
			listener := must(tls.Listen("tcp", p.secure, secure))
			defer listener.Close()
			web := http.Server{ErrorLog: slog.NewLogLogger(slog.DiscardHandler, 0)}
			go web.Serve(listener) //nolint:errcheck // closing ends it
			if err := m.Start(t.Context()); err != nil {
				t.Fatal(err)
			}
			var first string
			if !eventually(func() bool { first = p.served(); return first != "" }) {
				t.Fatal("no certificate came")
			}
			if !eventually(func() bool { now := p.served(); return now != "" && now != first }) {
				t.Fatal("the certificate was not renewed")
			}
		})
	}
}
