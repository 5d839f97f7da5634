//go:build !js

package account

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/db/dbtest"
)

func (r *rig) enter(a answer) Session {
	r.Helper()
	s, err := r.Redeem(r.Context(), r.post(lobby.PathTicket, a.Token, "").Ticket, a.Characters[0].ID)
	r.must(err)
	return s
}

func (r *rig) denied(_ Session, err error) {
	r.Helper()
	if !errors.Is(err, ErrDenied) {
		r.Fatalf("got %v; want ErrDenied", err)
	}
}

func (r *rig) resumes(want Session) {
	r.Helper()
	if got, err := r.Resume(r.Context(), want.Token); err != nil || got != want {
		r.Fatalf("resumed %v, %v; want %v", got, err, want)
	}
}

func TestTickets(t *testing.T) {
	r, ctx := newRig(t, 0), t.Context()
	ada, bob, eve, sam := r.player("Ada"), r.player("Bob"), r.player("Eve"), r.player("Sam")
	r.denied(r.Redeem(ctx, "", 1))
	r.denied(r.Redeem(ctx, bob.Ticket, 1))
	r.denied(r.Redeem(ctx, sam.Ticket, 1<<63))
	s, err := r.Redeem(ctx, ada.Ticket, 1)
	if err != nil || s.Character != ada.Characters[0] || s.Role != "player" {
		t.Fatalf("redeemed %v as %q, %v", s, s.Role, err)
	}
	r.denied(r.Redeem(ctx, ada.Ticket, 1))
	r.pass(ticketLife)
	r.denied(r.Redeem(ctx, eve.Ticket, eve.Characters[0].ID))
}

func TestALaterSessionTakesOver(t *testing.T) {
	r, ctx := newRig(t, 0), t.Context()
	ada := r.player("Ada")
	first, second := r.enter(ada), r.enter(ada)
	r.denied(r.Resume(ctx, first.Token))
	r.must(r.End(ctx, first))
	r.restart()
	r.resumes(second)
	r.must(r.End(ctx, second))
	r.denied(r.Resume(ctx, second.Token))
	if third := r.enter(r.as(lobby.PathLogin, "Ada", password)); first.ID >= second.ID || second.ID >= third.ID {
		t.Errorf("the ids are %d, %d and %d", first.ID, second.ID, third.ID)
	}
}

func TestSessionsEndAfterADayWithoutUse(t *testing.T) {
	r := newRig(t, 0)
	idle, resumed, playing := r.enter(r.player("Ada")), r.enter(r.player("Bob")), r.enter(r.player("Eve"))
	r.pass(20 * time.Hour)
	r.must(r.Keep(t.Context(), playing.ID))
	r.pass(time.Hour)
	r.resumes(resumed)
	r.restart()
	r.pass(20 * time.Hour)
	r.denied(r.Resume(t.Context(), idle.Token))
	r.resumes(resumed)
	r.resumes(playing)
}

func TestManyResumesShareAWrite(t *testing.T) {
	r := newRig(t, 0)
	var sessions []Session
	for i := range 20 {
		sessions = append(sessions, r.enter(r.player(fmt.Sprint("bot", i))))
	}
	r.pass(20 * time.Hour)
	first := r.now.Unix()
	for i := range 3000 {
		r.pass(2 * time.Millisecond)
		r.resumes(sessions[i%len(sessions)])
	}
	var written, latest int64
	r.must(r.db.Read.QueryRow(`SELECT count(*), max(used) FROM sessions WHERE used >= $1`, first).Scan(&written, &latest))
	if written != 1 || latest != first {
		t.Errorf("%d rows were written, the last after %d seconds", written, latest-first)
	}
	// The uses that were not written count all the same.
	r.pass(20 * time.Hour)
	r.resumes(sessions[7])
}

func TestSecretsAreNeitherLoggedNorStored(t *testing.T) {
	r := newRig(t, 0)
	ada := r.player("Ada")
	s := r.enter(ada)
	r.as(lobby.PathLogin, password, password)
	r.config.Log.Info(fmt.Sprintf("%v %+v", s, &s), "session", s)
	r.restart()
	path := r.path
	if db.IsURL(path) {
		path = dbtest.File(t)
		r.must(db.Backup(t.Context(), r.path, path))
	}
	file, err := os.ReadFile(path)
	r.must(err)
	kept := r.log.String() + string(file)
	if !strings.Contains(kept, "wrong password") || !strings.Contains(kept, hashToken(s.Token)) {
		t.Fatal("the log or the file was not read")
	}
	for _, secret := range []string{password, ada.Token, ada.Ticket, s.Token} {
		if strings.Contains(kept, secret) {
			t.Errorf("%q was kept", secret)
		}
	}
}
