package shops

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// lines is how many items a page of the window lists.
const lines = 5

// The window's tabs.
var buying, selling, undoing = game.Value{}, game.Text("sell"), game.Text("back")

func (s *Rules) panel(r *game.Registry) {
	// Each press carries the price that was shown, so it is not heard if that has changed.
	s.window = goods.NewWindow(r, "shops", game.PanelConfig{Title: "Shop"}, s.draw, goods.Actions{
		"buy": func(p game.Press, _ goods.View, arg game.Args) error {
			item, _ := p.Actor().Zone().Lookup(arg.At(0).Text())
			return s.Buy(p.Actor(), p.About(), item, arg.At(1).Int())
		},
		"sell": func(p game.Press, _ goods.View, arg game.Args) error {
			stack, err := goods.Stack(p.Actor().Entity, arg.At(0))
			if err != nil {
				return err
			}
			return s.Sell(p.Actor(), p.About(), stack, arg.At(1).Int())
		},
		"back": s.buyBack,
	})
	goods.Place(r, "shops.open", "Shop", func(p game.Proto) bool { keys, _ := s.keepers.Of(p); return keys.Shop != "" }, s.Open)
}

func (s *Rules) draw(f goods.Form) error {
	sh, err := s.shopOf(f.About())
	if err != nil {
		return goods.ErrClose
	}
	f.Title(cmp.Or(sh.Title, f.About().Title()))
	f.Row(func() {
		coin, _ := s.money.Item()
		f.Icon(coin, 0, s.money.Format(s.money.Balance(f.Actor())))
		f.Go("Buy", goods.View{Amount: 1, Topic: buying})
		f.Go("Sell", goods.View{Amount: 1, Topic: selling})
		f.Go("Buy back", goods.View{Amount: 1, Topic: undoing})
	})
	switch f.View.Topic {
	case selling:
		s.drawBag(f, sh)
	case undoing:
		s.drawSales(f)
	default:
		s.drawWares(f, sh)
	}
	return nil
}

// line draws an item with a button. Its picture can be pressed too.
func line(f goods.Form, slot game.Slot, text, button, action string, arg ...game.Value) {
	slot.Action, slot.Args = action, f.With(arg...)
	f.Row(func() {
		f.Slot(slot)
		f.Text(text)
		f.Button(button, action, slot.Args...)
	})
}

func (s *Rules) drawWares(f goods.Form, sh *shop) {
	if f.Heading("For sale"); len(sh.Sells) == 0 {
		f.Text("Nothing is sold here.")
		return
	}
	f.Page(0, len(sh.Sells), lines, func(from, to int) {
		for _, w := range sh.Sells[from:to] {
			count, note := cmp.Or(f.View.Amount, w.Item.Stack()), ""
			left := w.Stock - s.gap(f.About(), w).Missing
			if w.Stock > 0 {
				count, note = max(min(count, left), 1), fmt.Sprintf(" (%d left)", left)
			}
			button := "Too many"
			total, err := s.money.Times(s.cost(sh, w), count)
			if w.Stock > 0 && left == 0 {
				button, note = "Sold out", ""
			} else if err == nil {
				button = "Buy for " + s.money.Format(total)
			}
			line(f, game.Slot{Proto: w.Item, Tip: f.Actor().DescribeNew(w.Item)}, goods.Amount(w.Item.Title(), count)+note, button,
				"buy", game.Text(w.Item.Name()), game.Int(count), game.Int(total))
		}
	})
	f.Amounts("Stack")
}

func (s *Rules) drawBag(f goods.Form, sh *shop) {
	stacks := slices.DeleteFunc(f.Actor().Bag(), func(e game.Entity) bool { return s.rateFor(sh, e) == 0 })
	if f.Heading("From your bag"); len(stacks) == 0 {
		f.Text("You have nothing that this shop buys.")
		return
	}
	f.Page(0, len(stacks), lines, func(from, to int) {
		for _, stack := range stacks[from:to] {
			count, button := f.View.Of(stack.Count()), "No offer"
			total, err := s.Quote(f.About(), stack, count)
			if err == nil {
				button = "Sell for " + s.money.Format(total)
			} else if !stack.Empty() {
				button = "Not empty"
			}
			line(f, game.Slot{Stack: stack}, goods.Amount(s.title(stack), count), button, "sell", goods.ID(stack), game.Int(count), game.Int(total))
		}
	})
	f.Amounts("Stack")
}

func (s *Rules) title(stack game.Entity) string {
	if s.gear != nil && s.gear.Sharpness(stack) > 0 {
		return fmt.Sprintf("%s +%d", stack.Title(), s.gear.Sharpness(stack))
	}
	return stack.Title()
}

func (s *Rules) drawSales(f goods.Form) {
	stacks := slices.DeleteFunc(s.sales(f.Actor()), func(e game.Entity) bool { return s.sale.Get(e).Shop != s.nameOf(f.About()) })
	f.Heading("Sold here")
	f.Text(fmt.Sprintf("Your last %d sales can be undone where you made them.", kept))
	f.Page(0, len(stacks), lines, func(from, to int) {
		for _, stack := range stacks[from:to] {
			line(f, game.Slot{Stack: stack}, goods.Amount(s.title(stack), stack.Count()), "Pay "+s.money.Format(s.sale.Get(stack).Paid), "back", goods.ID(stack))
		}
	})
}
