package remote

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	dialTimeout = 10 * time.Second
	// sendRate and sendBurst stay well inside the server's 120 messages a second.
	sendRate  = 90
	sendBurst = 2 * wire.MaxWaiting
)

// connect plays over QUIC or else over the WebSocket at an address, and returns why that ended.
func (s *Session) connect(ctx context.Context, address string) *Error {
	if sock := s.server.dialQUIC(ctx); sock != nil {
		heard, err := s.play(ctx, sock)
		if heard || ctx.Err() != nil {
			return err
		}
		// Some networks pass a handshake and nothing after it.
		s.server.avoidQUIC()
	}
	dialing, cancel := context.WithTimeout(ctx, dialTimeout)
	sock, err := s.server.net.dial(dialing, address)
	cancel()
	if err != nil {
		return failf(WorldUnreachable, err, "Cannot reach the world at %s. The server may be down, or a proxy may not pass WebSockets.", address)
	}
	_, why := s.play(ctx, sock)
	return why
}

// play uses one socket until it ends. It reports whether the server said anything on it.
func (s *Session) play(ctx context.Context, sock socket) (heard bool, why *Error) {
	if s.server.dialed != nil {
		s.server.dialed()
	}
	var writer sync.WaitGroup
	ctx, hangUp := context.WithCancel(ctx)
	context.AfterFunc(ctx, sock.close)
	defer func() {
		hangUp()
		sock.close()
		writer.Wait()
		s.worldMu.Lock()
		defer s.worldMu.Unlock()
		s.world.out.open = false
	}()
	silence := time.AfterFunc(wire.DeadAfter, hangUp)
	defer silence.Stop()
	if err := sock.write(s.hello.Append(nil)); err != nil {
		return false, lost(err)
	}
	writer.Go(func() { s.write(ctx, sock) })
	if sock, ok := sock.(quicSocket); ok {
		writer.Go(func() { s.beat(ctx, sock) })
	}
	for {
		batch, err := sock.read()
		if err != nil {
			return heard, lost(err)
		}
		heard = true
		// A catalog may take a while to fetch, and that is not the socket's silence.
		silence.Stop()
		if err := s.receive(ctx, sock, batch); err != nil {
			return true, err
		}
		silence.Reset(wire.DeadAfter)
	}
}

func lost(err error) *Error { return failf(Lost, err, "The connection to the server was lost.") }

// write sends commands as they come. A failed write is left for the reader to
// notice, since the server's reason may be waiting to be read.
func (s *Session) write(ctx context.Context, sock socket) {
	limit := rate.NewLimiter(sendRate*rate.Limit(s.server.speed), sendBurst)
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		}
		leaving := s.isLeaving()
		for {
			s.worldMu.Lock()
			batch, count := s.world.out.take()
			s.worldMu.Unlock()
			if count == 0 {
				break
			}
			if limit.WaitN(ctx, count) != nil || sock.write(batch) != nil {
				return
			}
			nudge(s.wrote)
		}
		if leaving {
			_ = sock.write(wire.Bye{}.Append(nil))
			return
		}
	}
}

// An entrance is an Enter with the catalog that it names.
type entrance struct {
	wire.Enter
	catalog *catalog.Catalog
}

// receive deals with one batch. All that may block is done before the world is locked.
func (s *Session) receive(ctx context.Context, sock socket, batch []byte) *Error {
	var messages []wire.Message
	var goodbye *Error
	entered := false
	for len(batch) > 0 && goodbye == nil {
		m, rest, err := wire.FromServer(batch)
		if err != nil {
			return garbled(err)
		}
		batch = rest
		switch m := m.(type) {
		case wire.Ping:
			_ = sock.write(wire.Pong{}.Append(nil))
		case wire.Goodbye:
			goodbye = farewell(m)
		case wire.Queued:
			s.update(func() {
				s.status.Place = int(m.Place)
				s.status.Message = fmt.Sprintf("The world is full. You are number %d in the queue.", m.Place)
			})
		case wire.Welcome:
			s.update(func() { s.hello = wire.Hello{Version: wire.Version, Resume: m.Resume} })
			messages = append(messages, m)
		case wire.Enter:
			c, err := s.server.Catalog(ctx, m.Catalog)
			if err != nil {
				return s.server.unreachable(err)
			}
			messages, entered = append(messages, entrance{m, c}), true
		default:
			messages = append(messages, m)
		}
	}
	s.worldMu.Lock()
	err := s.world.apply(messages, s.server.now())
	s.worldMu.Unlock()
	if err != nil {
		return garbled(err)
	}
	if entered {
		s.wakeWriter()
	}
	s.update(func() {
		if entered {
			_, quic := sock.(quicSocket)
			s.status = Status{Phase: Playing, QUIC: quic}
		}
	})
	return goodbye
}

var errTooMuch = errors.New("it shows more at once than a client holds")

func garbled(err error) *Error {
	return failf(BadData, err, "The server sent something that this client cannot read: %v.", err)
}
