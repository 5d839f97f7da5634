//go:build !js

package galaxy_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/galaxy"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/internal/stage"
)

const (
	chart = "galaxy"
	gauge = "galaxy.charge"
	tick  = 40 * time.Millisecond
)

const more = `
[object.port]
station = {}
[[system.sol.thing]]
id = "port"
is = "port"
at = [10, 0]
`

const counting = `
holm.galaxy.on_arrive(function(pilot) pilot:set_var("jumps", (pilot:var("jumps") or 0) + 1) end)
holm.galaxy.on_interrupt(function(pilot, system) pilot:tell("Not to " .. system) end)
holm.galaxy.on_ready(function(pilot) if pilot:var("grounded") then holm.galaxy.cancel(pilot) end end)
`

// start changes the page's definitions by pairs of old and new text.
func start(t *testing.T, cfg holmtest.Config, changes ...string) (stage.World, *holmtest.Player) {
	t.Helper()
	files := doctest.Files(t, "galaxy")
	files["defs/galaxy.toml"] = strings.NewReplacer(changes...).Replace(files["defs/galaxy.toml"])
	files["defs/base.toml"] = more
	files["scripts/counting.lua"] = counting
	w := stage.Space(t, []string{"galaxy", "stations"}, cfg, files)
	return w, w.Join("ada")
}

func system(p *holmtest.Player) string {
	return stage.Ask(p, func(a game.Actor) string { return a.Zone().Name() })
}

func TestTwoJumpsByTheMap(t *testing.T) {
	w, ada := start(t, holmtest.Config{})
	ada.Give("fuel", 3)
	ada.Open(chart)
	ada.Press(chart, "Rigel")
	ada.WantPanel(chart, "The way: Vega, Rigel.")
	ada.Press(chart, "Jump to Vega")
	w.Run(3 * time.Second)
	w.Restart()
	ada.WantPanel(gauge, "Jump to Vega")
	stage.Want(t, "system while charging", system(ada), "sol")
	w.Run(2500 * time.Millisecond)
	ada.WantTold("Hold on to something.")
	ada.WantAt("vega", -100, 0)
	ada.WantVar("came_from", game.Text("sol"))
	stage.Want(t, "lines of the gauge", len(ada.Panel(gauge)), 0)

	ada.Open(chart)
	ada.WantPanel(chart, "It uses 2 × Fuel (you have 3).")
	ada.Say("/jump RIGEL")
	w.Run(9 * time.Second)
	ada.WantItems("fuel", 3)
	w.Run(1500 * time.Millisecond)
	ada.WantAt("rigel", 0, 100)
	ada.WantItems("fuel", 1)
	ada.WantVar("jumps", game.Int(2))
}

func TestRefusals(t *testing.T) {
	w, ada := start(t, holmtest.Config{}, "[lane.sol_vega]", "[lane.sol_vega]\nwithin = 10")
	refused := func(line, reason string) { t.Helper(); ada.Say(line); ada.WantTold(reason) }
	refused("/jump", "Type /jump and the name of a system.")
	refused("/jump nowhere", "No such system")
	refused("/jump sol", "You are in Sol already.")
	refused("/jump rigel", "No lane leads from here to Rigel.")
	refused("/jump vega", "Fly to within 10 of the lane's end, at (100, 0).")
	ada.Dock("port")
	refused("/jump vega", "Undock first.")
	ada.Open(chart)
	ada.Press(chart, "Vega")
	ada.Press(chart, "Fly to the lane")
	w.Run(4 * time.Second)
	ada.Press(chart, "Jump to Vega")
	ada.FlyTo(0, 0)
	w.Run(5 * time.Second)
	ada.WantTold("The jump is off. Fly to within 10")
	ada.Travel("vega:gate")
	refused("/jump rigel", "You need: 2 × Fuel.")
}

func TestInterruptions(t *testing.T) {
	w, ada := start(t, holmtest.Config{})
	for name, interrupt := range map[string]func(){
		"a hit on the shield": func() { ada.Say("/hit 1") },
		"the button":          func() { ada.Press(gauge, "Cancel") },
		"the command":         func() { ada.Say("/jump") },
		"docking":             func() { ada.Dock("port"); ada.Say("/undock") },
		"logging out":         func() { ada.Leave(); w.Join("ada") },
		"death":               func() { ada.Say("/hit 500"); ada.Say("/respawn"); ada.Say("/undock") },
		"a script":            func() { ada.Exec(func(a game.Actor) error { a.SetVar("grounded", game.Bool(true)); return nil }) },
	} {
		ada.Exec(func(a game.Actor) error { a.SetVar("grounded", game.Value{}); return nil })
		ada.Say("/jump vega")
		ada.WantPanel(gauge, "Jump to Vega")
		interrupt()
		w.Run(6 * time.Second)
		stage.Want(t, "system after "+name, system(ada), "sol")
		stage.Want(t, "lines of the gauge after "+name, len(ada.Panel(gauge)), 0)
	}
	ada.WantTold("Not to vega")
}

func TestAFailedListenerCallsTheJumpOff(t *testing.T) {
	w, ada := start(t, holmtest.Config{})
	stage.Want(t, "problems", w.Reload(map[string]string{"scripts/slip.lua": `holm.galaxy.on_ready(function() error("a slip") end)`}), "")
	ada.Say("/jump vega")
	w.Run(7 * time.Second)
	w.WantError("a slip")
	ada.WantTold("The jump is off. Something went wrong.")
	stage.Want(t, "lines of the gauge", len(ada.Panel(gauge)), 0)
}

func TestConfirmAndHaste(t *testing.T) {
	w, ada := start(t, holmtest.Config{}, "[galaxy]", "[stat.drive]\nstart = 100\n[galaxy]\nconfirm = true\nhaste = \"drive\"")
	ada.Say("/jump vega")
	w.Run(2600 * time.Millisecond)
	ada.WantTold("Ready to jump to Vega.")
	w.Run(5 * time.Second)
	stage.Want(t, "system", system(ada), "sol")
	ada.WantGauge(gauge, "Jump to Vega", 100)
	ada.Say("/jump vega")
	w.Settle()
	stage.Want(t, "system", system(ada), "vega")
}

// The server dies in each tick around the jump, with the disk keeping up or not.
func TestACrashLosesAndDoublesNothing(t *testing.T) {
	for ticks := range 8 {
		t.Run(fmt.Sprint(ticks), func(t *testing.T) {
			w, ada := start(t, holmtest.Config{}, `"10s"`, `"200ms"`)
			ada.Give("fuel", 5)
			ada.Give("laser", 1)
			ada.Travel("vega:gate")
			ada.Say("/jump rigel")
			w.StallDisk(ticks%2 == 1)
			w.Run(time.Duration(ticks) * tick)
			w.Crash()
			w.Settle()
			ada.WantAt("rigel", 0, 100)
			ada.WantItems("fuel", 3)
			ada.WantItems("laser", 1)
			ada.WantVar("jumps", game.Int(1))
		})
	}
}

func TestABlowInTheTickOfTheJump(t *testing.T) {
	for _, first := range []bool{true, false} {
		strike := game.Pack{Name: "strike", Register: func(r *game.Registry) {
			g, fights := galaxy.From(r), combat.From(r)
			r.Command("both", func(a game.Actor, _ string) error {
				if !first {
					a.Zone().Try(func() error { return g.Jump(a) })
				}
				err := fights.Damage(combat.Hit{Victim: a, Amount: 500})
				a.Zone().Try(func() error { return g.Jump(a) })
				return err
			})
		}}
		w, ada := start(t, holmtest.Config{Extra: []game.Pack{strike}, Forgetful: !first}, `charge = "5s"`, "charge = \"0s\"\nconfirm = true")
		bob := w.Join("bob")
		ada.Give("fuel", 5)
		w.Say(ada, "/jump vega")
		w.Say(ada, "/both")
		stage.Want(t, "a wreck is left", bob.Sees("crate"), first)
		stage.Want(t, "stayed", system(ada) == "sol", first)
		stage.Want(t, "has the cargo", ada.Items("fuel") == 5, !first)
	}
}

func TestMistakes(t *testing.T) {
	const systems = "[system.a]\nplaces = { one = [0, 0], two = [5, 0] }\n[system.b]\nplaces = { three = [0, 0] }\n"
	goodstest.WantProblems(t, "galaxy",
		systems+"[lane.x]\nbetween = [\"one\", \"m:start\"]", "m is a map, and a lane joins star systems",
		systems+"[lane.x]\nbetween = [\"one\", \"two\"]", "joins nothing new",
		systems+"[lane.x]\nbetween = [\"one\", \"three\"]\n[lane.y]\nbetween = [\"three\", \"two\"]", "joins nothing new",
		systems+"[lane.x]\nbetween = [\"one\", \"tree\"]", "three",
		systems+"[lane.x]\nbetween = [\"a\", \"three\"]", `a is a zone; name a place in it, such as "a:one"`,
		systems+"title = \"A\"\n[lane.x]\nbetween = [\"one\", \"three\"]", "have one title",
		systems+"[lane.x]\nbetween = [\"one\"]", "between")
}
