//go:build !js

package gods_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/gods"
	"github.com/holm-engine/holm/rules/internal/stage"
)

const powers, log = "gods.powers", "gods.log"

func start(t *testing.T, cfg holmtest.Config) (w stage.World, zed, bo *holmtest.Player) {
	cfg.Packs = append(cfg.Packs, gods.Pack)
	w = stage.New(t, "gods", cfg)
	t.Cleanup(w.WantBalanced)
	zed, bo = w.Join("Zed"), w.Join("Bo")
	zed.SetRole("admin")
	return w, zed, bo
}

func health(p *holmtest.Player) int64 {
	now, _ := p.Health()
	return now
}

func TestEveryUseIsLogged(t *testing.T) {
	w, zed, bo := start(t, holmtest.Config{Files: map[string]string{"defs/more.toml": "[skill.lore]\n[object.gate]\nstates = [{ name = \"shut\" }, { name = \"open\" }]\n"}})
	for _, line := range []string{"/god", "/god make bread", "/god log", "/god miracle manna"} {
		w.Say(bo, line)
		bo.WantTold("Only an admin can do that.")
	}
	zed.Act("Bo", "Use powers on")
	zed.Fill(powers, "Make", "bread 30")
	bo.WantItems("bread", 30)
	zed.Press(powers, "Kill")
	stage.Want(t, "Bo's health", health(bo), 0)
	zed.Press(powers, "Heal")
	stage.Want(t, "Bo lives", health(bo) > 0, true)
	zed.Press(powers, "Search")
	zed.Press("gods.search", "Take Bread")
	zed.WantItems("bread", 20)
	w.Say(zed, "/god force I repent")
	zed.WantHeard("Bo: I repent")
	w.Say(zed, "/god train lore 200")
	zed.Press(powers, "Yourself")
	w.Say(zed, "/god go 14 1 cave")
	zed.WantAt("cave", 14, 1)
	w.Say(bo, "/ignore Zed")
	w.Say(zed, "/god summon bo")
	bo.WantAt("cave", 14, 1)
	bo.Travel("field:start")
	w.Say(zed, "/god go Bo")
	zed.WantAt("field", 2, 2)
	zed.Step(game.Right)
	w.Say(zed, "/god make gate")
	zed.Select("gate")
	w.Say(zed, "/god state open")
	zed.WantState("gate", "open")
	w.Say(zed, "/god rename Arch")
	w.Say(zed, "/god destroy")
	stage.Want(t, "the gate stands", zed.Sees("gate"), false)
	w.Say(zed, "/god tile wall")
	zed.Step(game.Right)
	zed.WantAt("field", 3, 2)

	w.Crash()
	w.Say(zed, "/god log")
	zed.WantPanel(log, "15. Zed at field 3, 2, 0: tile wall")
	zed.WantPanel(log, "destroy, on Arch")
	w.Press(zed, log, "Older")
	zed.WantPanel(log, fmt.Sprintf("1. Zed at field 2, 2, 0: make bread 30, on Bo (%d)", bo.ID()))
	zed.WantPanel(log, "5. Zed at field 2, 2, 0: take 20 × Bread, on Bo")
	zed.WantPanel(log, "Page 1 of 2")
	zed.SetRole("player")
	w.Settle()
	stage.Want(t, "lines shown", len(zed.Panel(log))+len(zed.Panel(powers)), 0)
}

func TestBadOrders(t *testing.T) {
	w, zed, _ := start(t, holmtest.Config{})
	for _, c := range [][2]string{
		{"fly", "After /god type one of: walk"}, {"make", "Nothing is named"}, {"make bread -1", "a whole number"},
		{"make bread 1000000000", "Make up to 1280"}, {"go 99999999999 0", "no such cell"}, {"go 2000000000 0", "no such cell"},
		{"go 1 x", "no such cell"}, {"go 1 1 900", "no such cell"}, {"go 1 1 moon", "No zone is named"}, {"tile lava", "No tile is named"},
		{"tile wall sky", "No layer is named"}, {"destroy", "no player"}, {"kill", "Pick a target"}, {"state x", "has no state"},
		{"train x 1", "No skill is named"}, {"force /god kill", "no admin"}, {"miracle x", "No miracle is named"}, {"log x", "number of a page"},
	} {
		w.Say(zed, "/god "+c[0])
		zed.WantTold(c[1])
	}
	w.Say(zed, "/god log")
	zed.WantPanel(log, "No power has been used yet.")
}

func TestBelieversPayForMiracles(t *testing.T) {
	w, zed, bo := start(t, holmtest.Config{})
	cy := w.Join("Cy")
	w.Spawn("altar", 3, 2)
	bo.Use("altar")
	bo.WantTold("No god has made this altar their own.")
	zed.Act("altar", "Consecrate")
	zed.Say("/god")
	w.Run(time.Minute)
	zed.Press(powers, "Manna (5)")
	zed.WantTold("Manna takes 5 favour, and your believers have given you 0.")
	bo.Use("altar")
	w.Run(31 * time.Second)
	zed.WantGauge(powers, "Favour", 3)
	cy.Use("altar")
	cy.Use("altar")
	w.Crash()
	w.Run(22 * time.Second)
	zed.WantPanel(powers, "Believers: 2")
	zed.Select("Bo")
	zed.Press(powers, "Manna (5)")
	bo.WantItems("bread", 2)
	zed.WantGauge(powers, "Favour", 2)
	w.Run(4 * time.Minute)
	zed.Press(powers, "Raise")
	zed.WantTold("Bo is alive.")
	zed.WantGauge(powers, "Favour", 40)
	zed.Press(powers, "Kill")
	zed.Press(powers, "Raise")
	stage.Want(t, "Bo lives", health(bo) > 0, true)

	bo.Act("altar", "Renounce")
	bo.Use("altar")
	bo.WantTold("You can choose a god again in")
	w.Settle()
	zed.WantGauge(powers, "Favour", 20)
	zed.Press(powers, "Raise")
	zed.WantTold("Raise needs 2 believers, and you have 1.")
	cy.Exec(func(a game.Actor) error { return a.Retire() })
	w.Settle()
	zed.WantPanel(powers, "Believers: 0")
}
