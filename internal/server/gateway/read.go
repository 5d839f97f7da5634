//go:build !js

package gateway

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/gobwas/ws"
	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/world"
	"github.com/holm-engine/holm/internal/sim"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// A connection may send messageRate messages a second, in bursts of messageBurst.
	messageRate  = 120
	messageBurst = 240
	// accountWithin is how long the accounts may take to answer.
	accountWithin = 8 * time.Second
)

// A farewell is an error that the client is told before its connection ends.
type farewell wire.Goodbye

func (f farewell) Error() string { return f.Text }

func badMessage(format string, args ...any) farewell {
	return farewell{wire.ReasonBadMessage, "The client sent a bad message: " + fmt.Sprintf(format, args...) + "."}
}

// A reader is the state of a connection's one reading goroutine.
type reader struct {
	*conn
	allowance *rate.Limiter
	// batch collects a message's fragments; fragmented means that more are to come.
	batch      []byte
	fragmented bool

	seat *world.Seat
}

func (c *conn) serve() {
	r := &reader{conn: c, allowance: rate.NewLimiter(messageRate, messageBurst)}
	var err error
	for err == nil {
		err = r.readFrame()
	}
	why := farewell{wire.ReasonSilent, "The connection was lost."}
	errors.As(err, &why)

	g := c.gateway
	if r.seat != nil {
		r.seat.Leave(why.Reason == wire.ReasonLoggedOut)
	}
	c.close(wire.Goodbye(why))
	g.mu.Lock()
	delete(g.conns, c)
	if r.seat != nil {
		delete(g.links, r.seat.Link())
	}
	g.mu.Unlock()
	// The peer closes once it has read the reason; failing that, the sender soon does.
	_, _ = io.CopyN(io.Discard, c.in, 1<<20)
	_ = c.raw.Close()
}

func (r *reader) charge() error {
	now := time.Now()
	if !r.heard(now) {
		return io.EOF
	}
	if !r.allowance.AllowN(now, 1) {
		return farewell{wire.ReasonFlood, fmt.Sprintf("The client sent more than %d messages a second.", messageRate)}
	}
	return nil
}

func (r *reader) readFrame() error {
	h, err := ws.ReadHeader(r.in)
	if err != nil {
		return err
	}
	state := ws.StateServerSide
	if r.fragmented {
		state |= ws.StateFragmented
	}
	if err := ws.CheckHeader(h, state); err != nil {
		return badMessage("%v", err)
	}
	if h.OpCode == ws.OpText {
		return badMessage("it is text, and the protocol is binary")
	}
	start := len(r.batch)
	if h.OpCode.IsData() && h.Length > int64(wire.MaxClientBatch-start) {
		return badMessage("it is longer than %d bytes", wire.MaxClientBatch)
	}
	r.batch = slices.Grow(r.batch, int(h.Length))[:start+int(h.Length)]
	payload := r.batch[start:]
	if _, err := io.ReadFull(r.in, payload); err != nil {
		return err
	}
	ws.Cipher(payload, h.Mask, 0)

	if h.OpCode.IsControl() {
		r.batch = r.batch[:start]
		return r.control(h.OpCode, payload)
	}
	if r.fragmented = !h.Fin; r.fragmented {
		return r.charge()
	}
	batch := r.batch
	r.batch = r.batch[:0]
	return r.takeBatch(batch)
}

func (r *reader) control(op ws.OpCode, payload []byte) error {
	if op == ws.OpClose {
		return io.EOF
	}
	err := r.charge()
	if err == nil && op == ws.OpPing {
		r.out.Send(ws.MustCompileFrame(ws.NewPongFrame(payload)))
	}
	return err
}

func (r *reader) takeBatch(batch []byte) error {
	for {
		m, rest, err := wire.FromClient(batch)
		var other wire.VersionError
		if errors.As(err, &other) {
			return farewell{wire.ReasonVersion, fmt.Sprintf(
				"This client speaks protocol version %d and the server version %d. Use the client that the server offers.", other.Client, wire.Version)}
		} else if err != nil {
			return badMessage("%v", err)
		}
		if err := r.charge(); err != nil {
			return err
		}
		if err := r.take(m); err != nil || len(rest) == 0 {
			return err
		}
		batch = rest
	}
}

func (r *reader) take(m wire.Message) error {
	hello, isHello := m.(wire.Hello)
	switch {
	case isHello && r.seat == nil:
		return r.greet(hello)
	case isHello || r.seat == nil:
		return badMessage("Hello must come first, and once")
	}
	switch m := m.(type) {
	case wire.Command:
		r.seat.Send(sim.CommandOf(m))
	case wire.Bye:
		ctx, cancel := context.WithTimeout(context.Background(), accountWithin)
		defer cancel()
		if err := r.gateway.Accounts.End(ctx, r.session); err != nil {
			r.gateway.Log.Error("could not end a session", "error", err)
		}
		return farewell{wire.ReasonLoggedOut, "You have logged out."}
	}
	return nil
}

func (r *reader) greet(hello wire.Hello) (err error) {
	g := r.gateway
	ctx, cancel := context.WithTimeout(context.Background(), accountWithin)
	defer cancel()
	if hello.Resume != "" {
		r.session, err = g.Accounts.Resume(ctx, hello.Resume)
	} else {
		r.session, err = g.Accounts.Redeem(ctx, hello.Ticket, hello.Character)
	}
	if errors.Is(err, account.ErrDenied) {
		return farewell{wire.ReasonDenied, "Your session has ended. Please log in again."}
	} else if err != nil {
		g.Log.Error("could not start a session", "error", err)
		return farewell{wire.ReasonUnavailable, "The server cannot reach its database. Try again in a while."}
	}

	s, character := r.session, r.session.Character
	r.seat = g.World.NewSeat(sim.Attach{
		Character: sim.ID(character.ID), Session: s.ID, Name: character.Name, Look: character.Look, Role: s.Role,
	}, r.close)
	g.mu.Lock()
	g.links[r.seat.Link()] = r.conn
	g.mu.Unlock()

	now := time.Now()
	r.mu.Lock()
	r.pingAt, r.silentAt = now.Add(wire.PingEvery), now.Add(wire.DeadAfter)
	r.mu.Unlock()
	r.send(wire.Welcome{Resume: s.Token, Name: character.Name})
	r.seat.Enter()
	return nil
}
