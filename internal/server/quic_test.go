//go:build !js

package server

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/quic-go/quic-go"

	"github.com/holm-engine/holm/internal/doctor"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/wire"
)

func withQUIC(t *testing.T) Config {
	t.Parallel()
	cfg := meadow(t)
	cfg.QUIC.Listen = "127.0.0.1:0"
	return cfg
}

// behindRelay serves with a UDP relay as the public port. The relay loses the packets that lose picks, in both directions.
func behindRelay(t *testing.T, lose func(packet []byte) bool) running {
	cfg := withQUIC(t)
	relay, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { relay.Close() })
	cfg.QUIC.Public = relay.LocalAddr().String()
	s := serve(t, cfg)
	go func() {
		var client net.Addr
		for packet := make([]byte, 2048); ; {
			n, from, err := relay.ReadFrom(packet)
			if err != nil {
				return
			}
			to := client
			if from.String() != s.QUICAddress() {
				client, to = from, s.quic.listener.Address()
			}
			if !lose(packet[:n]) {
				_, _ = relay.WriteTo(packet[:n], to)
			}
		}
	}()
	return s
}

// A desktop is a session as holm play has it.
type desktop struct {
	*remote.Session
	s running
}

func (s running) desktop(name string) desktop {
	s.t.Helper()
	server, err := remote.NewServer(s.URL(), remote.Config{QUIC: true, QUICWithin: patience})
	s.ok(err)
	s.t.Cleanup(server.CloseIdle)
	entry, err := server.Register(s.ctx, name, "long enough")
	s.ok(err)
	entry, err = server.NewCharacter(s.ctx, entry.Token, name, "")
	s.ok(err)
	d := desktop{server.Enter(entry, entry.Characters[0].ID), s}
	s.t.Cleanup(d.Detach)
	d.until("the world", (*remote.World).Settled)
	return d
}

func (d desktop) until(what string, done func(*remote.World) bool) {
	d.s.t.Helper()
	d.s.until(what, func() (ok bool) {
		if status := d.Status(); status.Phase == remote.Ended {
			d.s.t.Fatalf("the session ended before %s: %v", what, status.Err)
		}
		d.With(func(w *remote.World) { ok = done(w) })
		return ok
	})
}

// play walks to and fro while it talks, and wants every step taken and every line heard once, in order.
func (d desktop) play(rounds int, overQUIC bool) {
	d.s.t.Helper()
	var want, heard []string
	var before int
	d.With(func(w *remote.World) { before = len(w.Chat()) })
	for i := range rounds {
		var to grid.Cell
		d.With(func(w *remote.World) {
			from, _, _ := w.Position()
			for dir := grid.Up; dir < grid.Dirs; dir += 2 {
				if w.Open(from.Step(dir)) {
					to = from.Step(dir)
				}
			}
			want = append(want, fmt.Sprint("line ", i))
			w.Say(wire.ChannelLocal, want[i])
			w.WalkTo(to)
		})
		d.until("a step", func(w *remote.World) bool { return w.Settled() && w.Body(w.You()).Cell == to })
	}
	d.until("the lines", func(w *remote.World) bool {
		heard = nil
		for _, line := range w.Chat()[before:] {
			heard = append(heard, line.Text)
		}
		return len(heard) >= rounds
	})
	if status := d.Status(); !slices.Equal(heard, want) || status.QUIC != overQUIC {
		d.s.t.Fatalf("heard %q with %+v, want %q with QUIC %v", heard, status, want, overQUIC)
	}
}

func TestQUICPlaysThroughLoss(t *testing.T) {
	var lossy atomic.Bool
	var lost atomic.Int32
	dice := rand.New(rand.NewPCG(1, 2))
	s := behindRelay(t, func([]byte) bool { return lossy.Load() && dice.IntN(4) == 0 && lost.Add(1) > 0 })
	ada := s.desktop("Ada")
	lossy.Store(true)
	if ada.play(4, true); lost.Load() == 0 {
		t.Fatal("no packet was lost")
	}
}

func TestQUICFallsBackToWebSocket(t *testing.T) {
	t.Parallel()
	t.Run("with no offer", func(t *testing.T) {
		t.Parallel()
		serve(t, meadow(t)).desktop("Ada").play(1, false)
	})
	t.Run("from a blocked port", func(t *testing.T) {
		var tried atomic.Bool
		s := behindRelay(t, func([]byte) bool { tried.Store(true); return true })
		if s.desktop("Ada").play(1, false); !tried.Load() {
			t.Fatal("UDP was not tried")
		}
	})
	t.Run("when only handshakes pass", func(t *testing.T) {
		const longHeader = 0x80
		behindRelay(t, func(packet []byte) bool { return packet[0]&longHeader == 0 }).desktop("Ada").play(1, false)
	})
	t.Run("when blocked during play", func(t *testing.T) {
		var blocked atomic.Bool
		ada := behindRelay(t, func([]byte) bool { return blocked.Load() }).desktop("Ada")
		ada.play(1, true)
		blocked.Store(true)
		ada.play(1, false)
	})
	t.Run("from another's certificate", func(t *testing.T) {
		cfg := withQUIC(t)
		other := meadow(t)
		other.QUIC = cfg.QUIC
		cfg.QUIC.Public = serve(t, other).QUICAddress()
		s := serve(t, cfg)
		s.desktop("Ada").play(1, false)
		if err := doctor.CheckQUIC(s.ctx, s.client(), *s.quic.offer); err == nil || !strings.Contains(err.Error(), "certificate") {
			t.Fatalf("the doctor found %v", err)
		}
	})
}

func TestQUICComesBackAfterARestart(t *testing.T) {
	cfg := withQUIC(t)
	s := serve(t, cfg)
	s.ok(doctor.CheckQUIC(s.ctx, s.client(), *s.quic.offer))
	ada := s.desktop("Ada")
	ada.play(1, true)
	cfg.Listen = s.Address().String()
	s.stop()
	s.until("the goodbye", func() bool { return strings.Contains(ada.Status().Message, "restarting") })
	serve(t, cfg)
	ada.until("the return", func(w *remote.World) bool { return w.Entered() > 1 && w.Settled() })
	ada.play(1, true)
	if ada.Close(); ada.ResumeToken() != "" {
		t.Fatal("the session outlived its logout")
	}
}

// A rawQUIC is a client that does only what the test says.
type rawQUIC struct {
	*quic.Conn
	s      running
	stream *quic.Stream
	in     *bufio.Reader
	rest   []byte
}

func (s running) tryQUIC() (*quic.Conn, error) {
	return quic.DialAddr(s.ctx, s.QUICAddress(), &tls.Config{InsecureSkipVerify: true, NextProtos: []string{wire.ALPN}}, &quic.Config{EnableDatagrams: true})
}

func (s running) dialQUIC(hello wire.Hello) *rawQUIC {
	s.t.Helper()
	conn, err := s.tryQUIC()
	s.ok(err)
	s.t.Cleanup(func() { _ = conn.CloseWithError(0, "") })
	stream, err := conn.OpenStream()
	s.ok(err)
	deadline, _ := s.ctx.Deadline()
	s.ok(stream.SetDeadline(deadline))
	c := &rawQUIC{Conn: conn, s: s, stream: stream, in: bufio.NewReader(stream)}
	c.send(hello.Append(nil))
	return c
}

func (c *rawQUIC) send(batch []byte) {
	_, err := c.stream.Write(append(binary.AppendUvarint(nil, uint64(len(batch))), batch...))
	c.s.ok(err)
}

func awaitQUIC[M wire.Message](c *rawQUIC) M {
	c.s.t.Helper()
	for {
		if len(c.rest) == 0 {
			size, err := binary.ReadUvarint(c.in)
			c.s.ok(err)
			c.rest = make([]byte, size)
			_, err = io.ReadFull(c.in, c.rest)
			c.s.ok(err)
		}
		m, rest, err := wire.FromServer(c.rest)
		c.s.ok(err)
		c.rest = rest
		if wanted, ok := m.(M); ok {
			return wanted
		}
	}
}

func (c *rawQUIC) wantGoodbye(reason wire.Reason, contains string) {
	c.s.t.Helper()
	if bye := awaitQUIC[wire.Goodbye](c); bye.Reason != reason || !strings.Contains(bye.Text, contains) {
		c.s.t.Fatalf("the server said %+v, want reason %d with %q", bye, reason, contains)
	}
	_ = c.CloseWithError(0, "")
}

func TestAHeartbeatAloneMovesAPlayer(t *testing.T) {
	s := serve(t, withQUIC(t))
	c := s.dialQUIC(s.account("Ada")())
	seq := awaitQUIC[wire.Enter](c).Seq + 1
	s.ok(c.SendDatagram(wire.Turn{Dir: grid.Left}.Numbered(seq).Append(nil)))
	for awaitQUIC[wire.Ack](c).Seq != seq {
	}
}

func TestQUICKeepsTheLimitsAndBans(t *testing.T) {
	s := serve(t, withQUIC(t))
	hello := s.account("Ada")
	enter := func() *rawQUIC {
		c := s.dialQUIC(hello())
		awaitQUIC[wire.Enter](c)
		return c
	}
	pong := wire.Pong{}.Append(nil)
	for why, datagram := range map[string][]byte{
		"only movement":   wire.Say{Text: "hello"}.Append(nil),
		"does not fit":    {9},
		"longer than 512": bytes.Repeat(pong, wire.MaxHeartbeat/len(pong)+1),
	} {
		c := enter()
		s.ok(c.SendDatagram(datagram))
		c.wantGoodbye(wire.ReasonBadMessage, why)
	}
	c := enter()
	c.send(make([]byte, wire.MaxClientBatch+1))
	c.wantGoodbye(wire.ReasonBadMessage, "longer than 4096")
	c = enter()
	c.send(bytes.Repeat(pong, 1000))
	c.wantGoodbye(wire.ReasonFlood, "120 messages")
	s.dialQUIC(wire.Hello{Version: wire.Version, Ticket: "wrong"}).wantGoodbye(wire.ReasonDenied, "log in again")

	c = enter()
	ticket := hello()
	s.console("ban", staff.Args{"who": "127.0.0.0/24", "time": "1h"})
	c.wantGoodbye(wire.ReasonDenied, "Your address is banned")
	s.dialQUIC(ticket).wantGoodbye(wire.ReasonDenied, "Your address is banned")
}

func TestQUICAndWebSocketShareAnAddressLimit(t *testing.T) {
	cfg := withQUIC(t)
	cfg.MaxPerAddress = 3
	s := serve(t, cfg)
	s.enter(s.account("Ada")())
	s.dial()
	s.dial()
	var idle []*quic.Conn
	s.until("the limit", func() bool {
		c := s.dialQUIC(wire.Hello{Version: wire.Version})
		defer func() { _ = c.CloseWithError(0, "") }()
		return strings.Contains(awaitQUIC[wire.Goodbye](c).Text, "Too many connections")
	})
	// Those that open no stream count too, until they close.
	hangUp := sync.OnceFunc(func() {
		for _, conn := range idle {
			_ = conn.CloseWithError(0, "")
		}
	})
	defer hangUp()
	connects := func() bool {
		conn, err := s.tryQUIC()
		if err == nil {
			idle = append(idle, conn)
		}
		return err == nil
	}
	s.until("three handshakes", func() bool { return connects() && len(idle) == 3 })
	if connects() {
		t.Fatal("a fourth handshake was taken")
	}
	hangUp()
	s.until("room again", connects)
	_ = idle[3].CloseWithError(0, "")
}

func TestQUICFlagsAreExplained(t *testing.T) {
	cfg := withQUIC(t)
	taken := serve(t, cfg).QUICAddress()
	for want, q := range map[string]QUIC{
		"choose another with --quic":    {Listen: taken},
		`--quic "4420" is not a host`:   {Listen: "4420"},
		"give --quic too":               {Public: ":4420"},
		`--quic-public "a.test" is not`: {Listen: "127.0.0.1:0", Public: "a.test"},
	} {
		cfg.QUIC = q
		if _, err := New(t.Context(), cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v, want %q", q, err, want)
		}
	}
}
