//go:build !js

package classic

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/socket"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/stock/grpg"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// A connection may send packetRate packets a second, in bursts of packetBurst.
	packetRate  = 120
	packetBurst = 240
	// loginWithin is long because the client dials once, before the name is typed.
	loginWithin = time.Hour
	// enterWithin is how long the accounts and the zone may take over a login.
	enterWithin = 30 * time.Second
)

var errSlow = errors.New("it does not read what it is sent")

// A conn is one TCP connection.
type conn struct {
	gateway *Gateway
	remote  string
	out     *socket.Conn
	closed  atomic.Bool

	// The rest belongs to whoever reads it.
	leave     func()
	allowance *rate.Limiter
	// These are set by a login.
	player *player
	seat   *world.Seat
	guest  socket.Guest
}

func newConn(g *Gateway, raw net.Conn, leave func()) *conn {
	return &conn{gateway: g, remote: raw.RemoteAddr().String(), out: g.Hub.Open(raw), leave: leave, allowance: rate.NewLimiter(packetRate, packetBurst)}
}

// close ends the connection. The protocol has no way to say why.
func (c *conn) close(why error) {
	if !c.closed.Swap(true) {
		c.out.Close(nil)
		c.gateway.Log.Debug("closed a classic connection", "from", c.remote, "why", why)
	}
}

func (c *conn) send(packets []byte) {
	if !c.out.Send(packets) {
		c.close(errSlow)
	}
}

// Receive implements [socket.Handler].
func (c *conn) Receive(b []byte) (used int, err error) {
	for {
		r, size, err := decode(b[used:])
		switch used += size; {
		case err != nil || size == 0:
			return used, err
		case c.closed.Load():
			err = net.ErrClosed
		case !c.allowance.Allow():
			err = fmt.Errorf("it sent more than %d packets a second", packetRate)
		case c.player == nil && r.op == askLogin:
			err = c.login(r.text)
		case c.player == nil:
			err = errors.New("it sent a request before Login")
		case r.op != askLogin: // a second Login is just Enter pressed twice
			c.gateway.mu.Lock()
			c.player.ask(r)
			c.gateway.mu.Unlock()
		}
		if err != nil {
			return used, err
		}
	}
}

func (c *conn) findCharacter(ctx context.Context, name string) (account.Unclaimed, error) {
	done, err := c.gateway.Door.Turn(ctx, c.out)
	if err != nil {
		return account.Unclaimed{}, account.ErrDenied
	}
	defer done()
	return c.gateway.Accounts.Unclaimed(ctx, name, c.remote)
}

// login returns once the client has its answer or is in the queue, of which the protocol cannot tell it.
func (c *conn) login(name string) error {
	g := c.gateway
	// The name is held before the character is looked up, so that a claim in between finds it.
	if !c.hold(name) {
		c.send([]byte{opRejected})
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), enterWithin)
	defer cancel()
	character, err := c.findCharacter(ctx, name)
	if err != nil || c.closed.Load() {
		if err != nil && !errors.Is(err, account.ErrDenied) {
			g.Log.Error("could not look a character up", "error", err)
		}
		c.release()
		c.send([]byte{opRejected})
		return nil
	}

	// Its session is 0, which every account's outranks, so it can never take a seat from an owner.
	attach := sim.Attach{Character: sim.ID(character.ID), Name: name, Look: character.Look}
	if character.Operator {
		attach.Role = grpg.Operator
	}
	evict := func(why wire.Goodbye) { c.close(errors.New(why.Text)) }
	c.seat = g.World.NewSeat(attach, evict)
	c.seat.Origin.Remote = c.remote
	g.mu.Lock()
	c.player.link, c.player.seat, g.links[c.seat.Link()] = c.seat.Link(), c.seat.Send, c.player
	g.mu.Unlock()
	c.guest = socket.Guest{Character: character.ID, Admit: c.seat.Enter, Tell: func(int) {}, Replace: func() { evict(world.Replaced) }}
	if g.Door.Join(&c.guest) {
		c.out.Settle()
		return nil
	}
	select {
	case <-c.player.welcomed:
		c.out.Settle()
		return nil
	case <-c.out.Done():
		return net.ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *conn) hold(name string) bool {
	g := c.gateway
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.names[name] != nil {
		return false
	}
	c.player = newPlayer(c, name)
	g.names[name] = c.player
	return true
}

// release undoes a login, however far it came.
func (c *conn) release() {
	g := c.gateway
	g.mu.Lock()
	defer g.mu.Unlock()
	if c.seat != nil {
		c.seat.Leave(true)
		delete(g.links, c.seat.Link())
	}
	if p := c.player; p != nil {
		g.mirror.unbind(p)
		p.entered, c.player = false, nil
		delete(g.names, p.name)
	}
}

// Ended implements [socket.Handler]. The name and the place are free by the time that the client sees the end.
func (c *conn) Ended(why error) {
	g := c.gateway
	c.release()
	g.Door.Leave(&c.guest, true)
	c.leave()
	c.close(why)
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.conns, c)
}
