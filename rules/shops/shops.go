// Package shops lets objects and creatures sell items to players, and buy from them.
package shops

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/containers"
	"github.com/holm-engine/holm/rules/gear"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/needs"
	"github.com/holm-engine/holm/rules/money"
)

const (
	// kept is how many of a player's sales can be bought back.
	kept = 8
	// mostStacks keeps one purchase well inside a handler's budget.
	mostStacks = 256
)

// Pack turns shops on.
var Pack = game.Pack{Name: "shops", Register: func(r *game.Registry) { From(r) }}

type itemKeys struct {
	Price      int64 `min:"0" max:"1000000000" doc:"What one is worth; no shop buys an item without a price"`
	Profitable bool  `doc:"Players are meant to profit by selling it, so do not warn of that"`
}

type ware struct {
	Item    game.Proto    `required:"true" kind:"item" doc:"What is sold"`
	Price   *int64        `min:"0" max:"1000000000" doc:"What one costs here, in place of the item's price and the markup"`
	Stock   int64         `min:"1" max:"1000000000" doc:"How many each keeper has; no end of them, if left out"`
	Restock time.Duration `default:"5m" doc:"How long one takes to come back into stock; \"0s\" is never"`
	At      game.Origin
}

type shop struct {
	Title  string                         `doc:"What players read; the keeper's title, if left out"`
	Sells  []ware                         `doc:"What it sells"`
	Markup int64                          `default:"100" min:"1" max:"10000" doc:"The percentage of an item's price that it charges"`
	Pays   int64                          `default:"50" min:"0" max:"100" doc:"The percentage of an item's price that it pays"`
	Buys   []string                       `doc:"The only items or categories that it buys at that rate"`
	Offers []game.Pair[game.Proto, int64] `kind:"item" min:"1" max:"1000000000" doc:"Items for which it pays a sum of its own"`
}

type keeperKeys struct {
	Shop string `ref:"shop" doc:"The shop that it keeps"`
}

// A gap is how many of a ware were missing from a keeper's shelf at a time on the keeper's clock.
type gap struct {
	Item    string
	Missing int64
	At      time.Duration
}

// A sale marks a stack that its player can buy back. Number rises with each.
type sale struct {
	Shop         string
	Paid, Number int64
}

type listener = func(player game.Actor, item game.Proto, count, total int64) error

// Rules are a game's shops.
type Rules struct {
	money      *money.Rules
	containers *containers.Rules
	// gear is nil in a game without it.
	gear    *gear.Rules
	items   game.Lookup[game.Proto, itemKeys]
	keepers game.Lookup[game.Proto, keeperKeys]
	shops   map[string]*shop

	gaps         game.Component[[]gap]
	sale         game.Component[sale]
	counter      game.Box
	window       goods.Window
	bought, sold []listener
}

// From returns the game's shops, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "shops", build) }

func build(r *game.Registry) *Rules {
	s := &Rules{
		money: money.From(r), containers: containers.From(r),
		items:   game.Fields[itemKeys](r, game.Items),
		keepers: game.Fields[keeperKeys](r, game.Objects|game.Creatures),
		shops:   map[string]*shop{},
		gaps:    game.NewComponent(r, "shops.gaps", game.ComponentConfig[[]gap]{}),
		sale:    game.NewComponent(r, "shops.sale", game.ComponentConfig[sale]{}),
		counter: r.Box("shops.sold", "Shop", kept+1),
	}
	if needs.Gear(r) {
		s.gear = gear.From(r)
	}
	entries := game.Entries[shop](r, "shop")
	for _, e := range entries {
		s.shops[e.Name] = &e.Value
		s.check(e)
	}
	s.warnOfProfit(r, entries)
	s.panel(r)
	return s
}

// OnBuy runs when a player has bought new items, for a total. A refusal undoes the purchase.
func (s *Rules) OnBuy(f func(player game.Actor, item game.Proto, count, total int64) error) {
	s.bought = append(s.bought, f)
}

// OnSell runs when a player has sold items, for a total. A refusal undoes the sale.
func (s *Rules) OnSell(f func(player game.Actor, item game.Proto, count, total int64) error) {
	s.sold = append(s.sold, f)
}

func announce(to []listener, a game.Actor, item game.Proto, count, total int64) error {
	for _, f := range to {
		if err := f(a, item, count, total); err != nil {
			return err
		}
	}
	return nil
}

// Price returns the price with which an item is defined, or 0.
func (s *Rules) Price(item game.Proto) int64 {
	keys, _ := s.items.Of(item)
	return keys.Price
}

func (s *Rules) nameOf(keeper game.Entity) string {
	keys, _ := s.keepers.Of(keeper.Proto())
	return keys.Shop
}

func (s *Rules) shopOf(keeper game.Entity) (*shop, error) {
	if keeper.Exists() && s.shops[s.nameOf(keeper)] != nil {
		return s.shops[s.nameOf(keeper)], nil
	}
	return nil, game.Refuse("There is no shop here.")
}

// Open shows a player the shop that an object or a creature keeps, until they walk away.
func (s *Rules) Open(player game.Actor, keeper game.Entity) error {
	sh, err := s.shopOf(keeper)
	if err != nil {
		return err
	}
	v := goods.View{Amount: 1}
	if len(sh.Sells) == 0 {
		v.Topic = selling
	}
	s.window.Show(player, keeper, v)
	return nil
}

// cost is rounded up, so that a discount never makes anything free.
func (s *Rules) cost(sh *shop, w ware) int64 {
	if w.Price != nil {
		return *w.Price
	}
	return (s.Price(w.Item)*sh.Markup + 99) / 100
}

// gap works out restocking when it is wanted, so that a shop needs no timer.
func (s *Rules) gap(keeper game.Entity, w ware) gap {
	g := gap{Item: w.Item.Name(), At: keeper.Clock()}
	for _, old := range s.gaps.Get(keeper) {
		var back int64
		if w.Restock > 0 {
			back = int64(max(keeper.Clock()-old.At, 0) / w.Restock)
		}
		if missing := min(old.Missing, w.Stock); old.Item == g.Item && back < missing {
			g.Missing, g.At = missing-back, old.At+time.Duration(back)*w.Restock
		}
	}
	return g
}

// Buy has a player buy from a keeper: all of the count, or none.
func (s *Rules) Buy(player game.Actor, keeper game.Entity, item game.Proto, count int64) error {
	sh, err := s.shopOf(keeper)
	if err = cmp.Or(err, goods.Able(player)); err != nil {
		return err
	}
	i := slices.IndexFunc(sh.Sells, func(w ware) bool { return w.Item == item })
	switch {
	case i < 0:
		return game.Refuse("That is not sold here.")
	case count < 1:
		return game.Refuse("Choose at least 1.")
	case count > mostStacks*item.Stack():
		return game.Refuse("That is more than you can carry.")
	}
	w := sh.Sells[i]
	total, err := s.money.Times(s.cost(sh, w), count)
	if err != nil {
		return err
	}
	return goods.Whole(player.Zone(), func() error {
		// Paying comes before giving, as it may free the slot that the goods need.
		if err := cmp.Or(s.unshelve(keeper, w, count), s.money.Pay(player, total), player.Give(item, count)); err != nil {
			return err
		}
		player.Tell(fmt.Sprintf("You buy %s for %s.", goods.Amount(item.Title(), count), s.money.Format(total)))
		return announce(s.bought, player, item, count, total)
	})
}

func (s *Rules) unshelve(keeper game.Entity, w ware, count int64) error {
	if w.Stock == 0 {
		return nil
	}
	g := s.gap(keeper, w)
	if left := w.Stock - g.Missing; left == 0 {
		return game.Refuse("That is sold out.")
	} else if left < count {
		return game.Refuse(fmt.Sprintf("The shop has only %d.", left))
	}
	g.Missing += count
	s.gaps.Set(keeper, append(slices.DeleteFunc(s.gaps.Get(keeper), func(old gap) bool { return old.Item == g.Item }), g))
	return nil
}
