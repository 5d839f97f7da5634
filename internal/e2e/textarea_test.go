//go:build linux && !noclient

package e2e

import (
	"testing"

	"github.com/holm-engine/holm/internal/client/play"
)

// notepad says back what its area of code is given, with marks for its line breaks and spaces.
const notepad = `
local pad = holm.panel("pad", {
  title = "Pad",
  draw = function(form) form:text_area({ prompt = "Code", text = "one\nthree", code = true, lines = 4, action = "save" }) end,
  actions = { save = function(press) press:actor():tell((press:text():gsub("\n", "|"):gsub(" ", "_"))) end },
})
holm.command("pad", function(player) player:show(pad) end)`

// editCode moves about a text area with the keys. No key that it types may walk, or leave the area.
func editCode(p player) {
	start := p.register("Ada")
	p.say("/pad")
	area := p.widget("pad", "Code")
	p.press(area)
	p.focused(area)
	for _, key := range []string{"ArrowUp", "End", "Enter", "Tab"} {
		p.tap(key)
	}
	p.until("a new line and an indent", func(s play.Status) bool { return s.Typed == len("one\n  \nthree") })
	p.fill(area, "was")
	p.press(area + "/send")
	p.reads("one|__was|three")
	p.arrive(start)
}

func TestATextAreaOnTheDesktop(t *testing.T) {
	s := serve(t, gameWith(t, "meadow", map[string]string{"scripts/pad.lua": notepad}))
	editCode(player{newDesktop(t, s.url, 600, 400), t})
}

func TestATextAreaInTheBrowser(t *testing.T) {
	s := serve(t, gameWith(t, "meadow", map[string]string{"scripts/pad.lua": notepad}))
	editCode(newBrowser(t, 600, 400).open(s.url))
}
