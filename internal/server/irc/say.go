//go:build !js

package irc

import (
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/ergochat/irc-go/ircmsg"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/ircline"
	"github.com/holm-engine/holm/internal/wire"
)

// onSay carries out PRIVMSG and NOTICE. A NOTICE is never answered, so that two programs cannot go on for ever.
func (c *conn) onSay(ctx context.Context, m ircmsg.Message) {
	target, text := ircline.Param(m, 0), ircline.Text(ircline.Param(m, 1))
	var refusal []string
	switch {
	case target == "":
		refusal = []string{errNoRecipient, "No recipient given (" + m.Command + ")"}
	case ircline.Param(m, 1) == "":
		refusal = []string{errNoTextToSend, "No text to send"}
	case strings.Contains(target, ","):
		refusal = []string{errTooManyTargets, target, "Too many targets"}
	case text != "":
		if numeric, why := c.say(ctx, m.Command, target, text); why != "" {
			refusal = []string{numeric, target, why}
		}
	}
	if refusal != nil && m.Command == "PRIVMSG" {
		c.reply(refusal[0], refusal[1:]...)
	}
}

// say returns why a line was not said, or "".
func (c *conn) say(ctx context.Context, command, target, text string) (numeric, why string) {
	s, u := c.s, c.user.Load()
	if numeric = errCannotSendToUser; target[0] == '#' {
		numeric = errCannotSendToChan
	}
	// The game's lines are shorter than IRC's.
	pieces := []string{text}
	if utf8.RuneCountInString(text) > wire.MaxChatRunes {
		pieces = ircline.Cut(text, wire.MaxChatRunes)
	}
	now := time.Now()
	switch {
	case !c.speech.AllowN(now, len(pieces)):
		return numeric, "You are talking too fast. Wait a moment."
	case !c.vet(ctx):
		return numeric, ""
	case s.cfg.Warden != nil:
		if err := s.cfg.Warden.MaySpeak(ctx, c.visitor); err != nil {
			return numeric, err.Error()
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	request := chat.Request{Speaker: u.speaker(), Origin: c.origin}
	switch r, other := s.room(u, target), s.nicks[fold(target)]; {
	case r != nil && !r.joined[c]:
		return numeric, "Join the channel first."
	case r != nil && r.key == worldKey:
		request.Verb = chat.Shout
	case r != nil:
		request.Verb, request.To = chat.Say, r.key
	case target[0] == '#':
		return errNoSuchChannel, "No such channel"
	case other == nil:
		return errNoSuchNick, "Nobody of that name is here or in the game."
	case other.guest:
		other.conn.send(ircline.Lines(source(request.Speaker), 0, command, other.Nick(), text))
		return numeric, ""
	case u.guest:
		return numeric, "Guests cannot whisper to players. Sign in, or talk in " + worldName + "."
	default:
		request.Verb, request.To = chat.Tell, other.character.Name
	}
	if u.guest && !s.guests.AllowN(now, len(pieces)) || !s.all.AllowN(now, len(pieces)) {
		return numeric, "Too much is being said from IRC just now. Wait a moment."
	}
	for _, request.Text = range pieces {
		s.cfg.Hear(request)
	}
	return numeric, ""
}
