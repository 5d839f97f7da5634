//go:build !js

package needs_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/bodies"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/needs"
)

const (
	hud    = "needs.hud"
	script = `
local water = holm.tile("water")
holm.command("lose", function(a, text)
  local need, n = string.match(text, "(%a+) (%d+)")
  holm.needs.restore(a, need, -tonumber(n))
end)
holm.command("flood", function(a) a:zone():set_tile(a:place():step("up"), "ground", water) end)`
)

// start plays the page's example, with some of its text replaced.
func start(t *testing.T, cfg holmtest.Config, replace ...string) (stage.World, *holmtest.Player) {
	t.Helper()
	cfg.Packs, cfg.Files = append(cfg.Packs, needs.Pack), map[string]string{"scripts/test.lua": script}
	w := stage.New(t, "needs", cfg)
	if len(replace) > 0 {
		if problems := reword(w, replace...); problems != "" {
			t.Fatal(problems)
		}
	}
	return w, w.Join("ada")
}

func reword(w stage.World, replace ...string) (problems string) {
	const file = "defs/needs.toml"
	return w.Reload(map[string]string{file: strings.NewReplacer(replace...).Replace(w.Files[file])})
}

// quick makes seconds of the example's minutes.
var quick = []string{`m"`, `s"`}

func pace(p *holmtest.Player) (d time.Duration) {
	p.Exec(func(a game.Actor) error { d = a.Pace(); return nil })
	return d
}

func TestEatingAndDrinking(t *testing.T) {
	w, ada := start(t, holmtest.Config{Forgetful: true})
	ada.WantGauge(hud, "Food: well fed", 100)
	ada.Give("bread", 2)
	ada.UseItem("bread")
	ada.WantTold("no need")
	usual := pace(ada)
	ada.Say("/lose hunger 80")
	ada.WantTold("You are hungry.")
	if hungry := pace(ada); hungry != usual*100/80 {
		t.Errorf("a step takes %v, and %v when hungry", usual, hungry)
	}
	ada.Exec(func(a game.Actor) error { a.SetHealth(3); return nil })
	ada.UseItem("bread")
	if health, _ := ada.Health(); health != 3 {
		t.Errorf("bread healed to %d", health)
	}
	w.Crash()
	ada.WantItems("bread", 1)
	ada.WantGauge(hud, "Food", 50)
	ada.WantGauge(hud, "Water", 95)
	ada.WantVar("last_met", game.Text("hunger"))

	ada.Give("skin", 1)
	ada.Say("/lose thirst 90")
	ada.Say("/drink")
	ada.WantTold("nothing to drink")
	ada.UseItem("skin")
	ada.WantTold("nothing to fill")
	ada.Say("/flood")
	ada.UseItem("skin")
	ada.UseItem("full_skin")
	ada.WantGauge(hud, "Water", 45)
	ada.WantItems("skin", 1)
	ada.Press(hud, "Drink")
	ada.WantGauge(hud, "Water", 100)
}

func TestABedIsBetterAndAStepWakes(t *testing.T) {
	w, ada := start(t, holmtest.Config{})
	ada.Say("/lose rest 90")
	ada.Press(hud, "Sleep")
	w.Run(24 * time.Second)
	ada.Step(game.Right)
	ada.WantGauge(hud, "Rest", 21)
	w.Spawn("bed", 4, 2)
	ada.Click("bed")
	ada.WantAt("field", 4, 2)
	w.Run(24 * time.Second)
	ada.Press(hud, "Get up")
	ada.WantGauge(hud, "Rest", 61)
}

func TestThirstKillsAndTheDeadRiseWithSome(t *testing.T) {
	w, ada := start(t, holmtest.Config{}, quick...)
	w.Run(28 * time.Second)
	ada.WantTold("You are dying for lack of water.")
	if now, full := ada.Health(); now == 0 || now == full {
		t.Errorf("ada has %d of %d health", now, full)
	}
	w.Run(3 * time.Second)
	ada.WantPanel("combat.death", "You died for lack of water.")
	w.Run(time.Minute)
	ada.Say("/respawn")
	ada.WantGauge(hud, "Water", 30)
}

func TestWithoutBodiesNeedsWaitForTheirPlayer(t *testing.T) {
	w, ada := start(t, holmtest.Config{}, quick...)
	w.Join("bob")
	ada.Leave()
	w.Run(time.Minute)
	w.Join("ada")
	if now, full := ada.Health(); now != full {
		t.Errorf("ada came back with %d of %d health", now, full)
	}
	ada.WantPanel(hud, "well fed")
}

func TestARestartFeedsNobody(t *testing.T) {
	w, ada := start(t, holmtest.Config{Packs: []game.Pack{bodies.Pack}})
	w.Run(125 * time.Second)
	w.Restart()
	ada.WantGauge(hud, "Food: well fed", 95)
	ada.WantGauge(hud, "Rest", 97)
}

func TestAnimalsFeedThemselvesOnlyOnTheirGround(t *testing.T) {
	w, ada := start(t, holmtest.Config{}, append(quick, "[tile.water]", "[creature.crab]\nforage = [\"water\"]\nside = \"beasts\"\n[tile.water]")...)
	deer := w.Spawn("deer", 3, 2)
	w.Spawn("crab", 2, 3)
	slept := false
	for range 40 {
		w.Run(time.Second)
		w.Exec("field", func(z game.Zone) error {
			e, _ := z.Find(deer)
			slept = slept || game.Actor{Entity: e}.Lying()
			return nil
		})
	}
	if tip := ada.Tooltip("deer"); !slept || strings.Contains(tip, "Asleep") || !strings.Contains(tip, "Health: 100 of 100") || ada.Sees("crab") {
		t.Errorf("the deer slept: %v, and is %q; the crab lives: %v", slept, tip, ada.Sees("crab"))
	}
}

func TestFeedingABody(t *testing.T) {
	w, ada := start(t, holmtest.Config{Packs: []game.Pack{bodies.Pack}})
	bob := w.Join("bob")
	ada.Say("/lose hunger 30")
	ada.Say("/lose thirst 60")
	ada.Leave()
	bob.Give("bread", 1)
	bob.Give("full_skin", 1)
	bob.Act("ada", "Feed")
	bob.WantItems("skin", 1)
	bob.WantItems("bread", 1)
	w.Join("ada").WantGauge(hud, "Water", 80)
}

// fates leaves a body and some persons with random needs, and says how they stand after a while.
func fates(t *testing.T, seed uint64, watched bool) (lines []string) {
	var rules *needs.Rules
	probe := game.Pack{Name: "probe", Register: func(r *game.Registry) { rules = needs.From(r) }}
	w, ada := start(t, holmtest.Config{Packs: []game.Pack{bodies.Pack}, Extra: []game.Pack{probe}},
		`"40m"`, `"300s"`+"\naway = 70", `"25m"`, `"400s"`+"\naway = 90", `"10m"`, `"90s"`, `"5m"`, `"120s"`,
		"[stat.speed]", "[combat]\nregen_every = \"20s\"\n[stat.speed]")
	dice, all := rand.New(rand.NewPCG(seed, 0)), []game.ID{ada.ID()}
	ada.Exec(func(a game.Actor) error {
		for i := range 12 {
			npc, err := a.Zone().SpawnPerson(a.Proto(), a.Zone().Cell(4+i, 4, 0), game.Owner{Shared: "town"})
			if err != nil {
				return err
			}
			all = append(all, npc.ID())
		}
		for _, id := range all {
			e, _ := a.Zone().Find(id)
			who := game.Actor{Entity: e}
			who.SetHealth(1 + dice.Int64N(100))
			who.SetLying(dice.IntN(3) == 0)
			for _, need := range []string{"hunger", "thirst", "rest"} {
				if err := rules.Restore(who, need, -dice.Int64N(95)); err != nil {
					return err
				}
			}
		}
		return nil
	})
	ada.Leave()
	bob := w.Join("bob")
	look := func(loaded bool) {
		lines = nil
		w.Exec("field", func(z game.Zone) error {
			for _, id := range all {
				e, found := z.Find(id)
				if found != loaded {
					t.Fatalf("%d is loaded: %v", id, found)
				} else if found {
					a := game.Actor{Entity: e}
					health, _ := a.Health()
					hunger, _ := rules.Level(a, "hunger")
					rest, _ := rules.Level(a, "rest")
					lines = append(lines, fmt.Sprint("health ", health, " food ", hunger, " rest ", rest, " pace ", a.Pace()))
				}
			}
			return nil
		})
	}
	until := func(at time.Duration) {
		var now time.Duration
		w.Exec("field", func(z game.Zone) error { now = z.Now(); return nil })
		w.Run(at - now)
	}
	if !watched {
		bob.Travel("cave:mouth")
	}
	until(200 * time.Second)
	if look(watched); !watched {
		bob.Travel("field:start")
	}
	until(204 * time.Second)
	look(true)
	return lines
}

func TestUnloadedLandEndsAsLoadedLandDoes(t *testing.T) {
	dead, living := 0, 0
	for seed := range uint64(3) {
		loaded, unloaded := fates(t, seed, true), fates(t, seed, false)
		for i, fate := range loaded {
			if fate != unloaded[i] {
				t.Errorf("seed %d, person %d: %s in loaded land, and %s in unloaded", seed, i, fate, unloaded[i])
			}
			if strings.HasPrefix(fate, "health 0") {
				dead++
			} else {
				living++
			}
		}
	}
	if dead < 3 || living < 3 {
		t.Errorf("too little was tried: %d died and %d lived", dead, living)
	}
}

func TestMistakes(t *testing.T) {
	w, _ := start(t, holmtest.Config{})
	for _, c := range [][3]string{
		{"below = 25, ", "", "give either below or above"},
		{`"Well fed"`, `"Hungry"`, "two stages"},
		{"{ hunger = 30", "{ hungr = 30", `"hunger"`},
		{`lasts = "25m"`, "", "lasts"},
	} {
		if problems := reword(w, c[0], c[1]); !strings.Contains(problems, c[2]) || !strings.Contains(problems, "defs/needs.toml:") {
			t.Errorf("with %q for %q the problems are %q", c[1], c[0], problems)
		}
	}
}
