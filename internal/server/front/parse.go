//go:build !js

package front

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"
)

var (
	plainPath = regexp.MustCompile(`^[\w./~-]*$`)
	// ownFolders start routes, so a sub-path with such a name could not be told from them.
	ownFolders = []string{"admin", "api", "assets", "client", "debug"}
)

// ParseURL reads the address that players open. The result's path ends in a slash.
func ParseURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, errors.New("write it like https://example.com or https://example.com/game/")
	}
	base := strings.TrimSuffix(path.Clean("/"+u.Path), "/") + "/"
	if !plainPath.MatchString(base) {
		return nil, errors.New("keep its path to the letters a to z, digits and - _ . ~")
	}
	if first, _, _ := strings.Cut(base[1:], "/"); slices.Contains(ownFolders, first) {
		return nil, fmt.Errorf("/%s/ is one of the server's own routes; choose another path", first)
	}
	if ascii, err := idna.Lookup.ToASCII(u.Hostname()); err == nil {
		u.Host = strings.TrimSuffix(net.JoinHostPort(ascii, u.Port()), ":")
	}
	return &url.URL{Scheme: u.Scheme, Host: hostOf(u), Path: base}, nil
}

// ParseOrigin reads the name of a site.
func ParseOrigin(text string) (string, error) {
	u, err := ParseURL(text)
	if err != nil || u.Path != "/" {
		return "", errors.New("write it like https://example.com, with no path")
	}
	return originOf(u), nil
}

// ParseProxy reads one address, or a network of them.
func ParseProxy(text string) (netip.Prefix, error) {
	text = strings.TrimSpace(text)
	if a, err := netip.ParseAddr(text); err == nil {
		return a.Unmap().Prefix(a.Unmap().BitLen())
	}
	p, err := netip.ParsePrefix(text)
	switch {
	case err != nil:
		return p, errors.New("write an address like 127.0.0.1, or a network like 10.0.0.0/8")
	case p.Bits() == 0:
		return p, errors.New("that would let anyone claim any address; list only your own proxies")
	}
	return p.Masked(), nil
}
