//go:build !js

// Package classic speaks GRPG's protocol over TCP, so that its client can play a Holm game.
//
// A zone's frames are in the native protocol. The gateway applies them to one mirror
// of the chunks that its players watch, encodes each changed chunk once, and writes to
// a connection at most once a tick. Requests become ordinary commands, so the zone's
// rules decide them. What one connection does, however wrong or slow, costs only that one.
package classic

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/formats/grpg/ids"
	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
)

// acceptPause is the wait after a failed accept, as when no file descriptor is left.
const acceptPause = 100 * time.Millisecond

// Accounts finds the characters that no account owns.
type Accounts interface {
	Unclaimed(ctx context.Context, name, remote string) (account.Unclaimed, error)
}

// A Gateway is the classic port. Set its fields before it serves.
type Gateway struct {
	World    *world.World
	Accounts Accounts
	Door     *socket.Door
	Hub      *socket.Hub
	Log      *slog.Logger

	files fs.FS

	// mu guards the rest, the mirror and every player. Nothing is read from or written to a socket under it.
	mu     sync.Mutex
	legend *legend
	mirror *mirror
	conns  map[*conn]bool
	// names holds the players who are online or logging in.
	names map[string]*player
	links map[sim.Link]*player
	// touched holds the players who may have something to be sent.
	touched []*player
	// beat is the number of the last flush.
	beat uint64
}

// New makes a gateway for a game that was loaded from files, where it looks for grpg.toml.
func New(game *content.Game, files fs.FS) (*Gateway, error) {
	if start := game.Map(game.Start.Zone); start.System != nil {
		return nil, errors.New(start.Source.String() + ": players start in a star system, and GRPG's client shows only maps; serve it without --classic")
	}
	table, err := ids.Load(files, game)
	if err != nil {
		return nil, err
	}
	g := &Gateway{files: files, conns: map[*conn]bool{}, names: map[string]*player{}, links: map[sim.Link]*player{}}
	g.adopt(newLegend(game, table))
	if !g.legend.shows(g.legend.refuge) {
		return nil, errors.New(g.legend.zone.Source.File + ": floor 0 has no cell whose x and y are from 0 to 65535, and GRPG's client shows no others; serve it without --classic")
	}
	return g, nil
}

// adopt starts afresh with new content. The zones will send everything again.
func (g *Gateway) adopt(l *legend) {
	g.legend, g.mirror = l, newMirror(l)
	for _, p := range g.links {
		p.self, p.entered = nil, false
	}
}

// Outlet implements [world.Gateway].
func (g *Gateway) Outlet(game *content.Game, zone *content.Map) world.Outlet {
	// Only this method changes the legend, and the world calls it from one goroutine.
	if zone == game.Maps[0] {
		table, err := ids.Load(g.files, game)
		if err != nil {
			g.Log.Error("the classic port keeps its earlier ids", "error", err)
			table = g.legend.table
		}
		l := newLegend(game, table)
		g.mu.Lock()
		g.adopt(l)
		g.mu.Unlock()
	}
	return &outlet{gateway: g, home: zone == g.legend.zone}
}

// Serve takes connections until the listener is closed. Then it ends them all.
func (g *Gateway) Serve(l net.Listener) {
	for {
		raw, err := l.Accept()
		if errors.Is(err, net.ErrClosed) {
			break
		} else if err != nil {
			g.Log.Warn("the classic port could not take a connection", "error", err)
			time.Sleep(acceptPause)
			continue
		}
		leave, err := g.Door.Admit(raw.RemoteAddr().String())
		if err != nil {
			g.Hub.Refuse(raw, nil)
			continue
		}
		c := newConn(g, raw, leave)
		g.mu.Lock()
		g.conns[c] = true
		g.mu.Unlock()
		c.out.Expect(time.Now().Add(loginWithin))
		c.out.Serve(nil, c)
	}
	g.mu.Lock()
	for c := range g.conns {
		c.close(errors.New("the server is stopping"))
	}
	g.mu.Unlock()
}

// Claimed ends the visit of whoever plays a character that an account has just claimed.
func (g *Gateway) Claimed(name string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if p := g.names[name]; p != nil {
		p.conn.close(errors.New("an account has claimed the character"))
	}
}

// Players returns how many are in the world.
func (g *Gateway) Players() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.links)
}

// Notify shows a text to every player, in the box that dialogues use.
func (g *Gateway) Notify(text string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, p := range g.links {
		p.explain(text)
		g.hurry(p)
	}
}

// hurry has a player sent their own news at the next flush.
func (g *Gateway) hurry(p *player) {
	p.urgent = true
	g.touch(p)
}

func (g *Gateway) touch(p *player) {
	if !p.touched {
		p.touched, p.since = true, g.beat+1
		g.touched = append(g.touched, p)
	}
}
