package remote

import (
	"net/netip"
	"net/url"
	"strings"

	"github.com/holm-engine/holm/internal/lobby"
)

// parseAddress turns what a person typed into a base URL that ends in a slash.
func parseAddress(typed string) (*url.URL, error) {
	text := strings.TrimSpace(typed)
	if strings.HasPrefix(text, ":") && !strings.HasPrefix(text, "://") {
		text = "127.0.0.1" + text
	}
	if !strings.Contains(text, "://") {
		text = "//" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" {
		return nil, failf(BadAddress, err, "%q is not a server's address. One looks like example.com or localhost:4420.", typed)
	}
	switch u.Scheme {
	case "":
		u.Scheme = guessScheme(u)
	case "http", "ws":
		u.Scheme = "http"
	case "https", "wss":
		u.Scheme = "https"
	default:
		return nil, failf(BadAddress, nil, "%q is not a server's address. It must start with http:// or https://.", typed)
	}
	path := strings.TrimRight(strings.TrimSuffix(u.Path, "/index.html"), "/") + "/"
	return &url.URL{Scheme: u.Scheme, Host: u.Host, Path: path}, nil
}

// guessScheme picks HTTPS for a public name on the usual port, so that a guess
// does not send a password in the clear to a server that has a certificate.
func guessScheme(u *url.URL) string {
	host := strings.ToLower(u.Hostname())
	_, err := netip.ParseAddr(host)
	local := err == nil || !strings.Contains(host, ".") ||
		strings.HasSuffix(host, ".local") || strings.HasSuffix(host, ".localhost")
	if u.Port() == "443" || u.Port() == "" && !local {
		return "https"
	}
	return "http"
}

// worldAddress resolves the lobby's word for the world against the address dialled.
func worldAddress(base *url.URL, world string) (string, *Error) {
	if world == "" {
		world = lobby.PathWorld
	}
	u, err := base.Parse(world)
	if err == nil && u.Host != "" {
		u.Fragment = ""
		switch u.Scheme {
		case "http", "https":
			u.Scheme = "ws" + strings.TrimPrefix(u.Scheme, "http")
			return u.String(), nil
		case "ws", "wss":
			return u.String(), nil
		}
	}
	return "", failf(WorldUnreachable, err, "The server gave %q as the world's address, which is not a WebSocket's. Tell its operator.", world)
}
