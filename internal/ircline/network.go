package ircline

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
)

// The usual ports.
const plainPort, tlsPort = "6667", "6697"

// A Network is the address of an IRC server.
type Network struct {
	Host, Port string
	TLS        bool
}

// ParseNetwork reads HOST, HOST:PORT, irc://… or ircs://…. With no scheme it is TLS, except on port 6667.
func ParseNetwork(typed string) (Network, error) {
	text := strings.ToLower(strings.TrimSpace(typed))
	if !strings.Contains(text, "://") {
		text = "//" + text
	}
	bad := fmt.Errorf("%.80q is not an IRC server's address; write it like irc.example.org, ircs://irc.example.org:6697, or irc://localhost:6667 for one without TLS", typed)
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || u.User != nil || strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return Network{}, bad
	}
	n := Network{Host: u.Hostname(), Port: cmp.Or(u.Port(), tlsPort), TLS: true}
	switch u.Scheme {
	case "irc":
		n.Port, n.TLS = cmp.Or(u.Port(), plainPort), false
	case "":
		n.TLS = n.Port != plainPort
	case "ircs":
	default:
		return Network{}, bad
	}
	if port, err := strconv.ParseUint(n.Port, 10, 16); err != nil || port == 0 {
		return Network{}, bad
	}
	return n, nil
}

// String returns the address in full.
func (n Network) String() string {
	if n.TLS {
		return "ircs://" + net.JoinHostPort(n.Host, n.Port)
	}
	return "irc://" + net.JoinHostPort(n.Host, n.Port)
}

// RelayPath is the WebSocket by which a browser reaches a network. Its first message is a
// session's token, a space and the network. The rest, and all of the answers, are IRC's lines.
const RelayPath = "api/irc"
