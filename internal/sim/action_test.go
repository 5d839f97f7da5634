//go:build !js

package sim_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/internal/grid"
	"github.com/holm-engine/holm/internal/wire"
)

func TestUseChecksRangeAndFacing(t *testing.T) {
	w := start(t, bushes)
	ada := w.join("ada")
	bush, _ := ada.Nearest("bush")
	w.ok(ada.Act(wire.Use{Target: bush.Ref}))
	w.told(ada, "You are not facing that.")
	w.ok(ada.Act(wire.Use{Target: 99999}))
	w.told(ada, "That is no longer there.")
	w.ok(ada.Step(grid.Down), ada.Act(wire.Turn{Dir: grid.Right}), ada.Act(wire.Use{Target: bush.Ref}))
	w.told(ada, "That is too far away.")
	want(t, "the berries", ada.Count("berry"), 0)
}

func TestABushGivesAndGrowsBackAcrossACrash(t *testing.T) {
	w := start(t, bushes)
	ada := w.join("ada")
	w.ok(ada.Use("bush"), w.Crash(), ada.Use("bush"))
	w.told(ada, "Nothing is ripe.")
	want(t, "the berries", ada.Count("berry"), 1)
	w.ok(w.Run(85 * tick))
	want(t, "the state before its time", value(ada, "bush"), 1)
	w.ok(w.Run(15*tick), ada.Use("bush"))
	want(t, "the berries", ada.Count("berry"), 2)
	want(t, "the skill", ada.Skills.Skills[0], wire.Skill{Level: 2, XP: 200, Floor: 150, Next: 400})

	w.ok(ada.Do(func(a game.Actor) error {
		a.SetHealth(-5)
		return nil
	}))
	want(t, "the health", ada.Health, wire.Health{Max: 100})
}

func TestAnActionTakesTimeAndAStepEndsIt(t *testing.T) {
	uses := 0
	w := start(t, func(r *game.Registry) {
		r.OnUse("vein", func(game.Actor, game.Entity) error { uses++; return nil })
	})
	ada := w.join("ada")
	w.teleport(ada, 1, 0)
	vein, _ := ada.Nearest("vein")
	w.ok(ada.Act(wire.Turn{Dir: grid.Left}), ada.Act(wire.Use{Target: vein.Ref}), w.Run(6*tick))
	want(t, "the uses before it is done", uses, 0)
	w.ok(ada.Step(grid.Right), ada.Step(grid.Left), w.Run(time.Second))
	want(t, "the uses after stepping away and back", uses, 0)

	for range 20 {
		ada.Send(wire.Use{Target: vein.Ref})
	}
	w.ok(w.Run(3 * (600 + 240) * time.Millisecond))
	want(t, "the uses in three times its duration and recoil", uses, 3)
}

func TestAFailedHandlerIsUndoneWhole(t *testing.T) {
	for name, c := range map[string]struct {
		fail   func(game.Actor) error
		report string
	}{
		"an error": {func(game.Actor) error { return errors.New("no luck") }, "no luck"},
		"a panic":  {func(a game.Actor) error { _ = a.Bag()[7]; return nil }, "index out of range"},
		"a misuse": {func(a game.Actor) error { a.SetState("gone"); return nil }, `hero has no state "gone"`},
		"a loop": {func(a game.Actor) error {
			for a.Exists() {
			}
			return nil
		}, "endless loop"},
	} {
		t.Run(name, func(t *testing.T) {
			var rolls []int64
			w := start(t, func(r *game.Registry) {
				bushes(r)
				boom := r.Timer("boom", func(game.Entity, game.Args) error { return errors.New("the timer fired") })
				letter := r.Message("letter", func(game.Zone, string, game.Args) error { return errors.New("the message came") })
				door := r.Place("house:door")
				r.OnUse("lever", func(a game.Actor, lever game.Entity) error {
					z := a.Zone()
					rolls = append(rolls, z.Roll(0, 1<<40))
					bush, _ := z.Placed("bush")
					sage, _ := z.Placed("sage")
					bush.SetState("bare")
					sage.Remove()
					a.SetVar("pulled", game.Bool(true))
					a.After(time.Second, boom)
					a.Say("Heave!")
					a.WalkTo(z.Cell(2, 5, 0))
					z.Send("house", letter)
					_, err := z.Spawn(lookup(z, "rock"), z.Cell(2, 3, 0))
					return errors.Join(err, a.Take(lookup(z, "coin"), 3), a.Give(lookup(z, "hat"), 1), a.Travel(door), c.fail(a))
				})
			}, "wander = 2", "")
			ada := w.join("ada")
			w.give(ada, "coin", 5)
			for range 2 {
				w.ok(ada.Use("lever"), w.Run(2*time.Second))
				w.told(ada, "Something went wrong, and nothing was changed.")
				if place := w.report(c.report); name != "an error" && !strings.Contains(place, "action_test.go:") {
					t.Errorf("the report's place is %q, want the handler's line", place)
				}
			}
			want(t, "the dice", rolls[0], rolls[1])
			for range 2 {
				want(t, "what she has", [2]int64{ada.Count("coin"), ada.Count("hat")}, [2]int64{5, 0})
				want(t, "what she sees", [3]int{value(ada, "bush"), value(ada, "sage"), value(ada, "rock")}, [3]int{0, 0, -1})
				want(t, "where she is", ada.Zone()+ada.Cell().String(), "field(2, 2)")
				want(t, "what she heard", len(ada.Heard), 0)
				w.ok(w.Restart())
			}
			w.ok(ada.Step(grid.Up), ada.Step(grid.Down))
			want(t, "the cell, with the sage solid again and no rock", ada.Cell(), at(2, 3))
		})
	}
}

func TestAHandleEndsWithItsHandler(t *testing.T) {
	w := start(t, nil)
	var kept game.Actor
	ada := w.join("ada")
	w.ok(ada.Do(func(a game.Actor) error { kept = a; return nil }))
	w.ok(ada.Do(func(game.Actor) error { kept.Tell("hello"); return nil }))
	w.report("earlier handler")
}

func dialogue(r *game.Registry) {
	coin := r.Item("coin")
	d := r.Dialog("sage", game.Steps{
		"start": func(t game.Talk) error {
			t.Say("Hello.")
			t.Reply("Hello yourself.")
			t.Choice("Pay me.", "pay", game.Int(3))
			t.Choice("Bye.", "")
			return nil
		},
		"pay": func(t game.Talk) error {
			t.Say("Here: " + t.Partner().Var("motto").Text())
			return t.Actor().Give(coin, t.Args().At(0).Int())
		},
	})
	r.OnTalk("sage", func(a, sage game.Actor) error { return a.Open(d, sage.Entity) })
}

func TestDialogue(t *testing.T) {
	w := start(t, dialogue)
	ada := w.join("ada")
	w.ok(ada.Use("sage"))
	want(t, "the page", ada.Page.Name+": "+ada.Page.Text, "Sage: Hello.")
	first := ada.Page.Page
	w.ok(ada.Act(wire.Answer{Page: first}), ada.Act(wire.Answer{Page: first, Choice: 1}), w.Crash())
	want(t, "the page after a double click and a crash", ada.Page.Name+": "+ada.Page.Text, "ada: Hello yourself.")
	w.ok(ada.Act(wire.Answer{Page: ada.Page.Page, Choice: 3}))
	w.told(ada, "That is not one of the choices.")
	w.ok(ada.Choose("Pay"))
	want(t, "the page", ada.Page.Text, "Here: old")
	want(t, "the coins", ada.Count("coin"), 3)

	w.ok(ada.Use("sage"), ada.Act(wire.Answer{Page: ada.Page.Page + 1}))
	w.ok(ada.Act(wire.Answer{Page: ada.Page.Page}))
	choices := ada.Page.Page
	w.ok(ada.Step(grid.Down))
	want(t, "the page after walking away", ada.Page, nil)
	w.ok(ada.Act(wire.Answer{Page: choices, Choice: 1}))
	want(t, "the coins after answering from afar", ada.Count("coin"), 3)
}

func TestChat(t *testing.T) {
	w := start(t, func(r *game.Registry) {
		r.Command("echo", func(a game.Actor, text string) error { a.Tell(text); return nil })
		r.OnHear("sage", func(sage game.Entity, _ game.Actor, text string) error { sage.Say(text + "?"); return nil })
	})
	ada, far, away := w.join("ada"), w.join("far"), w.join("away")
	w.teleport(far, 108, 2)
	w.ok(away.WalkTo(at(7, 7)))
	heard := func(lines []wire.Said) (all string) {
		for _, l := range lines {
			all += l.Name + ": " + l.Text + "|"
		}
		return all
	}

	w.ok(ada.Act(wire.Say{Text: "Привет\n\u202eé"}), ada.Act(wire.Say{Channel: wire.ChannelWorld, Text: "all"}), w.Run(3*tick))
	want(t, "what she heard", heard(ada.Heard), "ada: Привет é|Sage: Привет é?|ada: all|")
	want(t, "what was heard far off", heard(far.Heard), "ada: all|")
	want(t, "what was heard in another zone", heard(away.Heard), "ada: all|")

	w.ok(ada.Act(wire.Say{Text: "/ECHO  a b"}))
	w.told(ada, "a b")
	w.ok(ada.Act(wire.Say{Text: "/dance"}))
	w.told(ada, "There is no command /dance.")

	for range 30 {
		far.Send(wire.Say{Text: "spam"})
	}
	w.ok(w.Run(10 * tick))
	want(t, "the lines of a burst that got through", len(far.Heard)-1, 8)
}

func TestEnterLeaveAndStepOn(t *testing.T) {
	var events []string
	note := func(what string) func(game.Actor) error {
		return func(a game.Actor) error { events = append(events, what+" "+a.Zone().Name()); return nil }
	}
	w := start(t, func(r *game.Registry) {
		r.OnEnter(note("enter"))
		r.OnLeave(note("leave"))
		r.OnStepOn("coin", func(a game.Actor, _ game.Entity) error { return note("coin")(a) })
	})
	ada := w.join("ada")
	w.ok(ada.WalkTo(at(3, 4)), ada.Join(), ada.WalkTo(at(7, 7)))
	ada.Disconnect(false)
	w.ok(w.Run(29 * time.Second))
	want(t, "the events, a second login being none", strings.Join(events, ","), "enter field,coin field,leave field,enter house")
	w.ok(w.Run(2 * time.Second))
	want(t, "the event once she has been gone too long", events[len(events)-1], "leave house")
}
