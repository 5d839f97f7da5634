//go:build !js

package staff

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/db/dbtest"
)

// A desk is a stopped game with an account and a character for each role, named after it.
type desk struct {
	*Service
	t   *testing.T
	now time.Time
	ids map[Role]int64
}

func newDesk(t *testing.T) *desk {
	d := &desk{t: t, now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), ids: map[Role]int64{}}
	save, err := db.Open(t.Context(), dbtest.Save(t))
	d.ok(err)
	t.Cleanup(func() { d.ok(save.Close()) })
	d.Service = New(Config{DB: save, KeepLogs: 24 * time.Hour, Now: func() time.Time { return d.now }})
	for _, role := range Roles() {
		d.ids[role] = d.add(string(role), string(role), role)
	}
	return d
}

func (d *desk) ok(errs ...error) {
	d.t.Helper()
	if err := errors.Join(errs...); err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) add(account, character string, role Role) (id int64) {
	d.ok(d.db.Write.QueryRow(`INSERT INTO accounts (name, name_key, password, role, created) VALUES ($1, $2, '', $3, $4) RETURNING id`,
		account, names.Key(account), string(role), d.now.Unix()).Scan(&id))
	_, err := d.db.Write.Exec(`INSERT INTO characters (account, name, name_key, look, created) VALUES ($1, $2, $3, '', 0)`, id, character, names.Key(character))
	d.ok(err)
	return id
}

// want types a line as the character of a role, and checks the answer.
func (d *desk) want(role Role, line, want string) {
	d.t.Helper()
	result, err := d.doTyped(d.t.Context(), chat.Line{Speaker: chat.Speaker{ID: uint64(d.ids[role])}, Text: line})
	if got := fmt.Sprint(result.Text, result.Lines, err); !strings.Contains(got, want) {
		d.t.Errorf("a %s typed %q and got %q, want %q", role, line, got, want)
	}
}

func (d *desk) count(log Log, words string) int {
	lines, err := d.Search(d.t.Context(), Query{Log: log, Words: words})
	d.ok(err)
	return len(lines)
}

func TestEveryActRefusesEveryLesserRole(t *testing.T) {
	d := newDesk(t)
	least := map[Role]string{
		Player: "report", Builder: "teleport reload",
		Moderator: "who whois announce kick mute unmute ban unban bans reports resolve chat trades invite",
	}
	for _, act := range Acts() {
		// An act that is not listed above must be for admins alone.
		floor := Admin
		for role, acts := range least {
			if strings.Contains(" "+acts+" ", " "+act.Name+" ") {
				floor = role
			}
		}
		if _, err := d.Do(t.Context(), Caller{}, act.Name, nil); !errors.Is(err, ErrForbidden) {
			t.Errorf("%s with no account gave %v", act.Name, err)
		}
		reached := false
		for _, role := range Roles() {
			reached = reached || role == floor
			// An argument that no act takes stops it just after the check of the role.
			_, err := d.Do(t.Context(), Caller{Account: d.ids[role], Via: "panel"}, act.Name, Args{"stray": "x"})
			if err == nil || errors.Is(err, ErrForbidden) == reached {
				t.Errorf("%s by a %s gave %v", act.Name, role, err)
			}
			lines, err := d.Search(t.Context(), Query{Log: AuditLog})
			if d.ok(err); role != Player && (lines[0].Name != string(role) || lines[0].Text != act.Name) {
				t.Errorf("%s by a %s was audited as %v", act.Name, role, lines[0])
			}
		}
	}
	for _, name := range chat.ShortActs() {
		if _, ok := Find(name); !ok {
			t.Errorf("/%s is no act", name)
		}
	}
}

func TestRanksAndBadArguments(t *testing.T) {
	d := newDesk(t)
	d.add("peer", "Peer", Moderator)
	d.add("troll", "alice", Player)
	d.add("alice", "192.0.2.1", Player)
	for _, c := range []struct {
		role       Role
		line, want string
	}{
		{Moderator, "ban admin 1h", "admin is an admin"}, {Moderator, "kick Peer", "peer is a moderator"},
		{Moderator, "mute moderator 1h", "your own account"}, {Builder, "teleport player x", "only their own"},
		{Moderator, "ban player", "needs TIME"}, {Moderator, "ban player 0", "not a time"}, {Moderator, "ban player -1h", "not a time"},
		{Moderator, "ban player 99999999999d", "not a time"}, {Moderator, "ban player 4000w", "not a time"},
		{Moderator, "ban 0.0.0.0/0 1h", "too wide"}, {Moderator, "ban ::ffff:0.0.0.0/96 1h", "too wide"},
		{Moderator, "ban nobody 1h", "no character or account"}, {Moderator, "unban player", "is not banned"},
		{Moderator, "whois two words", "too many words"}, {Moderator, "resolve 9", "no open report"}, {Moderator, "reports x", "whole number"},
		{Moderator, "announce hello", "not running"}, {Moderator, "announce " + strings.Repeat("é", 201), "may have 200"},
		{Admin, "role alice king", "there is no role"}, {Admin, "delete alice troll", "names differ"}, {Admin, "delete admin admin", "only admin"},
		{Admin, "role alice builder", "alice now has"}, {Admin, "whois alice", "troll is a player"}, {Admin, "whois @alice", "alice is a builder"},
		{Admin, "mute 192.0.2.1 1h", "The account alice"}, {Admin, "mute 192.0.2.1/32 1h", "192.0.2.1/32 is muted"},
		{Admin, "export alice", "cannot carry a file"},
		{Admin, "ban Moderator forever", "for good"}, {Moderator, "unban moderator", "this account is banned"},
	} {
		d.want(c.role, c.line, c.want)
	}
	for range maxOpenReports {
		d.want(Player, "report alice rude", "Thank you")
	}
	d.want(Player, "report alice rude", "wait until one has been read")
}

func TestOpenReportsAreLimitedAndEndOfOldAge(t *testing.T) {
	d := newDesk(t)
	d.want(Player, "report builder rude", "Thank you")
	for open := 1; open < maxAllOpen; open *= 2 {
		_, err := d.db.Write.Exec(`INSERT INTO reports (at, reporter, reporter_name, accused, reason) SELECT at, reporter, reporter_name, accused, reason FROM reports`)
		d.ok(err)
	}
	d.want(Builder, "report player rude", "too many reports")
	d.now = d.now.Add(keepAudit + time.Hour)
	d.ok(d.prune(t.Context()))
	d.want(Builder, "report player rude", "Thank you")
}

func TestWhomAnAddressBanFallsOn(t *testing.T) {
	d := newDesk(t)
	d.want(Admin, "ban 192.0.2.77/24 2h", "192.0.2.0/24 is banned until 2030-01-01 02:00 UTC")
	d.want(Admin, "ban [2001:db8::1]:80 1d", "2001:db8::/64")
	check := func(role Role, remote string, want bool) {
		t.Helper()
		if banned, muted := d.Verdict(d.ids[role], remote); (banned != "") != want || muted != "" {
			t.Errorf("a %s at %s is told %q and %q", role, remote, banned, muted)
		}
	}
	for remote, want := range map[string]bool{
		"192.0.2.1:5": true, "[::ffff:192.0.2.1]:5": true, "192.0.3.1:5": false, "[2001:db8::ffff%eth0]:5": true, "[2001:db8:0:1::1]:5": false, "": false,
	} {
		check(Player, remote, want)
		check("", remote, want)
		check(Moderator, remote, false)
	}
	d.now = d.now.Add(2 * time.Hour)
	check(Player, "192.0.2.1:5", false)
	d.want(Admin, "bans", "1 in force")
}

func TestWhatIsOldIsPruned(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	say := func(text string) {
		d.Tap(chat.Event{Line: &chat.Line{Scope: chat.World, Speaker: chat.Speaker{ID: uint64(d.ids[Builder]), Name: "builder"}, Text: text}})
	}
	for range 2*pruneBatch + 1 {
		say("old")
	}
	d.want(Player, "report builder spam", "Thank you")
	guest, active := d.add("guest#a", "Idle", Player), d.add("guest#b", "Active", Player)
	_, err := d.db.Write.Exec(`UPDATE accounts SET guest = TRUE WHERE id >= $1`, guest)
	d.now = d.now.Add(guestLife + time.Hour)
	say("new")
	d.Sight(active, "192.0.2.1:5")
	d.ok(err, d.Flush(ctx), d.prune(ctx), d.tidyAccounts(ctx))
	if old, fresh, audited := d.count(ChatLog, "old"), d.count(ChatLog, "new"), d.count(AuditLog, "spam"); old != 0 || fresh != 1 || audited != 1 {
		t.Errorf("%d old lines, %d new and %d of audit are left", old, fresh, audited)
	}
	d.want(Admin, "reports 1", "30 lines of chat")
	d.want(Admin, "whois Idle", "no character or account")
	d.want(Admin, "whois Active", "from 192.0.2.1")
}

func TestTheManualListsEveryAct(t *testing.T) {
	page, err := os.ReadFile("../../../docs/moderation.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, act := range Acts() {
		mark := " *"
		if slices.Contains(chat.ShortActs(), act.Name) {
			mark = ""
		}
		if row := fmt.Sprintf("| `%s`%s | %s |", act.Usage(), mark, act.Least); !strings.Contains(string(page), row) {
			t.Errorf("docs/moderation.md lacks %s", row)
		}
	}
}
