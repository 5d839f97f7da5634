// Package ircclient is the player's IRC client: channels on other networks, each in
// a chat tab. Nothing in it waits for the network, and it draws nothing.
package ircclient

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/holm-engine/holm/internal/ircline"
)

const (
	// MaxTabs is how many channels may be open, on maxLinks networks.
	MaxTabs, maxLinks = 6, 4
	// maxNews is how many lines wait to be taken. Past that the oldest go.
	maxNews = 1000
	// maxChannel is the longest name of a channel, and of its key, in bytes.
	maxChannel = 64
)

// Dial connects to a network, by its address as the player typed it. Its error is a sentence for the player.
type Dial func(ctx context.Context, address string) (io.ReadWriteCloser, error)

// A Tab is an open channel. Its ID is never 0, and is not used again.
type Tab struct {
	ID               int
	Channel, Network string
}

// A Kind is what a line is.
type Kind uint8

// The kinds. Only the first two have a speaker.
const (
	Said Kind = iota
	Private
	Notice
	Problem
)

// A Line is one for a tab's log. Its text is safe to show.
type Line struct {
	Tab           int
	Kind          Kind
	Speaker, Text string
}

type tab struct {
	Tab
	link *link
	key  string
	// present holds the nicks in the channel by their lower case. It is nil while the player is not in it.
	present map[string]string
}

// A Client is safe for concurrent use.
type Client struct {
	ctx  context.Context
	dial Dial
	name string

	// mu guards the rest, and the state of every tab and link.
	mu     sync.Mutex
	tabs   []*tab
	news   []Line
	lastID int
}

// New returns a client for the character of that name. Its connections end with ctx.
func New(ctx context.Context, name string, dial Dial) *Client {
	return &Client{ctx: ctx, dial: dial, name: name}
}

// Tabs returns the tabs, oldest first.
func (c *Client) Tabs() (tabs []Tab) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, t := range c.tabs {
		tabs = append(tabs, t.Tab)
	}
	return tabs
}

// Take returns the lines that have come since it was last called.
func (c *Client) Take() (lines []Line) {
	c.mu.Lock()
	defer c.mu.Unlock()
	lines, c.news = c.news, nil
	return lines
}

// ErrNotMine is the error of text that is meant for the game.
var ErrNotMine = errors.New("that is for the game")

// A refusal is a sentence for the player.
type refusal string

func (r refusal) Error() string { return string(r) }

// Type acts on what was typed in a tab, or in the game's chat if id is 0, and returns
// the tab to show next. An error other than [ErrNotMine] is a sentence for the player.
// A command that it does not know is the game's, so that a whisper never goes to a channel.
func (c *Client) Type(id int, text string) (next int, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	word, rest, _ := strings.Cut(text, " ")
	word, rest = strings.ToLower(word), strings.TrimSpace(rest)
	if word == "/irc" {
		address, channel, _ := strings.Cut(rest, " ")
		return c.open(id, address, channel)
	}
	i := slices.IndexFunc(c.tabs, func(t *tab) bool { return t.ID == id })
	if i < 0 {
		return id, ErrNotMine
	}
	t := c.tabs[i]
	switch t.link.latest = t; word {
	case "/join":
		return c.open(id, t.Network, rest)
	case "/part":
		c.shut(t)
		return 0, nil
	case "/me":
		return id, t.say(rest, true)
	case "/msg":
		return id, t.whisper(rest)
	case "/nick":
		return id, t.link.rename(rest)
	case "/names":
		return id, t.listNames()
	}
	if strings.HasPrefix(word, "/") {
		return id, ErrNotMine
	}
	return id, t.say(text, false)
}

// open returns the tab of a channel, which may be followed by its key. If it refuses, it returns from.
func (c *Client) open(from int, address, channel string) (int, error) {
	words := append(strings.Fields(channel), "", "")
	if channel = words[0]; channel == "" || words[2] != "" {
		return from, refusal("To open a channel, type /irc SERVER #CHANNEL, and then its key if it has one.")
	}
	if !strings.ContainsAny(channel[:1], "#&+!") {
		channel = "#" + channel
	}
	if max(len(channel), len(words[1])) > maxChannel || strings.Contains(channel+words[1], ",") || ircline.Text(channel) != channel {
		return from, refusal("No channel has such a name or key.")
	}
	network, err := ircline.ParseNetwork(address)
	if err != nil {
		return from, refusal(err.Error() + ".")
	}
	links := map[ircline.Network]*link{}
	for _, t := range c.tabs {
		links[t.link.network] = t.link
	}
	l := links[network]
	if l == nil {
		l = &link{c: c, network: network, address: address, wanted: nickFor(c.name)}
	}
	t := l.tab(channel)
	if t == nil {
		if len(c.tabs) >= MaxTabs || links[network] == nil && len(links) >= maxLinks {
			return from, refusal(fmt.Sprintf("You can have %d channels open, on %d networks. Leave one first.", MaxTabs, maxLinks))
		}
		c.lastID++
		t = &tab{Tab: Tab{c.lastID, channel, l.address}, link: l}
		c.tabs = append(c.tabs, t)
	}
	if t.key, l.latest = words[1], t; t.present == nil {
		t.enter()
	}
	return t.ID, nil
}

// shut closes a tab, and its connection if no other uses that.
func (c *Client) shut(t *tab) {
	c.tabs = slices.DeleteFunc(c.tabs, func(other *tab) bool { return other == t })
	if rest := t.link.tabs(); len(rest) == 0 {
		t.link.hangUp()
	} else {
		t.link.latest = rest[0]
		_ = t.link.send(ircline.Format("", "PART", t.Channel)) // if it is not connected, it has left
	}
}

func (t *tab) show(kind Kind, speaker, text string) {
	if c := t.link.c; text != "" {
		c.news = append(c.news[max(0, len(c.news)+1-maxNews):], Line{t.ID, kind, speaker, text})
	}
}

// enter joins the channel, connecting first if need be.
func (t *tab) enter() {
	switch l := t.link; {
	case l.conn == nil:
		t.show(Notice, "", "Connecting to "+l.address+"…")
		l.connect()
	case l.conn.welcomed:
		params := []string{t.Channel}
		if t.key != "" {
			params = append(params, t.key)
		}
		if err := l.send(ircline.Format("", "JOIN", params...)); err != nil {
			t.show(Problem, "", err.Error())
		}
	}
}

const errNotIn = refusal("You are not in the channel, so that was not sent. Trying to join it.")

func (t *tab) say(text string, action bool) error {
	if t.present == nil {
		t.enter()
		return errNotIn
	}
	if text = ircline.Text(text); text == "" {
		return nil
	}
	lines := ircline.Lines("", sourceRoom, "PRIVMSG", t.Channel, text)
	if action {
		lines = nil
		for _, piece := range ircline.Cut(text, ircline.Max-sourceRoom-maxChannel-len("PRIVMSG  :\x01ACTION \x01\r\n")) {
			lines = append(lines, ircline.Format("", "PRIVMSG", t.Channel, "\x01ACTION "+piece+"\x01")...)
		}
		text = "*" + text + "*"
	}
	err := t.link.send(lines)
	if err == nil {
		t.show(Said, t.link.conn.nick, text)
	}
	return err
}

func (t *tab) whisper(typed string) error {
	nick, text, _ := strings.Cut(ircline.Text(typed), " ")
	if text == "" || len(nick) > maxChannel {
		return refusal("Type /msg, a nick and what to say.")
	}
	err := t.link.send(ircline.Lines("", sourceRoom, "PRIVMSG", nick, text))
	if strings.EqualFold(nick, "NickServ") {
		text = "(not shown, as it may hold a password)"
	}
	if err == nil {
		t.show(Private, "To "+nick, text)
	}
	return err
}

func (t *tab) listNames() error {
	if t.present == nil {
		return refusal("You are not in the channel.")
	}
	const most = 50
	var nicks []string
	for _, nick := range t.present {
		nicks = append(nicks, nick)
	}
	slices.Sort(nicks)
	list := strings.Join(nicks[:min(len(nicks), most)], ", ")
	if len(nicks) > most {
		list += fmt.Sprintf(" and %d more", len(nicks)-most)
	}
	t.show(Notice, "", "Here: "+list+".")
	return nil
}
