//go:build !js

// Package gateway speaks the native protocol over WebSocket. It owns the
// connections: what one does, however wrong or slow, costs only that one.
package gateway

import (
	"context"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/gobwas/ws"

	"github.com/holm-engine/holm/internal/content"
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
	Log      *slog.Logger

	mu     sync.RWMutex
	conns  map[*conn]bool
	links  map[sim.Link]*conn
	closed bool
	// readers counts the connections' goroutines.
	readers sync.WaitGroup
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
	c := newConn(g, raw, slices.Clone(early))

	leave, err := g.Door.Admit(r.RemoteAddr)
	if err != nil {
		c.close(wire.Goodbye{Reason: wire.ReasonUnavailable, Text: err.Error()})
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		leave()
		c.close(goodbyeRestart)
		return
	}
	if g.conns == nil {
		g.conns, g.links = map[*conn]bool{}, map[sim.Link]*conn{}
	}
	g.conns[c] = true
	// A goroutine of its own lets the request's buffers and deep stack go.
	g.readers.Go(func() {
		defer leave()
		c.serve()
	})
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

// Close says goodbye to everyone, and returns when their connections have ended.
func (g *Gateway) Close() {
	g.mu.Lock()
	g.closed = true
	g.mu.Unlock()
	g.KeepSessions()
	for _, c := range g.all() {
		c.close(goodbyeRestart)
	}
	g.readers.Wait()
}

// Outlet implements [world.Gateway].
func (g *Gateway) Outlet(*content.Game, *content.Map) world.Outlet { return &outlet{gateway: g} }

// An outlet joins all that a tick has for a connection into one write.
type outlet struct {
	gateway  *Gateway
	audience world.Audience[receiver]
	// touched holds the connections with something to send.
	touched []*conn
}

type receiver struct {
	outlet *outlet
	conn   *conn
}

func (r receiver) Receive(messages []byte) {
	if r.conn.add(messages) {
		r.outlet.touched = append(r.outlet.touched, r.conn)
	}
}

func (o *outlet) Show(part *sim.Part, held bool) {
	o.gateway.mu.RLock()
	defer o.gateway.mu.RUnlock()
	o.audience.Show(part, held, func(link sim.Link) receiver {
		if c := o.gateway.links[link]; c != nil {
			return receiver{o, c}
		}
		return receiver{}
	})
}

func (o *outlet) Flush() {
	for _, c := range o.touched {
		c.flush()
	}
	clear(o.touched)
	o.touched = o.touched[:0]
}
