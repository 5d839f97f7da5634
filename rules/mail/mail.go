// Package mail sends letters with attachments to players, whether they are online or not.
//
// A mailbox is part of its owner's entry in the directory, and holds the attached stacks
// until they are taken. The owner keeps a copy of the letters' text.
package mail

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/post"
	"github.com/holm-engine/holm/rules/people"
)

// A full mailbox must fit in one letter's argument.
const (
	maxLetters  = 20
	maxText     = 200
	maxAttached = 4
)

// maxSpelt is how many characters of a line in the trade log may list attachments.
const maxSpelt = 1900

// Pack turns the rules on.
//
//holm:go
var Pack = game.Pack{Name: "mail", Register: func(r *game.Registry) { From(r) }}

// Rules are the pack's calls.
type Rules struct {
	dir   *directory.Directory
	tray  game.Box
	boxes game.Component[mailbox]
	// tags keep the stacks in a mailbox apart, and say which letter each came with.
	tags    game.Component[tag]
	read    game.Component[[]int64]
	drafts  game.Component[draft]
	deliver post.Letter[envelope]
	order   post.Letter[order]
	hand    post.Letter[string]
	take    post.Letter[parcel]
	update  post.Letter[mailbox]

	inbox, desk game.Panel
}

// From returns the rules, and turns them on.
func From(r *game.Registry) *Rules { return game.Once(r, "mail", build) }

func build(r *game.Registry) *Rules {
	people.From(r)
	m := &Rules{
		dir:    directory.From(r),
		tray:   r.Box("mail.tray", "Mail", maxAttached),
		boxes:  game.NewComponent(r, "mail.box", game.ComponentConfig[mailbox]{}),
		tags:   game.NewComponent(r, "mail.tag", game.ComponentConfig[tag]{}),
		read:   game.NewComponent(r, "mail.read", game.ComponentConfig[[]int64]{}),
		drafts: game.NewComponent(r, "mail.draft", game.ComponentConfig[draft]{}),
	}
	m.deliver = post.New(r, "mail.deliver", m.delivered)
	m.order = post.ForShared(r, "mail.order", m.ordered)
	m.update = post.ForPlayer(r, "mail.update", m.updated)
	m.take = post.ForPlayer(r, "mail.take", taken)
	m.hand = post.ForPlayer(r, "mail.hand", func(a game.Actor, text string) error {
		a.Tell(text)
		return nil
	})
	m.addInbox(r)
	m.addDesk(r)
	r.Command("mail", func(a game.Actor, text string) error {
		if text == "" {
			m.Open(a)
			return nil
		}
		to, line := directory.Split(text)
		return m.Send(a, to, line, nil)
	})
	return m
}

// Send mails up to 200 letters of text, and up to four stacks from the sender's bag, to the
// player of that name. If it cannot be delivered, the stacks come back.
func (m *Rules) Send(sender game.Actor, name, text string, stacks []game.Entity) error {
	d := draft{To: name, Text: text}
	for _, stack := range stacks {
		d.Picks = append(d.Picks, pick{stack.ID(), stack.Count()})
	}
	return m.send(sender, d)
}

var (
	errTooLong = post.Refusef("A letter can be %d characters long.", maxText)
	errTooMany = post.Refusef("A letter can carry %d stacks.", maxAttached)
	errFrozen  = game.Refuse("You cannot do that now.")
)

func (m *Rules) send(a game.Actor, d draft) error {
	key, err := m.dir.Address(a, d.To)
	switch {
	case err != nil:
		return err
	case strings.TrimSpace(d.Text) == "" && len(d.Picks) == 0:
		return game.Refuse("Write something, or attach something.")
	case strings.TrimSpace(d.Text) != "" && a.MaySpeak() != nil:
		return a.MaySpeak()
	case utf8.RuneCountInString(d.Text) > maxText:
		return errTooLong
	case len(d.Picks) > maxAttached:
		return errTooMany
	case len(d.Picks) > 0 && a.Frozen():
		return errFrozen
	}
	var stacks []game.Entity
	if len(d.Picks) > 0 {
		// Going by way of a box splits stacks, and lets other packs refuse to part with one.
		tray := a.Box(m.tray)
		for _, p := range d.Picks {
			stack, ok := p.find(a)
			if err = game.Refuse("You no longer have all that you attached."); ok {
				err = tray.ReceiveSome(stack, p.Count)
			}
			if err != nil {
				return putBack(a, tray, err)
			}
		}
		stacks = tray.Bag()
	}
	// Control characters would swell sixfold in JSON.
	m.deliver.Share(a.Zone(), key, envelope{m.dir.Person(a), d.To, strings.Map(func(r rune) rune { return max(r, ' ') }, d.Text)}, stacks...)
	return nil
}

// putBack empties the tray, for a script that goes on after a refusal.
func putBack(a game.Actor, tray game.Entity, refusal error) error {
	for _, stack := range tray.Bag() {
		if err := a.AwardStack(stack); err != nil {
			return err
		}
	}
	return refusal
}

func (m *Rules) updated(a game.Actor, box mailbox) error {
	old := m.boxes.Get(a.Entity)
	if box.Version <= old.Version {
		return nil
	}
	for _, l := range box.Letters {
		if l.Number > old.Version {
			a.Tell("You have mail from " + l.From + ".")
		}
	}
	m.boxes.Set(a.Entity, box)
	m.read.Set(a.Entity, slices.DeleteFunc(m.read.Get(a.Entity), func(n int64) bool { return box.index(n) < 0 }))
	return nil
}

// Open shows a player their letters.
func (m *Rules) Open(player game.Actor) { player.Show(m.inbox, game.Entity{}) }

// Unread returns how many letters a player has not opened.
func (m *Rules) Unread(player game.Actor) int {
	return len(m.boxes.Get(player.Entity).Letters) - len(m.read.Get(player.Entity))
}
