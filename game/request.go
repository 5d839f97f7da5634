package game

import "github.com/holm-engine/holm/internal/sim"

// Request adds a handler that a player's own tools can call over HTTP, with the token of their account. It does
// not disturb their play. The character must be in the world, or have left a body there. about is the person
// that the request names, who is loaded first, or else the zero Actor. Check the player's right to it. The
// text is cleaned as a text area's is. The answer may take 128 KiB, and leaves once all that the handler changed is saved.
//
//holm:go
func (r *Registry) Request(name string, f func(player, about Actor, text string) (answer string, err error)) {
	r.define(sim.HookRequest, name, func(ev sim.Event) error {
		z := zoneOf(ev)
		answer, err := f(Actor{z.wrap(ev.Actor)}, Actor{z.wrap(ev.Target)}, ev.Text)
		if err == nil {
			ev.Zone.Reply(answer)
		}
		return err
	})
}
