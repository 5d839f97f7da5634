//go:build !js

package mail_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/mail"
)

const inbox, desk = "mail.inbox", "mail.write"

func start(t *testing.T, forgetful bool) (w stage.World, ada, bo *holmtest.Player) {
	w = stage.New(t, "mail", holmtest.Config{
		Packs: []game.Pack{mail.Pack}, Forgetful: forgetful, Files: map[string]string{"defs/coin.toml": "[item.coin]\nstack = 1000\n"},
	})
	ada, bo = w.Join("Ada"), w.Join("Bo")
	ada.Give("coin", 100)
	w.Settle()
	return w, ada, bo
}

func compose(p *holmtest.Player, to string) {
	p.Open(inbox)
	p.Press(inbox, "Write")
	p.Fill(desk, "Name", to)
	p.Fill(desk, "Message", "Your share.")
	p.Press(desk, "oin")
	p.Fill(desk, "How many", "40")
}

func TestMailWaitsForAnAbsentPlayer(t *testing.T) {
	w, ada, bo := start(t, true)
	bo.Give("coin", 1)
	bo.Travel("cave:mouth")
	bo.Leave()
	compose(ada, "bo")
	for _, bad := range []string{"0", "-1", "101", "0.5", "9223372036854775808"} {
		ada.Fill(desk, "How many", bad)
		ada.WantTold("from 1 to 100")
	}
	w.Press(ada, desk, "Send")
	ada.WantTold("reached Bo's mailbox")
	ada.WantItems("coin", 60)
	w.Restart()

	w.Join("Bo")
	w.Settle()
	bo.WantTold("You have mail from Ada.")
	bo.Open(inbox)
	bo.Press(inbox, "From Ada, with items (new)")
	bo.WantPanel(inbox, "Your share.")
	bo.Press(inbox, "Take")
	w.Settle()
	bo.WantItems("coin", 41)
	bo.Exec(func(a game.Actor) error {
		if n := len(a.Bag()); n != 1 {
			t.Errorf("the coins lie in %d stacks", n)
		}
		return nil
	})
	w.Press(bo, inbox, "Delete")
	bo.WantPanel(inbox, "empty")
}

func TestMailComesBack(t *testing.T) {
	w, ada, bo := start(t, false)
	back := func(to, why string) {
		t.Helper()
		w.Say(ada, "/forward "+to)
		ada.WantTold("Your letter came back. " + why)
		ada.WantItems("coin", 100)
	}
	back("Zed", "Nobody is called Zed.")
	if n := w.SharedCount(); n != 2 {
		t.Errorf("the save holds %d shared entities, not the two players' entries", n)
	}
	w.Say(bo, "/ignore Ada")
	back("Bo", "Bo is not listening")
	w.Say(bo, "/unignore Ada")
	for range 20 {
		w.Say(ada, "/mail Bo "+strings.Repeat("<𝔘", 100))
	}
	back("Bo", "Bo's mailbox is full.")
	bo.Open(inbox)
	bo.WantPanel(inbox, "1 of 4")
	ada.Say("/mail Bo " + strings.Repeat("a", 201))
	ada.WantTold("200 characters")
}

func TestAttachedItemsAreLookedForAgain(t *testing.T) {
	w, ada, bo := start(t, false)
	compose(ada, "Bo")
	ada.Drop("coin", 70)
	w.WantNo(ada, desk, "Keep")
	w.Press(ada, desk, "Send")
	ada.WantItems("coin", 30)
	bo.Open(inbox)
	bo.WantPanel(inbox, "From Ada (new)")
}

// Each crash comes after a tick that was saved, or after further ticks that were not.
func TestACrashAtAnyTickNeitherCopiesNorLoses(t *testing.T) {
	for _, phase := range []string{"send", "bounce", "take"} {
		t.Run(phase, func(t *testing.T) {
			w, ada, bo := start(t, false)
			bo.Travel("cave:mouth")
			var tick time.Duration
			ada.Exec(func(a game.Actor) error { tick = a.Zone().Tick(); return nil })
			bo.Open(inbox)
			for i := range 22 {
				crash := func(p *holmtest.Player, panel, label string) {
					w.StallDisk(i < 2)
					p.Press(panel, label)
					w.Run(time.Duration(i/2-1) * tick)
					if w.StallDisk(i < 2 || i%2 == 1); i%2 == 1 {
						w.Run(2 * tick)
					}
					w.Crash()
					w.Settle()
				}
				had := bo.Items("coin")
				compose(ada, map[bool]string{true: "Zed", false: "Bo"}[phase == "bounce"])
				if phase != "take" {
					crash(ada, desk, "Send")
				}
				if len(ada.Panel(desk)) > 0 {
					w.Press(ada, desk, "Send")
				}
				moved := int64(0)
				if phase != "bounce" {
					moved = 40
					bo.Press(inbox, "From Ada")
					if phase == "take" {
						crash(bo, inbox, "Take")
					}
					if strings.Contains(fmt.Sprint(bo.Panel(inbox)), "Take") {
						w.Press(bo, inbox, "Take")
					}
					w.Press(bo, inbox, "Delete")
				}
				bo.WantPanel(inbox, "empty")
				ada.WantItems("coin", 100-moved)
				bo.WantItems("coin", had+moved)
				w.WantBalanced()
				if moved > 0 {
					ada.Give("coin", moved)
				}
			}
		})
	}
}
