package game

import (
	"math"

	"github.com/holm-engine/holm/internal/sim"
)

// An Owner is whom a person belongs to: either a player, or the shared entity with a key, such as a town.
type Owner struct {
	Player ID
	Shared string
}

func (o Owner) plain() sim.Owner { return sim.Owner{Character: sim.ID(o.Player), Key: o.Shared} }

// SpawnPerson makes a person who is no player. It looks like a creature, and has a player's
// bag, stats and panels. It stands still until it is given orders, and keeps no land loaded.
func (z Zone) SpawnPerson(look Proto, at Place, owner Owner) (Actor, error) {
	e, err := z.live().SpawnPerson(look.p, z.here(at), owner.plain())
	return Actor{z.wrap(e)}, err
}

// IsPerson reports whether the actor lives by the players' rules: it is a player, or [Zone.SpawnPerson] made it.
func (a Actor) IsPerson() bool { return a.thing().IsPerson() }

// Owner returns whom a person who is no player belongs to.
func (a Actor) Owner() (Owner, bool) {
	o := a.thing().Owner()
	if o == nil {
		return Owner{}, false
	}
	return Owner{ID(o.Character), o.Key}, true
}

// SetOwner hands over a person who is no player.
func (a Actor) SetOwner(owner Owner) { a.zone.live().SetOwner(a.thing(), owner.plain()) }

// Retire ends a person for good, and destroys what it holds. A player's character goes when the
// tick ends: its account can never play it again, its name stays taken, and its letters stay unread.
func (a Actor) Retire() error { return a.zone.live().Retire(a.thing()) }

// OnRetire runs when a person is about to end for good, and can refuse that.
func (r *Registry) OnRetire(f func(person Actor) error) { r.onActor(sim.HookRetire, "", f) }

// KeepBodies has a character stay on its map when its player goes. The pack bodies calls it.
//
//holm:go
func (r *Registry) KeepBodies() { r.rules().KeepBodies() }

// Away reports whether the actor is the body of a player who has logged out.
func (a Actor) Away() bool { return a.thing().Away() }

// Lying reports whether the actor has lain down.
func (a Actor) Lying() bool { return a.thing().Lying }

// SetLying has the actor lie down or get up, which raises OnChange. It also gets up to take a step or to
// use something on the ground. A creature does not wander while it lies.
func (a Actor) SetLying(lying bool) { a.zone.live().SetLying(a.thing(), lying) }

// Use has the actor face a thing and use it, talk to it or pick it up. Like the other commands of a
// player, it is carried out from the next tick, with the same checks.
func (a Actor) Use(thing Entity) {
	a.zone.live().OrderOn(a.thing(), thing.thing(), sim.Command{Verb: sim.VerbUse})
}

// Act has the actor do the action of that name to a thing that it sees or carries. With "" it does what a click would.
func (a Actor) Act(thing Entity, action string) {
	a.zone.live().OrderOn(a.thing(), thing.thing(), sim.Command{Verb: sim.VerbAct, Text: action})
}

// Drop has the actor drop some of a stack that it carries, or all of it if count is 0.
func (a Actor) Drop(stack Entity, count int64) {
	a.zone.live().Order(a.thing(), sim.Command{Verb: sim.VerbDropItem, Subject: uint64(stack.thing().ID()), N: uint32(min(uint64(count), math.MaxUint32))})
}

// Type has the actor say a line aloud, or give a command that starts with a slash.
func (a Actor) Type(line string) {
	a.zone.live().Order(a.thing(), sim.Command{Verb: sim.VerbSay, Text: line})
}

// OpenPanel has a person open a panel from the menu.
func (a Actor) OpenPanel(name string) {
	a.zone.live().Order(a.thing(), sim.Command{Verb: sim.VerbOpenPanel, Panel: name})
}

// ClosePanel has a person close a window.
func (a Actor) ClosePanel(name string) {
	a.zone.live().Order(a.thing(), sim.Command{Verb: sim.VerbClosePanel, Panel: name})
}

// Press has a person press the first button or slot of an open panel whose label contains some
// text, or type text into such a field. It is refused if the panel shows none now.
func (a Actor) Press(panel, label, text string) error {
	return a.zone.live().OrderPress(a.thing(), panel, label, text)
}
