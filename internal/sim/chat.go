package sim

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/names"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// A player may say chatBurst lines at once, and then one each chatEvery.
	chatBurst = 8
	chatEvery = 1 * second
	// hearing is how many cells away a thing hears what a player says.
	hearing = 8
	// speechWork is what a line costs a handler, which so can say 500.
	speechWork = 100
	// maxMissed is how many bytes are kept for a player who has no link.
	maxMissed = 8192
)

// A speech is a line of chat, a notice or a sound, waiting for the end of the tick.
type speech struct {
	// overheard, if set, is all that there is to it.
	overheard *overheard
	// message, if set, is sent as it is; sound is set for a sound.
	message wire.Message
	sound   *content.Sound
	// to is set for what one player alone hears, and link if they had one then.
	to   *player
	link Link
	tone wire.Tone

	channel wire.Channel
	// speaker is nil for a line from another zone. chunk is where a local line is heard.
	speaker    *Entity
	chunk      *chunk
	name, text string

	// In space it is for those who see about, or else the point at, and also see with if that is set.
	about, with *body
	at          *flight.Point
}

// clip makes content's text fit the protocol.
func clip(text string, maxBytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), maxBytes)], "")
}

// Tell shows a sentence to an actor's player, if it has one.
func (z *Zone) Tell(e *Entity, text string) {
	z.Spend(speechWork)
	z.notify(e, wire.ToneInfo, text)
}

func (z *Zone) notify(e *Entity, tone wire.Tone, text string) {
	z.overhear(e, Heard{Text: clip(text, maxTextBytes)})
	if p := e.seat(); p != nil {
		z.pending.speech = append(z.pending.speech, speech{to: p, link: p.link, tone: tone, text: clip(text, maxTextBytes)})
	} else {
		z.notifyAfar(e, tone, text)
	}
}

// Play has an entity make a sound for all who see it.
func (z *Zone) Play(e *Entity, sound *content.Sound) {
	z.Spend(speechWork)
	z.pending.speech = append(z.pending.speech, speech{sound: sound, speaker: e.root(), chunk: e.root().filed.chunk, about: e.root().body})
}

// PlayFor plays a sound to an actor's player, if it has one.
func (z *Zone) PlayFor(e *Entity, sound *content.Sound) {
	z.Spend(speechWork)
	if p := e.seat(); p != nil {
		z.pending.speech = append(z.pending.speech, speech{sound: sound, to: p, link: p.link})
	}
}

// Say has an entity speak to those who see it, or to every zone.
func (z *Zone) Say(e *Entity, channel wire.Channel, text string) {
	z.Spend(speechWork)
	e, text = e.root(), names.CleanLine(text, wire.MaxChatRunes)
	if text == "" || !e.exists {
		return
	}
	z.pending.speech = append(z.pending.speech, speech{channel: channel, speaker: e, chunk: e.filed.chunk, about: e.body, name: e.Title(), text: text})
	if z.tapSaid(e, channel, text); channel != wire.ChannelWorld {
		return
	}
	if z.space != nil {
		// Its ref would tell those who do not see the speaker that it is here.
		z.pending.speech[len(z.pending.speech)-1].speaker = nil
	}
	z.broadcast(e.Title(), text)
}

// broadcast sends a line of world chat to the other zones.
func (z *Zone) broadcast(name, text string) {
	line := &Chat{name, text}
	for _, m := range z.game.Maps {
		if m.Name != z.land.Name {
			z.post(Message{To: m.Name, Chat: line})
		}
	}
	z.post(Message{Passing: true, Chat: line})
}

// chat carries out a line, which a player typed or content ordered.
func (z *Zone) chat(e *Entity, channel wire.Channel, text string, typed bool) {
	if text = names.CleanLine(text, wire.MaxChatRunes); channel != wire.ChannelWorld {
		channel = wire.ChannelLocal
	}
	line, isCommand := strings.CutPrefix(text, "/")
	said := z.transact(trigger{hookEngine, "chat"}, e, func() error {
		own := cmp.Or(e.possessor, e)
		if p := own.player; p != nil {
			if p.quietAt > z.now+(chatBurst-1)*chatEvery {
				return Refusal("You are talking too fast. Wait a moment.")
			}
			p.quietAt = max(p.quietAt, z.now) + chatEvery
		}
		if !isCommand {
			if err := cmp.Or(z.MaySpeak(e), z.paceScript(e)); err != nil {
				return err
			}
		}
		// Everyone knows a player by their own name, whomever they possess.
		if !isCommand && channel == wire.ChannelWorld {
			z.Say(own, channel, text)
			return nil
		} else if !isCommand {
			z.Say(e, channel, text)
			return nil
		}
		name, rest, _ := strings.Cut(line, " ")
		if name = strings.ToLower(name); !z.rules.Has(HookCommand, name) {
			if typed && z.askStaff(own, name, line) {
				return nil
			}
			return Refusal(fmt.Sprintf("There is no command /%s.", name))
		}
		return z.raise(trigger{HookCommand, name}, Event{Actor: e, Text: strings.TrimSpace(rest)})
	})
	if !said || isCommand || text == "" || channel != wire.ChannelLocal {
		return
	}
	z.fire(trigger{hook: HookSay}, Event{Actor: e, Text: text})
	for _, listener := range z.Near(z.Place(e), hearing) {
		if listener != e && listener.exists {
			z.fire(trigger{HookHear, listener.proto.Name}, Event{Actor: e, Target: listener, Text: text})
		}
	}
}

func (s *speech) append(b []byte) []byte {
	var ref uint32
	if s.speaker != nil {
		ref = s.speaker.shown.ref
	}
	switch {
	case s.message != nil:
		return s.message.Append(b)
	case s.sound != nil:
		return wire.Sound{Index: uint32(s.sound.Index), Ref: ref}.Append(b)
	case s.to != nil:
		return wire.Notice{Tone: s.tone, Text: s.text}.Append(b)
	}
	return wire.Said{Channel: s.channel, Ref: ref, Name: s.name, Text: s.text}.Append(b)
}

func (z *Zone) emitSpeech() {
	out := z.out
	var world []byte
	for i := range z.pending.speech {
		switch s, start := &z.pending.speech[i], len(out.arena); {
		case s.overheard != nil:
			s.overheard.by.hear(s.overheard.line)
		case s.link != 0:
			out.arena = s.append(out.arena)
			out.addLetter(&out.Held, s.link, start)
		case s.to != nil:
			if len(s.to.missed) < maxMissed {
				s.to.missed = s.append(s.to.missed)
			}
		case s.channel == wire.ChannelWorld:
			world = s.append(world)
			z.spreadToCharacters(s)
		default:
			z.geometry.spread(s)
			z.spreadToScripts(s)
		}
	}
	out.addDelta(&out.Held, Everywhere, world)
	clear(z.pending.speech)
	z.pending.speech = z.pending.speech[:0]
	out.Chat, z.pending.tapped = z.pending.tapped, nil
}
