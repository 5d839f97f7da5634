package locks

import (
	"fmt"
	"slices"

	"github.com/holm-engine/holm/game"
)

// HasKey reports whether an actor carries a key to a thing's lock, even in a pouch, or needs none.
func (k *Rules) HasKey(actor game.Actor, thing game.Entity) bool {
	l := k.lock.Get(thing)
	return l.Cut != 0 && (k.holdsKey(append(actor.Bag(), actor.Gear()...), l.Cut) ||
		slices.ContainsFunc(k.exempt, func(f func(game.Actor) bool) bool { return f(actor) }))
}

func (k *Rules) holdsKey(stacks []game.Entity, wanted game.ID) bool {
	return slices.ContainsFunc(stacks, func(e game.Entity) bool { return k.cut.Get(e).Cut == wanted || k.holdsKey(e.Bag(), wanted) })
}

// cutFirst gives a thing a lock that only a new key fits.
func (k *Rules) cutFirst(a game.Actor, key, thing game.Entity) {
	x, y, _ := thing.Place().Cell()
	k.lock.Set(thing, lock{Cut: key.ID()})
	if k.cut.Set(key, cut{key.ID(), fmt.Sprintf("%s at %d, %d", thing.Title(), x, y)}); k.makers != nil {
		k.makers.Sign(key, a)
	}
}

func (k *Rules) copyKey(a game.Actor, key game.Entity) error {
	for _, blank := range a.Bag() {
		if blank.Proto() == key.Proto() && !k.cut.Has(blank) {
			k.cut.Set(blank, k.cut.Get(key))
			a.Tell("You cut a copy.")
			return nil
		}
	}
	return game.Refuse("You need a blank to cut: " + key.Proto().Title() + ".")
}
