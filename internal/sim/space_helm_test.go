//go:build !js

package sim_test

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/flight"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/wire"
)

func TestAFlightIsToldInItsTickAndThenCostsNothing(t *testing.T) {
	w := launch(t, nil, "drift = [30, 0]", "")
	ann, bob := w.join("Ann"), w.join("Bob")
	w.DiskStalled = true
	w.give(ann, "ore", 1)
	ann.Send(wire.Select{Target: w.ref(ann, "Bob")})
	seq := ann.Send(flyTo(50, 100)).Sequence()
	w.ok(w.Tick())
	path := bob.Contacts[w.ref(bob, "Ann")].Path
	want(t, "the acknowledgement", ann.Acked, seq)
	want(t, "the goal that Bob was told", path.Goal(), flight.Units(50, 100))
	want(t, "Ann's own path", ann.Contacts[ann.Enter.You].Path, path)

	w.DiskStalled = false
	w.ok(w.Tick())
	before := bob.Received
	w.ok(w.Run(4 * time.Second))
	if n := bob.Received - before; n > len(wire.Time{Now: bob.Now}.Append(nil)) {
		t.Errorf("watching a steady flight took %d bytes, which is more than one telling of the time", n)
	}
	w.ok(w.Run(1200 * time.Millisecond))
	want(t, "where Ann is", ann.Cell(), at(50, 100))
	want(t, "her order", ann.Helm.Order, wire.OrderStop)
}

func TestBadOrdersAreRefusedWithAReason(t *testing.T) {
	w := launch(t, nil)
	ann := w.join("Ann")
	gone, masked := w.spawn("pirate", 5, 100), w.spawn("ghost", 15, 100)
	goneRef, maskedRef := w.ref(ann, "pirate"), w.ref(ann, "ghost")
	w.with(gone, func(a game.Actor) { a.Remove() })
	w.with(masked, func(a game.Actor) { a.SetHandling(game.Handling{Masking: 50}) })
	refused := func(c wire.Command, why string) {
		t.Helper()
		w.ok(ann.Act(c))
		w.told(ann, why)
		want(t, "the order", ann.Helm.Order, wire.OrderStop)
	}
	for _, ref := range []uint32{goneRef, maskedRef, 0, 9999} {
		for order := wire.OrderApproach; order <= wire.OrderFlee; order++ {
			refused(wire.Fly{Order: order, Target: ref}, "You do not see that.")
		}
		refused(wire.Use{Target: ref}, "You do not see that.")
		refused(wire.Act{Target: ref}, "That is no longer there.")
		w.ok(ann.Act(wire.Examine{Target: ref}))
		want(t, "the card", ann.Card.Title, "")
	}
	refused(wire.Select{Target: maskedRef}, "You do not see that.")
	refused(flyTo(213, 213), "That is outside the system.")
	refused(wire.Fly{Order: wire.OrderTo, To: flight.Point{X: 1 << 44}}, "That is outside the system.")
	refused(wire.Fly{Order: wire.OrderDock, Target: w.ref(ann, "star")}, "You cannot dock there.")
	refused(wire.Fly{Order: wire.OrderOrbit, Target: ann.Enter.You}, "That is your own ship.")
	refused(wire.Fly{Order: wire.OrderOrbit, Target: w.ref(ann, "star"), Distance: 1 << 31}, "That is too great a distance to keep.")
	refused(wire.Use{Target: w.ref(ann, "star")}, "That is too far away.")
	for _, c := range []wire.Command{wire.Step{From: ann.Cell()}, wire.GoTo{Cell: at(1, 1)}, wire.Turn{}} {
		refused(c, "There is no walking in space.")
	}
}

func TestCallsOfTheOtherGeometryAreMisuses(t *testing.T) {
	var door game.Place
	w := launch(t, func(r *game.Registry) { door = r.Place("door") })
	ann := w.join("Ann")
	misused := func(says string, f func(game.Actor)) {
		t.Helper()
		w.ok(ann.Do(func(a game.Actor) error { f(a); return nil }))
		w.report(says)
	}
	misused("has no steps", func(a game.Actor) { a.Step(game.Up) })
	misused("has no tiles", func(a game.Actor) { a.Zone().Tile(a.Place(), "ground") })
	misused("has no regions", func(a game.Actor) { a.Zone().InRegion(a.Place(), "market") })
	misused("would leave the system", func(a game.Actor) { a.Circle(a.Zone().Point(250, 0), time.Minute) })

	w.ok(ann.Fly(wire.Fly{Order: wire.OrderDock, Target: w.ref(ann, "port")}))
	w.ok(ann.Do(func(a game.Actor) error { return a.Travel(door) }))
	want(t, "where she stands", ann.Cell(), at(1, 1))
	misused("needs a star system", func(a game.Actor) { a.Drift(1, 1) })
	misused("needs a star system", func(a game.Actor) { a.Orbit(a.Entity, 1) })
	w.ok(ann.Act(flyTo(2, 1)))
	w.told(ann, "There is no flying here.")
}

func TestFollowingASteadyLeaderNeedsFewPaths(t *testing.T) {
	for name, lead := range map[string]func(game.Actor){
		"line":   func(a game.Actor) { a.WalkTo(a.Zone().Point(200, -100)) },
		"circle": func(a game.Actor) { a.Circle(a.Zone().Point(0, 60), 50*time.Second) },
	} {
		t.Run(name, func(t *testing.T) {
			w := launch(t, nil)
			ann, pirate := w.join("Ann"), w.spawn("pirate", 25, 100)
			w.Forgetful = false
			w.with(pirate, func(a game.Actor) { a.SetHandling(game.Handling{Speed: 6, Turn: 90}); lead(a) })
			ref := w.ref(ann, "pirate")
			w.ok(ann.Act(wire.Fly{Order: wire.OrderFollow, Target: ref, Distance: 9 * flight.Unit}), w.Run(10*time.Second))
			n := w.paths(ann, ann.Enter.You, 25*time.Second, func() {
				if d := apart(ann, ref); d > 9.5 {
					t.Fatalf("she is %.1f behind", d)
				}
			})
			if n > 2 {
				t.Errorf("it took %d paths", n)
			}
			w.with(pirate, func(a game.Actor) { a.SetHidden(true) })
			w.ok(w.Run(time.Second))
			w.told(ann, "You have lost sight of that.")
			want(t, "her order", ann.Helm, wire.Helm{Radar: 60 * flight.Unit})
		})
	}
}

func TestTwoWhoFollowEachOtherComeToRest(t *testing.T) {
	w := launch(t, nil)
	ann, pirate := w.join("Ann"), w.spawn("pirate", 40, 110)
	w.with(pirate, func(a game.Actor) { a.Follow(a.Zone().Players()[0].Entity, 8) })
	w.ok(ann.Act(wire.Fly{Order: wire.OrderFollow, Target: w.ref(ann, "pirate"), Distance: 8 * flight.Unit}), w.Run(5*time.Second))
	path := ann.Contacts[ann.Enter.You].Path
	if d := apart(ann, w.ref(ann, "pirate")); d > 8 || !path.Resting(ann.Now) {
		t.Errorf("they are %.1f apart, and she is on %+v", d, path)
	}
}

func TestBrainsApproachOrbitAndFleeAsPlayersDo(t *testing.T) {
	w := launch(t, nil)
	ann, pirate := w.join("Ann"), w.spawn("pirate", 30, 100)
	ref := w.ref(ann, "pirate")
	order := func(f func(pirate game.Actor, ann game.Entity)) {
		w.with(pirate, func(a game.Actor) { f(a, a.Zone().Players()[0].Entity) })
	}
	course := func() (action string) {
		w.with(pirate, func(a game.Actor) { action, _ = a.Course() })
		return action
	}
	between := func(least, most float64) func() {
		return func() {
			if d := apart(ann, ref); d < least || d > most {
				t.Fatalf("they are %.2f apart, want %v to %v", d, least, most)
			}
		}
	}
	order(func(a game.Actor, e game.Entity) { a.Approach(e, 15) })
	want(t, "its course", course(), "approach")
	w.ok(w.Run(3 * time.Second))
	between(14, 15)()
	want(t, "its course", course(), "")

	order(func(a game.Actor, e game.Entity) { a.Orbit(e, 8) })
	w.ok(w.Run(2 * time.Second))
	path := ann.Contacts[ref].Path
	order(func(a game.Actor, e game.Entity) { a.Orbit(e, 8) })
	w.paths(ann, ref, 3*time.Second, between(7.9, 8.1))
	want(t, "its path", ann.Contacts[ref].Path, path)

	order(func(a game.Actor, e game.Entity) { a.Flee(e) })
	w.ok(w.Run(8 * time.Second))
	want(t, "seeing it", sees(ann, "pirate"), false)
	want(t, "its course", course(), "")
}

func TestHandlingAndFreezingChangeAFlight(t *testing.T) {
	w := launch(t, nil)
	ann := w.join("Ann")
	w.ok(ann.Act(flyTo(200, 100)))
	w.with(game.ID(ann.ID), func(a game.Actor) { a.SetHandling(game.Handling{Radius: 2, Speed: 50, Turn: 90, Radar: 80}) })
	w.with(game.ID(ann.ID), func(a game.Actor) {
		x, y := a.Velocity()
		want(t, "her velocity", [2]int{x, y}, [2]int{50, 0})
		a.SetFrozen(true)
	})
	stopped := ann.Cell()
	w.ok(ann.Act(flyTo(200, 100)), w.Run(time.Second))
	w.told(ann, "You cannot do that now.")
	want(t, "where she is", ann.Cell(), stopped)
	want(t, "her radius", ann.Contacts[ann.Enter.You].Radius, 2*flight.Unit)
	want(t, "her helm", ann.Helm, wire.Helm{Radar: 80 * flight.Unit})
}

func TestADockedShipIsUnseenAndStaysWithItsStation(t *testing.T) {
	var shut bool
	w := launch(t, func(r *game.Registry) {
		door := func(game.Actor, game.Entity) error {
			if shut {
				return game.Refuse("The bay is shut.")
			}
			return nil
		}
		r.OnDock("port", door)
		r.OnUndock("port", door)
	}, "[0, 100]", "[80, 10]", `"10m"`, `"3m"`)
	ann, bob := w.join("Ann"), w.join("Bob")
	dock := wire.Fly{Order: wire.OrderDock, Target: w.ref(ann, "port")}
	shut = true
	w.ok(ann.Fly(dock))
	w.told(ann, "The bay is shut.")
	shut = false
	w.ok(ann.Fly(dock))
	want(t, "Bob seeing her", sees(bob, "Ann"), false)

	w.ok(ann.Leave(), w.Run(time.Second), w.Restart(), ann.Join())
	want(t, "being docked", ann.Docked(), true)
	want(t, "her distance", apart(ann, w.ref(ann, "port")), 0)
	shut = true
	w.ok(ann.Act(flyTo(0, 100)))
	w.told(ann, "The bay is shut.")
	shut = false
	w.ok(ann.Act(flyTo(0, 100)))
	want(t, "Bob seeing her", sees(bob, "Ann"), true)

	w.ok(ann.Do(func(a game.Actor) error {
		home, _ := a.Zone().Placed("home")
		defer home.Remove()
		return a.DockAt(home)
	}))
	want(t, "being hidden once the port is gone", ann.Contacts[ann.Enter.You].Hidden, false)
}

func TestFlightsOutlastRestartsAndReloads(t *testing.T) {
	w := launch(t, nil)
	ann, pirate := w.join("Ann"), w.spawn("pirate", 20, 100)
	w.with(pirate, func(a game.Actor) { a.Follow(a.Zone().Players()[0].Entity, 6) })
	w.ok(ann.Act(flyTo(150, 150)))
	path, port := ann.Contacts[ann.Enter.You].Path, ann.Contacts[w.ref(ann, "port")].Path
	for _, upset := range []func() error{
		func() error { w.ok(w.Run(5 * time.Second)); return w.Crash() },
		w.Restart,
		func() error { return w.Reload(loadSpace(t)) },
	} {
		w.ok(upset(), w.Tick())
		want(t, "her path", ann.Contacts[ann.Enter.You].Path, path)
		want(t, "the port's", ann.Contacts[w.ref(ann, "port")].Path, port)
	}
	w.Forgetful = false
	w.ok(w.Run(15 * time.Second))
	want(t, "where she is", ann.Cell(), at(150, 150))
	if d := apart(ann, w.ref(ann, "pirate")); d > 6 {
		t.Errorf("her follower is %.1f away", d)
	}
	w.ok(w.Reload(loadSpace(t, "radius = 300", "radius = 205")))
	want(t, "where she is in a smaller system", ann.Cell(), at(145, 145))
}

func TestADriftTurnsBackAtTheRimWhetherOrNotTheZoneRestarts(t *testing.T) {
	var paths [2]flight.Path
	for i := range paths {
		w := launch(t, nil, "[object.rock]", "[object.rock]\nspace = { landmark = true }", "[30, 0]", "[200, 10]")
		ann := w.join("Ann")
		w.Forgetful = false
		if w.ok(w.Run(11 * time.Second)); i == 1 {
			w.ok(w.Restart())
		}
		paths[i] = ann.Contacts[w.ref(ann, "rock")].Path
		if paths[i].Start < 8000 || paths[i].Resting(ann.Now) {
			t.Errorf("at %d it is on %+v", ann.Now, paths[i])
		}
	}
	want(t, "its path after a restart", paths[1], paths[0])
}

func TestATravellerKeepsItsShipAndItsExactPlace(t *testing.T) {
	var gate game.Place
	w := launch(t, func(r *game.Registry) { gate = r.Place("gate") })
	ann := w.join("Ann")
	w.ok(ann.Fly(wire.Fly{Order: wire.OrderTo, To: flight.Point{X: -1234, Y: 100*flight.Unit + 2048}}))
	var back game.Place
	w.ok(ann.Do(func(a game.Actor) error {
		text, _ := a.Place().MarshalText()
		w.ok(back.UnmarshalText(text))
		a.SetLook(lookup(a.Zone(), "ore"))
		a.SetHandling(game.Handling{Radius: 3})
		want(t, "going too far", a.Travel(gate.Offset(-300, 0)), game.Refuse("That is outside the system."))
		return a.Travel(gate)
	}))
	own := ann.Contacts[ann.Enter.You]
	want(t, "where she is", ann.Cell(), at(-50, 0))
	want(t, "her look and size", [2]uint32{own.Look, own.Radius}, [2]uint32{uint32(w.Game.Proto("ore").Index + 1), 3 * flight.Unit})
	w.ok(ann.Do(func(a game.Actor) error { return a.Travel(back) }))
	want(t, "where she is", ann.Point(ann.Enter.You), flight.Point{X: -1234, Y: 100*flight.Unit + 2048})
}

func TestCreaturesWanderNearHomeAndItemsLieInSpace(t *testing.T) {
	w := launch(t, nil, "[creature.pirate]", "[creature.pirate]\nwander = 10")
	ann := w.join("Ann")
	w.spawn("pirate", 0, 100)
	w.Forgetful = false
	ref := w.ref(ann, "pirate")
	strolls := w.paths(ann, ref, 30*time.Second, func() {
		if d := apart(ann, ref); d > 14 {
			t.Fatalf("it has strayed by %.1f", d)
		}
	})
	if strolls < 3 {
		t.Errorf("it strolled %d times", strolls)
	}
	w.Forgetful = true
	w.give(ann, "ore", 5)
	w.ok(ann.Act(wire.DropItem{Item: w.item(ann, "ore"), Count: 3}), ann.Fly(flyTo(10, 100)), w.Restart())
	want(t, "the stack in space", value(ann, "ore"), 3)
	w.ok(ann.Use("ore"), w.Balance())
	want(t, "her ore", ann.Count("ore"), 5)
	want(t, "the stack in space", value(ann, "ore"), -1)
}

func TestThoseWhoAreDockedTogetherHearEachOther(t *testing.T) {
	w := launch(t, nil, "[0, 100]", "[80, 10]")
	ann, bob, cat, dan := w.join("Ann"), w.join("Bob"), w.join("Cat"), w.join("Dan")
	other := w.spawn("port", 80, 20)
	dock := func(p *scenario.Player, at func(game.Zone) (game.Entity, bool)) {
		w.ok(p.Do(func(a game.Actor) error { port, _ := at(a.Zone()); return a.DockAt(port) }))
	}
	home := func(z game.Zone) (game.Entity, bool) { return z.Placed("home") }
	dock(ann, home)
	dock(bob, home)
	dock(cat, func(z game.Zone) (game.Entity, bool) { return z.Find(other) })
	w.ok(ann.Act(wire.Say{Text: "Hello"}), w.Tick())
	want(t, "the lines heard by the speaker, beside her, in another port and outside",
		[4]int{len(ann.Heard), len(bob.Heard), len(cat.Heard), len(dan.Heard)}, [4]int{1, 1, 0, 0})
	want(t, "what Bob heard", bob.Heard[0], wire.Said{Channel: wire.ChannelLocal, Name: "Ann", Text: "Hello"})
}

func TestAPlayersLaterOrderOutlastsOneFromContent(t *testing.T) {
	w := launch(t, func(r *game.Registry) {
		r.Command("home", func(a game.Actor, _ string) error {
			a.WalkTo(a.Zone().Point(-50, 100))
			return nil
		})
	})
	ann := w.join("Ann")
	goal := func(first, second wire.Command) flight.Point {
		ann.Send(first)
		w.ok(ann.Act(second), w.Tick())
		path := ann.Contacts[ann.Enter.You].Path
		return path.Goal()
	}
	want(t, "her goal", goal(wire.Say{Text: "/home"}, flyTo(50, 100)), flight.Units(50, 100))
	want(t, "her goal the other way round", goal(flyTo(60, 100), wire.Say{Text: "/home"}), flight.Units(-50, 100))
}
