//go:build !js

package server

import (
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/ircline/irctest"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/logs"
	"github.com/holm-engine/holm/internal/server/cluster"
	"github.com/holm-engine/holm/internal/server/cluster/natstest"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/db/dbtest"
	"github.com/holm-engine/holm/internal/server/db/localpg"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/wire"
)

// A farm starts the nodes of one cluster.
type farm struct {
	t        *testing.T
	base     Config
	nats     *natstest.Server
	postgres *localpg.Server
}

func newFarm(t *testing.T) farm {
	f := farm{t, withIRC(t), natstest.Start(t, "-js", "-sd", t.TempDir()), dbtest.Start(t)}
	f.base.DB, f.base.Stats = f.postgres.URL(), true
	f.base.Packs = slices.Clone(f.base.Packs)
	ring := &f.base.Packs[len(f.base.Packs)-1]
	register := ring.Register
	ring.Register = func(r *game.Registry) {
		register(r)
		r.Request("echo", func(_, _ game.Actor, text string) (string, error) { return text, nil })
		r.Command("confess", func(a game.Actor, text string) error {
			a.Audit(text)
			return nil
		})
	}
	return f
}

func (f farm) config(name string, roles ...string) Config {
	cfg := f.base
	cfg.Backups.Folder = f.t.TempDir()
	cfg.Cluster = Cluster{NATS: cluster.NATSConfig{URL: f.nats.URL}, Node: name, Roles: roles, Log: logs.Config{Level: slog.LevelInfo}}
	return cfg
}

func (f farm) node(name string, roles ...string) running {
	f.t.Helper()
	return serve(f.t, f.config(name, roles...))
}

func (s running) request(method, path, token, body string) (int, http.Header, string) {
	s.t.Helper()
	r, err := http.NewRequestWithContext(s.ctx, method, s.URL()+"/"+path, strings.NewReader(body))
	s.ok(err)
	r.Header.Set("Authorization", "Bearer "+token)
	answer, err := http.DefaultClient.Do(r)
	s.ok(err)
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	s.ok(err)
	return answer.StatusCode, answer.Header, string(text)
}

func (s running) count(d *db.DB, rows string) (n int) {
	s.t.Helper()
	s.ok(d.Read.QueryRowContext(s.ctx, "SELECT count(*) FROM "+rows).Scan(&n))
	return n
}

func TestEachRoleServesItsOwnRoutes(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	g, assets := f.node("g", "gateway"), f.node("a", "assets")
	if status, _, text := g.request("POST", lobby.PathLogin, "", "{}"); status != http.StatusServiceUnavailable || !strings.Contains(text, "login service") {
		t.Errorf("with no login node the lobby answers %d %s", status, text)
	}
	if _, err := staff.New(staff.Config{DB: g.db}).Order(g.ctx, "who", nil); err == nil || !strings.Contains(err.Error(), "--role login") {
		t.Errorf("with no login node an order gives %v", err)
	}
	login, hidden := f.node("l", "login"), f.node("h", "world", "storage", "log")
	catalog := lobby.PathAssets + f.base.Game.CatalogHash
	for route, serving := range map[string][]running{
		"GET readyz": {g, assets, login, hidden}, "GET metrics": {g, assets, login, hidden},
		"GET " + lobby.PathInfo: {g, assets, login}, "POST " + lobby.PathLogin: {g, assets, login},
		"GET ": {g, assets}, "GET " + catalog: {g, assets},
		"GET " + lobby.PathWorld: {g}, "GET admin/": {g}, "POST api/edit": {g}, "GET api/irc": {g},
	} {
		method, path, _ := strings.Cut(route, " ")
		for _, s := range []running{g, assets, login, hidden} {
			status, _, _ := s.request(method, path, "", "{}")
			if want := slices.ContainsFunc(serving, func(r running) bool { return r.Server == s.Server }); want != (status != http.StatusNotFound) {
				t.Errorf("the node %s answers %s with %d", s.NodeName(), route, status)
			}
		}
	}
	if hidden.IRCAddress() != "" || g.IRCAddress() == "" {
		t.Error("the IRC port is not on the gateway alone")
	}
	for path, want := range map[string]string{catalog: "immutable", lobby.PathAssets + "0123": "no-store", "client/old.js": "no-store", "": "no-cache"} {
		if _, header, _ := assets.request("GET", path, "", ""); !strings.Contains(header.Get("Cache-Control"), want) || header.Get("Set-Cookie") != "" {
			t.Errorf("/%s comes with %v, want %s", path, header, want)
		}
	}
	if status, _, _ := g.request("POST", lobby.PathLogin, "", strings.Repeat("x", 1<<20)); status != http.StatusRequestEntityTooLarge {
		t.Errorf("a huge login is answered with %d", status)
	}
	want := fmt.Sprintf("holm_zones %d\n", len(f.base.Game.Maps)+1)
	g.until(want, func() bool {
		_, _, text := hidden.request("GET", "metrics", "", "")
		return strings.Contains(text, want) && strings.Contains(text, `holm_node_ready{node="h",roles="world,storage,log"} 1`)
	})
	f.postgres.Stop()
	if status, _, _ := login.request("GET", "readyz", "", ""); status != http.StatusServiceUnavailable {
		t.Errorf("with no database a login node's readiness is %d", status)
	}
	g.ok(f.postgres.Start(g.ctx))
}

func TestAStopJustAfterPostgresRestartsStillSaves(t *testing.T) {
	t.Parallel()
	cfg, postgres := meadow(t), dbtest.Start(t)
	cfg.DB = postgres.URL()
	s := serve(t, cfg)
	s.bot(s.URL(), "Ada")
	postgres.Stop()
	s.ok(postgres.Start(s.ctx))
	s.stop() // It fails the test if the last save does.
}

func TestTheLogRoleNeedsJetStream(t *testing.T) {
	t.Parallel()
	cfg := meadow(t)
	cfg.DB, cfg.Cluster.NATS.URL = dbtest.Postgres(t), natstest.Start(t).URL
	if _, err := New(t.Context(), cfg); err == nil || !strings.Contains(err.Error(), "with -js") {
		t.Errorf("got %v", err)
	}
}

func TestLoginsActsAndIRCSpanTheNodes(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	l1, l2, keeper := f.node("l1", "login"), f.node("l2", "login"), f.node("keeper", "storage", "log")
	w1, g1, g2 := f.node("w1", "world"), f.node("g1", "gateway"), f.node("g2", "gateway")

	// One node's token and another's ticket work on any gateway, once.
	token := l1.post(lobby.PathRegister, "", lobby.Credentials{Name: "Cyd", Password: "long enough"}).Token
	entry := l2.post(lobby.PathCharacters, token, lobby.NewCharacter{Name: "Cyd"})
	hello := wire.Hello{Version: wire.Version, Ticket: entry.Ticket, Character: entry.Characters[0].ID}
	cyd, resume := g1.enter(hello)
	g2.wantKeptOut(hello, "")
	long := strings.Repeat("x", 1000)
	if _, _, text := g2.request("POST", lobby.PathRequest, token, fmt.Sprintf(`{"character": %d, "name": "echo", "text": %q}`, hello.Character, long)); !strings.Contains(text, long) {
		t.Errorf("a request for a character on another gateway gave %s", text)
	}

	// Whichever login node goes, the other serves.
	l1.stop()
	ada, bob := g1.bot(g1.URL(), "Ada"), g2.bot(g2.URL(), "Bob")
	g1.console("role", staff.Args{"account": "Ada", "role": "admin"})
	g1.typeIn(ada, "", "You are now an admin")
	if told := g1.typeIn(ada, "/who", "3 playing"); !strings.Contains(told, "Bob, in ") {
		t.Errorf("who says %s", told)
	}

	guest, bobOut := irctest.Join(t, g1.IRCAddress(), "guest", "#world"), g2.signIn("Bob")
	guest.Send("NAMES #world")
	guest.Want("Ada Bob Cyd")
	guest.Send("PRIVMSG #world :From outside")
	g1.hears(bob, bot.Line{Speaker: "guest (guest)", Text: "From outside"})
	g1.ok(ada.Say(g1.ctx, "/w Bob Psst"))
	bobOut.Want("PRIVMSG Bob :Psst")
	g1.wantLogged(staff.ChatLog, "psst", "whisper to Bob")

	g1.typeIn(ada, "/mute Bob 1h", "is muted")
	g2.typeIn(bob, "", "You are muted")
	g1.typeIn(ada, "/give Bob coin 7", "now")
	g2.ok(bob.WaitFor(g2.ctx, func() bool { return bob.Count("coin") >= 7 }))
	g1.typeIn(ada, "/kick Bob", "Logged Bob out")
	bobOut.Want("logged you out")
	g2.console("ban", staff.Args{"who": "Cyd", "time": "1h"})
	cyd.wantGoodbye(wire.ReasonDenied, "banned")
	g2.until("the ban to reach the other gateway", func() bool { banned, _ := g2.staff.Verdict(1, ""); return banned != "" })
	g2.wantKeptOut(resume, "banned")

	// The panel of one gateway shows the players of another, and the storage node's backups.
	u := g2.surfer().signIn("Ada")
	u.await("", "<b>1</b>playing")
	u.await("map", ">Ada</text>")
	u.await("logs/chat?search=psst", "Psst")
	_, err := keeper.db.Write.ExecContext(g1.ctx, `INSERT INTO orders (at, act, args) VALUES (0, '', repeat('large ', $1))`, partSize)
	g1.ok(err)
	u.want(u.submit("acts/backup"), http.StatusSeeOther)
	download := u.get(u.find(u.want(u.get("backups"), http.StatusOK, "on keeper"), `href="(backups/\d+)"`))
	files, _ := filepath.Glob(filepath.Join(keeper.cfg.Backups.Folder, "*.db"))
	if len(files) != 1 {
		t.Fatalf("the storage node has %v", files)
	}
	if data, _ := os.ReadFile(files[0]); len(data) < 2*partSize || download.body != string(data) {
		t.Errorf("a backup of %d bytes came as %d", len(data), len(download.body))
	}

	if _, err := g1.staff.Do(g1.ctx, staff.Console(), "drain", staff.Args{"node": "w1"}); err == nil || !strings.Contains(err.Error(), "start one first") {
		t.Errorf("draining the only world node gave %v", err)
	}
	f.node("w2", "world")
	g1.console("drain", staff.Args{"node": "w1"})
	if nodes := g1.console("nodes", nil); !strings.Contains(fmt.Sprint(nodes.Lines), " in 0 zones w2 [world] ") || len(w1.world.Tenures()) > 0 ||
		!strings.Contains(nodes.Text, "roles: assets.") {
		t.Errorf("after the drain the nodes are %+v", nodes)
	}
	if status, _, _ := w1.request("GET", "readyz", "", ""); status != http.StatusServiceUnavailable {
		t.Errorf("a drained node's readiness is %d", status)
	}
	g1.typeIn(ada, "/who", "1 playing")
}

func TestOneOfTwoStorageNodesTakesTheBackups(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	f.base.Backups.Every, f.base.Backups.Keep = time.Second, 9
	w, a, b := f.node("w", "world"), f.node("a", "storage"), f.node("b", "storage")
	a.until("the nodes to meet", func() bool { return len(a.crew.all()) == 3 })
	if b.leads("storage") {
		a, b = b, a
	}
	taken := func(s running) int { return len(s.cfg.Backups.series(s.cfg.DB).Times()) }
	// One may have been under way before they met.
	start, idle := taken(a), taken(b)+1
	a.until("the leader's backups", func() bool { return taken(a) >= start+3 })
	if taken(b) > idle || taken(w) > 0 {
		t.Errorf("the other storage node has %d backups, and the world node %d", taken(b), taken(w))
	}
	a.stop()
	b.until("the other to step in", func() bool { return taken(b) > idle })
}

func TestLogsWaitForTheLogNodeAndForNATS(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	cfg := f.config("n", "login", "gateway", "world")
	cfg.Cluster.Log.Secrets = []string{"open sesame"}
	s := serve(t, cfg)
	ada := s.bot(s.URL(), "Ada")
	s.reaches(ada, ada, "Before")
	s.ok(s.setRole("Ada", "builder"))
	s.until("NATS to take the lines", func() bool { waiting, _ := s.journal.Waiting(); return waiting == 0 })
	if n := s.count(s.db, "logs"); n != 0 {
		t.Fatalf("with no log node %d lines are in the database", n)
	}

	f.nats.Kill()
	const lines = 500
	for i := range lines {
		s.cfg.Log.Warn("meanwhile", "line", i, "words", "open sesame")
	}
	s.ok(s.setRole("Ada", "moderator"))
	s.wantLogged(staff.AuditLog, "moderator", "Ada now has the role moderator")
	f.nats.Restart()
	f.node("log1", "log")
	f.node("log2", "log")

	s.wantLogged(staff.ChatLog, "before", "Ada: Before")
	s.wantLogged(staff.AuditLog, "builder", "Ada now has the role builder")
	s.wantLogged(staff.ServerLog, "log2 joined", "[info] log2: ")
	s.wantLogged(staff.ServerLog, fmt.Sprint("meanwhile line=", lines-1), "[warn] n: ")
	const meanwhile = "logs WHERE text LIKE '%meanwhile%words=***'"
	s.until("every line", func() bool { return s.count(s.db, meanwhile) >= lines })
	if kept, acts := s.count(s.db, meanwhile), s.count(s.db, "logs WHERE log = 'audit'"); kept != lines || acts != 2 {
		t.Errorf("%d lines and %d acts are kept, want %d and 2", kept, acts, lines)
	}

	twice := store.LogLine{Log: "audit", Event: "twice", Text: "late", Outcome: "ended"}
	s.ok(s.journal.Post(s.ctx, twice))
	s.wantLogged(staff.AuditLog, "late", "(ended)")
	twice.Outcome = "begun"
	s.ok(s.journal.Post(s.ctx, twice, store.LogLine{Log: "audit", Event: "last", Text: "last"}))
	s.wantLogged(staff.AuditLog, "last", "last")
	if s.count(s.db, "logs WHERE text = 'late'") != 1 || s.count(s.db, "logs WHERE outcome = 'ended'") != 1 {
		t.Error("a line that came again was kept again, or lost its outcome")
	}
}

func TestAccountsAndLogsInDatabasesOfTheirOwn(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	alone := serve(t, f.base)
	alone.use(alone.staffBot("Ada", "admin"), "berry_bush")
	ctx, save := alone.ctx, f.base.DB
	people, err := f.postgres.NewSave(ctx)
	alone.ok(err)
	lines, err := f.postgres.NewSave(ctx)
	alone.ok(err)
	wantError := func(err error, words string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
	wantError(db.Move(ctx, save, db.Login, people), "another server is using it")
	alone.stop()
	wantError(db.Move(ctx, save, "logins", people), "give login or log")
	wantError(db.Move(ctx, save, db.Login, save), "it is in use")
	alone.ok(db.Move(ctx, save, db.Login, people), db.Move(ctx, save, db.Login, people+"&connect_timeout=9"))
	wantError(db.Move(ctx, save, db.Log, people), "it is in use")
	alone.ok(db.Move(ctx, save, db.Log, lines))
	_, err = db.Open(ctx, people)
	wantError(err, "only the login tables")

	hall, w, g := f.node("hall", "login", "log"), f.node("w", "world"), f.node("g", "gateway")
	ada, bob := g.bot(g.URL(), "Ada"), g.bot(g.URL(), "Bob")
	if ada.Count("berries") == 0 {
		t.Error("Ada has lost her berries")
	}
	g.ok(bob.Say(ctx, "Rude words"), bob.Say(ctx, "/confess it was me"))
	g.wantLogged(staff.ChatLog, "rude", "Bob: Rude words")
	g.wantLogged(staff.AuditLog, "was me", "Bob: it was me")
	g.wantLogged(staff.AuditLog, "role ada", "role Ada admin")
	g.typeIn(ada, "/report Bob rude", "Thank you")
	g.typeIn(ada, "/admin reports 1", "Bob: Rude words")
	if file := string(g.console("export", staff.Args{"account": "Bob"}).File); !strings.Contains(file, "Rude words") {
		t.Errorf("the export is %s", file)
	}
	g.console("mute", staff.Args{"who": "Bob", "time": "1h"})
	g.until("Bob's scripts to be muted", func() bool { curbs := w.staff.Curbs(); return curbs != nil && len(curbs.Muted) == 1 })
	g.console("delete", staff.Args{"account": "Bob", "again": "Bob"})
	g.until("Bob to retire", func() bool {
		g.ok(g.db.Login().CatchUp(ctx, "TRUE"))
		return g.count(g.db.Login(), "retired") == 1 && g.count(g.db, "logs") == 0
	})
	for rows, d := range map[string]*db.DB{
		"accounts": g.db, "characters": g.db, "cluster_homes WHERE url LIKE '%holm:%'": g.db, "logs WHERE text = 'Rude words'": g.db.Logs(), "logs": g.db.Login(),
	} {
		if n := g.count(d, rows); n != 0 {
			t.Errorf("there are %d rows of %s", n, rows)
		}
	}
	g.stop()
	w.stop()
	hall.stop()

	// A backup is a whole world again.
	whole := f.base
	whole.DB = filepath.Join(t.TempDir(), "whole.db")
	g.ok(db.Backup(ctx, save, whole.DB))
	for _, save := range []string{save, whole.DB} {
		d, err := db.Inspect(ctx, save)
		g.ok(err)
		report, err := store.New(d).Audit(ctx)
		if g.ok(err, d.Close()); report.FaultCount > 0 || report.Characters != 1 {
			t.Errorf("the audit of %s is %+v", db.Name(save), report)
		}
	}
	for _, cfg := range []Config{whole, f.base} {
		s := serve(t, cfg)
		if s.bot(s.URL(), "Ada").Count("berries") == 0 || s.account("Dot")().Character != 3 {
			t.Errorf("%s has lost Ada's berries, or its count of characters", db.Name(cfg.DB))
		}
		s.stop()
	}
}
