package band

import (
	"slices"

	"github.com/holm-engine/holm/game"
	"github.com/holm-engine/holm/rules/internal/directory"
	"github.com/holm-engine/holm/rules/internal/goods"
)

const (
	maxRanks     = 10
	maxRankBytes = 48
)

// ReadRanks checks the ranks of a table in defs/, and returns usual if it has none.
func ReadRanks[T interface{ Rank() (Rank, game.Origin) }](table string, given []T, usual []Rank) []Rank {
	var ranks []Rank
	for i, keys := range given {
		r, at := keys.Rank()
		if len(r.Name) > maxRankBytes || slices.ContainsFunc(ranks, func(other Rank) bool { return other.Name == r.Name }) {
			at.Key("name").Complain("a [[%s]] cannot be named %q; give each a name of its own, of up to %d bytes", table, r.Name, maxRankBytes)
		}
		if ranks = append(ranks, r); len(given) == 1 || i == maxRanks {
			at.Complain("there must be 2 to %d of [[%s]], and this makes %d; add or remove one", maxRanks, table, i+1)
		}
	}
	if len(ranks) < 2 {
		return usual
	}
	return ranks
}

// Found has a player pay for a band of that name, and returns the seat that they will have. If
// the name turns out to be taken, they are told and paid back.
func (k *Kind) Found(a game.Actor, name string) (Seat, error) {
	name, err := game.CheckName(name)
	if err == nil {
		err = k.Free(a)
	}
	if err != nil {
		return Seat{}, err
	}
	paid, err := goods.Pay(a, k.Cost, "Founding a "+k.Noun)
	if err != nil {
		return Seat{}, err
	}
	k.paid.Set(a.Entity, paid)
	k.apply(a, directory.Key(k.Noun, name), request{Verb: "found", Text: name})
	seat := k.Seat(a)
	seat.ID, seat.Name = k.id(a.ID(), seat.Ticket), name
	return seat, nil
}
