package markets

import (
	"fmt"
	"slices"
	"strings"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// pageSize is how many orders the window shows at once.
const pageSize = 5

// The window's view has a topic while an order is being drafted, and its pick is then the
// draft. Otherwise the pick is the ware to which the list is narrowed.

func (m *Rules) panel(r *game.Registry) {
	onBook := func(f func(b *book, a game.Actor, arg game.Args) error) goods.Do {
		return func(p game.Press, _ goods.View, arg game.Args) error {
			return m.change(p.About(), func(b *book) error { return f(b, p.Actor(), arg) })
		}
	}
	m.window = goods.NewWindow(r, "markets", game.PanelConfig{}, m.draw, goods.Actions{
		"take": onBook(func(b *book, a game.Actor, arg game.Args) error {
			o, err := b.find(arg.At(0).Int())
			if err != nil {
				return err
			}
			return b.fill(a, o, arg.At(1).Int(), 0)
		}),
		"collect": onBook(func(b *book, a game.Actor, arg game.Args) error { return b.collect(a, arg.At(0).Int(), false) }),
		"cancel":  onBook(func(b *book, a game.Actor, arg game.Args) error { return b.collect(a, arg.At(0).Int(), true) }),
		// A press is heard only if its button is still drawn, so the stall is free.
		"claim": onBook(func(b *book, a game.Actor, _ game.Args) error {
			b.Keeper = new(traderOf(a))
			return nil
		}),
		"count":    m.typeIn(func(d *draft, n int64) { d.Left = n }),
		"price":    m.typeIn(func(d *draft, n int64) { d.Price = n }),
		"currency": func(p game.Press, _ goods.View, _ game.Args) error { return m.minting.LookUp(p.Actor(), p.Text()) },
		"confirm": func(p game.Press, v goods.View, _ game.Args) error {
			m.window.Show(p.Actor(), p.About(), goods.View{})
			d := draftOf(v)
			return m.change(p.About(), func(b *book) error { return b.place(p.Actor(), d.order, d.first) })
		},
	})
	goods.Place(r, "markets.open", "Trade", m.isMarket, func(a game.Actor, market game.Entity) error {
		if !a.IsPerson() {
			return game.Refuse("You cannot trade.")
		}
		m.inquire(market)
		m.window.Show(a, market, goods.View{})
		return nil
	})
}

func (m *Rules) draw(f goods.Form) error {
	if !f.About().Exists() || !m.isMarket(f.About().Proto()) {
		return goods.ErrClose
	}
	a, b := f.Actor(), m.open(f.About())
	f.Title(b.at.Title())
	if f.View.Topic.Bool() && b.mayOrder(a) {
		b.drawDraft(f)
		return nil
	}
	if b.isStall(b.at.Proto()) {
		if keeper := b.keeper(); keeper.ID != 0 {
			f.Text("Kept by " + keeper.Name)
		} else {
			f.Row(func() {
				f.Text("Nobody keeps this stall.")
				f.Button("Claim", "claim", f.With()...)
			})
		}
	}
	if b.mayOrder(a) {
		f.Row(func() {
			f.Go("Sell…", draft{order: order{Sells: true}}.view())
			f.Go("Buy…", draft{}.view())
		})
	}
	b.drawOrders(f)
	return nil
}

// drawOrders lists the player's own orders and abandoned ones, and then others' that can trade.
func (b *book) drawOrders(f goods.Form) {
	var own, others []order
	for _, o := range b.Orders {
		if o.Owner.ID == 0 || o.Owner.is(f.Actor()) {
			own = append(own, o)
		} else if _, n := b.stock(o); n > 0 {
			others = append(others, o)
		}
	}
	list := slices.Concat(own, others)
	if len(list) == 0 {
		f.Text("Nothing is on offer.")
	} else if len(list) > pageSize {
		list = b.narrow(f, list)
	}
	f.Page(0, len(list), pageSize, func(from, to int) {
		for _, o := range list[from:to] {
			b.drawTerms(f, o)
			if slices.Contains(own, o) {
				b.drawOwn(f, o)
				continue
			}
			// In an order book only the best of each side can be taken.
			best := others[slices.IndexFunc(others, func(p order) bool { return p.Ware == o.Ware && p.Pay == o.Pay && p.Sells == o.Sells })]
			if o == best || b.isStall(b.at.Proto()) {
				b.drawTaking(f, o)
			}
		}
	})
}

// narrow draws a slot for each ware in a list, and returns the orders for the one that is picked.
func (b *book) narrow(f goods.Form, list []order) []order {
	picked := wareFrom(f.View.Pick)
	if some := slices.DeleteFunc(slices.Clone(list), func(o order) bool { return o.Ware != picked }); len(some) > 0 {
		f.Go("Show everything", goods.View{})
		return some
	}
	var wares []ware
	for _, o := range list {
		wares = append(wares, o.Ware)
	}
	if wares = distinct(wares); len(wares) > 1 {
		f.Grid(1, len(wares), 0, func(i int) game.Slot {
			s := b.slot(f, wares[i])
			s.Label = "Show only " + s.Label
			return f.Picks(s, wares[i].value())
		})
	}
	return list
}

func distinct(wares []ware) []ware {
	slices.SortFunc(wares, ware.compare)
	return slices.Compact(wares)
}

// slot pictures a ware of which there is no stack to show.
func (b *book) slot(f goods.Form, w ware) game.Slot {
	s := game.Slot{Label: b.title(b.z, w)}
	if p, ok := b.proto(b.z, w); ok {
		if s.Proto = p; w.Currency == "" {
			s.Tip = f.Actor().DescribeNew(p)
		}
	}
	return s
}

func (b *book) drawTerms(f goods.Form, o order) {
	stock, n := b.stock(o)
	s, verb := b.slot(f, o.Ware), "buys"
	if o.Sells {
		verb = "sells"
		if len(stock) > 0 {
			// This is the very one that is sold next.
			s = game.Slot{Stack: stock[0]}
		}
	}
	s.Count = n
	f.Row(func() {
		switch f.Slot(s); {
		case o.Owner.ID == 0:
			f.Text("Left by a trader who is no more.")
		case o.Left == 0:
			f.Text("Your order for " + b.title(b.z, o.Ware) + " has ended.")
		default:
			f.Text(o.Owner.Name + " " + verb + " " + b.terms(o, n))
		}
	})
}

func (b *book) terms(o order, n int64) string {
	return fmt.Sprintf("%d × %s at %d × %s each", n, b.title(b.z, o.Ware), o.Price, b.title(b.z, o.Pay))
}

func (b *book) drawOwn(f goods.Form, o order) {
	var parts []string
	for _, w := range []ware{o.Ware, o.Pay} {
		if _, n := b.pick(b.earned(o), w); n > 0 {
			parts = append(parts, b.amount(b.z, w, n))
		}
	}
	f.Row(func() {
		if len(parts) > 0 || o.Left == 0 {
			f.Button(strings.TrimSpace("Collect "+strings.Join(parts, ", ")), "collect", f.With(game.Int(o.Number))...)
		}
		if o.Left > 0 {
			f.Button("Cancel", "cancel", f.With(game.Int(o.Number))...)
		}
	})
}

func (b *book) drawTaking(f goods.Form, o order) {
	stock, most := b.stock(o)
	verb := "Sell"
	if o.Sells {
		verb = "Buy"
	}
	f.Row(func() {
		// The stack is an argument, so that a click that was meant for one just sold is not heard.
		take := func(label string, n int64) {
			f.Button(verb+" "+label, "take", f.With(game.Int(o.Number), game.Int(n), goods.ID(stock[0]))...)
		}
		if take("1", 1); most > 5 {
			take("5", 5)
		}
		if most > 1 {
			take("all", most)
		}
	})
}
