package markets

import (
	"cmp"
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
	"github.com/holm-engine/holm/rules/internal/post"
)

// An order sells or buys Left of Ware, at Price of Pay for each. It stays until all that it holds is collected.
type order struct {
	Number      int64
	Owner       trader
	Sells       bool `json:",omitempty"`
	Ware, Pay   ware
	Price, Left int64
}

// A lot is an amount of a ware.
type lot struct {
	ware
	count int64
}

// sides returns what the order gives and gets when n are traded.
func (o order) sides(n int64) (gives, gets lot) {
	if o.Sells {
		return lot{o.Ware, n}, lot{o.Pay, n * o.Price}
	}
	return lot{o.Pay, n * o.Price}, lot{o.Ware, n}
}

// rank sorts orders by what they trade, then asks before bids, then the best price, then the oldest.
func rank(a, b order) int {
	key := func(o order) (side int, price int64) {
		if o.Sells {
			return 0, o.Price
		}
		return 1, -o.Price
	}
	aSide, aPrice := key(a)
	bSide, bPrice := key(b)
	return cmp.Or(a.Ware.compare(b.Ware), a.Pay.compare(b.Pay), aSide-bSide, cmp.Compare(aPrice, bPrice), cmp.Compare(a.Number, b.Number))
}

// meets reports whether a new order would trade with one that waits.
func (o order) meets(waiting order) bool {
	return o.Ware == waiting.Ware && o.Pay == waiting.Pay && o.Sells != waiting.Sells &&
		(o.Price == waiting.Price || o.Sells == (o.Price < waiting.Price))
}

// A ledger is what a market saves.
type ledger struct {
	// Keeper is who has claimed a stall. While it is nil, that is its maker.
	Keeper *trader `json:",omitempty"`
	Last   int64
	Orders []order `json:",omitempty"`
}

// A book is a market's ledger, ranked, with what each order holds. It lasts for one handler.
type book struct {
	*Rules
	ledger
	z    game.Zone
	at   game.Entity
	held map[int64][]game.Entity
}

func (m *Rules) open(market game.Entity) *book {
	b := &book{Rules: m, ledger: m.ledgers.Get(market), z: market.Zone(), at: market, held: map[int64][]game.Entity{}}
	if len(b.Orders) == 0 {
		return b
	}
	for _, stack := range market.Box(m.escrow).Bag() {
		number := m.tag.Get(stack)
		b.held[number] = append(b.held[number], stack)
	}
	for i := range b.Orders {
		// An item may have been renamed since.
		for _, w := range []*ware{&b.Orders[i].Ware, &b.Orders[i].Pay} {
			if p, ok := m.proto(b.z, *w); ok {
				w.Item = p.Name()
			}
		}
	}
	slices.SortFunc(b.Orders, rank)
	return b
}

// change runs f on a market's book and saves that, or changes nothing.
func (m *Rules) change(market game.Entity, f func(b *book) error) error {
	return goods.Whole(market.Zone(), func() error {
		b := m.open(market)
		err := f(b)
		m.ledgers.Set(market, b.ledger)
		return err
	})
}

func (b *book) keeper() trader {
	if b.Keeper != nil {
		return *b.Keeper
	}
	maker, _ := b.makers.Of(b.at)
	return trader{ID: maker.ID, Name: maker.Name}
}

func (b *book) mayOrder(a game.Actor) bool { return !b.isStall(b.at.Proto()) || b.keeper().is(a) }

func (b *book) find(number int64) (*order, error) {
	if i := slices.IndexFunc(b.Orders, func(o order) bool { return o.Number == number }); i >= 0 {
		return &b.Orders[i], nil
	}
	return nil, game.Refuse("That order is gone.")
}

// defined reports whether the game still has both of an order's wares.
func (b *book) defined(o order) bool {
	_, hasWare := b.proto(b.z, o.Ware)
	_, hasPay := b.proto(b.z, o.Pay)
	return hasWare && hasPay
}

// stock returns the stacks that an order has to give, and how many it can trade with them.
// That is less than it has left only if a script or a timer has changed them.
func (b *book) stock(o order) ([]game.Entity, int64) {
	each, _ := o.sides(1)
	stacks, count := b.pick(b.held[o.Number], each.ware)
	if !b.defined(o) {
		return stacks, 0
	}
	return stacks, min(o.Left, count/each.count)
}

// earned returns what an order's owner can collect: what it has got, and all else once it trades no more.
func (b *book) earned(o order) []game.Entity {
	if o.Left == 0 {
		return b.held[o.Number]
	}
	stock, _ := b.stock(o)
	return slices.DeleteFunc(slices.Clone(b.held[o.Number]), func(stack game.Entity) bool { return slices.Contains(stock, stack) })
}

// move takes a count from the first of some stacks, and gives it a tag on its way to a bag.
func (b *book) move(stacks []game.Entity, count int64, to game.Entity, tag int64) error {
	for _, stack := range stacks {
		n := min(count, stack.Count())
		if n == 0 {
			break
		}
		count -= n
		if err := goods.Alter(stack, n, b.at.Box(b.bench), to, func(part game.Entity) { b.tag.Set(part, tag) }); err != nil {
			return err
		}
	}
	return nil
}

// deposit moves a lot from an actor's bag to an order, beginning with the stack that they chose.
func (b *book) deposit(a game.Actor, l lot, first game.ID, number int64) error {
	stacks, has := b.pick(a.Bag(), l.ware)
	if has < l.count {
		return post.Refusef("You need %s, and have %d.", b.amount(b.z, l.ware, l.count), has)
	}
	if i := slices.IndexFunc(stacks, func(stack game.Entity) bool { return stack.ID() == first }); i > 0 {
		stacks[0], stacks[i] = stacks[i], stacks[0]
	}
	return b.move(stacks, l.count, b.at.Box(b.escrow), number)
}

// fill has an actor trade n with an order that waits. They pay first, which may make the room that they need.
func (b *book) fill(a game.Actor, o *order, n int64, first game.ID) error {
	stock, most := b.stock(*o)
	if n < 1 || n > most {
		return post.Refusef("That order has %d left.", most)
	}
	gives, gets := o.sides(n)
	if err := b.deposit(a, gets, first, o.Number); err != nil {
		return err
	}
	if err := b.move(stock, gives.count, a.Entity, 0); err != nil {
		return err
	}
	o.Left -= n
	given, got := b.amount(b.z, gives.ware, gives.count), b.amount(b.z, gets.ware, gets.count)
	a.Tell("You get " + given + " for " + got + ".")
	if a.IsPlayer() {
		a.LogTrade(o.Owner.ID, "gave "+got+" to "+o.Owner.Name+" for "+given+", at a market")
	}
	if !o.Owner.NPC {
		b.hand.Notify(b.z, a.Title()+" took "+given+" at the market, and left you "+got+".", o.Owner.ID)
	}
	item, _ := b.proto(b.z, o.Ware)
	for _, f := range b.traded {
		if err := f(a, b.at, item, n); err != nil {
			return err
		}
	}
	return nil
}

func (b *book) check(a game.Actor, o order) error {
	switch {
	case !b.mayOrder(a):
		return game.Refuse("Only its keeper leaves orders at a stall.")
	case !b.defined(o):
		return game.Refuse("There is no such item.")
	case o.Ware == o.Pay:
		return game.Refuse("Choose something else to pay with.")
	case o.Left < 1 || o.Price < 1:
		return game.Refuse("The amount and the price must be 1 or more.")
	}
	item, _ := b.proto(b.z, o.Ware)
	pay, _ := b.proto(b.z, o.Pay)
	if most := mostStacks * item.Stack(); o.Left > most {
		return post.Refusef("One order can be for %s at most.", b.amount(b.z, o.Ware, most))
	}
	if most := mostStacks * pay.Stack(); o.Price > most/o.Left {
		return post.Refusef("One order can come to %s at most.", b.amount(b.z, o.Pay, most))
	}
	return nil
}

// place trades a new order with those that it meets, and leaves the rest of it waiting.
func (b *book) place(a game.Actor, o order, first game.ID) error {
	if err := b.check(a, o); err != nil {
		return err
	}
	fills := 0
	for i := range b.Orders {
		waiting := &b.Orders[i]
		if !o.meets(*waiting) {
			continue
		}
		_, n := b.stock(*waiting)
		if n = min(n, o.Left); n == 0 {
			continue
		}
		if fills++; fills > mostFills {
			a.Tell("That is as many orders as one can meet. Place another for the rest.")
			return nil
		}
		if err := b.fill(a, waiting, n, first); err != nil {
			return err
		}
		o.Left -= n
	}
	if o.Left == 0 {
		return nil
	}
	reason, refused := b.z.Try(func() error { return b.leave(a, o, first) })
	if refused && fills == 0 {
		return game.Refuse(reason)
	} else if refused {
		a.Tell("The rest was not placed. " + reason)
	}
	return nil
}

func (b *book) leave(a game.Actor, o order, first game.ID) error {
	o.Number, o.Owner = b.Last+1, traderOf(a)
	own := 0
	for _, other := range b.Orders {
		if other.Owner.ID == o.Owner.ID {
			own++
		}
	}
	switch {
	case own >= mostEach:
		return post.Refusef("You may have %d orders here. Collect or cancel one.", mostEach)
	case len(b.Orders) >= mostOrders:
		return game.Refuse("This market has no room for another order.")
	}
	gives, _ := o.sides(o.Left)
	if err := b.deposit(a, gives, first, o.Number); err != nil {
		return err
	}
	b.Last, b.Orders = o.Number, append(b.Orders, o)
	a.Tell("Your order waits, with " + b.amount(b.z, gives.ware, gives.count) + ".")
	return nil
}

// collect gives an actor what an order has for them, after ending it if cancel is set. What they cannot carry stays.
func (b *book) collect(a game.Actor, number int64, cancel bool) error {
	o, err := b.find(number)
	if err != nil {
		return err
	}
	if o.Owner.ID != 0 && !o.Owner.is(a) {
		return game.Refuse("That order is not yours.")
	}
	if cancel {
		o.Left = 0
	}
	var why string
	for _, stack := range b.earned(*o) {
		// Ever smaller parts are tried, so that a stack too heavy to lift still comes out.
		for n, left := stack.Count(), stack.Count(); n > 0; n = min(n, left) {
			if reason, refused := b.z.Try(func() error { return b.move([]game.Entity{stack}, n, a.Entity, 0) }); refused {
				why, n = reason, n/2
			} else {
				left -= n
			}
		}
		if why != "" {
			a.Tell("The rest stays at the market. " + why)
			return nil
		}
	}
	// An item whose definition has gone may still lie there unseen.
	if o.Left == 0 && b.defined(*o) {
		b.Orders = slices.DeleteFunc(b.Orders, func(o order) bool { return o.Number == number })
	}
	return nil
}
