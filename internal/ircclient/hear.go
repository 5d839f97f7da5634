package ircclient

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/ergochat/irc-go/ircmsg"

	"github.com/holm-engine/holm/internal/ircline"
)

const (
	// maxPresent is how many nicks a tab keeps.
	maxPresent = 5000
	nickTries  = 5
)

// hear acts on a line from the network.
func (l *link) hear(m ircmsg.Message) {
	k, from := l.conn, ircline.Text(m.Nick())
	param := func(i int) string { return ircline.Text(ircline.Param(m, i)) }
	last := param(len(m.Params) - 1)
	switch m.Command {
	case "PING":
		k.hurry(ircline.Format("", "PONG", ircline.Param(m, 0)))
	case "ERROR":
		k.farewell = last
	case "001":
		k.nick, k.welcomed = param(0), true
		for _, t := range l.tabs() {
			t.enter()
		}
	case "PRIVMSG", "NOTICE":
		// A sign before the channel means that only some of its members get the line.
		if t := l.tab(strings.TrimLeft(param(0), "@%~")); t != nil {
			t.show(Said, from, param(1))
		} else if k.welcomed && strings.EqualFold(param(0), k.nick) {
			l.latest.show(Private, from, param(1))
		}
	case "JOIN", "PART", "KICK", "TOPIC":
		if t := l.tab(param(0)); t != nil {
			t.hear(m.Command, from, param(1), param(2))
		}
	case "NICK", "QUIT":
		l.follow(from, m.Command == "QUIT", param(0))
	case "332":
		if t := l.tab(param(1)); t != nil && param(2) != "" {
			t.show(Notice, "", "Topic: "+last)
		}
	case "353":
		if t := l.tab(param(len(m.Params) - 2)); t != nil {
			for nick := range strings.FieldsSeq(last) {
				t.add(strings.TrimLeft(nick, "~&@%+"))
			}
		}
	case "422": // the network has no message of the day
	default:
		l.hearError(m.Command, param(1), last)
	}
}

// hearError deals with the numerics that refuse something.
func (l *link) hearError(numeric, subject, text string) {
	k := l.conn
	switch t := l.tab(subject); {
	case numeric < "400" || numeric > "599":
	case !k.welcomed && (numeric == "432" || numeric == "433" || numeric == "437"):
		if k.tries++; k.tries > nickTries {
			k.farewell = "The network takes none of the nicks that were tried: " + text
			k.stop()
			return
		}
		if len(k.nick) > shortNick && numeric == "432" {
			k.nick = k.nick[:shortNick]
		} else {
			k.nick = fmt.Sprintf("%.*s%03d", shortNick-3, l.wanted, rand.IntN(1000))
		}
		k.hurry(ircline.Format("", "NICK", k.nick))
	case t != nil:
		t.show(Problem, "", text)
	case subject == text:
		l.latest.show(Problem, "", text)
	default:
		l.latest.show(Problem, "", subject+": "+text)
	}
}

// follow tells every tab that has a nick that it has gone or changed.
func (l *link) follow(nick string, gone bool, to string) {
	for _, t := range l.tabs() {
		if _, here := t.present[strings.ToLower(nick)]; !here {
			continue
		}
		if delete(t.present, strings.ToLower(nick)); gone {
			t.show(Notice, "", nick+" has left.")
		} else {
			t.add(to)
			t.show(Notice, "", nick+" is now "+to+".")
		}
	}
	if !gone && strings.EqualFold(nick, l.conn.nick) {
		l.conn.nick, l.wanted = to, to
	}
}

func (t *tab) add(nick string) {
	if t.present != nil && len(t.present) < maxPresent && nick != "" && len(nick) <= maxChannel {
		t.present[strings.ToLower(nick)] = nick
	}
}

// hear acts on what someone did in the channel, with the line's second and third parameters.
func (t *tab) hear(command, from, second, third string) {
	me, who := t.link.conn.nick, from
	if command == "KICK" {
		who = second
	}
	switch mine := strings.EqualFold(who, me); {
	case command == "TOPIC":
		t.show(Notice, "", "Topic: "+second)
	case command == "JOIN" && mine:
		t.present = map[string]string{}
		t.show(Notice, "", "You are in "+t.Channel+" as "+me+".")
	case command == "JOIN":
		t.add(who)
		t.show(Notice, "", who+" has joined.")
	case !mine:
		delete(t.present, strings.ToLower(who))
		t.show(Notice, "", who+" has left.")
	case command == "KICK":
		t.present = nil
		t.show(Problem, "", from+" put you out of the channel: "+third)
	default:
		t.present = nil
	}
}
