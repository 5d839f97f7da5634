//go:build !js

package account

import (
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/holm-engine/holm/internal/lobby"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func FuzzLobby(f *testing.F) {
	f.Add("1.9999999999.00", `{"name": "Bob", "password": "long enough", "look": "owl", "code": "AAAA-BBBB"}`)
	const credentials = `{"name": "Ada", "password": "` + password + `"}`
	r := &rig{path: filepath.Join(f.TempDir(), "w.db"), now: time.Unix(1e9, 0), from: "192.0.2.1:1"}
	f.Fuzz(func(t *testing.T, token, body string) {
		// One save serves all inputs, because making one takes far longer than a request.
		if r.T = t; r.Service == nil {
			r.restart()
			r.post(lobby.PathRegister, "", credentials)
		}
		r.log.Reset()
		r.pass(24 * time.Hour)
		ada := r.post(lobby.PathLogin, "", credentials)
		if got := r.post(lobby.PathTicket, token, body); got.status != http.StatusUnauthorized {
			t.Errorf("the token %q got %+v", token, got)
		}
		for _, path := range []string{lobby.PathRegister, lobby.PathLogin, lobby.PathCharacters, lobby.PathClaim} {
			if got := r.post(path, ada.Token, body); got.status >= http.StatusInternalServerError || got.status != http.StatusOK && got.Code == "" {
				t.Errorf("%s answered %+v", path, got)
			}
		}
	})
	if r.Service != nil {
		r.db.Close()
	}
}

func FuzzStoredPassword(f *testing.F) {
	f.Add("$argon2id$v=19$m=8,t=1,p=1$c2FsdHNhbHQ$a2V5a2V5a2V5a2V5a2V5a2V5")
	f.Fuzz(func(t *testing.T, stored string) {
		if p, err := parsePHC(stored); err == nil && (p.MemoryKiB > maxMemory || p.Passes < 1 || p.Passes > maxPasses || p.lanes < 1 || len(p.key) == 0) {
			t.Errorf("it would hash with %+v", p)
		}
	})
}
