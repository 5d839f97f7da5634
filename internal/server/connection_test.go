//go:build !js

package server

import (
	"bytes"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

func TestABadMessageClosesOnlyItsConnection(t *testing.T) {
	t.Parallel()
	s := serve(t, meadow(t))
	bystander, hello := s.bot(s.URL(), "Bob"), s.account("Ada")
	binary := func(b ...byte) func(*rawSocket) {
		return func(c *rawSocket) { s.ok(wsutil.WriteClientBinary(c, b)) }
	}
	for name, c := range map[string]struct {
		greeted bool
		send    func(*rawSocket)
		reason  wire.Reason
		text    string
	}{
		"early":           {false, func(c *rawSocket) { c.send(wire.Turn{Seq: 1}) }, wire.ReasonBadMessage, "Hello must come first"},
		"another version": {false, binary(4, 1, 99, 0xff, 0xff), wire.ReasonVersion, "version 99 and the server version 1"},
		"a wrong ticket":  {false, func(c *rawSocket) { c.send(wire.Hello{Version: 1, Ticket: "x", Character: 1}) }, wire.ReasonDenied, "log in again"},
		"a second hello":  {true, func(c *rawSocket) { c.send(wire.Hello{Version: 1}) }, wire.ReasonBadMessage, "and once"},
		"empty":           {true, binary(), wire.ReasonBadMessage, "length"},
		"unknown":         {true, binary(1, 200), wire.ReasonBadMessage, "number 200"},
		"cut short":       {true, binary(2, 10, 1), wire.ReasonBadMessage, "ends too soon"},
		"text":            {true, func(c *rawSocket) { s.ok(wsutil.WriteClientText(c, []byte("hi"))) }, wire.ReasonBadMessage, "binary"},
		"unmasked":        {true, func(c *rawSocket) { s.ok(ws.WriteFrame(c, ws.NewBinaryFrame([]byte{1, 2}))) }, wire.ReasonBadMessage, "masked"},
		"oversized": {true, func(c *rawSocket) {
			s.ok(ws.WriteHeader(c, ws.Header{Fin: true, OpCode: ws.OpBinary, Masked: true, Length: 1 << 60}))
		}, wire.ReasonBadMessage, "longer than 4096"},
		"oversized in parts": {true, func(c *rawSocket) {
			for _, op := range []ws.OpCode{ws.OpBinary, ws.OpContinuation} {
				s.ok(ws.WriteFrame(c, ws.MaskFrame(ws.NewFrame(op, false, make([]byte, 3000)))))
			}
		}, wire.ReasonBadMessage, "longer than 4096"},
		"a flood": {true, binary(bytes.Repeat(wire.Pong{}.Append(nil), 2000)...), wire.ReasonFlood, "120 messages a second"},
	} {
		t.Log(name)
		conn := s.dial()
		if c.greeted {
			conn.send(hello())
			await[wire.Enter](conn)
		}
		c.send(conn)
		conn.wantGoodbye(c.reason, c.text)
	}
	s.ok(bystander.Step(s.ctx, bot.Right))
}

func TestAMessageMayComeInFragments(t *testing.T) {
	t.Parallel()
	s := serve(t, meadow(t))
	c, hello := s.dial(), s.account("Ada")().Append(nil)
	for _, f := range []ws.Frame{
		ws.NewFrame(ws.OpBinary, false, hello[:5]), ws.NewPingFrame([]byte("ping")), ws.NewFrame(ws.OpContinuation, true, hello[5:]),
	} {
		s.ok(ws.WriteFrame(c, ws.MaskFrame(f)))
	}
	if name := await[wire.Welcome](c).Name; name != "Ada" {
		t.Errorf("the character is %q", name)
	}
}

func TestSessions(t *testing.T) {
	t.Parallel()
	s := serve(t, meadow(t))
	hello := s.account("Ada")
	first, ticket := s.dial(), hello()
	first.send(ticket)
	resume := wire.Hello{Version: wire.Version, Resume: await[wire.Welcome](first).Resume}
	you := await[wire.Enter](first).You
	first.send(wire.Turn{Seq: 1, Dir: grid.Left})
	await[wire.Ack](first)

	again := s.dial()
	again.send(ticket)
	again.wantGoodbye(wire.ReasonDenied, "log in again")

	// The first socket has gone quiet, but the server cannot know.
	resumed := s.dial()
	resumed.send(resume)
	if enter := await[wire.Enter](resumed); enter.Seq != 1 || enter.You != you {
		t.Errorf("resuming gave %+v, want the same actor after command 1", enter)
	}
	first.wantGoodbye(wire.ReasonReplaced, "somewhere else")

	second := s.dial()
	second.send(hello())
	newer := wire.Hello{Version: wire.Version, Resume: await[wire.Welcome](second).Resume}
	if enter := await[wire.Enter](second); enter.Seq != 0 || enter.You != you {
		t.Errorf("a second login gave %+v, want the same actor and no commands", enter)
	}
	resumed.wantGoodbye(wire.ReasonReplaced, "somewhere else")

	second.send(wire.Bye{})
	second.wantGoodbye(wire.ReasonLoggedOut, "logged out")
	for _, ended := range []wire.Hello{resume, newer} {
		c := s.dial()
		c.send(ended)
		c.wantGoodbye(wire.ReasonDenied, "log in again")
	}
}

func TestTheHeartbeatFindsDeadConnections(t *testing.T) {
	t.Parallel()
	s := serve(t, meadow(t))
	mute, player := s.dial(), s.dial()
	player.send(s.account("Ada")())
	await[wire.Enter](player)

	s.gateway.Heartbeat(time.Now().Add(11 * time.Second))
	mute.wantGoodbye(wire.ReasonSilent, "too long")
	await[wire.Ping](player)
	s.gateway.Heartbeat(time.Now().Add(wire.DeadAfter + time.Second))
	player.wantGoodbye(wire.ReasonSilent, "too long")
}

func TestASlowReaderIsDroppedAndNobodyWaits(t *testing.T) {
	t.Parallel()
	cfg := meadow(t)
	cfg.Game.Packs = append(cfg.Game.Packs, "chatter")
	left := make(chan bool, 1)
	cfg.Packs = append(cfg.Packs, game.Pack{Name: "chatter", Register: func(r *game.Registry) {
		var babble game.Timer
		babble = r.Timer("babble", func(e game.Entity, _ game.Args) error {
			a, _ := e.Actor()
			for range 100 {
				a.Tell(strings.Repeat("x", 4000))
			}
			e.After(0, babble)
			return nil
		})
		r.Command("babble", func(a game.Actor, _ string) error { a.After(0, babble); return nil })
	}})
	s := serve(t, cfg)
	bob, slow, hello := s.bot(s.URL(), "Bob"), s.dial(), s.account("Ada")()
	slow.send(hello)
	await[wire.Enter](slow)
	slow.send(wire.Say{Seq: 1, Text: "/babble"})
	go func() {
		// Well before the heartbeat would, the server closes the socket, which a write then finds.
		for wsutil.WriteClientBinary(slow, wire.Pong{}.Append(nil)) == nil {
			time.Sleep(20 * time.Millisecond)
		}
		left <- true
	}()
	for len(left) == 0 {
		s.ok(bob.Step(s.ctx, bot.Right), bob.Step(s.ctx, bot.Left))
	}
}

func TestConnectionsFromOneAddressAreLimited(t *testing.T) {
	t.Parallel()
	cfg := meadow(t)
	cfg.MaxPerAddress = 2
	s := serve(t, cfg)
	for _, name := range []string{"Ada", "Bob"} {
		hello, c := s.account(name)(), s.dial()
		c.send(hello)
		await[wire.Welcome](c)
	}
	s.dial().wantGoodbye(wire.ReasonUnavailable, "your address")
}

// forward relays connections from a port of its own, as a NAT does. cut breaks those that are open.
func forward(t *testing.T, to string) (address string, cut func() int) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	open := make(chan net.Conn, 100)
	cut = func() (n int) {
		for ; len(open) > 0; n++ {
			(<-open).Close()
		}
		return n
	}
	t.Cleanup(func() { l.Close(); cut() })
	go func() {
		for {
			in, err := l.Accept()
			if err != nil {
				return
			}
			out, err := net.Dial("tcp", strings.TrimPrefix(to, "http://"))
			if err != nil {
				in.Close()
				continue
			}
			open <- in
			go func() { _, _ = io.Copy(out, in); out.Close() }()
			go func() { _, _ = io.Copy(in, out); in.Close() }()
		}
	}()
	return l.Addr().String(), cut
}

func TestPlayThroughAForwardedPortSurvivesCuts(t *testing.T) {
	t.Parallel()
	s := serve(t, meadow(t))
	address, cut := forward(t, s.URL())
	ada := s.bot(address, "Ada")
	s.use(ada, "berry_bush")
	s.ok(ada.WaitFor(s.ctx, func() bool { return ada.Count("berries") == 1 }))
	if n := cut(); n < 2 {
		t.Fatalf("%d connections went through the forwarder, want the lobby's and the world's", n)
	}
	s.ok(ada.Drop(s.ctx, ada.Items()[0], 1))
	s.ok(ada.WaitFor(s.ctx, func() bool { _, dropped := ada.Nearest("berries"); return dropped && ada.Count("berries") == 0 }))
}
