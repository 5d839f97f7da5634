//go:build !js

package programs_test

import (
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/alerts"
	"github.com/holm-engine/holm/rules/internal/folktest"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/programs"
)

const editor, code = "programs.editor", "Lua that runs"

func startEditing(t *testing.T) (w *folktest.World, ada *holmtest.Player, tom game.ID) {
	w = folktest.New(t, "possession", holmtest.Config{Packs: []game.Pack{programs.Pack, alerts.Pack}})
	ada = w.Join("Ada")
	return w, ada, w.Call(ada, "Tom")
}

func TestTheEditorShowsErrorsAndTheLog(t *testing.T) {
	w, ada, _ := startEditing(t)
	ada.Act("Tom", "Script")
	ada.WantPanel(editor, "There is no script.")
	example := programs.Examples()[0]
	ada.Press(editor, example.Title)
	stage.Want(t, "the example", ada.Written(editor, code), example.Source)

	ada.Fill(editor, code, "local a = 1\nlocal b = = 2\n")
	ada.WantPanel(editor, "Line 2: ")
	stage.Want(t, "the text", strings.Contains(ada.Written(editor, code), "= = 2"), true)

	counter := strings.Repeat("-- A long comment.\n", 100) + "memory.n = (memory.n or 0) + 1\nprint('run ' .. memory.n)"
	ada.Fill(editor, code, counter)
	w.Run(4 * time.Second)
	ada.WantPanel(editor, "Running.")
	ada.WantPanel(editor, "run 2")
	stage.Want(t, "the text beside a log that grows", ada.Written(editor, code), counter)
	ada.Press(editor, "Pause")
	w.Run(10 * time.Second)
	w.WantNo(ada, editor, "run 7")

	ada.Fill(editor, code, "\n\nwhile true do end")
	w.Run(3 * time.Second)
	ada.WantPanel(editor, "Stopped. Line 3: ")
	ada.WantPanel("alerts.hud", "Tom")
}

func TestOnlyTheOwnerEdits(t *testing.T) {
	w, ada, tom := startEditing(t)
	ada.Act("Tom", "Script")
	w.Do(tom, func(a game.Actor) error { a.SetOwner(game.Owner{Player: 99}); return nil })
	w.Run(2 * time.Second)
	stage.Want(t, "the window", len(ada.Panel(editor)), 0)

	w.Do(tom, func(a game.Actor) error { a.OpenPanel(editor); return nil })
	w.Settle()
	w.Do(tom, func(a game.Actor) error {
		if a.Press(editor, code, "print(1)") == nil {
			t.Error("a script could save a script")
		}
		return nil
	})
}

func TestScriptsRunForWhoeverIsLeft(t *testing.T) {
	w, ada, _ := startEditing(t)
	ada.Open(editor)
	ada.Fill(editor, code, `me:alert("I ran")`)
	w.Run(3 * time.Second)
	ada.WantPanel(editor, "It will run once you leave Ada.")
	stage.Want(t, "alerts", len(ada.Panel("alerts.hud")), 0)

	w.Say(ada, "/possess Tom")
	ada.Open(editor)
	ada.Fill(editor, code, `print("Tom ran")`)
	w.Run(3 * time.Second)
	ada.WantPanel("alerts.hud", "Ada: I ran")
	w.WantNo(ada, editor, "Log")

	w.Press(ada, "alerts.hud", "Return")
	ada.Act("Tom", "Script")
	w.Run(3 * time.Second)
	ada.WantPanel(editor, "Log")
}
