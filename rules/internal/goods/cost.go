package goods

import (
	"fmt"

	"github.com/holm-engine/holm/game"
)

// A Cost is amounts of items.
type Cost = []game.Pair[game.Proto, int64]

// A Receipt is a cost that has been paid, kept for as long as it may have to be given back.
type Receipt []struct {
	Item  string
	Count int64
}

// Pay takes a cost from an actor's bag, all or nothing. what begins the refusal, as in "Founding a town".
func Pay(a game.Actor, cost Cost, what string) (Receipt, error) {
	paid := make(Receipt, len(cost))
	for i, c := range cost {
		if paid[i].Item, paid[i].Count = c.Key.Name(), c.Value; a.Has(c.Key) < c.Value {
			return nil, game.Refuse(fmt.Sprintf("%s takes %d %s.", what, c.Value, c.Key.Title()))
		}
	}
	for _, c := range cost {
		if err := a.Take(c.Key, c.Value); err != nil {
			return nil, err
		}
	}
	return paid, nil
}

// Refund gives it back.
func (r Receipt) Refund(a game.Actor) error {
	for _, p := range r {
		if item, ok := a.Zone().Lookup(p.Item); ok {
			if err := a.Award(item, p.Count); err != nil {
				return err
			}
		}
	}
	return nil
}
