//go:build !js

package markets_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/holmtest"
	"github.com/holm-engine/holm/rules/containers"
	"github.com/holm-engine/holm/rules/internal/goodstest"
	"github.com/holm-engine/holm/rules/internal/stage"
	"github.com/holm-engine/holm/rules/markets"
	"github.com/holm-engine/holm/rules/minting"
)

const (
	panel = "markets"
	more  = `
[bag]
max_weight = 100
[item.lead]
stack = 20
weight = 10
[item.sword]
[item.coin]
stack = 1000
coin = true
[recipe.coin]
needs = { salt = 1 }
makes = { coin = 50 }
[recipe.sword]
needs = { salt = 1 }
makes = { sword = 1 }`
	script = `
holm.command("found", function(a, name) holm.minting.found(a, name) end)
holm.command("make", function(a, recipe) a:give("salt", 1) holm.crafting.craft(a, recipe, 1) end)`
)

// A deed is what a test has a player do behind the window.
type deed = func(m *markets.Rules, a game.Actor, market game.Entity) error

type world struct {
	stage.World
	kind   string
	next   *deed
	market game.ID
}

// start puts a market of a kind beside the start.
func start(t *testing.T, kind string, forgetful bool) (w world, ada, bob *holmtest.Player) {
	t.Helper()
	next := new(deed)
	register := func(r *game.Registry) {
		m := markets.From(r)
		r.Action("test", game.ActionConfig{
			Label: "Test", Offered: func(game.Actor, game.Entity) bool { return true },
			Run: func(a game.Actor, market game.Entity) error {
				goodstest.Must(t, (*next)(m, a, market))
				*next = nil
				return nil
			},
		})
	}
	w = world{kind: kind, next: next, World: stage.New(t, "markets", holmtest.Config{
		Packs: []game.Pack{markets.Pack, minting.Pack, containers.Pack}, Forgetful: forgetful,
		Extra: []game.Pack{{Name: "test", Register: register}},
		Files: map[string]string{"defs/more.toml": more, "scripts/a.lua": script},
	})}
	ada, bob = w.Join("ada"), w.Join("bob")
	w.market = w.Spawn(kind, 3, 2)
	ada.Use(kind)
	bob.Use(kind)
	return w, ada, bob
}

// order writes an order in the window.
func order(p *holmtest.Player, side string, count int, item string, price int, pay string) {
	p.Press(panel, side+"…")
	p.Press(panel, "Choose "+item)
	p.Press(panel, "Choose "+pay)
	p.Fill(panel, "How many", fmt.Sprint(count))
	p.Fill(panel, "Price", fmt.Sprint(price))
	p.Press(panel, "Confirm")
}

func (w world) at(p *holmtest.Player, f deed) {
	w.T.Helper()
	*w.next = f
	if p.Act(w.kind, "Test"); *w.next != nil {
		w.T.Fatal("the deed was not done")
	}
}

func (w world) retire(p *holmtest.Player) {
	w.T.Helper()
	id := p.ID()
	w.Exec("field", func(z game.Zone) error {
		e, _ := z.Find(id)
		return game.Actor{Entity: e}.Retire()
	})
	w.Settle()
}

func (w world) demolish(p *holmtest.Player) {
	w.T.Helper()
	w.at(p, func(m *markets.Rules, a game.Actor, market game.Entity) error {
		err := m.Close(market, a)
		if !market.Empty() {
			w.T.Error("a closed market still holds something")
		}
		market.Remove()
		return err
	})
	w.Settle()
}

func TestAStallSellsForOneCurrencyWhileItsKeeperIsAway(t *testing.T) {
	w, ada, bob := start(t, "stall", true)
	cyd := w.Join("cyd")
	for i, p := range []*holmtest.Player{bob, cyd} {
		w.Say(p, "/found "+[]string{"Crown", "Mark"}[i])
		p.Say("/make coin")
	}
	ada.Say("/make sword")
	w.Run(2 * time.Second)
	ada.Press(panel, "Claim")
	w.WantNo(bob, panel, "Sell…")
	w.WantNo(bob, panel, "Claim")

	ada.Press(panel, "Sell…")
	ada.Press(panel, "Choose Sword")
	w.WantNo(ada, panel, "Coin")
	ada.Fill(panel, "Another currency", "Crowns")
	w.Settle()
	ada.WantTold("No currency is named Crowns.")
	ada.Fill(panel, "Another currency", "crown")
	w.Settle()
	ada.Press(panel, "Back")
	order(ada, "Sell", 1, "Sword", 30, "Coin (Crown)")
	ada.WantItems("sword", 0)
	ada.Leave()
	w.Crash()

	cyd.Give("coin", 30)
	cyd.Use("stall")
	cyd.WantPanel(panel, "ada sells 1 × Sword at 30 × Coin (Crown) each")
	cyd.Press(panel, "Buy 1")
	cyd.WantTold("You need 30 × Coin (Crown), and have 0.")
	bob.Press(panel, "Buy 1")
	bob.WantItems("coin", 20)
	if tip := bob.Tooltip("sword"); !strings.Contains(tip, "Made by ada") {
		t.Errorf("the sword's tooltip is %q", tip)
	}
	w.Restart()
	ada = w.Join("ada")
	ada.Use("stall")
	ada.Press(panel, "Collect 30 × Coin (Crown)")
	ada.WantPanel(panel, "Nothing is on offer.")

	// Coins that have been through a market stack with those that have not.
	ada.Drop("coin", 0)
	bob.Use("coin")
	bob.Exec(func(a game.Actor) error {
		if n := goodstest.First(a, "coin").Count(); n != 50 {
			t.Errorf("bob's first stack has %d coins", n)
		}
		return nil
	})
}

func TestABookMatchesByPriceAndThenByTime(t *testing.T) {
	w, ada, bob := start(t, "exchange", true)
	cyd := w.Join("cyd")
	cyd.Use("exchange")
	ada.Give("plank", 10)
	bob.Give("plank", 10)
	cyd.Give("salt", 100)
	order(ada, "Sell", 2, "Plank", 5, "Salt")
	order(bob, "Sell", 4, "Plank", 3, "Salt")
	order(ada, "Sell", 4, "Plank", 3, "Salt")
	order(bob, "Sell", 2, "Plank", 9, "Salt")
	if n := strings.Count(strings.Join(cyd.Panel(panel), "|"), "Buy 1"); n != 1 {
		t.Errorf("%d asks can be taken, and only the best should be", n)
	}

	order(cyd, "Buy", 5, "Plank", 4, "Salt")
	cyd.WantItems("salt", 85)
	bob.WantPanel(panel, "Collect 12 × Salt")
	ada.WantPanel(panel, "Collect 3 × Salt")
	ada.WantTold("cyd took Plank at the market, and left you 3 × Salt.")

	// Three go at 3 and two at 5, and the last two wait at 6.
	order(cyd, "Buy", 7, "Plank", 6, "Salt")
	cyd.WantItems("plank", 10)
	cyd.WantItems("salt", 85-9-10-12)
	order(ada, "Sell", 1, "Plank", 1, "Salt")
	ada.WantItems("salt", 6)
	cyd.Press(panel, "Cancel")
	cyd.WantItems("plank", 11)
	cyd.WantItems("salt", 85-9-10-6)
}

func TestWhatCannotBeCarriedStays(t *testing.T) {
	_, ada, bob := start(t, "exchange", false)
	ada.Give("salt", 20)
	order(ada, "Buy", 20, "Lead", 1, "Salt")
	for _, label := range []string{"Sell 5", "Sell 5", "Sell 5", "Sell all"} {
		bob.Give("lead", 5)
		bob.Press(panel, label)
	}
	ada.Press(panel, "Collect 20 × Lead")
	ada.WantTold("The rest stays at the market. That is too heavy")
	ada.WantItems("lead", 10)
	ada.WantPanel(panel, "Collect 10 × Lead")

	order(ada, "Sell", 10, "Lead", 1, "Salt")
	bob.Give("lead", 1)
	bob.Press(panel, "Buy all")
	bob.WantTold("too heavy")
	bob.WantItems("salt", 20)
	bob.WantPanel(panel, "ada sells 10 × Lead")
}

func TestBadOrdersAreRefused(t *testing.T) {
	w, ada, _ := start(t, "exchange", false)
	ada.Give("plank", 20)
	w.at(ada, func(m *markets.Rules, a game.Actor, market game.Entity) error {
		for range 16 {
			goodstest.Must(t, m.Place(a, market, true, "plank", "salt", 1, 1))
		}
		for _, c := range []struct {
			pay          string
			count, price int64
			want         string
		}{
			{"plank", 1, 1, "something else"}, {"stall", 1, 1, "no such item"}, {"salt", 0, 1, "1 or more"}, {"salt", 1, -1, "1 or more"},
			{"salt", 161, 1, "160 × Plank at most"}, {"salt", 4, 1 << 62, "800 × Salt at most"}, {"salt", 1, 1, "16 orders"},
		} {
			if err := m.Place(a, market, true, "plank", c.pay, c.count, c.price); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%v gave %v", c, err)
			}
		}
		return nil
	})
	ada.WantItems("plank", 4)
	goodstest.WantProblems(t, "markets", "[object.a]\nmarket = \"shop\"", "stall")
}

func TestNothingIsLostWithAMarketOrATrader(t *testing.T) {
	w, ada, bob := start(t, "exchange", true)
	cyd, dan := w.Join("cyd"), w.Join("dan")
	for _, p := range []*holmtest.Player{ada, cyd, dan} {
		p.Give("plank", 5)
		p.Use("exchange")
		order(p, "Sell", 5, "Plank", 2, "Salt")
	}
	bob.Give("salt", 4)
	bob.Press(panel, "Buy 1")
	ada.Leave()
	w.retire(cyd)
	w.Run(time.Minute)
	bob.Use("exchange")
	w.Settle()
	bob.WantPanel(panel, "Left by a trader who is no more.")
	bob.Press(panel, "Collect 5 × Plank")
	bob.WantItems("plank", 6)

	// The market has not heard of this end.
	w.retire(dan)
	w.demolish(bob)
	w.Crash()
	bob.WantItems("plank", 11)
	ada = w.Join("ada")
	w.Settle()
	ada.WantItems("plank", 4)
	ada.WantItems("salt", 2)
}

func TestAnNPCTendsItsOwnersStall(t *testing.T) {
	w, ada, bob := start(t, "stall", true)
	ada.Press(panel, "Claim")
	var id game.ID
	ada.Exec(func(a game.Actor) error {
		npc, err := a.Zone().SpawnPerson(a.Proto(), a.Zone().Cell(3, 3, 0), game.Owner{Player: a.ID()})
		goodstest.Must(t, err, goodstest.Make("lead", 10)(npc))
		if goodstest.Make("lead", 1)(npc) == nil {
			t.Error("an NPC carries more than a player could")
		}
		id = npc.ID()
		stall, _ := a.Zone().Find(w.market)
		npc.Use(stall)
		return nil
	})
	for _, press := range [][2]string{{"Sell…"}, {"Choose Lead"}, {"Choose Salt"}, {"Price", "3"}, {"Confirm"}} {
		w.Settle()
		w.Exec("field", func(z game.Zone) error {
			npc, _ := z.Find(id)
			return game.Actor{Entity: npc}.Press(panel, press[0], press[1])
		})
	}
	w.Settle()
	bob.Give("salt", 3)
	bob.Press(panel, "Buy 1")
	ada.Press(panel, "Collect 3 × Salt")
	ada.WantItems("salt", 3)
}

// The fullest market must still draw, trade and close within a handler's budget.
func TestAFullMarket(t *testing.T) {
	w, ada, bob := start(t, "exchange", false)
	for i := range 10 {
		p := w.Join(fmt.Sprint("seller", i))
		for range 10 {
			w.at(p, func(m *markets.Rules, a game.Actor, market game.Entity) error {
				goodstest.Must(t, goodstest.Make("sword", 8)(a))
				return m.Place(a, market, true, "sword", "salt", 8, 1)
			})
		}
		p.Leave()
	}
	ada.Give("salt", 100)
	order(ada, "Buy", 1, "Plank", 1, "Salt")
	ada.WantTold("no room for another order")
	ada.Press(panel, "Back")
	ada.Press(panel, "Buy all")
	ada.WantItems("sword", 8)
	order(ada, "Buy", 8, "Sword", 1, "Salt")
	ada.WantItems("sword", 16)
	w.demolish(bob)
}

func TestTotalsHoldWhateverIsDone(t *testing.T) {
	items := []string{"plank", "salt", "lead"}
	for seed := range uint64(2) {
		w, ada, bob := start(t, "exchange", false)
		players, dice, trades := []*holmtest.Player{ada, bob, w.Join("cyd")}, rand.New(rand.NewPCG(seed, 0)), 0
		for _, p := range players {
			p.Give("plank", 150)
			p.Give("salt", 150)
			p.Give("lead", 8)
			p.Use("exchange")
		}
		for step := range 200 {
			p := players[dice.IntN(3)]
			switch n := dice.IntN(100); {
			case n < 2:
				w.Crash()
			case n < 4:
				w.demolish(p)
				w.market = w.Spawn("exchange", 3, 2)
				for _, p := range players {
					p.Use("exchange")
				}
			case n < 35:
				buttons := slices.DeleteFunc(p.Panel(panel), func(label string) bool {
					return !slices.ContainsFunc([]string{"Buy ", "Sell ", "Collect", "Cancel"}, func(verb string) bool { return strings.HasPrefix(label, verb) })
				})
				if len(buttons) > 0 {
					p.Press(panel, buttons[dice.IntN(len(buttons))])
				}
			default:
				w.at(p, func(m *markets.Rules, a game.Actor, market game.Entity) error {
					item, sells := items[dice.IntN(2)*2], dice.IntN(2) == 0
					gets := map[bool]string{true: "salt", false: item}[sells]
					before := goodstest.Count(a.Entity, gets)
					if m.Place(a, market, sells, item, "salt", 1+dice.Int64N(9), 1+dice.Int64N(4)) == nil && goodstest.Count(a.Entity, gets) > before {
						trades++
					}
					return nil
				})
			}
			w.at(p, func(m *markets.Rules, a game.Actor, market game.Entity) error {
				for i, item := range items {
					total, sound := m.Check(market, item)
					for _, other := range a.Zone().Players() {
						total += goodstest.Count(other.Entity, item)
					}
					if want := []int64{450, 450, 24}[i]; total != want || !sound {
						return fmt.Errorf("seed %d, step %d: there are %d of %s, not %d, or the book is unsound (%t)", seed, step, total, item, want, !sound)
					}
				}
				return nil
			})
		}
		if trades < 5 {
			t.Errorf("seed %d: only %d new orders met another", seed, trades)
		}
	}
}
