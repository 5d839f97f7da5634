package play

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/holm-engine/holm/internal/client/gfx"
	"github.com/holm-engine/holm/internal/client/ui"
	"github.com/holm-engine/holm/internal/lobby"
)

// guestKey returns what logs in to the guest's account that was made here, if there is one.
func (a *app) guestKey() (key lobby.Credentials, ok bool) {
	return key, json.Unmarshal(a.Guest, &key) == nil && key.Name != ""
}

// keepGuest forgets the guest if key is nil.
func (a *app) keepGuest(key *lobby.Credentials) {
	if a.Guest = nil; key != nil {
		a.Guest, _ = json.Marshal(key) // it is plain data
	}
	if a.KeepGuest != nil {
		a.KeepGuest(a.Guest)
	}
}

// playAsGuest goes back to this device's guest, or makes one if there is none or the server has let it lapse.
func (l *login) playAsGuest(a *app) {
	key, known := a.guestKey()
	l.enter(a, "", func(ctx context.Context) (lobby.Entry, error) {
		if known {
			if entry, err := a.Server.Login(ctx, key.Name, key.Password); !hasCode(err, "wrong_password") {
				return entry, err
			}
		}
		return a.Server.Guest(ctx)
	})
}

func askReset(a *app) {
	(&form{
		name: "reset", heading: "Forgot your password?", help: "Ask whoever runs this game for a reset code, and type it here.",
		fields: []*ui.Field{textField("code", "Reset code"), passwordField("new", "New password", "new-password")},
		button: ui.Button{ID: "submit", Label: "Set password"},
		send: func(ctx context.Context, texts []string) (func(), error) {
			entry, err := a.Server.ResetPassword(ctx, texts[0], texts[1])
			return toCharacters(a, entry, "", err)
		},
	}).open(a)
}

func askInvitation(a *app, name, password string) {
	(&form{
		name: "invitation", heading: "Your invitation", help: "This game takes new players by invitation. Type the code that you were given.",
		fields: []*ui.Field{textField("code", "Invitation code")}, button: ui.Button{ID: "submit", Label: "Make account"},
		send: func(ctx context.Context, texts []string) (func(), error) {
			entry, err := a.Server.Join(ctx, "", lobby.Credentials{Name: name, Password: password, Invitation: texts[0]})
			return toCharacters(a, entry, name, err)
		},
	}).open(a)
}

func askUpgrade(a *app, token string) {
	f := &form{
		name: "upgrade", heading: "Make an account", help: "Choose a name and a password, and your characters are yours on any device.",
		fields: []*ui.Field{textField("account", "Account name"), passwordField("password", "Password", "new-password")},
		button: ui.Button{ID: "submit", Label: "Make account"},
		send: func(ctx context.Context, texts []string) (func(), error) {
			entry, err := a.Server.Join(ctx, token, lobby.Credentials{Name: texts[0], Password: texts[1], Invitation: append(texts, "")[2]})
			if err != nil {
				return nil, err
			}
			return func() {
				a.keepGuest(nil)
				a.screen = newCharacters(entry, texts[0])
			}, nil
		},
	}
	if f.fields[0].Autofill = "username"; a.info.Registration == lobby.ByInvitation {
		f.fields = append(f.fields, textField("code", "Invitation code"))
	}
	f.open(a)
}

// account is the screen on which players look after their own account.
type account struct {
	from          *characters
	news, problem string
	busy          bool
}

func (s *account) frame(a *app) {
	const rows = 4
	a.begin()
	c, t, entry := a.ui, &a.ui.Theme, s.from.entry
	help := "You can take a copy of all that this game keeps about you, or have it deleted."
	if entry.Guest {
		help = "You are a guest. Only this device can find your characters, and they are deleted after 30 days without play."
	}
	if s.news != "" {
		help = s.news
	}
	r := a.headedCard("Your account", help, problemHeight(c, s.problem)+rows*(t.Row+t.Gap)-t.Gap)
	drawProblem(c, &r, s.problem)
	button := func(id, label string) bool {
		defer r.CutTop(t.Gap)
		return c.Button(r.CutTop(t.Row), ui.Button{ID: id, Label: label, Primary: id == "upgrade"}) && !s.busy
	}
	if entry.Guest && button("upgrade", "Make an account") {
		askUpgrade(a, entry.Token)
	} else if !entry.Guest && button("change", "Change password") {
		s.askPassword(a)
	}
	if button("export", "Download my data") {
		s.export(a)
	}
	if button("delete", "Delete account") {
		s.askDelete(a)
	}
	if button("back", "Back") || back(c) {
		a.screen = s.from
	}
}

func (s *account) askPassword(a *app) {
	token := s.from.entry.Token
	(&form{
		name: "password", heading: "Change password", help: "Anyone who is playing with the old one is logged out.",
		fields: []*ui.Field{passwordField("old", "Password", "current-password"), passwordField("new", "New password", "new-password")},
		button: ui.Button{ID: "submit", Label: "Change"},
		send: func(ctx context.Context, texts []string) (func(), error) {
			entry, err := a.Server.ChangePassword(ctx, token, texts[0], texts[1])
			if err != nil {
				return nil, err
			}
			return func() {
				s.from.entry, a.screen = entry, s
				s.tell(a, "Your password is changed.", nil)
			}, nil
		},
	}).open(a)
}

func (s *account) askDelete(a *app) {
	entry, field := s.from.entry, passwordField("password", "Password", "off")
	key, _ := a.guestKey()
	if entry.Guest {
		field = textField("password", `Type "delete"`)
	}
	(&form{
		name: "delete", heading: "Delete account", help: "Your characters and all that they carry are deleted too. This cannot be undone.",
		fields: []*ui.Field{field}, button: ui.Button{ID: "submit", Label: "Delete for good"},
		send: func(ctx context.Context, texts []string) (func(), error) {
			password := texts[0]
			if entry.Guest && password != "delete" {
				return nil, errors.New(`Type "delete" first.`) //nolint:staticcheck // shown as it is
			} else if entry.Guest {
				password = key.Password
			}
			if err := a.Server.DeleteAccount(ctx, entry.Token, password); err != nil {
				return nil, err
			}
			return func() {
				if entry.Guest {
					a.keepGuest(nil)
				}
				a.screen = newLogin(a, "Your account has been deleted.")
			}, nil
		},
	}).open(a)
}

func (s *account) export(a *app) {
	token := s.from.entry.Token
	s.busy = true
	a.background(func(ctx context.Context) func() {
		var where string
		data, err := a.Server.ExportAccount(ctx, token)
		if err == nil {
			where, err = download("holm-account", data)
		}
		return func() { s.tell(a, "Your data is in "+where+".", err) }
	})
}

func (s *account) tell(a *app, news string, err error) {
	if s.busy, s.news, s.problem = false, news, ""; err != nil {
		s.news, s.problem = "", err.Error()
	}
	a.announce(s.news + s.problem)
}

func (s *account) describe(status *Status) {
	status.Screen, status.Message = "account", s.news+s.problem
}

// drawLinks offers what can be done beside choosing a character.
func (s *characters) drawLinks(a *app, r gfx.Rect) {
	if drawLink(a.ui, r.CutLeft(r.W/2), "claim", "Claim a character") && !s.busy {
		askClaim(a, s.entry.Token)
	}
	label := "Your account"
	if s.entry.Guest {
		label = "Make an account"
	}
	if drawLink(a.ui, r, "own", label) && !s.busy {
		a.screen = &account{from: s}
	}
}
