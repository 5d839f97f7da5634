//go:build !js

package ai_test

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/ai"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/internal/stage"
)

func launch(t *testing.T) (stage.World, *wilds) {
	t.Helper()
	s := &wilds{}
	probe := game.Pack{Name: "probe", Register: func(r *game.Registry) { s.ai, s.combat = ai.From(r), combat.From(r) }}
	w := stage.Space(t, []string{"ai", "stations"}, holmtest.Config{Extra: []game.Pack{probe}}, map[string]string{
		"defs/space.toml": doctest.Files(t, "ai")["defs/space.toml"],
		"defs/port.toml":  "[object.port]\nspace = { radius = 3, landmark = true }\nstation = {}",
	})
	s.World, s.ada = w.World, w.Join("ada")
	return w, s
}

// flight is what a creature is doing, how far it is from ada, and where it is docked.
type flight struct {
	course   string
	distance int
	station  game.ID
}

func (w *wilds) track(id game.ID) (f flight) {
	w.with(id, func(a, ada game.Actor) error {
		f.course, _ = a.Course()
		f.distance = a.Distance(ada.Place())
		if at, docked := a.Docked(); docked {
			f.station = at.ID()
		}
		return nil
	})
	return f
}

func TestARaiderHuntsByRadarOrbitsAndFlees(t *testing.T) {
	w, s := launch(t)
	raider := w.Spawn("raider", 55, 0)
	w.Run(2 * time.Second)
	want(t, "mood, inside aggro but beyond radar", s.look(raider).mood, "")
	s.ada.FlyTo(10, 0)
	w.Run(10 * time.Second)
	for range 3 {
		w.Run(time.Second)
		if f := s.track(raider); f.course != "orbit" || f.distance < 7 || f.distance > 9 {
			t.Fatalf("it is at %+v, not in an orbit of 8", f)
		}
	}
	s.hit(raider, 32)
	w.Run(2 * time.Second)
	want(t, "course when wounded", s.track(raider).course, "flee")
	w.Until("home and healed", func() bool { return s.look(raider).health == 40 })
}

func TestARaiderGivesUpOnOneWhoDocks(t *testing.T) {
	w, s := launch(t)
	w.Spawn("port", -10, 0)
	raider := w.Spawn("raider", 40, 0)
	w.Run(3 * time.Second)
	s.ada.Dock("port")
	w.Run(time.Second)
	want(t, "mood", s.look(raider).mood, "returning")
	w.Until("calm", func() bool { return s.look(raider).mood == "" })
	want(t, "where", s.look(raider), sighting{x: 40, health: 40})
}

func TestATraderCallsAtEachStation(t *testing.T) {
	w, s := launch(t)
	first := w.Spawn("port", 40, 0)
	trader := w.Spawn("freighter", 0, 20)
	at := func(station game.ID) func() bool { return func() bool { return s.track(trader).station == station } }
	w.Until("at the only port", at(first))
	want(t, "seen while docked", s.ada.Sees("freighter"), false)
	w.Run(4 * time.Second)
	want(t, "where it stays a while", s.track(trader).station, first)
	w.Until("back home", func() bool { return s.look(trader).x < 3 })
	second := w.Spawn("port", -100, 0)
	for _, station := range []game.ID{second, first, second} {
		w.Until("at the next port", at(station))
		w.Restart()
	}
}

func TestASpawnerInSpace(t *testing.T) {
	w, s := launch(t)
	w.Spawn("hideout", -200, 0)
	brood := func() []game.ID {
		return stage.Ask(s.ada, func(a game.Actor) (ids []game.ID) {
			for _, e := range a.Zone().Near(a.Zone().Point(-200, 0), 41) {
				if e.Proto().Name() == "raider" {
					ids = append(ids, e.ID())
				}
			}
			return ids
		})
	}
	w.Settle()
	want(t, "raiders", len(brood()), 2)
	s.hit(brood()[0], 100)
	w.Settle()
	want(t, "raiders after a kill", len(brood()), 1)
	w.Run(30 * time.Second)
	want(t, "raiders later", len(brood()), 2)
}

func TestLookingTooFarOnAMap(t *testing.T) {
	goodstest.WantProblems(t, "ai", "[creature.owl]\naggro = 17", "give aggro and help up to 16")
}
