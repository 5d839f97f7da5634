//go:build !js

package folk_test

import (
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/folk"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/towns"
)

const manage, list = "folk.manage", "folk.list"

type world struct {
	stage.World
	rules             *folk.Rules
	farming, fighting game.Skill
	// npc is the last who was called.
	npc game.ID
}

// start has Ada call Tom.
func start(t *testing.T, cfg holmtest.Config) (w *world, ada, bo *holmtest.Player) {
	w = &world{}
	cfg.Packs = append(cfg.Packs, folk.Pack)
	cfg.Extra = []game.Pack{{Name: "test", Register: func(r *game.Registry) {
		w.rules, w.farming, w.fighting = folk.From(r), r.Skill("farming"), r.Skill("fighting")
		w.rules.OnCall(func(_, npc game.Actor) error { w.npc = npc.ID(); return nil })
	}}}
	w.World = stage.New(t, "folk", cfg)
	t.Cleanup(w.WantBalanced)
	ada, bo = w.Join("Ada"), w.Join("Bo")
	w.Spawn("campfire", 3, 2)
	ada.Give("bread", 12)
	w.call(ada, "Tom")
	ada.WantTold("Tom has come to serve you.")
	return w, ada, bo
}

func (w *world) call(p *holmtest.Player, name string) {
	w.T.Helper()
	p.Act("campfire", "Call a settler")
	p.Fill("folk.call", "Name the settler", name)
	w.Settle()
}

func (w *world) find(a game.Actor) game.Actor {
	e, _ := a.Zone().Find(w.npc)
	return game.Actor{Entity: e}
}

func (w *world) wantCommand(p *holmtest.Player, want bool) {
	w.T.Helper()
	stage.Want(w.T, "may command", stage.Ask(p, func(a game.Actor) bool { return w.rules.MayCommand(a, w.find(a)) }), want)
}

func TestGainingAndKeeping(t *testing.T) {
	w, ada, bo := start(t, holmtest.Config{Forgetful: true})
	ada.WantHeard("Tom: At your service, Ada.")
	ada.WantItems("bread", 9)
	w.wantCommand(ada, true)
	w.wantCommand(bo, false)
	if tip := bo.Tooltip("Tom"); !strings.Contains(tip, "Serves Ada") {
		t.Errorf("Tom's tooltip is %q", tip)
	}
	w.call(bo, "Ned")
	bo.WantTold("Calling a settler takes 3 Bread.")
	w.call(ada, "Ned")
	w.Restart()
	w.call(ada, "Sam")
	ada.WantTold("You can keep 2 folk.")
	ada.WantItems("bread", 6)

	ada.Act("Tom", "Manage")
	ada.Press(manage, "Give Bread")
	ada.WantItems("bread", 0)
	ada.Open(list)
	ada.WantPanel(list, "2 of 2")
	ada.Press(list, "Dismiss…")
	w.Press(ada, list, "Dismiss Tom")
	stage.Want(t, "Tom is there", ada.Sees("Tom"), false)
	ada.WantPanel(list, "1 of 2")
	ada.Use("bread")
	ada.WantItems("bread", 6)
}

func TestSkillsAreCapped(t *testing.T) {
	w, ada, _ := start(t, holmtest.Config{})
	stage.Want(t, "levels", stage.Ask(ada, func(a game.Actor) (levels [3]int) {
		npc := w.find(a)
		npc.AddXP(w.farming, 1000)
		npc.AddXP(w.fighting, 1000)
		a.AddXP(w.fighting, 1000)
		return [3]int{npc.Level(w.farming), npc.Level(w.fighting), a.Level(w.fighting)}
	}), [3]int{4, 3, 6})
}

func TestHandingToAPlayerWhoThenEnds(t *testing.T) {
	w, ada, bo := start(t, holmtest.Config{})
	ada.Act("Tom", "Manage")
	ada.Press(manage, "Give Bread")
	ada.Press(manage, "Offer to Bo")
	bo.Act("Tom", "Take into your service")
	w.Crash()
	w.Settle()
	w.wantCommand(ada, false)
	w.wantCommand(bo, true)
	stage.Want(t, "Ada's window", len(ada.Panel(manage)), 0)
	ada.Open(list)
	ada.WantPanel(list, "0 of 2")

	ada.Travel("cave:mouth")
	bo.Travel("cave:mouth")
	w.Run(40 * time.Second)
	bo.Exec(func(a game.Actor) error { return a.Retire() })
	w.Settle()
	ada.Travel("field:start")
	w.Settle()
	stage.Want(t, "Tom is there", ada.Sees("Tom"), false)
	ada.Use("bread")
	stage.Want(t, "bread", goodstest.Holds(ada, "bread"), 9)
}

func TestATownsFolk(t *testing.T) {
	w, ada, bo := start(t, holmtest.Config{
		Packs: []game.Pack{towns.Pack},
		Files: map[string]string{"defs/towns.toml": "[towns]\nstone = \"stone\"\n[object.stone]\nsolid = false\n"},
	})
	if problems := w.Reload(map[string]string{"defs/folk.toml": strings.Replace(w.Files["defs/folk.toml"], "[folk]", "[folk]\nper_town = 1", 1)}); problems != "" {
		t.Fatal(problems)
	}
	tom := w.npc
	for _, line := range []string{"found Oakham", "invite Bo"} {
		w.Say(ada, "/town "+line)
	}
	w.Say(bo, "/town accept")
	ada.Act("Tom", "Manage")
	w.Press(ada, manage, "Hand to the town")
	w.wantCommand(bo, false)
	w.Say(ada, "/town promote Bo")
	w.Say(ada, "/town promote Bo")
	w.wantCommand(bo, true)
	bo.Open(list)
	w.Press(bo, list, "The town's folk")
	bo.WantPanel(list, "Tom, last seen at")

	w.call(ada, "Ned")
	ada.Act("Ned", "Manage")
	w.Press(ada, manage, "Hand to the town")
	ada.WantTold("so Ned stays with you")
	w.wantCommand(bo, false)

	w.npc = tom
	w.Say(ada, "/town disband")
	w.wantCommand(bo, false)
	w.wantCommand(ada, true)
	ada.Open(list)
	ada.WantPanel(list, "2 of 2")
}
