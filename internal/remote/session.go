package remote

import (
	"context"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = 4 * time.Second
	// byeWait is how long Close waits for the server to confirm.
	byeWait = 2 * time.Second
)

// A Phase is where a session is in its life.
type Phase uint8

// The phases.
const (
	// Connecting lasts until the world is first entered.
	Connecting Phase = iota
	Playing
	// Reconnecting keeps the world as it was last seen, and tries until it succeeds or is refused.
	Reconnecting
	// Ended is final.
	Ended
)

// Status is what to tell the player about the connection.
type Status struct {
	Phase Phase
	// Message is a sentence for the player. It is empty while Playing.
	Message string
	// Place is the player's number in the queue of a full server, or 0.
	Place int
	// QUIC means that it is Playing over UDP.
	QUIC bool
	// Err is why the session is Reconnecting or Ended, and otherwise nil.
	Err *Error
}

// A Session is one character's stay in the world. It outlives its sockets, and
// needs no help from its caller to stay alive. It is safe for concurrent use.
type Session struct {
	server *Server
	stop   context.CancelFunc
	done   chan struct{}
	// wake tells the connection's writer that there is something to send.
	wake chan struct{}
	// wrote tells the heartbeat that it was sent.
	wrote chan struct{}

	worldMu sync.Mutex
	world   *World

	// mu guards the rest. It is apart from worldMu so that With's callback may ask for the status.
	mu      sync.Mutex
	status  Status
	entry   lobby.Entry
	hello   wire.Hello
	leaving bool
	changed chan struct{}
}

// Enter starts a session as one of an entry's characters, and returns at once.
// If the entry's ticket is used or too old, it gets another.
func (s *Server) Enter(entry lobby.Entry, character uint64) *Session {
	return s.start(entry, wire.Hello{Ticket: entry.Ticket, Character: character})
}

// Resume takes up the session whose [Session.ResumeToken] was stored, and
// returns at once. If that session is over, this one ends with [Denied].
func (s *Server) Resume(stored string) *Session {
	token, world, _ := strings.Cut(stored, " ")
	return s.start(lobby.Entry{World: world}, wire.Hello{Resume: token})
}

func (s *Server) start(entry lobby.Entry, hello wire.Hello) *Session {
	ctx, stop := context.WithCancel(context.Background())
	hello.Version = wire.Version
	session := &Session{
		server: s, stop: stop, done: make(chan struct{}), wake: make(chan struct{}, 1), wrote: make(chan struct{}, 1),
		world: newWorld(s.now()), entry: entry, hello: hello,
		status: Status{Phase: Connecting, Message: "Connecting…"},
	}
	go session.run(ctx)
	return session
}

// With brings the player's own walk up to now, calls f with the world locked,
// and then sends the commands that f gave. Nothing that f reads from the world
// may be kept past its return, apart from the catalog and plain values.
//
// The player only walks as With is called, so a hidden tab stands still.
// f must not call With or Close.
func (s *Session) With(f func(w *World)) {
	s.worldMu.Lock()
	defer s.worldMu.Unlock()
	s.world.advance(s.server.now())
	f(s.world)
	if s.world.out.ready() {
		s.wakeWriter()
	}
}

// Status returns the state of the connection.
func (s *Session) Status() Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.status
}

// ResumeToken returns a secret with which [Server.Resume] takes up this
// session. It is empty until the server has accepted the player, and once the
// session cannot be resumed.
func (s *Session) ResumeToken() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.hello.Resume == "" {
		return ""
	}
	return s.hello.Resume + " " + s.entry.World
}

// Changed returns a channel that is closed when a batch is next applied or the
// status changes. Take it before looking at what it should report on.
func (s *Session) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

// Done returns a channel that is closed once the session has ended.
func (s *Session) Done() <-chan struct{} { return s.done }

// Close logs out and ends the session. It waits up to two seconds for the server to confirm.
func (s *Session) Close() {
	s.mu.Lock()
	s.leaving = true
	playing := s.status.Phase == Playing
	s.mu.Unlock()
	if playing {
		s.wakeWriter()
		select {
		case <-s.done:
		case <-time.After(byeWait):
		}
	}
	s.Detach()
}

// Detach ends the session here without logging out, so that its token can still be resumed.
func (s *Session) Detach() {
	s.stop()
	<-s.done
}

func (s *Session) wakeWriter() { nudge(s.wake) }

func nudge(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// update changes what mu guards, and tells those who wait.
func (s *Session) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

func (s *Session) isLeaving() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.leaving
}

// run is the only goroutine that changes entry and hello, so it reads them with no lock.
func (s *Session) run(ctx context.Context) {
	defer close(s.done)
	defer s.stop()
	err := s.stayConnected(ctx)
	detached := ctx.Err() != nil && !s.isLeaving()
	if detached || s.isLeaving() {
		err = farewell(wire.Goodbye{Reason: wire.ReasonLoggedOut})
	}
	s.update(func() {
		s.status = Status{Phase: Ended, Message: err.Message, Err: err}
		// A page that reloads to get a newer client may still resume.
		if !detached && err.Cause != Mismatch {
			s.hello.Resume = ""
		}
	})
}

func (s *Session) stayConnected(ctx context.Context) *Error {
	address, err := worldAddress(s.server.base, s.entry.World)
	if err != nil {
		return err
	}
	for backoff := firstBackoff; ; backoff = min(2*backoff, maxBackoff) {
		began := time.Now()
		err := s.connect(ctx, address)
		if err.Cause == Denied && s.hello.Resume == "" && s.renewTicket(ctx) {
			err = s.connect(ctx, address)
		}
		passing := err.Cause == Lost || err.Cause == WorldUnreachable || err.Cause == Unreachable
		if !passing || s.hello.Resume == "" || ctx.Err() != nil || s.isLeaving() {
			return err
		}
		before := s.Status()
		if before.Phase == Playing && time.Since(began) > maxBackoff {
			backoff = firstBackoff
		}
		// While the server is away, why it went says more than that it is still away.
		if before.Phase != Reconnecting || before.Place > 0 || err.Cause != WorldUnreachable {
			s.update(func() { s.status = Status{Phase: Reconnecting, Message: err.Message + " Reconnecting…", Err: err} })
		}
		// The jitter spreads out the players of a server that restarts.
		select {
		case <-time.After(backoff/2 + rand.N(backoff/2)):
		case <-ctx.Done():
			return err
		}
	}
}

func (s *Session) renewTicket(ctx context.Context) bool {
	if s.entry.Token == "" {
		return false
	}
	entry, err := s.server.Ticket(ctx, s.entry.Token)
	s.update(func() { s.hello.Ticket = entry.Ticket })
	return err == nil
}
