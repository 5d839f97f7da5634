package markets

import (
	"cmp"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/goods"
)

// A ware is what an order names: things that a market takes one for another.
type ware struct {
	Item     string
	Currency string `json:",omitempty"`
	// Title sets apart what has been given a name of its own, such as a written scroll.
	Title string `json:",omitempty"`
}

func (m *Rules) wareOf(stack game.Entity) ware {
	w := ware{Item: stack.Proto().Name()}
	if m.minting != nil {
		w.Currency, _ = m.minting.Of(stack)
	}
	if title := stack.Title(); w.Currency == "" && title != stack.Proto().Title() {
		w.Title = title
	}
	return w
}

// proto returns the ware's kind of item, unless the game has lost that or its currency.
func (m *Rules) proto(z game.Zone, w ware) (game.Proto, bool) {
	p, ok := z.Lookup(w.Item)
	return p, ok && p.IsItem() && (w.Currency == "" || m.minting != nil)
}

func (m *Rules) title(z game.Zone, w ware) string {
	switch p, ok := m.proto(z, w); {
	case !ok:
		return w.Item
	case w.Currency != "":
		return m.minting.Title(p, w.Currency)
	default:
		return cmp.Or(w.Title, p.Title())
	}
}

func (m *Rules) amount(z game.Zone, w ware, count int64) string {
	return goods.Amount(m.title(z, w), count)
}

// pick returns those of some stacks that are of a ware, and how many they come to. A pouch with something in it is no ware.
func (m *Rules) pick(stacks []game.Entity, w ware) (picked []game.Entity, count int64) {
	for _, stack := range stacks {
		if m.wareOf(stack) == w && stack.Empty() {
			picked, count = append(picked, stack), count+stack.Count()
		}
	}
	return picked, count
}

func (w ware) compare(o ware) int {
	return cmp.Or(cmp.Compare(w.Item, o.Item), cmp.Compare(w.Currency, o.Currency), cmp.Compare(w.Title, o.Title))
}

func (w ware) value() game.Value {
	return game.List(game.Text(w.Item), game.Text(w.Currency), game.Text(w.Title))
}

func wareFrom(v game.Value) ware {
	parts := game.Args(v.List())
	return ware{parts.At(0).Text(), parts.At(1).Text(), parts.At(2).Text()}
}
