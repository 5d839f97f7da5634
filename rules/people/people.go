// Package people lets players find one another by name in any zone: whispers, friends and ignoring.
package people

import (
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
)

const (
	maxIgnored = 100
	// maxWhisper is in bytes, and holds any line of chat.
	maxWhisper = 1024
	// guestMark ends the name of a guest on IRC, who is in no directory.
	guestMark = " (guest)"
)

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "people", Register: func(r *game.Registry) { From(r) }}

// Rules are the pack's calls.
type Rules struct {
	dir      *directory.Directory
	whisper  directory.Call
	lastFrom game.Component[string]
	ignore   post.Letter[lookup]
	panel    game.Panel
	friendship
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "people", build) }

// A lookup asks the directory how a name is really spelled.
type lookup struct {
	Asker game.ID
	Name  string
}

func build(r *game.Registry) *Rules {
	p := &Rules{dir: directory.From(r)}
	p.lastFrom = game.NewComponent(r, "people.last_from", game.ComponentConfig[string]{Soft: true})
	p.whisper = p.dir.Whisper(r, "people.whisper", func(a game.Actor, from directory.Person, text string) error {
		a.Chat("Whisper", from.Name, text)
		p.lastFrom.Set(a.Entity, from.Name)
		return nil
	}, func(a game.Actor, to directory.Person, text string) error {
		a.Chat("To "+to.Name, a.Title(), text)
		return nil
	})
	found := post.ForPlayer(r, "people.ignore.found", p.startIgnoring)
	p.ignore = post.ForShared(r, "people.ignore", func(e game.Entity, v lookup) error {
		if entry, ok := p.dir.Entry(e); ok {
			found.Post(e.Zone(), v.Asker, entry.Person)
		} else {
			p.dir.Tell(e.Zone(), directory.Unknown(v.Name)+" For a guest, type /ignore "+v.Name+guestMark+".", v.Asker)
		}
		return nil
	})
	p.addFriendship(r)
	p.addPanel(r)

	for _, name := range []string{"w", "whisper"} {
		r.Command(name, func(a game.Actor, text string) error {
			to, line := directory.Split(text)
			return p.Whisper(goods.Behind(a), to, line)
		})
	}
	r.Command("r", func(a game.Actor, text string) error {
		if a = goods.Behind(a); !p.lastFrom.Has(a.Entity) {
			return game.Refuse("Nobody has whispered to you yet.")
		}
		return p.Whisper(a, p.lastFrom.Get(a.Entity), text)
	})
	byName := func(command string, do func(game.Actor, string) error) {
		r.Command(command, func(a game.Actor, text string) error { return do(goods.Behind(a), directory.Name(text)) })
	}
	byName("friend", p.befriend)
	byName("unfriend", p.unfriend)
	byName("ignore", p.Ignore)
	byName("unignore", p.Unignore)
	return p
}

// Whisper says a line to the player of that name alone, in any zone. If they do not get it, the speaker is told why.
func (p *Rules) Whisper(speaker game.Actor, name, text string) error {
	if strings.TrimSpace(text) == "" {
		return game.Refuse(`Type /w, a name and what to say. A name with spaces goes in "quotes".`)
	}
	if err := speaker.MaySpeak(); err != nil {
		return err
	}
	return p.whisper.Ring(speaker, name, text[:min(len(text), maxWhisper)])
}

// Ignore stops chat, whispers, invitations and mail from the player of that name, and ends a friendship with them.
func (p *Rules) Ignore(player game.Actor, name string) error {
	key, err := p.dir.Address(player, name)
	if err != nil {
		return err
	} else if strings.HasSuffix(name, guestMark) {
		return p.startIgnoring(player, directory.Person{Name: name})
	}
	p.ignore.Share(player.Zone(), key, lookup{player.ID(), name})
	return nil
}

func (p *Rules) startIgnoring(a game.Actor, who directory.Person) error {
	switch names := a.Ignored(); {
	case slices.Contains(names, who.Name):
	case len(names) >= maxIgnored:
		a.Tell("You can ignore 100 people. Take someone off the list first.")
		return nil
	default:
		a.SetIgnored(append(names, who.Name))
		p.dir.Publish(a)
		p.part(a, who.ID)
		a.Redraw()
	}
	a.Tell("You are ignoring " + who.Name + ".")
	return nil
}

// Unignore undoes Ignore.
func (p *Rules) Unignore(player game.Actor, name string) error {
	if !p.Ignores(player, name) {
		return game.Refuse("You are not ignoring anyone of that name.")
	}
	player.SetIgnored(slices.DeleteFunc(player.Ignored(), func(n string) bool { return directory.Same(n, name) }))
	p.dir.Publish(player)
	player.Tell("You are no longer ignoring " + name + ".")
	return nil
}

// Ignores reports whether a player ignores the one of that name.
func (p *Rules) Ignores(player game.Actor, name string) bool {
	return slices.ContainsFunc(player.Ignored(), func(n string) bool { return directory.Same(n, name) })
}
