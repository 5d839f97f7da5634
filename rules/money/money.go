// Package money names a game's currency, and does sums that cannot overflow.
//
// Money is an ordinary item in the bag, so it is dropped, stored and traded like any other.
package money

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/holm-engine/holm/game"
)

const (
	// most is the largest amount. Lua's numbers hold it exactly.
	most = 1_000_000_000_000_000
	// mostStacks keeps one payment well inside a handler's budget.
	mostStacks = 256
)

// Pack turns money on.
var Pack = game.Pack{Name: "money", Register: func(r *game.Registry) { From(r) }}

type settings struct {
	Item   game.Proto `kind:"item" doc:"The item that is money; coin, if the game has one"`
	Plural string     `doc:"What several are called, if not its title with an s"`
}

// Rules are a game's money.
type Rules struct {
	item      game.Proto
	one, many string
}

// From returns the game's money, and turns the pack on.
func From(r *game.Registry) *Rules { return game.Once(r, "money", build) }

func build(r *game.Registry) *Rules {
	var defaults settings
	for _, p := range r.Protos() {
		if p.IsItem() && p.Name() == "coin" {
			defaults.Item = p
		}
	}
	s := game.Settings(r, "money", defaults)
	m := &Rules{item: s.Item, one: "coin"}
	if _, ok := m.Item(); ok {
		m.one = strings.ToLower(s.Item.Title())
	}
	m.many = cmp.Or(s.Plural, strings.TrimSuffix(m.one, "s")+"s")
	return m
}

// Item returns the item that is money, if the game has one.
func (m *Rules) Item() (game.Proto, bool) { return m.item, m.item != game.Proto{} }

// Balance returns how much money lies in an actor's bag.
func (m *Rules) Balance(actor game.Actor) int64 {
	if _, ok := m.Item(); !ok {
		return 0
	}
	return actor.Has(m.item)
}

// Pay destroys money in an actor's bag. If there is too little, it takes none and returns a refusal.
func (m *Rules) Pay(actor game.Actor, amount int64) error {
	if err := check(amount); err != nil || amount == 0 {
		return err
	}
	if has := m.Balance(actor); has < amount {
		return game.Refuse(fmt.Sprintf("That costs %s, and you have %s.", m.Format(amount), digits(has)))
	}
	return actor.Take(m.item, amount)
}

// Earn makes up to 256 stacks of money for an actor. What does not fit the bag waits for room.
func (m *Rules) Earn(actor game.Actor, amount int64) error {
	if err := check(amount); err != nil || amount == 0 {
		return err
	}
	if _, ok := m.Item(); !ok {
		return game.Refuse("This game has no money.")
	}
	if amount > mostStacks*m.item.Stack() {
		return game.Refuse("That is more money than you can carry.")
	}
	return actor.Award(m.item, amount)
}

// Times returns a price times a count. It is refused if either is negative, or the total is over 10¹⁵.
func (m *Rules) Times(price, count int64) (int64, error) {
	if err := cmp.Or(check(price), check(count)); err != nil {
		return 0, err
	}
	if count > 0 && price > most/count {
		return 0, check(most + 1)
	}
	return price * count, nil
}

// Sum adds two amounts, and is refused as Times is.
func (m *Rules) Sum(a, b int64) (int64, error) {
	if err := cmp.Or(check(a), check(b), check(a+b)); err != nil {
		return 0, err
	}
	return a + b, nil
}

// Format spells an amount for players, such as "1,250 coins".
func (m *Rules) Format(amount int64) string {
	if amount == 1 {
		return "1 " + m.one
	}
	return digits(amount) + " " + m.many
}

func check(amount int64) error {
	switch {
	case amount < 0:
		return game.Refuse("An amount cannot be negative.")
	case amount > most:
		return game.Refuse("That amount is too large.")
	}
	return nil
}

func digits(n int64) string {
	s := strconv.FormatInt(n, 10)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}
