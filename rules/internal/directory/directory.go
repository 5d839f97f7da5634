// Package directory finds players by name, in any zone.
//
// Each name has an entry, a shared entity that is saved only once a character of that
// name has played. It does not say who is online: a call finds that out by being answered.
package directory

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/post"
)

const (
	maxName = 20
	// A player may send burst letters at once, and then one a second.
	burst = 16
)

// A Person is a character.
type Person = game.Speaker

// An Entry is what is known of a person while they are away.
type Entry struct {
	Person
	Ignored []string `json:",omitempty"`
	// Serial orders the letters that bring it, which may come from several zones.
	Serial int64
	// Retired means that the character has ended for good.
	Retired bool `json:",omitempty"`
}

// Ignores reports whether the person wants nothing from a sender.
func (e Entry) Ignores(sender string) bool { return slices.Contains(e.Ignored, sender) }

// listing is the name under which a player is listed, which a script's SetTitle does not change.
type listing struct {
	Name   string
	Serial int64
}

// A Directory is one zone's access to the entries.
type Directory struct {
	entries  game.Component[Entry]
	listings game.Component[listing]
	quietAt  game.Component[time.Duration]
	list     post.Letter[Entry]
	tell     post.Letter[string]
	calls    game.Component[calls]
	giveUp   game.Timer
}

// From returns the directory.
func From(r *game.Registry) *Directory { return game.Once(r, "people.directory", build) }

func build(r *game.Registry) *Directory {
	d := &Directory{
		entries:  game.NewComponent(r, "people.entry", game.ComponentConfig[Entry]{}),
		listings: game.NewComponent(r, "people.listing", game.ComponentConfig[listing]{}),
		quietAt:  game.NewComponent(r, "people.quiet_at", game.ComponentConfig[time.Duration]{Soft: true}),
		calls:    game.NewComponent(r, "people.calls", game.ComponentConfig[calls]{Soft: true}),
	}
	d.list = post.ForShared(r, "people.list", func(e game.Entity, v Entry) error {
		if old := d.entries.Get(e); old.ID != v.ID || old.Serial < v.Serial {
			d.entries.Set(e, v)
		}
		return nil
	})
	d.tell = post.ForPlayer(r, "people.tell", func(a game.Actor, text string) error {
		a.Tell(text)
		return nil
	})
	d.giveUp = r.SoftTimer("people.give_up", d.expire)
	enlist := func(a game.Actor) error {
		if a.IsPlayer() && !d.listings.Has(a.Entity) {
			d.Publish(a)
		}
		return nil
	}
	r.OnEnter(enlist)
	r.OnRetire(func(a game.Actor) error {
		if a.IsPlayer() {
			d.publish(a, true)
		}
		return nil
	})
	// This finds those who were already playing when the pack was turned on.
	r.OnChange(enlist)
	return d
}

// Publish brings a player's entry up to date.
func (d *Directory) Publish(a game.Actor) { d.publish(a, false) }

func (d *Directory) publish(a game.Actor, retired bool) {
	l := listing{d.Person(a).Name, d.listings.Get(a.Entity).Serial + 1}
	d.listings.Set(a.Entity, l)
	d.list.Share(a.Zone(), key(l.Name), Entry{Person{ID: a.ID(), Name: l.Name}, a.Ignored(), l.Serial, retired})
}

// Person returns who a player is.
func (d *Directory) Person(a game.Actor) Person {
	if name := d.listings.Get(a.Entity).Name; name != "" {
		return Person{ID: a.ID(), Name: name}
	}
	return Person{ID: a.ID(), Name: a.Title()}
}

// Entry returns what an entry's entity knows, if anyone has its name.
func (d *Directory) Entry(e game.Entity) (Entry, bool) {
	entry := d.entries.Get(e)
	return entry, d.entries.Has(e) && !entry.Retired
}

func key(name string) string { return game.SpeakerKey(name) }

// Key returns the key of a shared entity that goes by a name, however that is spelled.
func Key(kind, name string) string {
	k := kind + ":" + game.NameKey(name)
	return strings.ToValidUTF8(k[:min(len(k), 256)], "")
}

// Own returns the key of a player's own entry.
func (d *Directory) Own(a game.Actor) string { return key(d.Person(a).Name) }

// Address returns the key of the entry for a name that a player typed, and counts a letter against their allowance.
func (d *Directory) Address(from game.Actor, name string) (string, error) {
	switch {
	case strings.TrimSpace(name) == "":
		return "", game.Refuse("Say whom you mean, by name.")
	case utf8.RuneCountInString(name) > 2*maxName:
		return "", game.Refuse("Nobody has so long a name.")
	case key(name) == d.Own(from):
		return "", game.Refuse("That is your own name.")
	}
	return key(name), d.Throttle(from)
}

// Throttle counts a letter against a player's allowance. Panels need it, as the engine limits only chat.
func (d *Directory) Throttle(a game.Actor) error {
	if !a.IsPlayer() {
		return game.Refuse("Only players can do that.")
	}
	at := max(d.quietAt.Get(a.Entity), a.Clock())
	if at >= a.Clock()+burst*time.Second {
		return game.Refuse("You are going too fast. Wait a moment.")
	}
	d.quietAt.Set(a.Entity, at+time.Second)
	return nil
}

// Tell shows a sentence to those of the players who are online.
func (d *Directory) Tell(z game.Zone, text string, players ...game.ID) {
	d.tell.Notify(z, text, players...)
}

// Unknown is what a player is told of a name that has no entry.
func Unknown(name string) string { return "Nobody is called " + name + "." }

// Deaf is what a player is told of one who ignores them.
func Deaf(name string) string { return name + " is not listening to you." }

// Same reports whether two spellings are one name.
func Same(a, b string) bool { return game.NameKey(a) == game.NameKey(b) }

// Split parts a command's text into a name and the rest. A name with spaces goes in quotes.
func Split(text string) (name, rest string) {
	end := " "
	if unquoted, ok := strings.CutPrefix(text, `"`); ok {
		text, end = unquoted, `"`
	}
	name, rest, _ = strings.Cut(text, end)
	return name, strings.TrimSpace(rest)
}

// Name reads a command's text that is only a name, in quotes or not.
func Name(text string) string { return strings.Trim(text, `" `) }

// Other returns a thing as a player, if it is one other than a.
func Other(a game.Actor, thing game.Entity) (game.Actor, bool) {
	other, ok := thing.Actor()
	return other, ok && a.IsPlayer() && other.IsPlayer() && other.ID() != a.ID()
}
