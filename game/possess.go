package game

import "github.com/holm-engine/holm/internal/sim"

// Possess has a player steer, and see through, the person with an id in place of their character,
// which stays where it is. The person must have an owner and be in this zone; its land is loaded if need
// be. It takes effect once [Registry.OnPossess] agrees, and raises OnChange for both. It lasts through a
// restart, and ends when the person is removed or the character leaves the zone. It is refused in space.
func (a Actor) Possess(person ID) error { return a.zone.live().Possess(a.thing(), sim.ID(person)) }

// Unpossess returns a player to their own character when the tick ends.
func (a Actor) Unpossess() { _ = a.Possess(0) } // that is never refused

// OnPossess runs when a player is about to take control of a person, and can refuse that.
func (r *Registry) OnPossess(f func(player, person Actor) error) {
	r.rules().On(sim.HookPossess, "", func(ev sim.Event) error {
		z := zoneOf(ev)
		return f(Actor{z.wrap(ev.Actor)}, Actor{z.wrap(ev.Target)})
	})
}

// Possessing returns the person that a player controls in place of this, their character.
func (a Actor) Possessing() (Actor, bool) {
	e := a.thing().Possessing()
	return Actor{a.zone.wrap(e)}, e != nil
}

// Possessor returns the character whose player controls this person.
func (a Actor) Possessor() (Actor, bool) {
	e := a.thing().Possessor()
	return Actor{a.zone.wrap(e)}, e != nil
}

// Played reports whether a player steers the actor now: it is possessed, or it is a
// character that is not away and possesses nobody.
func (a Actor) Played() bool { return a.thing().Played() }
