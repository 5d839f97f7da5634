//go:build !js

package irc

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ergochat/irc-go/ircmsg"

	"github.com/holm-engine/holm/internal/ircline"
)

const (
	// maxTargets is how many channels or nicks one command may name, and maxWho how many users WHO lists.
	maxTargets = 8
	maxWho     = 500
	// listCost is how many lines a command counts as if its answer can be long, or reaches many.
	listCost = 4
)

// A stage says when a command may be given.
type stage uint8

const (
	registered stage = iota
	unregistered
	always
)

// A command has run, which may wait for the database, or else shared, which runs under the server's lock.
type command struct {
	stage        stage
	params, cost int
	run          func(*conn, context.Context, ircmsg.Message)
	shared       func(*conn, *user, ircmsg.Message)
}

var commands = map[string]command{
	"CAP":          {stage: always, params: 1, run: (*conn).onCap},
	"AUTHENTICATE": {stage: always, params: 1, run: (*conn).onAuthenticate},
	"PASS":         {stage: unregistered, params: 1, run: (*conn).onPass},
	"USER":         {stage: unregistered, params: 4, run: (*conn).onUser},
	"NICK":         {stage: always, cost: listCost, run: (*conn).onNick},
	"PING":         {stage: always, params: 1, run: (*conn).onPing},
	"PONG":         {stage: always, run: func(*conn, context.Context, ircmsg.Message) {}},
	"QUIT":         {stage: always, run: func(c *conn, _ context.Context, _ ircmsg.Message) { c.close("Goodbye for now.") }},
	"PRIVMSG":      {run: (*conn).onSay},
	"NOTICE":       {run: (*conn).onSay},
	"JOIN":         {params: 1, cost: listCost, shared: (*conn).onJoin},
	"PART":         {params: 1, shared: (*conn).onPart},
	"NAMES":        {cost: listCost, shared: (*conn).onNames},
	"WHO":          {cost: listCost, shared: (*conn).onWho},
	"WHOIS":        {params: 1, shared: (*conn).onWhois},
	"ISON":         {params: 1, shared: (*conn).onIsOn},
	"USERHOST":     {params: 1, shared: (*conn).onUserHost},
	"TOPIC":        {params: 1, shared: (*conn).onTopic},
	"LIST":         {shared: (*conn).onList},
	"MODE":         {params: 1, shared: (*conn).onMode},
	"AWAY":         {shared: (*conn).onAway},
	"MOTD":         {shared: (*conn).onMotd},
	"LUSERS":       {shared: (*conn).onLusers},
}

func (c *conn) obey(ctx context.Context, m ircmsg.Message) {
	u := c.user.Load()
	switch cmd, known := commands[m.Command]; {
	case u == nil && cmd.stage == registered:
		c.reply(errNotRegistered, "You have not registered")
	case !known:
		c.reply(errUnknownCommand, m.Command, "Unknown command")
	case u != nil && cmd.stage == unregistered:
		c.reply(errAlreadyRegistered, "You may not reregister")
	case len(m.Params) < cmd.params:
		c.reply(errNeedMoreParams, m.Command, "Not enough parameters")
	case cmd.run != nil:
		cmd.run(c, ctx, m)
	default:
		c.s.locked(func() {
			if u.conn == c {
				cmd.shared(c, u, m)
			}
		})
	}
}

func (c *conn) onPing(_ context.Context, m ircmsg.Message) {
	c.send(ircline.Format(serverName, "PONG", serverName, m.Params[0]))
}

// targets returns the names in a list.
func (c *conn) targets(list string) []string {
	all := strings.Split(list, ",")
	if len(all) > maxTargets {
		c.reply(errTooManyTargets, all[maxTargets], "Too many targets")
	}
	return all[:min(len(all), maxTargets)]
}

// find returns a room, or says that there is none.
func (c *conn) find(u *user, name string) *room {
	r := c.s.room(u, name)
	if r == nil {
		c.reply(errNoSuchChannel, name, "No such channel. The channels are the game's; LIST shows yours.")
	}
	return r
}

func (c *conn) onJoin(u *user, m ircmsg.Message) {
	if m.Params[0] == "0" {
		for _, r := range c.s.roomsOf(u) {
			if r.joined[c] {
				r.part(u)
			}
		}
		return
	}
	for _, name := range c.targets(m.Params[0]) {
		if r := c.find(u, name); r != nil {
			r.join(u)
		}
	}
}

func (c *conn) onPart(u *user, m ircmsg.Message) {
	for _, name := range c.targets(m.Params[0]) {
		if r := c.find(u, name); r != nil && r.joined[c] {
			r.part(u)
		} else if r != nil {
			c.reply(errNotOnChannel, r.name, "You're not on that channel")
		}
	}
}

func (c *conn) onNames(u *user, m ircmsg.Message) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(c.targets(fold(ircline.Param(m, 0)))))) {
		if r := c.s.room(u, name); r != nil {
			r.listNames(c)
		} else {
			c.reply(rplEndOfNames, name, "End of /NAMES list")
		}
	}
}

// realName says what a user is.
func realName(u *user) string {
	switch {
	case u.guest:
		return u.speaker().Title()
	case u.playing:
		return u.character.Name + " (in the game)"
	}
	return u.character.Name
}

func (c *conn) onWho(u *user, m ircmsg.Message) {
	mask, where := ircline.Param(m, 0), "*"
	var found []*user
	if r := c.s.room(u, mask); r != nil {
		found, where = r.users(maxWho), r.name
	} else if other := c.s.nicks[fold(mask)]; other != nil {
		found = []*user{other}
	}
	for _, other := range found {
		nick, kind := identity(other.speaker())
		c.reply(rplWhoReply, where, kind, kind+"."+serverName, serverName, nick, "H", "0 "+realName(other))
	}
	c.reply(rplEndOfWho, mask, "End of WHO list")
}

func (c *conn) onWhois(_ *user, m ircmsg.Message) {
	name := m.Params[len(m.Params)-1]
	if other := c.s.nicks[fold(name)]; other == nil {
		c.reply(errNoSuchNick, name, "No such nick")
	} else {
		nick, kind := identity(other.speaker())
		if c.reply(rplWhoisUser, nick, kind, kind+"."+serverName, "*", realName(other)); !other.guest {
			c.reply(rplWhoisAccount, nick, nick, "is logged in as")
		}
	}
	c.reply(rplEndOfWhois, name, "End of /WHOIS list")
}

// describe returns a word for each user who is here, of those that a command names.
func (c *conn) describe(m ircmsg.Message, word func(nick, kind string) string) string {
	var words []string
	for name := range strings.FieldsSeq(strings.Join(m.Params, " ")) {
		if other := c.s.nicks[fold(name)]; other != nil {
			words = append(words, word(identity(other.speaker())))
		}
	}
	return strings.Join(words, " ")
}

func (c *conn) onIsOn(_ *user, m ircmsg.Message) {
	c.reply(rplIsOn, c.describe(m, func(nick, _ string) string { return nick }))
}

func (c *conn) onUserHost(_ *user, m ircmsg.Message) {
	c.reply(rplUserHost, c.describe(m, func(nick, kind string) string { return nick + "=+" + kind + "@" + kind + "." + serverName }))
}

func (c *conn) onTopic(u *user, m ircmsg.Message) {
	switch r := c.find(u, m.Params[0]); {
	case r == nil:
	case len(m.Params) > 1:
		c.reply(errChanOPrivsNeeded, r.name, "The topic is set in the game")
	case r.topic == "":
		c.reply(rplNoTopic, r.name, "No topic is set")
	default:
		c.reply(rplTopic, r.name, r.topic)
	}
}

func (c *conn) onList(u *user, m ircmsg.Message) {
	c.reply(rplListStart, "Channel", "Users  Name")
	wanted := strings.Split(fold(ircline.Param(m, 0)), ",")
	for _, r := range c.s.roomsOf(u) {
		// Clients also send conditions, such as <10000, which every channel is taken to meet.
		if !strings.HasPrefix(wanted[0], "#") || slices.Contains(wanted, fold(r.name)) {
			c.reply(rplList, r.name, strconv.Itoa(len(r.present)), r.topic)
		}
	}
	c.reply(rplListEnd, "End of /LIST")
}

func (c *conn) onMode(u *user, m ircmsg.Message) {
	if name := m.Params[0]; fold(name) == fold(u.Nick()) {
		c.reply(rplUModeIs, "+i")
		return
	} else if !strings.HasPrefix(name, "#") {
		c.reply(errUsersDontMatch, "Can't change mode for other users")
		return
	}
	switch r := c.find(u, m.Params[0]); {
	case r == nil:
	case len(m.Params) == 1 && r.key == worldKey:
		c.reply(rplChannelModeIs, r.name, "+nt")
	case len(m.Params) == 1:
		c.reply(rplChannelModeIs, r.name, "+nst")
	case len(m.Params) == 2 && strings.TrimPrefix(m.Params[1], "+") == "b":
		c.reply(rplEndOfBanList, r.name, "End of channel ban list")
	default:
		c.reply(errChanOPrivsNeeded, r.name, "The game decides who may do what here")
	}
}

// onAway only answers, since the game has no such state. Bouncers send it unasked.
func (c *conn) onAway(_ *user, m ircmsg.Message) {
	if ircline.Param(m, 0) == "" {
		c.reply(rplUnaway, "You are no longer marked as being away")
	} else {
		c.reply(rplNowAway, "Others are not shown that you are away")
	}
}

func (c *conn) onLusers(_ *user, _ ircmsg.Message) {
	c.reply(rplLUserClient, fmt.Sprintf("There are %d players and %d guests on 1 server", len(c.s.players), len(c.s.guestList)))
	c.reply(rplLUserMe, fmt.Sprintf("I have %d clients and 0 servers", len(c.s.players)+len(c.s.guestList)))
}

func (c *conn) onMotd(u *user, _ ircmsg.Message) {
	c.reply(rplMOTDStart, "- "+serverName+" Message of the day - ")
	c.reply(rplMOTD, "- Join "+worldName+" to talk with everyone in the game.")
	if u.guest {
		c.reply(rplMOTD, "- You are a guest. Players sign in with SASL PLAIN, or with the server password ACCOUNT:PASSWORD.")
	} else {
		c.reply(rplMOTD, "- You are "+u.character.Name+". Your whispers and your other channels come here by themselves.")
	}
	c.reply(rplEndOfMOTD, "End of /MOTD command.")
}
