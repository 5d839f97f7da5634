//go:build !js

// Package viewer shows recordings in the game's own client. It speaks the native
// protocol as a server would, but sends what a recorded player saw, and a panel of controls.
package viewer

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/replay"
	"github.com/holm-engine/holm/internal/server/site"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// maxViewers is how many may watch at once. Each runs a zone of their own.
	maxViewers = 8
	// frameEvery is how often a viewer's playback catches up with the clock.
	frameEvery = 25 * time.Millisecond
)

// Config says what to show.
type Config struct {
	Program *replay.Program
	Index   replay.Index
	// At, if set, is the tick at which viewers start, paused.
	At *uint64
}

// A Viewer is a web server for recordings.
type Viewer struct {
	cfg   Config
	seats chan struct{}
	first *content.Game

	mu sync.Mutex
	// games are the latest that were shown, whose art may still be asked for.
	games []*content.Game
}

// New returns a viewer, once it has seen that there is something to show.
func New(ctx context.Context, cfg Config) (*Viewer, error) {
	v := &Viewer{cfg: cfg, seats: make(chan struct{}, maxViewers)}
	s, err := v.newShow(ctx)
	if err != nil {
		return nil, err
	}
	v.first = s.playback.Content
	return v, nil
}

// Serve serves until ctx ends.
func (v *Viewer) Serve(ctx context.Context, l net.Listener) error {
	mux := http.NewServeMux()
	mux.Handle("/", site.Handler(v.first.Title))
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("GET /"+lobby.PathInfo, v.serveInfo)
	mux.HandleFunc("GET /"+lobby.PathAssets+"{hash}", v.serveAsset)
	mux.HandleFunc("GET /"+lobby.PathWorld, v.serveWorld)
	web := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx }}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	if err := web.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (v *Viewer) serveInfo(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(lobby.Info{Title: v.first.Title, Protocol: wire.Version, Catalog: v.first.CatalogHash, Replay: true})
}

// offer lets clients fetch a game's files.
func (v *Viewer) offer(g *content.Game) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.games = append(slices.DeleteFunc(v.games, func(old *content.Game) bool { return old.CatalogHash == g.CatalogHash }), g)
	v.games = slices.Delete(v.games, 0, max(0, len(v.games)-maxViewers))
}

func (v *Viewer) serveAsset(w http.ResponseWriter, r *http.Request) {
	v.mu.Lock()
	games := append([]*content.Game{v.first}, v.games...)
	v.mu.Unlock()
	for _, g := range games {
		if data, ok := g.Assets[r.PathValue("hash")]; ok {
			w.Header().Set("Content-Type", "application/octet-stream")
			w.Header().Set("X-Content-Type-Options", "nosniff")
			_, _ = w.Write(data)
			return
		}
	}
	http.NotFound(w, r)
}

func (v *Viewer) serveWorld(w http.ResponseWriter, r *http.Request) {
	// Accept turns away the pages of other sites, which matters here since there is no login.
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	conn.SetReadLimit(wire.MaxClientBatch)
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	why := wire.Goodbye{Reason: wire.ReasonUnavailable, Text: "Too many are watching this replay. Close another window, and try again."}
	select {
	case v.seats <- struct{}{}:
		why = v.watch(ctx, conn)
		<-v.seats
	default:
	}
	if send(ctx, conn, why.Append(nil)) == nil {
		_ = conn.Close(websocket.StatusNormalClosure, "")
	}
	_ = conn.CloseNow()
}

func send(ctx context.Context, conn *websocket.Conn, batch []byte) error {
	ctx, cancel := context.WithTimeout(ctx, wire.DeadAfter)
	defer cancel()
	return conn.Write(ctx, websocket.MessageBinary, batch)
}

// listen passes on a client's messages, until one is bad or none comes in time.
func listen(ctx context.Context, conn *websocket.Conn, to chan<- wire.Message) {
	defer close(to)
	for {
		reading, cancel := context.WithTimeout(ctx, wire.DeadAfter)
		_, batch, err := conn.Read(reading)
		cancel()
		for err == nil && len(batch) > 0 {
			var m wire.Message
			if m, batch, err = wire.FromClient(batch); err == nil {
				select {
				case to <- m:
				case <-ctx.Done():
					return
				}
			}
		}
		if err != nil {
			return
		}
	}
}

// watch runs one viewer's show, and returns why it ended.
func (v *Viewer) watch(ctx context.Context, conn *websocket.Conn) wire.Goodbye {
	lost := wire.Goodbye{Reason: wire.ReasonSilent, Text: "The connection was lost."}
	messages := make(chan wire.Message)
	go listen(ctx, conn, messages)
	if _, ok := (<-messages).(wire.Hello); !ok {
		return wire.Goodbye{Reason: wire.ReasonBadMessage, Text: "This client cannot watch here. Use the one that the replay offers."}
	}
	s, err := v.newShow(ctx)
	if err != nil {
		return wire.Goodbye{Reason: wire.ReasonDenied, Text: line(err.Error())}
	}
	frames, pings := time.NewTicker(frameEvery), time.NewTicker(wire.PingEvery)
	defer frames.Stop()
	defer pings.Stop()
	for last := time.Now(); ; {
		if batch := s.take(); len(batch) > 0 && send(ctx, conn, batch) != nil {
			return lost
		}
		select {
		case m, open := <-messages:
			if !open {
				return lost
			} else if _, bye := m.(wire.Bye); bye {
				return wire.Goodbye{Reason: wire.ReasonLoggedOut, Text: "You have left the replay."}
			} else if c, ok := m.(wire.Command); ok {
				s.obey(ctx, c)
			}
		case now := <-frames.C:
			s.pass(now.Sub(last))
			last = now
		case <-pings.C:
			s.send(wire.Ping{})
		}
	}
}
