//go:build !js

package localcluster

import (
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
)

// A balancer gives players' sockets to the gateways in turn, and the files to the assets nodes. The rest goes to the first gateway.
type balancer struct {
	address string
	server  *http.Server
	nodes   []*Node
	turn    atomic.Uint64
}

func newBalancer(address string, nodes []*Node) (*balancer, error) {
	l, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	b := &balancer{address: l.Addr().String(), nodes: nodes}
	b.server = &http.Server{ReadHeaderTimeout: patience, Handler: &httputil.ReverseProxy{
		Transport: &http.Transport{IdleConnTimeout: 10 * time.Second, DisableCompression: true},
		ErrorLog:  log.New(io.Discard, "", 0),
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetXForwarded()
			r.Out.URL.Scheme, r.Out.URL.Host = "http", b.pick(r.In.URL.Path)
		},
	}}
	go func() { _ = b.server.Serve(l) }() // it ends when it is closed
	return b, nil
}

// pick returns a node's host:port, or "" if none can answer.
func (b *balancer) pick(path string) string {
	all := b.running("gateway")
	if path == "/" || strings.HasPrefix(path, "/client/") || strings.HasPrefix(path, "/"+lobby.PathAssets) {
		all = append(b.running("assets"), all...)
	}
	switch {
	case len(all) == 0:
		return ""
	case path == "/"+lobby.PathWorld:
		return all[b.turn.Add(1)%uint64(len(all))]
	}
	return all[0]
}

func (b *balancer) running(role string) (addresses []string) {
	for _, n := range b.nodes {
		if address := n.ready.Load(); address != nil && n.Running() && slices.Contains(n.Roles, role) {
			addresses = append(addresses, *address)
		}
	}
	return addresses
}
