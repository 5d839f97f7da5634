package shops

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// rate returns what a shop pays for one of an item, in hundredths, so that cheap things can be
// sold in bulk. worth says what this one is worth, given the price of a plain one.
func (s *Rules) rate(sh *shop, item game.Proto, worth func(price int64) int64) int64 {
	if coin, _ := s.money.Item(); item == coin {
		return 0
	}
	for _, offer := range sh.Offers {
		if offer.Key == item {
			return worth(offer.Value) * 100
		}
	}
	if s.Price(item) == 0 || len(sh.Buys) > 0 && !s.containers.Matches(item, sh.Buys) {
		return 0
	}
	return worth(s.Price(item)) * sh.Pays
}

func (s *Rules) rateFor(sh *shop, stack game.Entity) int64 {
	return s.rate(sh, stack.Proto(), func(price int64) int64 {
		if s.gear == nil {
			return price
		}
		return s.gear.Worth(stack, price)
	})
}

// Quote returns what a keeper would pay for some of a stack, or is refused as the sale would be.
func (s *Rules) Quote(keeper, stack game.Entity, count int64) (int64, error) {
	sh, err := s.shopOf(keeper)
	if err != nil {
		return 0, err
	}
	rate := s.rateFor(sh, stack)
	switch {
	case count < 1 || count > stack.Count():
		return 0, game.Refuse(fmt.Sprintf("Choose from 1 to %d.", stack.Count()))
	case rate == 0:
		return 0, game.Refuse("This shop does not buy that.")
	case !stack.Empty():
		return 0, game.Refuse("Take out what is in it first.")
	}
	hundredths, err := s.money.Times(rate, count)
	if err == nil && hundredths < 100 {
		err = game.Refuse(fmt.Sprintf("Sell at least %d at once.", (99+rate)/rate))
	}
	return hundredths / 100, err
}

// Sell has a player sell some of a stack in their bag to a keeper.
func (s *Rules) Sell(player game.Actor, keeper, stack game.Entity, count int64) error {
	if !slices.Contains(player.Bag(), stack) {
		return game.Refuse("You do not have that.")
	}
	total, err := s.Quote(keeper, stack, count)
	if err = cmp.Or(goods.Able(player), err); err != nil {
		return err
	}
	item, title := stack.Proto(), stack.Title()
	return goods.Whole(player.Zone(), func() error {
		if err := s.keep(player, stack, count, sale{Shop: s.nameOf(keeper), Paid: total}); err != nil {
			return err
		}
		player.Tell(fmt.Sprintf("You sell %s for %s.", goods.Amount(title, count), s.money.Format(total)))
		if err := s.money.Earn(player, total); err != nil {
			return err
		}
		return announce(s.sold, player, item, count, total)
	})
}

// keep puts what is sold behind the counter, and destroys the oldest there if it is full.
func (s *Rules) keep(a game.Actor, stack game.Entity, count int64, mark sale) error {
	counter := a.Box(s.counter)
	earlier := s.sales(a)
	if mark.Number = 1; len(earlier) > 0 {
		mark.Number += s.sale.Get(earlier[0]).Number
	}
	for _, old := range earlier[min(len(earlier), kept-1):] {
		old.Remove()
	}
	// The others are marked, so it joins none of them.
	if err := counter.ReceiveSome(stack, count); err != nil {
		return err
	}
	for _, e := range counter.Bag() {
		if !s.sale.Has(e) {
			s.sale.Set(e, mark)
		}
	}
	return nil
}

// sales returns what a player has sold, latest first.
func (s *Rules) sales(a game.Actor) []game.Entity {
	all := a.Box(s.counter).Bag()
	slices.SortStableFunc(all, func(a, b game.Entity) int { return cmp.Compare(s.sale.Get(b).Number, s.sale.Get(a).Number) })
	return all
}

func (s *Rules) buyBack(p game.Press, _ goods.View, arg game.Args) error {
	a := p.Actor()
	stack, err := goods.Stack(a.Box(s.counter), arg.At(0))
	if err != nil {
		return err
	}
	paid := s.sale.Get(stack).Paid
	s.sale.Set(stack, sale{})
	return cmp.Or(s.money.Pay(a, paid), a.Receive(stack))
}
