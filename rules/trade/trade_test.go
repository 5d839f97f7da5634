//go:build !js

package trade_test

import (
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/internal/scenario"
	"github.com/holm-engine/holm/internal/wire"
	"github.com/holm-engine/holm/rules/combat"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/trade"
)

const (
	window = "trade"
	defs   = `
[bag]
max_weight = 100
[item.sword]
wear = "hand"
[item.arrow]
stack = 50
[item.pouch]
container = { slots = 2 }
[item.anvil]
weight = 80
[item.junk]
`
	script = `
local sword, arrow, cave = holm.item("sword"), holm.item("arrow"), holm.place("cave:in")
holm.command("take", function(a) a:take(sword, 1) end)
holm.command("pilfer", function(a) holm.trade.offer(a)[1]:take(arrow, 1) end)
holm.command("die", function(a) holm.combat.damage({ victim = a, amount = 1000 }) end)`
	cave = "[legend]\n\",\" = \"grass\"\n[[layer]]\nname = \"ground\"\nrows = \",,\"\n[places]\nin = [0, 0]\n"
)

func start(t *testing.T, more string) (w *holmtest.World, ada, bob *holmtest.Player) {
	t.Helper()
	files := doctest.Files(t, "trade")
	files["defs/a.toml"], files["scripts/a.lua"], files["maps/cave.toml"] = defs+more, script, cave
	w = holmtest.New(t, holmtest.Config{Packs: []game.Pack{trade.Pack, combat.Pack}, Files: files, Forgetful: t.Name() == "TestSwap"})
	t.Cleanup(w.WantBalanced)
	ada, bob = w.Join("ada"), w.Join("bob")
	ada.Give("sword", 1)
	bob.Give("arrow", 10)
	ada.Act("bob", "Trade")
	bob.Press("trade.request", "Trade")
	return w, ada, bob
}

func wantNoAcceptance(t *testing.T, players ...*holmtest.Player) {
	t.Helper()
	for _, p := range players {
		if text := strings.Join(p.Panel(window), "|"); text == "" || strings.Contains(text, "accepted") {
			t.Errorf("the window reads %q", text)
		}
	}
}

func TestSwap(t *testing.T) {
	w, ada, bob := start(t, "")
	ada.Press(window, "Offer Sword")
	bob.Press(window, "Offer Arrow")
	ada.Press(window, "Accept")
	bob.WantPanel(window, "ada offers (accepted)")
	bob.Fill(window, "Other", "3")
	bob.Press(window, "Take back Arrow")
	wantNoAcceptance(t, ada, bob)
	bob.Press(window, "Accept")
	ada.WantItems("arrow", 0)
	ada.Press(window, "Accept")
	w.Crash()
	ada.WantItems("arrow", 7)
	bob.WantItems("arrow", 3)
	bob.WantItems("sword", 1)
	ada.WantVar("traded_with", game.Text("bob"))
}

// raw has ada offer bob a sword, and returns the id that it had in her bag.
func raw(t *testing.T) (w *scenario.World, ada, bob *scenario.Player, sword uint64) {
	t.Helper()
	w = goodstest.Raw(t, `
[item.sword]
wear = "hand"
price = 10
[item.coin]
[shop.s]
[object.stall]
shop = "s"
bank = true`, []string{"trade", "shops"})
	ada, bob = w.Player("ada"), w.Player("bob")
	goodstest.Must(t, ada.Join(), bob.Join(), ada.Do(goodstest.Make("sword", 1)), ada.Do(goodstest.Make("stall", 0)))
	item, err := ada.Item("sword")
	goodstest.Must(t, err, ada.Act(wire.Say{Text: "/trade bob"}), bob.Press("trade.request", "Trade", ""))
	return w, ada, bob, item.ID
}

// press returns the command that a click would send now, to send when it is out of date.
func press(t *testing.T, p *scenario.Player, panel, label string) wire.Press {
	t.Helper()
	click, shown := goodstest.Click(p, panel, label)
	if !shown {
		t.Fatalf("the panel %q has no %q", panel, label)
	}
	return click
}

func TestAnOfferIsOutOfReach(t *testing.T) {
	_, ada, bob, sword := raw(t)
	stall, _ := ada.Nearest("stall")
	goodstest.Must(t, ada.Act(wire.Act{Target: stall.Ref, Action: "shops.open"}), ada.Act(wire.Act{Target: stall.Ref, Action: "containers.bank"}))
	tries := []wire.Command{
		wire.UseItem{Item: sword}, wire.DropItem{Item: sword},
		press(t, ada, "shops", "Sell for"), press(t, ada, "containers.bank", "Store Sword"), press(t, ada, window, "Offer Sword"),
	}
	goodstest.Must(t, ada.Press(window, "Offer Sword", ""), ada.Press(window, "Accept", ""))
	for _, try := range tries {
		goodstest.Must(t, ada.Act(try))
	}
	goodstest.Must(t, bob.Press(window, "Accept", ""))
	if ada.Count("sword") != 0 || ada.Count("coin") != 0 || bob.Count("sword") != 1 {
		t.Errorf("ada has %v, and bob %v", ada.Bag, bob.Bag)
	}
}

func TestAScriptCannotTakeAnOffer(t *testing.T) {
	_, ada, _ := start(t, "")
	ada.Press(window, "Offer Sword")
	ada.Say("/take")
	ada.WantTold("You do not have enough")
}

func TestAClickMeantForAnEarlierOfferIsNotHeard(t *testing.T) {
	_, ada, bob, _ := raw(t)
	goodstest.Must(t, ada.Press(window, "Offer Sword", ""))
	late := press(t, bob, window, "Accept")
	goodstest.Must(t, ada.Press(window, "Take back", ""), ada.Press(window, "Accept", ""), bob.Act(late))
	press(t, bob, window, "Accept")
}

func TestAnOfferComesBackAfterACrash(t *testing.T) {
	w, ada, bob, _ := raw(t)
	goodstest.Must(t, ada.Press(window, "Offer Sword", ""), ada.Press(window, "Accept", ""))
	w.DiskStalled = true
	bob.Send(press(t, bob, window, "Accept"))
	goodstest.Must(t, w.Run(time.Second))
	shown := bob.Count("sword")
	ada.Disconnect(false)
	goodstest.Must(t, w.Crash(), w.Run(time.Second), ada.Join())
	if shown != 0 || ada.Count("sword") != 1 || bob.Count("sword") != 0 || len(ada.Panels[window].Widgets)+len(bob.Panels[window].Widgets) > 0 {
		t.Errorf("bob was shown %d swords; now ada has %v, and bob %v", shown, ada.Bag, bob.Bag)
	}
}

func TestAPouchGoesWithItsContentsOnce(t *testing.T) {
	w, ada, bob := start(t, "")
	bob.Give("pouch", 1)
	bob.UseItem("pouch")
	bob.Press("containers.open", "Store Arrow")
	bob.Press(window, "Offer Pouch")
	if len(bob.Panel("containers.open")) > 0 {
		t.Error("an offered pouch stayed open")
	}
	ada.Press(window, "Accept")
	bob.Say("/pilfer")
	w.Run(time.Second)
	wantNoAcceptance(t, ada, bob)
	bob.Press(window, "Accept")
	ada.WantItems("pouch", 0)
	ada.Press(window, "Accept")
	if a, b := goodstest.Holds(ada, "arrow"), goodstest.Holds(bob, "arrow"); a != 9 || b != 0 {
		t.Errorf("ada has %d arrows, and bob %d", a, b)
	}
}

func TestOffersComeBack(t *testing.T) {
	for name, end := range map[string]func(w *holmtest.World, ada *holmtest.Player){
		"cancel": func(_ *holmtest.World, ada *holmtest.Player) { ada.Press(window, "Cancel") },
		"close":  func(_ *holmtest.World, ada *holmtest.Player) { ada.Close(window) },
		"walk":   func(_ *holmtest.World, ada *holmtest.Player) { ada.WalkTo(9, 2) },
		"travel": func(_ *holmtest.World, ada *holmtest.Player) { ada.Travel("cave:in") },
		"logout": func(w *holmtest.World, ada *holmtest.Player) { ada.Leave(); w.Join("ada") },
		"death":  func(_ *holmtest.World, ada *holmtest.Player) { ada.Say("/die") },
		"stun": func(_ *holmtest.World, ada *holmtest.Player) {
			ada.Exec(func(a game.Actor) error { a.SetFrozen(true); return nil })
		},
	} {
		t.Run(name, func(t *testing.T) {
			w, ada, bob := start(t, "")
			ada.Press(window, "Offer Sword")
			bob.Press(window, "Offer Arrow")
			bob.Press(window, "Accept")
			end(w, ada)
			w.Run(1200 * time.Millisecond)
			ada.WantItems("sword", 1)
			bob.WantItems("arrow", 10)
			bob.WantTold("The trade is off.")
			if len(ada.Panel(window))+len(bob.Panel(window)) > 0 {
				t.Error("a window stayed open")
			}
		})
	}
}

func TestAnOfferDoesNotEscapeWhatTheDeadDrop(t *testing.T) {
	_, ada, _ := start(t, "[object.grave]\nsolid = false\n[combat]\nlose = \"bag\"\ncorpse = \"grave\"")
	ada.Press(window, "Offer Sword")
	ada.Say("/die")
	if goodstest.Holds(ada, "sword") != 0 {
		t.Error("ada kept the sword")
	}
}

func TestWeightAndRoom(t *testing.T) {
	w, ada, bob := start(t, "")
	ada.Give("anvil", 1)
	bob.Give("anvil", 1)
	ada.Press(window, "Offer Anvil")
	w.Spawn("anvil", 2, 2)
	ada.Use("anvil")
	ada.WantTold("you would carry 160 of 100")
	bob.Press(window, "Accept")
	ada.Press(window, "Accept")
	ada.WantTold("bob cannot carry all")

	bob.Press(window, "Offer Anvil")
	ada.Give("junk", 23)
	bob.Press(window, "Accept")
	ada.Press(window, "Accept")
	ada.WantTold("Your bag is full.")
	ada.Drop("junk", 0)
	ada.Press(window, "Accept")
	bob.WantTold("You trade with ada.")
	ada.WantItems("anvil", 1)
	bob.WantItems("anvil", 1)
}

func TestAnOfferWhoseItemIsRenamedIsKept(t *testing.T) {
	w, ada, _ := start(t, "")
	ada.Give("junk", 1)
	ada.Press(window, "Offer Junk")
	if problems := w.Reload(map[string]string{"defs/a.toml": strings.Replace(defs, "junk", "scrap", 1)}); problems != "" {
		t.Fatal(problems)
	}
	ada.Leave()
	w.Reload(map[string]string{"defs/a.toml": defs})
	w.Join("ada").WantItems("junk", 1)
}

func TestAsking(t *testing.T) {
	w, ada, bob := start(t, "")
	cy := w.Join("cy")
	for _, step := range [][2]string{{"", "type /trade and"}, {"CY", "only with another"}, {"Bob", "bob is busy"}, {"dee", "Nobody of that name"}} {
		cy.Say("/trade " + step[0])
		cy.WantTold(step[1])
	}
	ada.Close(window)
	w.Run(3 * time.Second)
	bob.Exec(func(a game.Actor) error { a.SetIgnored([]string{"cy"}); return nil })
	if cy.Say("/trade bob"); len(bob.Panel("trade.request")) > 0 {
		t.Error("bob was asked by one whom he ignores")
	}
	cy.Say("/trade ada")
	cy.WantTold("Wait a moment")
}
