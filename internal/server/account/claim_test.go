//go:build !js

package account

import (
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/db"
)

func (r *rig) imported(characters ...Unclaimed) {
	r.must(db.Transact(r.Context(), r.db.Write, func(tx *sql.Tx) (err error) {
		for _, c := range characters {
			_, failed := AddUnclaimed(r.Context(), tx, c, r.now)
			err = errors.Join(err, failed)
		}
		return err
	}))
}

func (r *rig) code(name string) string {
	r.Helper()
	code, _, err := ClaimCode(r.Context(), r.db, name, r.now)
	r.must(err)
	return code
}

func (r *rig) claim(token, code, name string) answer {
	return r.post(lobby.PathClaim, token, fmt.Sprintf(`{"code":%q,"name":%q}`, code, name))
}

func TestNamesThatDifferInCaseAreClaimedInTurn(t *testing.T) {
	r := newRig(t, 0)
	r.imported(Unclaimed{Name: "alice", Operator: true}, Unclaimed{Name: "Alice"})
	first, second := r.as(lobby.PathRegister, "first", password).Token, r.as(lobby.PathRegister, "second", password).Token
	r.want(r.character(first, "ALICE", ""), 409, "name_taken")

	code := r.code("Alice")
	if a := r.want(r.claim(first, " "+strings.ToLower(code), "ignored"), 200, ""); a.Characters[0].Name != "Alice" {
		t.Errorf("the first claim gave %+v", a.Characters)
	}
	r.want(r.claim(second, code, ""), 403, "bad_code")
	code = r.code("alice")
	r.want(r.claim(second, code, ""), 409, lobby.CodeNameNeeded)
	r.want(r.claim(second, code, "ALICE"), 409, "name_taken")
	if a := r.want(r.claim(second, code, "Alicia"), 200, ""); a.Characters[0].Name != "Alicia" || a.Characters[0].ID != 1 {
		t.Errorf("the second claim gave %+v", a.Characters)
	}

	admins, err := queryNames(t.Context(), r.db, `SELECT name FROM accounts WHERE role = 'admin'`)
	operators, _ := r.UnclaimedOperators(t.Context())
	if err != nil || fmt.Sprint(admins) != "[second]" || len(operators) > 0 {
		t.Errorf("the admins are %q, and the unclaimed operators %q (%v)", admins, operators, err)
	}
	for _, name := range []string{"alice", "Alice", "Alicia", "Ali\u200bcia"} {
		if _, err := r.Unclaimed(t.Context(), name, r.from); !errors.Is(err, ErrDenied) {
			t.Errorf("%q can be entered with no password: %v", name, err)
		}
	}
}

func TestACodeEnds(t *testing.T) {
	r := newRig(t, 0)
	r.imported(Unclaimed{Name: "bob"})
	replaced, expired := r.code("bob"), r.code("bob")
	r.want(r.claim("", expired, ""), 401, "bad_token")
	r.want(r.claim(r.as(lobby.PathRegister, "ada", password).Token, replaced, ""), 403, "bad_code")
	r.pass(ClaimLife + time.Second)
	token := r.as(lobby.PathLogin, "ada", password).Token
	for range guessBurst {
		r.want(r.claim(token, expired, ""), 403, "bad_code")
	}
	r.want(r.claim(token, r.code("bob"), ""), 429, "rate_limited")
}

func TestClaimCodeExplainsAWrongName(t *testing.T) {
	r := newRig(t, 0)
	r.imported(Unclaimed{Name: "alice"})
	r.player("Ada")
	for name, want := range map[string]string{"Alice": `did you mean "alice"`, "alicr": `did you mean "alice"`, "Ada": "already belongs", "zzzzzzz": "exactly"} {
		if _, _, err := ClaimCode(t.Context(), r.db, name, r.now); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", name, err)
		}
	}
}
