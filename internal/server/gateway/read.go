//go:build !js

package gateway

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/gobwas/ws"
	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/socket"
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
	// turnWithin is how long a login may wait for others. With accountWithin it is under [wire.DeadAfter].
	turnWithin = 11 * time.Second
)

// A farewell is an error that the client is told before its connection ends.
type farewell wire.Goodbye

func (f farewell) Error() string { return f.Text }

func badMessage(format string, args ...any) farewell {
	return farewell{wire.ReasonBadMessage, "The client sent a bad message: " + fmt.Sprintf(format, args...) + "."}
}

// A reader is the reading half of a connection.
type reader struct {
	*conn
	leave     func()
	allowance *rate.Limiter
	// now is when the bytes at hand came.
	now time.Time
	// fragments collects a message that comes in several frames; fragmented means that more are to come.
	fragments  []byte
	fragmented bool
	parts      wire.Joiner
	copies     copies

	seat  *world.Seat
	guest socket.Guest
}

// Ended implements [socket.Handler].
func (r *reader) Ended(err error) {
	why := farewell{wire.ReasonSilent, "The connection was lost."}
	errors.As(err, &why)
	g, logout := r.gateway, why.Reason == wire.ReasonLoggedOut
	if logout {
		ctx, cancel := context.WithTimeout(context.Background(), accountWithin)
		defer cancel()
		if err := g.Accounts.End(ctx, r.session); err != nil {
			g.Log.Error("could not end a session", "error", err)
		}
	}
	if r.seat != nil {
		r.seat.Leave(logout)
		g.Door.Leave(&r.guest, logout)
	}
	r.leave()
	r.close(wire.Goodbye(why))
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.conns, r.conn)
	delete(g.links, r.link)
}

func (r *reader) charge() error {
	if !r.allowance.AllowN(r.now, 1) {
		return farewell{wire.ReasonFlood, fmt.Sprintf("The client sent more than %d messages a second.", messageRate)}
	}
	return nil
}

// Receive implements [socket.Handler].
func (r *reader) Receive(b []byte) (used int, err error) {
	r.now = time.Now()
	for {
		n, err := r.readFrame(b[used:])
		if used += n; err != nil || n == 0 {
			if used > 0 {
				r.heard(r.now, false)
			}
			return used, err
		}
	}
}

// readHeader returns the header at the start of b and its size, which is 0 if it is not all there.
func readHeader(b []byte) (h ws.Header, size int) {
	if len(b) < 2 {
		return h, 0
	}
	h = ws.Header{Fin: b[0]&0x80 != 0, Rsv: b[0] >> 4 & 7, OpCode: ws.OpCode(b[0] & 0x0f), Masked: b[1]&0x80 != 0, Length: int64(b[1] & 0x7f)}
	switch size = 2; {
	case h.Length < 126:
	case h.Length == 126 && len(b) >= 4:
		h.Length, size = int64(binary.BigEndian.Uint16(b[2:])), 4
	case h.Length == 127 && len(b) >= 10:
		h.Length, size = int64(min(binary.BigEndian.Uint64(b[2:]), math.MaxInt64)), 10
	default:
		return h, 0
	}
	if !h.Masked {
		return h, size
	} else if copy(h.Mask[:], b[size:]) < len(h.Mask) {
		return h, 0
	}
	return h, size + len(h.Mask)
}

// readFrame takes the frame at the start of b, if it is all there, and returns its size.
func (r *reader) readFrame(b []byte) (size int, err error) {
	if r.framing == overQUIC {
		return r.readCounted(b)
	}
	h, start := readHeader(b)
	if start == 0 {
		return 0, nil
	}
	state := ws.StateServerSide
	if r.fragmented {
		state |= ws.StateFragmented
	}
	switch err := ws.CheckHeader(h, state); {
	case err != nil:
		return 0, badMessage("%v", err)
	case h.OpCode == ws.OpText:
		return 0, badMessage("it is text, and the protocol is binary")
	case h.OpCode.IsData() && h.Length > int64(wire.MaxClientBatch-len(r.fragments)):
		return 0, badMessage("it is longer than %d bytes", wire.MaxClientBatch)
	}
	if size = start + int(h.Length); size > len(b) {
		return 0, nil
	}
	payload := b[start:size]
	ws.Cipher(payload, h.Mask, 0)

	if h.OpCode.IsControl() {
		return size, r.control(h.OpCode, payload)
	}
	if r.fragmented = !h.Fin; r.fragmented {
		r.fragments = append(r.fragments, payload...)
		return size, r.charge()
	}
	if r.fragments != nil {
		payload, r.fragments = append(r.fragments, payload...), nil
	}
	return size, r.takeBatch(payload)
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
		if whole := r.parts.Join(m); !r.copies.overtaken(m.Sequence()) {
			r.seat.Send(sim.CommandOf(whole))
		}
	case wire.Part:
		if err := r.parts.Add(m); err != nil {
			return badMessage("%v", err)
		}
	case wire.Bye:
		return farewell{wire.ReasonLoggedOut, "You have logged out."}
	}
	return nil
}

func (r *reader) findSession(hello wire.Hello) (account.Session, error) {
	g := r.gateway
	waiting, giveUp := context.WithTimeout(context.Background(), turnWithin)
	defer giveUp()
	done, err := g.Door.Turn(waiting, r.out)
	if err != nil {
		return account.Session{}, farewell{wire.ReasonUnavailable, "Too many are logging in at once. Try again in a while."}
	}
	defer done()

	ctx, cancel := context.WithTimeout(context.Background(), accountWithin)
	defer cancel()
	var s account.Session
	if hello.Resume != "" {
		s, err = g.Accounts.Resume(ctx, hello.Resume)
	} else {
		s, err = g.Accounts.Redeem(ctx, hello.Ticket, hello.Character)
	}
	if errors.Is(err, account.ErrDenied) {
		return s, farewell{wire.ReasonDenied, "Your session has ended. Please log in again."}
	} else if err != nil {
		g.Log.Error("could not start a session", "error", err)
		return s, farewell{wire.ReasonUnavailable, "The server cannot reach its database. Try again in a while."}
	}
	return s, nil
}

func (r *reader) greet(hello wire.Hello) (err error) {
	g := r.gateway
	r.heard(r.now, true)
	if r.session, err = r.findSession(hello); err != nil {
		return err
	}
	s, character := r.session, r.session.Character
	r.seat = g.World.NewSeat(sim.Attach{
		Character: sim.ID(character.ID), Session: s.ID, Name: character.Name, Look: character.Look, Role: s.Role,
	}, r.close)
	r.seat.Origin = world.Origin{Account: s.Account, Remote: r.remote, Tell: r.tell}
	r.link, r.now = r.seat.Link(), time.Now()
	g.mu.Lock()
	g.links[r.link] = r.conn
	g.mu.Unlock()

	r.welcome(wire.Welcome{Resume: s.Token, Name: character.Name})
	r.guest = socket.Guest{Character: character.ID, Admit: r.admit, Tell: r.tellPlace, Replace: func() { r.close(world.Replaced) }}
	g.Door.Join(&r.guest)
	r.out.Settle()
	return nil
}

func (r *reader) admit() {
	r.mu.Lock()
	r.admitted = true
	r.mu.Unlock()
	r.seat.Enter()
}
