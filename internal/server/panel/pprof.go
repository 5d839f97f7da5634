//go:build !js

package panel

import (
	"errors"
	"net/http"
	"net/http/pprof"
	"strings"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/staff"
)

// servePprof serves Go's profiles to an admin who is signed in, or who sends a name and a password as a tool does.
func (p *Panel) servePprof(v *Visit) error {
	err := p.recognise(v)
	if name, password, ok := v.BasicAuth(); ok && errors.Is(err, errSignedOut) {
		var id int64
		if id, _, err = p.cfg.Accounts.SignIn(v.Context(), v.RemoteAddr, lobby.Credentials{Name: name, Password: password}); err == nil {
			v.Account, err = p.cfg.Staff.Standing(v.Context(), id)
		}
	}
	if _, refused := errors.AsType[*lobby.Failure](err); refused || errors.Is(err, errSignedOut) {
		v.W.Header().Set("WWW-Authenticate", `Basic realm="Holm admin", charset="UTF-8"`)
		http.Error(v.W, "Profiles are for admins. Sign in at /admin, or send an admin's name and password.", http.StatusUnauthorized)
		return nil
	} else if err != nil {
		return err
	} else if !v.Account.Role.AtLeast(staff.Admin) {
		return Refuse(http.StatusForbidden, "Profiles are for admins.")
	}
	// The command line is left out, since it may hold secrets.
	switch strings.TrimPrefix(v.URL.Path, "/debug/pprof/") {
	case "profile":
		pprof.Profile(v.W, v.Request)
	case "trace":
		pprof.Trace(v.W, v.Request)
	case "symbol":
		pprof.Symbol(v.W, v.Request)
	default:
		pprof.Index(v.W, v.Request)
	}
	return nil
}
