//go:build !js

package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/ircline/irctest"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/server/db"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/server/store"
	"github.com/holm-engine/holm/internal/wire"
	"github.com/holm-engine/holm/rules/gods"
	"github.com/holm-engine/holm/rules/trade"
)

func (s running) setRole(account, role string) error {
	_, err := s.staff.Do(s.ctx, staff.Console(), "role", staff.Args{"account": account, "role": role})
	return err
}

// console does an act as holm admin does, through a connection of its own to the save.
func (s running) console(name string, args staff.Args) staff.Result {
	s.t.Helper()
	d, err := db.Visit(s.ctx, s.cfg.DB)
	s.ok(err)
	result, err := staff.New(staff.Config{DB: d}).Order(s.ctx, name, args)
	s.ok(err, d.Close())
	return result
}

func (s running) staffBot(name, role string) *bot.Bot {
	s.t.Helper()
	b := s.bot(s.URL(), name)
	s.ok(s.setRole(name, role))
	return b
}

// typeIn has a bot say a line, as fast as the server lets it, and returns all that it is told up to a sentence.
func (s running) typeIn(b *bot.Bot, line, want string) string {
	s.t.Helper()
	const hasty = "too fast"
	for {
		if line != "" {
			s.ok(b.Say(s.ctx, line))
		}
		var told string
		if err := b.WaitFor(s.ctx, func() bool {
			told += strings.Join(append(b.Told(), ""), "\n")
			return strings.Contains(told, want) || strings.Contains(told, hasty)
		}); err != nil {
			s.t.Fatalf("after %q nothing said %q (%v):\n%s", line, want, err, told)
		} else if strings.Contains(told, want) {
			return told
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func (s running) wantLogged(log staff.Log, words, want string) {
	s.t.Helper()
	s.until(fmt.Sprintf("%q in the %s log", want, log), func() bool {
		lines, err := s.staff.Search(s.ctx, staff.Query{Log: log, Words: words})
		return err == nil && strings.Contains(fmt.Sprint(lines), want)
	})
}

func (s running) client() *remote.Server {
	server, err := remote.NewServer(s.URL(), remote.Config{})
	s.ok(err)
	s.t.Cleanup(server.CloseIdle)
	return server
}

func (s running) wantRefusal(code string) func(lobby.Entry, error) {
	return func(_ lobby.Entry, err error) {
		s.t.Helper()
		if failure, ok := errors.AsType[*lobby.Failure](err); !ok || failure.Code != code {
			s.t.Fatalf("the lobby answered %v, want %s", err, code)
		}
	}
}

func (s running) enter(hello wire.Hello) (*rawSocket, wire.Hello) {
	s.t.Helper()
	c := s.dial()
	c.send(hello)
	resume := wire.Hello{Version: wire.Version, Resume: await[wire.Welcome](c).Resume}
	await[wire.Enter](c)
	return c, resume
}

func (s running) wantKeptOut(hello wire.Hello, why string) {
	s.t.Helper()
	c := s.dial()
	c.send(hello)
	c.wantGoodbye(wire.ReasonDenied, why)
}

func staffed(t *testing.T) Config {
	cfg := meadow(t)
	cfg.Files, cfg.Speed, cfg.IRC.Listen = games.Meadow(), 4, "127.0.0.1:0"
	return cfg
}

func TestEveryActRefusesEveryLesserRoleInChat(t *testing.T) {
	t.Parallel()
	cfg := staffed(t)
	cfg.Speed = 10
	s := serve(t, cfg)
	ada := s.bot(s.URL(), "Ada")
	for _, role := range staff.Roles() {
		s.ok(s.setRole("Ada", string(role)))
		help := s.typeIn(ada, "/admin", "That is what you may do")
		for _, act := range staff.Acts() {
			may := role.AtLeast(act.Least)
			if listed := strings.Contains(help, "/"+act.Usage()+"\n") || strings.Contains(help, "/admin "+act.Usage()+"\n"); listed != may {
				t.Errorf("a %s's help lists %s: %v", role, act.Name, listed)
			}
			if !may {
				s.typeIn(ada, "/admin "+act.Name+" "+act.Example, "Not allowed: "+act.Name+" is for a")
			}
		}
	}
}

func TestBansAndKicks(t *testing.T) {
	t.Parallel()
	cfg := staffed(t)
	s := serve(t, cfg)
	mod, hello := s.staffBot("Mod", "moderator"), s.account("Bo Two")
	c, resume := s.enter(hello())
	s.typeIn(mod, `/kick “bo two” go and rest`, "Logged Bo Two out.")
	c.wantGoodbye(wire.ReasonDenied, "Reason: go and rest")
	s.wantKeptOut(resume, "log in again")

	c, resume = s.enter(hello())
	ticket := hello()
	s.typeIn(mod, `/ban "Bo Two" 7d <b>spam</b>`, "The account Bo Two is banned until")
	c.wantGoodbye(wire.ReasonDenied, "Reason: <b>spam</b>")
	s.wantKeptOut(resume, "You are banned")
	s.wantKeptOut(ticket, "You are banned")
	s.wantLogged(staff.AuditLog, "mod BAN", `[chat] Mod: ban "Bo Two" 7d <b>spam</b> (The account Bo Two is banned`)

	mod.Close()
	s.stop()
	s = serve(t, cfg)
	s.wantRefusal("banned")(s.client().Login(s.ctx, "Bo Two", "long enough"))
	s.console("unban", staff.Args{"who": "@bo two"})
	entry, err := s.client().Login(s.ctx, "Bo Two", "long enough")
	s.ok(err)
	c, _ = s.enter(wire.Hello{Version: wire.Version, Ticket: entry.Ticket, Character: entry.Characters[0].ID})

	mod = s.bot(s.URL(), "Mod")
	irc := irctest.Dial(t, s.IRCAddress(), "NICK visitor", "USER u 0 * :u", "JOIN #world")
	irc.Want(" 366 ")
	s.typeIn(mod, "/mute 127.0.0.1 1h", "127.0.0.1/32 is muted")
	irc.Send("PRIVMSG #world :hello")
	irc.Want("Your address is muted")
	s.typeIn(mod, "/ban 127.0.0.0/24 forever", "127.0.0.0/24 is banned for good")
	irc.Want("Your address is banned")
	irctest.Dial(t, s.IRCAddress(), "NICK another", "USER u 0 * :u").Want("Your address is banned")
	c.wantGoodbye(wire.ReasonDenied, "Your address is banned")
	s.wantRefusal("banned")(s.client().Register(s.ctx, "Newcomer", "long enough"))
	s.typeIn(mod, "/who", "1 playing.")
}

func TestMutesReportsAndLogs(t *testing.T) {
	t.Parallel()
	s := serve(t, staffed(t))
	mod, ada, bo := s.staffBot("Mod", "moderator"), s.bot(s.URL(), "Ada"), s.bot(s.URL(), "Bo")
	s.ok(bo.Say(s.ctx, "Ärger 100%"), ada.Shout(s.ctx, "please stop"), bo.Say(s.ctx, "/w Mod a secret"), bo.Say(s.ctx, "/w Ada never"))
	s.wantLogged(staff.ChatLog, "bo äRGER", "Bo: Ärger 100%")
	s.wantLogged(staff.ChatLog, "never", "[whisper to Ada] Bo: never")
	s.wantLogged(staff.ChatLog, "secret", "a secret")
	s.typeIn(mod, "/admin chat %", "1 found.")

	s.typeIn(ada, "/report Bo he will not stop", "Thank you")
	s.typeIn(mod, "", "Ada has reported Bo")
	told := s.typeIn(mod, "/admin reports 1", "3 lines of chat came with it")
	if !strings.Contains(told, "Ärger") || !strings.Contains(told, "please stop") || !strings.Contains(told, "never") || strings.Contains(told, "secret") {
		t.Errorf("the report has:\n%s", told)
	}
	s.typeIn(mod, "/admin resolve 1 muted him", "Report 1 is closed.")

	s.typeIn(mod, "/mute Bo 1h enough", "is muted until")
	s.typeIn(bo, "", "You are muted")
	for again := range 2 {
		for _, line := range []string{"hello", "/w Ada hello", "/p hello", "/guild notice hello"} {
			s.typeIn(bo, line, "Reason: enough")
		}
		if bo.Close(); again == 0 {
			bo = s.bot(s.URL(), "Bo")
		}
	}
	bo = s.bot(s.URL(), "Bo")
	s.typeIn(mod, "/mute Bo 1s", "is muted until")
	s.typeIn(bo, "", "You can talk again.")
	s.ok(bo.Say(s.ctx, "sorry"))
	s.wantLogged(staff.ChatLog, "", "Bo: sorry")
	if slices.ContainsFunc(ada.Heard(), func(l bot.Line) bool { return l.Text == "hello" }) {
		t.Error("a muted player was heard")
	}
}

func TestActsOnTheWorld(t *testing.T) {
	t.Parallel()
	cfg := staffed(t)
	s := serve(t, cfg)
	ada, bo := s.staffBot("Ada", "admin"), s.bot(s.URL(), "Bo")
	coins, home := bo.Count("coin"), bo.Position()
	s.typeIn(ada, "/give bo coim", `did you mean "coin"?`)
	s.typeIn(ada, "/give bo coin 40", "Bo gets 40")
	s.ok(bo.WaitFor(s.ctx, func() bool { return bo.Count("coin") == coins+40 }))

	s.typeIn(ada, fmt.Sprintf("/teleport Ada %s:%d,%d", cfg.Game.Start.Zone, home.X+1, home.Y+1), "moved you")
	s.typeIn(ada, "/teleport Bo Ada", "Bo goes to Ada.")
	s.ok(bo.WaitFor(s.ctx, func() bool { return bo.Position() == bot.Cell{X: home.X + 1, Y: home.Y + 1} }))

	s.console("announce", staff.Args{"text": "The fair is open"})
	s.hears(bo, bot.Line{Speaker: "(announcement)", Text: "The fair is open"})
	s.typeIn(ada, "/admin reload", "Reloaded.")
	if s.world.Game() == cfg.Game {
		t.Error("the content is the same after a reload")
	}
	_, err := os.Stat(strings.TrimPrefix(s.console("backup", nil).Text, "Wrote and checked "))
	s.ok(err)
	s.typeIn(ada, "/admin role Ada player", "the only admin")

	// A gift to a stopped game waits, and comes once.
	bo.Close()
	ada.Close()
	s.stop()
	d, err := db.Visit(t.Context(), cfg.DB)
	s.ok(err)
	stopped := staff.New(staff.Config{DB: d, Game: s.gameInForce})
	_, err = stopped.Do(t.Context(), staff.Console(), "give", staff.Args{"character": "Bo", "item": "coin", "count": "2"})
	s.ok(err, store.New(d).Balance(t.Context()), d.Close())
	for range 2 {
		s = serve(t, cfg)
		bo = s.bot(s.URL(), "Bo")
		s.ok(bo.WaitFor(s.ctx, func() bool { return bo.Count("coin") == coins+42 }), store.New(s.db).Balance(s.ctx))
		bo.Close()
		s.stop()
	}
}

func TestPasswordsAndCodes(t *testing.T) {
	t.Parallel()
	cfg, log := staffed(t), &logBook{}
	cfg.People, cfg.Log = People{Registration: lobby.ByInvitation, Guests: true}, log.logger()
	s := serve(t, cfg)
	client, ctx := s.client(), s.ctx

	link, err := s.SetupLink(ctx)
	_, setup, _ := strings.Cut(link, "/admin/setup?code=")
	boss := lobby.Credentials{Name: "boss", Password: "first password"}
	_, wrong := s.accounts.SetUp(ctx, "127.0.0.1:1", "", boss)
	s.wantRefusal("bad_code")(lobby.Entry{}, wrong)
	id, failure := s.accounts.SetUp(ctx, "127.0.0.1:1", setup, boss)
	s.ok(err, failure)
	_, used := s.accounts.SetUp(ctx, "127.0.0.1:1", setup, lobby.Credentials{Name: "thief", Password: "long enough"})
	s.wantRefusal("bad_code")(lobby.Entry{}, used)
	a, err := s.staff.Standing(ctx, id)
	if link, _ = s.SetupLink(ctx); err != nil || a.Role != staff.Admin || link != "" {
		t.Fatalf("the first admin is %+v (%v), and the next link %q", a, err, link)
	}

	guest, err := client.Guest(ctx)
	s.ok(err)
	_, err = client.NewCharacter(ctx, guest.Token, "Wren", "")
	s.ok(err)
	guest, err = client.Login(ctx, guest.Key.Name, guest.Key.Password)
	s.ok(err)
	wren := lobby.Credentials{Name: "wren", Password: "second password"}
	s.wantRefusal("bad_code")(client.Join(ctx, "", wren))
	s.wantRefusal("bad_code")(client.Join(ctx, guest.Token, wren))
	wren.Invitation = s.console("invite", nil).Code
	s.wantRefusal("bad_code")(client.ResetPassword(ctx, wren.Invitation, "long enough"))
	s.wantRefusal("name_taken")(client.Join(ctx, guest.Token, lobby.Credentials{Name: "BOSS", Password: "long enough", Invitation: wren.Invitation}))
	entry, err := client.Join(ctx, guest.Token, wren)
	if s.ok(err); !guest.Guest || entry.Guest || len(entry.Characters) != 1 {
		t.Fatalf("the guest %+v became %+v", guest, entry)
	}
	s.wantRefusal("bad_code")(client.Join(ctx, "", lobby.Credentials{Name: "other", Password: "long enough", Invitation: wren.Invitation}))

	c, resume := s.enter(wire.Hello{Version: wire.Version, Ticket: entry.Ticket, Character: entry.Characters[0].ID})
	spare, err := client.Ticket(ctx, entry.Token)
	s.ok(err)
	s.wantRefusal("wrong_password")(client.ChangePassword(ctx, entry.Token, "a guess", "third password"))
	_, err = client.ChangePassword(ctx, entry.Token, wren.Password, "third password")
	s.ok(err)
	c.wantGoodbye(wire.ReasonDenied, "password has changed")
	s.wantKeptOut(resume, "log in again")
	s.wantKeptOut(wire.Hello{Version: wire.Version, Ticket: spare.Ticket, Character: entry.Characters[0].ID}, "log in again")
	s.wantRefusal("bad_token")(client.Ticket(ctx, entry.Token))

	reset := s.console("reset-code", staff.Args{"account": "Wren"}).Code
	s.wantRefusal("bad_password")(client.ResetPassword(ctx, reset, "short"))
	_, err = client.ResetPassword(ctx, strings.ToLower(reset), "fourth password")
	s.ok(err)
	s.wantRefusal("bad_code")(client.ResetPassword(ctx, reset, "fifth password"))
	s.wantRefusal("wrong_password")(client.Login(ctx, "wren", "third password"))
	entry, err = client.Login(ctx, "wren", "fourth password")
	for range 4 {
		s.ok(err)
		entry, err = client.ChangePassword(ctx, entry.Token, "fourth password", "fourth password")
	}
	s.ok(err)
	s.wantRefusal("rate_limited")(client.ChangePassword(ctx, entry.Token, "fourth password", "fifth password"))

	audit := strings.Join(s.console("audit", nil).Lines, "\n")
	for _, deed := range []string{"become the first admin", "invite", "of a guest's", "change their password", "reset-code Wren", "with a code"} {
		if !strings.Contains(audit, deed) {
			t.Errorf("the audit log lacks %q:\n%s", deed, audit)
		}
	}
	for _, secret := range []string{setup, wren.Invitation, reset, "first password", "third password", "fourth password"} {
		if strings.Contains(audit, secret) || log.has(secret) {
			t.Errorf("the secret %q is in a log", secret)
		}
	}
}

func TestClosedRegistration(t *testing.T) {
	t.Parallel()
	cfg := meadow(t)
	cfg.People.Registration = lobby.Closed
	s := serve(t, cfg)
	s.wantRefusal("closed")(s.client().Join(s.ctx, "", lobby.Credentials{Name: "ada", Password: "long enough", Invitation: s.console("invite", nil).Code}))
	s.wantRefusal("closed")(s.client().Guest(s.ctx))
}

func TestExportAndDeletion(t *testing.T) {
	t.Parallel()
	cfg := staffed(t)
	s := serve(t, cfg)
	for _, name := range []string{"Ada", "Bo"} {
		b := s.bot(s.URL(), name)
		s.console("give", staff.Args{"character": name, "item": "coin", "count": "777"})
		s.ok(b.WaitFor(s.ctx, func() bool { return b.Count("coin") >= 777 }), b.Say(s.ctx, `</script>"`+name))
		s.wantLogged(staff.ChatLog, name, "script")
	}
	client := s.client()
	entry, err := client.Login(s.ctx, "Ada", "long enough")
	s.ok(err)
	data, err := client.ExportAccount(s.ctx, entry.Token)
	var export struct{ Chat []struct{ Text string } }
	s.ok(err, json.Unmarshal(data, &export))
	if text := string(data); len(export.Chat) != 1 || export.Chat[0].Text != `</script>"Ada` || !strings.Contains(text, `"coin"`) || strings.Contains(text, "argon2") {
		t.Errorf("the export is %s", data)
	}

	// Ada is playing. Bo is deleted while the game is stopped.
	s.wantRefusal("wrong_password")(lobby.Entry{}, client.DeleteAccount(s.ctx, entry.Token, "a guess"))
	irc := s.signIn("Ada")
	s.ok(client.DeleteAccount(s.ctx, entry.Token, "long enough"))
	irc.Want("This account has been deleted.")
	retired := func(want int) {
		s.until("the characters to end", func() bool {
			ids, _ := db.Rows(s.ctx, s.db.Read, db.Column[int64], `SELECT id FROM retired WHERE id NOT IN (SELECT id FROM entities)`)
			return len(ids) == want
		})
	}
	retired(1)
	s.wantRefusal("wrong_password")(client.Login(s.ctx, "Ada", "long enough"))
	s.stop()
	d, err := db.Visit(t.Context(), cfg.DB)
	s.ok(err)
	_, err = staff.New(staff.Config{DB: d}).Do(t.Context(), staff.Console(), "delete", staff.Args{"account": "bo", "again": "bo"})
	s.ok(err, d.Close())
	s = serve(t, cfg)
	retired(2)
	s.ok(store.New(s.db).Balance(s.ctx))
	if left := s.console("chat", nil).Lines; len(left) > 0 {
		t.Errorf("the chat log still has %q", left)
	}
	entry, err = s.client().Register(s.ctx, "Ada", "long enough")
	s.ok(err)
	s.wantRefusal("name_taken")(s.client().NewCharacter(s.ctx, entry.Token, "Ada", ""))
}

// control waits until a panel has a widget.
func (s running) control(b *bot.Bot, name, label string) (control bot.Widget) {
	s.t.Helper()
	s.ok(b.WaitFor(s.ctx, func() (found bool) {
		panel, _ := b.Panel(name)
		control, found = panel.Control(label)
		return found
	}))
	return control
}

// press presses a panel's widgets in turn, each once it is there.
func (s running) press(b *bot.Bot, name string, labels ...string) {
	s.t.Helper()
	for _, label := range labels {
		s.ok(b.Press(s.ctx, s.control(b, name, label)))
	}
}

func TestMarketsAndMailAreInTheTradeLog(t *testing.T) {
	t.Parallel()
	g, err := content.Load(fstest.MapFS{
		"holm.toml":       {Data: []byte("packs = ['markets', 'mail']")},
		"defs/all.toml":   {Data: []byte("[tile.grass]\n[object.exchange]\naction = 'Trade'\nmarket = 'book'\n[item.plank]\nstack = 9\n[item.salt]\nstack = 9")},
		"maps/field.toml": {Data: []byte("[legend]\n',' = 'grass'\nx = 'exchange'\n[places]\nstart = [0, 0]\n[[layer]]\nrows = ',,,'\n[[layer]]\nname = 'things'\nrows = ' x'")},
	})
	if err != nil {
		t.Fatal(err)
	}
	cfg := meadow(t)
	cfg.Game = g
	s := serve(t, cfg)
	ada, bo := s.bot(s.URL(), "Ada"), s.bot(s.URL(), "Bo")
	s.console("give", staff.Args{"character": "Ada", "item": "plank"})
	s.console("give", staff.Args{"character": "Bo", "item": "salt", "count": "3"})
	for _, b := range []*bot.Bot{ada, bo} {
		s.ok(b.WaitFor(s.ctx, func() bool { return len(b.Items()) > 0 }))
		s.use(b, "exchange")
	}
	s.press(ada, "markets", "Sell…", "Choose Plank", "Choose Salt")
	s.ok(ada.Type(s.ctx, s.control(ada, "markets", "Price of one"), "3"))
	s.press(ada, "markets", "Confirm")
	s.press(bo, "markets", "Buy 1")
	s.wantLogged(staff.TradeLog, "ada", "Bo: gave 3 × Salt to Ada for Plank, at a market")

	s.console("give", staff.Args{"character": "Ada", "item": "salt", "count": "2"})
	s.ok(ada.WaitFor(s.ctx, func() bool { return ada.Count("salt") > 0 }))
	s.ok(ada.Say(s.ctx, "/mail"))
	s.press(ada, "mail.inbox", "Write a letter")
	s.ok(ada.Type(s.ctx, s.control(ada, "mail.write", "Name, then OK"), "Bo"))
	s.press(ada, "mail.write", "Salt", "Send")
	s.ok(bo.Say(s.ctx, "/mail"))
	s.press(bo, "mail.inbox", "From Ada, with items (new)", "Take items")
	s.wantLogged(staff.TradeLog, "mail", "Bo: got by mail from Ada: 2 × Salt (#")

	// Bo wrote both lines, and they are Ada's too.
	accounts, err := s.staff.Accounts(s.ctx, "Ada", math.MaxInt64)
	s.ok(err)
	if lines, err := s.staff.Search(s.ctx, staff.Query{Log: staff.TradeLog, Account: accounts[0].ID}); len(lines) != 2 {
		t.Errorf("Ada's trades are %v, %v", lines, err)
	}
}

func TestPacksWriteToTheLogs(t *testing.T) {
	t.Parallel()
	cfg := staffed(t)
	cfg.Packs = slices.Clone(cfg.Packs)
	pack := &cfg.Packs[slices.IndexFunc(cfg.Packs, func(p game.Pack) bool { return p.Name == "trade" })]
	pack.Register = func(r *game.Registry) {
		trade.From(r)
		gods.From(r)
		r.Command("undone", func(a game.Actor, _ string) error {
			a.Audit("never happened")
			return game.Refuse("No.")
		})
	}
	s := serve(t, cfg)
	ada, bo := s.bot(s.URL(), "Ada"), s.bot(s.URL(), "Bo")
	s.typeIn(ada, "/god make coin 3", "Only an admin")
	s.ok(s.setRole("Ada", "admin"))
	s.typeIn(ada, "/undone", "No.")
	s.ok(ada.Say(s.ctx, "/god make coin 3"))
	s.wantLogged(staff.AuditLog, "ada", "make coin 3")
	if lines := s.console("audit", staff.Args{"search": "ada happened"}).Lines; len(lines) != 1 {
		t.Errorf("only the search itself should be found, but there is %q", lines)
	}

	s.ok(ada.Say(s.ctx, "/trade Bo"))
	s.press(bo, "trade.request", "Trade")
	s.press(ada, "trade", "Offer Coin")
	s.ok(ada.WaitFor(s.ctx, func() bool { panel, _ := ada.Panel("trade"); _, ok := panel.Control("Take back Coin"); return ok }))
	s.press(ada, "trade", "Accept")
	s.ok(bo.WaitFor(s.ctx, func() bool { panel, _ := bo.Panel("trade"); return strings.Contains(fmt.Sprint(panel), "(accepted)") }))
	s.press(bo, "trade", "Accept")
	s.wantLogged(staff.TradeLog, "bo gave nothing to ada", "× Coin (#")
}

func TestDeletionTakesABodyThatStayed(t *testing.T) {
	t.Parallel()
	cfg, log := meadow(t), &logBook{}
	frontier, err := content.Load(games.Frontier())
	running{t: t}.ok(err)
	cfg.Game, cfg.Log = frontier, log.logger()
	s := serve(t, cfg)
	s.bot(s.URL(), "Ada").Close()
	s.until("her to leave", func() bool { return len(s.world.Players()) == 0 })
	s.console("delete", staff.Args{"account": "Ada", "again": "ada"})
	s.until("her body to go", func() bool {
		found, err := store.New(s.db).FindCharacter(s.ctx, 1)
		return err == nil && found.Retired && !s.world.Seated(1)
	})
	if s.ok(store.New(s.db).Balance(s.ctx)); log.has("a handler failed") {
		t.Errorf("the server logged:\n%s", &log.text)
	}
}
