package sim

import (
	"errors"
	"slices"
	"strings"

	"github.com/holm-engine/holm/internal/content"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

const (
	// MaxActions is how many kinds of action a game may have.
	MaxActions = 256
	// maxOffered is how many of them one card shows.
	maxOffered = 16
	// sightRange is how far a player may be from what they pick out. It covers their view.
	sightRange = 2*grid.ChunkSize + 1
)

// An ActionKind is something that players can choose to do to a thing.
type ActionKind struct {
	Name, Label string
	// Quick makes it what a plain click does, to a thing that has no other use.
	Quick bool
	// Approach has a client walk to the thing first.
	Approach bool
}

// DefineAction adds an action, and reports whether there was room. Its [HookOffer] and [HookAct] do the rest.
func (r *Rules) DefineAction(kind ActionKind) bool {
	kind.Label = clip(kind.Label, maxTitleRunes)
	r.actions = append(r.actions, kind)
	return len(r.actions) <= MaxActions
}

// subject returns what a command points at, if the actor sees it or has it in its bag.
func (z *Zone) subject(e *Entity, c Command) *Entity {
	if item := z.entities[ID(c.Subject)]; item != nil && item.holder == e && item.isItem() && item.slot != aside {
		return item
	}
	if thing := z.refs.entities[c.N]; thing != nil && thing.exists && z.Detects(e, thing) {
		return thing
	}
	return nil
}

// ask runs an event for its answer, and undoes whatever it changed.
func (z *Zone) ask(t trigger, ev Event) error {
	s := z.savepoint()
	err := z.raiseWithin(t, ev)
	z.rollBack(s)
	return err
}

// offered returns the actions that an actor may do to a thing, of those that wanted picks.
func (z *Zone) offered(e, thing *Entity, wanted func(ActionKind) bool) (kinds []ActionKind, err error) {
	for _, kind := range z.rules.actions {
		if !wanted(kind) || len(kinds) == maxOffered {
			continue
		}
		if err := z.ask(trigger{HookOffer, kind.Name}, Event{Actor: e, Target: thing}); err == nil {
			kinds = append(kinds, kind)
		} else if !errors.As(err, new(Refusal)) {
			return nil, err
		}
	}
	return kinds, nil
}

// Describe adds a line to the description that is being written.
func (z *Zone) Describe(line string) {
	if line != "" {
		z.describing = append(z.describing, line)
	}
}

// Description returns what an actor learns by looking at a thing.
func (z *Zone) Description(e, thing *Entity) (string, error) {
	outer := z.describing
	z.describing = nil
	err := z.ask(trigger{hook: HookDescribe}, Event{Actor: e, Target: thing})
	text := clip(strings.Join(z.describing, "\n"), maxTextBytes)
	z.describing = outer
	return text, err
}

// DescriptionOfNew describes an item that exists only while it is looked at.
func (z *Zone) DescriptionOfNew(e *Entity, proto *content.Proto) (string, error) {
	checkAmount(proto, 1)
	defer z.rollBack(z.savepoint())
	item := z.mint(proto, 1)
	z.insert(item, e, aside)
	return z.Description(e, item)
}

func (z *Zone) examine(e *Entity, c Command) error {
	thing := z.subject(e, c)
	if thing == nil {
		return nil
	}
	text, err := z.Description(e, thing)
	kinds, offerErr := z.offered(e, thing, func(ActionKind) bool { return true })
	card := wire.Card{Target: c.N, Item: c.Subject, Title: thing.Title(), Text: text}
	for _, kind := range kinds {
		card.Actions = append(card.Actions, wire.Action{Name: kind.Name, Label: kind.Label, Approach: kind.Approach})
	}
	z.showTo(e, card)
	return errors.Join(err, offerErr)
}

func (z *Zone) act(e *Entity, c Command) error {
	switch thing := z.subject(e, c); {
	case thing == nil:
		return Refusal("That is no longer there.")
	case c.Text == "":
		return z.actQuickly(e, thing)
	default:
		return z.actFirst(e, thing, func(kind ActionKind) bool { return kind.Name == c.Text }, "You cannot do that now.")
	}
}

func (z *Zone) actQuickly(e, thing *Entity) error {
	return z.actFirst(e, thing, func(kind ActionKind) bool { return kind.Quick }, "Nothing happens.")
}

func (z *Zone) actFirst(e, thing *Entity, wanted func(ActionKind) bool, otherwise Refusal) error {
	kinds, err := z.offered(e, thing, wanted)
	switch {
	case err != nil:
		return err
	case len(kinds) == 0:
		return otherwise
	}
	return z.raise(trigger{HookAct, kinds[0].Name}, Event{Actor: e, Target: thing})
}

// menu returns the panels that a player can open unasked, in the order of their labels.
func (r *Rules) menu() wire.Menu {
	var m wire.Menu
	for name, kind := range r.panels {
		if kind.Menu {
			m.Entries = append(m.Entries, wire.MenuEntry{Panel: name, Label: kind.Title, Hotkey: kind.Hotkey})
		}
	}
	slices.SortFunc(m.Entries, func(a, b wire.MenuEntry) int { return strings.Compare(a.Label+"\x00"+a.Panel, b.Label+"\x00"+b.Panel) })
	m.Entries = m.Entries[:min(len(m.Entries), maxPanels)]
	return m
}
