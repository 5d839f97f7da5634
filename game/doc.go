// Package game is the API that content is written against.
//
// A [Pack] registers handlers. Each runs inside one zone's tick, as a
// transaction: if it returns an error, panics or does too much, everything that
// it did is undone. An error made by [Refuse] is shown to the player; any other
// is logged.
//
// Content keeps no state of its own. What must last goes in variables and
// timers, which are saved with their entity. An [Entity], [Actor], [Zone] or
// [Talk] is good only until its handler returns, so keep an [ID] instead. A
// handler must not do I/O, read the clock, start goroutines or range over a map:
// given the same inputs, a zone always does the same.
//
// A method that is called wrongly, say with a state that the object lacks,
// panics; the handler is undone and the log names the line.
package game

import "github.com/holm-engine/holm/internal/sim"

// A Pack is a named set of handlers. A game turns it on in holm.toml.
type Pack struct {
	Name string
	// Register is called once for each zone, before it starts.
	Register func(r *Registry)
}

// Refuse returns an error that undoes the handler and tells its player why.
// With an empty reason the player is told nothing.
func Refuse(reason string) error { return sim.Refusal(reason) }
