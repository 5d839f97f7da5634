//go:build !js

// Package irc is an IRC server whose channels are the game's, and a relay by which
// browsers reach other networks. It knows the world only through package chat.
package irc

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/socket"
)

const (
	// serverName is the source of the server's own lines. No nick has a dot.
	serverName = "holm.irc"
	maxConns   = 1024
	// maxEvents is how much news from the world may wait. Past that it is dropped.
	maxEvents = 1 << 16
	// All connections together may send the world worldBurst lines at once, and then worldRate a second.
	worldRate, worldBurst = 50, 200
	// Guests have a smaller allowance within that, so that they cannot use it up.
	guestRate, guestBurst = 10, 50
)

// Accounts says who is who. It is implemented by package account.
type Accounts interface {
	SignIn(ctx context.Context, remote string, c lobby.Credentials) (account int64, characters []lobby.Character, err error)
	Holder(ctx context.Context, character string) (account string, taken bool, err error)
}

// A Visitor is someone who is connected. A guest has no account or character.
type Visitor struct {
	// Remote is a host:port.
	Remote    string
	Account   int64
	Character uint64
}

// A Warden keeps bans and mutes. Its errors are sentences for the visitor. It is called from any goroutine.
type Warden interface {
	// MayConnect is asked before a visitor is welcomed, before each line that they say, and once a minute.
	MayConnect(ctx context.Context, v Visitor) error
	MaySpeak(ctx context.Context, v Visitor) error
}

// Config is what a server is made of.
type Config struct {
	// Title returns the game's.
	Title    func() string
	Accounts Accounts
	// Hear takes a request to the world, whose events come to [Server.Tap]. It must not block.
	Hear func(chat.Request)
	// Warden may be nil.
	Warden Warden
	// PerAddress limits one address's connections. 0 is no limit.
	PerAddress int
	Log        *slog.Logger
}

// A Server is one game's IRC server.
type Server struct {
	cfg     Config
	started time.Time
	door    socket.Door
	events  chan chat.Event
	dropped rate.Sometimes
	// all and guests limit what is said to the world.
	all, guests *rate.Limiter

	// mu guards the rest, and the state of every user, room and connection.
	mu        sync.Mutex
	players   map[uint64]*user
	guestList map[*user]bool
	// nicks holds every user, by their folded nick.
	nicks map[string]*user
	// rooms holds the world's, and by key each channel of which a member is signed in.
	rooms map[string]*room
	// missing marks the players whom the last call of Playing lacked.
	missing map[uint64]bool
}

// New returns a server that is ready for events.
func New(cfg Config) *Server {
	return &Server{
		cfg: cfg, started: time.Now(), door: socket.Door{MaxPerAddress: cfg.PerAddress},
		events: make(chan chat.Event, maxEvents), dropped: rate.Sometimes{Interval: time.Minute},
		all: rate.NewLimiter(worldRate, worldBurst), guests: rate.NewLimiter(guestRate, guestBurst),
		players: map[uint64]*user{}, guestList: map[*user]bool{}, nicks: map[string]*user{},
		rooms: map[string]*room{worldKey: newRoom(worldKey, worldName)},
	}
}

// Tap takes an event from the world. It does not block.
func (s *Server) Tap(ev chat.Event) {
	if ev.Line != nil && ev.Line.Scope == chat.Local {
		return
	}
	select {
	case s.events <- ev:
	default:
		s.dropped.Do(func() { s.cfg.Log.Warn("IRC cannot keep up with the game's chat, and drops some") })
	}
}

// Serve serves until ctx ends. Then it closes the listener and every connection.
func (s *Server) Serve(ctx context.Context, l net.Listener) {
	var wg sync.WaitGroup
	defer wg.Wait()
	context.AfterFunc(ctx, func() { _ = l.Close() })
	wg.Go(func() {
		for {
			select {
			case ev := <-s.events:
				s.locked(func() { s.apply(ev) })
			case <-ctx.Done():
				return
			}
		}
	})
	places := make(chan struct{}, maxConns)
	for {
		raw, err := l.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			time.Sleep(100 * time.Millisecond) // it may be out of files
			continue
		}
		select {
		case places <- struct{}{}:
			wg.Go(func() {
				newConn(s, raw).serve(ctx)
				<-places
			})
		default:
			_ = raw.Close() // even a refusal would cost a TLS handshake
		}
	}
}

func (s *Server) locked(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}
