//go:build !js

// Package studio lets builders edit a running game's maps together.
//
// It keeps one draft of each zone that has been opened. Publishing a draft loads
// the game with it, replaces its file and puts that game in force; one with a
// problem stays a draft. docs/editor.md lists the limits.
package studio

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/draft"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/account"
)

const (
	// maxEditors is how many windows may be open at once. One is forgotten after a silence of goneAfter.
	maxEditors = 64
	goneAfter  = 10 * time.Minute
	// cursorLife is how long a cursor shows after its editor was last heard.
	cursorLife = 3 * time.Second
	maxNotices = 8
)

// Config joins a studio to its server.
type Config struct {
	// Dir is the game's folder, and Files reads it. A game with no Dir can only be viewed.
	Dir   string
	Files fs.FS
	// Session finds whom a token stands for, with their role as it is stored now.
	Session func(ctx context.Context, token string) (account.Session, error)
	// Verdict is that of an [account.Keeper], and Audit notes what an account has done.
	Verdict func(account int64, remote string) (banned, muted string)
	Audit   func(ctx context.Context, account int64, deed string) error
	// Game returns the content in force. Check says whether other content could be, and Reload makes it so.
	Game   func() *content.Game
	Check  func(*content.Game) error
	Reload func(context.Context, *content.Game) error
	// Bring takes a character who is playing to a place.
	Bring func(character uint64, to content.Place)
	// Export, if set, writes a zone as GRPG's files, and returns a sentence that says where.
	Export func(ctx context.Context, g *content.Game, zone string) (string, error)
	Log    *slog.Logger
}

// A Studio serves the editor's routes. Its drafts are published while [Studio.Run] runs.
type Studio struct {
	cfg Config
	// publishing is held from before a file is written until the game in it is in force.
	publishing sync.Mutex
	// exports takes one only while none is under way.
	exports chan export
	// visited is signalled by editors' requests. Until the first, there is nothing to publish.
	visited chan struct{}

	mu      sync.Mutex
	zones   map[string]*zone
	editors map[string]*editor
	// info describes the content that told is. It is nil if it must be made again.
	info *draft.Game
	told *content.Game
}

// An editor is one builder's window.
type editor struct {
	who     account.Session
	done    int
	heard   time.Time
	zone    string
	cursor  *grid.Cell
	notices []draft.Notice
	// audited holds its deeds, each of which goes to the audit log once.
	audited map[string]bool
}

func (e *editor) tell(text string, bad bool) {
	if len(e.notices) < maxNotices {
		e.notices = append(e.notices, draft.Notice{Text: text, Bad: bad})
	}
}

// New returns a studio with nothing open.
func New(cfg Config) *Studio {
	return &Studio{cfg: cfg, exports: make(chan export), visited: make(chan struct{}, 1), zones: map[string]*zone{}, editors: map[string]*editor{}}
}

// Routes adds the editor's routes to a mux.
func (s *Studio) Routes(mux *http.ServeMux) {
	mux.HandleFunc("POST /"+draft.Path, s.serve)
	mux.HandleFunc("POST /"+draft.PathAllowed, func(w http.ResponseWriter, r *http.Request) {
		if who, ok := s.identify(w, r); ok {
			reply(w, http.StatusOK, Builds(who.Role))
		}
	})
}

// Builds reports whether a role may change the game's files.
func Builds(role string) bool { return role == "builder" || role == "admin" }

func (s *Studio) identify(w http.ResponseWriter, r *http.Request) (account.Session, bool) {
	who, err := s.cfg.Session(r.Context(), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	if errors.Is(err, account.ErrDenied) {
		fail(w, http.StatusUnauthorized, "bad_token", "Your session has ended. Log in again.")
	} else if err != nil {
		fail(w, http.StatusInternalServerError, "server_error", "The server cannot read its accounts just now.")
	} else if banned, _ := s.cfg.Verdict(who.Account, r.RemoteAddr); banned != "" {
		fail(w, http.StatusForbidden, "banned", banned)
		return who, false
	}
	return who, err == nil
}

func (s *Studio) serve(w http.ResponseWriter, r *http.Request) {
	who, ok := s.identify(w, r)
	if !ok {
		return
	}
	if !Builds(who.Role) {
		fail(w, http.StatusForbidden, "not_builder", "This account may not edit. The game's operator can allow it with: holm admin role ACCOUNT builder")
		return
	}
	var req draft.Request
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, draft.MaxRequestBytes))
	if err != nil || json.Unmarshal(body, &req) != nil || len(req.Editor) > 64 || len(req.Commands) > draft.MaxCommands || len(req.Want) > draft.MaxWanted {
		fail(w, http.StatusBadRequest, "bad_request", "The server cannot read what this editor sent. Reload the page, or update the program.")
		return
	}
	answer, deeds, ok := s.answer(who, req)
	if !ok {
		fail(w, http.StatusServiceUnavailable, "too_many_editors", "Too many editors are open on this server. Close one.")
		return
	}
	for _, deed := range deeds {
		if err := s.cfg.Audit(context.WithoutCancel(r.Context()), who.Account, deed); err != nil {
			s.cfg.Log.Error("could not audit an edit", "account", who.Account, "act", deed, "error", err)
		}
	}
	reply(w, http.StatusOK, answer)
}

func fail(w http.ResponseWriter, status int, code, message string) {
	reply(w, status, lobby.Failure{Code: code, Message: message})
}

func reply[T bool | draft.Answer | lobby.Failure](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// admit finds a window's editor. When there are too many, one that is silent makes room.
func (s *Studio) admit(who account.Session, name string, now time.Time) *editor {
	select {
	case s.visited <- struct{}{}:
	default:
	}
	name += " " + who.Character.Name
	if s.editors[name] == nil {
		for _, silence := range []time.Duration{goneAfter, cursorLife} {
			if silence == goneAfter || len(s.editors) >= maxEditors {
				maps.DeleteFunc(s.editors, func(_ string, e *editor) bool { return now.Sub(e.heard) > silence })
			}
		}
		if len(s.editors) >= maxEditors {
			return nil
		}
		s.editors[name] = &editor{audited: map[string]bool{}}
	}
	e := s.editors[name]
	e.who, e.heard = who, now
	return e
}

// answer also returns the deeds that are new to the audit log.
func (s *Studio) answer(who account.Session, req draft.Request) (a draft.Answer, deeds []string, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	e := s.admit(who, req.Editor, now)
	if e == nil {
		return a, nil, false
	}
	for _, c := range req.Commands {
		if c.Number > e.done {
			e.done = c.Number
			if err := s.obey(e, c); err != nil {
				e.tell(err.Error(), true)
			} else if deed := deedOf(c); deed != "" && !e.audited[deed] {
				e.audited[deed], deeds = true, append(deeds, deed)
			}
		}
	}
	z := s.open(req.Zone)
	if z == nil {
		z = s.open(s.cfg.Game().Start.Zone)
	}
	a = z.report(req, s.cfg.Game())
	a.Done, a.Notices, a.State.Unsaved = e.done, e.notices, s.unsaved()
	e.notices, e.zone, e.cursor = nil, z.name, req.Cursor
	if h := z.histories[who.Character.ID]; h != nil {
		a.State.CanUndo, a.State.CanRedo = len(h.undo) > 0, len(h.redo) > 0
	}
	if info := s.describe(); info.Edition != req.Edition {
		a.Game = info
	}
	for _, name := range slices.Sorted(maps.Keys(s.editors)) {
		if o := s.editors[name]; o != e && o.zone == z.name && o.cursor != nil && now.Sub(o.heard) < cursorLife {
			a.Others = append(a.Others, draft.Cursor{Name: o.who.Character.Name, At: *o.cursor})
		}
	}
	return a, deeds, true
}

func (s *Studio) unsaved() (names []string) {
	for name, z := range s.zones {
		if z.unsaved() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (s *Studio) describe() *draft.Game {
	g := s.cfg.Game()
	if s.info != nil && s.told == g {
		return s.info
	}
	info := &draft.Game{Edition: rand.Text(), Catalog: g.CatalogHash, Zones: s.unsaved()}
	for _, m := range g.Maps {
		info.Zones = append(info.Zones, m.Name)
		for _, place := range slices.Sorted(maps.Keys(m.Places)) {
			info.Places = append(info.Places, m.Name+":"+place)
		}
	}
	slices.Sort(info.Zones)
	info.Zones = slices.Compact(info.Zones)
	for _, t := range g.Tiles {
		if t.Solid {
			info.Solid = append(info.Solid, t.Name)
		}
		if t.Bridge {
			info.Bridges = append(info.Bridges, t.Name)
		}
	}
	s.info, s.told = info, g
	return info
}
