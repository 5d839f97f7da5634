//go:build !js

package swarm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gobwas/ws"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// politeLogins is how many bots enter at a time, except in a storm.
	politeLogins = 64
	enterWithin  = 30 * time.Second
)

var errQueued = errors.New("the server is full, and put a bot in its queue; start it with --max-players 0 for the test")

// A goodbye is the server's reason for closing a connection.
type goodbye wire.Goodbye

func (g goodbye) Error() string { return fmt.Sprintf("the server said %q", g.Text) }

// limited reports whether it was for the limit on one address, which has no reason of its own.
func (g goodbye) limited() bool {
	return g.Reason == wire.ReasonUnavailable && strings.Contains(g.Text, "your address")
}

// A gate does the slow part of entering, the lobby and the dial, off the swarm's goroutine.
type gate struct {
	server *remote.Server
	names  Roster
	// share is how many bots share an account, and so the cost of one password hash.
	share    int
	ctx      context.Context
	cancel   context.CancelFunc
	workers  sync.WaitGroup
	arrivals chan arrival
	// busy counts the bots that are on their way. It and accounts belong to the swarm's goroutine.
	busy     int
	accounts map[int]*account
}

// An account is shared by bots that may be entering at once.
type account struct {
	mu    sync.Mutex
	token string
}

// An arrival is a connection on which Hello has been sent, or the reason why there is none.
type arrival struct {
	bot   *bot
	conn  net.Conn
	early []byte
	world string
	err   error
}

func newGate(server *remote.Server, roster *Roster, perAccount int) *gate {
	g := &gate{
		server: server, names: Roster{Prefix: roster.Prefix, Password: roster.Password}, share: max(perAccount, 1),
		arrivals: make(chan arrival, politeLogins), accounts: map[int]*account{},
	}
	g.ctx, g.cancel = context.WithCancel(context.Background())
	return g
}

func (g *gate) close() {
	g.cancel()
	for ; g.busy > 0; g.busy-- {
		if a := <-g.arrivals; a.conn != nil {
			_ = a.conn.Close()
		}
	}
	g.workers.Wait()
}

// enter starts to bring a bot in, unless it is in or on its way.
func (s *Swarm) enter(b *bot) {
	if b.link != nil || b.dialling {
		return
	}
	g, resume, world := s.gate, *s.roster.session(b.index), s.roster.World
	if g.accounts[b.index/g.share] == nil {
		g.accounts[b.index/g.share] = &account{}
	}
	owner, index := g.accounts[b.index/g.share], b.index
	b.dialling, b.setOut = true, cmp.Or(b.setOut, s.now)
	g.busy++
	g.workers.Go(func() {
		ctx, cancel := context.WithTimeout(g.ctx, enterWithin)
		defer cancel()
		a, hello := arrival{bot: b, world: world}, wire.Hello{Version: wire.Version, Resume: resume}
		if resume == "" {
			var entry lobby.Entry
			entry, hello.Character, a.err = g.ticket(ctx, owner, index)
			hello.Ticket, a.world = entry.Ticket, entry.World
		}
		if worlds := s.cfg.Worlds; len(worlds) > 0 {
			a.world = worlds[index%len(worlds)]
		}
		if a.err == nil {
			a.conn, a.early, a.err = g.dial(ctx, a.world, hello)
		}
		g.arrivals <- a
	})
}

// ticket makes a bot's account and character if need be.
func (g *gate) ticket(ctx context.Context, a *account, bot int) (entry lobby.Entry, character uint64, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.token != "" {
		entry, err = g.server.Ticket(ctx, a.token)
	}
	if a.token == "" || refused(err, "bad_token") {
		// A name that is taken costs the server no hash, and a failed login would.
		name := g.names.Name(bot - bot%g.share)
		if entry, err = g.server.Register(ctx, name, g.names.Password); refused(err, "name_taken") {
			entry, err = g.server.Login(ctx, name, g.names.Password)
		}
	}
	if err != nil {
		return entry, 0, err
	}
	a.token = entry.Token
	named := func(c lobby.Character) bool { return g.names.plays(bot, c.Name) }
	if !slices.ContainsFunc(entry.Characters, named) {
		if entry, err = g.server.NewCharacter(ctx, a.token, g.names.Name(bot), ""); refused(err, "name_taken") {
			entry, err = g.server.NewCharacter(ctx, a.token, g.names.heir(bot), "")
		}
		if err != nil {
			return entry, 0, err
		}
	}
	i := slices.IndexFunc(entry.Characters, named)
	if i < 0 {
		return entry, 0, fmt.Errorf("the lobby did not make the character %s", g.names.Name(bot))
	}
	return entry, entry.Characters[i].ID, nil
}

func refused(err error, code string) bool {
	failure, ok := errors.AsType[*lobby.Failure](err)
	return ok && failure.Code == code
}

func (g *gate) dial(ctx context.Context, world string, hello wire.Hello) (conn net.Conn, early []byte, err error) {
	u, err := url.Parse(g.server.URL())
	if err == nil {
		u, err = u.Parse(cmp.Or(world, lobby.PathWorld))
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the lobby gave %q as the world's address: %w", world, err)
	}
	u.Scheme = strings.Replace(u.Scheme, "http", "ws", 1)
	address := u.String()
	conn, buffered, _, err := ws.Dialer{}.Dial(ctx, address)
	if errors.Is(err, syscall.EMFILE) {
		return nil, nil, fmt.Errorf("%w; each bot needs a socket, so raise the limit on open files (ulimit -n)", err)
	} else if err != nil {
		return nil, nil, fmt.Errorf("connect to %s: %w", address, err)
	}
	if buffered != nil {
		early, _ = io.ReadAll(io.LimitReader(buffered, int64(buffered.Buffered())))
		ws.PutReader(buffered)
	}
	// If the server has closed already, reading finds its reason.
	_, _ = conn.Write(frame(nil, hello))
	return conn, early, nil
}

// admit takes over the connections that the gate has made.
func (s *Swarm) admit() {
	for range len(s.gate.arrivals) {
		a := <-s.gate.arrivals
		b := a.bot
		s.gate.busy--
		*b = bot{index: b.index, setOut: b.setOut, witness: b.witness}
		if a.err == nil {
			b.link, a.err = s.wires.add(b, a.conn)
		}
		if a.err != nil {
			s.lose(b, a.err)
			continue
		}
		s.roster.World = a.world
		s.receive(b, a.early)
	}
}

// cut ends a bot's connection with no word to the server.
func (s *Swarm) cut(b *bot) {
	if b.link != nil {
		b.link.close()
	}
	if w := b.witness; w != nil && w.watching.by == b {
		w.watching = step{}
	}
	*b = bot{index: b.index, dialling: b.dialling, witness: b.witness}
}

func (s *Swarm) logOut(b *bot) {
	if b.link != nil {
		s.send(b, wire.Bye{})
		*s.roster.session(b.index) = ""
	}
	s.cut(b)
}

// lose deals with a connection that ended unasked.
func (s *Swarm) lose(b *bot, why error) {
	placed, setOut := b.placed, b.setOut
	s.cut(b)
	session := s.roster.session(b.index)
	if g, ok := errors.AsType[goodbye](why); ok && g.Reason == wire.ReasonDenied && *session != "" {
		// The saved session is over, or is another save's.
		*session, b.setOut = "", setOut
		s.enter(b)
	} else if placed {
		s.tally.drop(why)
	} else {
		s.tally.refused++
		s.refusal = cmp.Or(s.refusal, why)
	}
}
