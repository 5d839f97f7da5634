//go:build !js

package hints_test

import (
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/hints"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/internal/stage"
)

const panel = "hints"

func TestHintsFollowThePlayer(t *testing.T) {
	w := stage.New(t, "hints", holmtest.Config{Forgetful: true, Packs: []game.Pack{hints.Pack}})
	ada := w.Join("Ada")
	w.Spawn("tree", 4, 2)
	ada.WantPanel(panel, "Click the ground")
	ada.Use("tree")
	ada.Press(panel, "Next")
	ada.WantGauge(panel, "Done", 1)
	w.Restart()
	ada.Use("tree")
	ada.WantPanel(panel, "Find an axe.")

	ada.Press(panel, "Hide hints")
	ada.Leave()
	w.Join("Ada")
	stage.Want(t, "lines shown", len(ada.Panel(panel)), 0)
	ada.Give("axe", 1)
	ada.Drop("axe", 1)
	ada.Say("/hints")
	ada.WantPanel(panel, "4 of 4")
	ada.Say("hello")
	stage.Want(t, "lines shown", len(ada.Panel(panel)), 0)

	ada.Say("/hints")
	ada.Press(panel, "Next")
	ada.Press(panel, "Skip")
	ada.WantPanel(panel, "3 of 4")
}

func TestMistakes(t *testing.T) {
	const step = "[[hints.step]]\nname = \"a\"\ntext = \"A\"\n"
	goodstest.WantProblems(t, "hints",
		step+step, `a hint cannot be named "a"`,
		step+"count = \"crafts\"\nhave = { axe = 1 }\n[item.axe]\n", "a hint has one goal",
	)
}
