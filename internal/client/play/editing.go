package play

import (
	"context"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/holm-engine/holm/internal/client/edit"
	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/grid"
)

// workshop is the client's part in editing: it knows who may, and keeps the editor while its builder plays.
type workshop struct {
	editor *edit.Editor
	// allowed says that the account of the session may edit. asked is the token that the server was asked about.
	allowed bool
	asked   string
	quit    bool
}

// editing is the screen of the map editor. The character is out of the world meanwhile.
type editing struct {
	token  string
	status func() *edit.Status
}

func newEditing(a *app, token, zone string, at *grid.Cell) *editing {
	w := &a.workshop
	if w.editor == nil {
		w.editor = edit.New(a.ctx, a.Server)
		ebiten.SetWindowClosingHandled(true)
	}
	w.editor.Open(token, zone, at)
	a.Edit = false
	a.mixer.Music(nil)
	return &editing{token, func() *edit.Status { return w.editor.Status(a.scale) }}
}

func (s *editing) frame(a *app) {
	e := a.workshop.editor
	a.library.want(a, e.Catalog())
	a.begin()
	// The draft holds names, so the last art serves until the next has come.
	art := a.library.current.art
	if art != nil {
		a.setTitle(art.Catalog.Title + " – editor")
	} else if a.library.problem != "" {
		if a.library.wait(a) {
			a.screen = newLogin(a, "")
		}
		return
	}
	outcome := e.Frame(a.ui, art, &a.scene, a.clock())
	switch a.ui.In.Commands = outcome == edit.Stay; outcome {
	case edit.Play:
		a.screen = newWorld(a.Server.Resume(s.token))
	case edit.LogIn:
		a.remember("")
		a.screen = newLogin(a, "Your session has ended. Log in again to go on editing.")
	case edit.Quit:
		a.workshop.quit = true
	}
}

func (s *editing) describe(status *Status) {
	if status.Screen, status.Editor = "editor", s.status(); status.Editor == nil {
		status.Screen = "loading"
	}
}

// tick keeps the editor in touch with the server, and reports whether the window is to close.
func (w *workshop) tick(a *app) bool {
	if w.editor == nil {
		return false
	}
	w.editor.Tick(time.Now())
	if ebiten.IsWindowBeingClosed() {
		if s, playing := a.screen.(*world); playing && w.editor.Unsaved() && s.token != "" {
			s.openEditor(a, "", nil)
		}
		if _, open := a.screen.(*editing); !open {
			return true
		}
		w.editor.AskToQuit()
	}
	return w.quit
}

func (s *world) openEditor(a *app, zone string, at *grid.Cell) {
	go s.session.Detach()
	a.screen = newEditing(a, s.token, zone, at)
}

// offerEditor draws a builder's Edit button, beside the minimap.
func (s *world) offerEditor(v *view, minimap gfx.Rect) {
	a, w := v.app, &v.app.workshop
	// The menu is a moment at which a role that was given meanwhile can be noticed.
	if token := s.token; token != "" && (token != w.asked || s.menu.fresh) {
		w.asked, w.allowed = token, w.allowed && token == w.asked
		a.background(func(ctx context.Context) func() {
			allowed, _ := a.Server.MayEdit(ctx, token) // A server that cannot say has no editor.
			return func() { w.allowed = allowed && token == w.asked }
		})
	}
	if w.editor != nil {
		w.editor.Arrive()
	}
	r := gfx.R(minimap.X-v.Theme.Gap-60, minimap.Y, 60, 34)
	if w.allowed {
		v.Box(r)
	}
	if w.allowed && v.Button(r, ui.Button{ID: "edit", Label: "Edit"}) || a.Edit && s.token != "" {
		at, _, _ := v.w.Position()
		s.openEditor(a, v.w.Zone().Name, &at)
	}
}
