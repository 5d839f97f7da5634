package bot

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/holm-engine/holm/internal/remote"
)

// A Subject is a [Thing] or an [Item].
type Subject interface {
	subject(w *remote.World) (remote.Subject, error)
}

func (t Thing) subject(w *remote.World) (remote.Subject, error) {
	if t.visit != w.Visit() || w.Thing(t.ref) == nil {
		return remote.Subject{}, fmt.Errorf("%w to %q, which is not in sight; look for it again", ErrNoWay, t.Proto)
	}
	return remote.Subject{Ref: t.ref}, nil
}

func (it Item) subject(w *remote.World) (remote.Subject, error) {
	if _, held := w.Item(it.id); !held {
		return remote.Subject{}, fmt.Errorf("the bot no longer has that %q; look for it again", it.Proto)
	}
	return remote.Subject{Item: it.id}, nil
}

// A Card is what a player learns by pointing at something.
type Card struct {
	Title, Text string
	// Actions are the labels of its menu.
	Actions []string
}

// Examine returns the tooltip and the menu of a thing or an item.
func (b *Bot) Examine(ctx context.Context, s Subject) (Card, error) {
	c, err := b.examine(ctx, s)
	if err != nil {
		return Card{}, err
	}
	card := Card{Title: c.Title, Text: c.Text}
	for _, a := range c.Actions {
		card.Actions = append(card.Actions, a.Label)
	}
	return card, nil
}

// examine asks again if the bot enters its zone anew before the card comes, since a reload or a restart loses the question.
func (b *Bot) examine(ctx context.Context, s Subject) (card *remote.Card, _ error) {
	var before *remote.Card
	var asked remote.Subject
	var entered int
	for {
		err := b.commandOn(ctx, s, func(w *remote.World, of remote.Subject) bool {
			before, asked, entered = w.Card(), of, w.Entered()
			return w.Examine(of)
		})
		if err != nil {
			return nil, err
		}
		var gone error
		lost := false
		err = b.until(ctx, func(w *remote.World) bool {
			if card = w.Card(); card != nil && card != before && card.Of == asked {
				return true
			}
			if lost = w.Entered() != entered; !lost {
				_, gone = s.subject(w)
			}
			return lost || gone != nil
		})
		if err != nil || !lost {
			return card, errors.Join(err, gone)
		}
	}
}

// Act chooses from the menu of a thing or an item, by label. With "" it does what a
// plain click does, such as to attack a monster. It returns once the server has
// begun, and does not wait for the walk or the fight that may follow.
func (b *Bot) Act(ctx context.Context, s Subject, label string) error {
	name := ""
	if label != "" {
		card, err := b.examine(ctx, s)
		if err != nil {
			return err
		}
		var labels []string
		for _, a := range card.Actions {
			if labels = append(labels, a.Label); name == "" && strings.EqualFold(a.Label, label) {
				name = a.Name
			}
		}
		if name == "" {
			return fmt.Errorf("the menu of %s has no %q among %q", card.Title, label, labels)
		}
	}
	return b.commandOn(ctx, s, func(w *remote.World, of remote.Subject) bool { return w.Act(of, name) })
}

// Select makes a thing the bot's target. The zero Thing selects nothing.
func (b *Bot) Select(ctx context.Context, t Thing) error {
	if t.ref == 0 {
		return b.command(ctx, func(w *remote.World) bool { return w.Select(0) })
	}
	return b.commandOn(ctx, t, func(w *remote.World, of remote.Subject) bool { return w.Select(of.Ref) })
}

// Target returns the bot's target, and whether it has one.
func (b *Bot) Target() (Thing, bool) {
	target := read(b, (*remote.World).Target)
	return first(b.things(func(t *remote.Thing) bool { return t == target }))
}

func (b *Bot) commandOn(ctx context.Context, s Subject, send func(*remote.World, remote.Subject) bool) error {
	return b.order(ctx, func(w *remote.World) error {
		of, err := s.subject(w)
		if err == nil && !send(w, of) {
			return errFull
		}
		return err
	}, nil)
}
