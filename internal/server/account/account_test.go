//go:build !js

package account

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/db/dbtest"
)

const password = "correct horse"

// A rig is a service on a real save, with a clock that the test moves.
type rig struct {
	*testing.T
	*Service
	path       string
	perAddress int
	mux        *http.ServeMux
	now        time.Time
	from       string
	log        bytes.Buffer
}

func newRig(t *testing.T, perAddress int) *rig {
	r := &rig{T: t, path: dbtest.Save(t), perAddress: perAddress, now: time.Unix(1e9, 0), from: "192.0.2.1:1"}
	r.restart()
	t.Cleanup(func() { r.db.Close() })
	return r
}

func (r *rig) restart() {
	if r.Service != nil {
		r.must(r.db.Close())
	}
	d, err := db.Open(r.Context(), r.path)
	r.must(err)
	r.Service = New(d, Config{
		Looks: func() []string { return []string{"fox", "owl"} }, PerAddress: r.perAddress, Cost: Cost{8, 1},
		Now: func() time.Time { return r.now },
		Log: slog.New(slog.NewJSONHandler(&r.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	r.mux = http.NewServeMux()
	r.Routes(r.mux)
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) pass(d time.Duration) { r.now = r.now.Add(d) }

type answer struct {
	lobby.Entry
	lobby.Failure
	status int
	retry  string
}

func (r *rig) post(path, token, body string) answer {
	req := httptest.NewRequest(http.MethodPost, "/"+path, strings.NewReader(body))
	req.RemoteAddr = r.from
	req.Header.Set("Authorization", "Bearer "+token)
	rec := httptest.NewRecorder()
	r.mux.ServeHTTP(rec, req)
	a := answer{status: rec.Code, retry: rec.Header().Get("Retry-After")}
	if err := json.Unmarshal(rec.Body.Bytes(), &a); err != nil {
		r.Errorf("%s answered %q", path, rec.Body)
	}
	return a
}

func (r *rig) as(path, name, password string) answer {
	return r.post(path, "", fmt.Sprintf(`{"name":%q,"password":%q}`, name, password))
}

func (r *rig) character(token, name, look string) answer {
	return r.post(lobby.PathCharacters, token, fmt.Sprintf(`{"name":%q,"look":%q}`, name, look))
}

// player makes an account with one character.
func (r *rig) player(name string) answer {
	r.Helper()
	return r.want(r.character(r.as(lobby.PathRegister, name, password).Token, name, ""), 200, "")
}

func (r *rig) want(a answer, status int, code string) answer {
	r.Helper()
	if a.status != status || a.Code != code || code != "" && !strings.HasSuffix(a.Message, ".") {
		r.Fatalf("got %d %q %q; want %d %q", a.status, a.Code, a.Message, status, code)
	}
	return a
}

func TestRegisterAndLogIn(t *testing.T) {
	r := newRig(t, 0)
	r.want(r.as(lobby.PathRegister, "Bill", "cafe\u0301 au lait"), 200, "")
	r.want(r.as(lobby.PathRegister, "BiII", password), 409, "name_taken")
	r.want(r.as(lobby.PathRegister, "B", password), 400, "bad_name")
	r.want(r.as(lobby.PathRegister, "Ada", "short"), 400, "bad_password")
	r.want(r.as(lobby.PathRegister, "Ada", strings.Repeat("x", 257)), 400, "bad_password")
	r.want(r.post(lobby.PathLogin, "", "name=Bill"), 400, "bad_request")
	r.want(r.as(lobby.PathLogin, "Bill", strings.Repeat("x", maxBody)), 413, "bad_request")

	r.restart()
	if a := r.want(r.as(lobby.PathLogin, " bill ", "café au lait"), 200, ""); a.World != "world" || a.Characters == nil {
		t.Errorf("the entry is %+v", a.Entry)
	}
	wrong := r.want(r.as(lobby.PathLogin, "Bill", password), 401, "wrong_password")
	if unknown := r.as(lobby.PathLogin, "Nobody", password); unknown.Failure != wrong.Failure {
		t.Errorf("an unknown account gives itself away: %v", unknown.Failure)
	}
}

func TestOneOfManyAtOnceGetsAName(t *testing.T) {
	r := newRig(t, 0)
	statuses := make([]int, 8)
	var all sync.WaitGroup
	for i := range statuses {
		all.Go(func() { statuses[i] = r.as(lobby.PathRegister, "Ada", password).status })
	}
	all.Wait()
	if got := fmt.Sprint(statuses); strings.Count(got, "200") != 1 || strings.Count(got, "409") != 7 {
		t.Errorf("the statuses are %s", got)
	}
}

func TestCharacters(t *testing.T) {
	r := newRig(t, 0)
	ada := r.player("Ada")
	if want := (lobby.Character{ID: 1, Name: "Ada", Look: "fox"}); len(ada.Characters) != 1 || ada.Characters[0] != want {
		t.Fatalf("the characters are %v", ada.Characters)
	}
	r.want(r.character(r.player("Bob").Token, "ADA", ""), 409, "name_taken")
	r.want(r.character(ada.Token, "Eve", "dragon"), 400, "bad_look")
	r.want(r.character(ada.Token, "E\u200bve", ""), 400, "bad_name")
	for i := 1; i < maxCharacters; i++ {
		r.want(r.character(ada.Token, fmt.Sprint("Ada ", i), "owl"), 200, "")
	}
	r.want(r.character(ada.Token, "Eve", ""), 409, "too_many_characters")

	_, err := r.db.Write.Exec(`INSERT INTO characters (id, name, name_key, look, created) VALUES ($1, 'imported', 'imported', '', 0)`, maxCharacterID-1)
	if r.must(err); r.db.Postgres() {
		_, err = r.db.Write.Exec(`SELECT setval('characters_id_seq', $1)`, maxCharacterID-1)
		r.must(err)
	}
	r.want(r.character(r.as(lobby.PathLogin, "Bob", password).Token, "Eve", ""), 500, "server_error")
}

func TestTokens(t *testing.T) {
	r := newRig(t, 0)
	ada, bob := r.player("Ada"), r.player("Bob")
	for _, forged := range []string{"", "x", "2" + ada.Token[1:], "9" + ada.Token[1:], strings.Replace(ada.Token, ".1", ".2", 1), ada.Token + "0"} {
		r.want(r.post(lobby.PathTicket, forged, ""), 401, "bad_token")
	}
	for range requestBurst - 1 {
		r.want(r.post(lobby.PathTicket, ada.Token, ""), 200, "")
	}
	r.want(r.post(lobby.PathTicket, ada.Token, ""), 429, "rate_limited")

	_, err := r.db.Write.Exec(`UPDATE accounts SET password = 'changed' WHERE name = 'Bob'`)
	r.must(err)
	r.want(r.post(lobby.PathTicket, bob.Token, ""), 401, "bad_token")
	r.want(r.as(lobby.PathLogin, "Bob", "changed"), 500, "server_error")
	r.pass(tokenLife + time.Second)
	r.want(r.post(lobby.PathTicket, ada.Token, ""), 401, "bad_token")
}

func TestLoginsAreLimitedByAddress(t *testing.T) {
	r := newRig(t, 2)
	for i, same := range [][2]string{{"192.0.2.1:1", "[::ffff:192.0.2.1]:2"}, {"[2001:db8::1]:1", "[2001:db8::f:2]:1"}, {"[2001:db8:0:1::1]:1", "2001:db8:0:1::2"}} {
		name := fmt.Sprint("ada", i)
		r.from = same[0]
		r.want(r.as(lobby.PathRegister, name, password), 200, "")
		r.want(r.as(lobby.PathLogin, name, password), 200, "")
		r.from = same[1]
		if a := r.want(r.as(lobby.PathLogin, name, password), 429, "rate_limited"); a.retry != "30" {
			t.Errorf("Retry-After is %q", a.retry)
		}
	}
	r.pass(30 * time.Second)
	r.want(r.as(lobby.PathLogin, "ada0", password), 200, "")
}

func TestGuessersWaitAndTheOwnerDoesNot(t *testing.T) {
	r := newRig(t, 0)
	r.player("Ada")
	for stranger, guesses := range []int{guessBurst, guessBurst, 1, 1} {
		r.from = fmt.Sprintf("198.51.100.%d:1", stranger)
		for range guesses {
			r.want(r.as(lobby.PathLogin, "Ada", "a wrong guess"), 401, "wrong_password")
		}
		r.want(r.as(lobby.PathLogin, "ADA", password), 429, "rate_limited")
	}
	guesser := r.from
	r.from = "192.0.2.1:1"
	for range 2 * guessBurst {
		r.want(r.as(lobby.PathLogin, "Ada", password), 200, "")
	}
	r.from = guesser
	r.pass(guessEvery)
	r.want(r.as(lobby.PathLogin, "Ada", password), 200, "")
}

func TestTablesAreBounded(t *testing.T) {
	var tb table[int, int]
	const n = 5*tableSize + 1
	for i := range n {
		tb.set(i, i)
	}
	if size := len(tb.young) + len(tb.old); size > 2*tableSize || tb.get(n-tableSize) != n-tableSize {
		t.Errorf("it holds %d, and a recent entry is %d", size, tb.get(n-tableSize))
	}
}

func TestHashes(t *testing.T) {
	h := newHasher(Cost{})
	stored, err := h.hash(t.Context(), password)
	if err != nil || !strings.HasPrefix(stored, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("hash = %q, %v", stored, err)
	}
	// A vector of the reference implementation, with another cost.
	const reference = "$argon2id$v=19$m=256,t=2,p=1$c29tZXNhbHQ$nf65EOgLrQMR/uIPnA4rEsF5h7TKyQwu9U1bMCHGi/4"
	if right, err := h.verify(t.Context(), "password", reference); !right || err != nil {
		t.Errorf("verify = %v, %v", right, err)
	}
}

func TestWaitingToHashIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHasher(Cost{8, 1})
		for range cap(h.running) {
			h.running <- struct{}{}
		}
		// An unknown account waits in the same line as any other.
		if _, err := h.verify(t.Context(), password, ""); err == nil || !strings.Contains(err.Error(), "Many people") {
			t.Errorf("verify = %v", err)
		}
	})
}
