//go:build !js

package doctor

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/wire"
)

var clientLink = regexp.MustCompile(`data-client="([\w./-]+)"`)

type answer struct {
	status int
	tls    *tls.ConnectionState
	body   []byte
}

func (v *visit) origin() string { return v.page.Scheme + "://" + v.page.Host }

// ask makes a request as the page would.
func (v *visit) ask(ctx context.Context, method, path, body string) (answer, error) {
	address := v.page.String() + path
	req, err := http.NewRequestWithContext(ctx, method, address, strings.NewReader(body))
	if err != nil {
		return answer{}, err
	}
	if method == http.MethodHead {
		req.Header.Set("Accept-Encoding", "gzip")
	}
	if method == http.MethodPost {
		req.Header.Set("Origin", v.origin())
		req.Header.Set("Content-Type", "application/json")
	}
	res, err := v.client.Do(req)
	if err != nil {
		return answer{}, unreachable(req.URL.Host, err)
	}
	defer res.Body.Close()
	if to, err := res.Location(); err == nil && res.StatusCode/100 == 3 {
		return answer{}, fmt.Errorf("%s leads on to %s; examine that address, and give it to players", address, to.Redacted())
	}
	if res.StatusCode == http.StatusBadGateway || res.StatusCode == http.StatusGatewayTimeout {
		return answer{}, fmt.Errorf("%s answers %s: the proxy cannot reach the server; check that holm serve runs where the proxy expects it", address, res.Status)
	}
	data, err := io.ReadAll(io.LimitReader(res.Body, maxAnswer))
	if err != nil {
		return answer{}, unreachable(req.URL.Host, err)
	}
	return answer{res.StatusCode, res.TLS, data}, nil
}

func unreachable(host string, err error) error {
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("the certificate of %s cannot be trusted (%w); use the name that it is for, and serve its whole chain", host, bad.Err)
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("the name %s was not found; point it at the server with an A or AAAA record", dns.Name)
	}
	if inner, ok := errors.AsType[*url.Error](err); ok {
		err = inner.Err
	}
	switch op, _ := errors.AsType[*net.OpError](err); {
	case errors.Is(err, http.ErrSchemeMismatch):
		return fmt.Errorf("%s speaks plain HTTP; use http://, or serve it with --domain", host)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%s did not answer within %v; check that no firewall blocks the port", host, stepWithin)
	case op != nil && op.Op == "remote error":
		return fmt.Errorf("%s has no certificate for that name (%w); if it was given to --domain, the server's log says why", host, err)
	}
	return fmt.Errorf("cannot reach %s (%w); check that the server runs, and that --listen is open to this machine", host, err)
}

func (v *visit) loadPage(ctx context.Context) (string, error) {
	page, err := v.ask(ctx, http.MethodGet, "", "")
	if err != nil {
		return "", err
	}
	link := clientLink.FindSubmatch(page.body)
	switch text := string(page.body); {
	case page.status == http.StatusBadRequest && strings.Contains(text, "HTTPS"):
		return "", fmt.Errorf("%s speaks HTTPS; use https://", v.page.Host)
	case page.status != http.StatusOK:
		return "", fmt.Errorf("%s answers %d; check the path, and give a sub-path to the server with --url", v.page, page.status)
	case link == nil && strings.Contains(text, `<main id="loading">`):
		return "", errors.New("the server has no browser client yet; its page says why")
	case link == nil:
		return "", fmt.Errorf("%s is not a Holm game's page; check the address, and where the proxy sends it", v.page)
	}
	if client, err := v.ask(ctx, http.MethodHead, string(link[1]), ""); err != nil {
		return "", err
	} else if client.status != http.StatusOK {
		return "", fmt.Errorf("the page loads, but its client %s answers %d; the proxy must pass everything below %s", link[1], client.status, v.page.Path)
	}
	if page.tls != nil {
		return fmt.Sprintf("%s, with a certificate until %s", v.page, page.tls.PeerCertificates[0].NotAfter.Format(time.DateOnly)), nil
	}
	return v.page.String(), nil
}

// logIn tries a name that no account can have, so that it counts against nobody.
func (v *visit) logIn(ctx context.Context) (string, error) {
	info, err := v.ask(ctx, http.MethodGet, lobby.PathInfo, "")
	if err != nil {
		return "", err
	}
	if json.Unmarshal(info.body, &v.info) != nil || v.info.Protocol == 0 {
		return "", fmt.Errorf("%s%s answers %d, and not as Holm does; the proxy must pass everything below %s", v.page, lobby.PathInfo, info.status, v.page.Path)
	}
	login, err := v.ask(ctx, http.MethodPost, lobby.PathLogin, `{"name": "", "password": "not a password"}`)
	if err != nil {
		return "", err
	}
	var refusal lobby.Failure
	switch {
	case json.Unmarshal(login.body, &refusal) != nil || refusal.Code == "":
		return "", fmt.Errorf("%s%s answers %d, and not as Holm does; the proxy must pass POST requests", v.page, lobby.PathLogin, login.status)
	case refusal.Code == lobby.CodeBadOrigin:
		return "", v.notKnown()
	case refusal.Code != "wrong_password":
		return "", fmt.Errorf("the lobby answers %s: %s", refusal.Code, refusal.Message)
	}
	return "the lobby checks passwords", nil
}

func (v *visit) notKnown() error {
	return fmt.Errorf("the server does not know this address as its own; start it with --url %s", v.page)
}

func (v *visit) findWorld(context.Context) (_ string, err error) {
	if v.world, err = v.server.WorldAddress(v.info.World); err != nil {
		return "", fmt.Errorf("the server gives %q, which is not a WebSocket's address; mend or remove --world-url", v.info.World)
	}
	switch world, _ := url.Parse(v.world); {
	case v.page.Scheme == "https" && world.Scheme == "ws":
		return "", fmt.Errorf("browsers refuse %s from a page with HTTPS; make --world-url start with wss://, or remove it", v.world)
	case isLocal(world.Hostname()) && !isLocal(v.page.Hostname()):
		return "", fmt.Errorf("%s would be each player's own machine; give --world-url a public address, or remove it", v.world)
	}
	return v.world, nil
}

func isLocal(host string) bool {
	a, _ := netip.ParseAddr(host)
	return a.IsLoopback() || a.IsUnspecified() || host == "localhost"
}

// openSocket says hello with no ticket. Being turned away for that shows that messages pass both ways.
func (v *visit) openSocket(ctx context.Context) (string, error) {
	start := time.Now()
	conn, res, err := websocket.Dial(ctx, v.world, &websocket.DialOptions{HTTPClient: v.client, HTTPHeader: http.Header{"Origin": {v.origin()}}}) //nolint:bodyclose // Dial closes it.
	switch {
	case err == nil:
	case res == nil:
		return "", unreachable(v.world, err)
	case res.StatusCode == http.StatusForbidden:
		return "", v.notKnown()
	default:
		return "", fmt.Errorf("%s answers %s in place of a WebSocket; a proxy must speak HTTP/1.1 to the server, and pass the Upgrade and Connection headers", v.world, res.Status)
	}
	defer conn.CloseNow() //nolint:errcheck // the server has closed it
	var batch []byte
	if err = conn.Write(ctx, websocket.MessageBinary, wire.Hello{Version: wire.Version, Ticket: "none"}.Append(nil)); err == nil {
		_, batch, err = conn.Read(ctx)
	}
	if err != nil {
		return "", fmt.Errorf("the socket opens, but no answer comes (%w); something on the way holds messages back", err)
	}
	m, _, _ := wire.FromServer(batch)
	switch bye, isBye := m.(wire.Goodbye); {
	case v.info.Protocol != wire.Version: // the next step says so
	case !isBye:
		return "", fmt.Errorf("what answers at %s is not a Holm world; check --world-url", v.world)
	case bye.Reason != wire.ReasonDenied:
		return "", fmt.Errorf("the world answers: %s", bye.Text)
	}
	return fmt.Sprintf("the world answered in %d ms", time.Since(start).Milliseconds()), nil
}

func (v *visit) compareVersions(context.Context) (string, error) {
	if v.info.Protocol != wire.Version {
		return "", fmt.Errorf("the server speaks protocol %d and this program %d; browsers get the server's own client, but holm play needs a matching program", v.info.Protocol, wire.Version)
	}
	return fmt.Sprintf("holm %s, protocol %d", v.info.Version, v.info.Protocol), nil
}
