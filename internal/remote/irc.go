//go:build !js

package remote

import (
	"context"
	"crypto/tls"
	"errors"
	"io"

	"github.com/holm-engine/holm/internal/ircline"
)

// DialIRC reaches an IRC network directly. The game's server has no part in it.
func (s *Session) DialIRC(ctx context.Context, address string) (io.ReadWriteCloser, error) {
	network, err := ircline.ParseNetwork(address)
	if err != nil {
		return nil, failf(BadAddress, err, "%v.", err)
	}
	conn, err := network.Dial(ctx)
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return nil, failf(Unreachable, err, "The certificate of %s cannot be trusted: %v.", network.Host, bad.Err)
	} else if err != nil && network.TLS {
		return nil, failf(Unreachable, err, "Cannot reach %s. Check the address; one that has no TLS starts with irc://.", network)
	} else if err != nil {
		return nil, failf(Unreachable, err, "Cannot reach %s. Check the address.", network)
	}
	return conn, nil
}
