//go:build !js

package writing_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/writing"
)

const panel = "writing"

func start(t *testing.T) (w stage.World, ada, bob *holmtest.Player) {
	t.Helper()
	w = stage.New(t, "writing", holmtest.Config{Packs: []game.Pack{writing.Pack}, Forgetful: true, Files: map[string]string{"scripts/a.lua": `
holm.writing.on_write(function(_, _, text) if text == "rude" then holm.refuse("Mind your words.") end end)
holm.command("raise", function(a) holm.makers.sign(a:zone():spawn("sign", a:zone():cell(3, 2, 0)), a) end)`}})
	return w, w.Join("ada"), w.Join("bob")
}

func wantLines(t *testing.T, p *holmtest.Player, want ...string) {
	t.Helper()
	if got := p.Panel(panel); !slices.Equal(got, want) {
		t.Fatalf("the window shows %q, not %q", got, want)
	}
}

func TestAScrollIsWrittenOnceAndStaysText(t *testing.T) {
	w, ada, bob := start(t)
	ada.Give("scroll", 3)
	ada.UseItem("scroll")
	ada.WantPanel(panel, "You need a tool: Quill.")
	ada.Give("quill", 1)
	for _, c := range [][2]string{
		{" \n\t", "Write something"}, {strings.Repeat("a\n", 101), "100 lines"}, {strings.Repeat("é", 2001), "2000"}, {"rude", "Mind your words."},
	} {
		ada.Fill(panel, "Write", c[0])
		ada.WantTold(c[1])
	}
	ada.Fill(panel, "Write", "<b>I owe bob</b> %s, and much more\r\n  ten\x00\u202e coins\n\n/quit")
	want := []string{"<b>I owe bob</b> %s, and much more\n  ten coins", "/quit", "Written by ada"}
	wantLines(t, ada, want...)
	ada.WantItems("scroll", 3)
	ada.Exec(func(a game.Actor) error { a.Drop(a.Bag()[2], 0); return nil })
	w.Settle()
	w.Crash()
	bob.Use("scroll")
	w.Settle()
	wantLines(t, ada)
	bob.Give("quill", 1)
	bob.UseItem("scroll")
	wantLines(t, bob, want...)
	if tip := bob.Tooltip("scroll"); !strings.Contains(tip, "Scroll: <b>I owe bob</b> %s, an…") || !strings.Contains(tip, "Written by ada") {
		t.Errorf("the tooltip is %q", tip)
	}

	longest := strings.Repeat("🌲", 2000)
	ada.UseItem("scroll")
	ada.Fill(panel, "Write", longest)
	if got := strings.Join(ada.Panel(panel), ""); got != longest+"Written by ada" {
		t.Errorf("%d bytes of the longest text are shown", len(got))
	}
}

func TestOnlyItsMakerWritesOnASign(t *testing.T) {
	w, ada, bob := start(t)
	ada.Say("/raise")
	bob.Use("sign")
	wantLines(t, bob, "Nothing is written on it. Only ada may write on it.")
	ada.Use("sign")
	ada.Fill(panel, "Write", "Keep out")
	ada.Press(panel, "Change")
	if got := ada.Written(panel, "Write"); got != "Keep out" {
		t.Errorf("the text to change is %q", got)
	}
	ada.Fill(panel, "Write", "Welcome")
	w.Restart()
	w.Settle()
	wantLines(t, bob, "Welcome", "Written by ada")
	goodstest.WantProblems(t, "writing", "[item.book]\nwriting = { length = 2001 }", "2000")
}
