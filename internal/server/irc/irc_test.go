//go:build !js

package irc

import (
	"bufio"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/ircline"
	"github.com/holm-engine/holm/internal/ircline/irctest"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/names"
)

// oneAccount is ada, whose password is "sesame", with two characters.
type oneAccount struct{}

func (oneAccount) SignIn(_ context.Context, _ string, c lobby.Credentials) (int64, []lobby.Character, error) {
	if !strings.EqualFold(c.Name, "ada") || c.Password != "sesame" {
		return 0, nil, &lobby.Failure{Message: "Wrong password."}
	}
	return 1, []lobby.Character{{ID: 1, Name: "Ada"}, {ID: 2, Name: "Old Tom"}}, nil
}

func (oneAccount) Holder(_ context.Context, name string) (string, bool, error) {
	if key := names.Key(name); key == names.Key("Ada") || key == names.Key("Old Tom") {
		return "ada", true, nil
	}
	return "", false, nil
}

// newServer returns a server whose world only repeats what is shouted.
func newServer(cfg Config) (s *Server) {
	cfg.Title, cfg.Accounts, cfg.Log = func() string { return "A\r\nGame" }, oneAccount{}, slog.New(slog.DiscardHandler)
	cfg.Hear = func(r chat.Request) {
		if r.Verb == chat.Shout {
			s.Tap(chat.Event{Line: &chat.Line{Scope: chat.World, Speaker: r.Speaker, Text: r.Text, Origin: r.Origin}})
		}
	}
	return New(cfg)
}

func serve(t *testing.T, cfg Config) (*Server, string) {
	t.Parallel()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s, done := newServer(cfg), make(chan struct{})
	go func() {
		defer close(done)
		s.Serve(t.Context(), l)
	}()
	t.Cleanup(func() { <-done })
	return s, l.Addr().String()
}

func plain(name, password string) string {
	return "AUTHENTICATE " + base64.StdEncoding.EncodeToString([]byte("\x00"+name+"\x00"+password))
}

const userLine = "USER u 0 * :u"

func TestRegistration(t *testing.T) {
	_, address := serve(t, Config{})
	const sasl = "CAP REQ :sasl|AUTHENTICATE PLAIN|"
	for sent, want := range map[string]string{
		"JOIN #world":                          " 451 ",
		"NICK":                                 " 431 ",
		"NICK #a":                              " 432 ",
		"NICK troll[npc]":                      " 432 ",
		"USER u":                               " 461 ",
		"CAP LS 302":                           "CAP * LS :sasl=PLAIN",
		"CAP REQ :sasl other":                  "NAK :sasl other",
		"CAP WHAT":                             " 410 ",
		"PING x":                               "PONG holm.irc :x",
		"NICK aDa|" + userLine:                 " 433 * aDa ",
		"NICK 0ld_Tom|" + userLine:             " 432 ",
		"NICK OId_Tom|" + userLine:             " 433 ",
		"NICK Аdа|" + userLine:                 " 43",
		"PASS no|NICK Ada|" + userLine:         " 464 ",
		"PASS sesame|NICK ada|" + userLine:     " 001 Ada ",
		"PASS ada:sesame|NICK x|" + userLine:   " 001 Ada ",
		"PASS sesame|NICK Old_Tom|" + userLine: " 001 Old|Tom ",
		sasl + plain("ada", "no"):              " 904 ",
		sasl + "AUTHENTICATE *":                " 906 ",
		sasl + "AUTHENTICATE !!!":              " 904 ",
		"CAP REQ sasl|AUTHENTICATE EXTERNAL":   " 908 ",
		"CAP LS|NICK Ada|" + userLine + "|" + sasl + plain("ada", "sesame") + "|CAP END": " 001 Ada ",
	} {
		c := irctest.Dial(t, address, strings.Split(sent, "|")...)
		if c.Want(want); !strings.Contains(want, "001") {
			c.WantNot(" 001 ")
		}
	}
}

func TestCommands(t *testing.T) {
	s, address := serve(t, Config{})
	watcher := irctest.Join(t, address, "watcher", "#world")
	s.Tap(chat.Event{Came: &chat.Speaker{ID: 1, Name: "Ada"}})
	watcher.Want(":Ada!player@player.holm.irc JOIN #world")
	for i, c := range []struct{ sent, want string }{
		{"NAMES #WORLD", "= #world :Ada "}, {"WHO #world", "Ada H :0 Ada (in the game)"}, {"WHOIS watcher", ":watcher (guest)"},
		{"LIST", " 322 "}, {"TOPIC #world", " 332 "}, {"TOPIC #world :mine", " 482 "}, {"MODE #world", "+nt"}, {"ISON ada nobody", " :Ada"},
		{"JOIN #nowhere", " 403 "}, {"PART #world|PART #world", " 442 "}, {"JOIN 0|PRIVMSG #world :hi", " 404 "},
		{"PRIVMSG", " 411 "}, {"PRIVMSG #world", " 412 "}, {"PRIVMSG nobody :hi", " 401 "}, {"PRIVMSG a,b :hi", " 407 "}, {"PRIVMSG Ada :hi", " 531 "},
		{"DANCE", " 421 "}, {userLine, " 462 "}, {"NICK watcher", " 433 "}, {"NICK other", "NICK other"}, {"QUIT", "ERROR "},
		{"PRIVMSG #world :" + strings.Repeat("x", 600), " 417 "}, {"@label=1 ping tagged", ":tagged"},
	} {
		irctest.Join(t, address, fmt.Sprint("guest", i), "#world").Send(strings.Split(c.sent, "|")...).Want(c.want)
	}
	watcher.Send("NOTICE nobody :hi", "PING done").Want("PONG")
	watcher.WantNot(" 401 ")
	watcher.WantNot("127.0.0.1")
}

func TestAGuestGivesWayToANewCharacter(t *testing.T) {
	s, address := serve(t, Config{})
	guest := irctest.Join(t, address, "bob", "#world")
	s.Tap(chat.Event{Came: &chat.Speaker{ID: 7, Name: "Bob"}})
	guest.Want(":bob!guest@guest.holm.irc NICK guest[")
	guest.Want(":Bob!player@player.holm.irc JOIN")
}

func TestLinesStayWholeAndStayText(t *testing.T) {
	s, address := serve(t, Config{})
	c := irctest.Join(t, address, "bob", "#world")
	long := strings.Repeat("🙂", 256)
	s.Tap(chat.Event{Line: &chat.Line{Scope: chat.World, Speaker: chat.Speaker{Name: "A crier\r\nKICK"}, Text: "hear\r\nQUIT"}})
	s.Tap(chat.Event{Line: &chat.Line{Scope: chat.World, Speaker: chat.Speaker{ID: 1, Name: "Ada"}, Text: long}})
	c.Want(":A|crier||KICK[npc]!npc@npc.holm.irc PRIVMSG #world :hear  QUIT")
	heard := ""
	for len(heard) < len(long) {
		_, piece, _ := strings.Cut(c.Want("PRIVMSG"), " :")
		heard += piece
	}
	if heard != long {
		t.Errorf("the long line came as %q", heard)
	}
}

func TestFloodsAreLimited(t *testing.T) {
	s, address := serve(t, Config{PerAddress: 3})
	calm, loud, deaf := irctest.Join(t, address, "calm", "#world"), irctest.Join(t, address, "loud", "#world"), irctest.Join(t, address, "deaf", "#world")
	irctest.Dial(t, address).Want("ERROR ")
	loud.Send(strings.Repeat("PRIVMSG #world :spam\r\n", 30)).Want("talking too fast")
	loud.Send(strings.Repeat("PING x\r\n", 1000)).Want("ERROR :Excess flood")
	calm.Want(":loud!guest@guest.holm.irc QUIT")

	// One who does not read is closed once the buffers on the way are full, and the others go on.
	calm.Send("PART #world").Want("PART")
	var stalled *conn
	s.locked(func() { stalled = s.nicks["deaf"].conn })
	for sent := 0; !stalled.closed(); sent++ {
		if sent > 1<<18 {
			t.Fatalf("%s was never closed", deaf.LocalAddr())
		}
		s.locked(func() { s.relay(&chat.Line{Scope: chat.World, Text: strings.Repeat("x", 400)}) })
	}
	calm.Send("PING still").Want(":still")
}

type warden struct{ banned, muted atomic.Bool }

func (w *warden) MayConnect(_ context.Context, v Visitor) error {
	if w.banned.Load() && v.Account == 1 {
		return errors.New("banned until Monday")
	}
	return nil
}

func (w *warden) MaySpeak(_ context.Context, v Visitor) error {
	if w.muted.Load() && v.Character == 1 {
		return errors.New("muted until noon")
	}
	return nil
}

func TestBansAndMutes(t *testing.T) {
	w := &warden{}
	_, address := serve(t, Config{Warden: w})
	guest := irctest.Join(t, address, "bob", "#world")
	ada := irctest.Dial(t, address, "PASS sesame", "NICK Ada", userLine, "JOIN #world", "PRIVMSG #world :first")
	guest.Want(":first")
	w.muted.Store(true)
	ada.Send("PRIVMSG #world :unheard").Want("404 Ada #world :muted until noon")
	ada.Send("PRIVMSG bob :unheard").Want("531 Ada bob :muted until noon")
	w.banned.Store(true)
	ada.Send("PRIVMSG #world :unheard").Want("465 Ada :banned until Monday")
	irctest.Dial(t, address, "PASS sesame", "NICK Ada", userLine).Want(" 465 ")
	guest.Want("QUIT")
	guest.WantNot("unheard")
}

// A scripted connection sends what it was given, and keeps the answers.
type scripted struct {
	net.Conn
	in  io.Reader
	out strings.Builder
}

func (c *scripted) Read(p []byte) (int, error)  { return c.in.Read(p) }
func (c *scripted) Write(p []byte) (int, error) { return c.out.Write(p) }

// Whatever a client sends, it gets well-formed lines, is no player without the password, and leaves nothing behind.
func FuzzClient(f *testing.F) {
	f.Add("NICK a\nUSER a b c d\nJOIN #world,#x\nPRIVMSG #world :\x01ACTION é\x01\nWHO #world\nNAMES\nLIST\nNICK b\nPRIVMSG b :me\nMODE #world b\nPART #world\n")
	f.Add("CAP LS 302\nCAP REQ sasl\nAUTHENTICATE PLAIN\nAUTHENTICATE AGEAYg==\nNICK Ada\nUSER a b c d\nCAP END\nNICK \xff\r\rx\n")
	f.Add("PASS ada:sesame\nNICK x\nUSER a b c d\nWHOIS Ada\nPRIVMSG Ada :hi\nUSERHOST Ada\nTOPIC :\nMODE :\nJOIN :\n" + strings.Repeat("x", 700) + "\n")
	f.Fuzz(func(t *testing.T, sent string) {
		near, far := net.Pipe()
		defer far.Close()
		s, raw := newServer(Config{}), &scripted{Conn: near, in: strings.NewReader(sent)}
		newConn(s, raw).serve(t.Context())
		for lines := bufio.NewScanner(strings.NewReader(raw.out.String())); lines.Scan(); {
			line := lines.Text()
			m, err := ircline.NewReader(strings.NewReader(line + "\r\n")).Read()
			if err != nil || m.Command == "" || len(line)+2 > ircline.Max || !utf8.ValidString(line) {
				t.Errorf("this is not a line of IRC: %q", line)
			}
			if m.Command == rplWelcome && strings.EqualFold(m.Params[0], "Ada") && !strings.Contains(sent, "sesame") {
				t.Error("Ada was welcomed with no password")
			}
		}
		if left := len(s.nicks) + len(s.players) + len(s.guestList) + len(s.rooms[worldKey].present) + len(s.rooms[worldKey].known); left > 0 {
			t.Errorf("the connection left %d entries", left)
		}
	})
}
