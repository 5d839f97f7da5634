//go:build !js

package people_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/people"
)

const friends = "people.friends"

func start(t *testing.T, forgetful bool) (w stage.World, ada, bo *holmtest.Player) {
	w = stage.New(t, "people", holmtest.Config{Packs: []game.Pack{people.Pack}, Forgetful: forgetful})
	ada, bo = w.Join("Ada"), w.Join("Bo Peep")
	w.Settle()
	return w, ada, bo
}

func befriend(w stage.World, ada, bo *holmtest.Player) {
	ada.Act("Bo Peep", "Add friend")
	w.Settle()
	bo.Open(friends)
	ada.Open(friends)
	w.Press(bo, friends, "Accept")
	ada.WantPanel(friends, "Bo Peep (online)")
	bo.WantPanel(friends, "Ada (online)")
}

func TestWhispersCrossZones(t *testing.T) {
	w, ada, bo := start(t, true)
	bo.Travel("cave:mouth")
	w.Say(ada, `/w "bo peep" psst`)
	bo.WantHeard("Ada: psst")
	ada.WantHeard("psst")
	w.Say(bo, "/r what?")
	ada.WantHeard("Bo Peep: what?")

	saved := w.SharedCount()
	w.Say(ada, "/w Zed hello")
	ada.WantTold("Nobody is called Zed.")
	if n := w.SharedCount(); n != saved || n != 2 {
		t.Errorf("%d shared entities became %d; want 2 throughout", saved, n)
	}
	for line, refusal := range map[string]string{"/w": "Type /w", "/w ADA hi": "your own name", `/w "" hi`: "whom you mean"} {
		ada.Say(line)
		ada.WantTold(refusal)
	}
	bo.Leave()
	ada.Say(`/w "Bo Peep" gone?`)
	w.Run(5 * time.Second)
	ada.WantTold("Bo Peep is not online.")
}

func TestFriends(t *testing.T) {
	w, ada, bo := start(t, false)
	befriend(w, ada, bo)
	bo.Travel("cave:mouth")
	w.Run(200 * time.Second)
	ada.WantPanel(friends, "Bo Peep (online)")
	w.Say(ada, "/waveall")
	bo.WantHeard("Ada: Hello!")

	bo.Leave()
	w.Run(7 * time.Second)
	ada.WantPanel(friends, "Bo Peep (away)")
	w.Join("Bo Peep")
	w.Settle()
	ada.WantTold("Bo Peep is online.")

	bo.Leave()
	w.Press(ada, friends, "Remove")
	w.Join("Bo Peep")
	w.Settle()
	bo.Open(friends)
	bo.WantPanel(friends, "Add a friend to see")
}

func TestPresenceHealsAfterACrash(t *testing.T) {
	w, ada, bo := start(t, false)
	befriend(w, ada, bo)
	w.Run(6 * time.Second)
	bo.Disconnect()
	w.Crash()
	ada.WantPanel(friends, "Bo Peep (online)")
	w.Run(151 * time.Second)
	ada.WantPanel(friends, "Bo Peep (away)")
}

func TestIgnoring(t *testing.T) {
	w, ada, bo := start(t, false)
	befriend(w, ada, bo)
	w.Say(ada, "/ignore BO PEEP")
	w.Restart()
	ada.Exec(func(a game.Actor) error {
		if got := fmt.Sprint(a.Ignored()); got != "[Bo Peep]" {
			t.Errorf("the client is told to ignore %s", got)
		}
		return nil
	})
	w.WantNo(bo, friends, "Ada")
	for _, line := range []string{"/w Ada hi", "/friend Ada"} {
		w.Say(bo, line)
		bo.WantTold("Ada is not listening to you.")
	}
	ada.Press(friends, "Ignored")
	ada.Press(friends, "Stop ignoring")
	w.Say(bo, "/w Ada sorry")
	ada.WantHeard("sorry")
}

func TestIgnoringAGuest(t *testing.T) {
	w, ada, _ := start(t, false)
	w.Say(ada, "/ignore troll")
	ada.WantTold("For a guest, type /ignore troll (guest).")
	for _, c := range [][2]string{{"/ignore", "[troll (guest)]"}, {"/unignore", "[]"}} {
		w.Say(ada, c[0]+" troll (guest)")
		ada.Exec(func(a game.Actor) error {
			if got := fmt.Sprint(a.Ignored()); got != c[1] {
				t.Errorf("after %s the client is told to ignore %s", c[0], got)
			}
			return nil
		})
	}
}

func TestAPanelCannotFlood(t *testing.T) {
	_, ada, _ := start(t, false)
	ada.Act("Bo Peep", "Whisper")
	for range 30 {
		ada.Fill("people.whisper", "Say", "spam")
	}
	ada.WantTold("too fast")
}
