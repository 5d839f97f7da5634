//go:build !js

package server

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log/slog"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/bot"
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/games"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/ircclient"
	"github.com/holm-engine/holm/internal/ircline/irctest"
	"github.com/holm-engine/holm/internal/need"
	"github.com/holm-engine/holm/internal/remote"
	"github.com/holm-engine/holm/internal/replay"
	"github.com/holm-engine/holm/internal/server/staff"
	"github.com/holm-engine/holm/internal/stock"
)

// withIRC returns meadow with towns, an IRC port, a command /rich that pays for a guild, and /ring, which sends its player an alert.
func withIRC(t *testing.T) Config {
	cfg, dir := meadow(t), t.TempDir()
	const towns = "[towns]\nstone = 'town_stone'\n[object.town_stone]\nsprite = 'goods:2,4'\nsolid = false\n"
	running{t: t}.ok(os.CopyFS(dir, games.Meadow()))
	settings, err := os.ReadFile(filepath.Join(dir, "holm.toml"))
	running{t: t}.ok(err,
		os.WriteFile(filepath.Join(dir, "holm.toml"), bytes.Replace(settings, []byte("packs = ["), []byte("packs = ['towns', 'ring',"), 1), 0o600),
		os.WriteFile(filepath.Join(dir, "defs", "towns.toml"), []byte(towns), 0o600))
	cfg.Game, err = content.Load(os.DirFS(dir))
	running{t: t}.ok(err)
	cfg.IRC.Listen = "127.0.0.1:0"
	cfg.Packs = append(cfg.Packs, game.Pack{Name: "ring", Register: func(r *game.Registry) {
		coin := r.Item("coin")
		r.Command("rich", func(a game.Actor, _ string) error { return a.Give(coin, 50) })
		r.Command("ring", func(a game.Actor, text string) error {
			if a.Zone().TellOutside(a.ID(), text); text == "undone" {
				return game.Refuse("No.")
			}
			return nil
		})
	}})
	return cfg
}

func (s running) signIn(name string) *irctest.Client {
	s.t.Helper()
	c := irctest.Dial(s.t, s.IRCAddress(), "PASS :long enough", "NICK "+name, "USER u 0 * :u")
	c.Want(" 001 " + name)
	return c
}

func (s running) hears(b *bot.Bot, want ...bot.Line) {
	s.t.Helper()
	var heard []bot.Line
	if b.WaitFor(s.ctx, func() bool {
		heard = append(heard, b.Heard()...)
		return !slices.ContainsFunc(want, func(l bot.Line) bool { return !slices.Contains(heard, l) })
	}) != nil {
		s.t.Fatalf("%+v was not heard, but %+v; told %q", want, heard, b.Told())
	}
}

func TestIIChatsWithAPlayer(t *testing.T) {
	t.Parallel()
	program := need.Program(t, "ii")
	s, dir := serve(t, withIRC(t)), t.TempDir()
	ada := s.bot(s.URL(), "Ada")
	host, port, _ := net.SplitHostPort(s.IRCAddress())
	ii := exec.CommandContext(t.Context(), program, "-s", host, "-p", port, "-n", "wanderer", "-i", dir)
	s.ok(ii.Start())
	t.Cleanup(func() { _ = ii.Wait() })
	shows := func(channel, text string) {
		s.until(text, func() bool {
			out, _ := os.ReadFile(filepath.Join(dir, host, channel, "out"))
			return strings.Contains(string(out), text)
		})
	}
	enter := func(channel, text string) {
		in, err := os.OpenFile(filepath.Join(dir, host, channel, "in"), os.O_WRONLY, 0)
		s.ok(err)
		_, err = io.WriteString(in, text+"\n")
		s.ok(err, in.Close())
	}
	shows("", "You are a guest")
	enter("", "/j #world")
	shows("#world", "has joined")
	enter("#world", "Привет, Ada")
	s.hears(ada, bot.Line{Speaker: "wanderer (guest)", Text: "Привет, Ada"})
	s.ok(ada.Shout(s.ctx, "Welcome, wanderer"))
	shows("#world", "<Ada> Welcome, wanderer")
}

func TestAPlayerKeepsWhispersAndGuildOnIRC(t *testing.T) {
	t.Parallel()
	cfg, recordings := withIRC(t), t.TempDir()
	recorder, err := replay.NewRecorder(replay.Config{Dir: recordings, Log: slog.New(slog.DiscardHandler)})
	running{t: t}.ok(err)
	cfg.Recorder = recorder
	s := serve(t, cfg)
	ada, bob := s.bot(s.URL(), "Ada"), s.bot(s.URL(), "Bob")
	guest, adaOut := irctest.Join(t, s.IRCAddress(), "guest", "#world"), s.signIn("Ada")
	s.ok(ada.Say(s.ctx, "/ring undone"), ada.Say(s.ctx, "/ring Wolves!"))
	adaOut.Want("NOTICE Ada :Wolves!")
	adaOut.WantNot("undone")

	s.ok(ada.Say(s.ctx, "/rich"), ada.Say(s.ctx, "/guild found Night Owls"))
	adaOut.Want("JOIN #guild-Night|Owls")
	s.awaitTold(ada, "now in the guild") // IRC can hear of it a tick before the character does.
	s.ok(ada.Say(s.ctx, "/guild invite Bob"))
	s.awaitTold(bob, "Night Owls")
	s.ok(bob.Say(s.ctx, "/guild accept"))
	adaOut.Want(":Bob!player@player.holm.irc JOIN #guild-Night|Owls")
	s.awaitTold(bob, "now in the guild")
	s.ok(ada.Say(s.ctx, "/town found Oakham"))
	adaOut.Want("JOIN #town-Oakham")
	s.awaitTold(ada, "Oakham")
	adaOut.Send("PRIVMSG #town-Oakham :Market day")
	s.hears(ada, bot.Line{Speaker: "Ada", Text: "Market day", Channel: "Town"})
	ada.Close()

	// Ada is now on IRC alone.
	s.ok(bob.Say(s.ctx, "/g secret plans"), bob.Say(s.ctx, "/w Ada secret word"), bob.Say(s.ctx, "secret mutter"))
	adaOut.Want(":Bob!player@player.holm.irc PRIVMSG #guild-Night|Owls :secret plans")
	adaOut.Want(":Bob!player@player.holm.irc PRIVMSG Ada :secret word")
	s.hears(bob, bot.Line{Speaker: "Bob", Text: "secret word", Channel: "To Ada"})
	adaOut.Send("PRIVMSG #guild-night|owls :secret reply", "PRIVMSG bob :/guild leave", "JOIN #world", "PRIVMSG #world :Hello all")
	s.hears(bob, bot.Line{Speaker: "Ada", Text: "secret reply", Channel: "Guild"},
		bot.Line{Speaker: "Ada", Text: "/guild leave", Channel: "Whisper"}, bot.Line{Speaker: "Ada", Text: "Hello all"})
	guest.Want(":Ada!player@player.holm.irc PRIVMSG #world :Hello all")
	guest.Send("JOIN #guild-Night|Owls").Want(" 403 ")
	guest.Send("LIST").Want(" 323 ")
	guest.WantNot("secret")
	guest.WantNot("322 guest #guild")

	s.ok(bob.Say(s.ctx, "/ignore Ada"))
	s.awaitTold(bob, "You are ignoring Ada.")
	s.until("a whisper to be refused", func() bool {
		time.Sleep(time.Second) // Speech is paced.
		adaOut.Send("PRIVMSG Bob :still there?", "PING sent").Want(":sent")
		return slices.ContainsFunc(adaOut.Seen, func(line string) bool { return strings.Contains(line, "NOTICE Ada :Bob") })
	})
	adaOut.WantNot("secret reply")

	bob.Close()
	s.stop()
	adaOut.Want("The server is stopping.")
	again := replay.Session{Program: &replay.Program{Packs: cfg.Packs, Always: stock.Always()}, Path: recordings, Out: t.Output(), Notes: t.Output()}
	s.ok(recorder.Close(), again.Check(s.ctx))

	cfg.Recorder = nil
	s = serve(t, cfg)
	irctest.Dial(t, s.IRCAddress(), "NICK BOB", "USER u 0 * :u").Want(" 433 ")
	bobOut := s.signIn("Bob")
	bobOut.Want("JOIN #guild-Night|Owls")
	s.ok(s.bot(s.URL(), "Ada").Say(s.ctx, "/guild kick Bob"))
	bobOut.Want("KICK #guild-Night|Owls Bob")
}

func TestModeratorsReachIRC(t *testing.T) {
	t.Parallel()
	s := serve(t, withIRC(t))
	s.bot(s.URL(), "Ada").Close()
	ada := s.signIn("Ada").Send("JOIN #world")
	for _, step := range [][2]string{{"mute", " 404 "}, {"ban", " 465 "}} {
		_, err := s.staff.Do(s.ctx, staff.Console(), step[0], staff.Args{"who": "Ada", "time": "1h"})
		s.ok(err)
		ada.Send("PRIVMSG #world :Hello").Want(step[1])
	}
	guest := irctest.Join(t, s.IRCAddress(), "visitor", "#world")
	_, err := s.staff.Do(s.ctx, staff.Console(), "ban", staff.Args{"who": "127.0.0.1", "time": "1h"})
	s.ok(err)
	guest.Want("465 visitor :Your address is banned")
	irctest.Dial(t, s.IRCAddress(), "NICK again", "USER u 0 * :u").Want(" 465 ")
}

func TestIRCIsWarnedOfARestart(t *testing.T) {
	t.Parallel()
	s := serve(t, withIRC(t))
	s.bot(s.URL(), "Ada")
	guest := irctest.Join(t, s.IRCAddress(), "visitor", "#world")
	go s.WarnOfStop(t.Context(), 10*time.Minute)
	guest.Want("NOTICE visitor :The server restarts in 10 minutes.")
}

func TestIRCOverTLS(t *testing.T) {
	t.Parallel()
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	cfg, dir := withIRC(t), t.TempDir()
	cfg.IRC.Cert, cfg.IRC.Key = filepath.Join(dir, "cert.pem"), filepath.Join(dir, "key.pem")
	if _, err := New(t.Context(), cfg); err == nil || !strings.Contains(err.Error(), "cannot use --irc-cert") {
		t.Errorf("missing files gave %v", err)
	}
	running{t: t}.ok(err,
		os.WriteFile(cfg.IRC.Cert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), 0o600),
		os.WriteFile(cfg.IRC.Key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	s, roots := serve(t, cfg), x509.NewCertPool()
	s.bot(s.URL(), "Ada")
	roots.AddCert(lender.Certificate())
	conn, err := tls.Dial("tcp", s.IRCAddress(), &tls.Config{RootCAs: roots})
	s.ok(err)
	c := irctest.Over(t, conn)
	c.Send("CAP REQ :sasl", "NICK Ada", "USER u 0 * :u", "AUTHENTICATE PLAIN", "AUTHENTICATE AEFkYQBsb25nIGVub3VnaA==").Want(" 903 ")
	c.Send("CAP END").Want(" 001 Ada ")

	_, err = new(remote.Session).DialIRC(s.ctx, "ircs://"+s.IRCAddress())
	if err == nil || !strings.Contains(err.Error(), "cannot be trusted") {
		t.Errorf("the desktop client met a certificate that nobody vouches for, with %v", err)
	}
}

func TestTheRelayReachesOnlyListedNetworks(t *testing.T) {
	t.Parallel()
	listed := irctest.Ngircd(t)
	cfg := withIRC(t)
	cfg.IRC.Networks = []string{"irc://" + listed}
	s, bob := serve(t, cfg), irctest.Join(t, listed, "bob", "#go")
	lobby, err := remote.NewServer(s.URL(), remote.Config{})
	s.ok(err)
	defer lobby.CloseIdle()
	entry, err := lobby.Register(s.ctx, "Ada", "long enough")
	s.ok(err)
	entry, err = lobby.NewCharacter(s.ctx, entry.Token, "Ada", "")
	s.ok(err)
	session, stranger := lobby.Enter(entry, entry.Characters[0].ID), lobby.Resume("made-up")
	defer session.Close()
	defer stranger.Close()
	s.until("the world", func() bool { return session.Status().Phase == remote.Playing })

	open := func(session *remote.Session, network, want string) (*ircclient.Client, int) {
		c := ircclient.New(s.ctx, "Ada", session.RelayIRC)
		tab, err := c.Type(0, "/irc "+network+" #go")
		s.ok(err)
		s.until(want, func() bool {
			return slices.ContainsFunc(c.Take(), func(l ircclient.Line) bool { return strings.Contains(l.Text, want) })
		})
		return c, tab
	}
	open(stranger, listed, "Enter the game again first.")
	open(session, "irc://"+s.IRCAddress(), "From a browser you can reach only irc://"+listed)
	c, tab := open(session, listed, "You are in #go as Ada.")
	_, err = c.Type(tab, "Hello from a browser")
	s.ok(err)
	bob.Want("PRIVMSG #go :Hello from a browser")
	s.stop()
	bob.Want("QUIT")
}
