package game

import "github.com/holm-engine/holm/internal/sim"

// ActionConfig describes something that players can do to things that they see or carry.
type ActionConfig struct {
	// Label is what a thing's menu calls it.
	Label string
	// Quick makes it what a plain click does, to a thing that has no other use.
	Quick bool
	// Approach has a player who picks it from a menu walk up to the thing first, on a map.
	Approach bool
	// Offered says whether an actor may do it to a thing. Whatever it changes is undone.
	Offered func(actor Actor, thing Entity) bool
	// Run runs only while Offered holds. The thing may be anywhere in view, so check the distance.
	Run func(actor Actor, thing Entity) error
}

// Action adds an action. A game may have 256, and a menu lists them in the order they were added.
func (r *Registry) Action(name string, cfg ActionConfig) {
	if len(name) > sim.MaxPanelName || cfg.Label == "" || cfg.Offered == nil || cfg.Run == nil {
		r.complain("the action %q needs a name of up to %d bytes, a label, and functions for offered and run", name, sim.MaxPanelName)
		return
	}
	if !r.rules().DefineAction(sim.ActionKind{Name: name, Label: cfg.Label, Quick: cfg.Quick, Approach: cfg.Approach}) {
		r.complain("a game may have %d actions; let one serve several things", sim.MaxActions)
	}
	r.define(sim.HookAct, name, touching(cfg.Run))
	r.rules().On(sim.HookOffer, name, touching(func(a Actor, thing Entity) error {
		if !cfg.Offered(a, thing) {
			return Refuse("")
		}
		return nil
	}))
}

// OnDescribe adds lines to the tooltip of anything that a player points at. It returns
// "" to add none. Whatever it changes is undone.
func (r *Registry) OnDescribe(f func(viewer Actor, thing Entity) string) {
	r.rules().On(sim.HookDescribe, "", touching(func(a Actor, thing Entity) error {
		a.zone.live().Describe(f(a, thing))
		return nil
	}))
}

// Describe returns a thing's tooltip as the actor would read it.
func (a Actor) Describe(thing Entity) string {
	text, err := a.zone.live().Description(a.thing(), thing.thing())
	if err != nil {
		panic(err)
	}
	return text
}

// DescribeNew returns the tooltip of an item that is yet to be made, such as a shop's, before any OnMake.
func (a Actor) DescribeNew(item Proto) string {
	text, err := a.zone.live().DescriptionOfNew(a.thing(), item.p)
	if err != nil {
		panic(err)
	}
	return text
}

// Target returns what the actor has picked out, while that is in view.
func (a Actor) Target() (Entity, bool) {
	t := a.zone.live().Target(a.thing())
	return a.zone.wrap(t), t != nil
}

// SetTarget has the actor pick out a thing, or nothing with the zero Entity. It is not saved.
func (a Actor) SetTarget(thing Entity) { a.zone.live().SetTarget(a.thing(), thing.optional()) }
