//go:build !js

package server

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"net"
	"os"
	"sync"
)

// TLSFromFiles reads the files again for each connection, so a renewed certificate
// needs no restart. While they do not make a pair, the last one that did stays in use.
func TLSFromFiles(certFile, keyFile string) (*tls.Config, error) {
	var mu sync.Mutex
	var last *tls.Certificate
	var lastChain []byte
	load := func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		chain, err := os.ReadFile(certFile)
		mu.Lock()
		defer mu.Unlock()
		if last != nil && bytes.Equal(chain, lastChain) {
			return last, nil
		}
		key, keyErr := os.ReadFile(keyFile)
		bom := []byte("\ufeff")
		pair, pairErr := tls.X509KeyPair(bytes.TrimPrefix(chain, bom), bytes.TrimPrefix(key, bom))
		if err = cmp.Or(err, keyErr, pairErr); err == nil {
			last, lastChain = &pair, chain
		} else if last == nil {
			return nil, err
		}
		return last, nil
	}
	_, err := load(nil)
	return &tls.Config{GetCertificate: load}, err
}

// webListener is the port as the web server takes it.
func (s *Server) webListener() net.Listener {
	if s.cfg.TLS == nil {
		return paced(s.listener)
	}
	secure := s.cfg.TLS.Clone()
	secure.NextProtos = append([]string{"h2", "http/1.1"}, secure.NextProtos...)
	return tls.NewListener(paced(s.listener), secure)
}

// Address returns the port that the game is served on.
func (s *Server) Address() *net.TCPAddr { return s.listener.Addr().(*net.TCPAddr) }
