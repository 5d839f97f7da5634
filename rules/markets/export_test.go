package markets

import "github.com/holm-engine/holm/game"

// Place is what pressing Confirm does, for tests that need many orders.
func (m *Rules) Place(a game.Actor, market game.Entity, sells bool, item, pay string, count, price int64) error {
	return m.change(market, func(b *book) error {
		return b.place(a, order{Sells: sells, Ware: ware{Item: item}, Pay: ware{Item: pay}, Left: count, Price: price}, 0)
	})
}

// Check returns how many of an item a market holds, and whether each order has just what it needs and none would meet another.
func (m *Rules) Check(market game.Entity, item string) (held int64, sound bool) {
	b, sound := m.open(market), true
	for _, o := range b.Orders {
		_, n := b.pick(b.held[o.Number], ware{Item: item})
		held += n
		gives, _ := o.sides(o.Left)
		if _, has := b.pick(b.held[o.Number], gives.ware); o.Left > 0 && has != gives.count {
			sound = false
		}
		for _, other := range b.Orders {
			sound = sound && (o.Left == 0 || other.Left == 0 || !o.meets(other))
		}
	}
	return held, sound
}
