package game

import (
	"maps"
	"slices"

	"github.com/holm-engine/holm/internal/sim"
)

// A Dialog is a conversation that [Actor.Open] can start.
type Dialog struct{ name string }

// Steps are a dialogue's steps by name. It opens at "start". A step says pages and
// offers choices; one that does neither ends the dialogue.
type Steps map[string]func(t Talk) error

// Dialog adds a dialogue. Saves know its steps by name, so it goes on after a
// restart. It ends when the player takes a step.
func (r *Registry) Dialog(name string, steps Steps) Dialog {
	names := slices.Sorted(maps.Keys(steps))
	if steps[sim.FirstStep] == nil {
		r.complain("dialog %q has no step %q; its steps are %q", name, sim.FirstStep, names)
	}
	for _, step := range names {
		f := steps[step]
		r.define(sim.HookDialog, sim.StepName(name, step), func(ev sim.Event) error {
			z := zoneOf(ev)
			return f(Talk{Actor{z.wrap(ev.Actor)}, z.wrap(ev.Target), argsOf(ev.Args)})
		})
	}
	return Dialog{name}
}

// Open starts a dialogue, in place of any that is open. The partner's title heads
// its pages, and a creature stops wandering to face the actor. With the zero
// Entity there is no partner.
func (a Actor) Open(d Dialog, partner Entity, args ...Value) error {
	return a.zone.live().OpenDialog(a.thing(), d.name, partner.optional(), Args(args).plain())
}

// A Talk is one step of a dialogue.
type Talk struct {
	actor   Actor
	partner Entity
	args    Args
}

// Actor returns the one who opened the dialogue.
func (t Talk) Actor() Actor { return t.actor }

// Partner returns whom they are talking to.
func (t Talk) Partner() Entity { return t.partner }

// Args returns the arguments of the choice that led here, or of Open.
func (t Talk) Args() Args { return t.args }

// Say adds a page on which the partner speaks. A step may have 32.
func (t Talk) Say(text string) { t.actor.zone.live().AddPage(t.actor.e, sim.Page{Text: text}) }

// Reply adds a page on which the actor speaks.
func (t Talk) Reply(text string) {
	t.actor.zone.live().AddPage(t.actor.e, sim.Page{Text: text, Own: true})
}

// Choice adds a choice to the step's last page, which may have 16. It leads to
// the named step, or ends the dialogue if step is "".
func (t Talk) Choice(label, step string, args ...Value) {
	t.actor.zone.live().AddChoice(t.actor.e, sim.Choice{Label: label, Call: sim.Call{Name: step, Args: Args(args).plain()}})
}

// OnGreet runs after the first step of any dialogue that [Actor.Open] starts with a
// partner, so that a pack can add to what others wrote with [Talk.Topic].
func (r *Registry) OnGreet(f func(t Talk) error) {
	r.rules().On(sim.HookGreet, "", touching(func(a Actor, partner Entity) error { return f(Talk{actor: a, partner: partner}) }))
}

// Topic adds a choice that leads to the start of another dialogue. It stands before the
// step's own choices, or before "Goodbye." if there are none, and is left out if there are 16.
func (t Talk) Topic(label string, d Dialog, args ...Value) {
	t.actor.zone.live().AddTopic(t.actor.e, label, d.name, Args(args).plain())
}

// TalkingTo reports whether the actor has a dialogue open with a partner.
func (a Actor) TalkingTo(partner Entity) bool { return a.thing().TalkingTo(partner.thing()) }
