//go:build !js

package classic

import (
	"bufio"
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
	readBuffer  = 64
)

var errSlow = errors.New("it does not read what it is sent")

// A conn is one TCP connection.
type conn struct {
	gateway *Gateway
	raw     net.Conn
	out     *socket.Sender
	closed  atomic.Bool
	done    chan struct{}

	// These belong to its reading goroutine, and are set by a login.
	player *player
	seat   *world.Seat
}

func newConn(g *Gateway, raw net.Conn) *conn {
	return &conn{gateway: g, raw: raw, out: socket.NewSender(raw), done: make(chan struct{})}
}

// close ends the connection. The protocol has no way to say why.
func (c *conn) close(why error) {
	if !c.closed.Swap(true) {
		close(c.done)
		_ = c.raw.Close()
		c.gateway.Log.Debug("closed a classic connection", "from", c.raw.RemoteAddr(), "why", why)
	}
}

func (c *conn) send(packets []byte) {
	if !c.out.Send(packets) {
		c.close(errSlow)
	}
}

// serve reads requests until the connection should end, and returns why.
func (c *conn) serve() error {
	defer c.leave()
	in, allowance := decoder{in: bufio.NewReaderSize(c.raw, readBuffer)}, rate.NewLimiter(packetRate, packetBurst)
	_ = c.raw.SetReadDeadline(time.Now().Add(loginWithin)) // a broken connection fails the read
	for {
		r, err := in.next()
		switch {
		case err != nil:
		case c.closed.Load():
			err = net.ErrClosed
		case !allowance.Allow():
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
			return err
		}
	}
}

// login returns once the client has its answer.
func (c *conn) login(name string) error {
	g := c.gateway
	// The name is held before the character is looked up, so that a claim in between finds it.
	if !c.hold(name) {
		c.send([]byte{opRejected})
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), enterWithin)
	defer cancel()
	character, err := g.Accounts.Unclaimed(ctx, name, c.raw.RemoteAddr().String())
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
	c.seat = g.World.NewSeat(attach, func(why wire.Goodbye) { c.close(errors.New(why.Text)) })
	g.mu.Lock()
	c.player.seat, g.links[c.seat.Link()] = c.seat.Send, c.player
	g.mu.Unlock()
	c.seat.Enter()
	select {
	case <-c.player.welcomed:
		return c.raw.SetReadDeadline(time.Time{})
	case <-c.done:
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

func (c *conn) leave() {
	c.release()
	c.gateway.mu.Lock()
	defer c.gateway.mu.Unlock()
	delete(c.gateway.conns, c)
}
