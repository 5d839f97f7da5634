//go:build !js

package village_test

import (
	"testing"
	"time"

	"github.com/holm-engine/holm/docs/examples/village"
	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
)

const defs = `
[object.berry_bush]
states = [{ name = "ripe" }, { name = "bare" }]
[item.berries]
stack = 20
[item.coin]
stack = 1000
[creature.elder]
[skill.foraging]
levels = [0, 150]
`

func TestBushRegrowsAcrossRestart(t *testing.T) {
	w := holmtest.New(t, holmtest.Config{
		Files: map[string]string{"defs/village.toml": defs},
		Packs: []game.Pack{village.Pack},
	})
	ada := w.Join("Ada")
	w.Spawn("berry_bush", 3, 2)

	ada.Use("berry_bush")
	w.Restart()
	ada.Use("berry_bush")
	ada.WantTold("Nothing is ripe yet.")

	w.Run(6 * time.Second)
	ada.Use("berry_bush")
	ada.WantItems("berries", 2)
}

const tithe = `
holm.command("tithe", function(player)
  local paid, why = holm.go.tithe(player)
  player:tell(paid and "You pay " .. paid .. "." or why)
end)
`

func TestTheElderPaysOnceAndTakesATithe(t *testing.T) {
	w := holmtest.New(t, holmtest.Config{
		Files:     map[string]string{"defs/village.toml": defs, "scripts/tithe.lua": tithe},
		Packs:     []game.Pack{village.Pack},
		Forgetful: true,
	})
	ada := w.Join("Ada")
	w.Spawn("elder", 3, 2)
	ada.Give("berries", 6)
	ada.Use("elder")
	ada.Choose("Here they are.")
	ada.Use("elder")
	ada.WantPage("Good day, Ada.")
	ada.WantItems("berries", 3)

	ada.Say("/tithe")
	ada.WantTold("You pay 2.")
	ada.WantItems("coin", 8)
}
