//go:build !js

package bodies_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/bodies"
	"github.com/holm-engine/holm/rules/internal/stage"
)

const (
	window = "bodies.rob"
	defs   = "[item.coin]\nstack = 1000\n[item.shirt]\nwear = \"body\"\n[item.hat]\nwear = \"head\"\n"
	script = `
local lair = holm.place("cave:nest")
holm.on_enter(function(a) a:set_var("entered", (a:var("entered") or 0) + 1) end)
holm.on_leave(function(a) a:set_var("left", (a:var("left") or 0) + 1) end)
holm.command("lair", function(a) a:travel(lair:private("one")) end)`
	// unloaded is long enough for land that nobody is near to leave memory.
	unloaded = 100 * time.Second
)

func start(t *testing.T, forgetful bool) (w stage.World, ada, bob *holmtest.Player) {
	t.Helper()
	w = stage.New(t, "bodies", holmtest.Config{
		Packs: []game.Pack{bodies.Pack}, Forgetful: forgetful,
		Files: map[string]string{
			"defs/test.toml":   defs,
			"scripts/test.lua": script,
		},
	})
	ada, bob = w.Join("ada"), w.Join("bob")
	ada.Give("coin", 100)
	ada.WalkTo(3, 2)
	return w, ada, bob
}

// inMemory reports whether the field has a character loaded.
func inMemory(w stage.World, p *holmtest.Player) (found bool) {
	w.T.Helper()
	w.Exec("field", func(z game.Zone) error { _, found = z.Find(p.ID()); return nil })
	return found
}

func TestABodyIsRobbedAndItsPlayerIsTold(t *testing.T) {
	w, ada, bob := start(t, true)
	for _, item := range []string{"shirt", "hat"} {
		ada.Give(item, 1)
		ada.UseItem(item)
	}
	ada.Leave()
	if tip := bob.Tooltip("ada"); !strings.Contains(tip, "Logged out") {
		t.Errorf("the body's tooltip is %q", tip)
	}
	w.Exec("field", func(z game.Zone) error {
		if n := len(z.Players()); n != 1 {
			t.Errorf("the zone lists %d players", n)
		}
		return nil
	})
	bob.Act("ada", "Rob")
	bob.Press(window, "10")
	bob.Press(window, "Take Coin")
	bob.Press(window, "Take Hat")
	bob.Press(window, "Take Shirt")
	bob.WantTold("Leave them their shirt.")
	w.Crash()
	w.Join("ada")
	ada.WantTold("You were robbed")
	ada.WantAt("field", 3, 2)
	for item, counts := range map[string][2]int64{"coin": {90, 10}, "hat": {0, 1}, "shirt": {1, 0}} {
		ada.WantItems(item, counts[0])
		bob.WantItems(item, counts[1])
	}
	ada.WantVar("entered", game.Int(2))
	ada.WantVar("left", game.Int(1))
	w.Settle()
	w.Settle()
	if lines := bob.Panel(window); len(lines) > 0 {
		t.Errorf("bob still reaches into one who is awake: %q", lines)
	}
}

func TestASleeperWakesAtTheFirstTheft(t *testing.T) {
	w, ada, bob := start(t, false)
	ada.Exec(func(a game.Actor) error { a.SetLying(true); return nil })
	bob.WalkTo(5, 2)
	bob.Act("ada", "Rob")
	bob.WantTold("too far")
	bob.WalkTo(4, 2)
	bob.Act("ada", "Rob")
	bob.Press(window, "1")
	bob.Press(window, "Take Coin")
	ada.WantTold("bob robs you: Coin.")
	w.WantNo(bob, window, "Coin")
	bob.WantItems("coin", 1)
}

func TestABodyUnloadsWithItsLandAndWakesWhereItWasMoved(t *testing.T) {
	w, ada, bob := start(t, false)
	ada.Leave()
	bob.Travel("cave:mouth")
	if w.Run(unloaded); inMemory(w, ada) {
		t.Fatal("a body keeps its land loaded")
	}
	bob.Travel("field:start")
	if !bob.Sees("ada") {
		t.Fatal("the body did not load with its land")
	}
	bob.Exec(func(a game.Actor) error {
		body, _ := a.Zone().Find(ada.ID())
		return body.Travel(a.Zone().Cell(20, 20, 0))
	})
	bob.Leave()
	w.Run(unloaded)
	w.Join("ada").WantAt("field", 20, 20)
	ada.WantItems("coin", 100)
}

func TestARestartLeavesBodiesOfThoseWhoDoNotReturn(t *testing.T) {
	w, ada, bob := start(t, false)
	ada.Disconnect()
	w.Crash()
	bob.Act("ada", "Rob")
	bob.Press(window, "Take Coin")
	bob.WantItems("coin", 100)
	// One who stays connected has neither left nor come again.
	w.Restart()
	bob.WantVar("entered", game.Int(1))
	w.Join("ada").WantItems("coin", 0)
}

func TestLoggingOutInACopyLeavesTheBodyAtItsDoor(t *testing.T) {
	w, ada, bob := start(t, false)
	w.Say(ada, "/lair")
	ada.Leave()
	if w.Settle(); !bob.Sees("ada") {
		t.Fatal("no body came out of the copy")
	}
	w.Join("ada").WantAt("field", 3, 2)
}

func TestTurningThePackOffLosesNothing(t *testing.T) {
	w, ada, bob := start(t, false)
	ada.Leave()
	off := map[string]string{"scripts/bodies.lua": "", "holm.toml": "start = \"field:start\"\n[player]\nlooks = [\"hero\"]\n"}
	if problems := w.Reload(off); problems != "" || bob.Sees("ada") {
		t.Fatalf("the body is still there, or: %s", problems)
	}
	w.Join("ada").WantItems("coin", 100)
}

func TestThereIsOneBodyWhateverHappens(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w, ada, bob := start(t, false)
			dice := rand.New(rand.NewPCG(seed, 0))
			for range 60 {
				switch dice.IntN(7) {
				case 0:
					ada.Disconnect()
				case 1:
					ada.Connect()
				case 2:
					w.Join("ada").Leave()
				case 3:
					w.StallDisk(true)
					w.Run(200 * time.Millisecond)
					w.Crash()
				case 4:
					w.Restart()
				default:
					bob.Exec(func(a game.Actor) error {
						if body, ok := a.Zone().Find(ada.ID()); ok && len(body.Bag()) > 0 {
							return a.ReceiveSome(body.Bag()[0], 1)
						}
						return nil
					})
				}
				w.Run(time.Duration(dice.IntN(3)) * 60 * time.Millisecond)
			}
			w.Join("ada")
			if kept, taken := ada.Items("coin"), bob.Items("coin"); kept+taken != 100 || taken == 0 {
				t.Errorf("ada has %d coins and bob %d", kept, taken)
			}
		})
	}
}
