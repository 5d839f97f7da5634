//go:build !js

package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	// maxPackets may wait to be sent, and as many to be read. Those to be sent may take maxUnsent bytes. More are lost.
	maxPackets = 4096
	maxUnsent  = 128 << 20
	// minPayload is the least that NATS must allow in a message.
	minPayload = 2 * maxPiece
)

// NATSConfig says how to reach NATS.
type NATSConfig struct {
	// URL is one address, or several with commas between. Each may hold a user and a password, or a token.
	URL string
	// Credentials is a .creds file or an NKey's seed. CA, Cert and Key are PEM files for TLS.
	Credentials, CA, Cert, Key string
}

func (c NATSConfig) options() ([]nats.Option, error) {
	var options []nats.Option
	if c.Credentials != "" {
		data, err := os.ReadFile(c.Credentials)
		option := nats.UserCredentials(c.Credentials)
		if err == nil && !strings.Contains(string(data), "JWT") {
			option, err = nats.NkeyOptionFromSeed(c.Credentials)
		}
		if err != nil {
			return nil, fmt.Errorf("--nats-creds needs a .creds file or an NKey's seed: %w", err)
		}
		options = append(options, option)
	}
	if c.CA != "" {
		options = append(options, nats.RootCAs(c.CA))
	}
	if (c.Cert == "") != (c.Key == "") {
		return nil, errors.New("--nats-cert and --nats-key go together; give both")
	} else if c.Cert != "" {
		options = append(options, nats.ClientCert(c.Cert, c.Key))
	}
	return options, nil
}

// hosts returns the addresses with no secret in them.
func (c NATSConfig) hosts() (string, error) {
	var hosts []string
	for address := range strings.SplitSeq(c.URL, ",") {
		u, err := url.Parse(strings.TrimSpace(address))
		if err != nil || u.Host == "" || u.Scheme != "nats" && u.Scheme != "tls" {
			return "", errors.New("--nats is not an address of NATS; write it like nats://127.0.0.1:4222, or tls://USER:PASSWORD@HOST:4222")
		}
		// What looks like the host is then a piece of the secret.
		if strings.Trim(u.Path, "/") != "" || strings.ContainsAny(address, "?#") {
			return "", errors.New("--nats has something after its host and port; in a password or a token, write / as %2F, ? as %3F, # as %23 and a comma as %2C")
		}
		hosts = append(hosts, u.Host)
	}
	return strings.Join(hosts, ", "), nil
}

// NATS is a [Bus]. It connects again for as long as it is open, and keeps nothing meanwhile.
type NATS struct {
	conn   *nats.Conn
	in     chan *nats.Msg
	out    chan *nats.Msg
	unsent atomic.Int64
	// closing is closed by Close, and closed once all is sent.
	closing, closed chan struct{}
}

func subject(node ID) string { return fmt.Sprintf("holm.node.%x", uint64(node)) }

// Dial connects to NATS for one node.
func Dial(cfg NATSConfig, id ID, name string, log *slog.Logger) (*NATS, error) {
	log = cmp.Or(log, slog.New(slog.DiscardHandler))
	hosts, err := cfg.hosts()
	if err != nil {
		return nil, err
	}
	options, err := cfg.options()
	if err != nil {
		return nil, err
	}
	conn, err := nats.Connect(cfg.URL, append(options,
		nats.Name("holm "+name), nats.Timeout(5*time.Second), nats.FlusherTimeout(quietAfter), nats.PingInterval(2*time.Second),
		nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(), nats.ReconnectWait(250*time.Millisecond), nats.ReconnectJitter(pulseEvery, pulseEvery),
		nats.ReconnectBufSize(-1), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			log.Error("NATS is out of reach; play waits until it is back", "error", err)
		}),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("NATS can be reached again") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS reports a fault", "error", err) }),
	)...)
	switch {
	case errors.Is(err, nats.ErrAuthorization):
		return nil, fmt.Errorf("NATS at %s refused this node's credentials; put a user and password or a token in --nats, or give --nats-creds", hosts)
	case err != nil:
		return nil, fmt.Errorf("cannot reach NATS at %s (%w); check that it runs, --nats, and for TLS --nats-ca, --nats-cert and --nats-key", hosts, err)
	}
	n := &NATS{conn: conn, in: make(chan *nats.Msg, maxPackets), out: make(chan *nats.Msg, maxPackets), closing: make(chan struct{}), closed: make(chan struct{})}
	if err := n.listen(id); err != nil {
		conn.Close()
		return nil, fmt.Errorf("NATS at %s: %w", hosts, err)
	}
	go n.publish()
	return n, nil
}

func (n *NATS) listen(id ID) error {
	if most := n.conn.MaxPayload(); most < minPayload {
		return fmt.Errorf("its max_payload is %d bytes; raise it to %d or more", most, minPayload)
	}
	if _, err := n.conn.ChanSubscribe(subject(id), n.in); err != nil {
		return err
	}
	// A refusal of either comes before the answer to the flush.
	if err := errors.Join(n.conn.Publish(subject(id), nil), n.conn.Flush(), n.conn.LastError()); err != nil {
		return fmt.Errorf("%w; let this user publish and subscribe to holm.>", err)
	}
	return nil
}

// Conn returns the connection, for subjects other than the nodes' own.
func (n *NATS) Conn() *nats.Conn { return n.conn }

// Send implements [Bus].
func (n *NATS) Send(to ID, packet []byte) {
	if n.unsent.Add(int64(len(packet))) <= maxUnsent {
		select {
		case n.out <- &nats.Msg{Subject: subject(to), Data: packet}:
			return
		default:
		}
	}
	n.unsent.Add(-int64(len(packet)))
}

// publish is apart from Send because it blocks when NATS stops reading.
func (n *NATS) publish() {
	defer close(n.closed)
	for {
		select {
		case m := <-n.out:
			_ = n.conn.PublishMsg(m) // the other end notices a loss
			n.unsent.Add(-int64(len(m.Data)))
		case <-n.closing:
			for len(n.out) > 0 && n.conn.PublishMsg(<-n.out) == nil {
				continue
			}
			return
		}
	}
}

// Close sends what it can, and disconnects.
func (n *NATS) Close() {
	close(n.closing)
	<-n.closed
	n.conn.Close()
}
