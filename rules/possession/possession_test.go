//go:build !js

package possession_test

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/bodies"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/folktest"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/people"
	"github.com/holm-engine/holm/rules/possession"
)

const hud = "possession.hud"

func start(t *testing.T, cfg holmtest.Config) (w *folktest.World, ada *holmtest.Player, tom game.ID) {
	cfg.Packs = append(cfg.Packs, possession.Pack)
	w = folktest.New(t, "possession", cfg)
	ada = w.Join("Ada")
	return w, ada, w.Call(ada, "Tom")
}

func TestPossessingAndReturning(t *testing.T) {
	w, ada, tom := start(t, holmtest.Config{Forgetful: true, Packs: []game.Pack{people.Pack}})
	bo := w.Join("Bo")
	ada.Give("bread", 3)
	w.Do(tom, func(a game.Actor) error { bread, _ := a.Zone().Lookup("bread"); return a.Give(bread, 7) })
	x, y, _ := ada.Cell()

	ada.Act("Tom", "Possess")
	w.Settle()
	ada.WantPanel(hud, "You are Tom")
	ada.WantItems("bread", 7)
	ada.WalkTo(x+3, y+2)
	ada.WantAt("field", x+3, y+2)
	ada.Drop("bread", 2)
	ada.WantItems("bread", 5)
	ada.Say("hello")
	bo.WantHeard("Tom: hello")
	w.Say(bo, "/w Ada psst")
	ada.WantHeard("psst")
	w.Say(ada, "/r yes")
	bo.WantHeard("Ada: yes")

	w.Press(ada, hud, "Return to Ada")
	ada.WantAt("field", x, y)
	ada.WantItems("bread", 3)
	stage.Want(t, "the HUD", len(ada.Panel(hud)), 0)
	ada.Say("/return")
	ada.WantTold("You are Ada already.")
}

func TestFromAfarAndAcrossRestarts(t *testing.T) {
	w, ada, tom := start(t, holmtest.Config{Forgetful: true, Packs: []game.Pack{bodies.Pack}})
	w.Do(tom, func(a game.Actor) error { return a.Travel(a.Zone().Cell(folktest.Far, 3, 0)) })
	w.Restart()
	stage.Want(t, "Tom is loaded", w.Loaded(tom), false)

	w.Say(ada, "/possess tom")
	ada.WantAt("field", folktest.Far, 3)
	w.Restart()
	w.Settle()
	ada.Step(game.Down)
	ada.WantAt("field", folktest.Far, 4)
	w.Crash()
	w.Settle()
	ada.WantPanel(hud, "You are Tom")

	ada.Leave()
	stage.Want(t, "Tom is played", w.Played(tom), false)
	ada = w.Join("Ada")
	stage.Want(t, "the HUD", len(ada.Panel(hud)), 0)
}

func TestBothLandsStayLoadedOnlyWhilePossessed(t *testing.T) {
	w, ada, tom := start(t, holmtest.Config{})
	near := w.Spawn("campfire", 3, 3)
	w.Do(tom, func(a game.Actor) error { return a.Travel(a.Zone().Cell(folktest.Far, 3, 0)) })
	ada.Open("folk.list")
	w.Press(ada, "folk.list", "Possess")
	w.Run(2 * time.Minute)
	stage.Want(t, "both are loaded", w.Loaded(tom) && w.Loaded(near), true)
	w.Say(ada, "/return")
	w.Run(2 * time.Minute)
	stage.Want(t, "Tom is loaded", w.Loaded(tom), false)
}

func TestRefusals(t *testing.T) {
	w, ada, tom := start(t, holmtest.Config{})
	bo := w.Join("Bo")
	bo.Exec(func(a game.Actor) error { return a.Possess(tom) })
	bo.WantTold("Tom does not serve you.")
	bo.Exec(func(a game.Actor) error { return a.Possess(tom + 1000) })
	w.Settle()
	bo.WantTold("nowhere to be found")
	w.Call(ada, "Stubborn")
	w.Say(ada, "/possess Stubborn")
	ada.WantTold("Stubborn will not let you in.")
	ada.Say("/possess Ned")
	ada.WantTold("Name one of your folk: Tom, Stubborn.")

	w.Do(tom, func(a game.Actor) error { a.Type("/possess Stubborn"); a.Type("/return"); return nil })
	w.Settle()
	stage.Want(t, "Ada is played", w.Played(ada.ID()), true)
}

func TestWhatEndsIt(t *testing.T) {
	var fights *combat.Rules
	var cave game.Place
	for name, end := range map[string]func(player, npc game.Actor) error{
		"it dies":            func(_, npc game.Actor) error { return fights.Kill(npc, game.Actor{}) },
		"the player dies":    func(player, _ game.Actor) error { return fights.Kill(player, game.Actor{}) },
		"it retires":         func(_, npc game.Actor) error { return npc.Retire() },
		"it is handed over":  func(_, npc game.Actor) error { npc.SetOwner(game.Owner{Player: 99}); return nil },
		"the player travels": func(player, _ game.Actor) error { return player.Travel(cave) },
	} {
		t.Run(name, func(t *testing.T) {
			w, ada, tom := start(t, holmtest.Config{Forgetful: true, Extra: []game.Pack{{Name: "fights", Register: func(r *game.Registry) { fights, cave = combat.From(r), r.Place("cave:mouth") }}}})
			ada.Give("bread", 3)
			w.Say(ada, "/possess Tom")
			ada.WantItems("bread", 0)
			w.Do(tom, func(npc game.Actor) error { player, _ := npc.Possessor(); return end(player, npc) })
			w.Settle()
			ada.WantItems("bread", 3)
			stage.Want(t, "Tom is played", w.Played(tom), false)
		})
	}
}

// A player's client fails the test if it is sent anything that makes no sense after what came before.
func TestSwitchingSurvivesAnything(t *testing.T) {
	for seed := range uint64(2) {
		w, ada, tom := start(t, holmtest.Config{Forgetful: seed == 0, Packs: []game.Pack{bodies.Pack}})
		ned := w.Call(ada, "Ned")
		w.Do(ned, func(a game.Actor) error { return a.Travel(a.Zone().Cell(folktest.Far, 3, 0)) })
		dice, ids := rand.New(rand.NewPCG(seed, 0)), []game.ID{0, tom, ned}
		for range 50 {
			switch dice.IntN(8) {
			case 0:
				w.Crash()
			case 1:
				ada.Disconnect()
				ada = w.Join("Ada")
			case 2:
				ada.Step([]game.Dir{game.Up, game.Down, game.Left, game.Right}[dice.IntN(4)])
			case 3:
				// What is held for one view must not reach the next.
				w.StallDisk(true)
				ada.Exec(func(a game.Actor) error {
					bread, _ := a.Zone().Lookup("bread")
					_, err := a.Zone().Spawn(bread, a.Place())
					return errors.Join(err, a.Possess(ids[dice.IntN(3)]))
				})
				w.Run(300 * time.Millisecond)
				w.StallDisk(false)
			default:
				ada.Exec(func(a game.Actor) error { return a.Possess(ids[dice.IntN(3)]) })
			}
			w.Run(600 * time.Millisecond)
			steered := stage.Ask(ada, func(a game.Actor) (at [2]int) {
				at[0], at[1], _ = goods.Steered(a).Place().Cell()
				return at
			})
			ada.WantAt("field", steered[0], steered[1])
			stage.Want(t, "the HUD shows", len(ada.Panel(hud)) > 0, !w.Played(ada.ID()))
		}
	}
}
