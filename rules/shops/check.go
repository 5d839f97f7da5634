package shops

import (
	"math/big"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/crafting"
)

// mostWares keeps what a keeper saves of its shelf within a component's size.
const mostWares = 256

func (s *Rules) check(e game.Entry[shop]) {
	coin, ok := s.money.Item()
	if !ok {
		e.Complain("the shop %q needs money; define [item.coin], or name another item under [money]", e.Name)
	}
	if len(e.Value.Sells) > mostWares {
		e.Key("sells").Complain("the shop %q sells %d things; keep up to %d", e.Name, len(e.Value.Sells), mostWares)
	}
	s.containers.CheckKinds(e.Key("buys"), e.Value.Buys)
	for i, w := range e.Value.Sells {
		switch {
		case w.Item == game.Proto{} || !w.Item.IsItem():
		case w.Item == coin:
			w.At.Complain("a shop cannot sell the game's money; remove this line")
		case w.Price == nil && s.Price(w.Item) == 0:
			w.At.Complain("%s has no price; give one to the item, or to this line", w.Item.Name())
		case slices.ContainsFunc(e.Value.Sells[:i], func(other ware) bool { return other.Item == w.Item }):
			w.At.Complain("this shop already sells %s; remove one of the lines", w.Item.Name())
		}
	}
}

// warnOfProfit finds items that a shop buys for more than they cost: in any shop, or through any chain of recipes.
func (s *Rules) warnOfProfit(r *game.Registry, all []game.Entry[shop]) {
	// best returns the most that any shop pays for a new item, and which.
	best := func(item game.Proto) (*big.Rat, string) {
		var most int64
		var buyer string
		for _, e := range all {
			rate := s.rate(&e.Value, item, func(price int64) int64 {
				if s.gear == nil {
					return price
				}
				return s.gear.BestWorth(item, price)
			})
			if keys, _ := s.items.Of(item); rate > most && !keys.Profitable {
				most, buyer = rate, e.Name
			}
		}
		return big.NewRat(most, 100), buyer
	}
	const fix = "; change a price, or give %s profitable = true if that is meant"
	cheapest := map[game.Proto]*big.Rat{}
	lower := func(item game.Proto, cost *big.Rat) bool {
		cheaper := cheapest[item] == nil || cost.Cmp(cheapest[item]) < 0
		if cheaper {
			cheapest[item] = cost
		}
		return cheaper
	}
	coin, _ := s.money.Item()
	lower(coin, big.NewRat(1, 1))
	for _, e := range all {
		for _, w := range e.Value.Sells {
			cost := big.NewRat(s.cost(&e.Value, w), 1)
			lower(w.Item, cost)
			if pays, buyer := best(w.Item); pays.Cmp(cost) > 0 {
				r.Warn(w.At, "players can buy %s here for %s and sell it to the shop %q for up to %s"+fix,
					w.Item.Name(), spell(cost), buyer, spell(pays), w.Item.Name())
			}
		}
	}
	if len(all) == 0 || !r.Uses("crafting") {
		return
	}
	type amounts = []game.Pair[game.Proto, int64]
	// costOf is nil if money cannot buy all of them.
	costOf := func(needs amounts) *big.Rat {
		sum := new(big.Rat)
		for _, need := range needs {
			if cheapest[need.Key] == nil {
				return nil
			}
			sum.Add(sum, new(big.Rat).Mul(cheapest[need.Key], big.NewRat(need.Value, 1)))
		}
		return sum
	}
	// Recipes that multiply what they need never settle, so the rounds are limited.
	for round, changed := 0, true; changed && round < 16; round++ {
		changed = false
		crafting.From(r).Recipes(func(_ string, _ game.Origin, needs, makes amounts) {
			if cost := costOf(needs); cost != nil {
				for _, made := range makes {
					// What comes out with others is taken to bear the whole cost, so that no warning is false.
					changed = made.Key != coin && lower(made.Key, new(big.Rat).Quo(cost, big.NewRat(max(made.Value, 1), 1))) || changed
				}
			}
		})
	}
	crafting.From(r).Recipes(func(_ string, at game.Origin, needs, makes amounts) {
		cost, takings := costOf(needs), new(big.Rat)
		for _, made := range makes {
			pays, _ := best(made.Key)
			if keys, _ := s.items.Of(coin); made.Key == coin && !keys.Profitable {
				pays = cheapest[coin]
			}
			takings.Add(takings, new(big.Rat).Mul(pays, big.NewRat(made.Value, 1)))
		}
		if cost != nil && takings.Cmp(cost) > 0 {
			r.Warn(at, "players can get what this recipe needs for %s and sell what it makes for up to %s"+fix,
				spell(cost), spell(takings), makes[0].Key.Name())
		}
	})
}

func spell(n *big.Rat) string {
	if n.IsInt() {
		return n.RatString()
	}
	return n.FloatString(2)
}
