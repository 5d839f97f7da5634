//go:build !js

package instances_test

import (
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/instances"
	"github.com/holm-engine/holm/rules/internal/stage"
)

func start(t *testing.T, cfg holmtest.Config) (w stage.World, ada, bo, cy *holmtest.Player) {
	cfg.Packs = []game.Pack{instances.Pack}
	w = stage.New(t, "instances", cfg)
	ada, bo, cy = w.Join("Ada"), w.Join("Bo"), w.Join("Cy")
	w.Spawn("trapdoor", 5, 2)
	return w, ada, bo, cy
}

func TestAPartySharesItsCopy(t *testing.T) {
	w, ada, bo, cy := start(t, holmtest.Config{Forgetful: true})
	w.Say(ada, "/party invite Bo")
	w.Say(bo, "/party accept")
	ada.Use("trapdoor")
	w.Say(bo, "/crypt")
	w.Say(cy, "/crypt")
	w.Crash()
	ada.WantPanel("instances.hud", "The Crypt")
	cy.WantAt("cave", 1, 1)
	if !ada.Sees("Bo") || ada.Sees("Cy") {
		t.Fatal("Ada should see Bo, and not Cy")
	}
	w.Say(ada, "/party kick Bo")
	bo.WantTold("You cannot stay in The Crypt")
	bo.WantAt("field", 2, 2)
	w.Press(cy, "instances.hud", "Leave")
	cy.WantAt("field", 2, 2)
	w.WantNo(cy, "instances.hud", "Leave")

	cy.Exec(func(a game.Actor) error { a.SetVar("cursed", game.Bool(true)); return nil })
	w.Say(cy, "/crypt")
	cy.WantTold("barred")
}

func TestACopyEndsWhenItIsEmpty(t *testing.T) {
	w, ada, _, _ := start(t, holmtest.Config{Files: map[string]string{"defs/more.toml": "[item.bone]\n"}})
	ada.Give("bone", 1)
	w.Say(ada, "/crypt")
	ada.Drop("bone", 0)
	ada.Leave()
	w.Join("Ada")
	ada.WantAt("field", 2, 2)
	w.Say(ada, "/crypt")
	if !ada.Sees("bone") {
		t.Fatal("the copy did not wait for its player")
	}
	ada.Press("instances.hud", "Leave")
	w.Run(12 * time.Second)
	w.Say(ada, "/crypt")
	if ada.WantAt("cave", 1, 1); ada.Sees("bone") {
		t.Fatal("the copy outlived its players")
	}
}

func TestAGuildHall(t *testing.T) {
	w, ada, bo, _ := start(t, holmtest.Config{Files: map[string]string{
		"defs/instances.toml": "[object.trapdoor]\n[instance.crypt]\nto = \"cave:mouth\"\nfor = \"guild\"\nalone = false\n",
	}})
	w.Say(ada, "/crypt")
	ada.WantTold("You need a guild")
	w.Say(ada, "/guild found Совы")
	w.Say(ada, "/crypt")
	w.Say(ada, "/guild invite Bo")
	w.Say(bo, "/guild accept")
	if w.Say(bo, "/crypt"); !bo.Sees("Ada") {
		t.Fatal("the guild does not share its copy")
	}
	problems := w.Reload(map[string]string{"defs/instances.toml": "[instance.crypt]\nto = \"cave:mouht\"\nentrances = [\"hatch\"]\n"})
	if !strings.Contains(problems, "instances.toml:2") || strings.Count(problems, "hatch") != 1 {
		t.Errorf("the problems are %q", problems)
	}
}

func TestACopyForOnePlayerKeepsTheirPartyOut(t *testing.T) {
	w, ada, bo, _ := start(t, holmtest.Config{Files: map[string]string{
		"defs/more.toml": "[instance.cell]\nto = \"cave:mouth\"\nfor = \"player\"\n",
		"scripts/a.lua":  `holm.command("cell", function(a) holm.instances.enter(a, "cell") end)`,
	}})
	w.Say(ada, "/party invite Bo")
	w.Say(bo, "/party accept")
	w.Say(ada, "/cell")
	w.Say(bo, "/cell")
	ada.WantAt("cave", 1, 1)
	bo.WantAt("cave", 1, 1)
	if ada.Sees("Bo") {
		t.Fatal("they share a copy")
	}
}
