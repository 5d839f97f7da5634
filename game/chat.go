package game

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/holm-engine/holm/internal/chat"
	"github.com/holm-engine/holm/internal/sim"
)

const (
	// listenLasts allows for one lost word that a player is still reading from outside.
	listenLasts = 5 * chat.ListenEvery * time.Second / 2
	// A channel may have maxMembers, and a player is shown maxChannels of theirs outside the game.
	maxMembers  = 200
	maxChannels = 32
	// tapWork is what a report to the outside costs a handler.
	tapWork = 100
)

// A Speaker is a player as chat knows them, whether or not they are in the world.
//
//holm:go
type Speaker struct {
	ID   ID
	Name string
}

func (s Speaker) plain() chat.Speaker { return chat.Speaker{ID: uint64(s.ID), Name: s.Name} }

func speakerOf(s chat.Speaker) Speaker { return Speaker{ID(s.ID), s.Name} }

// SpeakerKey returns the key of the shared entity that goes by a player's name, however that is spelled.
//
//holm:go
func SpeakerKey(name string) string { return chat.SpeakerKey(name) }

// TellOutside shows a sentence to a player on IRC, if they are signed in there now.
func (z Zone) TellOutside(player ID, text string) {
	z.tap(chat.Event{Line: &chat.Line{Scope: chat.Notice, Text: text, Readers: []uint64{uint64(player)}}})
}

func (z Zone) tap(ev chat.Event) {
	z.Work(tapWork)
	z.live().Tap(ev)
}

// An exchange joins one zone's channels and whispers to those who read from outside.
type exchange struct {
	// channels is on a channel's shared entity. joined and listening are on the one that goes by a player's name.
	channels  Component[chat.Channel]
	joined    Component[[]string]
	listening Component[listener]
	// join and part keep joined up to date, and report has a channel say how it stands.
	join, part, report Letter
	deliver            map[string]func(Entity, Speaker, string) error
}

type listener struct {
	ID    ID
	Until time.Duration
}

func exchangeOf(r *Registry) *exchange { return Once(r, "chat.exchange", newExchange) }

func newExchange(r *Registry) *exchange {
	x := &exchange{
		channels:  NewComponent(r, "chat.channel", ComponentConfig[chat.Channel]{}),
		joined:    NewComponent(r, "chat.joined", ComponentConfig[[]string]{}),
		listening: NewComponent(r, "chat.listening", ComponentConfig[listener]{}),
		deliver:   map[string]func(Entity, Speaker, string) error{},
	}
	others := func(e Entity, args Args) []string {
		return slices.DeleteFunc(x.joined.Get(e), func(key string) bool { return key == args.At(0).Text() })
	}
	x.join = r.Letter("chat.join", func(e Entity, _ []Entity, args Args) error {
		keys := append(others(e, args), args.At(0).Text())
		x.joined.Set(e, keys[max(0, len(keys)-maxChannels):])
		return nil
	})
	x.part = r.Letter("chat.part", func(e Entity, _ []Entity, args Args) error {
		x.joined.Set(e, append([]string(nil), others(e, args)...))
		return nil
	})
	x.report = r.Letter("chat.report", func(e Entity, _ []Entity, _ Args) error {
		if c := x.channels.Get(e); x.deliver[c.Kind] != nil {
			e.Zone().tap(chat.Event{Channel: &c})
		}
		return nil
	})
	r.onRequest(chat.Listen, func(e Entity, v chat.Request) error {
		x.listening.Set(e, listener{ID(v.Speaker.ID), e.Clock() + listenLasts})
		for _, key := range x.joined.Get(e) {
			e.Zone().post(sim.Parcel{Key: key}, x.report, nil, nil, true)
		}
		return nil
	})
	r.onRequest(chat.Leave, func(e Entity, _ chat.Request) error {
		x.listening.Set(e, listener{})
		return nil
	})
	r.onRequest(chat.Say, func(e Entity, v chat.Request) error {
		if c := x.channels.Get(e); x.deliver[c.Kind] == nil || !hasMember(c.Members, v.Speaker) {
			return Refuse("You are not in that channel.")
		}
		return x.say(e, speakerOf(v.Speaker), v.Text, v.Origin)
	})
	return x
}

// onRequest handles a kind of request from outside, whose speaker is told of a refusal.
func (r *Registry) onRequest(verb chat.Verb, f func(Entity, chat.Request) error) {
	r.Letter(string(verb), func(e Entity, _ []Entity, args Args) error {
		var v chat.Request
		if err := json.Unmarshal([]byte(args.At(0).Text()), &v); err != nil {
			return errors.New("only the engine may send this letter")
		}
		if reason, refused := e.Zone().Try(func() error { return f(e, v) }); refused {
			e.Zone().TellOutside(ID(v.Speaker.ID), reason)
		}
		return nil
	})
}

func hasMember(members []chat.Speaker, s chat.Speaker) bool {
	return slices.ContainsFunc(members, func(m chat.Speaker) bool { return m.ID == s.ID })
}

func (x *exchange) say(shared Entity, from Speaker, text, origin string) error {
	c := x.channels.Get(shared)
	line := &chat.Line{Scope: chat.Members, Channel: c.Key, Speaker: from.plain(), Text: text, Origin: origin}
	for _, m := range c.Members {
		line.Readers = append(line.Readers, m.ID)
	}
	shared.Zone().tap(chat.Event{Line: line})
	return x.deliver[c.Kind](shared, from, text)
}

// A Channel is a kind of chat among members, such as that of guilds. A shared entity keeps
// each one. Its members can also read and write it on IRC, whether or not they are playing.
//
//holm:go
type Channel struct {
	x    *exchange
	kind string
}

// Channel adds a kind of channel. deliver runs on a channel's shared entity for each
// line, wherever it was typed, and takes it to the members who are in the world.
//
//holm:go
func (r *Registry) Channel(kind string, deliver func(shared Entity, from Speaker, text string) error) Channel {
	x := exchangeOf(r)
	if x.deliver[kind] != nil || kind == "" {
		r.complain("a channel cannot be named %q; give each kind a name of its own", kind)
	}
	x.deliver[kind] = deliver
	return Channel{x, kind}
}

// Set says what the channel of a shared entity is called and who is in it, up to 200. With nobody it ends.
func (c Channel) Set(shared Entity, title, topic string, members []Speaker) {
	if len(members) > maxMembers {
		panic(sim.Misuse("a channel may have 200 members"))
	}
	z, was := shared.Zone(), c.x.channels.Get(shared)
	now := chat.Channel{Key: shared.Title(), Kind: c.kind, Title: title, Topic: topic}
	for _, m := range members {
		now.Members = append(now.Members, m.plain())
	}
	if now.Title == was.Title && now.Topic == was.Topic && slices.Equal(now.Members, was.Members) {
		return
	}
	tell := func(l Letter, those, except []chat.Speaker) {
		for _, m := range those {
			if !hasMember(except, m) {
				z.PostShared(SpeakerKey(m.Name), l, nil, Text(now.Key))
			}
		}
	}
	tell(c.x.part, was.Members, now.Members)
	tell(c.x.join, now.Members, was.Members)
	z.tap(chat.Event{Channel: new(now)})
	if len(members) == 0 {
		now = chat.Channel{}
	}
	c.x.channels.Set(shared, now)
}

// Say says a line on the channel of a shared entity.
func (c Channel) Say(shared Entity, from Speaker, text string) error {
	if c.x.channels.Get(shared).Kind != c.kind {
		return Refuse("That channel has ended.")
	}
	return c.x.say(shared, from, text, "")
}

// Whispers joins a pack's whispers to IRC.
//
//holm:go
type Whispers struct{ x *exchange }

// Whispers takes the whispers that are typed on IRC; one pack may. deliver runs on the shared
// entity with the [SpeakerKey] of whom one is for. If it refuses, the speaker is told.
//
//holm:go
func (r *Registry) Whispers(deliver func(shared Entity, from Speaker, text string) error) Whispers {
	r.onRequest(chat.Tell, func(e Entity, v chat.Request) error { return deliver(e, speakerOf(v.Speaker), v.Text) })
	return Whispers{exchangeOf(r)}
}

// Pass passes a whisper on to IRC, from the shared entity with the [SpeakerKey] of
// whom it is for, and reports whether they are signed in there.
func (w Whispers) Pass(shared Entity, from Speaker, to ID, text string) bool {
	shared.Zone().tap(chat.Event{Line: &chat.Line{Scope: chat.Whisper, Speaker: from.plain(), Text: text, Readers: []uint64{uint64(to)}}})
	l := w.x.listening.Get(shared)
	return l.ID == to && l.Until > shared.Clock()
}
