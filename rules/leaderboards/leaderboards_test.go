//go:build !js

package leaderboards_test

import (
	"slices"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/leaderboards"
)

const boards = "leaderboards.boards"

func start(t *testing.T, forgetful bool) stage.World {
	return stage.New(t, "leaderboards", holmtest.Config{
		Packs: []game.Pack{leaderboards.Pack}, Forgetful: forgetful,
		Files: map[string]string{"scripts/more.lua": `holm.command("study", function(player, xp) player:add_xp("lore", tonumber(xp)) end)`},
	})
}

func TestABoardRanksAllZones(t *testing.T) {
	w := start(t, false)
	ada, bo, cy, di := w.Join("Ada"), w.Join("Bo"), w.Join("Cy"), w.Join("Di")
	bo.Travel("cave:mouth")
	cy.Say("/study 50")
	cy.Leave()
	ada.Say("/study 10")
	bo.Say("/study 70")
	di.Say("/study 50")
	w.Crash()
	w.Run(11 * time.Second)
	ada.Open(boards)
	w.Press(ada, boards, "Scholars")
	want := []string{"1. Bo: 70", "2. Cy: 50", "3. Di: 50", "Your score: 10", "Refresh", "Back"}
	if got := ada.Panel(boards); !slices.Equal(got, want) {
		t.Errorf("the board shows %q, not %q", got, want)
	}
	ada.Say("/study 90")
	w.Press(ada, boards, "Refresh")
	ada.WantPanel(boards, "1. Ada: 100 (you)")
	w.WantNo(ada, boards, "Di")
}

func TestTheLowestCanBeBest(t *testing.T) {
	w := start(t, true)
	ada, bo := w.Join("Ada"), w.Join("Bo")
	w.Say(ada, "/lap 40")
	w.Say(bo, "/lap 30")
	w.Say(ada, "/lap 55")
	ada.WantPanel(boards, "2. Ada: 40")
	w.Say(ada, "/lap 0")
	ada.WantPanel(boards, "1. Ada: 0")
	ada.Say("/lap -1")
	w.WantError("is not a score")
}
