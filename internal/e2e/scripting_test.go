//go:build linux && !noclient

package e2e

import (
	"testing"

	"github.com/holm-engine/holm/internal/client/play"
	"github.com/holm-engine/holm/internal/grid"
)

const settlerShortcut = `
holm.command("settler", function(player)
  player:give("berries", 9)
  holm.folk.call(player, "Tom")
end)`

func TestScriptingAndPossessingInTheBrowser(t *testing.T) {
	const editor, alerts = "programs.editor", "alerts.hud"
	dir := gameWith(t, "frontier", map[string]string{"scripts/shortcuts.lua": settlerShortcut})
	s, b := serve(t, dir), newBrowser(t, 1100, 780)
	p := b.open(s.url)
	start := p.register("Ada")
	p.press(p.widget("hints", "Hide hints"))
	p.say("/settler")
	p.holds("berries")

	p.tap("KeyF")
	p.press(p.widget("folk.list", "Script"))
	area := p.widgetLike(editor, "Lua that runs")
	p.press(area)
	p.fill(area, "print(\"Tom reports for duty\")\rif not me:busy() then\r  me:walk(memory.home.x, memory.home.y)\rend")
	p.press(area + "/send")
	p.widgetLike(editor, "Line 3: ")
	p.widgetLike(alerts, "Tom")
	p.tap("KeyF")
	b.picture("scripting")
	p.press("panel/" + editor + "/close")

	p.press(p.widget(alerts, "Possess"))
	p.widget("possession.hud", "You are Tom")
	p.widgetLike("needs.hud", "Food")
	tom := p.until("Tom's empty bag", func(s play.Status) bool { return s.Settled && len(s.Items) == 0 && s.Players["Ada"] == start }).Cell
	p.walk(grid.Right)
	b.picture("possession")

	p.press(p.widget("possession.hud", "Return to Ada"))
	p.holds("berries")
	p.until("Ada where she was, and Tom where he was led", func(s play.Status) bool {
		return s.Cell == start && s.Players["Tom"] == tom.Step(grid.Right)
	})
}
