//go:build !js

package simulator

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

// These cases need the real gateway, and a clock on which two seconds are exact.

// await lets steps pass until something holds, and reports whether it did in time.
func (r *run) await(within time.Duration, done func() bool) bool {
	for ; within > 0 && !done() && r.err == nil; within -= stepTime {
		r.turn()
	}
	return done()
}

func once(t *testing.T, script func(r *run)) {
	t.Helper()
	result := simulator(t).play(t, plan{steps: arrival + 1, script: func(r *run) bool { script(r); return false }})
	if result.Err != nil {
		t.Error(result.Err)
	}
}

func TestANewLoginTakesOverFromAGhost(t *testing.T) {
	t.Parallel()
	hello := frame(wire.Hello{Version: wire.Version, Ticket: "ticket", Character: 1})
	for stage, c := range map[string]struct {
		sent  []byte
		steps int
	}{
		"before Hello": {nil, 1}, "within Hello": {hello[:5], 1}, "after Welcome": {hello, 0}, "while the character loads": {hello, 1},
		"as it enters": {hello, 2}, "in play": {hello, 12},
	} {
		t.Run(stage, func(t *testing.T) {
			once(t, func(r *run) {
				ada, bob := r.bots[0], r.bots[1]
				avatars := func() (n int) {
					for _, thing := range bob.Things {
						if thing.Name == ada.name {
							n++
						}
					}
					return n
				}
				logOut := func() {
					ada.conn.send(wire.Bye{})
					ada.hangUp(0)
					ada.token, ada.backAt = "", r.step+1000
					if !r.await(2*time.Second, func() bool { return avatars() == 0 }) {
						t.Error("Ada stayed after she logged out")
					}
				}
				logOut()
				arrivals, departures := r.counts["arrivals"], r.counts["departures"]

				ghost := &conn{bot: ada, pipe: dial(r.gateway)}
				r.conns = append(r.conns, ghost)
				ghost.pipe.deliver(c.sent)
				for range c.steps {
					r.turn()
				}
				ada.connect()
				if !r.await(2*time.Second, func() bool { return ada.Bag != nil && len(ada.Ground) > 0 }) {
					t.Error("the new login was not in the world after two seconds")
				}
				// The ghost's end, and the time that a character waits after one, must not touch the new login.
				if r.await(time.Minute, func() bool { return avatars() > 1 }) || avatars() != 1 || !ghost.closed {
					t.Errorf("Bob sees %d of Ada; the ghost was closed: %v", avatars(), ghost.closed)
				}
				logOut()
				if in, out := r.counts["arrivals"]-arrivals, r.counts["departures"]-departures; in != 1 || out != 1 {
					t.Errorf("content heard of %d arrivals and %d departures", in, out)
				}
			})
		})
	}
}

// The run fails if the server closes a bot's connection, or leaves a command unanswered.
func TestAClientWithJitterThatWarpsIsNeverKicked(t *testing.T) {
	t.Parallel()
	once(t, func(r *run) {
		ada, moves := r.bots[0], 0
		first := ada.conn
		var late []byte
		for tick := range 600 {
			was := ada.Cell()
			if tick%20 == 19 {
				ada.say("/go " + pick(r, []string{"home", "hall"}))
			} else {
				ada.send(wire.Step{From: was, Dir: pick(r, []grid.Dir{grid.Left, grid.Right})})
			}
			// What is sent arrives in bunches, up to half a second late.
			if late, first.sent = append(late, first.sent...), nil; tick%3 == 2 {
				first.sent, late = late, nil
			}
			if r.turn(); ada.Cell() != was {
				moves++
			}
			if ada.Health.Frozen {
				ada.say("/respawn")
			}
		}
		if ada.conn != first || moves < 100 || r.counts["journeys"] < 5 {
			t.Errorf("Ada moved %d times and made %d journeys; she kept her connection: %v", moves, r.counts["journeys"], ada.conn == first)
		}
	})
}
