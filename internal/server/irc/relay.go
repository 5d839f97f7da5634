//go:build !js

package irc

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/holm-engine/holm/internal/ircline"
	"github.com/holm-engine/holm/internal/server/account"
	"github.com/holm-engine/holm/internal/server/socket"
)

const (
	// There may be maxRelays at once, and relaysEach for one character.
	maxRelays, relaysEach = 1024, 4
	// All players together may open relayBurst at once, and then relayRate a second. Networks see them as one address.
	relayRate, relayBurst = 2, 20
	// relayLines is how many lines a second a relay sends on, after lineBurst.
	relayLines  = 2
	greetWithin = 10 * time.Second
)

// relayed are the commands that a relay passes on: what a chat tab needs.
var relayed = []string{"NICK", "USER", "JOIN", "PART", "PRIVMSG", "PING", "PONG", "QUIT"}

// A Relay lets players' browsers, which cannot open a socket, reach the networks that it lists and no others.
type Relay struct {
	networks []ircline.Network
	session  func(ctx context.Context, token string) (account.Session, error)
	door     socket.Door
	dials    *rate.Limiter
	// checkEvery is how often a relay's session is looked up again.
	checkEvery time.Duration

	mu    sync.Mutex
	total int
	open  map[uint64]int
}

// NewRelay returns a relay for those whose token resumes a session. perAddress is as in [Config].
func NewRelay(networks []ircline.Network, perAddress int, session func(ctx context.Context, token string) (account.Session, error)) *Relay {
	return &Relay{
		networks: networks, session: session, door: socket.Door{MaxPerAddress: perAddress},
		dials: rate.NewLimiter(relayRate, relayBurst), open: map[uint64]int{}, checkEvery: tendEvery,
	}
}

// ServeHTTP serves [ircline.RelayPath] until either side closes or the request's context ends.
func (y *Relay) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	leave, err := y.door.Admit(r.RemoteAddr)
	if err != nil {
		http.Error(w, err.Error(), http.StatusTooManyRequests)
		return
	}
	defer leave()
	// The token is the proof and no cookie is read, so the page's origin adds nothing. Behind a proxy it is not the host.
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: []string{"*"}})
	if err != nil {
		return // Accept has answered
	}
	ctx, stop := context.WithCancel(r.Context())
	defer stop()
	greeting, cancel := context.WithTimeout(ctx, greetWithin)
	_, hello, err := ws.Read(greeting)
	cancel()
	browser := websocket.NetConn(ctx, ws, websocket.MessageBinary)
	defer browser.Close()
	if err != nil {
		return
	}
	token, typed, _ := strings.Cut(string(hello), " ")
	if why := y.connect(ctx, browser, token, typed); why != "" {
		_ = browser.SetDeadline(time.Now().Add(lastWords))
		_, _ = browser.Write(ircline.Format("", "ERROR", why))
	}
}

// connect relays for as long as it can. It returns why it did not begin, or "".
func (y *Relay) connect(ctx context.Context, browser net.Conn, token, typed string) string {
	session, err := y.session(ctx, token)
	if err != nil {
		return "Enter the game again first."
	}
	network, why := y.listed(typed)
	if why != "" {
		return why
	}
	defer y.count(session.Character.ID, -1)
	if !y.count(session.Character.ID, 1) || !y.dials.Allow() {
		return "Too many connections to other networks are open. Try again in a while."
	}
	far, err := network.Dial(ctx)
	if err != nil {
		return "The game's server cannot reach " + network.String() + "."
	}
	ctx, stop := context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { _, _ = far.Close(), browser.Close() })
	var wg sync.WaitGroup
	defer wg.Wait()
	defer stop()
	wg.Go(func() {
		defer stop()
		_, _ = io.Copy(browser, far)
	})
	wg.Go(func() {
		defer stop()
		y.awaitEnd(ctx, token)
	})
	forward(ctx, far, browser)
	return ""
}

// awaitEnd returns once a session is over, as after a logout or a ban, or ctx ends.
func (y *Relay) awaitEnd(ctx context.Context, token string) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(y.checkEvery):
		}
		if _, err := y.session(ctx, token); errors.Is(err, account.ErrDenied) {
			return
		}
	}
}

// listed returns the network that a player means. A host alone is enough.
func (y *Relay) listed(typed string) (_ ircline.Network, why string) {
	asked, _ := ircline.ParseNetwork(typed) // what does not parse matches nothing
	var all []string
	for _, n := range y.networks {
		if n == asked || strings.EqualFold(typed, n.Host) || strings.EqualFold(typed, net.JoinHostPort(n.Host, n.Port)) {
			return n, ""
		}
		all = append(all, n.String())
	}
	if len(all) == 0 {
		return asked, "This game's operator has listed no networks for browsers. The desktop client can reach any."
	}
	return asked, "From a browser you can reach only " + strings.Join(all, ", ") + "."
}

// count counts relays in or out, and reports whether they are within their limits.
func (y *Relay) count(character uint64, n int) bool {
	y.mu.Lock()
	defer y.mu.Unlock()
	y.total += n
	if y.open[character] += n; y.open[character] == 0 {
		delete(y.open, character)
	}
	return y.total <= maxRelays && y.open[character] <= relaysEach
}

// forward passes on whole lines of the allowed kinds, at a pace.
func forward(ctx context.Context, far, browser net.Conn) {
	pace := rate.NewLimiter(relayLines, lineBurst)
	for lines := ircline.NewReader(browser); pace.Wait(ctx) == nil; {
		deadline := time.Now().Add(silentAfter)
		_, _ = browser.SetReadDeadline(deadline), far.SetWriteDeadline(deadline.Add(greetWithin))
		m, err := lines.Read()
		if err == nil && slices.Contains(relayed, m.Command) {
			_, err = far.Write(ircline.Format("", m.Command, m.Params...))
		}
		if err != nil && !errors.Is(err, ircline.ErrTooLong) {
			return
		}
	}
}
