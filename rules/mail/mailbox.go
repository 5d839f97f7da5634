package mail

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/goods"
)

type mailbox struct {
	// Version rises with each change, and numbers the letters.
	Version int64
	Letters []letter
}

type letter struct {
	Number     int64
	From, Text string
	Sender     game.ID      `json:",omitempty"`
	Attached   []attachment `json:",omitempty"`
}

type attachment struct {
	Item  string
	Count int64
}

type tag struct {
	Letter int64
	Index  int
}

type envelope struct {
	From     directory.Person
	To, Text string
}

// An order asks for a letter's attachments, or to throw it away.
type order struct {
	Owner  game.ID
	Number int64
	Delete bool
}

// A parcel comes with the stacks that a player takes from their mailbox.
type parcel struct {
	From directory.Person
	// Spelt lists them, as they may have joined other stacks by the time it is read.
	Spelt string
}

func (b mailbox) index(number int64) int {
	return slices.IndexFunc(b.Letters, func(l letter) bool { return l.Number == number })
}

func (m *Rules) delivered(e game.Entity, stacks []game.Entity, v envelope) error {
	owner, known := m.dir.Entry(e)
	box := m.boxes.Get(e)
	var why string
	switch {
	case !known:
		why = directory.Unknown(v.To)
	case owner.Ignores(v.From.Name):
		why = directory.Deaf(owner.Name)
	case len(box.Letters) >= maxLetters:
		why = owner.Name + "'s mailbox is full."
	}
	if why != "" {
		m.hand.Post(e.Zone(), v.From.ID, "Your letter came back. "+why, stacks...)
		return nil
	}
	box.Version++
	l := letter{Number: box.Version, From: v.From.Name, Sender: v.From.ID, Text: v.Text}
	for i, stack := range stacks {
		m.tags.Set(stack, tag{l.Number, i})
		l.Attached = append(l.Attached, attachment{stack.Proto().Name(), stack.Count()})
	}
	box.Letters = append(box.Letters, l)
	m.boxes.Set(e, box)
	m.update.Post(e.Zone(), owner.ID, box)
	m.dir.Tell(e.Zone(), "Your letter reached "+owner.Name+"'s mailbox.", v.From.ID)
	return nil
}

func (m *Rules) ordered(e game.Entity, v order) error {
	box := m.boxes.Get(e)
	i := box.index(v.Number)
	if owner, _ := m.dir.Entry(e); owner.ID != v.Owner || i < 0 {
		return nil
	}
	var stacks []game.Entity
	for _, stack := range slices.Concat(e.Bag(), e.Waiting()) {
		// A stack whose definition was missing when its letter was emptied comes along with a later one.
		of := m.tags.Get(stack).Letter
		if at := box.index(of); (of == v.Number || at < 0 || len(box.Letters[at].Attached) == 0) && len(stacks) < 64 {
			m.tags.Set(stack, tag{})
			stacks = append(stacks, stack)
		}
	}
	if len(stacks) > 0 {
		from := directory.Person{ID: box.Letters[i].Sender, Name: box.Letters[i].From}
		m.take.Post(e.Zone(), v.Owner, parcel{from, fmt.Sprintf("%.*s", maxSpelt, goods.Spell(stacks))}, stacks...)
	}
	if box.Letters[i].Attached = nil; v.Delete {
		box.Letters = slices.Delete(box.Letters, i, i+1)
	}
	box.Version++
	m.boxes.Set(e, box)
	m.update.Post(e.Zone(), v.Owner, box)
	return nil
}

func taken(a game.Actor, p parcel) error {
	a.Tell("You took what " + p.From.Name + " sent.")
	a.LogTrade(p.From.ID, "got by mail from "+p.From.Name+": "+p.Spelt)
	return nil
}
