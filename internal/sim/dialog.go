package sim

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/internal/plain"
)

const (
	// FirstStep is the step at which every dialogue opens.
	FirstStep = "start"

	maxPages   = 32
	maxChoices = 16
	maxLabel   = 1024
	// earshot is how much further than its reach a partner may move before the dialogue ends.
	earshot = 3
)

// A Talk is an open dialogue: what the last step left to be read and chosen.
type Talk struct {
	Dialog  string `json:"dialog"`
	Partner ID     `json:"partner,omitempty"`
	// Title is the partner's name.
	Title string `json:"title,omitempty"`
	// Number tells the page being shown from all before it.
	Number uint32 `json:"number"`
	// Pages starts with the one being shown. The last has the choices.
	Pages   []Page   `json:"pages"`
	Choices []Choice `json:"choices,omitempty"`
}

// A Page is one thing said, by the partner or, if Own, by the player.
type Page struct {
	Text string `json:"text"`
	Own  bool   `json:"own,omitempty"`
}

// A Choice leads to the step that its call names, or ends the dialogue if that is empty.
type Choice struct {
	Label string `json:"label"`
	// Dialog, if set, is another dialogue that the step belongs to.
	Dialog string `json:"dialog,omitempty"`
	Call
}

// StepName returns the name of a dialogue step's handler.
func StepName(dialog, step string) string { return dialog + "." + step }

// OpenDialog starts a dialogue between an actor and a partner, which may be nil.
func (z *Zone) OpenDialog(e *Entity, dialog string, partner *Entity, args []plain.Value) error {
	t := Talk{Dialog: dialog}
	if partner != nil {
		t.Partner, t.Title = partner.id, partner.Title()
		if a := partner.actor; a != nil && partner.player == nil && partner.Cell() != e.Cell() {
			a.listener = e.id
			z.Order(partner, Command{Verb: VerbTurn, Dir: z.game.Moves.Toward(partner.Cell(), e.Cell())})
		}
	}
	return z.atomically(func() error {
		if err := z.runStep(e, t, Call{FirstStep, args}); err != nil || partner == nil || e.talk == nil {
			return err
		}
		return z.raiseWithin(trigger{hook: HookGreet}, Event{Actor: e, Target: partner})
	})
}

// TalkingTo reports whether an actor has a dialogue open with a partner.
func (e *Entity) TalkingTo(partner *Entity) bool {
	return e.talk != nil && e.talk.Partner == partner.id
}

// AddTopic adds a choice that opens another dialogue, before the step's own. One for which there is no room is left out.
func (z *Zone) AddTopic(e *Entity, label, dialog string, args []plain.Value) {
	checkValues(args...)
	t := z.editTalk(e)
	topic := Choice{Label: clip(label, maxLabel), Dialog: dialog, Call: Call{FirstStep, slices.Clone(args)}}
	if len(t.Choices) == 0 {
		t.Choices = []Choice{{Label: "Goodbye."}}
	}
	i := slices.IndexFunc(t.Choices, func(c Choice) bool { return c.Dialog == "" })
	if len(t.Choices) < maxChoices && !slices.ContainsFunc(t.Choices, func(c Choice) bool {
		return c.Dialog == dialog && slices.Equal(c.Args, args)
	}) {
		t.Choices = slices.Insert(slices.Clone(t.Choices), i, topic)
	}
}

func (z *Zone) runStep(e *Entity, t Talk, step Call) error {
	t.Pages, t.Choices = nil, nil
	z.turnPage(e, &t)
	// A step that opens a dialogue runs its first step within this one.
	z.Spend(maxWork / 100)
	err := z.raise(trigger{HookDialog, StepName(t.Dialog, step.Name)}, Event{Actor: e, Target: z.entities[t.Partner], Args: step.Args})
	switch {
	case err != nil || e.talk == nil || len(e.talk.Pages) > 0:
	case len(e.talk.Choices) > 0:
		z.AddPage(e, Page{})
	default:
		z.turnPage(e, nil)
	}
	return err
}

// turnPage shows a dialogue's first page under a new number, or ends the dialogue if t is nil.
func (z *Zone) turnPage(e *Entity, t *Talk) {
	z.edit(e, changedTalk)
	if e.talk = t; t != nil {
		z.lastOrder++
		t.Number = uint32(z.lastOrder)
	}
}

func (z *Zone) editTalk(e *Entity) *Talk {
	if e.talk == nil {
		misuse("the dialogue has ended")
	}
	z.edit(e, changedTalk)
	e.talk = new(*e.talk)
	return e.talk
}

// AddPage adds a page to the dialogue step that is running.
func (z *Zone) AddPage(e *Entity, p Page) {
	t := z.editTalk(e)
	p.Text = clip(p.Text, maxTextBytes)
	if t.Pages = append(slices.Clip(t.Pages), p); len(t.Pages) > maxPages {
		misuse("a dialogue step may have %d pages", maxPages)
	}
}

// AddChoice adds a choice to the dialogue step that is running.
func (z *Zone) AddChoice(e *Entity, c Choice) {
	t := z.editTalk(e)
	if c.Name != "" && !z.rules.Has(HookDialog, StepName(t.Dialog, c.Name)) {
		misuse("dialog %q has no step %q", t.Dialog, c.Name)
	}
	checkValues(c.Args...)
	c.Label, c.Args = clip(c.Label, maxLabel), slices.Clone(c.Args)
	if t.Choices = append(slices.Clip(t.Choices), c); len(t.Choices) > maxChoices {
		misuse("a dialogue step may have %d choices", maxChoices)
	}
}

func (z *Zone) answer(e *Entity, page uint32, choice int64) error {
	if e.talk == nil || e.talk.Number != page {
		return nil
	}
	t := *e.talk
	switch {
	case len(t.Pages) > 1:
		t.Pages = t.Pages[1:]
		z.turnPage(e, &t)
		return nil
	case choice > int64(len(t.Choices)):
		return Refusal("That is not one of the choices.")
	case choice == 0 || t.Choices[choice-1].Name == "" || !z.withinEarshot(e, t.Partner):
		z.turnPage(e, nil)
		return nil
	}
	step := t.Choices[choice-1].Call
	t.Dialog = cmp.Or(t.Choices[choice-1].Dialog, t.Dialog)
	if name := StepName(t.Dialog, step.Name); !z.rules.Has(HookDialog, name) {
		z.reportGone(trigger{HookDialog, name})
	}
	return z.runStep(e, t, step)
}

func (z *Zone) withinEarshot(e *Entity, id ID) bool {
	partner := z.entities[id]
	return id == 0 || partner != nil && !partner.Hidden && z.Distance(e, z.Place(partner)) <= partner.proto.Reach+earshot
}
