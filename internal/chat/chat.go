// Package chat holds all that passes between a world's chat and what is outside it,
// such as IRC: [Event] goes out and [Request] comes in. Both are plain data, so the
// two sides need not share a process. Neither is saved, and either can be lost in a crash.
package chat

import (
	"strings"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/names"
)

// A Speaker is a character. One with no ID is a guest or a creature.
type Speaker struct {
	ID    uint64 `json:"id,omitempty"`
	Name  string `json:"name"`
	Guest bool   `json:"guest,omitempty"`
}

// Title is the name that players see. No character's can have brackets.
func (s Speaker) Title() string {
	if s.Guest {
		return s.Name + " (guest)"
	}
	return s.Name
}

// A Scope says who may read a line.
type Scope string

// The scopes.
const (
	// Local is for those who see the speaker, and World for anyone.
	Local Scope = "local"
	World Scope = "world"
	// Members is for the readers, who are those of a [Channel].
	Members Scope = "members"
	// Whisper is for its one reader.
	Whisper Scope = "whisper"
	// Notice is from the game, for its one reader outside it.
	Notice Scope = "notice"
)

// A Line is something that was said. Each is reported once, however many hear it.
type Line struct {
	Scope Scope `json:"scope"`
	// Channel is the key of a channel of members.
	Channel string   `json:"channel,omitempty"`
	Speaker Speaker  `json:"speaker,omitzero"`
	Text    string   `json:"text"`
	Readers []uint64 `json:"readers,omitempty"`
	// Zone and Cell are where a local or world line was said, unless that was outside.
	Zone string    `json:"zone,omitempty"`
	Cell grid.Cell `json:"cell,omitzero"`
	// Origin is that of the request that brought it, if one did.
	Origin string `json:"origin,omitempty"`
}

// A Channel is a pack's channel as it now stands. One that has ended has no members.
type Channel struct {
	// Key is that of the shared entity which keeps it.
	Key     string    `json:"key"`
	Kind    string    `json:"kind"`
	Title   string    `json:"title,omitempty"`
	Topic   string    `json:"topic,omitempty"`
	Members []Speaker `json:"members,omitempty"`
}

// An Event is news from the world. One field is set.
type Event struct {
	Line    *Line    `json:"line,omitempty"`
	Channel *Channel `json:"channel,omitempty"`
	// Command is one of the server's own that a player typed, without its slash.
	Command *Line `json:"command,omitempty"`
	// Came and Went say that a character began or ceased to be played.
	Came *Speaker `json:"came,omitempty"`
	Went *Speaker `json:"went,omitempty"`
}

// ActsCommand is the command after which a player can type any act of package staff.
const ActsCommand = "admin"

// ShortActs returns the acts that are also commands, unless a game has its own of that name.
func ShortActs() []string {
	return []string{"report", "who", "whois", "kick", "mute", "unmute", "ban", "unban", "teleport", "give", "announce"}
}

// A Verb is what a request asks. It is also the name of the letter that carries it on.
type Verb string

// The verbs.
const (
	// Shout says Text to the world.
	Shout Verb = "chat.shout"
	// Say says Text on the channel whose key is To.
	Say Verb = "chat.say"
	// Tell whispers Text to the character named To.
	Tell Verb = "chat.tell"
	// Listen says that the speaker is reading from outside, and asks for their channels. It
	// lapses unless it is repeated every [ListenEvery] seconds. Leave ends it at once.
	Listen Verb = "chat.listen"
	Leave  Verb = "chat.leave"
)

// ListenEvery is the seconds between two of one speaker's [Listen] requests.
const ListenEvery = 60

// A Request comes from outside the world. Its sender vouches for the speaker.
type Request struct {
	Verb    Verb    `json:"verb"`
	Speaker Speaker `json:"speaker"`
	To      string  `json:"to,omitempty"`
	Text    string  `json:"text,omitempty"`
	// Origin comes back with the line, so that it is not echoed to whoever typed it.
	Origin string `json:"origin,omitempty"`
}

// Key returns the key of the shared entity that deals with a request.
func (r Request) Key() string {
	switch r.Verb {
	case Say:
		return r.To
	case Tell:
		return SpeakerKey(r.To)
	default:
		return SpeakerKey(r.Speaker.Name)
	}
}

// SpeakerKey returns the key of the shared entity that goes by a character's name.
func SpeakerKey(name string) string {
	key := "person:" + names.Key(name)
	return strings.ToValidUTF8(key[:min(len(key), 256)], "")
}
