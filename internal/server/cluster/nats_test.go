//go:build !js

package cluster

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nkeys"

	"github.com/holm-engine/holm/internal/server/cluster/natstest"
)

func write(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantEcho(t *testing.T, cfg NATSConfig) {
	t.Helper()
	bus, err := Dial(cfg, 1, "test", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer bus.Close()
	bus.Send(1, []byte("echo"))
	for limit := time.After(time.Minute); ; {
		select {
		case m := <-bus.in:
			if string(m.Data) == "echo" {
				return
			}
		case <-limit:
			t.Fatal("the packet never came back")
		}
	}
}

func wantNoDial(t *testing.T, cfg NATSConfig, words string) {
	t.Helper()
	bus, err := Dial(cfg, 1, "test", nil)
	if err == nil {
		bus.Close()
	}
	if err == nil || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), "sesame") {
		t.Errorf("%+v gave %v, want %q and no password", cfg, err, words)
	}
}

func TestNATSTakesPasswordsAndKeys(t *testing.T) {
	user, err := nkeys.CreateUser()
	if err != nil {
		t.Fatal(err)
	}
	public, _ := user.PublicKey()
	seed, _ := user.Seed()
	s := natstest.Start(t, "-c", write(t, "nats.conf", fmt.Appendf(nil, `authorization { users = [
		{ user: holm, password: sesame, permissions: { publish: "holm.>", subscribe: "holm.>" } },
		{ user: mute, password: sesame, permissions: { publish: "other.>" } },
		{ nkey: %s } ] }`, public)))
	as := func(who string) NATSConfig { return NATSConfig{URL: strings.Replace(s.URL, "//", "//"+who+"@", 1)} }
	wantEcho(t, as("holm:sesame"))
	wantEcho(t, NATSConfig{URL: s.URL, Credentials: write(t, "a seed.nk", seed)})
	wantNoDial(t, as("holm:sesame2"), "refused this node's credentials")
	wantNoDial(t, NATSConfig{URL: s.URL}, "refused this node's credentials")
	wantNoDial(t, as("mute:sesame"), "holm.>")
	wantNoDial(t, as("holm:sesame%"), "not an address")
	for _, token := range []string{"sesame/x", "sesame?x", "sesame#x"} {
		if hosts, err := as(token).hosts(); err == nil || !strings.Contains(err.Error(), "%2F") {
			t.Errorf("the token %s gave the hosts %q, and %v", token, hosts, err)
		}
	}
	wantNoDial(t, NATSConfig{URL: s.URL, Credentials: write(t, "empty", nil)}, "--nats-creds")
	s.Kill()
	wantNoDial(t, as("holm:sesame"), "cannot reach NATS at 127.0.0.1:")
}

func TestNATSSpeaksTLSBothWays(t *testing.T) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	self := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true}
	certDER, err1 := x509.CreateCertificate(rand.Reader, self, self, key.Public(), key)
	keyDER, err2 := x509.MarshalPKCS8PrivateKey(key)
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	cert := write(t, "cert.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER}))
	private := write(t, "key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}))
	s := natstest.Start(t, "--tlsverify", "--tlscert", cert, "--tlskey", private, "--tlscacert", cert)
	wantEcho(t, NATSConfig{URL: s.URL, CA: cert, Cert: cert, Key: private})
	wantNoDial(t, NATSConfig{URL: s.URL, Cert: cert, Key: private}, "--nats-ca")
	wantNoDial(t, NATSConfig{URL: s.URL, CA: cert}, "--nats-cert")
	wantNoDial(t, NATSConfig{URL: s.URL, CA: cert, Cert: cert}, "go together")
}
