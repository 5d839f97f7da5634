//go:build !js

package ircline

import (
	"context"
	"crypto/tls"
	"net"
	"time"
)

const dialWithin = 15 * time.Second

// Dial connects to the network, and checks its certificate if it has TLS.
func (n Network) Dial(ctx context.Context) (net.Conn, error) {
	dialer, address := &net.Dialer{Timeout: dialWithin}, net.JoinHostPort(n.Host, n.Port)
	if n.TLS {
		return (&tls.Dialer{NetDialer: dialer}).DialContext(ctx, "tcp", address)
	}
	return dialer.DialContext(ctx, "tcp", address)
}
