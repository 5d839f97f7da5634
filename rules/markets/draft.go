package markets

import (
	"fmt"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// A draft is an order that a player is still writing. first is the stack that they chose to sell.
type draft struct {
	order
	first game.ID
}

func (d draft) view() goods.View {
	return goods.View{
		Topic: game.Bool(true),
		Pick:  game.List(game.Bool(d.Sells), d.Ware.value(), d.Pay.value(), game.Int(d.Left), game.Int(d.Price), game.Int(int64(d.first))),
	}
}

func draftOf(v goods.View) draft {
	at := game.Args(v.Pick.List()).At
	return draft{order{Sells: at(0).Bool(), Ware: wareFrom(at(1)), Pay: wareFrom(at(2)), Left: at(3).Int(), Price: at(4).Int()}, game.ID(at(5).Int())}
}

func (m *Rules) typeIn(set func(d *draft, n int64)) goods.Do {
	return func(p game.Press, v goods.View, _ game.Args) error {
		n, err := goods.Typed(p)
		if err != nil {
			return err
		}
		d := draftOf(v)
		set(&d, n)
		m.window.Show(p.Actor(), p.About(), d.view())
		return nil
	}
}

// drawDraft asks for the first thing that the draft lacks.
func (b *book) drawDraft(f goods.Form) {
	d := draftOf(f.View)
	// choose makes a slot that moves on, to the first page of what comes next.
	choose := func(s game.Slot, next draft) game.Slot {
		fresh := goods.Form{Form: f.Form, View: next.view()}
		s.Label = "Choose " + s.Label
		return fresh.Picks(s, fresh.View.Pick)
	}
	fromBag := func(heading string, next func(stack game.Entity) draft) {
		f.Heading(heading)
		var stacks []game.Entity
		for _, stack := range f.Actor().Bag() {
			if stack.Empty() && b.wareOf(stack) != d.Ware {
				stacks = append(stacks, stack)
			}
		}
		if len(stacks) == 0 {
			f.Text("You carry nothing that would do.")
		}
		f.Grid(0, len(stacks), 0, func(i int) game.Slot {
			return choose(game.Slot{Stack: stacks[i], Label: stacks[i].Title()}, next(stacks[i]))
		})
	}
	fromAll := func(heading string, next func(w ware) draft) {
		f.Heading(heading)
		wares := b.wares(f.Actor(), d.Ware)
		f.Grid(0, len(wares), 0, func(i int) game.Slot { return choose(b.slot(f, wares[i]), next(wares[i])) })
		if b.minting != nil {
			f.Field("Another currency, by name", "currency", f.With()...)
		}
	}
	switch next := d; {
	case d.Ware.Item == "" && d.Sells:
		fromBag("What will you sell?", func(stack game.Entity) draft {
			next.Ware, next.Left, next.first = b.wareOf(stack), stack.Count(), stack.ID()
			return next
		})
	case d.Ware.Item == "":
		fromAll("What will you buy?", func(w ware) draft { next.Ware, next.Left = w, 1; return next })
	case d.Pay.Item == "" && d.Sells:
		fromAll("What do you want for it?", func(w ware) draft { next.Pay = w; return next })
	case d.Pay.Item == "":
		fromBag("What will you pay with?", func(stack game.Entity) draft { next.Pay = b.wareOf(stack); return next })
	default:
		b.drawPrice(f, d)
	}
	f.Go("Back", goods.View{})
}

func (b *book) drawPrice(f goods.Form, d draft) {
	verb := "Buy "
	if d.Sells {
		verb = "Sell "
	}
	line := func(w ware, n int64, prompt, action string) {
		f.Row(func() {
			s := b.slot(f, w)
			s.Count = n
			f.Slot(s)
			f.Field(prompt, action, f.With()...)
		})
	}
	f.Heading(verb + b.amount(b.z, d.Ware, d.Left))
	line(d.Ware, d.Left, "How many", "count")
	line(d.Pay, d.Price, "Price of one", "price")
	if d.Price == 0 {
		f.Text("Type the price of one, in " + b.title(b.z, d.Pay) + ".")
		return
	}
	f.Text(fmt.Sprintf("%s%s: %d in all.", verb, b.terms(d.order, d.Left), d.Left*d.Price))
	if err := b.check(f.Actor(), d.order); err != nil {
		f.Text(err.Error())
		return
	}
	f.Button("Confirm", "confirm", f.With()...)
}

// wares returns all that an actor could ask for but one: coins of each currency that they have met, and then every other item.
func (b *book) wares(a game.Actor, except ware) []ware {
	var met []ware
	for _, stack := range a.Bag() {
		met = append(met, b.wareOf(stack))
	}
	for _, o := range b.Orders {
		met = append(met, o.Ware, o.Pay)
	}
	var coins, items []ware
	for _, p := range b.protos {
		if b.minting == nil || !b.minting.IsCoin(p) {
			if p.IsItem() && except != (ware{Item: p.Name()}) {
				items = append(items, ware{Item: p.Name()})
			}
			continue
		}
		currencies := b.minting.Known(a)
		for _, w := range met {
			currencies = append(currencies, w.Currency)
		}
		for _, name := range currencies {
			if w := (ware{Item: p.Name(), Currency: name}); name != "" && w != except {
				coins = append(coins, w)
			}
		}
	}
	return append(distinct(coins), items...)
}
