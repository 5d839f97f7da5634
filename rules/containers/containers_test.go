//go:build !js

package containers_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/containers"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
)

const (
	open = "containers.open"
	bank = "containers.bank"
	more = `
[item.rock]
weight = 40
[item.relic]
[item.key]
[item.sack]
container = { slots = 4, max_weight = 50 }
[object.safe]
container = { slots = 1, key = "key" }
[bank]
slots = 30
refuses = ["relic"]
`
	script = `
holm.command("prize", function(a) a:award(holm_rock, 4) end)
holm.command("rob", function(a)
  for _, e in ipairs(a:zone():near(a:place(), 2)) do
    if e:title() == "Banker" then
      e:give(holm_rock, 3)
      holm.containers.show(a, e)
    end
  end
end)`
)

func start(t *testing.T) (*holmtest.World, *holmtest.Player) {
	t.Helper()
	files := doctest.Files(t, "containers")
	files["defs/more.toml"], files["scripts/a.lua"] = more, `local holm_rock = holm.item("rock")`+script
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{containers.Pack}, Files: files, Forgetful: true})
	t.Cleanup(w.WantBalanced)
	return w, w.Join("ada")
}

func TestChestIsSharedAndSurvivesACrash(t *testing.T) {
	w, ada := start(t)
	bob := w.Join("bob")
	w.Spawn("chest", 3, 2)
	ada.Use("chest")
	bob.Use("chest")
	bob.Fill(open, "Other", "8")
	bob.Press(open, "Take Arrow")
	w.Crash()
	ada.Press(open, "Take all")
	ada.WantItems("arrow", 12)
	bob.WantItems("arrow", 8)
	ada.Use("chest")
	ada.WantPanel(open, "0 of 8 slots")
	for _, typed := range []string{"0", "-1", "0.5", "NaN", "", "9223372036854775807"} {
		ada.Fill(open, "Other", typed)
		ada.WantTold("Type a whole number")
	}
	ada.WalkTo(12, 2)
	w.Run(time.Second)
	if len(ada.Panel(open)) > 0 {
		t.Error("the chest stayed open")
	}
	ada.Act("chest", "Open")
	ada.WantTold("too far away")
}

func TestChestRefills(t *testing.T) {
	w, ada := start(t)
	w.Reload(map[string]string{"defs/containers.toml": strings.Replace(doctest.Files(t, "containers")["defs/containers.toml"], "10m", "2s", 1)})
	w.Spawn("chest", 3, 2)
	for range 2 {
		ada.Use("chest")
		ada.Press(open, "Take all")
		w.Run(2 * time.Second)
	}
	ada.WantItems("arrow", 40)
}

func TestPouches(t *testing.T) {
	_, ada := start(t)
	for item, n := range map[string]int64{"quiver": 1, "sack": 1, "arrow": 10, "rock": 2} {
		ada.Give(item, n)
	}
	ada.UseItem("quiver")
	ada.Press(open, "Store Rock")
	ada.WantTold("Quiver takes only: ammo.")
	ada.Press(open, "Store Arrow")
	ada.UseItem("sack")
	ada.Press(open, "Store Sack")
	ada.WantTold("cannot go inside itself")
	ada.Press(open, "Store Quiver")
	ada.Press(open, "Store Rock")
	ada.WantTold("Sack would hold 52 of 50")
	if tip := ada.Tooltip("sack"); !strings.Contains(tip, "Quiver (10 × Arrow)") || !strings.Contains(tip, "Weight 12") {
		t.Errorf("the sack reads %q", tip)
	}
}

func TestWeight(t *testing.T) {
	w, ada := start(t)
	ada.Say("/prize")
	w.Run(time.Second)
	ada.WantItems("rock", 2)
	w.Spawn("arrow", 2, 2)
	ada.Use("arrow")
	ada.WantTold("you would carry 161 of 100")
	for range 2 {
		ada.Drop("rock", 0)
		ada.WantItems("rock", 2)
	}
	ada.Use("rock")
	ada.WantTold("you would carry 120 of 100")
}

func TestBankKeepsWhatNoLongerFits(t *testing.T) {
	w, ada := start(t)
	w.Spawn("banker", 3, 2)
	ada.Use("banker")
	for range 4 {
		ada.Give("rock", 1)
		ada.Press(bank, "Store Rock")
	}
	ada.Give("sack", 1)
	ada.Give("relic", 1)
	ada.UseItem("sack")
	ada.Press(open, "Store Relic")
	ada.Press(bank, "Store Sack")
	ada.WantTold("Bank does not take: Relic.")
	ada.Press(open, "Take Relic")
	ada.Press(bank, "Store Sack")
	if len(ada.Panel(open)) > 0 {
		t.Error("a sack in the bank stayed open")
	}
	ada.Leave()
	if problems := w.Reload(map[string]string{"defs/more.toml": strings.NewReplacer("slots = 30", "slots = 1", "weight = 40", "", "item.sack", "item.poke").Replace(more)}); problems != "" {
		t.Fatal(problems)
	}
	w.Join("ada").Use("banker")
	for range 4 {
		ada.Press(bank, "Take Rock")
	}
	ada.WantItems("rock", 4)
	w.Reload(map[string]string{"defs/more.toml": more})
	ada.Press(bank, "Take Sack")
	ada.WantItems("sack", 1)
}

func TestLockAndShow(t *testing.T) {
	w, ada := start(t)
	w.Spawn("safe", 3, 2)
	ada.Use("safe")
	ada.WantTold("You need: Key.")
	ada.Give("key", 1)
	ada.Use("safe")
	ada.WantPanel(open, "0 of 1 slots")

	w.Spawn("banker", 2, 3)
	ada.Say("/rob")
	ada.Press("containers.take", "Take all")
	ada.WantTold("too heavy")
	ada.WantItems("rock", 2)
}

// The disk stops at each tick of the story in turn, and the server is killed at its end.
func TestACrashAtAnyWriteKeepsWhatWasShown(t *testing.T) {
	for stall := range 9 {
		w := goodstest.Raw(t, "[item.gold]\nstack = 100\n[object.chest]\ncontainer = { slots = 1 }", []string{"containers"})
		ada, bob := w.Player("ada"), w.Player("bob")
		goodstest.Must(t, ada.Join(), bob.Join(), ada.Do(goodstest.Make("gold", 100)), ada.Do(goodstest.Make("chest", 0)),
			ada.Use("chest"), bob.Use("chest"), bob.Press(open, "Other", "40"))
		var stored, taken bool
		for tick := range 8 {
			w.DiskStalled = tick >= stall
			if take, shown := goodstest.Click(bob, open, "Take Gold"); shown && tick == 5 {
				bob.Send(take)
			} else if store, _ := goodstest.Click(ada, open, "Store Gold"); tick == 1 {
				ada.Send(store)
			} else if tick == 3 {
				stored = ada.Count("gold") == 0
				ada.Disconnect(true)
			}
			goodstest.Must(t, w.Tick())
			taken = bob.Count("gold") == 40
		}
		goodstest.Must(t, w.Crash(), ada.Join())
		a, b := ada.Count("gold"), bob.Count("gold")
		goodstest.Must(t, ada.Use("chest"))
		if all, shown := goodstest.Click(ada, open, "Take all"); shown {
			goodstest.Must(t, ada.Act(all))
		}
		if ada.Count("gold")+b != 100 || stored && a != 0 || taken && b != 40 || stall == 8 && !taken {
			t.Errorf("stalled at tick %d: ada had %d, bob %d and the chest %d; shown stored %v, taken %v", stall, a, b, ada.Count("gold")-a, stored, taken)
		}
	}
}

func TestTheLargestContainersStayWithinBudget(t *testing.T) {
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{containers.Pack}, Files: map[string]string{"defs/a.toml": `
[bag]
max_weight = 1000000
[item.pebble]
title = "A pebble with a rather long name, as some have"
weight = 1
[item.sack]
container = { slots = 40 }
[object.hoard]
container = { slots = 1024, max_weight = 1000000 }`}})
	ada := w.Join("ada")
	id := w.Spawn("hoard", 3, 2)
	for i := range 32 {
		ada.Exec(func(a game.Actor) error {
			hoard, _ := a.Zone().Find(id)
			pebble, _ := a.Zone().Lookup("pebble")
			sack, _ := a.Zone().Lookup("sack")
			return errors.Join(hoard.Give(sack, 1), hoard.Bag()[i].Give(pebble, 30))
		})
	}
	ada.Exec(func(a game.Actor) error {
		hoard, _ := a.Zone().Find(id)
		pebble, _ := a.Zone().Lookup("pebble")
		return hoard.Give(pebble, 200)
	})
	ada.Use("hoard")
	ada.Press(open, "Previous")
	ada.WantPanel(open, "Page 10 of 10")
	ada.Press(open, "Next")
	ada.Press(open, "Take all")
	ada.WantItems("sack", 24)
	ada.WantPanel(open, "208 of 1024 slots")
}

func TestMistakes(t *testing.T) {
	goodstest.WantProblems(t, "containers",
		"[item.a]\nstack = 2\ncontainer = { slots = 1 }", "a.toml:3: a cannot be a container",
		"[item.a]\ncontainer = { slots = 1, accepts = [\"amo\"] }", `a.toml:2: no item is named "amo"`,
		"[bank]\nrefuses = [\"x\"]", `a.toml:2: no item is named "x"`,
		"[object.a]\ncontainer = { slots = 1, refill = \"1s\" }", "a.toml:2: there is nothing to refill")
}

func TestSplittingAndMergingTakeOnlyWhatIsThere(t *testing.T) {
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{containers.Pack}, Files: map[string]string{
		"defs/a.toml": "[item.nail]\nstack = 100\n[object.box]\naction = \"Open\"\ncontainer = { slots = 1 }",
	}})
	ada := w.Join("ada")
	id := w.Spawn("box", 3, 2)
	ada.Give("nail", 200)
	for _, c := range []struct{ count, inBox int64 }{
		{0, 0}, {-1, 0}, {101, 0}, {1 << 31, 0}, {1<<53 + 1, 0}, {1<<63 - 1, 0}, {1, 1}, {100, 1}, {99, 100}, {1, 100},
	} {
		ada.Exec(func(a game.Actor) error {
			box, _ := a.Zone().Find(id)
			before := goodstest.Count(box, "nail")
			stack := slices.MaxFunc(a.Bag(), func(a, b game.Entity) int { return int(a.Count() - b.Count()) })
			err := box.ReceiveSome(stack, c.count)
			in, out := goodstest.Count(box, "nail"), goodstest.Count(a.Entity, "nail")
			if in != c.inBox || in+out != 200 || (err == nil) != (in != before) {
				t.Errorf("moving %d left %d in the box and %d in the bag, with the refusal %v", c.count, in, out, err)
			}
			return nil
		})
	}
	w.WantBalanced()
}

func TestBulkLimitsBagsWithinBags(t *testing.T) {
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{containers.Pack}, Forgetful: true, Files: map[string]string{"defs/a.toml": `
[bag]
max_weight = 100
max_bulk = 20
[item.wool]
stack = 50
weight = 1
bulk = 4
[item.lead]
stack = 50
weight = 30
bulk = 1
[item.sack]
bulk = 1
container = { slots = 4, max_bulk = 12 }`}})
	ada := w.Join("ada")
	ada.Give("sack", 2)
	ada.Exec(func(a game.Actor) error {
		wool, _ := a.Zone().Lookup("wool")
		lead, _ := a.Zone().Lookup("lead")
		outer, inner := a.Bag()[0], a.Bag()[1]
		goodstest.Must(t, outer.Receive(inner), inner.Give(wool, 2), a.Give(wool, 2))
		for _, c := range []struct {
			err  error
			want string
		}{
			{inner.Receive(goodstest.First(a, "wool")), "That is too bulky: Sack would hold 16 of 12."},
			{inner.ReceiveSome(goodstest.First(a, "wool"), 1), "That is too bulky: Sack would hold 13 of 12."},
			{a.Give(wool, 1), "That is too bulky: you would carry 22 of 20."},
			{inner.Give(lead, 3), "That is too bulky: you would carry 21 of 20."},
			{a.Give(lead, 4), "That is too heavy: you would carry 124 of 100."},
		} {
			if c.err == nil || c.err.Error() != c.want {
				t.Errorf("got %v, not %q", c.err, c.want)
			}
		}
		return a.Award(wool, 1)
	})
	ada.WantItems("wool", 2)
	ada.Drop("wool", 1)
	ada.WantItems("wool", 2)
	if tip := ada.Tooltip("wool"); !strings.Contains(tip, "Bulk 8 (you carry 18 of 20)") {
		t.Errorf("the tooltip is %q", tip)
	}
	ada.UseItem("sack")
	ada.WantGauge(open, "Bulk inside", 9)
	ada.WantGauge(open, "Your bulk", 18)
}
