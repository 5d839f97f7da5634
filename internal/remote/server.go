package remote

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	lobbyTimeout  = 30 * time.Second
	maxLobbyBytes = 1 << 20
	statusOK      = 200
)

// Config adjusts a [Server]. Its zero value works.
type Config struct {
	// CacheDir is the folder that keeps assets between runs. Empty keeps none.
	// A browser ignores it and uses its own cache.
	CacheDir string
	// Now is the clock of prediction and animation. It defaults to [time.Now].
	Now func() time.Time
	// Dialed, if set, is called whenever a session has opened a socket. It must not block.
	Dialed func()
	// Speed is how many times faster than real time that and the server run, in a test. 0 is 1.
	Speed int
	// QUIC has sessions use UDP where the server offers it and it gets through. A browser ignores it.
	QUIC bool
	// QUICWithin lets a test wait longer for a handshake. 0 is two seconds.
	QUICWithin time.Duration
}

// A Server is a game server as its clients see it. It is safe for concurrent use.
type Server struct {
	base   *url.URL
	now    func() time.Time
	speed  int
	net    network
	cache  cache
	dialed func()

	quic       bool
	quicWithin time.Duration

	mu          sync.Mutex
	catalog     *catalog.Catalog
	catalogHash string
	// quicAfter is when to try QUIC again.
	quicAfter time.Time
}

// A network is how a platform reaches a server.
type network interface {
	fetch(ctx context.Context, r request) (status int, body []byte, err error)
	dial(ctx context.Context, address string) (socket, error)
	closeIdle()
}

type request struct {
	method, url, token string
	body               []byte
	// limit is the most bytes that the answer may have.
	limit int
	// progress, if set, is told how many bytes have come so far.
	progress func(int)
	// fresh passes over the browser's cache.
	fresh bool
}

var errTooLarge = errors.New("the answer is too large")

// A socket carries batches, in order. One goroutine reads, and any may write or close.
type socket interface {
	read() ([]byte, error)
	write(batch []byte) error
	close()
}

// NewServer names a server by an address as people type it: with or without a
// scheme, a sub-path or a last slash. It makes no connection.
func NewServer(address string, config Config) (*Server, error) {
	base, err := parseAddress(address)
	if err != nil {
		return nil, err
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	return &Server{
		base: base, now: config.Now, dialed: config.Dialed, speed: max(config.Speed, 1), net: newNetwork(), cache: newCache(config.CacheDir),
		quic: config.QUIC, quicWithin: config.QUICWithin,
	}, nil
}

// URL returns the server's address in full.
func (s *Server) URL() string { return s.base.String() }

// WorldAddress resolves the lobby's word for the world.
func (s *Server) WorldAddress(world string) (string, error) {
	address, err := worldAddress(s.base, world)
	if err != nil {
		return "", err
	}
	return address, nil
}

// CloseIdle closes the lobby connections that are not in use.
func (s *Server) CloseIdle() { s.net.closeIdle() }

// Info asks what the server is. It fails with [Mismatch] if this client cannot play there.
func (s *Server) Info(ctx context.Context) (lobby.Info, error) {
	info, err := call[lobby.Info](ctx, s, request{method: "GET", fresh: true}, lobby.PathInfo)
	switch {
	case err != nil:
		return info, err
	case info.Protocol == 0:
		return info, s.notHolm(nil)
	case info.Protocol != wire.Version:
		return info, mismatch(info.Protocol)
	}
	return info, nil
}

// Register makes an account and logs in to it.
func (s *Server) Register(ctx context.Context, name, password string) (lobby.Entry, error) {
	return s.post(ctx, lobby.PathRegister, "", lobby.Credentials{Name: name, Password: password})
}

// Login logs in to an account.
func (s *Server) Login(ctx context.Context, name, password string) (lobby.Entry, error) {
	return s.post(ctx, lobby.PathLogin, "", lobby.Credentials{Name: name, Password: password})
}

// Ticket returns a fresh entry for the account that an earlier entry's Token stands for.
func (s *Server) Ticket(ctx context.Context, token string) (lobby.Entry, error) {
	return s.post(ctx, lobby.PathTicket, token, struct{}{})
}

// NewCharacter adds a character to an account. It is the last of the entry's characters.
func (s *Server) NewCharacter(ctx context.Context, token, name, look string) (lobby.Entry, error) {
	return s.post(ctx, lobby.PathCharacters, token, lobby.NewCharacter{Name: name, Look: look})
}

// Claim adds an unclaimed character to an account. name is used only if it cannot keep its
// own; if that is so and name is empty, the failure's code is [lobby.CodeNameNeeded].
func (s *Server) Claim(ctx context.Context, token, code, name string) (lobby.Entry, error) {
	return s.post(ctx, lobby.PathClaim, token, lobby.Claim{Code: code, Name: name})
}

// Request calls one of the game's requests, and returns its answer.
func (s *Server) Request(ctx context.Context, token string, r lobby.Request) (string, error) {
	data, err := json.Marshal(r)
	if err != nil {
		return "", err
	}
	answer, err := call[lobby.Answer](ctx, s, request{method: "POST", token: token, body: data}, lobby.PathRequest)
	return answer.Text, err
}

func (s *Server) post(ctx context.Context, path, token string, body any) (lobby.Entry, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return lobby.Entry{}, err
	}
	entry, err := call[lobby.Entry](ctx, s, request{method: "POST", token: token, body: data}, path)
	if err == nil && entry.Ticket == "" {
		err = s.notHolm(nil)
	}
	return entry, err
}

func call[T any](ctx context.Context, s *Server, r request, path string) (answer T, err error) {
	ctx, cancel := context.WithTimeout(ctx, lobbyTimeout)
	defer cancel()
	r.url, r.limit = s.URL()+path, max(r.limit, maxLobbyBytes)
	status, body, err := s.net.fetch(ctx, r)
	if err != nil {
		return answer, s.unreachable(err)
	}
	if status != statusOK {
		return answer, s.refusal(status, body)
	}
	if err := json.Unmarshal(body, &answer); err != nil {
		return answer, s.notHolm(err)
	}
	return answer, nil
}

func (s *Server) refusal(status int, body []byte) error {
	var failure lobby.Failure
	switch {
	case json.Unmarshal(body, &failure) == nil && failure.Code != "" && failure.Message != "":
		return &failure
	case status >= 500:
		return failf(Unreachable, nil, "The server at %s is not answering (status %d). Try again in a moment.", s.URL(), status)
	}
	return s.notHolm(nil)
}

func (s *Server) unreachable(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if errors.Is(err, errTooLarge) {
		return s.notHolm(err)
	}
	return failf(Unreachable, err, "Cannot reach the server at %s. Check the address, and that the server is running.", s.URL())
}

func (s *Server) notHolm(err error) *Error {
	return failf(BadData, err, "What answers at %s is not a Holm server. Check the address.", s.URL())
}

// A download gathers an answer's body within its limit.
type download struct {
	request
	status int
	data   []byte
}

func (d *download) Write(part []byte) (int, error) {
	limit := d.limit
	if d.status != statusOK {
		limit = maxLobbyBytes
	}
	if len(d.data)+len(part) > limit {
		return 0, errTooLarge
	}
	d.data = append(d.data, part...)
	if d.progress != nil && d.status == statusOK {
		d.progress(len(d.data))
	}
	return len(part), nil
}
