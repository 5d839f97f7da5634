//go:build !js

package server

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestARenewedCertificateIsTakenOnceItsKeyIsThere(t *testing.T) {
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	// The files are as Notepad saves them.
	write := func(path, kind string, der []byte) {
		text := "\ufeff" + strings.ReplaceAll(string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})), "\n", "\r\n")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	issue := func(serial int64) (key []byte) {
		public, private, _ := ed25519.GenerateKey(nil)
		template := &x509.Certificate{SerialNumber: big.NewInt(serial)}
		cert, certErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
		key, keyErr := x509.MarshalPKCS8PrivateKey(private)
		if err := errors.Join(certErr, keyErr); err != nil {
			t.Fatal(err)
		}
		write(certFile, "CERTIFICATE", cert)
		return key
	}
	write(keyFile, "PRIVATE KEY", issue(1))
	config, err := TLSFromFiles(certFile, keyFile)
	if err != nil {
		t.Fatal(err)
	}
	serves := func(serial int64) {
		t.Helper()
		if pair, err := config.GetCertificate(nil); err != nil || pair.Leaf.SerialNumber.Int64() != serial {
			t.Fatalf("certificate %d is not served: %v", serial, err)
		}
	}
	key := issue(2)
	serves(1)
	write(keyFile, "PRIVATE KEY", key)
	serves(2)
}
