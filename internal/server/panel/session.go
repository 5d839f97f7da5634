//go:build !js

package panel

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"database/sql"
	"encoding/hex"
	"errors"
	"net/http"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/front"
	"github.com/holm-engine/holm/internal/server/staff"
)

const (
	sessionCookie = "holm_admin"
	sessionLife   = 7 * 24 * time.Hour
	// maxSessions is how many browsers one account may be signed in with. The oldest gives way.
	maxSessions = 16
)

var errSignedOut = errors.New("not signed in")

func digest(purpose, secret string) string {
	sum := sha256.Sum256([]byte(purpose + secret))
	return hex.EncodeToString(sum[:])
}

// token is what the forms of one session carry. It cannot be worked out from the save.
func (v *Visit) token() string { return digest("form ", v.session) }

func (v *Visit) bearsToken() bool {
	return subtle.ConstantTimeCompare([]byte(v.PostFormValue("token")), []byte(v.token())) == 1
}

// setCookie deletes the cookie if life is below 0.
func (v *Visit) setCookie(name, value string, life time.Duration) {
	http.SetCookie(v.W, &http.Cookie{
		Name: name, Value: value, MaxAge: int(life.Seconds()), Path: front.Base(v.Request),
		HttpOnly: true, Secure: front.Secure(v.Request), SameSite: http.SameSiteLaxMode,
	})
}

// recognise finds the account behind a visit as it is now, so a ban or a new role or password holds at once.
func (p *Panel) recognise(v *Visit) error {
	ctx := v.Context()
	cookie, err := v.Cookie(sessionCookie)
	if err != nil {
		return errSignedOut
	}
	var id int64
	var stamp string
	err = p.cfg.DB.Read.QueryRowContext(ctx, `SELECT account, stamp FROM panel_sessions WHERE hash = $1 AND ends > $2`,
		digest("", cookie.Value), time.Now().Unix()).Scan(&id, &stamp)
	if errors.Is(err, sql.ErrNoRows) {
		return errSignedOut
	} else if err != nil {
		return err
	}
	if now, err := p.cfg.Accounts.Stamp(ctx, id); err != nil {
		return err
	} else if now != stamp {
		return errSignedOut
	}
	account, err := p.cfg.Staff.Standing(ctx, id)
	if banned, _ := p.cfg.Staff.Verdict(id, v.RemoteAddr); banned != "" || errors.Is(err, staff.ErrForbidden) {
		return errSignedOut
	} else if err != nil {
		return err
	}
	v.Account, v.session = account, cookie.Value
	return nil
}

// An entrance is the form of the sign-in page, or with a Code of the first admin's.
type entrance struct{ Name, Next, Code string }

func (e entrance) show(v *Visit, status int, problem string) error {
	page := Page{Title: "Sign in", Name: "sign-in", Data: e, Status: status, Problem: problem}
	if e.Code != "" {
		page.Title, page.Name = "Make the first admin", "setup"
	}
	return v.Show(page)
}

func (p *Panel) showSignIn(v *Visit) error {
	return entrance{Next: v.FormValue("next")}.show(v, http.StatusOK, "")
}

var errNoCode = Refuse(http.StatusBadRequest, "This takes the whole link that holm serve prints while the game has no admin.")

func (p *Panel) showSetup(v *Visit) error {
	if v.FormValue("code") == "" {
		return errNoCode
	}
	return entrance{Code: v.FormValue("code")}.show(v, http.StatusOK, "")
}

func (p *Panel) signIn(v *Visit) error {
	if err := v.readForm(maxOpenForm); err != nil {
		return err
	}
	e := entrance{Name: v.PostFormValue("name"), Next: v.PostFormValue("next")}
	id, _, err := p.cfg.Accounts.SignIn(v.Context(), v.RemoteAddr, lobby.Credentials{Name: e.Name, Password: v.PostFormValue("password")})
	return p.admit(v, e, id, err)
}

func (p *Panel) setUp(v *Visit) error {
	if err := v.readForm(maxOpenForm); err != nil {
		return err
	}
	e := entrance{Name: v.PostFormValue("name"), Code: v.PostFormValue("code")}
	if e.Code == "" {
		return errNoCode
	} else if v.PostFormValue("password") != v.PostFormValue("again") {
		return e.show(v, http.StatusBadRequest, "The two passwords differ.")
	}
	id, err := p.cfg.Accounts.SetUp(v.Context(), v.RemoteAddr, e.Code, lobby.Credentials{Name: e.Name, Password: v.PostFormValue("password")})
	return p.admit(v, e, id, err)
}

// admit starts a session for an account, unless checking its password gave an error.
func (p *Panel) admit(v *Visit, e entrance, id int64, err error) error {
	ctx := v.Context()
	if failure, ok := errors.AsType[*lobby.Failure](err); ok {
		return e.show(v, http.StatusForbidden, failure.Message)
	} else if err != nil {
		return err
	}
	account, err := p.cfg.Staff.Standing(ctx, id)
	if err != nil {
		return err
	} else if !account.Role.AtLeast(staff.Builder) {
		return e.show(v, http.StatusForbidden, "The panel is for builders, moderators and admins. An admin gives a role, here or with holm admin role.")
	}
	stamp, err := p.cfg.Accounts.Stamp(ctx, id)
	if err != nil {
		return err
	}
	if err := p.cfg.Staff.Audit(ctx, staff.Caller{Account: id, Via: "panel"}, "sign in"); err != nil {
		return err
	}
	session, now := rand.Text(), time.Now()
	if err := db.Transact(ctx, p.cfg.DB.Write, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM panel_sessions WHERE ends <= $1 OR account = $2 AND hash NOT IN
			(SELECT hash FROM panel_sessions WHERE account = $2 ORDER BY ends DESC LIMIT $3)`, now.Unix(), id, maxSessions-1)
		if err == nil {
			_, err = tx.ExecContext(ctx, `INSERT INTO panel_sessions (hash, account, stamp, ends) VALUES ($1, $2, $3, $4)`,
				digest("", session), id, stamp, now.Add(sessionLife).Unix())
		}
		return err
	}); err != nil {
		return err
	}
	v.setCookie(sessionCookie, session, sessionLife)
	return v.goTo(e.Next)
}

func (p *Panel) signOut(v *Visit) error {
	if _, err := p.cfg.DB.Write.ExecContext(v.Context(), `DELETE FROM panel_sessions WHERE hash = $1`, digest("", v.session)); err != nil {
		return err
	}
	v.setCookie(sessionCookie, "", -time.Second)
	return v.Done("sign-in", "You are signed out.")
}
