//go:build !js

package alerts_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/alerts"
	"github.com/holm-engine/holm/rules/bodies"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/folktest"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/needs"
	"github.com/holm-engine/holm/rules/towns"
)

const hud = "alerts.hud"

type world struct {
	*folktest.World
	rules  *alerts.Rules
	combat *combat.Rules
}

func start(t *testing.T, cfg holmtest.Config) (w *world, ada *holmtest.Player, tom game.ID) {
	w = &world{}
	cfg.Packs = append(cfg.Packs, alerts.Pack)
	cfg.Extra = []game.Pack{{Name: "test", Register: func(r *game.Registry) { w.rules, w.combat = alerts.From(r), combat.From(r) }}}
	w.World = folktest.New(t, "alerts", cfg)
	ada = w.Join("Ada")
	return w, ada, w.Call(ada, "Tom")
}

func (w *world) hit(victim, attacker game.ID) {
	w.Do(victim, func(a game.Actor) error {
		by, _ := a.Zone().Find(attacker)
		return w.combat.Damage(combat.Hit{Attacker: game.Actor{Entity: by}, Victim: a, Amount: 1})
	})
	w.Settle()
}

func (w *world) raise(about game.ID, kind, text string) {
	w.Do(about, func(a game.Actor) error { w.rules.Raise(a, kind, text); return nil })
}

func TestOneClickLeadsThereAndBack(t *testing.T) {
	w, ada, tom := start(t, holmtest.Config{Files: map[string]string{"defs/pvp.toml": "[combat]\npvp = true"}})
	bo := w.Join("Bo")
	w.hit(ada.ID(), bo.ID())
	stage.Want(t, "alerts about one who is played", len(ada.Panel(hud)), 0)

	w.hit(tom, bo.ID())
	ada.WantPanel(hud, "Tom is attacked by Bo.")
	stage.Want(t, "Bo's alerts", len(bo.Panel(hud)), 0)
	w.Press(ada, hud, "Possess")
	ada.WantPanel("possession.hud", "You are Tom")
	stage.Want(t, "alerts left", len(ada.Panel(hud)), 0)

	w.hit(ada.ID(), bo.ID())
	ada.WantPanel(hud, "Ada is attacked by Bo.")
	w.Press(ada, hud, "Return")
	stage.Want(t, "Ada is played", w.Played(ada.ID()), true)

	w.raise(tom, "attacked", "too soon")
	w.Run(30 * time.Second)
	w.WantNo(ada, hud, "too soon")
	w.raise(tom, "attacked", "again")
	w.Settle()
	ada.WantPanel(hud, "again")
}

func TestAlertsWaitForAnAbsentOwner(t *testing.T) {
	w, ada, tom := start(t, holmtest.Config{Packs: []game.Pack{bodies.Pack}})
	w.Join("Bo")
	ada.Leave()
	for i := range 30 {
		w.raise(tom, fmt.Sprint(i), fmt.Sprint("news ", i))
		w.Run(4 * time.Second)
	}
	w.Do(tom, func(a game.Actor) error { return a.Travel(a.Zone().Cell(folktest.Far, 3, 0)) })
	w.Restart()
	ada = w.Join("Ada")
	w.Settle()
	ada.WantPanel(hud, "news 29")
	ada.WantPanel(hud, "17 more")
	w.Press(ada, hud, "Possess")
	ada.WantAt("field", folktest.Far, 3)
	stage.Want(t, "alerts left", len(ada.Panel(hud)), 0)
}

func TestHungerAndDeath(t *testing.T) {
	w, ada, _ := start(t, holmtest.Config{Packs: []game.Pack{needs.Pack}, Files: map[string]string{
		"defs/needs.toml": "[need.food]\nlasts = \"1m\"\nstages = [{ below = 50, title = \"Hungry\" }]",
	}})
	w.Run(35 * time.Second)
	ada.WantPanel(hud, "Tom is hungry.")
	w.WantNo(ada, hud, "Ada")
	w.Press(ada, hud, "Dismiss")
	w.Do(w.Call(ada, "Ned"), func(a game.Actor) error { return w.combat.Kill(a, game.Actor{}) })
	w.Settle()
	ada.WantPanel(hud, "Ned has died.")
	w.WantNo(ada, hud, "Possess")
}

func TestATownsFolkAlertThoseWhoCommand(t *testing.T) {
	w, ada, tom := start(t, holmtest.Config{Packs: []game.Pack{towns.Pack}, Files: map[string]string{
		"defs/towns.toml": "[towns]\nstone = \"stone\"\n[object.stone]\nsolid = false\n",
	}})
	bo := w.Join("Bo")
	w.Say(ada, "/town found Oakham")
	w.Say(ada, "/town invite Bo")
	w.Say(bo, "/town accept")
	ada.Act("Tom", "Manage")
	w.Press(ada, "folk.manage", "Hand to the town")
	w.raise(tom, "a", "first")
	w.Settle()
	ada.WantPanel(hud, "first")
	stage.Want(t, "Bo's alerts", len(bo.Panel(hud)), 0)

	w.Say(ada, "/town promote Bo")
	w.Say(ada, "/town promote Bo")
	w.raise(tom, "b", "second")
	w.Settle()
	w.Press(bo, hud, "Possess")
	w.Press(ada, hud, "Possess")
	ada.WantTold("Bo has control of Tom.")
	w.Say(ada, "/town demote Bo")
	w.Settle()
	stage.Want(t, "Tom is played", w.Played(tom), false)
}
