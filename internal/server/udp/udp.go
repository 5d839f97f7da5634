//go:build !js

// Package udp takes QUIC connections, and hands each over as one stream and its
// datagrams. What they say belongs to package gateway.
package udp

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/hex"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// Handshakes start at handshakeRate a second, in bursts of handshakeBurst. The rest are refused, and use WebSocket.
	handshakeRate  = 200
	handshakeBurst = 64
	// streamWithin is how long a connection may take to open its stream.
	streamWithin = 10 * time.Second
	// window is how many bytes a client may send that have not been read.
	window = 64 << 10
)

var errBusy = errors.New("too many handshakes")

// A Listener is a UDP port that speaks QUIC.
type Listener struct {
	port      net.PacketConn
	transport *quic.Transport
	listener  *quic.Listener
	pin       string
}

// Listen takes a port over, also if it fails. The door counts connections from before their handshakes.
func Listen(port net.PacketConn, door *socket.Door) (*Listener, error) {
	cert, err := newCertificate()
	if err != nil {
		return nil, errors.Join(err, port.Close())
	}
	pace := rate.NewLimiter(handshakeRate, handshakeBurst)
	sum := sha256.Sum256(cert.Certificate[0])
	l := &Listener{port: port, pin: hex.EncodeToString(sum[:]), transport: &quic.Transport{
		Conn: port,
		// Limits and bans go by address, and a packet can claim any.
		VerifySourceAddress: func(net.Addr) bool { return true },
		ConnContext: func(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
			leave, err := door.Admit(client.RemoteAddr.String())
			if err != nil {
				return nil, err
			}
			if !pace.Allow() {
				leave()
				return nil, errBusy
			}
			context.AfterFunc(ctx, leave)
			return ctx, nil
		},
	}}
	l.listener, err = l.transport.Listen(
		&tls.Config{Certificates: []tls.Certificate{cert}, NextProtos: []string{wire.ALPN}, MinVersion: tls.VersionTLS13, SessionTicketsDisabled: true},
		&quic.Config{
			EnableDatagrams: true, MaxIdleTimeout: wire.DeadAfter, MaxIncomingStreams: 1, MaxIncomingUniStreams: -1,
			InitialStreamReceiveWindow: window, MaxStreamReceiveWindow: window,
			InitialConnectionReceiveWindow: window, MaxConnectionReceiveWindow: window,
			InitialPacketSize: wire.PacketSize, DisablePathMTUDiscovery: true,
		})
	if err != nil {
		return nil, errors.Join(err, l.Close())
	}
	return l, nil
}

// newCertificate makes one that is known by its hash alone, so it needs no name and no dates.
func newCertificate() (tls.Certificate, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private}, err
}

// Address returns the port's address.
func (l *Listener) Address() *net.UDPAddr { return l.port.LocalAddr().(*net.UDPAddr) }

// Pin returns the SHA-256 of the certificate, in hexadecimal.
func (l *Listener) Pin() string { return l.pin }

// Serve hands connections to take until ctx ends. Those that were taken last until they or the listener are closed.
func (l *Listener) Serve(ctx context.Context, take func(*Conn)) {
	var opening sync.WaitGroup
	defer opening.Wait()
	defer l.listener.Close()
	for {
		session, err := l.listener.Accept(ctx)
		if err != nil {
			return
		}
		opening.Go(func() {
			ctx, cancel := context.WithTimeout(ctx, streamWithin)
			defer cancel()
			c := &Conn{session: session, from: session.RemoteAddr()}
			var err error
			if c.Stream, err = session.AcceptStream(ctx); err != nil {
				_ = c.Close()
				return
			}
			take(c)
		})
	}
}

// Close drops every connection, and gives the port back.
func (l *Listener) Close() error { return errors.Join(l.transport.Close(), l.port.Close()) }

// A Conn is a connection's one stream, as a [net.Conn], and its datagrams.
type Conn struct {
	*quic.Stream
	session *quic.Conn
	from    net.Addr
}

// LocalAddr returns the listener's address.
func (c *Conn) LocalAddr() net.Addr { return c.session.LocalAddr() }

// RemoteAddr returns the address that the client proved in its handshake.
func (c *Conn) RemoteAddr() net.Addr { return c.from }

// CloseWrite ends the stream after what has been written.
func (c *Conn) CloseWrite() error { return c.Stream.Close() }

// Close ends the connection at once.
func (c *Conn) Close() error { return c.session.CloseWithError(0, "") }

// Datagram waits for the next datagram. It fails once the connection has ended.
func (c *Conn) Datagram() ([]byte, error) { return c.session.ReceiveDatagram(context.Background()) }
