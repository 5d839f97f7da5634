//go:build !js

package ircclient

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/holm-engine/holm/internal/ircline"
	"github.com/holm-engine/holm/internal/ircline/irctest"
)

func direct(ctx context.Context, address string) (io.ReadWriteCloser, error) {
	network, _ := ircline.ParseNetwork(address)
	return network.Dial(ctx)
}

type player struct {
	*Client
	t   *testing.T
	log []Line
}

func (p *player) enter(tab int, text string) int {
	p.t.Helper()
	next, err := p.Type(tab, text)
	if err != nil {
		p.t.Fatalf("%s: %v", text, err)
	}
	return next
}

// reads waits for a line that starts as wanted, and forgets those up to it.
func (p *player) reads(tab int, kind Kind, speaker, text string) {
	p.t.Helper()
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(5 * time.Millisecond) {
		p.log = append(p.log, p.Take()...)
		if i := slices.IndexFunc(p.log, func(l Line) bool {
			return l.Tab == tab && l.Kind == kind && l.Speaker == speaker && strings.HasPrefix(l.Text, text)
		}); i >= 0 {
			p.log = p.log[i+1:]
			return
		}
	}
	p.t.Fatalf("tab %d never showed %q; the lines are %+v", tab, text, p.log)
}

func TestAPlayerChatsOnNgircd(t *testing.T) {
	t.Parallel()
	address := irctest.Ngircd(t)
	bob := irctest.Join(t, address, "bob", "#go")
	bob.Send("TOPIC #go :Gophers", "JOIN #locked", "MODE #locked +k sesame").Want("+k")
	ada := &player{Client: New(t.Context(), "Ada of the Hill", direct), t: t}
	tab := ada.enter(0, "/irc irc://"+address+" go")
	ada.reads(tab, Notice, "", "You are in #go as Ada_of_th.")
	ada.reads(tab, Notice, "", "Topic: Gophers")

	ada.enter(tab, "héllo\r\nQUIT :bye")
	bob.Want("PRIVMSG #go :héllo  QUIT :bye")
	bob.Send("PRIVMSG #go :\x02hi\x02 Ada", "PRIVMSG Ada_of_th :psst")
	ada.reads(tab, Said, "bob", "hi Ada")
	ada.reads(tab, Private, "bob", "psst")
	ada.enter(tab, "/names")
	ada.reads(tab, Notice, "", "Here: Ada_of_th, bob.")

	long, heard := strings.Repeat("語", 256), ""
	for ada.enter(tab, long); len(heard) < len(long); {
		_, piece, _ := strings.Cut(bob.Want("PRIVMSG #go"), " :")
		heard += piece
	}
	if heard != long {
		t.Errorf("the long line came as %q", heard)
	}

	locked := ada.enter(tab, "/join #locked")
	ada.reads(locked, Problem, "", "Cannot join channel")
	if again := ada.enter(tab, "/join #LOCKED sesame"); again != locked {
		t.Errorf("the channel has tabs %d and %d", locked, again)
	}
	ada.reads(locked, Notice, "", "You are in #locked")
	ada.enter(locked, "/nick ada")
	ada.reads(locked, Notice, "", "Ada_of_th is now ada.")
	ada.enter(locked, "/me waves")
	bob.Want("PRIVMSG #locked :\x01ACTION waves\x01")
	bob.Send("KICK #locked ada :out")
	ada.reads(locked, Problem, "", "bob put you out of the channel: out")
	if _, err := ada.Type(locked, "hello?"); !errors.Is(err, errNotIn) {
		t.Errorf("a line after a kick gave %v", err)
	}

	twin := &player{Client: New(t.Context(), "bob", direct), t: t}
	twin.reads(twin.enter(0, "/irc irc://"+address+" #other"), Notice, "", "You are in #other as bob")

	ada.enter(locked, "/part")
	ada.enter(tab, "/part")
	bob.Want("QUIT")
	if tabs := ada.Tabs(); len(tabs) != 0 {
		t.Errorf("these tabs are left: %v", tabs)
	}
}

func TestALostConnectionComesBackOnTheNextLine(t *testing.T) {
	t.Parallel()
	far := make(chan net.Conn, 1)
	ada := &player{t: t, Client: New(t.Context(), "Ада", func(context.Context, string) (io.ReadWriteCloser, error) {
		mine, theirs := net.Pipe()
		far <- theirs
		return mine, nil
	})}
	tab := ada.enter(0, "/irc example.org #a")
	for range 2 {
		network := irctest.Over(t, <-far)
		network.Want("NICK player")
		network.Send("PING :cookie").Want("PONG cookie")
		network.Send(":s 001 player :hi").Want("JOIN #a")
		_ = network.Send("ERROR :Going down").Close()
		ada.reads(tab, Problem, "", "Going down")
		if _, err := ada.Type(tab, "hello"); !errors.Is(err, errNotIn) {
			t.Errorf("a line with no connection gave %v", err)
		}
	}
}

func TestASilentNetworkIsLeftAndTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var dials atomic.Int32
		c := New(t.Context(), "Ada", func(context.Context, string) (io.ReadWriteCloser, error) {
			if dials.Add(1) > 1 {
				return nil, errors.New("down")
			}
			mine, theirs := net.Pipe()
			go func() {
				_, _ = io.WriteString(theirs, ":s 001 Ada :hi\r\n")
				_, _ = io.Copy(io.Discard, theirs)
			}()
			return mine, nil
		})
		if _, err := c.Type(0, "/irc example.org #a"); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Hour)
		if lines := c.Take(); dials.Load() != 1+retries || lines[len(lines)-1].Text != "Say something to connect again." {
			t.Errorf("it dialled %d times, and showed %v", dials.Load(), lines)
		}
	})
}

func never(ctx context.Context, _ string) (io.ReadWriteCloser, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestWhatIsTyped(t *testing.T) {
	t.Parallel()
	ada := &player{Client: New(t.Context(), "Ada", never), t: t}
	for i := range maxLinks {
		ada.enter(0, fmt.Sprintf("/irc n%d.example.org #a", i))
	}
	check := func(tab int, text, want string) {
		if next, err := ada.Type(tab, text); err == nil || next != tab || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave tab %d and %v, want %q", text, next, err, want)
		}
	}
	check(0, "hello", "for the game")
	check(0, "/join #b", "for the game")
	check(1, "/w Bob a secret", "for the game")
	check(0, "/irc", "type /irc SERVER #CHANNEL")
	check(0, "/irc http://example.org #a", "is not an IRC server's address")
	check(1, "/join #a,#b", "No channel has such a name")
	check(1, "/msg bob hi", "not connected")
	check(0, "/irc fifth.example.org #a", "Leave one first")
	ada.enter(1, "/join #b")
	ada.enter(1, "/join #c")
	check(1, "/join #d", "Leave one first")
}

// Whatever a network sends, what is shown is one safe line.
func FuzzNetwork(f *testing.F) {
	f.Add(":s 001 Ada :hi\n:Ada!a@b JOIN #a\n:s 353 Ada = #a :@x Ada\n:x!a@b PRIVMSG #a :\x0304a\u202e\rb\n:x NICK y\n:y KICK #a Ada\n:y QUIT\n")
	f.Add(strings.Repeat(":s 433 * Ada :taken\n", 9) + "353\n332\nKICK\nPING\n404\n:Ada NICK\n")
	f.Fuzz(func(t *testing.T, sent string) {
		c := New(t.Context(), "Ada", never)
		if _, err := c.Type(0, "/irc example.org #a"); err != nil {
			t.Fatal(err)
		}
		c.mu.Lock()
		l := c.tabs[0].link
		for lines := ircline.NewReader(strings.NewReader(sent)); ; {
			m, err := lines.Read()
			if err != nil {
				break
			}
			l.hear(m)
		}
		c.mu.Unlock()
		for _, line := range c.Take() {
			if shown := line.Speaker + line.Text; !utf8.ValidString(shown) || strings.ContainsFunc(shown, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
				t.Errorf("this is shown: %q", shown)
			}
		}
	})
}
