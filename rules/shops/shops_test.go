//go:build !js

package shops_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/gear"
	"github.com/holm-engine/holm/rules/internal/doctest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/shops"
)

const window = "shops"

func start(t *testing.T, files map[string]string, forgetful bool) (*holmtest.World, *holmtest.Player) {
	t.Helper()
	w := holmtest.New(t, holmtest.Config{Packs: []game.Pack{shops.Pack, gear.Pack}, Files: files, Forgetful: forgetful})
	t.Cleanup(w.WantBalanced)
	ada := w.Join("ada")
	w.Spawn("grocer", 3, 2)
	ada.Use("grocer")
	return w, ada
}

func TestPage(t *testing.T) {
	w, ada := start(t, doctest.Files(t, "shops"), true)
	ada.Press(window, "Bread")
	ada.WantTold("That costs 4 coins, and you have 0.")
	ada.Give("coin", 200)
	ada.Press(window, "10")
	ada.Press(window, "Buy for 40 coins")
	ada.WantItems("bread", 10)
	ada.WantVar("spent", game.Int(40))
	ada.Press(window, "Sell")
	ada.Press(window, "Sell for 2 coins")
	w.Crash()
	ada.WantItems("coin", 162)
	ada.Press(window, "Buy back")
	ada.Press(window, "Pay 2 coins")
	ada.WantItems("bread", 10)
	ada.Exec(func(a game.Actor) error {
		if len(a.Bag()) != 2 {
			t.Error("what was bought back did not join its stack")
		}
		return nil
	})
}

func TestStockIsSharedAndComesBack(t *testing.T) {
	w, ada := start(t, doctest.Files(t, "shops"), false)
	bob := w.Join("bob")
	bob.Use("grocer")
	for _, p := range []*holmtest.Player{ada, bob} {
		p.Give("coin", 100)
		p.Press(window, "Lantern")
	}
	w.Restart()
	ada.Press(window, "Sold out")
	ada.WantTold("That is sold out.")
	w.Run(61 * time.Second)
	ada.WantPanel(window, "Lantern (1 left)")
	ada.Press(window, "Lantern")
	ada.WantItems("lantern", 2)
	ada.WantItems("coin", 40)
}

const limits = `
[creature.grocer]
shop = "s"
[shop.s]
sells = [{ item = "gem" }, { item = "nail" }, { item = "leaflet", price = 0 }]
[item.coin]
stack = 1000000000
[item.gem]
stack = 10000
price = 1000000
[item.nail]
stack = 100
price = 2
[item.leaflet]
[item.junk]
`

func TestMoneyAndStackLimits(t *testing.T) {
	w, ada := start(t, map[string]string{"defs/a.toml": limits, "scripts/a.lua": `
local nail, gem = holm.item("nail"), holm.item("gem")
local function keeper(a)
  for _, e in ipairs(a:zone():near(a:place(), 2)) do
    if e:title() == "Grocer" then return e end
  end
end
local function number(text) return text == "nan" and 0/0 or tonumber(text) end
holm.command("gems", function(a) holm.shops.buy(a, keeper(a), gem, 10000) end)
holm.command("buy", function(a, text)
  local ok, why = holm.shops.buy(a, keeper(a), nail, number(text))
  a:tell(ok and "Done." or "No: " .. why)
end)
holm.command("sell", function(a, text) holm.shops.sell(a, keeper(a), a:bag()[2], number(text)) end)`}, false)
	say := func(line string) { w.Run(2 * time.Second); ada.Say(line) }
	ada.Give("coin", 1_000_000_000)
	say("/gems")
	ada.WantTold("That costs 10,000,000,000 coins")
	say("/buy 100")
	ada.WantTold("Done.")
	unchanged := func() { t.Helper(); ada.WantItems("coin", 999_999_800); ada.WantItems("nail", 100) }
	for _, n := range []string{"0", "-1", "2147483648"} {
		say("/buy " + n)
		ada.WantTold("No: ")
		say("/sell " + n)
		ada.WantTold("Choose from 1 to 100.")
	}
	for _, n := range []string{"0.5", "nan", "9007199254740994", "9223372036854775807"} {
		for _, verb := range []string{"/buy ", "/sell "} {
			say(verb + n)
			w.WantError("whole number")
		}
	}
	say("/sell 101")
	ada.WantTold("Choose from 1 to 100.")
	unchanged()

	// With room for one stack, a stack and one is refused whole, even though the script goes on.
	ada.Give("junk", 21)
	say("/buy 101")
	ada.WantTold("No: Your bag is full.")
	unchanged()
	ada.Press(window, "Buy for 0 coins")
	ada.WantItems("leaflet", 1)
	ada.Press(window, "Nail")
	ada.WantTold("Your bag is full.")
	unchanged()
	say("/sell 100")
	ada.WantItems("coin", 999_999_900)
}

func TestSellingSpecialItemsIsFair(t *testing.T) {
	_, ada := start(t, map[string]string{"defs/a.toml": `
[creature.grocer]
shop = "s"
smithy = true
[shop.s]
[smithy]
fee = 10
[stat.damage]
[item.coin]
stack = 1000
[item.chip]
chip = true
[item.pebble]
stack = 20
price = 2
[item.sword]
price = 1000
stats = { damage = 100 }
roll = { damage = 20 }
main_stat = "damage"
sockets = 1`, "scripts/a.lua": `holm.shops.on_sell(function(a, item, count, total) a:set_var("paid", total) end)`}, false)
	ada.Give("sword", 1)
	ada.Give("chip", 1)
	ada.Give("coin", 10)
	var damage int64
	if _, err := fmt.Sscanf(ada.Tooltip("sword"), "Sword\n%d", &damage); err != nil {
		t.Fatal(ada.Tooltip("sword"), err)
	}
	ada.Act("grocer", "Smithy")
	ada.Press("gear.smithy", "Sharpen")
	ada.Press("gear.smithy", "Set Chip")
	ada.Act("grocer", "Shop")
	ada.Press(window, "Not empty")
	ada.WantTold("Take out what is in it first.")
	ada.Press("gear.smithy", "Take out Chip")
	before := ada.Tooltip("sword")
	ada.Press(window, "Sell for")
	ada.WantItems("coin", (damage*10+10)/2)
	ada.WantVar("paid", game.Int((damage*10+10)/2))
	ada.Press(window, "Buy back")
	ada.Press(window, "Pay")
	if after := ada.Tooltip("sword"); after != before {
		t.Errorf("the sword was %q, and is %q", before, after)
	}

	ada.Give("pebble", 12)
	ada.Press(window, "Sell")
	for range 12 {
		ada.Press(window, "Pebble")
	}
	ada.Press(window, "Buy back")
	for range 8 {
		ada.Press(window, "Pay 1 coin")
	}
	ada.WantItems("pebble", 8)
	if lines := strings.Join(ada.Panel(window), " "); strings.Contains(lines, "Pebble") {
		t.Errorf("more than eight sales were kept: %s", lines)
	}
}

func TestAWareShowsItsStatsWithoutBeingMade(t *testing.T) {
	w := goodstest.Raw(t, `
[stat.damage]
[item.coin]
[item.sword]
price = 5
stats = { damage = 7 }
[shop.s]
sells = [{ item = "sword" }]
[object.stall]
shop = "s"`, []string{"shops", "gear"})
	ada := w.Player("ada")
	goodstest.Must(t, ada.Join(), ada.Do(goodstest.Make("stall", 0)), ada.Use("stall"), w.Run(time.Second))
	if shown := fmt.Sprint(ada.Panels[window]); !strings.Contains(shown, "+7 Damage") || ada.Count("sword") != 0 {
		t.Errorf("ada has %d swords, and sees %s", ada.Count("sword"), shown)
	}
}

func TestProfitIsWarnedOf(t *testing.T) {
	const items = "[item.coin]\n[stat.a]\n[item.bar]\nprice = 50\n[item.sword]\nprice = 200\n[item.ore]\nprice = 10\n"
	const sells = "[shop.a]\nsells = [{ item = \"ore\" }]\n"
	for defs, want := range map[string]string{
		sells:                 "",
		sells + "pays = 100":  "",
		sells + "markup = 40": `a.toml:10: players can buy ore here for 4 and sell it to the shop "a" for up to 5`,
		sells + "[shop.b]\noffers = { ore = 11 }":                                                                                  `the shop "b" for up to 11`,
		"profitable = true\n" + sells + "markup = 40":                                                                              "",
		"stats = { a = 10 }\nroll = { a = 50 }\n" + sells + "pays = 80":                                                            "for up to 12",
		sells + "[recipe.bar]\nneeds = { ore = 2 }\nmakes = { bar = 1 }":                                                           "needs for 20 and sell what it makes for up to 25",
		sells + "[recipe.bar]\nneeds = { ore = 3 }\nmakes = { bar = 1 }":                                                           "",
		sells + "[recipe.mint]\nneeds = { ore = 1 }\nmakes = { coin = 11 }":                                                        "for up to 11",
		sells + "[recipe.bar]\nneeds = { ore = 3 }\nmakes = { bar = 1 }\n[recipe.axe]\nneeds = { bar = 3 }\nmakes = { sword = 1 }": "needs for 90",
	} {
		problems, warnings := goodstest.Check(items+defs, "shops", "gear", "crafting")
		if problems != "" || !strings.Contains(warnings, want) || want == "" && warnings != "" {
			t.Errorf("%s\ngave %q and %q, not %q", defs, problems, warnings, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	goodstest.WantProblems(t, "shops",
		"[shop.a]", `a.toml:1: the shop "a" needs money`,
		"[item.coin]\n[item.x]\n[shop.a]\nsells = [{ item = \"x\" }]", "a.toml:4: x has no price",
		"[item.coin]\n[shop.a]\nsells = [{ item = \"y\" }]", `a.toml:3: no item is named "y"`,
		"[item.coin]\n[shop.a]\nsells = [{ price = 1 }]", "a.toml:3:",
		"[item.coin]\nprice = -1", "a.toml:2:",
		"[creature.x]\nshop = \"b\"", "a.toml:2:")
}
