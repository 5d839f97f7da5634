//go:build !js

// Package gateway speaks the native protocol over WebSocket and QUIC. It owns the
// connections: what one does, however wrong or slow, costs only that one.
package gateway

import (
	"context"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/gobwas/ws"
	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

// helloWithin is how long a new connection may stay silent.
const helloWithin = 10 * time.Second

// Accounts turns tickets and resume tokens into sessions.
type Accounts interface {
	Redeem(ctx context.Context, ticket string, character uint64) (account.Session, error)
	Resume(ctx context.Context, token string) (account.Session, error)
	End(ctx context.Context, s account.Session) error
	Keep(ctx context.Context, sessions ...uint64) error
}

// A Gateway is an HTTP handler for the world's address. Set its fields before it serves.
type Gateway struct {
	World    *world.World
	Accounts Accounts
	Door     *socket.Door
	Hub      *socket.Hub
	Log      *slog.Logger
	// Speed is the world's. A faster clock allows as many more messages.
	Speed int

	mu     sync.RWMutex
	conns  map[*conn]bool
	links  map[sim.Link]*conn
	closed bool
}

var goodbyeRestart = wire.Goodbye{Reason: wire.ReasonRestart, Text: "The server is restarting."}

func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	raw, buffered, _, err := ws.HTTPUpgrader{Timeout: helloWithin}.Upgrade(r, w)
	if err != nil {
		if raw != nil {
			_ = raw.Close() // the upgrader has answered
		}
		return
	}
	early, _ := buffered.Peek(buffered.Reader.Buffered())
	g.serve(raw, r.RemoteAddr, slices.Clone(early), overWebSocket)
}

// Serve takes over a connection that speaks WebSocket from here on, and has sent early already.
func (g *Gateway) Serve(raw net.Conn, early []byte) {
	g.serve(raw, raw.RemoteAddr().String(), early, overWebSocket)
}

// serve takes the player's own address, which is not the socket's behind a proxy. It returns nil if it refuses.
func (g *Gateway) serve(raw net.Conn, remote string, early []byte, f framing) *reader {
	leave, err := g.Door.Admit(remote)
	if err != nil {
		g.refuse(raw, f, wire.Goodbye{Reason: wire.ReasonUnavailable, Text: err.Error()})
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		leave()
		g.refuse(raw, f, goodbyeRestart)
		return nil
	}
	if g.conns == nil {
		g.conns, g.links = map[*conn]bool{}, map[sim.Link]*conn{}
	}
	c := &conn{gateway: g, remote: remote, framing: f, out: g.Hub.Open(raw), silentAt: time.Now().Add(helloWithin)}
	g.conns[c] = true
	r := &reader{conn: c, leave: leave, allowance: g.newAllowance()}
	c.out.Serve(early, r)
	return r
}

func (g *Gateway) newAllowance() *rate.Limiter {
	return rate.NewLimiter(messageRate*rate.Limit(max(g.Speed, 1)), messageBurst)
}

func (g *Gateway) refuse(raw net.Conn, f framing, why wire.Goodbye) {
	g.Hub.Refuse(raw, f.last(f.frame(why.Append(make([]byte, headerRoom)))))
}

func (g *Gateway) all() []*conn {
	g.mu.RLock()
	defer g.mu.RUnlock()
	return slices.Collect(maps.Keys(g.conns))
}

// Heartbeat pings the connections that are due, and closes those that have been
// silent too long. Call it about once a second.
func (g *Gateway) Heartbeat(now time.Time) {
	for _, c := range g.all() {
		c.beat(now)
	}
}

// KeepSessions keeps the sessions that are connected from expiring. Call it about once an hour.
func (g *Gateway) KeepSessions() {
	var sessions []uint64
	g.mu.RLock()
	for _, c := range g.links {
		sessions = append(sessions, c.session.ID)
	}
	g.mu.RUnlock()
	ctx, cancel := context.WithTimeout(context.Background(), accountWithin)
	defer cancel()
	if err := g.Accounts.Keep(ctx, sessions...); err != nil {
		g.Log.Error("could not renew the sessions", "error", err)
	}
}

// Close says goodbye to everyone. The hub sees their connections end.
func (g *Gateway) Close() {
	g.mu.Lock()
	g.closed = true
	g.mu.Unlock()
	g.KeepSessions()
	for _, c := range g.all() {
		c.close(goodbyeRestart)
	}
}
