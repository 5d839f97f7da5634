package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/catalog"
	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/wire"
)

// A person is a character, or a creature that has an owner. Both have a player's bag and
// panels, and take the same commands.

// An Owner is a character, or else the shared entity with a key.
type Owner struct {
	Character ID     `json:"character,omitempty"`
	Key       string `json:"key,omitempty"`
}

// IsPerson reports whether the entity is a character or has an owner.
func (e *Entity) IsPerson() bool { return e.player != nil || e.owner != nil }

// Owner returns whom the entity belongs to, or nil.
func (e *Entity) Owner() *Owner { return e.owner }

// SpawnPerson makes a creature that has an owner.
func (z *Zone) SpawnPerson(look *content.Proto, at content.Place, o Owner) (*Entity, error) {
	if look.Kind != catalog.Creature {
		misuse("a person looks like a creature, and %s is not one", look.Name)
	}
	o.check()
	return z.spawn(look, at, 1, &o)
}

// SetOwner hands a person over.
func (z *Zone) SetOwner(e *Entity, o Owner) {
	if o.check(); e.owner == nil {
		misuse("only a person that was spawned has an owner")
	}
	z.edit(e, changedComponents)
	e.owner = &o
}

func (o Owner) check() {
	if (o.Character == 0) == (o.Key == "") || o.Character >= 1<<zoneShift || clip(o.Key, maxKey) != o.Key {
		misuse("an owner is either the id of a player, or a shared entity's key of up to %d bytes", maxKey)
	}
}

// Retire ends a person for good, with all that it holds. A character goes when the tick ends.
func (z *Zone) Retire(e *Entity) error {
	if !e.IsPerson() {
		misuse("only a person can retire; remove anything else")
	}
	if e.retired {
		return nil
	}
	return z.atomically(func() error {
		z.edit(e, changedData)
		e.retired = true
		switch err := z.raiseWithin(trigger{hook: HookRetire}, Event{Actor: e}); {
		case err != nil:
			return err
		case e.player != nil:
			z.departing = append(z.departing, e)
		case e.exists:
			z.Remove(e)
		}
		return nil
	})
}

// bury deletes a retired character. Its link attaches again, and so learns of that from the store.
func (z *Zone) bury(e *Entity) {
	c := z.lasting()
	c.Delete, c.Retired = append(c.Delete, e.id), append(c.Retired, e.id)
	for _, r := range z.record(e).Holds {
		z.pending.tallies = r.AppendLosses(z.pending.tallies)
	}
	if link := e.player.link; link != 0 {
		z.out.Handoffs = append(z.out.Handoffs, Handoff{link, z.game.Start.Zone})
	}
}

// OrderOn gives an actor a command about a thing that it sees or holds, which it names as a client would.
func (z *Zone) OrderOn(e, thing *Entity, c Command) {
	switch {
	case c.Verb == VerbUse:
		if thing.Cell() != e.Cell() && z.space == nil {
			z.Order(e, Command{Verb: VerbTurn, Dir: z.game.Moves.Toward(e.Cell(), thing.Cell())})
		}
		c.Subject = uint64(thing.shown.ref)
	case thing.holder != nil:
		c.Subject = uint64(thing.id)
	default:
		c.N = thing.shown.ref
	}
	z.Order(e, c)
}

// peek returns what an open panel would show now.
func (z *Zone) peek(e *Entity, panel string) ([]widget, error) {
	i := e.panel(panel)
	if i < 0 || !z.withinEarshot(e, e.panels[i].About) {
		return nil, Refusal("That window is not open.")
	}
	// The caller may itself be drawing.
	handler, drawing, title := z.journal.handler, z.drawing, z.drawnTitle
	z.drawing = nil
	widgets, err := z.sketch(e, e.panels[i])
	z.journal.handler, z.drawing, z.drawnTitle = handler, drawing, title
	return widgets, err
}

// OrderPress has a person press the first widget of an open panel whose label contains some text.
func (z *Zone) OrderPress(e *Entity, panel, label, text string) error {
	widgets, err := z.peek(e, panel)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(widgets, func(w widget) bool { return w.action.Name != "" && strings.Contains(w.Text, label) })
	if i < 0 {
		return Refusal(fmt.Sprintf("That window has no %q.", label))
	}
	z.Order(e, Command{Verb: VerbPress, Panel: panel, Subject: uint64(widgets[i].Key), Text: text})
	return nil
}

// closeFarPanels does for a person with no screen what drawing does for a player.
func (z *Zone) closeFarPanels(e *Entity) {
	for _, open := range e.panels {
		if z.rules.panels[open.Name].Anchor == wire.AnchorWindow && !z.withinEarshot(e, open.About) {
			z.closePanel(e, open.Name)
		}
	}
}
