package play

import (
	"context"
	"strings"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/input"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/lobby"
)

// The fields hold more than a server allows, so that it can say what the limit is.
const nameLimit, passwordLimit = 128, 1024

// login is the screen that logs in to an account or makes one.
type login struct {
	name, password ui.Field
	problem        string
	busy           bool
	greeted        bool
	// replay says that the server shows a recording, which takes no login. first says that no screen came before.
	replay, first bool
}

func newLogin(a *app, problem string) *login {
	l := &login{
		name:     ui.Field{ID: "account", Label: "Account name", Autofill: "username", Limit: nameLimit},
		password: ui.Field{ID: "password", Label: "Password", Autofill: "current-password", Secret: true, Limit: passwordLimit},
		first:    a.screen == nil,
	}
	l.fail(a, problem)
	a.mixer.Music(nil)
	a.background(func(ctx context.Context) func() {
		info, err := a.Server.Info(ctx)
		return func() {
			if err == nil {
				a.meet(info)
				l.replay = info.Replay
			} else if l.problem == "" {
				l.fail(a, err.Error())
			}
		}
	})
	return l
}

// meet takes in what a server says of itself, and starts fetching its art.
func (a *app) meet(info lobby.Info) {
	a.info = info
	a.setTitle(info.Title)
	a.library.want(a, info.Catalog)
}

func (l *login) fail(a *app, problem string) {
	l.problem = problem
	a.announce(problem)
}

// offerReplay enters a replay unasked only as the client starts.
func (l *login) offerReplay(a *app) {
	c := a.ui
	r := a.card(problemHeight(c, l.problem) + c.Theme.Row)
	drawProblem(c, &r, l.problem)
	if c.Button(r.CutBottom(c.Theme.Row), ui.Button{ID: "watch", Label: "Watch the replay", Primary: true}) || l.first {
		a.screen = newWorld(a.Server.Resume(lobby.ReplayToken))
	}
}

func (l *login) frame(a *app) {
	a.begin()
	if l.replay {
		l.offerReplay(a)
		return
	}
	c, t := a.ui, &a.ui.Theme
	r := a.card(2*labelledHeight(t) + t.Gap + problemHeight(c, l.problem) + t.Row + linkHeight(t))
	// A phone's keyboard should not cover the screen unasked.
	if !l.greeted && c.In.Device != input.Touch {
		c.Focus = l.name.ID
	}
	l.greeted = true
	if labelled(c, &r, &l.name) {
		c.Focus = l.password.ID
	}
	entered := labelled(c, &r, &l.password)
	drawProblem(c, &r, l.problem)
	links := r.CutBottom(linkHeight(t)).Move(0, t.Gap)
	r = r.CutBottom(t.Row)
	if l.busy {
		c.Text("One moment…", r, t.Body().In(t.Muted).Aligned(gfx.Center))
		return
	}
	whole, open := r, a.info.Registration != lobby.Closed
	if open {
		whole = r.CutLeft((r.W - t.Gap) / 2)
	}
	if c.Button(whole, ui.Button{ID: "login", Label: "Log in", Primary: true}) || entered {
		l.submit(a, false)
	}
	r.CutLeft(t.Gap)
	if open && c.Button(r, ui.Button{ID: "register", Label: "New account"}) {
		l.submit(a, true)
	}
	guest := "Play as a guest"
	if len(a.Guest) > 0 {
		guest = "Go on as a guest"
	}
	if (a.info.Guests || len(a.Guest) > 0) && drawLink(c, links.CutLeft(links.W/2), "guest", guest) {
		l.playAsGuest(a)
	}
	if drawLink(c, links, "forgot", "Forgot your password?") {
		askReset(a)
	}
}

func (l *login) submit(a *app, register bool) {
	name, password, call := strings.TrimSpace(l.name.Text()), l.password.Text(), a.Server.Login
	if name == "" || password == "" {
		l.fail(a, "Type a name and a password first.")
		if a.ui.Focus = l.password.ID; name == "" {
			a.ui.Focus = l.name.ID
		}
		return
	}
	if register && a.info.Registration == lobby.ByInvitation {
		askInvitation(a, name, password)
		return
	} else if register {
		call = a.Server.Register
	}
	l.enter(a, name, func(ctx context.Context) (lobby.Entry, error) { return call(ctx, name, password) })
}

// enter logs in by a call, and goes on to the characters, for which it offers a name.
func (l *login) enter(a *app, name string, call func(context.Context) (lobby.Entry, error)) {
	l.busy, l.problem = true, ""
	a.background(func(ctx context.Context) func() {
		var entry lobby.Entry
		info, err := a.Server.Info(ctx)
		if err == nil {
			entry, err = call(ctx)
		}
		return func() {
			if l.busy = false; err != nil {
				l.fail(a, err.Error())
				return
			}
			if a.meet(info); entry.Key != nil {
				a.keepGuest(entry.Key)
			}
			a.screen = newCharacters(entry, name)
		}
	})
}

func (l *login) describe(s *Status) {
	s.Screen, s.Message = "login", l.problem
	s.noteTyping(&l.name, &l.password)
}
