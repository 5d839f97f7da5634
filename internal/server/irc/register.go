//go:build !js

package irc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ergochat/irc-go/ircmsg"
	"github.com/ergochat/irc-go/ircutils"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/ircline"
	"github.com/holm-engine/holm/internal/lobby"
	"github.com/holm-engine/holm/internal/names"
)

// maxSASL holds two names and the longest password.
const maxSASL = 1024

// A registration is what a client has said of itself. Only its own goroutine uses it.
type registration struct {
	nick, password string
	// named is set by USER. negotiating holds the welcome back until CAP END.
	named, negotiating, hasSASL bool
	// sasl collects an exchange that is under way.
	sasl *ircutils.SASLBuffer
	// characters are those of the account that has signed in, and wanted is the one that SASL asked for.
	characters []lobby.Character
	wanted     string
}

func (c *conn) onCap(ctx context.Context, m ircmsg.Message) {
	switch sub, list := strings.ToUpper(m.Params[0]), ircline.Param(m, 1); sub {
	case "LS":
		offer := "sasl"
		if list >= "302" {
			offer += "=PLAIN"
		}
		c.negotiating = true
		c.reply("CAP", sub, offer)
	case "LIST":
		if list = ""; c.hasSASL {
			list = "sasl"
		}
		c.reply("CAP", sub, list)
	case "REQ":
		c.negotiating = true
		if wish := strings.TrimSpace(list); wish == "sasl" || wish == "-sasl" {
			c.hasSASL = wish == "sasl"
			c.reply("CAP", "ACK", wish)
		} else {
			c.reply("CAP", "NAK", list)
		}
	case "END":
		c.negotiating = false
		c.register(ctx)
	default:
		c.reply(errInvalidCapCmd, m.Params[0], "Invalid CAP command")
	}
}

func (c *conn) onPass(_ context.Context, m ircmsg.Message) {
	// Some clients send a password with spaces as it is.
	c.password = strings.Join(m.Params, " ")
}

func (c *conn) onUser(ctx context.Context, _ ircmsg.Message) {
	c.named = true
	c.register(ctx)
}

func (c *conn) onNick(ctx context.Context, m ircmsg.Message) {
	switch nick, u := ircline.Param(m, 0), c.user.Load(); {
	case nick == "":
		c.reply(errNoNicknameGiven, "No nickname given")
	case !validNick(nick):
		c.reply(errErroneousNickname, nick, "Erroneous nickname")
	case u == nil:
		// Whether it is free is left until the client has had its chance to sign in.
		c.nick = nick
		c.register(ctx)
	case nick == u.Nick():
	case !u.guest:
		c.reply(errErroneousNickname, nick, "Your nick is your character's name. Sign in again to be another.")
	default:
		c.claim(ctx, u, nick, func() {})
	}
}

// claim gives a guest a nick and runs then, under the lock, unless that is someone else's.
func (c *conn) claim(ctx context.Context, u *user, nick string, then func()) {
	_, taken, err := c.s.holder(ctx, nick)
	if err != nil {
		c.failed(ctx, err)
		return
	}
	c.s.locked(func() {
		switch other := c.s.nicks[fold(nick)]; {
		case taken:
			c.reply(errNicknameInUse, nick, "That is a player's name, or looks like one. Sign in, or choose another.")
		case other != nil && other != u:
			c.reply(errNicknameInUse, nick, "Nickname is already in use")
		default:
			c.s.name(u, nick)
			then()
		}
	})
}

func (c *conn) onAuthenticate(ctx context.Context, m ircmsg.Message) {
	switch word := m.Params[0]; {
	case c.characters != nil:
		c.reply(errSASLAlready, "You have already signed in")
	case c.user.Load() != nil || !c.hasSASL:
		c.reply(errSASLFail, "Ask for the sasl capability, and sign in before you register")
	case word == "*":
		c.abortSASL()
	case c.sasl != nil:
		c.takeSASL(ctx, word)
	case strings.EqualFold(word, "PLAIN"):
		c.sasl = ircutils.NewSASLBuffer(maxSASL)
		c.send(ircline.Format("", "AUTHENTICATE", "+"))
	default:
		c.reply(rplSASLMechs, "PLAIN", "are available SASL mechanisms")
		c.reply(errSASLFail, "SASL authentication failed")
	}
}

func (c *conn) abortSASL() {
	c.sasl = nil
	c.reply(errSASLAborted, "SASL authentication aborted")
}

func (c *conn) takeSASL(ctx context.Context, chunk string) {
	done, data, err := c.sasl.Add(chunk)
	if !done {
		return
	}
	c.sasl = nil
	switch parts := strings.Split(string(data), "\x00"); {
	case errors.Is(err, ircutils.ErrSASLTooLong), errors.Is(err, ircutils.ErrSASLLimitExceeded):
		c.reply(errSASLTooLong, "SASL message too long")
	case len(parts) != 3:
		c.reply(errSASLFail, "That is not a PLAIN message")
	default:
		c.wanted = parts[1]
		if why := c.signIn(ctx, lobby.Credentials{Name: parts[1], Password: parts[2]}, parts[1], parts[2]); why != "" {
			c.reply(errSASLFail, why)
			return
		}
		who := c.character()
		c.reply(rplLoggedIn, source(who), nickOf(who.Name), "You are now logged in as "+who.Name)
		c.reply(rplSASLSuccess, "SASL authentication successful")
	}
}

// signIn tries an account's name and password, if there are any, and then another password
// on the account that has the character of a nick. It returns why it failed, or "".
func (c *conn) signIn(ctx context.Context, named lobby.Credentials, nick, password string) string {
	holder, _, err := c.s.holder(ctx, nick)
	tries := []lobby.Credentials{{Name: cmp.Or(holder, nick), Password: password}}
	if named.Name != "" && (names.Key(named.Name) != names.Key(tries[0].Name) || named.Password != password) {
		tries = slices.Insert(tries, 0, named)
	}
	var why string
	for _, try := range tries {
		var account int64
		var characters []lobby.Character
		if err == nil {
			account, characters, err = c.s.cfg.Accounts.SignIn(ctx, c.visitor.Remote, try)
		}
		switch refusal, refused := errors.AsType[*lobby.Failure](err); {
		case refused:
			why, err = cmp.Or(why, refusal.Message), nil
		case err != nil:
			c.failed(ctx, err)
			return "The accounts cannot be read just now."
		case len(characters) == 0:
			return "That account has no character yet. Make one in the game first."
		default:
			c.visitor.Account, c.characters = account, characters
			return ""
		}
	}
	return why
}

// character returns the one that the nick names, or else SASL's name, or else the account's first.
func (c *conn) character() chat.Speaker {
	chosen := c.characters[0]
	for _, nick := range []string{c.wanted, c.nick} {
		for _, character := range c.characters {
			if slices.ContainsFunc(readings(nick), func(name string) bool { return names.Key(name) == names.Key(character.Name) }) {
				chosen = character
			}
		}
	}
	return chat.Speaker{ID: chosen.ID, Name: chosen.Name}
}

// register welcomes a client once it has said enough.
func (c *conn) register(ctx context.Context) {
	if c.user.Load() != nil || c.nick == "" || !c.named || c.negotiating {
		return
	}
	if c.sasl != nil {
		c.abortSASL()
	}
	if password := c.password; password != "" && c.characters == nil {
		var named lobby.Credentials
		if name, rest, ok := strings.Cut(password, ":"); ok {
			named = lobby.Credentials{Name: name, Password: rest}
		}
		if why := c.signIn(ctx, named, c.nick, password); why != "" {
			c.reply(errPasswdMismatch, why)
			c.close(why)
			return
		}
	}
	if c.password = ""; c.characters != nil {
		c.visitor.Character = c.character().ID
	}
	switch nick := c.nick; {
	case !c.vet(ctx):
	case c.characters != nil:
		c.s.locked(func() { c.welcome(c.s.player(c.character())) })
	default:
		guest := &user{guest: true}
		c.nick = ""
		c.claim(ctx, guest, nick, func() { c.welcome(guest) })
	}
}

func (c *conn) welcome(u *user) {
	c.s.attach(c, u)
	title := names.CleanLine(c.s.cfg.Title(), 64)
	c.reply(rplWelcome, "Welcome to "+title+", "+source(u.speaker()))
	c.reply(rplYourHost, "Your host is "+serverName+", running Holm")
	c.reply(rplCreated, "This server was started "+c.s.started.UTC().Format(time.RFC1123))
	c.reply(rplMyInfo, serverName, "holm", "i", "nst")
	c.reply(rplISupport, "CASEMAPPING=ascii", "CHANTYPES=#", "CHANMODES=,,,nst", "PREFIX=", "CHANNELLEN=200", fmt.Sprint("NICKLEN=", maxNick),
		fmt.Sprintf("TARGMAX=JOIN:%[1]d,PART:%[1]d,NAMES:%[1]d,PRIVMSG:1,NOTICE:1", maxTargets),
		"NETWORK="+strings.ReplaceAll(wordOf(title), "\\", "_"), "are supported by this server")
	c.onLusers(u, ircmsg.Message{})
	c.onMotd(u, ircmsg.Message{})
	c.s.listen(u)
}
