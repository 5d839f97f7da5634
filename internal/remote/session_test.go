package remote

import (
	"context"
	"encoding/json"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/wire"
)

// A fakeNetwork has the test play the server's end of each socket, on synctest's clock.
type fakeNetwork struct {
	t       *testing.T
	catalog []byte
	sockets chan *fakeSocket
	down    atomic.Bool
	dials   atomic.Int32
}

type fakeSocket struct {
	net      *fakeNetwork
	toClient chan []byte
	toServer chan wire.Message
	closed   chan struct{}
	closing  sync.Once
}

func (n *fakeNetwork) closeIdle() {}

func (n *fakeNetwork) fetch(_ context.Context, r request) (int, []byte, error) {
	if strings.HasSuffix(r.url, lobby.PathTicket) {
		return statusOK, []byte(`{"ticket":"fresh"}`), nil
	}
	return statusOK, n.catalog, nil
}

func (n *fakeNetwork) dial(context.Context, string) (socket, error) {
	if n.dials.Add(1); n.down.Load() {
		return nil, io.EOF
	}
	s := &fakeSocket{net: n, toClient: make(chan []byte), toServer: make(chan wire.Message, 999), closed: make(chan struct{})}
	n.sockets <- s
	return s, nil
}

func (s *fakeSocket) close() { s.closing.Do(func() { close(s.closed) }) }

func (s *fakeSocket) read() ([]byte, error) {
	select {
	case batch := <-s.toClient:
		return batch, nil
	case <-s.closed:
		return nil, io.EOF
	}
}

func (s *fakeSocket) write(batch []byte) error {
	for len(batch) > 0 {
		m, rest, err := wire.FromClient(batch)
		if err != nil {
			return err
		}
		s.toServer <- m
		batch = rest
	}
	return nil
}

func (s *fakeSocket) send(messages ...wire.Message) {
	var batch []byte
	for _, m := range messages {
		batch = m.Append(batch)
	}
	s.toClient <- batch
	synctest.Wait()
}

func (s *fakeSocket) want(want wire.Message) *fakeSocket {
	s.net.t.Helper()
	if got := <-s.toServer; got != want {
		s.net.t.Fatalf("the client sent %#v; want %#v", got, want)
	}
	return s
}

func (s *fakeSocket) admit(seq uint32) *fakeSocket {
	s.send(wire.Welcome{Resume: "secret"}, wire.Enter{Catalog: catalog.Hash(s.net.catalog), You: you, Seq: seq})
	return s
}

var (
	ticketHello = wire.Hello{Version: wire.Version, Ticket: "ticket", Character: 7}
	resumeHello = wire.Hello{Version: wire.Version, Resume: "secret"}
	testEntry   = lobby.Entry{Token: "token", Ticket: "ticket", World: "elsewhere"}
)

func withFakeServer(t *testing.T, test func(t *testing.T, server *Server, n *fakeNetwork)) {
	synctest.Test(t, func(t *testing.T) {
		server, _ := NewServer("game.test:1/holm", Config{})
		n := &fakeNetwork{t: t, sockets: make(chan *fakeSocket, 9)}
		n.catalog, _ = json.Marshal(testCatalog())
		server.net = n
		test(t, server, n)
	})
}

func wantStatus(t *testing.T, s *Session, phase Phase, cause Cause, words string) {
	t.Helper()
	synctest.Wait()
	got := s.Status()
	if got.Phase != phase || !strings.Contains(got.Message, words) || (got.Err == nil) != (cause == 0) || cause != 0 && got.Err.Cause != cause {
		t.Fatalf("the status is %+v (%#v); want phase %d, cause %d and %q", got, got.Err, phase, cause, words)
	}
}

func TestASessionOutlivesItsSockets(t *testing.T) {
	withFakeServer(t, func(t *testing.T, server *Server, n *fakeNetwork) {
		s := server.Enter(testEntry, 7)
		wantStatus(t, s, Connecting, 0, "Connecting")
		first := (<-n.sockets).want(ticketHello).admit(0)
		for range 10 {
			time.Sleep(wire.PingEvery)
			first.send(wire.Ping{})
			first.want(wire.Pong{})
		}
		wantStatus(t, s, Playing, 0, "")
		s.With(func(w *World) { w.UseItem(1); w.UseItem(2) })
		first.want(wire.UseItem{Seq: 1, Item: 1}).want(wire.UseItem{Seq: 2, Item: 2})

		n.down.Store(true)
		time.Sleep(wire.DeadAfter + time.Minute)
		wantStatus(t, s, Reconnecting, Lost, "was lost")
		if dials := n.dials.Load(); dials < 15 || dials > 40 {
			t.Errorf("it dialled %d times in a minute", dials)
		}
		s.With(func(w *World) { w.UseItem(3) })
		n.down.Store(false)
		second := (<-n.sockets).want(resumeHello)
		if synctest.Wait(); len(second.toServer) > 0 {
			t.Fatal("a command came before Enter")
		}
		second.admit(1).want(wire.UseItem{Seq: 2, Item: 2}).want(wire.UseItem{Seq: 3, Item: 3})
		wantStatus(t, s, Playing, 0, "")

		s.Detach()
		s = server.Resume(s.ResumeToken())
		third := (<-n.sockets).want(resumeHello).admit(3)
		s.With(func(w *World) { w.UseItem(4) })
		go s.Close()
		third.want(wire.UseItem{Seq: 4, Item: 4}).want(wire.Bye{}).send(wire.Goodbye{Reason: wire.ReasonLoggedOut})
		if wantStatus(t, s, Ended, Closed, "logged out"); s.ResumeToken() != "" {
			t.Error("the token outlived the session")
		}
	})
}

func TestEachGoodbyeEndsOrResumes(t *testing.T) {
	for reason, cause := range map[wire.Reason]Cause{
		wire.ReasonVersion: Mismatch, wire.ReasonDenied: Denied, wire.ReasonReplaced: Replaced,
		wire.ReasonBadMessage: Dropped, wire.ReasonFlood: Dropped, wire.ReasonLoggedOut: Closed,
		wire.ReasonSlow: Lost, wire.ReasonSilent: Lost, wire.ReasonRestart: Lost, wire.ReasonUnavailable: Lost,
	} {
		withFakeServer(t, func(t *testing.T, server *Server, n *fakeNetwork) {
			s := server.Enter(testEntry, 7)
			defer s.Detach()
			(<-n.sockets).admit(0).send(wire.Goodbye{Reason: reason, Text: "Farewell."})
			if cause != Lost {
				wantStatus(t, s, Ended, cause, "Farewell.")
				return
			}
			wantStatus(t, s, Reconnecting, Lost, "Farewell.")
			(<-n.sockets).want(resumeHello)
		})
	}
}

func TestFailuresToEnter(t *testing.T) {
	withFakeServer(t, func(t *testing.T, server *Server, n *fakeNetwork) {
		s := server.Enter(testEntry, 7)
		(<-n.sockets).send(wire.Goodbye{Reason: wire.ReasonDenied})
		(<-n.sockets).want(wire.Hello{Version: wire.Version, Ticket: "fresh", Character: 7}).send(wire.Goodbye{Reason: wire.ReasonDenied})
		wantStatus(t, s, Ended, Denied, "Log in again")

		s = server.Enter(testEntry, 7)
		(<-n.sockets).toClient <- []byte{9, 9}
		wantStatus(t, s, Ended, BadData, "cannot read")

		n.down.Store(true)
		wantStatus(t, server.Enter(testEntry, 7), Ended, WorldUnreachable, "ws://game.test:1/holm/elsewhere")
	})
}

func TestCommandsStayUnderTheRateLimit(t *testing.T) {
	withFakeServer(t, func(t *testing.T, server *Server, n *fakeNetwork) {
		s := server.Enter(testEntry, 7)
		defer s.Detach()
		sock, start := (<-n.sockets).want(ticketHello).admit(0), time.Now()
		for seq := uint32(1); seq <= 1000; seq++ {
			s.With(func(w *World) { w.UseItem(1) })
			sock.want(wire.UseItem{Seq: seq, Item: 1}).send(wire.Ack{Seq: seq})
			if allowed := 120 + 120*time.Since(start).Seconds(); float64(seq) > allowed {
				t.Fatalf("%d commands in %v", seq, time.Since(start))
			}
		}
	})
}
