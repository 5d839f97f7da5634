// Package holmtest plays a game in simulated time, for tests of content.
//
// It runs the real zones and the real save; only the clock and the sockets are
// missing. Each action returns once it has been carried out, saved and shown, so
// a test never sleeps. Dice fall the same way in every run.
//
// A test fails at once if an action cannot be tried or a Want is not met. A
// refusal is no failure: check it with [Player.WantTold]. A handler that fails is
// one, unless [World.WantError] comes next. At the end the save's books must balance.
package holmtest
