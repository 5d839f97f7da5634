//go:build !js

package holmtest_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
)

var orchard = holmtest.Config{
	Files: map[string]string{"defs/orchard.toml": `
[object.bush]
states = [{ name = "ripe" }, { name = "bare" }]
[item.berry]
stack = 10
[creature.sage]
`},
	Packs: []game.Pack{{Name: "orchard", Register: func(r *game.Registry) {
		berry := r.Item("berry")
		regrow := r.Timer("regrow", func(bush game.Entity, _ game.Args) error {
			bush.SetState("ripe")
			return nil
		})
		r.OnUse("bush", func(picker game.Actor, bush game.Entity) error {
			if bush.State() != "ripe" {
				return game.Refuse("Nothing is ripe yet.")
			}
			bush.SetState("bare")
			bush.After(6*time.Second, regrow)
			return picker.Give(berry, 1)
		})
		note := r.Panel("note", game.PanelConfig{
			Draw: func(f game.Form) error {
				f.Text("It says " + f.Actor().Var("note").Text())
				f.Field("Write", "write")
				return nil
			},
			Actions: map[string]func(game.Press) error{"write": func(p game.Press) error {
				p.Actor().SetVar("note", game.Text(p.Text()))
				return nil
			}},
		})
		sage := r.Dialog("sage", game.Steps{
			"start": func(t game.Talk) error {
				t.Say("Hm.")
				t.Say("Paper?")
				t.Choice("Yes, please.", "paper")
				return nil
			},
			"paper": func(t game.Talk) error {
				t.Actor().Show(note, game.Entity{})
				return nil
			},
		})
		r.OnTalk("sage", func(a, b game.Actor) error { return a.Open(sage, b.Entity) })
		r.Command("break", func(game.Actor, string) error { panic("broken") })
		calls := 0
		r.Command("count", func(a game.Actor, _ string) error {
			calls++
			a.Tell(fmt.Sprint("call ", calls))
			return nil
		})
	}}},
}

func TestBushRegrowsAcrossRestart(t *testing.T) {
	w := holmtest.New(t, orchard)
	ada := w.Join("ada")
	w.Spawn("bush", 5, 2)

	ada.Use("bush")
	ada.WantAt("field", 4, 2)
	w.Crash()
	ada.Use("bush")
	ada.WantTold("Nothing is ripe yet.")

	w.Restart()
	w.Run(6 * time.Second)
	ada.WantState("bush", "ripe")
	ada.Use("bush")
	ada.Drop("berry", 1)
	ada.Leave()
	w.Join("ada").WantItems("berry", 1)
	w.WantBalanced()
}

func TestDialoguesPanelsAndChat(t *testing.T) {
	w := holmtest.New(t, orchard)
	ada, bob := w.Join("ada"), w.Join("bob")
	w.Spawn("sage", 3, 3)
	ada.Use("sage")
	ada.WantPage("Paper?")
	if problems := w.Reload(map[string]string{"defs/orchard.toml": "[item.berry]"}); !strings.Contains(problems, `"bush"`) {
		t.Fatalf("a reload without the bush gave %q", problems)
	}
	if problems := w.Reload(map[string]string{"defs/more.toml": "[item.pear]"}); problems != "" {
		t.Fatal(problems)
	}
	ada.Choose("Yes")
	ada.Fill("note", "Write", "hello")
	ada.WantPanel("note", "It says hello")
	ada.WantVar("note", game.Text("hello"))
	ada.Give("pear", 1)
	ada.Say("a pear!")
	bob.WantHeard("ada: a pear!")
	ada.Say("/break")
	w.WantError("broken")
}

func TestForgetfulExposesHiddenState(t *testing.T) {
	for forgetful, second := range map[bool]string{false: "call 2", true: "call 1"} {
		cfg := orchard
		cfg.Forgetful = forgetful
		ada := holmtest.New(t, cfg).Join("ada")
		ada.Say("/count")
		ada.WantTold("call 1")
		ada.Say("/count")
		ada.WantTold(second)
	}
}

type stopped string

// doomed turns a failure into a panic that the test can catch.
type doomed struct{ *testing.T }

func (doomed) Fatalf(format string, args ...any) { panic(stopped(fmt.Sprintf(format, args...))) }

func TestEveryCheckCanFail(t *testing.T) {
	w := holmtest.New(doomed{t}, orchard)
	ada := w.Join("ada")
	w.Spawn("bush", 5, 2)
	for want, step := range map[string]func(){
		"has 0 berry, not 1":         func() { ada.WantItems("berry", 1) },
		`did you mean "berry"`:       func() { ada.WantItems("bery", 0) },
		"at (2, 2), not":             func() { ada.WantAt("field", 0, 0) },
		"was not told":               func() { ada.Say("/count"); ada.WantTold("call"); ada.WantTold("call") },
		"did not hear":               func() { ada.WantHeard("hush") },
		"did not read":               func() { ada.WantPage("Hm") },
		"does not have the panel":    func() { ada.WantPanel("note", "") },
		`is "ripe", not "bare"`:      func() { ada.WantState("bush", "bare") },
		"is not set, not {1}":        func() { ada.WantVar("x", game.List(game.Int(1))) },
		"no handler failed":          func() { w.WantError("broken") },
		`command "break" failed`:     func() { ada.Say("/break"); w.Run(time.Second) },
		"sees no sage":               func() { ada.Use("sage") },
		`creature is named "dragon"`: func() { w.Spawn("dragon", 1, 1) },
		"no place is named":          func() { ada.Travel("moon") },
		"failed: oops":               func() { ada.Exec(func(game.Actor) error { panic("oops") }) },
	} {
		func() {
			defer func() {
				if got, _ := recover().(stopped); !strings.Contains(string(got), want) {
					t.Errorf("want a failure with %q, got %q", want, got)
				}
			}()
			step()
		}()
	}
}
