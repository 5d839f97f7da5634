//go:build !js

package minting_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/minting"
	"github.com/holm-engine/holm/rules/trade"
)

const mint = "minting"

func start(t *testing.T) (w stage.World, ada, bob *holmtest.Player) {
	t.Helper()
	w = stage.New(t, "minting", holmtest.Config{Packs: []game.Pack{minting.Pack, trade.Pack}, Forgetful: true, Files: map[string]string{"scripts/a.lua": `
holm.command("found", function(a, name) holm.minting.found(a, name) end)
holm.command("strike", function(a) holm.crafting.craft(a, "coin", 1) end)`}})
	ada, bob = w.Join("ada"), w.Join("bob")
	w.Spawn("anvil", 3, 2)
	for _, p := range []*holmtest.Player{ada, bob} {
		p.Give("copper", 3)
		p.Open(mint)
	}
	return w, ada, bob
}

func TestCoinsKeepTheirCurrencyThroughATrade(t *testing.T) {
	w, ada, bob := start(t)
	ada.Fill(mint, "Name your currency", "Crown")
	bob.Fill(mint, "Name your currency", "Mark")
	w.Crash()
	w.Settle()
	ada.Close(mint)
	ada.Use("anvil")
	ada.Press(mint, "Mint all (30)")
	bob.Press(mint, "Mint 10 × Coin")
	w.Run(4 * time.Second)
	ada.WantPanel(mint, "minted: 30")
	ada.WantItems("copper", 0)

	bob.Give("coin", 1)
	ada.Act("bob", "Trade")
	bob.Press("trade.request", "Trade")
	ada.Press("trade", "Offer Coin (Crown)")
	ada.Press("trade", "Accept")
	bob.Press("trade", "Accept")
	w.Restart()
	bob.Exec(func(a game.Actor) error {
		var got []string
		for _, stack := range a.Bag()[1:] {
			got = append(got, fmt.Sprintf("%d %s: %s", stack.Count(), stack.Title(), a.Describe(stack)))
		}
		want := "10 Coin (Mark): Currency: Mark\nMade by bob; 1 Coin: It is of no currency until it is minted.; 30 Coin (Crown): Currency: Crown\nMade by ada"
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("bob has %q, not %q", got, want)
		}
		return nil
	})
}

func TestNobodyMintsAnothersCurrency(t *testing.T) {
	w, ada, bob := start(t)
	w.Say(ada, "/found Royal Crown")
	ada.WantTold("Your currency is Royal Crown.")
	bob.Travel("cave:mouth")
	for _, name := range []string{"Royal Crown", "ROYAL  CROWN", "Roya1 Cr0wn", "Ｒoyal Crown"} {
		w.Say(bob, "/found "+name)
		bob.WantTold("That name is taken: ada mints Royal Crown.")
	}
	for _, c := range [][2]string{
		{"Royal Crоwn", "mix alphabets"}, {"", "2 to 20"}, {strings.Repeat("x", 21), "2 to 20"}, {"a) (Royal Crown", "cannot have"},
	} {
		bob.Fill(mint, "Name your currency", c[0])
		bob.WantTold(c[1])
	}
	w.Say(ada, "/found Second")
	ada.WantTold("You have a currency already: Royal Crown.")

	cyd := w.Join("cyd")
	cyd.Give("copper", 1)
	cyd.Say("/strike")
	w.Run(2 * time.Second)
	cyd.WantTold("Name your currency first")
	cyd.WantItems("copper", 1)
	cyd.WantItems("coin", 0)
	goodstest.WantProblems(t, "minting")
}

func TestTwoWhoAskAtOnceGetOneCurrency(t *testing.T) {
	var m *minting.Rules
	w := stage.New(t, "minting", holmtest.Config{Packs: []game.Pack{minting.Pack}, Extra: []game.Pack{{Name: "test", Register: func(r *game.Registry) { m = minting.From(r) }}}})
	ada, bob := w.Join("ada"), w.Join("bob")
	w.Exec("field", func(z game.Zone) error {
		players := z.Players()
		goodstest.Must(t, m.Found(players[0], "Crown"), m.Found(players[1], "crown"))
		if m.Found(players[0], "Mark") == nil {
			t.Error("a second name was asked for while the first was on its way")
		}
		return nil
	})
	w.Settle()
	ada.WantTold("Your currency is Crown.")
	bob.WantTold("That name is taken")
}
