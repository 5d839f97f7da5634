package directory

import (
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/post"
)

// patience is how long a call waits for its answer.
const patience = 4 * time.Second

// calls are those that a player has made and that are not yet answered. The allowance bounds them.
type calls struct {
	Last    int64
	Waiting []waiting
}

type waiting struct {
	Number int64
	Name   string
	Until  time.Duration
}

type ring struct {
	Number   int64
	From, To Person
	Text     string
	Refusal  string
	// Answered means that the caller needs no answer from the world.
	Answered bool `json:",omitempty"`
}

// A Call reaches a player by name while they are online, unless they ignore the caller.
// A caller who gets no answer is told why.
type Call struct {
	d           *Directory
	find, reach post.Letter[ring]
}

// Call adds a kind of call. answer runs on the one who is called, and may refuse before
// it has changed anything; if it does not, answered then runs on the caller.
func (d *Directory) Call(r *game.Registry, name string, answer, answered func(a game.Actor, other Person, text string) error) Call {
	return d.call(r, name, answer, answered, nil)
}

// Whisper adds the kind of call that also goes to IRC and comes from it.
func (d *Directory) Whisper(r *game.Registry, name string, answer, answered func(a game.Actor, other Person, text string) error) Call {
	var c Call
	var outside game.Whispers
	outside = r.Whispers(func(e game.Entity, from Person, text string) error {
		switch entry, ok := d.Entry(e); {
		case !ok:
			return game.Refuse("That character has not entered the world yet.")
		case entry.Ignores(from.Name):
			return game.Refuse(Deaf(entry.Name))
		default:
			outside.Pass(e, from, entry.ID, text)
			c.reach.Notify(e.Zone(), ring{From: from, To: entry.Person, Text: text, Answered: true}, entry.ID)
			return nil
		}
	})
	c = d.call(r, name, answer, answered, &outside)
	return c
}

func (d *Directory) call(r *game.Registry, name string, answer, answered func(a game.Actor, other Person, text string) error, outside *game.Whispers) Call {
	back := post.ForPlayer(r, name+".answer", func(a game.Actor, v ring) (err error) {
		d.calls.Update(a.Entity, func(c *calls) {
			c.Waiting = slices.DeleteFunc(c.Waiting, func(w waiting) bool { return w.Number == v.Number })
		})
		if v.Refusal == "" {
			v.Refusal, err = post.Reason(answered(a, v.To, v.Text))
		}
		if v.Refusal != "" {
			a.Tell(v.Refusal)
		}
		return err
	})
	reach := post.ForPlayer(r, name+".ring", func(a game.Actor, v ring) (err error) {
		if slices.Contains(a.Ignored(), v.From.Name) {
			v.Refusal = Deaf(v.To.Name)
		} else {
			v.Refusal, err = post.Reason(answer(a, v.From, v.Text))
		}
		if !v.Answered {
			back.Notify(a.Zone(), v, v.From.ID)
		}
		return err
	})
	return Call{d, post.ForShared(r, name+".find", func(e game.Entity, v ring) error {
		if entry, ok := d.Entry(e); ok {
			v.To = entry.Person
			if v.Answered = outside != nil && !entry.Ignores(v.From.Name) && outside.Pass(e, v.From, v.To.ID, v.Text); v.Answered {
				back.Notify(e.Zone(), v, v.From.ID)
			}
			reach.Notify(e.Zone(), v, v.To.ID)
		} else {
			v.Refusal = Unknown(v.To.Name)
			back.Notify(e.Zone(), v, v.From.ID)
		}
		return nil
	}), reach}
}

// Ring makes a call.
func (c Call) Ring(from game.Actor, name, text string) error {
	key, err := c.d.Address(from, name)
	if err != nil {
		return err
	}
	made := c.d.calls.Get(from.Entity)
	made.Last++
	made.Waiting = append(made.Waiting, waiting{made.Last, name, from.Clock() + patience})
	c.d.calls.Set(from.Entity, made)
	from.After(made.Waiting[0].Until-from.Clock(), c.d.giveUp)
	c.find.Share(from.Zone(), key, ring{Number: made.Last, From: c.d.Person(from), To: Person{Name: name}, Text: text})
	return nil
}

func (d *Directory) expire(e game.Entity, _ game.Args) error {
	made := d.calls.Get(e)
	for ; len(made.Waiting) > 0 && made.Waiting[0].Until <= e.Clock(); made.Waiting = made.Waiting[1:] {
		game.Actor{Entity: e}.Tell(made.Waiting[0].Name + " is not online.")
	}
	if d.calls.Set(e, made); len(made.Waiting) > 0 {
		e.After(made.Waiting[0].Until-e.Clock(), d.giveUp)
	}
	return nil
}
