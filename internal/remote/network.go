//go:build !js

package remote

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	maxRedirects = 5
	idleFor      = 10 * time.Second
)

type nativeNetwork struct{ client *http.Client }

func newNetwork() network {
	return nativeNetwork{&http.Client{
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, IdleConnTimeout: idleFor, MaxIdleConnsPerHost: maxDownloads},
		CheckRedirect: checkRedirect,
	}}
}

// checkRedirect lets only assets move. A lobby that has moved is named, so that
// a password goes only to an address that the player gave.
func checkRedirect(next *http.Request, via []*http.Request) error {
	if via[0].Method == http.MethodGet && strings.Contains(via[0].URL.Path, "/"+lobby.PathAssets) && len(via) <= maxRedirects {
		return nil
	}
	moved, _, _ := strings.Cut(next.URL.Redacted(), "/api/")
	return failf(Unreachable, nil, "The server has moved to %s. Use that address.", moved)
}

func (n nativeNetwork) closeIdle() { n.client.CloseIdleConnections() }

func (n nativeNetwork) fetch(ctx context.Context, r request) (int, []byte, error) {
	req, err := http.NewRequestWithContext(ctx, r.method, r.url, bytes.NewReader(r.body))
	if err != nil {
		return 0, nil, err
	}
	if r.body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if r.token != "" {
		req.Header.Set("Authorization", "Bearer "+r.token)
	}
	res, err := n.client.Do(req)
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return 0, nil, failf(Unreachable, err, "The certificate of %s cannot be trusted: %v.", req.URL.Host, bad.Err)
	} else if err != nil {
		return 0, nil, err
	}
	defer res.Body.Close()
	body := download{request: r, status: res.StatusCode}
	_, err = io.Copy(&body, res.Body)
	return res.StatusCode, body.data, err
}

func (n nativeNetwork) dial(ctx context.Context, address string) (socket, error) {
	conn, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: n.client}) //nolint:bodyclose // Dial closes it.
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(wire.MaxServerBatch)
	return nativeSocket{conn}, nil
}

// A nativeSocket needs no deadlines: the session closes a silent one, which ends its calls.
type nativeSocket struct{ conn *websocket.Conn }

func (s nativeSocket) read() ([]byte, error) {
	_, batch, err := s.conn.Read(context.Background())
	return batch, err
}

func (s nativeSocket) write(batch []byte) error {
	return s.conn.Write(context.Background(), websocket.MessageBinary, batch)
}

func (s nativeSocket) close() { _ = s.conn.CloseNow() }
